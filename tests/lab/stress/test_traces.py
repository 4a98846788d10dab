import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from archsim import InputError
from archsim.files.spreadsheet import csv_line
from archsim.lab.stress.traces import MAX_FILE_BYTES, Trace, load_trace


def read(folder, content):
    path = folder / "trace.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_trace(path)


@pytest.mark.parametrize(
    "content",
    [
        "time (s),acceleration (g)\n0,0\n0.5,0.1\n1,-0.2\n",
        "\ufeffTIME [S],ACCELERATION [G]\r\n0,0\r\n\r\n0.5,0.1\r\n,\r\n1,-0.2\r\n",
        "Shaker run, second try\n\nt_s,a_g\n0,0\n0.5,0.1\n1,-0.2",
        "Rate,100\ntime_s,accel_m_s2\n0,0\n0.5,0.981\n1,-1.962",
        "Zeit (s);Beschleunigung (m/s²)\n0;0\n0,5;0,981\n1;-1,962\n",
        '"time (ms)","a (cm/s^2)"\n"0","0"\n"500","98,1"\n"1000","-196,2"\n',
        "acceleration (gal)\ttime (s)\n0\t10\n98.1\t10.5\n−196.2\t11\n",
        "time,acceleration\ns,g\n0,0\n0.5,0.1\n1,-0.2\n",
        "sep=;\nindex;time (s);acceleration (g);remark\n1;0;0;start\n2;0.5;0.1\n3;1;-0.2\n",
        "0  0\n0.5  98.1\n1  -196.2\n",
        "time (s),acceleration (g)\n0,0\n0.5,0.1\n1,-0.2\n".encode("utf-16"),
    ],
)
def test_a_trace_reads_the_same_however_it_was_saved(tmp_path, content):
    trace = read(tmp_path, content)
    assert trace.times == approx([0, 0.5, 1])
    assert trace.accelerations == approx([0, 98.1, -196.2])


def test_a_missing_unit_is_reported(tmp_path):
    assert "cm/s²" in read(tmp_path, "time,acceleration\n0,0\n1,5\n").assumption


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "two columns"),
        ("t,a\n0,0\n1,nan\n2,0", "line 3: 'nan'"),
        ("t (s),a (g)\nNaN,0\n1,0\n2,0", "line 2: 'NaN'"),
        ("t,a\n#DIV/0!,0\n1,0\n2,0", "line 2: '#DIV/0!'"),
        ("t,a\n0,\n1,0\n2,0", "line 2: a value is missing"),
        ("t,a\n0,0\n2,1\n1,1", "line 4: the time is not later"),
        ("t,a\n0,0\n601,1", "limit is 600 s"),
        ("t,a (g)\n0,0\n1,21", "line 3: the acceleration is beyond"),
        ("t,a (furlongs)\n0,0\n1,1", "unit in the heading"),
        ("t,ax,ay\n0,0,0\n1,1,1", "3 columns"),
        ("t,a\n0,0\n0,5,1,5\n1,2", "semicolons"),
        ("t;a\n0;0\n1;1,250", "ambiguous"),
        pytest.param("0" * (MAX_FILE_BYTES + 1), "larger than the limit", id="too large"),
    ],
)
def test_a_bad_trace_is_refused_with_its_line_and_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


@given(st.text('0123456789,;.-e\n\t "tag()'))
def test_any_text_is_a_sound_trace_or_a_clear_error(tmp_path_factory, text):
    with contextlib.suppress(InputError):
        trace = read(tmp_path_factory.getbasetemp(), text)
        assert (np.diff(trace.times) > 0).all()
        assert np.isfinite(trace.accelerations).all()


def test_a_spike_shorter_than_a_step_keeps_its_impulse():
    spike = Trace(np.array([0, 0.0101, 0.0102, 0.0103, 0.1]), np.array([0, 0, 1000.0, 0, 0]))
    assert spike.per_step(100).sum() / 100 == approx(0.1)


def test_text_stays_text_in_csv():
    assert csv_line(["=1+1", -2.5, "a,b", True, None, "\x1b"]) == '\'=1+1,-2.5,"a,b",true,,\ufffd\n'
