"""Where things are on the screen in play: the whole arch on the left, and one cup up close on the right."""

from archsim.render.art.camera import TABLE_Y, Camera
from archsim.render.paint.boxes import Box
from archsim.toy.spec.model import Toy

SEATS = Box(16, 84, 764, 40)
TOOLS = Box(790, 84, 474, 36)
DICE, GAUGE = Box(16, 132, 176, 118), Box(604, 132, 176, 120)
MISSES, CLOCK = Box(200, 132, 132, 30), Box(464, 132, 132, 30)
ARCH = Box(0, 126, 786, TABLE_Y - 126)
CLOSE_UP = Box(790, 126, 474, 486)
METER = Box(CLOSE_UP.x + 8, CLOSE_UP.y + 8, CLOSE_UP.width - 16, 46)
POOL, CONTROLS = Box(16, 620, 772, 90), Box(790, 620, 474, 90)


def arch_camera(toy: Toy) -> Camera:
    """With room on both sides for it to rock."""
    return Camera.on_toy(toy, complex(ARCH.centre.real, TABLE_Y), 650 + 440j)
