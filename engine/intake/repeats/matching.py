"""Whether a game is new, is stored already, or corrects a stored one.

A game that its sheet does not label is known without a label, so its place among the rows says nothing. A game with
plays that comes twice is one game. Results can well be equal, so each stored one answers for one row only.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

from duckdb import DuckDBPyConnection as Connection

from engine.core.record import Record
from engine.intake.checking.refereeing import Verdict
from engine.store import imports
from engine.store.fingerprints import base_of, digest, fingerprint, parts_of, plays_of
from engine.store.imports import Stored
from engine.store.loading import load_games

_ALIKE = 0.6
"""The share of the shorter game's values that two versions have in common. Unrelated games share about a tenth."""
FEWEST_PLAYS = 12
"""Values that two games do not have alike by chance."""


@dataclass(slots=True)
class Novelty:
    """`twin` is the stored game that this one repeats, and `rival` the id and record of one that it seems to correct.

    A twin that is not live has been corrected since. `placed` is the fingerprint with the label, whoever gave that.
    """

    record: Record
    labelled: bool
    mark: str
    placed: str
    plays: list[str]
    twin: Stored | None = None
    repeated: bool = False
    """Whether the same file has it before."""
    rival: tuple[int, Record] | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> "Novelty | None":
        if (record := verdict.record) is None:
            return None
        plays, labelled = plays_of(record), bool(verdict.draft.key.game)
        placed = fingerprint(record, plays)
        return cls(record, labelled, placed if labelled else _unlabelled(record), placed, plays)

    @property
    def played(self) -> bool:
        return len(self.plays) > len(self.record.players)

    @property
    def bare(self) -> bool:
        """A result with no score, date or playtest, which may well be another evening's."""
        record = self.record
        return not (self.played or record.date or record.session or (record.stated and record.stated.scores))

    @property
    def open(self) -> bool:
        return not (self.repeated or (self.twin and self.twin.live))

    def agrees(self, game: Stored) -> bool:
        return len({self.record.version, game.version} - {None}) < 2


def _unlabelled(record: Record) -> str:
    return fingerprint(replace(record, label=""))


class Recogniser:
    """Follows one file from batch to batch."""

    def __init__(self) -> None:
        self._met: set[tuple[str, str | None]] = set()
        self._claimed: set[int] = set()
        self._taken: set[str] = set()
        self._sources: set[int | None] = set()
        """The imports that this file shares games with."""

    def unused(self, mark: str) -> str:
        """The fingerprint to store a game with."""
        free = next(copy for n in count() if (copy := f"{mark}+{n}" if n else mark) not in self._taken)
        self._taken.add(free)
        return free

    def novelties(self, con: Connection, batch: Sequence[Verdict], own_import: int | None) -> list[Novelty | None]:
        found = list(map(Novelty.of, batch))
        games = [game for game in found if game]
        for game in games:
            if game.played or game.record.uid:
                game.repeated = (game.mark, game.record.uid) in self._met
                self._met.add((game.mark, game.record.uid))
        marks = {mark for game in games for mark in (game.mark, game.placed)}
        stored = imports.akin(con, list(marks), [game.record.uid for game in games if game.record.uid])
        self._taken.update(game.fingerprint for game in stored)
        aliases = {game.placed: game.mark for game in games}
        stored = sorted({*stored, *_without_labels(con, games, aliases)}, key=lambda one: (not one.live, one.game_id))
        stored = [game for game in stored if not own_import or game.import_id != own_import]
        self._find_twins(games, stored, aliases)
        self._find_runs(con, [game for game in games if game.bare and game.open], stored, aliases)
        self._find_rivals(con, [game for game in games if game.open], stored, own_import)
        return found

    def _claim(self, game: Novelty, twin: Stored) -> None:
        game.twin = twin
        self._claimed.add(twin.game_id)
        self._sources.add(twin.import_id)

    def _find_twins(self, games: Sequence[Novelty], stored: Sequence[Stored], aliases: dict[str, str]) -> None:
        pool = defaultdict(list)
        for one in stored:
            for key in {base := base_of(one.fingerprint), aliases.get(base, base)}:
                pool[key].append(one)
        for test in (
            lambda game, one: one.uid == game.record.uid,
            lambda game, one: not game.bare and one.version == game.record.version,
            lambda game, one: not game.bare,
        ):
            for game in (game for game in games if not (game.twin or game.repeated)):
                free = (one for one in pool[game.mark] if game.played or one.game_id not in self._claimed)
                if twin := next((one for one in free if test(game, one) and game.agrees(one)), None):
                    self._claim(game, twin)

    def _find_runs(
        self, con: Connection, games: Sequence[Novelty], stored: Sequence[Stored], aliases: dict[str, str]
    ) -> None:
        """Bare results repeat an import only where they hold all its rows, together and in order."""
        letters = {mark: chr(0x10000 + at) for at, mark in enumerate({game.mark for game in games})}
        sheet = "".join(letters[game.mark] for game in games)
        by_print = defaultdict(list)
        for one in stored:
            by_print[one.fingerprint].append(one)

        def letter(row: str) -> str:
            return letters.get(aliases.get(base_of(row), base_of(row)), "!")

        for rows in sorted(imports.bare_rows(con) if games else (), key=len, reverse=True):
            # A row that was refused may have been mended since, or removed.
            runs = [(good, list(run)) for good, run in groupby(rows, bool)]
            pattern = "".join(f"({''.join(map(letter, run))})" if good else f".{{0,{len(run)}}}" for good, run in runs)
            if not (match := re.search(pattern, sheet)):
                continue
            places = (at for group in range(len(match.groups())) for at in range(*match.span(group + 1)))
            for at, row in zip(places, filter(None, rows), strict=True):
                free = (one for one in by_print[row] if one.game_id not in self._claimed and games[at].agrees(one))
                if twin := next(free, None):
                    self._claim(games[at], twin)
                    sheet = f"{sheet[:at]} {sheet[at + 1 :]}"

    def _find_rivals(
        self, con: Connection, games: Sequence[Novelty], stored: Sequence[Stored], own_import: int | None
    ) -> None:
        """A stored game that the file still holds as it is cannot be the one that another of its games corrects."""
        by_key = {
            key: one
            for one in stored
            if one.live and one.game_id not in self._claimed
            for key in (one.uid, *parts_of(one.fingerprint))
        }
        long = [game for game in games if len(game.plays) >= FEWEST_PLAYS and game.played]
        labels, dates = {game.record.label for game in long}, {game.record.date for game in long if not game.labelled}
        same_plays = imports.with_plays(con, list(labels), list(dates)) if long else {}

        def suspect(game: Novelty) -> Stored | None:
            if game.record.uid in by_key:
                return by_key[game.record.uid]
            near = [by_key[key] for mark in (game.mark, game.placed) for key in parts_of(mark) if key in by_key]
            if not game.played:
                # Without a label, only a score in common in the same sheet speaks for a correction.
                shared = set(parts_of(game.mark)[:2] + parts_of(game.placed)[:2])
                near = [
                    one
                    for one in near
                    if game.labelled or (one.import_id in self._sources and shared & set(parts_of(one.fingerprint)))
                ]
                return next((one for one in near if game.agrees(one) and not game.bare), None)
            mended = [
                one
                for one in (same_plays.get(digest(game.plays), ()) if same_plays else ())
                if (one.label == game.record.label or not game.labelled)
                and one.game_id not in self._claimed
                and (not own_import or one.import_id != own_import)
            ]
            return next(iter(mended + near), None)

        suspects = [(game, one) for game in games if (one := suspect(game))]
        records = load_games(con, sorted({one.game_id for _, one in suspects}))
        for game, one in suspects:
            if one.game_id in self._claimed:
                continue
            other = records[one.game_id]
            # Renaming a player or a playtest changes a game's export, but not the fingerprint that it came in with.
            if game.mark == (fingerprint(other) if game.labelled else _unlabelled(other)) and game.agrees(one):
                self._claim(game, one)
            elif other.uid == game.record.uid or _alike(game.record, other):
                game.rival = one.game_id, other
                self._claimed.add(one.game_id)


def _without_labels(con: Connection, games: Sequence[Novelty], aliases: dict[str, str]) -> list[Stored]:
    """Stored results that unlabelled ones may repeat. `aliases` gets what their fingerprints are without a label."""
    dates = {game.record.date for game in games if not (game.labelled or game.played)}
    marks = set(aliases.values())
    stored = imports.results_on(con, list(dates)) if dates else []
    others = [game for game in stored if base_of(game.fingerprint) not in marks]
    records = load_games(con, [game.game_id for game in others])
    found = {base_of(game.fingerprint): _unlabelled(records[game.game_id]) for game in others}
    aliases |= {base: mark for base, mark in found.items() if mark in marks}
    return [game for game in others if base_of(game.fingerprint) in aliases]


def _alike(one: Record, other: Record) -> bool:
    ours, theirs = (
        {(*step[:3], seat, str(value)) for step in r.steps for seat, value in step.values.items()} for r in (one, other)
    )
    return min(len(one.steps), len(other.steps)) < 2 or len(ours & theirs) >= _ALIKE * min(len(ours), len(theirs))


def succeeding(new: Record, old: Record) -> Record:
    """A corrected sheet knows nothing of what was added on the page since. An export has it all."""
    if new.uid == old.uid:
        return new
    seats = {player.name.casefold(): seat for seat, player in enumerate(new.players)}
    moved = {seat: seats.get(player.name.casefold(), seat) for seat, player in enumerate(old.players)}
    spoken = {note[:2] for note in new.notes}
    kept = [
        note._replace(seat=None if note.seat is None else moved[note.seat])
        for note in old.notes
        if note[:2] not in spoken
    ]
    ratings = [rating._replace(seat=moved.get(rating.seat, rating.seat)) for rating in old.ratings]
    return replace(
        new,
        notes=[*new.notes, *(note for note in kept if (note.seat or 0) < len(seats))],
        ratings=new.ratings or [rating for rating in ratings if rating.seat < len(seats)],
        left_out=new.left_out or old.left_out,
        version=new.version or old.version,
        uid=old.uid,
    )
