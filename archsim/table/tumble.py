"""When thrown dice strike the table, so that they are seen and heard to bounce together."""

from archsim.table.events import TableEvent

TUMBLE_S = 0.8
# The seconds still to go at each landing, of the number die and of the colour die.
LANDINGS_S = ((0.5, 0.3, 0.17, 0.05), (0.44, 0.24, 0.12, 0.0))


def bounces(before_s: float, after_s: float, removal: bool) -> list[TableEvent]:
    """The landings between two readings of the time still to go. In removal only the colour die is thrown."""
    return [
        TableEvent("bounce", 0.3 + landing_s, 1.1 - 0.16 * die - 0.2 * landing_s)
        for die in ((1,) if removal else (0, 1))
        for landing_s in LANDINGS_S[die]
        if after_s <= landing_s < before_s
    ]
