"""`wargame sim`."""

import sys
import time
from functools import partial
from pathlib import Path

from wargame import editions
from wargame.ai.matches import play_many, wilson
from wargame.cli.output import print_json, print_table
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN, VETERAN
from wargame.errors import DataError
from wargame.files.saves import save
from wargame.files.setups import Choices, fresh_seed
from wargame.names import plural


def _record(folder: Path, battle: Battle) -> None:
    save(battle, folder / f"game-{battle.seed}.json")


def simulate(choices: Choices, seed: int | None, count: int, jobs: int, record: Path | None, as_json: bool) -> None:
    first = fresh_seed() if seed is None else seed
    rules = choices.rules(VETERAN, first)
    if HUMAN in rules.setup.players:
        raise DataError('"human" cannot play in a simulation. Use `wargame play` for that.')
    chosen, switches = choices.all_switches(), editions.edition(choices.edition).switches
    rolled = count > 1 and any(each.rolls_mission and chosen[each.id] != each.default for each in switches)
    tables = count > 1 and choices.table_follows_seed
    each = partial(choices.rules, VETERAN) if rolled or tables else None
    started, games = time.perf_counter(), []
    for game in play_many(rules, range(first, first + count), jobs, partial(_record, record) if record else None, each):
        games.append(game)
        if sys.stderr.isatty():
            print(f"\r{len(games)} of {count}", end="\r\033[K" if len(games) == count else "", file=sys.stderr)
    seconds = time.perf_counter() - started
    wins = [sum(game.winner == side for game in games) for side in range(len(rules.setup.players))]
    draws = count - sum(wins)
    if as_json:
        print_json({"wins": wins, "draws": draws, "seconds": round(seconds, 3), "games": [g._asdict() for g in games]})
        return
    where = rules.setup.battlefield.name + f" to {first + count - 1}" * tables
    title = "Rolled missions" if rolled else rules.title
    print(f"{title} on {where}: {plural(count, 'game')} from seed {first}, {seconds:.1f} s")
    rows = [
        (name, player, won, f"{won / count:.1%}", "{:.1%} to {:.1%}".format(*wilson(won, count)))
        for name, player, won in (*zip(rules.side_names, rules.setup.players, wins, strict=False), ("Draws", "", draws))
    ]
    print_table(("Side", "Player", "Wins", "Rate", "95% interval"), rows)
