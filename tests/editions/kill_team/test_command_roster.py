import pytest

from wargame.errors import DataError
from wargame.files.library import library
from wargame.files.rosters import save_roster
from wargame.files.setups import Choices

LEADER = {"model": "Tactical Sergeant", "specialism": "Leader"}
MARINE = {"model": "Tactical Marine"}
SNIPER = MARINE | {"specialism": "Sniper"}


def data(*models):
    return {"name": "Roster", "faction": "adeptus-astartes", "command_roster": True, "models": list(models)}


def faults(*models):
    shelves = library()
    team = shelves.team_from(data(*models))
    return shelves.edition.breaches(team, shelves.faction_of(team), shelves.missions["sweep-and-clear"], 0, {})


def fielded(*models, side=0, **choices):
    teams = ["orks"] * side + [str(save_roster("kill-team", data(*models)))]
    return Choices(teams=teams, **choices).rules(seed=1).setup.sides[side]


def test_it_holds_twenty_models_whatever_their_cost_their_max_and_their_specialisms():
    models = [LEADER] * 3 + [SNIPER] * 5 + [MARINE] * 12
    assert faults(*models) == []
    assert faults(*models, MARINE) == ["A command roster holds up to 20 models, and it has 21."]
    with pytest.raises(DataError, match="holds up to 20 models"):
        fielded(*models, MARINE)


@pytest.mark.parametrize(
    ("models", "says"),
    [
        ([MARINE] * 5, "it has no Leader"),
        ([LEADER, LEADER, MARINE], "a Leader and two others"),
        ([LEADER, SNIPER, SNIPER], "a Leader and two others"),
        ([LEADER, MARINE, MARINE, MARINE | {"specialism": "Heavy"}], "cannot be a Heavy"),
    ],
)
def test_it_must_hold_a_team_and_each_model_is_legal_in_itself(models, says):
    (fault,) = faults(*models)
    assert says in fault


def test_the_game_picks_a_legal_team_with_its_specialists_and_always_the_same():
    models = [MARINE] * 9 + [SNIPER, SNIPER, MARINE | {"specialism": "Comms"}, LEADER, LEADER]
    force = fielded(*models)
    assert force.team.force(force.faction) == 13 + 7 * 12
    assert sorted(filter(None, (each.specialism for each in force.team.models))) == ["Comms", "Leader", "Sniper"]
    assert fielded(*models).team == force.team


def test_the_pick_follows_the_missions_limit():
    models = [LEADER] + [MARINE] * 12
    assert len(fielded(*models, mission="ambush").team.models) == 8
    assert len(fielded(*models, mission="ambush", side=1).team.models) == 9


def test_a_players_own_pick_is_played_and_judged():
    models = [LEADER, *(MARINE | {"name": name} for name in "ABCD")]
    assert [each.name for each in fielded(*models, picks={0: [0, 2, 4]}).team.models] == [None, "B", "D"]
    with pytest.raises(DataError, match="needs one Leader"):
        fielded(*models, picks={0: [1, 2, 3]})
    with pytest.raises(DataError, match="from the 5 on the command roster"):
        fielded(*models, picks={0: [0, 1, 5]})
