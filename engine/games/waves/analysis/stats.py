"""What `facedown stats` says of Waves."""

from collections.abc import Mapping
from typing import Any, cast

from engine.games.waves.rules.keys import WavesRules
from engine.stats.source import Source


def summary(source: Source) -> dict[str, Any]:
    totals = source.query(
        "SELECT sum(rounds), sum(void_rounds), sum(waves), sum(tied) FROM waves_games SEMI JOIN chosen USING (game_id)"
    )
    rounds, void, waves, tied = totals.fill_null(0).row(0)
    kinds = cast(WavesRules, source.rules).kinds
    modifiers = {kind: {"played": 0, "effective": 0, "blocked": 0, "no_effect": 0} for kind in kinds}
    played = source.query("SELECT kind, effect, count(*) FROM modifiers SEMI JOIN chosen USING (game_id) GROUP BY ALL")
    for kind, effect, times in played.iter_rows():
        modifiers[kind]["played"] += times
        modifiers[kind][effect] += times
    return {"rounds": {"played": rounds, "void": void}, "ties": {"waves": waves, "tied": tied}, "modifiers": modifiers}


def tables(counted: Mapping[str, Any]) -> list[tuple[str, list[str], list[list[object]]]]:
    """A summary as titled tables, each with its headers and rows."""
    rows = [[kind, *counts.values()] for kind, counts in counted["modifiers"].items()]
    return [("Modifiers", ["Modifier", "Played", "Effective", "Blocked", "No effect"], rows)]
