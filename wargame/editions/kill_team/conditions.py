"""The general conditions that data files may ask. Those that need a phase's rules stand with that phase."""

from functools import lru_cache

from wargame.editions.kill_team import basics
from wargame.editions.kill_team.basics import Situation, Table, card, condition, flesh_wounds, is_engaged, is_shaken
from wargame.editions.kill_team.modifiers import characteristic, modifiers
from wargame.editions.kill_team.words import FLESH_WOUND_BOXES, Stat, Token, WeaponType
from wargame.engine.decisions import ids
from wargame.engine.state import Model
from wargame.names import squash


@lru_cache(maxsize=2048)
def _names(choices: str) -> frozenset[str]:
    return frozenset(map(squash, choices.split("|")))


def among(name: str, choices: str) -> bool:
    """Whether the name is one of `a | b | c`."""
    return _names(name) <= _names(choices)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 6 else 0


def _is(scene: Table, model: Model, tags: str) -> bool:
    return not card(scene, model).tags.isdisjoint(_names(tags))


# The model


@condition
def is_(scene: Table, s: Situation, tags: str) -> bool:
    """A keyword, an item of wargear, or such as `Comms specialist`."""
    return _is(scene, s.model, tags)


@condition
def leader(scene: Table, s: Situation, _: str) -> bool:
    return card(scene, s.model).leader


@condition
def costs(scene: Table, s: Situation, least: str) -> bool:
    return card(scene, s.model).points >= _number(least)


@condition
def shaken(scene: Table, s: Situation, _: str) -> bool:
    return is_shaken(s.model)


@condition
def engaged(scene: Table, s: Situation, _: str) -> bool:
    return is_engaged(scene, s.model)


@condition
def flesh_wounded(scene: Table, s: Situation, _: str) -> bool:
    return flesh_wounds(s.model) > 0


@condition
def wounded(scene: Table, s: Situation, _: str) -> bool:
    return s.model.wounds < card(scene, s.model).profile.W


@condition
def flesh_wound_box_left(scene: Table, s: Situation, _: str) -> bool:
    return flesh_wounds(s.model) < FLESH_WOUND_BOXES


@condition
def has(scene: Table, s: Situation, tokens: str) -> bool:
    return any(among(token, tokens) for token in s.model.tokens)


@condition
def marked(scene: Table, s: Situation, least: str) -> bool:
    return s.model.tokens.get(Token.MARKERLIGHTS, 0) >= _number(least)


@condition
def has_random_heavy_weapon(scene: Table, s: Situation, _: str) -> bool:
    return any(arms.type is WeaponType.HEAVY and arms.shots.dice for arms in card(scene, s.model).guns)


@condition
def can_be_readied(scene: Table, s: Situation, _: str) -> bool:
    barred = Token.READIED in s.model.tokens or is_shaken(s.model) or is_engaged(scene, s.model)
    return not barred and not modifiers(scene, Stat.READY, Situation(s.model)).forbidden_by


@condition
def saves_on(scene: Table, s: Situation, score: str) -> bool:
    return characteristic(scene, s.model, Stat.SV) <= _number(score)


# Those round it


@condition
def enemy_within(scene: Table, s: Situation, text: str) -> bool:
    """Inches, and then tags if not any enemy will do."""
    inches, _, tags = text.partition(" ")
    return any(not tags or _is(scene, other, tags) for other in scene.enemies_near(s.model, _number(inches)))


@condition
def friend_within(scene: Table, s: Situation, text: str) -> bool:
    inches, _, tags = text.partition(" ")
    return any(not tags or _is(scene, other, tags) for other in scene.friends_near(s.model, _number(inches)))


@condition
def near(scene: Table, s: Situation, text: str) -> bool:
    """Like `friend within`, but the model itself counts."""
    return _is(scene, s.model, text.partition(" ")[2]) or friend_within(scene, s, text)


@condition
def friends_close_by(scene: Table, s: Situation, least: str) -> bool:
    return len(scene.friends_near(s.model, 2)) >= _number(least)


@condition
def charged_with(scene: Table, s: Situation, tags: str) -> bool:
    """This round it charged such an enemy, or was charged by one."""
    return any(
        _is(scene, other, tags) and (basics.charged(s.model, other) or basics.charged(other, s.model))
        for other in scene.state.models
    )


# The battle


@condition
def phase(scene: Table, s: Situation, phases: str) -> bool:
    return among(scene.state.phase, phases)


@condition
def from_round(scene: Table, s: Situation, first: str) -> bool:
    return scene.state.round >= _number(first)


@condition
def acts_first(scene: Table, s: Situation, _: str) -> bool:
    return scene.state.order[0] == s.model.side


@condition
def broken(scene: Table, s: Situation, _: str) -> bool:
    return basics.is_broken(scene, s.model.side)


@condition
def team_has(scene: Table, s: Situation, tags: str) -> bool:
    return any(_is(scene, model, tags) for model in basics.roster(scene, s.model.side))


@condition
def in_force(scene: Table, s: Situation, rule: str) -> bool:
    """For the whole team."""
    return any(lasting[:3] == (f"{s.model.side}:{rule}", s.model.side, None) for lasting in scene.state.lasting)


@condition
def never(scene: Table, s: Situation, _: str) -> bool:
    """For `matters`: only a player who asks for the tactic is offered it."""
    return False


# The attack


@condition
def type_(scene: Table, s: Situation, types: str) -> bool:
    return s.arms is not None and among(s.arms.type, types)


@condition
def weapon(scene: Table, s: Situation, ids: str) -> bool:
    return s.arms is not None and s.arms.is_among(ids.split("|"))


@condition
def hits_automatically(scene: Table, s: Situation, _: str) -> bool:
    return s.arms is not None and any(effect.automatic for _name, effect in s.arms.effects.get(Stat.HIT, ()))


@condition
def pair(scene: Table, s: Situation, _: str) -> bool:
    return s.arms is not None and card(scene, s.model).wargear.count(s.arms.item) > 1


@condition
def obscured(scene: Table, s: Situation, _: str) -> bool:
    """Whoever is being attacked is."""
    return s.obscured_by is not None


@condition
def overwatch(scene: Table, s: Situation, _: str) -> bool:
    return s.overwatch


@condition
def mortal(scene: Table, s: Situation, _: str) -> bool:
    return s.mortal


@condition
def damage_is(scene: Table, s: Situation, amount: str) -> bool:
    return str(s.damage) == amount.upper()


@condition
def heavy_damage(scene: Table, s: Situation, _: str) -> bool:
    """The weapon may do more than 1."""
    return s.arms is not None and bool(s.arms.damage.dice or s.arms.damage.plus > 1)


@condition
def beyond(scene: Table, s: Situation, inches: str) -> bool:
    return s.distance > _number(inches)


@condition
def same_faction(scene: Table, s: Situation, _: str) -> bool:
    return s.target is not None and card(scene, s.target).faction.name == card(scene, s.model).faction.name


@condition
def closest(scene: Table, s: Situation, _: str) -> bool:
    """The target is its closest enemy."""
    return s.target is not None and s.target.id in ids(basics.closest(s.model, scene.enemies(s.model.side)))


@condition
def closest_visible(scene: Table, s: Situation, _: str) -> bool:
    seen = basics.visible_enemies(scene, s.model)
    return s.target is not None and s.target.id in ids(basics.closest(s.model, seen))
