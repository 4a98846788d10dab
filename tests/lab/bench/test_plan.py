import json
import re

import pytest
from bench_runs import rows_in
from paths import ROOT

from archsim import bench, load_bench
from archsim.cli import run
from archsim.physics import stepper


@pytest.mark.parametrize(("bot", "reason"), [("Crashes", "raised KeyError"), ("Cheats", "played illegally")])
def test_a_bot_that_fails_gives_a_marked_row(tmp_path, bot, reason):
    with pytest.warns(UserWarning, match="Every game ended in an error"):
        summary = bench(3, players=f"bot:random,bot:own_bots:{bot}", seed=5, jobs=1, out=tmp_path).summary()
    rows = rows_in(tmp_path)
    assert [(row["status"], row["seed"]) for row in rows] == [("error", "5"), ("error", "6"), ("error", "7")]
    assert all(reason in row["reason"] for row in rows)
    assert {(row["loser"], row["loser_name"]) for row in rows} == {("1", f"bot:own_bots:{bot}")}
    assert summary["losses"] == summary["forfeits"] == load_bench(tmp_path).summary()["losses"] == [0, 3]
    assert summary["errors"] == load_bench(tmp_path).summary()["errors"] == 3


def test_a_game_that_never_rests_gives_a_marked_row(tmp_path, monkeypatch):
    monkeypatch.setattr(stepper, "WAIT_CAP_S", 3)
    bench(1, changes={"base.rolling_resistance_cm": 0}, accuracy="standard", jobs=1, out=tmp_path)
    assert int(rows_in(tmp_path)[0]["unsettled"]) > 0


def test_a_bots_prints_stay_out_of_json(capsys):
    for command in (["bench", "--games", "1", "--jobs", "1"], ["simulate"]):
        assert run([*command, "--players", "bot:own_bots:First,bot:random", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["collapsed"]


def test_the_manuals_bot_plays(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)[1]
    )
    monkeypatch.chdir(tmp_path)
    assert bench(2, players="bot:my_bots:Wary,bot:random", jobs=1).summary()["collapsed"] == 2
