"""The list of commands."""

from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from archsim.base.errors import InputError
from archsim.base.version import VERSION
from archsim.cli import designing, games, hosting, laboratory, party

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # plain help is twice as quick
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


class _StrictCommand(TyperCommand):
    """Refuses a second value for an option that takes one. Typer would keep the last and drop the others."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self.name == "host" and "--resume" in args:  # Typer has no option whose value may be left out
            after = args.index("--resume") + 1
            if after == len(args) or args[after].startswith("-"):
                args = [*args[:after], hosting.NEWEST, *args[after:]]
        _, _, given = self.make_parser(ctx).parse_args(list(args))  # the parser uses its list up
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                advice = ", with commas between its items" if option.metavar in ("LIST", "A,B,C") else ""
                raise InputError(f"{option.opts[0]} was given {times} times. Give it once{advice}.")
        return super().parse_args(ctx, args)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"archsim {VERSION}")
        raise typer.Exit


@app.callback()
def archsim(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """An unofficial physics simulation of the game Arch Rival. With no command, it opens the game."""


_GAMES = games.play, hosting.host, games.simulate, games.replay, games.toy
for command in (*_GAMES, laboratory.stress, laboratory.bench, laboratory.tournament, designing.design, party.party):
    app.command(cls=_StrictCommand)(command)
