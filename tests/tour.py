"""Visits every screen, tab and dialog with the mouse, and checks its layout in each size of window.

`python -m tests.tour FOLDER [LEG...]` also saves a picture of each.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

import pygame
import pytest

from tests.campaigning import campaign_of, enter, invented, until
from tests.monkey import Monkey
from tests.refereeing import sandbox
from tests.ui.campaign.clicks import click, go_to, open_saved, settle, step
from tests.ui.learn.pupil import follow
from tests.ui.stage import ASKED, asking
from tests.ui.test_shapes import face, path_point
from wargame import ai
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Choice, Fight, Refit, Selection
from wargame.engine.battle import Battle
from wargame.engine.decisions import Number
from wargame.files.campaigns import Kept
from wargame.files.folders import home
from wargame.files.setups import Choices
from wargame.ui.lab.screen import LabScreen

KILL_TEAM, SHADOW_WAR, THIRD = EDITIONS = "kill-team", "shadow-war", "40k-third"
WINDOWS = {(1280, 720): None, (1920, 1080): None, (3840, 2160): 200}
"""Each size, and the interface scale that is chosen in it."""
TESTS = Path(__file__).parent
PATROLS = "space-marines-500", "orks-500"


class Tour(Monkey):
    def __init__(self, monkeypatch, windows=WINDOWS, folder=None):
        self.monkeypatch, self.windows, self.folder, self.stops = monkeypatch, windows, folder, []
        monkeypatch.setattr("wargame.ai.campaigns.VETERAN", "recruit")
        super().__init__(1, monkeypatch)

    def stop(self, name, hovering=""):
        """Looks at what is shown in each window."""
        self.stops.append(name)
        for size in sorted(self.windows):
            self.resize(size)
            self.hover(hovering) if hovering else self.move((size[0] - 1, size[1] - 1))
            self.rest()
            self.check(name)
            if self.folder:
                self.photograph(self.folder / f"{name.replace(' ', '-')}-{size[1]}.png")
        self.resize(min(self.windows))

    def resize(self, size):
        if size != self.app.surface.size:
            self.app.settings = self.app.settings.model_copy(update={"scale": self.windows[size]})
            super().resize(size)

    def rest(self):
        """Until nothing moves, unless the screen is one that shows the computer at work."""
        while self.screen.restless and not (self.app.message or self.spot("pause")):
            self.screen.update(1)
            self.frame()
        self.frame()

    def photograph(self, path):
        pygame.image.save(self.app.surface, path)

    def see(self, name, *clicks, hovering=""):
        click(self, *clicks).stop(name, hovering)
        return self

    def first(self, start):
        """The id of the first widget that starts so and is not greyed out."""
        return next(spot.id for spot in self.app.canvas.hotspots if spot.id.startswith(start) and spot.action)

    def escape(self):
        return self.key(pygame.K_ESCAPE)

    def show(self, battle):
        self.app.show_battle(battle)
        self.frame()
        return self

    def go(self, leg):
        try:
            leg(self)
        finally:
            self.app.close()
        return self


def menus(tour):
    for edition in EDITIONS:
        tour.see(f"menu {edition}", f"edition:{edition}")
    tour.see("settings display", "settings").see("settings interruptions", "section:interruptions")
    tour.see("settings keys", "section:keys").click("close")
    tour.see("reference", "rules").see("reference badges", "edition:kill-team", "topic:Badges")
    tour.frame(pygame.Event(pygame.TEXTINPUT, text="cover"))
    tour.see("reference search").click("back")
    (home() / "torn.toml").write_text('format = "wargame-mission"\nedition = "kill-team"\nname = ')
    tour.see("notice", "edition:kill-team")
    (home() / "torn.toml").unlink()


def setting_up(tour):
    tour.enter("new battle", KILL_TEAM).see("set-up kill-team").see("set-up tip", hovering="models:1")
    for field in ("mission", "battlefield", "team:0"):
        tour.see(f"pick {field.partition(':')[0]}", field).escape()
    tour.see("set-up four sides", "add side", "add side")
    tour.see("set-up shadow-war", "edition:shadow-war").see("set-up 40k-third", "edition:40k-third")
    tour.see("pick mission 40k-third", "mission").see("set-up with roles", "pick:blitz")
    tour.see("pick army", "team:0")


def rosters(tour):
    tour.enter("rosters", KILL_TEAM).see("rosters empty").see("pick faction", "new roster")
    tour.see("builder empty", "pick:adeptus-astartes")
    click(tour, "option:roster", "add:Tactical Sergeant", "copy", "add:Scout", "add:Reiver")
    tour.see("builder kill-team", "add:Intercessor").see("export", "export", "save text")
    tour.see("team pick", "close", "play", "start").see("team pick illegal", "pick nobody", "field:0", "field:1")
    tour.see("set-up illegal", "picked").see("rosters", "rosters").see("roster deletion", tour.first("delete:"))
    for edition in (SHADOW_WAR, THIRD):
        tour.enter("rosters", edition).click("ready-made")
        tour.see(f"builder team {edition}", tour.first("pick:")).see(f"builder {edition}", "row:0")
    tour.click("limit").frame(pygame.Event(pygame.TEXTINPUT, text="lots"))
    tour.key(pygame.K_RETURN).see("message")


def importing(tour):
    shutil.copytree(TESTS / "files" / "rosters", home(), dirs_exist_ok=True)
    tour.enter("rosters", KILL_TEAM).see("file dialog", "import").see("import shadow-war", "file:shadow-war.ros")
    tour.see("import 40k-third", "another file", "file:40k-third.json")


def odds_lab(tour):
    for edition in EDITIONS:
        tour.app.edition = edition
        tour.app.show(LabScreen(tour.app, in_process=True))
        tour.see(f"lab {edition}")
    tour.see("lab picker", "add target").see("lab two targets", tour.first("model:"))
    tour.click("edition:kill-team").rest()
    tour.see("match-up teams", "match-up", "team:0")
    tour.escape().see("match-up", "level:random", "count:2", "run")


def editing(tour):
    tour.enter("battlefields", THIRD).see("editor empty").see("editor sources", "start from").escape()
    tour.see("editor generated", "edition:kill-team", "start from", "pick:generator:city-ruins")
    tour.click("start from", "pick:empty:", "stamp:tall-ruin").move(tour.screen.board.camera.pixel((15, 11)))
    tour.press()
    tour.release()
    tour.see("editor piece").see("editor sight lines", "probe").see("editor deletion", "probe", "discard")
    tour.enter_placing(SHADOW_WAR).see("placing").see("placing done", "auto")


def practice(tour):
    tour.enter("sandbox", KILL_TEAM).see("sandbox empty").see("sandbox rules", "edition:40k-third", "rules").escape()
    tour.click(tour.first("add:0:"), tour.first("add:1:"), "list:0")
    tour.see("sandbox", f"pick:{PATROLS[0]}").see("sandbox kit", "row:0:1").see("sandbox table", "close", "arrange")
    for edition in EDITIONS:
        tour.show(sandbox(edition).battle(1)).wait().see(f"referee {edition}", "referee", "model:0")
    tour.show(sandbox(KILL_TEAM).battle(1)).wait().see("own dice", "own dice", "model:0", "option:advance")
    tour.click("face:5", "confirm", "pass").wait().see("rewind", "rewind")


def lessons(tour):
    tour.enter("learn", KILL_TEAM).see("lessons").see("lesson briefing", "lesson:kill-team")
    follow(tour, until=lambda: tour.screen.step)
    tour.see("lesson step").see("explanation", "profile:Sv").escape()
    follow(tour)
    tour.see("lesson end")


def _play_with_each_tool(tour, edition, teams=()):
    """Stops at the first decision of each shape, and returns the finished battle."""
    battle, rng, met = Battle(Choices(edition, teams=teams, players=("human", "recruit")).rules(), 1), Random(1), set()
    while decision := battle.pending:
        shape = decision.shape
        wanted = decision.player == 0 and shape not in met and (battle.state.round or shape == "place")
        # The window makes some small choices by itself.
        if wanted and (asked := tour.show(battle.copy()).wait().decision) and asked.shape == shape:
            met.add(shape)
            tour.see(f"battle {edition} {shape}")
        battle.answer(ai.RECRUITS[edition](battle.view(decision.player), rng))
    return battle


def _look_back(tour, battle, edition):
    tour.show(battle).wait().see(f"result {edition}").see(f"report {edition}", "report").click("close", "replay")
    tour.hover("timeline")
    tour.press()
    tour.release()
    tour.see(f"replay {edition}")


def kill_team(tour):
    _look_back(tour, _play_with_each_tool(tour, KILL_TEAM, ("squad-orlan", "squad-aquil")), KILL_TEAM)
    tour.see("play from here", "play from here").escape().escape().see("replay menu").click("leave").review()
    tour.see("review")
    tour.show(sandbox(KILL_TEAM).battle(1)).wait().see("tactics", "tactics").escape().see("threats", "threats")
    tour.escape().see("pause").escape().click("model:0").hint()
    tour.see("hint")


def shadow_war(tour):
    _look_back(tour, _play_with_each_tool(tour, SHADOW_WAR), SHADOW_WAR)
    for question in (face, path_point):
        asking(tour, question)
        tour.see(f"battle {question.__name__}")


def third_edition(tour):
    _look_back(tour, _play_with_each_tool(tour, THIRD, PATROLS), THIRD)
    tour.show(sandbox(THIRD).battle(1)).wait().click("model:0").click_table((20, 20, 0))
    tour.see("battle close-up", "close-up")
    asking(tour, lambda _: Number(**ASKED, suggest=37, least=0, most=120, blind=True))
    tour.see("battle guess")


def saved_games(tour):
    shutil.rmtree(saves := home() / "saves", ignore_errors=True)
    tour.enter("saved games", KILL_TEAM).see("saves empty")
    saves.mkdir(exist_ok=True)
    for number, path in enumerate(sorted((TESTS / "samples").rglob("save-1.json"))):
        shutil.copy(path, saves / f"autosave-{number}.json")
    (saves / "torn.json").write_text("{")
    tour.see("saves", "back", "saved games").see("save naming", "name:autosave-0").click("close")
    tour.see("save from a file", "open a file")


def _open_campaign(tour, campaign):
    tour.app.show_menu()
    tour.frame()
    return open_saved(tour, campaign)


def founding(tour):
    tour.enter("campaigns", KILL_TEAM).see("campaigns empty").see("founding kill-team", "new campaign")
    tour.see("founding shadow-war", "edition:shadow-war", *["add seat"] * 4).see(
        "founding 40k-third", "edition:40k-third"
    )


def campaigns(tour):
    _open_campaign(tour, campaign_of(KILL_TEAM, "squad-orlan", "squad-aquil", players=["human"] * 2))
    go_to(tour, Lull).see("campaign lull").see("campaign players", "tab:Players").see("campaign joining", "join")
    tour.escape().see("campaign referee", "amend:1", "figure:resource:Morale").escape()
    while not tour.spot("hand over"):
        step(tour)
    tour.see("curtain")
    go_to(tour, Refit).see("campaign refit", "tab:Forces").see("campaign refitting", "refit").click("back")
    go_to(tour, Fight).see("campaign briefing").see("campaign form", "enter", "winner:0", "blank:0.1.fate")
    settle(tour.click("word:2", "record")).see("campaign news", "tab:Journal")
    go_to(tour, Lull).see("campaign battles", "tab:Battles").see("campaign ending", "tab:Players", "end")
    tour.see("campaign over", "confirm end", "tab:Standings")

    hive = campaign_of(SHADOW_WAR, players=["human"])
    until(hive, Fight)
    go_to(_open_campaign(tour, hive), Fight).see("campaign form shadow-war", "enter")
    enter(hive, 0, invented(hive.pending, Random(1))["facts"])
    go_to(_open_campaign(tour, hive), Choice).see("campaign choice")

    marches = campaign_of(THIRD, *PATROLS, players=["human"], plan="sable-marches")
    go_to(_open_campaign(tour, marches), Choice).see("campaign map")
    tale = campaign_of(THIRD, *PATROLS, players=["human"], plan="tale-of-war")
    while (question := until(tale, Selection)).seat != 0:
        tale.answer(question.default)
    go_to(_open_campaign(tour, tale), Selection).see("campaign selection")
    go_to(settle(tour.click("confirm")), Fight).see("campaign form 40k-third", "enter").see("campaigns", "back")

    tour.monkeypatch.setattr("wargame.ui.campaign.unseen.SLICE", 0)
    kept = Kept.new(campaign_of(KILL_TEAM, "squad-orlan", "squad-aquil"))
    sitting = tour.click("back", "campaigns", f"open:{kept.folder.name}").screen.sitting
    while not (sitting.unseen and sitting.unseen.progress.share):
        tour.frame()
    tour.see("campaign of computers")


LEGS = (
    *(menus, setting_up, rosters, importing, odds_lab, editing, practice, lessons),
    *(kill_team, shadow_war, third_edition, saved_games, founding, campaigns),
)


def main(folder, *wanted):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    Path(folder).mkdir(parents=True, exist_ok=True)
    faults = set()
    for leg in (leg for leg in LEGS if not wanted or leg.__name__ in wanted):
        with tempfile.TemporaryDirectory() as files, pytest.MonkeyPatch.context() as monkeypatch:
            monkeypatch.setenv("WARGAME_HOME", files)
            tour = Tour(monkeypatch, folder=Path(folder)).go(leg)
        print(f"{leg.__name__}: {', '.join(tour.stops)}", *sorted(tour.faults), sep="\n  ")
        faults |= tour.faults
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
