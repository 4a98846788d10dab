from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import InputError
from archsim.files.numbers import read_number, shows_decimal_comma


@settings(max_examples=200)
@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("'", "."), ("’", ",")]),
    st.sampled_from("-−"),
)
def test_a_number_keeps_its_value_in_any_country(number, marks, minus):
    text = f"{number:,f}".translate({ord(","): marks[0], ord("."): marks[1], ord("-"): minus})
    assert Decimal(read_number(text)) == number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1.250", "1.250"),
        ("0,250", "0.250"),
        ("1,5E-3", "1.5E-3"),
        ("'5", "5"),
        ("１２", "12"),
        ("1.234.567", "1234567"),
    ],
)
def test_other_spellings(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["", "-", ".", "nan", "inf", "1,2,3", "1,234,5", "12,34.5", "10²", "½", "5'11", "1 2"])
def test_what_is_not_a_number_is_not_made_into_one(text):
    assert read_number(text) is None


def test_a_comma_before_three_digits_needs_other_evidence():
    with pytest.raises(InputError, match=r"Write 1\.250 or 1250"):
        read_number("1,250")
    assert read_number("1,250", decimal_commas=True) == "1.250"
    assert [shows_decimal_comma(text) for text in ("0,5", "1,250", "1,250.5", "2")] == [True, False, False, False]
