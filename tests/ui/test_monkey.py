"""A short run. `tests/benchmarks/test_monkey.py` has the long one."""

from pygame import FRect, Surface

from tests.monkey import Monkey, overlaps
from wargame.ui.canvas import Canvas, Hotspot


def test_random_input_raises_nothing_and_no_widget_leaves_the_window_or_covers_another(monkeypatch):
    monkey = Monkey(1, monkeypatch).roam(30)
    assert not monkey.faults
    assert len(monkey.seen) >= 10 and monkey.seen["PlacingScreen"]


def test_the_layout_check_tells_an_overlap_from_a_button_on_its_row():
    canvas = Canvas(Surface((1440, 810)))
    for name, rect in {"row": (0, 0, 200, 40), "button": (150, 5, 40, 30), "next row": (0, 36, 200, 40)}.items():
        canvas.spot(Hotspot(name, FRect(rect), print))
    assert list(overlaps(canvas)) == ["next row covers row"]
