import numpy as np
import pytest

from tests.benchmarks.targets.playing import HORDES, Frame, afresh, drag_the_largest_squad, play_a_battle


@pytest.fixture
def report(figure):
    def note(title, frames, under=None):
        clock, processor = np.array([frame[:2] for frame in frames]).T * 1000
        figure(f"{title}, 99th percentile of {len(frames):,}", float(np.percentile(clock, 99)), "ms", under=under)
        figure("  on the processor", np.percentile(processor, 99), "ms")
        figure("  median", np.median(clock), "ms")
        figure("  worst", clock.max(), "ms")

    return note


def test_a_battle_of_two_hundred_models(figure, report):
    played = afresh(play_a_battle, "40k-third", HORDES)
    frames = [Frame(*each) for each in played["frames"]]
    computers = [frame for frame in frames if frame.computers]
    assert played["models"] >= 200 and sum(frame.moved_on for frame in computers) > 100
    thinking = [frame for frame in frames if frame.thinking and not frame.moved_on]
    report(f"Frames while the computer thinks, {played['models']} models", thinking, under=8)
    report("Frames of the computer's turns, with those that play its answers", computers, under=8)
    report("Frames of that whole battle", frames)
    figure("Autosave in its last turn: the most that a frame pays", 1000 * max(played["last saves"]), "ms", under=8)
    figure("  median", 1000 * np.median(played["last saves"]), "ms")
    lost, writing = 1000 * np.median(played["stalls"], axis=0)
    figure("  lost to the writer's thread, median", lost, "ms")
    figure("  the writer on the processor, with or without the interpreter lock", writing, "ms")
    figure("Memory in that battle, all processes at their peaks", played["megabytes"], "MB", under=400)


def test_dragging_thirty_models_through_their_own_army(report):
    report("Frames while a squad is dragged", afresh(drag_the_largest_squad), under=8)


@pytest.mark.parametrize(("edition", "name"), [("kill-team", "Kill Team"), ("shadow-war", "Shadow War")])
def test_a_quick_battle(report, edition, name):
    report(f"Frames of a {name} battle", afresh(play_a_battle, edition)["frames"])
