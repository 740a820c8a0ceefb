"""What a campaign battle notes down for the experience that follows it."""

from wargame.editions.kill_team.basics import Game, card
from wargame.editions.kill_team.effects import Rule
from wargame.editions.kill_team.words import Token
from wargame.engine.state import Model


def credit_kill(play: Game, attacker: Model, target: Model) -> None:
    """After an attack or a psychic power. A model that an enemy commands earns nothing."""
    felled = target.tokens.get(Token.FELLED_BY) == attacker.side == card(play, attacker).side
    if play.rules.campaign and felled:
        attacker.tokens[Token.KILLS] = attacker.tokens.get(Token.KILLS, 0) + 1


def credit_tactic(play: Game, bearer: Model | None, rule: Rule) -> None:
    if play.rules.campaign and bearer and (specialism := (of := card(play, bearer)).member.specialism):
        tactics = (of.faction.rules[key] for key in of.faction.specialisms[specialism].tactics)
        if rule in tactics:
            bearer.tokens[Token.USED_TACTIC] = 1
