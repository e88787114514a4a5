"""What a game's folder says of an empty sheet for its rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Blank(NamedTuple):
    """A row for each turn. `ruled` is what one game's rows have before anybody plays, by column."""

    columns: Sequence[str]
    ruled: Sequence[Mapping[str, int]]
    lists: Mapping[str, Sequence[str | int]]
    """The values that a column can take."""
    once: Sequence[str]
    """The columns that are filled in only on a game's first row."""
    how: str
    """How to fill it in."""
    screen_only: Sequence[str] = ()
    """Columns that paper does without, since what they hold can be written in another."""
    each_round: Sequence[str] = ()
    """The columns that are filled in only on a round's first row."""
