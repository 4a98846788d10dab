"""From a file and the user's options to a trace."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief
from archsim.files.spreadsheet import Row, declared_separator, plain_spaces
from archsim.files.text import WESTERN, decode, read_bytes
from archsim.files.workbook import is_workbook, read_sheets
from archsim.lab.traces.cells import MAX_SAMPLES, TOO_MANY
from archsim.lab.traces.doubts import Doubt, doubts_of_file, doubts_of_level
from archsim.lab.traces.headings import read_heading
from archsim.lab.traces.layout import MOST_TITLES, excerpt_of_text, table_of_sheet, table_of_text
from archsim.lab.traces.options import WRAPPED, Given, checked_column, checked_seconds, checked_unit
from archsim.lab.traces.samples import Samples
from archsim.lab.traces.screening import check_format, check_size
from archsim.lab.traces.seismic import read_seismic
from archsim.lab.traces.tables import check_wrapped_size, read_table
from archsim.lab.traces.trace import Trace
from archsim.lab.traces.units import KNOWN, SECOND
from archsim.toy.geometry import GRAVITY
from archsim.toy.shape.plane import Floats

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_DURATION_S = 600
MAX_G = 20
LEAST_STEP_S = 1e-9

_MOST_LINES = 2 * (MAX_SAMPLES + MOST_TITLES)  # some programs leave every other line empty
_NO_VALUE = ',;|"\t '
_SAME_STEP = 0.01  # the share by which --dt may differ from the file's own step


def load_trace(
    path: PathLike,
    dt_s: float | None = None,
    unit: str | None = None,
    column: str | int | None = None,
    *,
    time_unit: str | None = None,
    seconds: str | Sequence[float] | None = None,
    as_is: bool = False,
) -> Trace:
    """Read a record. `dt_s`, `unit` and `time_unit` supply what the file leaves out, and must agree with what it says.

    `column` is a word of a heading, or a number from 1. `seconds` is the part to take: a pair, or the text FROM..TO.
    `as_is` takes a record that is vertical, rests away from zero, or has times that are unlikely as seconds.
    """
    name = arguments.path(path, "--trace").name
    step_s = None if dt_s is None else arguments.real(dt_s, "--dt", LEAST_STEP_S, MAX_DURATION_S)
    units = checked_unit(unit, "--unit", "acceleration"), checked_unit(time_unit, "--time-unit", "time")
    given, span = Given(step_s, *units, checked_column(column)), None if seconds is None else checked_seconds(seconds)
    if not isinstance(arguments.plain(as_is), bool):
        raise InputError(f"--as-is: {brief(as_is)} is neither True nor False.")
    content = read_sheets(path, MAX_FILE_BYTES) if is_workbook(path) else read_bytes(path, MAX_FILE_BYTES)
    try:
        samples = (
            _from_bytes(content, given, name) if isinstance(content, bytes) else _from_sheets(content, given, name)
        )
        return _trace(samples, given, name, span, as_is)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _from_bytes(raw: bytes, given: Given, name: str) -> Samples:
    check_format(raw)
    check_size(raw)
    separator, text = declared_separator(plain_spaces(decode(raw, "it", WESTERN)))
    if text.count("\n") > _MOST_LINES:
        raise InputError(TOO_MANY)
    written = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines = [each for each in written if each[1].strip().strip(_NO_VALUE)]
    if samples := read_seismic(lines, given):
        return samples
    if len(text) > 2 * MAX_SAMPLES and given.column in (None, WRAPPED):
        check_wrapped_size(*excerpt_of_text(lines, separator), given)
    empty_lines = [number for number, line in written if not line.strip().strip(_NO_VALUE)]
    return read_table(replace(table_of_text(lines, separator), empty_lines=empty_lines), given, name)


def _from_sheets(sheets: dict[str, list[Row]], given: Given, name: str) -> Samples:
    tables = {sheet: table_of_sheet(rows) for sheet, rows in sheets.items()}
    filled = [sheet for sheet, table in tables.items() if len(table.rows) > 1]
    headed = [sheet for sheet in filled if any(read_heading(h).role == "acceleration" for h in tables[sheet].headings)]
    found = headed or filled
    if not found:
        raise InputError("no visible sheet has two rows of numbers.")
    if len(found) > 1:
        raise InputError(f"the sheets {brief(found[0])} and {brief(found[1])} both hold a record. Hide all but one.")
    samples = read_table(tables[found[0]], given, name)
    note = [f"Of its {len(sheets)} sheets, {brief(found[0])} was read."] if len(sheets) > 1 else []
    return replace(samples, format="workbook", notes=(*note, *samples.notes))


def _trace(samples: Samples, given: Given, name: str, span: tuple[float, float] | None, as_is: bool) -> Trace:
    if len(samples.values) < 2:
        raise InputError("a trace needs at least two samples.")
    doubts, missing = doubts_of_file(samples, given.dt_s), _missing(samples, given)
    unit = samples.unit or given.unit
    if missing or not unit or (doubts and not as_is):
        raise _refusal(missing, [] if as_is else doubts)
    if given.unit and not given.unit.equals(unit):
        raise InputError(f"it is in {unit.name}, but --unit says {given.unit.name}. Leave --unit out.")
    notes = [*samples.notes, *([f"--unit was followed, since {samples.unit_fault}."] if samples.unit_fault else [])]
    times, accelerations = _times(samples, given), samples.values * unit.size
    whole = Trace(times, accelerations, " ".join(notes), name, samples.format, samples.column, unit.name)
    trace = whole.part(*span) if span else whole
    if trace.duration_s > MAX_DURATION_S + LEAST_STEP_S:
        raise InputError(
            f"{'that part' if span else 'it'} is too long: it lasts {trace.duration_s:g} s, and the limit is "
            f"{MAX_DURATION_S} s. Take a part with --seconds FROM..TO, such as --seconds 0..60."
        )
    if trace.peak_g > MAX_G:
        line = samples.lines[int(abs(times - trace.peak_at_s - (span[0] if span else 0)).argmin())]
        raise InputError(f"line {line}: the acceleration is beyond the limit of {MAX_G} g, read in {unit.name}.")
    doubts += doubts_of_level(trace, whole, samples)
    if doubts and not as_is:
        raise _refusal([], doubts)
    return replace(trace, doubts=tuple(f"It was run as it is, although {doubt.cause}." for doubt in doubts))


def _refusal(missing: Sequence[str], doubts: Sequence[Doubt]) -> InputError:
    """All that is wrong is said at once."""
    doubtful = [f"{cause}. {remedy}. Or give --as-is to run it anyway" for cause, remedy in doubts]
    return InputError(f"{'. Also, '.join([*doubtful, *missing])}.")


def _missing(samples: Samples, given: Given) -> list[str]:
    missing = []
    if samples.times is None and samples.step_s is None and given.dt_s is None:
        missing.append("no times or step were found in it, so give --dt, the seconds between samples")
    if not (samples.unit or given.unit):
        peak = abs(samples.values).max()
        missing.append(
            f"{samples.unit_fault or 'no unit of acceleration was found in it'}, so give --unit: "
            f"{KNOWN['acceleration']}. Its peak would be {peak:.3g} g with --unit g, "
            f"{peak * 100 / GRAVITY:.3g} g with --unit m/s2, or {peak / GRAVITY:.3g} g with --unit cm/s2"
        )
    return missing


def _times(samples: Samples, given: Given) -> Floats:
    if given.time_unit and not given.time_unit.equals(own := samples.time_unit or SECOND):
        cause = "it has no column of times" if samples.times is None else f"its times are in {own.name}"
        raise InputError(f"{cause}, but --time-unit says {given.time_unit.name}. Leave --time-unit out.")
    if (times := samples.times) is None:
        step_s = samples.step_s if samples.step_s is not None else given.dt_s or 0
        if step_s < LEAST_STEP_S:
            raise InputError(f"its header gives {step_s:g} s between samples, which is not possible.")
        times = np.arange(len(samples.values), dtype=np.float64) * step_s
    elif (back := np.flatnonzero(np.diff(times) < LEAST_STEP_S / 2)).size:
        raise InputError(f"line {samples.lines[back[0] + 1]}: the time is not later than in the row before.")
    own_step_s = times[-1] / (len(times) - 1)
    if given.dt_s and abs(given.dt_s - own_step_s) > _SAME_STEP * own_step_s:
        raise InputError(f"its samples are {own_step_s:.6g} s apart, but --dt says {given.dt_s:g}. Leave --dt out.")
    return times
