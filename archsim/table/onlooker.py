"""Putting together the moment that a seat sees."""

from functools import cached_property

from archsim.game.danger import ArchStrain, foretold, read_joints
from archsim.rules.state import Dice
from archsim.table import moods, permissions, prompts, words
from archsim.table.hands.meter import meter_of
from archsim.table.hints import HintBudget
from archsim.table.intents import Intent
from archsim.table.live_game import LiveGame
from archsim.table.modes.mode import Cue, Mode
from archsim.table.moment import Meter, Moment, Mood, Prompt, ReadyMove, Remark, TimeLeft, Verdict
from archsim.table.plan import MovePlan
from archsim.toy.position.poses import Grip, Poses

READING_S = 1 / 30 - 1e-3  # between two readings of the joints while things move: every other frame


class Onlooker:
    """Looks at one game, and changes nothing in it. What is costly to work out is kept between looks."""

    def __init__(self, live: LiveGame, mode: Mode, plan: MovePlan, hints: HintBudget) -> None:
        self._hints = hints
        self._metered: tuple[Poses | None, Meter | None] = None, None
        self._trap: tuple[int, int | None] = 0, None  # a number of steps, and the seat that had then set one
        self._live, self._game, self._mode, self._plan = live, live.game, mode, plan
        self._names = tuple(prompts.shown_names(live.game.players))
        self._strain, self._read_poses, self._read_s = self._read_joints(), live.poses, 0.0

    def moment(
        self,
        seat: int | None,
        now_s: float,
        may: frozenset[type[Intent]],
        notice: Remark | None,
        clock: TimeLeft | None,
        praise: str,
    ) -> Moment:
        live, game, state, mode, plan = self._live, self._game, self._game.state, self._mode, self._plan
        over, own_move = mode.is_over(game), seat == state.decider
        ready = plan.ready(self._hints.paid_for) if own_move and live.awaits_person and not over else None
        holding, waiting = own_move and live.steering is not None, self._waiting()
        in_hand = live.poses.grip.piece if live.poses.grip else live.piece_in_play
        meter = self._meter()
        return Moment(
            seat=seat,
            title=mode.title(game),
            names=self._names,
            scores=tuple(mode.score_of(game, each) for each in range(len(self._names))),
            steady=mode.steady.intersection(permissions.people(game)),
            moods=self._moods(now_s),
            state=state,
            turn_shown=game.steps[-2].state if live.tumble_s > 0 else state,
            misses_allowed=game.referee.rules.misses_allowed,
            poses=live.poses,
            strain=foretold(self.strain_at(now_s), ready.outlook if ready else None),
            busy=live.busy,
            fallen=game.collapse is not None,
            dice=self._dice(),
            tumble_s=max(live.tumble_s, 0.0),
            cups=tuple(game.referee.compartments(state)),
            colours=tuple(game.referee.nameable_colours()) if state.need == "name_colour" else (),
            pool=tuple(piece for piece in state.pool if piece != in_hand),
            picked=plan.piece,
            cup_in_play=self._cup_in_play(),
            piece_at_cup=complex(*waiting.pose[:2]) if waiting else self._piece_at_cup(),
            waiting=waiting,
            meter=meter,
            holding=holding,
            ready=ready,
            may=may,
            bumpers=tuple(permissions.bumpers(live, mode)),
            prompt=self._prompt(seat, notice, ready, meter if holding else None),
            notice=notice.text if notice else "",
            praise=praise,
            clock=clock,
            hints_left=self._hints.left(seat),
            offers=mode.offers(live),
            card=mode.card(live),
            verdict=self._verdict() if over and not live.busy else None,
        )

    def _meter(self) -> Meter | None:
        if self._metered[0] is not self._live.poses:
            self._metered = self._live.poses, meter_of(self._live)
        return self._metered[1]

    def _read_joints(self) -> ArchStrain:
        world = self._game.world
        return read_joints(world.geometry, self._live.poses, world.contents.owners)

    def strain_at(self, now_s: float) -> ArchStrain:
        live = self._live
        moved = live.poses is not self._read_poses and not (live.carry or self._game.collapse)
        if moved and (not live.moving or now_s - self._read_s >= READING_S):
            self._strain, self._read_poses, self._read_s = self._read_joints(), live.poses, now_s
        return self._strain

    def _moods(self, now_s: float) -> tuple[Mood, ...]:
        live, game, share = self._live, self._game, self.strain_at(now_s).share
        if live.tumble_s > 0:
            return tuple("watch" for _ in self._names)
        if self._trap[0] != len(game.steps) and not live.moving:
            self._trap = len(game.steps), moods.trapper(game)
        trapper = self._trap[1] if self._trap[0] == len(game.steps) else None
        return moods.moods(game, len(self._names), moving=live.moving, margin_share=share, trapper=trapper)

    def _dice(self) -> Dice | None:
        """A lucky pass ends the turn at once, but its roll should still be seen."""
        state = self._game.state
        if state.dice or not state.removal:
            return state.dice
        last = next((step.dice for step in reversed(self._game.steps) if step.dice), None)
        return last if last and not last.number else None

    def _cup_in_play(self) -> int | None:
        live, state = self._live, self._game.state
        if live.busy:
            return live.cup_in_play
        if state.need == "place":
            return state.compartment
        return self._plan.cursor if live.awaits_person else None

    def _piece_at_cup(self) -> complex | None:
        poses, carry = self._live.poses, self._live.carry
        return complex(*poses.pieces[poses.grip.piece, :2]) if poses.grip and (not carry or carry.near) else None

    def _waiting(self) -> Grip | None:
        plan = self._plan
        if not (self._live.awaits_person and self._game.state.need == "place" and plan.by_hand):
            return None
        x, y, angle_deg = plan.real.waiting_pose(plan.piece).tolist()
        return Grip(plan.piece, (x, y, angle_deg), (0.0, 0.0), False, 0.0)

    def _prompt(self, seat: int | None, notice: Remark | None, ready: ReadyMove | None, held: Meter | None) -> Prompt:
        live, game, state = self._live, self._game, self._game.state
        cue, readers = self._mode.cue(live, self._plan), self._readers(seat)
        if live.tumble_s > 0:
            roller, notice = game.steps[-2].state.mover, None
            line = "Rolling…" if readers == [roller] else f"{self._names[roller]} rolls…"
        else:
            line = cue.what or words.instruction(game.toy, self._names, readers, state, self._begun())
        remark = Remark() if game.collapse else notice or self._advice(cue, ready, held)
        return Prompt(line, remark, state.decider not in (None, state.mover) and not live.busy, cue.points_at)

    def _readers(self, seat: int | None) -> list[int]:
        """Who reads this seat's prompt as their own. The whole room reads a host's screen, so it names everyone."""
        guests = self._mode.guests
        return [guest for guest in guests if guest == seat] if guests else permissions.people(self._game)

    def _begun(self) -> bool:
        """Whether a piece of this turn has gone in."""
        rolled = next((step for step in reversed(self._game.steps) if step.dice), self._game.steps[0])
        return self._game.state.pieces_placed > rolled.state.pieces_placed

    def _needs_advice(self) -> bool:
        game, state = self._game, self._game.state
        began = next(step.state.turns for step in game.steps if step.state.removal == state.removal)
        return state.turns - began <= words.ADVISED_TURNS * len(game.players)

    def _advice(self, cue: Cue, ready: ReadyMove | None, held: Meter | None) -> Remark:
        state = self._game.state
        if held and held.state == "away" and not cue.how:
            return Remark("Out of reach: letting go puts it back")
        if not ready:
            return Remark(cue.how or (words.holding_advice(state.removal) if held and self._needs_advice() else ""))
        if ready.aim and ready.aim.tone == "bad":
            return Remark(words.NO_ROOM if ready.aim.landing is None else words.WILL_MISS, "bad")
        if ready.outlook and ready.outlook.warn and cue.warns:
            return Remark(words.warning(ready.outlook), "bad")
        usual = words.advice(state, ready.by_hand) if self._needs_advice() else ""
        return Remark(words.HINT_LINED_UP if ready.hinted else cue.how or usual)

    def _verdict(self) -> Verdict:
        """Where the mode has no words of its own, the game's are used."""
        game, verdict = self._game, self._mode.verdict(self._game)
        return verdict._replace(
            line=f"{verdict.line} {self._feathers()}".strip(),
            headline=verdict.headline or prompts.headline(self._names, game.state),
            why=verdict.why or self._explanation,
        )

    @cached_property
    def _explanation(self) -> str:
        """It steps the last move again, which no host could afford for every seat in every frame."""
        return prompts.explanation(self._game.record())

    def _feathers(self) -> str:
        """Of whoever placed the most pieces feather-lightly in this game."""
        mode, players = self._mode, self._game.players
        seat, count = max(mode.feathers.items(), key=lambda item: item[1], default=(0, 0))
        if not count or seat >= len(players):
            return ""
        whose = f" by {self._names[seat]}" if len(permissions.people(self._game)) > 1 else ""
        if seat in mode.guests:
            return f"{count} feather-light{whose}."
        most = mode.memory.results_of(prompts.name_in_records(players, seat), seat in mode.steady).most_feathers
        return f"{count} feather-light{whose}{', a personal best' if count >= most else f' (best {most})'}."
