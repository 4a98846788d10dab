"""Everything is within reach on the smallest screens."""

from browser_guests import Phone

from archsim.rules.actions import Bump

SMALLEST = (640, 280), (750, 300), (360, 520)  # phones, less their browsers' bars
NAMES = [f"Wolfgang Wilhelmina{seat}" for seat in range(8)]


def sizes(phone):
    for width, height in SMALLEST:
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.until(f"innerHeight === {height}")
        yield


def assert_fits(phone, within):
    for _ in sizes(phone):
        assert phone.misplaced_buttons(within) == [], phone.page.viewport_size


def test_eight_long_names_leave_room_for_the_buttons_the_arch_and_the_scores(hosting, visit):
    host = hosting(("guest",) * 8, {"play.bump_cm_s": 100}, best_of=3)
    phone = visit(Phone, host.url, taught=False)
    phone.button("Got it").wait_for()
    assert_fits(phone, "#sheet")
    phone.press("Got it")
    assert_fits(phone, "#lobby")
    phone.sit(NAMES[0])
    phone.spread_fingers(180, phone.page.locator("#guests").bounding_box()["y"])
    assert phone.read("visualViewport.scale") == 1
    for name in NAMES[1:]:
        host.seat_absentee(name)
    phone.until("table.view.phase === 'play'")

    host.set_up(lambda state: state.need == "choose" and state.decider == 0 and state.mover != 0, first=7)
    phone.wait_for_task("cup")
    for _ in sizes(phone):
        prompt, toy = (phone.page.locator(part).bounding_box() for part in ("#prompt", "#play .whole"))
        assert prompt["y"] + prompt["height"] <= toy["y"]

    with host.paused:
        host.gathering.table.live.act(Bump(0, 1), 0)
    phone.until("document.body.dataset.screen === 'result' && table.may('go_on')")
    assert phone.read("table.view.verdict.joint") == host.game.collapse.joint
    assert_fits(phone, "#result")
    phone.go_on()
    phone.until(lambda: phone.page.locator(".seat.own .pips i:visible").count())
    assert phone.page.locator(".pips i").count() == 1
    phone.press("Menu")
    assert phone.page.locator(".standings bdi").all_inner_texts() == NAMES
    assert phone.page.locator(".standings small").all_inner_texts() == ["1 fall"] + ["0 falls"] * 7
    assert_fits(phone, "#sheet")
