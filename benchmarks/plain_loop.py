"""The speed baseline: the loop that a pymunk user would write first.

480 steps a second, 15 iterations, pymunk's default solver, and every piece a free body. It steps 24
times, reads the bodies in Python, and repeats until all have been slower than 0.3 cm/s for 0.2 s.

It borrows archsim's shapes, collision filters, placing and rules, so the loop alone differs.
"""

from archsim.physics.accuracy import TICK_S, Solver
from archsim.physics.simulator import Rest
from archsim.physics.world import WAIT_CAP_S, World

PLAIN = Solver("plain", 480, 15, 0.2, fold=False, shortcut=False, mode="baseline")
SLOW_CM_S = 0.3


class PlainWorld(World):
    def __init__(self, toy):
        super().__init__(toy, PLAIN, set_up=False)

    def coming_to_rest(self, cap_s=WAIT_CAP_S):
        yield from ()
        self._begin()
        space, base = self._engine.space, self._frame.base
        built = [(block.position.real, block.position.imag) for block in self.geometry.blocks]
        quiet = blocks = 0
        while quiet < round(PLAIN.quiet_s / TICK_S) and blocks * TICK_S < cap_s:
            for _ in range(24):
                space.step(1 / 480)
            self._engine.steps += 24
            blocks += 1
            self._history.append(self._engine.read())  # only to name the joint that failed
            for body, home in zip(self._frame.blocks, built, strict=True):
                if base.world_to_local(body.position).get_distance(home) > self._detector.fallen_cm:
                    self.collapse = self._detector.diagnose(self._history)
                    return Rest(self.collapse, False, blocks * TICK_S)
            for piece, body in list(self._pieces.free.items()):
                if body.position.y < self.geometry.shapes[piece].radius:
                    self._pieces.take(piece)
            quiet = quiet + 1 if all(body.velocity.length < SLOW_CM_S for body in space.bodies) else 0
        self._pieces.settle(self._engine.read())
        self._history.clear()
        return Rest(None, blocks * TICK_S < cap_s, blocks * TICK_S)
