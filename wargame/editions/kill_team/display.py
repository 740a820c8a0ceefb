"""Kill Team in the window's terms: figures, datacards and badges."""

from functools import lru_cache

from wargame.editions.kill_team.armies import profile_row
from wargame.editions.kill_team.basics import Situation, Table, card, flesh_wounds, is_engaged, is_shaken
from wargame.editions.kill_team.cards import CLOSE_COMBAT_WEAPON, Arms, Card
from wargame.editions.kill_team.modifiers import characteristic, modifiers
from wargame.editions.kill_team.shooter import Shooter
from wargame.editions.kill_team.words import Penalty, Phase, Stat, Token, WeaponType
from wargame.engine.display import Arm, Badge, Blurb, Datacard, Figure
from wargame.engine.state import Model, Status
from wargame.names import plural

_SHAKEN = Badge("shaken", "Shaken", "Does nothing, and holds no objective, until the Morale phase.", "bad")
_READIED = Badge("aim", "Readied", "Shoots in the first section of the Shooting phase.", "good")
_CHARGES = {
    Token.CHARGING: Badge("charge", "Charging", "Its targets React, and then it rolls for the distance.", "good"),
    Token.CHARGED: Badge("charge", "Charged", "Fights first. It cannot shoot this round.", "good"),
    Token.TRIED_CHARGE: Badge("charge", "Failed charge", "It cannot shoot this round."),
}
_AWAY = {
    Token.ESCAPED: Badge("done", "Got away", "It has left the table, and is no casualty.", "good"),
    Token.WITHDREW: Badge("back", "Withdrew", "It left the battle with its team."),
    Token.TUNNEL: Badge("back", "In the tunnels", "It comes up at the end of its side's next Movement turn."),
    Token.SET_ASIDE: Badge("star", "Set aside", "It deploys after everyone else."),
}


def _main_weapon(of: Card, weapons: list[Arms]) -> tuple[Arm, str]:
    carried = [of.faction.wargear[arms.item] for arms in weapons if arms is not CLOSE_COMBAT_WEAPON]
    best = max(carried, key=lambda wargear: list(Arm).index(wargear.look), default=None)
    return (best.look, best.name) if best else (Arm.NONE, "")


@lru_cache(maxsize=256)
def figure(of: Card) -> Figure:
    gun, blade = _main_weapon(of, of.guns)[0], _main_weapon(of, of.blades)[0]
    specialist = of.member.specialism is not None and not of.leader
    return Figure(of.sheet.build, gun, Arm.NONE if blade is gun else blade, of.faction.colours, of.leader, specialist)


@lru_cache(maxsize=256)
def role(of: Card) -> str:
    weapon = _main_weapon(of, of.guns + of.blades)[1].lower()
    kind = of.kind.name if len(of.kind.name) + len(weapon) < 28 else of.kind.name.split()[-1]
    return " · ".join(filter(None, (of.member.specialism or kind, weapon)))


def datacard(scene: Table, model: Model) -> Datacard:
    of = card(scene, model)
    now = {str(stat): characteristic(scene, model, stat) for stat in list(Stat)[: list(Stat).index(Stat.SV) + 1]}
    row = profile_row(of.profile.model_copy(update=now))
    if model.wounds < of.profile.W:
        row["W"] = f"{model.wounds}/{of.profile.W}"
    weapons = tuple(Blurb(arms.label, arms.summary) for arms in of.guns + of.blades[:-1])
    abilities = tuple(Blurb(rule.name, rule.text) for rule in of.abilities.values() if not rule.cost)
    return Datacard(
        of.name, role(of), of.profile.W, tuple((key, str(value)) for key, value in row.items()), weapons, abilities
    )


def _after_advancing(scene: Table, model: Model) -> str:
    guns, able, hindered = card(scene, model).guns, [], False
    for arms in guns:
        situation, assault = Situation(model, arms=arms), arms.type is WeaponType.ASSAULT
        if assault or modifiers(scene, Stat.SHOOT, situation).ignores(Penalty.ADVANCED):
            able.append(arms)
            hindered |= assault and not modifiers(scene, Stat.HIT, situation).ignores(Penalty.MOVING)
    if not able:
        return "It cannot React or shoot this round."
    which = "" if able == guns else f" with its {' or '.join(arms.label.lower() for arms in able)}"
    return f"It may still shoot{which}{', at −1 to hit' * hindered}. It cannot React."


def _after_moving(scene: Table, model: Model) -> str:
    for arms in (arms for arms in card(scene, model).guns if arms.type is WeaponType.HEAVY):
        situation = Situation(model, arms=arms)
        if modifiers(scene, Stat.SHOOT, situation).forbidden_by:
            return f"Its {arms.label.lower()} cannot fire. It cannot Retreat."
        if not modifiers(scene, Stat.HIT, situation).ignores(Penalty.MOVING):
            return f"−1 to hit with its {arms.label.lower()}. It cannot Retreat."
    return "It cannot Retreat."


def _movement(scene: Table, model: Model) -> Badge | None:
    """How it has moved this round, and what that costs this model."""
    tokens = model.tokens
    if charge := next((badge for token, badge in _CHARGES.items() if token in tokens), None):
        return charge
    if Token.FELL_BACK in tokens or Token.RETREATED in tokens:
        text = "It cannot React or shoot this round."
        if not Shooter(scene, model).why_not():
            text = "It cannot React this round, but may still shoot."
        if Token.FELL_BACK in tokens:
            return Badge("back", "Fell Back", text)
        return Badge("back", "Retreated", f"It has had its move. {text}")
    if Token.ADVANCED in tokens:
        return Badge("run", "Advanced", _after_advancing(scene, model))
    return Badge("step", "Moved", _after_moving(scene, model)) if Token.MOVED in tokens else None


def _turn(model: Model, phase: str, moved: bool) -> Badge | None:
    """Whether it has had its turn in this phase."""
    tokens, done = model.tokens, "It has had its turn in this phase."
    if Token.FIGHTING in tokens:
        return Badge("melee", "Fighting", "It piles in, strikes and consolidates.", "good")
    if Token.ACTED not in tokens:
        return None
    if phase == Phase.SHOOTING:
        fired = Token.FIRED_GUN in tokens or Token.THREW_GRENADE in tokens
        return Badge("done", "Has shot", done) if fired else Badge("done", "Held fire", done)
    if phase == Phase.MOVEMENT and not moved and Token.READIED not in tokens:
        return Badge("done", "Stayed", done)
    return Badge("done", "Has fought", done) if phase == Phase.FIGHT else None


def _flesh_wounds(scene: Table, model: Model) -> Badge:
    hurt, found = flesh_wounds(model), modifiers(scene, Stat.HIT, Situation(model))
    felt = 0 if found.ignores(Penalty.FLESH_WOUNDS) else hurt - bool(found.ignores(Penalty.ONE_FLESH_WOUND))
    text = f"−{felt} to hit and " * bool(felt) + f"+{hurt} to Injury rolls against it. It takes Nerve tests."
    return Badge(f"wound{min(hurt, 3)}", "Flesh wound" if hurt == 1 else plural(hurt, "flesh wound"), text, "bad")


def badges(scene: Table, model: Model) -> list[Badge]:
    if Token.CAPTURED_BY in model.tokens:
        return [Badge("out", "Captured", "Out of action, and a prisoner.", "bad")]
    if model.status is Status.OUT:
        return [Badge("out", "Out", "Out of action for the rest of the battle.", "bad")]
    if not model.on_table:
        return [badge for token, badge in _AWAY.items() if token in model.tokens]
    phase, movement = scene.state.phase, _movement(scene, model)
    turn = _turn(model, phase, moved=bool(movement))
    found = [_SHAKEN] * is_shaken(model) + ([turn] if turn else [])
    if Token.READIED in model.tokens and phase not in (Phase.FIGHT, Phase.MORALE):
        found.append(_READIED)
    if flesh_wounds(model):
        found.append(_flesh_wounds(scene, model))
    elif model.wounds < card(scene, model).profile.W:
        found.append(Badge("hurt", "Wounded", f"{plural(model.wounds, 'wound')} left.", "warning"))
    if lights := model.tokens.get(Token.MARKERLIGHTS):
        found.append(Badge("aim", plural(lights, "markerlight"), "T'au shots at it are better this phase.", "bad"))
    if Token.MANIPULATED in model.tokens:
        found.append(Badge("star", "Manipulated", "Another side commands it until the Morale phase.", "warning"))
    if Token.SHIELDED_BY in model.tokens:
        shield = scene.name(scene.state.models[model.tokens[Token.SHIELDED_BY]])
        found.append(Badge("star", "Shielded", f"Shots at it strike {shield}.", "good"))
    for lasting in scene.state.lasting:
        if lasting.model == model.id:
            rule = scene.rules.rulebook[lasting.rule]
            found.append(Badge("star", rule.name, rule.text, "good" if lasting.side == model.side else "warning"))
    if movement:
        found.append(movement)
    if is_engaged(scene, model):
        found.append(Badge("melee", "In a fight", 'Within 1" of an enemy.', "warning"))
    return found
