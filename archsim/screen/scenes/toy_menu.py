"""The toys that can be played, each with its picture."""

import hashlib
from functools import cache, partial

from archsim.render.art.camera import Camera
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.canvas import Box, Canvas
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_page
from archsim.toy.position.poses import as_built
from archsim.toy.spec.bundled import bundled_toys
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import load_toy

BLURBS = {
    "plastic": "Light, with deep cups",
    "brisk": "Slippery, for short games",
    "slender": "Thin; it hinges open",
    "catenary": "A strong shape, hardly any grip",
    "classic": "Heavy; its feet slide",
    "gentle": "Classic, but forgiving",
    "twitchy": "Classic, on a light base",
}
OWN = "your own"
TABLE = (150, 104, 76)


@cache
def playable(name: str) -> Toy:
    """By its path, so that a file that happens to have the same name is not taken for it."""
    return load_toy(bundled_toys()[name])


def toy_name(toy: Toy) -> str:
    """Its colours may have been rearranged."""

    def but_for_order(each: Toy) -> Toy:
        colours = tuple(sorted(each.arch.compartment_colours))
        return each.model_copy(update={"arch": each.arch.model_copy(update={"colours": colours})})

    return next((name for name in BLURBS if but_for_order(playable(name)) == but_for_order(toy)), OWN)


def solo_contest(toy: Toy) -> str:
    """The key under which its best score is kept."""
    name = toy_name(toy)
    return f"solo/{name if name != OWN else hashlib.sha256(toy.model_dump_json().encode()).hexdigest()[:12]}"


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

    def __init__(self, app: App, sitting: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self._sitting, self._routes, self._chosen = sitting, routes, toy_name(sitting.toy)
        if self._chosen == OWN:
            sitting.own_toy = sitting.toy
        self._toys = {name: playable(name) for name in BLURBS} | ({OWN: sitting.own_toy} if sitting.own_toy else {})
        self._boxes = {name: Box(60 + i % 4 * 294, 134 + i // 4 * 250, 278, 236) for i, name in enumerate(self._toys)}
        self._pictures = {
            name: ToyPicture(self._toys[name], Box(box.x + 20, box.y + 8, box.width - 40, 138))
            for name, box in self._boxes.items()
        }
        self._bests = {name: app.memory.now.bests.get(solo_contest(toy)) for name, toy in self._toys.items()}

    def draw(self, canvas: Canvas) -> None:
        draw_page(self.app, canvas, "Toys", "For matches, the ladder and solo games.", self._routes.menu)
        for name, box in self._boxes.items():
            words, best = box._replace(y=box.y + 152, height=56), self._bests[name]
            note, choose = BLURBS.get(name, "From your file"), partial(self._choose, name)
            self.app.button(box, name.capitalize(), choose, on=name == self._chosen, size=21, note=note, words=words)
            self._pictures[name].draw(canvas)
            record = f"Solo best: {best.score}, by {best.name}" if best else "No solo score yet"
            at = complex(box.centre.real, box.y + 218)
            canvas.text(record, at, 14, theme.ACCENT if best else theme.MUTED, width=box.width - 20)

    def _choose(self, name: str) -> None:
        self._sitting.toy = self._toys[name]
        if name != OWN:
            self.app.memory.remember(toy=name)
        self._routes.menu()
