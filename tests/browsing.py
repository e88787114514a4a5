"""A dashboard on loopback, and a browser to look at it with."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parent.parent
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    # No other host can be reached. Stopping requests one by one would turn the cache off, and slow every page.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
WIDE, PHONE = {"width": 1360, "height": 900}, {"width": 390, "height": 844}

# `facedown serve`, which turns to each database that is named on its input, and ends when its input does.
_SERVE = """
import os, threading
from engine.cli import main

def follow():
    while path := os.fsdecode(os.read(0, 4096)):
        os.environ["FACEDOWN_DB"] = path
        print("Turned to another database.", flush=True)
    os._exit(0)

threading.Thread(target=follow, daemon=True).start()
main()
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`facedown serve`, started outside the project's root. What it prints is in `log`."""

    def __init__(self, database, *flags):
        self.database, self.flags, self.port = Path(database), flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log, self._seen = self.database.with_suffix(".log"), 0

    def start(self):
        command = ["serve", "--db", self.database, "--port", self.port, "--no-browser", *self.flags]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-u", "-c", _SERVE, *map(str, command)],
                cwd=self.database.parent,
                env={**os.environ, "PYTHONPATH": str(ROOT)},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        wait_for_port(self.port, self.process, self.log)
        return self

    def use(self, database):
        """Serve another database from now on, which spares starting again."""
        self.database, before = Path(database), self.printed().count("Turned to")
        os.write(self.process.stdin.fileno(), os.fsencode(database))
        while self.printed().count("Turned to") == before:
            assert self.process.poll() is None, self.printed()
            time.sleep(0.01)

    def printed(self):
        return self.log.read_text(encoding="utf-8")

    def assert_no_faults(self):
        """In what it has printed since the last look."""
        fresh = self.printed()[self._seen :]
        self._seen += len(fresh)
        assert "A page failed" not in fresh and "deprecat" not in fresh.lower(), fresh

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()
        self.assert_no_faults()


def wait_for_port(port, process, log):
    for _ in range(900):
        assert process.poll() is None, log.read_text(encoding="utf-8")
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    process.kill()
    raise AssertionError("The dashboard did not start.")


class Visitor:
    """A browser with its own cookies. A request to any other host, which `CHROMIUM_FLAGS` make fail, is noted."""

    def __init__(self, browser, viewport=WIDE, **options):
        self.context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        self.context.set_default_timeout(60_000)
        self.outside_requests = []
        self.context.on("request", self._note)
        self.page = self.context.new_page()

    def _note(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "localhost"):
            self.outside_requests.append(request.url)

    def go(self, url):
        self.page.goto(url)
        settle(self.page)
        return self.page

    def close(self):
        self.context.close()


def settle(page):
    """Wait until the page has been drawn."""
    page.locator('[data-testid="stMain"] [data-testid="stElementContainer"]:visible').first.wait_for()
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for(state="attached")
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")


def move_to(page, address):
    """As the back and forward buttons do, which spares loading Streamlit again. Wait for what the new page shows."""
    page.evaluate("to => { history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate')) }", address)
