import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from trace_texts import read

from archsim import InputError
from archsim.lab.traces import MAX_FILE_BYTES, reading, screening, tables


@pytest.mark.parametrize(
    "content",
    [
        "time (s),acceleration (g)\n0,0\n0.5,0.1\n1,-0.2\n",
        "\ufeffTIME [S],ACCELERATION [G]\r\n0,0\r\n\r\n0.5,0.1\r\n,\r\n1,-0.2\r\n",
        "Shaker run, second try\n\nt_s,acc_g\n0,0\n0.5,0.1\n1,-0.2",
        "Rate,100\ntime_s,accel_m_s2\n0,0\n0.5,0.981\n1,-1.962",
        "Zeit (s);Beschleunigung (m/s²)\n0;0\n0,5;0,981\n1;-1,962\n",
        '"time (ms)","a (cm/s^2)"\n"0","0"\n"500","98,1"\n"1000","-196,2"\n',
        "acceleration (gal)\ttime (s)\n0\t10\n98.1\t10.5\n−196.2\t11\n",
        "time,acceleration\ns,g\n0,0\n0.5,0.1\n1,-0.2\n",
        "sep=;\nindex;time (s);acceleration (g);remark\n1;0;0;start\n2;0.5;0.1\n3;1;-0.2\n",
        "in cm/s2\n0  0\n0.5  98.1\n1  -196.2\n",
        "time (s),acceleration (g)\n0,0\n0.5,0.1\n1,-0.2\n".encode("utf-16"),
    ],
)
def test_a_trace_reads_the_same_however_it_was_saved(tmp_path, content):
    trace = read(tmp_path, content)
    assert trace.times == approx([0, 0.5, 1])
    assert trace.accelerations == approx([0, 98.1, -196.2])


def test_a_prefix_before_a_hyphen_counts(tmp_path):
    assert read(tmp_path, "t (s),a (milli-g)\n0,0\n1,100\n").accelerations == approx([0, 98.1])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "two columns"),
        ("t,a\n0,0\n1,nan\n2,0", "line 3: 'nan'"),
        ("t (s),a (g)\nNaN,0\n1,0\n2,0", "line 2: 'NaN'"),
        ("t,a\n#DIV/0!,0\n1,0\n2,0", "line 2: '#DIV/0!'"),
        ("t,a\n0,\n1,0\n2,0", "line 2: a value is missing"),
        ("t,a (g)\n0,0\n2,1\n1,1", "line 4: the time is not later"),
        ("t (s),a (g)\n0,0\n601,1", "limit is 600 s"),
        ("t,a (g)\n0,0\n1,21", "line 3: the acceleration is beyond"),
        ("t,a (furlongs)\n0,0\n1,1", "unit in the heading"),
        ("t,ax,ay\n0,0,0\n1,1,1", "3 columns"),
        ("t,a\n0,0\n0,5,1,5\n1,2", "semicolons"),
        ("t;a\n0;0\n1;1,250", "ambiguous"),
        ("t;a\n0;0,5\n1;1.250", "line 3: 1.250 is ambiguous.*Write 1250 or 1,2500"),
        pytest.param("t,a\n0,0\n1," + "1" * 100_000 + "x", "not a plain", id="endless number"),
        pytest.param("t,a (" + "b " * 60_000 + ")\n0,0\n1,1", "unit in the heading", id="endless heading"),
    ],
)
def test_a_bad_trace_is_refused_with_its_line_and_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


def test_a_file_beyond_a_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="larger than the limit"):
        read(tmp_path, b"0" * (MAX_FILE_BYTES + 1))
    with pytest.raises(InputError, match="limit is 1,000,000 samples"):
        read(tmp_path, "\n" * 2_100_000)


@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", ",", " ", ";"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_samples_are_counted_before_they_are_decoded(tmp_path, monkeypatch, between, encoding):
    monkeypatch.setattr(screening, "MAX_SAMPLES", 1000)
    monkeypatch.setattr(reading, "decode", lambda *_: pytest.fail("it was decoded"))
    most = "Run 2\na (m/s2)\n" + between.join(["1.5e-3"] * 1000)
    screening.check_size(most.encode(encoding))
    with pytest.raises(InputError, match="too long; the limit is"):
        read(tmp_path, f"{most}{between}0".encode(encoding))


@pytest.mark.parametrize(("across", "options"), [(7, {}), (5, {"column": "all"}), (900, {})])
def test_wrapped_rows_are_counted_before_they_are_parsed(tmp_path, monkeypatch, across, options):
    for module in (reading, screening, tables):
        monkeypatch.setattr(module, "MAX_SAMPLES", 10_000)

    def rows(count):
        values = ["0.1", "-0.1"] * 6000
        return "Run 2\n" + "\n".join(" ".join(values[i : min(i + across, count)]) for i in range(0, count, across))

    assert len(read(tmp_path, rows(10_000), dt_s=0.01, unit="g", **options).times) == 10_000
    monkeypatch.setattr(reading, "table_of_text", lambda *_: pytest.fail("it was parsed"))
    with pytest.raises(InputError, match="too long; the limit is"):
        read(tmp_path, rows(10_001), dt_s=0.01, unit="g", **options)


def test_a_table_may_hold_more_numbers_than_samples(tmp_path, monkeypatch):
    for module in (reading, screening, tables):
        monkeypatch.setattr(module, "MAX_SAMPLES", 1000)
    assert len(read(tmp_path, "".join(f"{i / 100} {i % 3 - 1}\n" for i in range(1000)), unit="gal").times) == 1000


@pytest.mark.parametrize(
    ("remark", "encoding"), [("Zemětřesení, síť stanic", "cp1250"), ("強震記録、観測点\u3000神戸", "cp932")]
)
def test_a_remark_in_any_code_page_leaves_the_numbers_readable(tmp_path, remark, encoding):
    for count in (2, 500):
        rows = "".join(f"{i},{(i % 3 - 1) / 2}\n" for i in range(count))
        assert read(tmp_path, f"# {remark}\nt (s),a (g)\n{rows}".encode(encoding), as_is=True).peak_g == 0.5


@pytest.mark.parametrize("empty", ['""', ",", ";", '" "'])
def test_an_empty_cell_between_values_is_a_missing_sample(tmp_path, empty):
    with pytest.raises(InputError, match="line 4: a value is missing"):
        read(tmp_path, f"acc (g)\n0\n0.1\n{empty}\n-0.1\n", dt_s=0.01)
    assert len(read(tmp_path, f"{empty}\nacc (g)\n0\n\n0.1\n-0.1\n{empty}\n", dt_s=0.01).times) == 3


@pytest.mark.parametrize(
    "top",
    [
        *(f"{above}\n{first}" for above in ("", "acc (g)") for first in ("O.12", "0.1x", "0. 1", "0.1 2", "?", "--")),
        *("acc (g)\nERR", "acc_g\nabc"),
    ],
)
def test_a_spoilt_first_value_is_no_title(tmp_path, top):
    with pytest.raises(InputError, match="line 2: "):
        read(tmp_path, f"{top}\n0\n0.1\n-0.1\n0\n", dt_s=0.01, unit="g")


@pytest.mark.parametrize("top", ["Kobe\nacc (g)", "acc (g)\nNS", "acc\ng", "acc (g)\n-------", "H1", "# acc (g)\nKobe"])
def test_words_above_one_column_are_no_samples(tmp_path, top):
    assert len(read(tmp_path, f"{top}\n0\n0.1\n-0.1\n0\n", dt_s=0.01, unit="g").times) == 4


TIME_UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6}
UNITS = {"g": 981, "m/s²": 100, "m/s^2": 100, "cm/s2": 1, "mm/s²": 0.1, "gal": 1, "in/s²": 2.54, "ft/s²": 30.48}


@st.composite
def saved_traces(draw):
    """A file's lines and encoding, with the seconds and cm/s² that it means."""
    samples = draw(st.lists(st.tuples(st.integers(1, 900), st.integers(-1900, 1900)), min_size=2, max_size=12))
    times = np.cumsum([gap for gap, _ in samples]) / 100
    values = np.array([value for _, value in samples]) / 100
    time_unit, unit = draw(st.sampled_from(list(TIME_UNITS))), draw(st.sampled_from(list(UNITS)))
    separator = draw(st.sampled_from([",", ";", "\t", "|", ", "]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]))
    quote = draw(st.sampled_from(["", '"']))
    mark = draw(st.sampled_from(".," if quote or "," not in separator else "."))
    minus = draw(st.sampled_from("-" if encoding == "cp1252" else "-−"))
    number = draw(st.sampled_from(["{:.2f}", "{:+.4f}", "{:.6E}"]))
    heading = draw(st.sampled_from(["{} ({})", "{} [{}]", "{}_{}"]))
    names = draw(st.sampled_from([("time", "acceleration"), ("t", "a"), ("Zeit", "Beschleunigung"), ("TIME", "ACC")]))
    assume(heading.format(names[1], unit) != "a_g")  # the ground's acceleration
    rows = [[heading.format(names[0], time_unit), heading.format(names[1], unit), "remark"]]
    for sample in zip(times, values, strict=True):
        rows.append([*(number.format(x).replace(".", mark).replace("-", minus) for x in sample), "ok"])
    order = draw(st.sampled_from([(0, 1), (1, 0), (0, 1, 2), (2, 1, 0)]))
    lines = draw(st.sampled_from([[], ["Table vibrante à Orléans", ""], ["# second run"]])).copy()
    lines += [separator.join(f"{quote}{row[column]}{quote}" for column in order) for row in rows]
    return lines, encoding, (times - times[0]) * TIME_UNITS[time_unit], values * UNITS[unit]


@settings(max_examples=100)
@given(saved_traces(), st.sampled_from(["\n", "\r\n", "\r", "\n\n"]))
def test_a_trace_in_any_spelling_gives_its_own_values(tmp_path_factory, saved, newline):
    lines, encoding, times, accelerations = saved
    trace = read(tmp_path_factory.getbasetemp(), newline.join(lines).encode(encoding), as_is=True)
    assert trace.times == approx(times)
    assert trace.accelerations == approx(accelerations)
    assert not trace.assumption


@settings(max_examples=100)
@given(saved_traces(), st.sampled_from(["x", "#", "..", "²"]), st.data())
def test_a_spoilt_number_is_refused_by_its_line(tmp_path_factory, saved, blot, data):
    lines, encoding, times, _ = saved
    index = data.draw(st.integers(len(lines) - len(times), len(lines) - 1))
    digits = [place for place, character in enumerate(lines[index]) if character.isdigit()]
    place = data.draw(st.sampled_from(digits))
    lines = [*lines[:index], lines[index][:place] + blot + lines[index][place + 1 :], *lines[index + 1 :]]
    with pytest.raises(InputError, match=f"line {index + 1}: "):
        read(tmp_path_factory.getbasetemp(), "\n".join(lines).encode(encoding))


@pytest.mark.parametrize("spoilt", range(3))
def test_a_spoilt_number_in_a_short_file_with_a_text_column_is_refused_by_its_line(tmp_path, spoilt):
    rows = [f"ok,{'0.x' if row == spoilt else '0.1'},{row}" for row in range(3)]
    with pytest.raises(InputError, match=f"line {spoilt + 2}: '0.x'"):
        read(tmp_path, "\n".join(["remark,a (g),t (s)", *rows]))


def test_a_spoilt_number_does_not_make_decimal_commas_the_separator(tmp_path):
    with pytest.raises(InputError, match="line 2: '0,x1'"):
        read(tmp_path, "time (s);acceleration (g)\n0,x1;0,00\n1,00;0,21")


def test_a_comma_before_three_digits_is_a_decimal_mark_where_the_file_shows_it(tmp_path):
    assert read(tmp_path, "t;a (gal)\n0;0,5\n1;1,250", as_is=True).accelerations == approx([0.5, 1.25])
