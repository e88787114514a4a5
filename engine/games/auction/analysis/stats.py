"""What `facedown stats` says of auction games."""

from collections.abc import Mapping
from typing import Any

from engine.core.words import percent
from engine.stats.intervals import wilson
from engine.stats.rates import chosen_rows
from engine.stats.source import Source


def summary(source: Source) -> dict[str, Any]:
    bids = source.query(f"SELECT pot, bid, count(*) AS count FROM {chosen_rows('bids')} GROUP BY ALL ORDER BY ALL")
    ties = source.query(
        """
        SELECT sum(turns) AS turns, sum(tied) AS tied, max(longest_chain) AS longest_chain,
               sum(cards_discarded) AS cards_discarded
        FROM chosen JOIN auction_games USING (game_id)
        """
    )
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
    return {"ties": ties.fill_null(0).row(0, named=True), "powers": powers, "bids": bids.to_dicts()}


def tables(counted: Mapping[str, Any]) -> list[tuple[str, list[str], list[list[object]]]]:
    """A summary as titled tables, each with its headers and rows."""
    cells = {(cell["pot"], cell["bid"]): cell["count"] for cell in counted["bids"]}
    pots, bids = sorted({pot for pot, _ in cells}), sorted({bid for _, bid in cells})
    powers = [
        [
            name,
            p["games"],
            p["wins"],
            p["draws"],
            percent(p["wins"] / p["games"]),
            f"{percent(p['low'])} to {percent(p['high'])}",
        ]
        for name, p in counted["powers"].items()
    ]
    return [
        ("Ties", ["Turns", "Tied", "Longest chain", "Cards discarded"], [list(counted["ties"].values())]),
        ("Powers", ["Power", "Games", "Wins", "Draws", "Won", "95% interval"], powers),
        (
            "Times each bid was made, by the pot's face value",
            ["Pot", *map(str, bids)],
            [[pot, *(cells.get((pot, bid)) for bid in bids)] for pot in pots],
        ),
    ]
