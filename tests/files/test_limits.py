import math
import re
from pathlib import Path

import pytest

from tests.files.test_reading import SAMPLES
from wargame import limits
from wargame.editions import rules_from
from wargame.engine.battle import Battle
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.battlefields import TableDraft
from wargame.files.checking import check
from wargame.files.library import library
from wargame.files.rosters import save_roster
from wargame.files.setups import Choices
from wargame.files.user_files import user_files
from wargame.schema import parse
from wargame.table.battlefield import Battlefield
from wargame.worlds.fitting import changed

HEAD = 'format = "wargame-battlefield"\nversion = 1\nname = "Yard"\n'
YARD = HEAD + "size = [30, 22]\n"


def ring(corners):
    """With as many digits as an editor can leave."""
    return [
        [15 + 5 * math.cos(math.tau * n / corners), 11 + 5 * math.sin(math.tau * n / corners)] for n in range(corners)
    ]


def pieces(kind, **keys):
    return f'[[terrain]]\nkind = "{kind}"\n' + "".join(f"{key} = {value}\n" for key, value in keys.items())


PAST = {
    "size": (YARD + "#" * limits.LARGEST_TOML, "larger than 2 MB"),
    "size as JSON": ('{"format": 1' + " " * limits.LARGEST_TOML + "}", "larger than 2 MB"),
    "blank lines": ("\n" * 300_000 + "=", "cannot be read"),
    "lists": (YARD + "text = " + "[" * 101 + "]" * 101, "nested too deeply: over 100"),
    "far more lists": (YARD + "text = " + "[" * 10**5, "nested too deeply: over 100"),
    "a dotted key": (YARD + "a" + ".a" * 500_000 + " = 1", "nested too deeply: over 100"),
    "digits": (HEAD + f"size = [0x{'f' * 5000}, 22]", r"size\[1\]: the number has over 300 digits"),
    "far more digits": (HEAD + f"size = [{'9' * 5000}, 22]", "a number has over 300 digits"),
    "table": (HEAD + "size = [30, 201]", r"size\[2\]: .*200"),
    "pieces": (YARD + pieces("manhole", at=[1, 1]) * 1001, "terrain: .*at most 1000"),
    "corners": (YARD + pieces("wood", outline=ring(65)), r"terrain\[1\].*outline: .*at most 64"),
    "corners in all": (YARD + pieces("wood", outline=ring(64)) * 313, "terrain: it has 20032 corners"),
    "windows": (YARD + pieces("wall", line=[[0, 0], [200, 0]] * 32, windows="true") * 2, "at most 20000"),
    "NaN": (YARD + pieces("tank", at=[1, 1], radius="nan"), r"terrain\[1\].radius: .*finite"),
    "infinity": (HEAD + "size = [inf, 22]", r"size\[1\]: .*finite"),
    "negative": (YARD + pieces("tank", at=[1, 1], radius=-1), r"terrain\[1\].*radius: .*greater"),
    "crossing": (YARD + pieces("wood", outline=[[0, 0], [4, 4], [4, 0], [0, 5]]), r"terrain\[1\].*outline: .*crosses"),
    "angle": (YARD + pieces("bunker", at=[9, 9], angle=1e300), r"terrain\[1\].*angle: .*3600"),
}


@pytest.mark.parametrize("what", PAST)
def test_past_a_limit_comes_a_refusal_with_the_place(home, what):
    text, says = PAST[what]
    home.mkdir()
    (path := home / "yard.toml").write_text(text)
    with pytest.raises(DataError, match=f"yard.toml: .*{says}"):
        library().battlefields.load(path)
    assert [file.path for file in user_files()] == [path]
    if len(text) < 10_000 or "ly" in says:
        assert re.search(says, "{0.place}: {0.message}".format(check(path).faults[0]))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(limits.LARGEST_FILE + 1)
    with pytest.raises(DataError, match="larger than 128 MB"):
        saves.load(tmp_path / "a.json")


@pytest.mark.parametrize(("edition", "folder"), [("kill-team", ""), ("shadow-war",) * 2])
def test_a_team_has_at_most_40_models(edition, folder):
    team = library(edition).teams.load(SAMPLES / folder / "team-1.toml").plain()
    assert len(library(edition).team_from(team | {"models": team["models"][-1:] * 40}).models) == 40
    with pytest.raises(DataError, match=r"models: .*at most 40"):
        library(edition).team_from(team | {"models": team["models"][-1:] * 41})


def test_two_armies_at_the_limit_on_the_largest_table_are_saved_and_opened(tmp_path):
    setup = Choices("40k-third", teams=["space-marines"] * 2).rules().setup.plain()
    setup["battlefield"]["size"] = [limits.LONGEST_TABLE] * 2
    for side in setup["sides"]:
        side["team"]["units"] = [{"unit": "Tactical Squad", "models": [{"model": "Space Marine", "count": 10}]}] * 100
    saves.save(Battle(rules_from(setup), 1), tmp_path / "a.json")
    assert len(saves.load(tmp_path / "a.json").state.models) == 2 * limits.MOST_MODELS
    setup["sides"][0]["team"]["units"][0]["models"][0]["count"] = 11
    with pytest.raises(DataError, match="at most 1000 models"):
        rules_from(setup)


def test_the_fullest_table_that_the_editor_takes_is_opened_again():
    wood = {"kind": "wood", "name": "w" * 80, "outline": ring(20)}
    draft = TableDraft(None, parse(Battlefield, {"name": "Full", "size": (30, 22), "terrain": [wood] * 1000}))
    draft.save()
    assert TableDraft.open(draft.path).table == draft.table
    with pytest.raises(DataError, match="at most 20000"):
        changed(draft.table, terrain=[*draft.table.terrain[1:], wood | {"outline": ring(21)}])


def test_a_roster_that_could_not_be_opened_again_is_not_written(tmp_path):
    with pytest.raises(DataError, match="larger than 2 MB"):
        save_roster("kill-team", {"name": "Big", "guests": {"text": "x" * limits.LARGEST_TOML}}, tmp_path / "a.toml")
    assert not (tmp_path / "a.toml").exists()


def test_the_manual_gives_every_limit():
    table = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8").partition("## Limits")[2]
    for name, most in vars(limits).items():
        if name.isupper():
            assert (f"{most >> 20} MB" if name.startswith("LARGEST") else f"{most:,}") in table, name
