"""Malformed, out-of-turn and excessive messages, over real sockets."""

import json

import pytest
from guests import Guest, hosted, open_socket
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import gathering_for
from websockets.exceptions import ConnectionClosed

from archsim import Bump, check_record
from archsim.base.errors import printable
from archsim.net import protocol
from archsim.net.page import page_version
from archsim.net.visitor import GREETING_S

INDEX, LENGTH = st.integers(0, 14) | st.integers(0, 10**6), st.floats(-1000, 1000)


def said(kind, **fields):
    return st.fixed_dictionaries({"type": st.sampled_from(kind.split()), **fields})


MOVES = st.one_of(
    said("roll hint go_on step_back place back start"),
    said("mark choose", cup=INDEX),
    said("mark_colour name_colour", colour=st.sampled_from(["red", "blue", "green", "", "ARCH RIVAL"])),
    said("pick", piece=INDEX),
    said("aim", x=LENGTH, y=LENGTH),
    said("turn", degrees=st.floats(-360, 360)),
    said("take let_go put_back", grip=st.integers(0, 2)),
    said("hand", grip=st.integers(0, 2), ms=st.floats(1, 250), right=LENGTH, up=LENGTH, turn=st.floats(-360, 360)),
    said("stand_in free", seat=INDEX),
    said("sit", name=st.text(max_size=50)),
    said("react", reaction=st.sampled_from(["Ooh!", "<b>"])),
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=8), st.lists, max_leaves=4
)


@st.composite
def malformed(draw):
    good = draw(MOVES | said("bump", strength=st.floats(-1, 1)))
    key = draw(st.sampled_from(sorted(good)))
    wrong = draw(st.sampled_from([None, [], {}, True, float("nan"), float("inf"), -1e9]))
    return draw(
        st.sampled_from(
            [
                json.dumps(good | {key: wrong}),
                json.dumps(good | {"as_seat": 1}),
                json.dumps(good)[:-1],
                json.dumps([good]),
                "[" * 1000,
                '{"type": "\\u001b[2J"}',
                '{"type": "sit", "name": "\\ud800"}',
            ]
        )
        | JUNK.map(json.dumps)
        | st.binary(max_size=20)
    )


@pytest.fixture
def party():
    with hosted(gathering_for(hints=1)) as party:
        party.join("Ann"), party.join("Ben"), party.join()
        yield party


def position(party):
    live, table = party.table.live, party.table
    chairs = [(chair.player, chair.holder) for chair in party.gathering.chairs]
    return party.game.state, live.busy, live.poses, table.moment(party.game.state.decider).ready, chairs


def test_a_malformed_message_is_refused_and_changes_nothing(party):
    ann, before = party.guests[0], position(party)

    @settings(max_examples=150)
    @given(malformed())
    def refused(text):
        ann.refusals.clear()
        ann.send_text(text)
        party.until(lambda: ann.refusals, 0.01)
        assert ann.refusals[0].startswith("That message cannot be read") and len(ann.refusals[0]) < 150
        assert ann.refusals[0] == printable(ann.refusals[0]) and position(party) == before

    refused()


@pytest.mark.parametrize("need", ["roll", "choose", "place", "hold"])
def test_nobody_acts_out_of_turn(party, need):
    party.play_until(lambda: party.game.state.need == need.replace("hold", "place") and not party.table.live.busy)
    party.run(0.3)
    decider = party.guests[party.game.state.decider]
    if need == "hold":
        party.until(lambda: decider.task in ("take", "hold"))
        decider.grip("take")
        party.run(1)
    before, others = position(party), [guest for guest in party.guests if guest is not decider]

    @settings(max_examples=40)
    @given(st.lists(st.tuples(st.sampled_from(others), MOVES), max_size=5))
    def ignored(messages):
        for guest, message in messages:
            guest.send_text(json.dumps(message))
        party.tick(0.04)
        assert position(party) == before and not party.gathering.mode.hints_used

    ignored()


def test_any_well_formed_messages_leave_a_game_that_checks(party):
    @settings(max_examples=80)
    @given(st.lists(MOVES, max_size=6), st.booleans())
    def survived(messages, sensible):
        for guest in party.guests:
            for message in messages:
                grip = {"grip": guest.view["grip"]} if "grip" in message else {}
                guest.send_text(json.dumps(message | grip))
            if sensible:
                guest.play_on()
        party.run(0.3)
        assert not any(guest.closed for guest in party.guests)

    survived()
    party.table.leave()
    assert len(party.game.steps) > 2 and check_record(party.game.record()) is None


def test_a_bump_is_in_the_senders_name(party):
    party.guests[2].send("bump", strength=1)
    party.guests[1].send("bump", strength=0.1)
    party.until(lambda: len(party.game.steps) > 1)
    assert party.game.steps[1].action == Bump(1, 0.1) and "watching" in party.guests[2].refusals[0]


@pytest.mark.parametrize("hello", [{"version": "0.2.0-abc"}, {"version": None}, {"version": 1, "secret": 7}])
def test_a_page_of_another_version_is_told_to_reload(party, hello):
    with open_socket(party.host.url) as socket:
        old = party.join(socket=socket, **hello)
        party.until(lambda: old.closed)
    assert old.bye == "reload" and not old.view


def test_a_socket_that_does_not_greet_properly_is_shown_nothing_and_closed(party):
    with open_socket(party.host.url) as silent, open_socket(party.host.url) as garbled:
        garbled.send(json.dumps({"type": "hello", "version": page_version(), "secret": "short"}))
        garbled.ping(ack_on_close=True).wait()
        party.run(GREETING_S + 1)
        assert "secret" in json.loads(garbled.recv(30))["text"]
        for socket in (silent, garbled):
            with pytest.raises(ConnectionClosed):
                socket.recv(30)


def test_a_message_past_the_size_limit_closes_its_socket_and_the_game_goes_on(party):
    ann, ben, _ = party.guests
    ben.send_text(" " * (protocol.MOST_BYTES - 15) + '{"type":"back"}')
    party.run(0.3)
    assert not (ben.closed or ben.refusals)
    ben.send_text(" " * (protocol.MOST_BYTES + 2))
    party.until(lambda: ben.closed)
    assert ben.socket.close_code == 1009
    ann.send("roll")
    party.until(lambda: party.game.state.turns)


@pytest.mark.parametrize(
    ("kind", "count", "reason"),
    [("back", 3 * protocol.MESSAGES_AT_ONCE, "too_fast"), ("junk", 2 * protocol.REFUSALS_AT_ONCE, "nonsense")],
)
def test_a_flood_is_cut_off_and_the_game_goes_on(kind, count, reason):
    with hosted(limit_rate=True) as party:
        ann, flooder = party.join("Ann"), party.join("Ben")
        for _ in range(count):
            flooder.send(kind)
        party.until(lambda: flooder.closed)
        assert flooder.bye == reason
        ann.send("roll")
        party.until(lambda: party.game.state.turns)


def test_sockets_that_say_nothing_cannot_keep_a_player_out(party):
    idle = [open_socket(party.host.url) for _ in range(protocol.MOST_SOCKETS + 5)]
    try:
        party.guests.append(back := Guest(party.host.url, party.guests[0].secret))
        party.until(lambda: back.seat == 0)
        with pytest.raises(ConnectionClosed):
            idle[0].recv(30)
    finally:
        for socket in idle:
            socket.close()
