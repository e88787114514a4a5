"""What a rulebook and a lesson are made of. Each game's `explain` and `teaching` fill them in."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from engine.core.rules import Clause

NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Pink")
"""The players of every example. In the lesson, the learner is the first."""

GOAL, COMPONENTS, SET_UP, ROUND, TURN = "The goal", "Components", "Set-up", "A round", "A turn"
CARDS, TIES, END, RARE = "What the cards do", "Ties", "The end and scoring", "Rare cases"
RECORDS = "In Facedown"
"""The heading of what bears only on games as they are stored or shown here. No rulebook has it."""
_MOST_WORDS = 32


class Twist(Clause):
    """A rule of play that the lesson's own turns may not show, so that the lesson says it."""


class Moment(NamedTuple):
    """`cards` are groups, each with a caption and the names of its cards' faces."""

    text: str
    cards: Sequence[tuple[str, Sequence[str]]] = ()


class Example(NamedTuple):
    """Played by the referee, and shown under a `heading` of the rules."""

    heading: str
    title: str
    moments: Sequence[Moment]


class Beat(NamedTuple):
    """One screen of the lesson, with the first seat's view. With no `option` of this `kind` to press, it is read."""

    say: str
    view: Any
    kind: str = ""
    option: Any = None


def under(heading: str, *texts: str) -> list[Clause]:
    """An empty text is a rule that cannot come up."""
    return [Clause(heading, text) for text in texts if text]


def in_order(clauses: Iterable[Clause]) -> list[Clause]:
    """Gathered under their headings, so that a rare case may be written beside the rule that it belongs to."""
    found = [clause for clause in clauses if clause.text]
    first = [clause.heading for clause in found]
    return sorted(found, key=lambda one: (one.heading == RECORDS, one.heading == RARE, first.index(one.heading)))


def gist(clause: Clause) -> str:
    """Its first sentence."""
    return re.split(r"(?<=\.) ", clause.text)[0]


def read_out(clauses: Iterable[Clause], view: Any) -> list[Beat]:
    """The gist of each rule, in beats that are short enough for a phone."""
    says: list[str] = []
    for text in map(gist, clauses):
        if says and len(f"{says[-1]} {text}".split()) <= _MOST_WORDS:
            text = f"{says.pop()} {text}"
        says.append(text)
    return [Beat(say, view) for say in says]


def closing(clauses: Sequence[Clause], view: Any) -> list[Beat]:
    """The last beats of a lesson: what its turns may not have shown, and how the game ends."""
    twists, end = ([one for one in clauses if isinstance(one, Twist)], [one for one in clauses if one.heading == END])
    return [*read_out(twists, view), *read_out(end, view)]


def said(clauses: Iterable[Clause], heading: str) -> str:
    return " ".join(clause.text for clause in clauses if clause.heading == heading)
