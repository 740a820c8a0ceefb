"""Where the parts of a report's chart go, for the window and the web page alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wargame.engine.report import Chart, Milestone, figure
from wargame.table.geometry import XY

MOST_LABELS = 9


class Plot(NamedTuple):
    """Places run from 0 to 1, from the top left."""

    levels: list[tuple[float, str]]
    columns: list[tuple[float, str]]
    lines: list[list[XY]]


def plot(chart: Chart, milestones: Sequence[Milestone]) -> Plot:
    values = [0, *(value for line in chart.lines for value in line)]
    rough = max(1.0, (max(values) - min(values)) / 4)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    low = math.floor(min(values) / step)
    high = max(low + 1, math.ceil(max(values) / step))
    last, every = len(milestones) - 1, math.ceil(len(milestones) / MOST_LABELS)
    return Plot(
        [((high - level) / (high - low), figure(level * step)) for level in range(low, high + 1)],
        [(place / last, each.label * (place % every == 0)) for place, each in enumerate(milestones)],
        [[(n / last, (high - value / step) / (high - low)) for n, value in enumerate(line)] for line in chart.lines],
    )
