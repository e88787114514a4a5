"""The manual's examples run, in the order in which each page gives them, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from engine.cli import build
from tests.browsing import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return page.read_text(encoding="utf-8")


def squeezed(words):
    return " ".join(words.split())


@pytest.mark.parametrize("page", [p for p in PAGES if re.search("```(console|python)", text(p))], ids=lambda p: p.name)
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
                assert ran.status == any("1 refused" in line for line in shown), ran.err
                for piece in re.split(r"\.\.\.|\n", "\n".join(shown)):
                    assert squeezed(piece) in squeezed(ran.err + ran.out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text(target))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_command_and_every_page_of_the_manual_is_listed():
    commands = [command.name or command.callback.__name__ for command in build().registered_commands]
    reference = text(ROOT / "docs" / "command-line-and-python.md")
    assert [name for name in commands if f"`{name}" not in reference] == []
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text(PAGES[0])] == []
