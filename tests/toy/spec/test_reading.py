"""The default toy, and reading and writing toy files."""

import codecs
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import FIXTURES

from archsim import InputError, Toy, load_toy
from archsim.base.errors import NewerFile, UnreadableFile
from archsim.cli import run
from archsim.toy.spec.bundled import bundled_toys
from archsim.toy.spec.model import SECTIONS
from archsim.toy.spec.reading import MAX_FILE_BYTES, changed, parse_changes
from archsim.toy.spec.writing import toy_as_toml

FROZEN = FIXTURES / "toy-v1.toml"
PLAIN = "[arch]\nfriction = 0.4\n"
KEYS = [(section, key) for section, part in SECTIONS.items() for key in part.model_fields]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("toys") / "mine.toml"

    def read(content, changes=None):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_toy(path, changes)

    return read


def refusal(load, *arguments):
    with pytest.raises(InputError) as error:
        load(*arguments)
    return str(error.value)


def test_the_defaults_of_version_1_are_frozen():
    # Users' files name only what differs, so a new default would silently change their toys.
    assert load_toy(FROZEN) == load_toy()


def test_the_frozen_toy_names_every_key():
    text = FROZEN.read_text(encoding="utf-8")
    required = [key for section, key in KEYS if SECTIONS[section].model_fields[key].is_required()]
    assert [key for key in required if f"\n{key} = " not in text] == ["x_cm"]  # of a load, and it has none


def test_the_default_arch_has_thirteen_compartments_round_a_larger_blue_keystone():
    arch = load_toy().arch
    assert arch.compartment_colours[6] == "blue"
    assert sorted(Counter(arch.compartment_colours).values()) == [1, 2, 2, 2, 3, 3]
    assert arch.widths[6] > max(arch.widths[:6] + arch.widths[7:])


def test_the_default_dice_show_one_to_five_each_colour_and_arch_rival_twice():
    toy = load_toy()
    assert toy.dice.numbers == (1, 2, 2, 3, 4, 5)
    assert Counter(toy.dice.colours) == dict.fromkeys(toy.arch.compartment_colours, 1) | {"arch rival": 2}


def test_the_default_box_holds_fifty_pieces_of_many_shapes_and_masses():
    pieces = load_toy().all_pieces
    shapes = {piece.shape for piece in pieces}
    assert len(pieces) == 50
    assert len(shapes) >= 6
    assert shapes >= {"hook", "ell", "cross"}
    assert len({piece.mass_g for piece in pieces}) > 1


def test_the_colours_may_be_built_in_any_order():
    order = list(load_toy().arch.colours[::-1])
    built = load_toy(changes={"arch.colours": order}).arch.compartment_colours
    assert built == (*order[:6], "blue", *order[6:])


SPELLINGS = {
    "plain": PLAIN,
    "byte order mark": codecs.BOM_UTF8 + PLAIN.encode(),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "UTF-16 LE": codecs.BOM_UTF16_LE + PLAIN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-16 LE without a mark": PLAIN.encode("utf-16-le"),
    "UTF-16 BE without a mark": PLAIN.encode("utf-16-be"),
    "Cyrillic remark": ("# Моя игрушка\n" + PLAIN).encode("cp1251"),
    "Czech remark": ("# Zkouška, ať to drží\n" + PLAIN).encode("cp1250"),
    "endless spaces": "[arch]\nfriction = 0,4" + " " * 60_000 + ";",
    "Windows code page": ("# 155° café\n" + PLAIN).encode("cp1252"),
    "letter case": '[ARCH]\nFriction = 0.4\nKeystone_Color = "BLUE"\nSolid = False',
    "quoted number": '[arch]\nfriction = "0.4"\nblocks = "13"',
    "curly quotes": "[arch]\nfriction = “0.4”",
    "decimal comma": "[arch]\nfriction = 0,4 # grippy",
    "quoted decimal comma": '[arch]\nfriction = "0,4"',
    "title": "My grippy toy\n\n" + PLAIN,
    "title with a number": "Grippy toy no. 2\n\n" + PLAIN,
    "dotted key": "arch.friction = 0.4",
    "list without brackets": PLAIN + "[dice]\nnumbers = 1, 2, 2, 3, 4, 5",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_is_read_as_people_save_it(read, spelling):
    toy = read(SPELLINGS[spelling])
    assert toy.arch.friction == 0.4
    assert changed(toy, {"arch.friction": load_toy().arch.friction}) == load_toy()


def test_changes_go_on_top_of_the_file(read):
    toy = read(PLAIN + "radius_cm = 21", parse_changes(["Arch.Friction = 0,5", "pieces.0.count=1"]))
    assert (toy.arch.friction, toy.arch.radius_cm, len(toy.all_pieces)) == (0.5, 21, 44)


def test_pieces_in_a_file_replace_all_the_default_ones(read):
    toy = read('[[pieces]]\nshape = "Hook"\nsize_cm = 1\nmass_g = 2\ncount = 3')
    assert [piece.shape for piece in toy.all_pieces] == ["hook"] * 3


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("[arch]\nfricton = 0.4", "friction"),
        ("[arch]\nradius = 20", "radius_cm"),
        ("[bace]\nmass_g = 500", "base"),
        ("friction = 0.4", "arch.friction"),
        ('[[pieces]]\nshape = "cube"\nsize_cm = 1\nmas_g = 1', "mass_g"),
        ('[[pieces]]\nshape = "hok"\nsize_cm = 1\nmass_g = 1', "hook"),
    ],
)
def test_a_misspelling_is_answered_with_the_nearest_name(read, text, nearest):
    first_line = refusal(read, text).splitlines()[0]
    assert first_line.partition("Did you mean ")[2].endswith(f"{nearest}?")


@pytest.mark.parametrize("value", ["nan", "inf", "-inf", "-0.1", "5.1", "1e999", "true", "lots", "[1]"])
def test_an_impossible_number_is_refused_by_file_and_key_with_the_range(read, value):
    message = refusal(read, f"[arch]\nfriction = {value}")
    assert "mine.toml: arch.friction" in message
    assert "Allowed: 0 to 5" in message


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("base.mass_g", math.nan, "not allowed"),
        ("pieces.2.mass_g", -1, "not allowed"),
        ("arch.blocks", 12, "no middle block"),
        ("arch.blocks", 12.5, "whole numbers"),
        ("arch.wall_cm", 2, "fills the cup"),
        ("arch.floor_cm", 3.4, "fills the cup"),
        ("arch.thickness_cm", 21, "more than arch.radius_cm"),
        ("base.centre_of_mass_cm", 8, "above the base"),
        ("pieces.3.size_cm", 10, "fits in no compartment"),
        ("dice.colours", "red, teal", "no compartment is teal"),
        ("dice.colours", "red, blue", "no face is yellow"),
    ],
)
def test_a_toy_that_cannot_be_built_is_refused_by_key_with_what_would_do(key, value, reason):
    message = refusal(load_toy, None, {key: value})
    assert message.startswith(f"{key}:")
    assert reason in message
    assert "Allowed: " in message or "Name each of" in message


@pytest.mark.parametrize(("key", "value"), [("arch.wall_cm", 2), ("arch.floor_cm", 4), ("pieces.3.size_cm", 9)])
def test_the_largest_value_that_a_refusal_offers_is_accepted(key, value):
    most = float(refusal(load_toy, None, {key: value}).rpartition(" to ")[2].rstrip("."))
    assert f"{key.rpartition('.')[2]} = {most}" in toy_as_toml(load_toy(changes={key: most}))


REFUSED = {
    "too large": ("#" * (MAX_FILE_BYTES + 1), "limit of 64 KiB"),
    "deep brackets": ("a = " + "[" * 5000 + "]" * 5000, "nested deeper"),
    "deep key": ("a." * 5000 + "a = 1", "nested deeper"),
    "deep key after a quoted one": ('"=".' + "a." * 30_000 + "a = 1", "nested deeper"),
    "deep key without a value": ("a." * 30_000 + "\na = 1", "nested deeper"),
    "deep key in braces": ("a = {" + "a." * 30_000 + "a = 1}", "nested deeper"),
    "endless spaces": ("a =" + " " * 30_000 + "1" + " " * 30_000 + "!", "not valid TOML"),
    "endless number": ("arch.friction = " + "1" * 60_000, "arch.friction"),
    "unknown version": ("version = true", "not known"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    "newer": ("version = 2", "newer archsim"),
    "thousands or decimals": ("[base]\nmass_g = 1,500", "ambiguous"),
    "two spellings": (PLAIN + "Friction = 0.5", "given twice"),
    "broken line": (PLAIN + "radius_cm: 20", "It reads 'radius_cm: 20'"),
    "a section named like a line number": ('["line 99"]\n["line 99"]', "not valid TOML"),
    "single brackets": ('[pieces]\nshape = "cube"', "double brackets"),
    "no pieces": ("pieces = []", "Allowed: 1 to 200"),
    "a second blue": ('[arch]\ncolours = ["blue"]', "only the keystone"),
    "a die without faces": ("[dice]\nnumbers = []", "dice.numbers"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_the_reason(read, case):
    content, reason = REFUSED[case]
    assert reason in refusal(read, content)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert "Cannot read" in refusal(load_toy, tmp_path / "absent.toml")
    assert "Cannot read" in refusal(load_toy, tmp_path)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"arch.friction": 1 / 3, "base.rolling_resistance_cm": 1e-7, "base.mass_g": 1e8},
        {"arch.solid": True, "arch.blocks": 36, "base.fixed": True},
    ],
)
def test_a_printed_toy_reads_back_the_same(read, changes):
    toy = load_toy(changes=changes)
    assert read(toy_as_toml(toy)) == toy


@pytest.mark.parametrize(
    "line",
    [
        "arch.friction 0.4",
        "base.fixed: true",
        "friction: high",
        "Friction high",
        "arch.fricton 0.4",
        "fricton 0.4",
        "radius 20",
        "arch radius 20",
        "Set the block mass g to twenty",
        "solid",
        "my friction is 0.4",
        "base fixed",
        "arch]",
        "version 2",
    ],
)
@pytest.mark.parametrize("rest", ["", "\nplay.reach_cm = 2"])
def test_a_mistyped_first_line_is_quoted_and_never_dropped_as_a_title(read, line, rest):
    assert f"It reads '{line}'" in refusal(read, line + rest)


def test_valid_toml_is_not_repaired(read):
    toy = read("arch.blocks = 0x0b\ndice.numbers = 3\narch.keystone_colour = '''\nblue'''")
    assert (toy.arch.blocks, toy.dice.numbers) == (11, (3,))


@pytest.mark.parametrize("version", ["2", '"2"', "1,5"])
def test_a_newer_file_is_told_from_a_bad_one(read, version):
    with pytest.raises(NewerFile, match=r"mine\.toml"):
        read(f"version = {version}\n[arch]\njoints = []")


SETTINGS = st.fixed_dictionaries(
    {"arch.friction": st.integers(0, 500).map(lambda n: n / 100)},
    optional={
        "arch.embrace_deg": st.integers(150, 180),
        "base.mass_g": st.integers(1000, 99_999).map(lambda n: n / 10),
        "base.fixed": st.booleans(),
        "play.reach_cm": st.integers(5, 50).map(lambda n: n / 10),
    },
)


@settings(max_examples=100)
@given(SETTINGS, st.data())
def test_a_file_in_any_spelling_gives_its_own_values(read, values, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    lines = [one_of("", "A toy for Zoë", "# 155°")]
    with_sections = one_of(True, False)
    for section in ("arch", "base", "play"):
        if with_sections:
            lines.append(f"[{one_of(section, section.upper())}]")
        for key in (key for key in values if key.startswith(section)):
            name = key.partition(".")[2]
            name = one_of(name, name.upper(), name.replace("_", "-"))
            value = one_of("{}", '"{}"', "“{}”", "{};").format(str(values[key]).replace(".", one_of(".", ",")))
            equals, remark = one_of("=", " = ", "\t=\t"), one_of("", " # why = not")
            lines.append(f"{name if with_sections else f'{section}.{name}'}{equals}{value}{remark}")
    text = one_of("\n", "\r\n").join(lines)
    toy = read(text.encode(one_of("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")))
    assert toy == load_toy(changes=values)


VALUES = st.one_of(
    st.floats().map(str),
    st.integers(-1, 70).map(str),
    st.text(max_size=8),
    st.sampled_from(["[]", "{}", "[[1]]", "[{a = 1}]", '"red"', "true", "1979-05-27T07:32:00", '""', "1,2"]),
)
LINES = st.one_of(
    st.text(max_size=20),
    st.sampled_from([*(f"[{section}]" for section in SECTIONS), "[[pieces]]", "[[arch]]"]),
    st.builds("{0[0]}.{0[1]} = {1}".format, st.sampled_from(KEYS), VALUES),
    st.builds("{} = {}".format, st.sampled_from([*SECTIONS, "version", "shape", "count"]), VALUES),
)


@settings(max_examples=200)
@given(st.lists(LINES, max_size=3).map("\n".join) | st.binary(max_size=40))
def test_any_file_gives_a_toy_or_a_refusal_that_names_it(read, content):
    try:
        toy = read(content)
    except InputError as error:
        assert "mine.toml" in str(error)
    else:
        assert isinstance(toy, Toy)


def test_a_base_too_light_to_step_is_refused():
    with pytest.raises(InputError, match=r"base\.mass_g.*Allowed: 5 or more"):
        load_toy(changes={"base.mass_g": 1})


def test_a_bundled_toy_is_found_by_name(capsys):
    assert list(bundled_toys()) == ["classic", *sorted(set(bundled_toys()) - {"classic"})]
    assert {"gentle", "plastic", "semicircle", "seven-blocks", "twitchy"} < set(bundled_toys())
    assert load_toy("classic") == load_toy()
    assert load_toy("Gentle").base.mass_g == 1100
    assert run(["toy", "seven-blocks"]) == 0
    assert "\nblocks = 7 " in capsys.readouterr().out


def test_a_file_comes_before_a_bundled_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gentle").write_text(PLAIN)
    (tmp_path / "twitchy").mkdir()
    assert load_toy("gentle").arch.friction == 0.4
    assert load_toy("twitchy").base.mass_g == 700


@pytest.mark.parametrize("word", ["gentel", "gentle.toml"])
def test_an_unknown_name_is_answered_with_the_nearest(word):
    with pytest.raises(UnreadableFile, match=rf"Cannot read {word}.*Did you mean gentle\?"):
        load_toy(word)


ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("path", "changes", "cause"),
    [
        (5, None, "a Toy, a path or a bundled name, not 5"),
        ({"arch.friction": 0.4}, None, "a Toy, a path or a bundled name"),
        ("", None, "must be a path"),
        ("x" * 5000, None, "Cannot read"),
        (None, ["arch.friction=0.4"], "must be a dict"),
        (None, np.arange(3), "must be a dict"),
        (None, {5: 1}, "5 is not a key"),
        (None, {"arch.friction": {1: 2}}, "arch.friction"),
        (None, {"arch.friction": None}, "arch.friction"),
        (None, {"arch.friction": np.array([0.3, 0.4])}, "arch.friction"),
        (None, {"arch.friction": np.True_}, "not a number"),
        (None, {"arch.colours": {"red", "green"}}, "no order"),
        (None, {"dice.numbers": ENDLESS}, "nested deeper"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_argument_of_the_wrong_type_is_refused(path, changes, cause):
    assert cause in refusal(load_toy, path, changes)


def test_a_toy_takes_changes_made_with_numpy():
    changes = {"arch.friction": np.float32(0.5), "base.fixed": np.True_, "dice.numbers": np.arange(1, 4)}
    toy = load_toy(load_toy("gentle"), changes | {"pieces.0.count": np.int64(2)})
    assert (toy.arch.friction, toy.base.fixed, toy.dice.numbers, toy.pieces[0].count) == (0.5, True, (1, 2, 3), 2)
    assert toy.base.mass_g == 1100


@pytest.mark.parametrize(
    ("text", "changes", "blames_the_file"),
    [
        (PLAIN, {"arch.friction": 9}, [False]),
        (PLAIN, {"arch.fricton": 1}, [False]),
        (PLAIN, {"base.mass_g": "1,500"}, [False]),
        (PLAIN, {"pieces.9.mass_g": 1}, [False]),
        ("arch.wall_cm = 0.8", {"arch.radius_cm": 9}, [False]),
        ("arch.friction = 9", {"base.mass_g": 900}, [True]),
        ("arch.friction = 9", {"base.mass_g": -1}, [True, False]),
        ("arch.blocks = 12", {"arch.friction": 0.4}, [True]),
        ("arch.blocks = 12\narch.friction = 9", {"arch.friction": 0.4}, [True]),
        ("arch.friction = 9", {"arch.friction": 0.4, "arch.blocks": 59}, [False]),
    ],
)
def test_a_fault_is_blamed_on_the_file_only_if_it_lies_there(read, text, changes, blames_the_file):
    assert ["mine.toml" in line for line in refusal(read, text, changes).splitlines()] == blames_the_file


def test_a_change_may_mend_a_file(read):
    assert read("arch.blocks = 12", {"arch.solid": True}).arch.blocks == 12


@pytest.mark.parametrize(
    "title", ["High friction toy", "the base is fixed", "Version 2 of my toy", "My arch, version 2"]
)
def test_a_title_with_a_keys_word_in_it_is_skipped_and_that_is_said(read, title):
    with pytest.warns(UserWarning, match=f"'{title}', was taken for a title"):
        assert read(f"{title}\n{PLAIN}") == read(PLAIN)


def test_a_whole_section_as_a_change_is_answered_with_how_to_name_a_key():
    assert "arch.blocks" in refusal(load_toy, None, {"arch": {"friction": 0.4}})
