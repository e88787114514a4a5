"""The button that makes an invitation. The Rules and Advice pages both have it."""

import streamlit as st

from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.shell.frame import no_tracebacks
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.invitations import codes
from engine.rulesets.catalogue import Catalogue, is_built_in


def offer_invitation(book: Catalogue, rules: Rules, key: str = "invite", parent: Rules | None = None) -> None:
    """`rules` need not be saved: making the page saves it. Without `parent`, a change is offered against its own."""
    if game_of(rules).tabletop is None:
        return
    # The overview's link asks for it by the address.
    asked = key == "invite" and st.query_params.pop("invite", None) is not None
    if st.button("Invite playtesters", icon=":material/group_add:", key=key) or asked:
        _invite(rules, parent or (None if is_built_in(rules) else book.parent(rules)), key)


@st.dialog("Invite playtesters", width="medium")
def _invite(rules: Rules, parent: Rules | None, key: str) -> None:
    from engine.invitations import making

    with no_tracebacks():
        made = st.session_state.get(f"{key}-made")
        with st.form(f"{key}-form", border=False):
            st.caption("One web page that teaches the game, plays it, and gives each visitor a code to send back.")
            offered = [rules]
            if parent and st.checkbox(plain(f"Test it blind against {parent.name}"), True, key=f"{key}-blind"):
                offered = [parent, rules]
            asked = st.text_area(
                f"Your questions, one on a line (up to {codes.MOST_QUESTIONS})", height=68, key=f"{key}-questions"
            )
            send_to = st.text_input(
                "Where to send the code", rules.notes.contact, 200, f"{key}-to", placeholder="As a reply in the thread"
            )
            pressed = st.form_submit_button("Make the page", type="primary")
        wanted = (offered, asked, send_to)
        if pressed:
            bar = st.progress(0.0, "The opponent is learning the game…")

            def watch(share: float, doing: str) -> None:
                bar.progress(share, plain(f"{doing}…"))

            try:
                made = wanted, making.invite(user_store(), offered, asked.splitlines(), send_to, watch)
            finally:
                bar.empty()
            st.session_state[f"{key}-made"] = made
        if made and made[0] == wanted:
            _, page, file_name, post = made[1]
            icon = ":material/download:"
            st.download_button(
                "Download the page", page, file_name, "text/html", on_click="ignore", type="primary", icon=icon
            )
            st.markdown("**Put it on the web**, for free:\n" + "\n".join(f"- {plain(line)}" for line in making.HOSTING))
            st.markdown("**Post this**, with the page's address:")
            st.code(post, None, wrap_lines=True)
            navigation.link("import", "Paste the replies on the Import page")
