"""Who can reach the dashboard, and what it reaches. A server here listens on loopback, or in a network of its own."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus

from dashboard.shell import navigation
from engine.cli import network
from engine.core.errors import FacedownError
from engine.core.paths import APP
from engine.core.record import Player
from engine.play import hosting
from engine.store.database import Store
from tests.browsing import PHONE, ROOT, Server, free_port, wait_for_port
from tests.play import wire
from tests.playing import enter, rules_like, seated

pytestmark = pytest.mark.slow

WATCHED = """
import runpy, sys

def watch(event, given):
    if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        place = given[0] if "get" in event else given[1]
        host = place[0] if isinstance(place, tuple) else place
        print("NETWORK", event, host, flush=True)
        if host not in ("127.0.0.1", "::1", "localhost"):
            raise OSError("Only loopback is allowed in this test.")

sys.addaudithook(watch)
import webbrowser
webbrowser.open = lambda url: print("OPENED", url, flush=True)
sys.argv.pop(0)
runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
"""


def environment_in(home):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STREAMLIT")}
    return environment | {"PYTHONPATH": str(ROOT), "HOME": str(home), "USERPROFILE": str(home)}


@contextmanager
def watched(home, *command):
    """A server with no settings of the user's. It prints every address that it uses, and can use only loopback."""
    port, log = free_port(), home / "server.log"
    with log.open("wb") as printed:
        command = [sys.executable, "-u", "-c", WATCHED, *command, str(port)]
        process = subprocess.Popen(
            command, cwd=home, env=environment_in(home), stdin=subprocess.DEVNULL, stdout=printed, stderr=printed
        )
    try:
        wait_for_port(port, process, log)
        yield SimpleNamespace(port=port, log=log)
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize(
    "command",
    [["engine", "--port"], ["streamlit", "run", str(APP), "--server.headless", "false", "--server.port"]],
    ids=["facedown", "streamlit run"],
)
def test_by_default_it_listens_on_loopback_and_reaches_out_to_nothing(tmp_path, command):
    with watched(tmp_path, *command) as server:
        frames = wire.frames_of(server, "play")
        with pytest.raises(InvalidStatus):
            wire.socket_to(server, origin="http://another.invalid")
    [session, *_] = (sent.new_session for sent in map(ForwardMsg.FromString, frames) if sent.HasField("new_session"))
    assert not session.config.gather_usage_stats and session.custom_theme.light.primary_color
    assert b"Start game" in b"".join(frames)
    printed = server.log.read_text(encoding="utf-8")
    assert "NETWORK socket.bind 127.0.0.1" in printed and "mail" not in printed.lower()
    assert f"OPENED http://127.0.0.1:{server.port}" in printed
    assert set(re.findall(r"NETWORK \S+ (\S+)", printed)) <= {"127.0.0.1", "::1", "localhost"}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has network namespaces")
@pytest.mark.parametrize(
    ("command", "outside"),
    [
        (["streamlit", "run", APP], {"page": None, "socket": False}),
        (["streamlit", "run", APP, "--server.address", "0.0.0.0"], {"page": 403, "socket": False}),
        (["engine", "serve", "--no-browser", "--share"], {"page": 403, "socket": True}),
    ],
    ids=["from another folder", "told to listen everywhere", "shared"],
)
def test_only_this_computer_gets_in_unless_sharing_is_asked_for(tmp_path, command, outside):
    isolated = ["unshare", "--user", "--map-root-user", "--net", sys.executable, "-m", "tests.play.own_network"]
    ran = subprocess.run(
        [*isolated, *command], cwd=tmp_path, env=environment_in(tmp_path), capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == {
        "inside": {"page": 403 if "--share" in command else 200, "socket": True},
        "outside": outside,
    }


def test_an_address_needs_share(facedown):
    ran = facedown("serve", "--address", "127.0.0.1")
    assert ran.status == 2 and "--share" in ran.err


def test_a_port_in_use_is_refused_with_the_fix(facedown):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = facedown("serve", "--port", taken.getsockname()[1])
    assert ran.status == 1 and "is in use" in ran.err and "--port" in ran.err


def test_a_port_in_use_is_noticed_where_binding_it_again_succeeds(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(socket.socket, "bind", lambda probe, address: None)
        for address in (network.LOOPBACK, network.EVERYWHERE):
            with pytest.raises(FacedownError, match="is in use"):
                network.free_port(address, port)


def test_the_home_network_comes_first_among_the_addresses():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.8.0.2", "192.168.1.20"]
    assert network.likeliest_first(found) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """A shared dashboard with a game for guests, and two that are none of their business."""
    store, mana = Store(tmp_path_factory.mktemp("shared") / "games.duckdb"), rules_like("mana")
    private = [hosting.start(store, mana, "screen", [Player("Private"), Player("Blue")]) for _ in range(2)]
    hosting.close(store, hosting.change(store, private[1], lambda game: enter(game, 7, 2)))
    with Server(store.path, "--share", "--address", "127.0.0.1") as server:
        server.game = hosting.start(store, mana, "devices", seated(mana))
        assert ask(server, "/_stcore/health").status == 200
        server.key = re.search(r"Host's key: (\S+)", server.printed())[1]
        server.cookie = f"facedown_host_{server.port}={server.key}"
        yield server


def ask(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as answer:
        answer.read()
    connection.close()
    return answer


def test_sharing_says_that_it_is_for_a_trusted_network(shared):
    assert "home network that you trust" in shared.printed()


def test_without_the_key_only_a_seats_page_is_served(shared):
    paths = ["/", *(f"/{page}" for page in navigation.PAGES), "/play?table=1", "/games?seat=x", "/?key=wrong"]
    for path in [*paths, "/media/any.csv", "/_stcore/metrics", "/app/static/any"]:
        assert ask(shared, path, Cookie=f"{shared.cookie}x").status == 403, path
    assert ask(shared, "/_stcore/upload_file/any/any", "PUT").status == 403
    assert ask(shared, f"/play?seat={shared.game.tokens[0]}").status == 200


def test_the_key_moves_from_the_address_to_a_cookie_that_opens_everything(shared):
    answer = ask(shared, f"/play?table=1&key={shared.key}")
    assert (answer.status, answer.headers["location"]) == (303, "/play?table=1")
    assert answer.headers["set-cookie"].startswith(f"{shared.cookie}; HttpOnly")
    assert ask(shared, "/games", Cookie=shared.cookie).status == 200
    assert b"Private" in b"".join(wire.frames_of(shared, "play", shared.cookie, table=1))


def test_a_guests_connection_gets_no_page_but_their_own_seat(shared):
    own, other = shared.game.tokens
    for page in ["", *navigation.PAGES]:
        for address in ({"table": 1, "game": 1}, {"table": 1, "game": 1, "seat": own}):
            frames = wire.frames_of(shared, page, **address)
            assert not any(secret.encode() in b"".join(frames) for secret in ("Private", other, shared.key))
            seat = "seat" in address
            assert len(wire.boards(frames)) == seat and (seat or b"needs the host's key" in b"".join(frames))


@pytest.mark.browser
def test_a_guest_plays_from_the_link_and_the_host_unlocks_with_the_key(shared, visit):
    page = visit(f"{shared.url}/play?seat={shared.game.tokens[0]}", viewport=PHONE)
    page.get_by_role("button", name="Bid 7").click()
    page.get_by_text("Waiting for Blue").wait_for()
    assert page.get_by_role("button", name=re.compile("Abandon|Pause")).count() == 0
    assert page.locator("[data-testid=stSidebarNavLink]").count() == 0
    page.goto(f"{shared.url}/play?table={shared.game.live_id}")
    page.get_by_label("Host's key").fill(shared.key.upper())
    page.get_by_role("button", name="Unlock").click()
    page.get_by_text("Seat links").click()
    page.get_by_role("img", name="QR code for Blue's seat").wait_for()
    page.get_by_text(f"{shared.url}/play?seat={shared.game.tokens[1]}").wait_for()
