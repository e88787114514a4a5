"""A question put to the bots, beside the page. A run owns its inputs, has a name, and says how it ended."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import streamlit as st

from dashboard.lab.keeping import offer_to_keep
from dashboard.shell.database import user_store
from dashboard.widgets import jobs
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.core.choosing import TABLE_BOT
from engine.core.rules import Rules
from engine.lab.experiment import Answer, Question
from engine.lab.running import PLENTY, Bench, slow_bots
from engine.lab.table_bot import needed_crowd
from engine.rulesets.catalogue import Catalogue, mark

_AT_ONCE = 0.5
"""Seconds. An answer that comes so soon is shown with no progress before it."""
_runs = jobs.Jobs[Answer]()


class Lab(NamedTuple):
    """What a tool works with. `bots` are all that can play these rules."""

    book: Catalogue
    rules: Rules
    bots: Sequence[str]
    tool: str = ""
    seed: int = 1
    seconds: float = 0

    @property
    def place(self) -> str:
        return f"lab-{self.tool}-{self.book.pinned(self.rules)}-{mark(self.rules)}"

    @property
    def job(self) -> jobs.Job[Answer] | None:
        return _runs.at(self.place)

    def control(self, name: str, usual: object, choices: Sequence[object] = ()) -> dict[str, Any]:
        """A control starts as the tool's last run had it, whatever became of the page since."""
        key, job = f"{self.place}-{name}", self.job
        if key not in st.session_state:
            last = job.asked.get(key, usual) if job else usual
            offered = not choices or all(one in choices for one in (last if isinstance(last, list) else [last]))
            st.session_state[key] = last if offered else usual
        return {"key": key, "persist_state": "page"}

    def start(self, title: str, question: Question, bots: Sequence[str] = (), games: int | None = None) -> None:
        """Play `games` of each match, or else as many as the time allows."""
        store, state = user_store(), st.session_state.to_dict()
        inputs = {key: value for key, value in state.items() if str(key).startswith(self.place)}

        def work(job: jobs.Job[Answer]) -> Answer:
            weights = store.ask(needed_crowd, self.rules).weights if TABLE_BOT in bots else ()
            seconds = None if games else self.seconds
            bench = Bench(games or PLENTY, self.seed, seconds, watch=job.report, weights=weights, parent=self.rules)
            for answer in accumulate(question(bench), Answer.then):
                job.result, job.gist = answer, answer.sections[0].answer
            return answer

        asked = {**inputs, "title": title, "seed": self.seed, "seconds": self.seconds}
        _runs.start(work, "Dealing the cards", asked, self.place, title).ended.wait(_AT_ONCE)

    def show_run(self) -> None:
        """The tool's latest run on these rules, under its own name."""
        if (job := self.job) is None:
            return
        run = job.result
        if not job.ended.is_set():
            jobs.watch(job, shown=run)
        elif job.ending:
            (st.error if job.problem else st.info)(plain(job.ending))
        if run is None:
            return
        size = f"{run.size.capitalize()} between bots" if run.played else "Played by bots"
        with st.container(key="lab-basis"):
            st.markdown(
                f":material/smart_toy: **{plain(job.title)}** · {size} with seed {job.asked['seed']}, never mixed with "
                "your games."
            )
        for description in slow_bots([match for match, _ in run.played]):
            st.caption(plain(description))
        for section in run.sections:
            show_section(section)
        others = [rules for rules in run.tried if rules.signature != self.rules.signature]
        offer_to_keep(self.tool, self.book, self.rules, others)
