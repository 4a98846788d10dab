"""The speed baselines: the loop that a pymunk user would write first.

480 steps a second, 15 iterations, pymunk's default solver, and every piece a free body. It steps 24
times, reads the bodies in Python, and repeats until all have been slower than 0.3 cm/s for 0.2 s.

It borrows archsim's shapes, collision filters, placing and rules. It also runs more iterations and waits longer
than `standard` and `fast` do, so a second baseline is the same loop with their 10 iterations and 0.1 s.
"""

from dataclasses import replace

from archsim.physics.accuracy import SOLVERS, TICK_S, Solver
from archsim.physics.simulator import Rest, finish
from archsim.physics.stepper import WAIT_CAP_S
from archsim.physics.world import World

PLAIN = Solver("plain", 480, 15, 0.2, fold=False, shortcut=False, mode="baseline")
MATCHED = replace(SOLVERS["standard"], accuracy="matched", fold=False)
SLOW_CM_S = 0.3


class PlainWorld(World):
    def __init__(self, toy, solver):
        self._build(toy, solver)
        finish(self._taking_out_supports())

    def coming_to_rest(self, cap_s=WAIT_CAP_S):
        yield from ()
        stepper = self._stepper
        self._let_go()
        stepper.begin()
        space, base, pieces = stepper.space.pymunk, stepper.structure.base, stepper.pieces
        built = [(block.position.real, block.position.imag) for block in self.geometry.blocks]
        quiet = ticks = 0
        while quiet < round(self.solver.quiet_s / TICK_S) and ticks * TICK_S < cap_s:
            for _ in range(24):
                space.step(1 / 480)
            stepper.space.steps += 24
            ticks += 1
            stepper.history.append(stepper.space.read())  # only to name the joint that failed
            for body, home in zip(stepper.structure.blocks, built, strict=True):
                if base.world_to_local(body.position).get_distance(home) > stepper.detector.fallen_cm:
                    self.collapse = stepper.detector.diagnose(stepper.history)
                    return Rest(self.collapse, False, ticks * TICK_S)
            for piece, body in list(pieces.free.items()):
                if body.position.y < self.geometry.shapes[piece].radius:
                    pieces.take(piece)
            quiet = quiet + 1 if all(body.velocity.length < SLOW_CM_S for body in space.bodies) else 0
        pieces.settle(stepper.space.read())
        stepper.history.clear()
        return Rest(None, ticks * TICK_S < cap_s, ticks * TICK_S)
