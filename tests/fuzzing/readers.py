"""Every reader, with the samples that it is fuzzed from and the use that is made of what it accepts."""

import io
import signal
import zipfile
from collections.abc import Callable
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import pygame

from tests.fuzzing.mutations import spoilt
from wargame.editions.campaign.questions import Fight
from wargame.engine.battle import Battle
from wargame.engine.dice import Amount
from wargame.engine.timeline import Timeline
from wargame.errors import DataError, IllegalAnswer, MalformedAnswer
from wargame.files import campaigns, saves
from wargame.files.charters import Entering, charter, founded
from wargame.files.checking import check
from wargame.files.documents import blaming, decode, read
from wargame.files.drafts import Draft
from wargame.files.folders import installed
from wargame.files.foreign import import_file
from wargame.files.library import library
from wargame.files.rosters import roster_text
from wargame.files.settings import Settings
from wargame.files.setups import Choices
from wargame.files.starters import starter_team
from wargame.schema import parse
from wargame.ui.app import App
from wargame.ui.battle.screen import BattleScreen
from wargame.ui.battle.session import Session
from wargame.ui.campaign.screen import CampaignScreen
from wargame.worlds import generate

TESTS = Path(__file__).parent.parent
FOLDERS = {"kill-team": "", "shadow-war": "shadow-war", "40k-third": "40k-third"}
HANG = 40
"""Seconds of processor time, for what takes a fraction of one."""
DECISIONS = 12


class Hang(BaseException):
    """No reader's `except Exception` may take it for a refusal."""


@contextmanager
def watched():
    def ring(*_):
        raise Hang

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@cache
def _app():
    return App(pygame.Surface((1280, 720)))


def _draw(screen):
    app = _app()
    app.canvas.begin(app.surface)
    screen.draw(app.canvas)


def _play(battle, rng, decisions=DECISIONS):
    for _ in range(decisions):
        if battle.pending:
            battle.answer(battle.pending.sample(rng) if rng.random() < 0.5 else battle.pending.default)


@cache
def _usual(edition):
    return Choices(edition).rules(seed=1).setup


def _battle(edition, rng, side=None, decisions=DECISIONS, **changes):
    """Unless the rules for choosing a team forbid it even in open play."""
    game, setup = library(edition).edition, dict(_usual(edition)) | changes
    if side and game.breaches(side["team"], side["faction"], setup["mission"], 0, {"open-play": "on"}):
        return
    setup["sides"] = [side or setup["sides"][0], setup["sides"][1]]
    battle = Battle(game.rules(setup), rng.randrange(100))
    _play(battle, rng, decisions)
    # What the game writes, it must open.
    with _never_refused():
        assert not saves.restore({k: v for k, v in decode(saves.dumps(battle)).items() if k not in HEADER}).notice


HEADER = ("format", "version")


@contextmanager
def _never_refused():
    try:
        yield
    except DataError as error:
        raise AssertionError(f"the game refuses what it wrote: {error}") from error


def _team(edition, path, rng):
    shelves = library(edition)
    with suppress(DataError):
        Draft.open(edition, path)
    team = shelves.team(str(path))
    shelves.edition.muster(team, faction := shelves.faction_of(team))
    _battle(edition, rng, {"faction": faction, "team": team})


def _faction(edition, path, rng):
    shelves = library(edition)
    faction = shelves.factions.load(path)
    shelves.edition.list_models(faction)
    shelves.edition.list_weapons(faction)
    usual = shelves.teams[faction.team] if shelves.teams.match(faction.team) else None
    team = shelves.edition.team(usual.plain(), faction) if usual else starter_team(shelves, faction, "fuzzed")
    _battle(edition, rng, {"faction": faction, "team": team}, 3 * DECISIONS)


def _mission(edition, path, rng):
    _battle(edition, rng, decisions=4 * DECISIONS, mission=library(edition).missions.load(path))


def _battlefield(edition, path, rng):
    _battle(edition, rng, battlefield=library(edition).battlefields.load(path))


def _generator(edition, path, rng):
    _battle(edition, rng, battlefield=generate(library(edition).generators.load(path), rng.randrange(100)))


def _go_on(campaign, rng):
    for _ in range(DECISIONS):
        if question := campaign.pending:
            if isinstance(question, Fight):
                _play(Battle(question.rules, question.seed), rng, 2)
                return
            # A force that was edited into an illegal one is told so when it is next picked from.
            with suppress(IllegalAnswer, MalformedAnswer):
                campaign.answer(question.default)


def _plan(edition, path, rng):
    game = library(edition).edition
    agreed = charter(edition, "Fuzzed", 1, battlefield=game.default_battlefield, plan=str(path))
    campaign = founded(agreed, [Entering(team, "recruit") for team in game.default_teams])
    campaign.course.atlas(campaign.run)
    _go_on(campaign, rng)


def _save(edition, path, rng):
    battle = saves.load(path)
    _draw(BattleScreen(_app(), Session(battle, Settings)))
    with suppress(DataError):
        Timeline(battle)
    _play(battle, rng)
    saves.dumps(battle).encode()


def _campaign(edition, path, rng):
    kept = campaigns.Kept.open(path)
    screen = CampaignScreen(_app(), kept, print)
    for tab in [tab for tab in screen._pages if tab != "Map" or screen.sitting.board.atlas]:
        screen.tab = tab
        _draw(screen)
    campaigns.dumps(kept.campaign).encode()
    _go_on(kept.campaign, rng)


def _settings(edition, path, rng):
    with blaming(path):
        settings = parse(Settings, read(path, "settings"))
    app = _app()
    app.settings = settings
    try:
        app.frame([], 0.01)
    finally:
        app.settings = Settings()
        app.frame([], 0.01)


def _import(edition, path, rng):
    imported = import_file(path)
    game = imported.edition.id
    with _never_refused():
        data = decode(roster_text(game, imported.data).encode().decode())
        library(game).team_from({key: value for key, value in data.items() if key not in (*HEADER, "edition")})
    _battle(game, rng, {"faction": imported.faction, "team": imported.team}, 3)


class Reader(NamedTuple):
    use: Callable
    samples: list[Path]


def _readers():
    for edition, folder in FOLDERS.items():
        samples, shipped = TESTS / "samples" / folder, installed("scenarios") / edition
        more = {kind: sorted(shipped.glob(f"{kind}s/*.toml")) for kind in ("team", "mission", "generator", "plan")}
        more["faction"] = sorted((installed("assets") / "armies" / edition).glob("[!_]*.toml"))
        for use in (_team, _faction, _mission, _battlefield, _generator, _plan, _save, _campaign, _settings):
            kind = use.__name__[1:]
            guests = (TESTS / "samples" / "guests").glob(f"{kind}-*") if edition == "kill-team" else ()
            if found := [*sorted(samples.glob(f"{kind}-*")), *guests, *more.get(kind, ())]:
                yield f"{edition} {kind}", Reader(partial(use, edition), found)
        yield f"{edition} import", Reader(partial(_import, edition), [*TESTS.glob(f"files/rosters/{edition}.*")])


READERS = dict(_readers())


def _zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("roster.ros"), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def outcome(name, path, rng, checked=True):
    """Whether the file is accepted. Anything but that or a refusal is raised."""
    with watched():
        for fault in check(path).faults if checked else ():
            assert "stops the game" not in fault.message, fault.message
            fault.message.encode()
        try:
            READERS[name].use(path, rng)
        except DataError as error:
            assert str(error).encode()
            return False
    return True


def fuzz(name, seed, folder):
    """One input. Every sixth goes through `wargame check` too. The file is left in the folder."""
    rng, samples = Random(f"{name} {seed}"), READERS[name].samples
    sample = rng.choice([samples[0], rng.choice(samples)])
    content = sample.read_bytes()
    content, done = spoilt(_zipped(content) if "import" in name and rng.random() < 0.1 else content, rng)
    (path := folder / f"fuzzed{sample.suffix}").write_bytes(content)
    try:
        return outcome(name, path, rng, checked=seed % 6 == 0)
    except (Exception, Hang) as error:
        raise AssertionError(f"{name}, seed {seed}: {sample.name}: {done}") from error


def fuzz_dice(seed):
    rng = Random(seed)
    text = "".join(rng.choices([*"DDDd0123366+-x* .\n\0²٣", "9" * 5000, "\ud800"], k=rng.randrange(6)))
    try:
        amount = Amount.parse(rng.choice([text, text, text, rng.randrange(-5, 200), None, 1.5, [text]]))
    except ValueError as error:
        assert "such as D3" in str(error)
        return False
    assert Amount.parse(str(amount)) == amount and amount.dice <= 6 and 0 <= amount.plus < 100
    return True
