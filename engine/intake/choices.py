"""What a user can say about a file, where the file itself does not settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.core.errors import Place
from engine.core.rules import Rules
from engine.sheets.columns.dates import Order
from engine.sheets.files.cells import Fixes
from engine.sheets.tables.finding import Meanings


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
    fixes: Fixes = field(default_factory=dict)
    keep_slips: bool = False
    slips: Mapping[Place, TablesWord] = field(default_factory=dict)
    """Illegal games to keep up to their slip, even without `keep_slips`."""
    replace: bool | frozenset[Place] = False
    """Which corrected versions replace the stored game. The others are kept beside it."""
    keep: bool | frozenset[Place] = False
    """Which games are stored although they look like stored ones."""
    elsewhere: Literal["leave", "move", "both"] | None = None
    """For games that are stored under another rule set. Unless it is said, they are left if `rules` is remembered."""
    recall: Literal["all", "cells", "nothing"] = "all"
    """What is taken from earlier imports: "cells" is only the columns' meanings and the mends."""

    def keeps(self, game: Place) -> bool:
        return self.keep if isinstance(self.keep, bool) else game in self.keep

    def replaces(self, game: Place) -> bool:
        return self.replace if isinstance(self.replace, bool) else game in self.replace
