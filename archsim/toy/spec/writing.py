"""A toy as commented TOML."""

import json
from collections.abc import Mapping, Sequence

from archsim.toy.spec.arch import idle_keys
from archsim.toy.spec.fields import ToySection
from archsim.toy.spec.loads import DeadLoad
from archsim.toy.spec.model import LISTED_SECTIONS, SECTIONS, Toy
from archsim.toy.spec.refusals import allowed_range


def toy_as_toml(toy: Toy, derived: Sequence[tuple[str, str]] = ()) -> str:
    """`derived` are labelled figures, which follow the keys as comments."""
    lines = [
        "# An archsim toy. Every dimension and mass is assumed; none was measured on the real game.",
        "# Your own file need only name what differs from the default. [[pieces]] replaces all pieces.",
        "# A key that ends in _cm may be written in _m or _mm instead.",
        f"version = {toy.version}",
        *([] if toy.pieces else ["pieces = []"]),
    ]
    for section in SECTIONS:
        if section in LISTED_SECTIONS:
            for index, entry in enumerate(getattr(toy, section)):
                lines += ["", f"[[{section}]]", *_entries(entry, commented=index == 0)]
        else:
            lines += ["", f"[{section}]", *_entries(getattr(toy, section), commented=True)]
    if not toy.loads:
        lines += ["", "# [[loads]] are dead weights on the arch's outer face. Each has:", *_lines(DeadLoad, {}, True)]
    if derived:
        width = max(len(label) for label, _ in derived)
        lines += ["", "# What follows from these numbers:", *(f"# {label:<{width}}  {text}" for label, text in derived)]
    return "\n".join(lines) + "\n"


def _entries(part: ToySection, commented: bool) -> list[str]:
    return _lines(type(part), part.model_dump(mode="json"), commented)


def _lines(part: type[ToySection], values: Mapping[str, object], commented: bool) -> list[str]:
    """Keys that are not set are shown as comments, and those that another has replaced are left out."""
    lines = []
    idle = idle_keys(values)
    for key, field in part.model_fields.items():
        if key in idle or not (commented or key in values):
            continue
        entry = f"{key} = {_value(values[key])}" if key in values else f"# {key} = ..."
        span = allowed_range(part, key)
        comment = f"# {field.description}" + (f" ({span})" if span else "")
        if not commented:
            lines.append(entry)
        else:
            lines += [f"{entry:<30} {comment}"] if len(entry) <= 30 else [comment, entry]
    return lines


def _value(value: object) -> str:
    if isinstance(value, list) and isinstance(value[0], list):
        return "".join(["[\n", *(f"    {json.dumps(row)},\n" for row in value), "]"])
    return json.dumps(value, ensure_ascii=False)
