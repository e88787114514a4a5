"""What only the user can settle about a file."""

import re

import streamlit as st

from dashboard.importing.desk import Upload
from dashboard.widgets.text import plain
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.rulesets.catalogue import built_in
from engine.sheets.tables.finding import Table

DATE_ORDERS = {"day-first": "The day comes first", "month-first": "The month comes first"}
_ELSEWHERE = {"leave": "Leave them there", "move": "Move them", "both": "Count them under both"}
_FEW = 12
"""Corrections that are asked about one by one."""


def without_flags(text: str) -> str:
    """A message without its advice for the command line. The page has a control in the place of each flag."""
    sentences = re.split(r"(?<=[.?]) (?=[A-Z])", text)
    return " ".join([sentences[0], *(one for one in sentences[1:] if not re.search(r" --[a-z]{4}", one))])


def ask(upload: Upload) -> None:
    """The questions that stand between a file and its games."""
    found = upload.found
    if found.titles and (len(found.titles) > 1 or not found.taken or upload.choices.titles):
        _about_titles(upload)
    for number, table in enumerate(table for table in found.tables if table.layout and not table.settled):
        _about_columns(upload, table, number)
    if found.date_question:
        with st.container(key=f"ask-dates-{upload.key}"):
            st.markdown(f"**{plain(found.date_question)}**")
            with st.container(horizontal=True):
                for order, label in DATE_ORDERS.items():
                    st.button(label, key=f"{order}-{upload.key}", on_click=upload.choose, kwargs={"dates": order})
    if found.needs_no_referee and not found.counts["asked"]:
        _offer_freeform(upload)
    if found.elsewhere:
        _about_other_rule_sets(upload)
    _about_corrections(upload)


def _about_titles(upload: Upload) -> None:
    found, key = upload.found, upload.control("titles", sorted(upload.found.taken))
    with st.container(key=f"{'titles' if found.taken else 'ask-titles'}-{upload.key}"):
        st.multiselect(
            "Titles to take" if found.taken else "**Which title is your game?**",
            [title for title, _ in found.titles.most_common()],
            sorted(found.taken),
            format_func=lambda title: f"{title} ({found.titles[title]:,})",
            placeholder=f"Choose among {count(len(found.titles), 'title')}",
            key=key,
            on_change=lambda: upload.choose_afresh(titles=frozenset(st.session_state[key])),
        )
        if found.taken and (others := [title for title, _ in found.titles.most_common() if title not in found.taken]):
            some = [*others[:5], f"{len(others) - 5:,} more"] if len(others) > 6 else others
            st.caption(plain(f"Passed over: {listed(some)}."))


def _about_columns(upload: Upload, table: Table, number: int) -> None:
    readings = {table.reading(columns): columns for columns in (table.columns, *table.rivals[:5])}
    question = "This table can be read in more than one way. Which is right?" if table.rivals else table.doubt
    with st.container(key=f"ask-columns-{upload.key}-{number}"):
        st.markdown(f"**{plain(without_flags(question))}**")
        with st.container(horizontal=True, vertical_alignment="center"):
            for at, (words, columns) in enumerate(readings.items()):
                st.button(
                    plain(words) if table.rivals else "Read it as shown below",
                    key=f"reading-{upload.key}-{number}-{at}",
                    on_click=upload.choose,
                    kwargs={"meanings": {**upload.choices.meanings, table.signature: columns}},
                )
            st.caption("Or change a column.", width="content")


def _offer_freeform(upload: Upload) -> None:
    unchecked = next(rules for rules in built_in().values() if not game_of(rules).refereed)
    with st.container(key=f"ask-freeform-{upload.key}"):
        st.markdown("**Most of these games break the rules that were tried.** Is it another game, or a house rule?")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                f"Keep them unchecked, as {unchecked.name}",
                key=f"freeform-{upload.key}",
                on_click=upload.choose,
                kwargs={"rules": unchecked, "overrule": True},
            )
            st.caption("Or choose their rule set below.", width="content")


def _about_other_rule_sets(upload: Upload) -> None:
    homes, key = upload.found.elsewhere, f"elsewhere-{upload.key}"
    st.radio(
        plain(f"Stored under {listed(homes)} already: {count(homes.total(), 'game')} of this file"),
        _ELSEWHERE,
        list(_ELSEWHERE).index(upload.choices.elsewhere or "leave"),
        _ELSEWHERE.__getitem__,
        horizontal=True,
        key=key,
        on_change=lambda: upload.choose(elsewhere=st.session_state[key]),
    )


def _about_corrections(upload: Upload) -> None:
    """Replacing is the choice unless the user says otherwise: the other would count a game twice."""
    corrections, replacing = upload.found.corrections, set()
    for game in corrections[:_FEW]:
        with st.container(key=f"ask-both-{upload.key}-{abs(hash(game.place))}"):
            st.markdown(
                f"**Game {plain(game.label)} looks like a corrected version of a stored game.**  \n"
                + plain(f"Stored: {game.stored}\nIn this file: {game.new}")
            )
            label, key = plain(f"What to do with game {game.label}"), f"both-{upload.key}-{game.place}"
            answer = st.radio(label, ("Replace", "Keep both"), horizontal=True, key=key, label_visibility="collapsed")
            replacing.update([game.place] * (answer == "Replace"))
    if rest := corrections[_FEW:]:
        label = f"What to do with {count(len(rest), 'more corrected game')}"
        if st.radio(label, ("Replace", "Keep both"), horizontal=True, key=f"both-{upload.key}") == "Replace":
            replacing.update(game.place for game in rest)
    upload.replacing = True if len(replacing) == len(corrections) > 0 else frozenset(replacing)
