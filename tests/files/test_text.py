import gzip
import json
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archsim import InputError, load_toy
from archsim.files.assets import asset
from archsim.files.text import WESTERN, WORLDWIDE, read_text
from archsim.game.challenges.catalogue import bundled
from archsim.game.challenges.challenge import load_challenge


def read(folder, raw, encodings=WESTERN):
    (folder / "text").write_bytes(raw)
    return read_text(folder / "text", 2**20, encodings)


@settings(max_examples=300)
@given(
    st.text("ab 019,.;\né²°€−“Жł李😀", max_size=30), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans()
)
def test_unicode_is_never_taken_for_a_code_page(tmp_path_factory, text, encoding, is_prose):
    assert read(tmp_path_factory.getbasetemp(), text.encode(encoding), WORLDWIDE if is_prose else WESTERN) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["[arch]\nfriction = 0.4\n", "t;a (m/s²)\n0;0\n1;2,5\n", "easy;hard\nРеки;Писатели\n"])
def test_utf_16_needs_no_mark(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == text


@pytest.mark.parametrize("word", ["café", "155°", "m/s²", "µs", "“0.4”", "€5", "mañana", "São", "crème", "Øre"])
@pytest.mark.parametrize("padding", ["", " "])
def test_a_very_short_western_file_reads_right(tmp_path, word, padding):
    text = f"t,a ({word}){padding}\n0,0\n1,1\n"
    assert read(tmp_path, text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "raw",
    [bytes(64), bytes(range(256)), gzip.compress(b"1,2", mtime=0), asset("fonts/Inter-Medium.otf").read_bytes()[:9999]],
    ids=["zeros", "every byte", "gzip", "font"],
)
def test_binary_is_refused(tmp_path, raw):
    with pytest.raises(InputError, match="not a text file"):
        read(tmp_path, raw, WORLDWIDE)


@pytest.mark.parametrize("start", ["", "BMW,", "<meta charset=cp1251>", "# coding: utf-16\n"])
@pytest.mark.parametrize("letter", ["", "é", "😀"])
def test_utf_8_reads_back_however_late_its_one_accent_comes(tmp_path, start, letter):
    text = start + "a,1\n" * 200_000 + letter
    assert read(tmp_path, text.encode(), WORLDWIDE) == text


@pytest.mark.parametrize("sign", ["m/s²", "–", "€"])
def test_a_late_western_sign_is_read(tmp_path, sign):
    text = "0,1\n" * 200_000 + f" {sign}\n"
    assert read(tmp_path, text.encode("cp1252")) == text


def test_old_line_ends_and_the_dos_end_mark_are_tidied(tmp_path):
    assert read(tmp_path, b"a\r\nb\rc\r\r\n\x1a\x1a") == "a\nb\nc\n"


def test_text_that_is_cut_off_inside_a_letter_is_refused(tmp_path):
    with pytest.raises(InputError, match="is damaged"):
        read(tmp_path, "Реки".encode()[:-1], WORLDWIDE)


def test_a_code_page_is_known_after_many_lines_of_english(tmp_path):
    text = "Farm animals;Rivers\n" * 2000 + "Фрукты и овощи;Реки России\n"
    assert read(tmp_path, text.encode("cp1251"), WORLDWIDE) == text


@settings(max_examples=300)
@given(st.text("a,\n上ਾਊЊК😀", max_size=30))
def test_utf_16_is_read_though_its_letters_hold_the_byte_of_a_newline(tmp_path_factory, text):
    assert read(tmp_path_factory.getbasetemp(), text.encode("utf-16"), WORLDWIDE) == text


@pytest.mark.parametrize("name", ["Pièce", "Flèche", "Dé à coudre"])
def test_one_western_name_among_settings_keeps_its_letters(tmp_path, name):
    text = f'[arch]\nfriction = 0.4\nblock_mass_g = 18\n\n[base]\nmass_g = 900\n\n[[pieces]]\nshape = "{name}"\n'
    text += "outline = [[0, 0], [1, 0], [1, 1], [0, 1]]\nmass_g = 3\ncount = 40\n"
    assert read(tmp_path, text.encode("cp1252"), WORLDWIDE) == text


@pytest.mark.parametrize("load", [load_toy, load_challenge])
def test_a_guessed_code_page_is_named(tmp_path, load):
    words, path = "Положите кубик ближе к центру", tmp_path / "own"
    challenge = json.dumps(json.loads(bundled()[0].path.read_bytes()) | {"tip": words}, ensure_ascii=False)
    text = f"# {words}\n[arch]\nfriction = 0.4\n" if load is load_toy else challenge
    path.write_bytes(text.encode("cp1251"))
    with pytest.warns(UserWarning, match=r"Cyrillic \(cp1251\).*save as UTF-8"):
        load(path)
    path.write_bytes(text.encode())
    with warnings.catch_warnings(action="error"):
        load(path)
