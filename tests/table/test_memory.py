import json
import shutil
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from paths import FIXTURES
from processes import other_process

from archsim.table.memory import Memory
from archsim.table.remembered import MEMORY, BestScore, DailyResult, HandRecords, PlayerResults, Remembered

FROZEN = FIXTURES / "memory-v2.json"
FIRST = json.loads((FIXTURES / "memory-v1.json").read_text(encoding="utf-8"))


@pytest.fixture
def path(data_folder):
    data_folder.mkdir()
    return data_folder / "memory.json"


def test_the_frozen_file_opens_whole(path):
    shutil.copy(FROZEN, path)
    assert MEMORY.dump(Memory().now) == json.loads(FROZEN.read_text(encoding="utf-8"))


@pytest.mark.parametrize("steady", [True, False])
def test_version_1_opens_whole_and_its_records_go_to_the_hand_that_was_set(path, steady):
    path.write_text(json.dumps(FIRST | {"steady_hand": steady, "steady_seats": [1]}))
    Memory().remember(volume=0.3)
    memory, (ladder, daily) = Memory(), FIRST["unfinished"]
    now, written = memory.now, json.loads(path.read_text())
    assert (written["version"], memory.trouble, now.records(not steady)) == (2, "", HandRecords())
    assert now.records(steady) == HandRecords(
        stars={"first-steps": 2},
        bests={"solo/plastic": BestScore(score=31, name="Ann")},
        results={"Ann": PlayerResults(won=4, lost=3, rungs=2)},
    )
    assert now.dailies == {date(2026, 12, 25): DailyResult(name="Zoë", steady=steady, score=12, save=daily)}
    assert written["unfinished"][ladder].items() >= (FIRST["unfinished"][ladder] | {"steady": [0] * steady}).items()
    changed = {"version", "steady_hand", "steady_seats", "stars", "bests", "results", "unfinished"}
    assert all(written[key] == FIRST[key] for key in FIRST.keys() - changed)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.sampled_from(["", "match", "2026-12-25"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["mode", "day", "daily/x"]), inner),
    max_leaves=5,
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["stars", "bests", "results", "unfinished", "steady_seats", "steady_hand"]), JSON)
def test_any_version_1_file_opens_or_is_set_aside(path, key, value):
    path.write_text(json.dumps(FIRST | {key: value}))
    memory = Memory()
    assert memory.now.toy == "brisk" or "set aside" in memory.trouble


CHANGES = st.tuples(st.integers(0, 1), st.sampled_from(["award", "score", "count"]), st.integers(0, 3))


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(CHANGES, max_size=8))
def test_two_windows_lose_nothing_of_each_others(path, changes):
    path.unlink(missing_ok=True)
    windows = Memory(), Memory()
    windows[0].remember(volume=0.3)
    windows[1].remember(hints=0)
    for window, what, amount in changes:
        arguments = {"award": ("one", amount), "score": ("solo", "Ann", amount), "count": ("Ann", amount)}[what]
        getattr(windows[window], what)(*arguments)
    stars, scores, wins = ([n for _, what, n in changes if what == kind] for kind in ("award", "score", "count"))
    now = Memory().now
    assert (now.volume, now.hints) == (0.3, 0)
    assert now.stars.get("one") == max(stars, default=None)
    assert now.bests.get("solo") == (BestScore(score=max(scores), name="Ann") if scores else None)
    assert now.results.get("Ann", PlayerResults()).won == sum(wins)


def test_two_processes_that_write_at_once_count_every_game(data_folder):
    code = "from archsim.table.memory import Memory\nm = Memory()\nfor _ in range(40): m.count('Ann', won=1)"
    with other_process(data_folder, "-c", code) as one, other_process(data_folder, "-c", code) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert Memory().now.results["Ann"].won == 80


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": "archsim-memory", "version": 1, "volume": 9}'])
def test_a_damaged_file_is_set_aside_and_said_to_be(path, text):
    path.write_text(text)
    memory = Memory()
    assert "set aside" in memory.trouble
    assert (memory.now, path.with_suffix(".damaged").read_text()) == (Remembered(), text)


def test_what_a_window_knows_outlives_damage_done_while_it_is_open(path):
    memory = Memory()
    memory.count("Ann", won=1)
    path.write_text("x")
    memory.count("Ann", won=1)
    assert Memory().now.results["Ann"].won == 2


def test_a_newer_file_is_left_alone(path):
    path.write_text(newer := '{"format": "archsim-memory", "version": 3}')
    memory = Memory()
    memory.award("one", 2)
    assert (memory.now.stars, path.read_text()) == ({"one": 2}, newer)
    assert "newer" in memory.trouble


def test_what_could_not_be_written_is_written_later_and_once(data_folder):
    data_folder.write_text("a file in the way")
    memory = Memory()
    memory.count("Ann", won=1)
    memory.refresh()
    assert "not being kept" in memory.trouble
    data_folder.unlink()
    memory.count("Ann", lost=1)
    assert Memory().now.results == memory.now.results == {"Ann": PlayerResults(won=1, lost=1)}
    assert not memory.trouble
