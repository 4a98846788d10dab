import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stored_moves import play_stored_moves

from archsim.base.errors import DamagedFile, InputError, NewerFile
from archsim.game.challenges import catalogue, words
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.challenge import StoredMove, load_challenge

FIXTURE = Path(__file__).parents[2] / "fixtures" / "challenge-v1.json"
CONTENT = json.loads(FIXTURE.read_text(encoding="utf-8"))


def written(folder, **keys):
    path = folder / "mine.json"
    path.write_text(json.dumps(CONTENT | keys))
    return path


def test_version_1_opens_whole_and_plays():
    challenge = load_challenge(FIXTURE)
    assert challenge.title == "Café <b>scales</b>"
    assert challenge.start[1] == StoredMove(piece="bar", cup=10, angle_deg=15)
    assert words.goal(challenge) == "Add 2 pieces, then empty the cup"
    assert list(map(words.criterion, challenge.stars)) == ["Add 12.5 g at most", "End within 4°"]
    assert play_stored_moves(Attempt(challenge), challenge.solution).stars == 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"toy": "plastik"}, "Did you mean plastic"),
        ({"toy": "../toys/plastic.toml"}, "not a bundled toy"),
        ({"toy": "oppenheim"}, "no cups"),
        ({"pool": {"cubes": 2}}, "pool: .*Did you mean cube"),
        ({"pool": {"cube": 30, "gem": 30}}, "at most 40"),
        ({"pool": {}}, "both, or neither"),
        ({"cups": [13]}, "no cup 13. Allowed: 0 to 12"),
        ({"cups": [True]}, "cups.0"),
        ({"empty": [4]}, "needs a piece in start"),
        ({"start": [{"cup": 10}]}, "needs a piece"),
        ({"goal": {"kind": "level"}}, "takes within_deg"),
        ({"goal": {"kind": "empty", "count": 2}}, "takes no other key"),
        ({"goal": {"kind": "place"}}, "empties nothing"),
        ({"title": "\x1b[2J"}, "control characters"),
        ({"stars": []}, "stars"),
        ({"stars": [{"measure": "moves", "at_most": 0.5}] * 2}, "stars.0: moves are counted"),
        ({"stars": [{"measure": "moves", "at_most": 2}] * 2}, "the two are the same"),
        ({"empty": [], "goal": {"kind": "hang", "count": 3}}, "fewer pieces"),
        ({"empty": [], "goal": {"kind": "load", "mass_g": 900}}, "pool weighs only"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_fault_is_named(tmp_path, keys, message):
    with pytest.raises(DamagedFile, match=message):
        load_challenge(written(tmp_path, **keys))


def test_a_key_given_twice_is_refused(tmp_path):
    path = tmp_path / "twice.json"
    path.write_text(json.dumps(CONTENT).replace('{"cube": 2}', '{"cube": 2, "cube": 1}'))
    with pytest.raises(DamagedFile, match="'cube' is given twice"):
        load_challenge(path)


def test_a_newer_file_is_not_called_damaged(tmp_path):
    with pytest.raises(NewerFile):
        load_challenge(written(tmp_path, version=2))


ANYTHING = st.recursive(
    st.none() | st.integers(-2, 14) | st.floats() | st.sampled_from(["cube", "cup", "kind", "", "\0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["cube", "cup", "kind"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(sorted(CONTENT)), ANYTHING)
def test_any_value_opens_or_is_refused_clearly(tmp_path_factory, key, value):
    with suppress(InputError):
        entry = catalogue.ChallengeFile(written(tmp_path_factory.getbasetemp(), **{key: value}), own=True)
        assert entry.attempt().legal_actions()


def test_own_ones_come_last_and_are_found_by_name_or_file(tmp_path):
    path = written(tmp_path)
    listed = catalogue.entries(tmp_path)
    assert listed == [*catalogue.bundled(), catalogue.ChallengeFile(path, own=True)]
    assert catalogue.find("Mine", tmp_path) == catalogue.find(str(path), tmp_path) == listed[-1]
    assert catalogue.find("see-saw", tmp_path) == listed[0]
    with pytest.raises(InputError, match="Did you mean see-saw"):
        catalogue.find("seesaw", tmp_path)
