import json

import pytest

from archsim import InputError
from archsim.game.challenges.catalogue import bundled
from archsim.game.challenges.challenge import load_challenge


@pytest.mark.parametrize(
    ("title", "tip", "encoding"),
    [
        ("Łatwy początek", "Połóż kostkę bliżej środka", "cp1250"),
        ("Качели", "Положите кубик ближе к центру", "cp1251"),
        ("Montaña pequeña", "Pon el cubo más cerca", "cp1252"),
        ("Première pièce", "Posez-la près de la clé", "cp1252"),
        ("Schöner Bogen", "Lege den Würfel näher zur Mitte", "cp1252"),
    ],
)
def test_a_challenge_in_a_windows_code_page_keeps_its_letters(tmp_path, title, tip, encoding):
    content = json.loads(bundled()[0].path.read_bytes()) | {"title": title, "tip": tip}
    (tmp_path / "own.json").write_bytes(json.dumps(content, ensure_ascii=False, indent=1).encode(encoding))
    challenge = load_challenge(tmp_path / "own.json")
    assert (challenge.title, challenge.tip) == (title, tip)


@pytest.mark.parametrize("written", ["cube\u00a0", " Cube", "ｃｕｂｅ"])
def test_a_piece_is_known_however_its_name_was_typed(tmp_path, written):
    path = next(entry.path for entry in bundled() if "cube" in load_challenge(entry.path).pool)
    text = path.read_text(encoding="utf-8").replace('"cube"', json.dumps(written))
    (tmp_path / "own.json").write_text(text, encoding="utf-8")
    assert load_challenge(tmp_path / "own.json") == load_challenge(path)


def test_a_pool_that_spells_one_piece_in_two_ways_is_refused(tmp_path):
    content = json.loads(bundled()[0].path.read_bytes()) | {"pool": {"cube": 1, "Cube": 2}}
    (tmp_path / "own.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match="pool: a piece is given twice"):
        load_challenge(tmp_path / "own.json")
