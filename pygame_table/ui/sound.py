"""Quiet sounds, synthesised at start. With no audio device the table is simply silent."""

from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray

Effect = Literal["deal", "flip", "chip", "press", "refuse", "win", "lose", "hit", "fanfare"]
Wave = NDArray[np.float64]

_RATE = 44100
_VOLUME = 0.16


def _notes(*pitches: float, apart: float, decay: float) -> Wave:
    time = np.arange(int(_RATE * (apart * len(pitches) + 6 * decay))) / _RATE
    wave = np.zeros_like(time)
    for place, pitch in enumerate(pitches):
        since = np.maximum(time - place * apart, 0)
        tone = np.sin(2 * np.pi * pitch * since) + 0.3 * np.sin(4 * np.pi * pitch * since)
        wave += tone * np.exp(-since / decay) * np.minimum(since / 0.002, 1)
    return wave / float(np.abs(wave).max())


def _swish(seconds: float, dullness: int) -> Wave:
    noise = np.random.default_rng(0).uniform(-1, 1, int(_RATE * seconds))
    share = np.linspace(0, 1, len(noise))
    wave = np.convolve(noise, np.hanning(dullness), "same") * share * (1 - share) ** 3
    return np.asarray(wave / np.abs(wave).max())


def _waves() -> dict[Effect, Wave]:
    return {
        "deal": 0.6 * _swish(0.14, 9),
        "flip": 0.7 * _swish(0.07, 20),
        "chip": 0.6 * _notes(2900, 3500, 3150, apart=0.028, decay=0.006),
        "press": 0.4 * _notes(900, apart=0, decay=0.012),
        "refuse": 0.7 * _notes(220, 196, apart=0.1, decay=0.04),
        "win": _notes(523.3, 659.3, 784, 1046.5, apart=0.09, decay=0.2),
        "hit": 0.8 * _notes(1046.5, 1568, apart=0.08, decay=0.12),
        "fanfare": _notes(*[392, 523.3, 659.3, 784] * 2, 1046.5, 1318.5, apart=0.11, decay=0.35),
        "lose": 0.45 * _notes(329.6, 261.6, apart=0.14, decay=0.13),
    }


class Sounds:
    def __init__(self, *, muted: bool = False) -> None:
        self.muted = muted
        self._sounds: dict[Effect, pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        for effect, wave in _waves().items():
            samples = (wave * _VOLUME * 32767).astype(np.int16)
            self._sounds[effect] = pygame.mixer.Sound(buffer=samples.tobytes())

    def play(self, effect: Effect) -> None:
        if not self.muted and effect in self._sounds:
            self._sounds[effect].play()

    def close(self) -> None:
        if self._sounds:
            self._sounds.clear()
            pygame.mixer.quit()
