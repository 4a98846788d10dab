import datetime

import pytest
from workbooks import save_workbook

from archsim import InputError
from archsim.party.decks import encoding_remark, load_cards, load_topics

TOPICS = [["Easy", "Hard"], ["Fruits", "Rivers of Łódź"]]


def trivia(answer):
    rows = [["card", "category", "type", "question", "answer", "added"]]
    for n in range(5):
        rows.append([n, f"Topic {n}", "yes/no", f"Is {n} odd?", n % 2 == 1, datetime.date(2020, 1, 1)])
        rows.append([None, None, "estimate", f"Guess {n}?", answer])
    return rows


def test_a_deck_is_read_from_the_sheet_that_has_its_header(tmp_path):
    path = save_workbook(tmp_path / "deck.xlsx", Notes=[["by me"]], Topics=TOPICS, Quiz=trivia(1.125))
    assert [(card.easy, card.hard) for card in load_topics(path)] == [("Fruits", "Rivers of Łódź")]
    assert [question.answer for question in load_cards(path)[1].questions] == ["yes", "1.125"]
    assert encoding_remark(path) == ""


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"A": trivia(1), "B": trivia(2)}, "decks on the sheets 'A' and 'B'"),
        ({"A": trivia(datetime.date(2024, 3, 4))}, "line 3: the answer cell is a date"),
        ({"A": trivia("#DIV/0!")}, "line 3: the answer cell is #DIV/0!"),
        ({"A": TOPICS}, "needs a header row"),
    ],
)
def test_a_bad_workbook_deck_is_refused(tmp_path, sheets, cause):
    with pytest.raises(InputError, match=cause):
        load_cards(save_workbook(tmp_path / "deck.xlsx", **sheets))


@pytest.mark.parametrize(
    ("kind", "value", "number_format", "answer"),
    [
        ("open", 64, r"0\%", "64%"),
        ("open", 0.64, "0%_)", "64%"),
        ("open", 2 / 3, "# ?/?", "2/3"),
        ("open", 42, "0000", "0042"),
        ("estimate", 8849, '#,##0" m"', "8849"),
        ("estimate", 3.14159, "0.000", "3.142"),
        ("yes/no", 0, '"Yes";;"No"', "no"),
    ],
)
def test_an_answer_is_what_its_cell_shows(tmp_path, kind, value, number_format, answer):
    rows = trivia(1)
    rows[2][2:5] = kind, "Well?", value
    path = save_workbook(tmp_path / "deck.xlsx", formats={"E3": number_format}, Quiz=rows)
    assert load_cards(path)[0].questions[1].answer == answer


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (8100000, "0.0,,", "line 3: the answer cell has the number format '0.0,,'"),
        (0.64, "0%_)", "line 3: an estimate's answer must be a plain number, not '64%'"),
        ("8.849", "@", "line 3: 8.849 is ambiguous"),
    ],
)
def test_an_answer_that_is_in_doubt_is_refused_by_cell(tmp_path, value, number_format, cause):
    with pytest.raises(InputError, match=cause):
        load_cards(save_workbook(tmp_path / "deck.xlsx", formats={"E3": number_format}, Quiz=trivia(value)))


def test_the_format_of_another_column_does_not_matter(tmp_path):
    rows = [["easy", "hard", "phone"], ["Fruits", "Eels", 5551234]]
    assert load_topics(save_workbook(tmp_path / "deck.xlsx", formats={"C2": "000-0000"}, A=rows)) == (
        ("Fruits", "Eels"),
    )
