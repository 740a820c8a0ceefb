"""The general conditions that data files may ask. Those that need a phase's rules stand with that phase."""

from functools import lru_cache

from wargame.editions.kill_team.basics import Situation, Table, card, condition, flesh_wounds, is_engaged, is_shaken
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat
from wargame.engine.state import Model
from wargame.names import squash


@lru_cache(maxsize=2048)
def among(name: str, choices: str) -> bool:
    """Whether the name is one of `a | b | c`."""
    return squash(name) in map(squash, choices.split("|"))


def _has_keyword(scene: Table, model: Model | None, keywords: str) -> bool:
    wanted = [keyword.strip().upper() for keyword in keywords.split("|")]
    return model is not None and not card(scene, model).keywords.isdisjoint(wanted)


@condition
def is_(scene: Table, s: Situation, keywords: str) -> bool:
    return _has_keyword(scene, s.model, keywords)


@condition
def target_is(scene: Table, s: Situation, keywords: str) -> bool:
    return _has_keyword(scene, s.target, keywords)


@condition
def leader(scene: Table, s: Situation, _: str) -> bool:
    return card(scene, s.model).leader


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
def has(scene: Table, s: Situation, tokens: str) -> bool:
    return any(among(token, tokens) for token in s.model.tokens)


@condition
def phase(scene: Table, s: Situation, phases: str) -> bool:
    return among(scene.state.phase, phases)


@condition
def acts_first(scene: Table, s: Situation, _: str) -> bool:
    return scene.state.order[0] == s.model.side


@condition
def enemy_within(scene: Table, s: Situation, inches: str) -> bool:
    return inches.isdecimal() and bool(scene.enemies_near(s.model, int(inches)))


@condition
def type_(scene: Table, s: Situation, types: str) -> bool:
    return s.arms is not None and among(s.arms.type, types)


@condition
def pair(scene: Table, s: Situation, _: str) -> bool:
    return s.arms is not None and card(scene, s.model).wargear.count(s.arms.item) > 1


@condition
def obscured(scene: Table, s: Situation, _: str) -> bool:
    return s.obscured_by is not None


@condition
def target_saves_on(scene: Table, s: Situation, score: str) -> bool:
    return s.target is not None and score.isdecimal() and characteristic(scene, s.target, Stat.SV) <= int(score)
