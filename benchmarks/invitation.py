"""An invitation's page in a browser, with the runtime served locally: `python -m benchmarks.invitation`."""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from engine.invitations import making
from engine.rulesets.catalogue import built_in
from engine.store.database import Store
from tests.browsing import CHROMIUM_FLAGS
from tests.invitations.runtime import MOVES, Stranger

RUNS = 5
_BARE = f"""<script>
const code = `import {{ loadPyodide }} from "{making.RUNTIME}pyodide.mjs";
  (await loadPyodide()).runPython("1"); postMessage(1)`;
new Worker(`data:text/javascript,${{encodeURIComponent(code)}}`, {{ type: "module" }}).onmessage = () =>
  (document.title = performance.now());
</script>"""
_FIRST_MOVE = f"""async () => {{
  const [taught, loaded] = [performance.now(), "ready" in document.body.dataset];
  document.getElementById("skip").click();
  document.getElementById("start-bot").click();
  while (!document.querySelector("{MOVES}")) await new Promise((go) => setTimeout(go, 5));
  return [taught, loaded, performance.now()];
}}"""
# From each press until the frame after the next turn is in place.
_PRESSES = f"""async () => {{
  const took = [];
  for (let card; (card = document.querySelector("{MOVES}")); ) {{
    const start = performance.now();
    card.click();
    while (document.querySelector("#board [aria-busy]")) await new Promise((go) => setTimeout(go));
    await new Promise(requestAnimationFrame);
    took.push(performance.now() - start);
    await new Promise((go) => setTimeout(go, 150));
  }}
  return took;
}}"""


def bare_start(browser: Browser, file: Path) -> float:
    one = Stranger(browser).open(file)
    one.page.wait_for_function("document.title")
    took = float(one.page.title())
    one.context.close()
    return took


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        bare, page = Path(scratch, "bare.html"), Path(scratch, "page.html")
        bare.write_text(_BARE, encoding="utf-8")
        for name in ("mana", "waves"):
            page.write_bytes(making.invite(Store(Path(scratch, "games.duckdb")), [built_in()[name]]).page)
            starts, lessons, firsts, presses, early = [], [], [], [], 0
            for _ in range(RUNS):
                starts.append(bare_start(browser, bare))
                time.sleep(0.5)
                one = Stranger(browser).open(page)
                taught, loaded, first = one.page.evaluate(_FIRST_MOVE)
                lessons.append(taught)
                firsts.append(first)
                early += not loaded
                presses += one.page.evaluate(_PRESSES)
                one.context.close()
            ratio = median(first / start for first, start in zip(firsts, starts, strict=True))
            print(f"{name}: {page.stat().st_size / 1000:.0f} kB")
            print(f"  lesson at {median(lessons):.0f} ms, before Python in {early} of {RUNS}")
            print(f"  first move at {median(firsts):.0f} ms: {ratio:.2f} times the bare {median(starts):.0f} ms")
            print(f"  a press: median {median(presses):.0f} ms, longest {max(presses):.0f} ms, of {len(presses)}")


if __name__ == "__main__":
    main()
