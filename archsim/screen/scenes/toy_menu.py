"""The toys that can be played, each with its picture."""

from collections.abc import Callable
from functools import partial

from archsim.render.art.camera import Camera
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_page
from archsim.table.settings import TableSettings
from archsim.table.toys import BLURBS, OWN, playable, solo_contest, toy_name
from archsim.toy.position.poses import as_built
from archsim.toy.spec.model import Toy

TABLE = (150, 104, 76)


class ToyPicture:
    """A toy standing on a line at the foot of a box."""

    def __init__(self, toy: Toy, box: Box) -> None:
        self._table = Box(box.x, box.y + box.height, box.width, 3)
        foot = complex(box.centre.real, self._table.y)
        self._painter = Painter(toy, Camera.on_toy(toy, foot, complex(0.94 * box.width, box.height)), moving=False)
        self._poses = as_built(self._painter.geometry)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self._table, TABLE, 1)
        self._painter.draw(canvas, self._poses)


class ToyMenu(Scene):
    """Chooses the toy of matches, the ladder and solo games."""

    def __init__(self, app: App, settings: TableSettings, back: Callable[[], None]) -> None:
        super().__init__(app)
        self._settings, self._back, self._chosen = settings, back, toy_name(settings.toy)
        if self._chosen == OWN:
            settings.own_toy = settings.toy
        self._toys = {name: playable(name) for name in BLURBS} | ({OWN: settings.own_toy} if settings.own_toy else {})
        self._boxes = {name: Box(60 + i % 4 * 294, 134 + i // 4 * 250, 278, 236) for i, name in enumerate(self._toys)}
        self._pictures = {
            name: ToyPicture(self._toys[name], Box(box.x + 20, box.y + 8, box.width - 40, 138))
            for name, box in self._boxes.items()
        }
        self._bests = {name: app.memory.now.bests.get(solo_contest(toy)) for name, toy in self._toys.items()}

    def draw(self, canvas: Canvas) -> None:
        draw_page(self.app, "Toys", self._back, "For matches, the ladder and solo games.")
        for name, box in self._boxes.items():
            words, best = box._replace(y=box.y + 152, height=56), self._bests[name]
            note, choose = BLURBS.get(name, "From your file"), partial(self._choose, name)
            self.app.button(box, name.capitalize(), choose, on=name == self._chosen, size=21, note=note, words=words)
            self._pictures[name].draw(canvas)
            record = f"Solo best: {best.score}, by {best.name}" if best else "No solo score yet"
            at = complex(box.centre.real, box.y + 218)
            canvas.text(record, at, 14, theme.ACCENT if best else theme.MUTED, width=box.width - 20)

    def _choose(self, name: str) -> None:
        self._settings.toy = self._toys[name]
        if name != OWN:
            self.app.memory.remember(toy=name)
        self._back()
