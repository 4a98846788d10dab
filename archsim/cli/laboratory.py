"""The commands that stress-test an arch, benchmark its collapses and rank bots."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from archsim.cli.options import Accuracy, AsJson, Changes, Players, ToyFiles
from archsim.cli.output import warn

if TYPE_CHECKING:
    from archsim.lab.bench.report import BenchReport
    from archsim.lab.stress.report import StressReport
    from archsim.lab.tournament.report import TournamentReport
    from archsim.lab.workers.progress import Progress

Vary = Annotated[
    list[str] | None,
    Option(metavar="KEY=A,B,C", help="Compare these values of a key, or LOW..HIGH:COUNT; repeat it for a grid."),
]
Jobs = Annotated[int | None, Option(metavar="J", help="Worker processes; every core by default.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")]
GameTimeout = Annotated[
    float, Option(metavar="SECONDS", help="A longer game is stopped, and lost by a bot that stalls.")
]
RunFolderPath = Annotated[Path | None, Option(metavar="DIR", help="Write results here, or carry on from those here.")]


def stress(
    test: Annotated[
        str | None,
        Argument(
            metavar="[TEST]",
            help="assess, tilt, load, thickness, shake, pulse, bump, spread or soak; "
            "else a coarse pass of all but pulse.",
        ),
    ] = None,
    toy: ToyFiles = None,
    changes: Changes = None,
    record: Annotated[Path | None, Option("--from", metavar="RECORD", help="Test a position from a game.")] = None,
    turn: Annotated[int | None, Option(metavar="N", help="The position after this turn; the last by default.")] = None,
    block: Annotated[int | None, Option(metavar="I", help="Load this block alone, counted from 0.")] = None,
    at_cm: Annotated[
        float | None, Option(metavar="X", help="Load the outer face here, right of the middle; negative for left.")
    ] = None,
    trace: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Shake by this record. Repeat it, or give a folder, for a fragility curve."),
    ] = None,
    dt: Annotated[float | None, Option(metavar="SECONDS", help="Between the samples of a trace without times.")] = None,
    unit: Annotated[str | None, Option("--unit", metavar="UNIT", help="Of a trace's acceleration, such as g.")] = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="A trace's column: a word of its heading, its number, or all.")
    ] = None,
    time_unit: Annotated[str | None, Option(metavar="UNIT", help="Of a trace's times, such as ms.")] = None,
    seconds: Annotated[str | None, Option(metavar="FROM..TO", help="Take only this part of a trace.")] = None,
    as_is: Annotated[
        bool, Option("--as-is", help="Run a trace that is vertical, rests away from zero or has unlikely times.")
    ] = False,
    pulse_s: Annotated[
        str | None, Option(metavar="A,B,C", help="The pulses' lengths; by default they suit the arch's size.")
    ] = None,
    shape: Annotated[str | None, Option(metavar="oppenheim|sine", help="Of the pulse; both by default.")] = None,
    duration: Annotated[float | None, Option(metavar="SECONDS", help="Of the soak; 600 by default.")] = None,
    vary: Vary = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write JSON, CSV and an HTML report here.")] = None,
    watch: Annotated[bool, Option("--watch", help="Watch the runs that felled the arch.")] = False,
    export: Annotated[Path | None, Option(metavar="FILE", help="Write those runs as a .gif or .png.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find how much an arch can take, where it fails and why."""
    from archsim.cli.terminal import hide_logs, print_report, progress_bar
    from archsim.files.writing import export_file
    from archsim.lab.stress.procedures.pulse import parse_lengths
    from archsim.lab.stress.report import STRESS_FOLDER
    from archsim.lab.stress.run import stress
    from archsim.lab.variants import parse_vary
    from archsim.toy.spec.reading import parse_changes

    if out:
        STRESS_FOLDER.checked(out)  # refused before the wait, not after it
    if export:
        export_file(export)
    if scheduler is not None:
        hide_logs()
    with progress_bar("Testing") as progress:
        report = stress(
            test,
            toy,
            changes=parse_changes(changes or []),
            vary=parse_vary(vary or []),
            record=record,
            turn=turn,
            block=block,
            at_cm=at_cm,
            trace=trace or None,
            dt_s=dt,
            unit=unit,
            column=column,
            time_unit=time_unit,
            seconds=seconds,
            as_is=as_is,
            pulse_s=None if pulse_s is None else parse_lengths(pulse_s),
            shape=shape,
            duration_s=duration,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
            announce=warn,
        )
    notes = []
    try:
        if out:
            report.write(out)
            notes.append(f"Wrote {out / 'report.html'}, with the results as JSON and CSV and the figures as SVG.")
        if export:
            notes.append(_export_falls(report, export))
    finally:  # stored first, since printing can block; and printed even if it could not be stored
        print_report(report, report.title, as_json)
    for note in notes:
        warn(note)
    if watch:
        _watch_falls(report)


def _export_falls(report: "StressReport", path: Path) -> str:
    from archsim.lab.stress.output.falls import NothingFell

    try:
        report.export(path)
    except NothingFell as error:
        return str(error)
    return f"Wrote {path}."


def _watch_falls(report: "StressReport") -> None:
    from archsim.lab.stress.output.falls import NothingFell
    from archsim.screen.ui.drivers import NoDisplay

    try:
        report.watch()
    except NothingFell as error:
        warn(str(error))
    except NoDisplay as error:
        warn(f"{error} --export makes a picture without one.")


def bench(
    games: Annotated[int, Option(metavar="N", help="Games to play with each design.")] = 200,
    toy: ToyFiles = None,
    changes: Changes = None,
    players: Players = None,
    seed: Annotated[int, Option(metavar="N", help="Of the first game; each later one takes the next.")] = 0,
    first: Annotated[int, Option(metavar="SEAT", help="Who starts the first game, counted from 0.")] = 0,
    accuracy: Accuracy = None,
    engine: Annotated[str, Option(metavar="dynamic|static", help="Static is a quick estimate.")] = "dynamic",
    vary: Vary = None,
    scatter: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=SD",
            help="Give each game's toy random errors in a key such as face_angle_deg, size_cm, block_mass_g, friction, "
            "starter_angle_deg or base_mass_g. SD is in the key's unit, or such as 5%. Repeat it for several.",
        ),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    game_timeout: GameTimeout = 600,
    out: RunFolderPath = None,
    as_json: AsJson = False,
) -> None:
    """Play many games: when, where and why does the arch fall?"""
    from archsim.lab.bench.run import bench
    from archsim.lab.variants import parse_vary
    from archsim.toy.spec.reading import parse_changes
    from archsim.toy.spec.scatter import parse_scatter

    with _playing(out, scheduler) as progress:
        report = bench(
            games,
            toy,
            changes=parse_changes(changes or []),
            vary=parse_vary(vary or []),
            scatter=parse_scatter(scatter or []),
            players=players,
            seed=seed,
            first=first,
            accuracy=accuracy,
            engine=engine,
            jobs=jobs,
            scheduler=scheduler,
            game_timeout_s=game_timeout,
            keep_rows=False,
            out=out,
            progress=progress,
        )
    _tell_results(report, out, as_json)


def tournament(
    players: Annotated[
        str, Option(metavar="LIST", help="2 to 24 bots, such as bot:casual,bot:careful,bot:my_module:MyBot.")
    ],
    games: Annotated[int, Option(metavar="N", help="Games for each pair; an odd number is raised by one.")] = 100,
    toy: ToyFiles = None,
    changes: Changes = None,
    seed: Annotated[int, Option(metavar="N", help="Of each pair's first two games; the next two take the next.")] = 0,
    accuracy: Accuracy = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    game_timeout: GameTimeout = 600,
    out: RunFolderPath = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play each other: who is better than whom?"""
    from archsim.lab.tournament.run import tournament
    from archsim.toy.spec.reading import parse_changes

    with _playing(out, scheduler) as progress:
        report = tournament(
            games,
            toy,
            players=players,
            changes=parse_changes(changes or []),
            seed=seed,
            accuracy=accuracy,
            jobs=jobs,
            scheduler=scheduler,
            game_timeout_s=game_timeout,
            keep_rows=False,
            out=out,
            progress=progress,
        )
    _tell_results(report, out, as_json)


@contextmanager
def _playing(out: Path | None, scheduler: str | None) -> Iterator["Progress"]:
    from archsim.cli.terminal import hide_logs, progress_bar
    from archsim.lab.bench.report import DoubtfulResults

    if scheduler is not None:
        hide_logs()
    try:
        with progress_bar("Playing") as progress, warnings.catch_warnings():
            warnings.simplefilter("ignore", DoubtfulResults)  # said after the tables
            yield progress
    except KeyboardInterrupt:
        warn("Interrupted. The same command will carry on from here." if out else "Interrupted.")
        raise


def _tell_results(report: "BenchReport | TournamentReport", out: Path | None, as_json: bool) -> None:
    from archsim.cli.terminal import print_report

    print_report(report, f"{report.title}\n{report.lead}", as_json)
    if out:
        warn(f"Wrote {out / 'report.html'}, with games.csv and summary.json.")
    if report.warning:
        warn(f"\narchsim: WARNING: {report.warning}")
    if report.all_failed:
        raise Exit(1)
