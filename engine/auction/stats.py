"""What `facedown stats` says of auction games."""

from typing import Any

from engine.core.intervals import wilson
from engine.core.source import Source


def summary(source: Source) -> dict[str, Any]:
    bids = source.query(
        "SELECT pot, bid, count(*) AS count FROM bids SEMI JOIN chosen USING (game_id) GROUP BY ALL ORDER BY ALL"
    )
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
