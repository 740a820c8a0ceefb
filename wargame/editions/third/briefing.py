"""The mission in the window's terms: the score, the aim, and the ground that matters."""

from wargame.editions.third import scoring
from wargame.editions.third.basics import View, card, is_alive
from wargame.editions.third.grounds import HOME, HOMES, OBJECTIVE, Map, map_of, opposite, quarter_name
from wargame.editions.third.hiding import HIDER, own_markers
from wargame.editions.third.mines import MINER, TRAP_REACH, booby_traps, minefields
from wargame.editions.third.missions import Aim, Do, Mission, Shape, Special
from wargame.editions.third.objectives import COUNTER, FOUND, bearer
from wargame.editions.third.sentries import is_quiet
from wargame.editions.third.victory import SURE_TURNS, last_turn, to_break_out
from wargame.engine.display import Blurb, Objective, Zone
from wargame.names import plural
from wargame.table.terrain import Terrain

_RULES = {
    Special.DEEP_STRIKE: "Some units may come down anywhere, as reserves.",
    Special.NIGHT_FIGHTING: 'A unit sees 2D6 × 3" when it shoots.',
    Special.RANDOM_LENGTH: f"After turn {SURE_TURNS}, a die decides whether there is another.",
    Special.RESERVES: "Reserves arrive on a 4+ in turn 2, a 3+ in turn 3, and then a 2+.",
    Special.SENTRIES: "The defenders do nothing until the alarm is raised.",
    Special.SUSTAINED_ATTACK: "The attacker's lost Troops come again.",
    Special.VICTORY_POINTS: "A destroyed unit is worth its cost, and one at half strength half of it.",
}


def progress(scene: View) -> str:
    if not scene.state.round:
        return "deployment"
    now = scene.state.round
    if last := last_turn(scene):
        return f"turn {now} of {last}"
    return f"turn {now}, no alarm yet" if is_quiet(scene) else f"turn {now} of {max(now, SURE_TURNS)} or more"


def standing(scene: View, side: int) -> str:
    mission, attacking = scene.rules.mission, side == scene.rules.attacker
    role = mission.roles[not attacking] if len(mission.roles) == 2 else ""
    match mission.aim if scene.state.round else None:
        case Aim.QUARTERS:
            return plural(scoring.quarters(scene).count(side), "quarter")
        case Aim.PRIZE:
            return "Has the prize" if (holder := bearer(scene)) and holder.side == side else ""
        case Aim.OBJECTIVE if scoring.closest_to_objective(scene) == side:
            return "Holds the objective"
        case Aim.BREAK_OUT if attacking:
            return f"{len(scoring.escaped(scene, side))} of {to_break_out(scene)} away"
        case Aim() if Special.VICTORY_POINTS in mission.rules:
            return f"{scoring.victory_points(scene, side)} VP"
    return role


def _points_left(scene: View, side: int) -> int:
    """What a unit costs as a whole is shared out among its models."""
    total = 0.0
    for unit in scoring.army(scene, side):
        models = [scene.state.models[each] for each in unit.models]
        share = (unit.points - sum(card(scene, model).points for model in models)) / len(models)
        total += sum(card(scene, model).points + share for model in models if is_alive(model))
    return round(total)


def tally(scene: View, side: int) -> list[Blurb]:
    mission = scene.rules.mission
    army = [scene.state.models[each] for unit in scoring.army(scene, side) for each in unit.models]
    left, rows = list(filter(is_alive, army)), []
    if Special.VICTORY_POINTS in mission.rules:
        rows += [Blurb("For enemy losses", f"{scoring.for_losses(scene, side)} VP")]
        if mission.aim is not Aim.ATTRITION:
            rows += [Blurb("For the mission", f"{scoring.bonus(scene, side)} VP")]
    elif words := standing(scene, side):
        rows += [Blurb("Score", words)]
    for corner, holders in enumerate(scoring.claimants(scene)) if mission.aim is Aim.QUARTERS else ():
        if scene.state.round and holders and holders[0].side == side:
            rows.append(Blurb(quarter_name(corner).capitalize(), holders[0].name + " and others" * (len(holders) > 1)))
    rows.append(Blurb("Models left", f"{len(left)} of {len(army)}"))
    return [*rows, Blurb("Points left", str(_points_left(scene, side)))]


def scores(scene: View, side: int) -> dict[str, int]:
    mission, found = scene.rules.mission, {}
    if mission.aim is Aim.QUARTERS:
        found["Table quarters"] = scoring.quarters(scene).count(side)
    if Special.VICTORY_POINTS in mission.rules:
        found["Victory points"] = scoring.victory_points(scene, side)
    return found | {"Points left": _points_left(scene, side)}


def aim(scene: View) -> str:
    rules = scene.rules
    who = [f"The attacker is {rules.side_names[rules.attacker]}."] if rules.mission.roles else []
    return " ".join([*who, rules.mission.text, *(_RULES[each] for each in rules.mission.rules if each in _RULES)])


def _deployment(chart: Map) -> list[Zone]:
    zones = [Zone(chart.zone(side), side, "Deployment zone") for side in (0, 1)]
    for side in (0, 1):
        if chart.ground(side).shape is Shape.HALVES:
            zones[side] = Zone(chart.table.difference(chart.zone(1 - side).buffer(18)), side, "Deployment zone")
    return zones


def _goals(chart: Map) -> list[Zone]:
    attacker, aim = chart.attacker, chart.mission.aim
    found = [
        Zone(way.buffer(1.5).intersection(chart.table), side, "The way out")
        for side in (0, 1)
        if (way := chart.exits(side))
    ]
    if aim is Aim.SECOND_LINE:
        found += [Zone(chart.third(attacker), 1 - attacker, "No man's land: each attacker here scores for the enemy")]
        found += [Zone(chart.third(1 - attacker), attacker, "The second line: each attacker here scores")]
    if aim is Aim.ENEMY_ZONE:
        found += [Zone(chart.zone(1 - side), side, "Units here score at the end") for side in (0, 1)]
    return found


def sketch(mission: Mission, terrain: Terrain) -> list[Zone]:
    """The mission's map, with the first side as the attacker."""
    home = HOMES[mission.home][0]
    chart = Map(mission, terrain, 0, (home, opposite(home)))
    goals = [] if mission.aim is Aim.ENEMY_ZONE else _goals(chart)
    found = _deployment(chart) + [zone._replace(goal=True) for zone in goals]
    if mission.aim in (Aim.OBJECTIVE, Aim.SABOTAGE):
        found.append(Zone(chart.objective, None, "Objective"))
    return [zone for zone in found if zone.region.area]


def areas(scene: View) -> list[Zone]:
    chart, state = map_of(scene), scene.state
    mines = "Minefield: each enemy model that moves over it takes a Strength 6 hit on a 4+."
    found = [Zone(field, state.notes[MINER][0], mines, mined=True) for field in minefields(scene)]
    if OBJECTIVE in state.notes:
        holder = scoring.closest_to_objective(scene) if state.round else None
        found.append(Zone(chart.objective, holder, "The objective"))
    if not state.round:
        awaited = {HOME: Do.PICK_HOME, OBJECTIVE: Do.PICK_OBJECTIVE}
        if all(note in state.notes or not chart.mission.stage(do) for note, do in awaited.items()):
            found += _deployment(chart)
    elif chart.mission.aim is Aim.QUARTERS:
        for corner, holders in enumerate(scoring.claimants(scene)):
            text = f"The {quarter_name(corner)}: held by {', '.join(unit.name for unit in holders) or 'nobody'}"
            found.append(Zone(chart.quarter(corner), holders[0].side if holders else None, text))
    else:
        found += _goals(chart)
    return [zone for zone in found if zone.region.area]


def counters(scene: View) -> list[Objective]:
    state = scene.state
    found = [
        Objective((*spot, 0.0), TRAP_REACH, state.notes[MINER][0], "Its owner may set it off.", "Booby trap", laid=True)
        for spot in booby_traps(scene)
    ]
    own = {point: (unit, there) for side in (0, 1) for unit, point, there in own_markers(scene, side)}
    for point, (unit, there) in own.items():
        text, label = ("It hides here.", unit.name) if there else ("A decoy.", "Decoy")
        found.append(Objective(point, COUNTER, unit.side, text, unit.name, laid=True, label=label))
    for marker in (each for each in state.markers if each.point not in own):
        if HIDER in state.notes:
            (hider,) = state.notes[HIDER]
            text = "A unit, a mine, or nothing."
            found.append(Objective(marker.point, COUNTER, hider, text, "Hidden marker", laid=True))
        else:
            name = "The prize" if FOUND in state.notes else "Counter"
            found.append(Objective(marker.point, COUNTER, None, "A model that moves into contact takes it up.", name))
    return found
