"""What a game's folder gives the shared code, which never asks which game it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.core.choosing import AS_PEOPLE, LEARNER, TABLE_BOT, Weights, drawn, named
from engine.core.errors import FacedownError
from engine.core.facts import Columns, Facts, Standing
from engine.core.record import Record
from engine.core.referee import Bot, Outcome, Score, State, Step
from engine.core.rules import Clause, Rules
from engine.core.words import did_you_mean, listed, quoted
from engine.games.learning import network

if TYPE_CHECKING:
    from engine.games import game_interface
    from engine.games.adjusting import Adjustments
    from engine.stats.measures import Measure

R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Game(ABC, Generic[R, S]):
    """A design, with its rules `R` and its positions `S`.

    The fields are its referee. The properties are its other parts, and None is one that it does not offer. Each is
    imported on first use, so that playing a turn does not pay for charts or compiled code.
    """

    title: str
    rules: type[R]
    built_in: tuple[str, ...]
    """The names of its rule sets in `data/rules`, in the order in which a log is tried against them."""
    start: Callable[[R], S]
    read: Callable[[R, str, str], Any]
    """From the rules, a step's kind and a value's log spelling to the value."""
    judge: Callable[[R, Sequence[Score]], Outcome]
    """The outcome of a game that ended with these scores."""
    standings: Callable[[S], list[Standing]]
    explain: Callable[[R], list[Clause]]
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
    why_no_solver: str = ""
    refereed: bool = True
    """If not, no play is checked and the result is the one that was stated. Such a design is never chosen unasked,
    has no bots, knows no score before the end, and its games differ in their number of players."""

    @property
    @abstractmethod
    def sheet(self) -> game_interface.SheetFormat[R]: ...

    @property
    @abstractmethod
    def form(self) -> game_interface.Form[R]: ...

    @property
    @abstractmethod
    def counts(self) -> game_interface.Counts: ...

    @property
    @abstractmethod
    def pages(self) -> game_interface.Pages[R]: ...

    @property
    @abstractmethod
    def findings(self) -> game_interface.Findings[R]: ...

    @property
    def scorekeeping(self) -> game_interface.Scorekeeping[R, S] | None:
        return None

    @property
    def tabletop(self) -> game_interface.Tabletop[R] | None:
        return None

    @property
    def teaching(self) -> game_interface.Teaching[R] | None:
        return None

    @property
    def bulk(self) -> game_interface.BulkReferee[R] | None:
        return None

    @property
    def power_inference(self) -> game_interface.PowerInference | None:
        return None

    @property
    def simulator(self) -> game_interface.Simulator[R, S] | None:
        return None

    @property
    def imitation(self) -> game_interface.Imitation | None:
        return None

    @property
    def learning(self) -> game_interface.Learning | None:
        return None

    @property
    def adjustments(self) -> Adjustments[R] | None:
        return None

    @property
    def studies(self) -> game_interface.Studies[R, S] | None:
        return None

    @property
    def solver(self) -> game_interface.Solver[R] | None:
        return None

    def merits(self, rules: R, scores: Sequence[Score]) -> Sequence[Score]:
        """The scores, turned so that more is better. Leads and margins are taken from these."""
        return scores

    def measures(self, rules: R) -> list[Measure]:
        """Those that stored games can give."""
        return [measure for measure in self.findings.entries(rules).values() if measure.x]

    def bot(self, name: str, weights: Weights = ()) -> Bot:
        """One of `bots`, or the table bot or the learner with these weights."""
        if name == LEARNER and (seeing := self.learning):
            return network.bot(seeing.sight, weights)
        if name == TABLE_BOT and (part := self.imitation):
            by_name = named(part.PRIORS, weights)
            return Bot(AS_PEOPLE, lambda view, rng: view.options[drawn(part.features(view), by_name, rng)])
        if name not in self.bots:
            known = [*self.bots, *[TABLE_BOT] * bool(self.imitation), *[LEARNER] * bool(self.learning)]
            hint = did_you_mean(name, known) or f" Choose {listed(known, 'or')}."
            raise FacedownError(f"There is no bot called {quoted(name)} for {self.title}.{hint}")
        return self.bots[name]

    def replay(self, rules: R, steps: Iterable[Step]) -> S:
        state = self.start(rules)
        for step in steps:
            state = state.apply(step)
        return state


AnyGame = Game[Any, Any]
"""A game as shared code has it: its parts are checked, and it is only ever given its own rules and positions."""
