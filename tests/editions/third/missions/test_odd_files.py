"""Bad files get a clear message, and odd ones play to an end."""

from random import Random

import pytest

from tests.conformance import check_bases
from tests.editions.third.missions.staging import MISSIONS
from tests.test_docs import examples
from wargame.editions.third.missions import Aim, Do, Edges, Home, Mission, Shape, Special, Take, Who
from wargame.editions.third.rules import Third
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files.setups import Choices
from wargame.table.battlefield import Battlefield, Patch

MISSION = 'format = "wargame-mission"\nversion = 1\nedition = "40k-third"\nname = "Odd"\ntext = "Odd."\n'
TEAM = 'format = "wargame-team"\nversion = 1\nedition = "40k-third"\nname = "Odd"\nfaction = "space-marines"\n'
LAST = '{ do = "first turn" }'
SMALL_ARMY = """
[[units]]
unit = "Leader"
models = [{ model = "Leader" }]
[[units]]
unit = "Tactical Squad"
models = [{ model = "Sergeant" }, { model = "Space Marine", count = 2 }]
attached = [{ unit = "Rhino", models = [{ model = "Rhino" }] }]
[[units]]
unit = "Scout Squad"
models = [{ model = "Scout", count = 2 }]
[[units]]
unit = "Terminator Squad"
models = [{ model = "Terminator", count = 2 }]
"""


def written(folder, text):
    (path := folder / "odd.toml").write_text(text, "utf-8")
    return str(path)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('aim = "victory"', "aim"),
        ('rules = ["fog"]', "night fighting"),
        ("turns = 0", "turns"),
        ("charts = [{ HQ = [3, 1] }]", "at least 3 HQ choices, but allows only 1"),
        ("charts = [{ Heroes = [0, 1] }]", "Heavy Support"),
        ("grounds = [{ depth = -1 }]", "depth"),
        ('setup = [{ do = "deploy" }]', 'ends with the stage "first turn"'),
        (f'setup = [{{ do = "bombard" }}, {LAST}]', 'needs the rule "preliminary bombardment"'),
        (f'setup = [{{ do = "deploy", who = "chance" }}, {LAST}]', "can be left to chance"),
        (
            f'rules = ["hidden set-up"]\nsetup = [{{ do = "hide" }}, {{ do = "counters" }}, {LAST}]',
            "one set of markers",
        ),
        ('aim = "prize"', 'needs the stage "counters"'),
        ("after_alarm = true", "if there are sentries"),
        ("most_players = 3", "2 players"),
    ],
)
def test_a_bad_mission_file(tmp_path, lines, words):
    with pytest.raises(DataError, match=r"odd\.toml") as error:
        Choices("40k-third", written(tmp_path, MISSION + lines)).rules(seed=1)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        ('unit = "Tactcal Squad", models = [{ model = "Sergeant" }]', "Tactical Squad"),
        ('unit = "Leader", models = [{ model = "Grot" }]', 'model of Leader "Grot"'),
        ('unit = "Leader", models = [{ model = "Leader", options = ["wings"] }]', 'option for Leader "wings"'),
        ('unit = "Leader", models = [{ model = "Leader", wargear = ["spoon"] }]', 'wargear "spoon"'),
        ('unit = "Leader", models = [{ model = "Leader", count = 0 }]', "count"),
        ('unit = "Leader", models = []', "models"),
    ],
)
def test_a_bad_team_file(tmp_path, unit, words):
    with pytest.raises(DataError, match=r"odd\.toml") as error:
        Choices("40k-third", teams=[written(tmp_path, f"{TEAM}units = [{{ {unit} }}]")]).rules(seed=1)
    assert words in str(error.value)


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    team = written(tmp_path_factory.mktemp("odd"), TEAM + SMALL_ARMY)
    return Choices("40k-third", teams=[team, team], switches={"open-play": "on"}).rules(seed=1).setup


def plays_out(setup, seed, **changes):
    battle, rng = Battle(Third(setup.model_copy(update=changes)), seed), Random(seed)
    rules = battle.rules
    for _ in range(3000):
        if not (decision := battle.pending):
            break
        if not battle.state.round:
            view = battle.view(0)
            rules.zones(view), rules.objectives(view), view.imagine(0)
        passing = battle.state.round > 2 and any(option.id == "end" for option in decision.options)
        battle.answer("end" if passing else decision.sample(rng) if rng.random() < 0.5 else decision.default)
    assert battle.result
    check_bases(battle, set())


def odd_mission(rng):
    def ground():
        edges = {key: rng.choice(list(Edges)) for key in ("retreat", "enters")}
        return {"shape": rng.choice(list(Shape)), "depth": rng.choice([0, 1, 12, 100])} | edges

    def stage(do):
        inches = {key: rng.choice([0, 0, 12, 100]) for key in ("apart", "depth")}
        return {"do": do, "who": rng.choice(list(Who)[:-1]), "take": rng.choice(list(Take))} | inches

    while True:
        stages = [*rng.choices(list(Do)[:-1], k=8), Do.DEPLOY]
        rng.shuffle(stages)
        try:
            return Mission(
                name="Odd",
                text="Odd.",
                roles=rng.choice([(), ("Attacker", "Defender")]),
                aim=rng.choice(list(Aim)),
                turns=2,
                rules=list(Special),
                home=rng.choice(list(Home)),
                grounds=[ground(), ground()],
                setup=[*map(stage, stages), stage(Do.FIRST_TURN)],
            )
        except ValueError:
            continue


@pytest.mark.parametrize("seed", range(12))
def test_an_odd_mission_plays_out(usual, seed):
    plays_out(usual, seed, mission=odd_mission(Random(seed)), attacker=seed % 2)


def cramped(n):
    """A tiny table, or one that is nearly all impassable."""
    if n % 2:
        return Battlefield(name="Tiny", size=(12, 12))
    rock = Patch(kind="impassable", outline=((0, 0), (69, 0), (69, 45), (0, 45)))
    return Battlefield(name="Rock", size=(72, 48), terrain=[rock])


@pytest.mark.parametrize(("n", "mission"), list(enumerate(MISSIONS.ids())))
def test_a_cramped_battlefield_plays_out(usual, n, mission):
    plays_out(usual, n, mission=MISSIONS[mission], battlefield=cramped(n))


def test_the_example_in_the_docs_plays_out(usual, tmp_path):
    (text,) = examples("reference/third-edition-data.md", "toml", "Mission")
    plays_out(usual, 1, mission=MISSIONS.get(written(tmp_path, text)))


def test_a_vehicle_hides_though_a_screen_just_touches_its_zone():
    teams, table = ["imperial-guard-500", "chaos-space-marines-500"], "ash-wastes:936777223"
    battle = Battle(Choices("40k-third", "blitz", teams[::-1], ["recruit"] * 2, table).rules(seed=1), 1)
    while not battle.state.round:
        battle.answer(battle.pending.default)
    assert battle.pending
