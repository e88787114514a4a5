"""A database as a script or a notebook uses it. Results have the same keys as the command line's JSON."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.intake import exporting, importing
from engine.intake.choices import Choices
from engine.review.overview import ranked_findings
from engine.review.overview.counts import stats
from engine.store import listing, rule_sets
from engine.store.database import Store
from engine.store.names import playtest_now
from engine.store.selection import Filter, Selection, Who, frame, people_first


def _find(con: Connection, rules: str | Path | None) -> Rules | None:
    book = rule_sets.catalogue(con)
    return book.placed(book.find(rules)) if rules else None


def _chosen(
    con: Connection, rules: str | Path | None, session: str | None, version: str | None, who: Who | None
) -> Filter:
    if who not in (None, *get_args(Who)):
        raise FacedownError(f'who is {who!r}. Make it "people", "bots" or "all".')
    playtests, versions = ((one,) if one else () for one in (session and playtest_now(con, session), version))
    return Filter(_find(con, rules), playtests, who=who or "all", versions=versions)


def _counted(con: Connection, chosen: Filter, who: Who | None) -> Selection:
    return Selection(con, chosen if who else people_first(con, chosen))


class Database:
    """The file at `path`, else `FACEDOWN_DB`, else the dashboard's own. It is never held open between calls.

    `rules` is a rule set's name or a TOML file. Whatever is refused raises `FacedownError`.
    Unless `who` is given, `stats` and `findings` leave out games with bots wherever people's games exist.
    """

    def __init__(self, path: str | Path | None = None) -> None:
        self._store = Store(path)

    def import_file(
        self,
        path: str | Path,
        rules: str | Path | None = None,
        *,
        dry_run: bool = False,
        replace: bool = False,
        keep_both: bool = False,
        yes: bool = False,
        columns: Mapping[str, str] | None = None,
        keep_slips: bool = False,
        dates: Literal["day-first", "month-first"] | None = None,
        encoding: str | None = None,
    ) -> dict[str, Any]:
        """Referee a sheet's games and store the good ones. What is refused is counted, with its `problems`.

        `yes` confirms a reading that is not sure, and `columns` gives some headings their meanings.
        """
        if dates not in (None, "day-first", "month-first"):
            raise FacedownError(f'dates is {dates!r}. Make it "day-first" or "month-first".')
        rule_set = self._store.ask(_find, rules)
        choices = Choices(
            rule_set, encoding=encoding, dates=dates, keep_slips=keep_slips, replace=replace, keep_both=keep_both,
            yes=yes, corrections=columns or {}, move=replace and bool(rules),
        )  # fmt: skip
        return importing.import_file(self._store, Path(path), choices, dry_run).as_json()

    def export(
        self,
        path: str | Path,
        rules: str | Path | None = None,
        session: str | None = None,
        *,
        version: str | None = None,
        who: Who | None = None,
    ) -> int:
        """Write games as .csv, .xlsx or .parquet, by the file's ending. Returns how many."""
        return exporting.export_file(self._store, self._store.ask(_chosen, rules, session, version, who), Path(path))

    def games(
        self,
        rules: str | Path | None = None,
        session: str | None = None,
        *,
        version: str | None = None,
        who: Who | None = None,
    ) -> list[dict[str, Any]]:
        with self._store.read() as con:
            return listing.as_json(listing.games(con, _chosen(con, rules, session, version, who)))

    def stats(
        self, rules: str | Path, session: str | None = None, *, version: str | None = None, who: Who | None = None
    ) -> dict[str, Any]:
        with self._store.read() as con:
            return stats(_counted(con, _chosen(con, rules, session, version, who), who))

    def findings(
        self, rules: str | Path, session: str | None = None, *, version: str | None = None, who: Who | None = None
    ) -> list[dict[str, Any]]:
        with self._store.read() as con:
            source = _counted(con, _chosen(con, rules, session, version, who), who)
            return ranked_findings.as_json(
                ranked_findings.findings(source), listing.census(con, source.filter), source.filter.bots_left_out
            )

    def query(self, sql: str, *values: object) -> pl.DataFrame:
        """Ask the tables anything, without being able to change them. `values` fill the `?`s."""
        with self._store.read() as con:
            try:
                return frame(con, sql, *values)
            except duckdb.Error as error:
                raise FacedownError(f"This query failed: {error}") from None
