"""A database of every released format opens whole."""

import json
import lzma

import pytest

from engine.store.file.migrations import current_format
from tests.store.formats import KEPT, contents


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("number", range(1, current_format() + 1))
def test_it_holds_all_that_it_held(number, database):
    database.write_bytes(lzma.decompress((KEPT / f"format-{number}.duckdb.xz").read_bytes()))
    then, now = json.loads((KEPT / f"format-{number}.json").read_text(encoding="utf-8")), contents(database)
    assert len(then["games"]) > 10
    assert [key for key in then if not holds(now[key], then[key])] == []
