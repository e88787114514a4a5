"""One game at its own address: what happened, the table turn by turn, and what can be done to its record."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, NamedTuple

import streamlit as st

from dashboard.games.bid_review import show_bid_review
from dashboard.games.deleted_games import offer_back, why_held
from dashboard.games.game_actions import show_actions
from dashboard.games.replay_turns import show_notes, show_turn_table, show_turns
from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.shell.scope import page_head
from dashboard.widgets.ratings import ask_ratings
from dashboard.widgets.sections import show_figures, show_section
from dashboard.widgets.text import dotted, plain
from engine.answers.sections import Figure
from engine.core.words import count, number, quoted
from engine.review.game.bid_review import solvable
from engine.review.game.replay import Course
from engine.review.game.result_words import unchecked
from engine.review.sample_games import sample_store
from engine.store import listing, rule_sets
from engine.store.database import Store
from engine.store.editing import restoring
from engine.store.loading import load_games
from engine.store.selection import Filter, Selection


class _Opened(NamedTuple):
    store: Store
    samples: bool
    game_id: int
    course: Course
    row: Mapping[str, Any]
    rules_address: str
    deleted: bool


def _open(store: Store, samples: bool, game_id: int) -> _Opened | None:
    with store.read() as con:
        if (record := load_games(con, [game_id]).get(game_id)) is None:
            return None
        row = listing.games(con, [game_id]).row(0, named=True)
        rules_address = rule_sets.catalogue(con).address(record.rules)
        deleted = bool(restoring.deleted_with(con, game_id))
    return _Opened(store, samples, game_id, Course(record), row, rules_address, deleted)


def _find(game_id: int) -> _Opened | None:
    """Only the address says whether a sample is meant: filters kept from other pages do not."""
    if not st.query_params.get("samples"):
        if own := _open(user_store(), False, game_id):
            return own
        with user_store().read() as con:
            if listing.rule_sets_in_use(con) or restoring.count_deleted(con):
                return None
    return _open(sample_store(), True, game_id)


def show_replay() -> None:
    filters = address.in_address()
    game_id = address.whole_number("game")
    if game_id is None or (opened := _find(game_id)) is None:
        page_head()
        st.warning(plain(f"There is no game number {quoted(st.query_params['game'])}. Choose one from the list."))
        navigation.link("games", "All games", **filters)
        return
    course, record = opened.course, opened.course.record
    st.title(plain(" ".join(f"Game {record.label}".split())), anchor=False)
    source = opened.row["file"] and f"from {PurePath(opened.row['file']).name}"
    version = record.version and f"version {record.version}"
    kept = {**filters, "rules": opened.rules_address}
    address.keep(kept)
    with st.container(horizontal=True, vertical_alignment="center"):
        navigation.link("games", "All games", **kept)
        st.caption(dotted(record.rules.name, version, opened.row["playtest"], source, unchecked(record.rules)))
    _show_standing(opened)
    with st.container(key="answer-game"):
        st.markdown(plain(course.story()))
    show_figures(_figures(course))
    editable = not (opened.samples or opened.deleted)
    turn = 0
    if course.turns and course.game.refereed:
        turn = show_turns(opened.game_id, course)
        _show_insight(opened, turn)
    if course.turns:
        show_turn_table(opened.game_id, course)
    show_notes(opened.game_id, course, turn, editable)
    if editable:
        _show_keeping(opened)


def _show_insight(opened: _Opened, turn: int) -> None:
    """Closer looks at the turn that is shown. Each takes some work, so each waits to be switched on."""
    course, asked = opened.course, st.query_params.get("review") == "1"
    rules, inference = course.record.rules, course.game.power_inference
    with st.container(horizontal=True, gap="medium"):
        if asked or solvable(rules):
            st.session_state["review"] = asked
            switch = {"review": None if asked else 1}
            st.toggle("Compare with best play", key="review", on_change=address.change, args=(switch,))
        read = inference and any(course.powers) and st.toggle("Show what gave the powers away", key="read-powers")
    if asked:
        show_bid_review(opened.store, opened.game_id, course.record, turn)
    if read and inference:
        with opened.store.read() as con:
            section = inference.in_game(Selection(con, Filter(rules)), opened.game_id, turn)
        if section:
            show_section(section)
        else:
            st.caption("There is nothing to read here: the powers were public, or one was not written down.")


def _show_standing(opened: _Opened) -> None:
    """What is unusual about this game's record."""
    record = opened.course.record
    if opened.samples:
        with st.container(key="samples"):
            st.markdown(":material/smart_toy: **A sample game**, played by bots. It cannot be changed.")
    if opened.deleted:
        standin = opened.store.ask(restoring.standins, [opened.game_id]).get(opened.game_id)
        st.warning(f"This game is deleted{f', and {why_held(standin)}' if standin else ''}.", icon=":material/delete:")
        with st.container(horizontal=True, vertical_alignment="center"):
            if standin:
                navigation.link("games", "Open the version in the record", game=str(standin.game_id))
            offer_back(opened.game_id, record.label, standin)
    if record.left_out is not None:
        st.info(plain(f"Left out of the statistics: {record.left_out}"), icon=":material/block:")
    if record.slip is not None:
        theirs = record.stated and (record.stated.scores or record.stated.winners)
        whose = " The result is the table's own." if theirs else ""
        st.info(plain(f"This game is kept in part. {record.slip}{whose}"))
    elif opened.row["scores_only"]:
        st.info("Only the result of this game was written down, so there are no turns to step through.")
    for mark in opened.course.marks(0):
        st.info(plain(mark), icon=":material/calculate:")


def _figures(course: Course) -> list[Figure]:
    record, outcome, figures = course.record, course.record.outcome(), []
    for seat, player in enumerate(record.players):
        shared = "drew" if outcome.drawn else "won together" if len(outcome.winners) > 1 else "won"
        result = shared if seat in outcome.winners else "lost" if outcome.together else ""
        bot = f"{player.bot} bot" if player.bot and player.bot not in player.name.lower() else ""
        details = (result if outcome.finished else "so far", course.powers[seat], bot)
        score = "–" if outcome.scores is None else number(outcome.scores[seat])
        figures.append(Figure(player.name, score, ", ".join(filter(None, details))))
    if course.closeness.lead_changes is not None:
        figures.append(Figure("Lead changes", str(course.closeness.lead_changes), f"in {count(course.turns, 'turn')}"))
    thought = course.times(range(course.turns + 1))
    if record.minutes is not None or thought:
        minutes = "–" if record.minutes is None else number(record.minutes)
        figures.append(Figure("Minutes", minutes, thought and f"choosing: {thought}"))
    return figures


def _show_keeping(opened: _Opened) -> None:
    if not all(player.bot for player in opened.course.record.players):
        st.header("What did the players think?", anchor="ratings")
        with st.expander("Ratings and comments", icon=":material/star:", key=f"rate-{opened.game_id}"):
            ask_ratings(opened.store, opened.game_id)
    st.header("This game's record", anchor="record")
    with st.container(horizontal=True, vertical_alignment="center"):
        show_actions([opened.row], "game")
