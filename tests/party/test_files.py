import contextlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import FIXTURES

from archsim import InputError
from archsim.cli import run
from archsim.files.assets import asset
from archsim.party.decks import load_cards, load_topics
from archsim.party.saving import load_party

DECK = "card,category,type,question,answer\n" + "".join(
    f"{n},Topic {n},yes/no,Is {n} odd?,{'yes' if n % 2 else 'no'}\n{n},Topic {n},estimate,Half of {n}?,{n / 2}\n"
    for n in range(5)
)


def saved(folder, text, encoding="utf-8"):
    (folder / "deck.csv").write_bytes(text.encode(encoding))
    return folder / "deck.csv"


def test_the_shipped_decks_are_whole_and_marked():
    assert list(Counter(card.category for card in load_cards(asset("decks/trivia.csv"))).values()) == [60] * 5
    assert len(load_topics(asset("decks/arrogance.csv"))) >= 100
    assert all(path.read_text(encoding="utf-8").startswith("Model-written") for path in asset("decks").iterdir())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (DECK.replace("\n", "\r\n"), "utf-8-sig"),
        ("My quiz, second draft\n\n" + DECK.replace(",", ";").replace(".", ",") + ";;;;\n", "cp1252"),
        (DECK.replace(",", "\t"), "utf-16"),
        (
            DECK.replace("card,category", "Card , CATEGORY").replace("yes/no", "Yes-No").replace("?,yes", "?,TRUE"),
            "utf-8",
        ),
        (DECK.replace("0,Topic 0,estimate", ",,estimate"), "utf-8"),
    ],
)
def test_a_deck_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    assert load_cards(saved(tmp_path, text, encoding)) == load_cards(saved(tmp_path, DECK))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("odd?,no", "odd?,maybe", "line 2: the answer must be yes or no"),
        ("1,estimate", "1,estimat", "line 5: .*Did you mean estimate"),
        ("?,0.5", "?,half", "line 5: an estimate's answer"),
        ("?,0.5", '?,"1,500"', "line 5: 1,500 is ambiguous"),
        ("Half of 1?", "", "line 5: the question cell is empty"),
        ("Half of 1?", "Half, of 1?", "line 5: 6 cells"),
        ("Half of 1?", "half of 0?", "line 5: .*already on line 3"),
        ("Half of 1?", "x" * 301, "line 5: .*over 300"),
        ("1,Topic 1,estimate", "9,Topic 1,estimate", "line 4: card '1' has 1 questions"),
        ("1,Topic 1,estimate", "1,Topic 0,estimate", "line 5: .*already in the category"),
        ("Topic 4", "Topic 3", "has 4 categories"),
        ("answer", "reply", "needs a header row"),
    ],
)
def test_a_bad_row_is_named_by_line_and_cause(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        load_cards(saved(tmp_path, DECK.replace(old, new)))


@given(st.text('ab,;"\n\t '))
def test_any_text_is_a_deck_or_a_clear_error(tmp_path_factory, text):
    with contextlib.suppress(InputError):
        deck = load_topics(saved(tmp_path_factory.getbasetemp(), "easy,hard\n" + text))
        assert all(card.easy and card.hard for card in deck)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("triva", "Did you mean trivia?"),
        ("trivia --players Ann", "2 to 8 people"),
        ("arrogance --deck no.csv", "no.csv"),
    ],
)
def test_bad_options_are_refused_before_a_window_opens(capsys, arguments, cause):
    assert run(["party", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("kind", "news"), [("arrogance", "Cy wins 84 tokens."), ("trivia", "Ann misses, and the card leaves the game.")]
)
def test_a_version_1_save_opens_whole(kind, news):
    game = load_party(FIXTURES / f"{kind}-v1.json")
    assert (game.phase, game.news) == ("over", news)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"version": 1', '"version": 2', "newer"), ("]]}", "", "damaged"), ('"spin"', '"x"', "damaged")],
)
def test_a_bad_save_is_refused_with_the_reason(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        load_party(saved(tmp_path, (FIXTURES / "arrogance-v1.json").read_text().replace(old, new)))
