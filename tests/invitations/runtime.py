"""A browser for an invitation's page, in which the CDN's addresses lead to the npm package and no other is allowed."""

import sys
from pathlib import Path

from engine.invitations.making import PYODIDE, RUNTIME
from tests.browsing import PHONE

PACKAGE = Path(sys.prefix) / "node_modules" / "pyodide"
INSTALL = f"npm install --no-save --prefix .venv pyodide@{PYODIDE}"
MOVES = "#board button[data-act]:enabled:not([aria-disabled])"


class Stranger:
    """`strays` are the requests for anything else, and `faults` the page's errors."""

    def __init__(self, browser, online=True, **options):
        self.context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce", **options})
        self.context.set_default_timeout(120_000)
        self.online, self.strays, self.faults = online, [], []
        self.context.route("**/*", self._answer)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))

    def _answer(self, route):
        url = route.request.url
        if url.startswith("file:"):
            route.continue_()
        elif url.startswith(RUNTIME) and self.online:
            route.fulfill(path=PACKAGE / url.removeprefix(RUNTIME), headers={"Access-Control-Allow-Origin": "*"})
        else:
            self.strays += [url] * (not url.startswith(RUNTIME))
            route.abort()

    def open(self, file):
        self.page.goto(Path(file).as_uri())
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def move(self, rng):
        """Presses a card, and waits for what comes of it. Returns False once the game is over."""
        self.page.locator(f"{MOVES}, #between:visible, #trouble:visible").first.wait_for()
        assert not self.page.locator("#trouble").is_visible()
        if self.page.locator("#between").is_visible():
            return False
        self.page.locator(MOVES).nth(rng.randrange(self.page.locator(MOVES).count())).click()
        self.page.locator("#board [aria-busy]").wait_for(state="detached")
        return True

    def play_out(self, rng):
        """Returns the line that says how the game ended."""
        while self.move(rng):
            pass
        return self.page.locator("#ended .fd-result").inner_text()

    def code(self):
        self.page.wait_for_function("() => document.getElementById('code').value")
        return self.page.get_by_role("textbox", name="Your code").input_value()
