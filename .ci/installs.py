"""Install from a built wheel and from a git URL, each into a clean environment outside the checkout, and use it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browsing import CHROMIUM_FLAGS, Visitor, free_port, wait_for_port  # noqa: E402

LIGHT_BACKGROUND = "rgb(252, 250, 245)"
# An ASCII locale shows up whatever leans on the locale's encoding.
PLAIN = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": ""}


def run(*command: object, folder: Path) -> str:
    done = subprocess.run(list(map(str, command)), cwd=folder, env=PLAIN, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()


def check(source: str, folder: Path, browser: Browser) -> None:
    folder.mkdir()
    run(sys.executable, "-m", "venv", "env", folder=folder)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", source, folder=folder)
    facedown, db, port, log = scripts / "facedown", folder / "games.duckdb", free_port(), folder / "serve.log"
    with log.open("wb") as printed:
        serve = [str(facedown), "--db", str(db), "--port", str(port), "--no-browser"]
        server = subprocess.Popen(serve, cwd=folder, env=PLAIN, stdout=printed, stderr=printed)
    try:
        wait_for_port(port, server, log)
        visitor = Visitor(browser, color_scheme="light")
        page = visitor.go(f"http://127.0.0.1:{port}/modifiers")
        page.get_by_text("Sample games").first.wait_for()
        page.get_by_role("heading", name="Do modifiers work?").wait_for()
        background = page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).backgroundColor")
        assert background == LIGHT_BACKGROUND, background

        shutil.copy(ROOT / "data" / "samples" / "mana.csv", folder)
        imported = json.loads(run(facedown, "import", "mana.csv", "--db", db, "--json", folder=folder))
        assert imported["imported"] == 8, imported
        visitor.go(f"http://127.0.0.1:{port}/ties").get_by_text("From 8 games").wait_for()
        run(facedown, "report", "-o", "report.html", "--rules", "mana", "--db", db, folder=folder)
        assert not visitor.outside_requests, visitor.outside_requests
        visitor.close()
    finally:
        server.terminate()
        server.wait()
    print(f"Installed and ran: {folder.name}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT, folder=folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        check(str(next(folder.glob("facedown-*.whl"))), folder / "wheel", browser)
        check(f"git+{ROOT.as_uri()}", folder / "git", browser)


if __name__ == "__main__":
    main()
