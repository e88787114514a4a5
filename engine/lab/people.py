"""The designer's own games, beside the range that bots give in as many games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.answers.sections import Chart, Figure, Section
from engine.core.choosing import TABLE_BOT
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import game_of, studies_of
from engine.lab import experiment as ex
from engine.lab.experiment import Axes, Experiment, Played, Point
from engine.stats.intervals import FEWEST_CLEAR, FEWEST_GAMES, Estimate, Tally
from engine.stats.measures import Measure, tally_measures
from engine.stats.movement import LIKELY
from engine.stats.simulation import Match
from engine.stats.source import Source

_PLENTY, _WATCHED = 100_000, 500
RANGES = "Here a whisker is the range in which a kind of bot lands 95 times in 100, over as few games as you played."
Tallies = Mapping[Measure, Tally]


def tallied(source: Source) -> dict[Measure, Tally]:
    """What bots can be asked too, and these games have."""
    game = game_of(source.rules)
    measures = [m for m in game.measures(source.rules) if m.given_by == "games"]
    measures += studies_of(source.rules).habits(source.rules)
    found = tally_measures(source, game.summary_table, measures)
    return {measure: found[measure.key] for measure in measures if found[measure.key].games}


def range_of(measure: Measure, bots: Tally, people: Tally, tail: float = LIKELY) -> Estimate:
    """The bots' figure, and the range in which it falls over only as many games as the people played.

    Few games give a lopsided range, so it is binomial for a rate with one trial a game, and otherwise beta or gamma
    with the bots' mean and spread, widened by half a count. The bots' own uncertainty is added.
    """
    from scipy import stats  # Slow to import.

    mean, ends = bots.value, (tail, 1 - tail)
    if measure.share and bots.n == bots.games and people.n == people.games:
        counts = stats.betabinom.ppf(ends, people.games, bots.x + 0.5, bots.n - bots.x + 0.5)
        low, high = (float(end) / people.games for end in counts)
        return Estimate(mean, min(low, mean), max(high, mean))
    variance = bots.variance * (1 + bots.n / people.n)
    if variance < 1e-12 or mean <= 0:
        return Estimate(mean, mean, mean)
    if measure.share:
        trials = max(mean * (1 - mean) / variance - 1, 1e-3)
        low, high = map(float, stats.beta.ppf(ends, mean * trials, (1 - mean) * trials))
    else:
        low, high = map(float, stats.gamma.ppf(ends, mean**2 / variance, scale=variance / mean))
    low, high = max(low - 0.5 / people.n, 0), high + 0.5 / people.n
    return Estimate(mean, low, min(high, 1) if measure.share else high)


class Overlay(NamedTuple):
    """One measure. `likely` and `sure` are each bot's range, alone and allowing for all the measures looked at."""

    measure: Measure
    people: Tally
    likely: Mapping[str, Estimate]
    sure: Mapping[str, Estimate]

    def outside(self, ranges: Mapping[str, Estimate]) -> list[str]:
        value = self.people.value
        return [bot for bot, (_, low, high) in ranges.items() if not low - 1e-9 <= value <= high + 1e-9]

    @property
    def strength(self) -> int:
        """2 if the people are clearly unlike every bot, 1 if perhaps, else 0."""
        if self.people.games < FEWEST_GAMES or len(self.outside(self.likely)) < len(self.likely):
            return 0
        return 1 + (len(self.outside(self.sure)) == len(self.sure) and self.people.games >= FEWEST_CLEAR)

    @property
    def told(self) -> str:
        shown, own = self.measure.shown, self.people.value
        bot, near = min(self.likely.items(), key=lambda figure: abs(figure[1].value - own))
        return f"“{ex.lower(self.measure.label)}” is {shown(own)}, and the nearest bot, {bot}, has {shown(near.value)}"

    def charts(self, games: Mapping[str, int]) -> list[Chart]:
        measure, people = self.measure, self.people
        shown, outside = measure.shown, self.outside(self.likely)
        dots = [
            Point(bot, "", span, games[bot], f"{shown(span.value)}; in as few games, {measure.ends(span)}")
            for bot, span in self.likely.items()
        ]
        inside = [bot for bot in self.likely if bot not in outside]
        verdict = (f"like {listed(inside) if outside else 'every bot'}", "perhaps unlike every bot", "unlike every bot")
        title = f"{measure.label}: {verdict[self.strength] if people.games >= FEWEST_GAMES else 'too few games'}"
        caption = f"Your games: {shown(people.value)} ({measure.detail(people)})."
        axes = Axes("Bots", measure.label, share=measure.share)
        key = f"people-{measure.key}".replace(":", "-")
        return ex.chart(key, title, caption, axes, dots, (people.value, "Your games"))


def overlays(people: Tallies, bots: Mapping[str, Mapping[str, Tally]]) -> list[Overlay]:
    """The strongest first. A measure that is the same for everybody in every game is left out."""
    found = []
    for measure, own in people.items():
        theirs = {
            bot: t for bot, tallies in bots.items() if (t := tallies.get(measure.key)) and t.games >= FEWEST_GAMES
        }
        likely, sure = (
            {bot: range_of(measure, tally, own, tail) for bot, tally in theirs.items()}
            for tail in (LIKELY, LIKELY / len(people))
        )
        if any(abs(end - own.value) > 1e-9 for span in likely.values() for end in span):
            found.append(Overlay(measure, own, likely, sure))
    return sorted(found, key=lambda overlay: (-overlay.strength, -len(overlay.outside(overlay.likely))))


def people_against_bots(rules: Rules, people: Tallies, bots: Sequence[str]) -> Experiment:
    """The table bot is left out: it was fitted to these very people, so it would always be like them."""
    if not (bots := [bot for bot in bots if bot != TABLE_BOT]):
        raise FacedownError("Choose at least one kind of bot.")
    count_habits = studies_of(rules).count_habits
    matches = {
        bot: (match._replace(most=_PLENTY), match.observed(count_habits, _WATCHED))
        for bot in bots
        for match in [Match.among(rules, bot)]
    }

    def conclude(played: Played) -> list[Section]:
        tallies = {bot: {**played[usual].tallies, **played[habits].tallies} for bot, (usual, habits) in matches.items()}
        found, games = overlays(people, tallies), max((tally.games for tally in people.values()), default=0)
        misses = {bot: sum(bot in overlay.outside(overlay.likely) for overlay in found) for bot in bots}
        figures = [
            Figure(f"Like the {bot} bot", f"{len(found) - missed} of {len(found)}", "measures are in its range")
            for bot, missed in sorted(misses.items(), key=lambda item: item[1])
            if games >= FEWEST_GAMES
        ]
        sizes = {bot: played[matches[bot][0]].games for bot in bots}
        charts = [chart for overlay in found for chart in overlay.charts(sizes)]
        return [Section("people", "Where do people play otherwise?", _answer(found, games), figures, charts, [RANGES])]

    return Experiment([match for pair in matches.values() for match in pair], conclude)


def _answer(found: Sequence[Overlay], games: int) -> str:
    if games < FEWEST_GAMES:
        return f"From {count(games, 'game')} there is no verdict yet. The charts show your figures beside the bots'."
    clear, hints = ([overlay.told for overlay in found if overlay.strength == level] for level in (2, 1))
    if clear:
        return f"People clearly play unlike every bot. In your {games:,} games, {'; '.join(clear[:3])}."
    if hints:
        return f"Nowhere clearly. In your {games:,} games, {'; '.join(hints[:3])}. That could be luck."
    return f"Nowhere that {games:,} games can show: on every measure, some kind of bot could have played them."
