"""Importing the codes in a text. Each stands or falls alone, and the referee checks every game."""

import datetime as dt
import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place, Unreadable
from engine.core.record import Moment, Player, Rating, Record
from engine.core.words import count, listed
from engine.invitations import codes, threads
from engine.invitations.codes import Played, Visit
from engine.invitations.visiting import EPOCH, VISITOR, dealt, replayed, seated
from engine.play import moves, seating
from engine.store import imports, invitations
from engine.store.database import Store
from engine.store.editing import remarks
from engine.store.editing.restoring import restore_games
from engine.store.invitations import Invitation
from engine.store.saving import add_games

ORIGIN = "invitation"
_MOST_TOLD, _MOST_LINES = 1000, 5
_LONGEST_GAME = 6 * 3600


@dataclass
class Received:
    """`skipped` counts each further time that a game was met. `faults` has the lines of each kind of refused code."""

    imported: int = 0
    skipped: int = 0
    unfinished: int = 0
    people: int = 0
    quoted: int = 0
    known: int = 0
    updated: int = 0
    """Visitors who have no new game, but said something new."""
    rule_sets: Counter[str] = field(default_factory=Counter)
    faults: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    problems: list[FacedownError] = field(default_factory=list)
    import_id: int | None = None
    playtest_id: int | None = None
    """Where the first visitor's games are."""

    @property
    def refused(self) -> int:
        return sum(map(len, self.faults.values()))

    def __str__(self) -> str:
        games = f"{count(self.imported, 'game')} from {count(self.people, 'person', 'people')}"
        parts = [games if self.imported else "No new games"]
        parts += [f"{n:,} {what}" for n, what in ((self.quoted, "quoted twice"), (self.known, "stored already")) if n]
        parts += [f"new answers from {count(self.updated, 'person', 'people')}"] * bool(self.updated)
        for fault, lines in self.faults.items():
            shown = [*lines[:_MOST_LINES], *["more"] * (len(lines) > _MOST_LINES)]
            parts.append(f"{count(len(lines), 'code')} {fault}, on line{'s' * (len(lines) > 1)} {listed(shown)}")
        return "; ".join(parts) + "."

    def refuse(self, fault: str, message: str, place: Place) -> None:
        self.faults[fault].append(place.line)
        self.problems += [Unreadable(message, place)][: _MOST_TOLD - len(self.problems)]


class _Game(NamedTuple):
    played: Played
    record: Record


class _Foreign(Unreadable):
    """A code of an invitation that another database made."""


def _names(name: str, number: int) -> list[str]:
    """The number keeps a stranger apart from the designer's own players, and from other strangers."""
    shown = " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())
    return [f"{shown or 'Anonymous'} (visitor {number})", f"Friend of visitor {number}"]


def _record(invitation: Invitation, visit: Visit, played: Played) -> Record | None:
    """With the names still to be filled in. None for a game that was given up within its first turn."""
    rules = invitation.rule_sets[played.version]
    players = seated(rules, played.friend, invitation.bot)
    try:
        game = replayed(dealt(rules, players), played.events)
        if not (finished := game.state.outcome().finished):
            game = moves.abandoned(game, {})
    except FacedownError as error:
        raise Unreadable(f"Game {played.number} of this code was not played on the page. {error}") from None
    if not game.steps:
        return None
    state, chosen = dealt(rules, players).state, []
    for step in game.steps:
        if (need := state.need()) and need.kind == step.kind and not need.chance and VISITOR in need.seats:
            chosen.append(Moment(step.kind, step.round, step.turn, VISITOR))
        state = state.apply(step)
    fun, clarity, fairness = (mark or None for mark in played.marks)
    rating = Rating(VISITOR, fun, clarity, fairness, played.comment.strip() or None)
    identity = repr((visit.invitation, visit.visitor, played.number, played.version, list(played.events)))
    day = EPOCH.date() + dt.timedelta(played.day)
    return Record(
        label=str(played.number),
        players=players,
        steps=game.steps,
        state=game.state,
        date=min(max(day, invitation.made), dt.date.today()),
        minutes=round(played.seconds / 60, 2) if finished and 0 < played.seconds < _LONGEST_GAME else None,
        origin=ORIGIN,
        ratings=[rating] * (rating != Rating(VISITOR)),
        seconds={moment: pause for moment, pause in zip(chosen, played.pauses, strict=False) if pause is not None},
        uid=hashlib.blake2b(identity.encode(), digest_size=16).hexdigest(),
    )


def _checked(known: Mapping[str, Invitation], content: bytes) -> tuple[Visit, dict[str, _Game]]:
    def words_of(key: str) -> Sequence[Sequence[str]]:
        if key not in known:
            raise _Foreign(
                "This code is of an invitation that this database did not make. Import it where it was made."
            )
        return known[key].words

    visit = codes.unpacked(content, words_of)
    records = ((played, _record(known[visit.invitation], visit, played)) for played in visit.games)
    return visit, {str(record.uid): _Game(played, record) for played, record in records if record}


class _Visitor(NamedTuple):
    """The latest of one person's codes, with the games of all of them."""

    visit: Visit
    games: dict[str, _Game]


def _visitors(known: Mapping[str, Invitation], file: str, text: str, result: Received) -> list[_Visitor]:
    read: dict[bytes, tuple[Visit, dict[str, _Game]]] = {}
    met: Counter[str] = Counter()
    for line, content, fault in threads.codes_in(text):
        place = Place(file, line)
        try:
            if fault:
                result.refuse(fault, f"This code is {fault}. Ask its sender to copy it again, whole.", place)
                continue
            read[content] = read.get(content) or _checked(known, content)
            met.update(read[content][1].keys())
        except _Foreign as error:
            result.refuse("of another invitation", error.message, place)
        except FacedownError as error:
            result.refuse("not from the page", error.message, place)
    result.quoted, result.skipped = sum(times > 1 for times in met.values()), met.total() - len(met)
    people = {(visit.invitation, visit.visitor): _Visitor(visit, {}) for visit, _ in read.values()}
    for visit, games in sorted(read.values(), key=lambda code: code[0].serial):
        key = visit.invitation, visit.visitor
        people[key] = _Visitor(visit, people[key].games | games)
    return list(people.values())


class _Stored(NamedTuple):
    game_id: int
    undone: bool


def _stored(con: Connection, games: Mapping[str, _Game]) -> dict[str, _Stored]:
    """A game that the user deleted stays deleted. One that went with its whole import comes back with the next."""
    rows = con.execute(
        "SELECT uid, max(game_id), bool_and(games.deleted_at IS NOT NULL AND imports.deleted_at IS NOT NULL) "
        "FROM games LEFT JOIN imports USING (import_id) WHERE uid IN (SELECT unnest(?)) GROUP BY uid",
        [list(games)],
    )
    return {uid: _Stored(*rest) for uid, *rest in rows.fetchall()}


def _take(con: Connection, invitation: Invitation, visitor: _Visitor, result: Received) -> None:
    """Counts one person's games and, once the import has a number, stores them."""
    (visit, games), stored = visitor, _stored(con, visitor.games)
    theirs = "WHERE invitation = ? AND visitor = ?", [visit.invitation, visit.visitor]
    latest = con.execute(f"SELECT serial FROM ({invitations.LATEST_VISITS}) {theirs[0]}", theirs[1]).fetchall()
    news = not latest or visit.serial > latest[0][0]
    taken = [game.record for uid, game in games.items() if uid not in stored or stored[uid].undone]
    result.imported += len(taken)
    result.known += len(games) - len(taken)
    result.skipped += len(games) - len(taken)
    result.unfinished += sum(not record.outcome().finished for record in taken)
    result.rule_sets.update(record.rules.name for record in taken)
    result.people += bool(taken)
    result.updated += news and not taken
    if result.import_id is None or not (taken or news):
        return
    before = con.execute(f"SELECT number, name FROM visits {theirs[0]} ORDER BY rowid DESC", theirs[1]).fetchall()
    number, name = before[0] if before else (invitations.last_visitor(con) + 1, visit.name)
    if back := [game.game_id for game in stored.values() if game.undone]:
        con.execute("UPDATE games SET import_id = ? WHERE game_id IN (SELECT unnest(?))", [result.import_id, back])
        restore_games(con, back)
    if news:
        renamed = [_names(called, number)[0] for called in (visit.name, name)]
        con.execute("UPDATE players SET name = ? WHERE name = ?", renamed)
        name = visit.name
        said = [number, visit.serial, result.import_id, name, visit.preferred, list(visit.answers)]
        con.execute("INSERT INTO visits VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [*theirs[1], *said])
        for uid, game in stored.items():
            for rating in games[uid].record.ratings:
                remarks.rate(con, game.game_id, rating)
    if new := [game for uid, game in games.items() if uid not in stored]:
        _add(con, invitation, visit, new, _names(name, number), result)


def _add(
    con: Connection, invitation: Invitation, visit: Visit, new: Sequence[_Game], names: Sequence[str], result: Received
) -> None:
    """They all go to the invitation's playtest, on whatever day each was played."""
    [(before,)] = con.execute("SELECT count(*) FROM visit_games WHERE invitation = ?", [invitation.id]).fetchall()
    records = []
    for label, (_, record) in enumerate(new, before + 1):
        players: tuple[Player, ...] = ()
        for seat, (_, bot) in enumerate(record.players):
            players += (seating.bot_player(bot, players) if bot else Player(names[seat]),)
        records.append(
            replace(record, label=str(label), players=players, session=invitation.title, date=invitation.made)
        )
    for (played, record), game_id in zip(new, add_games(con, records, result.import_id), strict=True):
        con.execute("UPDATE games SET date = ? WHERE game_id = ?", [record.date, game_id])
        row = [record.uid, invitation.id, visit.visitor, played.version]
        con.execute("INSERT INTO visit_games VALUES (?, ?, ?, ?)", row)


def receive(store: Store, file: str, content: bytes, dry_run: bool = False) -> Received:
    result = Received()
    known = store.ask(invitations.every_invitation)
    visitors = _visitors(known, file, threads.text_of(content), result)
    with store.read() if dry_run else store.write() as con:
        result.import_id = None if dry_run else imports.begin(con, file)
        for visitor in visitors:
            _take(con, known[visitor.visit.invitation], visitor, result)
        if result.import_id:
            told = list(map(str, result.problems))
            imports.tally(con, result.import_id, result.imported, result.skipped, result.refused, told)
        uids = [uid for visitor in visitors[:1] for uid in visitor.games]
        where = "SELECT max(playtest_id) FROM games WHERE deleted_at IS NULL AND list_contains(?, uid)"
        [(result.playtest_id,)] = con.execute(where, [uids]).fetchall()
    return result
