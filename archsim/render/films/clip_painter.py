"""One moment of a clip, as the viewer and exports show it."""

from archsim.game.narration import a_piece
from archsim.game.players import PRACTICE_HELPER
from archsim.render.art.dice import draw_dice
from archsim.render.art.painter import Painter
from archsim.render.films.cast import Actor, draw_actor
from archsim.render.films.clip import SHOT_S, Clip
from archsim.render.films.framing import Framing, framed, standing_extent
from archsim.render.films.slow_motion import BEGINS_S, SlowMotion
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.actions import Bump, Choose, Empty, Hold, NameColour, Place, Roll
from archsim.table import prompts
from archsim.table.moment import FallTrail
from archsim.toy.geometry import geometry_of

TUMBLE_S = 0.4  # of the time for which a roll is shown
WINCE_S = 0.5  # after the fall was certain; then they gloat or sulk


class ClipPainter:
    """Draws any shot of a clip, with its players, its dice and a line of words. A `plain` one has no flourishes."""

    def __init__(self, clip: Clip, *, plain: bool = False, moving: bool = True) -> None:
        self._clip, self._plain, record = clip, plain, clip.record
        self._geometry, self._names = geometry_of(record.toy), prompts.shown_names(record.players)
        at_rest = [step.poses for step in record.steps if not step.collapse] or [record.steps[0].poses]
        self._standing = standing_extent(self._geometry, at_rest)
        self._why = prompts.explanation(record)
        self._slow_motion: SlowMotion | None = None
        self.painter = Painter(record.toy, moving=moving)

    @property
    def slow_motion(self) -> SlowMotion | None:
        """Once the clip has been made as far as the end of its fall."""
        clip, collapse = self._clip, self._clip.record.steps[-1].collapse
        if not self._slow_motion and collapse and clip.fallen_at is not None:
            fall = FallTrail(tuple(shot.poses for shot in clip.shots), clip.fallen_at, collapse.joint)
            self._slow_motion = SlowMotion(self._geometry, fall, Framing(self._geometry, self._standing, fall))
        return self._slow_motion

    def draw(self, canvas: Canvas, box: Box, at: float, size: float = 24) -> None:
        """It fills the stage with the room, and keeps the rest within the box. `size` is that of the words."""
        clip, painter, slow = self._clip, self.painter, self.slow_motion
        shot, record = clip.shots[int(at)], clip.record
        falling = slow is not None and at >= slow.shot_at(BEGINS_S)
        words, cells, dice, stand = _layout(box, len(self._names), size, canvas.portrait)
        painter.camera = slow.framing.camera(at, stand, canvas.portrait) if slow else framed(self._standing, stand)
        canvas.backdrop(stand.bottom, 0.15 * stand.height)
        if not falling:
            self._draw_dice(canvas, dice, at)
        glove = theme.seat_colour(record.steps[shot.step].seat or 0)
        if slow and falling:
            slow.draw(canvas, painter, at, glove, self._plain)
        else:
            painter.draw(canvas, shot.poses)
            painter.hand(canvas, shot.poses, glove)
        mover = None if falling else record.steps[shot.step].seat
        for seat, (player, name) in enumerate(zip((*record.players, PRACTICE_HELPER), self._names, strict=False)):
            actor = Actor(seat, player, name, self._mood(seat, mover, at))
            draw_actor(canvas, cells[seat], actor, stand.centre, marked=seat == mover)
        line, rest = words.cut_top(1.7 * size)
        over = falling or (clip.complete and at >= len(clip.shots) - 1)
        caption = prompts.headline(self._names, record.state) if over else self._caption(shot.step)
        canvas.paragraph(caption, line, size + 2 * over, bold=True, outlined=True)
        if over:
            canvas.paragraph(self._why, rest, max(0.7 * size, 15), theme.MUTED, outlined=True)

    def _draw_dice(self, canvas: Canvas, box: Box, at: float) -> None:
        clip = self._clip
        steps, number = clip.record.steps, clip.shots[int(at)].step
        if dice := next((step.dice for step in steps[number::-1] if step.dice), None):
            tumble_s = TUMBLE_S - (at - clip.starts[number]) * SHOT_S if steps[number].dice and not self._plain else 0
            draw_dice(canvas, clip.record.toy, box, dice, not dice.number, max(tumble_s, 0))

    def _mood(self, seat: int, mover: int | None, at: float) -> str:
        slow, outcome = self.slow_motion, self._clip.record.state.outcome
        if not slow or at < slow.shot_at(BEGINS_S):
            return "think" if seat == mover else "watch"
        if at < slow.shot_at(WINCE_S) or not outcome or outcome.loser is None:
            return "wince"
        return "sad" if seat == outcome.loser else "gloat"

    def _caption(self, number: int) -> str:
        """It does not give away how the move turns out."""
        toy, steps = self._clip.record.toy, self._clip.record.steps
        step, before = steps[number], steps[max(number - 1, 0)].state
        who = self._names[step.seat or 0]
        match step.action:
            case Roll():
                return f"{who} rolls" + (": a lucky pass" if step.state.need == "roll" else "")
            case Choose(cup) | Empty(cup):
                which = "the keystone" if cup == toy.arch.keystone else f"the {toy.arch.compartment_colours[cup]} cup"
                return f"{who} {'chooses' if isinstance(step.action, Choose) else 'empties'} {which}"
            case NameColour(colour):
                return f"{who} names {colour}"
            case Hold(piece) if before.removal:
                return f"{who} lifts {a_piece(toy, piece)} out"
            case Place(piece) | Hold(piece):
                return f"{who} places {a_piece(toy, piece)}"
            case Bump():
                return f"{who} bumps the table"
        return "The supports are out"


def _layout(box: Box, seats: int, size: float, upright: bool) -> tuple[Box, list[Box], Box, Box]:
    """The places of the words, the players, the dice and the toy."""
    box = box.grown(-12)
    if upright:
        words, rest = box.cut_top(1.7 * size + 84)
        row, rest = rest.cut_top(104, 8)
        front, stand = rest.cut_bottom(0.14 * box.height + 20)
        return words, row.at_most(130 * seats).grid(seats), front.cut_bottom(100)[0].at_most(170), stand
    side, rows = 4.8 * size, (seats + 1) // 2
    sides = box._replace(height=min(rows * 4.2 * size, 0.68 * box.height))
    columns = sides.cut_left(side)[0].grid(1, rows), sides.cut_right(side)[0].grid(1, rows)
    words = Box(box.x + side, box.y, box.width - 2 * side, 1.7 * size + max(1.9 * size, 42))
    stand = Box(box.x, box.y + 2.6 * size, box.width, box.height - 3.3 * size)
    dice = box.cut_left(6.6 * size)[0].cut_bottom(4.2 * size)[0].moved(8j)
    return words, [columns[seat % 2][seat // 2] for seat in range(seats)], dice, stand
