"""Choosing each game's rule set, and putting the game before the referee."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

from engine.core.errors import DateQuestion, FacedownError, Illegal, Place, Unreadable
from engine.core.facts import Judged
from engine.core.record import Record
from engine.core.referee import Outcome
from engine.core.rules import Rules
from engine.core.words import listed, number, quoted
from engine.games.register import GAMES, game_of
from engine.intake.checking import details, records, results
from engine.intake.choices import Choices, TablesWord
from engine.rulesets.catalogue import Catalogue, built_in, is_built_in
from engine.sheets.columns import dates
from engine.sheets.columns.meanings import placed
from engine.sheets.files.cells import Sheet
from engine.sheets.hints import Hints
from engine.sheets.layouts.game_keys import UNREADABLE
from engine.sheets.reader import read
from engine.sheets.reading import Draft, Reading
from engine.store.ledger.entries import Parts
from engine.table.log import ASIDE, DATED, UNPARTED, UNWRITTEN, Remark, Replay, Row
from engine.table.spelling import is_forgotten, is_nothing

FIRST_THAT_FITS = "the first built-in rule set that fits"
NAMED, CHOSEN = "named in the sheet", "your choice"
UNRULED = "not chosen yet"
"""Said of results alone, with nothing to show what game they are of. Their rule set only serves to show them."""
_TRIED = 60
_ELSE_FREEFORM = "If it is another game, or has a rule that Facedown lacks, keep it unchecked with --rules freeform."
_LONGEST_GAME = 5000
"""Rows. The largest rule set cannot make a game of half as many."""


class Quick(NamedTuple):
    """What stands in for the steps of a game that was refereed in bulk."""

    parts: Parts
    outcome: Outcome


@dataclass(slots=True)
class Verdict:
    """A game with no `record` is refused. `slip` is the part before its first fault, where that could be kept."""

    label: str
    place: Place
    draft: Draft
    rules: Rules | None = None
    why: str = ""
    """Why this rule set."""
    record: Record | None = None
    slip: Record | None = None
    problems: list[FacedownError] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    extras: details.Details = field(default_factory=lambda: details.NONE)
    also: Sequence[Record] = ()
    """The game under the other rule sets that its sheet's games are stored under."""
    quick: Quick | None = None


class Batch(NamedTuple):
    """Games that are stored together. `judged` has the steps and facts of those that are `quick`, in their order."""

    verdicts: list[Verdict]
    judged: Judged | None = None


class Checked(NamedTuple):
    reading: Reading
    order: dates.Order | None
    batches: list[Batch]


def understood(
    sheets: Sequence[Sheet], book: Catalogue, choices: Choices, homes: Sequence[Rules] = ()
) -> tuple[Reading, "Referee"]:
    """A file's games with the user's fixes, and their referee."""
    said = choices.titles, choices.meanings, choices.earlier, choices.corrections
    hints = Hints(book, choices.rules, choices.rule_sets, *said)
    reading = read([sheet.fixed(choices.fixes) for sheet in sheets], hints)
    return reading, Referee(hints, choices, reading.drafts, homes)


def unrefereed() -> Rules:
    return next(rules for rules in built_in().values() if not game_of(rules).refereed)


def alike(one: Rules, other: Rules) -> bool:
    """Whether they are one rule set, whatever number it has here and however it was renamed."""
    names = one.bare_name == other.bare_name or one.first_name == other.first_name
    return names and one.signature == other.signature


def _likeliest(draft: Draft) -> list[Rules]:
    games = sorted(GAMES.values(), key=lambda game: -game.sheet.likeness(draft.rows[:40]))
    return [built_in()[name] for game in games if game.refereed for name in game.built_in]


def fitting(known: Iterable[Rules], drafts: Iterable[Draft], share: float = 0.5) -> list[Rules]:
    """The refereed rule sets that accept at least a share of these games, the best first."""
    some, known = list(islice(drafts, _TRIED)), [rules for rules in known if game_of(rules).refereed]
    legal = {rules: sum(not _trial(rules, "", draft.rows)[1] for draft in some) for rules in known}
    return sorted((rules for rules in known if legal[rules] >= share * len(some) > 0), key=lambda one: -legal[one])


class Referee:
    """Judges the games of one file."""

    def __init__(self, hints: Hints, choices: Choices, drafts: Sequence[Draft], homes: Sequence[Rules]) -> None:
        self._hints, self.choices, self.drafts, self._homes = hints, choices, drafts, homes
        self.order = choices.dates or dates.settled_order({draft.key.date for draft in drafts})
        self._fitted: Counter[Rules] = Counter()
        self._named: dict[str, Rules] = {}
        self._titles = {draft.key.title for draft in drafts} - {""}

    def verdicts(self) -> Iterator[Verdict]:
        parts = (part for draft in self.drafts for part in self._games_in(draft))
        for place, draft in enumerate(parts, 1):
            verdict = self._verdict(draft.key.game or str(place), draft)
            homes = [home for home in self._homes if verdict.rules and not alike(home, verdict.rules)]
            if verdict.record and (draft.key.rules or draft.table.exported):
                homes = [home for home in homes if home.first_name == verdict.record.rules.first_name]
            verdict.also = [*filter(None, (self._verdict(verdict.label, draft, home).record for home in homes))]
            yield verdict

    def _verdict(self, label: str, draft: Draft, rules: Rules | None = None) -> Verdict:
        verdict = Verdict(label, draft.rows[0].place, draft)
        try:
            self._judge(verdict, rules)
        except FacedownError as error:
            error.place, error.__context__ = error.place or verdict.place, None
            verdict.record, verdict.problems = None, [error.with_traceback(None)]
        return verdict

    @cached_property
    def _for_results(self) -> tuple[list[Rules], str]:
        """One rule set for all of a sheet's results. Only its plays or powers can speak for one."""
        unnamed = [draft for draft in self.drafts if is_nothing(draft.key.rules)]
        telling = (draft for draft in unnamed if draft.has_plays or any(not is_nothing(r.power) for r in draft.rows))
        if found := fitting(known := _likeliest(unnamed[0]), telling):
            return found[:1], FIRST_THAT_FITS
        return fitting(known, unnamed, 1)[:1] or [unrefereed()], UNRULED

    def _games_in(self, draft: Draft) -> list[Draft]:
        """Where no round starts again, only the rule set can tell where one game ends and the next begins."""
        if draft.rows[0].round != UNWRITTEN and draft.rows[0].turn != UNWRITTEN:
            return [draft]
        try:
            candidates, _ = self._candidates(draft, details.NONE)
        except FacedownError:
            return [draft]
        best: tuple[float, list[list[Row]]] = (0, [draft.rows])
        for rules in candidates:
            parts = game_of(rules).sheet.games_in(rules, draft.rows)
            if len(parts) > 1 or len(draft.rows) < _LONGEST_GAME:
                trials = [_trial(rules, "", rows) for rows in parts[:3]]
                legal = sum(len(trial.steps) for trial, _ in trials if trial) / sum(map(len, parts[:3]))
                if not any(fault for _, fault in trials):
                    best = (legal, parts)
                    break
                best = max(best, (legal, parts), key=lambda found: found[0])
        return [Draft(draft.key, rows, draft.table) for rows in best[1]]

    def _candidates(self, draft: Draft, known: details.Details) -> tuple[list[Rules], str]:
        name, choices = draft.key.rules, self.choices
        if choices.rules and choices.overrule:
            return [choices.rules], CHOSEN
        if known.rules and (exported := known.rule_set(name)):
            return [exported], "came with the export"
        if not is_nothing(name):
            if name not in self._named:
                self._named[name] = self._hints.named(name)
            return [self._named[name]], NAMED
        if draft.key.version in choices.versions:
            return [choices.versions[draft.key.version]], "tied to its version"
        if (title := draft.key.title) and (choices.rules or choices.titles or self._hints.names_rules(title)):
            return self._for_title(title, draft.lowest_wins)
        if choices.rules:
            return [choices.rules], CHOSEN
        if not draft.has_plays:
            return self._for_results
        return _likeliest(draft), FIRST_THAT_FITS

    def _for_title(self, title: str, lowest_wins: bool) -> tuple[list[Rules], str]:
        """A title that names no rule set gets the user's, or else one of its own that has no referee."""
        chosen, named = self.choices.rules, self._hints.names_rules(title)
        unnamed = [other for other in self._titles if not self._hints.names_rules(other)]
        unchecked = chosen and not game_of(chosen).refereed
        if chosen and len(self._titles) == 1 and (not named or unchecked or not is_built_in(chosen)):
            return [chosen], CHOSEN
        if named:
            return [self._hints.named(title)], NAMED
        if chosen and unchecked and unnamed == [title]:
            return [chosen], CHOSEN
        if title not in self._named:
            name, wins = " ".join(title.replace("@", " ")[:60].split()), "lowest" if lowest_wins else "highest"
            self._named[title] = unrefereed().changed({"name": name, "wins": wins})
        return [self._named[title]], "named after its title"

    def _judge(self, verdict: Verdict, home: Rules | None) -> None:
        draft = verdict.draft
        _check_rows(verdict)
        verdict.extras = details.read(draft.rows) if draft.table.exported else details.NONE
        candidates, verdict.why = ([home], "") if home else self._candidates(draft, verdict.extras)
        if game_of(candidates[0]).refereed:
            _check_cards(draft)
        trials = []
        for rules in candidates:
            replay, fault = _trial(rules, verdict.label, draft.rows)
            trials.append((rules, replay, fault))
            if not fault:
                break
        else:
            # The rule set that the file's other games fit, or else the one under which this game gets furthest.
            likeliest = [trial for trial in trials if trial[0].design == candidates[0].design]
            rules, replay, fault = max(
                likeliest, key=lambda t: (bool(t[1]), self._fitted[t[0]], t[1] and len(t[1].steps))
            )
            verdict.why = "the nearest built-in rule set" if len(candidates) > 1 else verdict.why
            unfit = replay is None or not (draft.has_plays or self._fitted)
            if fault and unfit and isinstance(fault, Illegal) and game_of(rules).refereed:
                fault.message += f" {_ELSE_FREEFORM}"
        verdict.rules = rules
        if replay is None:
            assert fault
            raise fault
        self._fitted[rules] += not fault and len(candidates) > 1
        date, session = self._occasion(verdict)
        record = records.build(draft, replay, verdict.extras, date, session)
        if fault:
            self._refuse(verdict, record, replay, fault)
        else:
            verdict.record = _with_result(verdict, record, replay)
        if verdict.record:
            verdict.remarks += replay.remarks

    def _refuse(self, verdict: Verdict, so_far: Record, replay: Replay, fault: FacedownError) -> None:
        rules, rows = so_far.rules, replay.rows
        if not verdict.draft.has_plays:
            raise fault
        verdict.problems = game_of(rules).sheet.faults(replay, fault)
        if not isinstance(fault, Illegal):
            return
        verdict.slip = replace(so_far, slip=verdict.problems[0].message)
        word = self.choices.slips.get(verdict.place)
        if word is None and not self.choices.keep_slips:
            return
        told = _as_rows(word, rows[0]) if word else []
        result = results.stated(rules, verdict.label, replay.names, told or results.final_rows(rows))
        verdict.record, verdict.problems = replace(verdict.slip, stated=result), []
        how = "with the table's result" if result else "as unfinished"
        text = f"Game {verdict.label} is kept up to this slip, {how}. {verdict.slip.slip}"
        verdict.remarks.append(Remark(fault.place or verdict.place, text, other_line=fault.other_line))

    def _occasion(self, verdict: Verdict) -> tuple[dt.date | None, str | None]:
        """The game's date and playtest."""
        _, session, text, *_ = verdict.draft.key
        session = "" if is_nothing(session) and not verdict.draft.table.exported else session
        if is_nothing(text) or is_forgotten(text):
            return None, session or None
        found = dates.readings(text)
        if not any(found):
            kept = "It is kept in the playtest's name."
            told = f'The date {quoted(text)} is not a whole one. {kept} To filter by date, write it like "2026-03-14".'
            verdict.remarks.append(Remark(verdict.place, told, True, of_column=True))
            return None, ", ".join(filter(None, (session, text)))
        if found.ambiguous and not self.order:
            day, month = (f"{date.day} {date:%B %Y}" for date in found if date)
            if "." not in text:
                raise DateQuestion(f"Is the date {quoted(text)} {day} or {month}?", verdict.place)
            told = f"The date {quoted(text)} is read as {day}, since dates with dots have the day first."
            verdict.remarks.append(Remark(verdict.place, told, of_column=True))
        return found.taken(self.order), session or None


def _check_rows(verdict: Verdict) -> None:
    rows = verdict.draft.rows
    if len(rows) > _LONGEST_GAME:
        reason = f"Game {verdict.label} has {len(rows):,} rows, and {_LONGEST_GAME:,} is the most."
        raise Unreadable(f'{reason} Give each game its own number in a "game" column.', rows[0].place)
    for row in rows:
        if row.round == UNREADABLE or row.turn == UNREADABLE:
            what = "round" if row.round == UNREADABLE else "turn"
            reason = f"The {what} on this row of game {verdict.label} is not a number."
            raise Unreadable(f"{reason} Write a whole number from 1, or leave it empty.", row.place)
        if row.status == DATED:
            raise _of_a_column(
                "A spreadsheet has turned bids or scores such as 7-3 into dates, and their order is lost. Format the "
                "column as text, or give each player a column, and type them again.",
                row.place,
            )
        if row.status == UNPARTED:
            reason = f"A cell on this row of game {verdict.label} does not hold a value for each player."
            fix = 'Write them in order, like "7/3", with "?" for one that is forgotten and "-" for who sits out.'
            raise Unreadable(f"{reason} {fix}", row.place)
    if not verdict.draft.has_plays and verdict.draft.table.layout == "scores":
        for row, other in combinations(rows[:9], 2):
            if row.player == other.player != "" and row.line == other.line:
                reason = f"{row.player} has two seats in game {verdict.label}. Give each player a name of their own."
                raise Unreadable(reason, row.place)


def _of_a_column(message: str, place: Place) -> Unreadable:
    error = Unreadable(message, place)
    error.of_column = True
    return error


def _check_cards(draft: Draft) -> None:
    table = draft.table
    if table.layout in ("long", "wide") and draft.has_plays and not placed(table.columns, "card", "wave"):
        reason = "No table of games was found: this header has bids, but no column for the card that they are for."
        fix = 'Head one "card", say which it is on the Import page, or keep the bids alone with --rules freeform.'
        raise _of_a_column(f"{reason} {fix}", table.place)


def _trial(rules: Rules, label: str, rows: Sequence[Row]) -> tuple[Replay | None, FacedownError | None]:
    """As far as the rows go under a rule set, and what stopped them. There is no replay if the players do not fit."""
    log, replay = game_of(rules).sheet, None
    try:
        replay = log.begin(rules, label, rows)
        log.read(replay)
        if not game_of(rules).refereed:
            replay.result = results.stated(rules, label, replay.names, results.final_rows(replay.rows))
        elif all(row.round == ASIDE for row in rows):
            if any(not is_nothing(row.power) for row in rows) and not replay.steps:
                reason = f"Game {label} has powers, but {rules.name} has none. Check the rule set."
                raise Unreadable(reason, rows[0].place)
            replay.result = results.stated(rules, label, replay.names, rows)
    except FacedownError as fault:
        return replay, fault
    return replay, None


def _with_result(verdict: Verdict, record: Record, replay: Replay) -> Record:
    """The table's word stands where the referee has none: with only scores, after a slip, or over gaps."""
    rows, slip = replay.rows, replay.doubt
    if verdict.extras.slip and not record.state.outcome().finished:
        slip = verdict.extras.slip
    if slip and not (replay.result and replay.result.scores):
        replay.result = (
            results.stated(record.rules, record.label, replay.names, results.final_rows(rows)) or replay.result
        )
    if slip or replay.result:
        record = replace(record, stated=replay.result, slip=slip)
    if replay.result and results.by_round(rows):
        text = f"Game {record.label} has a score for each round. Its result is taken to be"
        verdict.remarks.append(Remark(verdict.place, f"{text} {listed(map(number, replay.result.scores or ()))}."))
    if any(row.score or row.winner for row in rows):
        verdict.remarks += results.differences(record, rows)
    return record


def _as_rows(word: TablesWord, first: Row) -> list[Row]:
    aside = Row(first.sheet, first.line, ASIDE, UNWRITTEN)
    scores = [aside._replace(player=name, score=score) for name, score in word.scores.items() if score]
    return [*scores, *([aside._replace(winner=word.winner)] if word.winner else [])]
