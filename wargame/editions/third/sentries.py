"""Sentries, and the alarm."""

import math
from random import Random

import shapely

from wargame.editions.third.asking import adjust
from wargame.editions.third.basics import (
    STEPS,
    TURN,
    Game,
    View,
    card,
    disengage,
    foes,
    has,
    is_alive,
    mark,
    opponents,
    present,
    turn,
    unit_of,
    units,
    unmark,
)
from wargame.editions.third.casualties import Slain
from wargame.editions.third.grounds import LEFT, RIGHT, map_of
from wargame.editions.third.marches import go, march_of
from wargame.editions.third.missions import Special
from wargame.editions.third.modifiers import value
from wargame.editions.third.setting_down import AUTO, ON_ITS_OWN, Site, send_home, set_down, spots_in
from wargame.editions.third.shooting import Fired
from wargame.editions.third.words import Phase, Stat, Token
from wargame.editions.third.wrecking import inches
from wargame.engine.events import Removed
from wargame.engine.hooks import Flow
from wargame.engine.rolls import Roll, succeeds
from wargame.engine.state import Model, Status
from wargame.table.geometry import XY, bearing, flat, gap, within

ALARM, NOISE, STRUCK = "alarm", "noise", "struck"
_SILENT = "sniper"
"""The rule of a weapon that makes no noise."""
DAWN = 6
"""Where the turns count from the alarm, daylight raises it in this turn if nothing else has."""
_SHORT_EDGE_CLEAR = 12.0
_BEAT = 7.0
"""How far outside the zone a sentry usually stands."""


def alarm_round(scene: View) -> int | None:
    """The game turn in which the defender could first act."""
    return scene.state.notes[ALARM][0] if ALARM in scene.state.notes else None


def is_quiet(scene: View) -> bool:
    return Special.SENTRIES in scene.rules.mission.rules and ALARM not in scene.state.notes


def sentries(scene: View) -> list[Model]:
    """Fallen or not."""
    return [scene.state.models[unit.models[0]] for unit in scene.rules.units if unit.sentry]


@STEPS.add
def post(play: Game, number: int, side: int) -> Flow[None]:
    """The next sentry, outside the deployment zone."""
    model = next((each for each in sentries(play) if each.status is Status.WAITING), None)
    if model is None:
        return
    play.then(post(number, side))
    chart, reach = map_of(play), play.rules.mission.setup[number].apart
    zone = chart.zone(side)
    if reach:
        around = zone.buffer(reach).intersection(chart.table)
    else:
        around = chart.table.difference(chart.strip((LEFT, RIGHT), _SHORT_EDGE_CLEAR))
    region, posted = around.difference(zone), [each.body.point for each in sentries(play) if each.on_table]

    def score(spot: XY) -> float:
        spread = min((flat(spot, each) for each in posted), default=0)
        return min(spread, 16) - abs((zone or chart.table).distance(shapely.Point(spot)) - _BEAT)

    near = max(spots_in(region if region.area else chart.table, Random(model.id), 60), key=score)
    site = Site([region, chart.table], "Post the sentry in the shaded area.", near=near, may_enter=False)
    if (yield from set_down(play, unit_of(play, model), site, [AUTO])):
        play.state.sides[side].counters[ON_ITS_OWN] = 1


def lull(play: Game) -> None:
    """As the battle begins."""
    if is_quiet(play):
        mark([model for model in play.state.models if model.side == 1 - play.rules.attacker], Token.UNAWARE)


@STEPS.add
def wander(play: Game, number: int) -> Flow[None]:
    """Whoever rolls higher moves the sentry that far. A tie goes to the defender."""
    model, attacker = play.state.models[number], play.rules.attacker
    play.heading(model.side, f"{play.name(model)} walks the round")
    own, other = (yield from inches(play, "Defender", model.side)), (yield from inches(play, "Attacker", attacker))
    mover, march = model.side if own >= other else attacker, march_of(play, [model], max(own, other), coherency=None)
    nearest = min(foes(play, model.side), key=lambda foe: gap(foe.body, model.body), default=None)
    toward = bearing(model.body.point, nearest.body.point if nearest else map_of(play).centre)
    angle = toward + math.pi if mover == attacker else toward
    prompt = f'You won the roll: move the sentry up to {march.allowance:g}".'
    go(play, (yield from adjust(mover, "sentry", "Sentry", prompt, march, march.shift(angle) or march.staying())))


def patrol(play: Game, side: int) -> None:
    if is_quiet(play) and side != play.rules.attacker:
        play.then(*(wander(model.id) for model in sentries(play) if model.on_table))


def _make_noise(play: Game, why: str) -> None:
    if NOISE not in play.state.notes:
        play.state.notes[NOISE] = (1,)
        play.note(f"The alarm is raised: {why}.", "warning")


def note_hits(play: Game, rolled: Roll) -> None:
    shooting = is_quiet(play) and play.state.phase == Phase.SHOOTING and rolled.kind == "hit"
    if shooting and len(rolled.failed()) < len(rolled.results):
        play.state.notes[STRUCK] = (1,)


def hear_shots(play: Game, fired: Fired) -> None:
    """A sniper rifle is silent, unless its victim lives to cry out."""
    if not is_quiet(play):
        return
    struck = play.state.notes.pop(STRUCK, None) and fired.target.side == 1 - play.rules.attacker
    if any(_SILENT not in shot.arms.rules for shot in fired.shots):
        _make_noise(play, "shots are fired")
    elif struck and present(play, fired.target):
        _make_noise(play, "a sniper's victim cries out")


def hear_scuffle(play: Game, slain: Slain) -> Flow[None]:
    side = slain.model.side
    unheard = is_quiet(play) and NOISE not in play.state.notes
    in_a_fight = play.state.phase == Phase.ASSAULT and side == 1 - play.rules.attacker
    if unheard and in_a_fight and (yield from succeeds(play, "The fight is heard on", 4, side)):
        _make_noise(play, "the fight is heard")


def _arrived(scene: View, side: int) -> list[Model]:
    return [model for unit in units(scene, side) for model in present(scene, unit)]


def _why_alarmed(scene: View) -> str | None:
    defender = 1 - scene.rules.attacker
    raiders, watchers = _arrived(scene, 1 - defender), _arrived(scene, defender)
    if any(card(scene, model).armour or card(scene, model).biker for model in raiders):
        return "engines are heard"
    if has(watchers, Token.FOUGHT) or any(opponents(scene, unit) for unit in units(scene, defender)):
        return "a defender survives a fight"
    dead = [model for model in scene.state.models if model.side == defender and model.status is Status.OUT]
    for watcher in watchers:
        sight = value(scene, Stat.I, watcher)
        for what, others in (("an intruder", raiders), ("a body", dead)):
            if any(within(gap(watcher.body, other.body), sight) for other in others):
                return f"{scene.name(watcher)} spots {what}"
    return "day breaks" if scene.rules.mission.after_alarm and scene.state.round >= DAWN else None


def keep_watch(play: Game, side: int) -> None:
    """As a turn ends. Once the alarm is up the sentries go, and the defender has the next turn."""
    if not is_quiet(play):
        return
    if why := _why_alarmed(play):
        play.heading(1 - play.rules.attacker, "Alarm")
        _make_noise(play, why)
    if NOISE not in play.state.notes:
        return
    if side != play.rules.attacker:
        play.state.notes[TURN] = (turn(play) - 1,)
    play.state.notes[ALARM] = (turn(play) // 2 + 1,)
    unmark(play.state.models, Token.UNAWARE)
    for model in filter(is_alive, sentries(play)):
        disengage(play, unit_of(play, model))
        play.log.append(Removed(model.id))
        send_home([model])
