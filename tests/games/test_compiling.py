"""Whatever became of Numba's files, a kernel still runs."""

import importlib.util
import sys

import pytest

SOURCE = """
from engine.games.compiling import entry, inner

@inner
def twice(number):
    return 2 * number

@entry()
def next_odd(number):
    return twice(number) + 1
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """As a new process would."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    (tmp_path / "odd.py").write_text(SOURCE)

    def loaded():
        spec = importlib.util.spec_from_file_location("odd", tmp_path / "odd.py")
        monkeypatch.setitem(sys.modules, "odd", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return module.next_odd

    return loaded


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))]
)
def test_an_empty_or_damaged_file_in_the_cache_is_made_again(load, tmp_path, kind, damage):
    assert load()(3) == 7
    [file] = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert load()(4) == 9
    assert file.read_bytes() != damaged
    mended = file.stat().st_mtime_ns
    assert load()(5) == 11
    assert file.stat().st_mtime_ns == mended


def test_a_damaged_file_that_cannot_be_removed_is_done_without(load, tmp_path):
    load()(1)
    [index] = tmp_path.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert load()(4) == 9
