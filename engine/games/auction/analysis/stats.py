"""What `facedown stats` says of auction games."""

from collections.abc import Mapping
from typing import Any

from engine.stats.rates import by_power, chosen_rows, power_table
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
    return {"ties": ties.fill_null(0).row(0, named=True), "powers": by_power(source), "bids": bids.to_dicts()}


def tables(counted: Mapping[str, Any]) -> list[tuple[str, list[str], list[list[object]]]]:
    """A summary as titled tables, each with its headers and rows."""
    cells = {(cell["pot"], cell["bid"]): cell["count"] for cell in counted["bids"]}
    pots, bids = sorted({pot for pot, _ in cells}), sorted({bid for _, bid in cells})
    return [
        ("Ties", ["Turns", "Tied", "Longest chain", "Cards discarded"], [list(counted["ties"].values())]),
        power_table(counted["powers"]),
        (
            "Times each bid was made, by the pot's face value",
            ["Pot", *map(str, bids)],
            [[pot, *(cells.get((pot, bid)) for bid in bids)] for pot in pots],
        ),
    ]
