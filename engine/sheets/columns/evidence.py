"""What a column's cells are, whatever stands above them."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean

from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column, are_plays
from engine.sheets.columns.vocabulary import DITTOS, known, mentioned, plain
from engine.sheets.hints import Hints
from engine.table.spelling import amount, folded, is_forgotten, is_nothing, rank, whole, words

_ENOUGH = 5
"""Fewer cells say too little to go against a heading."""
_LARGEST_BID = 30


def is_value(text: str) -> bool:
    return not (is_nothing(text) or is_forgotten(text) or text.casefold() in DITTOS)


class Evidence:
    """A header with the first rows below it. `values` are each column's cells that hold something."""

    def __init__(self, header: Sequence[str], sample: Sequence[Sequence[str]], hints: Hints) -> None:
        self.header, self.sample, self.hints = header, sample, hints
        self.values = [[row[at] for row in sample if is_value(row[at])] for at in range(len(header))]

    def free(self, columns: Sequence[Column]) -> list[int]:
        """The columns that hold something, under a heading that is no word of ours."""
        return [
            at
            for at, column in enumerate(columns)
            if column == Column() and self.header[at] and self.values[at] and not known(self.header[at])
        ]

    def most(self, at: int, test: Callable[[str], object]) -> bool:
        return 0 < len(self.values[at]) < 1.5 * sum(bool(test(text)) for text in self.values[at])

    def mentions(self, at: int, *meanings: str) -> bool:
        return not mentioned(self.header[at]).isdisjoint(meanings)

    def names(self, at: int, name: str) -> bool:
        """Whether a heading holds a name, as "Red secret" does."""
        return f" {plain(name)} " in f" {plain(self.header[at])} "

    def are_numbers(self, at: int) -> bool:
        return self.most(at, lambda text: amount(text) is not None)

    def numbers(self, at: int) -> list[float]:
        return [float(number) for text in self.values[at] if (number := amount(text)) is not None]

    def are_words(self, at: int) -> bool:
        """Whether the cells could be names."""
        return self.most(at, lambda text: len(text) < 40 and len(text.split()) < 4 and text[0].isalpha()) and not (
            self.are_numbers(at) or self.are_dates(at)
        )

    def are_dates(self, at: int) -> bool:
        return self.most(at, lambda text: amount(text) is None and any(dates.readings(text)))

    def are(self, kind: str, at: int, before: str = "") -> bool:
        """Cards with symbols, powers or waves. One cell in eight may be a slip."""
        texts = self.values[at]
        fitting = sum(whole(text) is None and self.hints.reads_as(kind, before + text) for text in texts)
        return bool(texts) and fitting >= len(texts) - len(texts) // 8 and (kind == "card" or self._are_spelt(at))

    def _are_spelt(self, at: int) -> bool:
        return max(map(len, self.values[at])) > 2

    def steps(self, at: int) -> list[int] | None:
        """How a column that counts goes from row to row: on by 1, by 0, or back to 1 (as -1)."""
        numbers = [whole(text) for text in self.values[at]]
        if len(numbers) < 2 or None in numbers or numbers[0] != 1:
            return None
        counted = [number or 0 for number in numbers]
        steps = [-1 if now == 1 < was else now - was if now >= was else 2 for was, now in pairwise(counted)]
        return steps if max(steps) < 2 else None

    def counts(self, at: int) -> bool:
        """Whether the cells run 1, 2, 3."""
        return len(self.values[at]) > 2 and (self.steps(at) or [])[:2] == [1, 1]

    def repeats(self, at: int) -> int | None:
        """How many of the first ten cells are bids that were spent already. None unless the cells could be bids."""
        cells = [row[at] for row in self.sample[:10] if is_value(row[at])]
        bids = [rank(text) or rank("".join(words(text)[:1])) or 0 for text in cells]
        if len(bids) < _ENOUGH or not are_plays(cells) or sorted(bids)[-2] > _LARGEST_BID:
            return None
        return len(bids) - len(set(bids))

    def is_hand(self, at: int, slips: int = 1) -> bool:
        return (repeats := self.repeats(at)) is not None and repeats <= slips

    def follows_from(self, at: int, others: Sequence[int]) -> bool:
        """Whether a column is only the sum, the mean, the difference, the highest or the lowest of some others."""
        rows = [
            (own, rest)
            for row in self.sample
            if (own := amount(row[at])) is not None
            and len(rest := [n for other in others if other != at and (n := amount(row[other])) is not None]) > 1
        ]
        ways: list[Callable[[list[float]], float]] = [
            sum,
            fmean,
            max,
            min,
            lambda rest: rest[0] - rest[1],
            lambda rest: sorted(rest)[-1] - sorted(rest)[-2],
        ]
        # Two players' scores may add up to a third's by chance, but not in row after row.
        return len(rows) > 1 + (known(self.header[at]) is None) and any(
            all(own == way([float(n) for n in rest]) for own, rest in rows) for way in ways
        )

    def shares_values(self, at: int, other: int) -> bool:
        return not set(map(folded, self.values[at])).isdisjoint(map(folded, self.values[other]))

    def holds(self, at: int, name: str) -> bool:
        return any(re.match(rf"{re.escape(folded(name))}\b", folded(text)) for text in self.values[at])
