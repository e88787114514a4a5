"""Long work for the solver runs beside the page, one piece at a time, so that it outlasts a click or a reload."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from dashboard.shell.frame import no_tracebacks
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.core.judged_bids import Progress, duration

THREAD = "bid review"


class _Stopped(Exception):
    pass


@dataclass
class _Job:
    title: str
    started: float = field(default_factory=time.monotonic)
    share: float = 0
    problem: str = ""
    stopping: threading.Event = field(default_factory=threading.Event)

    def report(self, share: float) -> None:
        self.share = min(share, 1)
        if self.stopping.is_set():
            raise _Stopped

    def run(self, work: Callable[[Progress], None]) -> None:
        try:
            work(self.report)
        except _Stopped:
            self.problem = "The review was stopped. What it had finished is kept."
        except FacedownError as error:
            self.problem = str(error)
        except Exception:
            logging.getLogger("facedown").exception("A page failed")
            self.problem = "Facedown ran into a fault of its own in the review. The terminal has the details."
        finally:
            _running.clear()


_running: list[_Job] = []
_starting = threading.Lock()


def start(title: str, work: Callable[[Progress], None]) -> None:
    """For a button's callback. It does nothing while other work is going on."""
    with _starting:
        if not _running:
            job = st.session_state["solver-job"] = _Job(title)
            _running.append(job)
            threading.Thread(target=job.run, args=(work,), name=THREAD, daemon=True).start()


def show_work() -> bool:
    """Show the work that is going on, and say whether there is any. Else say why this visitor's ended early."""
    for job in _running[:]:
        _watch(job)
        return True
    if ended := st.session_state.pop("solver-job", None):
        # It may have ended after the page read the database.
        st.session_state["solver-problem"] = ended.problem
        st.rerun()
    if problem := st.session_state.pop("solver-problem", ""):
        st.info(plain(problem))
    return False


@st.fragment(run_every=0.7)
def _watch(job: _Job) -> None:
    if not any(job is other for other in _running):
        st.rerun()
    with no_tracebacks(), st.container(horizontal=True, vertical_alignment="center"):
        spent = time.monotonic() - job.started
        left = f", {duration(spent / job.share - spent)} to go" if job.share > 0.05 and spent > 2 else ""
        st.progress(job.share, plain(f"{job.title}: {job.share:.0%}{left}"))
        st.button("Stop the review", icon=":material/stop:", on_click=job.stopping.set, disabled=job.stopping.is_set())
