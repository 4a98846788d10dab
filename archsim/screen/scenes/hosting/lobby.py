"""The link, its QR code and who has joined: before a hosted match, and during it for those who come late."""

from collections.abc import Callable
from functools import partial

import pygame

from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.hosting.company import draw_absence, draw_bubble, draw_watchers_bubble, faces_of
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.desktop import copy_text
from archsim.screen.ui.lineup import draw_guest_face
from archsim.screen.ui.page import GAP, draw_page, draw_question, icon_button
from archsim.screen.ui.qr_code import draw_qr_code
from archsim.table.hosting.chairs import Chair
from archsim.table.hosting.doorway import Doorway
from archsim.table.moment import Remark

TALLEST_SEAT, WORDS_HEIGHT, COPIED_S = 76, 132, 6.0
STANDINGS = {
    "screen": Remark("At this screen"),
    "bot": Remark("A bot"),
    "open": Remark("Anyone with the link can sit here"),
    "here": Remark("Joined", "good"),
    "away": Remark("Away", "warn"),
    "stand_in": Remark("Away, and a bot plays", "warn"),
}


class Lobby(Scene):
    """It does not start the match or keep it going, and stays until another scene is shown."""

    def __init__(self, app: App, doorway: Doorway, back: Callable[[], None]) -> None:
        super().__init__(app)
        self._doorway, self._gathering, self._back = doorway, doorway.gathering, back
        self._freeing: Chair | None = None  # not its seat, which someone else may take while the question is open
        self._copied, self._copied_s = Remark(), 0.0

    def draw(self, canvas: Canvas) -> None:
        gathering = self._gathering
        title = "Guests" if gathering.table else "Scan to join"
        page = draw_page(self.app, title, self._back, gathering.terms.in_words, self._doorway.trouble)
        if canvas.portrait:
            wanted = 50 * len(gathering.chairs) + 70
            seats, invitation = page.content.cut_bottom(max(min(wanted, 0.52 * page.content.height), 230), GAP)
        else:
            invitation, seats = page.content.cut_left(0.48 * page.content.width, 1.6 * GAP)
        self._draw_invitation(canvas, invitation)
        foot, seats = seats.cut_bottom(min(0.17 * seats.height + 4, 72), GAP)
        self._draw_seats(canvas, seats)
        self._draw_way_on(canvas, foot)
        if gathering.watchers:
            width = canvas.text(f"{gathering.watchers} watching", page.corner.at(1, 0.5), 17, align=1, outlined=True)
            draw_watchers_bubble(canvas, gathering, page.corner.at(1, 0.5) - width - 8, -1)
        self._draw_question()

    def _draw_invitation(self, canvas: Canvas, box: Box) -> None:
        doorway = self._doorway
        canvas.card(box)
        words, code = box.grown(-12).cut_bottom(WORDS_HEIGHT - 12, 6)
        draw_qr_code(canvas, code.at_most(code.height, code.width), doorway.url)
        buttons, words = words.cut_bottom(40, 4)
        link, listening = words.grid(1, 2)
        canvas.paragraph(doorway.url, link, 18, bold=True)
        said = self._copied if self.app.clock_s < self._copied_s else Remark(doorway.listening)
        canvas.paragraph(said.text, listening, 15, theme.TONES[said.tone])
        public, private = buttons.at_most(440).grid(2, gap=8)
        copy = partial(self._copy, doorway.url, "Copied. Paste it to your friends.")
        icon_button(self.app, public, "copy", "Copy link", copy, pygame.K_c, size=16)
        copy = partial(self._copy, doorway.host_url, "Copied. Keep it to yourself: it can free seats.")
        icon_button(self.app, private, "lock", "Copy private link", copy, pygame.K_p, size=16)

    def _draw_seats(self, canvas: Canvas, box: Box) -> None:
        count = len(self._gathering.chairs)
        cells = box._replace(height=min(box.height, count * (TALLEST_SEAT + 6))).grid(1, count, 6 if count < 6 else 3)
        for seat, cell in enumerate(cells):
            canvas.card(cell, theme.PANEL, min(cell.height / 3, 18))
            canvas.panel(cell, theme.seat_colour(seat), min(cell.height / 3, 18), 1.5)
            self._draw_seat(canvas, cell, seat)

    def _draw_seat(self, canvas: Canvas, box: Box, seat: int) -> None:
        app, gathering, chair = self.app, self._gathering, self._gathering.chairs[seat]
        face, words = box.cut_left(box.height + 6, 4)
        if gathering.presence(seat) == "open":
            draw_guest_face(canvas, face.centre, 0.36 * box.height, seat)
        else:
            draw_face(canvas, face.centre, 0.36 * box.height, faces_of(gathering)[seat], seat)
            draw_absence(canvas, gathering, seat, face.centre, 0.36 * box.height)
        words = words.at_most(words.width, max(min(box.height - 8, 44), 30)).cut_right(8)[1]
        if chair.holder:
            button, words = words.cut_right(92, 6)
            app.button(button, "Free seat", partial(self._ask, chair), size=16)
        if gathering.may_stand_in(seat):
            button, words = words.cut_right(92, 6)
            app.button(button, "Bot plays", partial(gathering.let_bot_stand_in, seat), size=16)
        text, tone = STANDINGS[gathering.presence(seat) if chair.kind == "guest" else chair.kind]
        name, size = gathering.names[seat] or "Waiting for a guest…", min(0.36 * box.height + 2, 22)
        ink = theme.MUTED if chair.is_open else theme.INK
        if box.height >= 48:
            width = canvas.text(name, words.at(0, 0.5) - 0.5j * size, size, ink, True, 0, words.width)
            canvas.text(text, words.at(0, 0.5) + 0.62j * size, 15, theme.TONES[tone], False, 0, words.width)
        else:
            width = canvas.text(name, words.at(0, 0.5), 17, ink, True, 0, words.width)
            if words.width - width > 7 * len(text) + 10 and not chair.is_open:
                canvas.text(text, words.at(1, 0.5), 14, theme.TONES[tone], False, 1, words.width - width - 10)
        draw_bubble(
            canvas, gathering.reactions.shown(seat), words.at(0, 0.5) + min(max(width, 56) + 8, words.width - 130), 1
        )

    def _draw_way_on(self, canvas: Canvas, box: Box) -> None:
        gathering, size = self._gathering, min(0.4 * box.height, 24)
        if gathering.table:
            self.app.button(box, "Back to the game", self._back, primary=True, size=size)
        elif gathering.may_start_early:
            self.app.button(box, "Start with those who are here", gathering.start_early, primary=True, size=size)
        else:
            canvas.paragraph("The match starts when the last seat is taken.", box, 18, outlined=True)

    def _draw_question(self) -> None:
        gathering = self._gathering
        seat = next((seat for seat, chair in enumerate(gathering.chairs) if chair is self._freeing), None)
        if seat is not None:
            words = f"{gathering.names[seat]} will only watch, and anyone with the link can take the seat."
            free, keep = partial(self._free, seat), partial(self._ask, None)
            draw_question(self.app, "Free this seat?", words, "Free it", free, "Keep it", keep)

    def _ask(self, chair: Chair | None) -> None:
        self._freeing, self.app.focus = chair, None

    def _free(self, seat: int) -> None:
        self._gathering.free(seat)
        self._ask(None)

    def _copy(self, link: str, done: str) -> None:
        self._copied = Remark(done, "good") if copy_text(link) else Remark("There is no clipboard here.", "warn")
        self._copied_s = self.app.clock_s + COPIED_S
