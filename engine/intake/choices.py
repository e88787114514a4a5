"""What a user can say about a file, where the file itself does not settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.core.errors import Place
from engine.core.rules import Rules
from engine.sheets.columns.dates import Order
from engine.sheets.columns.meanings import Column
from engine.sheets.files.cells import Fixes
from engine.sheets.hints import Meanings

Which = bool | frozenset[Place]
"""All of a file's games, none, or some."""


class TablesWord(NamedTuple):
    """The result that the table gave a game, as typed: a score for each player, or the winner, or neither."""

    scores: Mapping[str, str] = {}
    winner: str = ""


@dataclass(frozen=True)
class Choices:
    """A game is known by the place of its first row."""

    rules: Rules | None = None
    """For games that name no rule set."""
    overrule: bool = False
    """Whether `rules` is also for games that name another."""
    versions: Mapping[str, Rules] = field(default_factory=dict)
    """The rule set that each version is tied to. It goes before `rules`, unless that overrules."""
    titles: frozenset[str] = frozenset()
    """In a sheet of many titles, those to take. If empty, those that name a rule set are taken."""
    rule_sets: Sequence[Rules] = ()
    """Those that came with the sheet, for games that name them."""
    encoding: str | None = None
    dates: Order | None = None
    meanings: Meanings = field(default_factory=dict)
    """No columns for a header take back what was remembered for it."""
    corrections: Mapping[str, str] = field(default_factory=dict)
    """Meanings by heading, as they were typed."""
    earlier: Mapping[str, Column] = field(default_factory=dict)
    """By heading, the columns of the sheet that this one continues."""
    fixes: Fixes = field(default_factory=dict)
    keep_slips: bool = False
    slips: Mapping[Place, TablesWord] = field(default_factory=dict)
    """Illegal games to keep up to their slip, even without `keep_slips`."""
    yes: bool = False
    """Whether the user has seen the games that this reading gives, and agrees."""
    replace: Which = False
    """Games that may be corrections or new, and are corrections."""
    keep_both: Which = False
    """Those that are new."""
    keep: Which = False
    """Games that are stored as new, however like stored ones they look."""
    move: bool = False
    """Whether games that are stored under another rule set are moved to this one."""
    recall: Literal["all", "cells", "nothing"] = "all"
    """What is taken from earlier imports: "cells" is only the columns' meanings and the mends."""


def among(game: Place, which: Which) -> bool:
    return which if isinstance(which, bool) else game in which
