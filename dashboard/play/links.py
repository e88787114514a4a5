"""Links for other devices, each also as a QR code."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
import streamlit as st
from markupsafe import escape

from dashboard.shell import frame, sharing
from dashboard.widgets.text import plain
from engine.play import hosting
from engine.play.sitting import Sitting

_WATCH_SECONDS = 1


def _site() -> str:
    if sharing.current:
        return sharing.current.site
    here = urlsplit(st.context.url or "http://localhost:8501")
    return f"{here.scheme}://{here.netloc}"


@lru_cache(16)
def _picture(url: str) -> str:
    return segno.make(url, error="m", micro=False).png_data_uri(scale=4)


def _show_link(url: str, name: str) -> None:
    st.html(f'<img src="{_picture(url)}" alt="QR code for {escape(name)}" style="border-radius:0.5rem;max-width:100%">')
    st.code(url, language=None, wrap_lines=True)


@st.fragment(run_every=_WATCH_SECONDS)
def show_seat_links(sitting: Sitting) -> None:
    """For the host alone. A link goes once it is used, and they all fold away at every move."""
    with frame.no_tracebacks():
        game = sitting.game
        seats = [(player.name, token) for player, token in zip(game.players, game.tokens, strict=True) if token]
        seating = not game.took and any(token not in hosting.taken for _, token in seats)
        key = f"links-{game.live_id}-{game.version}-{seating}"
        folded = st.expander("Seat links", seating, icon=":material/qr_code_2:", on_change="rerun", key=key)
        if not folded.open:
            return
        if sharing.current:
            folded.caption("Each player opens their own link, and nobody else's: it shows that seat's hand.")
        else:
            folded.info(
                "These links work on this computer only. For phones, stop Facedown and start it with "
                "`facedown serve --share`: this game will still be here."
            )
        for at in range(0, len(seats), 2):
            for column, (name, token) in zip(folded.columns(2), seats[at : at + 2], strict=False):
                with column:
                    _show_seat(name, token, key)


def _show_seat(name: str, token: str, key: str) -> None:
    again = plain(f"{name} has joined. Show the link again")
    if token not in hosting.taken or st.toggle(again, key=f"{key}-{name}"):
        st.link_button(plain(f"Take {name}'s seat"), f"/play?seat={token}", icon=":material/open_in_new:")
        _show_link(f"{_site()}/play?seat={token}", f"{name}'s seat")


@st.fragment(run_every=_WATCH_SECONDS)
def offer_phone(sitting: Sitting) -> None:
    """The link holds the host's key, so it is sent only when it is asked for, and folds away at the next move."""
    game = sitting.game
    key = f"phone-{game.version}"
    folded = st.expander("Keep score on a phone", icon=":material/smartphone:", on_change="rerun", key=key)
    if not folded.open:
        return
    with folded:
        if sharing.current:
            st.caption("This link holds the host's key, which opens everything. Keep it to your own phone.")
            _show_link(f"{_site()}/play?table={game.live_id}&key={sharing.current.key}", "this game")
        else:
            st.write("Stop Facedown and start it with `facedown serve --share`. A QR code for this game appears here.")
