"""Arrogance on the screen."""

import cmath
import math
from functools import partial

import numpy as np
import pygame

from archsim.party.arrogance.rules import SECONDS, SPINNER, Arrogance
from archsim.party.core import PartyMove
from archsim.party.scene import BOARD, Choice, PartyScene
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas

GUIDE = {
    "Spin": "Easy or hard: you alone see a topic, once. Bet tokens on how many things you can list for it, or bluff.",
    "Raise or pass": "In turn, add tokens to raise the number, topic unseen. Or pay one token to sit it out.",
    "Ring the bell": "Anyone still in may challenge at any time, with their number key. The last to raise must list.",
    "List": "30 seconds for easy, 60 for hard. Succeed, and take the pot and two tokens from the challenger. "
    "Fail, and the challenger takes the pot.",
    "Head-to-head": "Pick an opponent and a level. The two of you bid before any topic is drawn, and cannot pass.",
    "Win": "No tokens means you are out. Hold them all, or the most after the last round, to win.",
}
COLOURS = {"easy": theme.GOOD, "hard": theme.BAD, "head-to-head": theme.NEON["violet"]}
SPIN_S, SHOW_S = 1.6, 0.9


class ArroganceScene(PartyScene[Arrogance]):
    """The spinner, the bidding and the listing against the clock."""

    amount = 1  # the tokens that the Bid button would add
    duel_level = "easy"
    spinning_s = 0.0
    _looked = False  # not a move, so a game continued before its first bid offers the look again
    _second = 0.0  # how much of the clock's current second has passed

    def begins_a_step(self, move: PartyMove) -> bool:
        if move[0] == "tally":  # answers may come as fast as they like, up to the last
            return self.game.tally == self.game.bid
        return move[0] != "tick"

    def moved(self, move: PartyMove) -> None:
        self.amount = 1
        if move[0] == "spin":
            self.spinning_s = SHOW_S if self.app.memory.now.reduced_motion else SPIN_S + SHOW_S
            self._looked = False
        time_up = move[0] == "tick" and not self.game.seconds_left
        if time_up or move[0] != "tick":
            self.app.sounds.play(
                "bell" if time_up or move[0] in ("challenge", "race") else "dice" if move[0] == "spin" else "click"
            )

    def repeats(self, key: int) -> bool:
        return key in (pygame.K_UP, pygame.K_DOWN) or super().repeats(key)  # they only dial the amount of a bid

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if 0 < self.spinning_s <= seconds:
            self.begin_step()
        self.spinning_s = max(self.spinning_s - seconds, 0)
        running = self.game.allows(("tick",)) and self.game.tally < self.game.bid
        self._second = self._second + seconds if running else 0
        if self._second >= 1:
            self._second -= 1
            self.do(("tick",))

    def draw_game(self, canvas: Canvas) -> str:
        game = self.game
        self._draw_seats(canvas)
        canvas.text(f"Round {game.round} of {game.rounds}", 1194 + 200j, 17, theme.MUTED)
        if game.phase == "spin" or self.spinning_s:
            self._draw_spinner(canvas)
            self.choices([] if self.spinning_s else [("Spin", ("spin",), None)])
            spinner = self.names[game.spinner]
            if 0 < self.spinning_s <= SHOW_S:
                return f"{spinner} spins {SPINNER[game.sector]}"
            return f"{spinner}: spin"
        if game.phase == "duel":
            return self._draw_duel(canvas)
        if game.phase == "bid":
            must_look = game.bidder is None and not game.head_to_head and not self._looked
            return self._draw_look(canvas) if must_look else self._draw_bidding(canvas)
        if game.phase in ("ready", "listing"):
            return self._draw_listing(canvas)
        if game.phase == "over":
            return ""
        reader = "" if game.reader is None else f", read out by {self.names[game.reader]}"
        self.card(canvas, f"Tiebreak{reader}", game.topic, COLOURS["hard"])
        if game.phase == "race":
            return "A tie! Call out an answer, and ring the bell of whoever is first"
        self.choices([("Good answer", ("answered",), None), ("Stumped", ("stumped",), pygame.K_x)])
        return f"{self.names[game.turn]}: give another answer, without hesitating"

    def _draw_seats(self, canvas: Canvas) -> None:
        game = self.game
        for seat, name in enumerate(game.players):
            box, playing = Box(16, 92 + 88 * seat, 298, 80), seat in game.bidding or bool(self.spinning_s)
            self.seat_panel(canvas, seat, box)
            canvas.text(name, complex(30, box.y + 23), 19, theme.INK if playing else theme.FAINT, True, 0, 270)
            canvas.disc(complex(40, box.y + 56), 10, theme.ACCENT if game.tokens[seat] else theme.FAINT)
            standing = (
                "out" if seat in game.out else "top bid" if seat == game.bidder else "" if playing else "sits out"
            )
            width = canvas.text(str(game.tokens[seat]), complex(58, box.y + 56), 22, bold=True, align=0)
            canvas.text(standing, complex(68 + width, box.y + 57), 16, theme.MUTED, align=0)
            ring: PartyMove = ("race" if game.phase == "race" else "challenge", seat)
            bell = Box(200, box.y + 39, 104, 33)
            press = self.guarded(partial(self.do, ring))
            self.app.button(bell, "Bell", press, pygame.K_1 + seat, enabled=game.allows(ring))

    def _draw_spinner(self, canvas: Canvas) -> None:
        centre, slice_angle = BOARD.centre, 2 * math.pi / len(SPINNER)
        canvas.disc(centre, 206, theme.PANEL)
        for index, name in enumerate(SPINNER):
            rim = 196 * np.exp(1j * slice_angle * (index + np.linspace(-0.49, 0.49, 12)))
            canvas.shape(centre + np.append(rim, cmath.rect(4, index * slice_angle)), COLOURS[name])
            at = centre + cmath.rect(142, index * slice_angle)
            canvas.paragraph(
                name.upper().replace("-", " "), Box(at.real - 42, at.imag - 40, 84, 80), 19, theme.DARK, True
            )
        to_go = max(self.spinning_s - SHOW_S, 0) / SPIN_S
        arrow = cmath.rect(1, self.game.sector * slice_angle - 7 * math.pi * to_go**2)
        canvas.shape(
            centre + arrow * np.array([-34 - 11j, 72 - 7j, 68 - 19j, 104, 68 + 19j, 72 + 7j, -34 + 11j]), theme.DARK
        )
        canvas.disc(centre, 7, theme.INK)

    def _draw_duel(self, canvas: Canvas) -> str:
        self.card(
            canvas,
            "Head-to-head",
            "Two players bid blind. The topic is drawn after the bell.",
            COLOURS["head-to-head"],
            300,
        )
        for index, level in enumerate(SECONDS):
            box, label = Box(BOARD.x + 140 + 260 * index, 430, 240, 56), f"{level.capitalize()}, {SECONDS[level]} s"
            choose = partial(setattr, self, "duel_level", level)
            self.app.button(box, label, choose, ord(level[0]), on=level == self.duel_level, size=20)
        rivals: list[Choice] = [
            (self.names[seat], ("duel", seat, self.duel_level), None)
            for seat in self.game.bidding
            if seat != self.game.spinner
        ]
        self.choices(rivals[:3], primary=None)
        self.choices(rivals[3:], 614, None)
        return f"{self.names[self.game.spinner]}: pick a level, then an opponent"

    def _draw_look(self, canvas: Canvas) -> str:
        game, spinner = self.game, self.names[self.game.spinner]
        heading = f"{game.level.capitalize()} topic, {SECONDS[game.level]} seconds"
        if self.peeking:
            self.card(canvas, heading, game.topic, COLOURS[game.level])
            self.choices([("Hide it, and bid", self._finish_looking, None)])
            return f"{spinner}: remember it, for it stays hidden until the listing"
        self.card(canvas, heading, f"Everyone but {spinner}: look away.", COLOURS[game.level])
        # Neither Enter nor the spot of the Spin button, so that no stray press shows it to the table.
        self.choices([("Show me the topic", self.toggle_secret, pygame.K_s)], 620, None)
        return f"{spinner}: look at the topic, alone"

    def _finish_looking(self) -> None:
        self._looked = True
        self.toggle_secret()

    def _draw_bidding(self, canvas: Canvas) -> str:
        game, who, drawer = self.game, self.names[self.game.turn], self.names[self.game.spinner]
        secret = "No topic is drawn until the bell rings." if game.head_to_head else f"Only {drawer} knows the topic."
        heading = f"{game.level.capitalize()} topic, {SECONDS[game.level]} seconds"
        self.card(canvas, heading, secret, COLOURS[game.level], 220)
        self._draw_counters(canvas, game.bid, game.bid, theme.ACCENT)
        claim = "No bid yet" if game.bidder is None else f"{self.names[game.bidder]} claims to list {game.bid}"
        if game.forfeits:
            claim += f", with {game.forfeits} more paid to pass"
        canvas.text(claim, BOARD.centre + 46j, 24, bold=True, width=780)
        most = game.tokens[game.turn]
        row: list[Choice] = [
            ("Fewer", partial(setattr, self, "amount", max(self.amount - 1, 1)), pygame.K_DOWN),
            (f"Bid {game.bid + self.amount} (add {self.amount})", ("raise", self.amount), None),
            ("More", partial(setattr, self, "amount", max(min(self.amount + 1, most), 1)), pygame.K_UP),
        ]
        self.choices(row, primary=1)
        others: list[Choice] = [("Pass", ("pass",), pygame.K_p), ("Challenge", ("challenge", game.turn), pygame.K_c)]
        self.choices(others, 620, None, 50)
        if game.bidder is None:
            return f"{who}: open the bidding"
        options = [str(move[0]) for move in (("raise", 1), ("pass",)) if game.allows(move)]
        return f"{who}: {', '.join(options)} or challenge" if options else f"{who}: challenge"

    def _draw_listing(self, canvas: Canvas) -> str:
        game = self.game
        assert game.bidder is not None and game.challenger is not None
        lister, doubter = self.names[game.bidder], self.names[game.challenger]
        if game.phase == "ready":
            self.card(
                canvas,
                f"{doubter} rang the bell",
                f"{lister} must list {game.bid} in {game.seconds_left} seconds.",
                COLOURS[game.level],
            )
            self.choices([("Show the topic and start", ("start",), None)])
            return f"{lister}: get ready"
        self.card(canvas, f"{game.tally} of {game.bid} listed", game.topic, COLOURS[game.level], 220)
        share = game.seconds_left / SECONDS[game.level]
        canvas.panel(Box(BOARD.x, 336, 690, 22), theme.PANEL, 11)
        if share:
            canvas.panel(Box(BOARD.x, 336, 22 + 668 * share, 22), theme.GOOD if share > 0.25 else theme.BAD, 11)
        canvas.text(f"{game.seconds_left} s", 1110 + 347j, 30, bold=True, align=1)
        self._draw_counters(canvas, game.bid, game.tally, theme.GOOD)
        made = game.tally >= game.bid
        verdict = "Made it: pay out" if made else "Give up" if share else "Failed: pay out"
        row: list[Choice] = [
            ("Take one back", ("tally", -1), pygame.K_BACKSPACE),
            ("That counts", ("tally", 1), pygame.K_SPACE),
        ]
        self.choices(
            [*row, (verdict, ("settle",), pygame.K_g if share and not made else pygame.K_RETURN)], primary=None
        )
        return (
            f"{lister} made it!"
            if made
            else f"{lister}: list! The table counts"
            if share
            else "Time! Settle the tally, then pay out"
        )

    def _draw_counters(self, canvas: Canvas, count: int, lit: int, colour: theme.Colour) -> None:
        per_row, pitch = (15, 50) if count <= 30 else (30, 26)
        for index in range(count):
            row, column = divmod(index, per_row)
            x = BOARD.centre.real + (column - (min(count, per_row) - 1) / 2) * pitch
            canvas.disc(complex(x, 410 + row * pitch), 0.42 * pitch, colour if index < lit else theme.DARK)
