"""Short sounds, made from sines and noise when each is first needed."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import cached_property

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 44_100
AT_ONCE = 2
"""A frame at instant speed can hold a whole turn, which would be a din."""
Wave = NDArray[np.float64]


class Sound(Enum):
    """The most telling first."""

    VICTORY = auto()
    BLAST = auto()
    CASUALTY = auto()
    FLAME = auto()
    SHOT = auto()
    MELEE = auto()
    TURN = auto()
    DICE = auto()
    CLICK = auto()


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _fading(wave: Wave, attack: float = 0.002) -> Wave:
    """It starts and ends in silence, or the speaker would pop."""
    share = np.linspace(0, 1, len(wave))
    return wave * np.minimum(1, _times(len(wave) / RATE) / attack) * np.exp(-4 * share) * (1 - share)


def _tone(pitch: float, seconds: float, to: float | None = None) -> Wave:
    """It slides `to` another pitch."""
    pitches = np.geomspace(pitch, to or pitch, len(_times(seconds)))
    return _fading(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def _noise(pitch: float, seconds: float, attack: float = 0.002) -> Wave:
    """Within about an octave of the pitch."""
    count = len(_times(seconds))
    octaves = np.log2(np.maximum(1, np.fft.rfftfreq(count, 1 / RATE)) / pitch)
    white = np.random.default_rng(round(pitch)).standard_normal(count)
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves**2)), count)
    return _fading(band / np.abs(band).max(), attack)


def _mix(*parts: tuple[float, float, Wave]) -> Wave:
    """Each is its start in seconds, its loudness and its wave."""
    mixed = np.zeros(max(round(start * RATE) + len(wave) for start, _, wave in parts))
    for start, loudness, wave in parts:
        mixed[round(start * RATE) :][: len(wave)] += loudness * wave
    return mixed


def _bell(pitch: float, seconds: float) -> Wave:
    return _mix((0, 1, _tone(pitch, seconds)), (0, 0.25, _tone(2 * pitch, seconds / 2)))


def _dice() -> Wave:
    bounces = ((0, 1, 1500), (0.05, 0.7, 1900), (0.11, 0.8, 1300), (0.15, 0.45, 2100), (0.18, 0.3, 1700))
    return _mix(*((at, loud, _noise(pitch, 0.03) + 0.5 * _tone(pitch / 2, 0.03)) for at, loud, pitch in bounces))


def _melee() -> Wave:
    ring = ((0.01, 0.35 / (place + 1), _tone(pitch, 0.25)) for place, pitch in enumerate((1180, 1730, 2590)))
    return _mix((0, 1, _noise(1400, 0.06)), (0, 0.6, _tone(190, 0.09, 120)), *ring)


def _victory() -> Wave:
    notes = ((0, 392.0, 0.4), (0.14, 523.3, 0.4), (0.28, 659.3, 0.4), (0.44, 784.0, 1.0), (0.44, 523.3, 1.0))
    return _mix(*((at, 1, _bell(pitch, seconds)) for at, pitch, seconds in notes))


_RECIPES: dict[Sound, tuple[float, Callable[[], Wave]]] = {
    Sound.CLICK: (0.12, lambda: _tone(880, 0.04, 620)),
    Sound.DICE: (0.25, _dice),
    Sound.SHOT: (0.35, lambda: _mix((0, 1, _noise(1100, 0.16)), (0, 0.7, _tone(260, 0.12, 80)))),
    Sound.FLAME: (0.3, lambda: _mix((0, 1, _noise(450, 0.6, 0.15)), (0.05, 0.3, _noise(2200, 0.5, 0.1)))),
    Sound.BLAST: (
        0.5,
        lambda: _mix((0, 1, _noise(170, 0.8)), (0, 0.7, _tone(110, 0.5, 40)), (0, 0.4, _noise(900, 0.2))),
    ),
    Sound.MELEE: (0.3, _melee),
    Sound.CASUALTY: (0.35, lambda: _mix((0, 1, _tone(250, 0.32, 110)), (0.1, 0.6, _noise(220, 0.15)))),
    Sound.TURN: (0.22, lambda: _mix((0, 1, _bell(440, 0.4)), (0.11, 1, _bell(587.3, 0.55)))),
    Sound.VICTORY: (0.35, _victory),
}
"""Each with its peak, where 1 is the most that a speaker gives."""


def samples_of(sound: Sound) -> NDArray[np.int16]:
    peak, recipe = _RECIPES[sound]
    wave = recipe()
    return np.asarray(wave * (peak * 32_767 / np.abs(wave).max()), dtype=np.int16)


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA writes its complaints straight to the process's standard error."""
    try:
        usual = os.dup(2)
    except OSError:
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(usual, 2)
        os.close(usual)


class Speaker:
    """The audio device is opened for the first sound. Without one, nothing is heard and nothing is said."""

    def __init__(self) -> None:
        self._made: dict[Sound, pygame.mixer.Sound] = {}

    @cached_property
    def works(self) -> bool:
        with _hushed(), suppress(pygame.error):
            pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
            return True
        return False

    def play(self, sounds: Collection[Sound], volume: int) -> None:
        """`volume` is out of 100."""
        if not (sounds and volume and self.works):
            return
        for sound in [each for each in Sound if each in sounds][:AT_ONCE]:
            if sound not in self._made:
                self._made[sound] = pygame.mixer.Sound(buffer=samples_of(sound).tobytes())
            made = self._made[sound]
            if made.get_num_channels() < AT_ONCE:
                made.set_volume((volume / 100) ** 1.5)
                made.play()
