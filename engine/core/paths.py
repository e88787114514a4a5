"""Where the product's files and the user's database are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_ENGINE = Path(__file__).resolve().parent.parent
_IN_CHECKOUT = (_ENGINE.parent / "pyproject.toml").is_file() and (_ENGINE.parent / "data").is_dir()

DATA = _ENGINE.parent / "data" if _IN_CHECKOUT else _ENGINE / "data"
TABLE_ASSETS = _ENGINE / "table" / "assets"
APP = _ENGINE.parent / "dashboard" / "app.py"


def database_path(given: str | Path | None = None) -> Path:
    """The path given, else `FACEDOWN_DB`, else a file in the user's data folder."""
    chosen = given or os.environ.get("FACEDOWN_DB")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("facedown", appauthor=False) / "facedown.duckdb"
