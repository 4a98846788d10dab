"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from archsim.base.errors import InputError

if TYPE_CHECKING:
    from archsim.toy.spec.model import Toy

ToyFiles = Annotated[
    list[Path] | None, Option("--toy", metavar="FILE|NAME", help="A toy file (TOML), or a bundled toy such as gentle.")
]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one key, such as arch.friction=0.4.")
]
Players = Annotated[
    str | None,
    Option(
        metavar="LIST",
        help="1 to 8 seats, such as Ann,Ben,bot:careful. Bots: beginner, random, casual, careful, expert.",
    ),
]
Seed = Annotated[int | None, Option(metavar="N", help="Fixes the dice and the bots.")]
First = Annotated[int | None, Option(metavar="SEAT", help="Who starts, counted from 0.")]
Accuracy = Annotated[str | None, Option(metavar="fast|standard|fine", help="How finely the physics is stepped.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Listen = Annotated[
    str | None, Option(metavar="ADDRESS", help="The IP address on which to host. The local network's by default.")
]
Port = Annotated[int | None, Option(metavar="N", help="The port on which to host; 0 takes a free one.")]
PublicUrl = Annotated[str | None, Option(metavar="URL", help="Where a proxy or a tunnel shows the hosted table.")]


def one_toy(files: list[Path] | None, changes: list[str] | None, usual: str | None = None) -> "Toy":
    """Without a file it is the `usual` bundled toy, or else the classic one."""
    from archsim.toy.spec.bundled import bundled_toys
    from archsim.toy.spec.reading import load_toy, parse_changes

    if files and len(files) > 1:
        raise InputError("This command takes one toy. `stress` and `bench` compare several.")
    return load_toy(files[0] if files else bundled_toys()[usual] if usual else None, parse_changes(changes or []))
