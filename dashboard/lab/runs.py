"""Playing an experiment while the page shows its progress, and keeping its answer until the next one.

Any click ends the script that is playing, and with it the games. The totals so far outlive it, and are read instead.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from dashboard.lab.keeping import offer_to_keep
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.sections import Section
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.experiments.experiment import Experiment
from engine.games.rulebook import Rulebook
from engine.lab.running import LOADING, PLENTY, Bench, Progress, slow_bots
from engine.stats.simulation import Totals

_SLOW_LOAD = 2
"""Seconds. A kernel that takes longer to load is being compiled."""


class Lab(NamedTuple):
    """What all the tools work with."""

    book: Rulebook
    rules: Rules
    seed: int
    seconds: float


@dataclass
class Run:
    rules: Rules
    experiment: Experiment
    seed: int
    totals: Sequence[Totals] = ()
    finished: bool = False
    sections: list[Section] | None = None
    reviews: dict[str, tuple[int, list[Section]]] = field(default_factory=dict)


def play(tool: str, lab: Lab, design: Callable[[], Experiment], games: int | None = None) -> None:
    """Play `games` of each match, or else as many as the time allows. A refusal is shown in place."""
    st.session_state.pop(f"lab-run-{tool}", None)
    slot, began = st.empty(), time.monotonic()

    def watch(now: Progress) -> None:
        run.totals = now.totals
        slow = now.loading and time.monotonic() - began > _SLOW_LOAD
        bar.progress(now.share, LOADING if slow else f"The bots have played {count(now.games, 'game')}.")

    try:
        run = st.session_state[f"lab-run-{tool}"] = Run(lab.rules, design(), lab.seed)
        with slot.container(horizontal=True, vertical_alignment="center", border=True):
            bar = st.progress(0, "Dealing the cards.")
            st.button("Stop", icon=":material/stop:")
        bench = Bench(games or PLENTY, lab.seed, None if games else lab.seconds, watch=watch)
        run.totals, run.finished = bench.play(run.experiment.matches), True
        slot.empty()
    except FacedownError as error:
        st.session_state.pop(f"lab-run-{tool}", None)
        slot.error(plain(error))


def show_run(tool: str, lab: Lab, about: str = "") -> Run | None:
    """The tool's latest answer, if it is about these rules."""
    run: Run | None = st.session_state.get(f"lab-run-{tool}")
    if run is None or run.rules != lab.rules:
        return None
    if not run.totals or not all(totals.games for totals in run.totals):
        st.info("Stopped before there was anything to show.", icon=":material/stop_circle:")
        return None
    if run.sections is None:
        run.sections = run.experiment.read(run.totals)
    with st.container(key="lab-basis"):
        opening = "**Bots' games**" if run.finished else "**Stopped early.** Bots' games so far"
        size = plain(f"{run.experiment.size(run.totals)}, with seed {run.seed}. {about}")
        st.markdown(f":material/smart_toy: {opening}, never mixed with yours: {size}")
    for description in slow_bots(run.experiment.matches):
        st.caption(plain(description))
    for section in run.sections:
        show_section(section)
    offer_to_keep(tool, lab.book, [rules for rules in run.experiment.tried if rules.signature != lab.rules.signature])
    return run
