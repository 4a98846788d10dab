"""Whether an arch can be built. Each refusal is a `ValueError` that names its key."""

import math

import numpy as np

from archsim.toy.shape.misfit import hulls_of
from archsim.toy.shape.plane import Points, edges, polygon
from archsim.toy.spec.arch import (
    LIGHTEST_BLOCK_G,
    MAX_BLOCKS,
    MAX_MASS_G,
    MAX_SPAN_CM,
    RISES,
    Arch,
    corners_of,
    forms_of,
    laid_out,
)
from archsim.toy.spec.fields import rounded_down

LEAST_SPAN_CM = 2
THINNEST_CM = 0.05
THINNEST = 1 / 1000  # No joint is thinner than this share of the arch's size: contacts overlap by a quarter of it.
MOST_UNEQUAL = 100  # No block may weigh more than this many times another, or the solver cannot balance them.
LOWEST_CM = 0.9  # Errors may bring a corner this far below the feet as designed, which is just above the deck.
HOLLOW = 0.8  # the share of a cup's width, or of its height, that its walls may take


def check_arch(arch: Arch) -> None:
    _check_keys(arch)
    inner, outer = corners_of(arch)
    key = _shape_key(arch)
    if not arch.is_designed_as_ring:
        _check_blocks(arch, inner, outer)
    span = float(inner[-1].real - inner[0].real)
    if not LEAST_SPAN_CM <= round(span, 6) <= MAX_SPAN_CM:
        raise ValueError(f"arch.{key}: the feet are {span:,.6g} cm apart. Allowed: {LEAST_SPAN_CM} to {MAX_SPAN_CM:,}.")


def check_block_masses(arch: Arch) -> None:
    if not (arch.has_mass or arch.solid):
        raise ValueError("arch.block_mass_g is missing.")
    if arch.density_kg_m3 and not arch.width_cm:
        raise ValueError("arch.width_cm is missing. A density needs the arch's width across the page, in m, cm or mm.")
    masses, key = np.array(arch.masses_g), _shape_key(arch)
    if not LIGHTEST_BLOCK_G <= masses.mean() <= MAX_MASS_G and arch.density_kg_m3:
        raise ValueError(
            f"arch.density_kg_m3: at this width, a block weighs {masses.mean():.3g} g. "
            f"Allowed: {LIGHTEST_BLOCK_G:g} to {MAX_MASS_G:g}."
        )
    if masses.max() > MOST_UNEQUAL * masses.min():
        raise ValueError(
            f"arch.{'block_masses_g' if arch.block_masses_g else key}: block {masses.argmax()} is "
            f"{masses.max() / masses.min():,.0f} times as heavy as block {masses.argmin()}, too much to step reliably. "
            f"Allowed: up to {MOST_UNEQUAL}."
        )


def check_errors(arch: Arch) -> None:
    if arch.has_errors and (fault := _fault_as_made(arch)):
        raise ValueError(f"arch.{'block_errors' if arch.block_errors else 'starter_errors'}: {fault}.")


def can_be_built(arch: Arch) -> bool:
    if arch.has_errors and _fault_as_made(arch):
        return False
    return arch.thickness_cm <= arch.radius_cm * (1 + 1e-9) if arch.is_ring else not _fault(*corners_of(arch))


def check_cups(arch: Arch) -> None:
    if arch.keystone is None:
        count = f"joints: {arch.blocks} blocks leave" if arch.joints else f"blocks: {arch.blocks} leaves"
        raise ValueError(
            f"arch.{count} no middle block for the keystone. "
            f"Allowed: odd numbers from 3 to {MAX_BLOCKS - 1}, or any with solid = true."
        )
    hulls = laid_out(arch).hulls
    if arch.is_ring:  # A ring is judged by its narrowest block alone.
        hulls = hulls[[int(np.argmin(arch.widths))]]
    widths, heights = np.array([_room(hull) for hull in hulls]).T
    for key, value, room in (("wall_cm", arch.wall_cm, widths.min() / 2), ("floor_cm", arch.floor_cm, heights.min())):
        if value > (most := HOLLOW * room):
            allowed = f"Allowed: 0.15 to {rounded_down(most)}." if most >= 0.15 else "Make the blocks larger, or solid."
            raise ValueError(f"arch.{key}: {value:g} fills the cup. {allowed}")


def widest_mouth(arch: Arch) -> float:
    mouths = (abs(form.hull[2] - form.hull[3]) for form in forms_of(arch, hulls_of(*corners_of(arch))))
    return float(max(mouths)) - 2 * arch.wall_cm


def _shape_key(arch: Arch) -> str:
    return "joints" if arch.joints else "span_cm" if arch.span_cm else "radius_cm"


def _check_keys(arch: Arch) -> None:
    if arch.joints is not None and len(arch.joints) != arch.blocks + 1:
        raise ValueError(f"arch.joints: there are {len(arch.joints)}. Allowed: 4 to {MAX_BLOCKS + 1}.")
    if arch.starter_errors is not None and len(arch.starter_errors) != 2:
        raise ValueError(f"arch.starter_errors: there are {len(arch.starter_errors)} rows. Give one for each foot.")
    for key in ("block_masses_g", "block_frictions", "block_errors"):
        if (values := getattr(arch, key)) is not None and len(values) != arch.blocks:
            raise ValueError(f"arch.{key}: there are {len(values)} values for {arch.blocks} blocks. Give one for each.")
    if arch.joints:
        return
    if arch.span_cm and arch.rise_cm:
        least, most = (0.5 if arch.profile == "pointed" else RISES[0]) * arch.span_cm, RISES[1] * arch.span_cm
        most = 0.75 * arch.span_cm if arch.profile in (None, "circular") else most
        if not least <= arch.rise_cm <= most:
            raise ValueError(
                f"arch.rise_cm: {arch.rise_cm:g} does not suit a span of {arch.span_cm:g} with the "
                f"{arch.profile or 'circular'} profile. Allowed: {least:g} to {most:g}."
            )
    elif arch.span_cm or arch.rise_cm or arch.profile not in (None, "circular"):
        missing = "rise_cm" if arch.span_cm else "span_cm"
        raise ValueError(f"arch.{missing} is missing. A profile is given by both span_cm and rise_cm.")
    elif arch.thickness_cm > arch.radius_cm:
        raise ValueError(
            f"arch.thickness_cm: {arch.thickness_cm:g} is more than arch.radius_cm. Allowed: 0.1 to {arch.radius_cm:g}."
        )


def _check_blocks(arch: Arch, inner: Points, outer: Points) -> None:
    fault = _fault(inner, outer)
    if fault and arch.joints:
        raise ValueError(f"arch.joints: {fault}. Joints and blocks count from 0.")
    if fault:
        thicker_feet = arch.foot_thickness_cm is not None and arch.foot_thickness_cm > arch.thickness_cm
        key = "foot_thickness_cm" if thicker_feet else "thickness_cm"
        raise ValueError(f"arch.{key}: {fault}. Change the thickness, or the number of blocks.")


def _fault(inner: Points, outer: Points) -> str | None:
    from archsim.toy.shape.outlines import first_overlap

    corners, hulls = np.concatenate([inner, outer]), hulls_of(inner, outer)
    if (inner[0] + outer[0]).real >= (inner[-1] + outer[-1]).real:
        return "the last joint must be to the right of the first"
    thinnest = _thinnest_cm(corners)
    if (depths := abs(outer - inner)).min() < thinnest:
        return f"joint {depths.argmin()} is too thin: {depths.min():.3g} cm, where {thinnest:.3g} is the least"
    for block, hull in enumerate(hulls):
        if fault := _misshapen(block, hull, thinnest):
            return fault
    level = min(inner[[0, -1]].imag.min(), outer[[0, -1]].imag.min())
    if corners.imag.min() < level - thinnest:
        return f"joint {corners.imag.argmin() % len(inner)} is lower than both feet"
    if max((outer[0] - inner[0]).real, (inner[-1] - outer[-1]).real) > 1e-9 * thinnest:
        return "a foot's outer corner is further in than its inner one, so the foot would hang under its starter block"
    piers = [_pier(inner[foot], outer[foot], level - thinnest, side * thinnest) for foot, side in ((0, -1), (-1, 1))]
    if pair := first_overlap([*hulls, *piers]):
        one, other = (f"block {index}" if index < len(hulls) else "a starter block" for index in pair)
        return f"{one} overlaps {other}"
    return None


def _fault_as_made(arch: Arch) -> str | None:
    try:
        laid = laid_out(arch)
    except ValueError as error:
        return str(error)
    level, thinnest = np.array(corners_of(arch))[:, [0, -1]].imag.min(), _thinnest_cm(laid.hulls)
    if min(laid.hulls.imag.min(), laid.feet.imag.min()) < level - LOWEST_CM * arch.enlargement:
        return "the arch reaches down to the base's deck"
    return next(filter(None, (_misshapen(block, hull, thinnest) for block, hull in enumerate(laid.hulls))), None)


def _thinnest_cm(corners: Points) -> float:
    return float(max(THINNEST_CM, THINNEST * max(np.ptp(corners.real), np.ptp(corners.imag))))


def _misshapen(block: int, hull: Points, thinnest: float) -> str | None:
    from archsim.toy.shape.outlines import is_simple

    along = np.roll(hull, -1) - hull
    turns = (along.conj() * np.roll(along, -1)).imag
    if (turns < 0).all():
        return f"block {block} is inside out; a joint's inner corner, on the underside, comes first"
    if not is_simple(hull) and abs(along).min() > 0:
        return f"block {block} has a crossed outline, between joints {block} and {block + 1}"
    if abs(along).min() < thinnest or min(_room(hull)) < thinnest:
        return f"block {block} is too thin; each side must be at least {thinnest:.3g} cm from the opposite one"
    if (turns <= 0).any():
        return f"block {block} is not convex"
    return None


def _pier(inner: complex, outer: complex, level: float, toe: float) -> Points:
    return polygon(inner, outer, complex(outer.real + toe, level), complex(inner.real + toe / 2, level))


def _room(hull: Points) -> tuple[float, float]:
    """The least distance between a block's two joints, and between its inner and its outer face."""
    sides = edges(hull).T  # (side, end)
    across = [math.inf] * 2
    for side, (start, end) in enumerate(sides.tolist()):
        opposite = sides[(side + 2) % 4]
        gap = float(abs(((opposite - start) * (end - start).conjugate()).imag).min()) / abs(end - start)
        across[side % 2] = min(across[side % 2], gap)
    return across[1], across[0]
