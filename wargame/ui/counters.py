"""Controls for a whole number."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wargame.errors import DataError
from wargame.names import signed
from wargame.ui import theme
from wargame.ui.canvas import Canvas, Hotspot
from wargame.ui.text_field import text_field


def stepper(canvas: Canvas, name: str, rect: FRect, number: int, most: int, change: Callable[[int], object]) -> None:
    """A number from 1 up. The wheel turns it too, and with Shift a click is worth five."""

    def add(steps: float) -> None:
        change(max(1, min(most, number + round(steps) * (5 if canvas.shift else 1))))

    canvas.spot(Hotspot(name, rect, scroll=add, tip="The wheel changes it too."))
    canvas.text(str(number), rect.center, 14, bold=True, anchor="center")
    for word, sign, steps, x in (("fewer", "−", -1, rect.x), ("more", "+", 1, rect.right - rect.height)):
        action = partial(add, steps) if 1 <= number + steps <= most else None
        canvas.button(Hotspot(f"{name}:{word}", FRect(x, rect.y, rect.height, rect.height), action), sign, size=15)


def counter(canvas: Canvas, name: str, rect: FRect, value: int, span: range, change: Callable[[int], object]) -> None:
    """A number to type, or to step through the span."""
    least, most = span.start, span.stop - 1

    def typed(text: str) -> None:
        digits = text.replace(",", "").replace(" ", "").replace("−", "-")
        if not digits.removeprefix("-").isdecimal() or not least <= int(digits) <= most:
            raise DataError(f'"{text}" does not fit here. Type a whole number from {least:,} to {most:,}.')
        change(int(digits))

    side = min(rect.height, 34.0)
    field = rect.inflate(-2 * side - 4, 0)
    text_field(canvas, name, field, str(value), typed, size=rect.height * 0.48, longest=11)
    for word, step, x in (("less", -span.step, rect.x), ("more", span.step, rect.right - side)):
        new = max(least, min(most, value + step))
        spot = Hotspot(f"{name}:{word}", FRect(x, rect.y, side, rect.height), partial(change, new))
        spot.action = None if new == value else spot.action
        canvas.button(spot, signed(step)[0], size=15, fill=theme.BAR if rect.height < 30 else theme.CARD)
