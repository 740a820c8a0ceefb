import multiprocessing
import shutil
from functools import partial
from pathlib import Path

import pygame
import pytest

from tests.mouse import Mouse
from wargame.ai.matches import play_many
from wargame.editions.lab import COVERS, Conditions
from wargame.files.library import library
from wargame.ui.lab.bench import FACTIONS, Bench, Origin, Question
from wargame.ui.lab.charts import Chart
from wargame.ui.lab.screen import LabScreen

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def settled(mouse):
    mouse.frame()
    while mouse.screen.restless and not mouse.app.message:
        mouse.frame()
    return mouse


def lab(in_process=True):
    mouse = Mouse()
    mouse.app.show(LabScreen(mouse.app, in_process))
    return mouse


def shown(mouse):
    """All the text of a frame."""
    canvas, texts = mouse.app.canvas, []
    draw = canvas.text
    canvas.text = lambda text, *rest, **more: texts.append(text) or draw(text, *rest, **more)
    mouse.frame()
    del canvas.text
    return " ".join(texts)


def pick_model(mouse, button, faction, name):
    mouse.click(button, "group:Factions")
    mouse.hover("sources")
    while mouse.spot(f"pick:{faction}").rect.height < 20:
        mouse.wheel(-2)
    picks = mouse.click(f"pick:{faction}").screen.study.sources[Origin(FACTIONS, faction)].picks
    return settled(mouse.click(f"model:{next(each.place for each in picks if each.name == name)}"))


def point_at(mouse, inches, value):
    chart, scale = Chart(mouse.screen.study, 0, pygame.FRect()), mouse.app.canvas.scale
    plot = mouse.spot("chart:0").rect.inflate(0, -16)
    chart.zero, chart.plot = chart.zero + plot.x - chart.plot.x, plot
    mouse.move((chart.x(inches - 0.5) * scale, chart.y(value) * scale))
    mouse.frame()


def test_pointing_at_a_line_shows_the_books_odds_and_steps():
    mouse = pick_model(settled(lab()), "attacker", "adeptus-astartes", "Tactical Marine")
    pick_model(mouse, "target:0", "orks", "Ork Boy")
    out = 1 / 2 * 1 / 2 * 5 / 6 * 1 / 2
    point_at(mouse, 13, out)
    text = shown(mouse)
    assert f'Boltgun At 13", against Ork Boy {out:.1%} In the open {out * 2 / 3:.1%} Obscured' in text
    assert "long range" in text
    mouse.press()
    assert "tried to charge" in shown(settled(mouse.click("charged")))
    assert 'At 13", against 2 × Ork Boy' in shown(settled(mouse.click("charged", "targets:0:more")))


@pytest.mark.parametrize("edition", ["shadow-war", "40k-third"])
def test_each_edition_opens_with_every_line_worked_out(edition):
    mouse = settled(lab().click(f"edition:{edition}"))
    study = settled(mouse.click("add target", "model:0")).screen.study
    assert len(study.targets) == 2
    assert all(study.curve(w, target, cover) for w in study.charted for target in study.targets for cover in COVERS)
    assert "STEPS" in shown(mouse)


@pytest.mark.parametrize(
    ("edition", "faction", "name"), [("kill-team", "necrons", "Immortal"), ("shadow-war", "orks", "Boy")]
)
def test_a_curve_is_the_same_as_asking_at_every_inch(edition, faction, name):
    bench = Bench(edition)
    pick = next(each for each in bench.read(Origin(FACTIONS, faction))[0].picks if each.name == name)
    number, weapon = max(enumerate(bench.weapons(pick)), key=lambda each: each[1].reach or 0)
    found = bench.curve(Question(pick, number, pick, Conditions())).outcomes
    ranges = range(2, int(weapon.reach) + 1)
    assert list(found[1:]) == [bench.lab.odds(weapon, bench.subject(pick), Conditions(inches)) for inches in ranges]
    assert found[1] != found[-1]


def test_a_match_up_of_a_roster_plays_the_games_that_sim_plays(home):
    (home / "rosters").mkdir(parents=True)
    for name in ("void-miners.toml", "shift-nine.toml"):
        shutil.copy(EXAMPLES / "kill-team" / name, home / "rosters")
    (home / "rosters/torn.toml").write_text("[")
    mouse = settled(lab()).click("match-up", "team:0")
    assert mouse.spot(f"pick:{home / 'rosters/torn.toml'}").action is None
    pick = f"pick:{home / 'rosters/shift-nine.toml'}"
    mouse.click(pick, "team:1", pick, "mission", "pick:feint", "level:random", "count:2", "run")
    match = settled(mouse).screen.match_up
    seeds = [match.series.seed, match.series.seed + 1]
    assert sorted(match.series.games) == list(play_many(match.choices.rules(), seeds))
    assert match.choices.rules().title == library().missions["feint"].name
    assert f"{match.series.wins(0)} of 2: " in shown(mouse)


def test_an_illegal_roster_is_refused_with_its_reason(home):
    (home / "rosters").mkdir(parents=True)
    text = 'format = "wargame-team"\nversion = 1\nname = "One"\nfaction = "orks"\nmodels = [{ model = "Gretchin" }]'
    (home / "rosters/one.toml").write_text(text)
    mouse = settled(settled(lab()).click("match-up", "team:0", f"pick:{home / 'rosters/one.toml'}", "run"))
    assert "One is not legal" in mouse.app.message
    assert not mouse.screen.match_up.running


def test_cancelling_and_leaving_end_the_worker_processes(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    others = set(multiprocessing.active_children())
    mouse = lab(in_process=False)
    while not mouse.screen.study.targets:
        mouse.screen.update(0)
        assert set(multiprocessing.active_children()) - others
        multiprocessing.connection.wait([mouse.screen.study.worker._pipe], 1)
    mouse.frame()
    for stop, left in (("cancel", 1), ("back", 0)):
        mouse.click("match-up", "count:500", "run")
        assert len(set(multiprocessing.active_children()) - others) == 2
        mouse.click(stop)
        assert len(set(multiprocessing.active_children()) - others) == left


def test_the_menu_opens_the_lab_with_a_homebrew_faction_that_has_no_team(home, monkeypatch):
    monkeypatch.setattr("wargame.ui.lab.screen.LabScreen", partial(LabScreen, in_process=True))
    home.mkdir()
    shutil.copy(EXAMPLES / "kill-team/void-miners.toml", home)
    mouse = pick_model(settled(Mouse().click("odds lab")), "attacker", "void-miners", "Miner")
    assert 'Rivet gun At 12"' in shown(mouse)
    mouse.click("match-up", "team:0", "pick:void-miners-starter")
    assert mouse.screen.match_up.choices.rules().side_names[0] == "Void Miners"
