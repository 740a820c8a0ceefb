"""Campaigns on disk. Each has a folder, with `campaign.json` and one save a battle."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from wargame.editions import edition
from wargame.editions.base import check_switches
from wargame.editions.campaign import course
from wargame.editions.campaign.campaign import Campaign, Moment
from wargame.editions.campaign.ledger import Charter, Count, Entrant, Entry
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.engine.battle import Battle
from wargame.engine.players import player_named
from wargame.errors import MISFITS, DataError, IllegalAnswer, MalformedAnswer
from wargame.files import saves
from wargame.files.charters import supplies
from wargame.files.documents import Json, blaming, header, json_object, read_or_previous
from wargame.files.filing import keep_a_copy, unused_path
from wargame.files.folders import campaigns_folder
from wargame.files.storing import OwnFile, write
from wargame.files.vetting import locating
from wargame.schema import Schema, parse, under

FILE = "campaign.json"
_MOST_QUESTIONS = 100
_log = logging.getLogger(__name__)


class _Stored(Schema):
    is_record = True

    charter: Charter
    seen: Count = 0
    answers: tuple[Any, ...] = ()
    ledger: Json
    journal: tuple[Entry, ...] = ()
    entrants: tuple[Entrant, ...]


def dumps(campaign: Campaign, seen: int = 0) -> str:
    moment = campaign.moment
    parts = {key: json.dumps(value) for key, value in header("campaign").items()} | {
        "charter": campaign.charter.model_dump_json(exclude_defaults=True),
        "seen": json.dumps(seen),
        "answers": json.dumps(moment.answers),
        "ledger": moment.ledger,
        "journal": TypeAdapter(tuple[Entry, ...]).dump_json(moment.journal, exclude_defaults=True).decode(),
        "entrants": "[\n" + ",\n".join(each.model_dump_json() for each in campaign.entrants) + "]",
    }
    return json_object(parts)


@contextmanager
def _damage(data: Json) -> Iterator[None]:
    with locating(data):
        try:
            yield
        except (IllegalAnswer, MalformedAnswer, *MISFITS) as error:
            raise DataError(f"the campaign is damaged: its ledger does not fit its rules ({error!r})") from None


def _check_parts(stored: _Stored) -> None:
    with under("charter"):
        game = edition(stored.charter.edition)
        with under("options"):
            check_switches(stored.charter.options, (*course(game.id).options, *game.switches))
        if game.default_plan:
            with under("plan"):
                game.plan(stored.charter.plan or {})


def restore(data: Json) -> tuple[Campaign, int]:
    """A campaign from its file's contents, without their header, and how many of its lines have been seen."""
    stored = parse(_Stored, data)
    moment = Moment(json.dumps(stored.ledger, ensure_ascii=False, separators=(",", ":")), stored.journal)
    with _damage(data):
        _check_parts(stored)
        campaign = Campaign(stored.charter, stored.entrants, supplies(stored.charter.edition), moment)
        for answer in stored.answers:
            try:
                campaign.answer(answer)
            except (IllegalAnswer, MalformedAnswer) as refusal:
                _log.warning("A campaign's last answer no longer holds, so it is asked again: %s", refusal)
                break
    return campaign, stored.seen


def _try_out(campaign: Campaign) -> None:
    """Asks what the window will, so that damage is found on opening."""
    run, rules = campaign.run, campaign.course
    for seat in range(len(run.ledger.seats)):
        player_named(run.ledger.seats[seat].player)
        for ask in (rules.standing, rules.status, rules.rank, rules.measures, rules.dossiers, rules.amendables):
            ask(run, seat)
    rules.goal(run)
    rules.atlas(run)
    named = [seat for battle in run.ledger.battles for seat in (*battle.seats, battle.winner)]
    for each in (*named, *(entry.seat for entry in run.log), run.ledger.ending and run.ledger.ending.winner):
        run.name(each or 0)


def tried(data: Json) -> tuple[Campaign, int]:
    """As `restore`, once a twin has taken the defaults up to the next battle or lull."""
    campaign, seen = restore(data)
    with _damage(data):
        _try_out(campaign)
        twin = Campaign(campaign.charter, campaign.entrants, campaign.supplies, campaign.moment)
        for _ in range(_MOST_QUESTIONS):
            if twin.pending is None or isinstance(twin.pending, Fight | Lull):
                break
            twin.answer(twin.pending.default)
    return campaign, seen


class Kept:
    """A campaign and its folder. If another running copy writes there, this one goes on in a new folder."""

    def __init__(self, campaign: Campaign, folder: Path, seen: int = 0) -> None:
        self.campaign, self.folder = campaign, folder
        self.seen = seen
        """How many of the journal's lines the players have been shown."""
        self.notice = ""
        """What the players have yet to be told about its files."""
        self._file, self.battle_file = self._own(folder / FILE), self._own(self.battle_path())

    @classmethod
    def new(cls, campaign: Campaign) -> "Kept":
        kept = cls(campaign, unused_path(campaigns_folder(), campaign.charter.name, ""))
        kept.save()
        return kept

    @classmethod
    def open(cls, path: Path) -> "Kept":
        """From the folder, or the file in it."""
        path = path / FILE if path.is_dir() else path
        with blaming(path):
            data, notice = read_or_previous(path, "campaign")
            campaign, seen = tried(data)
        if notice:
            with suppress(DataError):
                keep_a_copy(path)
                write(path, dumps(campaign, seen))
        kept = cls(campaign, path.parent, seen)
        kept.notice = notice
        return kept

    def save(self) -> None:
        self._file.store(dumps(self.campaign, self.seen))

    def _own(self, path: Path) -> OwnFile:
        return OwnFile(path, lambda: self._move_out() / path.name)

    def _move_out(self) -> Path:
        folder = unused_path(self.folder.parent, self.campaign.charter.name, "")
        for path in map(self.battle_path, range(1, len(self.campaign.run.ledger.battles) + 1)):
            with suppress(OSError):
                write(folder / path.name, path.read_bytes())
        write(folder / FILE, dumps(self.campaign, self.seen))
        self.notice = f"Another copy of the game has changed this campaign, so yours goes on in {folder}"
        self.folder, self._file = folder, self._own(folder / FILE)
        self.battle_file.path = self.battle_path()
        return folder

    def battle_path(self, number: int | None = None) -> Path:
        """They count from 1. Without a number, that of the battle to come."""
        return self.folder / f"battle-{number or len(self.campaign.run.ledger.battles) + 1:03}.json"

    def battle(self) -> Battle:
        """The pending fight, from where it was left. If it is over, the campaign has yet to hear of it."""
        fight = self.campaign.pending
        assert isinstance(fight, Fight)
        self.battle_file = self._own(self.battle_path())
        if not self.battle_path().exists():
            return Battle(fight.rules, fight.seed)
        battle = saves.load_or_previous(self.battle_path())
        if (battle.seed, battle.rules.side_names) != (fight.seed, fight.rules.side_names):
            raise DataError(f"{self.battle_path()}: it is not this campaign's battle. Move it away to start afresh.")
        return battle


class Listed(NamedTuple):
    folder: Path
    modified: float
    charter: Charter | None
    players: tuple[str, ...] = ()
    battles: int = 0
    over: bool = False
    fault: str = ""
    """Why it cannot be opened."""


def _listed(path: Path) -> Listed:
    modified = 0.0
    try:
        with blaming(path):
            modified, stored = path.stat().st_mtime, parse(_Stored, read_or_previous(path, "campaign")[0])
    except DataError as error:
        return Listed(path.parent, modified, None, fault=str(error))
    battles, names = stored.ledger.get("battles"), tuple(each.name for each in stored.entrants)
    fought = len(battles) if isinstance(battles, list) else 0
    return Listed(path.parent, modified, stored.charter, names, fought, bool(stored.ledger.get("ending")))


def saved_campaigns() -> list[Listed]:
    """The latest first. A folder whose name begins with an underscore is passed over."""
    return sorted(map(_listed, campaigns_folder().glob(f"[!_]*/{FILE}")), key=lambda each: -each.modified)
