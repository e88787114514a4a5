"""Taking a rule set out of Facedown: the kit for the table, and a post for a forum. The advice page uses both."""

import streamlit as st

from dashboard.shell.database import user_store
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.printing import sharing
from engine.printing.kit import GAMES, kit
from engine.printing.paper import Printed
from engine.review.compare.version_history import changed_from
from engine.rulesets.catalogue import Catalogue
from engine.rulesets.differences import counted, reprint

_KINDS = {".pdf": "application/pdf", ".png": "image/png"}


def _offer(label: str, printed: Printed, name: str, key: str) -> None:
    icon = ":material/download:"
    st.download_button(
        label, printed.content, name, _KINDS[name[-4:]], key, on_click="ignore", icon=icon, type="primary"
    )


def offer_kit(book: Catalogue, rules: Rules, key: str = "kit") -> None:
    """A button that opens the kit's choices."""
    opened = st.popover("Print the kit", icon=":material/print:", key=key, on_change="rerun")
    if not opened.open:
        return
    with opened:
        parent, every = book.parent(rules), game_of(rules).form.faces(rules)
        choices = {"all": f"All {len(every):,} cards"} if every else {}
        if parent and (added := reprint(parent, rules).added):
            choices["changed"] = plain(f"Only what {parent.name} lacks: {counted(added)}")
        choices["none"] = "No cards"
        cards = st.radio("Cards", choices, format_func=choices.__getitem__, key=f"{key}-cards") if every else "none"
        with st.container(horizontal=True, vertical_alignment="bottom"):
            size = st.segmented_control(
                "Paper", ("A4", "Letter"), default="A4", required=True, key=f"{key}-paper", persist_state="session"
            )
            games = st.number_input("Score sheets", 0, 50, GAMES, key=f"{key}-sheets", width=130)
        backs = cards != "none" and st.checkbox("Card backs, to print on both sides", key=f"{key}-backs")
        blind = bool(changed_from(book, rules)) and st.checkbox(
            "For blind testers: leave out my page on what changed and why", key=f"{key}-blind"
        )
        printed = kit(book, rules, cards, size.lower(), games, backs, blind)
        if printed.warning:
            st.warning(plain(printed.warning))
        _offer("Download the PDF", printed, book.file_name(rules, "-kit.pdf", blind), f"{key}-file")
        st.caption("It opens with the rulebook. Print it at actual size, and the cards fit poker sleeves.")


def offer_sharing(book: Catalogue, rules: Rules, key: str = "share") -> None:
    """A button that opens the post about how `rules` differs from its parent."""
    opened = st.popover("Share it", icon=":material/share:", key=key, on_change="rerun")
    if not opened.open:
        return
    with opened, st.container(width=560):
        how = st.segmented_control(
            "As", ("Picture", "Markdown", "BBCode"), default="Picture", required=True, key=f"{key}-as"
        )
        question = st.text_input(
            "The open question", max_chars=300, key=f"{key}-question", placeholder="In your own words"
        )
        with st.container(horizontal=True):
            with_why = bool(rules.notes.why) and st.checkbox("Add my note on why", key=f"{key}-why")
            with_names = st.checkbox("Name the players", key=f"{key}-names")
        st.caption("This is all that leaves. Read it first: names that you gave to rules or cards are in it.")
        said = user_store().ask(sharing.post, book, rules, question, with_names, with_why)
        if how != "Picture":
            st.code(sharing.markdown(said) if how == "Markdown" else sharing.bbcode(said), None, wrap_lines=True)
            return
        picture = sharing.png(said)
        st.image(picture.content)
        with st.container(horizontal=True):
            _offer("PNG", picture, book.file_name(rules, ".png"), f"{key}-png")
            _offer("PDF", sharing.pdf(said), book.file_name(rules, ".pdf"), f"{key}-pdf")
        if picture.warning:
            st.warning(plain(picture.warning))
