"""The only pages that a browser without the host's key has."""

import streamlit as st


def show_locked() -> None:
    st.info("Open your seat's link to play. Everything else needs the host's key: reload this page to enter it.")


def _seat() -> None:
    from dashboard.playing.page import show_play

    show_play(host=False)


def pages() -> list[st.Page]:
    return [st.Page(show_locked, title="Facedown", default=True), st.Page(_seat, title="Play", url_path="play")]
