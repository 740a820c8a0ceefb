"""Map campaigns. The book has no rules for them, so these are ours: `docs/reference/third-edition-campaigns.md`."""

from functools import cached_property

from wargame.editions.campaign.course import Match
from wargame.editions.campaign.display import Atlas, Site
from wargame.editions.campaign.ledger import Ending
from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.third.campaign.battles import Edge, close_battle, engage
from wargame.editions.third.campaign.pages import STEPS, War
from wargame.editions.third.campaign.ways import Way
from wargame.editions.third.plans import Advantage
from wargame.engine.display import Blurb

SUPPORT, MOST_SUPPORT = 5, 15
"""Percent more points for each bordering territory that a side has more than its enemy."""


class Conquest(Way):
    @cached_property
    def borders(self) -> list[set[int]]:
        return self.plan.borders()

    @property
    def enough(self) -> int:
        """Three quarters of the map."""
        return -(-3 * len(self.plan.territories) // 4)

    def held(self, seat: int) -> set[int]:
        return {site for site, holder in self.world.holders.items() if holder == seat}

    def waiting(self) -> list[int]:
        """Those who have yet to move in this round."""
        return [seat for seat in self.run.active if seat not in self.world.moved]

    def within_reach(self, seat: int, sites: list[int]) -> list[int]:
        """Those that border its land. If there is none, it may land anywhere."""
        return [site for site in sites if self.borders[site] & self.held(seat)] or sites

    def edges(self, site: int, seat: int, enemy: int) -> list[Edge]:
        near, territories = self.borders[site], self.plan.territories
        lead = len(near & self.held(seat)) - len(near & self.held(enemy))
        found = [Edge("Support", Advantage(percent=min(MOST_SUPPORT, SUPPORT * max(0, lead))))]
        found += [Edge(territories[n].name, territories[n].advantage) for n in sorted({site, *near} & self.held(seat))]
        return [edge for edge in found if edge.what.words]

    def matches(self) -> list[Match]:
        seat = [*self.waiting(), *self.run.active][0]
        free = sum(self.world.holders.get(site) not in self.run.active for site in range(len(self.plan.territories)))
        text = "The players claim the free territories, and then it attacks." if free else "It picks a territory."
        return [Match((seat,), f"{self.run.name(seat)} attacks", text)]

    def begin(self, match: Match) -> None:
        self.run.then(claim_territory(), attack_territory(*match.seats), close_attack())

    def goal(self) -> str:
        return (
            f"Hold {self.enough} of the {len(self.plan.territories)} territories, or the most at the end of the round "
            f"in which battle {self.plan.length} is fought."
        )

    def verdict(self) -> Ending | None:
        best = self.best(self.run.active)
        held = f"{self.run.name(best)} holds {len(self.held(best))} of the {len(self.plan.territories)} territories"
        if len(self.held(best)) >= self.enough:
            return Ending(winner=best, reason=f"{held}.")
        if len(self.run.ledger.battles) < self.plan.length or self.waiting():
            return None
        level = any(self.scores(seat) == self.scores(best) for seat in self.run.active if seat != best)
        return Ending(winner=best, reason=f"After the last round {held}{', and leads on the tiebreak' * level}.")

    def scores(self, seat: int) -> dict[str, int]:
        return {"Territories": len(self.held(seat))}

    def status(self, seat: int) -> str:
        return "Landless" if self.world.holders and not self.held(seat) else ""

    def notes(self, site: int) -> tuple[Blurb, ...]:
        territory = self.plan.territories[site]
        words = territory.advantage.words
        return self.about(territory), *[Blurb("Its holder has", f"{words}, here and next door.")] * bool(words)

    def atlas(self) -> Atlas:
        world = self.world
        sites = [
            Site(each.name, each.at, world.holders.get(n), self.notes(n), world.battle is not None and n == world.site)
            for n, each in enumerate(self.plan.territories)
        ]
        links = [(here, there) for here, near in enumerate(self.borders) for there in sorted(near) if here < there]
        return Atlas(self.plan.name, tuple(sites), tuple(links))

    def option(self, site: int, *more: str) -> Alternative:
        territory = self.plan.territories[site]
        gives = f"It gives {territory.advantage.words}." * bool(territory.advantage.words)
        text = " ".join(filter(None, (f"{self.about(territory).name}.", gives, *more)))
        return Alternative(str(site), territory.name, text, site=site)

    def appeal(self, site: int, seat: int) -> float:
        """To the computer: land that hangs together, that gives something, and that has few other neighbours."""
        own = len(self.borders[site] & self.held(seat))
        others = len(self.borders[site] & self.world.holders.keys()) - own
        return own - others / 2 + bool(self.plan.territories[site].advantage.words)


@STEPS.add
def claim_territory(run: War) -> Saga[None]:
    """Whoever holds the fewest goes next. The order among equals turns round with each territory that they hold."""
    war, world = Conquest(run), run.world
    run.heading(None, "The map")
    for seat in sorted(set(world.holders.values()) - set(run.active)):
        run.note(f"The territories of {run.name(seat)} fall free.")
    world.holders = {site: seat for site, seat in world.holders.items() if seat in run.active}
    while free := [site for site in range(len(war.plan.territories)) if site not in world.holders]:
        _, _, seat = min((count := len(war.held(each)), each * (-1) ** count, each) for each in run.active)
        sites = war.within_reach(seat, free)
        answer = yield Choice(
            seat=seat,
            title="Claim a territory",
            prompt="It is yours without a fight.",
            options=[war.option(site) for site in sites],
            suggest=str(max(run.whim().sample(sites, len(sites)), key=lambda site: war.appeal(site, seat))),
        )
        world.holders[int(answer)] = seat
        run.note(f"{run.name(seat)} claims {war.plan.territories[int(answer)].name}.")


@STEPS.add
def attack_territory(run: War, seat: int) -> Saga[None]:
    war, world = Conquest(run), run.world
    sites = war.within_reach(seat, [site for site, holder in sorted(world.holders.items()) if holder != seat])

    def edges(site: int) -> list[list[Edge]]:
        return [war.edges(site, seat, world.holders[site]), war.edges(site, world.holders[site], seat)]

    def option(site: int) -> Alternative:
        words = ["; ".join(edge.what.words for edge in each) for each in edges(site)]
        terms = [f"{who} {text}." for who, text in zip(("You have", "They have"), words, strict=True) if text]
        return war.option(site, f"{run.name(world.holders[site])} holds it.", *terms)

    def promise(site: int) -> float:
        ours, theirs = edges(site)
        return war.appeal(site, seat) + len(ours) - len(theirs) + len(war.held(world.holders[site])) + luck[site]

    whim = run.whim()
    luck = {site: 3 * whim.random() for site in sites}
    answer = yield Choice(
        seat=seat,
        title="Attack a territory",
        prompt="Win the battle, and it is yours.",
        options=list(map(option, sites)),
        suggest=str(max(sites, key=promise)),
    )
    world.site, world.moved = int(answer), [*(world.moved if war.waiting() else ()), seat]
    engage(run, war.plan.territories[world.site], (seat, world.holders[world.site]), edges(world.site))


@STEPS.add
def close_attack(run: War) -> None:
    world, ((attacker, defender), won) = run.world, close_battle(run)
    name, holder = Conquest(run).plan.territories[world.site].name, attacker if won == 0 else defender
    world.holders[world.site] = holder
    run.heading(holder, "The map")
    run.note(f"{run.name(holder)} {'takes' if won == 0 else 'keeps'} {name}.", "good")
