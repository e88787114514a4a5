"""Starting a game, and the games that wait to be finished."""

import streamlit as st

from dashboard.play import results
from dashboard.play.tools import confirm_abandoning, show_rules
from dashboard.shell import address, frame
from dashboard.shell.scope import page_head, rules_called
from dashboard.widgets.changes import made_once
from dashboard.widgets.text import plain
from engine.core.choosing import LEARNER, TABLE_BOT
from engine.core.live_game import Way
from engine.core.record import Player
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.lab.table_bot import has_table
from engine.play import hosting, seating
from engine.rulesets.catalogue import Catalogue
from engine.store import live, rule_sets
from engine.store.database import Store
from engine.store.live import Unfinished

_PERSON = "A person"
_CALLED = {_PERSON: _PERSON, LEARNER: "Hard (learner)"}
_LISTED = 2
_WAYS: dict[str, tuple[Way, str]] = {
    "Against bots": ("screen", "One press a turn."),
    "One screen, passed round": ("screen", "A cover hides each hand."),
    "A device each": ("devices", "A link for every seat."),
    "Scorekeeper": ("scorekeeper", "Real cards: tap in what is played."),
}
_HOW: dict[Way, str] = {"screen": "on one screen", "devices": "a device each", "scorekeeper": "real cards"}


def show_setup(store: Store) -> None:
    frame.style("play.css")
    page_head()
    if saved := results.saved_result(store):
        results.show_result(store, *saved)
        return
    st.caption("Play here, or keep score for a real table. Every game joins your record.")
    with store.read() as con:
        book, waiting, recent = rule_sets.catalogue(con), live.unfinished(con), live.latest_names(con)
        playtest = live.latest_playtest(con, live.evening(con)) or ""
    if waiting:
        _list_unfinished(store, waiting)
        st.subheader("New game", anchor=False)
    rules = _choose_rules(book)
    if not game_of(rules).refereed:
        results.ask_result(store, rules)
        return
    captions = [caption for _, caption in _WAYS.values()]
    title = st.radio("How to play", _WAYS, captions=captions, horizontal=True, key="way", width="stretch")
    imitated = store.ask(has_table, rules)
    way, players = _WAYS[title][0], _choose_players(rules, title, seating.suggested_names(recent), imitated)

    def start() -> int:
        if any(player.bot == LEARNER for player in players):
            from engine.lab.learning.players import check  # It loads the compiler.

            check(rules)
        return hosting.start(store, rules, way, players, session).live_id

    with st.container(horizontal=True, vertical_alignment="bottom"):
        session = st.text_input("Playtest (optional)", playtest, 80, placeholder="Friday night", width=160)
        starting = st.button("Start game", type="primary", icon=":material/play_arrow:", width=180)
    with frame.no_tracebacks():
        if started := made_once(starting, start):
            address.change({"table": started})
            st.rerun()


def _titled(name: str, rules: Rules) -> str:
    return f"{name} ({count(rules.seats, 'player') if game_of(rules).refereed else 'any other game'})"


def _choose_rules(book: Catalogue) -> Rules:
    names = {book.address(rules): rules for rules in book.rule_sets.values()}
    rules = rules_called(book, address.filters().get("rules"), next(iter(names.values())))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound = address.bound("rules", book.address(rules))
        st.selectbox("Rule set", names, format_func=lambda name: _titled(name, names[name]), width=230, **bound)
        show_rules(rules)
    return rules


def _choose_players(rules: Rules, title: str, names: list[str], imitated: bool) -> list[Player]:
    game = game_of(rules)
    players: list[Player] = []
    for seat in range(rules.seats):
        column = st.container(horizontal=True, vertical_alignment="bottom", wrap=False, width=560)
        kinds = [_PERSON, LEARNER, *game.bots, *[TABLE_BOT] * imitated]
        usual = game.sample_bots[-seat % len(game.sample_bots)] if seat and title == "Against bots" else _PERSON
        kind = _PERSON
        if _WAYS[title][0] != "scorekeeper":
            kind = column.selectbox(
                f"Seat {seat + 1}",
                kinds,
                kinds.index(usual),
                format_func=lambda kind: _CALLED.get(kind, f"{kind.capitalize()} bot"),
                key=f"seat-{seat}-{title}-{rules.design}",
                width=160,
            )
        if kind == _PERSON:
            label = f"Name in seat {seat + 1}"
            players.append(Player(column.text_input(label, names[seat], seating.MOST_NAME, key=f"name-{seat}")))
        else:
            column.caption(plain(game.bot(kind).description))
            players.append(seating.bot_player(kind, players))
    return players


def _list_unfinished(store: Store, waiting: list[Unfinished]) -> None:
    st.subheader("Unfinished games", anchor=False)
    show_all = len(waiting) > _LISTED and st.toggle(f"Show all {len(waiting):,}")
    for game in waiting if show_all else waiting[:_LISTED]:
        with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"waiting-{game.live_id}"):
            day = f"{game.date.day} {game.date:%b %Y}"
            about = f"{game.rules}, {_HOW[game.way]} · round {game.round}, turn {game.turn} · {day}"
            st.markdown(f"**{plain(listed(game.names))}**  \n:small[{plain(about)}]", width="stretch")
            with st.container(horizontal=True, width="content"):
                st.button(f"Resume game {game.live_id}", on_click=address.change, args=({"table": game.live_id},))
                if st.button(f"Abandon game {game.live_id}", type="tertiary"):
                    confirm_abandoning(store, game.live_id)
