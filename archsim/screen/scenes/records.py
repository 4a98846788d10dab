"""What each person has won, with each hand."""

from archsim.game.bots.ladder import LADDER
from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import Pager, cells_of, draw_page
from archsim.table.remembered import PlayerResults

LABELS = ("won", "lost", "feather-light", "best in a game")


class Records(Scene):
    """Those who have played most come first. It goes back to the scene that it was opened from."""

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
        cells = cells_of(page.content, 370, 150, 6)
        for index, cell in zip(self._pager.draw(page.corner, len(self.people), len(cells)), cells, strict=False):
            _draw_person(canvas, cell, index, *self.people[index])


def _draw_person(canvas: Canvas, box: Box, place: int, name: str, hand: str, results: PlayerResults) -> None:
    canvas.card(box)
    head, figures = box.grown(-12).cut_top(56, 4)
    face, head = head.cut_left(56, 12)
    draw_face(canvas, face.centre, 24, name, place)
    canvas.text(name, head.at(0, 0.24), 21, bold=True, align=0, width=head.width)
    canvas.text(hand, head.at(0, 0.74), 15, theme.MUTED, align=0)
    for step, rung in enumerate(LADDER[: results.rungs]):
        draw_face(canvas, head.at(0, 0.76) + 120 + 36 * step, 13, rung.player, 1, "sad")
    games, feathers = figures.cut_left(0.36 * figures.width)
    counts = results.won, results.lost, results.feathers, results.most_feathers
    for label, count, cell in zip(LABELS, counts, games.grid(2) + feathers.grid(2), strict=True):
        canvas.text(str(count), cell.centre - 10j, 28, theme.ACCENT, True, width=cell.width)
        canvas.text(label, cell.centre + 18j, 14, theme.MUTED, width=cell.width)
