import pytest
from bench_runs import rows_in

from archsim import InputError, bench, load_bench
from archsim.cli import run
from archsim.lab.bench.run import row_record

IN_MILLIMETRES = {"arch.radius_cm": 200, "arch.thickness_cm": 34, "arch.wall_cm": 2.2, "arch.floor_cm": 3.5}


@pytest.mark.parametrize(
    "options", [{"changes": IN_MILLIMETRES}, {"changes": {"base.mass_g": 150}}, {"vary": {"base.mass_g": [150, 200]}}]
)
def test_a_run_with_nothing_but_top_heavy_toys_is_refused_with_the_cause(tmp_path, options):
    with pytest.raises(InputError, match=r"top-heavy.*centre of mass is [\d.]+ c?m above"):
        bench(1, jobs=1, out=tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("support", [{"base.fixed": True}, {"base.rolling_resistance_cm": 3}])
def test_one_that_is_held_upright_is_played(support):
    assert bench(1, changes={"base.mass_g": 150} | support, engine="static", jobs=1).summary()["pieces_placed"] > 3


def test_among_others_it_is_listed_with_no_figures(tmp_path, capsys):
    command = ["bench", "--games", "2", "--jobs", "1", "--vary", "base.mass_g=150,850,900", "--out", str(tmp_path)]
    assert run(command) == run([*command[:2], "3", *command[3:]]) == 0
    assert "base.mass_g=150 is top-heavy." in capsys.readouterr().out
    assert "base.mass_g=150 is top-heavy." in (tmp_path / "report.html").read_text("utf-8")
    summary = load_bench(tmp_path).summary()
    toppled, first, second = summary["variants"]
    assert (toppled["variant"], toppled["games"], summary["games"]) == ("base.mass_g=150", 0, 6)
    assert toppled["collapse_share"]["share"] is toppled["mean_pieces"]["mean"] is toppled["median_pieces"] is None
    assert "centre of mass" in toppled["top_heavy"]
    assert toppled.keys() == first.keys()
    assert (first["top_heavy"], first["difference"], second["difference"]["pairs"]) == (None, None, 3)
    assert {row["variant"] for row in rows_in(tmp_path)} == {"base.mass_g=850", "base.mass_g=900"}
    assert row_record(tmp_path, 0, "1", None)[0].toy.base.mass_g == 850
    with pytest.raises(InputError, match="top-heavy, so it has no games"):
        row_record(tmp_path, 0, "0", None)
