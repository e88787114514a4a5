"""Nothing depends on POSIX alone, or on the locale's encoding."""

import os
import re
import subprocess
import sys

from engine.core.paths import DATA
from tests.browsing import ROOT
from tests.test_layers import EDGES, SOURCES

POSIX_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}
POSIX_CALLS = r"\bos\.(fork|gete?uid|killpg|setsid|nice|uname)\b|\bSIG(KILL|ALRM|HUP)\b|%-[dmH]"


def lines(pattern):
    found = ((path, line) for path in SOURCES for line in path.read_text(encoding="utf-8").splitlines())
    return [f"{path.name}: {line.strip()}" for path, line in found if re.search(pattern, line)]


def test_no_source_uses_what_windows_lacks():
    assert [edge for edge in EDGES if edge[1].partition(".")[0] in POSIX_MODULES] == []
    assert lines(POSIX_CALLS) == []


def test_every_text_file_is_read_and_written_in_a_stated_encoding():
    calls = lines(r"\.(read|write)_text\(.*\)")
    assert calls and [call for call in calls if "encoding=" not in call] == []


COMMANDS = """
import sys
from engine.cli import main
for words in ("import log.csv --rules mine.toml", "games", "stats", "export -o out.csv", "report -o r.html"):
    try:
        main(words.split())
    except SystemExit as stop:
        assert not stop.code, words
"""


def test_the_commands_keep_names_whole_in_a_locale_that_knows_only_ascii(tmp_path):
    log = (DATA / "samples" / "mana.csv").read_text(encoding="utf-8")
    (tmp_path / "log.csv").write_text(log.replace("fire", "火").replace(",mana,", ",blå,"), encoding="utf-8")
    rules = 'name = "blå"\nextends = "mana"\npowers = ["earth", "water", "火"]'
    (tmp_path / "mine.toml").write_text(rules, encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", COMMANDS],
        cwd=tmp_path,
        env={**os.environ, **ascii_only, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    for text in (done.stdout, *((tmp_path / name).read_text(encoding="utf-8") for name in ("out.csv", "r.html"))):
        assert "火" in text and "blå" in text
