"""The command that hosts a match for guests in their browsers."""

import io
import signal
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from archsim.base.errors import ArchsimError, InputError
from archsim.cli.options import AsJson, Changes, Listen, Port, PublicUrl, ToyFiles, one_toy
from archsim.cli.output import print_json, say, show, warn

if TYPE_CHECKING:
    from archsim.net.host import Host

NEWEST = "newest"  # what a bare --resume stands for


def host(
    players: Annotated[
        str | None, Option(metavar="LIST", help="2 to 8 seats, such as guest,guest,bot:careful. Two guests by default.")
    ] = None,
    toy: ToyFiles = None,
    changes: Changes = None,
    best_of: Annotated[int | None, Option(metavar="N", help="Games in a match: 1, 3, 5 and so on.")] = None,
    clock: Annotated[int | None, Option(metavar="SECONDS", help="Time for each move. None by default.")] = None,
    hints: Annotated[int | None, Option(metavar="N", help="For each guest in a game. 3 by default.")] = None,
    listen: Listen = None,
    port: Port = None,
    public_url: PublicUrl = None,
    resume: Annotated[
        str | None, Option(metavar="[FILE]", help="Carry on a hosted match: the newest, unless its file is given.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Host a match that friends join from their browsers, by default on the neon toy. It needs no display."""
    from archsim.base.arguments import whole
    from archsim.net import headless
    from archsim.net.host import Host
    from archsim.table.hosting.gathering import Venue
    from archsim.table.hosting.saves import find_hosted, host_again
    from archsim.table.memory import Memory
    from archsim.table.modes.match import MatchTerms
    from archsim.table.toys import PARTY_TOY

    if resume is not None and any(given not in (None, []) for given in (toy, changes, best_of, clock, hints)):
        raise InputError("A resumed match keeps its own toy, length, clock and hints; leave those options out.")
    if best_of is not None and not whole(best_of, "--best-of", 1, 99) % 2:
        raise InputError(f"--best-of must be odd, such as {best_of + 1}, so that a match cannot end level.")
    terms = MatchTerms(
        best_of or 1,
        MatchTerms().hints if hints is None else whole(hints, "--hints", 0, 99),
        whole(clock, "--clock", 1, 3600) if clock else None,
    )
    with redirect_stdout(sys.stderr):  # a bot's prints must not end up in JSON
        if resume is None:
            chosen = one_toy(toy, changes, PARTY_TOY)
            gathering = headless.gather(chosen, "guest,guest" if players is None else players, terms)
        else:
            saved = find_hosted(None if resume == NEWEST else Path(resume))
            gathering = host_again(saved, Memory(), players, screen=False)
    opened = Host(gathering, Venue(listen, port, public_url))
    if opened.trouble:
        opened.close()
        raise ArchsimError(f"A match that cannot be saved is not hosted. {opened.trouble.removeprefix('Not saved. ')}")
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))
    _announce(opened, as_json)
    with redirect_stdout(sys.stderr):
        headless.run(opened, warn, lambda: bool(stops))
    if opened.trouble:
        warn(opened.trouble)
    warn(f"The table is closed. Carry on with: archsim host --resume {opened.saves.file.path}")


def _announce(opened: "Host", as_json: bool) -> None:
    warn(opened.listening)
    if as_json:
        print_json({"url": opened.url, "host_url": opened.host_url, "save": str(opened.saves.file.path)})
        return
    show(_qr_code(opened.url))
    say(f"\nThe link for your friends:\n\n  {opened.url}\n")
    say(f"Your private link, which can free a seat, or start without those who are missing:\n\n  {opened.host_url}\n")
    say("Ctrl-C closes the table. `archsim host --resume` opens it again, even after a kill.")


def _qr_code(url: str) -> str:
    """Empty if the output's encoding has no blocks to draw it with."""
    import segno

    segno.make_qr(url).terminal(code := io.StringIO(), border=2, compact=True)
    # White on black whatever the terminal's colours, or a light one would show the code as a negative.
    lit = "\x1b[97;40m{}\x1b[0m\n" if sys.stdout.isatty() else "{}\n"
    text = "".join(lit.format(row) for row in code.getvalue().splitlines())
    return "" if b"?" in text.encode(sys.stdout.encoding or "utf-8", "replace") else text
