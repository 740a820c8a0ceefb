"""Shadow War in the window's terms: figures, datacards, badges and arcs."""

from functools import lru_cache

from wargame.editions.shadow_war.ammo import why_empty
from wargame.editions.shadow_war.armies import Wargear
from wargame.editions.shadow_war.basics import View, active, card, is_down, is_engaged, opponents
from wargame.editions.shadow_war.cards import Card, summary
from wargame.editions.shadow_war.modifiers import characteristic, find
from wargame.editions.shadow_war.pinning import may_escape
from wargame.editions.shadow_war.sentries import furthest_seen, sentries
from wargame.editions.shadow_war.shooter import Shooter
from wargame.editions.shadow_war.victory import TARGET, noted
from wargame.editions.shadow_war.words import ARC, CHARACTERISTICS, Phase, Role, Sort, Stat, Token
from wargame.engine.display import Arc, Arm, Badge, Blurb, Datacard, Figure, Pose
from wargame.engine.state import Model, Status
from wargame.names import plural

_LOOKS = {
    Sort.MELEE: Arm.BLADE,
    Sort.PISTOL: Arm.PISTOL,
    Sort.BASIC: Arm.RIFLE,
    Sort.SPECIAL: Arm.SPECIAL,
    Sort.HEAVY: Arm.HEAVY,
}
_POSES = {Token.DOWN: Pose.FACE_DOWN, Token.PINNED: Pose.FACE_UP, Token.HIDDEN: Pose.CROUCHING}
_STATES = {
    Token.CAPTIVE: Badge(
        "chain", "Captive", "A friend must move into contact and spend the turn freeing it.", "warning"
    ),
    Token.COMATOSE: Badge(
        "down", "Comatose", "It cannot move. In the Recovery phase: 1 it wakes, 5-6 out of action.", "bad"
    ),
    Token.DOWN: Badge(
        "down", "Down", 'It can only crawl 2". In the Recovery phase: 1 a flesh wound, 6 out of action.', "bad"
    ),
    Token.BROKEN: Badge("shaken", "Broken", "It runs for cover. Once unseen, a Leadership test rallies it.", "bad"),
    Token.PINNED: Badge("pinned", "Pinned", "It can only crawl.", "warning"),
    Token.OVERWATCH: Badge("eye", "Overwatch", "It may shoot into its arc as the enemy moves.", "good"),
    Token.HIDDEN: Badge("hidden", "Hidden", "It cannot be shot at or charged until it shoots or is spotted.", "good"),
    Token.ALERTED: Badge("shaken", "Alerted", "It raises the alarm if it survives the turn.", "warning"),
    Token.IDLE: Badge("done", "Busy", "It does nothing else this turn."),
}
_MOVES = {
    Token.CHARGED: Badge("charge", "Charged", "+1 Combat Score this turn.", "good"),
    Token.RAN: Badge("run", "Ran", "It cannot shoot or hide, and shots at it have −1 to hit."),
    Token.MOVED: Badge("step", "Moved", "It has moved this turn."),
}


def _look(wargear: Wargear) -> Arm:
    return wargear.look or _LOOKS.get(wargear.sort, Arm.NONE)


def _main(of: Card, melee: bool) -> Wargear | None:
    weapons = [arms.wargear for arms in (of.blades if melee else of.guns) if (arms.sort is Sort.MELEE) == melee]
    plain = [
        each
        for each in weapons
        if each.profiles[0].S is None and not each.profiles[0].plus and not each.profiles[0].rules
    ]
    return max(weapons, key=lambda each: (each not in plain, list(Arm).index(_look(each))), default=None)


@lru_cache(maxsize=256)
def standing(of: Card) -> Figure:
    gun, blade = (_look(each) if each else Arm.NONE for each in (_main(of, False), _main(of, True)))
    knife = of.has_long_gun and len(of.blades) < 2
    special = of.role in (Role.SPECIALIST, Role.OPERATIVE)
    return Figure(of.kind.build, gun, Arm.NONE if knife else blade, of.faction.colours, of.role is Role.LEADER, special)


def figure(of: Card, model: Model) -> Figure:
    return standing(of)._replace(
        pose=next((pose for token, pose in _POSES.items() if token in model.tokens), Pose.STANDING)
    )


@lru_cache(maxsize=256)
def role(of: Card) -> str:
    gun, blade = _main(of, False), _main(of, True)
    weapon = (gun if of.has_long_gun or len(of.blades) < 3 else blade) or gun or blade
    return " · ".join(
        filter(None, (of.role.capitalize(), weapon.name.lower().partition(" with ")[0] if weapon else ""))
    )


def datacard(scene: View, model: Model) -> Datacard:
    of = card(scene, model)
    row = {
        stat.value: str(characteristic(scene, model, stat)) for stat in CHARACTERISTICS if of.fights or stat is Stat.T
    }
    row["W"] = f"{model.wounds}/{of.wounds}" if model.wounds < of.wounds else str(model.wounds)
    arms = {each.id: each for each in (*of.blades, *of.guns)}.values()
    weapons = [Blurb(each.label + " (empty)" * bool(why_empty(model, each)), summary(each)) for each in arms]
    raised = ", ".join(f"+1 {stat}" for stat in of.member.advances)
    return Datacard(
        scene.name(model),
        f"{of.kind.name} · {role(of)}",
        of.wounds,
        tuple(row.items()),
        tuple(weapons),
        (*[Blurb("Advances", f"{raised}.")] * bool(raised), *of.blurbs),
    )


def _off_the_table(scene: View, model: Model) -> list[Badge]:
    if model.status is Status.OUT:
        return [Badge("out", "Out", "Out of action for the rest of the battle.", "bad")]
    if Token.LEFT_BY in model.tokens:
        return [Badge("done", "Got away", "It has left the table, and is no casualty.", "good")]
    if Token.ABSENT in model.tokens:
        return [Badge("back", "Stays home", "It takes no part in this mission.")]
    waits = scene.state.round and model.status is Status.WAITING and card(scene, model).fights
    return [Badge("back", "To come", "It has yet to arrive.")] * bool(waits)


def _explained(scene: View, model: Model, token: Token, badge: Badge) -> Badge:
    """With what the state means for this very fighter."""
    more = ""
    if token is Token.PINNED:
        if Token.LYING_SINCE_START in model.tokens:
            more = "It gets up as this turn ends."
        elif sure := find(scene, Stat.ESCAPES_AT_ONCE, model):
            more = f"{sure.name}: it gets up as its turn starts."
        elif may_escape(scene, model):
            more = "It misses its next turn, unless it passes an Initiative test."
        else:
            more = 'It misses its next turn, unless a seasoned friend within 2" lets it test Initiative.'
    elif token is Token.MOVED and (slow := [arms for arms in card(scene, model).guns if arms.needs_stillness]):
        more = f"It cannot fire its {slow[0].wargear.name.lower()}."
    return badge._replace(text=f"{badge.text} {more}") if more else badge


def badges(scene: View, model: Model) -> list[Badge]:
    tokens, of = model.tokens, card(scene, model)
    if not model.on_table:
        return _off_the_table(scene, model)
    found = [
        _explained(scene, model, token, badge)
        for token, badge in _STATES.items()
        if token in tokens and not (token is Token.DOWN and Token.COMATOSE in tokens)
    ]
    if is_engaged(model):
        foes = " and ".join(map(scene.name, opponents(scene, model)))
        found.append(Badge("melee", "In a fight", f"It is locked with {foes}.", "warning"))
    if loot := tokens.get(Token.LOOT):
        found.append(Badge("loot", "Loot" + f" ×{loot}" * (loot > 1), f"It carries {plural(loot, 'counter')}.", "good"))
    if hurt := tokens.get(Token.FLESH):
        found.append(
            Badge(
                f"wound{min(hurt, 3)}", plural(hurt, "flesh wound"), f"−{hurt} Weapon Skill and Ballistic Skill.", "bad"
            )
        )
    if 0 < model.wounds < of.wounds:
        found.append(Badge("hurt", "Wounded", f"{plural(model.wounds, 'wound')} left.", "warning"))
    if empty := [arms.label for arms in of.guns if why_empty(model, arms)]:
        found.append(Badge("jam", "No ammo", f"{', '.join(empty)}.", "warning"))
    if noted(scene, TARGET) is model:
        found.append(Badge("aim", "Marked", "If the attackers' task is Neutralise, this is whom they want.", "warning"))
    for lasting in scene.state.lasting:
        if lasting.model == model.id:
            side, _, key = lasting.rule.partition(":")
            rule = scene.rules.forces[int(side)].faction.rules[key]
            found.append(Badge({"webbed-up": "web", "sentry": "eye"}.get(key, "star"), rule.name, rule.text, "warning"))
    own_turn = active(scene) == model.side
    if own_turn and scene.state.phase == Phase.SHOOTING and Token.ACTED in tokens:
        found.append(Badge("done", "Has shot", "It has had its turn in this phase."))
    moves = [token for token in _MOVES if token in tokens and (own_turn or token is Token.RAN)]
    found += [_explained(scene, model, token, _MOVES[token]) for token in moves[:1]]
    if own_turn and scene.state.phase == Phase.MOVEMENT and Token.ACTED in tokens and not found:
        found.append(Badge("done", "Stayed", "It has had its turn in this phase."))
    if model.body.z and Token.FASTENED in tokens:
        found.append(Badge("chain", "Clipped on", "It will not slip off an edge.", "good"))
    return found


def arcs(scene: View) -> list[Arc]:
    watching = [
        Arc(model.id, ARC, max(1.0, Shooter(scene, model, overwatch=True).longest_reach()))
        for model in scene.state.models
        if model.on_table and Token.OVERWATCH in model.tokens
    ]
    return watching + [Arc(m.id, ARC, furthest_seen(scene, m)) for m in sentries(scene) if not is_down(m)]
