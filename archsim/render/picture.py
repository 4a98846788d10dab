"""A still picture of the toy, with no words on it. It needs no display."""

import io
import os
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief
from archsim.files.kinds import PICTURE
from archsim.files.writing import write_output
from archsim.game.game import Game
from archsim.game.record import Record
from archsim.game.record_file import as_record
from archsim.physics.world import World
from archsim.render.art.camera import Camera
from archsim.render.art.painter import Painter
from archsim.render.paint.canvas import Canvas
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.position.poses import Poses, as_built, placed
from archsim.toy.shape.plane import Points
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import as_toy

SMALLEST, LARGEST = 16, 4096  # pixels a side
MARGIN = 0.07  # left clear around the toy, as a share of the picture's shorter side
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".pdf")


def picture(
    thing: World | Game | Record | Toy | PathLike, path: PathLike | None = None, *, size: tuple[int, int] = (960, 600)
) -> NDArray[np.uint8]:
    """The toy as RGB pixels, with the axes (height, width, 3). With a `path`, it is written there too.

    A world or game is shown as it is now, a record at its last step, and a toy as built. `size` is (width, height).
    """
    width, height = _checked_size(size)
    file_format = None if path is None else _format_of(path)
    toy, poses = _position(thing)

    canvas = Canvas(pygame.Surface((width, height), depth=32))
    inside = canvas.box.grown(-MARGIN * min(canvas.box.width, canvas.box.height))
    camera = Camera.around(_extent(geometry_of(toy), poses), inside)
    painter = Painter(toy, camera, moving=False)
    painter.room(canvas)
    painter.draw(canvas, poses)

    image = canvas.image()
    if path is not None:
        encoded = io.BytesIO()
        image.save(encoded, file_format, **({"quality": 92} if file_format == "JPEG" else {}))
        write_output(path, encoded.getvalue(), PICTURE)
    return np.array(image)


def _checked_size(size: object) -> tuple[int, int]:
    sides = arguments.listed(size, "size")
    if len(sides) != 2:
        raise InputError(f"size must be (width, height) in pixels, not {brief(size)}.")
    return arguments.whole(sides[0], "width", SMALLEST, LARGEST), arguments.whole(sides[1], "height", SMALLEST, LARGEST)


def _format_of(path: PathLike) -> str:
    suffix = arguments.path(path, "The picture's file").suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"Cannot write a picture to {path}: the name must end in one of {', '.join(SUFFIXES)}.")
    return Image.registered_extensions()[suffix]


def _position(thing: object) -> tuple[Toy, Poses]:
    if isinstance(thing, str | os.PathLike):
        thing = _opened(arguments.path(thing, "The thing to picture"))
    match thing:
        case World():
            return thing.toy, thing.poses()
        case Game():
            return thing.toy, thing.world.poses()
        case Record():
            return thing.toy, thing.steps[-1].poses
        case Toy():
            return thing, as_built(geometry_of(thing))
    raise InputError(f"{brief(thing)} cannot be pictured. Give a World, a Game, a Record, a Toy or the path of a file.")


def _opened(path: Path) -> Toy | Record:
    """A toy is a TOML file, or a bare word that names no file."""
    is_toy = path.suffix.lower() == ".toml" or (str(path) == path.stem and not os.path.isfile(path))  # noqa: PTH113 (never raises)
    return as_toy(str(path)) if is_toy else as_record(path)


def _extent(geometry: Geometry, poses: Poses) -> Points:
    """Every corner of everything on the table, and the table under it."""
    outlines = [placed(outline, poses.base) for outline in (geometry.base_outline, *geometry.starters)]
    outlines += [placed(block.hull, pose) for block, pose in zip(geometry.blocks, poses.blocks, strict=True)]
    outlines += [placed(shape.outline, pose) for shape, pose in zip(geometry.shapes, poses.pieces, strict=True)]
    corners = np.concatenate([*outlines, [complex(poses.base[0], 0)]])
    present: Points = corners[~np.isnan(corners)]
    return present
