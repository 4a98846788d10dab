"""Which of several designs is the safest."""

from collections.abc import Sequence

from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.results import DesignResult


def safest(test: str, designs: Sequence[DesignResult]) -> str | None:
    """Its label, by each design's safe limit. None where the two best are closer than the search can tell."""
    procedure = PROCEDURES[test]
    scored = [
        (procedure.safety(design.specimen, procedure.headline(design.cases[test])), design.label) for design in designs
    ]
    (best, label), (second, _) = sorted(scored, reverse=True)[:2]
    return label if best.score - best.within > second.score + second.within else None
