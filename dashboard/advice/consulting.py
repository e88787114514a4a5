"""Asking for advice: the aims and locks that go in, the search beside the page, and the problems that it found."""

import streamlit as st
from markupsafe import Markup

from dashboard.advice.change_cards import show_changes
from dashboard.rules.aims import show_aims
from dashboard.rules.own_notes import show_locks
from dashboard.shell.database import user_store
from dashboard.widgets import jobs
from dashboard.widgets.sections import show_figures, show_section
from dashboard.widgets.text import plain
from engine.advice import advising
from engine.advice.advising import Advice
from engine.advice.problems import Problem
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.compiling import compiler_missing
from engine.review.overview.aimed_measures import aims_of
from engine.review.overview.overview_sections import against_aim
from engine.rulesets.catalogue import Catalogue, mark
from engine.store.selection import Filter, Selection

_searches = jobs.Jobs[Advice]()
_PROBLEM = Markup('<div><dt>{}</dt><dd><span class="fd-aim">{}</span>{}</dd></div>')


def show_consultation(book: Catalogue, rules: Rules) -> None:
    store, place = user_store(), f"advice-{book.pinned(rules)}-{mark(rules)}"
    with store.read() as con:
        people = Selection(con, Filter(rules, who="people"))
        games = people.query("SELECT count(*), sum(game_id) FROM chosen").row(0)
    asked = repr((games, aims_of(rules), sorted(rules.notes.keep)))

    def work(job: jobs.Job[Advice]) -> Advice:
        with store.read() as con:
            brief = advising.brief_for(con, rules)
        return advising.advise(brief, job.report)

    def start() -> None:
        _searches.start(work, "Reading your games", asked, place, f"The search for a change to {rules.name}")

    job = _searches.at(place)
    if job and job.asked != asked:
        job.stopping.set()
        job = None
    if st.query_params.pop("start", None) and not (job and job.result):
        start()
        job = _searches.at(place)
    if job and job.result:
        _show_advice(book, job.result)
    else:
        _invite(games[0], rules)
        if job and not job.ended.is_set():
            jobs.watch(job)
        else:
            if job:
                st.info(plain(job.ending))
            st.button("Find a change", type="primary", icon=":material/lightbulb:", on_click=start)
    show_locks(rules)
    with st.expander("Set your aims", icon=":material/target:", key="advice-aims"):
        show_aims(rules)


def _invite(games: int, rules: Rules) -> None:
    with st.container(key="answer-advice"):
        st.markdown("What should change before the next playtest?")
    players = (
        f"Bots learn from the moves in your {count(games, 'game')} how your table plays, and"
        if games
        else f"People have not played {rules.name} yet, so bots stand in for them, and"
    )
    wait = (
        "This computer has no compiler, so it takes minutes." if compiler_missing() else "It takes under half a minute."
    )
    st.markdown(plain(f"{players} try out hundreds of small changes to the rules. {wait}"))


def _problem(problem: Problem, advice: Advice) -> Markup:
    lines = Markup().join(Markup("<span>{}</span>").format(line) for line in problem.evidence(advice.crowd))
    return _PROBLEM.format(problem.measure.label, problem.aim.said(problem.measure), lines)


def _show_advice(book: Catalogue, advice: Advice) -> None:
    with st.container(key="answer-advice"):
        st.markdown(plain(advice.answer))
    if advice.problems:
        problems = Markup().join(_problem(problem, advice) for problem in advice.problems)
        st.html(Markup('<dl class="fd-problems">{}</dl>').format(problems))
    else:
        st.markdown("This is the forecast. To have something else changed, set a stricter aim below.")
        show_figures([against_aim(one) for one in advice.forecast.values() if one.aim and one.value is not None])
    show_changes(book, advice)
    st.caption(plain(f"{advice.basis} {advice.aside}"))
    if advice.fit:
        with st.expander("How well do the bots play like you?", icon=":material/smart_toy:"):
            show_section(advice.fit.section)
