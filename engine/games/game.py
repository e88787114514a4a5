"""What a game's folder gives the shared code, which never asks which game it has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from engine.core.errors import FacedownError
from engine.core.facts import Columns, Facts, Standing
from engine.core.record import Record
from engine.core.referee import Bot, Outcome, Score, State, Step
from engine.core.rules import Clause, Rules
from engine.core.words import did_you_mean, listed, quoted


@dataclass(frozen=True)
class Game:
    title: str
    package: str
    rules: type[Rules]
    built_in: tuple[str, ...]
    """The names of its rule sets in `data/rules`, in the order in which a log is tried against them."""
    start: Callable[[Any], State]
    read: Callable[[Any, str, str], Any]
    """From the rules, a step's kind and a value's log spelling to the value."""
    judge: Callable[[Any, Sequence[Score]], Outcome]
    """The outcome of a game that ended with these scores."""
    standings: Callable[[Any], list[Standing]]
    explain: Callable[[Any], list[Clause]]
    rulings: Mapping[str, str]
    """What each ruling that can decide something is called."""
    tables: Mapping[str, Columns]
    summary_table: str
    """The one of `tables` with a row for each game."""
    facts: Callable[[Record], Facts]
    bots: Mapping[str, Bot]
    sample_bots: tuple[str, ...]
    """Sensible bots, at least one for each seat, that play the sample games."""
    score_unit: str

    def part(self, name: str) -> Any:
        """A module that each game's folder has under the same name, such as `log` or `pages`.

        It is imported on first use, so that playing a turn does not pay for charts or compiled code.
        """
        return import_module(f"{self.package}.{name}")

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            hint = did_you_mean(name, self.bots) or f" Choose {listed(self.bots, 'or')}."
            raise FacedownError(f"There is no bot called {quoted(name)} for {self.title}.{hint}")
        return self.bots[name]

    def replay(self, rules: Rules, steps: Iterable[Step]) -> State:
        state = self.start(rules)
        for step in steps:
            state = state.apply(step)
        return state
