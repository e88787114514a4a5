"""Compiling the kernels before they are needed. A process of its own does it, so that pages are not slowed."""

import os
import subprocess
import sys
import threading
from functools import cache

from engine.games.compiling import compiler_missing


@cache
def compile_in_background() -> None:
    """Once in a process. If it fails, or `FACEDOWN_NO_WARMING` is set, the first simulation compiles them."""
    if not compiler_missing() and not os.environ.get("FACEDOWN_NO_WARMING"):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [sys.executable, "-P", "-m", __name__]
        threading.Thread(target=subprocess.run, args=(command,), kwargs=quiet, daemon=True).start()


def compile_kernels() -> None:
    from engine.games.learning.kernel import learn
    from engine.games.register import game_of
    from engine.rulesets.catalogue import built_in
    from engine.stats.simulation import Match

    for rules in {rules.design: rules for rules in built_in().values()}.values():
        if (simulator := game_of(rules).simulator) and (kernel := simulator.kernel(Match.among(rules, "random"))):
            learn(kernel.mind())


if __name__ == "__main__":
    compile_kernels()
