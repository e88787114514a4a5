"""The table of a game in play, and the wait for bots that learn. A press redraws the table and nothing else."""

from collections.abc import Mapping
from functools import cache

import streamlit as st

from dashboard.shell import frame
from dashboard.widgets import jobs
from dashboard.widgets.text import plain
from engine.core.choosing import LEARNER, Weights
from engine.core.paths import TABLE_ASSETS
from engine.play import hosting, moves
from engine.play.sitting import Sitting

_WATCH_SECONDS = {"devices": 0.5, "scorekeeper": 1}
"""How often a screen looks for what another device has played."""
_lessons = jobs.Jobs[None]()


@cache
def _script() -> str:
    return (TABLE_ASSETS / "board.js").read_text(encoding="utf-8")


def _page(sitting: Sitting) -> tuple[bool, bool]:
    """What the rest of the page depends on."""
    return sitting.game.closed, moves.asked(sitting.game) is None


def show_board(sitting: Sitting) -> None:
    st.fragment(_board, run_every=_WATCH_SECONDS.get(sitting.game.way))(sitting, _page(sitting))


def _board(sitting: Sitting, page: tuple[bool, bool]) -> None:
    key = f"board-{sitting.live_id}"
    place, problems = st.container(), st.container()
    with problems, frame.no_tracebacks():
        if isinstance(press := st.session_state.pop(f"press-{key}", None), Mapping):
            sitting.press(press)
        sitting.refresh()
    # Drawing the page again would take the focus from a note that is being typed. Closing the note draws it.
    if _page(sitting) != page and "noting" not in st.session_state:
        st.rerun()

    def pressed() -> None:
        # A press that is sent again may arrive after the game's end has taken the board away.
        st.session_state[f"press-{key}"] = st.session_state.get(key, {}).get("press")

    with place, frame.no_tracebacks():
        game = sitting.game
        data = {
            "html": sitting.html(),
            "problem": sitting.problem,
            "step": len(game.steps),
            "version": game.version,
            "answered": sitting.answered,
        }
        board = st.components.v2.component("facedown_board", js=_script(), isolate_styles=False)
        board(key=key, data=data, on_press_change=pressed)
        sitting.think_ahead()


def _learnt(sitting: Sitting, bot: str, job: jobs.Job[None]) -> Weights:
    from engine.lab.learning import players
    from engine.lab.table_bot import table_crowd

    rules = sitting.game.rules
    if bot == LEARNER:
        return players.learnt(rules, watch=job.report).weights
    crowd = sitting.store.ask(table_crowd, rules)
    return crowd.weights if crowd else ()


def show_learning(sitting: Sitting) -> bool:
    """Whether a bot at this table is still learning. It learns beside the page, so that a reload finds it at it."""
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
