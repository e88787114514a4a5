"""How long each page is as it opens, in Chromium at 1440 x 900: its height, its words and its charts.

The games are an evening's: the bots' moves under people's names, with a few ratings. It fails if a page is too long.
"""

import argparse
import datetime as dt
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from engine.core.record import Player, Rating, Record
from engine.core.rules import Rules
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.store.database import Store
from engine.store.saving import add_games
from tests.browsing import CHROMIUM_FLAGS, Server, Visitor
from tests.measuring import SCREEN, Length, length_of, open_tab

PAGES = {
    "mana": ("", "bids", "ties", "powers", "players", "games", "games?game=1"),
    "waves": ("", "ties", "modifiers", "players", "games", "games?game=1"),
}
_NAMES = ("Red", "Blue", "Green", "Yellow", "Pink", "Purple")
_COMMENTS = ("Tense to the last card.", "I never knew what to keep back.", None, None)


class Limit(NamedTuple):
    height: int
    words: int
    charts_in_sight: int


OVERVIEW, VIEW = Limit(1500, 350, 3), Limit(2000, 450, 0)


def evening(rules: Rules, games: int) -> list[Record]:
    rng, records = Random(1), []
    for record in bot_games(rules, games):
        names = rng.sample(_NAMES[: max(rules.seats, 3)], rules.seats)
        marks = [rng.choices((2, 3, 4, 4, 5), k=3) for _ in range(2)]
        ratings = [Rating(seat, a, b, c, rng.choice(_COMMENTS)) for seat, (a, b, c) in enumerate(marks)]
        record = replace(record, players=tuple(map(Player, names)), ratings=ratings, minutes=rng.randint(9, 19))
        records.append(replace(record, session="Friday", date=dt.date(2026, 3, 13), origin="import"))
    return records


def each_tab(page: Page) -> Iterator[tuple[str, Length]]:
    labels = page.get_by_role("tab").all_inner_texts()
    yield labels[0] if labels else "", length_of(page)
    for label in labels[1:]:
        open_tab(page, label)
        yield label, length_of(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    options, too_long = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        store = Store(Path(scratch) / "games.duckdb")
        with store.write() as con:
            add_games(con, [game for name in PAGES for game in evening(built_in()[name], options.games)])
        browser = playwright.chromium.launch(executable_path=options.chromium, args=CHROMIUM_FLAGS)
        with Server(store.path) as server:
            visitor = Visitor(browser, SCREEN)
            print(f"{'':40}{'height':>8}{'words':>8}{'charts':>8}{'in sight':>10}")
            for at, (rules, pages) in enumerate(PAGES.items()):
                for address in pages:
                    name, _, replay = address.partition("?")
                    query = f"game={1 + at * options.games}" if replay else f"rules={rules}"
                    for nth, (tab, length) in enumerate(each_tab(visitor.go(f"{server.url}/{name}?{query}"))):
                        title = f"{rules} {'replay' if replay else name or 'overview'} {tab}"
                        print(f"{title:40}{length.height:8,}{length.words:8}{length.charts:8}{length.in_sight:10}")
                        most = VIEW if name or nth else OVERVIEW
                        if length.height > most.height or length.words > most.words:
                            too_long.append(title)
                        elif length.in_sight < most.charts_in_sight:
                            too_long.append(f"{title} (its charts start too low)")
    if too_long:
        raise SystemExit(f"Too long: {', '.join(too_long)}")


if __name__ == "__main__":
    main()
