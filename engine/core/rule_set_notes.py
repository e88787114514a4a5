"""What a designer says about a rule set. None of it is a rule, so it makes no new version."""

from collections.abc import Mapping
from math import isfinite
from typing import Any, NamedTuple, Self

from engine.core.errors import RulesError
from engine.core.words import did_you_mean, listed, quoted

NOTE_KEYS = ("why", "watch", "aims")
MEANS = ("minutes", "turns")
SHARES = ("draws", "runaways", "ties", "power_gap", "seat_gap", "cards_lost", "void_rounds", "dead_modifiers", "skill")
MEASURES = (*MEANS, *SHARES)
MOST_LETTERS = 1000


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
    unsaved: Mapping[str, Any] = {}
    """What a file said, which goes over the notes that are stored for the same rule set."""

    def told(self, keys: Mapping[str, Any]) -> Self:
        """With the `why`, `watch` and `aims` of a rule-set file."""
        why, watch, aims = keys.get("why", self.why), keys.get("watch", self.watch), keys.get("aims", {})
        if not isinstance(why, str) or len(why) > MOST_LETTERS:
            raise RulesError(f'Make "why" a sentence in quotes, of up to {MOST_LETTERS:,} letters.')
        if not isinstance(aims, Mapping):
            raise RulesError('Make "aims" a table of ranges: a line [aims], and under it draws = [0, 0.05]')
        return self._replace(
            why=why.strip(),
            watch=watch and _measure("watch", watch),
            aims={**self.aims, **{_measure("aims", name): checked_aim(name, aim) for name, aim in aims.items()}},
            unsaved={**self.unsaved, **{key: keys[key] for key in NOTE_KEYS if key in keys}},
        )

    def as_keys(self) -> dict[str, Any]:
        aims = {name: [int(end) if end == int(end) else end for end in aim] for name, aim in self.aims.items()}
        return {key: said for key, said in zip(NOTE_KEYS, (self.why, self.watch, aims), strict=True) if said}


def _measure(key: str, name: object) -> str:
    if isinstance(name, str) and name in MEASURES:
        return name
    hint = did_you_mean(str(name), MEASURES) or f" Use {listed(MEASURES, 'or')}."
    raise RulesError(f'"{key}" has {quoted(str(name))}, which is not a measure.{hint}')


def checked_aim(measure: str, aim: object) -> tuple[float, float]:
    ends = aim if isinstance(aim, list | tuple) else ()
    share = measure in SHARES
    if len(ends) != 2 or not all(type(end) in (int, float) and isfinite(end) for end in ends):
        example = "[0, 0.05]" if share else "[10, 15]"
        raise RulesError(f'"aims" needs two numbers for {measure}, the least and the most, such as {example}.')
    low, high = map(float, ends)
    if not 0 <= low <= high:
        raise RulesError(f'"aims" has {measure} from {low:g} to {high:g}. Put the smaller first, and none below 0.')
    if share and high > 1:
        raise RulesError(
            f'"aims" has {measure} up to {high:g}, but it is a share. For {high:g}%, write {high / 100:g}.'
        )
    return low, high
