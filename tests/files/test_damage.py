"""What fuzzing has found, and the faults that must be told with their places."""

import json
import tomllib
from functools import reduce
from operator import getitem
from random import Random

import pytest

from tests.fuzzing.readers import READERS
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.checking import check
from wargame.files.foreign import import_file
from wargame.files.replays import load_timeline

NAN, CROSSED = float("nan"), [[0, 0], [4, 4], [4, 0], [0, 5]]
KT, SW, THIRD = "kill-team", "shadow-war", "40k-third"
ENDLESS = [{"units": ["Warboss"], "least": 24}]
REFUSED = [
    (KT, "team", "name", "\0", "name: the name has nothing that can be printed"),
    (KT, "team", "name", "\ud800", "name: the text holds half of a letter"),
    (KT, "team", "\ud800", 1, "a key holds half of a letter"),
    (THIRD, "team", "units/1/unit", "Nobody", "It is at units[2].unit."),
    (KT, "mission", "length/more_on", [2] * 2000, "length.more_on: The list should have at most 20"),
    (KT, "faction", "datasheets", [{"x": 1}] * 2001, "datasheets: the list has over 2000 entries"),
    (
        SW,
        "campaign",
        "ledger/seats/0/force/fighters",
        [{"member": {"model": "Player"}}] * 180,
        "fighters: List should have at most 80",
    ),
    (THIRD, "faction", "units/0/parts", ENDLESS, "requires more further units than an army can have"),
    (THIRD, "faction", "units/0/parts", [{"units": [], "least": 1}], "units[1].parts[1].units: "),
    (THIRD, "generator", "rolls", [3, 2], "rolls: the smaller number comes first"),
    (THIRD, "generator", "rolls", [0, 0], "rolls: a table of this size has from 1 to 250"),
    (THIRD, "generator", "entries/0/features/0/piece", {}, "entries[1].features[1]: piece: it needs a 'kind'"),
    (THIRD, "generator", "entries/0/features/0/piece", {"kind": "hill", "height": -1}, "piece.height: "),
    (KT, "save", "setup/battlefield/size/0", -30, "setup.battlefield.size[1]: "),
    (KT, "save", "setup/battlefield/terrain/0/outline", CROSSED, "setup.battlefield.terrain[1].road.outline: "),
    (KT, "save", "setup/sides/1/team/models/2/model", "Nobody", "It is at setup.sides[2].team.models[3].model."),
    (KT, "save", "setup/switches", {"magic": "on"}, "It is at setup.switches.magic."),
    (KT, "save", "state/models/1/body/1", NAN, "state.models[2].body[2]: Input should be a finite number"),
    (KT, "save", "state/models/1/body/1", 1e308, "state.models[2].body: a position must be"),
    (KT, "save", "state/models/1/body/4", -1, "state.models[2].body: a size must be"),
    (KT, "save", "state/models/1/card", 99, "state.models[2].card: the battle has no card 99"),
    (KT, "save", "state/sides/0/counters/command points", 10**30, "state.sides[1].counters.command points: "),
    (KT, "save", "state/agenda/1", ["dance", []], 'state.agenda[2]: it names a step that the rules lack: "dance"'),
    (KT, "save", "state/agenda/3", ["start_phase", [99]], "state.agenda: it does not fit its rules"),
    (KT, "save", "state/result", [7, "Won"], "state.result: the battle has no side 7"),
    (SW, "save", "state/lasting", [["0:magic", 0, 0, "turn", 1]], "state.lasting: it does not fit its rules"),
    (SW, "save", "state/notes", {}, "state.notes: it does not fit its rules"),
    (KT, "save", "history/4/dice", [float("inf")], "history[5].dice[1]: Input should be a finite number"),
    (KT, "save", "history/4/events", [{"type": "removed", "model": 99}], "at step 5: an event names model 99"),
    (KT, "save", "history/4/events", [{"type": "move", "model": 0, "path": [[1e99, 0, 0]]}], "at step 5: a move"),
    (KT, "save", "history/4/events", [{"type": "dance"}], 'at step 5: events[1]: Unknown kind "dance"'),
    (KT, "campaign", "ledger/seats/0/trend/1/Morale", 10**299, "ledger.seats[1].trend.1.Morale: "),
    (KT, "campaign", "ledger/seats/0/trend", {"9" * 299: {}}, "seats[1].trend"),
    (KT, "campaign", "ledger/seats/0/player", "nobody", "It is at ledger.seats[1].player."),
    (KT, "campaign", "ledger/seats/0/force/roster/1/member/model", "Nobody", "ledger.seats[1].force.roster[2].member"),
    (KT, "campaign", "charter/options", {"magic": "on"}, "It is at charter.options.magic."),
    (SW, "campaign", "ledger/seats/0/force/fighters/1/member/skills/0", "magic", "fighters[2].member.skills[1]."),
    (SW, "campaign", "entrants/1/faction/fighters/0/height", -1, "entrants[2].faction.fighters[1].height: "),
    (THIRD, "campaign", "ledger/world/points", NAN, "ledger.world.points: Input should be a finite number"),
    (THIRD, "campaign", "charter/plan", None, "charter.plan.name: Field required"),
]


def altered(folder, edition, kind, place, value):
    text = READERS[f"{edition} {kind}"].samples[0].read_text("utf-8")
    document = json.loads(text) if text.startswith("{") else tomllib.loads(text)
    *way, last = (
        int(key) if key.isdecimal() and "trend" not in place.split("/")[:n] else key
        for n, key in enumerate(place.split("/"))
    )
    reduce(getitem, way, document)[last] = value
    (folder / "a.json").write_text(json.dumps(document))
    return folder / "a.json"


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: f"{case[0]} {case[1]} {case[2]!a}")
def test_damage_is_refused_with_its_place(tmp_path, case):
    *damage, says = case
    with pytest.raises(DataError) as refusal:
        READERS[f"{case[0]} {case[1]}"].use(altered(tmp_path, *damage), Random(1))
    assert says in str(refusal.value) and "a.json: " in str(refusal.value)


def test_a_key_that_is_given_twice_in_json_is_not_taken_silently(tmp_path):
    path = altered(tmp_path, KT, "save", "seed", 1)
    path.write_text(path.read_text().replace('"seed": 1', '"seed": 1, "seed": 2'))
    with pytest.raises(DataError, match='"seed" is given twice'):
        saves.load(path)


def test_a_state_that_was_edited_and_can_be_played_opens(tmp_path):
    battle = saves.load(altered(tmp_path, KT, "save", "state/sides/0/counters/command points", 9))
    assert battle.state.sides[0].counters["command points"] == 9


def test_a_die_that_no_d6_shows_is_never_played(tmp_path):
    battle = saves.load(altered(tmp_path, KT, "save", "dice", [200] * 9))
    assert "played again" in battle.notice and not battle.controller.play.dice.fixed


def test_a_negative_size_in_the_history_is_told_by_the_replay_and_by_check(tmp_path):
    path = altered(tmp_path, KT, "save", "start/models/1/body/4", -1)
    with pytest.raises(DataError, match=r"at the start: models\[2\].body: a size"):
        load_timeline(path)
    assert "models[2].body: a size" in check(path).faults[0].message


def test_a_name_with_its_accents_apart_is_the_same_name(tmp_path):
    path = altered(tmp_path, KT, "save", "setup/battlefield/name", "Cre\u0300me")
    assert saves.load(path).rules.setup.battlefield.name == "Cr\u00e8me"
    path = altered(tmp_path, THIRD, "import", "roster/name", "Cre\u0300me")
    assert import_file(path).team.name == "Cr\u00e8me"


def test_the_packed_count_of_a_model_on_a_bunker_is_no_damage(tmp_path):
    battle = saves.load(altered(tmp_path, THIRD, "save", "state/notes/a section", [100_070 * 32 + 1]))
    assert battle.state.notes["a section"] == (3_202_241,)
