"""Takes a lesson with the mouse."""

from tests.mouse import Mouse
from wargame.ui.learn.lessons import LessonsScreen


def begin(mouse: Mouse, edition):
    mouse.app.show(LessonsScreen(mouse.app, mouse.app.show_menu))
    mouse.frame()
    return mouse.click(f"lesson:{edition}")


def obey(mouse):
    """One click, on what the coach points at. Returns the title of what it said, or None while it points at nothing."""
    screen = mouse.screen
    if (target := screen.target) is None:
        mouse.frame()
        return None
    title = (screen.step or screen.coach.readings[0]).title
    if body := target.body:
        # Nobody hits the very middle.
        mouse.click_table((body.x - 0.25, body.y + 0.25, body.z))
    else:
        mouse.click(target.spot)
    return title


def follow(mouse, until=lambda: False):
    """Returns a title for each click."""
    said = []
    for _ in range(2000):
        if mouse.spot("quick battle") or until():
            return said
        said += filter(None, [obey(mouse)])
    raise AssertionError(f"the lesson is stuck at {said[-3:]}")
