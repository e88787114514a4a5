"""How often the findings cry wolf at a fair game, and how often they catch an unfair one.

Bots play each evening under the referee. It is stored as a playtest, and judged as the overview judges it.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.answers.fairness import favoured_power, favoured_seat, powers_of
from engine.answers.findings import Finding
from engine.core.record import Player, Record
from engine.core.referee import play_out
from engine.core.rules import Rules
from engine.games.auction.rules.keys import AuctionRules
from engine.games.register import game_of
from engine.games.rulebook import built_in
from engine.review.compare import compare
from engine.review.findings import findings
from engine.stats.intervals import wilson
from engine.store.database import Store
from engine.store.saving import add_games
from engine.store.selection import Filter, Selection

SHORT, LONG, RUN = 8, 50, 100
_STORED_TOGETHER = 2000
"""An even number of evenings, since each is compared with the one before."""


class Table(NamedTuple):
    """With `seated`, those bots keep their seats. Otherwise each game draws its own from the sample games' bots."""

    rules: Rules
    seated: tuple[str, ...] = ()


def tilted(*values: int) -> Rules:
    """Mana, with fire on every one-symbol card of these values."""
    mana = built_in()["mana"]
    assert isinstance(mana, AuctionRules)
    cards = [
        f"{card.value} fire" if len(card.symbols) == 1 and card.value in values else str(card) for card in mana.deck
    ]
    return mana.changed({"name": "tilted", "cards": cards})


FAIR = {
    "mana": Table(built_in()["mana"]),
    "mana-lopsided": Table(built_in()["mana"], ("raiser", "random")),
    "waves": Table(built_in()["waves"]),
    "mana-3p": Table(built_in()["mana-3p"]),
}
UNFAIR = {"tilted": Table(tilted(5, 1)), "tilted-random": Table(tilted(5, 3), ("random", "random"))}


def _play(table: Table, rng: Random, session: str) -> Record:
    game = game_of(table.rules)
    kinds = table.seated or rng.sample(game.sample_bots, table.rules.seats)
    steps, state = play_out(game.start(table.rules), [game.bot(kind) for kind in kinds], rng)
    names = [f"{kind} {seat}" if table.seated else kind for seat, kind in enumerate(kinds)]
    return Record("1", tuple(map(Player, names, kinds)), steps, state, session)


def evenings(table: Table, times: int, sizes: Sequence[int], seed: str) -> Iterator[tuple[int, Selection]]:
    """Each evening, after each of `sizes` games."""
    rng, together = Random(seed), max(_STORED_TOGETHER // sizes[-1], 1)
    for done in range(0, times, together):
        batch = range(done, min(done + together, times))
        records = [
            _play(table, rng, f"{evening} to {next(size for size in sizes if game < size)}")
            for evening in batch
            for game in range(sizes[-1])
        ]
        with tempfile.TemporaryDirectory() as folder:
            store = Store(Path(folder) / "evenings.duckdb")
            with store.write() as con:
                add_games(con, records)
            with store.read() as con:
                for evening in batch:
                    for at, size in enumerate(sizes, 1):
                        parts = tuple(f"{evening} to {part}" for part in sizes[:at])
                        yield size, Selection(con, Filter(table.rules, parts))


def fairness(source: Selection, checked: bool) -> list[Finding]:
    """The findings about powers and seats. The whole list takes ten times as long, so it only checks a few."""
    found = [favoured_seat(source), *([favoured_power(source)] if powers_of(source.rules) else [])]
    if checked:
        listed = {one.topic: one.strength for one in findings(source) if one.topic in ("powers", "seats")}
        if listed != {one.topic: one.strength for one in found}:
            raise SystemExit("The overview's findings differ from those measured here.")
    return found


def _share(hits: int, times: int) -> str:
    rate, low, high = wilson(hits, times)
    return f"{hits}/{times} = {rate:.1%} ({low:.1%} to {high:.1%})"


def fair(name: str, table: Table, times: int, seed: int) -> None:
    counts: dict[int, Counter[str]] = {SHORT: Counter(), LONG: Counter()}
    unpaired: dict[int, Filter] = {}
    for at, (size, source) in enumerate(evenings(table, times, (SHORT, LONG), f"{name} {seed}")):
        found = fairness(source, checked=at % 100 < 2)
        for strength in ("clear", "hint"):
            counts[size][strength] += any(one.strength == strength for one in found)
        if before := unpaired.pop(size, None):
            rows = compare(source.con, before, source.filter).rows
            counts[size]["differ"] += any(row.strength == "clear" for row in rows)
        else:
            unpaired[size] = source.filter
    for size, seen in counts.items():
        print(f"{name}, fair evenings of {size} games")
        print(f"  a clear finding about powers or seats: {_share(seen['clear'], times)}")
        print(f"  a hint about them:                     {_share(seen['hint'], times)}")
        print(f"  two evenings clearly differ:           {_share(seen['differ'], times // 2)}", flush=True)


def unfair(name: str, table: Table, times: int, seed: int) -> None:
    seen: Counter[str] = Counter()
    for at, (_, source) in enumerate(evenings(table, times, (RUN,), f"{name} {seed}")):
        power = fairness(source, checked=at % 50 == 0)[1]
        seen["found"] += power.strength == "clear" and power.text.startswith("Fire is favoured")
        sql = "SELECT count(*) FILTER (result = 'win'), count(*) FROM chosen_seats WHERE power = 'fire'"
        wins, games = source.query(sql).row(0)
        seen.update(wins=wins, games=games)
    print(f"{name}, runs of {RUN} games")
    print(f"  fire's games that it won:    {_share(seen['wins'], seen['games'])}")
    print(f"  fire found clearly favoured: {_share(seen['found'], times)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"only these: {', '.join([*FAIR, *UNFAIR])}")
    parser.add_argument("--evenings", type=int, default=1000, help="fair evenings at each table")
    parser.add_argument("--runs", type=int, default=300, help="runs with each unfair deck")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.tables) - {*FAIR, *UNFAIR}:
        parser.error(f"there is no table called {min(unknown)}")
    for name in options.tables or [*FAIR, *UNFAIR]:
        if name in FAIR:
            fair(name, FAIR[name], options.evenings, options.seed)
        else:
            unfair(name, UNFAIR[name], options.runs, options.seed)


if __name__ == "__main__":
    main()
