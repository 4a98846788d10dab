import socket

import numpy as np
import pygame
import pytest
import segno
from hypothesis import example, given
from hypothesis import strategies as st
from pads import PadPlayer
from sofa import is_listening, playing, sofa_for
from window import check_buttons

from archsim.render.art.faces import draw_face
from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.hosting.lobby import Lobby
from archsim.screen.scenes.match_menu import MatchMenu
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.ui.qr_code import draw_qr_code
from archsim.table.hosting.gathering import Venue


def test_nothing_listens_until_host_is_pressed_nor_after_going_back():
    with sofa_for("Ann", "bot:random") as sofa:
        assert "Host" not in sofa.person.labels()
        sofa.click("Add a phone")
        assert "Play" not in sofa.person.labels() and not sofa.hosts
        sofa.click("Host")
        words = sofa.words()
        assert all(part in words for part in (sofa.host.url, sofa.host.listening, "Single games", "Waiting for a"))
        assert sofa.gathering.host_key not in words and is_listening(sofa.host.url)
        sofa.person.press(pygame.K_ESCAPE)
        assert isinstance(sofa.scene, MatchMenu) and sofa.scene.guest_seats() == {2}
        assert not is_listening(sofa.host.url)


def test_the_match_starts_when_the_last_seat_is_taken():
    with sofa_for("Ann", "guest", "guest") as sofa:
        sofa.click("Host")
        sofa.join("Ben")
        assert isinstance(sofa.scene, Lobby) and "Ben Joined" in sofa.words()
        sofa.join("Cy")
        assert isinstance(sofa.scene, PlayScene) and sofa.scene.game.players == ("Ann", "Ben", "Cy")


def test_a_gamepad_hosts_frees_a_seat_and_starts_with_those_who_are_here():
    with sofa_for("Ann", "guest", "guest") as sofa:
        pad = PadPlayer(sofa.app)
        pad.choose("Host")
        ben = sofa.join("Ben")
        pad.choose("Free seat")
        pad.tap("A")  # a double press frees nobody
        assert sofa.gathering.names[1] == "Ben"
        pad.choose("Free seat")
        pad.choose("Free it")
        sofa.until(lambda: ben.seat is None)
        assert "Start with those who are here" not in pad.labels()
        sofa.join("Cy")
        pad.tap("A")
        assert sofa.scene.game.players == ("Ann", "Cy")


def test_the_question_does_not_pass_to_whoever_takes_the_seat_meanwhile():
    with sofa_for("Ann", "guest", "guest") as sofa:
        sofa.click("Host")
        ben = sofa.join("Ben")
        sofa.click("Free seat")
        ben.send("leave")
        assert sofa.join("Cy").seat == 1 and "Free it" not in sofa.person.labels()


def test_both_links_can_be_copied(monkeypatch):
    copied = []
    monkeypatch.setattr("archsim.screen.scenes.hosting.lobby.copy_text", copied.append)
    with sofa_for("Ann", "guest") as sofa:
        sofa.click("Host", "Copy link", "Copy private link")
        assert copied == [sofa.host.url, sofa.host.host_url] and "no clipboard" in sofa.words()


def test_a_failure_to_listen_is_a_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        venue = Venue(*taken.getsockname())
        with sofa_for("Ann", "guest", venue=venue) as sofa:
            sofa.click("Host")
            assert isinstance(sofa.scene, MatchMenu) and "it is in use" in sofa.scene.message


def test_a_guest_alone_is_refused():
    with sofa_for("guest") as sofa:
        sofa.click("Host")
        assert "at least two seats" in sofa.scene.message and not sofa.hosts


@pytest.mark.parametrize("side", [190, 333])
def test_the_code_is_the_links_in_whole_pixels_with_its_quiet_zone(side):
    link, canvas = "http://192.168.1.23:8713/MJLOW0yseRmGNwbVX2PWDQ/", Canvas(pygame.Surface((side, side)), 1)
    canvas.surface.fill(theme.WHITE)
    draw_qr_code(canvas, canvas.box, link)
    dark, modules = pygame.surfarray.array_red(canvas.surface).T < 255, np.array(segno.make_qr(link).matrix, bool)
    (top, left), (bottom, right) = np.argwhere(dark).min(0), np.argwhere(dark).max(0) + 1
    pixels = (right - left) // len(modules)
    assert np.array_equal(dark[top:bottom, left:right], np.kron(modules, np.ones((pixels, pixels), bool)))
    assert pixels >= 4 and min(top, left, side - bottom, side - right) >= 4 * pixels


@pytest.mark.parametrize("size", [(800, 450), (450, 800), (560, 560), (1260, 450)])
def test_every_button_fits_with_eight_seats(size):
    with playing("guest", "guest", *["bot:random"] * 6, text_size=1.3) as sofa:
        pygame.display.set_mode(size)
        for seat in (0, 1):
            sofa.gathering.chairs[seat].missed_s = 60
        sofa.person.press(pygame.K_i)
        assert sofa.person.labels().count("Free seat") == 2 and "Bot plays" in sofa.person.labels()
        check_buttons(sofa.app, "the lobby")
        sofa.click("Back to the game", "Menu")
        check_buttons(sofa.app, "the menu")


@given(st.text(min_size=1, max_size=40))
@example("\u200b\u200d")
@example("\u0301")
@example("👩‍👩‍👧🏽❤️")
@example("李" * 40)
@example("﷽" * 40)
@example("e" + "\u0301" * 39)
def test_any_name_can_be_drawn(name):
    canvas = Canvas(pygame.Surface((400, 200)), 1)
    assert canvas.text(name, 200 + 50j, 20, width=300, outlined=True) <= 300
    canvas.paragraph(f"{name} made the arch fall", Box(0, 0, 400, 200))
    draw_face(canvas, 50 + 50j, 20, name, 0)


def test_a_letter_that_no_font_has_is_a_dot_and_a_joiner_is_nothing():
    def picture(text):
        return pygame.image.tobytes(lettering.rendered(text, 20, theme.INK, True), "RGBA")

    assert picture("Ann\u200d\ufe0f\U000e01f0") == picture("Ann•")
