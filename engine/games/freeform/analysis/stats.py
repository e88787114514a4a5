"""What `facedown stats` says of freeform games."""

from collections.abc import Mapping
from typing import Any

from engine.games.freeform.rules.transcript import plain
from engine.stats.rates import by_power, chosen_rows, power_table
from engine.stats.source import Source


def summary(source: Source) -> dict[str, Any]:
    bids = source.query(f"SELECT pot, bid, count(*) FROM {chosen_rows('freeform_bids')} GROUP BY ALL ORDER BY ALL")
    ties = source.query(f"SELECT sum(bid_turns) AS turns, sum(tied) AS tied FROM {chosen_rows('freeform_games')}")
    cards = source.query(f"SELECT card, count(*) FROM {chosen_rows('freeform_cards')} GROUP BY ALL ORDER BY 2 DESC, 1")
    return {
        "ties": ties.fill_null(0).row(0, named=True),
        "powers": by_power(source),
        "bids": [{"pot": pot and plain(pot), "bid": plain(bid), "count": n} for pot, bid, n in bids.iter_rows()],
        "cards": dict(cards.rows()),
    }


def tables(counted: Mapping[str, Any]) -> list[tuple[str, list[str], list[list[object]]]]:
    ties = [list(counted["ties"].values())] if counted["ties"]["turns"] else []
    return [
        ("Ties", ["Turns with bids", "Tied"], ties),
        power_table(counted["powers"]),
        ("Bids", ["Pot", "Bid", "Times"], [list(cell.values()) for cell in counted["bids"]]),
        ("Cards", ["Card", "Times played"], [list(pair) for pair in counted["cards"].items()]),
    ]
