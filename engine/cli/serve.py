"""`facedown serve`: the dashboard, with the project's settings wherever it is started."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from engine.cli.options import Db


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    db: Db = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in your browser.")] = True,
) -> None:
    """Start the dashboard. Only this computer can reach it."""
    from streamlit.web import cli

    from engine.core.paths import APP, STREAMLIT_CONFIG
    from engine.store.database import Store

    store = Store(db)
    with store.read():
        os.environ["FACEDOWN_DB"] = str(store.path)
    settings = dict(_flattened(tomllib.loads(STREAMLIT_CONFIG.read_text(encoding="utf-8"))))
    if port:
        settings["server.port"] = port
    if not browser:
        settings["server.headless"] = True
    flags = [
        f"--{key}={item}" for key, value in settings.items() for item in (value if isinstance(value, list) else [value])
    ]
    cli.main(["run", str(APP), *flags], prog_name="streamlit")


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
