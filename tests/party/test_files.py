import csv
import io
import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import FIXTURES

from archsim import InputError
from archsim.base.errors import DamagedFile, NewerFile
from archsim.cli import run
from archsim.files.assets import asset
from archsim.party.decks import load_cards, load_topics
from archsim.party.saving import as_json, load_party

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


def test_a_third_of_each_categorys_cards_hold_a_difficult_question():
    cards = load_cards(asset("decks/trivia.csv"))
    difficult = Counter(card.category for card in cards if any(q.kind == "difficult" for q in card.questions))
    assert len(difficult) == 5
    assert all(18 <= count <= 22 for count in difficult.values())


def test_no_shipped_estimate_is_rounded_or_small_enough_to_hit_by_luck():
    estimates = [card.estimate for card in load_cards(asset("decks/trivia.csv")) if card.estimate]
    assert len(estimates) > 180
    assert not [e for e in estimates if "nearest" in e.text or "about how" in e.text.lower()]
    assert not [e for e in estimates if e.answer.isdigit() and int(e.answer) < 14]


def test_at_most_three_in_ten_shipped_estimates_ask_for_a_year():
    estimates = [card.estimate for card in load_cards(asset("decks/trivia.csv")) if card.estimate]
    years = sum(bool(re.search(r"\b(what|which) year\b", e.text, re.IGNORECASE)) for e in estimates)
    assert years / len(estimates) <= 0.3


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
        ("?,0.5", "?,10²", "line 5: an estimate's answer"),
        ("?,0.5", "?,5'11", "line 5: an estimate's answer"),
        ("?,0.5", "?,3 4", "line 5: an estimate's answer"),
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


TOPICS = st.lists(st.text("abcABé19,;|\"'", min_size=1, max_size=6), min_size=1, max_size=3).map(" ".join)


@settings(max_examples=80)
@given(
    st.lists(TOPICS, min_size=2, max_size=12, unique_by=str.casefold),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.permutations(["easy", "hard", "note"]),
    st.sampled_from(["", "Our topics\r\n\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
)
def test_a_deck_in_any_spelling_gives_its_own_cards(
    tmp_path_factory, topics, separator, quoting, columns, title, encoding
):
    cards = tuple(zip(topics[::2], topics[1::2], strict=False))
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=separator, quoting=quoting)
    writer.writeheader()
    writer.writerows({"easy": easy, "hard": hard} for easy, hard in cards)
    assert load_topics(saved(tmp_path_factory.getbasetemp(), title + text.getvalue(), encoding)) == cards


def test_the_header_decides_the_separator(tmp_path):
    assert load_topics(saved(tmp_path, "easy,hard\nCats; dogs,Eels\nHats; caps,Wigs"))[0] == ("Cats; dogs", "Eels")


def test_a_point_before_three_digits_is_ambiguous_among_decimal_commas(tmp_path):
    deck = DECK.replace(",", ";").replace(".", ",").replace("?;1,5", "?;1.500")
    with pytest.raises(InputError, match=r"line 9: 1\.500 is ambiguous"):
        load_cards(saved(tmp_path, deck))


def with_estimates(folder, separator, *answers):
    rows = [["card", "category", "type", "question", "answer"]]
    for n, answer in enumerate([*answers, 1, 2, 3, 4][:5]):
        rows += [[n, f"Topic {n}", "open", f"Who is {n}?", "Ann"], [n, f"Topic {n}", "estimate", f"Guess {n}?", answer]]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return saved(folder, text.getvalue())


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("other", ["2.000.000", "0,5", "1.234,5", "1 234,5", "1'234,5"])
def test_a_point_that_may_mark_thousands_is_refused(tmp_path, separator, other):
    with pytest.raises(InputError, match=r"line 3: 4\.806 is ambiguous beside .*Write 4806 or 4,8060"):
        load_cards(with_estimates(tmp_path, separator, "4.806", other, "0.5"))


@pytest.mark.parametrize("other", ["7", "2,000,000", "0.5", "0,5", "2.000.000"])
def test_a_comma_that_may_mark_thousands_is_refused(tmp_path, other):
    with pytest.raises(InputError, match="line 3: 4,806 is ambiguous"):
        load_cards(with_estimates(tmp_path, ";", "4,806", other))


@pytest.mark.parametrize("separator", ";\t")
def test_a_lone_point_before_three_digits_is_refused_unless_commas_part_the_cells(tmp_path, separator):
    with pytest.raises(InputError, match=r"line 3: 4\.806 is ambiguous\. Write 4806 or 4\.8060"):
        load_cards(with_estimates(tmp_path, separator, "4.806"))


@pytest.mark.parametrize(("separator", "other"), [(",", "7"), (";", "0.5"), (";", "2,000,000"), ("\t", "1,234.5")])
def test_a_point_is_decimal_where_the_deck_shows_it(tmp_path, separator, other):
    assert load_cards(with_estimates(tmp_path, separator, "42.195", other))[0].estimate.answer == "42.195"


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        'Hats,"Eels',
        'Hats,"Eels\nPets,Gases\n',
        '"Hats,Eels\nPets,Gases\n',
        'Hats,Eels,"a note\nPets,Gases\n',
        'Hats,"Eels\nPets,"Gases"\n',
        'Hats,"Eels\nPets,12" singles\n',
        'Hats,"Eels\nPets,Gases\nTools,Singles of 7"\nCars,Wigs\n',
        '"Hats,Eels\nPets",Gases,a note\n',
        '"Hats,"Eels",a note\n',
    ],
)
def test_an_open_quotation_mark_is_refused_by_line(tmp_path, rows, separator):
    with pytest.raises(InputError, match="line 3: a quotation mark is left open"):
        load_topics(saved(tmp_path, f"easy,hard,note\nFruits,Moons\n{rows}".replace(",", separator)))


@pytest.mark.parametrize(
    ("row", "card"),
    [
        ('Hats,"Eels\nof Europe"', ("Hats", "Eels of Europe")),
        ('Hats,"Eels, rays\nand skates"', ("Hats", "Eels, rays and skates")),
        ('Hats,"Red, white\nand blue, things"', ("Hats", "Red, white and blue, things")),
        ('"Hats" , "Eels, rays" ', ("Hats", "Eels, rays")),
        ('12" singles,Films like "Jaws"', ('12" singles', 'Films like "Jaws"')),
        ('"Jaws" sequels,"The ""Ring"" operas"', ("Jaws sequels", 'The "Ring" operas')),
        ("Cafe\u0301s,Eels", ("Cafés", "Eels")),
    ],
)
def test_quotation_marks_and_accents_in_their_place_are_read(tmp_path, row, card):
    assert load_topics(saved(tmp_path, f"easy,hard\n{row}\nPets,Gases\n")) == (card, ("Pets", "Gases"))


@pytest.mark.parametrize("rows", ['Hats, "Eels\nPets, Singles of 7"', 'Hats,"Red,white\nand blue,things"'])
def test_lines_that_may_be_one_card_or_two_are_refused_with_both_remedies(tmp_path, rows):
    with pytest.raises(InputError, match=r"line 2: .*one row or several\. If one, .* If several, "):
        load_topics(saved(tmp_path, f"easy,hard\n{rows}\n"))


NATIVE_DECKS = {
    "French": ("cp1252", "Fromages français;Rivières d’Europe\nPâtisseries à la crème;Opéras célèbres"),
    "German": ("cp1252", "Süße Früchte;Flüsse in Österreich\nGroße Städte;Berühmte Märchen"),
    "Spanish": ("cp1252", "Montañas de España;Pintores del siglo veinte\nJuegos de niños;Países de América"),
    "Portuguese": ("cp1252", "Canções de verão;Regiões do Brasil\nProfissões;Invenções do século vinte"),
    "one letter": ("cp1252", "Fruit;Molière"),
    "one sign": ("cp1252", "Fruit;Things under £5"),
    "Polish": ("cp1250", "Zwierzęta żyjące w lesie;Książki o miłości\nMiasta nad Wisłą;Sławni polscy piłkarze"),
    "Czech": ("cp1250", "Zvířata v lese;Čeští spisovatelé\nMěsta a řeky;Příchuť zmrzliny"),
    "Italian": ("cp1252", "Città italiane;Tipi di caffè\nAttività all’aperto;Le montagne più alte"),
    "Hungarian": ("cp1250", "Erdei gyümölcsök;Híres költők\nFűszerek;Magyar festők és művészek"),
    "Greek": ("cp1253", "Φρούτα και λαχανικά;Ελληνικά νησιά\nΖώα της φάρμας;Αρχαίοι φιλόσοφοι"),
    "Hebrew": ("cp1255", "פירות וירקות;ערים בישראל\nחיות משק;סופרים מפורסמים"),
    "Lithuanian": ("cp1257", "Vaisiai ir daržovės;Lietuvos upės\nNaminiai gyvūnai;Žymūs rašytojai"),
    "Japanese": ("cp932", "くだもの;日本の川\n動物の名前;有名な作家"),
    "Russian": ("cp1251", "Фрукты и овощи;Реки России\nДомашние животные;Русские писатели"),
}


@pytest.mark.parametrize("language", NATIVE_DECKS)
def test_a_deck_in_a_windows_code_page_keeps_its_letters(tmp_path, language):
    encoding, rows = NATIVE_DECKS[language]
    cards = tuple(tuple(row.split(";")) for row in rows.split("\n"))
    assert load_topics(saved(tmp_path, f"easy;hard\n{rows}\n", encoding)) == cards


@pytest.mark.parametrize(
    ("written", "meant"),
    [("1 500 000", "1500000"), ("1,500,000", "1500000"), ("1'500", "1500"), ("− 0,50", "-0.50"), ("1.500", "1.500")],
)
def test_an_estimate_is_read_as_people_write_numbers(tmp_path, written, meant):
    assert load_cards(saved(tmp_path, DECK.replace("?,0.5", f'?,"{written}"')))[1].estimate.answer == meant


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


@pytest.mark.parametrize("kind", ["arrogance", "trivia"])
def test_a_version_1_save_is_written_back_the_same(kind):
    path = FIXTURES / f"{kind}-v1.json"
    assert as_json(load_party(path)) == path.read_text().strip()


@pytest.mark.parametrize(
    ("kind", "change", "error", "cause"),
    [
        ("arrogance", {"version": 2}, NewerFile, "newer"),
        ("arrogance", {"moves": [["x"]]}, DamagedFile, "not allowed now"),
        ("arrogance", {"moves": [[]]}, DamagedFile, "moves.0"),
        ("arrogance", {"game": "trivia"}, DamagedFile, "no cards"),
        ("arrogance", {"deck": []}, DamagedFile, "no topics"),
        ("trivia", {"deck": [["a", [["estimate", "How many?", "lots"]]]]}, DamagedFile, "not the questions of a card"),
        ("trivia", {"deck": [["a", [["riddle", "Why?", "So"]]]]}, DamagedFile, "not the questions of a card"),
    ],
)
def test_a_bad_save_is_refused_with_the_reason(tmp_path, kind, change, error, cause):
    save = json.loads((FIXTURES / f"{kind}-v1.json").read_text()) | change
    with pytest.raises(error, match=cause):
        load_party(saved(tmp_path, json.dumps(save)))


def test_a_save_that_is_cut_off_is_damaged(tmp_path):
    with pytest.raises(DamagedFile, match="cut off"):
        load_party(saved(tmp_path, (FIXTURES / "arrogance-v1.json").read_text()[:-9]))
