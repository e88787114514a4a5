"""Long work runs beside the page, so that it outlasts a click or a reload, and every tab sees the same piece."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import streamlit as st

from dashboard.shell.frame import no_tracebacks
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.core.judged_bids import duration
from engine.core.paths import database_path

THREAD = "facedown job"
_KEPT = 24
"""Of the jobs that have ended, so many stay on hand with their results."""

Result = TypeVar("Result")


class _Stopped(Exception):
    pass


@dataclass(eq=False)
class Job(Generic[Result]):
    """`asked` is what the work was given, for telling whether its result still answers the page's inputs."""

    asked: object
    task: str
    share: float = 0
    result: Result | None = None
    problem: str = ""
    stopped: bool = False
    started: float = field(default_factory=time.monotonic)
    stopping: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    def report(self, share: float, task: str = "") -> None:
        """The work calls this often. It ends the work if Stop was pressed."""
        self.share, self.task = min(share, 1), task or self.task
        if self.stopping.is_set():
            raise _Stopped

    def run(self, work: Callable[["Job[Result]"], Result]) -> None:
        try:
            self.result = work(self)
        except _Stopped:
            self.stopped = True
        except FacedownError as error:
            self.problem = str(error)
        except Exception:
            logging.getLogger("facedown").exception("A page failed")
            self.problem = "Facedown ran into a fault of its own. Your games are safe. The terminal has the details."
        finally:
            self.ended.set()


class Jobs(Generic[Result]):
    """The latest job in each place. Make one in a module, not in a page's script."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Result]] = {}
        self._starting = threading.Lock()

    def at(self, place: Hashable = None) -> Job[Result] | None:
        return self._jobs.get((database_path(), place))

    def start(
        self, work: Callable[[Job[Result]], Result], task: str, asked: object = None, place: Hashable = None
    ) -> Job[Result]:
        """A second press joins the job that is under way. One that was asked something else is stopped."""
        with self._starting:
            if (old := self.at(place)) and not old.ended.is_set():
                if old.asked == asked and not old.stopping.is_set():
                    return old
                old.stopping.set()
            self._jobs.pop((database_path(), place), None)
            for key in [key for key, job in self._jobs.items() if job.ended.is_set()][:-_KEPT]:
                del self._jobs[key]
            job = self._jobs[database_path(), place] = Job(asked, task)
            threading.Thread(target=job.run, args=(work,), name=THREAD, daemon=True).start()
            return job


@st.fragment(run_every=0.5)
def watch(job: Job[Result], stop: str = "Stop") -> None:
    """The progress, and a button to stop it. The whole page is drawn again when the job ends."""
    if job.ended.is_set():
        st.rerun()
    with no_tracebacks(), st.container(horizontal=True, vertical_alignment="center"):
        spent = time.monotonic() - job.started
        left = f", {duration(spent / job.share - spent)} to go" if job.share > 0.1 and spent > 2 else ""
        st.progress(job.share, plain(f"{job.task}: {job.share:.0%}{left}"))
        st.button(stop, icon=":material/stop:", on_click=job.stopping.set, disabled=job.stopping.is_set())
