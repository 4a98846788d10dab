"""Whole games, by each way of playing."""

from browser_guests import Desktop, Phone, Typist, next_game, play_game
from browsers import HEAVY

from archsim.rules.actions import Hold

MARKUP, SCRIPT = "<img src=x>", "<b>שרה</b>&amp;"


def holders(game):
    return {step.seat for step in game.steps if isinstance(step.action, Hold)}


def test_a_phone_and_a_desktop_play_at_one_table_and_their_names_stay_text(hosting, visit):
    host = hosting(changes=HEAVY, best_of=3)
    phone = visit(Phone, host.url, taught=False)
    assert phone.until(lambda: phone.page.get_by_role("dialog").get_by_role("listitem").count()) == 3
    phone.press("Got it")
    assert phone.misplaced_buttons() == []
    phone.sit(MARKUP)
    assert phone.page.inner_text(".link") == host.url
    phone.until("document.querySelector('.invitation img').naturalWidth")
    desktop = visit(Desktop, host.url)
    desktop.until(lambda: MARKUP in desktop.page.inner_text("#guests"))
    guests, held = [phone, desktop.sit(SCRIPT)], set()
    phone.easing_steps = desktop.easing_steps = 6
    phone.until(lambda: phone.page.title().startswith("Your turn"))
    assert desktop.page.title() == "archsim"

    for first in (0, 1):
        host.set_up(lambda state: state.need == "roll", first=first)
        verdict = play_game(guests)
        held |= holders(host.game)
        assert verdict["loser"] == host.game.outcome.loser is not None
        for guest in guests:
            guest.until("document.body.dataset.screen === 'result'")
            assert guest.page.inner_text("#verdict h1") == verdict["headline"]
            assert guest.page.locator(".actor bdi").all_inner_texts() == [MARKUP, SCRIPT]
            wins = [str(host.gathering.mode.losers.count(seat)) for seat in (1, 0)]
            assert guest.page.locator(".score b").all_inner_texts() == wins
            assert not guest.page.locator("img[src=x], b:text-is('שרה')").count()
        assert phone.misplaced_buttons() == []
        if not first:
            next_game(guests)
    assert held == {0, 1}


def test_the_keys_alone_play_a_game_and_its_fall_is_shown_again(hosting, visit):
    host = hosting(("guest", "bot:random"), HEAVY)
    typist = visit(Typist, host.url)
    typist.until("table.online")
    typist.keys(*"Remy", "Enter")
    typist.until("table.view.seats[0].name === 'Remy'")
    typist.easing_steps = 4
    host.set_up(lambda state: state.need == "choose" and state.decider == state.mover == 0)
    play_game([typist])
    assert 0 in holders(host.game)
    typist.until("document.body.dataset.screen === 'result' && table.may('go_on')")
    ended = host.game
    typist.keys("s", "Enter")  # which only skips the slow motion
    typist.until("document.body.dataset.screen === 'result'")
    assert host.game is ended
    next_game([typist])
    assert host.game is not ended
