"""Kill Team in the window's terms: figures, datacards and badges."""

from functools import lru_cache

from wargame.editions.kill_team.armies import profile_row
from wargame.editions.kill_team.basics import Table, card, flesh_wounds, is_engaged
from wargame.editions.kill_team.cards import CLOSE_COMBAT_WEAPON, Arms, Card
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Phase, Stat, Token
from wargame.engine.display import Arm, Badge, Blurb, Datacard, Figure
from wargame.engine.state import Model, Status
from wargame.names import plural

_TOKENS = {
    Token.SHAKEN: Badge("shaken", "Shaken", "Does nothing, and holds no objective, until the Morale phase.", "bad"),
    Token.READIED: Badge("aim", "Readied", "Shoots in the first section of the Shooting phase.", "good"),
    Token.CHARGED: Badge("charge", "Charged", "Fights first. It cannot shoot this round.", "good"),
    Token.TRIED_CHARGE: Badge("charge", "Failed charge", "It cannot shoot this round."),
    Token.FELL_BACK: Badge("back", "Fell Back", "It cannot React or shoot this round."),
    Token.RETREATED: Badge("back", "Retreated", "It cannot move, React or shoot this round."),
    Token.ADVANCED: Badge("run", "Advanced", "Only Assault weapons fire, at −1. It cannot React."),
    Token.MOVED: Badge("step", "Moved", "−1 to hit with a Heavy weapon. It cannot Retreat."),
}
_AWAY = {
    Token.ESCAPED: Badge("done", "Got away", "It has left the table, and is no casualty.", "good"),
    Token.WITHDREW: Badge("back", "Withdrew", "It left the battle with its team."),
    Token.TUNNEL: Badge("back", "In the tunnels", "It comes up at the end of its side's next Movement turn."),
    Token.SET_ASIDE: Badge("star", "Set aside", "It deploys after everyone else."),
}
_SAY_ALL = (Token.SHAKEN, Token.READIED)
_DONE: dict[str, str] = {Phase.MOVEMENT: "Stayed", Phase.SHOOTING: "Has shot", Phase.FIGHT: "Has fought"}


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


def badges(scene: Table, model: Model) -> list[Badge]:
    if Token.CAPTURED_BY in model.tokens:
        return [Badge("out", "Captured", "Out of action, and a prisoner.", "bad")]
    if model.status is Status.OUT:
        return [Badge("out", "Out", "Out of action for the rest of the battle.", "bad")]
    if not model.on_table:
        return [badge for token, badge in _AWAY.items() if token in model.tokens]
    found = [_TOKENS[token] for token in _SAY_ALL if token in model.tokens]
    if hurt := flesh_wounds(model):
        text = f"−{hurt} to hit and +{hurt} to Injury rolls against it. It takes Nerve tests."
        found.append(
            Badge(f"wound{min(hurt, 3)}", "Flesh wound" if hurt == 1 else plural(hurt, "flesh wound"), text, "bad")
        )
    if model.wounds < card(scene, model).profile.W and not hurt:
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
    movement = [badge for token, badge in _TOKENS.items() if token in model.tokens and token not in _SAY_ALL]
    stayed = scene.state.phase == Phase.MOVEMENT and (movement or Token.READIED in model.tokens)
    if Token.ACTED in model.tokens and scene.state.phase in _DONE and not stayed:
        found.append(Badge("done", _DONE[scene.state.phase], "It has had its turn in this phase."))
    found += movement[:1]
    if is_engaged(scene, model):
        found.append(Badge("melee", "In a fight", 'Within 1" of an enemy.', "warning"))
    return found
