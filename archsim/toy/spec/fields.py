"""The kinds of value that a toy file holds."""

import math
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer

from archsim.base.errors import brief, suggestion
from archsim.toy.spec.colours import COMPARTMENT_COLOURS


def word_among(value: object, choices: tuple[str, ...]) -> str:
    word = " ".join(str(value).lower().replace("_", " ").replace("-", " ").split())
    if word not in choices:
        raise ValueError(f"{brief(value)} is not known. {suggestion(word, choices)}")
    return word


def one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda value: word_among(value, choices))


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"{str(value).lower()} is not a number.")
    return value


def row_of(*names: str) -> BeforeValidator:
    def check(value: object) -> object:
        if not isinstance(value, list | tuple) or len(value) != len(names):
            raise ValueError(f"{brief(value)} is not a list of {len(names)} numbers: {', '.join(names)}.")
        return value

    return BeforeValidator(check)


Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]
Coordinate = Annotated[Number, Field(ge=-1e6, le=1e6)]
Colour = Annotated[str, one_of(*COMPARTMENT_COLOURS)]


def between(low: float, high: float, meaning: str, **more: Any) -> Any:
    return Field(ge=low, le=high, description=meaning, **more)


def rounded_down(limit: float) -> str:
    return f"{math.floor(limit * 100) / 100:.2f}"


class ToySection(BaseModel):
    """A section of a toy file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_serializer(mode="wrap")
    def _without_unset(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Leave out optional keys that are not set, so that adding such a key changes no stored toy."""
        fields = type(self).model_fields
        return {key: value for key, value in serialize(self).items() if getattr(self, key) != fields[key].default}
