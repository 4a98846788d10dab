"""One moment of a clip, as the viewer and exports show it."""

from archsim.game.narration import tell
from archsim.screen.draw import gauges, prompts
from archsim.screen.draw.painter import Painter
from archsim.screen.playback.clip import SHOT_S, Clip
from archsim.screen.ui import theme
from archsim.screen.ui.canvas import MIDDLE, Canvas


def draw_moment(canvas: Canvas, painter: Painter, clip: Clip, index: int, size: float = 24) -> None:
    """The toy at one shot, under a line that tells what is going on."""
    record, shot = clip.record, clip.shots[index]
    step, names = record.steps[shot.step], prompts.shown_names(record.players)
    painter.draw(canvas, shot.poses)
    fallen = clip.fallen_at is not None and index >= clip.fallen_at - 0.3 / SHOT_S
    if fallen and step.collapse and clip.fallen_at and index <= clip.fallen_at + 0.1 / SHOT_S:
        gauges.mark_joint(canvas, painter, shot.poses, step.collapse.joint)
    if fallen or (clip.complete and index == len(clip.shots) - 1):
        canvas.text(prompts.headline(names, record.state), complex(MIDDLE, 5 + size), size + 2, bold=True)
        canvas.text(prompts.explanation(record), complex(MIDDLE, 2.7 * size), 0.76 * size, theme.MUTED)
    else:
        line = tell(record.toy, names, record.steps[max(shot.step - 1, 0)].state, step, outcome=False)
        canvas.text(line.strip(), complex(MIDDLE, 5 + size), size, bold=True)
