"""What a reader finds in a file."""

from collections.abc import Sequence
from dataclasses import dataclass

from archsim.base.errors import InputError
from archsim.lab.traces.units import FileUnit
from archsim.toy.shape.plane import Floats


@dataclass(frozen=True, eq=False)
class Samples:
    """A file's accelerations in its own unit, with whatever it says of them."""

    format: str
    values: Floats
    lines: Sequence[int]  # of each value
    step_s: float | None = None
    unit: FileUnit | None = None
    unit_fault: str = ""  # why a unit that the file states cannot be used
    vertical: str = ""  # a clause that tells what in the file calls them vertical
    horizontals: Sequence[str] = ()  # the file's other channels, but for vertical ones
    times: Floats | None = None  # seconds from the first
    time_unit: FileUnit | None = None  # as the file or the user states it
    column: str | None = None
    notes: tuple[str, ...] = ()


def check_count(stated: int | None, found: int) -> None:
    if stated is not None and stated != found:
        cause = "Is the file cut short?" if found < stated else "Correct the header, or remove what does not belong."
        raise InputError(f"its header promises {stated:,} samples, but it holds {found:,}. {cause}")
