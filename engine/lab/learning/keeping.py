"""What was learnt, as small files in the user's cache folder. One that is lost or damaged is only made again."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from platformdirs import user_cache_path

from engine.core.rules import Rules

_ENGINE = Path(__file__).parents[2]


@cache
def _edition() -> str:
    """Weights mean nothing to a learner with other features, so any change to its code starts afresh."""
    files = sorted([*_ENGINE.glob("*/learning/*.py"), *_ENGINE.glob("games/*/*/**/learning.py")])
    return hashlib.blake2b(b"".join(map(Path.read_bytes, files))).hexdigest()


def place(rules: Rules, *details: object) -> Path:
    folder = Path(os.environ.get("FACEDOWN_CACHE") or user_cache_path("facedown", appauthor=False)) / "learnt"
    key = json.dumps([_edition(), rules.design, rules.signature, *details])
    return folder / f"{hashlib.blake2b(key.encode(), digest_size=16).hexdigest()}.json"


def read(path: Path) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return None


def write(path: Path, value: Any) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{uuid4().hex}")
        draft.write_text(json.dumps(value), encoding="utf-8")
        draft.replace(path)


def kept(path: Path, make: Callable[[], Any]) -> Any:
    if (value := read(path)) is None:
        write(path, value := make())
    return value
