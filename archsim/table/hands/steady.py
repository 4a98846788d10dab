"""The steady hand: a piece is aimed while time stands still, and then lowered or let go without a tremor."""

import cmath
import math
from concurrent.futures import Future
from dataclasses import dataclass, replace

from archsim.base.errors import IllegalAction
from archsim.game.danger import Outlook
from archsim.game.hints import Fate, fate_of
from archsim.rules.actions import Place
from archsim.table.live_game import LiveGame, in_background
from archsim.table.moment import SteadyAim, Tone
from archsim.toy.position.placing import release_spot
from archsim.toy.position.poses import frame_of, seen_from


@dataclass(frozen=True)
class Aim:
    """The placement that letting go would make, or why it would be refused."""

    place: Place
    landing: complex | None  # where it would be let go, in the table's frame
    refusal: str | None


class SteadyHand:
    """Its position and angle are in the table's frame, as the player sees them."""

    def __init__(self, live: LiveGame) -> None:
        self._live, self._game = live, live.game
        self.piece, self.position, self.angle_deg = 0, 0j, 0.0
        self.lower = True
        self._aimed: tuple[object, Aim] | None = None
        self._trial: tuple[object, Future[Fate]] | None = None

    def point(self, position: complex) -> None:
        self.position = position

    def turn(self, degrees: float) -> None:
        self.angle_deg = (self.angle_deg + degrees) % 360

    def move(self, by_cm: complex) -> None:
        self.position += by_cm

    def hover(self, across: float = 0.0) -> None:
        """Go to the chosen compartment's mouth, or the top of its pile."""
        world, cup = self._game.world, self._game.state.chosen_compartment
        top = float(world.contents.edges(cup)[0].imag.max())
        origin, angle = frame_of(self._live.poses.blocks[cup])
        self.position = origin + complex(across, top + 0.2) * cmath.rect(1, angle)

    def line_up(self, place: Place) -> None:
        """Get ready to make this very placement."""
        self.piece, self.lower = place.piece, True
        self.angle_deg = place.angle_deg + float(self._live.poses.blocks[self._game.state.chosen_compartment, 2])
        self.hover(place.across_cm)
        self._aimed = self._key(), self._first_possible([place])

    def aim(self) -> Aim:
        if self._aimed is None or self._aimed[0] != self._key():
            self._aimed = self._key(), self._first_possible(self._meanings())
        return self._aimed[1]

    def fate(self) -> Fate | None:
        """Of the piece as it is aimed; None until that has been stepped, in the background."""
        aim, trial = self.aim(), self._trial
        key = aim.place, len(self._game.steps)
        if aim.refusal:
            return "misses"
        if trial and trial[0] == key:
            return trial[1].result() if trial[1].done() else None
        if not trial or trial[1].done():
            view = self._live.view()
            self._trial = key, in_background(lambda: fate_of(view, aim.place))
        return None

    def shown(self, outlook: Outlook | None, previewed: bool) -> SteadyAim:
        fate = self.fate() if previewed or self.aim().refusal else None
        return SteadyAim(self.position, self.angle_deg, self.lower, self.aim().landing, aim_tone(fate, outlook))

    def _key(self) -> object:
        return self.piece, self.position, self.angle_deg, self.lower, len(self._game.steps)

    def _meanings(self) -> list[Place]:
        cup = self._game.state.chosen_compartment
        block, pose = self._game.world.geometry.blocks[cup], self._live.poses.blocks[cup]
        local = seen_from(pose, self.position)
        place = Place(self.piece, local.real, local.imag, self.angle_deg - float(pose[2]), self.lower)
        if self.lower and abs(local.real) < block.mouth_half_width and 0 < local.imag < 3 * block.height:
            # Pointing into the pile, or high above it, plainly means "lower it here".
            return [place, replace(place, up_cm=None)]
        return [place]

    def _first_possible(self, places: list[Place]) -> Aim:
        poses, cup, refusal = self._live.poses, self._game.state.chosen_compartment, ""
        frames = [frame_of(pose) for pose in (poses.base, *poses.blocks)]
        for place in places:
            release = place.across_cm, place.up_cm, place.angle_deg, place.lower
            try:
                spot = release_spot(self._game.world.contents, frames, place.piece, cup, *release)
            except IllegalAction as error:
                refusal = refusal or str(error)
            else:
                pose = poses.blocks[cup]
                return Aim(place, complex(*pose[:2]) + spot.position * cmath.rect(1, math.radians(pose[2])), None)
        return Aim(places[0], None, refusal)


def aim_tone(fate: Fate | None, outlook: Outlook | None) -> Tone:
    """Good only once stepping has shown that the piece stays in. A risky aim is warned of, and gives no fall away."""
    if outlook and outlook.warn and fate != "misses":
        return "warn"
    return "plain" if fate is None else "good" if fate == "stays" else "bad"
