"""Doing what a page asks, in the name of its own seat and no other."""

from contextlib import suppress

from archsim.base.errors import IllegalAction
from archsim.net import protocol as said
from archsim.net.visitor import Visitor
from archsim.rules.actions import Bump, NameColour, Roll
from archsim.table.hosting.gathering import Gathering
from archsim.table.hosting.reactions import REACTIONS
from archsim.table.hosting.remote_hand import Movement
from archsim.table.intents import AimAt, AskHint, Consider, GoOn, LetGo, Mark, Pick, PutBack, TurnPiece
from archsim.table.tasks import choosing

# These follow a finger, or two people may send them at once. One that comes too late is dropped without a word.
_UNREMARKED = {"mark", "mark_colour", "aim", "turn", "go_on"}


def obey(gathering: Gathering, visitor: Visitor, message: said.Message) -> None:
    """Raises `IllegalAction`, and then changes nothing."""
    seat = gathering.seat_of(visitor.holder)
    match message:
        case said.Hello():
            raise IllegalAction("This page has said hello already.")
        case said.Sit():
            gathering.sit(visitor.holder, message.name)
        case said.React():
            if message.reaction not in REACTIONS:
                raise IllegalAction("There is no such reaction.")
            gathering.reactions.say(seat, message.reaction)
        case said.Bare(type="start") | said.OfSeat(type="free") if not visitor.is_host:
            raise IllegalAction("Only the host can do that.")
        case said.Bare(type="start"):
            gathering.start_early()
        case said.OfSeat(type="free"):
            gathering.free(message.seat)
        case said.OfSeat() if seat is not None or visitor.is_host:
            gathering.let_bot_stand_in(message.seat)
        case _ if seat is None:
            raise IllegalAction("You are watching. Only those with a seat can play.")
        case _ if message.type in _UNREMARKED:
            with suppress(IllegalAction):
                _play(gathering, visitor, seat, message)
        case _:
            _play(gathering, visitor, seat, message)


def _play(gathering: Gathering, visitor: Visitor, seat: int, message: said.Message) -> None:
    match message:
        case said.Moving():
            gathering.steer(seat, message.grip, Movement(message.ms / 1000, message.right, message.up, message.turn))
        case said.OfGrip(type="take"):
            gathering.take(seat, message.grip)
        case said.OfGrip():
            gathering.steer(seat, message.grip, LetGo() if message.type == "let_go" else PutBack())
        case said.OfCup(type="choose") if gathering.table:
            intent = choosing(gathering.table.moment(seat), message.cup)
            gathering.send(seat, intent)
            visitor.looked_in = gathering.table.game.state if isinstance(intent, Mark) else None
        case said.OfCup():
            gathering.send(seat, Mark(message.cup))
        case said.OfColour(type="mark_colour"):
            gathering.send(seat, Consider(NameColour(message.colour)))
            visitor.colour = message.colour
        case said.OfColour():
            gathering.send(seat, NameColour(message.colour))
        case said.OfPiece():
            gathering.send(seat, Pick(message.piece))
        case said.Aiming():
            gathering.send(seat, TurnPiece(0))  # or a hint's aim would stay
            gathering.send(seat, AimAt(message.x, message.y))
        case said.Turning():
            gathering.send(seat, TurnPiece(message.degrees))
        case said.Bumping():
            gathering.send(seat, Bump(seat, message.strength))
        case said.Bare(type="leave"):
            gathering.free(seat)
        case said.Bare(type="back"):
            gathering.welcome_back(seat)
        case said.Bare(type="step_back"):
            visitor.looked_in = None
        case said.Bare(type="roll"):
            gathering.send(seat, Roll())
        case said.Bare(type="hint"):
            gathering.send(seat, AskHint())
        case said.Bare(type="go_on"):
            gathering.send(seat, GoOn())
        case said.Bare(type="place"):
            gathering.send(seat, LetGo())
