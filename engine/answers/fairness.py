"""Is a power favoured, or a seat? The one test behind both the findings and the pages."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import NormalDist
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from engine.answers.finding import Finding, Strength, examples
from engine.core.rules import Rules
from engine.core.words import count, number, percent, sentence
from engine.stats.advantage_fit import Edge, Lineups, edges, lineups
from engine.stats.aims import gauged, parts_of_wins
from engine.stats.intervals import FEWEST_CLEAR, FEWEST_GAMES, student, wilson
from engine.stats.measures import POWER_GAP, SEAT_GAP, Measure
from engine.stats.movement import games_for, roughly
from engine.stats.source import Source

# How often a fair game may be called clearly unfair. Each risk is shared among all the things compared.
ANY_POWER, SUSPECTED_POWER, ANY_SEAT, GOING_FIRST = 0.01, 0.01, 0.005, 0.01
CALM = 0.05
"""How often an unfair game may be called fair."""
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
HINT = 5
"""A hint may be so many times likelier by chance than what is clear."""
TEN_POINTS = 0.36
"""The edge, in standard deviations of a score, that wins one more game in ten, at two to four seats."""
_BY_CLOSE_GAMES = 0.6
"""The part of that which shows in the scores if the wins come with no shift of the margins. It must be ruled out."""


@runtime_checkable
class WithPowers(Protocol):
    """Rules under which all seats bid at once, and that can say what their deck is worth to each power."""

    @property
    def symmetric(self) -> bool: ...

    @property
    def powers(self) -> Sequence[str]: ...

    @property
    def deck(self) -> Sequence[Any]: ...

    def worth(self, cards: Iterable[Any], power: str | None) -> int: ...


class Fairness(NamedTuple):
    """`edge` is the one that stands out most, `risk` the chance at which it is clear, and `each` any other's."""

    edge: Edge
    risk: float
    each: float
    games: int
    edges: Sequence[Edge]
    seats: float
    """At a table, on average."""
    by_wins: bool
    even: float
    """An even share of the wins."""

    @property
    def best(self) -> Edge:
        return max(self.edges, key=lambda edge: (edge.wins + 1) / (edge.games + self.seats))

    @property
    def odds(self) -> float:
        """At 1 or less, its edge is clear."""
        return self.edge.chance() / self.risk if self.edge.games >= FEWEST_GAMES else math.inf

    @property
    def strength(self) -> Strength:
        return (
            "clear" if self.odds <= 1 and self.edge.games >= FEWEST_CLEAR else "hint" if self.odds <= HINT else "none"
        )

    def ruled_out(self, kinds: int) -> bool:
        """Whether each edge is surely under one more win in ten."""
        telling = self.games * min(edge.swapped for edge in self.edges) * (self.seats - 1) / kinds
        room = _BY_CLOSE_GAMES * self.ten_points * math.sqrt(telling) + NormalDist().inv_cdf(CALM)
        return len(self.edges) == kinds and all(abs(edge.points) / edge.error < room for edge in self.edges)

    @property
    def ten_points(self) -> float:
        """Wins alone tell less than scores do."""
        return TEN_POINTS * (0.8 if self.seats < 2.5 else 0.72) if self.by_wins else TEN_POINTS


def powers_of(rules: Rules) -> Sequence[str]:
    return rules.powers if isinstance(rules, WithPowers) else ()


def _suspects(rules: Rules) -> dict[int, bool]:
    """The powers to which the deck is worth most unlike the rest, and whether more. Known before any game."""
    if not isinstance(rules, WithPowers):
        return {}
    worths = [rules.worth(rules.deck, power) for power in rules.powers]
    gaps = [len(worths) * worth - sum(worths) for worth in worths]
    return {code: gap > 0 for code, gap in enumerate(gaps) if gap and abs(gap) == max(map(abs, gaps))}


def judge(table: Lineups, found: Sequence[Edge], each: float, suspects: Mapping[int, bool]) -> Fairness | None:
    if not found:
        return None

    def risk(edge: Edge) -> float:
        return each + (SUSPECTED_POWER / len(suspects) if suspects.get(edge.code) == (edge.points > 0) else 0)

    edge = min(found, key=lambda edge: (round(math.log(edge.chance() / risk(edge) + 1e-300), 6), -edge.mean_lead))
    games = int(table.games.sum())
    seats = table.games @ table.sizes / games
    even = table.wins.sum() / games / seats if table.teams else 1 / seats
    return Fairness(edge, risk(edge), each, games, found, seats, table.by_wins, even)


def judge_powers(table: Lineups, rules: Rules) -> Fairness | None:
    """None without a result whose powers are all known. Without a referee, a player may well have none."""
    known = ((table.powers >= 0) == table.taken).all(axis=1) if powers_of(rules) else (table.powers >= 0).any(axis=1)
    table = table.only(np.asarray(known))
    found = [
        one for one in edges(table, table.powers, [table.places] if (table.first >= 0).any() else []) if one.code >= 0
    ]
    # With two powers, one being ahead and the other being behind are the same thing.
    kinds = max(len(powers_of(rules)), len(found))
    ways = 2 if kinds <= 2 else 2 * kinds
    return judge(table, found, ANY_POWER / ways, _suspects(rules))


def judge_seats(table: Lineups) -> Fairness | None:
    """Of the place in the order of play where somebody goes first, and else of the seat."""
    if ordered := (table.first >= 0).any():
        table = table.only(table.first >= 0)
    ways = 2 if table.seats == 2 else 2 * table.seats
    risk = GOING_FIRST if ordered else ANY_SEAT
    return judge(table, edges(table, table.places, [table.powers + 1]), risk / ways, {})


def record(name: str, edge: Edge) -> str:
    _, low, high = wilson(edge.wins, edge.games)
    likely = f" (likely {percent(low)} to {percent(high)})" if edge.games >= FEWEST_GAMES else ""
    return f"{name} won {edge.wins:,} of {count(edge.games, 'game')}{likely}"


def _stands_out(verdict: Fairness, noun: str, name: str) -> tuple[str, str, str]:
    edge = verdict.edge
    way, gain = ("favoured", "adds about {} to") if edge.points > 0 else ("at a disadvantage", "takes about {} off")
    reach, size = student(edge.freedom) * edge.error, abs(edge.points)
    detail = (
        f"Allowing for who played, that {noun} {gain.format(number(size))} a player's lead "
        f"(likely {number(size - reach)} to {number(size + reach)})."
    )
    if verdict.by_wins:
        detail = "That allows for who played. Scores would tell more than winners alone."
    if verdict.strength == "clear":
        scores = "" if verdict.by_wins else f", and {gain.format(number(size))} the lead"
        return f"{name} is {way}", record("it", edge) + scores, detail
    growth = games_for(edge.points, edge.error, verdict.risk)
    more = count(roughly(max(verdict.games * (growth - 1), verdict.games)), "more game")
    return f"{name} may be {way}", f"{record('it', edge)}; about {more} would tell", detail


def _undecided(base: Finding, verdict: Fairness, noun: str, names: Sequence[str]) -> Finding:
    best, even = verdict.best, verdict.even
    won = record(names[best.code], best)
    needed = games_for(verdict.ten_points, 1, verdict.each) * len(names) / (verdict.seats - 1)
    edge_of_ten = f"a {noun} that wins {percent(even + 0.1)} of its games instead of {percent(even)}"
    takes = f"Finding {edge_of_ten} takes about {count(roughly(needed), 'game')}"
    if verdict.games >= FEWEST_GAMES and best.swapped < 0.25:
        why = f"The players {'seldom' if best.swapped else 'never'} took turns with it."
        confounded = f"These games cannot tell a favoured {noun} from a stronger player"
        return base.told("early", confounded, won, why, f"{takes}, with {noun}s dealt at random.")
    if verdict.ruled_out(len(names)):
        return base.told("none", f"no {noun} stands out", won, f"So many games rule out {edge_of_ten}.")
    more = count(roughly(max(needed - verdict.games * best.swapped, verdict.games / 2)), "more game")
    early = f"it is too early to tell whether a {noun} is favoured"
    return base.told("early", early, f"{won}; about {more} would tell", f"{takes}.")


def _told(base: Finding, verdict: Fairness | None, names: Sequence[str], even: str) -> Finding:
    """`even` says why the rules favour none, if they do not. Only what is clear is then worth a word."""
    noun = base.topic[:-1]
    if even and not (verdict and verdict.strength == "clear"):
        luck = f"{sentence(record(names[verdict.best.code], verdict.best))}, by luck or by play." if verdict else ""
        fair = f"{even}, so it is fair by the rules"
        return replace(base, certain=True).told("none", f"no {noun} is favoured", fair, luck)
    if verdict is None:
        lacking = "no game yet has winners and losers" + ", and its powers written down" * (base.topic == "powers")
        return base.told("early", f"it is too early to tell whether a {noun} is favoured", lacking)
    if verdict.strength == "none":
        return _undecided(base, verdict, noun, names)
    name = names[verdict.edge.code]
    said, counts, detail = _stands_out(verdict, noun, name)
    if not even:
        return base.told(verdict.strength, said, counts, detail)
    said = f"{name} does {'better' if verdict.edge.points > 0 else 'worse'} than luck explains"
    look = "The rules are fair, so look at how it was played, or at how the games were written down."
    return base.told("clear", said, f"{counts}, though {even}", detail, look)


def _against_own_aim(source: Source, finding: Finding, measure: Measure) -> Finding:
    """A designer who allows a gap is told of an edge only as far as the gap may be wider than that."""
    if finding.certain or measure.key not in source.rules.notes.aims:
        return finding
    gauge = gauged(source.rules, measure, *parts_of_wins(source)[measure.key])
    if not (gauge.estimate and gauge.aim):
        return finding
    gap, quiet = f"the gap between {finding.topic}", replace(finding, games=())
    rest = f"the gap is {gauge.shown} ({gauge.detail}); {gauge.aim.said(measure)}", finding.text, finding.detail
    if gauge.standing == "met":
        return quiet.told("none", f"{gap} is narrow enough", *rest)
    if gauge.standing == "open" and (finding.strength == "none" or gauge.off <= 0):
        return quiet.told("early", f"it is too early to tell whether {gap} is too wide", *rest)
    if gauge.standing == "off" and finding.strength == "clear":
        return finding.told("clear", finding.verdict[:-1], *rest)
    return finding.told("hint", f"{gap} may be {'too wide' if gauge.off > 0 else 'too narrow'}", *rest)


def powers_in(source: Source) -> Sequence[str]:
    """The rule set's powers, or without a referee those that the games name."""
    if isinstance(source.rules, WithPowers):
        return source.rules.powers
    return source.query("SELECT DISTINCT power FROM chosen_seats WHERE power IS NOT NULL ORDER BY 1")["power"].to_list()


def _examples(source: Source, edge: Edge, where: str, *values: object) -> tuple[int, ...]:
    lead = "coalesce(lead, CASE result WHEN 'win' THEN 1 WHEN 'loss' THEN -1 END)"
    sql = f"SELECT game_id, max({lead} * ?) AS shows FROM chosen_seats JOIN chosen USING (game_id) WHERE {where}"
    return examples(source, f"{sql} GROUP BY game_id", edge.points, *values)


def _uneven_deck(rules: WithPowers) -> str:
    worths = sorted((rules.worth(rules.deck, power), power) for power in rules.powers)
    (least, poorest), (most, richest) = worths[0], worths[-1]
    return f"The deck is worth {most:,} to {richest} and {least:,} to {poorest}." if most > least else ""


def strongest(verdicts: Iterable[Fairness | None]) -> Fairness | None:
    """If none stands out, the one from most games."""
    return min(
        filter(None, verdicts),
        key=lambda one: (one.odds if one.strength != "none" else math.inf, -one.games),
        default=None,
    )


def favoured_power(source: Source) -> Finding:
    rules, powers = source.rules, powers_in(source)
    # Without a referee the best score need not win, so both are asked. They have the risk that no suspect takes.
    tables = [lineups(source, powers, by_wins=way) for way in ([None] if powers_of(rules) else [False, True])]
    verdict = strongest(judge_powers(table, rules) for table in tables)
    even = "the deck treats all powers alike" if isinstance(rules, WithPowers) and rules.symmetric else ""
    base = Finding("powers", "powers", "powers", 100, measure=POWER_GAP)
    finding = _told(base, verdict, powers, even)
    if verdict and finding.strength != "none":
        finding = replace(finding, games=_examples(source, verdict.edge, "power = ?", powers[verdict.edge.code]))
    if isinstance(rules, WithPowers) and not even:
        unlike = " The rules do not treat all powers alike." if finding.too_early else ""
        detail = f"{finding.detail} {_uneven_deck(rules)}".strip()
        finding = replace(finding, counts=finding.counts + unlike, detail=detail)
    return _against_own_aim(source, finding, POWER_GAP)


def favoured_seat(source: Source) -> Finding:
    table = lineups(source, powers_in(source))
    verdict, ordered = judge_seats(table), bool((table.first >= 0).any())
    names = [f"the {ordinal} {'player' if ordered else 'seat'}" for ordinal in PLACES[: table.seats]]
    even = "all seats bid at once" if isinstance(source.rules, WithPowers) else ""
    base = Finding("seats", "players", "players" if even else "seats", 90, measure=SEAT_GAP)
    finding = _told(base, verdict, names, even)
    if verdict and finding.strength != "none":
        if not (ordered or source.query("FROM chosen_seats WHERE seat = 0 AND result = 'loss' LIMIT 1").height):
            return base.told("early", "the record does not show the seats", "a winner is always written first")
        where, place = "seat = (coalesce(first, 0) + ?) % ? AND (first IS NOT NULL) = ?", verdict.edge.code
        finding = replace(finding, games=_examples(source, verdict.edge, where, place, table.seats, ordered))
    return _against_own_aim(source, finding, SEAT_GAP)
