"""Is a power favoured, or a seat? The one test behind both the findings and the pages."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from engine.answers.findings import FEWEST_CLEAR, Finding, Strength, examples, games_for, roughly
from engine.core.rules import Rules
from engine.core.words import count, number, percent, sentence
from engine.stats.advantage_fit import Edge, Lineups, edges, lineups
from engine.stats.intervals import FEWEST_GAMES, student
from engine.stats.source import Source

# How often a fair game may be called clearly unfair. Each risk is shared among all the things compared.
ANY_POWER, SUSPECTED_POWER, ANY_SEAT = 0.015, 0.015, 0.01
HINT = 5
"""A hint may be so many times likelier by chance than what is clear."""
TEN_POINTS = 0.36
"""The edge, in standard deviations of a score, that wins one more game in ten, at two to four seats."""


@runtime_checkable
class WithPowers(Protocol):
    """Rules that deal powers, and can say what their deck is worth to each."""

    @property
    def powers(self) -> Sequence[str]: ...

    @property
    def deck(self) -> Sequence[Any]: ...

    def worth(self, cards: Iterable[Any], power: str | None) -> int: ...


class Fairness(NamedTuple):
    """`edge` is the one that stands out most, `risk` the chance at which it is clear, and `each` any other's."""

    strength: Strength
    edge: Edge
    risk: float
    each: float
    games: int
    edges: Sequence[Edge]


def powers_of(rules: Rules) -> Sequence[str]:
    return rules.powers if isinstance(rules, WithPowers) else ()


def _suspects(rules: Rules) -> dict[int, bool]:
    """The powers to which the deck is worth most unlike the rest, and whether more. Known before any game."""
    if not isinstance(rules, WithPowers):
        return {}
    worths = [rules.worth(rules.deck, power) for power in rules.powers]
    gaps = [len(worths) * worth - sum(worths) for worth in worths]
    return {code: gap > 0 for code, gap in enumerate(gaps) if gap and abs(gap) == max(map(abs, gaps))}


def _judge(table: Lineups, found: Sequence[Edge], each: float, suspects: Mapping[int, bool]) -> Fairness | None:
    if not found:
        return None

    def risk(edge: Edge) -> float:
        return each + (SUSPECTED_POWER / len(suspects) if suspects.get(edge.code) == (edge.points > 0) else 0)

    edge = min(found, key=lambda edge: (round(math.log(edge.chance() / risk(edge) + 1e-300), 6), -edge.mean_lead))
    odds = edge.chance() / risk(edge) if edge.games >= FEWEST_GAMES else math.inf
    strength: Strength = "clear" if odds <= 1 and edge.games >= FEWEST_CLEAR else "hint" if odds <= HINT else "none"
    return Fairness(strength, edge, risk(edge), each, int(table.games.sum()), found)


def judge_powers(table: Lineups, rules: Rules) -> Fairness | None:
    """None without a scored game whose powers are all known."""
    table = table.only(table.powers.min(axis=1) >= 0)
    found = edges(table, table.powers, [table.places] if (table.first >= 0).any() else [])
    # With two powers, one being ahead and the other being behind are the same thing.
    ways = 2 if len(powers_of(rules)) <= 2 else 2 * len(powers_of(rules))
    return _judge(table, found, ANY_POWER / ways, _suspects(rules))


def judge_seats(table: Lineups) -> Fairness | None:
    """Of the place in the order of play where somebody goes first, and else of the seat."""
    if (table.first >= 0).any():
        table = table.only(table.first >= 0)
    ways = 2 if table.seats == 2 else 2 * table.seats
    return _judge(table, edges(table, table.places, [table.powers + 1]), ANY_SEAT / ways, {})


def _record(name: str, edge: Edge) -> str:
    gap = number(abs(edge.mean_lead))
    ended = "level" if gap == "0" else f"{gap} {'ahead' if edge.mean_lead > 0 else 'behind'}"
    return f"{name} won {edge.wins:,} of {count(edge.games, 'game')} and ended {ended} on average"


def _needed(verdict: Fairness, seats: int, kinds: int) -> float:
    """The games after which an edge of one more win in ten would be clear four times in five."""
    return games_for(TEN_POINTS, 1, verdict.each) * kinds / (seats - 1)


def _told(verdict: Fairness, noun: str, names: Sequence[str], seats: int) -> tuple[str, bool]:
    """The verdict in words, and whether it is too early to tell."""
    edge, name = verdict.edge, names[verdict.edge.code]
    if verdict.strength != "none":
        way, gain = ("favoured", "adds about {} to") if edge.points > 0 else ("at a disadvantage", "takes about {} off")
        worth = gain.format(number(abs(edge.points)))
        counts = f"{_record(name, edge)}. Allowing for who played, that {noun} {worth} a player's lead"
        if verdict.strength == "clear":
            reach = student(edge.freedom) * edge.error
            likely = f"likely {number(abs(edge.points) - reach)} to {number(abs(edge.points) + reach)}"
            return f"{sentence(name)} is {way}. {sentence(counts)} ({likely}).", False
        growth = games_for(edge.points, edge.error, verdict.risk)
        more = count(roughly(max(verdict.games * (growth - 1), verdict.games)), "more game")
        return (
            f"{sentence(name)} may be {way}. {sentence(counts)}, but that could still be luck. "
            f"If it is real, about {more} should show it.",
            False,
        )
    best = max(verdict.edges, key=lambda edge: (edge.wins + 1) / (edge.games + seats))
    record, needed = sentence(_record(names[best.code], best)), _needed(verdict, seats, len(names))
    unknown = f"It is too early to tell whether a {noun} is favoured."
    edge_of_ten = f"a {noun} that wins {percent(1 / seats + 0.1)} of its games instead of {percent(1 / seats)}"
    takes = f"Finding {edge_of_ten} takes about {count(roughly(needed), 'game')}"
    if verdict.games < FEWEST_GAMES:
        return f"{unknown} {record}. {takes}.", True
    if best.swapped < 0.25:
        return (
            f"These games cannot tell a favoured {noun} from a stronger player. {record}, but the players "
            f"{'seldom' if best.swapped else 'never'} took turns with it. {takes}, with {noun}s dealt at random.",
            True,
        )
    luck = f"{record}, which luck and who played can explain."
    if verdict.games * best.swapped >= 0.9 * needed:
        return f"No {noun} stands out. {luck} So many games would most likely have shown {edge_of_ten}.", False
    more = count(roughly(needed - verdict.games * best.swapped), "more game")
    return f"{unknown} {luck} Finding {edge_of_ten} would take about {more}.", True


def _nothing_scored(topic: str, lacking: str) -> Finding:
    text = f"It is too early to tell whether a {topic[:-1]} is favoured. There is no finished game with {lacking} yet."
    return Finding(topic, "none", text, "powers", topic, too_early=True)


def favoured_power(source: Source) -> Finding:
    powers = powers_of(source.rules)
    verdict = judge_powers(lineups(source, powers), source.rules)
    if verdict is None:
        return replace(_nothing_scored("powers", "every power written down"), weight=100)
    text, too_early = _told(verdict, "power", powers, source.rules.seats)
    games: tuple[int, ...] = ()
    if verdict.strength != "none":
        sql = "SELECT game_id, lead * ? AS shows FROM chosen_seats WHERE power = ?"
        games = examples(source, sql, verdict.edge.points, powers[verdict.edge.code])
    return Finding("powers", verdict.strength, text, "powers", "powers", games, weight=100, too_early=too_early)


def favoured_seat(source: Source) -> Finding:
    table, seats = lineups(source, powers_of(source.rules)), source.rules.seats
    verdict = judge_seats(table)
    if verdict is None:
        return replace(_nothing_scored("seats", "a score"), weight=90)
    ordered = bool((table.first >= 0).any())
    ordinals = ("first", "second", "third", "fourth", *(f"{place}th" for place in range(5, seats + 1)))
    names = [f"the {ordinal} {'player' if ordered else 'seat'}" for ordinal in ordinals[:seats]]
    text, too_early = _told(verdict, "seat", names, seats)
    games: tuple[int, ...] = ()
    if verdict.strength != "none":
        sql = (
            "SELECT game_id, lead * ? AS shows FROM chosen_seats JOIN chosen USING (game_id) "
            "WHERE seat = (coalesce(first, 0) + ?) % ? AND (first IS NOT NULL) = ?"
        )
        games = examples(source, sql, verdict.edge.points, verdict.edge.code, seats, ordered)
    return Finding("seats", verdict.strength, text, "powers", "seats", games, weight=90, too_early=too_early)
