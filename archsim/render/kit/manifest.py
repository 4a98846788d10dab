"""All that a front end must know to put a toy's picture together. A point is (x, y) in cm, with y up."""

from typing import Any

from archsim.render.art import cups, glove, hand, ring, strain
from archsim.render.art.painter import BADGE_UP, TABLE_BEHIND
from archsim.render.art.pieces import heft
from archsim.render.art.toy_sprites import ToySprites
from archsim.render.films.slow_motion import SPEEDS
from archsim.render.kit import drawings
from archsim.render.kit.pictures import THROW_STEPS_A_SECOND, Pictures
from archsim.render.kit.tracing import css, path
from archsim.render.paint import room, theme
from archsim.toy.geometry import Geometry
from archsim.toy.position.poses import as_built, seen_from

_THEME = "ink", "muted", "faint", "panel", "raised", "accent", "dark", "white", "good", "warn", "bad", "rival"


def manifest_of(geometry: Geometry, pictures: Pictures) -> dict[str, Any]:
    """The pictures that it names are added to `pictures`."""
    toy, art = geometry.toy, ToySprites(geometry)
    pictures.offer_ornaments(toy)
    return {
        "colours": _colours(),
        "cups": toy.arch.compartment_colours,
        "kinds": [
            {"name": kind.shape, "colour": css(theme.NEON[kind.colour]), "weights": heft(toy, index)}
            for index, kind in enumerate(toy.pieces)
        ],
        "sizeCm": geometry.size_cm,
        "room": {"shapes": pictures.rooms(), "spare": room.SPARE, "tableBehind": TABLE_BEHIND},
        "shadow": pictures.shadow(),
        "base": _base(geometry, art, pictures),
        "blocks": _blocks(geometry, art, pictures),
        "joints": _joints(geometry),
        "pieces": [
            {"sprite": pictures.sprite(sprite, 128), "radius": shape.radius, "outline": path(shape.outline.conj(), 3)}
            for sprite, shape in zip(art.pieces, geometry.shapes, strict=True)
        ],
        "hand": _hand(pictures),
        "ring": _ring(pictures),
        "signs": drawings.signs(),
        "strain": {
            "cracks": drawings.cracks(geometry),
            "lengths": drawings.CRACK_LENGTHS,
            "throbsASecond": strain.THROBS_A_S,
        },
        "dice": {"stepsASecond": THROW_STEPS_A_SECOND, "each": [pictures.die(toy, die) for die in (0, 1)]},
        "slowMotion": list(SPEEDS.items()),
        "sprites": pictures.sprites,
    }


def _point(point: complex) -> tuple[float, float]:
    return round(float(point.real), 3), round(float(point.imag), 3)


def _colours() -> dict[str, Any]:
    return {
        "seats": [css(colour) for colour in theme.SEATS],
        "paints": {name: css(colour) for name, colour in theme.PAINTS.items()},
        "tones": {name: css(colour) for name, colour in theme.TONES.items()},
        "theme": {name: css(getattr(theme, name.upper())) for name in _THEME},
    }


def _base(geometry: Geometry, art: ToySprites, pictures: Pictures) -> dict[str, Any]:
    base = geometry.toy.base
    return {
        "drawing": drawings.base(geometry),
        "halfWidth": float(geometry.base_outline.real.max()),
        "deck": float(geometry.base_hull.imag.max()),
        "rollingRadius": None if base.fixed else base.rolling_radius_cm,
        "namePlate": None if base.fixed else pictures.sprite(art.name_plate, 256),
    }


def _blocks(geometry: Geometry, art: ToySprites, pictures: Pictures) -> list[dict[str, Any]]:
    loads = drawings.dead_loads(geometry)
    return [
        {
            "sprite": pictures.sprite(art.cups[cup]),
            "frontRim": pictures.sprite(art.front_rims[cup], 256),
            "litRim": pictures.sprite(art.lit_rims[cup], 256),
            "badge": None if geometry.toy.arch.solid else pictures.sprite(art.badges[cup], 64),
            "badgeHeight": BADGE_UP * block.height,
            "height": block.height,
            "mouthHalfWidth": block.mouth_half_width,
            "outline": path(cups.silhouette(art.forms[cup], 33).conj(), 3),
            "loads": loads[cup],
        }
        for cup, block in enumerate(geometry.blocks)
    ]


def _joints(geometry: Geometry) -> list[dict[str, Any]]:
    """Each one's ends are in the frame of a cup beside it."""
    blocks, joints = as_built(geometry).blocks, []
    for joint, ends in enumerate(zip(geometry.joints.inner.tolist(), geometry.joints.outer.tolist(), strict=True)):
        cup = min(joint, len(blocks) - 1)
        inner, outer = (_point(seen_from(blocks[cup], end)) for end in ends)
        joints.append({"cup": cup, "inner": inner, "outer": outer})
    return joints


def _hand(pictures: Pictures) -> dict[str, Any]:
    return {
        "palm": glove.PALM.imag,
        "sleeveEdge": hand.SLEEVE_EDGE,
        "gloves": [pictures.sprite(glove.glove_sprite(colour)) for colour in theme.SEATS],
        "sleeves": [
            [(left, right, css(paint), edge and css(edge)) for left, right, paint, edge in hand.sleeve_bands(colour)]
            for colour in theme.SEATS
        ],
    }


def _ring(pictures: Pictures) -> dict[str, Any]:
    return {
        "sprites": {state: pictures.sprite(ring.ring_sprite(state), 256) for state in ring.COLOURS},
        "gap": ring.GAP,
        "leastRadius": ring.LEAST_RADIUS,
        "fullest": ring.FULLEST,
        "halfWidth": ring.HALF_WIDTH,
        "fill": css(ring.COLOURS["touching"]),
    }
