"""Asking for advice: the aims and locks that go in, the search beside the page, and the problems that it found."""

import streamlit as st

from dashboard.advice.change_cards import show_change
from dashboard.rules.own_notes import show_aims, show_locks
from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets import jobs
from dashboard.widgets.sections import show_figures, show_section
from dashboard.widgets.text import plain
from engine.advice import advising
from engine.advice.advising import Advice
from engine.advice.brief import brief_for
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.compiling import compiler_missing
from engine.lab.experiment import lower
from engine.lab.studies import MECHANICS
from engine.review.overview.aimed_measures import aims_of
from engine.review.overview.overview_sections import against_aim
from engine.rulesets.catalogue import Catalogue, mark
from engine.store.selection import Filter, Selection

_searches = jobs.Jobs[Advice]()


def show_consultation(book: Catalogue, rules: Rules) -> None:
    store, place = user_store(), f"advice-{book.pinned(rules)}-{mark(rules)}"
    with store.read() as con:
        people = Selection(con, Filter(rules, who="people"))
        games = people.query("SELECT count(*), sum(game_id) FROM chosen").row(0)
    asked = repr((games, aims_of(rules), sorted(rules.notes.keep)))

    def work(job: jobs.Job[Advice]) -> Advice:
        brief = store.ask(brief_for, rules)
        advice = advising.advise(brief, job.report)
        job.gist = advice.answer
        return advice

    def start() -> None:
        _searches.start(work, "Reading your games", asked, place, f"The search for a change to {rules.name}")

    job = _searches.at(place)
    if job and job.asked != asked:
        job.stopping.set()
        job = None
        st.caption("Your games, aims or locks have changed since the last search.")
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
    table = f"Bots learn from your {count(games, 'game')} how your table plays, and" if games else "Bots"
    wait = "This computer has no compiler, so it takes minutes." if compiler_missing() else "It takes up to a minute."
    st.markdown(
        plain(
            f"{table} try small changes to {rules.name}. One that masters the game then tries to break the best. {wait}"
        )
    )


def _show_advice(book: Catalogue, advice: Advice) -> None:
    rules = advice.brief.rules
    with st.container(key="answer-advice"):
        st.markdown(plain(advice.answer))
    for at, change in enumerate(advice.changes):
        with st.expander(plain(f"Or {lower(change.text)}"), key=f"change-{at}") if at else st.container():
            show_change(book, rules, change, at)
    if not advice.problems:
        navigation.link("lab", MECHANICS, rules=book.pinned(rules), tool=MECHANICS)
        st.markdown(plain(f"This is the forecast with {advice.crowd.said}. For more, set a stricter aim below."))
        show_figures([against_aim(advice.forecast[key]) for key in aims_of(rules) if key in advice.forecast])
    found = [*(problem.text for problem in advice.problems), *advice.brief.asides]
    found += [f"Turned down. {why}" for why in advice.dropped]
    if found:
        with st.expander("What was found", not advice.changes, icon=":material/search:"):
            st.markdown("\n".join(f"- {plain(line)}" for line in found))
    st.caption(plain(advice.basis))
    if (
        advice.fit
        and (
            fit := st.expander("How well do the bots play like you?", icon=":material/smart_toy:", on_change="rerun")
        ).open
    ):
        with fit:
            show_section(advice.fit.section)
