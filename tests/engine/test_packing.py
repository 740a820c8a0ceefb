from wargame.ai import choose, whim
from wargame.engine.battle import Battle
from wargame.engine.packing import Packed, PackedStep
from wargame.files.saves import dumps
from wargame.files.setups import Choices

RULES = Choices("40k-third", "cleanse", ["orks-500"] * 2, ["random"] * 2).rules()


def test_a_checkpoint_shares_the_runs_of_models_that_have_not_changed():
    before = RULES.first_state()
    after = before.copy()
    after.models[20].wounds = 0
    first = Packed.of(before)
    second = Packed.of(after, first)
    assert (first.unpacked(), second.unpacked()) == (before, after)
    assert sum(old is not new for old, new in zip(first.runs, second.runs, strict=True)) == 1


def test_a_packed_history_is_saved_just_as_a_plain_one(monkeypatch):
    def played(large):
        monkeypatch.setattr("wargame.engine.controller.LARGE", large)
        battle = Battle(RULES, 3)
        for _ in range(50):
            battle.answer(choose(battle.view(battle.pending.player), whim(battle)).answer)
        return battle

    packed, plain = played(0), played(1000)
    assert [isinstance(each.controller.history[-1], PackedStep) for each in (packed, plain)] == [True, False]
    assert dumps(packed) == dumps(plain)
