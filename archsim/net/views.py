"""What each page is shown. It is made from moments, which never hold the seed."""

import math
from typing import Any

from archsim.net.protocol import encoded
from archsim.net.scene import SceneCoder
from archsim.net.visitor import View, Visitor
from archsim.render.kit.pictures import face_name
from archsim.rules.actions import Bump
from archsim.table.hosting.gathering import Gathering
from archsim.table.hosting.reactions import REACTIONS
from archsim.table.intents import AskHint
from archsim.table.moment import Moment
from archsim.table.standings import standings_of
from archsim.table.table import Table
from archsim.table.tasks import task_of
from archsim.toy.geometry import geometry_of

Json = dict[str, Any]
_NO_MOVE: Json = {"task": "wait", "move": None, "may": [], "hints_left": None}


class Views:
    """Call `look` once a frame, and then `of` for each page."""

    def __init__(self, gathering: Gathering, url: str) -> None:
        self._gathering, toy = gathering, gathering.settings.toy
        self._coder = SceneCoder(geometry_of(toy))
        self._kinds = toy.kind_numbers
        self._fixed = _as_view({"link": url, "terms": gathering.terms.in_words, "reactions": REACTIONS})
        self._lobby = {"phase": "lobby", "dice": None, **self._coder.at_rest()}
        self._shared: View = {}

    def look(self) -> None:
        gathering, table = self._gathering, self._gathering.table
        self._shared = self._fixed | _as_view(
            {
                "seats": [self._seat(seat, name) for seat, name in enumerate(gathering.names)],
                "watchers": {"count": gathering.watchers, "reaction": gathering.reactions.shown(None)},
                "may_start": gathering.may_start_early,
                **_NO_MOVE,
                **(self._in_play(table, table.moment(None)) if table else self._lobby),
            }
        )

    def of(self, visitor: Visitor) -> View:
        table, seat = self._gathering.table, self._gathering.seat_of(visitor.holder)
        own: Json = {"you": {"seat": seat, "host": visitor.is_host}}
        if table and seat is not None:
            own |= self._for_seat(table.moment(seat), visitor)
        return self._shared | _as_view(own)

    def _seat(self, seat: int, name: str) -> Json:
        gathering, chair = self._gathering, self._gathering.chairs[seat]
        return {
            "name": name,
            "kind": chair.kind,
            "face": face_name(chair.player),
            "presence": gathering.presence(seat),
            "free": chair.is_open,  # even while a bot stands in
            "may_stand_in": gathering.may_stand_in(seat),
            "reaction": gathering.reactions.shown(seat),
        }

    def _in_play(self, table: Table, moment: Moment) -> Json:
        state, shown, dice, clock = moment.state, moment.turn_shown, moment.dice, moment.clock
        pool = [self._kinds[piece] for piece in moment.pool]
        return {
            "phase": "over" if moment.verdict else "fall" if moment.fallen else "play",
            "title": moment.title,
            "scores": moment.scores,
            "falls": standings_of(table).falls,
            "moods": moment.moods,
            "turn": {
                "mover": shown.mover,
                "decider": shown.decider,
                "removal": state.removal,
                "misses": shown.misses,
                "misses_allowed": moment.misses_allowed,
                "placed": state.pieces_placed,
            },
            "prompt": _prompt(moment),
            "dice": {
                "number": dice and dice.number,
                "colour": dice and dice.colour,
                "removal": shown.removal,
                "tumbling": moment.tumble_s > 0,
            },
            "tray": [
                {"piece": moment.pool[pool.index(kind)] if kind in pool else None, "count": pool.count(kind)}
                for kind in dict.fromkeys(self._kinds)
            ],
            "clock": clock and {"left_s": math.ceil(clock.left_s), "full_s": clock.full_s, "hurry": clock.hurry},
            "praise": moment.praise,
            "grip": self._gathering.hand.grip,
            "stopped_for": self._gathering.stopped_for,
            "verdict": _verdict(table, moment),
            **self._coder.shared(moment),
        }

    def _for_seat(self, moment: Moment, visitor: Visitor) -> Json:
        may = {"hint": AskHint in moment.may, "bump": Bump in moment.may, "go_on": self._gathering.may_go_on}
        own: Json = {
            "prompt": _prompt(moment),
            "may": [name for name, allowed in may.items() if allowed],
            "hints_left": moment.hints_left,
        }
        if moment.seat != moment.state.decider or moment.seat is None:
            return own
        looking_in, ready = visitor.looked_in is moment.state, moment.ready
        task = task_of(moment, looking_in)
        colour = visitor.colour if visitor.colour in moment.colours else next(iter(moment.colours), "")
        if ready:
            own["move"] = {
                "cups": moment.cups,
                "cursor": ready.cursor,
                "colours": moment.colours,
                "colour": colour,
                "pile": ready.pile,
                "picked": moment.picked,
                "kind": self._kinds[moment.picked],
                "hinted": ready.hinted,
                "may_step_back": task == "lift" and len(moment.cups) > 1,
            }
        return own | {"task": task} | self._coder.own(moment, task, looking_in, colour)


def _prompt(moment: Moment) -> Json:
    line, remark, by_rival, _ = moment.prompt
    return {"line": line, "remark": remark.text, "tone": remark.tone, "by_rival": by_rival}


def _verdict(table: Table, moment: Moment) -> Json | None:
    verdict, outcome = moment.verdict, moment.state.outcome
    if not (verdict and outcome):
        return None
    collapse = table.game.collapse
    return {
        "headline": verdict.headline,
        # A bot's own error may tell of the host's files.
        "why": "A bot has failed. The host can see why." if outcome.status == "error" else verdict.why,
        "line": verdict.line,
        "loser": outcome.loser,
        "joint": collapse and int(collapse.joint),
        "deciding": standings_of(table).deciding,
        "offer": moment.offers[0].label,
    }


def _as_view(values: Json) -> View:
    return {key: encoded(value) for key, value in values.items()}
