"""How long a turn takes in Chromium, from the press to the next frame, beside an empty Streamlit rerun.

The same turns are played on an empty database and on a large one. The three servers take their presses in turn.
Then two browsers share a game, to time how long the first to commit waits for the reveal.
"""

import argparse
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.pages import SMALL, filled
from engine.cli.network import LOOPBACK, free_port
from engine.core.record import Player
from engine.play import hosting
from engine.rulesets.catalogue import built_in
from engine.store.database import Store

ROOT = Path(__file__).parent.parent
EMPTY_APP = """
import streamlit as st
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.button("Press", key="press")
st.text(st.session_state["runs"])
"""
BID, PROGRESS = "button[data-act=move]:enabled", ".fd-progress"
THINKING_MS = 400, 900
"""A fixed pause would fall in step with the half second at which a waiting device asks for news."""
WARM_UP, TIMED = 2, 27
"""A game's turns. The last is left out, since it also stores the game and draws its end."""
_CHANGED = """watched => {
    const read = () => document.querySelector(watched)?.textContent, before = read();
    window.changed = new Promise(done => new MutationObserver((_, observer) => {
        if (read() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => done(Date.now()));
    }).observe(document.body, { subtree: true, childList: true, characterData: true }));
}"""


@contextmanager
def serving(port: int, *command: object) -> Iterator[str]:
    process = subprocess.Popen([sys.executable, "-m", *map(str, command)], cwd=ROOT, stdout=subprocess.DEVNULL)
    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex((LOOPBACK, port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://{LOOPBACK}:{port}"
    finally:
        process.terminate()
        process.wait()


def opened(browser: Browser, url: str, button: str) -> Page:
    page = browser.new_page()
    page.set_default_timeout(180_000)
    page.goto(url)
    page.locator(button).first.wait_for()
    return page


def seconds(pressed: Page, button: str, watching: Page, watched: str) -> float:
    """Both moments are read in the browser."""
    pressed.wait_for_timeout(random.uniform(*THINKING_MS))
    watching.evaluate(_CHANGED, watched)
    start = pressed.locator(button).first.evaluate("button => { const at = Date.now(); button.click(); return at }")
    return float(watching.evaluate("window.changed") - start) / 1000


def reveals(browser: Browser, site: str, store: Store) -> list[float]:
    game = hosting.start(store, built_in()["mana"], "devices", [Player("Red"), Player("Blue")])
    first, last = (opened(browser, f"{site}/play?seat={token}", BID) for token in game.tokens)
    found = []
    for _ in range(WARM_UP + TIMED):
        first.locator(BID).first.click()
        last.locator(".fd-ready").wait_for()
        found.append(seconds(last, BID, first, PROGRESS))
        last.locator(".fd-ready").wait_for(state="detached")
    return found[WARM_UP:]


def report(name: str, times: list[float], empty: list[float]) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(f"{name:34}{median:7.3f} s{slow:9.3f} s{median / statistics.median(empty):9.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="in the large database, in whole thousands")
    parser.add_argument("--large", type=Path, help="a database to copy, in place of building the large one")
    parser.add_argument("--bot", default="bluffer")
    parser.add_argument("--port", type=int, default=8620, help="the first of three")
    options = parser.parse_args()
    random.seed(0)
    ports = [free_port(LOOPBACK, options.port + at) for at in range(3)]
    chromium = shutil.which(os.environ.get("FACEDOWN_CHROMIUM", "chromium"))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as running:
        app, small, large = (Path(scratch) / name for name in ("empty.py", "small.duckdb", "large.duckdb"))
        app.write_text(EMPTY_APP, encoding="utf-8")
        if options.large:
            shutil.copy(options.large, large)
        else:
            filled(large, "mana", options.games // SMALL)
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        command: tuple[object, ...] = ("streamlit", "run", app, "--server.port", ports[0], "--server.headless", "true")
        site, press = running.enter_context(serving(ports[0], *command)), ".st-key-press button"
        trials = {"an empty rerun": (opened(browser, site, press), press, "[data-testid=stText]")}
        for port, store in zip(ports[1:], map(Store, (small, large)), strict=True):
            game = hosting.start(store, built_in()["mana"], "screen", [Player("Red"), Player("Bot", options.bot)])
            with store.read() as con:
                name = f"a turn, {con.execute('SELECT count(*) FROM games').fetchall()[0][0]:,} games stored"
            command = ("engine", "serve", "--db", store.path, "--port", port, "--no-browser")
            site = running.enter_context(serving(port, *command))
            trials[name] = opened(browser, f"{site}/play?table={game.live_id}", BID), BID, PROGRESS
        turns = [
            [seconds(page, button, page, watched) for page, button, watched in trials.values()]
            for _ in range(WARM_UP + TIMED)
        ]
        columns = [list(column) for column in zip(*turns[WARM_UP:], strict=True)]
        print(f"{'':34}{'median':>9}{'9 in 10':>11}{'to empty':>9}")
        for name, times in zip(trials, columns, strict=True):
            report(name, times, columns[0])
        report("the reveal on the other device", reveals(browser, site, Store(large)), columns[0])
        print(f"Large database to small: {statistics.median(columns[2]) / statistics.median(columns[1]):.2f}")


if __name__ == "__main__":
    main()
