"""Nobody loses to the network, and the page says what is going on."""

import json
import re

from aiohttp import web
from browser_guests import FRUGAL, Desktop, Phone
from processes import other_process
from tables import FEW_PIECES

from archsim.table.hosting.chairs import STAND_IN_AFTER_S

PLAYERS = "guest", "guest"


def test_a_page_comes_back_by_itself_to_a_host_that_was_killed_and_resumed(visit, data_folder):
    host = "-m", "archsim", "host", "--json"
    with other_process(data_folder, *host, "--listen=127.0.0.1", "--port=0", "--players=guest,bot:random") as first:
        invitation = json.loads(first.stdout.readline())
        phone = visit(Phone, invitation["url"]).sit("Ann")
        phone.until(lambda: any("Ann" in file.read_text("utf-8") for file in data_folder.rglob("*.json")))
        phone.wait_for_task("roll")
        phone.page.evaluate("window.neverReloaded = true")
        first.kill()
    phone.wait_for_notice("Reconnecting")
    with other_process(data_folder, *host, "--resume") as second:
        assert json.loads(second.stdout.readline())["url"] == invitation["url"]
        phone.wait_for_task("roll")
        assert phone.read("[table.seat, window.neverReloaded]") == [0, True]
        phone.press("Roll")
        phone.until("table.view.dice.colour")
        phone.page.close()
    phone.problems[:] = [problem for problem in phone.problems if "net::ERR_" not in problem]


def test_a_page_says_why_it_has_stopped_for_a_second_tab_a_newer_host_or_a_closed_one(hosting, visit, monkeypatch):
    host = hosting(PLAYERS, FEW_PIECES)
    first = visit(Desktop, host.url).sit("Ann")
    second = visit(Desktop, host.url, context=first.context)
    second.until("table.seat === 0")
    first.wait_for_notice("another tab")
    with monkeypatch.context() as newer:
        newer.setattr("archsim.net.host.page_version", lambda: "a later one")
        first.press("Play here")
        first.wait_for_notice("Reload it")
    with first.page.expect_navigation():
        first.press("Reload")
    second.wait_for_notice("another tab")
    first.until("table.online && table.seat === 0")
    host.close()
    first.wait_for_notice("The table is closed")
    assert "another tab" in second.page.inner_text("#notice")
    first.page.close()
    for tab in (first, second):
        tab.problems[:] = [problem for problem in tab.problems if "net::ERR_" not in problem]


def test_a_bot_stands_in_and_the_host_frees_a_seat_for_a_late_comer(hosting, visit):
    host = hosting(("guest",) * 3, FEW_PIECES, haste=1)
    host.seat_absentee("Ann")
    ben = visit(Desktop, host.host_url).sit("Ben")
    assert ben.page.url == host.url
    ben.press("Start with those here")
    ben.wait_for_notice("Waiting for Ann")
    assert not ben.button("Let a bot stand in").count()
    with host.paused:
        host.gathering.chairs[0].missed_s = STAND_IN_AFTER_S
    ben.press("Let a bot stand in")
    ben.until(lambda: len(host.game.steps) > 1)

    cy = visit(Phone, host.url)
    cy.until(lambda: "You are watching" in cy.page.inner_text("#actions"))
    cy.press("Menu")
    assert not cy.button("Free a seat").count()
    cy.press("Close")
    ben.in_menu("Free a seat", "Ann")
    assert not host.gathering.chairs[0].is_open
    ben.press("Free it")
    cy.press("Take a seat")
    cy.sit("Cy")
    assert host.gathering.names == ["Cy", "Ben"]

    with host.paused:
        host.gathering.mode.stand_ins.add(0)
    cy.press("I’m back")
    cy.until(lambda: not host.gathering.mode.stand_ins)
    cy.in_menu("Leave my seat", "Leave")
    cy.until("table.seat === null")


def test_a_browser_that_stores_nothing_plays_and_sounds_until_it_is_muted(hosting, visit, browser):
    host = hosting(("guest", "bot:careful"), FEW_PIECES)
    context = browser.new_context(**Phone.device, **FRUGAL)
    context.add_init_script("""
        for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new Error("forbidden"); } });
        window.heard = [];
        window.felt = [];
        AudioBufferSourceNode.prototype.start = function () { heard.push(this.buffer.duration); this.onended(); };
        navigator.vibrate = (pattern) => felt.push(pattern);
    """)
    phone = visit(Phone, host.url, context=context)
    phone.press("Got it")
    phone.sit("Ann")
    phone.until(lambda: phone.in_menu("Close") or phone.read("heard.length"))
    host.set_up(lambda state: state.need == "place" and state.decider == 1)
    phone.until("felt.some(Array.isArray)")  # for its turn
    phone.in_menu("Sound: on")
    heard = phone.read("heard.length")
    phone.press("Close")
    assert phone.read("heard.length") == heard


def test_a_page_outlives_a_lost_script_and_tells_a_refused_socket_from_a_lost_table(hosting, visit, browser):
    host = hosting(PLAYERS, FEW_PIECES)
    server, context = host.host._server, browser.new_context(**Phone.device, **FRUGAL)
    context.route("**/ui/tray.js", lambda route: route.abort(), times=1)

    async def refuse(_):
        return web.Response(status=403)

    server._open_line = refuse
    phone = visit(Phone, host.url, context=context)
    phone.page.get_by_text("--public-url").wait_for()
    assert phone.page.locator("#notice > img").is_visible()
    del server._open_line
    secret, server._secret = server._secret, "that of a new host"
    phone.page.evaluate("dispatchEvent(new Event('online'))")  # which saves waiting for its next try
    phone.wait_for_notice("This table is gone")
    server._secret = secret
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.until("table.online")
    phone.problems[:] = [
        problem for problem in phone.problems if not re.search("net::ERR_|main.js|(:|of) 40[34]", problem)
    ]
