"""The piece that a person holds, and where it would go."""

import cmath
import math
from dataclasses import dataclass, replace

from archsim.errors import IllegalAction
from archsim.game.game import Game
from archsim.rules.actions import Place
from archsim.toy.contents import Spot
from archsim.toy.placing import release_spot
from archsim.toy.poses import Poses, frame_of, seen_from

TURN_DEG = 15
NUDGE_CM = 0.1


@dataclass(frozen=True)
class Aim:
    """The placement that letting go would make, or why it would be refused."""

    place: Place
    landing: complex | None  # where it would be let go, in the table's frame
    refusal: str | None


class Hand:
    """Its position and angle are in the table's frame, as the player sees them."""

    def __init__(self) -> None:
        self.piece = 0
        self.position = 0j
        self.angle_deg = 0.0
        self.gentle = True
        self._aimed: tuple[object, Aim] | None = None

    def turn(self, notches: float) -> None:
        self.angle_deg = (self.angle_deg + notches * TURN_DEG) % 360

    def nudge(self, direction: complex) -> None:
        self.position += direction * NUDGE_CM

    def hover(self, game: Game, poses: Poses, across: float = 0.0) -> None:
        """Go to just above the chosen compartment's pile."""
        cup = game.state.compartment or 0
        top = float(game.world.contents.edges(cup)[0].imag.max()) + game.world.geometry.shapes[self.piece].radius
        origin, angle = frame_of(poses.blocks[cup])
        self.position = origin + complex(across, top + 0.1) * cmath.rect(1, angle)

    def take_up(self, game: Game, poses: Poses, place: Place) -> None:
        """Get ready to make this placement."""
        self.piece, self.gentle = place.piece, True
        self.angle_deg = place.angle_deg + float(poses.blocks[game.state.compartment or 0, 2])
        self.hover(game, poses, place.across_cm)

    def aim(self, game: Game, poses: Poses) -> Aim:
        key = (self.piece, self.position, self.angle_deg, self.gentle, len(game.steps), id(game))
        if self._aimed is None or self._aimed[0] != key:
            self._aimed = key, self._aim(game, poses)
        return self._aimed[1]

    def _aim(self, game: Game, poses: Poses) -> Aim:
        cup = game.state.compartment or 0
        block, pose = game.world.geometry.blocks[cup], poses.blocks[cup]
        local = seen_from(pose, self.position)
        place = Place(self.piece, local.real, local.imag, self.angle_deg - float(pose[2]), self.gentle)
        options = [place]
        if self.gentle and abs(local.real) < block.mouth_half_width and 0 < local.imag < 3 * block.height:
            # Pointing into the pile, or high above it, plainly means "lower it here".
            options.append(replace(place, up_cm=None))
        refusal = ""
        for option in options:
            try:
                spot = _release(game, poses, cup, option)
            except IllegalAction as error:
                refusal = refusal or str(error)
            else:
                return Aim(option, complex(*pose[:2]) + spot.position * cmath.rect(1, math.radians(pose[2])), None)
        return Aim(place, None, refusal)


def _release(game: Game, poses: Poses, cup: int, place: Place) -> Spot:
    frames = [frame_of(pose) for pose in (poses.base, *poses.blocks)]
    return release_spot(
        game.world.contents, frames, place.piece, cup, place.across_cm, place.up_cm, place.angle_deg, place.lower
    )
