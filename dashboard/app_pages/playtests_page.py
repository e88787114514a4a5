"""Playtests: an evening's games, with its goal, its notes and what to try next."""

import streamlit as st

from dashboard.invitations.answers import show_invitations
from dashboard.playtests import playtest_forms, playtest_review
from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.shell.scope import page_head
from engine.core.words import count
from engine.store.editing import playtests
from engine.store.names import playtest_now

page_head()
title = address.filters().get("playtest")
store = user_store()
with store.read() as con:
    known = {playtest.playtest_id: playtest for playtest in playtests.every_playtest(con)}
    title = title and playtest_now(con, title)
    loose = playtests.games_in_none(con)

latest = next(iter(known.values()), None)
asked = known.get(address.whole_number("id") or 0)
shown = asked or next((playtest for playtest in known.values() if playtest.title == title), latest)
if "id" in st.query_params and asked is None:
    st.warning("The playtest in this address is not in the record. It may have been merged into another.")

with st.container(horizontal=True, vertical_alignment="bottom"):
    if shown:
        titles = {key: f"{one.title} ({count(one.games, 'game')})" for key, one in known.items()}
        st.selectbox("Playtest", titles, 0, titles.__getitem__, width=340, **address.bound("id", shown.playtest_id))
        playtest_forms.offer_renaming(shown)
        playtest_forms.offer_merge(shown, [other for other in known.values() if other is not shown])
        if not shown.games:
            playtest_forms.offer_removal(shown)
    playtest_forms.offer_new(latest)
if loose:
    st.caption(f"{count(loose, 'game is', 'games are')} in no playtest. Games are moved into one from the Games page.")

if shown:
    if not (invited := show_invitations(store, shown.playtest_id)):
        playtest_review.show_summary(store, shown)
    playtest_forms.edit(shown)
    playtest_review.show_games(store, shown, rated=not invited)
else:
    st.info(
        "A playtest is one sitting's games, with its goal, your notes and the players' ratings. Make one here, or "
        "import a sheet that has a “session” or a “date” column."
    )
    navigation.link("import", "Import games")
