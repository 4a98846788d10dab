"""Words for how an arch fell, and for why the two methods differ where they do."""

import re

from archsim.lab.stress.results import Case, Details, size_of
from archsim.lab.stress.specimen import Specimen
from archsim.physics.collapse import Collapse
from archsim.toy.spec.model import Toy

LOWERED = "The coarse pass is rough here, so its stepped limit is lowered to be safe."
AGREEMENT = 0.03  # share of the smaller limit; a wider gap is explained
RESHAPED_CM = 0.1  # blocks that slipped further than this, at the usual size, have made another arch


def how_it_fell(collapse: Collapse, toy: Toy) -> str:
    if not toy.base.fixed:
        return collapse.describe()
    return f"joint {collapse.joint} {'slid' if collapse.cause == 'slide' else 'hinged open'}"


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def split_sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z])", text)


def methods_differ(case: Case[Details]) -> bool:
    if not case.static or not case.dynamic:
        return False
    static, dynamic = size_of(case.static), size_of(case.dynamic)
    return static != dynamic and abs(static - dynamic) > AGREEMENT * min(static, dynamic)


def gap(
    case: Case[Details],
    specimen: Specimen,
    *,
    close_enough: float = 0.0,
    rolls_rocker: bool = False,
) -> str:
    """The likeliest reason for a gap between the methods in a slow test; empty if they agree.

    `close_enough` is a gap, in the case's unit, that needs no reason however small the limits are.
    """
    if not case.static or not case.dynamic or not methods_differ(case):
        return ""
    static, dynamic, disturbance = size_of(case.static), size_of(case.dynamic), case.dynamic.disturbance
    if abs(static - dynamic) <= close_enough:
        return f"They differ by under {close_enough:g}{case.unit.symbol}, which is within the give of stepped joints."
    stepping_is_weaker = dynamic > static if case.unit.greater_is_weaker else dynamic < static
    if disturbance.spills:
        return "Pieces fell off before the arch did; statics keeps them on."
    if not stepping_is_weaker and disturbance.slip_cm > RESHAPED_CM * specimen.scale:
        return "The arch slipped into a new shape and caught again; statics keeps it as it began."
    if specimen.position and specimen.position.owners:
        return "Pieces shift in their cups, and statics keeps them where they lay."
    if disturbance.grounded:
        return "The rocker reaches the table with its end, and statics leaves out that knock."
    if case.dynamic.cause == "tip" or (rolls_rocker and not specimen.toy.base.fixed):
        return "The rocker moves in small lurches, and magnifies any give in the arch; statics has neither."
    if stepping_is_weaker and any(joint.mode == "slide" for joint in (*case.static.joints, *case.dynamic.joints)):
        return "A joint slides, and then the limit depends on the way there, which statics cannot know."
    if specimen.coarse:
        return "The coarse pass steps and searches coarsely; run this test alone for a closer figure."
    return "Stepped joints give very slightly, which counts most in a thin arch or under a great load."
