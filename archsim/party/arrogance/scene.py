"""Arrogance on the screen."""

import math
from functools import partial

import pygame

from archsim.base.errors import counted
from archsim.party import props
from archsim.party.arrogance.rules import SECONDS, SPINNER, Arrogance
from archsim.party.core import PartyMove
from archsim.party.layout import GAP, split
from archsim.party.scene import AGREE, REFUSE, Choice, Desk, PartyScene
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.buttons import NO_WORDS
from archsim.screen.ui.icons import draw_icon

GUIDE = {
    "Spin": "Easy or hard: you alone see a topic, once. Bet tokens on how many things you can list for it, or bluff.",
    "Raise or pass": "In turn, add tokens to raise the number, topic unseen. Or pay one token to sit it out.",
    "Ring the bell": "Anyone still in may challenge at any time, by bell or number key. The last to raise must list.",
    "List": "30 seconds for easy, 60 for hard. Succeed, and take the pot and two tokens from the challenger. "
    "Fail, and the challenger takes the pot.",
    "Head-to-head": "Pick an opponent and a level. The two of you bid before any topic is drawn, and cannot pass.",
    "Win": "No tokens means you are out. Hold them all, or the most after the last round, to win.",
}
SPIN_S, SHOW_S = 1.6, 0.9
HURRY_S = 5  # The clock is heard from here on.
SOUNDS = {
    "raise": "bounce",
    "pass": "click",
    "challenge": "bell",
    "race": "bell",
    "duel": "rival",
    "start": "turn",
    "answered": "star",
    "stumped": "miss",
}


class ArroganceScene(PartyScene[Arrogance]):
    """The spinner, the bidding and the listing against the clock."""

    amount = 1  # the tokens that the Bid button would add
    duel_level = "easy"
    spinning_s = 0.0
    _spun_from = 0  # the sector at which the arrow last rested
    _looked = False  # not a move, so a game continued before its first bid offers the look again
    _second = 0.0  # how much of the clock's current second has passed

    def begins_a_step(self, move: PartyMove) -> bool:
        if move[0] == "tally":  # answers may come as fast as they like, up to the last
            return self.game.tally == self.game.bid
        return move[0] != "tick"

    def perform(self, move: PartyMove) -> str:
        game, held, bidder = self.game, list(self.game.tokens), self.game.bidder
        rivals, self._spun_from, self.amount = (bidder, game.challenger), game.sector, 1
        game.act(move)
        for seat, (before, now) in enumerate(zip(held, game.tokens, strict=True)):
            source, target = (None, seat) if now > before else (seat, None)
            self.motion.throw(source, target, abs(now - before), self._draw_flying_token)
        match move[0]:
            case "spin":
                self.spinning_s, self._looked = SHOW_S if self.motion.still else SPIN_S + SHOW_S, False
            case "tick":
                return "time_up" if not game.seconds_left else "tick" if game.seconds_left <= HURRY_S else ""
            case "tally":
                return "praise" if game.tally == game.bid else "star" if move[1] == 1 else "click"
            case "settle":
                self.reactions = {s: "gloat" if game.tokens[s] > held[s] else "sad" for s in rivals if s is not None}
                return "praise" if (bidder, "gloat") in self.reactions.items() else "miss"
        return SOUNDS.get(str(move[0]), "button")

    def repeats(self, key: int) -> bool:
        return key in (pygame.K_UP, pygame.K_DOWN) or super().repeats(key)  # they only dial the amount of a bid

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if 0 < self.spinning_s <= seconds:
            self.begin_step()
        sector, self.spinning_s = round(self._arrow()), max(self.spinning_s - seconds, 0)
        if round(self._arrow()) != sector:
            self.app.sounds.play("click", 0.4)
        running = self.game.allows(("tick",)) and self.game.tally < self.game.bid
        self._second = self._second + seconds if running else 0
        if self._second >= 1:
            self._second -= 1
            self.do(("tick",))

    def status(self) -> str:
        game = self.game
        return "Tiebreak" if game.phase in ("race", "volley") else f"Round {game.round} of {game.rounds}"

    def victory(self) -> str:
        richest = max(self.game.tokens)
        return "Won on the tiebreak" if self.game.tokens.count(richest) > 1 else f"Won with {counted(richest, 'token')}"

    def mood(self, seat: int) -> str:
        game = self.game
        if seat in game.out:
            return "sad"
        if game.phase in ("ready", "listing"):
            lister, doubter = ("gloat", "sad") if game.tally >= game.bid else ("wince", "gloat")
            return {game.bidder: lister, game.challenger: doubter}.get(seat, "watch")
        return "watch" if self.spinning_s else "gloat" if seat == game.bidder else super().mood(seat)

    def draw_score(self, canvas: Canvas, seat: int, desk: Desk, ink: theme.Colour) -> None:
        game, zoom, front = self.game, self.layout.zoom, desk.front
        props.draw_stacks(canvas, desk.left, game.tokens[seat])
        if seat in game.out:
            canvas.text("Out", front.centre, 18 * zoom, theme.MUTED, True)
            return
        passed = seat not in game.bidding and not game.head_to_head
        at = front.centre - (42 if passed else 17) * zoom
        props.draw_token(canvas, at, 9 * zoom)
        size = 22 * zoom * self.motion.pop(f"tokens {seat}", game.tokens[seat])
        canvas.text(str(game.tokens[seat]), at + 13 * zoom, size, ink, True, 0)
        if passed:
            canvas.text("passed", at + 45 * zoom, 14 * zoom, theme.MUTED, align=0)
        ring: PartyMove = ("race" if game.phase == "race" else "challenge", seat)
        if game.allows(ring):
            self.button(desk.right, Choice("Bell", ring, pygame.K_1 + seat, colour=REFUSE), NO_WORDS)
            props.draw_bell(canvas, desk.right.at(0.5, 0.44), 0.41 * desk.right.width, str(seat + 1))

    def draw_board(self, canvas: Canvas, box: Box) -> str:
        game = self.game
        if game.phase == "spin" or self.spinning_s:
            return self._draw_spinner(canvas, box)
        if game.phase == "duel":
            return self._draw_duel(canvas, box)
        if game.phase == "bid":
            must_look = game.bidder is None and not game.head_to_head and not self._looked
            return self._draw_look(canvas, box) if must_look else self._draw_bidding(canvas, box)
        if game.phase == "ready":
            return self._draw_showdown(canvas, box)
        if game.phase == "listing":
            return self._draw_listing(canvas, box)
        self._draw_topic(canvas, box, "Tiebreak" if game.reader is None else f"{self.names[game.reader]} reads it out")
        if game.phase == "race":
            return "A tie! Ring the bell of whoever answers first"
        good, stumped = ("answered",), ("stumped",)
        self.choices([Choice("Good answer", good, primary=True), Choice("Stumped", stumped, pygame.K_x, colour=REFUSE)])
        return f"{self.names[game.turn]}: another answer, quickly!"

    def _draw_flying_token(self, at: complex) -> None:
        props.draw_token(self.app.canvas, at, 13 * self.layout.zoom)

    def _arrow(self) -> float:
        """Where it points, in sectors."""
        way = 3 * len(SPINNER) + self.game.sector - self._spun_from
        return self.game.sector - way * (max(self.spinning_s - SHOW_S, 0) / SPIN_S) ** 2

    def _draw_spinner(self, canvas: Canvas, box: Box) -> str:
        game, stopped = self.game, 0 < self.spinning_s <= SHOW_S
        radius, angle = min(box.width, box.height) / 2, self._arrow() * props.SECTOR_RAD
        props.draw_spinner(canvas, box.centre, radius, angle, game.sector if stopped else None)
        if not self.spinning_s:
            self.choices([Choice("Spin", ("spin",), primary=True)])
        if not stopped:
            return f"{self.names[game.spinner]}: spin"
        level = SPINNER[game.sector]
        size = 32 * self.layout.zoom * self.motion.pop("level", len(game.moves))
        canvas.text(f"{level.capitalize()}!", self.layout.choices.centre, size, bold=True, outlined=True)
        return f"{self.names[game.spinner]} spins {level}"

    def _draw_duel(self, canvas: Canvas, box: Box) -> str:
        game, levels = self.game, []
        self.choose_player(canvas, box, {s: ("duel", s, self.duel_level) for s in game.bidding if s != game.spinner})
        for level, seconds in SECONDS.items():
            choose = partial(setattr, self, "duel_level", level)
            levels.append(
                Choice(f"{level.capitalize()}, {seconds} s", choose, ord(level[0]), on=level == self.duel_level)
            )
        self.choices(levels)
        return f"{self.names[game.spinner]}: pick a level, then an opponent"

    def _draw_topic(self, canvas: Canvas, box: Box, heading: str = "") -> None:
        head = self.card(canvas, box, props.LEVEL_COLOURS[self.game.level], self.game.topic)
        canvas.text(heading or self._terms(), head.centre, 18 * self.layout.zoom, theme.DARK, True, width=head.width)

    def _terms(self) -> str:
        return f"{self.game.level.capitalize()} topic · {SECONDS[self.game.level]} seconds"

    def _draw_card_back(self, canvas: Canvas, box: Box, words: str) -> Box:
        """Returns its middle, which is left empty."""
        zoom, colour = self.layout.zoom, props.LEVEL_COLOURS[self.game.level]
        canvas.card(box, colour, 16 * zoom, 4 * zoom)
        inside = box._replace(height=box.height - 4 * zoom).grown(-7 * zoom)
        canvas.panel(inside, props.PAPER, 11 * zoom, 2 * zoom)
        head, rest = inside.grown(-6 * zoom).cut_top(26 * zoom)
        foot, middle = rest.cut_bottom(40 * zoom)
        canvas.text(self._terms(), head.centre, 20 * zoom, theme.DARK, True, width=head.width)
        canvas.paragraph(words, foot, round(18 * zoom), theme.DARK, True)
        return middle

    def _draw_look(self, canvas: Canvas, box: Box) -> str:
        spinner, zoom = self.names[self.game.spinner], self.layout.zoom
        box = box.at_most(560 * zoom)
        if self.peeking:
            self._draw_topic(canvas, box)
            self.choices([Choice("Hide it, and bid", self._finish_looking, primary=True)])
            return f"{spinner}: remember it. You see it only once"
        middle = self._draw_card_back(canvas, box, "Everyone else: look away!")
        # Neither Enter nor the spot of the Spin button, so that no stray press shows it to the table.
        self.button(middle.at_most(250 * zoom, 56 * zoom), Choice("Show me the topic", self.toggle_secret, pygame.K_s))
        return f"{spinner}: look at the topic, alone"

    def _finish_looking(self) -> None:
        self._looked = True
        self.toggle_secret()

    def _draw_bidding(self, canvas: Canvas, box: Box) -> str:
        game, who = self.game, self.names[self.game.turn]
        card, pot = split(box, 0.42)
        secret = "Drawn when the bell rings" if game.head_to_head else f"Only {self.names[game.spinner]} has seen it"
        middle = self._draw_card_back(canvas, card, secret)
        radius = 0.44 * min(middle.width, middle.height)
        canvas.disc(middle.centre, radius, props.PAPER)
        draw_icon(canvas, "help", middle.centre, 0.6 * radius, theme.PANEL)
        self._draw_pot(canvas, pot)
        # Once a button has the focus, the arrows are needed to move it.
        down, up = (pygame.K_DOWN, pygame.K_UP) if self.app.focus is None else (None, None)
        dial = [
            Choice("−", partial(self._dial, -1), down),
            Choice(f"Bid {game.bid + self.amount} (add {self.amount})", ("raise", self.amount), primary=True),
            Choice("+", partial(self._dial, 1), up),
        ]
        challenge = Choice("Challenge", ("challenge", game.turn), pygame.K_c, colour=REFUSE)
        self.choices(dial, [Choice("Pass", ("pass",), pygame.K_p), challenge])
        if game.bidder is None:
            return f"{who}: open the bidding"
        options = [str(move[0]) for move in (("raise", 1), ("pass",)) if game.allows(move)]
        return f"{who}: {', '.join(options)} or challenge" if options else f"{who}: challenge"

    def _dial(self, change: int) -> None:
        self.amount = max(min(self.amount + change, self.game.tokens[self.game.turn]), 1)

    def _draw_pot(self, canvas: Canvas, box: Box) -> None:
        game, zoom = self.game, self.layout.zoom
        canvas.card(box, radius=16 * zoom)
        if game.bidder is None:
            canvas.paragraph("How many can you list?", box.grown(-20), round(28 * zoom), theme.MUTED, True)
            return
        claim, heap = box.grown(-10 * zoom).cut_top(0.4 * box.height, 4)
        claim = claim.at_most(340 * zoom)
        face, claim = claim.cut_left(min(claim.height, 84 * zoom), 4)
        number, words = claim.cut_right(90 * zoom)
        self.face(canvas, game.bidder, face.centre, 0.4 * face.width)
        canvas.paragraph(f"{self.names[game.bidder]} can list", words, round(22 * zoom), bold=True)
        canvas.text(str(game.bid), number.centre, 56 * zoom * self.motion.pop("bid", game.bid), theme.ACCENT, True)
        if game.forfeits:
            foot, heap = heap.cut_bottom(18 * zoom)
            canvas.text(f"and {counted(game.forfeits, 'token')} paid to pass", foot.centre, 15 * zoom, theme.MUTED)
        places, radius = _heaped(heap, game.bid, 22 * zoom)
        for place in places:
            props.draw_token(canvas, place, radius)

    def _draw_showdown(self, canvas: Canvas, box: Box) -> str:
        game, zoom = self.game, self.layout.zoom
        assert game.bidder is not None and game.challenger is not None
        self.choices([Choice("Show the topic and start", ("start",), primary=True)])
        canvas.card(box, props.LIMELIGHT, 16 * zoom)
        props.draw_rays(canvas, box)
        words, faces = box.grown(-12 * zoom).cut_bottom(0.36 * box.height)
        left, middle, right = faces.at_most(480 * zoom).grid(3)
        radius = 0.4 * min(left.width, left.height)
        self.face(canvas, game.challenger, left.centre, radius, look=1)
        props.draw_bell(canvas, middle.centre, 0.85 * radius * self.motion.pop("bell", len(game.moves)))
        self.face(canvas, game.bidder, right.centre, radius, look=-1)
        dare = f"{self.names[game.challenger]} says: list {game.bid} in {game.seconds_left} seconds!"
        canvas.paragraph(dare, words, round(30 * zoom), theme.ACCENT, True, outlined=True)
        return f"{self.names[game.bidder]}: get ready"

    def _draw_listing(self, canvas: Canvas, box: Box) -> str:
        game, made = self.game, self.game.tally >= self.game.bid
        assert game.bidder is not None
        card, tally = split(box, 0.55)
        self._draw_topic(canvas, card)
        self._draw_tally(canvas, tally)
        going = game.seconds_left and not made
        verdict = "Made it: pay out" if made else "Give up" if going else "Failed: pay out"
        count = [
            Choice("Take one back", ("tally", -1), pygame.K_BACKSPACE),
            Choice("That counts", ("tally", 1), pygame.K_SPACE, colour=AGREE),
        ]
        key, colour = (pygame.K_g, None) if going else (pygame.K_RETURN, AGREE if made else REFUSE)
        self.choices(count, [Choice(verdict, ("settle",), key, colour=colour)])
        lister = self.names[game.bidder]
        return f"{lister} made it!" if made else f"{lister}: list them!" if going else "Time! Check the count"

    def _draw_tally(self, canvas: Canvas, box: Box) -> None:
        game, zoom = self.game, self.layout.zoom
        canvas.card(box, radius=16 * zoom)
        head, rest = box.grown(-12 * zoom).cut_top(34 * zoom, 2)
        bar, heap = rest.cut_top(12 * zoom, GAP)
        share = game.seconds_left / SECONDS[game.level]
        colour = theme.GOOD if share > 0.25 else theme.BAD
        size = 28 * zoom * self.motion.pop("tally", game.tally)
        canvas.text(f"{game.tally} of {game.bid}", head.at(0, 0.45), size, bold=True, align=0)
        width = canvas.text(str(game.seconds_left), head.at(1, 0.45), 28 * zoom, colour, True, 1)
        draw_icon(canvas, "clock", head.at(1, 0.45) - width - 18 * zoom, 11 * zoom, colour)
        canvas.panel(bar, theme.DARK, bar.height / 2)
        if share:
            canvas.panel(bar._replace(width=max(share * bar.width, bar.height)), colour, bar.height / 2)
        places, radius = _heaped(heap, game.bid, 24 * zoom)
        for index, place in enumerate(places):
            canvas.disc(place, radius, theme.GOOD if index < game.tally else theme.RAISED)
            if index < game.tally:
                draw_icon(canvas, "tick", place, 0.6 * radius, theme.DARK)


def _heaped(box: Box, count: int, largest: float) -> tuple[list[complex], float]:
    """The centres of this many discs, in rows in the middle of the box, and their radius."""

    def pitch_in(rows: int) -> float:
        return min(box.width / math.ceil(count / rows), box.height / rows, largest / 0.45)

    rows = max(range(1, count + 1), key=pitch_in)
    columns, pitch = math.ceil(count / rows), pitch_in(rows)
    cells = box.at_most(columns * pitch, rows * pitch).grid(columns, rows)
    return [cell.centre for cell in cells[:count]], 0.45 * pitch
