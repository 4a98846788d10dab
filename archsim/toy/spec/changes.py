"""KEY=VALUE changes, put into a toy's data."""

from collections.abc import Collection, Mapping
from typing import Any

from archsim.base.errors import InputError
from archsim.toy.spec.model import KEYS, LISTED_SECTIONS
from archsim.toy.spec.refusals import unknown_key

# Each key, with those that say the same in another way. A file may have only one, and a change takes their place.
RIVALS = {
    "arch.density_kg_m3": ("block_mass_g", "block_masses_g"),
    "arch.block_mass_g": ("density_kg_m3",),
    "arch.block_masses_g": ("density_kg_m3",),
    "loads.force_kn": ("mass_g",),
    "loads.mass_g": ("force_kn",),
}


def put_changes(data: dict[str, Any], changes: Mapping[str, object]) -> None:
    # In the order of their numbers, so that several loads can be added at once.
    for key in sorted(changes, key=lambda key: key.partition(".")[2].partition(".")[0].zfill(4)):
        section, name = key.partition(".")[0], key.rpartition(".")[2]
        holder = _holder(data, key)
        if not isinstance(holder, dict):
            continue
        holder[name] = changes[key]
        for rival in RIVALS.get(f"{section}.{name}", ()) if changes[key] is not None else ():
            if key.removesuffix(name) + rival not in changes:
                holder.pop(rival, None)
    check_one_mass([key.removeprefix("arch.") for key, value in changes.items() if value is not None])
    base_keys = [key.removeprefix("base.") for key in changes if key.startswith("base.")]
    if describes_a_rocker(base_keys) and isinstance(data["base"], dict):
        data["base"].setdefault("fixed", False)


def check_one_mass(arch_keys: Collection[str]) -> None:
    for rival in RIVALS["arch.density_kg_m3"]:
        if "density_kg_m3" in arch_keys and rival in arch_keys:
            raise InputError(f"arch.density_kg_m3 and arch.{rival} both give the blocks' mass. Keep one of them.")


def describes_a_rocker(base_keys: Collection[str]) -> bool:
    """A fixed base has a height, and nothing else."""
    return any(key != "springing_cm" for key in base_keys)


def entry_of(key: str, count: int) -> int:
    """The number in a key such as `pieces.0.mass_g`, which must be under `count`."""
    section, *rest = key.split(".")
    if len(rest) != 2 or rest[0] not in map(str, range(count)):
        if not count:
            raise InputError(f"{key}: the toy has no {section}.")
        noun = LISTED_SECTIONS[section].split()[0]
        raise InputError(f"{key}: name a {noun} from 0 to {count - 1}, as in {section}.0.mass_g.")
    return int(rest[0])


def _holder(data: dict[str, Any], key: str) -> object:
    """The section that a key belongs in. The number after the last load's adds a load."""
    section = key.partition(".")[0]
    if section not in LISTED_SECTIONS:
        if key not in KEYS:
            raise InputError(unknown_key(key))
        return data[section]
    entries = data.setdefault(section, [])
    number = entry_of(key, len(entries) + (section == "loads"))
    if number == len(entries):
        entries.append({})
    return entries[number]
