"""The table bot: fitted to the moves of the people in stored games, and asked what they would make of other rules."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from random import Random
from statistics import fmean

from duckdb import DuckDBPyConnection as Connection

from engine.core.choosing import TABLE_BOT, Move, Stint, Weights
from engine.core.errors import FacedownError
from engine.core.record import Moment, Record
from engine.core.referee import Seat
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.lab.forecasting import Crowd, Gauges
from engine.lab.running import Bench
from engine.review.overview import aimed_measures
from engine.stats.aims import Gauge
from engine.stats.choice_fit import Choice, Evidence, Posterior, Seen
from engine.stats.intervals import Estimate, student
from engine.stats.measures import Gap
from engine.stats.simulation import Match
from engine.store import rule_sets
from engine.store.loading import load_games

MOST_GAMES = 100
"""Only so many are read: the latest of the rule set itself, then of its parent, and so on."""
_GUESSES, _FEWEST_GUESSES, _MOST_GUESSES = 480, 6, 32
"""Guesses at a secret that nobody wrote down. The first is shared among the games."""
_PAIRS = 10
_MISFIT = 0.06
"""People choose in ways that no weights can copy, and more games do not mend that. This much is allowed for it: on
the arcsine scale for a share, which is 4 points at 15%, and else as a part of the value."""

_PEOPLES = """
    FROM games JOIN rule_sets USING (rule_set_id)
    WHERE list_contains($names, name) AND deleted_at IS NULL AND left_out IS NULL
      AND game_id IN (SELECT game_id FROM seats WHERE bot IS NULL)
"""


@dataclass(frozen=True, eq=False)
class TableCrowd(Crowd):
    """`stints` are what it learnt from, each with the number of its game in `records`."""

    records: Sequence[Record] = field(repr=False)
    stints: Sequence[tuple[int, Stint]] = field(repr=False)
    evidence: Evidence = field(repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TableCrowd) and self.weights == other.weights

    def __hash__(self) -> int:
        return hash(self.weights)

    @cached_property
    def posterior(self) -> Posterior:
        return self.evidence.fit()

    @cached_property
    def weights(self) -> Weights:
        return self.posterior.weights

    @property
    def games(self) -> int:
        return len({game for game, _ in self.stints})

    @property
    def moves(self) -> int:
        return sum(len(stint[0]) for _, stint in self.stints)

    @property
    def said(self) -> str:
        return f"bots that play as the people in your {count(self.games, 'game')} did"

    def match(self, rules: Rules) -> Match:
        return Match.among(rules, TABLE_BOT).like(self.weights)

    def forecast(self, rule_sets: Sequence[Rules], bench: Bench) -> list[Gauges]:
        """It takes three times as long as a glance."""
        glances = self.glance(rule_sets, bench)
        return self.widened([self.match(rules) for rules in rule_sets], glances, bench)

    def widened(self, matches: Sequence[Match], glances: Sequence[Gauges], bench: Bench) -> list[Gauges]:
        """The matches' measures, with intervals that also allow for other tables that could have played these games."""
        draws = self.posterior.draws(_PAIRS)
        others = [match.like(weights) for match in matches for weights in draws]
        played = replace(bench, games=max(bench.games // _PAIRS, 2)).play(others)
        found = iter(
            [aimed_measures.from_totals(match.rules, totals) for match, totals in zip(others, played, strict=True)]
        )
        by_match = [[next(found) for _ in draws] for _ in matches]
        return [
            {key: _widened(gauge, [other[key] for other in drawn]) for key, gauge in gauges.items()}
            for gauges, drawn in zip(glances, by_match, strict=True)
        ]


def _widened(gauge: Gauge, drawn: Sequence[Gauge]) -> Gauge:
    """A share is widened on the scale on which its noise is even, so that an interval near 0 leans away from it."""
    others = [other.estimate for other in drawn if other.estimate]
    if gauge.certain or not gauge.estimate or not others:
        return gauge
    bent = gauge.measure.share and not isinstance(gauge.measure, Gap)

    def scaled(estimate: Estimate) -> list[float]:
        return [math.asin(math.sqrt(min(max(end, 0), 1))) if bent else end for end in estimate]

    value, low, high = scaled(gauge.estimate)
    apart = fmean((at - value) ** 2 - ((top - bottom) / 4) ** 2 for at, bottom, top in map(scaled, others))
    reach = math.hypot(student(_PAIRS) * math.sqrt(max(apart, 0)), _MISFIT * (1 if bent else value))
    low, high = max(value - math.hypot(value - low, reach), 0), value + math.hypot(high - value, reach)
    if bent:
        low, high = math.sin(low) ** 2, math.sin(min(high, math.pi / 2)) ** 2
    value = gauge.estimate.value
    return gauge._replace(estimate=Estimate(value, min(low, value), max(high, value)))


def _moves(record: Record) -> Iterator[tuple[Seat, list[Move]]]:
    """Each person's moves, but for those that the sheet lacked and that could have been others."""
    found: dict[Seat, list[Move]] = {seat: [] for seat, player in enumerate(record.players) if not player.bot}
    state = game_of(record.rules).start(record.rules)
    for step in record.steps:
        need = state.need()
        for seat in need.seats if need and not need.chance else ():
            sure = record.marks.get(Moment(*step[:3], seat)) != "uncertain"
            if seat in found and sure and step.values.get(seat) is not None:
                found[seat].append(Move(state.view(seat), step.values[seat]))
        state = state.apply(step)
    yield from ((seat, moves) for seat, moves in found.items() if moves)


def fitted(records: Sequence[Record]) -> TableCrowd | None:
    """From games of one design, under any rules. None if no person in them had a choice to make."""
    if not records or not (part := game_of(records[0].rules).imitation):
        return None
    rng, guesses = Random(0), min(max(_GUESSES // len(records), _FEWEST_GUESSES), _MOST_GUESSES)
    stints = [
        (game, stint)
        for game, record in enumerate(records)
        for seat, moves in _moves(record)
        for stint in part.stints(record, seat, moves, guesses, rng)
        if any(len(move.view.options) > 1 for move in stint[0])
    ]
    seen = [
        Seen(game, [[Choice(part.features(view), view.options.index(made)) for view, made in moves] for moves in stint])
        for game, stint in stints
    ]
    return TableCrowd(TABLE_BOT, records, stints, Evidence(part.PRIORS, seen)) if stints else None


def _names(con: Connection, rules: Rules, alone: bool) -> list[str]:
    book = rule_sets.catalogue(con)
    rules = book.placed(rules)
    return [one.name for one in ([rules] if alone else book.lineage(rules))]


@dataclass(frozen=True)
class _Stored:
    games: tuple[tuple[int, str, object], ...]
    con: Connection = field(compare=False)


@lru_cache(maxsize=4)
def _fitted_to(stored: _Stored) -> TableCrowd | None:
    return fitted(list(load_games(stored.con, [game[0] for game in stored.games]).values()))


def table_crowd(con: Connection, rules: Rules, alone: bool = False) -> TableCrowd | None:
    """Fitted to people's games of a rule set and, unless `alone`, of those that it extends. The last few are kept."""
    games = con.execute(
        f"SELECT game_id, uid, stored_at {_PEOPLES} AND turns > 0 "
        f"ORDER BY list_position($names, name), games.date DESC NULLS LAST, game_id DESC LIMIT {MOST_GAMES}",
        {"names": _names(con, rules, alone)},
    ).fetchall()
    return _fitted_to(_Stored(tuple(sorted(games)), con))


def has_table(con: Connection, rules: Rules) -> bool:
    """Whether people's moves are stored for it to learn from. Nothing is fitted."""
    found = con.execute(f"SELECT 1 {_PEOPLES} AND turns > 0 LIMIT 1", {"names": _names(con, rules, False)}).fetchall()
    return bool(found and game_of(rules).imitation)


def why_no_table(con: Connection, rules: Rules, alone: bool = False) -> str:
    """For where `table_crowd` gives None."""
    if not game_of(rules).imitation:
        return f"There is no table bot for {rules.name}."
    names = _names(con, rules, alone)
    [(games,)] = con.execute(f"SELECT count(*) {_PEOPLES}", {"names": names}).fetchall()
    if games:
        have = "has a result" if games == 1 else "have results"
        return (
            f"The table bot learns from people's moves, and your {count(games, 'game')} of {listed(names, 'or')} "
            f"{have} but no moves. Next time, write down each card that is played."
        )
    return (
        f"The table bot learns from people's games, and none of {listed(names, 'or')} are stored. Import or play some."
    )


def needed_crowd(con: Connection, rules: Rules, alone: bool = False) -> TableCrowd:
    if crowd := table_crowd(con, rules, alone):
        return crowd
    raise FacedownError(why_no_table(con, rules, alone))
