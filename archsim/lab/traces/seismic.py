"""The formats of strong-motion networks that have a header of their own. PEER's is read as wrapped rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from archsim.base.errors import InputError, brief
from archsim.lab.traces.cells import Cell, has_decimal_commas, is_value, numbers, spaced_cells
from archsim.lab.traces.options import Given
from archsim.lab.traces.samples import Samples, check_count
from archsim.lab.traces.titles import LONGEST_TITLE, Line
from archsim.lab.traces.units import parse_unit
from archsim.lab.traces.wording import is_vertical_channel
from archsim.toy.shape.plane import Floats

_HEADER_LINES = 200
_KNET_KEYS = ("Sampling Freq(Hz)", "Duration Time(s)", "Dir.", "Scale Factor", "Max. Acc. (gal)", "Memo.")
_KNET_VERTICAL = ("U-D", "UD", "3", "6")  # KiK-net numbers its channels
_CSMIP = re.compile(r"(?i) *(?P<count>\d{1,9}) points of (?P<what>accel) data equally spaced at +(?P<step>\S+) +sec")
_COSMOS = re.compile(r" *(?P<count>\d{1,9}) (?P<what>[a-z. ]+?) +pts, +approx +(?P<seconds>\d{1,9}) sec", re.IGNORECASE)
_COSMOS_STEP = 61  # the place among its real header values of the step in milliseconds
_COSMOS_AZIMUTH = 53  # the place among its integer header values of the sensor's direction
_COSMOS_VERTICAL = {"400": "Up", "401": "Down", "402": "Vertical"}
_CHANNEL = re.compile(r"chan +\d+ *: *(\w{1,12}( deg)?)", re.IGNORECASE)
_FIELD_WIDTH = re.compile(r"\(\d*[efi](?P<width>[1-9]\d?)[.\de]*\)", re.IGNORECASE)


def read_seismic(lines: Sequence[Line], given: Given) -> Samples | None:
    """None if the lines, of which none is empty, are in no such format."""
    header = [text[:LONGEST_TITLE] for _, text in lines[:_HEADER_LINES]]
    if any(text.startswith("Scale Factor") for text in header) and header[0].startswith("Origin Time"):
        return _knet(lines, given)
    if any(re.match(r"SAMPLING_INTERVAL_\(?S\)?:", text) for text in header):
        return _esm(lines, given)
    if any(map(_CSMIP.match, header)):
        return _channel(lines, _CSMIP, given)
    if header and re.search(r"\(Format v\d.* text lines\)", header[0]):
        return _channel(lines, _COSMOS, given)
    return None


def _knet(lines: Sequence[Line], given: Given) -> Samples:
    given.check_no_column()
    header = {
        key: (line, text.removeprefix(key).strip())
        for line, text in reversed(lines[:_HEADER_LINES])
        for key in _KNET_KEYS
        if text.startswith(key)
    }
    if missing := [key for key in _KNET_KEYS if key not in header]:
        raise InputError(f"its K-NET header has no line {brief(missing[0])}.")
    line, text = header["Scale Factor"]
    scale = re.fullmatch(r"([\d.]+) *\((.+)\) */ *([\d.]+)", text[:LONGEST_TITLE])
    if not scale:
        raise InputError(f"line {line}: the scale factor {brief(text)} is not like 3920(gal)/6182761.")
    factor = _positive((line, scale[1])) / _positive((line, scale[3]))
    line, text = header["Sampling Freq(Hz)"]
    hertz = _positive((line, text.removesuffix("Hz")))
    cells = [(line, cell) for line, text in lines if line > header["Memo."][0] for cell in text.split()]
    promised = round(_positive(header["Duration Time(s)"]) * hertz)
    if not cells or abs(len(cells) - promised) >= min(hertz, 0.01 * promised):  # the duration is rounded
        check_count(promised, len(cells))
    counts = numbers(cells)
    values = (counts - counts.mean()) * factor if cells else counts
    notes = ["The counts were multiplied by the scale factor, and their mean was taken off."]
    stated_peak, peak = numbers([header["Max. Acc. (gal)"]])[0], abs(values).max(initial=0)
    if abs(peak - stated_peak) > 0.01 * peak + 0.001:
        notes.append(f"Its header gives another peak, {stated_peak:g} gal.")
    samples, direction = _samples("K-NET", cells, values, 1 / hertz, scale[2]), header["Dir."][1]
    vertical = f"its direction, {brief(direction)}, is vertical" if direction.upper() in _KNET_VERTICAL else ""
    return replace(samples, vertical=vertical, notes=tuple(notes))


def _esm(lines: Sequence[Line], given: Given) -> Samples:
    given.check_no_column()
    # A citation may run over a line, so the header ends with its last key.
    start = max(i for i, (_, text) in enumerate(lines[:_HEADER_LINES], 1) if re.match(r"[A-Za-z][^:]*:", text))
    pairs = [(line, text.partition(":")) for line, text in lines[:start]]
    header = {re.sub(r"[()]", "", key).strip(): (line, value.strip()) for line, (key, _, value) in pairs}
    line, kind = header.get("DATA_TYPE", (0, ""))
    if kind and (not kind.upper().startswith("ACC") or "SPECTR" in kind.upper()):
        raise InputError(f"line {line}: this ESM file holds {brief(kind.lower())}. Use the record's ACC file.")
    cells = [(line, text.strip()) for line, text in lines[start:]]
    if "NDATA" in header:
        check_count(round(_positive(header["NDATA"])), len(cells))
    step_s, unit = _positive(header["SAMPLING_INTERVAL_S"]), header.get("UNITS", (0, ""))[1]
    samples = _samples("ESM", cells, numbers(cells, has_decimal_commas(cells)), step_s, unit)
    stream = header.get("STREAM", header.get("COMPONENT", (0, "")))[1][:LONGEST_TITLE]
    return replace(
        samples, vertical=f"its channel, {brief(stream)}, is vertical" if is_vertical_channel(stream) else ""
    )


def _channel(lines: Sequence[Line], announcement: re.Pattern[str], given: Given) -> Samples:
    """CSMIP and COSMOS files hold channel after channel, each with its header and a line that announces its numbers."""
    found = {i: said for i, (_, text) in enumerate(lines) if (said := announcement.match(text[:LONGEST_TITLE]))}
    if not found:
        raise InputError("this COSMOS file has no line that announces its acceleration pts.")
    headers = [lines[before:start] for before, start in pairwise([0, *found])]
    names = list(map(_channel_name, headers))
    labels = [f"{number} {brief(name)}" if name else str(number) for number, name in enumerate(names, 1)]
    horizontals = [label for label, name in zip(labels, names, strict=True) if not is_vertical_channel(name)]
    if len(found) == 1:
        given.check_no_column()
    elif not (isinstance(given.column, int) and given.column <= len(found)):
        raise InputError(f"it holds {len(found)} channels: {', '.join(labels[:12])}. Give one's number with --column.")
    index = given.column - 1 if isinstance(given.column, int) else 0
    start, said = list(found.items())[index]
    line = lines[start][0]
    if "acc" not in said["what"].lower():
        raise InputError(f"line {line}: this COSMOS file holds {said['what']}. Use the record's acceleration file.")
    cells = _fields(lines, start)
    check_count(int(said["count"]), len(cells))
    step_s = _positive((line, said["step"])) if announcement is _CSMIP else _cosmos_step(headers[index], said)
    unit = re.search(r"(\bunits *[=:]|\bin )\s*([^\s(),]+)", said.string, re.IGNORECASE)
    name = "CSMIP" if announcement is _CSMIP else "COSMOS"
    return replace(
        _samples(name, cells, numbers(cells), step_s, unit[2] if unit else ""),
        column=str(index + 1) if len(found) > 1 else None,
        vertical="" if labels[index] in horizontals else f"channel {labels[index]} is vertical",
        horizontals=[label for label in horizontals if label != labels[index]],
    )


def _channel_name(header: Sequence[Line]) -> str:
    azimuth = _header_value(header, "integer", _COSMOS_AZIMUTH)
    names = [found[1] for _, text in header if (found := _CHANNEL.search(text[:LONGEST_TITLE]))]
    return _COSMOS_VERTICAL.get(azimuth[1] if azimuth else "", names[-1] if names else "")


def _cosmos_step(header: Sequence[Line], said: re.Match[str]) -> float | None:
    """A step that does not fit the announced length stands for one that is unknown."""
    cell = _header_value(header, "real", _COSMOS_STEP)
    step_s = float(numbers([cell])[0]) / 1000 if cell else 0
    return step_s if step_s > 0 and abs(step_s * int(said["count"]) - int(said["seconds"])) <= 1.5 else None


def _header_value(header: Sequence[Line], kind: str, place: int) -> Cell | None:
    starts = [i for i, (_, text) in enumerate(header) if f"{kind}-header values follow" in text.lower()]
    cells = _fields(header, starts[-1]) if starts else []
    return cells[place] if len(cells) > place else None


def _fields(lines: Sequence[Line], announcement: int) -> list[Cell]:
    """The numbers under a line that announces them, often with a Fortran format, up to the next line of words."""
    layout = _FIELD_WIDTH.search(lines[announcement][1][:LONGEST_TITLE])
    width = int(layout["width"]) if layout else 0
    cells: list[Cell] = []
    for line, text in lines[announcement + 1 :]:
        if re.search(r"[A-Za-z]{4}|/&", text):
            break
        row = spaced_cells(text)
        if width and not all(map(is_value, row)):  # numbers that fill their fields touch
            row = [text[start : start + width].strip() for start in range(0, len(text.rstrip()), width)]
        cells += [(line, cell) for cell in row]
    return cells


def _positive(cell: Cell) -> float:
    number = float(numbers([cell])[0])
    if number < 1e-9:
        raise InputError(f"line {cell[0]}: {brief(cell[1])} must be above zero.")
    return number


def _samples(name: str, cells: Sequence[Cell], values: Floats, step_s: float | None, spelling: str) -> Samples:
    if spelling.lower().startswith("count"):
        raise InputError(f"this {name} file holds raw counts, which are not read. Use the record's corrected file.")
    unit = parse_unit(spelling[:LONGEST_TITLE])
    if unit and unit.quantity != "acceleration":
        raise InputError(f"its unit, {unit.name}, is one of {unit.quantity}. Use the record's acceleration file.")
    fault = f"the unit in its {name} header, {brief(spelling.strip())}, is not known" if spelling and not unit else ""
    return Samples(name, values, [line for line, _ in cells], step_s, unit, fault)
