"""Finds an edition's referee."""

from wargame.editions import part
from wargame.engine.corrections import Referee


def referee_of(edition: str) -> Referee:
    found: Referee = part(edition, "referee").REFEREE
    return found
