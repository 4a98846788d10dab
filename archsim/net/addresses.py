"""Where a host listens, and the link that leads there."""

import errno
import ipaddress
import socket
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from archsim.base import arguments
from archsim.base.errors import ArchsimError, InputError, brief
from archsim.table.hosting.gathering import Venue

USUAL_PORT = 8713  # A firewall can be opened for it once. If it is busy, a free one is taken.
LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    """The sockets are bound and listening."""

    sockets: list[socket.socket]
    port: int
    base_url: str  # to which the link's secret is added; it ends in a slash
    listening: str  # a sentence


def listen(venue: Venue) -> Address:
    """By default on this computer and its local network, and never on an address that the internet can reach."""
    check(venue)
    public_url = None if venue.public_url is None else checked_public_url(venue.public_url)
    local = local_address()
    if venue.listen is None:
        hosts, shown = [local, LOOPBACK] if local else [LOOPBACK], local or LOOPBACK
        reach = "on the local network" if local else "on this computer only, since it is on no local network"
    else:
        address = _checked_address(venue.listen)
        hosts, shown = [str(address)], (local or LOOPBACK) if address.is_unspecified else str(address)
        reach = "on this computer only" if address.is_loopback else f"on {address}"
        reach = "on every network that this computer is on" if address.is_unspecified else reach
    sockets = _bound(hosts, venue.port)
    port = sockets[0].getsockname()[1]
    place = f"[{shown}]:{port}" if ":" in shown else f"{shown}:{port}"
    return Address(sockets, port, public_url or f"http://{place}/", f"Listening {reach}, at {place}.")


def check(venue: Venue) -> None:
    """Refuse what can be seen to be wrong without listening."""
    if venue.listen is not None:
        _checked_address(venue.listen)
    if venue.port is not None:
        arguments.whole(venue.port, "--port", 0, 65535)
    if venue.public_url is not None:
        checked_public_url(venue.public_url)


def local_address() -> str | None:
    """Of the private network that has brought this computer the most data: not a tunnel's, nor a virtual machine's."""
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    found = [
        (traffic[name].bytes_recv if name in traffic else 0, str(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        if name in states and states[name].isup and "pointopoint" not in states[name].flags
        for each in addresses
        if each.family == socket.AF_INET and _is_private(ipaddress.IPv4Address(each.address))
    ]
    return max(found)[1] if found else None


def checked_public_url(url: str) -> str:
    """With a slash at its end."""
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        whole = False
    if not whole or not url.isascii() or not url.isprintable() or any(sign in url for sign in " ?#@\\"):
        raise InputError(f"--public-url must be like https://example.org/arch/, not {brief(url)}.")
    return url.rstrip("/") + "/"


def origin_of(url: str) -> str:
    """As a browser names it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc}".removesuffix(":443" if parts.scheme == "https" else ":80")


def _is_private(address: ipaddress.IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local or address.is_unspecified)


def _checked_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        return ipaddress.ip_address(LOOPBACK if text.lower() == "localhost" else text.strip("[]"))
    except ValueError:
        raise InputError(
            f"--listen takes one of this computer's IP addresses, such as {LOOPBACK}, not {brief(text)}. "
            "The port goes in --port."
        ) from None


def _bound(hosts: list[str], wanted: int | None) -> list[socket.socket]:
    port = USUAL_PORT if wanted is None else wanted
    with ExitStack() as undo:
        sockets = []
        for host in hosts:
            family, everywhere = socket.AF_INET6 if ":" in host else socket.AF_INET, host == "::"
            try:
                bound = socket.create_server((host, port), family=family, dualstack_ipv6=everywhere)
            except OSError as error:
                busy = error.errno == errno.EADDRINUSE
                if busy and wanted is None:
                    return _bound(hosts, 0)
                why = "it is in use, perhaps by a host that is still running" if busy else _reason(error)
                raise ArchsimError(f"Cannot listen on {host}, port {port}: {why}.") from None
            sockets.append(undo.enter_context(bound))
            port = bound.getsockname()[1]
        undo.pop_all()
    return sockets


def _reason(error: OSError) -> str:
    if error.errno == errno.EADDRNOTAVAIL:
        return "that is not an address of this computer"
    return str(error.strerror).partition(" (")[0].lower()
