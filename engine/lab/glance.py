"""A first look at a change: a second or two of games between bots, under the old rules and the new."""

from collections.abc import Mapping

from engine.core.rule_set_notes import Forecast
from engine.core.rules import Rules
from engine.games.register import simulator_of
from engine.lab.running import Bench
from engine.lab.watching import Watch, unwatched
from engine.review.overview.aimed_measures import from_totals
from engine.stats.aims import Gauge
from engine.stats.movement import did_it_move
from engine.stats.simulation import Match, Totals

_COMPILED, _PLAIN = 6000, 100
"""Games for each kind of bot, with a kernel and without."""


def gauges(rules: Rules, watch: Watch = unwatched) -> dict[str, Gauge]:
    """The usual bots, apart from random play, each at a table of its own kind, in equal parts."""
    simulator = simulator_of(rules)
    matches = [Match.among(rules, bot) for bot in simulator.usual_bots(rules) if bot != "random"]
    games = _COMPILED if all(map(simulator.has_kernel, matches)) else _PLAIN
    return from_totals(rules, sum(Bench(games, threads=1, watch=watch).play(matches), Totals()))


def forecast(before: Mapping[str, Gauge], after: Mapping[str, Gauge]) -> dict[str, Forecast]:
    """For each measure that both have."""
    found = {}
    for key, new in after.items():
        old = before[key].value if key in before else None
        if old is not None and new.value is not None:
            ends = new.estimate[1:] if new.estimate and not new.certain else (new.value, new.value)
            found[key] = Forecast(old, new.value, *ends)
    return found


def moves(before: Gauge, after: Gauge) -> bool:
    """Whether the two are further apart than the luck of the simulation explains, and by enough to show."""
    return before.shown != after.shown and did_it_move(before, after).strength in ("clear", "certain")
