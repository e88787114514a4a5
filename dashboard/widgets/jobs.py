"""Long work runs beside the page, so that it outlasts a click or a reload, and every tab sees the same piece."""

import json
import logging
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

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
    """`asked` is what the work was given, for telling whether its result still answers the page's inputs.

    A job with a `title` is written down, with its `gist`, so that it can say how it ended after a restart.
    """

    asked: Any
    task: str
    title: str = ""
    gist: str = ""
    restarted: str = ""
    share: float = 0
    result: Result | None = None
    problem: str = ""
    stopped: bool = False
    started: float = field(default_factory=time.time)
    stopping: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    def report(self, share: float, task: str = "") -> None:
        """The work calls this often. It ends the work if Stop was pressed."""
        self.share, self.task = min(share, 1), task or self.task
        if self.stopping.is_set():
            raise _Stopped

    @property
    def ending(self) -> str:
        """How it ended, unless that was with its whole result on hand."""
        if self.stopped:
            return f"“{self.title}” was stopped{' early. This is what it had so far' if self.result else ''}."
        return self.restarted or (self.problem and f"“{self.title}” could not be finished. {self.problem}")

    def run(self, work: Callable[["Job[Result]"], Result], then: Callable[[], None]) -> None:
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
            then()
            self.ended.set()


class _Journal:
    """A small file beside the database, with the latest titled job of each place."""

    _writing = threading.Lock()

    def __init__(self, database: Path) -> None:
        self.file = database.with_name(f"{database.name}.runs.json")

    def read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return dict(json.loads(self.file.read_bytes()))
        return {}

    def write(self, place: Hashable, job: Job[Any], ended: bool) -> None:
        said = f"“{job.title}” was cut off when Facedown was closed. Start it again."
        if ended:
            how = job.problem or ("It was stopped early." if job.stopped else "It finished.")
            said = f"“{job.title}” ran before Facedown was last closed. {how} {job.gist}".strip()
        with self._writing, suppress(OSError):
            others = [pair for pair in self.read().items() if pair[0] != place][-_KEPT:]
            entry = {"asked": job.asked, "title": job.title, "restarted": said, "started": job.started}
            self.file.write_text(json.dumps(dict([*others, (place, entry)])), encoding="utf-8")


class Jobs(Generic[Result]):
    """The latest job in each place. Make one in a module, not in a page's script."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Result]] = {}
        self._starting = threading.Lock()

    def at(self, place: Hashable = None) -> Job[Result] | None:
        job = self._jobs.get((database_path(), place))
        if job is None and isinstance(place, str) and (entry := _Journal(database_path()).read().get(place)):
            job = Job(task="", **entry)
            job.ended.set()
        return job

    def start(
        self,
        work: Callable[[Job[Result]], Result],
        task: str,
        asked: object = None,
        place: Hashable = None,
        title: str = "",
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
            database = database_path()
            job = self._jobs[database, place] = Job(asked, task, title)

            def write_down(ended: bool = True) -> None:
                if title and self._jobs.get((database, place)) is job:
                    _Journal(database).write(place, job, ended)

            write_down(ended=False)
            threading.Thread(target=job.run, args=(work, write_down), name=THREAD, daemon=True).start()
            return job


@st.fragment(run_every=0.5)
def watch(job: Job[Result], stop: str = "Stop", shown: Result | None = None) -> None:
    """The progress, and a button to stop it. The page is drawn again when the job ends, or has more to show."""
    if job.ended.is_set() or job.result is not shown:
        st.rerun()
    with no_tracebacks(), st.container(horizontal=True, vertical_alignment="center"):
        spent = time.time() - job.started
        left = f", {duration(spent / job.share - spent)} to go" if job.share > 0.1 and spent > 2 else ""
        name = f"**{plain(job.title)}** · " if job.title else ""
        st.progress(job.share, name + plain(f"{job.task}: {job.share:.0%}{left}"))
        st.button(stop, icon=":material/stop:", on_click=job.stopping.set, disabled=job.stopping.is_set())
