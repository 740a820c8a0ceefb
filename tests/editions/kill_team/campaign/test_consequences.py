import pytest

from tests.campaigning import settle
from tests.editions.kill_team.campaign.war import (
    FLESH_WOUND,
    MARINES,
    TROOPERS,
    amend,
    battle,
    battles,
    operative,
    out,
    picking,
    resources,
    set_resources,
    train,
    war,
)

TEAM = (0, 1, 4, 5)


def state(each):
    return each.gone or ("Convalescence" if each.convalescing else "Fit")


@pytest.mark.parametrize(
    ("die", "fate", "experience"),
    [(1, "Dead", 0), (2, "Convalescence", 1), *((die, "Fit", 1) for die in range(3, 9)), (9, "Fit", 2), (10, "Fit", 2)],
)
def test_the_casualty_table(die, fate, experience):
    battle(campaign := war(), facts=out(1, 4), dice=[die, die], team=range(7))
    assert (state(operative(campaign, 1)), operative(campaign, 1).experience) == (fate, experience)
    assert (state(operative(campaign, 4)), campaign.run.force(0).fire_teams[MARINES].experience) == (fate, 1)
    assert [line.sides for entry in campaign.run.log for line in entry.lines if line.dice] == [10, 10]


@pytest.mark.parametrize(("die", "fate"), [(1, "Fit"), (2, "Fit"), (3, "Fit"), (4, "Dead"), (5, "Dead"), (6, "Dead")])
def test_a_flesh_wound_leads_to_a_casualty_roll_on_four_or_more(die, fate):
    battle(campaign := war(), facts=out(1, fate=FLESH_WOUND), dice=[die, 1], team=TEAM)
    assert state(operative(campaign, 1)) == fate


def test_the_dead_never_return_and_a_convalescent_misses_one_mission_of_its_own_team():
    campaign = battles(war(seats=3), 0, facts=out(1, 2), dice=[1, 2], seats=(0, 1), team=range(7))
    battles(campaign, 1, seats=(1, 2))
    names = [{of.name for of in battle(campaign, seats=(0, 1)).rules.cards if of.side == 0}]
    settle(campaign)
    names.append({of.name for of in picking(campaign, seats=(0, 1)).shop.muster.cards.values()})
    assert [[operative(campaign, n).name in each for n in (1, 2)] for each in names] == [[False, False], [False, True]]


def test_a_fire_team_that_dies_loses_its_experience():
    amend(campaign := war(), 0, f"fire team:{MARINES}", 2)
    battles(campaign, 0, facts=out(*TROOPERS), dice=[1, 1, 1], team=range(7))
    battles(campaign, 0, team=(0, 1), new=[{"model": MARINES}] * 3)
    assert campaign.run.force(0).fire_teams[MARINES].experience == 1


SPECIALISTS = {
    "vox-hacker": ("Comms", "static-screech"),
    "interrogator": ("Medic", "anatomist"),
    "ammo-hound": ("Demolitions", "grenadier"),
    "explorer": ("Scout", "pathfinder"),
    "saboteur": ("Demolitions", "pyromaniac"),
    "triage-expert": ("Medic", "field-medic"),
}


def having(ability, **options):
    train(campaign := war(**options), *SPECIALISTS[ability], ability)
    return campaign


@pytest.mark.parametrize(
    ("ability", "after"),
    [
        ("vox-hacker", (9, 8, 8, 8)),
        ("interrogator", (9, 8, 8, 8)),
        ("ammo-hound", (8, 9, 8, 8)),
        ("explorer", (8, 8, 8, 9)),
    ],
)
def test_a_specialist_of_the_kill_team_gains_a_resource_on_five(ability, after):
    campaign = battles(having(ability), 0, dice=[4], team=TEAM)
    assert resources(battles(campaign, 0, dice=[6], team=(0, 4, 5)), 0) == (8, 8, 8, 8)
    assert resources(battles(campaign, 0, dice=[5], team=TEAM), 0) == after


@pytest.mark.parametrize(
    ("ability", "casualty_roll", "gained"),
    [
        *((ability, roll, roll == 3) for ability in ("vox-hacker", "explorer") for roll in (1, 2, 3)),
        ("interrogator", 3, False),
        ("ammo-hound", 3, False),
    ],
)
def test_who_still_gains_after_going_out_of_action(ability, casualty_roll, gained):
    battle(campaign := having(ability), facts=out(1), dice=[casualty_roll, 6], team=TEAM)
    assert sum(resources(campaign, 0)) == 32 + gained


@pytest.mark.parametrize(("ability", "intelligence"), [("interrogator", 8), ("vox-hacker", 9)])
def test_only_an_interrogator_needs_a_victory(ability, intelligence):
    battle(campaign := having(ability), winner=1, dice=[6], team=TEAM)
    assert resources(campaign, 0)[0] == intelligence


@pytest.mark.parametrize(("facts", "dice", "materiel"), [({}, [5], 7), ({}, [4], 8), (out(1), [3, 6], 8)])
def test_a_saboteur_who_stands_wrecks_materiel_on_five(facts, dice, materiel):
    battle(campaign := having("saboteur"), facts=facts, dice=dice, team=TEAM)
    assert resources(campaign, 1)[1] == materiel


def test_a_saboteur_picks_among_the_opponents_of_that_mission():
    set_resources(campaign := having("saboteur", seats=4), 2, materiel=3)
    battle(campaign, dice=[5], team=TEAM, seats=(0, 1, 2))
    assert ([each.id for each in campaign.pending.options], campaign.pending.default) == (["1", "2"], "2")
    campaign.answer("1")
    assert [resources(campaign, seat)[1] for seat in range(4)] == [8, 7, 3, 8]


def test_a_saboteur_does_not_undo_a_campaign_that_is_won():
    set_resources(campaign := having("saboteur", resources=2), 1, materiel=1)
    assert battles(campaign, 1, dice=[6], team=TEAM).ending.winner == 1


@pytest.mark.parametrize(
    ("casualties", "dice", "fate"),
    [((4,), [1, 4], "Convalescence"), ((4,), [1, 3], "Dead"), ((1, 4), [3, 1, 6], "Dead")],
)
def test_a_triage_expert_who_stands_saves_the_dying_on_four(casualties, dice, fate):
    battle(campaign := having("triage-expert"), facts=out(*casualties), dice=dice, team=TEAM)
    assert state(operative(campaign, 4)) == fate
