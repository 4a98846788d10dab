"""The trivia game on the screen."""

import random
from functools import partial

import pygame

from archsim.party.core import PartyMove
from archsim.party.scene import BOARD, Choice, PartyScene
from archsim.party.trivia.rules import NUMBER, Trivia
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import SYMBOLS

GUIDE = {
    "Collect all five": "The first player to hold a card of each of the five categories wins.",
    "Win a card": "Pick one of the two face-up cards and answer all its questions. Estimates are not asked.",
    "Difficult questions": "Answer unaided for an extra turn. Or have the questioner offer an answer, true or made up, "
    "and say yes or no.",
    "Spare cards": "Spend a second card of a category to skip a question. Or trade three alike for any other.",
    "Attack": "With three or more players, challenge someone to an estimate. Whoever is closer steals a card.",
    "The table decides": "Say answers aloud. The screen shows its own, and the table can always overrule it.",
}
_COLOURS = ("green", "purple", "blue", "yellow", "red")


class TriviaScene(PartyScene[Trivia]):
    """The face-up cards, their questions, and attacks."""

    entry = ""  # an estimate being typed
    submenu = ""  # the kind of move whose options are listed
    giving = ""  # the category being traded away

    def moved(self, move: PartyMove) -> None:
        self.entry = self.submenu = self.giving = ""
        self.app.sounds.play("bell" if self.game.phase == "over" else "click")

    def repeats(self, key: int) -> bool:
        return (key == pygame.K_BACKSPACE and self.game.phase == "guess") or super().repeats(key)

    def typed(self, text: str) -> None:
        if any(ord(letter) in self.double_press.still_down for letter in text):
            return  # the digit that chose the defender, repeating
        entry = self.entry + text
        if self.game.phase == "guess" and (NUMBER.fullmatch(entry) or NUMBER.fullmatch(entry + "0")):
            self.entry = entry

    def draw_game(self, canvas: Canvas) -> str:
        game = self.game
        self._draw_seats(canvas)
        canvas.text(f"{len(game.stack)} cards left", 1194 + 200j, 17, theme.MUTED)
        if game.phase == "over":
            return "All five categories!" if game.face_up else "The cards have run out"
        if game.phase == "choose":
            return self._draw_choice(canvas)
        assert game.card
        question = game.questions[0]
        heading = f"{game.card.category} · {question.kind} · read by {self.names[game.reader]}"
        self.card(canvas, heading, question.text, self._colour(game.card.category), 270)
        return self._draw_attack(canvas) if question.kind == "estimate" else self._draw_question(canvas)

    def _colour(self, category: str) -> theme.Colour:
        return theme.mix(theme.PAINTS[_COLOURS[self.game.categories.index(category) % 5]], theme.INK, 0.15)

    def _badge(self, canvas: Canvas, category: str, at: complex, radius: float, lit: bool = True) -> None:
        canvas.disc(at, radius, self._colour(category) if lit else theme.RAISED)
        canvas.emblem(SYMBOLS[_COLOURS[self.game.categories.index(category) % 5]], at, 0.62 * radius, theme.PANEL)

    def _draw_seats(self, canvas: Canvas) -> None:
        game = self.game
        for seat, name in enumerate(game.players):
            box = Box(16, 92 + 76 * seat, 298, 70)
            self.seat_panel(canvas, seat, box)
            canvas.text(name, complex(30, box.y + 19), 18, bold=True, align=0, width=270)
            for index, category in enumerate(game.categories):
                at, held = complex(43 + 55 * index, box.y + 49), game.held(seat, category)
                self._badge(canvas, category, at, 13, bool(held))
                if held > 1:
                    canvas.text(f"×{held}", at + 15, 15, align=0)
        for index, category in enumerate(game.categories):
            self._badge(canvas, category, complex(1136, 256 + 56 * index), 12)
            canvas.paragraph(category, Box(1156, 236 + 56 * index, 118, 50), 15, theme.MUTED, align=0)

    def _options(self, kind: str) -> list[PartyMove]:
        return [move for move in self.game.legal_moves() if move[0] == kind]

    def _open(self, submenu: str, giving: str = "") -> None:
        self.submenu, self.giving = submenu, giving
        self.begin_step()

    def _opener(self, kind: str, label: str) -> Choice:
        """Opens the list of this kind's moves; greyed out, as an illegal move is, when there are none."""
        return label, partial(self._open, kind) if self._options(kind) else (kind,), ord(kind[0])

    def _list(self, options: list[Choice], cancel: bool = True) -> None:
        options = [(label, what, pygame.K_1 + index) for index, (label, what, _) in enumerate(options)]
        if cancel:
            options.append(("Cancel", partial(self._open, ""), pygame.K_BACKSPACE))
        for row in range(0, len(options), 3):
            self.choices(options[row : row + 3], 530 + 20 * row, None, 52)

    def _draw_choice(self, canvas: Canvas) -> str:
        game, who = self.game, self.names[self.game.turn]
        for index, card in enumerate(game.face_up):
            box, colour = Box(BOARD.x + 400 * index, BOARD.y, 380, BOARD.height), self._colour(card.category)
            key = (pygame.K_LEFT, pygame.K_RIGHT)[index]
            self.app.button(box, "", self.guarded(partial(self.do, ("pick", index))), key, enabled=not self.submenu)
            canvas.panel(box, colour, 10, 3)
            self._badge(canvas, card.category, box.centre - 125j, 48)
            canvas.paragraph(card.category, Box(box.x + 20, box.y + 142, 340, 76), 28, bold=True)
            for row, question in enumerate(card.questions):
                label, ink = (
                    (question.kind, theme.INK) if question.kind != "estimate" else ("estimate (not asked)", theme.MUTED)
                )
                canvas.text(label, box.centre + (36 + 36 * row) * 1j, 21, ink)
            canvas.text(f"Click, or press {'←→'[index]}", box.centre + 182j, 16, theme.MUTED)
        if self.submenu == "attack":
            attacks = {("attack", seat): name for seat, name in enumerate(self.names)}
            self._list([(name, move, None) for move, name in attacks.items() if move in self._options("attack")])
            return f"{who}: whom do you attack?"
        if self.submenu and not self.giving:
            plenty = dict.fromkeys(str(move[1]) for move in self._options("trade"))
            self._list([(name, partial(self._open, "trade", name), None) for name in plenty])
            return f"{who}: give three cards of which category?"
        if self.submenu:
            self._list([(str(move[2]), move, None) for move in self._options("trade") if move[1] == self.giving])
            return f"{who}: take one card of which category?"
        self.choices(
            [self._opener("trade", "Trade three cards"), self._opener("attack", "Attack a player")], primary=None
        )
        return f"{who}: pick a card"

    def _draw_question(self, canvas: Canvas) -> str:
        game, who, reader = self.game, self.names[self.game.turn], self.names[self.game.reader]
        answer, below = game.questions[0].answer, Box(BOARD.x, 380, BOARD.width, 130)
        if game.phase == "offer":
            return self._draw_offer(canvas, below)
        if game.phase == "judge":
            offer = "" if game.offered is None else f" The offer was {'true' if game.offered else 'made up'}."
            canvas.paragraph(
                f"The answer: {answer}.{offer}", below, 28, theme.BAD if game.correct is False else theme.GOOD, True
            )
            if game.correct is None:
                self.choices(
                    [("Right", ("judge", True), pygame.K_y), ("Wrong", ("judge", False), pygame.K_n)], primary=None
                )
                return f"{reader}: was {who} right? The table decides"
            self.choices(
                [("Go on", ("judge", game.correct), None), ("Overrule it", ("judge", not game.correct), pygame.K_o)]
            )
            return f"{who} is {'right' if game.correct else 'wrong'}. {reader}: go on, unless the table objects"
        more = len(game.questions) - 1
        canvas.paragraph(
            f"{more} more after this one" if more else "The last question of this card", below, 20, theme.MUTED
        )
        if self.submenu:
            self._list([(str(move[1]), move, None) for move in self._options("skip")])
            return f"{who}: spend which spare card?"
        if game.allows(("reveal",)):
            self.choices([("Show the answer", ("reveal",), None), ("Ask for an offer", ("help",), pygame.K_h)])
            line = f"{who}: answer aloud"
            if game.allows(("help",)):
                line += " for an extra turn, or ask for an offer"
        else:
            self.choices([("Yes", ("say", True), pygame.K_y), ("No", ("say", False), pygame.K_n)], primary=None)
            line = f"{who}: yes or no?" if game.offered is None else f"{who}: is {reader}'s answer the true one?"
        self.choices([self._opener("skip", "Skip it with a spare card")], 620, None, 50)
        return line

    def _draw_offer(self, canvas: Canvas, box: Box) -> str:
        game, who, reader = self.game, self.names[self.game.turn], self.names[self.game.reader]
        if not self.peeking:
            canvas.paragraph(f"{who} must look away.", box, 28, theme.ACCENT, True)
            self.choices([("Show me the answer", self.toggle_secret, pygame.K_s)], 620, None)
            return f"{reader}: look at the answer, alone"
        canvas.paragraph(f"The answer: {game.questions[0].answer}", box, 28, theme.ACCENT, True)
        offers: list[Choice] = [
            ("I offer the true one", ("offer", True), pygame.K_t),
            ("I made one up", ("offer", False), pygame.K_f),
        ]
        # Or the spot where the pointer was left would tell which it was.
        random.Random(f"{game.seed} {len(game.moves)}").shuffle(offers)
        self.choices(offers, primary=None)
        self.choices([("Hide it", self.toggle_secret, pygame.K_s)], 620, None)
        return f"{reader}: say a possible answer aloud, and note in secret which kind it is"

    def _draw_attack(self, canvas: Canvas) -> str:
        game = self.game
        sides, guesses = (game.defender, game.turn), [*game.guesses, f"{self.entry}_", ""]
        for index, seat in enumerate(sides):
            at = BOARD.centre + (index - 0.5) * 400
            canvas.text(self.names[seat], at + 92j, 19, theme.MUTED, width=380)
            canvas.text(guesses[index], at + 130j, 34, bold=True, width=380)
        if game.phase == "guess":
            self.app.text_field(Box(BOARD.x + 400 * len(game.guesses), BOARD.centre.imag + 106, 380, 48))
            self.choices([(digit, partial(self.typed, digit), None) for digit in "1234567890.-"], 536, None, 56)
            erase = partial(setattr, self, "entry", self.entry[:-1])
            self.choices(
                [("That is my estimate", ("guess", self.entry), None), ("Delete", erase, pygame.K_BACKSPACE)], 610
            )
            return f"{self.names[sides[len(game.guesses)]]}: type your estimate"
        canvas.text(f"The answer: {game.questions[0].answer}", BOARD.centre + 186j, 28, theme.GOOD, True)
        if game.phase == "steal":
            self._list([(str(move[1]), move, None) for move in self._options("steal")], cancel=False)
            return f"{self.names[game.thief]}: steal a card from {self.names[game.victim]}"
        self.choices([("Go on", ("award", game.closer), None)])
        others = [seat for seat in (*sides, None) if seat != game.closer]
        self.choices(
            [(f"Overrule: {'a tie' if s is None else self.names[s]}", ("award", s), None) for s in others],
            620,
            None,
            50,
        )
        verdict = "Equally close" if game.closer is None else f"{self.names[game.closer]} is closer"
        return f"{verdict}. {self.names[game.reader]}: go on, unless the table objects"
