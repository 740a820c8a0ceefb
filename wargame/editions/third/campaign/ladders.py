"""Ladder and tree campaigns: two alliances fight the battles that a plan lays down."""

from wargame.editions.campaign.course import Match, fair_groups
from wargame.editions.campaign.display import Atlas, Site
from wargame.editions.campaign.ledger import Ending
from wargame.editions.third.campaign.battles import Edge, close_battle, engage
from wargame.editions.third.campaign.pages import STEPS, Grant, War
from wargame.editions.third.campaign.ways import Way
from wargame.editions.third.plans import Consequence, Kind, reached
from wargame.engine.display import Blurb


def smaller_alliance(run: War) -> int:
    sides = [run.force(seat).alliance for seat in run.active]
    return int(sides.count(1) < sides.count(0))


def _words(what: Consequence) -> str:
    return f"{what.words}, {'from then on' if what.lasting else 'in the next battle'}"


class Ladder(Way):
    """A ladder is a tree whose every result leads to the same battle."""

    def members(self, alliance: int) -> list[int]:
        return [seat for seat in self.run.active if self.run.force(seat).alliance == alliance]

    def matches(self) -> list[Match]:
        """If an alliance has nobody left, any two may fight, and one of them changes sides."""
        run, battle = self.run, self.plan.battles[self.world.site]
        pairs, attacker = fair_groups(run, run.active), self.plan.attacker(self.world.site)
        opposed = [pair for pair in pairs if run.force(pair[0]).alliance != run.force(pair[1]).alliance]
        ordered = [tuple(sorted(pair, key=lambda s: run.force(s).alliance != attacker)) for pair in opposed or pairs]
        text = ". ".join(filter(None, self.about(battle)))
        return [Match(pair, f"{battle.name}: {' against '.join(map(run.name, pair))}", text) for pair in ordered]

    def begin(self, match: Match) -> None:
        self.run.then(open_rung(*match.seats), close_rung())

    def goal(self) -> str:
        limit = f" After {self.plan.length} battles, the side with more wins has it." * (self.plan.kind is Kind.TREE)
        return f"The side that wins the last battle takes the campaign, and its best player is the winner.{limit}"

    def status(self, seat: int) -> str:
        return self.plan.sides[self.run.force(seat).alliance]

    def _notes(self, number: int) -> tuple[Blurb, ...]:
        plan, battle = self.plan, self.plan.battles[number]
        attacker = plan.attacker(number)
        notes = [self.about(battle), Blurb("Attacker", plan.sides[attacker])]
        outcomes = {"The winner": battle.winner, "The loser": battle.loser}
        notes += [Blurb(who, f"{_words(what)}.") for who, what in outcomes.items() if what.words]
        for role, after in enumerate(plan.after(number) if plan.kind is Kind.TREE else ()):
            then = "The campaign is theirs" if after is None else plan.battles[after].name
            notes.append(Blurb(f"A win for {plan.sides[attacker ^ role]}", f"{then}."))
        return tuple(notes)

    def atlas(self) -> Atlas:
        """Each battle is as far across as it is from the first."""
        plan, numbers = self.plan, range(len(self.plan.battles))
        depths = reached(0, plan.after)
        columns, sites = 1 + max(depths[number] for number in numbers), []
        for number, battle in enumerate(plan.battles):
            beside = [each for each in numbers if depths[each] == depths[number]]
            across, down = (depths[number] + 0.5) / columns, (beside.index(number) + 0.5) / len(beside)
            at = across, 1 - across if plan.kind is Kind.LADDER else down
            current = number == self.world.site and not self.world.ending
            sites.append(Site(battle.name, at, self.world.holders.get(number), self._notes(number), current))
        links = {(here, there) for here in numbers for there in plan.after(here) if there is not None and there != here}
        return Atlas(plan.name, tuple(sites), tuple(sorted(links)), directed=True)

    def end(self, alliance: int | None, reason: str) -> None:
        """Without an alliance, it is the one with more wins, and failing that the best player's."""
        run = self.run
        if alliance is None:
            wins = [0, 0]
            for seat in range(len(run.ledger.seats)):
                wins[run.force(seat).alliance] += run.wins(seat)
            alliance = run.force(self.best(run.active)).alliance if wins[0] == wins[1] else wins.index(max(wins))
            reason += " The standings decide."
        self.world.ending = Ending(
            winner=self.best(self.members(alliance)), reason=f"{reason} Victory goes to {self.plan.sides[alliance]}."
        )


@STEPS.add
def open_rung(run: War, *seats: int) -> None:
    ladder = Ladder(run)
    plan, site = ladder.plan, run.world.site
    alliances = [plan.attacker(site), 1 - plan.attacker(site)]
    for seat, alliance in zip(seats, alliances, strict=True):
        if run.force(seat).alliance != alliance:
            run.force(seat).alliance = alliance
            run.heading(seat, "A change of sides")
            run.note(f"Nobody is left to fight for {plan.sides[alliance]}, so {run.name(seat)} does.")
    edges = [[Edge(g.source, g.what) for g in run.world.grants if g.alliance == each] for each in alliances]
    engage(run, plan.battles[site], seats, edges)


@STEPS.add
def close_rung(run: War) -> None:
    """A draw has no consequences, and the campaign goes on as if the defender had won."""
    ladder, world, (seats, won) = Ladder(run), run.world, close_battle(run)
    plan, battle = ladder.plan, ladder.plan.battles[world.site]
    after = plan.after(world.site)[won != 0]
    alliance = None if won is None else run.force(seats[won]).alliance
    world.grants = [grant for grant in world.grants if grant.what.lasting]
    world.holders.pop(world.site, None)
    if won is not None:
        world.holders[world.site] = seats[won]
    if after is None:
        ladder.end(alliance, f"The last battle, {battle.name}, is {'drawn' if won is None else 'won'}.")
        return
    if plan.kind is Kind.TREE and len(run.ledger.battles) >= plan.length:
        ladder.end(None, f"Both sides are spent after {plan.length} battles.")
        return
    run.heading(None, f"After {battle.name}")
    for side, what in () if alliance is None else ((alliance, battle.winner), (1 - alliance, battle.loser)):
        if what.words:
            # A loop does not pile up the same lasting consequence.
            world.grants = [g for g in world.grants if (g.alliance, g.source) != (side, battle.name)]
            world.grants.append(Grant(alliance=side, source=battle.name, what=what))
            run.note(f"For {plan.sides[side]}: {_words(what)}.", "good" if side == alliance else "bad")
    world.site = after
    run.note(f"Next comes {plan.battles[after].name}.")
