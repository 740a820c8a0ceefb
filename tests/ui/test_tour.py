"""`python -m tests.tour FOLDER` makes the same tour in larger windows too."""

import pytest

from tests.tour import LEGS, WINDOWS, Tour, importing


@pytest.mark.parametrize("leg", LEGS, ids=lambda leg: leg.__name__)
def test_on_no_screen_does_a_widget_leave_the_smallest_window_or_cover_another(leg, monkeypatch):
    tour = Tour(monkeypatch, {min(WINDOWS): None}).go(leg)
    assert tour.stops and not tour.faults


def test_each_stop_is_pictured_in_each_window_at_its_scale(monkeypatch, tmp_path):
    pictures = {}

    def photograph(tour, path):
        pictures[path.name] = tour.app.surface.size, round(tour.app.canvas.scale, 2)

    monkeypatch.setattr(Tour, "photograph", photograph)
    tour = Tour(monkeypatch, folder=tmp_path).go(importing)
    assert len(pictures) == 3 * len(tour.stops) and not tour.faults
    assert pictures["file-dialog-2160.png"] == ((3840, 2160), 2)
