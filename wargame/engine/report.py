"""The battle report: the score by round, everybody's deeds, and the luck. It holds only what an onlooker saw."""

from collections import Counter
from typing import NamedTuple

from wargame.engine.deeds import Chronicle, Deeds
from wargame.engine.luck import Luck, luck_of
from wargame.engine.timeline import Timeline, reading
from wargame.names import plural

Row = tuple[str, ...]
_ABOUT_LUCK = (
    "A test is a throw that passes or fails, such as a die to hit; a re-roll is another. Expected is how many would "
    "pass on average, and luck is how many more did. Fair dice stay within the spread (one standard deviation) in "
    "about two battles of three. Every test counts alike, whatever hung on it. Rolls on a table or for a distance "
    "count only toward the average, where high is not always good."
)
ABOUT_DEEDS = (
    "Shot and Fought count the times that it attacked, not its dice. A psychic attack counts as a shot. A loss is "
    "credited to the enemy attack that led to it."
)


class Milestone(NamedTuple):
    """The start of the first round, or the end of any."""

    frame: int
    label: str
    caption: str


class Chart(NamedTuple):
    name: str
    lines: list[list[float]]
    """For each side, a value at each milestone."""


class Table(NamedTuple):
    title: str
    head: Row
    rows: list[Row]


class Report:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.rules = timeline, timeline.rules
        self.state = timeline.frames[-1].state
        self.sides = range(len(self.state.sides))
        self.names = self.rules.side_names[: len(self.sides)]
        self.title = f"{self.rules.title}: {' against '.join(self.names)}"
        self.milestones = _milestones(timeline)
        self.luck = [luck_of(timeline.log, side) for side in self.sides]
        self.charts = self._charts()
        self._chronicle = Chronicle(timeline)
        every = {side: self._chronicle.of_side(side) for side in range(len(self.rules.side_names))}
        self.deeds: dict[int, list[Deeds]] = {
            side: rows for side, rows in every.items() if side in self.sides or any(r.shot or r.fought for r in rows)
        }
        """A side that has no player is there if it has attacked."""
        with reading(timeline.last):
            view = timeline.view(timeline.last, None)
            self._tallies = [dict(self.rules.tally(view, side)) for side in self.sides]

    @property
    def outcome(self) -> str:
        result = self.state.result
        if result is None:
            return f"Unfinished: {self.timeline.when(self.timeline.last)}."
        verdict = "A draw" if result.winner is None else f"Victory for {self.rules.side_names[result.winner]}"
        return f"{verdict} in {self.rules.round_name} {self.state.round}. {result.reason}"

    def _charts(self) -> list[Chart]:
        timeline, scores = self.timeline, []
        for milestone in self.milestones:
            with reading(milestone.frame):
                view = timeline.view(milestone.frame, None)
                scores.append([self.rules.scores(view, side) for side in self.sides])
        charts = [
            Chart(name, [[then[side].get(name, 0) for then in scores] for side in self.sides])
            for name in dict.fromkeys(name for then in reversed(scores) for score in then for name in score)
        ]
        if self.milestones and any(luck.tests for luck in self.luck):
            logs = [timeline.log[: timeline.frames[milestone.frame].logged] for milestone in self.milestones]
            lines = [[round(luck_of(log, side).surplus, 1) for log in logs] for side in self.sides]
            charts.append(Chart("Luck so far", lines))
        return charts

    def score_sheet(self) -> Table:
        lines = dict.fromkeys(name for tally in self._tallies for name in tally)
        rows = [(name, *(tally.get(name, "") for tally in self._tallies)) for name in lines]
        return Table("Score sheet", ("", *self.names), rows)

    def by_round(self, chart: Chart) -> Table:
        rows = [
            (milestone.caption, *(figure(line[place]) for line in chart.lines))
            for place, milestone in enumerate(self.milestones)
        ]
        return Table(chart.name, ("", *self.names), rows)

    def deeds_table(self, side: int) -> Table:
        rows: list[Row] = [
            (each.name, f'{each.moved:.0f}"', str(each.shot), str(each.fought), str(len(each.victims)), each.fate)
            for each in self.deeds[side]
        ]
        return Table(self.rules.side_names[side], ("", "Moved", "Shot", "Fought", "Took out", "Fate"), rows)

    def deeds_note(self, side: int) -> str:
        count = self._chronicle.uncredited[side]
        return f"This side lost {plural(count, 'model')} in other ways." if count else ""

    def luck_table(self) -> Table:
        columns = [_luck_column(luck) for luck in self.luck]
        names = list(columns[0]) if any(luck.dice for luck in self.luck) else []
        return Table("Luck", ("", *self.names), [(name, *(each[name] for each in columns)) for name in names])

    def luck_note(self) -> str:
        left_out = luck_of(self.timeline.log, None).dice
        if any(luck.dice for luck in self.luck):
            return _ABOUT_LUCK + f" Dice that no side rolled are left out: {left_out}." * bool(left_out)
        if left_out:
            return "This save does not say who rolled its dice, so luck cannot be measured."
        return "No dice have been rolled."


def figure(value: float) -> str:
    return f"{value or 0:g}".replace("-", "−")


def victims_of(deeds: Deeds) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(deeds.victims).items())


def _luck_column(luck: Luck) -> dict[str, str]:
    return {
        "Dice rolled": str(luck.dice),
        "Average (3.5 is fair)": "–" if luck.average is None else f"{luck.average:.2f}",
        "Tests": str(luck.tests),
        "Passed": str(luck.passed),
        "Expected": f"{luck.expected:.1f}",
        "Luck": f"{round(luck.surplus, 1) or 0:+.1f}".replace("-", "−"),
        "Spread": f"±{luck.spread:.1f}",
        "Verdict": luck.verdict,
    }


def _milestones(timeline: Timeline) -> list[Milestone]:
    rounds = [frame.state.round for frame in timeline.frames]
    ends = {number: frame for frame, number in enumerate(rounds) if number}
    if not ends:
        return []
    start = Milestone(next(frame for frame, number in enumerate(rounds) if number), "Start", "Start")
    word = timeline.rules.round_name.capitalize()
    return [start, *(Milestone(frame, str(number), f"{word} {number}") for number, frame in ends.items())]
