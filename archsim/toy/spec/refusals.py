"""Why a toy is refused, worded by key and with what would do."""

import re

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from archsim.base.errors import brief, suggestion
from archsim.toy.spec.fields import ToySection
from archsim.toy.spec.model import KEYS, SECTIONS

MAX_REASONS = 5


def reasons(error: ValidationError) -> list[str]:
    # A misspelt key also shows as a missing one; the spelling is the cause.
    problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    causes = [problem for problem in problems if problem["type"] != "too_short"] or problems
    return [_explain(problem) for problem in causes[:MAX_REASONS]]


def unknown_key(key: str) -> str:
    """A length is suggested in the unit that was written, or its number would be read in another."""
    unit = re.search("_mm?$", key)
    return re.sub(r"_cm\?$", f"{unit[0]}?", _with_suggestion(key)) if unit else _with_suggestion(key)


def _with_suggestion(key: str) -> str:
    if key in SECTIONS:
        return f"{key} is a section. Name one of its keys, such as {key}.{next(iter(SECTIONS[key].model_fields))}."
    plain = re.sub(r"\.\d+", "", key)
    section, _, name = plain.rpartition(".")
    siblings = [known for known in KEYS if known.startswith(f"{section}.")]
    close = [known for known in siblings + KEYS if known.partition(".")[2].startswith(name)] if name else []
    if close:
        return f"{key} is not a key of a toy. Did you mean {close[0]}?"
    if siblings:
        return f"{key} is not a key of a toy. {suggestion(name, (k.partition('.')[2] for k in siblings))}"
    return f"{key} is not a key of a toy. {suggestion(plain, KEYS if section else SECTIONS)}"


def limits_of(part: type[ToySection], key: str) -> tuple[float, float] | None:
    """The least and the greatest value of a key; None for a key that is not a number."""
    limits = {
        name: getattr(m, name) for m in part.model_fields[key].metadata for name in ("ge", "le") if hasattr(m, name)
    }
    return (limits["ge"], limits["le"]) if limits else None


def allowed_range(part: type[ToySection], key: str) -> str:
    limits = limits_of(part, key)
    return range_text(*limits) if limits else ""


def range_text(low: float, high: float) -> str:
    return f"{low:,.10g} to {high:,.10g}"


def _explain(problem: ErrorDetails) -> str:
    key = ".".join(map(str, problem["loc"]))
    names = [step for step in problem["loc"] if isinstance(step, str)]
    if problem["type"] == "extra_forbidden":
        return unknown_key(key)
    span = allowed_range(SECTIONS[names[0]], names[1]) if len(names) == 2 else ""
    allowed = f" Allowed: {span}." if span else ""
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}{allowed}".removeprefix(": ")
    if problem["type"] == "missing":
        return f"{key} is missing.{allowed}"
    if problem["type"] == "model_type":
        return f"{key} must be a section with keys, not {brief(problem['input'])}."
    if span:
        whole = "whole numbers from " if problem["type"].startswith("int_") else ""
        return f"{key}: {brief(problem['input'])} is not allowed. Allowed: {whole}{span}."
    rule = problem["msg"].replace("Tuple", "The list").replace("tuple", "list")
    return f"{key}: {brief(problem['input'])} is not allowed. {rule}."
