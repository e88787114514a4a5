"""Whether a reading is proved or plain, and the sentences in which a user can see for themselves."""

from collections.abc import Collection, Sequence

from engine.core.record import Record
from engine.core.referee import Outcome
from engine.core.words import listed, number, quoted
from engine.games.register import game_of
from engine.intake.checking.refereeing import Verdict
from engine.sheets.reading import Doubt, Reading

_FEWEST_PLAYERS = 2


def doubts(reading: Reading, verdicts: Sequence[Verdict], regulars: Collection[str], continues: bool) -> list[Doubt]:
    """`regulars` are the stored players, folded. A sheet that `continues` another may gain unused columns."""
    found = list(reading.doubts)
    for table in reading.tables:
        games = [(v.draft, v.record) for v in verdicts if v.record and v.draft.table.signature == table.signature]
        refereed = all(game_of(record.rules).refereed for _, record in games)
        if refereed and all(draft.has_plays for draft, _ in games):
            continue
        if unknown := [heading for heading in table.unknown if not (continues and heading in table.unused)]:
            text = f"Facedown had to guess what is under {listed(map(quoted, unknown))}."
            found.append(Doubt("headings", table.place, text))
        players = {column.owner for column in table.columns if column.owner}
        needed = len(players) <= (min(record.rules.seats for _, record in games) if refereed else _FEWEST_PLAYERS)
        if not needed and (names := [quoted(name) for name in table.unvouched if name.casefold() not in regulars]):
            text = f"{listed(names)} {'are taken for players' if names[1:] else 'is taken for a player'}."
            found.append(Doubt(f"{len(players)} players", table.place, text))
    return list({doubt.text: doubt for doubt in found}.values())


def in_words(record: Record, outcome: Outcome | None = None) -> str:
    """Such as "2 May: Red 61 beat Blue 48"."""
    outcome, names = outcome or record.outcome(), [player.name for player in record.players]
    if outcome.scores:
        names = [f"{name} {number(score, 2)}" for name, score in zip(names, outcome.scores, strict=True)]
    won = listed(names[seat] for seat in outcome.winners)
    lost = listed(name for seat, name in enumerate(names) if seat not in outcome.winners)
    if not outcome.finished:
        result = f"{lost} did not finish"
    elif not won:
        result = f"{lost} lost together" if outcome.together else f"{lost} played, with no result"
    elif outcome.drawn:
        result = f"{won} drew{f', ahead of {lost}' if lost else ''}"
    else:
        result = f"{won} beat {lost}" if lost else f"{won} won{' together' * bool(names[1:])}"
    day = f"{record.date.day} {record.date:%B}: " if record.date else ""
    return f"{day}{result}{' (kept in part)' * bool(record.slip)}"


def told(verdict: Verdict) -> str:
    return in_words(verdict.record, verdict.quick.outcome if verdict.quick else None) if verdict.record else ""
