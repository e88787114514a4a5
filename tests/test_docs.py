"""The manual's examples run, in the order in which each page gives them, and its links lead somewhere.

A command that is shown with its output is shown with all of it.
"""

import re
import shlex
import shutil

import pytest

from tests import command_reference
from tests.browsing import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return page.read_text(encoding="utf-8")


def squeezed(words):
    return " ".join(words.split())


def with_examples():
    """Those that play many games between bots are slow."""
    for page in PAGES:
        if re.search("```(console|python)", text(page)):
            slow = re.search(r"\$ facedown (advise|depth|invite|simulate|solve)", text(page))
            yield pytest.param(page, id=page.name, marks=[pytest.mark.slow] if slow else [])


@pytest.mark.parametrize("page", [*with_examples()])
def test_the_examples_run(page, facedown, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data" / "samples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file, body in BLOCK.findall(text(page)):
        if file:
            (tmp_path / file).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, names)
        elif language == "console":
            for command, *shown in (part.splitlines() for part in re.split(r"(?m)^\$ facedown ", body)[1:]):
                ran = facedown(*shlex.split(command))
                assert ran.status == any(re.search("1 refused|--yes", line) for line in shown), ran.err
                assert not shown or squeezed("\n".join(shown)) == squeezed(ran.err + ran.out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text(target))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_reference_of_commands_is_fresh():
    assert text(command_reference.PAGE) == command_reference.reference(), "Run: python -m tests.command_reference"


def test_every_page_of_the_manual_is_listed():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text(PAGES[0])] == []
