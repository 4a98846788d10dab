"""What is served, and to whom."""

import http.client
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from guests import hosted, open_socket
from websockets.exceptions import InvalidStatus

from archsim import ArchsimError, InputError
from archsim.net import addresses, server
from archsim.net.page import page_version
from archsim.table.hosting.gathering import Venue


@pytest.fixture
def party():
    with hosted() as party:
        yield party


def fetch(party, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", party.gathering.venue.port, timeout=60)
    try:
        connection.request(method, path.format(secret=party.gathering.link_secret), headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def test_without_the_secret_nothing_is_served(party):
    secret = party.gathering.link_secret
    assert len(secret) >= 22 and urlsplit(party.host.url).path == f"/{secret}/"
    wrong = [
        "/",
        "/index.html",
        "/socket",
        "/art/manifest.json",
        f"/{secret[:-1]}/",
        "/{secret}x/",
        "/x/{secret}/",
        "/%ff/",
    ]
    answers = {(status, body) for status, _, body in (fetch(party, path) for path in wrong)}
    assert answers == {(404, b"There is no table here. Ask the host for the link.\n")}


@pytest.mark.parametrize("name", ["../toys/neon.toml", "%2e%2e/report.html", "art/../../report.html", "record.json"])
def test_nothing_but_the_page_and_its_art_is_served(party, name):
    assert fetch(party, "/{secret}/" + name)[0] == 404


def test_the_page_leaks_its_link_in_no_referrer_and_fetches_from_nowhere_else(party):
    for path in ("/{secret}/", "/{secret}/art/manifest.json", "/{secret}/qr.svg", "/{secret}", "/nothing"):
        assert fetch(party, path)[1]["Referrer-Policy"] == "no-referrer"
    status, headers, body = fetch(party, "/{secret}/")
    assert status == 200 and page_version().encode() in body
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert fetch(party, "/{secret}/", **{"If-None-Match": headers["ETag"]})[0] == 304
    assert fetch(party, "/{secret}")[1]["Location"] == f"./{party.gathering.link_secret}/"
    assert fetch(party, "/{secret}/", "POST")[0] == 405


@pytest.mark.parametrize("origin", [None, "null", "http://example.org", "http://127.0.0.1", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_connect(party, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(party.host.url, origin=origin)


def test_a_public_url_is_the_link_and_its_path_may_be_left_on_or_taken_off():
    with hosted(venue=Venue("127.0.0.1", 0, "https://Example.org:443/games/arch")) as party:
        assert party.host.url == f"https://Example.org:443/games/arch/{party.gathering.link_secret}/"
        assert [fetch(party, path + "/{secret}/")[0] for path in ("", "/games/arch", "/games")] == [200, 200, 404]
        inside = f"http://127.0.0.1:{party.gathering.venue.port}/{party.gathering.link_secret}/"
        open_socket(inside, origin="https://example.org").close()


def test_connections_that_only_sit_there_are_dropped_oldest_first(monkeypatch):
    monkeypatch.setattr(server, "MOST_STRANGERS", 5)
    monkeypatch.setattr(server, "STRANGER_S", 600)
    with hosted() as party, ExitStack() as stack:
        idle = [stack.enter_context(connection_to(party)) for _ in range(20)]
        assert not any(_still_open(each) for each in idle[:15])
        assert party.join("Ann").seat == 0


def test_connections_that_ask_and_never_read_are_dropped_too(monkeypatch):
    monkeypatch.setattr(server, "MOST_FETCHING", 2)
    monkeypatch.setattr(server, "FETCHING_S", 600)
    with hosted() as party, ExitStack() as stack:
        request = f"GET /{party.gathering.link_secret}/art/font-bold.otf HTTP/1.1\r\nHost: x\r\n\r\n".encode()
        deaf = [stack.enter_context(connection_to(party)) for _ in range(5)]
        for each in deaf:
            each.sendall(30 * request)
        party.until(lambda: len(party.host._server._handlers.connections) == 2)
        assert fetch(party, "/{secret}/")[0] == 200


def connection_to(party):
    return socket.create_connection(("127.0.0.1", party.gathering.venue.port), 60)


def _still_open(connection):
    try:
        return bool(connection.recv(1))
    except ConnectionError:
        return False


def test_nothing_listens_after_closing():
    with hosted() as party:
        port = party.gathering.venue.port
        with pytest.raises(ArchsimError, match=f"port {port}: it is in use"):
            addresses.listen(Venue("127.0.0.1", port))
    with pytest.raises(ConnectionError):
        socket.create_connection(("127.0.0.1", port))


def test_the_usual_port_gives_way_if_it_is_busy(party, monkeypatch):
    monkeypatch.setattr(addresses, "USUAL_PORT", party.gathering.venue.port)
    address = addresses.listen(Venue("localhost"))
    address.sockets[0].close()
    assert address.port != addresses.USUAL_PORT and "this computer only" in address.listening


def with_networks(monkeypatch, **networks):
    """Each is an address, the bytes that it has received, and its flags."""
    for call, describe in {
        "net_if_addrs": lambda address, _, __: [SimpleNamespace(family=socket.AF_INET, address=address)],
        "net_io_counters": lambda _, received, __: SimpleNamespace(bytes_recv=received),
        "net_if_stats": lambda _, __, flags: SimpleNamespace(isup="up" in flags, flags=flags),
    }.items():
        described = {name: describe(*network) for name, network in networks.items()}
        monkeypatch.setattr(addresses.psutil, call, lambda described=described, **_: described)


def test_the_local_network_is_the_private_one_in_use(monkeypatch):
    with_networks(
        monkeypatch,
        lo=("127.0.0.1", 900, "up"),
        docker=("172.17.0.1", 5, "up"),
        vpn=("10.8.0.2", 800, "up,pointopoint"),
        unplugged=("192.168.0.9", 700, ""),
        unanswered=("169.254.3.4", 650, "up"),
        wifi=("192.168.1.23", 600, "up"),
    )
    assert addresses.local_address() == "192.168.1.23"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address to stand for a network")
def test_by_default_it_listens_on_the_local_network_and_on_this_computer(monkeypatch):
    monkeypatch.setattr(addresses, "local_address", lambda: "127.0.0.2")
    with hosted(venue=Venue(port=0)) as party:
        assert party.host.url.startswith("http://127.0.0.2:") and "on the local network" in party.host.listening
        assert party.join("Ann").seat == 0 and fetch(party, "/{secret}/")[0] == 200


def test_by_default_it_never_listens_on_a_public_address(monkeypatch):
    with_networks(monkeypatch, eth=("11.22.33.44", 900, "up"))
    address = addresses.listen(Venue(port=0))
    assert [each.getsockname()[0] for each in address.sockets] == ["127.0.0.1"]
    address.sockets[0].close()
    assert "on no local network" in address.listening


@pytest.mark.parametrize(
    ("venue", "message"),
    [
        (Venue("127.0.0.1:80"), "The port goes in --port"),
        (Venue(""), "IP addresses"),
        (Venue("127.0.0.1", 70_000), "--port"),
        *[
            (Venue("127.0.0.1", 0, url), "--public-url must be like")
            for url in ("example.org", "ftp://a/", "https://a:x/", "https://a/?b", "https://u@a/", "https://a;b *", "")
        ],
    ],
)
def test_a_bad_address_is_refused_with_the_remedy(venue, message):
    with pytest.raises(InputError, match=message):
        addresses.listen(venue)
