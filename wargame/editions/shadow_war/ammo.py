"""Ammo rolls, what rescues a failed one, and exploding weapons."""

from typing import NamedTuple

from wargame.editions.shadow_war.basics import Game, Situation, View, taking_part
from wargame.editions.shadow_war.cards import Arms, bare_hit
from wargame.editions.shadow_war.damage import Hit, setting, stage
from wargame.editions.shadow_war.effects import Again
from wargame.editions.shadow_war.harm import strike
from wargame.editions.shadow_war.modifiers import Found, find
from wargame.editions.shadow_war.words import Stat, Switch
from wargame.engine.hooks import Flow
from wargame.engine.plan import Change, Nodes, follow
from wargame.engine.state import Model, Status

TEAM_RELOAD = "team reload used"


class Supply(NamedTuple):
    jammed: bool = False
    exploded: bool = False
    used: frozenset[str] = frozenset()
    """The helps that serve only once."""


def why_empty(model: Model, arms: Arms) -> str | None:
    if f"wrecked {arms.slot}" in model.tokens:
        return "The weapon has exploded."
    shared = not arms.profile.once and not arms.profile.own_ammo and f"spent {arms.slot}" in model.tokens
    return "It is out of ammunition." if shared or f"spent {arms.supply}" in model.tokens else None


def spend(model: Model, arms: Arms) -> None:
    model.tokens[f"spent {arms.supply}"] = 1


class AmmoRoll:
    def __init__(self, scene: View, s: Situation) -> None:
        self.scene, self.s, self.model, self.arms = scene, s, s.model, s.arms[0]
        self.found = find(scene, Stat.AMMO, s)
        self.needs = max(self.found.settings, default=self.arms.profile.ammo)
        self.unreliable = scene.rules.switched_on(Switch.EXPLODING_WEAPONS) and bool(find(scene, Stat.UNRELIABLE, s))

    def _help(self, key: str, found: Found) -> list[tuple[str, str]]:
        spent = key in self.model.tokens or key in self.scene.state.sides[self.model.side].counters
        return [(key, found.name)] if found and not spent else []

    def _either(self, helps: list[tuple[str, str]], then: dict[str, Nodes], otherwise: Nodes) -> Nodes:
        """Uses up the first help that is left."""

        def choose(supply: Supply) -> tuple[Supply, Nodes]:
            key = next((key for key, _ in helps if key not in supply.used), None)
            return (supply._replace(used=supply.used | {key}), then[key]) if key else (supply, otherwise)

        return (Change(choose),)

    def failure(self, explodes: bool = False) -> Nodes:
        helps = self._help("first jam ignored", find(self.scene, Stat.FIRST_JAM, self.s))
        return self._either(helps, {key: () for key, _ in helps}, setting(jammed=True, exploded=explodes))

    def nodes(self) -> Nodes:
        scene, model, needs = self.scene, self.model, self.needs
        if needs is None:
            return ()
        helps = self._help(f"reloaded {self.arms.slot}", find(scene, Stat.RELOAD, self.s))
        fails, explodes = self.failure(), self.failure(self.unreliable)
        if isinstance(needs, str):
            empty = stage("Explodes on 2", model.side, model, lambda n: explodes if n == 2 else fails, dice=2)
            empty = empty if self.unreliable else fails
            reloading = stage("Reload 3+", model.side, model, lambda n: empty * (n < 3), lambda n: n >= 3)
            return self._either(helps, {key: reloading for key, _ in helps}, empty)

        def roll(label: str, on_failure: Nodes | None, reasons: tuple[str, ...] = ()) -> Nodes:
            def follows(total: int) -> Nodes:
                return () if total >= needs else on_failure or (explodes if total == 2 else fails)

            return stage(f"{label} {needs}+", model.side, model, follows, lambda n: n >= needs, dice=2, reasons=reasons)

        if free := self.found.again(Again.FAILED):
            return roll("Ammo", roll("Re-roll", None, (free,)))
        deployed = [each for each in taking_part(scene, model.side) if each.status is not Status.WAITING]
        helps += self._help(
            TEAM_RELOAD, next(filter(None, (find(scene, Stat.TEAM_RELOAD, m) for m in deployed)), Found())
        )
        again = {key: roll("Re-roll", None, (name,)) for key, name in helps}
        rescued, doomed = self._either(helps, again, fails), self._either(helps, again, explodes)
        return stage(
            f"Ammo {needs}+",
            model.side,
            model,
            lambda n: () if n >= needs else doomed if n == 2 else rescued,
            lambda n: n >= needs,
            dice=2,
        )


def roll_ammo(play: Game, s: Situation, fails: bool = False) -> Flow[None]:
    """With `fails`, the roll counts as failed without being made."""
    model, arms, test = s.model, s.arms[0], AmmoRoll(play, s)
    supply = yield from follow(play, test.failure() if fails else test.nodes(), Supply())
    for key in sorted(supply.used):
        (play.state.sides[model.side].counters if key == TEAM_RELOAD else model.tokens)[key] = 1
    if supply.exploded:
        model.tokens[f"wrecked {arms.slot}"] = 1
        play.note(f"{arms.label} explodes", "bad", model, "Explodes")
        shot = Hit(play, model, arms, s)
        burst = bare_hit(arms.label, max(1, shot.strength - 1), str(shot.damage(False)), shot.save_modifier(False))
        if model.on_table:
            yield from strike(play, Hit(play, model, burst))
    elif supply.jammed:
        spend(model, arms)
        play.note(f"{arms.label} is out of ammunition", "warning", model, "No ammo")
    elif "first jam ignored" in supply.used:
        play.note(f"{find(play, Stat.FIRST_JAM, s).name}: the failure is ignored", "good")
