"""What each person has won, with each hand."""

from archsim.game.bots.ladder import LADDER
from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import Pager, cells_of, draw_page
from archsim.table.remembered import PlayerResults


class Records(Scene):
    """Those who have played most come first. It goes back to the scene that it was opened from."""

    reflows = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._back, self._pager = app.scene, Pager(app)
        self.people = [
            (name, "Steady hand" if steady else "Real hand", results)
            for steady in (False, True)
            for name, results in app.memory.now.records(steady).results.items()
        ]
        self.people.sort(key=lambda person: -(person[2].won + person[2].lost))

    def draw(self, canvas: Canvas) -> None:
        page = draw_page(self.app, "Records", lambda: self.app.show(self._back))
        if not self.people:
            canvas.text("Play a game, and you will be here.", page.content.centre, 22, outlined=True)
        cells = cells_of(page.content, 370, 150, 12)
        for index, cell in zip(self._pager.draw(page.corner, len(self.people), len(cells)), cells, strict=False):
            _draw_person(canvas, cell, index, *self.people[index])


def _draw_person(canvas: Canvas, box: Box, place: int, name: str, hand: str, results: PlayerResults) -> None:
    canvas.card(box)
    head, figures = box.grown(-12).cut_top(56, 4)
    face, head = head.cut_left(56, 8)
    beaten, head = head.cut_right(34 * len(LADDER) * bool(results.rungs))
    draw_face(canvas, face.centre, 25, name, place)
    canvas.text(name, head.at(0, 0.3), 21, bold=True, align=0, width=head.width)
    canvas.text(hand, head.at(0, 0.74), 15, theme.MUTED, align=0)
    for rung, cell in zip(LADDER[: results.rungs], reversed(beaten.grid(len(LADDER))), strict=False):
        draw_face(canvas, cell.centre, 14, rung.player, 1, "sad")
    counts = {
        "won": results.won,
        "lost": results.lost,
        "feather-light": results.feathers,
        "most in a game": results.most_feathers,
    }
    for (label, count), cell in zip(counts.items(), figures.grid(len(counts)), strict=True):
        canvas.text(str(count), cell.centre - 10j, 28, theme.ACCENT, True, width=cell.width)
        canvas.text(label, cell.centre + 18j, 14, theme.MUTED, width=cell.width + 16)
