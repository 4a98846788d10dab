"""What fingers, the mouse and the keys do to a piece."""

from browser_guests import Desktop, play_until
from tables import FEW_PIECES

from archsim.rules.actions import Bump, Hold, NameColour, Place

KEYSTONE = 6
VIEWPORT = "[scrollX, scrollY, visualViewport.scale, visualViewport.offsetTop, String(getSelection())]"


def at_keystone(state):
    return state.need == "place" and state.decider == 0 and state.compartment == KEYSTONE


def holding(host, guest):
    guest.wait_for_task("take")
    guest.take()
    guest.until(lambda: host.steering and guest.read("table.stage.hand"))
    return host.steering


def after_a_while(host, guest):
    """When all that the page has sent so far has been played."""
    points = len(host.steering.path)
    guest.until(lambda: not host.steering or len(host.steering.path) > points + 20)


def test_a_finger_eases_a_piece_on_and_lets_go_only_on_green(seated):
    host, phone = seated
    phone.page.set_viewport_size({"width": 640, "height": 360})
    before = host.set_up(at_keystone)
    phone.wait_for_task("take")
    assert phone.misplaced_buttons() == []
    hand = holding(host, phone)
    assert phone.misplaced_buttons() == []
    phone.touch("End")
    after_a_while(host, phone)
    assert host.steering is hand

    phone.until(lambda: phone.ease() == "safe")
    phone.touch("Cancel")
    after_a_while(host, phone)
    assert host.steering is hand

    def lifted_on_green():  # A loaded machine may lose it.
        if phone.task == "hold":
            phone.touch_pad()
            phone.ease()
            phone.touch("End")
        return phone.task != "hold"

    phone.until(lifted_on_green)
    phone.until(lambda: host.game.state.pieces_placed > before.pieces_placed)


def test_a_finger_on_the_piece_moves_nothing_and_two_turn_it_without_zooming(seated):
    host, phone = seated
    host.set_up(at_keystone)
    phone.wait_for_task("take")
    assert phone.misplaced_buttons() == []
    waiting = phone.read("table.view.scenePiece.pose")
    phone.press("Turn left")
    phone.until(f"table.view.scenePiece.pose[2] >= {waiting[2] + 15}")
    hand = holding(host, phone)
    assert phone.misplaced_buttons() == []
    phone.touch("End")
    after_a_while(host, phone)

    start, piece = hand.goal, phone.read("table.stage.pieceOnScreen()")
    phone.touch("Start", (piece["x"], piece["y"]))
    phone.slide(0, 40, steps=4)
    after_a_while(host, phone)
    assert hand.goal == start
    assert "off the piece" in phone.page.inner_text("#pad")
    phone.slide(0, 120)
    phone.until(lambda: phone.slide(0, -2) or phone.slide(4, 0) or hand.goal.real > start.real + 0.05)
    phone.touch("End")

    def twisted():
        phone.touch("Start", (150, 500), (210, 500))
        for step in range(1, 5):
            phone.touch("Move", (150 - 20 * step, 500 + 10 * step), (210 + 20 * step, 500 - 10 * step))
        phone.touch("End")
        after_a_while(host, phone)
        return hand.goal_deg > start_deg + 10

    start_deg = hand.goal_deg
    phone.until(twisted)
    assert phone.read(VIEWPORT) == [0, 0, 1, 0, ""]
    phone.until(lambda: phone.put_back() or not host.steering)
    phone.until(lambda: host.game.steps[-1].put_away)


def test_a_first_tap_marks_a_cup_and_a_second_picks_it(seated):
    host, phone = seated
    host.set_up(lambda state: state.need == "choose" and state.decider == 0 and state.mover == 1)
    phone.wait_for_task("cup")
    marked, *_, other = phone.read("table.view.move.cups")
    phone.tap(phone.cup_on_screen(marked))  # The host marked this one, and the player has not yet.
    phone.tap(phone.cup_on_screen(other))
    phone.until(f"table.view.move?.cursor === {other}")
    assert host.game.state.need == "choose"
    steps = len(host.game.steps)
    phone.tap(phone.cup_on_screen(other))
    phone.until(lambda: len(host.game.steps) > steps)
    assert host.game.steps[steps].action.compartment == other


def test_a_phone_names_a_colour_and_lifts_pieces_out(seated):
    host, phone = seated
    host.set_up(lambda state: state.need == "name_colour" and state.decider == 0)
    phone.wait_for_task("colour")
    steps, colour = len(host.game.steps), phone.read("table.view.move.colours[2]")
    phone.press(colour)
    phone.press(f"Pick {colour}")
    phone.until(lambda: len(host.game.steps) > steps)
    assert host.game.steps[steps].action == NameColour(colour)

    before = host.set_up(lambda state: state.need == "empty" and state.decider == 0)
    phone.wait_for_task("cup", "lift")
    play_until([phone], lambda: phone.task == "hold")
    assert phone.page.locator("#actions .primary").inner_text() == "Lift out"
    play_until([phone], lambda: host.game.state.where != before.where)
    assert isinstance(host.game.steps[-1].action, Hold)


def test_a_piece_that_is_being_lifted_outruns_the_finger_below_it(seated):
    _, phone = seated
    slow_drag_up = """(await import("./hand/gain.js").then(({{ Gain }}) => new Gain({{
        stage: {{ pixelsPerCm: 36, hand: {{ touching: false, state: "free" }} }}, view: {{ turn: {{ removal: {} }} }},
    }}))).way(0, -5, 50)[1] * 36"""
    assert phone.read(slow_drag_up.format("false")) <= 5 < 10 < phone.read(slow_drag_up.format("true"))


def test_a_neighbour_who_takes_over_aims_the_steady_hand(seated):
    host, phone = seated
    host.gathering.mode.steady = frozenset({0})
    host.set_up(at_keystone)
    phone.wait_for_task("aim")
    start, piece = phone.read("[table.view.scenePiece.pose[0], table.view.tray.findLast((slot) => slot.count).piece]")
    phone.page.locator("#tray button:enabled").last.tap()
    phone.touch_pad()
    phone.slide(24, 0, steps=4)
    phone.touch("End")
    phone.until(f"table.view.scenePiece.pose[0] > {start + 0.1}")
    steps = len(host.game.steps)
    phone.press("Place it")
    phone.until(lambda: len(host.game.steps) > steps)
    placed = host.game.steps[steps].action
    assert isinstance(placed, Place) and placed.piece == piece and placed.across_cm > 0.1


def test_the_wheel_and_the_keys_turn_a_piece_and_losing_the_focus_keeps_it(hosting, visit):
    host = hosting(("guest", "bot:careful"), FEW_PIECES)
    desktop = visit(Desktop, host.url).sit("Ann")
    host.set_up(at_keystone)
    desktop.press("Hint ×3")
    desktop.until("table.view.move?.hinted && table.view.hints_left === 2")
    hand = holding(host, desktop)
    start_deg = hand.goal_deg
    desktop.until(lambda: desktop.page.mouse.wheel(0, -100) or hand.goal_deg > start_deg + 5)
    desktop.until(lambda: desktop.page.keyboard.press("e") or hand.goal_deg < start_deg)
    desktop.page.evaluate("dispatchEvent(new Event('blur'))")
    after_a_while(host, desktop)
    desktop.take_hold_again()
    after_a_while(host, desktop)
    assert host.steering is hand
    desktop.until(lambda: desktop.put_back() or not host.steering)
    desktop.until(lambda: host.game.steps[-1].put_away)


def test_a_bump_takes_a_strength_and_a_way_and_a_reaction_is_shown(seated):
    host, phone = seated
    phone.press("React")
    phone.press("Ooh!")
    phone.until(lambda: phone.page.locator(".seat.own .bubble").all_inner_texts() == ["Ooh!"])
    phone.in_menu("Bump the table", "Gentle")
    assert len(host.game.steps) == 1
    phone.press("Bump left")
    phone.until(lambda: len(host.game.steps) > 1)
    assert host.game.steps[1].action == Bump(0, -0.3)


def test_a_reload_in_mid_hold_keeps_the_seat_and_stops_time_until_a_touch(seated):
    host, phone = seated
    before = host.set_up(at_keystone)
    phone.wait_for_task("take")
    phone.take()
    phone.touch("Cancel")
    phone.page.reload()
    phone.wait_for_notice("Touch to take hold again")
    hand, points = host.steering, len(host.steering.path)
    phone.until(lambda: host.gathering.chairs[0].missed_s > 0.5)
    assert (host.steering, len(hand.path), host.gathering.stopped_for) == (hand, points, 0)

    phone.tap((180, 100))
    phone.until(lambda: len(hand.path) > points + 20)
    with host.paused:  # as after a gap on the network, which needs no second touch
        host.gathering.hand.release()
        points = len(hand.path)
    phone.until(lambda: len(hand.path) > points + 20)
    phone.until(lambda: phone.let_go() or not host.steering)
    phone.until(lambda: host.game.state.pieces_placed > before.pieces_placed)


def test_a_silent_host_is_named_and_after_a_lost_put_back_the_page_waits_for_a_touch(seated):
    host, phone = seated
    host.set_up(at_keystone)
    hand = holding(host, phone)
    with host.paused:
        phone.wait_for_notice("The host is not answering")
        assert not phone.page.locator("#pad").is_visible()
    phone.until(lambda: (phone.interrupted and phone.take_hold_again()) or phone.page.locator("#notice").is_hidden())
    after_a_while(host, phone)

    with host.paused:
        host.gathering.hand.release()  # as after a gap, of which the page has not yet heard
        phone.put_back()
    phone.wait_for_notice("Touch to take hold again")
    assert (host.steering, hand.withdrawing, host.gathering.stopped_for) == (hand, False, 0)
    phone.until(lambda: phone.put_back() or not host.steering)
