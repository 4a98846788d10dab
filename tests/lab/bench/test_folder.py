import json
import os
import shutil
import signal

import pytest
from bench_runs import GAMES, contents, posix_only, rows_in, start, static, wait_for
from paths import FIXTURES, ROOT

from archsim import InputError, load_bench
from archsim.base.errors import DamagedFile, NewerFile
from archsim.game.bots.loading import BOT_VERSIONS
from archsim.game.players import DEFAULT_PLAYERS
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.bench.rows import COLUMNS, lines_of
from archsim.lab.variants import variants_of


@pytest.fixture(scope="module")
def unbroken():
    """The bytes of games.csv after a run that nothing stopped."""
    plan = BenchPlan(tuple(variants_of(None, None, None)), DEFAULT_PLAYERS, seed=0, first=0, solver=None)
    return (",".join(COLUMNS) + "\n" + lines_of(plan.play(range(GAMES)))).encode()


@posix_only
@pytest.mark.parametrize(("kill", "sent", "status"), [("killpg", "SIGINT", 130), ("kill", "SIGKILL", -9)])
def test_a_run_holds_its_folder_until_it_is_stopped_and_then_carries_on(tmp_path, unbroken, kill, sent, status):
    process = start(tmp_path, 1_000_000, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    try:
        wait_for((tmp_path / "games.csv").exists)
        with pytest.raises(InputError, match="in use"):
            static(tmp_path, 1_000_000)
    finally:
        getattr(os, kill)(process.pid, getattr(signal, sent))
    _, errors = process.communicate(timeout=60)  # ends only once the workers are gone too
    assert process.returncode == status
    assert "Traceback" not in errors
    games = max(load_bench(tmp_path).summary()["games"] + 5, GAMES)
    report, written = static(tmp_path, games)
    assert report.played > 0
    assert written.startswith(unbroken)
    assert written.count(b"\n") == games + 1


@posix_only
def test_a_run_that_fills_the_disk_carries_on(tmp_path, unbroken):
    import resource

    process = start(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)))
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "Cannot write" in errors
    assert "Traceback" not in errors
    assert (tmp_path / "games.csv").stat().st_size == 10_000
    assert static(tmp_path)[1] == unbroken


def test_more_games_extend_a_run_and_fewer_are_refused(tmp_path, unbroken):
    static(tmp_path, 10)
    report, written = static(tmp_path, 25)
    assert report.played == 15
    assert written.splitlines(keepends=True) == unbroken.splitlines(keepends=True)[:26]
    with pytest.raises(InputError, match="already holds 25 games"):
        static(tmp_path, 10)


def test_another_runs_folder_is_refused_and_left_untouched(tmp_path):
    static(tmp_path, 3)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="different seed"):
        static(tmp_path, 3, seed=1)
    assert contents(tmp_path) == before


def test_a_strangers_csv_is_refused_and_left_untouched(tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    with pytest.raises(InputError, match="already exists and is not"):
        static(tmp_path, 3)
    assert contents(tmp_path) == {"games.csv": b"mine"}


def test_an_edited_row_is_named_and_left_untouched(tmp_path):
    _, written = static(tmp_path, 3)
    (tmp_path / "games.csv").write_bytes(written.replace(b"\n1,", b"\n7,"))
    before = contents(tmp_path)
    with pytest.raises(InputError, match="line 3"):
        static(tmp_path, 5)
    assert contents(tmp_path) == before


def test_a_stored_version_1_run_opens_whole():
    folder = ROOT / "tests/fixtures/bench-v1"
    stored, today = json.loads((folder / "summary.json").read_text()), load_bench(folder).summary()
    for key in ("games", "collapsed", "pieces_placed", "median_pieces", "losses", "settings"):
        assert today[key] == stored[key]


def test_a_stored_run_files_settings_are_written_back_as_they_were_read():
    folder = FIXTURES / "bench-v1"
    today = load_bench(folder).summary()
    assert today["settings"] | {"format": "archsim-bench", "version": 1} == json.loads(
        (folder / "run.json").read_text()
    )


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"version": 99}, NewerFile, "Upgrade archsim"),
        ({"version": "1"}, DamagedFile, "its version"),
        ({"format": "other"}, DamagedFile, "not an archsim benchmark"),
        ({"first": 2}, DamagedFile, "first"),
        ({"seed": -1}, DamagedFile, "seed"),
        ({"players": []}, DamagedFile, "players"),
        ({"variants": []}, DamagedFile, "variants"),
        ({"solver": None}, DamagedFile, "dynamic engine"),
    ],
)
def test_a_run_file_that_cannot_be_used_says_why(tmp_path, change, error, words):
    stored = json.loads((FIXTURES / "bench-v1/run.json").read_text())
    (tmp_path / "run.json").write_text(json.dumps(stored | change))
    with pytest.raises(error, match=words):
        load_bench(tmp_path)


def test_a_run_with_no_rows_yet_opens_and_one_with_unreadable_rows_says_so(tmp_path):
    shutil.copy(FIXTURES / "bench-v1/run.json", tmp_path)
    assert load_bench(tmp_path).summary()["games"] == 0
    (tmp_path / "games.csv").mkdir()
    with pytest.raises(InputError, match="Cannot read"):
        load_bench(tmp_path)


def test_another_release_may_carry_a_run_on(tmp_path):
    static(tmp_path, 1)
    stored = json.loads((tmp_path / "run.json").read_text())
    stored["origin"]["archsim"] = "0.0.1"
    (tmp_path / "run.json").write_text(json.dumps(stored))
    assert static(tmp_path, 3)[0].played == 2


def test_a_stored_version_2_run_opens_whole():
    folder = FIXTURES / "bench-v2"
    stored, today = json.loads((folder / "summary.json").read_text()), load_bench(folder).summary()
    for key in ("games", "pieces_placed", "losses_by_order", "static_check", "settings"):
        assert today[key] == stored[key]


def test_a_stored_version_3_run_opens_whole():
    folder = FIXTURES / "bench-v3"
    stored, report = json.loads((folder / "summary.json").read_text()), load_bench(folder)
    for key in ("games", "pieces_placed", "losses", "forfeits", "losses_by_bot", "settings"):
        assert report.summary()[key] == stored[key]
    assert [bool(design["top_heavy"]) for design in report.summary()["variants"]] == [True, False]
    assert [row["players"] for row in report.rows()] == [row["players"] for row in rows_in(folder)]


def test_a_version_2_run_is_carried_on_with_its_fixed_seats_and_its_columns(tmp_path):
    players = "bot:own_bots:CrashesSometimes,bot:random,bot:casual"
    static(tmp_path, 2, players=players)
    stored = json.loads((tmp_path / "run.json").read_text())
    earlier = json.dumps({key: stored[key] for key in stored.keys() - {"fair", "own_bots"}} | {"version": 2})
    header = (FIXTURES / "bench-v2/games.csv").read_text("utf-8").splitlines()[0]
    (tmp_path / "run.json").write_text(earlier)
    (tmp_path / "games.csv").write_bytes(f"{header}\n".encode())
    report, _ = static(tmp_path, 6, players=players)
    rows = rows_in(tmp_path)
    assert (tmp_path / "run.json").read_text() == earlier
    assert list(rows[0]) == list(report.rows()[0]) == header.split(",")
    assert [row["loser"] for row in rows if row["status"] == "error"] == ["", ""]
    assert report.plan.heading(4).players == tuple(players.split(","))
    assert report.summary()["losses"] == [sum(row["loser"] == seat for row in rows) for seat in "012"]


def test_another_version_of_a_bot_is_refused(tmp_path, monkeypatch):
    static(tmp_path, 1)
    monkeypatch.setitem(BOT_VERSIONS, "bot:random", 99)
    with pytest.raises(InputError, match="different versions of the built-in bots"):
        static(tmp_path, 2)


def test_a_change_that_no_version_tells_of_is_refused(tmp_path, monkeypatch):
    static(tmp_path, 3)
    before = contents(tmp_path)
    monkeypatch.setattr("archsim.physics.static_world.OVERFLOWING", 0.2)
    with pytest.raises(InputError, match="now ends differently"):
        static(tmp_path, 4)
    assert contents(tmp_path) == before
