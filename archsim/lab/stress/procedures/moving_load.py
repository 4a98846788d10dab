"""The collapse load of a solid arch, by statics, as one load moves across its outer face."""

from collections.abc import Sequence

from archsim.base.quantities import KN_PER_GRAM
from archsim.files.versioned import Json
from archsim.lab.stress.procedures.loading import Bearing, StaticLoad
from archsim.lab.stress.results import Limit, size_of
from archsim.lab.stress.search.mirror import mirrored


def worst_of(loads: Sequence[StaticLoad]) -> StaticLoad | None:
    """None if no load fells the arch. Of two mirror images it is the left one."""
    felling = [each for each in loads if each.limit.value is not None]
    return min(felling, key=lambda each: float(f"{size_of(each.limit):.5g}"), default=None)


def mirror_image(loads: Sequence[StaticLoad], blocks: int) -> tuple[StaticLoad, ...]:
    def image(load: StaticLoad) -> StaticLoad:
        block, place, x_cm = load.bearing
        bearing = Bearing(blocks - 1 - block, -place.conjugate(), x_cm and -x_cm)
        return load._replace(bearing=bearing, limit=mirrored({"static": load.limit}, blocks)["static"])

    return tuple(map(image, reversed(loads)))


def as_json(loads: Sequence[StaticLoad], stepped: Limit | None) -> Json:
    """`stepped` is the limit at the worst place."""

    def point(load: StaticLoad) -> Json:
        grams, (block, _, x_cm) = load.limit.value, load.bearing
        return {"at_cm": x_cm, "block": block, "static_g": grams, "static_kn": grams and grams * KN_PER_GRAM}

    worst, stepped_g = worst_of(loads), stepped.value if stepped else None
    dynamic = {"dynamic_g": stepped_g, "dynamic_kn": stepped_g and stepped_g * KN_PER_GRAM}
    worst_place = point(worst) | dynamic if worst else None
    return {"worst_place": worst_place, "across_span": list(map(point, loads))} if loads else {}
