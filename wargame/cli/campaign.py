"""`wargame campaign sim`."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from wargame import editions
from wargame.ai.campaigns import play_on
from wargame.cli.output import print_json, print_table
from wargame.editions.campaign.campaign import Campaign
from wargame.editions.campaign.lull import standings
from wargame.engine.players import HUMAN, RECRUIT
from wargame.errors import DataError
from wargame.files.campaigns import FILE, Kept
from wargame.files.charters import Entering, charter, founded
from wargame.files.documents import blaming
from wargame.files.saves import save
from wargame.files.setups import fresh_seed
from wargame.names import plural


def new_campaign(
    edition: str,
    teams: Sequence[str],
    players: Sequence[str],
    seed: int | None,
    options: Mapping[str, str],
    battlefield: str,
    plan: str,
) -> Campaign:
    teams = [*teams, *editions.edition(edition).default_teams[len(teams) :]]
    if len(players) > len(teams):
        raise DataError(f"{plural(len(players), 'player')} were named for {len(teams)} teams.")
    seed = fresh_seed() if seed is None else seed
    entering = [Entering(*pair) for pair in zip(teams, [*players, *[RECRUIT] * len(teams)], strict=False)]
    campaign = founded(charter(edition, f"Campaign {seed}"[:80], seed, options, battlefield, plan), entering)
    if any(member.player == HUMAN for member in campaign.members):
        raise DataError('"human" cannot play in a simulation. Start a campaign from the main menu for that.')
    return campaign


def _play(campaign: Campaign, record: Path | None) -> None:
    kept = Kept(campaign, record) if record else None
    if kept:
        with blaming(kept.folder / FILE):
            if (kept.folder / FILE).exists():
                raise DataError("there is a campaign here already. Name another folder")
        kept.save()
    while campaign.pending:
        fought = len(campaign.run.ledger.battles)
        play_on(campaign, (lambda battle: save(battle, kept.battle_path())) if kept else None)
        if len(campaign.run.ledger.battles) > fought and sys.stderr.isatty():
            print(f"\r{plural(fought + 1, 'battle')}", end="", file=sys.stderr)
        if kept:
            kept.save()
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr)


def simulate(campaign: Campaign, record: Path | None, as_json: bool) -> None:
    _play(campaign, record)
    run, rules, ending = campaign.run, campaign.course, campaign.ending
    assert ending
    seats, battles = standings(rules, run), len(run.ledger.battles)
    if as_json:
        print_json({"winner": ending.winner, "battles": battles, "seed": run.charter.seed, "reason": ending.reason})
        return
    verdict = "Nobody wins" if ending.winner is None else f"{run.name(ending.winner)} wins"
    print(f"{verdict} after {plural(battles, 'battle')}, from seed {run.charter.seed}. {ending.reason}")
    rows = [
        (run.name(seat), len(run.battles_of(seat)), run.wins(seat), *(cell for _, cell in rules.standing(run, seat)))
        for seat in seats
    ]
    print_table(("Team", "Battles", "Won", *(heading for heading, _ in rules.standing(run, seats[0]))), rows)
