import pytest

from archsim import InputError, load_toy


def name_read(folder, written, encoding="utf-8"):
    text = f"[[pieces]]\nshape = {written}\noutline = [[0, 0], [1, 0], [1, 1], [0, 1]]\nmass_g = 2\ncount = 30\n"
    (folder / "toy.toml").write_bytes(text.encode(encoding))
    return load_toy(folder / "toy.toml").pieces[0].shape


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"cle\u0301 dore\u0301e a\u0300 e\u0301te\u0301"', "clé dorée à été"),
        ("cle\u0301", "clé"),
        ('"red\u00a0key"', "red key"),
        ('"red\u202fkey"', "red key"),
        ('"चाबी"', "चाबी"),
    ],
)
def test_a_name_may_have_decomposed_accents_and_no_break_spaces(tmp_path, written, name):
    assert name_read(tmp_path, written) == name


@pytest.mark.parametrize("written", ['"a<b"', r'"a\tb"', '"\u0301"', '"x' + "\u0301" * 16 + '"'])
def test_other_signs_and_long_names_are_refused(tmp_path, written):
    with pytest.raises(InputError, match="is not a name"):
        name_read(tmp_path, written)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Těžký řetěz", "cp1250"), ("Красный ключ", "cp1251"), ("clé dorée", "cp1252")]
)
def test_a_name_in_a_windows_code_page_keeps_its_letters(tmp_path, name, encoding):
    assert name_read(tmp_path, f'"{name}"', encoding) == name
