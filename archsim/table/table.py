"""A table: intents go in, each with its seat; the caller advances time; moments and events come out."""

from collections.abc import Callable
from functools import partial

from archsim.base import arguments
from archsim.base.errors import IllegalAction
from archsim.files.autosaves import SaveFile
from archsim.game.game import Game
from archsim.game.record_file import record_text
from archsim.rules.actions import Choose, NameColour, Roll
from archsim.table import intents, permissions, praise, words
from archsim.table.announcer import Announcer
from archsim.table.clock import MoveClock
from archsim.table.events import TableEvent
from archsim.table.hints import HintBudget
from archsim.table.intents import Intent
from archsim.table.live_game import LiveGame
from archsim.table.modes.daily import Daily, note_dice_seen
from archsim.table.modes.mode import Mode
from archsim.table.moment import FallTrail, Moment, Remark, Tone
from archsim.table.notices import Notice
from archsim.table.onlooker import Onlooker
from archsim.table.plan import MovePlan
from archsim.table.prompts import shown_names
from archsim.table.undo import UndoHistory

POOL_POINT = -4j  # cm: at the table's near edge, below the arch


class Table:
    """The games of one mode, one after another. Each is saved after every action.

    `game` is the first, if not the mode's own. With its `save_file` it is carried on; without, it gets a new one.
    A front end that shows an arch being built gives `build`, which is then called in place of dealing a rematch, and
    hands the new game to `begin`.

    `game` and `mode` are for whoever runs the table, since a game knows its seed. A seat gets only its `moment`.
    """

    def __init__(
        self,
        mode: Mode,
        game: Game | None = None,
        save_file: SaveFile | None = None,
        build: Callable[[], None] | None = None,
    ) -> None:
        self.mode, self._build = mode, build
        self.save_file = save_file or mode.settings.autosaves.new_file()
        self.pool_point: Callable[[int], complex] = lambda _: POOL_POINT  # where a piece is seen to be fetched from
        self._clock_s, self._undo = 0.0, UndoHistory()
        self._events: list[TableEvent] = []
        self._notice: Notice | None = None
        self._clock: MoveClock | None = None
        if game and save_file:
            self._lay_out(game)
        else:
            self.begin(game or mode.next_game())

    @property
    def game(self) -> Game:
        return self.live.game

    @property
    def person_in_turn(self) -> int | None:
        """Whom a shared screen serves: the person who must decide, or else the first. None if nobody sits there."""
        people, decider = permissions.at_screen(self.game, self.mode), self.game.state.decider
        return decider if decider in people else next(iter(people), None)

    def moment(self, seat: int | None) -> Moment:
        notice = self._notice.remark if self._notice and self._notice.shown_to(seat, self._clock_s) else None
        time_left = self._clock.shown() if self._clock else None
        praised = self._praise if self._clock_s < self._praised_until_s else ""
        may = frozenset(self._allowed(seat))
        return self._onlooker.moment(seat, self._clock_s, may, notice, time_left, praised)

    def fall(self) -> FallTrail | None:
        """None unless the arch fell at this table."""
        live, collapse = self.live, self.game.collapse
        return FallTrail(tuple(live.trail), live.fallen_at, collapse.joint) if collapse and live.fallen_at else None

    def send(self, seat: int, intent: Intent) -> None:
        """Raises `IllegalAction`, and changes nothing, unless the person in this seat may do this now."""
        if not arguments.is_whole(seat, 0, len(self.game.players) - 1):
            raise IllegalAction(f"The seats are 0 to {len(self.game.players) - 1}.")
        if type(intent) not in self._allowed(seat):
            raise IllegalAction(permissions.why_not(self.live, self.mode, seat, intent))
        if isinstance(intent, intents.Onward):
            self.go_on(intent)
        elif isinstance(intent, intents.Readying):
            self._plan.change(intent)
        elif isinstance(intent, intents.AskHint):
            self._hints.ask()
            self._keep_progress()
        else:
            stale = self._notice
            self._move(seat, intent)
            if self._notice is stale:
                self._notice = None
            self._catch_up()

    def go_on(self, intent: intents.Onward) -> None:
        """Take a way on that is offered, in no seat's name. Raises `InputError` if the next challenge is faulty."""
        if type(intent) not in permissions.ways_on(self.live, self.mode):
            raise IllegalAction("That cannot be done now.")
        if isinstance(intent, intents.Undo):
            self._lay_out(self._undo.before_last_move(self.game))
            self._keep(self.game)
        elif following := self.mode.follow(intent):
            self.mode = following
            self._build() if self._build and following.built_in_view else self.begin(following.next_game())

    def begin(self, game: Game) -> None:
        """Put the mode's next game on the table."""
        self.mode.memory.keep_progress(self.save_file.path.name, None)  # the match has moved on to this game
        self.mode.hints_used.clear()
        self.mode.feathers.clear()
        self.mode.clock_left_s = None
        self.save_file, self._undo = self.mode.settings.autosaves.new_file(), UndoHistory()
        self._lay_out(game)
        self.save()

    def advance(self, seconds: float, *, bots_wait: bool = False, clock_s: float | None = None) -> list[TableEvent]:
        """Returns what has happened since the last call. The move's clock counts `clock_s`, if that is given."""
        live, decider = self.live, self.game.state.decider
        self._clock_s += seconds
        bots_move = decider is not None and decider not in permissions.people(self.game)
        pace = self.mode.memory.now.bot_speed if bots_move else 1.0
        live.update(pace * seconds, bots_wait=bots_wait or self.mode.paused or self.mode.is_over(self.game))
        if self._clock and clock_s != 0 and self._clock.update(clock_s or seconds):
            self.tell("Time is up!", "bad")
        if live.steering and live.steering.caught:
            live.steering.caught = False
            self.tell("Caught! Work it free, or let go", "warn", only_for=decider)
        self._catch_up()
        self._announcer.update(self._onlooker.strain_at(self._clock_s).weakest.strain, seconds)
        events = self._events.copy()
        self._events.clear()
        return events

    def tell(self, text: str, tone: Tone, only_for: int | None = None, *, while_waiting: bool = False) -> None:
        """Show a notice, to everyone or to one seat. With `while_waiting`, it ends as soon as a person may act."""
        self._notice = Notice(Remark(text, tone), self._clock_s, only_for, while_waiting)

    def rename(self, seat: int, name: str) -> None:
        """Another person has taken this seat. A game's record names whoever sat there when it ended."""
        settings = self.mode.settings
        settings.players = (*settings.players[:seat], name, *settings.players[seat + 1 :])
        if not self.game.outcome:
            self.game.players = settings.players
            self._onlooker = Onlooker(self.live, self.mode, self._plan, self._hints)
            self.save()

    def leave(self) -> None:
        """Finish the action under way at once, and save it with the clock: leaving takes no move back."""
        self.live.complete()
        if self.mode.saved and self._clock:
            self._keep_progress()

    def save(self) -> None:
        self.mode.keep(self.game, self.save_file.path.name)
        if self.mode.saved:
            self.mode.settings.autosaves.save(self.save_file, partial(record_text, self.game.record()))
            self._keep_progress()

    def _lay_out(self, game: Game) -> None:
        mode = self.mode
        self.live = live = LiveGame(game, self._events.append, self._after_action, lambda piece: self.pool_point(piece))
        live.stand_ins = mode.stand_ins
        self._plan = MovePlan(live, mode.steady, mode.first_piece)
        self._hints = HintBudget(live, mode.hints, mode.hints_used)
        self._clock = MoveClock(live, self._events.append, mode.clock_s, mode.clock_left_s) if mode.clock_s else None
        self._announcer = Announcer(live, self._events.append)
        self._onlooker = Onlooker(live, mode, self._plan, self._hints)
        self._notice, self._praise, self._praised_until_s = None, "", 0.0
        if not isinstance(mode, Daily):
            note_dice_seen(mode.memory, game)
        if mode.may_undo:
            self._undo.note(game)
        self._plan.prepare()

    def _allowed(self, seat: int | None) -> permissions.Kinds:
        return permissions.allowed(self.live, self.mode, seat, by_hand=self._plan.by_hand, has_hint=self._hints.may_ask)

    def _move(self, seat: int, intent: intents.RulesIntent | intents.Take | intents.LetGo | intents.PutBack) -> None:
        if self.live.steering:
            self.live.steering.let_go() if isinstance(intent, intents.LetGo) else self.live.steering.withdraw()
            return
        self.mode.before_move()
        if self.mode.at_stake and not isinstance(intent, Roll | Choose | NameColour):
            self._keep_progress(conceded=True)  # until the move has ended
        try:
            self._start_move(seat, intent)
        except IllegalAction:
            self.mode.keep(self.game, self.save_file.path.name)  # no move is under way after all
            if self.mode.at_stake:
                self._keep_progress()
            raise

    def _start_move(
        self, seat: int, intent: intents.RulesIntent | intents.Take | intents.LetGo | intents.PutBack
    ) -> None:
        live, plan = self.live, self._plan
        if isinstance(intent, intents.Take):
            live.hold(plan.real.take(plan.piece), seat)
        elif not isinstance(intent, intents.LetGo | intents.PutBack):
            live.act(intent, seat)
        else:
            live.act(plan.steady.aim().place, seat, held_at=plan.steady.position)

    def _catch_up(self) -> None:
        """A turn that has just come is made ready before anyone sees it."""
        if not self.live.busy and self.mode.starts_again(self.live):
            self.begin(self.mode.next_game())
        self._plan.prepare()
        state = self.game.state
        if hint := self._hints.take_answer():
            self._plan.line_up(hint.action)
            sound = not (hint.no_way_in or hint.falls or hint.outlook.warn)
            text = words.hint(self.game.toy, hint, state.decider == state.mover)
            self.tell(text, "good" if sound else "warn", only_for=state.decider)
        if self._notice and self._notice.while_waiting and self.live.awaits_person:
            self._notice = None

    def _after_action(self, game: Game) -> None:
        if self.mode.may_undo:
            self._undo.note(game)
        if not game.outcome or game.outcome.status != "error":
            self._judge_touch(game)
        self._keep(game)
        if len(game.steps) > 1:
            before, step = game.steps[-2:]
            if good_news := self.mode.news(game):
                self.tell(good_news, "good")
            elif news := words.news(game.referee, shown_names(game.players), before.state, step):
                self.tell(news, "warn")

    def _judge_touch(self, game: Game) -> None:
        seat = game.steps[-1].seat
        if seat is None or seat not in permissions.people(game) or not (touch := praise.last_touch(self.live)):
            return
        if earned := praise.praise_for(touch):
            self._praise, self._praised_until_s = earned, self._clock_s + praise.PRAISE_S
            self._events.append(TableEvent("praise", 1.0 if earned == praise.FEATHER_LIGHT else 0.6))
        if earned == praise.FEATHER_LIGHT:
            self.mode.note_feather(game, seat)

    def _keep(self, game: Game) -> None:
        self.mode.note(game)
        self.save()

    def _keep_progress(self, conceded: bool = False) -> None:
        self.mode.clock_left_s = self._clock.left_s if self._clock else None
        progress = self.mode.progress() if self.mode.goes_on(self.game) else None
        if progress and conceded:
            progress = progress.model_copy(update={"conceded": True})
        self.mode.memory.keep_progress(self.save_file.path.name, progress)
