"""Rules that act before the battle, and advances."""

from dataclasses import replace

from wargame.editions.shadow_war.asking import face, pick, wants
from wargame.editions.shadow_war.basics import STEPS, Game, Moment, attacker, card, fighters, taking_part
from wargame.editions.shadow_war.effects import script
from wargame.editions.shadow_war.missions import Plot
from wargame.editions.shadow_war.modifiers import boost, find, grant, is_under
from wargame.editions.shadow_war.movement import offer_hiding
from wargame.editions.shadow_war.moving import allowance, go, reach_of
from wargame.editions.shadow_war.operatives import enlist
from wargame.editions.shadow_war.recruitment import skill_tables
from wargame.editions.shadow_war.words import ADVANCES, At, Role, Stat, Table, Token, Until
from wargame.engine.decisions import Decision, Option
from wargame.engine.dice import Amount
from wargame.engine.hooks import Flow
from wargame.engine.moves import Move
from wargame.engine.rolls import amount
from wargame.engine.state import Model, Status
from wargame.names import slug

BERTH = 8.0
DRUGS = (
    ("Adrenalight", Stat.A),
    ("Grave Lotus", Stat.S),
    ("Hypex", Stat.I),
    ("Painbringer", Stat.T),
    ("Serpentin", Stat.WS),
    ("Splintermind", Stat.LD),
)


def _choose(model: Model, title: str, prompt: str, options: list[Option]) -> Flow[str]:
    answer = yield Decision(
        player=model.side,
        kind="advance",
        title=title,
        prompt=prompt,
        actor=model.id,
        options=tuple(options),
        suggest=options[0].id,
    )
    return str(answer)


def _learn(play: Game, model: Model, tables: tuple[Table, ...]) -> Flow[None]:
    rules = card(play, model).faction.rules
    unknown = {rule.skill for key, rule in rules.items() if not is_under(play, model, key)}
    if not (options := [Option(slug(table), table) for table in tables if table in unknown]):
        return
    table = Table((yield from _choose(model, "A new skill", "Choose the table to roll on.", options)))
    listed, new = [key for key, rule in rules.items() if rule.skill is table], list[str]()
    while not new:
        first = second = yield from amount(play, table, Amount(1), model.side)
        while second == first:
            second = yield from amount(play, table, Amount(1), model.side)
        new = [key for key in (listed[first - 1], listed[second - 1]) if not is_under(play, model, key)]
    key = yield from _choose(
        model, "A new skill", "Choose one.", [Option(k, rules[k].name, rules[k].text) for k in new]
    )
    grant(play, key, model, model, Until.BATTLE)
    play.note(f"{play.name(model)} gains {rules[key].name}", "good")


@script(At.HIRED)
def muscle_skill(play: Game, moment: Moment) -> Flow[None]:
    return _learn(play, moment.model, (Table.MUSCLE,))


def _advance_roll(play: Game, model: Model, label: str) -> Flow[list[Stat]]:
    """The characteristics that it may choose from, or none for a skill."""
    had = card(play, model).member.advances
    while stats := ADVANCES.get((yield from amount(play, label, Amount(2), model.side))):
        if fresh := [each for each in stats if f"+{each}" not in model.tokens and each not in had]:
            return fresh
    return []


@script(At.SLEW)
def champion(play: Game, moment: Moment) -> Flow[None]:
    model, foe, name = moment.model, moment.s.foe, moment.source.name
    if not foe or not is_under(play, foe, "leader"):
        return
    stats = yield from _advance_roll(play, model, name)
    if is_under(play, model, "destined-for-greatness"):
        prompt = f"It rolled {' or '.join(f'+1 {stat}' for stat in stats) or 'a new skill'}. Roll again?"
        if (yield from wants(model, "Destined for Greatness", prompt, advised=not stats, matters=True)):
            stats = yield from _advance_roll(play, model, "Destined for Greatness")
    if not stats:
        tables = skill_tables(card(play, model), play.rules.forces[model.side].team.sub_faction)
        yield from _learn(play, model, tables)
        return
    stat = Stat((yield from _choose(model, name, "Choose its advance.", [Option(s, f"+1 {s}") for s in stats])))
    boost(model, stat)
    model.wounds += stat is Stat.W
    play.note(f"{play.name(model)} gains +1 {stat}", "good")


@script(At.HIRED)
def herd(play: Game, moment: Moment) -> Flow[None]:
    side = moment.model.side
    number = next(first for first, variants in play.rules.spares[side].values() if variants.kind.role is Role.RETINUE)
    flock = [enlist(play, side, number) for _ in range((yield from amount(play, "Retinue", Amount(1), side)))]
    if len(flock) == 1:
        boost(flock[0], Stat.A)


@script(At.HIRED)
def fight_alone(play: Game, moment: Moment) -> None:
    for model in taking_part(play, moment.model.side):
        if model is not moment.model:
            model.status, model.tokens[Token.ABSENT] = Status.LEFT, 1
    grant(play, "leader", moment.model, moment.model, Until.BATTLE)


@script(At.MUSTER, for_team=True)
def combat_drugs(play: Game, moment: Moment) -> Flow[None]:
    side, rule = moment.model.side, moment.source
    team = taking_part(play, side)
    play.heading(side, rule.name)
    for _ in range(1 + max(find(play, Stat.DRUGS, model).added for model in team)):
        name, stat = DRUGS[(yield from amount(play, "Drug", Amount(1), side)) - 1]
        play.note(f"{name}: +1 {stat}", "good")
        for model in team:
            if rule in card(play, model).abilities.values():
                boost(model, stat)


@script(At.MUSTER)
def choose_quarry(play: Game, moment: Moment) -> Flow[None]:
    model = moment.model
    enemies = sorted(taking_part(play, 1 - model.side), key=lambda each: -play.rules.worth(each))
    if quarry := (yield from pick(play, model, f"{play.name(model)}'s quarry", moment.source.text, enemies)):
        model.tokens[Token.QUARRY] = quarry.id
        play.heading(model.side, f"{play.name(model)} hunts {play.name(quarry)}")


@script(At.DEPLOYED, for_team=True)
def lie_in_wait(play: Game, moment: Moment) -> Flow[None]:
    return offer_hiding(play, moment.model.side, fighters(play, moment.model.side))


def _free_runs(play: Game, moment: Moment, grounded: bool) -> None:
    plot, defends = play.rules.mission.plot, moment.model.side != attacker(play)
    if plot not in (Plot.RAID, Plot.RESCUE) and not (defends and plot in (Plot.HIT_AND_RUN, Plot.AMBUSH)):
        play.then(free_run(moment.model.id, moment.source.amount, int(grounded)))


@script(At.DEPLOYED)
def free_runs(play: Game, moment: Moment) -> None:
    _free_runs(play, moment, grounded=False)


@script(At.DEPLOYED)
def burrow(play: Game, moment: Moment) -> None:
    if not moment.model.body.z:
        _free_runs(play, moment, grounded=True)


@STEPS.add
def free_run(play: Game, model_id: int, left: int, grounded: int) -> Flow[None]:
    model = play.state.models[model_id]
    reach = reach_of(play, model, allowance(play, model, at_speed=True))
    reach = replace(reach, shunned=[each.body for each in fighters(play, 1 - model.side)], berth=BERTH)
    if grounded:
        reach.vet = lambda route: not any(point[2] > reach.gait.clamber for point in route.points) and not route.end[2]
    answer = yield Move(
        player=model.side,
        kind="free run",
        title=f"{play.name(model)} steals ahead",
        prompt=f'A free run of up to {reach.allowance:g}", never within 8" of an enemy. It has {left} left.',
        actor=model.id,
        reach=reach,
        options=(Option("stay", "No further", passes=True),),
        suggest="stay",
    )
    if answer != "stay":
        play.heading(model.side, f"{play.name(model)} steals ahead")
        play.then(*[free_run(model_id, left - 1, grounded)] * (left > 1))
        model.tokens.pop(Token.HIDDEN, None)
        yield from go(play, model, answer, reach)
        yield from face(play, model)
