"""What surrounds every page: its look, and a last guard against tracebacks."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.review import report

ASSETS = Path(__file__).parent.parent / "assets"


def style(name: str, folder: Path = ASSETS) -> None:
    st.html(f"<style>{(folder / name).read_text(encoding='utf-8')}</style>")


def dress() -> None:
    logo, icon = ((ASSETS / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))
    st.set_page_config(page_title="Facedown", page_icon=icon, layout="wide")
    st.logo(logo, icon_image=icon, size="large")
    style("page.css")
    style("tiles.css", Path(report.__file__).parent / "templates")  # Figures look as they do in the report.


@contextmanager
def progress_bar(task: str) -> Iterator[Callable[[float], Any]]:
    """For long work that nobody asked for, such as the upgrade of a database."""
    place = st.empty()
    yield lambda share: place.progress(share, task)
    place.empty()


@contextmanager
def no_tracebacks() -> Iterator[None]:
    """Also wrap fragments, dialogs and callbacks in it: they run without the rest of the page."""
    try:
        yield
    except FacedownError as error:
        st.error(plain(error))
    except Exception:
        logging.getLogger("facedown").exception("A page failed")
        st.error(
            "Facedown ran into a fault of its own on this page. Your games are safe. Reload the page; "
            "if it happens again, the terminal where Facedown runs has the details for a bug report."
        )
