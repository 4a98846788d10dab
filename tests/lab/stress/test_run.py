import json

import numpy as np
import pytest
from odd_values import ODD, odd_calls
from paths import FIXTURES, ROOT
from pytest import approx
from stress_runs import SEVEN, found

from archsim import InputError, load_record, stress
from archsim.cli import run

RECORD = FIXTURES / "record-v1.json"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tlit", "Did you mean tilt?"),
        ("load --block 13", "Allowed: 0 to 12"),
        ("tilt --block 1", "belongs to the load test"),
        ("tilt --turn 1", "needs a record"),
        ("soak --duration 1e9", "Allowed: 0.05 to 3600"),
        ("soak --duration nan", "Allowed: 0.05 to 3600"),
        ("tilt --vary arch.friction", "KEY=A,B,C"),
        ("tilt --vary arch.friction=0.3,-1", "Allowed: 0 to 5"),
        ("tilt --vary arch.friction=" + ",".join(["1"] * 65), "limit is 64"),
        ("tilt --jobs 0", "workers"),
    ],
)
def test_bad_options_are_refused_by_name(capsys, arguments, cause):
    assert run(["stress", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


@odd_calls(
    test=[*ODD, "", 3, ["tilt"]],
    toy=[*ODD, "", 3, "no-such-toy", [3], ["classic", {}], np.array([1, 2]), [["classic"]]],
    changes=[*ODD, "arch.friction=1", 0, [], [("arch.friction", 1)], {"arch.friction": None}, {"arch.friction": [1]}],
    vary=[
        *ODD,
        "arch.friction=1,2",
        0,
        [],
        ["arch.friction"],
        *({"arch.friction": odd} for odd in [*ODD, 1, "1", None, []]),
    ],
    record=[*ODD, "", 0, "no-such-file", [RECORD], ROOT, ROOT / "README.md"],
    turn=[*ODD, "1", -1, 1.0, [1], np.array([1, 2]), 10**5000],
    block=[*ODD, "1", -1, 1.0, [1], np.array([1, 2]), 10**5000],
    trace=[*ODD, "", 0, "no-such-file", [[0, 1], [1, 2]], np.eye(2), ROOT],
    duration_s=[*(odd for odd in ODD if not isinstance(odd, float)), "1", 0, float("nan"), [1], np.ones(2), 10**5000],
    jobs=[*ODD, "1", 0, -2, 1.0, -1.0, [1], np.array([1, 2]), 10**5000],
    scheduler=[*ODD, "", " ", 0, []],
    progress=[*ODD, "bar", 0, [], lambda: None, lambda done: None],
)
def test_an_odd_argument_is_an_input_error(name, value):
    arguments = {"record": RECORD} if name == "turn" else {}
    with pytest.raises(InputError):
        stress(**arguments | {name: value})


def test_numpys_values_count_as_pythons():
    options = {"vary": {"arch.thickness_cm": [3.0, 3.5]}, "block": 2, "jobs": 1}
    numpys = {"vary": {"arch.thickness_cm": np.linspace(3, 3.5, 2)}, "block": np.int64(2), "jobs": np.int8(1)}
    expected = json.dumps(stress("load", [SEVEN], **options).summary())
    assert json.dumps(stress(np.str_("load"), np.array([SEVEN]), **numpys).summary()) == expected


def test_a_record_may_be_its_path():
    expected = json.dumps(found("soak", record=load_record(RECORD), turn=1, duration_s=0.25))
    assert json.dumps(found("soak", record=str(RECORD), turn=np.int64(1), duration_s=np.float32(0.25))) == expected


def test_progress_counts_every_case_and_each_design_gets_its_own():
    calls = []
    vary = {"arch.thickness_cm": [1, 3]}
    thin, thick = found("tilt", SEVEN, vary=vary, progress=lambda *call: calls.append(call))["variants"]
    assert calls == [(done, 2) for done in range(3)]  # one side of each, as the other mirrors it
    assert [case["dynamic"] for case in thin["cases"]] == [0, 0]
    assert [case["dynamic"] for case in thick["cases"]] == approx([20.5, 20.5], abs=0.2)
