"""The designs that one run compares."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from archsim.arguments import PathLike
from archsim.errors import InputError, brief
from archsim.toy.model import Toy
from archsim.toy.reading import changed, load_toy

MAX_VARIANTS = 64
Toys = Toy | PathLike | Sequence[Toy | PathLike] | None
Vary = Mapping[str, Sequence[object]]


@dataclass(frozen=True)
class Variant:
    label: str
    toy: Toy


def parse_vary(options: Iterable[str]) -> dict[str, list[str]]:
    """Read `--vary` options. Semicolons separate the values where those have decimal commas, or are lists."""
    vary: dict[str, list[str]] = {}
    for option in options:
        key, _, listed = (part.strip() for part in option.partition("="))
        values = [value.strip() for value in listed.split(";" if ";" in listed else ",") if value.strip()]
        if not values:
            raise InputError(f"{brief(option)} is not KEY=A,B,C, such as arch.friction=0.3,0.35,0.4.")
        if key.lower() in vary:
            raise InputError(f"{key} is varied twice; list all its values in one --vary.")
        vary[key.lower()] = values
    return vary


def variants_of(toys: Toys, changes: Mapping[str, object] | None, vary: Vary | None) -> list[Variant]:
    """Each toy, with the changes, at each point of the grid."""
    sources = list(toys) if isinstance(toys, Sequence) and not isinstance(toys, str) else [toys]
    vary = vary or {}
    for key, values in vary.items():
        if isinstance(values, str) or not values:
            raise InputError(f"Give {key} a list of values to take.")
    if (count := max(len(sources), 1) * math.prod(map(len, vary.values()))) > MAX_VARIANTS:
        raise InputError(f"That is {count:,} designs; the limit is {MAX_VARIANTS}.")
    variants: list[Variant] = []
    for number, source in enumerate(sources or [None]):
        name = "default" if source is None else f"toy {number + 1}" if isinstance(source, Toy) else Path(source).stem
        for values in itertools.product(*vary.values()):
            point = dict(zip(vary, values, strict=True))
            every = {**(changes or {}), **point}
            words = [name] * (len(sources) > 1 or not point) + [f"{key}={value}" for key, value in point.items()]
            label = " ".join(words)
            if any(variant.label == label for variant in variants):
                label += f" ({len(variants) + 1})"
            variants.append(
                Variant(label, changed(source, every) if isinstance(source, Toy) else load_toy(source, every))
            )
    return variants
