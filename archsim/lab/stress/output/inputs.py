"""What was tested, in an engineer's words: the arch's shape, size, weight and supports."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from archsim.base.errors import counted
from archsim.base.quantities import number_text
from archsim.lab.stress.explain import sentences
from archsim.lab.stress.results import DesignResult
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount, listed, place_text
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import left_as_the_toys

MOST_LISTED = 4  # values of one input, or dead loads
DIGITS = 4  # of a length, which the user has typed and will look for
FOR_STONE = {"keystone_ratio": "Equal blocks have a ratio of 1.", "friction": "Dry stone has a friction of about 0.6."}


class Centreline(NamedTuple):
    """The curve through the middle of the blocks, in the base's frame."""

    left: complex  # at the foot
    right: complex
    rise_cm: float  # over the lower foot

    @property
    def span_cm(self) -> float:
        return (self.right - self.left).real


def centreline_of(toy: Toy) -> Centreline:
    """A curve's own rise is a little more than that of the straight blocks along it."""
    arch, joints = toy.arch, geometry_of(toy).joints
    middles = (joints.inner + joints.outer) / 2
    if arch.joints:
        rise_cm = float(middles.imag.max() - middles[[0, -1]].imag.min())
    elif arch.span_cm and arch.rise_cm:
        rise_cm = arch.rise_cm
    else:
        rise_cm = arch.radius_cm * (1 - math.cos(math.radians(arch.embrace_deg) / 2))
    return Centreline(complex(middles[0]), complex(middles[-1]), rise_cm)


def facts_of(specimen: Specimen) -> dict[str, str]:
    """By their labels. What does not bear on this arch is left out."""
    toy, arch, line = specimen.toy, specimen.toy.arch, centreline_of(specimen.toy)
    geometry = geometry_of(toy)
    frictions, by_density = geometry.joints.friction, not arch.block_masses_g
    has_keystone = len(set(arch.widths)) > 1 and not arch.joints
    facts = {
        "Shape": "your own joints" if arch.joints else arch.profile or "circular",
        "Blocks": f"{arch.blocks}, {'solid' if arch.solid else 'hollow cups'}",
        "Keystone": f"{arch.keystone_ratio:g} times as wide" if has_keystone else "",
        "Span": amount(line.span_cm, "cm", toy, DIGITS),
        "Rise": amount(line.rise_cm, "cm", toy, DIGITS),
        "Radius": f"{amount(arch.radius_cm, 'cm', toy, DIGITS)}, over {arch.embrace_deg:g}°" if arch.is_ring else "",
        "Thickness": thickness_text(toy),
        "Width": amount(arch.width_cm, "cm", toy, DIGITS) if arch.width_cm else "",
        "Density": f"{number_text(arch.density_kg_m3, DIGITS)} kg/m³" if by_density and arch.density_kg_m3 else "",
        "Weight": amount(sum(arch.masses_g), "g", toy) if arch.has_mass else "not given",
        "Dead loads": _dead_loads(toy),
        "Fill": "none (a bare ring)" if arch.is_building else "",
        "Friction": _range(f"{frictions.min():.3g}", f"{frictions.max():.3g}"),
        "Stands on": _supports(toy),
    }
    if position := specimen.position:
        mass = amount(sum(geometry.piece_masses[piece] for piece in position.owners), "g", toy)
        facts["Pieces"] = f"{len(position.owners)}, of {mass} in all, after turn {position.turn}"
    return {label: value for label, value in facts.items() if value}


def assumptions(designs: Sequence[DesignResult]) -> str:
    """A file that leaves a key out gets the toy's value, even for a building. Stored files rely on that."""
    toys = [design.specimen.toy for design in designs]
    values = {key: getattr(toy.arch, key) for toy in toys for key in left_as_the_toys(toy)}
    if not values:
        return ""
    taken = listed([f"{key} = {value:g}" for key, value in values.items()])
    hints = [FOR_STONE[key] for key in values if key in FOR_STONE]
    return sentences(f"This assumes the plastic toy's {taken}. Give your own under [arch].", *hints)


def thickness_text(toy: Toy) -> str:
    joints = geometry_of(toy).joints
    depths_cm = abs(joints.outer - joints.inner)
    # The joint at the point of a pointed arch is cut on the slant, and is deeper than the arch is thick.
    given = toy.arch.thickness_cm, toy.arch.foot_thickness_cm or toy.arch.thickness_cm
    least_cm, most_cm = (depths_cm.min(), depths_cm.max()) if toy.arch.joints else sorted(given)
    return _range(*(amount(float(cm), "cm", toy, DIGITS) for cm in (least_cm, most_cm)))


def shared_facts(designs: Sequence[DesignResult]) -> dict[str, str]:
    """Where the designs differ, each value is given once, in their order."""
    each = [facts_of(design.specimen) for design in designs]
    shared = {}
    for label in dict.fromkeys(label for facts in each for label in facts):
        values = list(dict.fromkeys(facts.get(label, "–") for facts in each))
        shared[label] = " / ".join(values) if len(values) <= MOST_LISTED else f"{len(values)} different values"
    return shared


def measurements(designs: Sequence[DesignResult]) -> dict[str, str]:
    """The facts that `subject_of` has not given, each on one line."""
    given = ("Shape", "Blocks", "Stands on") if len(designs) == 1 else ()
    return {label: value.replace("\n", ", ") for label, value in shared_facts(designs).items() if label not in given}


def subject_of(designs: Sequence[DesignResult]) -> str:
    """A line that names what was tested."""
    if len(designs) > 1:
        return f"{counted(len(designs), 'design')}, side by side"
    toy = designs[0].specimen.toy
    shape = "an arch" if toy.arch.joints else f"{toy.arch.profile or 'circular'} arch"
    article = "" if toy.arch.joints else "an " if shape[0] in "aeiou" else "a "
    blocks = counted(toy.arch.blocks, "solid block" if toy.arch.solid else "hollow cup")
    return f"{designs[0].label}: {article}{shape} of {blocks}, on {_supports(toy)}"


def _dead_loads(toy: Toy) -> str:
    if len(toy.loads) > MOST_LISTED:
        return f"{len(toy.loads)}, of {amount(sum(load.grams for load in toy.loads), 'g', toy)} in all"
    return "\n".join(f"{amount(load.grams, 'g', toy)} at {place_text(load.x_cm, toy)}" for load in toy.loads)


def _supports(toy: Toy) -> str:
    if not toy.base.fixed:
        return f"a rocking base of {amount(toy.base.mass_g, 'g', toy)}"
    return "fixed abutments" if toy.arch.is_building else "a fixed base"


def _range(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"
