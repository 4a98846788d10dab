"""The command that designs a toy to order."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from archsim.cli.laboratory import Jobs, Scheduler
from archsim.cli.options import AsJson, Changes, ToyFiles, one_toy
from archsim.cli.output import warn

WANT_HELP = """A range for a measure of the game: median_pieces, mean_pieces, collapse_share, early_share,
removal_share, slide_share, hinge_share, tip_share, first_joint_share, tilt_deg, careful_ratio, first_loses_share or
standing_share. Or for what you measured on a real toy: period_s, felling_slope_deg, or a tilt such as
tilt_with_10g_in_cup_3_deg."""


def design(
    file: Annotated[Path | None, Argument(metavar="[TOY]", help="The toy to start from; classic if none.")] = None,
    toy: ToyFiles = None,
    changes: Changes = None,
    want: Annotated[list[str] | None, Option(metavar="MEASURE=LOW..HIGH", help=WANT_HELP)] = None,
    free: Annotated[
        list[str] | None, Option(metavar="KEY=LOW..HIGH", help="A key that may change, such as base.mass_g=100..900.")
    ] = None,
    scatter: Annotated[
        list[str] | None, Option(metavar="KEY=SD", help="The factory's errors, as for bench; the toy must bear them.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Fixes the search and its games.")] = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write toy.toml, JSON and an HTML report here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say what game you want, or what you measured on a real toy, and find a toy that gives it."""
    from archsim.cli.terminal import hide_logs, print_report, progress_bar
    from archsim.lab.design.order import parse_ranges
    from archsim.lab.design.report import DESIGN_FOLDER
    from archsim.lab.design.run import design
    from archsim.toy.spec.scatter import parse_scatter

    if out:
        DESIGN_FOLDER.checked(out)  # refused before the wait, not after it
    if scheduler is not None:
        hide_logs()
    try:
        with progress_bar("Designing") as progress:
            report = design(
                one_toy([*([file] if file else []), *(toy or [])], changes),
                want=parse_ranges(want or [], "--want"),
                free=parse_ranges(free or [], "--free"),
                scatter=parse_scatter(scatter or []),
                seed=seed,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
            )
    except KeyboardInterrupt:
        warn("Interrupted before any toy was tried.")
        raise
    try:
        if out:
            report.write(out)
    finally:  # stored first, since printing can block; and printed even if it could not be stored
        print_report(report, f"{report.title}\n{report.lead}", as_json)
    if out:
        warn(f"Wrote {out / 'toy.toml'}, with report.html and design.json.")
    if report.warning:
        warn(f"\narchsim: {report.warning}")
    if report.interrupted or not report.met:
        raise Exit(130 if report.interrupted else 1)
