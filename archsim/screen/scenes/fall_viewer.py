"""Watching the falls of a stress test."""

from collections.abc import Callable, Sequence

from archsim.render.films.fall_clip import FallClip
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.playback_bar import PlaybackBar
from archsim.screen.ui.app import App


class FallViewer(PlaybackBar):
    """Plays the falls in turn. The arrow keys go from one to the next."""

    def __init__(self, app: App, falls: Sequence[FilmedFall], leave: Callable[[], None]) -> None:
        super().__init__(app, leave)
        self.clip = FallClip(falls)

    @property
    def last_shot(self) -> int:
        return len(self.clip.shots) - 1

    @property
    def stops(self) -> list[int]:
        return self.clip.starts

    def draw(self, canvas: Canvas) -> None:
        self.clip.draw(canvas, self.picture_box, *self.clip.shots[int(self.position)])
        self.draw_controls(canvas, "fall", [(self.share_of(start), theme.INK) for start in self.clip.starts[1:]])
