"""Does a poor network spoil a careful hand? One scripted hand makes late placements at the screen, and as a guest.

python benchmarks/jitter.py --toy plastic --count 200

The guest talks to a real host over a WebSocket. Time is simulated, so that the delays are exactly the ones stated.
"""

import argparse
import random
import sys
import tempfile
from base64 import b64decode
from collections import deque
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from hand import late_placement, with_interval
from joblib import Parallel, delayed

from archsim.net.scene import STEPS_A_TURN, step_cm
from archsim.table.hosting.gathering import Gathering
from archsim.table.intents import AimAt, LetGo, MoveHand, Pick, Take, TurnPiece
from archsim.table.memory import Memory
from archsim.table.modes.match import Match, MatchTerms
from archsim.table.settings import TableSettings
from archsim.table.table import Table

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from guests import Guest, hosted

FRAME_S, REACTION_S = 1 / 60, 0.2
ONE_WAY_S, JITTER_S = 0.075, 0.05  # Each message takes the first, give or take the second, and none overtakes another.
SHOWN_AFTER_S = ONE_WAY_S - JITTER_S + 0.1  # A page that steers shows each frame 0.1 s after its quickest arrival.
APPROACH_CM_S, SHORT_CM, EASING_CM_S, LONGEST_S = 5.0, 0.2, 0.6, 15.0
FOLLOWING = 0.06  # the share of the gap to its piece, sideways and in angle, that the hand closes in a frame


def easing_hand(start, touch, angle_deg, see):
    """Yields each frame's movement and turn, and ends by letting go. `see()` gives the ring and the piece's pose."""
    seen = deque([see()] * round(REACTION_S / FRAME_S))

    def look():
        seen.append(see())
        return seen.popleft()

    way = (touch - start) * max(1 - SHORT_CM / max(abs(touch - start), 1e-9), 0)
    for _ in range(frames := max(round(abs(way) / APPROACH_CM_S / FRAME_S), 1)):
        look()
        yield way / frames, 0.0
    x_cm = (start + way).real
    for _ in range(round(LONGEST_S / FRAME_S)):
        state, borne, pose = look()
        if state == "safe":
            return
        gaps = (0.0, 0.0) if state == "free" else (pose[0] - x_cm, (pose[2] - angle_deg + 180) % 360 - 180)
        right_cm, turn_deg = (FOLLOWING * gap for gap in gaps)
        x_cm, angle_deg = x_cm + right_cm, angle_deg + turn_deg
        yield complex(right_cm, -FRAME_S * EASING_CM_S * (-0.4 if state == "pressing" else 1.02 - borne)), turn_deg


def lined_up(table, place):
    """Where the piece waits, where it would first touch, and its angle."""
    seat, path = table.game.state.decider, table.game.view().by_hand(place, beyond_cm=0).path
    table.send(seat, Pick(place.piece))
    table.send(seat, TurnPiece(path[0][3] - table.moment(seat).waiting.pose[2]))
    table.send(seat, AimAt(*path[0][1:3]))
    return complex(*table.moment(seat).waiting.pose[:2]), complex(*path[-1][1:3]), path[0][3]


def at_the_screen(game, place):
    table = Table(Match(TableSettings(game.toy, game.players), Memory(), MatchTerms()), game)
    seat, ends = game.state.decider, lined_up(table, place)

    def see():
        moment = table.moment(seat)
        return moment.meter.state, moment.meter.borne, moment.poses.pieces[place.piece].tolist()

    table.send(seat, Take())
    for way, turn_deg in easing_hand(*ends, see):
        table.send(seat, MoveHand(way.real, way.imag))
        table.send(seat, TurnPiece(turn_deg))
        table.advance(FRAME_S)
        if not table.live.steering:
            break
    else:
        table.send(seat, LetGo())
    table.leave()
    table.mode.settings.autosaves.flush()


class DistantGuest(Guest):
    """Its messages wait on their way, in both directions."""

    def __init__(self, url, rng):
        self.now_s, self._rng, self._going, self._coming = 0.0, rng, deque(), deque()
        super().__init__(url)

    def see(self, geometry):
        if not (hand := self.view["sceneHand"]):
            return "free", 0.0, None
        bodies = np.frombuffer(b64decode(self.view["scenePoses"]), "<i2").reshape(-1, 3)
        units = step_cm(geometry), step_cm(geometry), 360 / STEPS_A_TURN
        return *hand[5:7], (bodies[1 + len(geometry.blocks) + hand[0]] * units).tolist()

    def send_text(self, text):
        self._going.append((self._arrival_s(), text))

    def _take(self, message):
        self._coming.append((max(self._arrival_s(), self.now_s + SHOWN_AFTER_S * ("view" in message)), message))

    def _arrival_s(self):
        return self.now_s + ONE_WAY_S + self._rng.uniform(-JITTER_S, JITTER_S)

    def pass_frame(self, party):
        while self._going and self._going[0][0] <= self.now_s:
            super().send_text(self._going.popleft()[1])
        self.now_s += FRAME_S
        party.tick(FRAME_S)
        while self._coming and self._coming[0][0] <= self.now_s:
            super()._take(self._coming.popleft()[1])


def as_a_guest(game, place, seed):
    """Says whether the hold was interrupted."""
    seat, steps = game.state.decider, len(game.steps)
    with hosted(Gathering(TableSettings(game.toy, game.players), Memory(), MatchTerms(), [seat])) as party:
        party.guests.append(guest := DistantGuest(party.host.url, random.Random(seed)))
        guest.send("sit", name=game.players[seat])
        while guest.seat is None:
            guest.pass_frame(party)
        party.table.begin(game)
        ends = lined_up(party.table, place)
        while guest.task != "take":
            guest.pass_frame(party)
        guest.grip("take")
        for way, turn_deg in easing_hand(*ends, partial(guest.see, game.world.geometry)):
            guest.grip("hand", ms=1000 * FRAME_S, right=way.real, up=way.imag, turn=turn_deg)
            guest.pass_frame(party)
            if len(game.steps) > steps:
                break
        guest.grip("let_go")
        while party.table.live.steering and party.gathering.stopped_for is None:
            guest.pass_frame(party)
        return party.gathering.stopped_for is not None


def one_placement(toy, seed):
    position, place = late_placement(toy, seed)
    position.players = "Ann", "Ben"
    games = local, distant, dropped = [position.copy() for _ in range(3)]
    with tempfile.TemporaryDirectory() as folder, mock.patch("archsim.files.data_folder.root", lambda: Path(folder)):
        at_the_screen(local, place)
        assert not as_a_guest(distant, place, seed), f"the hold of seed {seed} was interrupted"
    dropped.act(place)
    return [(not game.collapse, game.state.pieces_placed > position.state.pieces_placed) for game in games]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="plastic")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    results = Parallel(options.jobs)(delayed(one_placement)(options.toy, seed) for seed in seeds)
    stands, placed = np.array(results, dtype=int).T
    print("| Hand | Arch stands | Points against the screen | Stands with the piece in |\n|---|---|---|---|")
    hands = "Eased, at the screen", "Eased, as a guest", "Dropped at the first touch"
    for name, own, with_piece in zip(hands, stands, placed, strict=True):
        print(f"| {name} | {own.mean():.1%} | {with_interval(own - stands[0])} | {with_piece.mean():.1%} |")


if __name__ == "__main__":
    main()
