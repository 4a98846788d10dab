"""The pictures, fonts and sounds that a page may fetch."""

import io
import json
import wave
from collections.abc import Callable
from functools import partial

from archsim.files.assets import asset
from archsim.net.scene import step_cm
from archsim.render.kit.manifest import manifest_of
from archsim.render.kit.pictures import Pictures
from archsim.table import waveforms
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.model import Toy

FONTS = {"font-medium.otf": "fonts/Inter-Medium.otf", "font-bold.otf": "fonts/Inter-ExtraBold.otf"}
TYPES = {"json": "application/json", "png": "image/png", "jpg": "image/jpeg", "otf": "font/otf", "wav": "audio/wav"}


class ToyArt:
    """One toy's art. Each file is made when it is first asked for, and kept. Use it from one thread at a time."""

    def __init__(self, toy: Toy) -> None:
        geometry, pictures = geometry_of(toy), Pictures()
        manifest = manifest_of(geometry, pictures) | {"stepCm": step_cm(geometry), "sounds": list(waveforms.SOUNDS)}
        self._made: dict[str, bytes] = {}
        self._makers: dict[str, Callable[[], bytes]] = {
            "manifest.json": lambda: json.dumps(manifest, separators=(",", ":")).encode(),
            **{name: partial(pictures.encoded, name) for name in pictures.makers},
            **{name: asset(file).read_bytes for name, file in FONTS.items()},
            **{f"sound-{kind}.wav": partial(_sound, kind) for kind in waveforms.SOUNDS},
        }

    def get(self, name: str) -> tuple[bytes, str] | None:
        """The content and its type; None for an unknown name."""
        if name not in self._makers:
            return None
        if name not in self._made:
            self._made[name] = self._makers[name]()
        return self._made[name], TYPES[name.rpartition(".")[2]]


def _sound(kind: str) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(waveforms.RATE)
        sound.writeframes(waveforms.samples(kind))
    return file.getvalue()
