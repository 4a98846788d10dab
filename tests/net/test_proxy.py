"""Behind nginx, with HTTPS and under a sub-path, set up as the manual says."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import pytest
from guests import hosted, open_socket
from paths import ROOT
from processes import wait_for
from websockets.exceptions import InvalidStatus

from archsim.table.hosting.gathering import Venue

NGINX = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed")
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    {folders}
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }}
}}
"""


@contextmanager
def nginx(folder, port, host_port):
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *certificate.split(), "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    folders = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    text = CONFIGURATION.format(
        folders=f"{folders} access_log access.log;", port=port, location=location.replace("8713", str(host_port))
    )
    (folder / "nginx.conf").write_text(text)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for((folder / "nginx.pid").exists, process)
            yield ssl.create_default_context(cafile=folder / "cert.pem")
        finally:
            process.terminate()


def test_guests_play_through_the_manuals_proxy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        hosted(venue=Venue("127.0.0.1", 0, f"https://127.0.0.1:{port}/arch/")) as party,
        nginx(tmp_path, port, party.gathering.venue.port) as trusted,
    ):
        url, secret = party.host.url, party.gathering.link_secret
        for path, status in ((f"{secret}/", 200), (f"{secret}/art/manifest.json", 200), (secret, 302), ("", 404)):
            connection = http.client.HTTPSConnection("127.0.0.1", port, context=trusted)
            connection.request("GET", f"/arch/{path}")
            assert connection.getresponse().status == status
            connection.close()
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(url, ssl=trusted, origin="https://example.org")
        for name in ("Ann", "Ben"):
            party.join(name, socket=open_socket(url, ssl=trusted))
        party.play_until(lambda: party.game.state.pieces_placed or party.game.outcome)
        assert party.guests[0].view["link"] == url
    assert secret not in (tmp_path / "access.log").read_text()
