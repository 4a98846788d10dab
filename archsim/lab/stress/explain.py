"""Words for whether an arch stands, and for why the two methods differ where they do."""

from archsim.lab.stress.results import Case, DesignResult, Details, size_of
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount
from archsim.physics.collapse import Collapse
from archsim.toy.spec.model import Toy

LOWERED = "The coarse pass is rough here, so its stepped limit is lowered to be safe; run this test alone for more."
AGREEMENT = 0.03  # share of the smaller limit; a wider gap is explained
RESHAPED_CM = 0.1  # blocks that slipped further than this, at the usual size, have made another arch


def standing(design: DesignResult) -> str:
    static = f"its static margin is {amount(design.margin_g, 'g', design.specimen.toy)}"
    if design.fall:
        why = "no thrust line fits its joints and friction" if design.margin_g < 0 else "too little to survive"
        return f"It cannot stand: {how_it_fell(design.fall, design.specimen.toy)}; {static} ({why})."
    height, topples = design.specimen.balance()
    if height is not None and (topples or height > 0):
        where = f"{height:.2g} cm above" if height > 0 else f"only {-height:.2g} cm below"
        why = f"its centre of mass is {where} the centre of its rocker's curve"
        if topples:
            return f"It is top-heavy, and the lightest piece rolls it onto its end: {why}. Left upright, {static}."
        return f"It is top-heavy, and only rolling resistance keeps it upright: {why}; {static}."
    if design.specimen.piles_held:
        return f"It stands with its piles held still, as a game holds them (loose, they shift and fell it); {static}."
    return f"It stands; {static}."


def how_it_fell(collapse: Collapse, toy: Toy) -> str:
    if not toy.base.fixed:
        return collapse.describe()
    return f"joint {collapse.joint} {'slid' if collapse.cause == 'slide' else 'hinged open'}"


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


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
