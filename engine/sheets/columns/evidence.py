"""What a table's cells are, and what its headings say, before any column has a meaning."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import fmean

from engine.sheets.columns import dates, shared_cells
from engine.sheets.columns.vocabulary import DITTOS, by_words, meanings_of, mentioned, plain
from engine.sheets.hints import Hints
from engine.table.spelling import (
    CUT_SHORT,
    DRAWN,
    LOST,
    WON,
    amount,
    folded,
    is_forgotten,
    is_nothing,
    rank,
    whole,
    words,
)

_ENOUGH = 5
"""Fewer cells say too little to go against a heading."""
_NEAR = 40
"""Columns further apart say nothing of each other, which bounds the time that a very wide table takes."""
LARGEST_BID = 30
_LABEL = re.compile(r".|.*\d.*|first|second|third|last", re.IGNORECASE)
_CLOCK = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)? ?(?:[ap]\.?m\.?|h|uhr)?", re.IGNORECASE)
_SUMMARIES: tuple[Callable[[list[float]], float], ...] = (
    sum, fmean, max, min, len, lambda rest: rest[0] - rest[1], lambda rest: sorted(rest)[-1] - sorted(rest)[-2],
    lambda rest: max(rest) - min(rest),
)  # fmt: skip


def is_value(text: str) -> bool:
    return not (is_nothing(text) or is_forgotten(text) or text.casefold() in DITTOS or text in ("vs", "vs."))


class Cells:
    """One column. `listed` are the meanings of its whole heading, the likeliest first, and `said` is whose it is."""

    def __init__(self, table: "Evidence", at: int, heading: str) -> None:
        self.table, self.at, self.heading = table, at, heading
        self.all = [row[at] for row in table.sample]
        self.values = list(filter(is_value, self.all))
        self.word, self.said, self.listed = plain(heading), by_words(heading), meanings_of(heading)

    def most(self, test: Callable[[str], object]) -> bool:
        return 0 < len(self.values) < 1.5 * sum(bool(test(text)) for text in self.values)

    def mentions(self, *meanings: str) -> bool:
        return self.said.meaning in meanings or not mentioned(self.heading).isdisjoint(meanings)

    def speaks_of(self, name: str) -> bool:
        """Whether the heading holds a name, as "Red secret" does."""
        return f" {plain(name)} " in f" {self.word} "

    def holds(self, name: str) -> bool:
        return bool(name) and f" {plain(name) or name} " in self._text

    def are(self, kind: str, before: str = "") -> bool:
        """Cards with symbols, powers or waves. One cell in eight may be a slip."""
        texts = self.values
        fitting = sum(amount(text) is None and self.table.hints.reads_as(kind, before + text) for text in texts)
        spelt = kind == "card" and not before
        return bool(texts) and fitting >= len(texts) - len(texts) // 8 and (spelt or max(map(len, texts)) > 2)

    @cached_property
    def _text(self) -> str:
        return "|".join(f" {plain(text) or text} " for text in set(self.values))

    @cached_property
    def others(self) -> list["Cells"]:
        return [other for other in self.table.columns[max(self.at - _NEAR, 0) : self.at + _NEAR] if other is not self]

    @cached_property
    def twins(self) -> bool:
        return any(other.word == self.word for other in self.others)

    @cached_property
    def amounts(self) -> list[float | None]:
        return [None if (number := amount(text)) is None else float(number) for text in self.all]

    @cached_property
    def numbers(self) -> list[float]:
        """None of them, unless most cells are numbers."""
        found = [number for number in self.amounts if number is not None]
        return found if sum(text.casefold() not in CUT_SHORT for text in self.values) <= 2 * len(found) else []

    @cached_property
    def ticks(self) -> bool:
        return self.most(lambda text: folded(text) in WON | LOST | DRAWN) and max(self.numbers, default=0) <= 1

    @cached_property
    def dates(self) -> bool:
        return self.most(lambda text: amount(text) is None and any(dates.readings(text)))

    @cached_property
    def clocks(self) -> bool:
        return self.most(_CLOCK.fullmatch)

    @cached_property
    def pairs(self) -> bool:
        return self.most(shared_cells.scores_in)

    @cached_property
    def names(self) -> bool:
        """Whether the cells could be names, or lists of them."""
        worded = self.most(lambda text: text[0].isalpha() and (self.lists or len(text.split()) < 4))
        return worded and not (self.numbers or self.dates or self.ticks or self.powers)

    @cached_property
    def lists(self) -> bool:
        several = sum(text[0].isalpha() and bool(shared_cells.several_names(text)) for text in self.values)
        return several > (0 if self.word.endswith("s") else len(self.values) / 2)

    @cached_property
    def names_headings(self) -> bool:
        """As a column of winners does, or of whoever came last."""
        return any(other.numbers and not other.listed and self.holds(other.heading) for other in self.others)

    @cached_property
    def cards(self) -> bool:
        return len(self.values) > 1 and self.are("card") and not self.most(rank)

    @cached_property
    def powers(self) -> bool:
        return self.are("power")

    @cached_property
    def waves(self) -> bool:
        return not self.plays and self.are("wave")

    @cached_property
    def plays(self) -> bool:
        return shared_cells.are_plays(self.values)

    @cached_property
    def steps(self) -> list[int]:
        """How a column that counts goes from row to row: on by 1, by 0, or back to 1 (as -1)."""
        numbers = [whole(text) or 0 for text in self.values]
        steps = [-1 if now == 1 < was else now - was if now >= was else 2 for was, now in pairwise(numbers)]
        return steps if steps and numbers[0] == 1 and max(steps) < 2 else []

    @property
    def counts(self) -> bool:
        return self.steps[:2] == [1, 1]

    @cached_property
    def pace(self) -> float:
        """The share of rows on which the cell changes."""
        return sum(was != now for was, now in pairwise(self.values)) / max(len(self.all) - 1, 1)

    @cached_property
    def stays(self) -> bool:
        """Whether a cell holds for several rows, as a turn's prize does where each player has a row."""
        cells = self.all[:12]
        return len(cells) > 3 and 2 * sum(now in ("", was) for was, now in pairwise(cells)) >= len(cells) - 1

    @cached_property
    def repeats(self) -> int | None:
        """How many of the first ten cells are bids that were spent already. None unless the cells could be bids."""
        cells = list(filter(is_value, self.all[:10]))
        bids = [rank(text) or rank("".join(words(text)[:1])) or 0 for text in cells]
        if len(bids) < _ENOUGH or not shared_cells.are_plays(cells) or sorted(bids)[-2] > LARGEST_BID:
            return None
        return len(bids) - len(set(bids))

    def is_hand(self, slips: int = 1) -> bool:
        return self.repeats is not None and self.repeats <= slips

    def follows_from(self, others: Sequence["Cells"], ways: int = len(_SUMMARIES)) -> bool:
        """Whether this is only the sum of some others, or their mean, highest, lowest, number or difference."""

        def rows() -> Iterator[tuple[float, list[float]]]:
            for own, *row in zip(self.amounts, *(other.amounts for other in others), strict=True):
                if own is not None and len(rest := [number for number in row if number is not None]) > 1:
                    yield own, rest

        # Two players' scores may add up to a third's by chance, but not in row after row.
        holds = any(all(abs(own - way(rest)) < 0.06 for own, rest in rows()) for way in _SUMMARIES[:ways])
        return holds and len(list(rows())) > 1 + (not self.listed)

    def runs_up(self, other: "Cells") -> bool:
        """Whether this is another column's running total."""
        return self.speaks_of(other.heading) and self.numbers == list(accumulate(other.numbers)) != other.numbers

    @cached_property
    def is_id(self) -> bool:
        ends = re.search(r"(^| )(id|no|nr|number|n)$|^$", self.word)
        return bool(self.heading and ends) and not self.mentions("player", "round", "turn", "hand", "seat")


class Evidence:
    """A header with the first rows below it."""

    def __init__(self, header: Sequence[str], sample: Sequence[Sequence[str]], hints: Hints) -> None:
        self.sample, self.hints = sample, hints
        self.columns = [Cells(self, at, heading) for at, heading in enumerate(header)]

    def headed(self, *meanings: str) -> list[Cells]:
        """The columns that hold something under one of our words for these."""
        return [one for one in self.columns if one.values and one.listed[:1] and one.listed[0] in meanings]

    def owned(self, meaning: str) -> list[Cells]:
        return [one for one in self.columns if one.said.owner and one.said.meaning == meaning]

    @cached_property
    def spare(self) -> list[Cells]:
        """The columns of numbers under a heading that is no word of ours, unless they count or sum up others."""
        found = [one for one in self.columns if one.numbers and not (one.listed or one.is_id or one.said.owner)]
        found = [one for one in found if one.heading and not (one.at < 2 and one.counts)]
        for one in found[:]:
            if one.follows_from([other for other in found if other.at < one.at][-8:]) or (
                one is found[0] and one.follows_from(found[1:], 5)
            ):
                found.remove(one)
        return found

    @cached_property
    def prizes(self) -> list[Cells]:
        return [*self.headed("card", "wave"), *(c for c in self.columns if not c.listed and (c.cards or c.waves))]

    @cached_property
    def labels(self) -> list[Cells]:
        return [one for one in self.headed("game", "game_id") if one is not self.title and len(one.word) > 1]

    @cached_property
    def title(self) -> Cells | None:
        """`Game` holds titles if one names a rule set, or if something else tells the games apart."""
        labels = [one for one in self.headed("game", "title") if not one.is_id]
        named = [one for one in labels if any(map(self.hints.names_rules, one.values))]
        worded = named or [one for one in labels if not one.most(_LABEL.fullmatch)]
        if not worded or any(one.most(self.hints.names_rules) for one in self.headed("rules")):
            return None
        title, of_plays = worded[0], self.prizes or self.headed("turn")
        apart = any(
            (one in labels or one.is_id) and len(one.values) >= len(title.values)
            for one in title.others
            if one not in worded and one.listed[:1] != ("game_id",) and not (of_plays and len(set(one.values[:4])) > 1)
        )
        if self.headed("player") and not self.headed("player")[0].lists:
            days = {pair for day in self.headed("date") for pair in zip(title.all, day.all, strict=True) if all(pair)}
            again = len(days) > len(dict(days))
        else:
            again = not self.headed("round") and len(set(title.values)) < len(title.values)
        return title if named or apart or (again and not of_plays) else None
