"""The answer that a report opens with: whether the arch stands, and what each test found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from archsim.base.quantities import rounded_down
from archsim.lab.reports.page import Findings, PlainAnswer
from archsim.lab.stress.explain import how_it_fell, sentences, split_sentences
from archsim.lab.stress.output.inputs import assumptions
from archsim.lab.stress.output.ranking import safest
from archsim.lab.stress.procedures import PROCEDURES
from archsim.lab.stress.procedures.entry import Finding
from archsim.lab.stress.results import DesignResult, weakest_case
from archsim.lab.stress.specimen import Specimen
from archsim.lab.stress.wording import amount, failures_text, listed
from archsim.statics.balance import down_at
from archsim.statics.thrust import Chain

LITTLE_TO_SPARE = 1.2  # times the thickness or the friction that it needs
MOST_TIMES = 100  # as thick; a ring that follows its own thrust line needs next to no thickness
MOST_NAMED = 3  # designs, in a verdict


def telling_tests(design: DesignResult) -> list[str]:
    """Of an arch that is down before they begin, most tests can say only that their limit is 0."""
    limits = {test: weakest_case(cases).safe for test, cases in design.cases.items()}
    return [test for test, limit in limits.items() if not design.fall or (limit and limit.value != 0)]


def finding_of(design: DesignResult, test: str) -> Finding:
    return PROCEDURES[test].finding(design.specimen, design.cases[test])


def findings_of(design: DesignResult) -> Findings:
    """Empty for a lone test, whose finding is in the verdict."""
    found = {test: finding_of(design, test) for test in telling_tests(design) if len(design.cases) > 1}
    results = [(test.capitalize(), each.figure, each.sentence) for test, each in found.items()]
    return Findings(results + [("Not run", "–", why) for why in dict.fromkeys(design.left_out.values())])


def verdict_of(design: DesignResult) -> PlainAnswer:
    """The worst news comes first. If there is none, a lone test's finding does, since that is what was asked."""
    at_rest, findings = standing(design), [finding_of(design, test) for test in telling_tests(design)]
    lone = findings[0] if len(design.cases) == 1 and findings else Finding("", "")
    alarm = sentences(*(finding.alarm for finding in findings))
    if at_rest.tone == "bad" or not (alarm or (at_rest.tone == "plain" and lone.sentence and not lone.times_as_thick)):
        return replace(at_rest, detail=sentences(at_rest.detail, lone.sentence))
    first, *rest = split_sentences(lone.sentence or alarm)
    before = f"At rest, {at_rest.headline[0].lower()}{at_rest.headline[1:]}"
    return PlainAnswer(first, sentences(*rest, before, at_rest.detail), "bad" if alarm else "plain")


def standing(design: DesignResult) -> PlainAnswer:
    """Before any test disturbs it."""
    specimen, toy = design.specimen, design.specimen.toy
    if design.fall:
        why = "No balance of forces fits its shape and friction." if design.margin_g < 0 else ""
        why = why or "Its forces can balance, but with too little to spare."
        how = f"When it was built, {how_it_fell(design.fall, toy)}."
        if not any(PROCEDURES[test].steps for test in design.cases):
            how = f"By statics, it {failures_text(design.fall.joints)}."
        return PlainAnswer("It cannot stand.", f"{why} {how}", "bad")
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
        return PlainAnswer("It stands only with its piles held still.", "Loose, they fell it.", "warn")
    return _in_reserve(design)


def _in_reserve(design: DesignResult) -> PlainAnswer:
    """A thick arch may yet be about to slide, so its friction is tried too."""
    by_test = {test: factor for test in design.cases if (factor := finding_of(design, test).times_as_thick)}
    least = min(by_test.values(), default=None) or design.safety_factor
    digits = 3 if least < LITTLE_TO_SPARE else 2
    times, each = rounded_down(least, digits), {test: rounded_down(factor, digits) for test, factor in by_test.items()}
    differ = ""
    if len(set(each.values())) > 1 and least <= MOST_TIMES:
        differ = f"The lower answer counts: {listed([f'the {test} test gives {text}' for test, text in each.items()])}."
    if least < 1:
        return PlainAnswer("It stands, but with nothing to spare.", differ, "warn")
    if least < LITTLE_TO_SPARE:
        return PlainAnswer(f"It stands, but is only {times} times as thick as it needs to be.", differ, "warn")
    thick = f"{f'over {MOST_TIMES}' if least > MOST_TIMES else times} times as thick as it needs to be"
    if not _stands_with_less_friction(design.specimen):
        return PlainAnswer("It stands, but its joints have little friction to spare.", f"It is {thick}.", "warn")
    return PlainAnswer(f"It stands, and is {thick}.", differ)


def _stands_with_less_friction(specimen: Specimen) -> bool:
    statics, loads = specimen.statics()
    slippery = Chain(replace(statics.faces.joints, friction=statics.faces.joints.friction / LITTLE_TO_SPARE))
    return slippery.margin(loads.masses, loads.moments, down_at(statics.eased_tilt(loads, specimen.tilt, 0.0))) >= 0


def verdict_on_all(designs: Sequence[DesignResult]) -> PlainAnswer:
    """With anything doubtful that it rests on."""
    verdict = verdict_of(designs[0]) if len(designs) == 1 else _comparison(designs)
    return replace(verdict, detail=sentences(verdict.detail, assumptions(designs)))


def _comparison(designs: Sequence[DesignResult]) -> PlainAnswer:
    """Which is the safest, and which fail."""
    if not any(design.stands for design in designs):
        return PlainAnswer("None of these designs stands.", tone="bad")
    failing: dict[str, list[str]] = {}
    for design in designs:
        if doubt := _doubt_of(design):
            failing.setdefault(doubt, []).append(design.label)
    doubts = [f"{_named(labels, designs)}: {doubt}" for doubt, labels in failing.items()]
    if len(doubts) > MOST_NAMED:
        doubts = [f"{sum(map(len, failing.values()))} of the {len(designs)} fail a test, or have little to spare."]
    if not doubts:
        return PlainAnswer(_the_safest(designs), "Both stand." if len(designs) == 2 else f"All {len(designs)} stand.")
    return PlainAnswer(_the_safest(designs), sentences(*doubts), "warn")


def _doubt_of(design: DesignResult) -> str:
    at_rest = standing(design)
    alarm = sentences(*(finding_of(design, test).alarm for test in telling_tests(design)))
    return alarm if at_rest.tone == "plain" or (alarm and at_rest.tone == "warn") else at_rest.headline


def _the_safest(designs: Sequence[DesignResult]) -> str:
    """One that does not stand can win a test of its blocks on a fixed base, but it is not called safest for that."""
    tests, standing_ones = designs[0].cases, {design.label for design in designs if design.stands}
    wins = Counter(label for test in tests if (label := safest(test, designs)) in standing_ones)
    if not wins:
        return "No design is clearly the safest."
    [(best, count)] = wins.most_common(1)
    if len(tests) == 1:
        return f"The safest is {best}."
    if len(wins) == 1:
        return f"The safest is {best}, in every test that has a clear winner."
    return f"No design is the safest in every test. {best} is, in {count} of the {len(tests)}."


def _named(labels: Sequence[str], designs: Sequence[DesignResult]) -> str:
    return listed(labels) if len(labels) <= MOST_NAMED else f"{len(labels)} of the {len(designs)}"
