"""The manual's examples run, its walk-throughs work, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

import wargame
from wargame.ai.matches import play_out
from wargame.cli import main
from wargame.engine.battle import Battle
from wargame.files.checking import check
from wargame.files.setups import Choices
from wargame.files.user_files import SHELVED

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = {page.relative_to(ROOT).as_posix(): page for page in (ROOT / "README.md", *sorted(DOCS.rglob("*.md")))}
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.S | re.M)
WALK_THROUGHS = ("Add a weapon", "Add an ability", "Add a mission")
ARMED_ANEW = """
format = "wargame-team"
version = 1
name = "With the walk-through's weapon"
faction = "necrons"
models = [
    { model = "Immortal", specialism = "Leader", wargear = ["Gauss carbine"] },
    { model = "Immortal" },
    { model = "Deathmark" },
]
"""
PLACEHOLDERS = {
    "SAVE": "save-1.json",
    "FILE": "kill-team.ros",
    "FILE...": "void-miners.toml save-1.json",
    "ROSTER": "roster.toml",
    "PAGE": "report.html",
    "PNG": "table.png",
    "DIR": "games",
    "EDITION": "kill-team",
    "F": "orks",
    "N": "1",
    "J": "1",
    "SETUP": "--teams orks necrons",
    "FLAGS": "--teams orks necrons",
    "ATTACK": "--attacker necrons/Immortal --weapon gauss-blaster --target orks/Gretchin --range 6",
}
SHORT_CAMPAIGNS = {
    "kill-team": "--battlefield hab-block --switch victory=wins --switch target=2",
    "shadow-war": "--battlefield gantry-yard --switch goal=5",
    "40k-third": "--battlefield orchard-road --plan road-to-karsk",
}


def read(page, heading=None):
    text = (DOCS / page).read_text("utf-8")
    return text.split(f"\n## {heading}\n")[1].partition("\n## ")[0] if heading else text


def blocks(text, *languages):
    return [textwrap.dedent(code) for language, code in FENCED.findall(text) if language in languages]


def examples(page, language, heading=None):
    return blocks(read(page, heading), language)


def prose(page):
    return FENCED.sub("", read(page))


# Links


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page.resolve(), anchor


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_every_link_and_anchor_resolves(page):
    assert [(path, to) for path, to in links(page) if not path.exists() or (to and to not in anchors(path))] == []


def test_the_readme_lists_the_topics_and_they_lead_to_every_other_page_and_picture():
    topics = {page.resolve() for page in DOCS.glob("*.md")}
    assert topics - {path for path, _ in links(ROOT / "README.md")} == set()
    assert {page.resolve() for page in DOCS.glob("reference/*")} <= {path for t in topics for path, _ in links(t)}
    assert {each.resolve() for each in DOCS.glob("pictures/*")} <= {p for t in PAGES.values() for p, _ in links(t)}


def test_every_page_that_the_source_and_the_data_name_is_there():
    files = [ROOT / "build.spec", *ROOT.glob("wargame/**/*.py"), *ROOT.glob("[as]*/**/*.toml")]
    named = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and named <= PAGES.keys()


# Python


@pytest.mark.parametrize("page", [name for name, page in PAGES.items() if examples(page, "python")])
def test_the_python_examples_run(page):
    for example in examples(PAGES[page], "python"):
        exec(example, names := {})
        assert "battle" not in names or names["battle"].pending is None


def test_the_bot_has_twenty_lines_and_beats_the_defaults_to_the_markers_from_either_side():
    (example,) = examples("api.md", "python", "A bot")
    assert len([line for line in example.splitlines() if line]) <= 20
    exec(example.partition("\nbattle =")[0], names := {})
    for side in (0, 1):
        battle = wargame.start(mission="recover-intelligence", teams=["adeptus-astartes"] * 2, seed=1)
        while decision := battle.pending:
            battle.answer(names["bot"](battle, decision) if decision.player == side else decision.default)
        assert battle.winner == side


def test_the_api_page_has_every_name():
    battle = wargame.start(seed=1)
    members = [f".{name}" for thing in (battle, battle.pending) for name in dir(thing) if name[0] != "_"]
    listed = re.findall(r"`([.\w]+)", read("api.md", "Names"))
    assert {*wargame.__all__, *members} - {*listed} == set()


# Commands


def words_of(line):
    """What is run, without what installs it."""
    return shlex.split(line.removeprefix("$ ").rpartition("&& ")[2].removeprefix("uv run "), comments=True)


def from_synopsis(text):
    """With every optional part, once for each alternative. A command that is only named is asked for its help."""
    words = [PLACEHOLDERS.get(word, word) for word in re.sub(r"[][]", "", text).split()]
    words += ["--help"] * (len(words) > 1 and all(word.isalpha() for word in words) and words[1:-1] != ["list"])
    either = next((word for word in words if "|" in word), "|")
    return {" ".join(choice if word == either else word for word in words) for choice in either.split("\\|")}


def scripts():
    """Each of our command lines, after the lines of its block that prepare for it."""
    found = set()
    for page in PAGES.values():
        text = read(page)
        for heading in WALK_THROUGHS if page.name == "contributing.md" else ():
            text = text.replace(read(page, heading), "")
        for block in blocks(text, "sh", "console", ""):
            lines = [
                line for line in block.replace("\\\n", "").splitlines() if re.match(r"cp |export |.*wargame", line)
            ]
            before = [line for line in lines if line.startswith(("cp ", "export "))]
            found |= {(*before, shlex.join(words)) for words in map(words_of, lines) if words[0] == "wargame"}
        spans = re.findall(r"`(?:uv run )?(wargame(?:\s[^`]*)?)`", FENCED.sub("", text))
        found |= {(line,) for span in spans for line in from_synopsis(span)}
    return sorted(found)


def shortened(words):
    """One game, or a short campaign, between the quickest players."""
    if "sim" not in words or "--help" in words:
        return words
    edition = next((name for name in SHORT_CAMPAIGNS if name in words), "kill-team")
    players = "" if "--players" in words else "--players random random"
    length = SHORT_CAMPAIGNS[edition] if "campaign" in words else "--games 1"
    return [*words, *f"{players} {length} --seed 1".split()]


@pytest.mark.parametrize("script", scripts(), ids=lambda script: script[-1])
def test_a_command_line_runs(script, tmp_path, monkeypatch, capsys):
    """All but the window itself."""
    for file in ("tests/samples/save-1.json", "tests/files/rosters/kill-team.ros"):
        shutil.copy(ROOT / file, tmp_path)
    shutil.copy(DOCS / "examples/kill-team/void-miners.toml", tmp_path)
    monkeypatch.chdir(tmp_path)
    for module in ("wargame.cli.replay", "wargame.ui.launch"):
        monkeypatch.setattr(f"{module}.open_window", lambda *_, **__: print("A window"))
    *before, command = (shlex.split(line.replace("~/", "")) for line in script)
    for program, *arguments in before:
        if program == "cp":
            shutil.copytree(ROOT / arguments[-2], arguments[-1])
        else:
            monkeypatch.setenv(*arguments[0].split("="))
    monkeypatch.setattr(sys, "argv", shortened(command))
    with pytest.raises(SystemExit) as stop:
        main()
    out, err = capsys.readouterr()
    assert stop.value.code == 0, err
    assert out or (tmp_path / command[-1]).exists()


# Walk-throughs


def carry_out(listing, folder):
    """A part that keeps or removes lines must find them once. Any other goes at the end of the file."""
    header, _, body = listing.partition("\n")
    path = folder / header.removeprefix("--- ")
    text = path.read_text("utf-8") if path.exists() else ""
    for part in body.split("@@\n"):
        old, new = ("".join(line[1:] for line in part.splitlines(True) if line[0] != sign) for sign in "+-")
        assert not old or text.count(old) == 1, old
        text = text.replace(old, new) if old else text + new
    path.write_text(text, "utf-8")


def printed(folder, words):
    """Python looks in the working folder first, so it is the copy that runs."""
    environment = os.environ | {"PYTHONUTF8": "1", "PYTEST_ADDOPTS": "--assert=plain -p no:hypothesispytest"}
    done = subprocess.run(
        [sys.executable, "-m", *words], cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return " ".join(done.stdout.split())


def test_the_walk_throughs_work_on_a_copy_of_the_project(tmp_path):
    for folder in ("wargame", "assets", "scenarios", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("samples"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for heading in WALK_THROUGHS:
        for listing in examples("contributing.md", "diff", heading):
            carry_out(listing, tmp_path)
        (session,) = examples("contributing.md", "console", heading)
        for command, *shown in map(str.splitlines, session.split("$ ")[1:]):
            said = printed(tmp_path, words_of(command))
            assert shown and [line for line in shown if " ".join(line.split()) not in said] == [], said
    (tmp_path / "team.toml").write_text(ARMED_ANEW, "utf-8")
    assert "OK" in printed(tmp_path, ["wargame", "check", "team.toml"])


# Files


def test_the_example_team_plays_the_example_mission(tmp_path):
    team, mission = tmp_path / "team.toml", tmp_path / "mission.toml"
    for path in (team, mission):
        path.write_text(examples("reference/kill-team-data.md", "toml", path.stem.title())[0], "utf-8")
    rules = Choices(mission=str(mission), teams=[str(team)] * 3, players=["random"] * 3).rules(seed=1)
    assert play_out(Battle(rules, 1)).rounds in (4, 5)


@pytest.mark.parametrize("edition", ["kill-team", "shadow-war", "40k-third"])
def test_the_homebrew_examples_pass_the_check_and_play(home, edition):
    linked = re.findall(rf"\(examples/{edition}/(.+?)\.toml\)", read("files.md"))
    shutil.copytree(DOCS / "examples" / edition, home)
    verdicts = [check(home / f"{name}.toml") for name in linked]
    kinds = [kind for kind in SHELVED if kind != "plan"]
    assert [(each.kind, each.faults, each.notes) for each in verdicts] == [(kind, [], []) for kind in kinds]
    faction, team, mission, battlefield, generator = linked
    choices = Choices(edition, mission, [faction, team], ["recruit"] * 2, battlefield)
    game = play_out(Battle(choices.rules(), 1))
    assert (game.rounds > 1, game.fallbacks) == (True, 0)
    table = replace(choices, battlefield=f"{generator}:1").rules().setup.battlefield
    assert table.name == f"{verdicts[-1].name} 1"
