"""The answer that a report opens with: whether the arch stands, and what each test found."""

from collections import Counter
from collections.abc import Sequence

from archsim.base.quantities import rounded_down
from archsim.lab.reports.page import Findings, PlainAnswer
from archsim.lab.stress.explain import how_it_fell, sentences
from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.entry import Finding
from archsim.lab.stress.results import DesignResult, weakest_case
from archsim.lab.stress.wording import amount, listed

LITTLE_TO_SPARE = 1.2  # times as thick as it needs to be
MOST_NAMED = 3  # designs, in a verdict


def telling_tests(design: DesignResult) -> list[str]:
    """Of an arch that is down before they begin, most tests can say only that their limit is 0."""
    limits = {test: weakest_case(cases).safe for test, cases in design.cases.items()}
    return [test for test, limit in limits.items() if not design.fall or (limit and limit.value != 0)]


def finding_of(design: DesignResult, test: str) -> Finding:
    return PROCEDURES[test].finding(design.specimen, design.cases[test])


def findings_of(design: DesignResult) -> Findings:
    found = {test: finding_of(design, test) for test in telling_tests(design)}
    results = [(test.capitalize(), each.figure, each.sentence) for test, each in found.items()]
    return Findings(results + [("Not run", "–", why) for why in dict.fromkeys(design.left_out.values())])


def verdict_of(design: DesignResult) -> PlainAnswer:
    """A test that it failed outright comes before the news that it stands."""
    at_rest = standing(design)
    alarms = [finding_of(design, test).alarm for test in telling_tests(design)]
    if at_rest.tone == "bad" or not any(alarms):
        return at_rest
    return PlainAnswer(sentences(*alarms), sentences(f"Before that: {at_rest.headline}", at_rest.detail), "bad")


def standing(design: DesignResult) -> PlainAnswer:
    """Before any test disturbs it."""
    specimen, toy = design.specimen, design.specimen.toy
    if design.fall:
        why = "No balance of forces fits its shape and friction." if design.margin_g < 0 else ""
        why = why or "Its forces can balance, but with too little to spare."
        return PlainAnswer("It cannot stand.", f"{why} When it was built, {how_it_fell(design.fall, toy)}.", "bad")
    height_cm, topples = specimen.balance()
    if height_cm is not None and (topples or height_cm > 0):
        lever = amount(abs(height_cm), "cm", toy, 2)
        where = f"{lever} above" if height_cm > 0 else f"only {lever} below"
        why = f"Its centre of mass is {where} the centre of its rocker's curve."
        if topples:
            nudge = "a nudge" if toy.arch.solid else "the lightest piece"
            return PlainAnswer(f"It is top-heavy, and {nudge} rolls it onto its end.", why, "bad")
        return PlainAnswer("It is top-heavy, and only rolling resistance keeps it upright.", why, "warn")
    if design.margin_g < 0:
        why = "No balance of forces fits it as it lies. It stayed up in the simulator only by shifting and jamming."
        return PlainAnswer("It cannot be relied on to stand.", why, "bad")
    if specimen.piles_held:
        return PlainAnswer("It stands with its piles held still, as a game holds them.", "Loose, they fell it.", "warn")
    return _in_reserve(design)


def _in_reserve(design: DesignResult) -> PlainAnswer:
    found = (finding_of(design, test).times_as_thick for test in design.cases)
    times = min((each for each in found if each), default=None)
    if times is None:
        return PlainAnswer("It stands.")
    if times < LITTLE_TO_SPARE:
        return PlainAnswer(
            f"It stands, but is only {rounded_down(times, 3)} times as thick as it needs to be.", tone="warn"
        )
    return PlainAnswer(f"It stands, and is {rounded_down(times, 2)} times as thick as it needs to be.")


def verdict_on_all(designs: Sequence[DesignResult]) -> PlainAnswer:
    """Which is the safest, and which fail."""
    if len(designs) == 1:
        return verdict_of(designs[0])
    failing: dict[str, list[str]] = {}
    for design in designs:
        if (verdict := verdict_of(design)).tone != "plain":
            failing.setdefault(verdict.headline, []).append(design.label)
    doubts = [f"{_named(labels, designs)}: {headline}" for headline, labels in failing.items()]
    detail = sentences(*doubts) if doubts else f"{'Both' if len(designs) == 2 else f'All {len(designs)}'} stand."
    if not any(design.stands for design in designs):
        return PlainAnswer("None of them stands.", tone="bad")
    return PlainAnswer(_the_safest(designs), detail, "warn" if doubts else "plain")


def _the_safest(designs: Sequence[DesignResult]) -> str:
    winners = {test: label for test in designs[0].cases if (label := safest(test, designs))}
    if not winners:
        return "No design is clearly the safest."
    [(best, wins)] = Counter(winners.values()).most_common(1)
    if len(designs[0].cases) == 1:
        return f"The safest is {best}."
    if wins == len(winners):
        return f"The safest is {best}, in every test that has a clear winner."
    return f"No design is the safest in every test. {best} is, in {wins} of {len(designs[0].cases)}."


def _named(labels: Sequence[str], designs: Sequence[DesignResult]) -> str:
    return listed(labels) if len(labels) <= MOST_NAMED else f"{len(labels)} of the {len(designs)}"
