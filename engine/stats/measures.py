"""The register of measures. An entry holds its computation, its words and its default line.

Findings, charts, Compare, the lab and advice all read it. A game fits the entries to a rule set, and adds its own.
Only the standard library is loaded, since a rule set's aims are checked against it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.core.words import count, number, percent, signed
from engine.stats.intervals import Estimate, Tally

if TYPE_CHECKING:
    from engine.stats.source import Source


class Words(NamedTuple):
    """What a finding says of a measure, and the `page` and `anchor` of its chart.

    In `counted`, `{}` is "3 of 8 games" or the mean, and `{games}` is "8 games". Anywhere, `{it}` is the modifier,
    family or card that it is about. `weight` is from 0 for a curiosity to 100 for an unfair game.
    """

    topic: str
    page: str
    anchor: str
    weight: float
    counted: str
    calm: str
    too_high: str = ""
    too_low: str = ""
    lacking: str = "no game's record shows it yet"
    aside: str = ""
    searchable: bool = True
    """Whether advice can try changes of the rules on it."""
    part_of: str = ""
    """A topic that asks nearly the same. Where one of the two stands out, the other is not also called fine."""


class Certainty(NamedTuple):
    """A measure's value where it follows from the rules. `why` is a clause: "tied pots are split"."""

    value: float
    why: str


class Measure(NamedTuple):
    """A ratio summed over games. `x` and `n` are SQL on a game's rows of `games` and of its summary `table`.

    A game where `x` is null, or `n` is not above 0, does not count. `unit` names what `n` counts.
    """

    key: str
    label: str
    x: str = ""
    n: str = "1"
    unit: str = "game"
    share: bool = True
    signed: bool = False
    """Whether a mean can be below 0."""
    better: int = 0
    """1 where any designer would want more of it, -1 where less, and 0 where that is a matter of taste."""
    meaning: str = ""
    line: tuple[float, float] | None = None
    """The range that Facedown asks for, unless the designer has an aim."""
    words: Words | None = None
    keys: tuple[str, ...] = ()
    """The rule set's keys that bear on it."""
    certain: Certainty | None = None
    given_by: Literal["games", "people", "bots", "learner", "rules"] = "games"
    trials: float = 1
    """For a share: about how many independent trials a game is worth, until games show it."""
    table: str = ""
    own: tuple[str, str, str] | None = None
    """For a measure of moves: their table, and the `x` and `n` that aggregate them where not everybody's count."""

    def estimate(self, tally: Tally, span: tuple[float, float] | None = None) -> Estimate | None:
        """A mean's interval stays within the `span` of its possible values."""
        if not tally.games:
            return None
        if self.share:
            return tally.share()
        (least, most), mean = span or (-inf if self.signed else 0.0, inf), tally.mean()
        if mean and self.unit == "rating":
            # Ratings that all agree do not make a mean certain: one other vote could move it this far.
            (least, most), reach = (1, 5), max(mean.high - mean.value, 2 / tally.games)
            mean = Estimate(mean.value, mean.value - reach, mean.value + reach)
        return mean and mean._replace(low=max(mean.low, least), high=min(mean.high, most))

    def shown(self, value: float) -> str:
        if self.share:
            return percent(value)
        return signed(value) if self.signed else number(value)

    def detail(self, tally: Tally, span: tuple[float, float] | None = None) -> str:
        """The count behind a figure, and its interval."""
        n = count(round(tally.n), self.unit)
        basis = f"{number(tally.x)} of {n}" if self.share else f"over {n}"
        estimate = self.estimate(tally, span)
        if estimate and estimate.high - estimate.low < 1e-9:
            return f"the same in all {count(tally.games, 'game')}"
        return f"{basis}; likely {self.ends(estimate)}" if estimate else basis

    def ends(self, estimate: Estimate) -> str:
        """A narrow range gets more decimals, until its ends differ."""
        ends = [self.shown(end) for end in estimate[1:]]
        mean = signed if self.signed else number
        for places in (1, 2, 3):
            finer = [f"{end:.{places}%}" if self.share else mean(end, places) for end in estimate[1:]]
            if ends[0] == ends[1] and len(finer[0]) >= len(ends[0]):
                ends = finer
        return " to ".join(ends)

    def ruled_out(self, why: str) -> Measure:
        """The same for rules under which it cannot happen, so that there is nothing to count."""
        return self._replace(x="", certain=Certainty(0, why))

    def by_seat(self, source: Source) -> tuple[str, str, str] | None:
        return self.own if source.player or source.visits else None

    def each_game(self, source: Source) -> str:
        """SQL for each game's `x` and `n`."""
        table, x, n = self.by_seat(source) or (self.table, self.x, self.n)
        pair = f"SELECT game_id, ({x})::DOUBLE AS x, ({n})::DOUBLE AS n"
        if self.by_seat(source):
            played = "own_seats SEMI JOIN (FROM games WHERE turns > 0) USING (game_id)"
            return f"{pair} FROM {played} LEFT JOIN {table} USING (game_id, seat) GROUP BY game_id"
        return f"{pair} FROM chosen JOIN {table} USING (game_id)"

    def tally(self, source: Source) -> Tally:
        sums = f"SELECT {Tally.sql()} FROM ({self.each_game(source)})"
        return Tally(*source.query(sums).row(0)) if self.x else Tally()


class Gap(Measure):
    """The best win rate of several less the worst, in percentage points."""

    def shown(self, value: float) -> str:
        return f"{(points := number(100 * value, 0))} point{'s' * (points != '1')}"


DRAWS = Measure(
    "draws", "Games drawn", "drawn", "scored", better=-1, line=(0, 0.1),
    meaning="the share of games that ended level",
    words=Words(
        "draws", "overview", "endings", 85, "{} ended in a draw", "draws are no problem",
        "too many games end without a winner", "too few games are drawn",
    ),
)  # fmt: skip
VOID_ROUNDS = Measure(
    "void_rounds", "Rounds that nobody won", "void_rounds", "rounds", "round", better=-1, line=(0, 0.1), trials=2,
    meaning="the share of rounds that gave nobody a marker",
    words=Words(
        "void-rounds", "ties", "void-rounds", 80, "nobody took the marker in {}", "nearly every round has a winner",
        "too many rounds have no winner", "too few rounds go without a winner",
    ),
)  # fmt: skip
CARDS_LOST = Measure(
    "cards_lost", "Cards lost to ties", "cards_discarded", "turns", "card", better=-1, line=(0, 0.05),
    meaning="the share of turned cards that nobody took",
    words=Words(
        "cards-lost", "ties", "tie-cost", 70, "{} went to nobody", "ties do not cost too many cards",
        "ties throw many cards away", "too few cards are lost",
    ),
)  # fmt: skip
TIES = Measure(
    "ties", "Turns tied", "tied", "turns", "turn",
    meaning="the share of turns that nobody took alone",
    words=Words(
        "ties", "ties", "ties", 65, "{} ended in a tie", "ties are no nuisance",
        "too many turns tie", "too few turns tie",
    ),
)  # fmt: skip
RUNAWAYS = Measure(
    "runaways", "Runaway games", "runaway", better=-1, line=(0, 0.2),
    meaning="the share of games that were decided with a fifth of their turns still to play",
    words=Words(
        "runaways", "games", "decided", 80, "the winner was certain with a fifth to go in {}",
        "runaways are no problem", "one player often runs away with the game", "too few games are runaways",
    ),
)  # fmt: skip
DEAD_MODIFIERS = Measure(
    "dead_modifiers", "Modifiers with no effect", "no_effect", "modifiers", "modifier", better=-1, line=(0, 0.15),
    trials=2, meaning="the share of modifiers played that were not blocked, yet changed nothing",
    words=Words(
        "dead-modifiers", "modifiers", "modifiers", 58, "{} had no effect", "modifiers work when they are played",
        "too many modifiers do nothing", "too few modifiers do nothing",
    ),
)  # fmt: skip
POWER_GAP = Gap(
    "power_gap", "Gap between powers", better=-1, line=(0, 0.1),
    meaning="the best power's win rate less the worst one's",
)  # fmt: skip
SEAT_GAP = Gap(
    "seat_gap", "Gap between seats", better=-1, line=(0, 0.1),
    meaning="the best seat's win rate less the worst one's",
)  # fmt: skip
MINUTES = Measure(
    "minutes", "Minutes a game", "minutes", "finished AND origin <> 'invitation'", share=False, given_by="people",
    meaning="a game's mean time, leaving out those on an invitation's page",
    words=Words(
        "length", "overview", "endings", 60, "{games} took {} minutes on average", "games take about the right time",
        "games take too long", "games are over too soon", "no game was timed: add a minutes column to the log",
    ),
)  # fmt: skip
TURNS = Measure(
    "turns", "Turns a game", "turns", "finished AND NOT stated", share=False,
    meaning="a game's mean length in turns",
    words=Words(
        "turns", "overview", "endings", 55, "{games} took {} turns on average",
        "games have about the right number of turns", "games have too many turns", "games have too few turns",
    ),
)  # fmt: skip
POINTS_CARRIED = Measure(
    "points_carried", "Points won in carried pots", "carried_taken", "points_turned", "point",
    meaning="the share of the cards' face value that a tie carried over, and somebody then took",
    words=Words(
        "points-carried", "ties", "tie-cost", 50, "carried pots gave {}", "carried pots are worth about enough",
        "too much is won in carried pots", "too little is won in carried pots",
    ),
)  # fmt: skip
CARDS = Measure(
    "cards", "Cards in the box", share=False, given_by="rules",
    meaning="how many cards the game needs",
    words=Words(
        "card-count", "rules", "", 50, "", "the number of cards is right",
        "the game needs too many cards", "the game has too few cards",
    ),
)  # fmt: skip
SKILL = Measure(
    "skill", "Skill beats luck", better=1, given_by="bots",
    meaning="how often the best plain bot beats random play",
)  # fmt: skip
DEPTH = Measure(
    "depth", "Choices matter", better=1, given_by="learner",
    meaning="how often a master beats one who makes one choice in four at random; at 50%, choices do not matter",
)  # fmt: skip

REGISTER = {
    measure.key: measure
    for measure in (
        DRAWS, VOID_ROUNDS, CARDS_LOST, TIES, RUNAWAYS, DEAD_MODIFIERS, POWER_GAP, SEAT_GAP, MINUTES, TURNS,
        POINTS_CARRIED, CARDS, SKILL, DEPTH,
    )
}  # fmt: skip
"""What a designer can aim at or watch, in any design, in the order in which pages show them."""

COURSE = (
    Measure("margin", "Winning margin", "margin", share=False),
    Measure("lead_changes", "Lead changes a game", "lead_changes", share=False),
    Measure("comebacks", "Won from behind", "comeback > 0"),
    Measure("after_decided", "Turns after the result was certain", "turns - decided_turn", "turns", "turn", better=-1),
    Measure("first_seat", "Won by the first player", "winner = coalesce(first, 0)", "NOT together"),
)
"""How a game went. Every design has these, and nobody aims at them."""


def skill_and_depth(seats: int) -> list[Measure]:
    """For a design that bots can play."""
    return [SKILL._replace(line=(1 / seats + 0.1, 1)), DEPTH]


def fitted(table: str, *entries: Measure) -> dict[str, Measure]:
    """A rule set's measures by key: the game's own entries, and those that every game has."""
    own = {one.key: one for one in entries}
    shared = [one for one in (DRAWS, TURNS, MINUTES, *COURSE, SEAT_GAP) if one.key not in own]
    return {one.key: one._replace(table=table) for one in (*entries, *shared)}


def tally_measures(source: Source, table: str, measures: Sequence[Measure]) -> Mapping[str, Tally]:
    """In one pass. A measure that games do not count gets an empty tally."""
    terms = ((measure.x, measure.n) if measure.x else ("NULL", "0") for measure in measures)
    pairs = ", ".join(f"({x})::DOUBLE AS x{i}, ({n})::DOUBLE AS n{i}" for i, (x, n) in enumerate(terms))
    found = tally_pairs(source, f"SELECT {pairs} FROM chosen JOIN {table} USING (game_id)", len(measures))
    return {
        one.key: one.tally(source) if one.by_seat(source) else tally for one, tally in zip(measures, found, strict=True)
    }


def tally_pairs(source: Source, per_game: str, pairs: int) -> list[Tally]:
    """Sum the columns x0 and n0, x1 and n1, and so on, of a query with a row for each game."""
    sums = ", ".join(Tally.sql(f"x{i}", f"n{i}", str(i)) for i in range(pairs))
    row = source.query(f"SELECT {sums} FROM ({per_game})").row(0)
    width = len(row) // pairs
    return [Tally(*row[at : at + width]) for at in range(0, len(row), width)]
