"""Works a campaign's screens with the mouse."""

import pygame

from tests.campaigning import campaign_of
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.files.campaigns import Kept

_LISTS = {
    "option": "alternatives",
    "dossier": "dossiers",
    "blank": "form",
    "figure": "figures",
    "pick": "picker",
    "row": "rows",
    "add": "recruits",
}


def click(mouse, *names):
    """Each is scrolled into view first."""
    for name in names:
        for notches in (50, *[-2] * 60):
            spot = mouse.spot(name)
            if spot is None or spot.rect.height > 12:
                break
            lists = (_LISTS.get(name.partition(":")[0]), "options")
            rect = next(filter(None, map(mouse.spot, lists))).rect
            mouse.move((rect.centerx * mouse.app.canvas.scale, rect.centery * mouse.app.canvas.scale))
            mouse.wheel(notches)
        mouse.click(name)
    return mouse


def type_in(mouse, name, text):
    click(mouse, name).frame(pygame.Event(pygame.TEXTINPUT, text=text))
    return mouse.key(pygame.K_RETURN)


def campaign(mouse):
    return mouse.screen.sitting.campaign


def on_disk(mouse):
    return Kept.open(mouse.screen.sitting.kept.folder).campaign


def open_saved(mouse, started):
    """From the main menu."""
    return settle(mouse.click("campaigns", f"open:{Kept.new(started).folder.name}"))


def open_new(mouse, edition, *teams, players=("human", "recruit"), **options):
    """As far as the first lull."""
    open_saved(mouse, campaign_of(edition, *teams, players=players, **options))
    return go_to(mouse, Lull)


def settle(mouse):
    """Lets the computer do all that it has to. The frames between are not drawn."""
    while not mouse.screen.sitting.waits:
        mouse.screen.update(0.05)
    mouse.frame()
    assert not mouse.app.message
    return mouse


def step(mouse):
    """Skips the walk, or takes the suggestion."""
    names = "hand over", "skip", "next", "confirm", "suggested", "unchanged", "begin"
    return settle(mouse.click(next(name for name in names if mouse.spot(name))))


def go_to(mouse, kind):
    """As far as a question of this kind that is on show, or the end."""
    while True:
        question, sitting = campaign(mouse).pending, mouse.screen.sitting
        if not sitting.walking and not mouse.spot("hand over"):
            if question is None or isinstance(question, kind):
                return mouse
            assert not isinstance(question, Fight), f"a battle comes before a {kind.__name__}"
        step(mouse)
