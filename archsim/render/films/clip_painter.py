"""One moment of a clip, as the viewer and exports show it."""

from archsim.game.narration import tell
from archsim.render.art import gauges
from archsim.render.art.camera import Camera, Extent
from archsim.render.art.hand import draw_glove, draw_grip
from archsim.render.art.painter import Painter
from archsim.render.films.clip import SHOT_S, Clip
from archsim.render.films.framing import Framing
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, WIDTH, Canvas
from archsim.table import prompts
from archsim.toy.geometry import geometry_of

TOLD_BEFORE_S, MARKED_AFTER_S = 0.3, 0.1  # about the moment at which the fall was certain


class ClipPainter:
    """Draws any shot of a clip, under words of this size. The standing arch keeps within `width`."""

    def __init__(self, clip: Clip, table_y: float, width: float, size: float = 24) -> None:
        self._clip, self._size = clip, size
        toy, top = clip.record.toy, 4.5 * size
        geometry, height = geometry_of(toy), table_y - top
        camera = Camera.on_toy(toy, complex(MIDDLE, table_y), complex(width, height))
        at_rest = [step.poses for step in clip.record.steps if not step.collapse] or [clip.record.steps[0].poses]
        camera = camera.keeping(Extent.of_all(geometry, at_rest), Box(MIDDLE - width / 2, top, width, height))
        self.painter = Painter(toy, camera)
        self.framing = Framing(geometry, camera, Box(16, top, WIDTH - 32, height))

    def falling(self, index: int) -> bool:
        """Whether the shot belongs to the fall, which needs the whole width of the stage."""
        return self._clip.fallen_at is not None and index >= self._clip.fallen_at - TOLD_BEFORE_S / SHOT_S

    def draw(self, canvas: Canvas, index: int) -> None:
        """The toy at one shot, under a line that tells what is going on."""
        clip, painter, size = self._clip, self.painter, self._size
        record, shot = clip.record, clip.shots[index]
        step, names = record.steps[shot.step], prompts.shown_names(record.players)
        if clip.fallen_at is not None and not self.framing.knows_fall:
            self.framing.expect_fall(clip.fallen_at, [later.poses for later in clip.shots[clip.fallen_at :]])
        painter.camera = self.framing.camera(index, shot.poses)
        painter.draw(canvas, shot.poses)
        draw_glove(canvas, painter.camera, painter.geometry, shot.poses)
        draw_grip(canvas, painter.camera, painter.geometry, shot.poses)
        fallen = self.falling(index)
        if fallen and step.collapse and clip.fallen_at and index <= clip.fallen_at + MARKED_AFTER_S / SHOT_S:
            gauges.mark_joint(canvas, painter, shot.poses, step.collapse.joint)
        if fallen or (clip.complete and index == len(clip.shots) - 1):
            canvas.text(prompts.headline(names, record.state), complex(MIDDLE, 5 + size), size + 2, bold=True)
            why = prompts.explanation(record)
            canvas.paragraph(why, Box(60, 2.1 * size, WIDTH - 120, 2.2 * size), 0.76 * size, theme.MUTED)
        else:
            line = tell(record.toy, names, record.steps[max(shot.step - 1, 0)].state, step, outcome=False)
            canvas.text(line.strip(), complex(MIDDLE, 5 + size), size, bold=True)
