"""Saving, opening, checking and resuming records."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import FIXTURES

from archsim import (
    Bump,
    Game,
    InputError,
    Place,
    Record,
    Roll,
    Rules,
    check_record,
    load_record,
    load_toy,
    resume,
    save_record,
)
from archsim.game.narration import narrate, verdict
from archsim.game.record import Origin
from archsim.game.record_file import record_text
from archsim.physics.bodies.space import Space

FROZEN = FIXTURES / "record-v1.json"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("records") / "game.json"


@pytest.fixture(scope="module")
def record():
    game = Game(seed=2, first=1)
    game.act(Bump(0, 0.2))
    game.play()
    return game.record()


@pytest.fixture
def data(record):
    return json.loads(record_text(record))


def opened(path, data):
    path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
    return load_record(path)


def reopened(path, record):
    save_record(record, path)
    return load_record(path)


def steps_of(data, kind):
    return [number for number, step in enumerate(data["steps"]) if step.get("action", {}).get("type") == kind]


def from_elsewhere(data):
    """As another model version might have stepped it: every pose a hair off."""
    data["origin"] |= {"model_version": 99, "machine": "Other arm64"}
    for step in data["steps"]:
        for block in step.get("poses", {}).get("blocks", []):
            block[0] += 1e-6
    return data


def test_a_saved_game_opens_the_same_and_steps_the_same_again(record, path):
    again = reopened(path, record)
    assert again == record
    assert check_record(again) is None


@pytest.mark.parametrize(
    ("changes", "accuracy", "status"),
    [
        ({f"pieces.{kind}.count": 1 for kind in range(7)}, "standard", "draw"),
        ({"arch.friction": 0}, "standard", "setup_fall"),
        ({}, "fast", "collapse"),
        ({"pieces.3.mass_g": 40}, "fine", "collapse"),
    ],
)
def test_every_ending_and_accuracy_survives_saving(path, changes, accuracy, status):
    game = Game(load_toy(changes=changes), seed=1, accuracy=accuracy)
    assert game.play().status == status
    again = reopened(path, game.record())
    assert again == game.record()
    assert check_record(again) is None


def test_an_abandoned_game_and_names_in_any_script_survive_saving(path):
    game = Game(players='Zoë "Z",李', seed=0)
    game.abandon(0, RuntimeError("lost"))
    assert reopened(path, game.record()) == game.record()


def test_a_record_of_version_1_opens_whole_without_being_stepped(monkeypatch):
    monkeypatch.delattr(Space, "step")
    record, stored = load_record(FROZEN), json.loads(FROZEN.read_text(encoding="utf-8"))
    assert record.state.outcome[:2] == ("collapse", 1)
    assert (len(record.steps), record.state.turns, record.state.pieces_placed) == (12, 2, 5)
    assert record.steps[-1].poses.blocks.tolist() == stored["steps"][-1]["poses"]["blocks"]
    assert (record.seed, record.toy.pieces[3].mass_g) == (5, 14)


def test_checking_finds_the_step_whose_poses_were_changed(data, path):
    step = steps_of(data, "place")[2]
    data["steps"][step]["poses"]["blocks"][4][1] += 1e-9
    difference = check_record(opened(path, data))
    assert difference.step == step
    assert "poses differ by up to 1e-09 cm" in difference.describe()


def test_checking_finds_the_step_whose_action_was_changed(data, path):
    step = steps_of(data, "place")[1]
    data["steps"][step]["action"]["across_cm"] = 50
    difference = check_record(opened(path, data))
    assert difference.step == step
    assert "no longer possible" in difference.what


def test_checking_finds_dice_that_are_not_the_seeds(data, path):
    data["seed"] += 1
    difference = check_record(opened(path, data))
    assert difference.step in steps_of(data, "roll")
    assert "dice" in difference.what


def test_checking_finds_a_collapse_whose_cause_and_joint_were_changed(data, path):
    data["steps"][-1]["collapse"] |= {"cause": "hinge", "joint": 6}
    difference = check_record(opened(path, data))
    assert difference and difference.step == len(data["steps"]) - 1


def test_a_record_from_elsewhere_opens_with_its_outcome_and_checking_says_where_it_is_from(record, data, path):
    foreign = opened(path, from_elsewhere(data))
    assert foreign.summary() == record.summary()
    assert "model version 99" in check_record(foreign).describe()
    assert resume(foreign).outcome == record.state.outcome


def test_a_resumed_game_goes_on_exactly_as_the_original_did(record, path):
    game = resume(reopened(path, record.up_to(12)))
    game.play()
    assert game.record() == record


def test_resuming_a_record_from_elsewhere_rebuilds_the_world_and_notes_the_restart(record, data, path):
    half = opened(path, from_elsewhere(data)).up_to(12)
    game = resume(half)
    assert (game.state, game.world.owners) == (half.state, half.steps[-1].owners)
    assert game.world.tilt_deg == pytest.approx(half.steps[-1].poses.tilt_deg, abs=0.05)
    assert game.play().status == "collapse"
    whole = reopened(path, game.record())
    assert whole.steps[:12] == half.steps
    assert {n: step.restart for n, step in enumerate(whole.steps) if step.restart} == {12: Origin.here()}

    # From the restart on it was stepped here, so a second resume is exact.
    again = resume(whole.up_to(15))
    again.play()
    assert again.record() == whole


@pytest.mark.parametrize("share", [0.01, 0.5, 0.9999])
def test_a_cut_off_record_is_refused(path, share):
    text = FROZEN.read_text(encoding="utf-8").rstrip()
    with pytest.raises(InputError, match="cut off"):
        opened(path, text[: int(share * len(text))])


WRONG = {
    "empty": ("", "it is empty"),
    "a toy": ("[arch]\nfriction = 0.4", "not an archsim record"),
    "other JSON": ('{"name": "x"}', "not an archsim record"),
    "a list": ("[1]", "not an archsim record"),
    "binary": ("\0\0\0", "not a text file"),
    "newer": ('{"format": "archsim-record", "version": 3}', "newer record"),
    "deep": ("[" * 200_000, "not an archsim record"),
    "deep inside": (
        '{"format": "archsim-record", "steps": ' + "[" * 200_000 + "]" * 200_000 + "}",
        "damaged",
    ),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_file_is_refused_with_the_reason(path, case):
    text, reason = WRONG[case]
    with pytest.raises(InputError, match=reason):
        opened(path, text)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data: data["outcome"].update(loser=1 - data["outcome"]["loser"]), "outcome does not follow"),
        (lambda data: data["steps"].pop(), "outcome does not follow"),
        (lambda data: data["steps"].pop(2), "step 2: Not now"),
        (lambda data: data["steps"][2]["dice"].update(number=6), "step 2: the roll"),
        (lambda data: data["steps"][0].pop("poses"), "step 0: the poses"),
        (lambda data: data["steps"][0]["poses"]["pieces"].append([0, 0, 0, 0, 0]), "nobody placed"),
        (lambda data: data["steps"][0]["poses"].update(base=[float("nan"), 0, 0]), "steps.0.poses.base"),
        (lambda data: data["solver"].update(steps_per_s=10**9), "solver"),
        (lambda data: data["toy"]["arch"].update(friction=-1), "toy.arch.friction"),
    ],
)
def test_a_damaged_record_is_refused_with_the_place(data, path, damage, reason):
    damage(data)
    with pytest.raises(InputError, match=reason):
        opened(path, data)


def places(value, trail=()):
    """Every way into a JSON value, but only the first row of each table of poses."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*trail, key)
        yield from places(item, (*trail, key))
        if isinstance(key, int) and trail != ("steps",):
            break


DELETE = object()
JUNK = st.sampled_from(
    [
        DELETE,
        None,
        True,
        -1,
        0,
        1,
        13,
        10**30,
        0.5,
        float("nan"),
        "",
        "roll",
        "\ud800",
        [],
        [[]],
        {},
        {"a": 1},
    ]
)


@settings(max_examples=300)
@given(st.sampled_from(list(places(json.loads(FROZEN.read_text(encoding="utf-8"))))), JUNK)
def test_any_damage_gives_a_record_that_can_be_told_or_a_refusal(path, place, junk):
    data = holder = json.loads(FROZEN.read_text(encoding="utf-8"))
    for key in place[:-1]:
        holder = holder[key]
    if junk is DELETE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = junk
    try:
        record = opened(path, data)
    except InputError as error:
        assert path.name in str(error)
    else:
        assert isinstance(record, Record)
        assert len(list(narrate(record))) == len(record.steps) - 1
        assert verdict(record.players, record.state)


@pytest.mark.parametrize("stored", sorted(FIXTURES.glob("motion-*/*.json")), ids=lambda p: f"{p.parent.name} {p.stem}")
def test_a_stored_game_of_any_version_opens_whole_and_can_be_carried_on(stored, path):
    record = load_record(stored)
    assert reopened(path, record) == record
    assert resume(record.up_to(6)).play().status in ("collapse", "draw")


def test_a_record_keeps_the_rulings_that_it_was_played_under(path):
    game = Game(players="Ann,Ben", seed=3, rules=Rules(misses_allowed=1))
    game.act(Roll())
    game.act(Place(0, across_cm=4.0))
    assert (game.state.misses, game.state.decider) == (1, 1)
    game.act(game.legal_actions()[0], seat=1)  # which today's rulings would not allow
    assert reopened(path, game.record()) == game.record()
    assert resume(path).referee.rules == Rules(misses_allowed=1)


def test_a_version_1_record_has_the_rulings_of_its_day():
    assert load_record(FROZEN).rules == Rules(3, 2, neighbour_chooses=False, penalty_pieces=0)


def test_an_error_has_no_loser(record, path):
    save_record(record.up_to(5), path)
    data = json.loads(path.read_text()) | {"outcome": {"status": "error", "loser": 7, "reason": "x"}}
    with pytest.raises(InputError, match="outcome does not follow"):
        opened(path, data)


@pytest.mark.parametrize(
    ("step", "count", "cause"),
    [
        ("{}", 600_000, "limit of 500,000 JSON objects"),
        ("[]", 2_100_000, "limit of 2,000,000 JSON lists"),
        ("0", 300_000, "'steps' has more than the limit of 200,000 entries"),
        ("0", 3, "steps.0: Input should be"),
        ("{}", 3, "step 0: the poses of the blocks are missing"),
    ],
)
def test_a_flood_of_steps_is_counted_and_refused(tmp_path, step, count, cause):
    head = (FIXTURES / "record-v1.json").read_text().partition('"steps"')[0]
    (tmp_path / "flood.json").write_text(f'{head}"steps": [{",".join([step] * count)}]}}')
    with pytest.raises(InputError, match=cause):
        load_record(tmp_path / "flood.json")
