"""The state of the mission in the window's terms: score, aims, marked areas and tactics."""

import shapely

from wargame.editions.kill_team.basics import Table, force_left, has_withdrawn, is_broken, is_casualty, roster
from wargame.editions.kill_team.command_points import command_points, price, why_not_afford
from wargame.editions.kill_team.exits import exit_of
from wargame.editions.kill_team.hazards import hidden_traps, scouted_pieces, sprung_traps, trap_areas
from wargame.editions.kill_team.markers import CONTROL, controller
from wargame.editions.kill_team.missions import Layout, Zones
from wargame.editions.kill_team.moments import when_text
from wargame.editions.kill_team.scoring import marker_worth, primary_objective, score_sheet, scoring, victory_points
from wargame.editions.kill_team.triggers import local_id
from wargame.editions.kill_team.unaligned import lurking_at
from wargame.editions.kill_team.words import Purse
from wargame.editions.kill_team.zones import deployment_area, zones
from wargame.engine.display import Blurb, Objective, TacticCard, Zone
from wargame.engine.placing import around


def progress(scene: Table) -> str:
    length = scene.rules.mission.length
    most = f"–{length.rounds + len(length.more_on)}" if length.more_on else ""
    return "Kill Team · " + (f"round {scene.state.round} of {length.rounds}{most}" if scene.state.round else "set-up")


def standing(scene: Table, side: int) -> str:
    if has_withdrawn(scene, side):
        return "withdrawn"
    veteran = scene.state.sides[side].counters.get(Purse.VETERAN)
    points = f"{command_points(scene, side)}{f'+{veteran}' if veteran else ''} CP"
    if scene.state.round:
        points += f" · {victory_points(scene, side)} VP" + " now" * (not scene.state.result)
    return points + (" · broken" if is_broken(scene, side) else "")


def tally(scene: Table, side: int) -> list[Blurb]:
    team, roles = roster(scene, side), scene.rules.mission.roles
    left = [model for model in team if not is_casualty(model)]
    return [
        Blurb("Victory points", str(victory_points(scene, side))),
        *(Blurb("Role", role) for role in roles[side : side + 1]),
        *(Blurb(name, f"{points} VP") for name, points in score_sheet(scene, side).items()),
        Blurb("Models left", f"{len(left)} of {len(team)}"),
        Blurb("Force left", f"{force_left(scene, side)} of {scene.rules.forces[side]}"),
        Blurb("Broken", "yes" if is_broken(scene, side) else "no"),
    ]


def scores(scene: Table, side: int) -> dict[str, int]:
    return {"Victory points": victory_points(scene, side), "Force left": force_left(scene, side)}


def aim(scene: Table) -> str:
    rules, objective = scene.rules, primary_objective(scene)
    lines = [f"{objective.name}: {objective.text}" if objective else rules.mission.text]
    lines += [f"{role}: {name}." for role, name in zip(rules.mission.roles, rules.side_names, strict=False)]
    in_force = dict.fromkeys(rules.rulebook[lasting.rule] for lasting in scene.state.lasting if lasting.model is None)
    return "\n".join([*lines, *(f"{rule.name}: {rule.text}" for rule in in_force)])


def areas(scene: Table) -> list[Zone]:
    terrain, names, found = scene.rules.terrain, scene.rules.side_names, []
    zoned = scene.rules.mission.part(Zones).layout is not Layout.WHOLE_TABLE
    for side, shape in enumerate(zones(scene) if zoned else ()):
        if scene.state.round == 0:
            found.append(Zone(deployment_area(scene, side), side))
        elif any(getattr(part, "in_enemy_zone", False) for part in scoring(scene, side)):
            found.append(Zone(shape, side))
    for side in range(len(scene.state.sides)):
        if edge := exit_of(scene, side):
            found.append(Zone(shapely.LineString(edge).buffer(0.6), side, f"The way out for {names[side]}"))
        traps = [(piece, "Your trap. The enemy cannot see it.") for piece in hidden_traps(scene, side)]
        traps += [(piece, f"Dangerous to the enemies of {names[side]}") for piece in sprung_traps(scene, side)]
        found += [Zone(trap_areas(terrain, piece)[0].polygon, side, text) for piece, text in traps]
        found += [Zone(terrain.footprints[n], side, f"Scouted by {names[side]}") for n in scouted_pieces(scene, side)]
    if counter := lurking_at(scene):
        found.append(Zone(around(counter, 1), len(scene.state.sides), 'The Ambull will surface within 12" of here.'))
    return found


def objectives(scene: Table) -> list[Objective]:
    found = []
    for marker in scene.state.markers:
        worth = {
            scene.rules.side_names[side]: marker_worth(scene, marker, side) for side in range(len(scene.state.sides))
        }
        text = f'Marker {marker.id + 1}. It is controlled by the side with most unshaken models within 2".'
        if len(set(worth.values())) > 1:
            text += f" It is worth {', '.join(f'{points} VP to {name}' for name, points in worth.items())}."
        elif points := max(worth.values()):
            text += f" It is worth {points} VP."
        holder = controller(scene, marker)
        found.append(Objective(marker.point, CONTROL, holder, text))
    return found


def tactics(scene: Table, side: int) -> list[TacticCard]:
    found = {}
    for triggers in scene.rules.triggers[side].values():
        for key, rule, bearer in triggers:
            model = None if bearer is None else scene.state.models[bearer]
            if rule.cost is not None and not (model and is_casualty(model)):
                reason = why_not_afford(scene, side, rule, model)
                when = when_text(rule, scene.name(model) if model else None)
                found[key] = TacticCard(local_id(key), rule.name, price(rule), rule.text, when, reason)
    return list(found.values())
