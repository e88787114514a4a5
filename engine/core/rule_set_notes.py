"""What a designer says about a rule set. None of it is a rule, so it makes no new version."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from engine.core.errors import RulesError

MOST_LETTERS = 1000
TEXTS = {"why": MOST_LETTERS, "title": 80, "author": 120, "contact": 200, "pitch": MOST_LETTERS}
"""The notes that are free text, with the most letters that each may have."""
HANDED_DOWN = ("title", "author", "contact", "pitch", "keep")
"""With each aim, and the confirmed rulings."""
NOTE_KEYS = (*TEXTS, "watch", "keep", "aims")
_MOST_AIMED = 1_000_000


class Forecast(NamedTuple):
    """A measure under the parent and under the change, by simulation. `low` and `high` bound `after`."""

    before: float
    after: float
    low: float
    high: float


class Notes(NamedTuple):
    why: str = ""
    watch: str = ""
    aims: Mapping[str, tuple[float, float]] = {}
    parent: str = ""
    """The rule set that it extends, by its stored name."""
    forecast: Mapping[str, Forecast] = {}
    confirmed: tuple[str, ...] = ()
    """The rulings that the designer has made their own."""
    formerly: tuple[str, ...] = ()
    """Its earlier names, oldest first."""
    keep: tuple[str, ...] = ()
    """The keys that advice may not change."""
    title: str = ""
    author: str = ""
    contact: str = ""
    pitch: str = ""
    unsaved: Mapping[str, Any] = {}
    """What a file said, which goes over the notes that are stored for the same rule set."""

    def told(self, keys: Mapping[str, Any]) -> Self:
        """With the notes among a file's keys. The names in them are for `rulesets.note_checks` to check."""
        said = {key: keys[key] for key in NOTE_KEYS if key in keys}
        watch, aims, keep = said.get("watch", self.watch), said.get("aims", {}), said.get("keep", self.keep)
        if not isinstance(aims, Mapping):
            raise RulesError('Make "aims" a table of ranges: a line [aims], and under it draws = [0, 0.05]')
        if not isinstance(keep, list | tuple) or not all(isinstance(key, str) for key in keep):
            raise RulesError('Make "keep" a list of the keys that advice may not change: keep = ["rounds"]')
        texts: dict[str, Any] = {key: _text(key, said[key]) for key in TEXTS if key in said}
        return self._replace(
            **texts,
            watch=str(watch),
            aims={**self.aims, **{name: checked_aim(name, aim) for name, aim in aims.items()}},
            keep=tuple(dict.fromkeys(keep)),
            unsaved={**self.unsaved, **said},
        )

    def handed_down(self, parent: str) -> "Notes":
        """What a rule set starts with, when it is made from the one called `parent`, which has these notes."""
        handed = {key: getattr(self, key) for key in HANDED_DOWN}
        return Notes(aims=self.aims, parent=parent, confirmed=self.confirmed, **handed)

    def as_keys(self) -> dict[str, Any]:
        aims = {name: [int(end) if end == int(end) else end for end in aim] for name, aim in self.aims.items()}
        said = self._asdict() | {"aims": aims, "keep": list(self.keep)}
        return {key: said[key] for key in NOTE_KEYS if said[key]}


def _text(key: str, text: object) -> str:
    if not isinstance(text, str) or len(text) > TEXTS[key]:
        kind = "a sentence" if TEXTS[key] == MOST_LETTERS else "text"
        raise RulesError(f'Make "{key}" {kind} in quotes, of up to {TEXTS[key]:,} letters.')
    return text.strip()


def checked_aim(measure: str, aim: object) -> tuple[float, float]:
    ends = aim if isinstance(aim, list | tuple) else ()
    if len(ends) != 2 or not all(type(end) in (int, float) for end in ends):
        raise RulesError(f'"aims" needs two numbers for {measure}, the least and the most, as in draws = [0, 0.05]')
    if not all(abs(end) <= _MOST_AIMED for end in ends):
        raise RulesError(f'"aims" has a number for {measure} that is beyond the limit of {_MOST_AIMED:,}. Lower it.')
    low, high = map(float, ends)
    if not 0 <= low <= high:
        raise RulesError(f'"aims" has {measure} from {low:g} to {high:g}. Put the smaller first, and none below 0.')
    return low, high
