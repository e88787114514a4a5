"""Bots that learn do so once a game is started, beside the page, so that a reload finds them at it."""

import streamlit as st

from dashboard.widgets import jobs
from dashboard.widgets.text import plain
from engine.core.choosing import LEARNER, Weights
from engine.play import hosting, moves
from engine.play.sitting import Sitting

_lessons = jobs.Jobs[None]()


def _learnt(sitting: Sitting, bot: str, job: jobs.Job[None]) -> Weights:
    from engine.lab.learning import players
    from engine.lab.table_bot import table_crowd

    rules = sitting.game.rules
    if bot == LEARNER:
        return players.learnt(rules, watch=job.report).weights
    with sitting.store.read() as con:
        crowd = table_crowd(con, rules)
    return crowd.weights if crowd else ()


def show_learning(sitting: Sitting) -> bool:
    """Whether a bot at this table is still learning."""
    if not (bots := moves.untaught(game := sitting.game)):
        return False

    def teach(job: jobs.Job[None]) -> None:
        hosting.teach(sitting.store, game, {bot: _learnt(sitting, bot, job) for bot in bots})

    job = _lessons.at(place := (game.seed,))
    if job and job.ended.is_set() and (job.stopped or job.problem):
        st.warning(plain(job.problem or "The bot was stopped before it had learnt the game."))
        if not st.button("Let it learn", type="primary"):
            return True
    how = "by playing against itself. It needs this only once for a rule set" if LEARNER in bots else "from your games"
    st.info(f"The bot is learning {how}. The first card is turned as soon as it is ready.")
    jobs.watch(_lessons.start(teach, "Getting ready", place=place))
    return True
