"""Records as versioned JSON."""

import json
import os
from dataclasses import asdict, replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter, ValidationError

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief
from archsim.base.seeds import MAX_SEED
from archsim.files.versioned import Format, Json, Stored, first_problem
from archsim.files.writing import write_output
from archsim.game.bare_game import referee_for
from archsim.game.players import parse_players
from archsim.game.record import Origin, Record, Step
from archsim.game.turn import as_recorded
from archsim.physics.accuracy import Solver
from archsim.physics.collapse import Collapse
from archsim.rules.actions import ACTION_NAMES, Action, Bump, Hold, Move, Roll
from archsim.rules.referee import Referee, ended
from archsim.rules.rulings import FIRST_RELEASE, Rules
from archsim.rules.state import Dice, Fell, Outcome, State, Stood
from archsim.toy.position.poses import Poses
from archsim.toy.spec.model import Toy

MAX_FILE_BYTES = 32 * 1024 * 1024
_ADAPTERS: dict[str, TypeAdapter[Action]] = {name: TypeAdapter(kind) for kind, name in ACTION_NAMES.items()}


def _read_action(stored: Any) -> Action:
    if isinstance(stored, Action):
        return stored
    fields = dict(stored) if isinstance(stored, dict) else {}
    name = str(fields.pop("type", None))
    if name not in _ADAPTERS:
        raise ValueError(f"{brief(name)} is not an action")
    return _ADAPTERS[name].validate_python(fields)


_Action = Annotated[
    Action,
    PlainValidator(_read_action),
    PlainSerializer(lambda action: {"type": ACTION_NAMES[type(action)]} | vars(action)),
]
_BY_NAME = PlainSerializer(lambda named_tuple: named_tuple._asdict())
_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
_Pose = tuple[_Coordinate, _Coordinate, _Coordinate]
_Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]


class _StoredPoses(Stored):
    base: _Pose
    blocks: list[_Pose]
    pieces: list[tuple[int, int, _Coordinate, _Coordinate, _Coordinate]]  # piece, compartment, pose


class _StoredStep(Stored):
    seat: int | None = None
    action: _Action | None = None
    dice: Annotated[Dice, _BY_NAME] | None = None
    settled: bool = True
    collapse: Collapse | None = None
    restart: Origin | None = None
    next_seed: _Seed | None = None
    put_away: bool = False
    poses: _StoredPoses | None = None  # absent when nothing moved


class _StoredRecord(Stored):
    origin: Origin
    solver: Solver
    rules: Rules
    seed: _Seed
    players: list[str]
    first: int
    outcome: Annotated[Outcome, _BY_NAME] | None
    toy: Toy
    steps: list[Any] = Field(min_length=1)  # each is checked in its turn, so that the first fault ends the work


def _with_rules(data: Json) -> Json:
    return data | {"rules": asdict(FIRST_RELEASE)}


RECORD = Format("archsim-record", "record", _StoredRecord, MAX_FILE_BYTES, upgrades=(_with_rules,))


def load_record(path: PathLike) -> Record:
    """Open a record from its stored results. Nothing is stepped, so it may come from any machine."""
    return RECORD.load(path, _record)


def read_record(data: Json, path: PathLike) -> Record:
    """One that is stored inside another file."""
    return RECORD.read(data, path, _record)


def save_record(record: Record | PathLike, path: PathLike) -> None:
    """It replaces only an empty file or another record."""
    write_output(path, record_text(as_record(record)), RECORD.kind)


def record_text(record: Record) -> str:
    """A key or a step a line, so that the file can be read and compared."""
    file = _StoredRecord(
        origin=record.origin,
        solver=record.solver,
        rules=record.rules,
        seed=record.seed,
        players=list(record.players),
        first=record.first,
        outcome=record.state.outcome,
        toy=record.toy,
        steps=[None],  # they are written below
    )
    head = [f'"{key}": {json.dumps(value)},' for key, value in RECORD.dump(file).items() if key != "steps"]
    lines = ",\n".join(_stored(step).model_dump_json(exclude_defaults=True) for step in record.steps)
    return "\n".join(["{", *head, '"steps": [', lines, "]", "}", ""])


def as_record(record: Record | PathLike) -> Record:
    """What a caller gave for a record: the record itself, or its file."""
    if not isinstance(record, Record | str | os.PathLike):
        raise InputError(f"{brief(record)} is not a record, nor the path of one. A game gives its own by record().")
    return record if isinstance(record, Record) else load_record(record)


def _stored(step: Step) -> _StoredStep:
    poses = None
    if step.moves:
        pieces: list[Any] = [
            (piece, cup, *step.poses.pieces[piece].tolist()) for piece, cup in sorted(step.owners.items())
        ]
        poses = _StoredPoses(base=step.poses.base.tolist(), blocks=step.poses.blocks.tolist(), pieces=pieces)
    return _StoredStep(
        seat=step.seat,
        action=step.action,
        dice=step.dice,
        settled=step.settled,
        collapse=step.collapse,
        restart=step.restart,
        next_seed=step.next_seed,
        put_away=step.put_away,
        poses=poses,
    )


def _record(file: _StoredRecord) -> Record:
    players = parse_players(file.players)
    referee = referee_for(file.toy, len(players), file.rules)
    steps: list[Step] = []
    for number, stored in enumerate(file.steps):
        try:
            steps.append(_step(_StoredStep.model_validate(stored), steps[-1] if steps else None, referee, file))
        except ValidationError as error:
            raise InputError(first_problem(error, "steps", number)) from None
        except InputError as error:
            raise InputError(f"step {number}: {error}") from None
    state, stated = steps[-1].state, file.outcome
    if stated and stated[:2] == ("error", None) and not state.outcome:
        state = ended(state, stated)
    if (stated and stated[:2]) != (state.outcome and state.outcome[:2]):
        raise InputError("its outcome does not follow from its steps.")
    steps[-1] = replace(steps[-1], state=state._replace(outcome=stated))
    return Record(file.toy, players, file.seed, file.first, file.solver, file.origin, tuple(steps), file.rules)


def _step(stored: _StoredStep, previous: Step | None, referee: Referee, file: _StoredRecord) -> Step:
    """Follow the rules from the previous step, with the stored dice and poses in place of chance and physics."""
    action, state = stored.action, previous.state if previous else referee.start(file.first)
    if (action is None) != (previous is None):
        raise InputError("the set-up has no action, and every other step has one.")
    if action:
        referee.check(state, action, stored.seat)
        action = as_recorded(action)
    seat = action.seat if isinstance(action, Bump) else state.decider if action else None
    if previous and not isinstance(action, Move):
        dice = _possible(stored.dice, state, file.toy) if isinstance(action, Roll) else None
        step = Step(seat, action, dice, referee.apply(state, action, dice), previous.poses, previous.owners)
    else:
        poses, owners = _poses(stored.poses, referee)
        if not {piece for piece in owners if state.where[piece] < 0} <= {getattr(action, "piece", None)}:
            raise InputError("a piece is on the arch that nobody placed.")
        if stored.put_away and (not isinstance(action, Hold) or action.piece in owners):
            raise InputError("only a held piece that is off the arch can have been put away.")
        fall = stored.collapse
        if fall and not all(
            0 <= joint <= len(referee.colours) for joint in (fall.joint, *(j.joint for j in fall.joints))
        ):
            raise InputError("the collapse names a joint that the toy does not have.")
        state = referee.apply(state, action, Fell(fall.describe()) if fall else Stood(owners, stored.put_away))
        step = Step(seat, action, None, state, poses, owners, stored.settled, fall, put_away=stored.put_away)
    return replace(step, restart=stored.restart, next_seed=stored.next_seed)


def _possible(dice: Dice | None, state: State, toy: Toy) -> Dice:
    if not dice or dice.colour not in toy.dice.colours or not (state.removal or dice.number in toy.dice.numbers):
        raise InputError("the roll is not one that these dice can show.")
    return dice


def _poses(stored: _StoredPoses | None, referee: Referee) -> tuple[Poses, dict[int, int]]:
    if stored is None or len(stored.blocks) != len(referee.colours):
        raise InputError("the poses of the blocks are missing.")
    pieces = np.full((referee.pieces, 3), np.nan)
    for piece, cup, *pose in stored.pieces:
        if not (0 <= piece < referee.pieces and 0 <= cup < len(referee.colours)):
            raise InputError(f"the toy has no piece {piece} in compartment {cup}.")
        pieces[piece] = pose
    return Poses(np.array(stored.base), np.array(stored.blocks), pieces), {row[0]: row[1] for row in stored.pieces}
