"""One game, turn by turn. Here turns are counted from the start of the game, and `when` names one for people."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import polars as pl

from engine.core.facts import Standing, leader
from engine.core.record import Moment, Note, Record
from engine.core.referee import TABLE, Seat, State
from engine.core.words import count, listed, number
from engine.games.register import game_of
from engine.review.game.result_words import moment, won


class Told(NamedTuple):
    """One value of a turn, as the log spells it, with what is known about it."""

    seat: Seat
    kind: str
    text: str
    mark: str | None
    seconds: float | None


class Course:
    def __init__(self, record: Record) -> None:
        self.record, self.game = record, game_of(record.rules)
        self.names = [player.name for player in record.players]
        self.standings: list[Standing] = self.game.standings(record.state)
        self.turns = len(self.standings)
        self._moments = [(standing.round, standing.turn) for standing in self.standings]
        facts = self.game.facts(record)
        self.powers, self.closeness = facts.powers, facts.closeness
        self.winner = None if record.stated or not self.game.refereed else record.outcome().winner

    def turn_of(self, round_: int, turn: int) -> int:
        """The turn that a moment belongs to. A round's deal goes with its first turn, and the set-up is turn 0."""
        return min(bisect_left(self._moments, (round_, turn)) + 1, self.turns) if round_ > 0 else 0

    def state_after(self, turn: int) -> State:
        """The table when that turn is settled, before the next card or deal. Turn 0 is the table as it was set up."""
        steps = self.record.steps
        if turn >= self.turns:
            return self.record.state
        last = self._moments[turn - 1] if turn else (1, 0)
        upto = next((at for at, step in enumerate(steps) if (step.round, step.turn) > last), len(steps))
        return self.game.replay(self.record.rules, steps[:upto])

    def place(self, turn: int) -> str:
        if not turn:
            return "Before the first turn"
        return f"After {self.when(turn)}"

    def when(self, turn: int) -> str:
        return moment(*self._moments[turn - 1], rounds=self._moments[-1][0] > 1)

    def new_note(self, turn: int, text: str) -> Note:
        round_, within = self._moments[turn - 1] if turn else (0, 0)
        return Note(round_, within, None, text)

    @cached_property
    def notes(self) -> dict[int, list[Note]]:
        """By turn; those on the whole game are under 0."""
        found: dict[int, list[Note]] = {}
        for note in self.record.notes:
            found.setdefault(self.turn_of(note.round, note.turn), []).append(note)
        return found

    @cached_property
    def told(self) -> dict[int, list[Told]]:
        record, found = self.record, {turn: list[Told]() for turn in range(self.turns + 1)}
        for kind, round_, turn, values in record.steps:
            for seat, value in sorted(values.items()):
                moment = Moment(kind, round_, turn, seat)
                mark = record.marks.get(moment)
                dealt = seat != TABLE and turn == 0
                unplayed = bool(self._moments) and (round_, turn) > self._moments[-1]
                if value is not None and not unplayed and (mark or not dealt):
                    told = Told(seat, kind, str(value), mark, record.seconds.get(moment))
                    found[self.turn_of(round_, turn)].append(told)
        return found

    @cached_property
    def turning_point(self) -> int | None:
        """The turn on which the winner took the lead for good."""
        if self.winner is None:
            return None
        led = [leader(standing.scores) == self.winner for standing in self.standings]
        return max((turn for turn, ahead in enumerate(led, 1) if not ahead), default=0) + 1

    @property
    def decided(self) -> int | None:
        return None if self.record.stated else self.closeness.decided_turn

    @property
    def at_face_value(self) -> bool:
        return self.record.state.outcome().scores is None

    def marks(self, turn: int) -> list[str]:
        """A sentence for each of a turn's values that the sheet did not have."""
        reasons = {
            "worked out": "was not written down. It is worked out: {} is the only one that fits.",
            "uncertain": "was not written down. {} is one of several that fit, so the statistics leave it out.",
        }
        return [
            f"{self._whose(told)} {told.kind} {reasons[told.mark].format(told.text)}"
            for told in self.told[turn]
            if told.mark
        ]

    def _whose(self, told: Told) -> str:
        return "The" if told.seat == TABLE else f"{self.names[told.seat]}'s"

    def times(self, turns: Sequence[int]) -> str:
        """How long each player took over these turns, or nothing where that is not known."""
        took: dict[Seat, float] = {}
        for told in (told for turn in turns for told in self.told[turn]):
            if told.seconds is not None and told.seat != TABLE and not self.record.players[told.seat].bot:
                took[told.seat] = took.get(told.seat, 0) + told.seconds
        return listed(f"{self.names[seat]} {_duration(took[seat])}" for seat in sorted(took))

    def story(self) -> str:
        """The game in a sentence or two."""
        outcome, unit = self.record.outcome(), self.game.score_unit
        ranked = sorted(outcome.scores or (), key=lambda s: self.game.merits(self.record.rules, [s])[0], reverse=True)
        scores = " to ".join(number(score).replace("-", "−") for score in ranked)
        if not outcome.finished:
            return f"This game stops after {count(self.turns, 'turn')}, so it has no result."
        if not (outcome.winners or outcome.together):
            gap = "a power was not written down" if self.record.slip is None else "it is kept only in part"
            return f"This game has no score and no winner, because {gap}."
        winners = [self.names[seat] for seat in outcome.winners]
        text = f"{listed(winners)} drew" if outcome.drawn else won(winners, len(self.names))
        text += f", {scores}" if scores else ""
        uneven = outcome.drawn and ranked[:1] != ranked[1:2]
        text += (", as nobody took enough to win." if self.game.refereed else ", as the sheet says.") if uneven else "."
        if self.turning_point is None or self.decided is None:
            return text
        if behind := self.closeness.comeback:
            made_up = f"{number(behind)} {unit}{'' if behind == 1 else 's'}"
            text += f" They came from {made_up} behind, and led for good from {self.when(self.turning_point)}."
        else:
            text += f" They were never behind, and led for good from {self.when(self.turning_point)}."
        if left := self.turns - self.decided:
            return f"{text} It was decided in {self.when(self.decided)}, with {count(left, 'turn')} to go."
        return f"{text} It stayed open until the last turn."

    def table(self) -> pl.DataFrame:
        """A row for each turn. A star marks what was worked out, and a question mark what is uncertain."""
        signs = {None: "", "worked out": " *", "uncertain": " ?"}
        rows = []
        for turn, standing in enumerate(self.standings, 1):
            row: dict[str, object] = {"Round": standing.round, "Turn": standing.turn}
            for seat, column in ((TABLE, "Turned"), *((s, f"Played by {name}") for s, name in enumerate(self.names))):
                row[column] = ", ".join(told.text + signs[told.mark] for told in self.told[turn] if told.seat == seat)
            if self.game.refereed:
                row |= {f"Score of {name}": float(s) for name, s in zip(self.names, standing.scores, strict=True)}
            if self.record.seconds:
                row["Time taken"] = self.times([turn])
            if self.record.notes:
                row["Notes"] = " / ".join(note.text for note in self.notes.get(turn, ()))
            rows.append(row)
        return pl.DataFrame(rows)


def _duration(seconds: float) -> str:
    return f"{number(seconds)} s" if seconds < 120 else f"{number(seconds / 60)} min"
