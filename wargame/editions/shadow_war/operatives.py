"""Special operatives: the ways in which each may be armed, and hiring them with caches."""

from math import prod
from typing import NamedTuple

from wargame.editions.shadow_war.armies import Exchange, Faction, Kind, Member, parts
from wargame.editions.shadow_war.basics import STEPS, Game, card, taking_part
from wargame.editions.shadow_war.modifiers import announce, is_under
from wargame.editions.shadow_war.words import At, Role
from wargame.engine.decisions import Decision, Option
from wargame.engine.hooks import Flow
from wargame.engine.state import Model
from wargame.names import plural, slug

NUMBER = "number"
"""On a model that shares its card's name with others."""


class Choice(NamedTuple):
    exchange: Exchange
    optional: bool

    @property
    def size(self) -> int:
        return len(self.exchange.take) + self.optional


class Variants:
    """Every way of arming one kind, numbered, so that a card's number says all about it."""

    def __init__(self, faction: Faction, kind: Kind) -> None:
        self.faction, self.kind = faction, kind
        picks = [tuple((offer.item,) for name in names for offer in faction.lists[name]) for names in kind.one_of]
        self.choices = [Choice(Exchange.model_construct(take=take), False) for take in picks]
        self.choices += [Choice(exchange, True) for exchange in kind.options]
        self.count = prod(choice.size for choice in self.choices)

    def member(self, variant: int) -> Member:
        taken: list[str] = []
        dropped: list[str] = []
        for choice in self.choices:
            variant, pick = divmod(variant, choice.size)
            if pick >= choice.optional:
                for item in choice.exchange.replace:
                    taken.remove(item) if item in taken else dropped.append(item)
                taken += choice.exchange.take[pick - choice.optional]
        return Member.model_construct(model=self.kind.name, wargear=tuple(taken), without=tuple(dropped))

    def words(self, kit: tuple[str, ...]) -> str:
        names = [" with ".join(self.faction.wargear[part].name.lower() for part in parts(item)) for item in kit]
        return ", ".join(names).capitalize()


def enlist(play: Game, side: int, number: int) -> Model:
    """Adds a model with this card to the battle."""
    of, models = play.rules.card(number), play.state.models
    model = Model(len(models), side, number, of.body(len(models)), of.wounds)
    if namesakes := sum(each.side == side and card(play, each).name == of.name for each in models):
        model.tokens[NUMBER] = namesakes + 1
    models.append(model)
    return model


def _arm(play: Game, side: int, variants: Variants) -> Flow[int]:
    kit, variant, place, groups = list(variants.kind.wargear), 0, 1, set()
    for exchange, optional in variants.choices:
        carried = all(kit.count(item) >= exchange.replace.count(item) for item in exchange.replace)
        if carried and exchange.group not in groups:
            options = [Option(str(n + optional), variants.words(take)) for n, take in enumerate(exchange.take)]
            answer = yield Decision(
                player=side,
                kind="arm",
                title=variants.kind.name,
                prompt=f"In place of: {variants.words(exchange.replace).lower()}."
                if exchange.replace
                else "It may take:",
                options=(*options, *[Option("0", "Keep as it is", passes=True)] * optional),
                suggest="0" if exchange.replace else options[0].id,
            )
            if (pick := int(answer)) >= optional:
                for item in exchange.replace:
                    kit.remove(item)
                kit += exchange.take[pick - optional]
                groups |= {exchange.group} - {None}
            variant += pick * place
        place *= len(exchange.take) + optional
    return variant


def _join(play: Game, side: int, first: int, variants: Variants) -> Flow[Model]:
    model = enlist(play, side, first + (yield from _arm(play, side, variants)))
    play.heading(side, f"{play.name(model)} joins {play.rules.side_names[side]}")
    return model


@STEPS.add
def report_for_duty(play: Game, side: int, place: int) -> Flow[None]:
    """One that a campaign has paid for."""
    assert play.rules.campaign
    model = yield from _join(play, side, *play.rules.spares[side][play.rules.campaign.hired[side][place]])
    yield from announce(play, At.HIRED, model)


@STEPS.add
def hire(play: Game, side: int, caches: int) -> Flow[None]:
    if not caches or any(
        card(play, m).role is Role.OPERATIVE and is_under(play, m, "leader") for m in taking_part(play, side)
    ):
        return
    offered = {
        slug(name): each for name, each in play.rules.spares[side].items() if each[1].kind.role is Role.OPERATIVE
    }
    options = []
    for key, (first, variants) in offered.items():
        of = play.rules.card(first)
        own = [of.faction.rules[rule].name for rule in of.kind.abilities]
        options.append(Option(key, of.name, ". ".join(filter(None, (variants.words(of.kind.wargear), ", ".join(own))))))
    answer = yield Decision(
        player=side,
        kind="hire",
        title="Special operatives",
        prompt=f"You have {plural(caches, 'promethium cache')}. Each hires one for this mission.",
        options=(*options, Option("pass", "Hire nobody", passes=True)),
        suggest=options[0].id if options else "pass",
    )
    if answer != "pass":
        model = yield from _join(play, side, *offered[answer])
        play.then(hire(side, caches - 1))
        yield from announce(play, At.HIRED, model)
