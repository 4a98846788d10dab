"""A toy as commented TOML."""

import json
from collections.abc import Sequence

from archsim.toy.spec.arch import idle_keys
from archsim.toy.spec.fields import ToySection
from archsim.toy.spec.model import SECTIONS, Toy
from archsim.toy.spec.refusals import allowed_range


def toy_as_toml(toy: Toy, derived: Sequence[tuple[str, str]] = ()) -> str:
    """`derived` are labelled figures, which follow the keys as comments."""
    lines = [
        "# An archsim toy. Every dimension and mass is assumed; none was measured on the real game.",
        "# Your own file need only name what differs from the default. [[pieces]] replaces all pieces.",
        f"version = {toy.version}",
    ]
    for section in SECTIONS:
        if section == "pieces":
            for index, kind in enumerate(toy.pieces):
                lines += ["", "[[pieces]]", *_entries(kind, commented=index == 0)]
        else:
            lines += ["", f"[{section}]", *_entries(getattr(toy, section), commented=True)]
    if not toy.pieces:
        lines.insert(3, "pieces = []")
    if derived:
        width = max(len(label) for label, _ in derived)
        lines += ["", "# What follows from these numbers:", *(f"# {label:<{width}}  {text}" for label, text in derived)]
    return "\n".join(lines) + "\n"


def _entries(part: ToySection, commented: bool) -> list[str]:
    """Keys that are not set are shown as comments, and those that another has replaced are left out."""
    lines, values = [], part.model_dump(mode="json")
    idle = idle_keys(values)
    for key, field in type(part).model_fields.items():
        if key in idle or not (commented or key in values):
            continue
        entry = f"{key} = {_value(values[key])}" if key in values else f"# {key} = ..."
        span = allowed_range(type(part), key)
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
