"""Hosting with no window."""

import sys
import time
from collections.abc import Callable

from archsim.base.errors import InputError, brief
from archsim.base.names import is_bot
from archsim.game.bots.loading import bot_class
from archsim.game.game import Game
from archsim.game.players import parse_players
from archsim.net.host import Host
from archsim.table.hosting.chairs import GUEST
from archsim.table.hosting.gathering import Gathering
from archsim.table.memory import Memory
from archsim.table.modes.match import MatchTerms
from archsim.table.settings import TableSettings
from archsim.toy.spec.model import Toy

TICK_S, LONGEST_TICK_S = 1 / 60, 0.1  # After a stall the game runs late, and does not jump ahead.
NEWS_S = 1.0  # The terminal is told only this often, so that no guest can flood it.
_PRESENCE = {"open": "is free", "here": "is here", "away": "is away", "stand_in": "has a bot standing in"}


def gather(toy: Toy, players: str, terms: MatchTerms) -> Gathering:
    """All that can be wrong with it is found now, before anyone is invited."""
    seats = parse_players(players)
    for player in seats:
        if is_bot(player):
            bot_class(player)
        elif player.lower() != GUEST:
            raise InputError(f"A host with no window seats only `guest` and bots, not {brief(player)}.")
    guests = [seat for seat, player in enumerate(seats) if not is_bot(player)]
    gathering = Gathering(TableSettings(toy, seats), Memory(), terms, guests)
    if outcome := Game(toy, seats).outcome:
        raise InputError(f"Nobody can play on this toy: {outcome.reason}.")
    return gathering


def run(host: Host, tell: Callable[[str], object], stopped: Callable[[], bool]) -> None:
    """Until it is stopped, and then it is closed. `tell` gets the news, a line at a time."""
    sys.setswitchinterval(0.001)  # a thinking bot, or art being made, must hand the interpreter back promptly
    told, last, news_at = _news(host), time.monotonic(), 0.0
    try:
        while not stopped():
            time.sleep(max(last + TICK_S - time.monotonic(), 0))
            seconds, last = min(time.monotonic() - last, LONGEST_TICK_S), time.monotonic()
            host.tick(seconds)
            if last >= news_at:
                before, told, news_at = told, _news(host), last + NEWS_S
                for line in told:
                    if line not in before:
                        tell(line)
    finally:
        host.close()


def _news(host: Host) -> list[str]:
    """All that is true now."""
    gathering, table = host.gathering, host.gathering.table
    news = [host.trouble] if host.trouble else []
    for seat, (chair, name) in enumerate(zip(gathering.chairs, gathering.names, strict=True)):
        if chair.kind == "guest":
            presence = gathering.presence(seat)
            news.append(f"Seat {seat + 1}{'' if presence == 'open' else f': {name}'} {_PRESENCE[presence]}.")
    if table and table.game.outcome and not table.live.busy and (verdict := table.moment(None).verdict):
        news.append(f"{verdict.headline}. {verdict.why} The record is {table.save_file.path}")
    return news
