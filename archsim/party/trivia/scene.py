"""The trivia game on the screen."""

import random
from collections.abc import Callable, Mapping
from functools import partial

import pygame

from archsim.base.errors import counted
from archsim.base.names import shortened
from archsim.party import props
from archsim.party.core import PartyMove
from archsim.party.layout import GAP, centred_row, tiles
from archsim.party.scene import AGREE, LONG, REFUSE, Choice, Desk, PartyScene
from archsim.party.trivia.rules import CATEGORIES, NUMBER, Card, Trivia
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.buttons import NO_WORDS
from archsim.screen.ui.icons import draw_icon

GUIDE = {
    "Collect all five": "The first player to hold a card of each of the five categories wins.",
    "Win a card": "Pick one of the two face-up cards and answer all its questions. Estimates are not asked.",
    "Difficult questions": "Answer unaided for an extra turn. Or have the questioner offer an answer, true or made up, "
    "and say yes or no.",
    "Spare cards": "Spend a second card of a category to skip a question. Or trade three alike for any other.",
    "Attack": "With three or more players, challenge someone to an estimate. Whoever is closer steals a card.",
    "The table decides": "Say answers aloud. The screen shows its own, and the table can always overrule it.",
}
KIND_NAMES = {"yes/no": "Yes or no", "open": "Open", "difficult": "Difficult", "estimate": "Estimate"}
SOUNDS = {"pick": "turn", "attack": "rival", "reveal": "turn", "guess": "click", "skip": "click"}


class TriviaScene(PartyScene[Trivia]):
    """The face-up cards, their questions, and attacks."""

    entry = ""  # an estimate being typed
    submenu = ""  # the kind of move whose options are listed
    giving = ""  # the category being traded away

    def perform(self, move: PartyMove) -> str:
        game, before = self.game, self._holdings()
        answerer, victim, judged_by_table = game.turn, game.victim, game.correct is None
        self.entry = self.submenu = self.giving = ""
        game.act(move)
        for (seat, category), now in self._holdings().items():
            gain, draw = now - before[seat, category], partial(self._draw_flying_card, category)
            if gain > 0:
                self.reactions[seat] = "gloat"
                self.motion.throw(victim if move[0] == "steal" else None, seat, gain, draw)
            elif move[0] != "steal":
                self.motion.throw(seat, None, -gain, draw)
        if move[0] == "steal":
            self.reactions[victim] = "sad"
        if self.reactions:
            return "star"
        if move[0] in ("say", "judge"):
            right = game.correct if move[0] == "say" else move[1]
            self.reactions[answerer] = "gloat" if right else "sad"
            if move[0] == "say" or judged_by_table:
                return "praise" if right else "miss"
        if game.phase in ("compare", "steal"):
            closer = game.closer if game.phase == "compare" else game.thief
            self.reactions = {seat: "gloat" if seat == closer else "wince" for seat in (game.turn, game.defender)}
        return "praise" if game.phase == "compare" else SOUNDS.get(str(move[0]), "button")

    def repeats(self, key: int) -> bool:
        return (key == pygame.K_BACKSPACE and self.game.phase == "guess") or super().repeats(key)

    def typed(self, text: str) -> None:
        if any(ord(letter) in self.double_press.still_down for letter in text):
            return  # the digit that chose the defender, repeating
        entry = self.entry + text
        if self.game.phase == "guess" and (NUMBER.fullmatch(entry) or NUMBER.fullmatch(entry + "0")):
            self.entry = entry

    def status(self) -> str:
        return f"{counted(len(self.game.stack), 'card')} left"

    def victory(self) -> str:
        hand = self.game.hands[self.game.winners[0]]
        return (
            "All five categories!" if len({card.category for card in hand}) == CATEGORIES else "The cards have run out"
        )

    def news(self) -> str:
        game = self.game
        if game.phase in ("question", "guess") and game.offered is None and not self.submenu:
            return f"{self.names[game.reader]} reads it out."
        news = super().news()
        for category in game.categories:
            news = news.replace(category, shortened(category))
        return news

    def draw_score(self, canvas: Canvas, seat: int, desk: Desk, ink: theme.Colour) -> None:
        game, empty_ink = self.game, theme.mix(theme.RAISED, theme.FAINT, 0.4)
        slots = centred_row(desk.front, len(game.categories), 0.8 * desk.front.height, 1.5)
        for index, (category, slot) in enumerate(zip(game.categories, slots, strict=True)):
            slot = slot.at_most(slot.width, 1.6 * slot.width)
            if held := game.held(seat, category):
                props.draw_small_card(canvas, slot, index, held)
            else:
                canvas.panel(slot, theme.DARK, slot.width / 5)
                props.draw_symbol(canvas, slot.centre, 0.26 * slot.width, index, empty_ink)

    def draw_board(self, canvas: Canvas, box: Box) -> str:
        game = self.game
        if self.submenu:
            return self._draw_submenu(canvas, box)
        if game.phase == "steal":
            self._choose_category(canvas, box, {str(move[1]): move for move in self._options("steal")})
            return f"{self.names[game.thief]}: steal a card from {self.names[game.victim]}"
        draw = {
            "choose": self._draw_face_up,
            "question": self._draw_question,
            "offer": self._draw_offer,
            "judge": self._draw_verdict,
            "guess": self._draw_guessing,
            "compare": self._draw_comparison,
        }
        return draw[game.phase](canvas, box)

    def _holdings(self) -> dict[tuple[int, int], int]:
        """By seat and by the category's number."""
        game = self.game
        seats, categories = range(len(game.players)), list(enumerate(game.categories))
        return {(seat, index): game.held(seat, name) for seat in seats for index, name in categories}

    def _draw_flying_card(self, category: int, at: complex) -> None:
        props.draw_small_card(self.app.canvas, Box.around(at, 44 * self.layout.zoom, 60 * self.layout.zoom), category)

    def _options(self, kind: str) -> list[PartyMove]:
        return [move for move in self.game.legal_moves() if move[0] == kind]

    def _open(self, submenu: str, giving: str = "") -> None:
        self.submenu, self.giving = submenu, giving
        self.begin_step()

    def _opener(self, kind: str, label: str, colour: theme.Colour | None = None) -> Choice:
        """Opens the list of this kind's moves; greyed out, as an illegal move is, when there are none."""
        return Choice(label, partial(self._open, kind) if self._options(kind) else (kind,), ord(kind[0]), colour=colour)

    def _draw_submenu(self, canvas: Canvas, box: Box) -> str:
        who, moves = self.names[self.game.turn], self._options(self.submenu)
        if self.submenu == "attack":
            self.choose_player(canvas, box, {move[1]: move for move in moves if isinstance(move[1], int)})
            line = "whom do you attack?"
        elif self.submenu == "skip":
            self._choose_category(canvas, box, {str(move[1]): move for move in moves})
            line = "spend which spare card?"
        elif self.giving:
            self._choose_category(canvas, box, {str(move[2]): move for move in moves if move[1] == self.giving})
            line = "take which card?"
        else:
            plenty = [str(move[1]) for move in moves]
            self._choose_category(canvas, box, {name: partial(self._open, "trade", name) for name in plenty})
            line = "give three of which kind?"
        self.choices([Choice("Cancel", partial(self._open, ""), pygame.K_ESCAPE)])
        return f"{who}: {line}"

    def _choose_category(self, canvas: Canvas, box: Box, options: Mapping[str, PartyMove | Callable[[], None]]) -> None:
        for index, (name, cell) in enumerate(zip(options, tiles(box, len(options)), strict=True)):
            self._draw_card_button(canvas, cell, Choice(name, options[name], pygame.K_1 + index))

    def _draw_card_button(self, canvas: Canvas, box: Box, choice: Choice, foot_height: float = 0) -> Box:
        """A card of the category that is the choice's label. Returns its foot, which is left empty."""
        zoom, category = self.layout.zoom, self.game.categories.index(choice.label)
        self.button(box, choice._replace(colour=props.category_colour(category)), NO_WORDS)
        inside = box._replace(height=box.height - 6).grown(-6 * zoom)
        canvas.panel(inside, props.PAPER, 14, 2 * zoom)
        foot, inside = inside.grown(-6 * zoom).cut_bottom(foot_height)
        name, medal = inside.cut_bottom(min(max(0.44 * inside.height, 57), 72 * zoom))
        props.draw_medal(canvas, medal.centre, 0.42 * min(medal.width, medal.height), category)
        canvas.paragraph(
            shortened(choice.label), name, round(max(min(name.width / 9, 22 * zoom), 14)), theme.DARK, True
        )
        return foot

    def _draw_face_up(self, canvas: Canvas, box: Box) -> str:
        game, zoom = self.game, self.layout.zoom
        cells = centred_row(box.at_most(box.width, 340 * zoom), len(game.face_up), 240 * zoom, 16 * zoom)
        for index, (card, cell) in enumerate(zip(game.face_up, cells, strict=True)):
            with self.motion.unfolding(f"face up {index}", len(game.moves), cell):
                choice = Choice(card.category, ("pick", index), pygame.K_1 + index)
                self._draw_contents(canvas, self._draw_card_button(canvas, cell, choice, 44 * zoom), card)
                if not game.held(game.turn, card.category):
                    tag = Box(cell.x - 4, cell.y + 14 * zoom, 54 * zoom, 24 * zoom)
                    canvas.card(tag, theme.PANEL, 8 * zoom)
                    canvas.text("New!", tag.centre, 15 * zoom, theme.ACCENT, True)
        self.choices([self._opener("trade", "Trade three cards"), self._opener("attack", "Attack a player", REFUSE)])
        return f"{self.names[game.turn]}: pick a card"

    def _draw_contents(self, canvas: Canvas, box: Box, card: Card) -> None:
        kinds = [KIND_NAMES[question.kind] for question in card.questions if question.kind != "estimate"]
        canvas.panel(box, props.PAPER, 10)
        canvas.paragraph(" + ".join(kinds), box.grown(-3), round(16 * self.layout.zoom), theme.PANEL, True)

    def _draw_asked(self, canvas: Canvas, box: Box) -> None:
        game, zoom = self.game, self.layout.zoom
        assert game.card
        category, question = game.categories.index(game.card.category), game.questions[0]
        medal, head = self.card(canvas, box, props.category_colour(category), question.text).cut_left(24 * zoom, GAP)
        props.draw_medal(canvas, medal.centre, 12 * zoom, category)
        asked, kind = sum(other.kind != "estimate" for other in game.card.questions), KIND_NAMES[question.kind]
        if question.kind != "estimate":
            kind += f" · {asked - len(game.questions) + 1} of {asked}"
        taken = canvas.text(kind, head.at(1, 0.5), 16 * zoom, theme.DARK, True, 1)
        canvas.text(game.card.category, head.at(0, 0.5), 18 * zoom, theme.DARK, True, 0, head.width - taken - GAP)

    def _draw_answer(self, canvas: Canvas, box: Box, text: str, right: bool | None = None) -> None:
        """With a tick or a cross, if the screen knows how the player did."""
        zoom = self.layout.zoom
        with self.motion.unfolding("answer", (text, len(self.game.moves)), box):
            canvas.card(box, {None: theme.PANEL, True: AGREE, False: REFUSE}[right], 16 * zoom)
            words = box.at_most(box.width - 20, box.height - 4)
            if right is None:
                canvas.panel(box, theme.ACCENT, 16 * zoom, 2 * zoom)
            else:
                mark, words = words.at_most((420 if len(text) < 60 else 900) * zoom).cut_left(50 * zoom)
                radius = 20 * zoom * self.motion.pop("mark", len(self.game.moves))
                canvas.disc(mark.centre, radius, theme.WHITE)
                draw_icon(canvas, "tick" if right else "close", mark.centre, 0.6 * radius, AGREE if right else REFUSE)
            canvas.paragraph(
                text, words, round(28 * zoom), theme.ACCENT if right is None else theme.INK, len(text) < LONG
            )

    def _room_for_answer(self, box: Box) -> tuple[Box, Box]:
        """The answer's place, and what is left for the question."""
        share = 0.3 if len(self.game.questions[0].answer) < 60 else 0.49 if self.app.canvas.portrait else 0.39
        return box.cut_bottom(share * box.height, GAP)

    def _draw_question(self, canvas: Canvas, box: Box) -> str:
        game, who = self.game, self.names[self.game.turn]
        self._draw_asked(canvas, box)
        if game.allows(("reveal",)):
            answers, line = [Choice("Show the answer", ("reveal",), primary=True)], "answer aloud"
            if game.allows(("help",)):
                answers.append(Choice("Ask for an offer", ("help",), pygame.K_h))
                line = "answer unaided for an extra turn"
        else:
            answers = _either("say", "Yes", "No")
            line = "yes or no?" if game.offered is None else "is that the true answer?"
        self.choices(answers, [self._opener("skip", "Skip with a spare card")])
        return f"{who}: {line}"

    def _draw_verdict(self, canvas: Canvas, box: Box) -> str:
        game, who, reader = self.game, self.names[self.game.turn], self.names[self.game.reader]
        below, card = self._room_for_answer(box)
        self._draw_asked(canvas, card)
        offer = "" if game.offered is None else f". The offer was {'true' if game.offered else 'made up'}."
        self._draw_answer(canvas, below, f"The answer: {game.questions[0].answer}{offer}", game.correct)
        if game.correct is None:
            self.choices(_either("judge", "Right", "Wrong"))
            return f"{reader}: was {who} right?"
        overrule = Choice("Overrule it", ("judge", not game.correct), pygame.K_o)
        self.choices([Choice("Go on", ("judge", game.correct), primary=True), overrule])
        return f"{who} is {'right' if game.correct else 'wrong'}. {reader}: agreed?"

    def _draw_offer(self, canvas: Canvas, box: Box) -> str:
        game, reader, zoom = self.game, self.names[self.game.reader], self.layout.zoom
        below, card = self._room_for_answer(box)
        self._draw_asked(canvas, card)
        if not self.peeking:
            # Neither Enter nor the spot of the last button, so that no stray press shows it to the table.
            self.button(
                below.at_most(280 * zoom, 52 * zoom), Choice("Show me the answer", self.toggle_secret, pygame.K_s)
            )
            warning = f"{self.names[game.turn]}: look away!"
            canvas.paragraph(warning, self.layout.choices, round(26 * zoom), theme.ACCENT, True, outlined=True)
            return f"{reader}: look at the answer, alone"
        self._draw_answer(canvas, below, f"The answer: {game.questions[0].answer}")
        offers = [
            Choice("I offer the true one", ("offer", True), pygame.K_t),
            Choice("I made one up", ("offer", False), pygame.K_f),
        ]
        # Or the spot where the pointer was left would tell which it was.
        random.Random(f"{game.seed} {len(game.moves)}").shuffle(offers)
        self.choices(offers, [Choice("Hide it", self.toggle_secret, pygame.K_s)])
        return f"{reader}: say an answer aloud, true or made up"

    def _draw_estimates(self, canvas: Canvas, box: Box) -> None:
        """The question, and under it the defender's number and the attacker's, with the answer once both are in."""
        game, zoom = self.game, self.layout.zoom
        row, card = box.cut_bottom(68 * zoom, GAP)
        left, right = row.grid(2, gap=GAP)
        if game.phase == "compare":
            if canvas.portrait:
                answer, card = card.cut_bottom(44 * zoom, GAP)
            else:
                left, answer, right = row.grid(3, gap=GAP)
            self._draw_answer(canvas, answer, f"The answer: {game.questions[0].answer}")
        self._draw_asked(canvas, card)
        numbers = [*game.guesses, self.entry or "?", ""]
        for index, (seat, cell) in enumerate(((game.defender, left), (game.turn, right))):
            typing, colour = index == len(game.guesses), theme.seat_colour(seat)
            lit = typing or (game.phase == "compare" and seat == game.closer)
            canvas.card(cell, colour if lit else theme.PANEL, 14 * zoom)
            canvas.panel(cell, colour, 14 * zoom, 1.5 * zoom)
            name, field = cell.grown(-3 * zoom).cut_top(22 * zoom)
            canvas.text(
                self.names[seat],
                name.centre,
                17.5 * zoom**0.5,
                theme.DARK if lit else theme.INK,
                True,
                width=name.width - 8,
            )
            canvas.panel(field, theme.DARK, 11 * zoom, opacity=0.85)
            canvas.paragraph(numbers[index], field.at_most(field.width - 10), round(26 * zoom), bold=True)
            if typing:
                self.app.text_field(field)

    def _draw_guessing(self, canvas: Canvas, box: Box) -> str:
        keys = [Choice(digit, partial(self.typed, digit)) for digit in "1234567890.-"]
        enter = Choice("Lock it in", ("guess", self.entry), primary=True)
        erase = Choice("Delete", partial(setattr, self, "entry", self.entry[:-1]), pygame.K_BACKSPACE)
        if canvas.portrait:
            first_row, box = box.cut_bottom(46 * self.layout.zoom, GAP)
            self.choices(keys[:6], box=first_row)
            self.choices(keys[6:], [erase, enter])
        else:
            self.choices(keys, [erase, enter])
        self._draw_estimates(canvas, box)
        return f"{self.names[self.game.actors[0]]}: type your estimate"

    def _draw_comparison(self, canvas: Canvas, box: Box) -> str:
        game = self.game
        self._draw_estimates(canvas, box)
        overrules = [
            Choice(f"Overrule: {'a tie' if seat is None else self.names[seat]}", ("award", seat))
            for seat in (game.defender, game.turn, None)
            if seat != game.closer
        ]
        self.choices([Choice("Go on", ("award", game.closer), primary=True)], overrules)
        verdict = "Equally close" if game.closer is None else f"{self.names[game.closer]} is closer"
        return f"{verdict}. {self.names[game.reader]}: agreed?"


def _either(kind: str, yes: str, no: str) -> list[Choice]:
    return [Choice(yes, (kind, True), pygame.K_y, colour=AGREE), Choice(no, (kind, False), pygame.K_n, colour=REFUSE)]
