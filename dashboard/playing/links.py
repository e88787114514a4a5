"""Links for other devices, each also as a QR code."""

from urllib.parse import urlsplit

import segno
import streamlit as st
from markupsafe import escape

from dashboard.shell import sharing
from dashboard.widgets.text import plain
from engine.store.live import LiveGame


def _site() -> str:
    if sharing.current:
        return sharing.current.site
    here = urlsplit(st.context.url or "http://localhost:8501")
    return f"{here.scheme}://{here.netloc}"


def _show_link(url: str, name: str) -> None:
    picture = segno.make(url, error="m", micro=False).png_data_uri(scale=4)
    st.html(f'<img src="{picture}" alt="{escape(f"QR code for {name}")}" style="border-radius:0.5rem;max-width:100%">')
    st.code(url, language=None, wrap_lines=True)


def show_seat_links(game: LiveGame) -> None:
    """For the host alone. They are open until the first move, and then fold away from the players' eyes."""
    with st.expander("Seat links", expanded=not game.version, icon=":material/qr_code_2:"):
        if sharing.current:
            st.caption("Each player opens their own link, and nobody else's: it shows that seat's hand.")
        else:
            st.info(
                "These links work on this computer only. For phones, stop Facedown and start it with "
                "`facedown serve --share`: this game will still be here."
            )
        seats = [(player.name, token) for player, token in zip(game.players, game.tokens, strict=True) if token]
        for at in range(0, len(seats), 2):
            for column, (name, token) in zip(st.columns(2), seats[at : at + 2], strict=False):
                with column:
                    st.link_button(plain(f"Take {name}'s seat"), f"/play?seat={token}", icon=":material/open_in_new:")
                    _show_link(f"{_site()}/play?seat={token}", f"{name}'s seat")


def offer_phone(game: LiveGame) -> None:
    """The link holds the host's key, so it is sent only when it is asked for."""
    folded = st.expander("Keep score on a phone", icon=":material/smartphone:", on_change="rerun", key="phone")
    if not folded.open:
        return
    with folded:
        if sharing.current:
            st.caption("This link holds the host's key, which opens everything. Keep it to your own phone.")
            _show_link(f"{_site()}/play?table={game.live_id}&key={sharing.current.key}", "this game")
        else:
            st.write("Stop Facedown and start it with `facedown serve --share`. A QR code for this game appears here.")
