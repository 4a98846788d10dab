import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import ROOT

from archsim import InputError, load_toy
from archsim.lab.variants import parse_vary, variants_of


def labels(toys=None, vary=None):
    return [variant.label for variant in variants_of(toys, None, vary)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.3, 0.4,", ["0.3", "0.4"]),
        ("0,3;0,4", ["0,3", "0,4"]),
        ("1,2;3,4", ["1,2", "3,4"]),
        ("[1,2],[3,4]", ["[1,2]", "[3,4]"]),
        ("[1,2];[3,4]", ["[1,2]", "[3,4]"]),
        ("[1;2], [3;4]", ["[1;2]", "[3;4]"]),
        ("[1,2]", ["[1,2]"]),
        ("\"0,3\",'0,4'", ["0,3", "0,4"]),
        ('["red","a]"],["blue"]', ['["red","a]"]', '["blue"]']),
    ],
)
def test_values_are_split_outside_brackets_and_quotes(text, values):
    assert parse_vary([f"key={text}"]) == {"key": values}


@given(st.lists(st.recursive(st.integers(), st.lists, max_leaves=5), min_size=1, max_size=4), st.sampled_from(",;"))
def test_nested_lists_come_back_whole(values, separator):
    [texts] = parse_vary(["key=" + separator.join(map(json.dumps, values))]).values()
    assert [json.loads(text) for text in texts] == values


@pytest.mark.parametrize("text", ["[1,2", "[1,2],3]", "[1,2)", '"1,2'])
def test_a_bracket_or_quote_without_its_partner_is_refused(text):
    with pytest.raises(InputError, match=r"partner|closing"):
        parse_vary([f"key={text}"])


def test_two_lists_make_two_designs():
    variants = variants_of(None, None, parse_vary(["dice.numbers=[1,2],[3,4]"]))
    assert [variant.toy.dice.numbers for variant in variants] == [(1, 2), (3, 4)]


@pytest.mark.parametrize(
    "values", [np.arange(1, 4) * 0.1, np.linspace(0.1, 0.3, 3, dtype="f4"), [*np.float32([0.1, 0.2, 0.3])]]
)
def test_numpys_floats_give_clean_labels_that_name_the_toy_exactly(values):
    variants = variants_of(None, None, {"arch.friction": values})
    assert [variant.label for variant in variants] == [f"arch.friction=0.{digit}" for digit in "123"]
    assert [variant.toy.arch.friction for variant in variants] == [0.1, 0.2, 0.3]


def test_the_rows_of_an_array_are_lists():
    assert labels(vary={"dice.numbers": np.array([[1, 2], [3, 4]])}) == ["dice.numbers=[1, 2]", "dice.numbers=[3, 4]"]


def test_a_toy_is_labelled_by_its_name_its_file_or_its_place():
    toys = ["classic", ROOT / "assets/toys/gentle.toml", load_toy(), None, "classic"]
    assert labels(toys) == labels(iter(toys)) == ["classic", "gentle", "toy 3", "default", "classic (5)"]
    assert labels(np.array(toys[:2])) == ["classic", "gentle"]


def test_no_two_designs_share_a_label(tmp_path):
    paths = [tmp_path / name for name in ("a (3).toml", "a.toml", "a.txt")]
    for path in paths:
        path.write_text("version = 1")
    assert len(set(labels(paths))) == 3


@pytest.mark.parametrize("values", [range(10**30), itertools.count(), np.linspace(0, 1, 65)])
def test_too_many_values_are_refused_without_listing_them_all(values):
    with pytest.raises(InputError, match="limit is 64"):
        labels(vary={"arch.friction": values})


@pytest.mark.parametrize(
    ("key", "text", "values"),
    [
        ("arch.friction", "0.3..0.4:3", ["0.3", "0.35", "0.4"]),
        ("arch.friction", ".4 .. .3 : 2", ["0.4", "0.3"]),
        ("arch.blocks", "9..15:4", ["9", "11", "13", "15"]),
        ("pieces.0.count", "1..6:4", ["1", "3", "4", "6"]),
    ],
)
def test_a_range_is_evenly_spaced(key, text, values):
    assert parse_vary([f"{key}={text}"]) == {key: values}
    assert variants_of(None, None, {key: text}) == variants_of(None, None, {key: values})


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("arch.friction=0.3..0.4", "not LOW..HIGH:COUNT"),
        ("arch.friction=0...4:3", "not LOW..HIGH:COUNT"),
        ("arch.friction=0..1e999:3", "not LOW..HIGH:COUNT"),
        ("arch.radius_cm=18,20..24:3", "no commas"),
        ("arch.friction=0..1:1000000000000", "Allowed: 2 to 64"),
        ("arch.blocks=9..11:5", "3 different values, not 5"),
        ("arch.blocks=9.5..11:2", "must be whole"),
    ],
)
def test_a_bad_range_is_refused(option, words):
    with pytest.raises(InputError, match=words):
        parse_vary([option])
