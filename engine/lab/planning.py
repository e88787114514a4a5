"""How many games it takes to see a difference of a given size.

To see it means that its likely range leaves out “no difference”, in four playtests out of five.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import NormalDist
from typing import NamedTuple

import polars as pl

from engine.answers import plots
from engine.answers.finding import FEWEST_CLEAR, roughly
from engine.answers.sections import Chart, Figure, Section
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, number, percent
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import Experiment, Played
from engine.stats.intervals import FEWEST_GAMES, Tally, Z
from engine.stats.measures import Measure
from engine.stats.simulation import Match

_POWER = NormalDist().inv_cdf(0.8)
_PLENTY = 2000
_STEPS = (0.5, 0.75, 1, 1.5, 2, 3)
_PEOPLE = "your games"
_NOTE = (
    "With this many games, four playtests in five would show the difference. That is for one question, chosen "
    "beforehand. Pages that look at many things at once ask for more before they call one of them clear."
)


class Basis(NamedTuple):
    """How a measure varied over some games. Not all of them need count in it: a draw has no winner."""

    tally: Tally
    games: int


def games_against_mark(mark: float, rate: float) -> int:
    """To tell a rate of wins from the share that is known to be fair."""
    reach = Z * math.sqrt(mark * (1 - mark)) + _POWER * math.sqrt(rate * (1 - rate))
    return max(math.ceil((reach / (rate - mark)) ** 2), FEWEST_GAMES)


def games_on_each_side(measure: Measure, basis: Basis, size: float) -> int:
    """To tell two sets of games apart. A rate is taken to move toward the middle, where it is hardest to see."""
    tally, games = basis
    variance, now = tally.variance * games, tally.value
    if measure.share:
        then = min(now + size, 1) if now <= 0.5 else max(now - size, 0)
        trials = now * (1 - now) / variance if variance > 1e-12 else tally.n / games
        middle = (now + then) / 2
        reach = Z * math.sqrt(2 * middle * (1 - middle)) + _POWER * math.sqrt(now * (1 - now) + then * (1 - then))
        needed = (reach / size) ** 2 / trials
    else:
        needed = 2 * variance * ((Z + _POWER) / size) ** 2
    # The last term allows for a spread that the playtest must itself estimate.
    return max(math.ceil(needed + Z * Z / 4), FEWEST_GAMES)


def _evenings(games: int, evening: int) -> Figure:
    return Figure("Playtests", f"{math.ceil(games / evening):,}", f"of {count(evening, 'game')} each")


def _curve(axis: str, needs: Mapping[str, Callable[[float], int]], sizes: Sequence[float], scale: int) -> Chart:
    rows = [
        (
            round(scale * size, 4),
            basis,
            need(size),
            f"{number(scale * size, 2)}, going by {basis}\n{need(size):,} games",
        )
        for basis, need in needs.items()
        for size in sizes
    ]
    table = pl.DataFrame(rows, [axis, "Going by", "Games", "_hover"], orient="row")
    figure = plots.lines(table, axis, "Games", ",d", group="Going by" if len(needs) > 1 else None)
    caption = "Half the difference takes about four times the games."
    return Chart("plan-curve", "What if the difference is smaller, or larger?", caption, figure, table)


def plan_for_wins(rules: Rules, rate: float, evening: int, held: float = 1, drawn: float = 0) -> Section:
    """For a player, a seat or a power that may win too often. It takes part in the share `held` of games."""
    even = 1 / rules.seats
    if not even + 0.001 < rate <= 1:
        raise FacedownError(f"An even share is {percent(even)}. Give a win rate above that, and up to 100%.")
    if drawn >= 1:
        raise FacedownError("All these games are drawn, so no number of them would show who wins too often.")

    def needed(rate: float) -> int:
        return math.ceil(games_against_mark(even, rate) / (held * (1 - drawn)))

    games = needed(rate)
    answer = f"It takes about {games:,} games to tell a win rate of {percent(rate)} from an even {percent(even)}."
    visible = next((n for n in range(101) if n / 100 > even and needed(n / 100) <= evening), None)
    lost = [f"it is held in {percent(held)} of games"] * (held < 1) + [f"{percent(drawn)} are drawn"] * (drawn > 0)
    figures = [
        Figure("Games", f"{games:,}", "; ".join([f"{games_against_mark(even, rate):,} must count", *lost])),
        _evenings(games, evening),
        Figure(
            "Least win rate that one playtest shows", f"{visible}%" if visible else "–", f"in {count(evening, 'game')}"
        ),
    ]
    sizes = [size for step in _STEPS if even + (size := step * (rate - even)) <= 1]
    needs = {"an even share": lambda size: needed(even + size)}
    chart = _curve("Percentage points above an even share", needs, sizes, 100)
    return Section("plan", "How many games will it take?", answer, figures, [chart], [_NOTE])


def plan_for_change(
    rules: Rules, measure: Measure, size: float, evening: int, bots: Sequence[str], people: Basis | None = None
) -> Experiment:
    """For a change in a measure. How much it varies is taken from bots, and from people if they played enough."""
    if not 0 < size <= (0.5 if measure.share else math.inf):
        raise FacedownError("Give a difference above 0, and for a rate of at most 50 percentage points.")
    matches = {bot: Match.among(rules, bot)._replace(most=_PLENTY) for bot in bots}
    amount = f"{number(100 * size)} percentage points" if measure.share else number(size, 2)
    question, what = "How many games will it take?", f"a change of {amount} in “{ex.lower(measure.label)}”"

    def conclude(played: Played) -> list[Section]:
        bases = {
            f"{bot} bots": Basis(played[match][measure.key], played[match].games) for bot, match in matches.items()
        }
        if people and people.tally.games >= FEWEST_CLEAR:
            bases = {_PEOPLE: people, **bases}
        bases = {name: basis for name, basis in bases.items() if basis.tally.games >= FEWEST_GAMES}
        if not bases:
            return [Section("plan", question, "These bots' games never have this measure, so they cannot say.")]
        needs = {name: partial(games_on_each_side, measure, basis) for name, basis in bases.items()}
        needed = {name: roughly(need(size)) for name, need in needs.items()}
        games = max(needed.values())
        guide = next(name for name, n in needed.items() if n == games)
        answer = f"To see {what}, plan on about {games:,} games before the change and {games:,} after."
        if len(set(needed.values())) > 1:
            answer += f" That is the most cautious figure, going by {guide}; the lowest is {min(needed.values()):,}."
        figures = [
            _evenings(2 * games, evening),
            *(
                Figure(
                    f"Going by {name}", f"{n:,}", f"games on each side; now {measure.shown(bases[name].tally.value)}"
                )
                for name, n in needed.items()
            ),
        ]
        sizes = [size * step for step in _STEPS if not measure.share or size * step <= 0.5]
        axis = "Difference, in percentage points" if measure.share else "Difference"
        return [
            Section(
                "plan", question, answer, figures, [_curve(axis, needs, sizes, 100 if measure.share else 1)], [_NOTE]
            )
        ]

    return Experiment(list(matches.values()), conclude)
