"""What one fighter can do to another, in tables. They are worked out for the two alone, off the table."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wargame.ai.shadow_war.veteran.glimpses import UNSEEN, Array
from wargame.editions.shadow_war.basics import TURN, Situation, View, card, platform_of
from wargame.editions.shadow_war.cards import Arms
from wargame.editions.shadow_war.damage import Fate, Hit, Lot
from wargame.editions.shadow_war.duel import Duellist
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.outcomes import Fates
from wargame.editions.shadow_war.rules import ShadowWar
from wargame.editions.shadow_war.shooter import Mode, Shooter
from wargame.editions.shadow_war.shots import ACROSS, Shot
from wargame.editions.shadow_war.words import Phase, Shape, Sort, Stat, Token
from wargame.engine.odds import spread
from wargame.engine.scene import Scene
from wargame.engine.state import Model, Side, State, Status

FURTHEST = 73
"""The tables have a row for each inch up to this one, which nothing reaches."""
DOWN = 0.2
"""What is left of a fighter that is down."""
FLESH_WOUND = 0.88
WEBBED = 0.45
_INCHES = np.arange(FURTHEST + 1)
_HITS = np.array([5, 5, 5, 4, 3, 2, 1, 1 / 2, 1 / 3, 1 / 6, 0]) / 6
"""By the score that is needed."""


class Footing(Enum):
    """On which a bout is fought."""

    LEVEL = auto()
    CHARGE = auto()
    GANGING = auto()
    """A charge at an enemy that has a friend to fight first."""


class Kit(NamedTuple):
    """All of a fighter that the tables depend on."""

    card: int
    wounds: int = 1
    tokens: tuple[tuple[str, int], ...] = ()
    platform: int | None = None


class Gun(NamedTuple):
    arms: Arms
    shots: float
    reach: float
    hits: Array
    """The chance for one shot: by whether it has moved, the inches, the cover, and any further penalty."""


class Volley(NamedTuple):
    table: Array
    """As a gun's hits, and then the share of the victim that is lost and the chance that it is hit at all."""
    splash: float
    """The radius of its widest template."""


def health(fate: Fate, wounds: int) -> float:
    if fate.lot:
        return {Lot.DOWN: DOWN, Lot.COMATOSE: 0.6 * DOWN, Lot.OUT: 0.0}[fate.lot]
    return (0.25 + 0.75 * fate.wounds / max(wounds, fate.wounds)) * FLESH_WOUND**fate.flesh * WEBBED**fate.webbed


def loss(scene: View, victim: Model, fates: Fates, melee: bool = False) -> float:
    """The share of a whole fighter that it should lose. Going down in hand-to-hand is the end."""
    wounds = card(scene, victim).wounds
    left = sum(chance * health(fate, wounds) for fate, chance in fates.items() if not (melee and fate.lot))
    return health(Fate.of(victim), wounds) - left


def armed(scene: View, model: Model) -> Kit:
    kept = [(key, n) for key, n in model.tokens.items() if key == Token.FLESH or key.startswith(("spent", "wrecked"))]
    platform = platform_of(scene, model)
    return Kit(model.card, 1, tuple(sorted(kept)), platform.card if platform and platform.on_table else None)


def exposed(model: Model) -> Kit:
    return Kit(model.card, model.wounds, ((Token.DOWN, 1),) * (Token.DOWN in model.tokens))


def brawling(model: Model) -> Kit:
    flesh = model.tokens.get(Token.FLESH, 0)
    return Kit(model.card, model.wounds, ((Token.FLESH, flesh),) * bool(flesh))


def _alone(rules: ShadowWar, phase: Phase, first: Kit, second: Kit) -> View:
    kits = [first, second, *([Kit(first.platform, 1, ((Token.CREW, 0),))] if first.platform else [])]
    models = [
        Model(n, n % 2, kit.card, rules.card(kit.card).body(n).at((-200, -9, 0)), kit.wounds, 0, Status.ON_TABLE)
        for n, kit in enumerate(kits)
    ]
    for model, kit in zip(models, kits, strict=True):
        model.tokens |= kit.tokens
    return Scene(rules, State(models, [Side(), Side()], (), (0, 1), 1, phase.value, notes={TURN: (0,)}))


def _hits(scene: View, mode: Mode) -> Array:
    """By the inches, the cover and any further penalty."""
    model, target = scene.state.models[:2]
    found, shooter = np.zeros((FURTHEST + 1, UNSEEN + 1, 3)), Shooter(scene, model)
    if shooter.why_not_mode(mode):
        return found
    if not mode.rolls_to_hit:
        # Only the middle of a flame covers a whole base.
        found[:9, :UNSEEN], found[3:7, :UNSEEN] = 0.5, 1.0
        return found
    short, long = shooter.bands(mode)
    for band, inches in ((min(long, FURTHEST - 1) >= _INCHES, long), (short >= _INCHES, short)):
        target.body = target.body.at((model.body.x + inches, model.body.y, 0))
        for cover in range(UNSEEN):
            needs = Shooter(scene, model, cover=cover).aim(mode, target).needs
            found[band, cover] = _HITS[np.clip(needs + np.arange(3), 0, 10)]
    if beyond := mode.arms.profile.beyond:
        found[beyond >= _INCHES] = 0
    return found


@lru_cache(maxsize=256)
def guns(rules: ShadowWar, kit: Kit) -> list[Gun]:
    """Each at its fastest."""
    scene = _alone(rules, Phase.SHOOTING, kit, Kit(kit.card))
    model, target = scene.state.models[:2]
    shooter, fastest = Shooter(scene, model), dict[Arms, Mode]()
    for mode in shooter.modes.values():
        if not shooter.why_not_mode(mode):
            fastest.setdefault(mode.arms, mode)
    found = []
    for arms, mode in fastest.items():
        still = _hits(scene, mode)
        model.tokens[Token.MOVED] = 1
        moving = _hits(scene, mode)
        del model.tokens[Token.MOVED]
        shots = sum(count * chance for count, chance in Shot(shooter, mode, target).counts.items())
        shots *= 0.7 if arms.sort is Sort.POWER else 1
        found.append(Gun(arms, shots, shooter.bands(mode)[1], np.array((still, moving))))
    return found


@lru_cache(maxsize=4096)
def bite(rules: ShadowWar, attacker: int, arms: Arms, victim: Kit) -> tuple[float, int]:
    """The share of the victim that one hit takes, and by how many inches the victim shortens the range."""
    scene = _alone(rules, Phase.SHOOTING, Kit(attacker), victim)
    model, target = scene.state.models
    s = Situation(model, target, (arms,), attack="shot")
    fates = spread(Hit(scene, target, arms, s).nodes, {Fate.of(target): 1.0})
    return loss(scene, target, fates), find(scene, Stat.SHROUD, s.flipped()).added


@lru_cache(maxsize=1024)
def volley(rules: ShadowWar, attacker: Kit, victim: Kit) -> Volley:
    best, splash = np.zeros((2, FURTHEST + 1, UNSEEN + 1, 3, 2), np.float32), 0.0
    whole = DOWN if victim.tokens else 1.0
    for gun in guns(rules, attacker):
        share, shroud = bite(rules, attacker.card, gun.arms, victim)
        hits = gun.hits * (gun.reach - shroud >= _INCHES)[:, None, None]
        table = np.stack((whole * (1 - (1 - hits * share / whole) ** gun.shots), 1 - (1 - hits) ** gun.shots), -1)
        best = np.where((table @ (1, 0.1) > best @ (1, 0.1))[..., None], table, best)
        if shape := gun.arms.profile.template:
            splash = max(splash, 1.5 if shape is Shape.FLAMER else ACROSS[shape] / 2)
    return Volley(best.astype(np.float32), splash)


@lru_cache(maxsize=2048)
def _blow(rules: ShadowWar, striker: int, victim: int, wounds: int) -> float:
    scene = _alone(rules, Phase.MELEE, Kit(striker), Kit(victim, wounds))
    model, target = scene.state.models
    duellist = Duellist(scene, model, target)
    weapons = {arms.item: arms for arms in duellist.s.arms}.values()
    shares = [loss(scene, target, spread(duellist.hit(arms).nodes, {Fate.of(target): 1.0}), True) for arms in weapons]
    return (max(shares) + sum(shares) / len(shares)) / 2


def _beating(rules: ShadowWar, striker: Kit, victim: Kit, results: dict[int, float]) -> float:
    share = _blow(rules, striker.card, victim.card, victim.wounds)
    if victim.wounds > 1:
        return sum(chance * min(0.95, share * hits) for hits, chance in results.items() if hits > 0)
    return sum(chance * (1 - (1 - share) ** hits) for hits, chance in results.items() if hits > 0)


@lru_cache(maxsize=4096)
def clash(rules: ShadowWar, charger: Kit, target: Kit, footing: Footing = Footing.CHARGE) -> tuple[float, float]:
    """The shares of the target and of the charger that a bout should cost."""
    if not target.wounds:
        return DOWN, 0.0
    if not charger.wounds:
        return 0.0, 0.0
    scene = _alone(rules, Phase.MELEE, charger, target)
    model, foe = scene.state.models
    if not card(scene, foe).fights:
        return _beating(rules, charger, target, {characteristic(scene, model, Stat.A): 1.0}), 0.0
    if footing is not Footing.LEVEL:
        model.tokens[Token.CHARGED] = 1
        foe.tokens |= {Token.WAS_CHARGED: 1, Token.BOUTS: int(footing is Footing.GANGING)}
    results = Duellist(scene, model, foe).results
    return (
        _beating(rules, charger, target, results),
        _beating(rules, target, charger, {-hits: chance for hits, chance in results.items()}),
    )


def rows(inches: Array) -> Array:
    found: Array = np.minimum(np.ceil(inches), FURTHEST).astype(np.intp)
    return found
