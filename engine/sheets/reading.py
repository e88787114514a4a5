"""What a file was taken for, why, and how sure that is. The preview, the command and the memory all show this."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.core.errors import FacedownError, Place
from engine.core.words import listed, quoted
from engine.sheets.columns.meanings import Column, Guess, Layout, Why, layout, owners, placed
from engine.table.log import ASIDE, Remark, Row
from engine.table.spelling import folded


class Doubt(NamedTuple):
    """What needs the user's yes, even where the referee accepts the plays. The yes is remembered by `kind`."""

    kind: str
    place: Place
    text: str


class Taken(NamedTuple):
    """What one column was taken for. `heading` tells it from the others, as "Score (2)" or "Column 5" does."""

    heading: str
    column: Column
    why: Why
    filled: bool

    @property
    def known(self) -> bool:
        return self.why in (Why.HEADING, Why.USER)


@dataclass(frozen=True)
class Table:
    """`place` is its header's."""

    place: Place
    header: tuple[str, ...]
    guess: Guess
    sample: tuple[Sequence[str], ...]
    rivals: tuple[Guess, ...] = ()
    """Other readings that fit as well."""
    captions: tuple[str, ...] = ()
    """What is written above it."""
    remembered: bool = False

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return self.guess.columns

    @cached_property
    def layout(self) -> Layout | None:
        """None for the likeliest table of a sheet that has none with games."""
        return layout(self.columns)

    def in_words(self, columns: Sequence[Column]) -> str:
        """Who plays, and for what, if the columns mean this."""
        named = [f"those under {quoted(self.header[at])}" for at in placed(columns, "player")]
        prizes = [f" for the cards under {quoted(self.header[at])}" for at in placed(columns, "card")]
        return f"{listed(owners(columns, 'bid') or named)} play{''.join(prizes)}"

    @cached_property
    def taken(self) -> tuple[Taken, ...]:
        """A column that is empty in the sample may fill up below it."""
        goes_on = len(self.sample) >= SAMPLE - 2
        filled = [bool(goes_on and text) or any(row[at] for row in self.sample) for at, text in enumerate(self.header)]
        return tuple(map(Taken, headings(self.header), *self.guess, filled))

    @property
    def unknown(self) -> list[str]:
        """The headings that we do not know, apart from those that are taken for players."""
        return [one.heading for one in self.taken if one.filled and not one.known and one.why != Why.NAME]

    @property
    def unused(self) -> list[str]:
        return [one.heading for one in self.taken if one.filled and one.column.meaning == "ignore"]

    @property
    def unvouched(self) -> list[str]:
        """The headings that are taken for players, and whom no column of winners names."""
        won = "\n".join(folded(row[at]) for at in placed(self.columns, "winner") for row in self.sample)
        names = dict.fromkeys(one.column.owner for one in self.taken if one.why == Why.NAME and one.filled)
        return [name for name in names if not re.search(rf"(?<!\w){re.escape(folded(name))}(?!\w)", won)]

    @cached_property
    def signature(self) -> str:
        return signature(self.header)

    @property
    def shape(self) -> str:
        """The layout, whoever plays and in whatever order: the headings that are nobody's, and what players have."""
        pairs = zip(self.header, self.columns, strict=False)
        found = {f"each {column.meaning}" if column.owner else cell.casefold() for cell, column in pairs}
        return json.dumps(sorted(found - {""}), ensure_ascii=False)

    @cached_property
    def exported(self) -> bool:
        """Our own exports have no clutter, and any text in them may be somebody's name."""
        return {Column("game_id"), Column("origin"), Column("details")} <= set(self.columns)


SAMPLE = 40
"""How many of a table's rows its columns are judged by."""


def signature(header: Sequence[str]) -> str:
    return json.dumps([cell.casefold() for cell in header], ensure_ascii=False)


def headings(header: Sequence[str]) -> list[str]:
    """A name of its own for each column."""
    seen, names = Counter[str](), []
    for at, text in enumerate(header):
        nth = seen[text.casefold()] = seen[text.casefold()] + 1
        names.append(f"Column {at + 1}" if not text else text if nth == 1 else f"{text} ({nth})")
    return names


class Key(NamedTuple):
    """What a game's rows share, as it was typed."""

    game: str = ""
    session: str = ""
    date: str = ""
    rules: str = ""
    game_id: str = ""
    version: str = ""
    title: str = ""


@dataclass(slots=True)
class Draft:
    """One game as it was written. `key.game` is empty where the sheet gives it no label."""

    key: Key
    rows: list[Row]
    table: Table

    @property
    def has_plays(self) -> bool:
        return any(row.round != ASIDE for row in self.rows)

    @property
    def lowest_wins(self) -> bool:
        return self.rows[0].wins == "lowest"


@dataclass
class Reading:
    """`tables` has each different header once, and the likeliest table of a sheet in which no games were found.

    `titles` counts the games of each title in a sheet that has several games' plays. Only the `taken` have drafts.
    """

    drafts: list[Draft] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    """Those of the `remarks` that name rows which are passed over."""
    titles: Counter[str] = field(default_factory=Counter)
    taken: set[str] = field(default_factory=set)
    refusal: FacedownError | None = None
    """Why there are no drafts."""
    lowest: set[str] = field(default_factory=set)
    """The signatures of the tables under which it says that the lowest score wins."""
    passed: dict[tuple[Place, str], list[int]] = field(default_factory=dict)
    """The lines that are passed over, by their sheet and the reason."""

    def doubt(self, kind: str, place: Place, text: str) -> None:
        """Each kind is asked about once."""
        if all(kind != doubt.kind for doubt in self.doubts):
            self.doubts.append(Doubt(kind, place, text))

    def pass_over(self, place: Place, why: str) -> None:
        self.passed.setdefault((place._replace(line=0), why), []).append(place.line)
