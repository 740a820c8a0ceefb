import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from wargame.ai.matches import play_out
from wargame.engine.battle import Battle
from wargame.files.checking import check
from wargame.files.setups import Choices
from wargame.files.user_files import SHELVED

DOCS = Path(__file__).parent.parent / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)


def test_the_example_team_plays_the_example_mission(tmp_path):
    team, mission = tmp_path / "team.toml", tmp_path / "mission.toml"
    for path, text in zip((team, mission), examples("files.md", "toml"), strict=True):
        path.write_text(text, "utf-8")
    rules = Choices(mission=str(mission), teams=[str(team)] * 3, players=["recruit"] * 3).rules()
    assert play_out(Battle(rules, 1)).rounds in (4, 5)


@pytest.mark.parametrize("example", examples("commands.md", "python"), ids=["random", "bot"])
def test_the_python_examples_run(capsys, example):
    exec(example, {})
    assert capsys.readouterr().out in ("0\n", "1\n")


@pytest.mark.parametrize("edition", ["kill-team", "shadow-war", "40k-third"])
def test_the_homebrew_examples_pass_the_check_and_play(home, edition):
    linked = re.findall(rf"\(examples/{edition}/(.+?)\.toml\)", (DOCS / "homebrew.md").read_text("utf-8"))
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
