"""What each column was taken for, and saying otherwise."""

from itertools import groupby

import streamlit as st
from markupsafe import Markup

from dashboard.importing.desk import Upload
from engine.sheets.columns.meanings import Column
from engine.sheets.columns.vocabulary import MEANINGS, OF_A_PLAYER
from engine.sheets.reading import Table

_MOST_SHOWN = 60
_COLUMN = Markup('<div class="{}"><dt>{}</dt><dd class="fd-cells">{}</dd><dd class="fd-meaning">{}</dd></div>')


def show_columns(table: Table) -> None:
    """A card for each column. Turns across the page share one, and a column with nothing in it needs none."""
    filled = [at for at in range(len(table.header)) if any(cells[at] for cells in table.sample)]
    cards = []
    for _, alike in groupby(filled or range(len(table.header)), lambda at: _is_turn(table.columns[at]) or str(at)):
        first, *others = alike
        column = table.columns[first]
        name = f"{_name(table, first)} to {_name(table, others[-1])}" if others else _name(table, first)
        cells = list(dict.fromkeys(cells[first][:40] for cells in table.sample if cells[first]))[:3]
        kind = "fd-unused" * (column.meaning == "ignore")
        cards.append(_COLUMN.format(kind, name, ", ".join(cells), _meaning(table, column)))
    more = Markup("<div class='fd-unused'><dt>And {} more</dt></div>").format(len(cards) - _MOST_SHOWN)
    st.html(
        Markup('<dl class="fd-columns" aria-label="What each column was taken for">{}{}</dl>').format(
            Markup().join(cards[:_MOST_SHOWN]), more if cards[_MOST_SHOWN:] else ""
        )
    )


def _is_turn(column: Column) -> bool:
    return column.turn is not None and column.meaning == "bid"


def _name(table: Table, at: int) -> str:
    return table.header[at] or f"Column {at + 1}"


def _seats(table: Table) -> list[str]:
    return [column.owner for column in table.columns if column.meaning == "player" and column.owner]


def _meaning(table: Table, column: Column) -> str:
    meaning, owner = MEANINGS[column.meaning].partition(",")[0], column.owner
    if _is_turn(column):
        return "A turn each"
    if not owner or column.meaning == "symbols":
        return f"Ticked for {owner}" if owner else meaning
    seats = _seats(table)
    who = f"Player {seats.index(owner) + 1}" if owner in seats else owner
    return who if column.meaning == "player" else f"{who}'s {meaning.lower()}"


def change_columns(upload: Upload, table: Table, number: int) -> None:
    key = f"{upload.key}-{number}"
    label = f"Change a column{f' of table {number + 1}' * bool(number)}"
    with st.popover(label, icon=":material/view_column:", key=f"columns-{key}"):
        names = [_name(table, at) for at in range(len(table.header))]
        names = [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]
        unused = next((at for at, column in enumerate(table.columns) if column.meaning == "ignore"), 0)
        at = st.selectbox("Column", range(len(names)), unused, names.__getitem__, key=f"column-{key}")
        _ask_meaning(upload, table, at, upload.control(f"{number}-{at}", table.columns[at]))
        st.caption("The next sheet with this header is read the same way, whoever plays.")
        if table.remembered:
            st.button(
                "Guess again",
                type="tertiary",
                icon=":material/undo:",
                key=f"guess-{key}",
                on_click=upload.choose,
                kwargs={"meanings": {**upload.choices.meanings, table.signature: []}},
            )


def _ask_meaning(upload: Upload, table: Table, at: int, key: str) -> None:
    column = table.columns[at]
    seats = _seats(table)
    names = {f"Player {number}": seat for number, seat in enumerate(seats, 1)}
    names |= {c.owner: c.owner for c in table.columns if c.meaning in OF_A_PLAYER and c.owner not in ("", *seats)}

    def changed() -> None:
        meaning, owner = st.session_state[f"meaning-{key}"], (st.session_state.get(f"owner-{key}") or "").strip()
        columns = list(table.columns)
        columns[at] = column._replace(meaning=meaning, owner=names.get(owner, owner) if meaning in OF_A_PLAYER else "")
        if meaning not in ("ignore", "note"):
            columns = [
                Column() if other == columns[at] and index != at else other for index, other in enumerate(columns)
            ]
        upload.choose(meanings={**upload.choices.meanings, table.signature: columns})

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
