"""The command line: arguments in, results out. Heavy imports wait until a command needs them."""

import os
import sys
import warnings

from archsim.base.errors import ArchsimError, InputError, printable
from archsim.cli.output import warn


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny; threads only spin
    _fill_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    warnings.formatwarning = lambda message, *_, **__: f"archsim: {printable(str(message))}\n"
    sys.exit(run(sys.argv[1:]))


def _fill_closed_streams() -> None:
    """The next file to be opened would take a closed stream's number, and then receive what is printed."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)  # for workers
    os.close(descriptor)
    sys.stdout = sys.stdout or os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.stderr or os.fdopen(2, "w", closefd=False)


def run(arguments: list[str]) -> int:
    """Exit status: 0 done, 2 bad input, 1 any other failure, 130 interrupted."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "-h", "--version")):
        arguments = ["play", *arguments]
    try:
        from archsim.cli.commands import app

        app(arguments, prog_name="archsim")
    except SystemExit as end:
        return int(end.code or 0)
    except KeyboardInterrupt:
        return 130
    except (ArchsimError, OSError) as error:
        warn(f"archsim: {error}")
        return 2 if isinstance(error, InputError) else 1
    return 0
