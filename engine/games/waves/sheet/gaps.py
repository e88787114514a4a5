"""Working out a forgotten card or choice, by asking the referee which values fit."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import cast

from engine.core.errors import FacedownError, Illegal
from engine.core.record import Moment
from engine.core.referee import TABLE
from engine.core.words import count
from engine.games.waves.rules import referee
from engine.games.waves.rules.cards import STOP
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.sheet import spelling
from engine.table.log import Remark, Replay, Row
from engine.table.spelling import is_forgotten

MOST_GAMES = 500
"""Whole games put to the referee. Beyond that, the gaps are taken to have several answers."""


def filled(replay: Replay, read: Callable[[Replay, Sequence[Row]], None]) -> Sequence[Row]:
    """The rows with their gaps filled, if only one game fits. Otherwise, the rows before the first gap."""
    rows = list(replay.rows)
    rules = cast(referee.WavesState, replay.state).rules
    gaps = [at for at, row in enumerate(rows) if is_forgotten(row.card) or _lacks_choice(rules, row)]
    if not gaps:
        return rows
    guesses = [_guesses(replay, rows[at], rules) for at in gaps]
    fitting: dict[str, tuple[Sequence[Row], Replay]] = {}
    for guess in product(*guesses) if prod(map(len, guesses)) <= MOST_GAMES else ():
        whole = [dict(zip(gaps, guess, strict=True)).get(at, row) for at, row in enumerate(rows)]
        try:
            read(trial := Replay(referee.start(rules), spelling.read, replay.label, whole), whole)
        except FacedownError:
            continue
        fitting[repr(trial.steps)] = whole, trial
        if len(fitting) > 1:
            break
    if len(fitting) != 1:
        return _before(replay, min((rows[at] for at in gaps), key=lambda row: (row.round, row.turn)))
    [(only, _)] = fitting.values()
    _mark(replay, [(rows[at], only[at]) for at in gaps])
    return only


def _lacks_choice(rules: WavesRules, row: Row) -> bool:
    asked = row.card.endswith("?") and (spelling.is_play(row.card) or spelling.card(rules, row.card))
    return is_forgotten(row.choice) or bool(asked)


def _guesses(replay: Replay, row: Row, rules: WavesRules) -> list[Row]:
    if not row.player:
        return [row._replace(card=str(wave)) for wave in dict.fromkeys(rules.wave_deck)]
    choices_for = {name: kind.options for name, kind in rules.kinds.items() if kind.options}
    if not is_forgotten(row.card):
        choices = choices_for.get(replay.value("play", row.card, row), ("",))
        return [row._replace(choice=str(choice)) for choice in choices]
    own = [one for one in replay.rows if (one.round, one.player) == (row.round, row.player) and rules.cards_are_spent]
    cards = list(next((replay.value("hand", other.hand, other) for other in own if other.hand), rules.deck))
    for other in own:
        if other.card and not is_forgotten(other.card) and (card := replay.value("play", other.card, other)) in cards:
            cards.remove(card)
    # A "?" is a card that was played. Its choice may be unknown too, so each one is tried.
    return [
        row._replace(card=card, choice=str(choice))
        for card in dict.fromkeys(cards)
        if card != STOP
        for choice in ((row.choice,) if row.choice and not is_forgotten(row.choice) else choices_for.get(card, ("",)))
    ]


def _mark(replay: Replay, filled_in: Sequence[tuple[Row, Row]]) -> None:
    """Gaps of one kind get one remark, however many they are."""
    by_kind: dict[str, list[Row]] = {}
    for gap, row in filled_in:
        kind = "choice" if not is_forgotten(gap.card) else "play" if row.player else "wave"
        replay.marks[Moment(kind, row.round, row.turn, replay.seats.get(row.player, TABLE))] = "worked out"
        by_kind.setdefault(kind, []).append(row)
    for kind, (row, *more) in by_kind.items():
        thing = "card" if kind == "play" else kind
        what, value = (
            f"{row.player}'s {thing}" if row.player else "The wave",
            row.choice if kind == "choice" else row.card,
        )
        text = f"{what}{replay.where(row)}, turn {row.turn} is worked out: only {value} fits."
        if more:
            text += f" So {'is' if len(more) == 1 else 'are'} {count(len(more), f'more {thing}')} of that game."
        replay.remarks.append(Remark(row.place, text))


def _before(replay: Replay, gap: Row) -> list[Row]:
    """The round is left out whole if its first wave is unknown, and the turn if a card or a choice is."""
    reason = f"What was forgotten{replay.where(gap)}, turn {gap.turn} cannot be worked out."
    kept = [row for row in replay.rows if (row.round, row.turn) < (gap.round, gap.turn + (not gap.player))]
    kept = [row for row in kept if not is_forgotten(row.card)]
    if not any(row.player and row.card for row in kept):
        raise Illegal.at(gap.place, f"{reason} Fill it in.")
    text = f"{reason} The game is kept up to there, as unfinished. Fill it in if you remember."
    replay.remarks.append(Remark(gap.place, text, True))
    in_round = any(row.round == gap.round and row.card for row in kept)
    return [row._replace(status="unfinished" if in_round else "") for row in kept]
