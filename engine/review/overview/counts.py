"""The counts that `facedown stats` prints."""

from typing import Any

from engine.games.register import game_of
from engine.store import listing
from engine.store.selection import Selection


def stats(source: Selection) -> dict[str, Any]:
    census = listing.census(source.con, source.filter)
    return {
        "rules": source.rules.name,
        "games": census.games,
        "finished": census.finished,
        "drawn": census.drawn,
        "with_bots": census.with_bots,
        "bots_left_out": source.filter.bots_left_out,
        "left_out": census.left_out,
        **game_of(source.rules).counts.summary(source),
    }
