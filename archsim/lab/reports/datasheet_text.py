"""A toy's datasheet in words."""

import numpy as np

from archsim.statics.datasheet import COVER_CM, Datasheet, PartDepth, RockerBalance

Fact = tuple[str, str]


def datasheet_rows(sheet: Datasheet) -> list[Fact]:
    """Each figure as a label and a line of plain text."""
    parts = [*sheet.blocks, *([sheet.base] if sheet.base else []), *sheet.pieces] if sheet.arch_mass_g else []
    depths = [(f"  {part.count} × {part.name}", ", ".join(mass_and_depth(part))) for part in parts]
    return overall_rows(sheet) + depths


def overall_rows(sheet: Datasheet) -> list[Fact]:
    """The rows that concern the whole toy."""
    whose = "empty" if sheet.rocker else "arch and loads" if sheet.loads_mass_g else "arch alone"
    base = "a rocker, whose balance depends on the arch's mass" if sheet.base else "fixed, so it does not rock"
    rows = [
        ("Overall size", f"{length_text(sheet.width_cm)} wide, {length_text(sheet.height_cm)} high"),
        ("Clear span", length_text(sheet.clear_span_cm)),
        ("Mass", _masses(sheet)),
        ("Centre of mass", f"{length_text(sheet.centre_of_mass_cm[1])} up, {whose}"),
        *(_rocker_rows(sheet.rocker) if sheet.rocker else [("Base", base)]),
    ]
    if sheet.empty_margin_share is not None:
        margin = "" if sheet.empty_margin_g is None else f"{mass_text(sheet.empty_margin_g)}, "
        verdict = "" if sheet.empty_margin_share > 0 else ": it cannot stand"
        share = _rounded(100 * sheet.empty_margin_share)
        rows.append(("Empty margin", f"{margin}{share}% of the arch's weight{verdict}"))
    if sheet.density_g_cm3:
        material = f"solid {sheet.material or 'material'} of {sheet.density_g_cm3:.4g} g/cm³"
        rows.append(("Depths", f"of each outline in {material}"))
    if any(kind.covered_depth_cm for kind in sheet.blocks):
        rows.append(("Covered cups", f"have a front and a back of {10 * COVER_CM:g} mm, within the same mass"))
    return rows


def _masses(sheet: Datasheet) -> str:
    if sheet.arch_mass_g is None:
        return "not given: add arch.density_kg_m3 and arch.width_m"
    masses = [f"arch {mass_text(sheet.arch_mass_g)}"]
    if sheet.loads_mass_g:
        masses.append(f"dead loads {mass_text(sheet.loads_mass_g)}")
    if sheet.base and sheet.base.mass_g:
        masses.append(f"base {mass_text(sheet.base.mass_g)}")
    if sheet.pieces:
        masses.append(f"{sum(kind.count for kind in sheet.pieces)} pieces {mass_text(sheet.pieces_mass_g)}")
    return ", ".join(masses)


def mass_and_depth(part: PartDepth) -> list[str]:
    if part.mass_g is None or part.depth_cm is None:
        return []
    phrases = [f"{mass_text(part.mass_g)}{' each' if part.count > 1 else ''}", f"{length_text(part.depth_cm)} deep"]
    if part.covered_depth_cm:
        phrases.append(f"or {length_text(part.covered_depth_cm)} inside if covered")
    return phrases


def length_text(cm: float) -> str:
    return f"{_rounded(cm / 100)} m" if abs(cm) >= 200 else f"{_rounded(cm)} cm"


def mass_text(grams: float) -> str:
    if abs(grams) >= 1e6:
        return f"{_rounded(grams / 1e6)} t"
    return f"{_rounded(grams / 1e3)} kg" if abs(grams) >= 1e3 else f"{_rounded(grams)} g"


def _rounded(value: float) -> str:
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")


def _rocker_rows(rocker: RockerBalance) -> list[Fact]:
    verdict, side = ("stable", "below") if rocker.stable else ("top-heavy", "above")
    lever = length_text(abs(rocker.stability_cm))
    return [
        ("Rocker", f"{verdict}: the centre of mass is {lever} {side} the centre of its curve"),
        ("Period", f"{_rounded(rocker.period_s)} s, empty" if rocker.period_s else "none: it does not swing back"),
        ("Tilt", f"{rocker.rest_tilt_deg:z.1f}° at rest; an end meets the table at {rocker.stop_tilt_deg:.1f}°"),
    ]
