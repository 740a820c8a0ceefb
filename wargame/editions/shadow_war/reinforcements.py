"""The defenders who come running."""

from wargame.editions.shadow_war.basics import STEPS, Game, View, attacker, fighters, taking_part
from wargame.editions.shadow_war.deployment import Terms, arrives_late, by_quarry, clear_of, placing, set_down
from wargame.editions.shadow_war.missions import EDGES, SORTIES, Plot, band, home_edge, to_edge
from wargame.editions.shadow_war.sentries import ALARM
from wargame.editions.shadow_war.words import Token
from wargame.engine.decisions import Decision, Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.rolls import amount, succeeds
from wargame.engine.state import Model, Status
from wargame.names import plural
from wargame.table.geometry import Body, flat

BERTH = 10.0
"""From any raider."""
RIM = 0.5
"""How near the edge an arrival's base has to be. Its whole width counts as moved."""


def reserves(scene: View, side: int) -> list[Model]:
    return [
        model for model in taking_part(scene, side) if model.status is Status.WAITING and Token.GROUP in model.tokens
    ]


def choose_edge(
    play: Game, side: int, title: str, prompt: str, depth: float, advised: int = 0, secret: bool = False
) -> Flow[int]:
    options = (
        Option(str(n), f"The {name} edge", regions=(band(play.rules.terrain, n, depth),))
        for n, name in enumerate(EDGES)
    )
    return int(
        (
            yield Decision(
                player=side,
                kind="edge",
                title=title,
                prompt=prompt,
                options=tuple(options),
                suggest=str(advised),
                secret=secret,
            )
        )
    )


@STEPS.add
def reinforce(play: Game, side: int) -> Flow[None]:
    plot, waiting, terrain = play.rules.mission.plot, reserves(play, side), play.rules.terrain
    if plot not in SORTIES or not waiting:
        return
    if plot is Plot.HIT_AND_RUN and play.state.round > 1:
        play.heading(side, "Reinforcements")
        count = (yield from amount(play, "Fighters", Amount(1, 3), side)) + play.rules.forces[side].faction.horde
        edge = (yield from amount(play, "Edge", Amount(1), side)) - 1
        if edge > 3:
            raiders = fighters(play, 1 - side)
            nearest = min(range(4), key=lambda each: sum(to_edge(terrain, raider.body, each) for raider in raiders))
            edge = yield from choose_edge(
                play, side, "Reinforcements", "Choose the edge where they arrive.", 2, nearest
            )
        play.then(arrive(side, edge, 1, count))
    elif play.state.notes.get(ALARM) == (2,):
        groups: dict[str, list[Model]] = {}
        for model in waiting:
            groups.setdefault(str(model.tokens[Token.GROUP]), []).append(model)
        options = [
            Option(key, f"{plural(len(group), 'fighter')}: {min(6, len(group))}+", ", ".join(map(play.name, group)))
            for key, group in groups.items()
        ]
        answer = yield Decision(
            player=side,
            kind="reinforce",
            title="Reinforcements",
            prompt="Call one group. A D6 must match its size.",
            options=(*options, Option("pass", "Call nobody", passes=True)),
            suggest=options[0].id,
        )
        if answer != "pass":
            play.heading(side, "Reinforcements")
            if (yield from succeeds(play, "They come", min(6, len(groups[answer])), side)):
                edge = (home_edge(play, attacker(play)) or 0) + (yield from amount(play, "Edge", Amount(1, 3), side))
                play.then(arrive(side, edge % 4, int(answer), len(groups[answer])))


def _entry(scene: View, model: Model, edge: int) -> Terms:
    if arrives_late(scene, model):
        return by_quarry(scene, model)
    terrain, raiders = scene.rules.terrain, fighters(scene, 1 - model.side)
    berth = 0.0 if scene.rules.mission.plot is Plot.HIT_AND_RUN else BERTH
    terms = clear_of(
        band(terrain, edge, model.body.radius + RIM),
        raiders,
        berth,
        f"Set it against the {EDGES[edge]} edge. It moves on from there.",
    )
    keeps_clear = terms.rule

    def rule(model: Model, there: Body) -> str | None:
        return "It enters at ground level." if there.z else keeps_clear(model, there)

    terms.rule, terms.liking = rule, lambda point: -min((flat(point, each.body.point) for each in raiders), default=0)
    return terms


@STEPS.add
def arrive(play: Game, side: int, edge: int, group: int, count: int) -> Flow[None]:
    waiting = [model for model in reserves(play, side) if model.tokens[Token.GROUP] == group]
    if not count or not waiting:
        return
    optional = (Option("pass", "No more", passes=True),) * (play.rules.mission.plot is Plot.HIT_AND_RUN)
    decision = placing(play, waiting, lambda model: _entry(play, model, edge), optional)
    if not decision.has_room(decision.models[0], thorough=False):
        play.note(f"There is no room to enter by the {EDGES[edge]} edge")
    elif model := (yield from set_down(play, decision)):
        del model.tokens[Token.GROUP]
        model.tokens |= {Token.MOVED: 1, Token.ACTED if arrives_late(play, model) else Token.ENTERED: 1}
        play.note(f"{play.name(model)} arrives")
        play.then(arrive(side, edge, group, count - 1))
