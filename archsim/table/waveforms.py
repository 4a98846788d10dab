"""Every sound of the game, synthesised. A front end plays the one that an event's kind names."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]
Mode = tuple[float, float, float]  # a pitch in Hz, its strength, and the seconds in which it falls to 1/e
RATE = 44100  # samples a second
MIDDLE_C_HZ = 261.63

# A thin plastic wall rings briefly, at pitches that share no harmony. The lowest of a cup's is the air inside it.
_PIECE = ((820, 0.55, 0.011), (1730, 1, 0.008), (2890, 0.7, 0.006), (4410, 0.4, 0.004))
_CUP = ((390, 1, 0.022), (745, 0.7, 0.016), (1240, 0.6, 0.012), (2130, 0.35, 0.008), (3350, 0.2, 0.005))
_TABLE = ((96, 1, 0.05), (171, 0.8, 0.036), (283, 0.5, 0.024))
_DIE = ((240, 0.5, 0.014), (1310, 0.7, 0.007), (2480, 1, 0.006), (3920, 0.5, 0.004))
# The modes of a note, with pitches as multiples of its own.
_MARIMBA = ((1, 1, 0.11), (3.93, 0.25, 0.035), (9.2, 0.06, 0.012))
_CHIME = ((1, 1, 0.2), (2, 0.25, 0.12), (3.01, 0.16, 0.07), (5.4, 0.05, 0.03))


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float32) / np.float32(RATE)


def _struck(modes: Sequence[Mode], scrape: float = 0.0, pitch: float = 1.0) -> Wave:
    """`scrape` is the strength of the noise of the blow itself."""
    time = _times(5 * max(decay_s for _, _, decay_s in modes))
    wave = np.zeros_like(time)
    for hertz, strength, decay_s in modes:
        wave += strength * np.sin(2 * np.pi * hertz * pitch * time) * np.exp(-time / decay_s)
    if scrape:
        noise = np.convolve(np.random.default_rng(1).normal(size=len(time)), np.hanning(7) / 3, "same")
        wave += scrape * noise * np.exp(-30 * time / time[-1])
    wave *= np.minimum(time / 0.0004, 1) * np.minimum(5 - 5 * time / time[-1], 1)  # or its ends would pop
    return wave


def _mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its own time, in seconds."""
    wave = np.zeros(max(round(start_s * RATE) + len(part) for start_s, part in parts), np.float32)
    for start_s, part in parts:
        wave[round(start_s * RATE) :][: len(part)] += part
    return wave


def _hertz(semitones: float) -> float:
    return float(MIDDLE_C_HZ * 2 ** (semitones / 12))


def _tune(voice: Sequence[Mode], beat_s: float, *notes: int) -> Wave:
    """Notes are in semitones above middle C."""
    return _mixed(*((beat * beat_s, _struck(voice, pitch=_hertz(note))) for beat, note in enumerate(notes)))


def _horn(seconds: float, note: float, slide: float = 0.0) -> Wave:
    """A toy trumpet, which is brightest when it is loudest. It slides by this many semitones."""
    time = _times(seconds)
    pitch = _hertz(note) * 2 ** ((slide * (time / seconds) ** 2 + 0.5 * time * np.sin(36 * time)) / 12)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    swell = np.minimum(time / 0.025, 1) * np.minimum((seconds - time) / (0.45 * seconds), 1)
    wave: Wave = np.sum([np.sin(k * phase) * swell ** (1 + k / 3) / k for k in range(1, 8)], axis=0)
    return wave


def _creak() -> Wave:
    """Two faces stick and slip, ever faster, and each slip rings the cup."""
    rng, slip = np.random.default_rng(3), _struck([(hertz * 1.5, size, decay / 5) for hertz, size, decay in _CUP])
    shares = np.linspace(0.02, 1, 30) ** 0.72 + rng.normal(0, 0.003, 30)
    return _mixed(*((0.3 * at, slip * (0.15 + np.sin(3 * at)) * rng.uniform(0.6, 1)) for at in shares.tolist()))


def _rattle() -> Wave:
    """Dice knock together as they leave the hand."""
    knocks = ((0, 0.6, 1.3), (0.028, 1, 1.5), (0.071, 0.7, 1.22), (0.098, 0.5, 1.42), (0.15, 0.3, 1.34))
    return _mixed(*((at_s, size * _struck(_DIE[1:], 0.5, pitch)) for at_s, size, pitch in knocks))


def _win() -> Wave:
    call = ((0.11 * beat, _horn(0.12, note)) for beat, note in enumerate((7, 12, 16)))
    chord = ((0.36, 0.55 * _horn(0.8, note)) for note in (12, 16, 19))
    return _mixed(*call, *chord, (0.36, 0.5 * _tune(_CHIME, 0.07, 24, 28, 31, 36)))


def _lose() -> Wave:
    return _mixed((0, _horn(0.27, -2)), (0.3, _horn(0.27, -3)), (0.6, _horn(0.27, -4)), (0.9, _horn(0.75, -5, -1.2)))


def _rival() -> Wave:
    stabs = ((0, 0.13, -3), (0.15, 0.13, -3), (0.3, 0.5, 3))
    horns = ((at_s, _horn(seconds, note + up)) for at_s, seconds, note in stabs for up in (0, 7))
    return _mixed(*horns, (0.3, _struck(_TABLE)))


# Each sound's peak, and how it is made. The peaks leave room for the many sounds of a fall to add up.
SOUNDS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "click": (0.5, lambda: _struck(_PIECE, 0.7)),
    "touch": (0.6, lambda: _struck(_PIECE[:2], 0.15)),
    "knock": (0.5, lambda: _struck(_CUP, 0.8)),
    "crash": (0.5, lambda: np.tanh(_struck(_TABLE + _CUP + _PIECE, 1.2) / 1.5)),
    "creak": (0.34, _creak),
    "dice": (0.42, _rattle),
    "bounce": (0.55, lambda: _struck(_DIE, 0.7)),
    "button": (0.16, lambda: _struck(((620, 1, 0.012), (1480, 0.4, 0.005)))),
    "tick": (0.4, lambda: _struck(((1050, 1, 0.014), (2700, 0.3, 0.006)), 0.1)),
    "time_up": (0.22, lambda: _mixed((0, _horn(0.16, -8)), (0.19, _horn(0.36, -8)))),
    "turn": (0.26, lambda: _tune(_MARIMBA, 0.11, 7, 12)),
    "praise": (0.28, lambda: _tune(_CHIME, 0.065, 19, 24, 28)),
    "miss": (0.2, lambda: _mixed((0, _horn(0.12, 3)), (0.16, _horn(0.28, -1, -2)))),
    "rival": (0.38, _rival),
    "win": (0.45, _win),
    "lose": (0.24, _lose),
    "star": (0.38, lambda: _tune(_CHIME, 0.045, 24, 31)),
    "bell": (0.4, lambda: _struck(((1320, 1, 0.24), (1326, 0.4, 0.24), (2650, 0.5, 0.15), (3560, 0.3, 0.08)), 0.1)),
}


@cache
def waveform(name: str) -> Wave:
    """It is made when it is first asked for."""
    peak, make = SOUNDS[name]
    wave = make()
    return np.asarray(peak * wave / abs(wave).max(), np.float32)


def samples(name: str, pitch: float = 1.0) -> bytes:
    """Signed 16-bit mono at RATE. A lower pitch is slower too, as on a tape."""
    wave = waveform(name)
    played = np.interp(np.arange(0, len(wave), pitch), np.arange(len(wave)), wave)
    return bytes((32767 * played).astype(np.int16))
