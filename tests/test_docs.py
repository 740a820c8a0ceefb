import re
from pathlib import Path

from wargame.ai.matches import play_out
from wargame.engine.battle import Battle
from wargame.files.setups import Choices

DOCS = Path(__file__).parent.parent / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)


def test_the_example_team_plays_the_example_mission(tmp_path):
    team, mission = tmp_path / "team.toml", tmp_path / "mission.toml"
    for path, text in zip((team, mission), examples("files.md", "toml"), strict=True):
        path.write_text(text, "utf-8")
    rules = Choices(mission=str(mission), teams=[str(team)] * 3, players=["recruit"] * 3).rules()
    assert play_out(Battle(rules, 1)).rounds in (4, 5)


def test_the_python_example_runs(capsys):
    exec(examples("commands.md", "python")[0], {})
    assert capsys.readouterr().out in ("0\n", "1\n")
