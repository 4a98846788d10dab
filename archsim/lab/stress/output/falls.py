"""Which of a stress run's falls are shown, and the words that go with each."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from archsim.base.errors import ArchsimError
from archsim.lab.stress.explain import methods_differ, sentences
from archsim.lab.stress.output.readouts import readouts
from archsim.lab.stress.output.tables import shown
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.results import Case, DesignResult, Details, weakest_case
from archsim.lab.stress.search.bisection import BASE_SLIDES
from archsim.lab.stress.wording import numbers_text, safe_amount, shortened
from archsim.physics.film import Film
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.footage import Footage
from archsim.toy.spec.model import Toy

MOST_FALLS = 8  # with more, each test is shown for its weakest design alone


class NothingFell(ArchsimError):
    """A fall was asked for, of tests that the arch stood."""


def falls_of(designs: Sequence[DesignResult]) -> list[FilmedFall]:
    """The weakest case that fell, of each test and design. An arch that cannot stand falls only once."""
    felled = [(design, test) for design in designs for test in _felling_tests(design)]
    if len(felled) <= MOST_FALLS:
        return [_fall(design, test, f"{design.label}." if len(designs) > 1 else "") for design, test in felled]
    falls = []
    for test in dict.fromkeys(test for _, test in felled):
        rivals = [design for design, felling in felled if felling == test]
        scores = [PROCEDURES[test].safety(design.specimen, design.cases[test]).score for design in rivals]
        weakest = rivals[scores.index(min(scores))]
        falls.append(_fall(weakest, test, f"{weakest.label}, the weakest design that fell."))
    return falls


def some_falls(designs: Sequence[DesignResult]) -> list[FilmedFall]:
    """As `falls_of`, but it raises `NothingFell` if there are none."""
    if falls := falls_of(designs):
        return falls
    limits = [case.dynamic for design in designs for cases in design.cases.values() for case in cases]
    slid = any(limit and limit.cause == BASE_SLIDES for limit in limits)
    why = "the whole toy slid away with its arch standing" if slid else "the arch stood through every run"
    raise NothingFell(f"Nothing fell: {why}. There is no fall to watch or export.")


def _shown_cases(design: DesignResult, test: str) -> list[Case[Details]]:
    return [*PROCEDURES[test].leading_cases(design.cases[test]), *design.cases[test]]


def _felling_tests(design: DesignResult) -> list[str]:
    tests = [test for test in design.cases if any(case.film for case in _shown_cases(design, test))]
    return tests[:1] if design.fall else tests


def _fall(design: DesignResult, test: str, whose: str) -> FilmedFall:
    """`whose` names the design, if there are several."""
    cases, toy = _shown_cases(design, test), design.specimen.toy
    case = weakest_case([case for case in cases if case.film])
    footage = Footage(cast(Film, case.film))
    title, story = "It cannot stand", [whose]
    if not design.fall:
        title = _title(test, case, footage.film, toy)
        if len(cases) > 1 and case is weakest_case(cases):
            story.append(f"The weakest of {len(cases)} cases.")
        if case.safe is case.static and methods_differ(case):
            story.append(
                f"The limit is that of statics; stepped, as here, it is {shown(case.stepped, case.unit, toy)}."
            )
    return FilmedFall(design.label, test, title, sentences(*story, _how(footage)), footage, partial(readouts, footage))


def _title(test: str, case: Case[Details], film: Film, toy: Toy) -> str:
    limit, name = case.safe, f"{test.capitalize()}, {shortened(case.name)}"
    if film.by_four_link:
        name += ", by the four-link"
    if case.own_film:
        return f"{name}, at its own size: it is down after {film.fell_at_s:.3g} s"
    if not limit or limit.value is None or case.unit.key is None:
        return f"{name}: it is down after {film.fell_at_s:.3g} s"
    where = "below" if case.unit.greater_is_weaker else "at"
    return f"{name}: it falls {where} {safe_amount(limit.value, case.unit, toy)}"


def _how(footage: Footage) -> str:
    """The joints that are marked in the second still. Those that gave way first may have closed again by then."""
    instant = footage.telling_instants[1]
    marks, time_s = footage.marks(instant), footage.still(instant).time_s
    marked = {"hinges": sorted(marks.hinges), "slides": marks.slides}
    ways = [f"{verb} at {_named(joints)}" for verb, joints in marked.items() if joints]
    tipped = "The base rolls onto its end." if footage.film.collapse.cause == "tip" else ""
    return sentences(tipped, f"At {time_s:.2f} s it {' and '.join(ways)}." if ways else "")


def _named(joints: Sequence[int]) -> str:
    return f"joint{'s' if len(joints) > 1 else ''} {numbers_text(joints)}"
