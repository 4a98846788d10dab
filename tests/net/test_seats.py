"""Playing, and keeping a seat, over real sockets."""

import re

import pytest
from guests import Guest, hosted
from tables import FEW_PIECES, FRAIL, gathering_for

from archsim import Hold, check_record, load_record
from archsim.net import headless, protocol
from archsim.net.visitor import DEAD_S, MOST_UNANSWERED, QUIET_S
from archsim.table.hosting.chairs import STAND_IN_AFTER_S
from archsim.table.hosting.gathering import Venue
from archsim.table.hosting.saves import find_hosted, host_again
from archsim.table.memory import Memory


@pytest.fixture
def party():
    with hosted() as party:
        party.join("Ann"), party.join("Ben")
        yield party


def in_a_hold(party):
    """Returns the guest who holds the piece, a little way down."""
    party.play_until(lambda: any(guest.task == "take" for guest in party.guests) and not party.table.live.busy)
    mover = next(guest for guest in party.guests if guest.task == "take")
    mover.grip("take")
    mover.grip("hand", ms=100, up=-0.2)
    party.until(lambda: mover.task == "hold")
    return mover


def test_a_best_of_three_is_played_and_no_page_is_told_a_seed():
    with hosted(gathering_for(("guest", "bot:random", "guest"), FRAIL, best_of=3)) as party:
        ann, ben, records = party.join("Ann"), party.join("Ben"), []
        watcher = party.join()
        for _ in range(2):
            party.play_until(lambda: party.game.state.turns > 2 or party.game.outcome)
            party.until(lambda: "bump" in ben.view["may"] or party.game.outcome)
            while not party.game.outcome:
                ben.send("bump", strength=1)
                party.tick()
            party.until(lambda: "go_on" in ann.view["may"])
            records.append((party.table.save_file, party.game.seed))
            verdict, falls = watcher.view["verdict"], watcher.view["falls"]
            assert verdict == ann.view["verdict"] and verdict["loser"] == party.game.outcome.loser
            ann.send("go_on"), ben.send("go_on")
            party.until(lambda: watcher.view["phase"] == "play")
        assert sum(falls) == 2 and {"dice", "fall"} <= set(watcher.events) and "turn" not in watcher.events
    everything = "".join(text for guest in party.guests for text in guest.received)
    for file, seed in records:
        assert check_record(load_record(file.path)) is None
        assert str(seed) not in everything and not re.search("seed|host_key|holder", everything)
    assert party.gathering.host_key not in everything and ann.secret not in everything


def test_a_bots_own_error_is_for_the_host_alone(monkeypatch):
    def fail(*_):
        raise FileNotFoundError("private/model.bin")

    monkeypatch.setattr("archsim.game.game.Game.bot_action", fail)
    with hosted(gathering_for(("bot:random", "guest"))) as party:
        ann = party.join("Ann")
        party.until(lambda: ann.view["verdict"])
        assert "model.bin" not in "".join(ann.received) and "model.bin" in headless._news(party.host)[-1]


def test_pieces_are_lifted_out_by_hand():
    sturdy = FEW_PIECES | {"base.fixed": True, "arch.friction": 2}
    with hosted(gathering_for(changes=sturdy)) as party:
        party.join("Ann"), party.join("Ben")
        party.play_until(lambda: party.game.state.removal and party.game.steps[-1].put_away)
        assert isinstance(party.game.steps[-1].action, Hold)


def test_a_page_gets_only_beats_while_nothing_happens(party):
    party.run(3)
    ann = party.guests[0]
    ann.received.clear()
    party.run(10)
    assert set(ann.received) == {'{"type":"beat"}'} and len(ann.received) <= 10


def test_a_reload_in_mid_hold_keeps_the_seat_and_the_piece(party):
    mover = in_a_hold(party)
    mover.close()
    party.until(lambda: party.gathering.presence(mover.seat) == "away", 0.01)
    poses = party.table.live.poses
    party.run(5)
    assert party.guests[1 - mover.seat].view["stopped_for"] == mover.seat
    back = party.join(secret=mover.secret)
    party.run(2)
    assert (back.seat, back.task, back.view["stopped_for"]) == (mover.seat, "hold", mover.seat)
    assert party.table.live.poses is poses
    steps = len(party.game.steps)
    party.play_until(lambda: len(party.game.steps) > steps)
    assert isinstance(party.game.steps[steps].action, Hold)


def test_a_second_tab_takes_the_seat_and_the_first_does_not_take_it_back_by_itself(party):
    first = party.guests[0]
    second = party.join(secret=first.secret)
    party.until(lambda: first.closed)
    assert (first.bye, second.seat) == ("taken_over", 0)
    assert party.join(secret=first.secret, tab=first.hello["tab"], again=True).bye == "taken_over"
    same_tab = party.join(secret=first.secret, tab=second.hello["tab"], again=True)  # on another network
    party.until(lambda: second.closed)
    assert (same_tab.seat, second.bye) == (0, None)


def test_heartbeats_find_a_dead_connection(party):
    ann, ben = party.guests
    party.run(1)
    ben.silent = True
    ann.send("bump", strength=0.2)
    party.run(QUIET_S + 1.2, 0.05)
    assert [seat["presence"] for seat in ann.view["seats"]] == ["here", "away"]
    party.play_until(lambda: party.game.state.turns)
    party.run(DEAD_S)
    ben.silent = False
    party.until(lambda: ben.closed)


def test_a_slow_page_is_sent_few_frames_and_then_catches_up(party):
    ann, ben = party.guests
    party.run(1)
    ben.silent, ann.received, ben.received = True, [], []
    for frame in range(100):
        party.table.tell(f"News {frame}", "plain")
        party.tick(0.04)
    ben.silent = False
    ben.read()
    assert len(ben.received) < 10 * MOST_UNANSWERED < len(ann.received) / 2
    ben.silent = True
    party.play_until(lambda: party.game.state.need != "roll" and not party.table.live.busy)
    ben.silent = False
    party.run(0.5)
    shared = [key for key in ann.view if key in ("dice", "turn", "seats", "tray")]
    assert len(shared) == 4 and [ben.view[key] for key in shared] == [ann.view[key] for key in shared]


def test_only_the_others_at_the_table_may_let_a_bot_stand_in(party):
    ann, ben, watcher = *party.guests, party.join()
    ann.close()
    party.run(STAND_IN_AFTER_S + 2, 0.5)
    watcher.send("stand_in", seat=0)
    party.until(lambda: watcher.refusals)
    assert ben.view["seats"][0]["may_stand_in"] and not party.gathering.mode.stand_ins
    ben.send("stand_in", seat=0)
    party.until(lambda: party.game.state.turns)
    assert party.join(secret=ann.secret).view["seats"][0]["presence"] == "here"


def test_only_the_private_link_frees_a_seat_or_starts_early():
    with hosted(gathering_for(("guest",) * 3)) as party:
        ann, ben = party.join("Ann", host_key="x" * 22), party.join("Ben")
        ann.send("start"), ann.send("free", seat=1)
        party.until(lambda: len(ann.refusals) == 2)
        assert set(ann.refusals) == {"Only the host can do that."} and not party.table
        host = party.join(host_key=party.host.host_url.partition("#host=")[2])
        host.send("start"), host.send("free", seat=1)
        party.until(lambda: ben.seat is None)
        assert party.join("Cy").seat == 1 and party.game.players == ("Ann", "Cy")


def test_after_a_restart_the_link_and_the_seats_are_the_same():
    with hosted() as first:
        ann, ben = first.join("Ann"), first.join("Ben")
        in_a_hold(first)
        state, first.guests = first.game.state, []
    while not ann.closed:
        ann.read()
    assert ann.bye == "closed"
    ann.close(), ben.close()
    with hosted(host_again(find_hosted(), Memory(), screen=False), Venue()) as second:
        assert (second.host.url, second.host.host_url) == (first.host.url, first.host.host_url)
        assert [second.join(secret=guest.secret).seat for guest in (ben, ann)] == [1, 0]
        assert second.game.state == state


def test_watchers_are_limited_but_a_player_always_gets_back_in(party):
    party.guests += [Guest(party.host.url) for _ in range(protocol.MOST_WATCHERS)]
    party.until(lambda: party.gathering.watchers == protocol.MOST_WATCHERS)
    assert party.join().bye == "full"
    party.guests[0].close()
    assert party.join(secret=party.guests[0].secret).seat == 0
