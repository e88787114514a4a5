"""The only pages that a browser without the host's key has."""

import streamlit as st

from dashboard.play.page import show_locked, show_play


def _seat() -> None:
    show_play(host=False)


def pages() -> list[st.Page]:
    return [st.Page(show_locked, title="Facedown", default=True), st.Page(_seat, title="Play", url_path="play")]
