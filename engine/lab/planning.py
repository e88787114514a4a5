"""How many games it takes to see a difference of a given size, in four playtests out of five."""

import math
from collections.abc import Callable, Sequence

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Figure, Section
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, number, percent
from engine.lab.experiment import WINS, Experiment, Played, lower
from engine.stats.intervals import FEWEST_CLEAR, FEWEST_GAMES, Tally
from engine.stats.measures import Measure
from engine.stats.movement import games_to_pass, games_to_show, roughly
from engine.stats.simulation import Match

_PLENTY = 2000
_STEPS = (0.5, 0.75, 1, 1.5, 2, 3)
_QUESTION = "How many games will it take?"
_NOTE = "With this many games, four playtests in five would show it. That is for one question, chosen beforehand."


def _evenings(games: int, evening: int) -> Figure:
    return Figure("Playtests", f"{math.ceil(games / evening):,}", f"of {count(evening, 'game')} each")


def _curve(need: Callable[[float], int], size: float, most: float, share: bool) -> Chart:
    axis, scale = ("Difference, in percentage points", 100) if share else ("Difference", 1)
    needs = {round(scale * step * size, 4): need(step * size) for step in _STEPS if step * size <= most}
    rows = [(at, games, f"{number(at, 2)}\n{games:,} games") for at, games in needs.items()]
    table = pl.DataFrame(rows, [axis, "Games", "_hover"], orient="row")
    figure, caption = plots.lines(table, axis, "Games", ",d"), "Half the difference takes about four times the games."
    return Chart("plan-curve", "What if the difference is smaller, or larger?", caption, figure, table)


def plan_for_wins(rules: Rules, rate: float, evening: int, held: float = 1, drawn: float = 0) -> Section:
    """For a player, a seat or a power that may win too often. It takes part in the share `held` of games."""
    even = 1 / rules.seats
    if not even + 0.001 < rate <= 1:
        raise FacedownError(f"An even share is {percent(even)}. Give a win rate above that, and up to 100%.")
    if drawn >= 1:
        raise FacedownError("All these games are drawn, so no number of them would show who wins too often.")

    def needed(edge: float) -> int:
        return math.ceil(games_to_pass(WINS, even, even + edge) / (held * (1 - drawn)))

    games, counted = needed(rate - even), games_to_pass(WINS, even, rate)
    answer = f"It takes about {games:,} games to tell a win rate of {percent(rate)} from an even {percent(even)}."
    lost = [f"it is held in {percent(held)} of games"] * (held < 1) + [f"{percent(drawn)} are drawn"] * (drawn > 0)
    figures = [Figure("Games", f"{games:,}", "; ".join([f"{counted:,} must count", *lost])), _evenings(games, evening)]
    return Section("plan", _QUESTION, answer, figures, [_curve(needed, rate - even, 1 - even, True)], [_NOTE])


def games_on_each_side(measure: Measure, like: Tally, games: int, size: float) -> int:
    """`like` is from so many `games`, not all of which need count in it. A rate is taken to move toward the middle."""
    after = like.value - size if measure.share and like.value > 0.5 else like.value + size
    return roughly(games_to_show(measure, like.value, after, like) * games / like.games)


def plan_for_change(
    rules: Rules, measure: Measure, size: float, evening: int, bots: Sequence[str], people: tuple[Tally, int]
) -> Experiment:
    """How much the measure varies is taken from bots, and from `people` if they played enough."""
    most = 0.5 if measure.share else math.inf
    if not 0 < size <= most:
        raise FacedownError("Give a difference above 0, and for a rate of at most 50 percentage points.")
    matches = {f"{bot} bots": Match.among(rules, bot)._replace(most=_PLENTY) for bot in bots}
    amount = f"{number(100 * size)} percentage points" if measure.share else number(size, 2)

    def conclude(played: Played) -> list[Section]:
        bases = {name: (played[match][measure.key], played[match].games) for name, match in matches.items()}
        bases |= {"your games": people} if people[0].games >= FEWEST_CLEAR else {}
        needed = {
            name: games_on_each_side(measure, *one, size) for name, one in bases.items() if one[0].games >= FEWEST_GAMES
        }
        if not needed:
            return [Section("plan", _QUESTION, "These bots' games never have this measure, so they cannot say.")]
        guide = max(needed, key=needed.__getitem__)
        games, lowest = needed[guide], min(needed.values())
        answer = (
            f"To see a change of {amount} in “{lower(measure.label)}”, plan on about {games:,} games before the "
            f"change and {games:,} after."
        )
        if lowest < games:
            answer += f" That is the most cautious figure, going by {guide}; the lowest is {lowest:,}."
        chart = _curve(lambda size: games_on_each_side(measure, *bases[guide], size), size, most, measure.share)
        return [Section("plan", _QUESTION, answer, [_evenings(2 * games, evening)], [chart], [_NOTE])]

    return Experiment(list(matches.values()), conclude)
