"""A game as a sheet gives it, in a form that does not depend on the order of the sheet's columns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from engine.core.record import Record
from engine.core.referee import TABLE, Seat

Parts = Mapping[tuple[Seat, bool], str]
"""Each seat's values, joined by "|": those of the turns under True, and what was dealt before them under False."""


class Entry(NamedTuple):
    """`parts` has the table's plays, and then those of each of the `names`, or else their scores.

    `setup` has the rest that the referee heard, such as powers, in the same order. `weight` is about how many bits of
    chance it would take for another game to have the same `parts`. `rules` is the sheet's own word, if it has one.
    """

    parts: list[str]
    setup: list[str]
    names: list[str]
    weight: int
    label: str
    session: str | None
    date: str | None
    version: str | None
    minutes: float | None
    left_out: str | None
    bots: list[str | None]
    notes: list[list[Any]]
    ratings: list[list[Any]]
    rules: str
    copied: bool
    """Whether it was taken from a database, as an export is, and so may hold what was added on the pages."""

    @property
    def played(self) -> bool:
        return bool(self.parts[0]) or "|" in self.parts[1]

    @property
    def core(self) -> str:
        return "\n".join(self.parts)

    @property
    def who(self) -> str:
        return "\n".join(self.names).casefold()

    @property
    def heading(self) -> str:
        return f"{self.label}\n{self.session}\n{self.date}\n{sorted(map(str.casefold, self.names))}"


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def entry(record: Record, label: str = "", rules: str = "", copied: bool = False, parts: Parts | None = None) -> Entry:
    """`parts` stand in for the steps of a record that does not hold them."""
    parts, stated, players = parts or _parts(record), record.stated, record.players
    seats = range(len(players))
    plays, setup = ([parts.get((seat, turns), "") for seat in (*seats, TABLE)] for turns in (True, False))
    weight = sum(part.count("|") + 1 for part in plays if part)
    if record.marks or record.slip or stated:
        setup[TABLE] += f" {len(record.marks)} {bool(record.slip)} {stated and (stated.finished, stated.together)}"
    for seat in seats if stated else ():
        assert stated
        said = str(stated.scores[seat]) if stated.scores else "won" * (seat in stated.winners)
        setup[seat] = f"{seat in stated.winners} {said} {setup[seat]}"
        plays[seat] = plays[seat] if weight else said
    if stated and stated.scores and not weight:
        # The top score is often just what ends the game.
        weight = sum(int(score).bit_length() for score in sorted(stated.scores)[:-1])
    order = sorted(seats, key=lambda seat: (plays[seat], setup[seat], players[seat].name.casefold()))
    return Entry(
        [plays[seat] for seat in (TABLE, *order)], [setup[seat] for seat in (TABLE, *order)],
        [players[seat].name for seat in order], max(weight, 1), label, record.session,
        str(record.date or "") or None, record.version, record.minutes, record.left_out,
        [players[seat].bot for seat in order], sorted([note.round, note.turn, note.text] for note in record.notes),
        sorted([players[seat].name if seat >= 0 else "", *said] for seat, *said in record.ratings), rules, copied,
    )  # fmt: skip


def _parts(record: Record) -> Parts:
    values = defaultdict(list)
    for kind, _, turn, step in record.steps:
        for seat, value in step.items():
            if kind == "first":  # Its value is a seat, which would change with the order of the columns.
                values[value, False].append(kind)
            elif value is not None:
                values[seat, turn > 0].append(str(value))
    return {key: "|".join(own) for key, own in values.items()}


def aligned(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Who is who in two versions of a game: by name, and those that are left in their order."""
    now = {name.casefold(): name for name in new}
    same = {name: now.pop(name.casefold()) for name in old if name.casefold() in now}
    return same | dict(zip((name for name in old if name not in same), now.values(), strict=False))
