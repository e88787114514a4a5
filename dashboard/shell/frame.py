"""What surrounds every page: its look, and a last guard against tracebacks."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.review import report

ASSETS = Path(__file__).parent.parent / "assets"
TILES = Path(report.__file__).parent / "templates" / "tiles.css"
"""Figures look the same here as in the report."""


def style(name: str, folder: Path = ASSETS) -> None:
    st.html(f"<style>{(folder / name).read_text(encoding='utf-8')}</style>")


def dress() -> None:
    logo, icon = ((ASSETS / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))
    st.set_page_config(page_title="Facedown", page_icon=icon, layout="wide")
    st.logo(logo, icon_image=icon, size="large")
    style("page.css")
    style(TILES.name, TILES.parent)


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
