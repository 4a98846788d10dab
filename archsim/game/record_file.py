"""Records as versioned JSON."""

import json
import os
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from archsim.arguments import PathLike
from archsim.errors import InputError, NewerFile, brief
from archsim.files.text import read_text, write_atomically
from archsim.game.match import referee_for
from archsim.game.players import parse_players
from archsim.game.record import Origin, Record, Step
from archsim.physics.accuracy import Solver
from archsim.physics.collapse import Collapse
from archsim.rules.actions import ACTION_NAMES, Action, Choose, NameColour, Roll
from archsim.rules.referee import Referee, ended
from archsim.rules.state import Dice, Outcome, State
from archsim.seeds import checked_seed
from archsim.toy.model import Part, Toy
from archsim.toy.poses import Poses

FORMAT, VERSION = "archsim-record", 1
MAX_FILE_BYTES = 32 * 1024 * 1024
_ACTIONS = {name: kind for kind, name in ACTION_NAMES.items()}
_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
_Pose = tuple[_Coordinate, _Coordinate, _Coordinate]


class _Poses(Part):
    base: _Pose
    blocks: list[_Pose]
    pieces: list[tuple[int, int, _Coordinate, _Coordinate, _Coordinate]]  # piece, compartment, pose


class _Step(Part):
    seat: int | None = None
    action: dict[str, Any] | None = None
    dice: Dice | None = None
    poses: _Poses | None = None  # absent when nothing moved
    settled: bool = True
    collapse: Collapse | None = None
    restart: Origin | None = None


class _File(Part):
    format: Literal["archsim-record"]
    version: Literal[1]
    origin: Origin
    solver: Solver
    seed: int
    players: list[str]
    first: int
    outcome: Outcome | None
    toy: Toy
    steps: list[_Step] = Field(min_length=1)


def save_record(record: Record, path: PathLike) -> None:
    outcome = record.state.outcome
    head = {
        "format": FORMAT,
        "version": VERSION,
        "origin": asdict(record.origin),
        "solver": asdict(record.solver),
        "seed": record.seed,
        "players": record.players,
        "first": record.first,
        "outcome": outcome and outcome._asdict(),
        "toy": record.toy.model_dump(),
    }
    lines = [f'"{key}": {json.dumps(value)},' for key, value in head.items()]
    steps = ",\n".join(map(_step_text, record.steps))
    write_atomically(path, "\n".join(["{", *lines, '"steps": [', steps, "]", "}", ""]))


def load_record(path: PathLike) -> Record:
    """Open a record from its stored results. Nothing is stepped, so it may come from any machine."""
    text = read_text(path, MAX_FILE_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT not in text[:200]:
            raise InputError(
                f"{path} is not an archsim record" + (": it is empty." if not text.strip() else ".")
            ) from None
        fault = "damaged" if text.rstrip().endswith("]\n}") else "cut off or damaged"
        raise InputError(f"{path} is {fault}: {error}.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"{path} is not an archsim record.")
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise NewerFile(f"{path} is a newer record (version {version}; this archsim reads {VERSION}). Upgrade archsim.")
    try:
        return _record(_File.model_validate(data))
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{path} is damaged: {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None
    except InputError as error:
        raise InputError(f"{path} is damaged: {error}") from None


def as_record(record: Record | PathLike) -> Record:
    """What a caller gave for a record: the record itself, or its file."""
    if not isinstance(record, Record | str | os.PathLike):
        raise InputError(f"{brief(record)} is not a record, nor the path of one. A game gives its own by record().")
    return record if isinstance(record, Record) else load_record(record)


def _step_text(step: Step) -> str:
    if FORMAT not in step.as_text:
        step.as_text[FORMAT] = json.dumps(_step_json(step), separators=(",", ":"))
    return step.as_text[FORMAT]


def _step_json(step: Step) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if step.action:
        entry |= {
            "seat": step.seat,
            "action": {"type": ACTION_NAMES[type(step.action)], **asdict(step.action)},
        }
    if step.dice:
        entry["dice"] = step.dice._asdict()
    if not step.settled:
        entry["settled"] = False
    if step.collapse:
        entry["collapse"] = asdict(step.collapse)
    if step.restart:
        entry["restart"] = asdict(step.restart)
    if step.moves:
        entry["poses"] = {
            "base": step.poses.base.tolist(),
            "blocks": step.poses.blocks.tolist(),
            "pieces": [[piece, cup, *step.poses.pieces[piece].tolist()] for piece, cup in sorted(step.owners.items())],
        }
    return entry


def _record(file: _File) -> Record:
    players = parse_players(file.players)
    referee = referee_for(file.toy, len(players))
    steps: list[Step] = []
    for number, stored in enumerate(file.steps):
        try:
            steps.append(_step(stored, steps[-1] if steps else None, referee, file))
        except InputError as error:
            raise InputError(f"step {number}: {error}") from None
    state, stated = steps[-1].state, file.outcome
    if stated and stated.status == "error" and not state.outcome:
        state = ended(state, stated)
    if (stated and stated[:2]) != (state.outcome and state.outcome[:2]):
        raise InputError("its outcome does not follow from its steps.")
    steps[-1] = replace(steps[-1], state=state._replace(outcome=stated))
    return Record(file.toy, players, checked_seed(file.seed), file.first, file.solver, file.origin, tuple(steps))


def _step(stored: _Step, previous: Step | None, referee: Referee, file: _File) -> Step:
    action = _action(stored.action) if previous else None
    state = previous.state if previous else referee.start(file.first)
    if action:
        referee.check(state, action, stored.seat)
    if previous and isinstance(action, Roll | Choose | NameColour):
        state = _decided(referee, state, action, stored.dice, file.toy)
        return Step(stored.seat, action, stored.dice, state, previous.poses, previous.owners, restart=stored.restart)
    poses, owners = _poses(stored.poses, referee)
    if not {piece for piece in owners if state.where[piece] < 0} <= {getattr(action, "piece", None)}:
        raise InputError("a piece is on the arch that nobody placed.")
    if fall := stored.collapse:
        if not all(0 <= joint <= len(referee.colours) for joint in (fall.joint, *(j.joint for j in fall.joints))):
            raise InputError("the collapse names a joint that the toy does not have.")
        state = referee.fell(state, action, fall.describe())
    elif action:
        state = referee.rested(state, action, owners)
    return Step(stored.seat, action, None, state, poses, owners, stored.settled, fall, stored.restart)


def _decided(referee: Referee, state: State, action: Roll | Choose | NameColour, dice: Dice | None, toy: Toy) -> State:
    if isinstance(action, Choose):
        return referee.chosen(state, action.compartment)
    if isinstance(action, NameColour):
        return referee.named(state, action.colour)
    if not dice or dice.colour not in toy.dice.colours or not (state.removal or dice.number in toy.dice.numbers):
        raise InputError("the roll is not one that these dice can show.")
    return referee.rolled(state, dice)


def _action(stored: dict[str, Any] | None) -> Action:
    fields = dict(stored or {})
    name = str(fields.pop("type", None))
    if name not in _ACTIONS:
        raise InputError(f"{brief(name)} is not an action.")
    action: Action = _ADAPTERS[name].validate_python(fields)
    return action


_ADAPTERS = {name: TypeAdapter(kind) for name, kind in _ACTIONS.items()}


def _poses(stored: _Poses | None, referee: Referee) -> tuple[Poses, dict[int, int]]:
    if stored is None or len(stored.blocks) != len(referee.colours):
        raise InputError("the poses of the blocks are missing.")
    pieces = np.full((referee.pieces, 3), np.nan)
    for piece, cup, *pose in stored.pieces:
        if not (0 <= piece < referee.pieces and 0 <= cup < len(referee.colours)):
            raise InputError(f"the toy has no piece {piece} in compartment {cup}.")
        pieces[piece] = pose
    return Poses(np.array(stored.base), np.array(stored.blocks), pieces), {row[0]: row[1] for row in stored.pieces}
