"""Playing an experiment beside the page, and keeping its answer for as long as it fits what is asked."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from dashboard.lab.keeping import offer_to_keep
from dashboard.widgets import jobs
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Section
from engine.core.choosing import TABLE_BOT, Weights
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.experiments.experiment import Experiment
from engine.games.register import game_of
from engine.lab.running import LOADING, PLENTY, Bench, Progress, slow_bots
from engine.lab.table_bot import TableCrowd
from engine.rulesets.catalogue import Catalogue
from engine.stats.simulation import Totals

_AT_ONCE = 0.5
"""Seconds. An answer that comes so soon is shown with no progress before it."""
_SLOW_LOAD = 2
"""Seconds. A kernel that takes longer to load is being compiled."""


class Lab(NamedTuple):
    """What all the tools work with. `table` is the bot that plays as the people did, where there is one."""

    book: Catalogue
    rules: Rules
    seed: int
    seconds: float
    table: TableCrowd | None = None

    @property
    def bots(self) -> list[str]:
        return [*[TABLE_BOT] * bool(self.table), *game_of(self.rules).bots]

    @property
    def weights(self) -> Weights:
        return self.table.weights if self.table else ()


@dataclass
class Run:
    rules: Rules
    experiment: Experiment
    seed: int
    about: str
    totals: Sequence[Totals] = ()
    finished: bool = False
    sections: list[Section] = field(default_factory=list)
    reviews: dict[str, tuple[int, list[Section]]] = field(default_factory=dict)


class _Enough(Exception):
    """Stop was pressed. The games so far are read all the same."""


_runs = jobs.Jobs[Run]()


def play(
    tool: str, lab: Lab, asked: object, design: Callable[[], Experiment], games: int | None = None, about: str = ""
) -> None:
    """Play `games` of each match, or else as many as the time allows. `asked` is what the tool's controls say."""

    def work(job: jobs.Job[Run]) -> Run:
        run = Run(lab.rules, design(), lab.seed, about)

        def watch(now: Progress) -> None:
            run.totals, job.share = now.totals, now.share
            slow = now.loading and time.monotonic() - job.started > _SLOW_LOAD
            job.task = LOADING.rstrip(".") if slow else f"The bots have played {count(now.games, 'game')}"
            if job.stopping.is_set():
                raise _Enough

        with suppress(_Enough):
            bench = Bench(games or PLENTY, lab.seed, None if games else lab.seconds, watch=watch, weights=lab.weights)
            run.totals, run.finished = bench.play(run.experiment.matches), True
        if run.totals and all(totals.games for totals in run.totals):
            run.sections = run.experiment.read(run.totals)
        return run

    job = _runs.start(work, "Dealing the cards", (asked, lab.seed, lab.weights), (tool, lab.rules))
    job.ended.wait(_AT_ONCE)


def show_run(tool: str, lab: Lab, asked: object = None) -> Run | None:
    """The tool's latest answer about these rules. One to other settings is folded away."""
    if (job := _runs.at((tool, lab.rules))) is None:
        return None
    if not job.ended.is_set():
        jobs.watch(job)
        return None
    run, current = job.result, asked is None or job.asked == (asked, lab.seed, lab.weights)
    if run and run.sections:
        with (
            st.container() if current else st.expander("The last answer, to other settings", icon=":material/history:")
        ):
            _show(tool, lab, run)
    elif current and run:
        st.info("Stopped before there was anything to show.", icon=":material/stop_circle:")
    elif current:
        st.error(plain(job.problem))
    return run if run and run.sections and current else None


def _show(tool: str, lab: Lab, run: Run) -> None:
    with st.container(key="lab-basis"):
        opening = "**Bots' games**" if run.finished else "**Stopped early.** Bots' games so far"
        size = plain(f"{run.experiment.size(run.totals)}, with seed {run.seed}. {run.about}")
        st.markdown(f":material/smart_toy: {opening}, never mixed with yours: {size}")
    for description in slow_bots(run.experiment.matches):
        st.caption(plain(description))
    for section in run.sections:
        show_section(section)
    offer_to_keep(tool, lab.book, [rules for rules in run.experiment.tried if rules.signature != lab.rules.signature])
