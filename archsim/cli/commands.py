"""The list of commands."""

from typing import Annotated

import typer

from archsim.base.version import VERSION
from archsim.cli import designing, games, laboratory, party

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # plain help is twice as quick
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"archsim {VERSION}")
        raise typer.Exit


@app.callback()
def archsim(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """An unofficial physics simulation of the game Arch Rival. With no command, it opens the game."""


_GAMES = games.play, games.simulate, games.replay, games.toy
for command in (*_GAMES, laboratory.stress, laboratory.bench, designing.design, party.party):
    app.command()(command)
