"""Every bot against every other, in every seat."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import hypot
from statistics import fmean

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Section
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, listed, percent
from engine.games.register import game_of, simulator_of
from engine.lab import experiment as ex
from engine.lab.experiment import WINS, Axes, Experiment, Played, Point
from engine.stats.intervals import Estimate, Tally
from engine.stats.movement import LIKELY, passes
from engine.stats.simulation import Match

Shares = Mapping[tuple[str, str], Tally]
"""How one bot fared when another kind had the other seats."""


def entrants(rules: Rules) -> list[str]:
    """The bots that take part unless others are chosen."""
    game = game_of(rules)
    return [bot for bot in game.bots if bot not in simulator_of(rules).slow_bots()]


def tournament(rules: Rules, bots: Sequence[str]) -> Experiment:
    if len(bots := list(dict.fromkeys(bots))) < 2:
        raise FacedownError("A tournament takes at least two kinds of bot. Choose more.")
    seats = range(rules.seats)
    tallied = [f"share:{seat}" for seat in seats]
    matches = {
        pair: [Match.against(rules, *pair, seat).only(*tallied) for seat in seats] for pair in permutations(bots, 2)
    }

    def conclude(played: Played) -> list[Section]:
        shares = {
            pair: sum((played[match][f"share:{seat}"] for seat, match in enumerate(rotated)), Tally())
            for pair, rotated in matches.items()
        }
        return [_standings(rules, bots, shares)]

    return Experiment([match for rotated in matches.values() for match in rotated], conclude)


def _beaten(bots: Sequence[str], shares: Shares, even: float) -> dict[str, list[str]]:
    """Whom each bot beats. At a larger table both of a pair may gain by being the odd one out: then neither does."""
    tail = LIKELY / len(shares)
    ahead = {
        pair for pair, tally in shares.items() if tally.value > even + 0.01 and passes(WINS, tally, even, True, tail)
    }
    return {bot: [other for other in bots if (bot, other) in ahead and (other, bot) not in ahead] for bot in bots}


def _circles(beats: Mapping[str, Sequence[str]]) -> list[tuple[str, ...]]:
    """The shortest rings in which each bot beats the next."""
    for length in range(3, len(beats) + 1):
        rings = [
            ring
            for ring in permutations(beats, length)
            if ring[0] == min(ring) and all(ring[at] in beats[ring[at - 1]] for at in range(length))
        ]
        if rings:
            return rings
    return []


def _answer(overall: Sequence[Point], beats: Mapping[str, Sequence[str]]) -> str:
    leader, ranking = str(overall[0].name), ", ".join(f"{dot.name} {percent(dot.estimate.value)}" for dot in overall)
    betters = [bot for bot, losers in beats.items() if leader in losers]
    if rulers := [bot for bot, losers in beats.items() if len(losers) == len(beats) - 1]:
        top = f"Yes. The {rulers[0]} bot dominates: it beats every other"
        top += "." if leader in rulers else f", though {leader} wins more games."
    elif not any(beats.values()):
        top = "Hardly: no bot clearly beats another."
    else:
        but = f"loses to {listed(betters)}" if betters else "does not clearly beat every other"
        top = f"No. The {leader} bot tops the ranking, but {but}."
    top += f" By games won, the ranking is {ranking}."
    if not (rings := _circles(beats)):
        return top
    told = [f"{ring[0]} beats {', which beats '.join((*ring[1:], ring[0]))}" for ring in rings[:3]]
    return f"{top} There {'is a circle' if len(rings) == 1 else f'are {len(rings)} circles'}: {'; '.join(told)}."


def _overall(bot: str, tallies: Sequence[Tally]) -> Point:
    """Each opponent counts the same, though quick bots get through more games."""
    spans, games = [tally.share() for tally in tallies], sum(tally.games for tally in tallies)
    mean = fmean(span.value for span in spans)
    low = mean - hypot(*(span.value - span.low for span in spans)) / len(spans)
    high = mean + hypot(*(span.high - span.value for span in spans)) / len(spans)
    detail = f"{WINS.shown(mean)} over {count(games, 'game')}; likely {WINS.shown(low)} to {WINS.shown(high)}"
    return Point(bot, "", Estimate(mean, low, high), games, detail)


def _standings(rules: Rules, bots: Sequence[str], shares: Shares) -> Section:
    even = 1 / rules.seats
    overall = {bot: _overall(bot, [shares[bot, other] for other in bots if other != bot]) for bot in bots}
    ranked = sorted(bots, key=lambda bot: -overall[bot].estimate.value)
    beats, dots = _beaten(ranked, shares, even), [overall[bot] for bot in ranked]
    caption = "Its average over all opponents, so this depends on who else took part."
    wins = ex.chart(
        "tournament-wins", "Who wins most?", caption, Axes("Bot", WINS.label), dots, (even, "An even share")
    )
    charts = [*wins, _matrix(ranked, shares, beats)]
    notes = ["Each bot took every seat in turn. A draw is an equal part of a win."]
    if rules.seats > 2:
        notes.append(
            f"With {rules.seats} seats, a row's bot plays alone against the column's kind in all other seats, and an "
            f"even share is {percent(even)}. Bots that think alike tie with each other, so both of a pair may do "
            "well alone. Then neither is said to beat the other."
        )
    return Section(
        "tournament", "Does one way of playing beat all others?", _answer(dots, beats), (), charts, (), notes
    )


def _matrix(ranked: Sequence[str], shares: Shares, beats: Mapping[str, Sequence[str]]) -> Chart:
    rows: list[tuple[object, ...]] = []
    for bot in reversed(ranked):
        for other in ranked:
            if tally := shares.get((bot, other)):
                hover = f"{bot} against {other}\n{WINS.shown(tally.value)}: {WINS.detail(tally)}"
                text = f"{tally.value:.0%}{'*' if other in beats[bot] else ''}"
                rows.append((bot, other, *tally.share(), tally.games, other in beats[bot], text, hover))
            else:
                rows.append((bot, other, None, None, None, 0, False, "", f"{bot} does not play itself"))
    columns = ["Bot", "Opponent", WINS.label, "Low", "High", "Games", "Beats it", "_text", "_hover"]
    table = pl.DataFrame(rows, columns, orient="row")
    figure = plots.heat(table, "Opponent", "Bot", WINS.label, "_text", most=1)
    caption = "How often the row's bot wins against the column's. A star marks a lead that chance cannot explain."
    return Chart("tournament-matrix", "Who beats whom?", caption, figure, table.filter(pl.col("Games") > 0))
