"""One side of the set-up screen: its team as it will play, who leads it, and why it may not play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from wargame.editions.base import Muster, Team
from wargame.engine.display import Blurb, Squad
from wargame.engine.players import COMMANDER, HUMAN, PLAYERS, RANDOM, RECRUIT, VETERAN
from wargame.engine.rules import Rules
from wargame.engine.scene import Scene
from wargame.engine.state import Model
from wargame.names import plural
from wargame.ui import theme
from wargame.ui.art.figures import portrait
from wargame.ui.canvas import Action, Canvas, Hotspot, Scroll

_ABOUT = {
    HUMAN: "You, or a friend at this computer.",
    RANDOM: "The computer, with no plan at all: it makes any legal move.",
    RECRUIT: "The computer, as an easy opponent.",
    VETERAN: "The computer, as a sound opponent.",
    COMMANDER: "The computer at its strongest. It thinks for longer.",
}
_MOST_FAULTS = 150


class LineUp(NamedTuple):
    """A team as it will play."""

    team: Team
    points: int
    size: int
    rows: list[tuple[Model, Blurb]]
    """Each squad's leader or else each model, with what to say about it."""
    adapted: bool


def squad_row(scene: Scene[Rules], squad: Squad) -> tuple[Model, Blurb]:
    return scene.state.models[squad.models[0]], Blurb(
        squad.name, f"{squad.role} · {plural(len(squad.models), 'model')}"
    )


def line_up(scene: Scene[Rules], side: int, team: Team, muster: Muster, adapted: bool) -> LineUp:
    models = scene.state.models
    if squads := [each for each in scene.rules.squads(scene, side) if each.listed]:
        rows = [squad_row(scene, each) for each in squads]
        return LineUp(team, muster.points, sum(len(each.models) for each in squads), rows, adapted)
    rows = list(zip((model for model in models if model.side == side), muster.models, strict=True))
    return LineUp(team, muster.points, len(rows), rows, adapted)


def describe(scene: Scene[Rules], model: Model) -> str:
    """Its datacard, as a tip."""
    card = scene.rules.datacard(scene, model)
    profile = "  ".join(f"{name}\N{NO-BREAK SPACE}{figure}" for name, figure in card.profile)
    weapons = (f"{name}: {text}" for name, text in card.weapons)
    return "\n".join(filter(None, (card.name, profile, *weapons, ", ".join(each.name for each in card.abilities))))


def draw_players(
    canvas: Canvas, side: int, at: FRect, chosen: str, pick: Callable[[str], object], wraps: bool = True
) -> float:
    """On two lines if one is too narrow and it `wraps`. Returns the height."""
    needs = {player: canvas.width_of(player.capitalize(), 12.5, True) + 14 for player in PLAYERS}
    fits = sum(needs.values()) + 4 * len(needs) <= at.width
    lines = [PLAYERS] if fits or not wraps else [PLAYERS[:3], PLAYERS[3:]]
    for number, players in enumerate(lines):
        x, slack = at.x, (at.width + 4 - sum(needs[player] for player in players)) / len(players)
        for player in players:
            rect = FRect(x, at.y + 34 * number, needs[player] + slack - 4, 30)
            spot = Hotspot(f"player:{side}:{player}", rect, partial(pick, player), _ABOUT[player])
            canvas.button(spot, player.capitalize(), chosen=player == chosen, size=12.5)
            x += needs[player] + slack
    return 34 * len(lines)


def draw_faults(
    canvas: Canvas, side: int, room: FRect, scroll: Scroll, faults: Sequence[str], lift: Action | None
) -> float:
    """At the foot of the room. `lift` turns open play on. Returns the top."""
    width, text = room.width - 24, "\n".join(faults)
    content = canvas.height_of(text, width, 12)
    height = 40 + min(content, _MOST_FAULTS, room.height - 130) + 40 * bool(lift)
    rect = FRect(room.x, room.bottom - height, room.width, height)
    canvas.box(rect, theme.INK, 6, theme.shade(theme.TONES["warning"], 0.55))
    canvas.text(
        "Not legal in this battle", (rect.x + 12, rect.y + 18), 13, theme.TONES["warning"], True, "midleft", width
    )
    area = FRect(rect.x, rect.y + 32, rect.width, height - 40 - 40 * bool(lift))
    top = scroll.watch(canvas, f"faults:{side}", area, content)
    with canvas.clipped(area):
        canvas.paragraph(text, (rect.x + 12, top), width, 12)
    if lift:
        spot = Hotspot(f"open play:{side}", FRect(rect.x + 10, rect.bottom - 40, rect.width - 20, 30), lift)
        spot.tip = "Lifts the limits on choosing a team, for every side."
        canvas.button(spot, "Make it open play", primary=True)
    return rect.y


def draw_models(
    canvas: Canvas, side: int, area: FRect, scroll: Scroll, rules: Rules, rows: Sequence[tuple[Model, Blurb]]
) -> Model | None:
    """Returns the one under the mouse."""
    top, room = scroll.watch(canvas, f"models:{side}", area, 37 * len(rows)), area.width - 60
    with canvas.clipped(area):
        for place, (model, (name, role)) in enumerate(rows):
            y = top + 37 * place + 18
            canvas.image(portrait(rules.figure(model), side, model.body, 15 * canvas.scale), (area.x + 20, y))
            canvas.text(name, (area.x + 48, y - 8), 13, bold=True, anchor="midleft", room=room)
            canvas.text(role, (area.x + 48, y + 8), 11.5, theme.MUTED, anchor="midleft", room=room)
    place = int((canvas.mouse[1] - top) // 37)
    return rows[place][0] if canvas.is_under_mouse(f"models:{side}") and 0 <= place < len(rows) else None
