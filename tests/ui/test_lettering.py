import pygame
import pytest

from wargame.ui import lettering
from wargame.ui.theme import WHITE

LETTERS = {
    "Latin": "ŁÉệß",
    "Greek": "Ωάλς",
    "Cyrillic": "ЖїҚя",
    "Chinese": "龍战戰队",
    "Japanese": "あア働ー",
    "Korean": "한글전쟁",
    "brackets": "「」【】",
    "half-width": "ｱｲｳｴ",
}


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("script", LETTERS)
def test_each_letter_has_a_shape_of_its_own(script, bold):
    """A font draws the same box for every letter that it lacks."""
    shapes = {pygame.image.tobytes(lettering.render(letter, 20, bold, WHITE), "RGBA") for letter in LETTERS[script]}
    assert len(shapes) == 4
