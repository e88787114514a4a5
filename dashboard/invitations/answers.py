"""An invitation's review, on the page of the playtest that its games are in."""

import streamlit as st

from dashboard.shell import navigation
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.invitations.responses import Quote, responses
from engine.store import invitations, rule_sets
from engine.store.database import Store

_IN_SIGHT = 6


def show_invitations(store: Store, playtest_id: int) -> bool:
    """Returns whether the playtest has games of any."""
    with store.read() as con:
        found = [(one, responses(con, one)) for one in invitations.of_playtest(con, playtest_id)]
        book = rule_sets.catalogue(con)
    for invitation, said in found:
        show_section(said.verdict)
        if len(invitation.rule_sets) == 2:
            a, b = (book.address(book.rule_sets.get(rules.name, rules)) for rules in invitation.rule_sets)
            navigation.link(
                "compare", "Compare the two versions' games", a_rules=a, b_rules=b, a_who="all", b_who="all"
            )
        if said.ratings:
            show_section(said.ratings)
        show_section(said.stumbles)
        with st.container(gap=None):
            for game_id, text in said.moments:
                navigation.link("games", plain(text), game=str(game_id))
        if said.words:
            st.header("What did they write?", anchor=False)
        for question, words in said.words.items():
            st.markdown(f"**{plain(question)}**")
            _quote(words[:_IN_SIGHT])
            if rest := words[_IN_SIGHT:]:
                with st.expander(f"{len(rest):,} more", type="compact"):
                    _quote(rest)
    if found:
        st.header("Your own notes", anchor=False)
    return bool(found)


def _quote(words: list[Quote]) -> None:
    for who, text in words:
        st.text(f"“{text}” – {who}")
