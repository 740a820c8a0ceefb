"""What opens a specialist's tactics, what closes them, and what can pay for them."""

import pytest

from tests.editions.kill_team.rules.cases import use
from tests.skirmish import BOY, MARINE, Skirmish, model
from wargame.editions.kill_team.command_points import command_points

FOE = model(BOY, gap=9)

TACTICS = {
    "Leader": {"lead-by-example": 1, "fire-on-my-target": 1, "force-of-will": 1},
    "Combat": {"up-and-at-em": 1, "defensive-fighter": 1, "deadly-charge": 1},
    "Comms": {"rousing-transmission": 1, "scanner-uplink": 2, "new-intelligence": 1},
    "Demolitions": {"custom-ammo": 1, "lucky-escape": 1, "high-explosive": 1},
    "Heavy": {"more-bullets": 1, "overwhelming-firepower": 2, "unkillable": 1},
    "Medic": {"stimm-shot": 1, "painkiller": 2, "emergency-resuscitation": 2},
    "Scout": {"quick-march": 1, "marked-positions": 1, "move-unseen": 2},
    "Sniper": {"careful-aim": 1, "headshot": 1, "quick-shot": 1},
    "Veteran": {"adaptive-tactics": 1, "well-drilled": 2, "roll-with-the-hits": 1},
    "Zealot": {"killing-frenzy": 1, "martyr": 2, "terrifying-rampage": 2},
}
"""By level, with their costs."""
BRANCH = {
    "Leader": ("bold", "paragon"),
    "Combat": ("warrior-adept", "deathblow"),
    "Comms": ("expert", "vox-ghost"),
    "Demolitions": ("pyromaniac", "sapper"),
    "Heavy": ("suppressor", "rigorous"),
    "Medic": ("field-medic", "trauma-specialist"),
    "Scout": ("forward-scout", "vanguard"),
    "Sniper": ("assassin", "deadeye"),
    "Veteran": ("practised", "one-man-army"),
    "Zealot": ("exultant", "puritan"),
}


def specialist(specialism, level, **more):
    return model(MARINE, specialism=specialism, abilities=BRANCH[specialism][: level - 1], **more)


def offered(t, specialism):
    return [tactic for tactic in TACTICS[specialism] if tactic in t.options]


@pytest.mark.parametrize("specialism", TACTICS)
def test_each_level_opens_one_tactic(specialism):
    for level in (1, 2, 3):
        rules = Skirmish(specialist(specialism, level), FOE).rules.cards[0].abilities
        opened = [(key, rule.cost) for key, rule in rules.items() if rule.cost]
        assert opened == list(TACTICS[specialism].items())[:level]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_tactic_is_offered_from_its_level_on(level):
    t = Skirmish(specialist("Sniper", level), FOE, cp=(1, 0)).until("shoot").act()
    assert offered(t, "Sniper") == ["careful-aim", "headshot", "quick-shot"][:level]


def test_a_specialists_tactic_is_not_for_its_friends():
    t = Skirmish([model(MARINE), specialist("Sniper", 3, at=(5, 13))], FOE, cp=(1, 0)).until("shoot").act()
    assert offered(t, "Sniper") == []


@pytest.mark.parametrize(
    ("specialism", "phase", "tactic"),
    [
        ("Leader", "Start", "force-of-will"),
        ("Combat", "Fight", "defensive-fighter"),
        ("Comms", "Shooting", "scanner-uplink"),
        ("Demolitions", "Shooting", "lucky-escape"),
        ("Heavy", "Morale", "unkillable"),
        ("Medic", "Movement", "stimm-shot"),
    ],
)
def test_a_tactic_needs_a_specialist_that_is_neither_shaken_nor_out_of_action(specialism, phase, tactic):
    def is_offered(**state):
        team = [model(MARINE), specialist(specialism, 3, at=(5, 13), flesh=1, **state)]
        return tactic in Skirmish(team, FOE, phase=phase, cp=(2, 0), broken=[0]).options

    assert [is_offered(), is_offered(has="shaken"), is_offered(wounds=0)] == [True, False, False]


@pytest.mark.parametrize(
    ("specialism", "pair"),
    [
        ("Demolitions", ("custom-ammo", "high-explosive")),
        ("Heavy", ("more-bullets", "overwhelming-firepower")),
        ("Sniper", ("headshot", "quick-shot")),
    ],
)
def test_rival_tactics_are_not_used_in_the_same_round(specialism, pair):
    for first, second in (pair, pair[::-1]):
        t = Skirmish(specialist(specialism, 3), FOE, cp=(9, 0)).until("shoot").act()
        assert second in t.options
        assert second not in t.do(first).options


def test_a_rival_tactic_is_free_again_in_the_next_round():
    t = Skirmish(specialist("Sniper", 3), FOE, phase="Shooting End", cp=(9, 0), dice=[6, 6, 1, 1])
    t.until("shoot").act().do("headshot", "hold").until("move")
    assert t.state.round == 2
    assert "quick-shot" in t.until("shoot").act().options


def test_an_experts_command_point_buys_any_tactic_and_is_spent_first():
    t = Skirmish(specialist("Comms", 2, flesh=2), FOE, phase="Start Shooting", cp=(1, 0), dice=[5])
    use(t.until("shoot").act(), "gritted-teeth")
    assert (t.cp(), command_points(t.scene, 0)) == (1, 1)


def test_an_experts_command_point_is_lost_at_the_end_of_the_round():
    t = Skirmish(specialist("Comms", 2), FOE, phase="Start End", dice=[5, 1, 6, 6, 1, 1]).until("move")
    assert (t.state.round, command_points(t.scene, 0)) == (2, 1)


def test_a_one_man_armys_command_point_buys_no_other_tactic():
    team = [specialist("Veteran", 3, flesh=2), specialist("Sniper", 1, at=(5, 14))]
    for shooter in (0, 1):
        t = Skirmish(team, FOE, phase="Start Shooting", round=2).until("shoot").act(shooter)
        assert t.options == ["hold"]


def test_a_one_man_armys_command_point_is_spent_first_on_a_veteran_tactic():
    t = use(Skirmish(specialist("Veteran", 3), FOE, phase="Start", cp=(1, 0)), "adaptive-tactics", "stay")
    assert (t.cp(), command_points(t.scene, 0, t[0])) == (1, 1)


def test_a_one_man_armys_command_point_is_kept_and_adds_to_the_others():
    t = Skirmish(specialist("Veteran", 3), FOE, phase="Start End", round=2, dice=[6, 6, 1, 1]).until("move")
    assert (t.cp(), command_points(t.scene, 0, t[0])) == (1, 3)
