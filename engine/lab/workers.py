"""Processes that play chunks of games on the referee, one for each core.

They are not `multiprocessing`'s, which start by running the parent's main script again: under Streamlit that is the
dashboard. A worker reads pickled chunks from its standard input. It ends when that closes, so it cannot outlive a
parent that is killed.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path

from engine.core.errors import FacedownError
from engine.lab.chunks import play_chunk
from engine.stats.simulation import Match, Totals

_ROOT = str(Path(__file__).parents[2])


class Workers:
    """Each thread that calls `play` gets a process of its own."""

    def __init__(self) -> None:
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def _own(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise EOFError
            if thread not in self._processes:
                path = os.pathsep.join(filter(None, (_ROOT, os.environ.get("PYTHONPATH"))))
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "PYTHONPATH": path},
                )
            return self._processes[thread]

    def play(self, match: Match, stream: str, games: int) -> Totals:
        try:
            process = self._own()
            assert process.stdin and process.stdout
            pickle.dump((match, stream, games), process.stdin)
            process.stdin.flush()
            answer: Totals | Exception = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise FacedownError(
                "A process that was playing the games could not start, or ended early. "
                "Close other programs to free some memory, and try again."
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()


def _serve() -> None:
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while True:
        try:
            question = pickle.load(questions)
        except EOFError:
            return
        answer: Totals | Exception
        try:
            answer = play_chunk(*question)
        except FacedownError as error:
            answer = FacedownError(str(error))
        except Exception:
            answer = RuntimeError(traceback.format_exc())
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
