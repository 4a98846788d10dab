"""How the parts meet once the arch has fallen. While it stands they press on each other, and nothing bounces."""

import math

from archsim.physics.bodies import shapes
from archsim.physics.bodies.structure import Structure

# Restitution, assumed for hard plastic. A pile that is struck as one loses most of it, as a real one does.
PLASTIC_ON_PLASTIC, PLASTIC_ON_TABLE = 0.88, 0.55
# The assumed friction of pieces in a fall. A toy's own value allows for lodging, which rattling pieces do not do.
SLIDING_FRICTION = 0.25


def make_lively(structure: Structure) -> None:
    """Give every surface its bounce, and let loose pieces slide. All cups must be open."""
    space, geometry = structure.space, structure.geometry
    if not geometry.toy.base.fixed and shapes.UNDERSIDE not in space.shapes:
        space.add_shapes(shapes.UNDERSIDE, [shapes.underside(geometry, structure.base)])
    plastic = math.sqrt(PLASTIC_ON_PLASTIC)  # pymunk multiplies the two sides' values
    for number, shape in space.shapes.items():
        shape.elasticity = PLASTIC_ON_TABLE / plastic if shape.body is structure.table else plastic
        if number >= shapes.FIRST_WALL:
            shape.friction = min(shape.friction, math.sqrt(SLIDING_FRICTION))
