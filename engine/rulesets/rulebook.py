"""The rulebook of a rule set, its lesson, and what tells two apart. None of them names a version."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.core.rules import Clause, Rules
from engine.core.words import count, listed, number
from engine.games.form import Face
from engine.games.register import game_of
from engine.table.teaching import (
    CARDS,
    COMPONENTS,
    GOAL,
    RARE,
    RECORDS,
    ROUND,
    SET_UP,
    TURN,
    Beat,
    Example,
    Twist,
    gist,
    said,
)

_MOST_PICTURED, _MOST_NAMED = 30, 8
_TURNS_A_MINUTE = (3, 2)
"""Mana's 30 turns take 10 to 15 minutes, by its designer."""


class Chapter(NamedTuple):
    heading: str
    clauses: Sequence[Clause]
    examples: Sequence[Example]

    @property
    def numbered(self) -> bool:
        return self.heading in (SET_UP, ROUND, TURN)


class Rulebook(NamedTuple):
    rules: Rules
    title: str
    author: str
    contact: str
    pitch: str
    facts: str
    goal: str
    chapters: Sequence[Chapter]
    faces: dict[str, Face]
    """Every card by its name."""

    @property
    def by(self) -> str:
        return " · ".join(filter(None, (self.author and f"By {self.author}", self.contact)))

    def pictured(self, clause: Clause) -> list[tuple[str, Sequence[str]]]:
        """The cards that a line of the components counts, as in a `Moment`. Of many, only some are shown."""
        counted = clause.text.partition(":")[0] if clause.heading == COMPONENTS else ""
        names = [name for name, face in self.faces.items() if face.kind in counted]
        if len(names) > _MOST_PICTURED:
            some = names[:10] + names[10 :: len(names) // 4]
            return [(f"{len(some)} of the {len(names)} different cards", some)]
        return [("", names)] if names else []

    def at_a_glance(self) -> dict[str, list[str]]:
        """For a reference card: the first sentence of each rule that is wanted in the middle of a turn."""
        found: dict[str, list[str]] = {}
        for rule in (rule for chapter in self.chapters for rule in chapter.clauses):
            if isinstance(rule, Twist) or rule.heading not in (GOAL, COMPONENTS, SET_UP, ROUND, CARDS, RARE):
                found.setdefault(rule.heading, []).append(gist(rule))
        return found


def _clauses(rules: Rules) -> list[Clause]:
    return [clause for clause in game_of(rules).explain(rules) if clause.heading != RECORDS]


@lru_cache(maxsize=32)
def _examples(rules: Rules) -> Sequence[Example]:
    return teaching.examples(rules) if (teaching := game_of(rules).teaching) else ()


def _facts(rules: Rules) -> str:
    """The minutes are the designer's aim, or else go by the number of turns."""
    teaching, minutes = game_of(rules).teaching, rules.notes.aims.get("minutes")
    ends = minutes or [max(1, round(teaching.turns(rules) / pace)) for pace in _TURNS_A_MINUTE if teaching]
    span = " to ".join(dict.fromkeys(number(end) for end in ends if end))
    length = span and f"{'about' if ends[0] else 'up to'} {span} minute{'s' * (span != '1')}"
    return " · ".join(filter(None, (f"{rules.seats} players" if teaching else "", length)))


def rulebook(rules: Rules, title: str = "", examples: bool = True) -> Rulebook:
    notes, clauses, shown = rules.notes, _clauses(rules), _examples(rules) if examples else ()
    chapters = [
        Chapter(heading, list(under), [example for example in shown if example.heading == heading])
        for heading, under in groupby(clauses, lambda clause: clause.heading)
    ]
    cover = (title or notes.title or rules.bare_name, notes.author, notes.contact, notes.pitch, _facts(rules))
    faces = {face.name: face for face in game_of(rules).form.faces(rules)}
    return Rulebook(rules, *cover, said(clauses, GOAL), chapters, faces)


def lesson(rules: Rules) -> list[Beat]:
    """A guided game of a few turns. A design with no referee has none."""
    return teaching.lesson(rules) if (teaching := game_of(rules).teaching) else []


def _only_in(rules: Rules, other: Rules) -> Iterator[str]:
    mine, theirs = _clauses(rules), {clause.text for clause in _clauses(other)}
    yield from (clause.text for clause in mine if clause.text not in theirs)
    own, others = (Counter(face.name for face in game_of(one).form.faces(one)) for one in (rules, other))
    if said(mine, COMPONENTS) == said(_clauses(other), COMPONENTS) and (extra := own - others):
        named = f": {listed(extra.elements())}" if extra.total() <= _MOST_NAMED else ""
        yield f"It has {count(extra.total(), 'card')} that the other lacks{named}."


def told_apart(a: Rules, b: Rules) -> tuple[list[str], list[str]]:
    """For each of the two, the rules that only it has. One with none is told by what it does without."""
    first, second = list(_only_in(a, b)), list(_only_in(b, a))
    without = "It does without this rule: “{}”".format
    return first or list(map(without, second)), second or list(map(without, first))
