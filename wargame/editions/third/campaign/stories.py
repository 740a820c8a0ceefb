"""Narrative campaigns: the players agree on each battle as it comes, and on which is the last."""

from wargame.editions.campaign.course import Match, fair_groups
from wargame.editions.campaign.ledger import Ending
from wargame.editions.campaign.questions import Alternative, Choice
from wargame.editions.campaign.run import Saga
from wargame.editions.third.campaign.battles import Edge, army_size, close_battle, engage
from wargame.editions.third.campaign.pages import STEPS, War
from wargame.editions.third.campaign.ways import Way
from wargame.editions.third.missions import Mission
from wargame.editions.third.plans import Ground, Twist

_FINALE = "The finale"
_SIZES = {50: "A skirmish", 75: "A small battle", 100: "The usual size", 125: "A large battle", 150: "All-out war"}


class Story(Way):
    @property
    def due(self) -> int:
        """The battle that would be the finale. Everyone should have fought twice before it."""
        return max(self.plan.length, len(self.run.active) + 1)

    def matches(self) -> list[Match]:
        """The finale is between the two who are best placed."""
        run = self.run
        usual = [Match(pair, " against ".join(map(run.name, pair))) for pair in fair_groups(run, run.active)]
        pair = tuple(sorted(run.active, key=self.rank, reverse=True)[:2])
        finale = Match(pair, f"{_FINALE}: {' against '.join(map(run.name, pair))}", "Its winner wins the campaign.")
        return [finale, *usual] if len(run.ledger.battles) + 1 >= self.due else [*usual, finale]

    def begin(self, match: Match) -> None:
        finale = int(bool(match.text))
        self.run.then(open_chapter(finale, *match.seats), close_chapter(finale))

    def goal(self) -> str:
        return (
            f"Win the finale, which the two best placed fight when the players agree. Battle {self.due} is suggested."
        )


def _mission(run: War) -> Saga[str]:
    """By default, one of those that have been played the least."""
    missions, played = run.supplies.missions, [battle.mission for battle in run.ledger.battles]
    shuffled = run.whim().sample(list(missions), len(missions))
    answer: str = yield Choice(
        seat=None,
        title="The mission",
        prompt="Where does the story go next?",
        options=[Alternative(key, mission.name, mission.text) for key, mission in missions.items()],
        suggest=min(shuffled, key=lambda key: played.count(missions[key].name)),
    )
    return answer


def _roles(run: War, mission: Mission, seats: list[int]) -> Saga[list[int]]:
    if not mission.roles:
        return seats
    options = [Alternative(str(seat), run.name(seat)) for seat in seats]
    answer = yield Choice(seat=None, title="The attacker", prompt=f"Who attacks in {mission.name}?", options=options)
    return sorted(seats, key=lambda seat: seat != int(answer))


def _twist(run: War, twists: tuple[Twist, ...], seats: list[int], victor: int | None) -> Saga[list[list[Edge]]]:
    """By default the last victor has one."""
    given = {f"{number}:{seat}": (twist, seat) for number, twist in enumerate(twists) for seat in seats}
    options = [Alternative("none", "None", "The armies meet on even terms.")]
    for key, (twist, seat) in given.items():
        words = [f"{who}: {each.words}." for who, each in (("It", twist.own), ("Its enemy", twist.enemy)) if each.words]
        options.append(Alternative(key, f"{twist.name}, for {run.name(seat)}", " ".join(words)))
    answer = yield Choice(
        seat=None,
        title="An advantage",
        prompt="Has the story so far favoured either army?",
        options=options,
        suggest=run.whim().choice([key for key, (_, seat) in given.items() if seat == victor] or ["none"]),
    )
    if answer not in given:
        return [[], []]
    twist, favoured = given[answer]
    return [[Edge(twist.name, twist.own if seat == favoured else twist.enemy)] for seat in seats]


@STEPS.add
def open_chapter(run: War, finale: int, *pair: int) -> Saga[None]:
    """By default, whichever of the two has won more lately presses on."""
    victor = next((each.winner for each in reversed(run.ledger.battles) if each.winner in pair), None)
    key = yield from _mission(run)
    seats = yield from _roles(run, run.supplies.missions[key], sorted(pair, key=lambda seat: seat != victor))
    sizes = [Alternative(str(n), f"{army_size(run) * n // 100:,} points", f"{text}.") for n, text in _SIZES.items()]
    size = yield Choice(seat=None, title="The size of the battle", options=sizes, suggest="125" if finale else "100")
    edges = yield from _twist(run, Story(run).plan.twists, seats, None if finale else victor)
    name = _FINALE if finale else f"Chapter {len(run.ledger.battles) + 1}"
    engage(run, Ground(name=name, mission=key, percent=int(size)), seats, edges)


@STEPS.add
def close_chapter(run: War, finale: int) -> None:
    seats, won = close_battle(run)
    if finale and won is None:
        run.world.ending = Ending(
            winner=Story(run).best(seats), reason="The finale is drawn, and the standings decide."
        )
    elif finale and won is not None:
        run.world.ending = Ending(winner=seats[won], reason=f"{run.name(seats[won])} has won the finale.")
