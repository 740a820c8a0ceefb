"""One short battle of each edition, each with a secret, played once and shared. Nothing may change them."""

import json
from functools import cache
from random import Random

from wargame import ai
from wargame.engine.battle import Battle
from wargame.files import saves
from wargame.files.setups import Choices

HOSTILE = '<b>Ørk & "Söns"</b>'
_PLAYERS = ("human", "recruit")
_SET_UPS = {
    "kill-team": Choices("kill-team", None, ("grey-knights", "adeptus-astartes"), _PLAYERS, None, {"scouting": "on"}),
    "shadow-war": Choices("shadow-war", "hit-and-run", (), _PLAYERS),
    "40k-third": Choices("40k-third", "blitz", ("space-marines-500",) * 2, _PLAYERS, None, {"open-play": "on"}),
}
EDITIONS = tuple(_SET_UPS)


@cache
def played(edition):
    battle, rng = Battle(_SET_UPS[edition].rules(seed=1), 1), Random(1)
    while battle.pending:
        battle.answer(ai.RECRUITS[edition](battle.view(battle.pending.player), rng))
    return battle


@cache
def save_text(edition):
    return saves.dumps(played(edition))


def save_data(edition):
    """A copy, to tamper with."""
    return json.loads(save_text(edition))


def written(folder, data):
    path = folder / "battle.json"
    path.write_text(json.dumps(data), "utf-8")
    return path


def restore(data):
    return saves.restore({key: value for key, value in data.items() if key not in ("format", "version")})


@cache
def loaded(edition):
    return restore(save_data(edition))
