"""Imports point one way, and shared code never names a game."""

import ast
import subprocess
import sys

import pytest

from engine.games.register import GAMES
from tests.browsing import ROOT

GAME_FOLDERS = {type(game).__module__ for game in GAMES.values()}
LAYERS = [
    {"engine.core"},
    {"engine.stats"},
    {"engine.answers"},
    {"engine.table"},
    {"engine.games"},
    GAME_FOLDERS,
    {"engine.games.register"},
    {"engine.rulesets"},
    {"engine.store", "engine.sheets"},
    {"engine.intake", "engine.play", "engine.invitations"},
    {"engine.review", "engine.lab"},
    {"engine.advice", "engine.printing", "engine.invitations.making", "engine.invitations.responses"},
    {"engine.api"},
    {"engine.cli", "engine.__main__", "engine.__init__", "dashboard"},
]
HEIGHT = {name: height for height, layer in enumerate(LAYERS) for name in layer}
SOURCES = sorted([*(ROOT / "engine").rglob("*.py"), *(ROOT / "dashboard").rglob("*.py")])


def part(module):
    """The innermost layer that holds a module."""
    return max((name for name in HEIGHT if f"{module}.".startswith(f"{name}.")), key=len, default=module)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


EDGES = {
    (part(".".join(path.relative_to(ROOT).with_suffix("").parts)), module, path.name)
    for path in SOURCES
    for module in imports(path)
}


def test_imports_point_one_way():
    ours = [edge for edge in EDGES if edge[1].startswith(("engine.", "dashboard."))]
    assert ours
    assert [edge for edge in ours if HEIGHT[part(edge[1])] > HEIGHT[edge[0]]] == []


def test_only_the_register_names_a_game():
    naming = {source for source, module, _ in EDGES if part(module) in GAME_FOLDERS - {source}}
    assert naming == {"engine.games.register"}


def test_no_module_is_reached_by_a_string():
    assert [edge for edge in EDGES if edge[1].startswith("importlib.") and edge[1] != "importlib.util.find_spec"] == []


def test_only_the_dashboard_and_its_launcher_use_streamlit():
    assert {source for source, module, _ in EDGES if module.startswith("streamlit")} == {"dashboard", "engine.cli"}


@pytest.mark.parametrize("words", [["--help"], ["import", "--help"]])
def test_help_loads_no_heavy_library(words):
    command = [sys.executable, "-X", "importtime", "-m", "engine", *words]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded and "Usage" in done.stdout
    assert not loaded & {"streamlit", "duckdb", "polars", "plotly", "numpy", "numba", "scipy", "pandas", "pyarrow"}
