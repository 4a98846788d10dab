import json
import signal
import time

import pytest
from guests import Guest
from processes import other_process

from archsim.cli import run

HOST = "-m", "archsim", "host"
HERE = "--listen", "127.0.0.1", "--port", "0"


def until(guests, done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.02)
        for guest in guests:
            guest.read()


def test_after_a_kill_a_bare_resume_brings_back_the_link_the_seat_and_the_roll(data_folder):
    terms = "--players", "guest,bot:random", "--toy", "gentle", "--best-of", "3", "--clock", "600", "--hints", "1"
    with other_process(data_folder, *HOST, *HERE, *terms, "--json") as process:
        told = json.loads(process.stdout.readline())
        ann = Guest(told["url"])
        ann.send("sit", name="Ann")
        ann.send("roll")
        save = next((data_folder / "hosted").glob("*.json"))
        until([ann], lambda: ann.view.get("dice") and ann.view["dice"]["colour"] and '"roll"' in save.read_text())
    assert (str(save), ann.view["terms"]) == (told["save"], "Best of 3 · 600 s a move · 1 hint")
    with other_process(data_folder, *HOST, "--resume", "--json") as process:
        assert json.loads(process.stdout.readline()) == told
        back = Guest(told["url"], ann.secret)
        until([back], lambda: back.view)
        assert (back.seat, back.view["dice"]["colour"]) == (0, ann.view["dice"]["colour"])
        process.send_signal(signal.SIGTERM)
        until([back], lambda: back.closed)
        assert (back.bye, process.wait(60), process.stdout.read()) == ("closed", 0, "")


def test_it_prints_the_link_its_code_and_where_it_listens(data_folder, monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("archsim.net.headless.run", lambda host, *_: host.close())
    assert run(["host", *HERE]) == 0
    printed, secret = (
        capsys.readouterr(),
        json.loads(next(data_folder.rglob("hosted/*.json")).read_text())["link_secret"],
    )
    assert f"/{secret}/\n" in printed.out and f"/{secret}/#host=" in printed.out and printed.out.count("█") > 100
    assert "Listening on this computer only" in printed.err


def test_a_match_that_cannot_be_saved_is_not_hosted(data_folder, capsys):
    data_folder.write_text("not a folder")
    assert run(["host", *HERE]) == 1
    printed = capsys.readouterr()
    assert "cannot be saved is not hosted. Cannot write" in printed.err and not printed.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--players Ann,guest", "only `guest` and bots"),
        ("--players guest", "at least two seats"),
        ("--players guest,bot:nobody", "is not a bot"),
        ("--players guest,bot:no_such_module:Bot", "Cannot load"),
        ("--best-of 2", "must be odd"),
        ("--best-of 0", "--best-of"),
        ("--clock -1", "--clock"),
        ("--hints -1", "--hints"),
        ("--toy seven-blocks", "no cups"),
        ("--set arch.friction=0.01", "Nobody can play on this toy"),
        ("--resume", "No hosted match"),
        ("--resume nothing.json", "Cannot read nothing.json"),
        ("--resume --best-of 3", "keeps its own"),
    ],
)
def test_bad_options_are_refused_before_anything_listens_or_is_saved(data_folder, capsys, options, message):
    assert run(["host", *HERE, *options.split()]) == 2
    assert message in capsys.readouterr().err and not list(data_folder.rglob("*.json"))
