"""What is remembered: the settings, and each player's results."""

from collections.abc import Callable, Mapping
from functools import partial

from archsim.game.bots.ladder import LADDER
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.referee import MAX_SEATS
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_choices, draw_page

VOLUMES = {"Off": 0.0, "Low": 0.3, "Mid": 0.55, "High": 0.8, "Full": 1.0}
HANDS = {"Real": False, "Steady": True}
BOT_SPEEDS = {"Slow": 0.6, "Normal": 1.0, "Quick": 2.0, "Hasty": 4.0}
MOTIONS = {"Full": False, "Reduced": True}
RESULTS = Box(720, 140, 500, 480)
MOST_SHOWN = 11
COLUMNS = ((24, 0, 220), (300, 1, 60), (360, 1, 60), (384, 0, 104))  # x, alignment and width


class SettingsMenu(Scene):
    """A change is kept at once."""

    def __init__(self, app: App, back: Callable[[], None]) -> None:
        super().__init__(app)
        self._back = back

    def draw(self, canvas: Canvas) -> None:
        memory = self.app.memory
        draw_page(self.app, "Settings and results", self._back, "")
        rows: list[tuple[str, str, Mapping[str, object], str]] = [
            ("Volume", "volume", VOLUMES, ""),
            ("Hand", "steady_hand", HANDS, "A steady hand is easier: its piece touches nothing until you let go."),
            ("Bots' speed", "bot_speed", BOT_SPEEDS, "How quickly their moves are shown. They play the same."),
            ("Motion", "reduced_motion", MOTIONS, "Reduced: no tumbling dice, pulsing light or slow-motion replay."),
        ]
        for row, (label, key, options, note) in enumerate(rows):
            box = Box(62, 146 + 112 * row, 600, 48)
            chosen = getattr(memory.now, key)
            draw_choices(self.app, box, label, options, chosen, partial(self._set, key))
            canvas.text(note, complex(box.x, box.y + 70), 15, theme.MUTED, align=0, width=box.width)
        self._draw_results(canvas)
        canvas.paragraph(memory.trouble, Box(260, 640, 960, 54), 16, theme.WARN)

    def _set(self, key: str, value: object) -> None:
        app, values = self.app, {key: value}
        if key == "steady_hand":
            values["steady_seats"] = tuple(range(MAX_SEATS)) if value else ()
        app.memory.remember(**values)
        app.sounds.volume = app.memory.now.volume
        app.sounds.play("click")

    def _draw_results(self, canvas: Canvas) -> None:
        canvas.panel(RESULTS, theme.PANEL, 16)
        results = sorted(self.app.memory.now.results.items(), key=lambda item: -(item[1].won + item[1].lost))
        rows = [("Player", "Won", "Lost", "Has beaten")]
        for name, own in results[:MOST_SHOWN]:
            beaten = LADDER[min(own.rungs, len(LADDER)) - 1].title if own.rungs else "–"
            rows.append((name, str(own.won), str(own.lost), beaten))
        for number, row in enumerate(rows):
            for cell, (x, align, width) in zip(row, COLUMNS, strict=True):
                at = complex(RESULTS.x + x, RESULTS.y + 30 + 36 * number)
                canvas.text(cell, at, 17 if number else 15, theme.INK if number else theme.MUTED, False, align, width)
        if not results:
            canvas.text("Nobody has finished a match game yet.", RESULTS.centre, 17, theme.MUTED)
        elif len(results) > MOST_SHOWN:
            at = complex(RESULTS.centre.real, RESULTS.y + RESULTS.height - 20)
            canvas.text(f"And {len(results) - MOST_SHOWN} who have played less.", at, 14, theme.MUTED)
