"""The commands that play, simulate and replay one game, and the one that prints the toy."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from archsim.base.errors import InputError
from archsim.cli.options import (
    Accuracy,
    AsJson,
    Changes,
    First,
    Listen,
    Players,
    Port,
    PublicUrl,
    Seed,
    ToyFiles,
    one_toy,
)
from archsim.cli.output import print_json, say, show, warn

if TYPE_CHECKING:
    from archsim.game.record import Record
    from archsim.table.hosting.doorway import Doorway, OpenDoorway
    from archsim.table.hosting.gathering import Gathering


def play(
    toy: ToyFiles = None,
    changes: Changes = None,
    players: Players = None,
    seed: Seed = None,
    first: First = None,
    accuracy: Accuracy = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Carry on a saved game or a hosted match.")] = None,
    challenge: Annotated[str | None, Option(metavar="FILE|NAME", help="Go straight to this challenge.")] = None,
    listen: Listen = None,
    port: Port = None,
    public_url: PublicUrl = None,
) -> None:
    """Play in a window, by default on the neon toy. With no display, bots play classic in the terminal."""
    from archsim.party.launch import open_quiz
    from archsim.screen import launch
    from archsim.screen.ui.drivers import NoDisplay

    open_doorway, settings = _doorway_at(listen, port, public_url), (toy, changes, seed, first, accuracy)
    if challenge is not None:
        launch.play_one_challenge(challenge, (*settings, players, resume), open_quiz, open_doorway)
        return
    if resume and launch.is_hosted(resume):
        launch.play_hosted(resume, players, settings, open_quiz, open_doorway)
        return
    chosen = one_toy(toy, changes) if toy or changes else None
    opening = launch.PlayRequest.checked(
        toy=chosen, players=players, seed=seed, first=first, accuracy=accuracy, saved=resume
    )
    try:
        launch.play(opening, open_quiz, open_doorway)
    except NoDisplay as error:
        warn(f"{error} Bots play in the terminal instead.")
        _tell(launch.play_unseen(opening))


def simulate(
    toy: ToyFiles = None,
    changes: Changes = None,
    players: Players = None,
    seed: Seed = None,
    first: Annotated[int, Option(metavar="SEAT", help="Who starts, counted from 0.")] = 0,
    accuracy: Accuracy = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Save the game as JSON.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play one game without a window."""
    from archsim.files.writing import output_file
    from archsim.game.game import Game
    from archsim.game.players import bots_only
    from archsim.game.record_file import RECORD, save_record

    if record:
        output_file(record, RECORD.kind)  # refused before the game, not after it
    game = Game(one_toy(toy, changes), bots_only(players), seed, first, accuracy or "standard")
    with redirect_stdout(sys.stderr):  # a bot's prints must not end up in JSON
        outcome = game.play()
    try:
        if record:
            save_record(game.record(), record)
    finally:  # stored first, since printing can block; and printed even if it could not be stored
        if as_json:
            print_json(game.summary())
        else:
            _tell(game.record())
    if outcome and outcome.status == "error":
        raise Exit(1)


def replay(
    file: Annotated[Path, Argument(metavar="RECORD", help="A record, or a run's folder with --game.")],
    check: Annotated[bool, Option("--check", help="Step it again and say whether and where it differs.")] = False,
    export: Annotated[Path | None, Option(metavar="FILE", help="Write a .gif or .png; needs no display.")] = None,
    game: Annotated[int | None, Option(metavar="N", help="This row of the folder's games.csv.")] = None,
    variant: Annotated[str | None, Option(metavar="NAME", help="The row's variant, by name or from 0.")] = None,
    players: Annotated[str | None, Option(metavar="LIST", help="Lets a row's own bots run.")] = None,
    as_json: AsJson = False,
) -> None:
    """Watch a recorded game. With no display, it is told in the terminal."""
    from dataclasses import asdict

    from archsim.game.replay import check_record

    record = _record_at(file, game, variant, players)
    difference = check_record(record) if check else None
    if export:
        from archsim.render.films.export import export as export_to

        export_to(record, export)
        warn(f"Wrote {export}.")
    if as_json:
        checked = {"same": not difference, "difference": difference and asdict(difference)} if check else {}
        print_json(record.summary() | checked)
    elif difference:
        say(f"Stepped again, it differs at {difference.describe()}.")
    elif check:
        say(f"Stepped again, all {len(record.steps)} steps are the same, bit for bit.")
    elif not export:
        _tell(record)
        _watch(record)
    if difference:
        raise Exit(1)


def toy(
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="A toy file; the classic toy if none.")] = None,
    toy: ToyFiles = None,
    changes: Changes = None,
    drawing: Annotated[Path | None, Option(metavar="FILE.svg", help="Draw every part at true scale.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the full toy as commented TOML, with its size, balance and depths."""
    from archsim.lab.reports.datasheet_text import datasheet_rows
    from archsim.statics.datasheet import datasheet
    from archsim.toy.spec.bundled import CLASSIC
    from archsim.toy.spec.writing import toy_as_toml

    files = [*([file] if file else []), *(toy or [])]
    chosen = one_toy(files, changes)
    if drawing:
        from archsim.lab.drawing.sheet import save_drawing

        save_drawing(chosen, drawing, ", ".join([files[0].stem if files else CLASSIC, *(changes or [])]))
        warn(f"Wrote {drawing}.")
    if as_json:
        print_json(datasheet(chosen).as_dict())
    else:
        show(toy_as_toml(chosen, datasheet_rows(datasheet(chosen))))


def _doorway_at(listen: str | None, port: int | None, public_url: str | None) -> "OpenDoorway":
    """Bad values are refused now. The server is not even imported until someone hosts."""
    from archsim.table.hosting.gathering import Venue

    venue = Venue(listen, port, public_url)
    if venue != Venue():
        from archsim.net import addresses

        addresses.check(venue)

    def open_doorway(gathering: "Gathering") -> "Doorway":
        from archsim.net.host import Host

        return Host(gathering, venue)

    return open_doorway


def _tell(record: "Record") -> None:
    from archsim.game.narration import narrate, verdict

    say(f"Seed {record.seed}, {record.solver.accuracy} accuracy: {', '.join(record.players)}.")
    for line in narrate(record):
        say(line)
    say(verdict(record.players, record.state))


def _record_at(path: Path, game: int | None, variant: str | None, players: str | None) -> "Record":
    from archsim.game.record_file import load_record

    if game is None:
        if path.is_dir() or path.name == "games.csv" or variant or players:
            raise InputError("To replay a row of a benchmark or a tournament, give its folder and --game N.")
        return load_record(path)
    from archsim.files.writing import as_folder
    from archsim.lab.bench.run import row_record
    from archsim.lab.tournament.folder import holds_tournament, read_tournament

    folder = as_folder(path.parent if path.name == "games.csv" else path)
    plan = read_tournament(folder)[0] if holds_tournament(folder) else None
    with redirect_stdout(sys.stderr):
        record, row = row_record(folder, game, variant, players, plan)
    if not row.ends_as(record):
        warn("This game ends differently from its row, which another machine or physics version played.")
    return record


def _watch(record: "Record") -> None:
    from archsim.screen import launch
    from archsim.screen.ui.drivers import NoDisplay

    try:
        launch.watch(record)
    except NoDisplay as error:
        warn(f"{error} --export makes a picture without one.")
