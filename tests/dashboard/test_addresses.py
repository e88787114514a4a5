"""Whatever a page's address holds, the outcome is a page or a clear word."""

from random import Random

import pytest

from dashboard.shell import address, navigation
from tests.browsing import ROOT
from tests.evening import played
from tests.pages import open_page, text_of
from tests.playing import stored

SIDES = [f"{side}_{part}" for side in "ab" for part in ("rules", "playtest", "player", "who")]
OWN_KEYS = {
    "games": ["game", "turn", "review"],
    "playtests": ["id"],
    "compare": SIDES,
    "play": ["seat", "table"],
    "lab": ["key", "tool"],
}
ODD = [
    *("", " ", "0", "1", "2", "-1", "1.5", "1e9", "999999999", "9" * 30, "٣", "²", "\x00", "\u202e", "x" * 5000),
    *("mana@0", "mana@1", "mana@9", "@", "MANA", "waves", "gops", "rules.toml", "Red", "Friday", "bots"),
    *("0001-01-01", "9999-12-31", "2026-02-30", "2026-W11-5", "'; DROP TABLE games; --", "%", "{0}", "<b>*x*</b>"),
]


def addresses(page, number):
    """Half leave the filters alone, since a filter that no game passes ends a page early."""
    rng, own = Random(page), OWN_KEYS.get(page, [])
    for at in range(number):
        keys = own if own and at % 2 else [key for key in (*address.FILTERS, *own) if key != "samples"]
        yield {key: rng.choice(ODD) for key in rng.sample(keys, rng.randint(1, min(len(keys), 3)))}


@pytest.fixture(scope="module")
def games():
    return played(2) + played(1, "waves")


@pytest.mark.parametrize("page", navigation.PAGES)
@pytest.mark.slow
def test_any_address_gives_a_page_or_a_clear_word(store, games, page):
    stored(store, games)
    for asked in addresses(page, 4 if page in OWN_KEYS else 1):
        assert text_of(open_page(page, **asked)).strip(), asked


def test_the_projects_settings_are_those_that_ship_beside_the_app():
    at_root, shipped = (folder / ".streamlit" / "config.toml" for folder in (ROOT, ROOT / "dashboard"))
    assert at_root.read_bytes() == shipped.read_bytes()
