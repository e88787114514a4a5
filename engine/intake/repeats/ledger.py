"""What becomes of each of a file's games. The preview and the import both go by it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import FacedownError, Place
from engine.core.record import Record
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.intake.checking.refereeing import Verdict
from engine.intake.opening import Opened
from engine.intake.repeats.matching import Novelty, Recogniser, succeeding
from engine.store.imports import Stored
from engine.store.loading import load_games

Status = Literal["new", "stored", "corrected", "refused"]


@dataclass(slots=True)
class Fate:
    """`record` is the game to store, if any. A corrected game has a `rival`, and may replace it.

    A game that is skipped has a `twin`, unless it only comes twice in the file. `home` is the other rule set that
    it is stored under.
    """

    verdict: Verdict
    status: Status
    record: Record | None = None
    fingerprint: str = ""
    twin: Stored | None = None
    rival: tuple[int, Record] | None = None
    replaces: bool = False
    home: Rules | None = None

    @property
    def why_skipped(self) -> str:
        if self.twin is None:
            return "comes twice in this file"
        if self.home:
            return f"is stored under {self.home.name}"
        return "is stored already" if self.twin.live else "was corrected since it was stored"


class Sifter:
    """Follows one file from batch to batch."""

    def __init__(self, source: Opened) -> None:
        self.source, self.choices = source, source.recalled.choices
        self.bare_rows: list[str] = []
        self._recogniser = Recogniser()
        self._homes: dict[Rules, dict[Place, Stored]] = {}
        self._labels: set[str] = set()
        self._tried: Counter[bool] = Counter()
        told = self.choices.rules and "rules" not in source.recalled.topics
        self._elsewhere = self.choices.elsewhere or (
            "leave" if not told else "move" if self.choices.replace is True else "both"
        )

    @property
    def needs_no_referee(self) -> bool:
        """Whether a referee has refused most of the games."""
        return self._tried[False] > self._tried[True]

    def fates(self, con: Connection, batch: Sequence[Verdict], own_import: int | None = None) -> list[Fate]:
        novelties = self._recogniser.novelties(con, batch, own_import)
        self._labels |= {game.twin.label for game in novelties if game and game.twin and not game.labelled}
        fates = [self._fate(con, verdict, game) for verdict, game in zip(batch, novelties, strict=True)]
        for fate, game in zip(fates, novelties, strict=True):
            if game and game.bare and (fate.record or fate.twin):
                self.bare_rows.append(fate.fingerprint or (fate.twin.fingerprint if fate.twin else ""))
            elif not (game or fate.verdict.draft.has_plays):
                self.bare_rows.append("")
            self._tried[fate.status != "refused" or not _by_a_referee(fate.verdict)] += 1
        return fates

    def _fate(self, con: Connection, verdict: Verdict, game: Novelty | None) -> Fate:
        place = verdict.place
        home, there = self._home(con, verdict) if game is None or game.open else (None, None)
        if there and self._elsewhere == "leave" and not self.choices.keeps(place):
            return Fate(verdict, "stored", twin=there, home=home)
        if game is None:
            return Fate(verdict, "refused")
        record, rival, replaces = game.record, game.rival, self.choices.replaces(place)
        if there:
            rival, replaces = (
                (there.game_id, load_games(con, [there.game_id])[there.game_id]),
                self._elsewhere == "move",
            )
        elif (game.twin or game.repeated) and not (rival and replaces):
            if not self.choices.keeps(place):
                return Fate(verdict, "stored", twin=game.twin)
            record, rival = replace(record, uid=None), None
        if rival:
            record = succeeding(record, rival[1]) if replaces else replace(record, uid=None)
        if not game.labelled:
            record = replace(record, label=rival[1].label if rival and replaces else self._label(record.label))
        mark = self._recogniser.unused(game.mark)
        return Fate(verdict, "corrected" if rival else "new", record, mark, None, rival, bool(rival) and replaces, home)

    def _label(self, position: str) -> str:
        """A new row's position may be the label of one that is stored."""
        free = position if position not in self._labels else None
        label = free or next(str(n) for n in count(len(self._labels) + 1) if str(n) not in self._labels)
        self._labels.add(label)
        return label

    def _home(self, con: Connection, verdict: Verdict) -> tuple[Rules | None, Stored | None]:
        for rules in self.source.recalled.homes:
            if verdict.rules and (verdict.rules.first_name, verdict.rules.signature) == (
                rules.first_name,
                rules.signature,
            ):
                continue
            if rules not in self._homes:
                self._homes[rules] = self._stored_under(con, rules)
            if there := self._homes[rules].get(verdict.place):
                return rules, there
        return None, None

    def _stored_under(self, con: Connection, rules: Rules) -> dict[Place, Stored]:
        recogniser, found = Recogniser(), dict[Place, Stored]()
        try:
            reading = self.source.read(replace(self.choices, rules=rules, overrule=True))
        except FacedownError:
            return {}
        for batch in reading.batches():
            games = zip(batch, recogniser.novelties(con, batch, None), strict=True)
            found |= {verdict.place: game.twin for verdict, game in games if game and game.twin and game.twin.live}
        return found


def _by_a_referee(verdict: Verdict) -> bool:
    """Whether a refusal is one that a design with no referee might not make."""
    refereed = verdict.rules is None or game_of(verdict.rules).refereed
    return refereed and not any(problem.of_column for problem in verdict.problems)
