from itertools import combinations

import numpy as np
import pygame
import pytest

from tests.mouse import Mouse
from tests.ui.test_handling import moving, where
from wargame.engine.decisions import Interruption
from wargame.errors import DataError
from wargame.files.keys import NAMED, USUAL, Command
from wargame.files.settings import Ask, load_settings
from wargame.ui import theme
from wargame.ui.app import App
from wargame.ui.keymap import Keymap, code_of, name_of
from wargame.ui.palette import use_palette

DICHROMATS = {
    "no red": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "no green": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "no blue": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


@pytest.fixture(autouse=True)
def standard_colours_afterwards():
    yield
    use_palette(False)


def bind(mouse, command, key):
    return mouse.click("section:keys", f"key:{command}").key(key)


def test_every_setting_is_there_at_the_next_start(mouse):
    mouse.click("settings", "scale:150%", "screen:full screen", "colours:colour blind").hover("volume")
    mouse.press()
    mouse.release()
    bind(mouse.click("section:interruptions", "ask:2:tactics:always"), "ruler", pygame.K_m)
    kept = App(pygame.Surface((1280, 720))).settings
    assert (kept.scale, kept.full_screen, kept.colour_blind, kept.volume) == (150, True, True, 50)
    assert (kept.keys, kept.asks(2, Interruption.TACTIC)) == ({Command.RULER: "M"}, Ask.ALWAYS)


def test_f11_goes_to_full_screen_and_back(mouse):
    mouse.key(pygame.K_F11)
    assert load_settings().full_screen
    mouse.key(pygame.K_F11)
    assert not load_settings().full_screen


def test_twice_the_pixels_at_twice_the_scale_lay_out_alike():
    small = Mouse((1920, 1080)).click("settings", "scale:100%", "close", "saved games")
    large = Mouse((1920, 1080)).click("settings", "scale:200%", "close", "saved games")
    large.app.surface = pygame.Surface((3840, 2160))
    large.frame()
    assert (small.app.canvas.scale, large.app.canvas.scale) == (1, 2)
    assert small.app.canvas.area == large.app.canvas.area
    assert small.spot("back").rect == large.spot("back").rect


def test_a_scale_too_large_for_the_window_pushes_nothing_out(mouse):
    canvas = mouse.click("settings", "scale:200%").app.canvas
    assert "room for 88%, so that is in use" in mouse.words()
    for name in ("section:interruptions", "section:keys", "close"):
        mouse.click(name)
        assert all(mouse.app.surface.get_rect().contains(canvas.pixels(spot.rect)) for spot in canvas.hotspots)
        assert all(spot.rect.width > 20 < spot.rect.height for spot in canvas.hotspots)


def pixels_of(mouse, colour):
    table = pygame.surfarray.array3d(mouse.app.surface.subsurface(mouse.screen.camera.viewport)).astype(int)
    return (np.abs(table - colour).max(axis=2) < 8).sum()


def test_the_palette_changes_in_mid_battle(mouse):
    before = theme.side_colour(1)
    assert pixels_of(moving(mouse), before) > 20
    mouse.click("menu", "settings", "colours:colour blind", "close", "close")
    assert pixels_of(mouse, before) == 0
    assert pixels_of(mouse, theme.side_colour(1)) > 20


def nearest_two(colours, eye):
    """In CIELAB, through Machado's model of that eye."""
    x, y, z = np.cbrt(XYZ @ np.clip(np.array(DICHROMATS[eye]) @ (np.array(colours).T / 255) ** 2.2, 0.002, 1))
    return min(np.linalg.norm(a - b) for a, b in combinations(np.array([116 * y, 500 * (x - y), 200 * (y - z)]).T, 2))


@pytest.mark.parametrize("eye", DICHROMATS)
def test_the_colour_blind_palette_keeps_sides_and_tones_apart(eye):
    use_palette(True)
    assert nearest_two(theme.SIDES, eye) > 22
    assert nearest_two(list(theme.TONES.values()), eye) > 28


def test_a_new_key_acts_and_is_on_the_button_and_the_old_one_does_nothing(mouse):
    moving(mouse).click("menu", "settings")
    bind(bind(mouse, "ruler", pygame.K_m), "close-up", pygame.K_F5).click("close", "close")
    assert "Ruler M" in mouse.words()
    assert not mouse.key(pygame.K_r).screen.hand.measuring
    assert mouse.key(pygame.K_m).screen.hand.measuring
    assert mouse.key(pygame.K_F5).screen.camera.zoom > 1


def test_ctrl_z_undoes_whatever_has_its_key(mouse):
    moving(bind(mouse.click("settings"), "ruler", pygame.K_z).click("close")).drag((5, 11, 0), (9, 13, 0))
    assert "Undo R" in mouse.wait().words()
    assert where(mouse.key(pygame.K_z, pygame.KMOD_CTRL)) == (5, 11)


def test_a_key_in_use_is_swapped_and_a_reset_puts_both_back(mouse):
    bind(mouse.click("settings"), "ruler", pygame.K_e)
    assert load_settings().keys == {Command.RULER: "E", Command.PASS: "R"}
    assert "E was in use" in mouse.words()
    mouse.click("reset keys")
    assert load_settings().keys == {}


@pytest.mark.parametrize("key", [pygame.K_F1, pygame.K_F11, pygame.K_3, pygame.K_LSHIFT])
def test_a_key_with_a_fixed_job_is_refused(mouse, key):
    assert "cannot be used" in bind(mouse.click("settings"), "ruler", key).words()
    assert mouse.key(pygame.K_ESCAPE).spot("key:ruler")
    assert mouse.app.settings.keys == {}


def test_every_command_can_be_bound_in_the_window(mouse):
    mouse.click("settings", "section:keys")
    assert all(mouse.spot(f"key:{command}") for command in Command)


def test_keys_and_their_names_match():
    assert all(name_of(code_of(name)) == name for name in (*NAMED, *USUAL.values(), "Ö", "ß", "Я"))


def test_only_a_widgets_own_key_is_reworded():
    keys = Keymap({Command.CLOSE_UP: "Q", Command.FLOOR_UP: "U"})
    assert keys.worded("Squad (E), close-up  (F)", pygame.K_f) == "Squad (E), close-up  (Q)"
    assert keys.worded("Squad (F)", None) == "Squad (F)"
    assert keys.worded("This floor (Page Up, Page Down)", pygame.K_PAGEUP) == "This floor (U, Page Down)"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('keys = { ruler = "e" }', '"pass" and "ruler" both have the key E'),
        ('keys = { ruler = "3" }', "cannot be bound"),
        ('keys = { ruler = "Page Upp" }', "Page Up"),
        ("scale = 300", "200"),
    ],
)
def test_a_bad_setting_is_named(home, line, cause):
    home.mkdir()
    (home / "settings.toml").write_text(f'format = "wargame-settings"\nversion = 1\n{line}')
    with pytest.raises(DataError, match=cause):
        load_settings()
