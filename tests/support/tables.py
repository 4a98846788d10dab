"""Playing at a table with no window, as a host would."""

import time

from archsim import Bump, Empty, Place, load_toy
from archsim.table.hosting.gathering import Gathering
from archsim.table.intents import GoOn, LetGo, MoveHand, Pick, PutBack, Take
from archsim.table.memory import Memory
from archsim.table.modes.carrying_on import latest_unfinished, mode_of_save, reopen
from archsim.table.modes.match import Match, MatchTerms, Practice
from archsim.table.settings import TableSettings
from archsim.table.table import Table

FEW_PIECES = {f"pieces.{kind}.count": 1 for kind in range(7)}  # so that removal comes soon
FRAIL = {"arch.friction": 0.27, "play.bump_cm_s": 100}  # a hard bump fells it


def settings_for(players=("Ann", "Ben"), changes=None, steady=(), seed=3):
    return TableSettings(load_toy(changes=changes), players, seed=seed, steady=set(steady))


def table_for(players=("Ann", "Ben"), changes=None, steady=(), seed=3, guests=(), **terms):
    settings = settings_for(players, changes, steady, seed)
    mode = Match(settings, Memory(), MatchTerms(**terms)) if players[1:] else Practice(settings, Memory())
    mode.guests = frozenset(guests)
    return Table(mode)


def gathering_for(players=("guest", "guest"), changes=None, **terms):
    guests = [seat for seat, player in enumerate(players) if player == "guest"]
    return Gathering(settings_for(players, changes), Memory(), MatchTerms(**terms), guests)


def in_turn(table):
    return table.game.state.decider if table.mode.guests else table.person_in_turn


def seen(table):
    return table.moment(in_turn(table))


def do(table, *intents):
    for intent in intents:
        table.send(in_turn(table), intent)


def wait(table, until, step_s=0.1):
    """Returns the events on the way."""
    events = []
    for _ in range(40_000):
        if until():
            return events
        events += table.advance(step_s)
        if not table.live.busy:
            time.sleep(0.0005)  # lets a bot's or a hint's thread run
    raise AssertionError("the table never got there")


def rest(table):
    return wait(table, lambda: not table.live.busy)


def wait_for_turn(table, step_s=0.1):
    """True when a person must act; False when the game is over."""
    wait(table, lambda: table.live.awaits_person or (table.mode.is_over(table.game) and not table.live.busy), step_s)
    return not table.mode.is_over(table.game)


def move(table, action):
    """With whichever hand the person has. A real one drops its piece from the cup's mouth."""
    by_hand = Take in seen(table).may
    if isinstance(action, Place):
        do(table, Pick(action.piece), *[Take()] * by_hand, LetGo())
    elif isinstance(action, Empty) and by_hand:
        do(table, Take(), PutBack())
    else:
        do(table, action)


def lower(table, speed_cm_s, until=0.85, late_s=0.15, pause_s=0.3):
    """The real hand goes straight down, stops a little after the arch bears this share, waits, and lets go."""
    do(table, Take())
    table.advance(1 / 60)
    borne, ticks_late = 0.0, 0
    while table.live.steering and ticks_late <= late_s * 60:
        grip = table.live.poses.grip
        borne += (-grip.press_g[1] / table.game.world.geometry.piece_masses[grip.piece] - borne) * 0.3
        ticks_late += bool(borne >= until or ticks_late)
        do(table, MoveHand(0, -speed_cm_s / 60))
        table.advance(1 / 60)
    table.advance(pause_s)
    if table.live.steering:
        do(table, LetGo())
    return rest(table)


def memory_with(steady_hand):
    memory = Memory()
    memory.remember(steady_hand=steady_hand)
    return memory


def play_until(table, done):
    while wait_for_turn(table) and not done(table.game.state):
        move(table, table.game.legal_actions()[-1])


def placing(**options):
    """Ann must put one piece in the keystone."""
    table = table_for(**options)
    play_until(table, lambda state: state.need == "place")
    return table


def lose(table, seat):
    """Past the table's own check, so that a bot can be made to lose too. Returns the last moment."""
    table.live.act(Bump(seat, 1), seat)
    rest(table)
    assert table.game.outcome.loser == seat
    return seen(table)


def carried_on(table):
    """At another table, whose line-up is another."""
    table.mode.settings.autosaves.flush()
    settings, memory = settings_for(("Cy", "Di")), Memory()
    saved = reopen(latest_unfinished(settings, memory).file.path, settings, memory)
    later = Table(mode_of_save(saved, settings, memory), saved.game, saved.file)
    if saved.game.outcome:
        later.go_on(GoOn())
    return later
