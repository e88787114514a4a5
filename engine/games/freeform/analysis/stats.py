"""What `facedown stats` says of freeform games."""

from collections.abc import Mapping
from typing import Any

from engine.core.words import percent
from engine.games.freeform.rules.transcript import plain
from engine.stats.intervals import wilson
from engine.stats.rates import chosen_rows
from engine.stats.source import Source


def summary(source: Source) -> dict[str, Any]:
    bids = source.query(f"SELECT pot, bid, count(*) FROM {chosen_rows('freeform_bids')} GROUP BY ALL ORDER BY ALL")
    ties = source.query(f"SELECT sum(bid_turns) AS turns, sum(tied) AS tied FROM {chosen_rows('freeform_games')}")
    cards = source.query(f"SELECT card, count(*) FROM {chosen_rows('freeform_cards')} GROUP BY ALL ORDER BY 2 DESC, 1")
    held = source.query(
        """
        SELECT power, count(*), count(*) FILTER (result = 'win'), count(*) FILTER (result = 'draw')
        FROM chosen_seats WHERE result IS NOT NULL AND power IS NOT NULL GROUP BY power ORDER BY power
        """
    )
    powers = {}
    for power, games, wins, draws in held.iter_rows():
        _, low, high = wilson(wins, games)
        powers[power] = {"games": games, "wins": wins, "draws": draws, "low": round(low, 4), "high": round(high, 4)}
    return {
        "ties": ties.fill_null(0).row(0, named=True),
        "powers": powers,
        "bids": [{"pot": pot and plain(pot), "bid": plain(bid), "count": n} for pot, bid, n in bids.iter_rows()],
        "cards": dict(cards.rows()),
    }


def tables(counted: Mapping[str, Any]) -> list[tuple[str, list[str], list[list[object]]]]:
    powers = [
        [name, p["games"], p["wins"], p["draws"], f"{percent(p['low'])} to {percent(p['high'])}"]
        for name, p in counted["powers"].items()
    ]
    ties = [list(counted["ties"].values())] if counted["ties"]["turns"] else []
    return [
        ("Ties", ["Turns with bids", "Tied"], ties),
        ("Powers", ["Power", "Games", "Wins", "Draws", "95% interval"], powers),
        ("Bids", ["Pot", "Bid", "Times"], [list(cell.values()) for cell in counted["bids"]]),
        ("Cards", ["Card", "Times played"], [list(pair) for pair in counted["cards"].items()]),
    ]
