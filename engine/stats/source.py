"""Where statistics get their tallies."""

from typing import Any, Protocol

import polars as pl

from engine.core.rules import Rules


class Source(Protocol):
    """Some games of one rule set, to be asked in SQL.

    The table `chosen` holds their rows of `games`, and `chosen_seats` their rows of `seats` with the
    `player`'s name. `rates.chosen_rows` narrows a fact table to them.
    """

    @property
    def rules(self) -> Rules: ...

    @property
    def player(self) -> str | None:
        """The one player whose games these are, if any."""

    @property
    def visits(self) -> int:
        """Invitations' games against a bot. With any, or a `player`, `own_seats` has the seats whose moves count."""

    def query(self, sql: str, *values: Any) -> pl.DataFrame: ...
