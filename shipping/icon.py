"""The program's icon: a leader's star on the objective marker that is the window's icon."""

import io
import struct
from functools import cache

import pygame

from wargame.ui.art.pen import Pen, star
from wargame.ui.theme import GOLD, INK

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


@cache
def _drawing() -> Pen:
    pen = Pen(1024)
    for size, colour in ((1.0, INK), (0.95, GOLD), (0.76, INK)):
        pen.shape([(size, 0), (0, size), (-size, 0), (0, -size)], colour)
    pen.shape(star((0, 0), 0.44), GOLD)
    return pen


def png(pixels: int) -> bytes:
    file = io.BytesIO()
    pygame.image.save(_drawing().shrunk(pixels), file, "png")
    return file.getvalue()


def ico() -> bytes:
    """A header, a directory and the pictures. A side of 256 is written as 0."""
    head, body = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    start = len(head) + 16 * len(_ICO_SIZES)
    for size in _ICO_SIZES:
        picture = png(size)
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), start + len(body))
        body += picture
    return head + body


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(content)) + content


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, png(size)) for kind, size in _ICNS_SIZES.items()))
