"""What becomes of each of a file's games: new, the same, or changed. The preview and the import both go by it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import Place
from engine.core.record import Record
from engine.core.rules import Rules
from engine.intake.checking.refereeing import Verdict, alike
from engine.intake.choices import Choices, among
from engine.intake.repeats.matching import TELLING, Match, Matching
from engine.store import rule_sets
from engine.store.ledger import listings
from engine.store.ledger.entries import Entry, entry
from engine.store.ledger.listings import Listed
from engine.store.ledger.replacing import merged
from engine.store.loading import load_games
from engine.store.saving import fingerprint

Status = Literal["new", "changed", "same", "asked", "refused"]
"""A game is "asked" about if it may be either changed or new."""


@dataclass(slots=True)
class Fate:
    """`row` is the stored game that this one is, or may be. A new game has one if its import was undone.

    `record` is what to store, if anything. `home` is the other rule set under which the game is left.
    """

    verdict: Verdict
    status: Status = "refused"
    entry: Entry | None = None
    row: Listed | None = None
    record: Record | None = None
    stored: Record | None = None
    home: Rules | None = None
    doubted: bool = False
    """Whether it is asked about, or was until the user answered."""

    @property
    def why_skipped(self) -> str:
        if self.row is None:
            return "comes twice in this file"
        if self.row.standing == "deleted":
            return "was deleted, and stays so"
        return f"is stored under {self.home.name}" if self.home else "is stored already"


class Ledger:
    """`continued` are the uploads that this file follows, and `left` their games that it does not settle.

    `known` has the uids of games that the file gives none. An earlier part of it has answered for those `done`.
    """

    def __init__(
        self,
        con: Connection,
        verdicts: Sequence[Verdict],
        choices: Choices,
        known: Mapping[Place, str] = {},
        done: Collection[int] = (),
    ) -> None:
        self.choices, self._known, self._rule_sets = choices, known, rule_sets.by_id(con)
        self.stamp = listings.stamp(con)
        self.fates = fates = [Fate(verdict) for verdict in verdicts]
        views = [[(record, _entry(one, record)) for record in (one.record, *one.also) if record] for one in verdicts]
        uids = {v.record.uid: at for at, v in reversed(list(enumerate(verdicts))) if v.record and v.record.uid}
        uids |= {known[one.place]: at for at, one in enumerate(verdicts) if one.place in known and one.record}
        rows = listings.near(con, [said for own in views for _, said in own], uids)
        rows = [row for row in rows if row.game_id not in done]
        games = self._distinct(views, {row.entry.core for row in rows})
        matching = Matching(games, uids, _as_they_came(rows, [view for own in views for view in own]))
        followed = {own[0].sheet for own in matching.sheets}
        for at, match in matching.found.items():
            if self._stands(fates[at], match, followed):
                self._prepare(fates[at], match.row, games[at], views[at])
        self._carry_on(matching.sheets)
        differing = {fate.row.game_id: fate for fate in fates if fate.row and fate.record}
        for game_id, stored in load_games(con, list(differing)).items():
            self._merge(differing[game_id], stored)
        labels = {row.label for row in (*self.left, *(fate.row for fate in fates if fate.row))}
        spare = (str(number) for number in count(len(labels) + 1) if str(number) not in labels)
        for at in (at for at in games if verdicts[at].record and not fates[at].row):
            record, said = views[at][0]
            if record.uid and (uids[record.uid] != at or at in matching.found):
                record = replace(record, uid=None)
            if not said.label:  # Its position in the sheet may be the label of a stored game.
                record = replace(record, label=next(spare)) if record.label in labels else record
                labels.add(record.label)
            fates[at].status, fates[at].entry, fates[at].record = "new", said, record

    def _distinct(self, views: Sequence[Sequence[tuple[Record, Entry]]], cores: Collection[str]) -> dict[int, Entry]:
        """Each game as it is likeliest to be stored. Equal plays are one game, but equal results are two."""
        met, games = set[object](), {}
        for at, own in ((at, own) for at, own in enumerate(views) if own):
            record, said = next((view for view in own if view[1].core in cores), own[0]) if own[1:] else own[0]
            mark = (said.core, said.heading, record.uid) if said.played or record.uid else at
            if mark in met and not among(self.fates[at].verdict.place, self.choices.keep):
                self.fates[at].status = "same"
            else:
                games[at] = said
            met.add(mark)
        return games

    def _carry_on(self, sheets: Sequence[Sequence[Listed]]) -> None:
        """A game that is asked about, or whose rows are refused, is not gone."""
        found = {fate.row.game_id: fate.status for fate in self.fates if fate.row}
        settled = {game_id for game_id in found if found[game_id] != "asked"}
        refused = {fate.verdict.label for fate in self.fates if not fate.verdict.record}
        sheets = [own for own in sheets if 2 * len(settled & {r.game_id for r in own}) >= sum(not r.gone for r in own)]
        left = {row.game_id: row for own in sheets for row in own if row.game_id not in settled}
        went = {at for at, row in left.items() if not (row.gone or at in found or row.label in refused)}
        self.continued = {own[0].sheet for own in sheets}
        self.gone = [row for at, row in left.items() if at in went and row.standing == "live"]
        self.left = [row._replace(gone=row.gone or at in went) for at, row in left.items()]

    def _stands(self, fate: Fate, match: Match, followed: Collection[int]) -> bool:
        """Whether the game is, or may be, the one that it was matched with, after all that the user has said."""
        place, choices, row, record = fate.verdict.place, self.choices, match.row, fate.verdict.record
        slight = not (row.entry.played or (match.sure and row.entry.weight >= TELLING) or row.sheet in followed)
        # The same people may well play another game on the same evening.
        other_game = record and record.rules.first_name != self._rule_sets[row.rule_set_id].first_name
        if among(place, choices.keep) or (slight and other_game and record and record.uid != row.uid):
            return False
        if match.sure:
            return True
        if row.standing == "undone" or not record:
            return False
        fate.doubted = True
        if not among(place, choices.replace) and among(place, choices.keep_both):
            return False
        fate.status = "same" if among(place, choices.replace) else "asked"
        return True

    def _prepare(self, fate: Fate, row: Listed, said: Entry, views: Sequence[tuple[Record, Entry]]) -> None:
        """Choose the rule set that a stored game is to have. It gets a `record` if it may have to change."""
        home, new, asked = self._rule_sets[row.rule_set_id], fate.verdict.record, fate.status == "asked"
        elsewhere = new is None or not alike(new.rules, home)
        renamed = said.rules not in ("", row.entry.rules) and new and new.rules.first_name != home.first_name
        pinned = "@" in said.rules and said.rules != row.entry.rules
        if elsewhere and not (new and (self.choices.move or renamed or pinned or row.standing == "undone")):
            fate.home = home
            views = [view for view in views if alike(view[0].rules, home)] or views
        (record, fate.entry), fate.row = views[0], row
        fate.status = "asked" if asked else "new" if row.standing == "undone" else "same"
        differs = fate.entry[:-2] != row.entry[:-2] or (elsewhere and not fate.home)
        fate.record = record if asked or (differs and row.standing != "deleted") else None

    def _merge(self, fate: Fate, stored: Record) -> None:
        assert fate.row and fate.entry and fate.record
        was = fate.row.entry
        as_it_came = (fingerprint(replace(stored, label=label)) for label in (stored.label, ""))
        if was.copied and not fate.entry.copied and fate.row.fingerprint[:32] not in as_it_came:
            # Its playtest and date may be the pages' doing, so a difference is no mend.
            was = was._replace(session=fate.entry.session, date=fate.entry.date)
        whole = (fate.row.sheet in self.continued or fate.verdict.place in self._known) and not (
            was.copied or fate.entry.copied
        )
        moved = not (fate.home or alike(fate.record.rules, stored.rules))
        record = merged(stored, was, fate.entry, fate.record, whole, moved)
        same = fate.status == "asked" or record == stored
        fate.stored, fate.record = stored, None if same else record
        fate.status = "changed" if fate.record and fate.status == "same" else fate.status


def _entry(verdict: Verdict, record: Record) -> Entry:
    key, parts = verdict.draft.key, verdict.quick.parts if verdict.quick else None
    return entry(
        record,
        record.label if key.game else "",
        (key.rules or key.title).casefold(),
        verdict.draft.table.exported,
        parts,
    )


def _as_they_came(rows: Sequence[Listed], views: Sequence[tuple[Record, Entry]]) -> list[Listed]:
    """A row that was copied from the database has the words of the pages. Its fingerprint still has the sheet's."""
    cores = {row.entry.core for row in rows if row.entry.copied}
    marks = {
        fingerprint(replace(record, label=label)): said
        for record, said in (views if cores else ())
        for label in ({record.label, said.label} if said.core in cores else ())
    }

    def as_it_came(row: Listed, said: Entry) -> Listed:
        words = {word: getattr(said, word) for word in ("names", "label", "session", "date")}
        return row._replace(entry=row.entry._replace(**words))

    return [as_it_came(row, said) if (said := marks.get(row.fingerprint[:32])) else row for row in rows]
