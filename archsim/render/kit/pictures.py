"""Pictures by name. Each is made only when it is asked for."""

import io
import math
import string
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

import pygame
from PIL import Image

from archsim.base.names import is_bot
from archsim.render.art import dice, faces, logo
from archsim.render.art.characters import BOTS
from archsim.render.art.pieces import GLOW, piece_sprite
from archsim.render.paint import room, sprites, theme
from archsim.render.paint.turning import Sprite
from archsim.table.tumble import TUMBLE_S
from archsim.toy.spec.model import Toy

# In pixels. Nothing comes near the 4096 a side that an old phone can take.
SPRITE_RADII = 32, 64, 128, 256, 448
ROOMS = (540, 1170), (600, 960), (800, 800), (1280, 720), (1400, 640)
FACE_RADIUS, KIND_SIDE, DIE_HALF_SIDE = 64, 160, 56
THROW_STEPS_A_SECOND = 120
INITIALS = frozenset(string.ascii_uppercase + string.digits)  # A person with another is shown with their seat's number.


def face_name(player: str) -> str:
    """What stands for this player in the names of their faces."""
    if is_bot(player):
        return player.removeprefix("bot:") if player in BOTS else "robot"
    return f"person_{letter}" if (letter := faces.initial(player)) in INITIALS else "person"


class Pictures:
    """Each method offers some pictures, and returns what a front end must know to use them."""

    def __init__(self) -> None:
        self.makers: dict[str, Callable[[], pygame.Surface]] = {}
        self.sprites: list[dict[str, Any]] = []
        self._numbers: dict[Sprite, int] = {}

    def encoded(self, name: str) -> bytes:
        surface, file = self.makers[name](), io.BytesIO()
        image = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
        if name.endswith(".jpg"):
            image.convert("RGB").save(file, "JPEG", quality=93, subsampling=0)
        else:
            image.save(file, "PNG", compress_level=4)
        return file.getvalue()

    def sprite(self, sprite: Sprite, largest_radius: int = SPRITE_RADII[-1]) -> int:
        """Its place in `sprites`, which gives its pictures from the smallest, each with its pixels a unit."""
        if sprite not in self._numbers:
            number = self._numbers[sprite] = len(self.sprites)
            sizes = {f"sprite-{number}-{r}.png": r / sprite.radius for r in SPRITE_RADII if r <= largest_radius}
            self.makers |= {name: partial(sprite.make, size) for name, size in sizes.items()}
            centre = sprite.centre.real, sprite.centre.imag
            self.sprites.append({"centre": centre, "radius": sprite.radius, "sizes": list(sizes.items())})
        return self._numbers[sprite]

    def rooms(self) -> list[dict[str, Any]]:
        """For screens of several shapes."""
        # Past their caches, which hold only the window's own.
        wall, table = room.wall.__wrapped__, room.table_top.__wrapped__
        return [
            {
                "width": width,
                "height": height,
                "wall": self._offer(f"wall-{width}.jpg", wall, width, height),
                "table": self._offer(f"table-{width}.jpg", table, width, height),
            }
            for width, height in ROOMS
        ]

    def shadow(self) -> str:
        return self._offer("shadow.png", sprites.shadow, 384, 128, 1.0)

    def die(self, toy: Toy, die: int) -> dict[str, Any]:
        """Pose p, from 1, is in a row of squares: the face's `landing` if that has p of them, else `tumble`."""
        landing = range(1, math.ceil(dice.LAST_TURN_S * dice.POSES_A_SECOND))
        tumble = range(landing.stop, dice.pose_of(die, TUMBLE_S) + 1)
        sides: Sequence[dice.Face] = toy.dice.colours if die == dice.COLOUR_DIE else toy.dice.numbers
        shown = [None, *dict.fromkeys(sides)]
        return {
            "halfSide": DIE_HALF_SIDE,
            "blurredHalfSide": dice.BLURRED_PIXELS,
            "landingPoses": len(landing),
            "shadow": self._offer(f"die-{die}-shadow.png", dice.shadow_sprite, die, DIE_HALF_SIDE),
            "tumble": self._offer(f"die-{die}-tumble.png", _poses, toy, die, None, tumble),
            "faces": [
                {
                    "face": face,
                    "rest": self._offer(f"die-{die}-{index}.png", dice.die_sprite, toy, die, face, DIE_HALF_SIDE),
                    "landing": self._offer(f"die-{die}-{index}-landing.png", _poses, toy, die, face, landing),
                }
                for index, face in enumerate(shown)
            ],
            "throw": [_thrown(die, step) for step in range(round(TUMBLE_S * THROW_STEPS_A_SECOND) + 1)],
        }

    def offer_ornaments(self, toy: Toy) -> None:
        """What is shown around the scene, under names that a front end can work out."""
        players = {face_name(player): player for player in (*BOTS, "bot:", "", *INITIALS)}
        for (face, player), seat, mood in product(players.items(), range(len(theme.SEATS)), faces.EXPRESSIONS):
            shown = player or f"Player {seat + 1}"
            self._offer(f"face-{face}-{seat}-{mood}.png", faces.face_sprite, shown, seat, FACE_RADIUS, mood)
        for kind in range(len(toy.pieces)):
            self._offer(f"kind-{kind}.png", _kind, toy, kind)
        for colour in theme.PAINTS:
            self._offer(f"symbol-{colour}.png", sprites.emblem, tuple(dice.symbol(toy, colour)), 48, theme.DARK)
        self._offer("trophy.png", faces.trophy_sprite, 128)
        self._offer("logo.png", logo.logo_sprite, 150)
        self._offer("icon.png", logo.window_icon, 2)

    def _offer(self, name: str, make: Callable[..., pygame.Surface], *arguments: object) -> str:
        self.makers[name] = partial(make, *arguments)
        return name


def _thrown(die: int, step: int) -> tuple[int, float, float, float]:
    """Its pose, how far it is from its place, rightwards and downwards, and its height, in half sides."""
    left_s = TUMBLE_S - step / THROW_STEPS_A_SECOND
    pose = dice.pose_of(die, left_s)
    ground, height = dice.flight(die, left_s, pose) if pose else (0j, 0.0)
    return pose, round(ground.real, 3), round(ground.imag, 3), round(height, 3)


def _poses(toy: Toy, die: int, face: dice.Face, poses: Sequence[int]) -> pygame.Surface:
    squares = [dice.die_sprite(toy, die, face, dice.BLURRED_PIXELS, pose) for pose in poses]
    side = squares[0].get_width()
    row = pygame.Surface((side * len(squares), side), pygame.SRCALPHA, 32)
    for place, square in enumerate(squares):
        row.blit(square, (place * side, 0))
    return row


def _kind(toy: Toy, kind: int) -> pygame.Surface:
    """In a square, on which all kinds have one scale."""
    size = KIND_SIDE / 2 / (1 + GLOW / 2) / max(each.form.radius for each in toy.pieces)
    piece = piece_sprite(toy.pieces[kind].form, theme.NEON[toy.pieces[kind].colour]).make(size)
    square = pygame.Surface((KIND_SIDE, KIND_SIDE), pygame.SRCALPHA, 32)
    square.blit(piece, piece.get_rect(center=square.get_rect().center))
    return square
