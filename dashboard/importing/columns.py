"""What each column was taken for, and saying otherwise."""

from collections.abc import Sequence
from itertools import groupby

import streamlit as st
from markupsafe import Markup

from dashboard.importing.desk import Upload
from engine.core.words import sentence
from engine.sheets.columns.meanings import MANY, Column, Why, owners
from engine.sheets.columns.vocabulary import MEANINGS, OF_A_PLAYER
from engine.sheets.reading import Table

_MOST_SHOWN = 60
_ROLES = ("Winner", "Loser", "Opponent")
_COLUMN = Markup(
    '<div class="{}" title="{}"><dt>{}</dt><dd class="fd-cells">{}</dd><dd class="fd-meaning">{}</dd></div>'
)


def show_columns(table: Table) -> None:
    """A card for each column. Turns across the page share one, and a column with nothing in it needs none."""
    filled = [at for at, one in enumerate(table.taken) if one.filled] or range(len(table.header))
    cards = []
    for _, alike in groupby(filled, lambda at: table.columns[at].turn is not None or str(at)):
        first, *others = alike
        one = table.taken[first]
        name = f"{one.heading} to {table.taken[others[-1]].heading}" if others else one.heading
        cells = list(dict.fromkeys(cells[first][:40] for cells in table.sample if cells[first]))[:3]
        meaning = _meaning(table, one.column) + " (a guess)" * (one.why in (Why.WORD, Why.CELLS))
        kind = "fd-unused" * (one.column.meaning == "ignore")
        cards.append(_COLUMN.format(kind, sentence(one.why), name, ", ".join(cells), meaning))
    more = Markup("<div class='fd-unused'><dt>And {} more</dt></div>").format(len(cards) - _MOST_SHOWN)
    st.html(
        Markup('<dl class="fd-columns" aria-label="What each column was taken for">{}{}</dl>').format(
            Markup().join(cards[:_MOST_SHOWN]), more if cards[_MOST_SHOWN:] else ""
        )
    )


def _players(table: Table) -> dict[str, str]:
    """The owners of the columns, by what they are called here."""
    seats = owners(table.columns, "player")
    numbered = {seat if seat.startswith(_ROLES) else f"Player {at}": seat for at, seat in enumerate(seats, 1)}
    return numbered | {name: name for name in owners(table.columns, *OF_A_PLAYER) if name not in seats}


def _meaning(table: Table, column: Column) -> str:
    meaning, owner = MEANINGS[column.meaning].partition(",")[0], column.owner
    if column.turn is not None:
        return "A turn each"
    if not owner or column.meaning == "symbols":
        return f"Ticked for {owner}" if owner else meaning
    who = next((name for name, seat in _players(table).items() if seat == owner), owner)
    return who if column.meaning == "player" else f"{who}'s {meaning.lower()}"


def change_columns(upload: Upload, table: Table, number: int) -> None:
    key = f"{upload.key}-{number}"
    label = f"Change a column{f' of table {number + 1}' * bool(number)}"
    with st.popover(label, icon=":material/view_column:", key=f"columns-{key}"):
        if table.rivals:
            ways = {table.in_words(guess.columns): guess.columns for guess in (table.guess, *table.rivals[:5])}
            st.selectbox(
                "Who plays",
                ways,
                key=f"way-{key}",
                on_change=lambda: _set(upload, table, ways[st.session_state[f"way-{key}"]]),
            )
        names = [one.heading for one in table.taken]
        unsure = names.index(next(iter([*table.unknown, *table.unused]), names[0]))
        at = st.selectbox("Column", range(len(names)), unsure, names.__getitem__, key=f"column-{key}")
        _ask_meaning(upload, table, at, upload.control(f"{number}-{at}", table.columns[at]))
        st.caption("The next sheet with this header is read the same way, whoever plays.")
        if table.remembered:
            st.button(
                "Guess again",
                type="tertiary",
                icon=":material/undo:",
                key=f"guess-{key}",
                on_click=_set,
                args=(upload, table, ()),
            )


def _set(upload: Upload, table: Table, columns: Sequence[Column]) -> None:
    upload.choose(meanings={**upload.choices.meanings, table.signature: list(columns)})


def _ask_meaning(upload: Upload, table: Table, at: int, key: str) -> None:
    column, names = table.columns[at], _players(table)

    def changed() -> None:
        meaning, owner = st.session_state[f"meaning-{key}"], (st.session_state.get(f"owner-{key}") or "").strip()
        if not owner and owners(table.columns, meaning) and meaning != column.meaning:
            # Where each player has such a column, one more is most likely another player's.
            owner = table.taken[at].heading
        columns = list(table.columns)
        columns[at] = column._replace(meaning=meaning, owner=names.get(owner, owner) if meaning in OF_A_PLAYER else "")
        if meaning not in MANY:
            columns = [
                Column() if other == columns[at] and index != at else other for index, other in enumerate(columns)
            ]
        _set(upload, table, columns)

    index = list(MEANINGS).index(column.meaning)
    st.selectbox("Holds", MEANINGS, index, MEANINGS.__getitem__, key=f"meaning-{key}", on_change=changed)
    if column.meaning in OF_A_PLAYER and column.turn is None:
        st.selectbox(
            "Of which player",
            list(dict.fromkeys(filter(None, [*names, table.header[at]]))),
            list(names.values()).index(column.owner) if column.owner else None,
            key=f"owner-{key}",
            placeholder="Whoever the row names",
            accept_new_options=True,
            on_change=changed,
        )
