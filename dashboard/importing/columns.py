"""How each column was read, and saying otherwise."""

from html import escape

import streamlit as st

from dashboard.importing.desk import Upload
from dashboard.widgets.text import plain
from engine.sheets.columns import Column
from engine.sheets.headers import read_header
from engine.sheets.tables import Table
from engine.sheets.vocabulary import MEANINGS, OF_A_PLAYER

_MOST_SHOWN = 60


def show_columns(upload: Upload, table: Table, number: int) -> None:
    key, shown = f"{upload.key}-{number}", range(min(len(table.header), _MOST_SHOWN))
    names = [table.header[at] or f"Column {at + 1}" for at in shown]
    where = f" on sheet {table.place.sheet}" if table.place.sheet else ""
    title = plain(f"How the columns{where} were read{', as you set them' * table.remembered}")
    with st.expander(
        title,
        expanded=table.layout is None or table.signature in upload.choices.meanings,
        icon=":material/view_column:",
    ):
        _show_sample(table, names)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            at = st.selectbox("Column", shown, format_func=names.__getitem__, width=200, key=f"column-{key}")
            _ask_meaning(upload, table, at, f"{key}-{at}-{upload.edits}")
            if table.remembered:
                guessed = {**upload.choices.meanings, table.signature: read_header(table.header, table.sample)}
                st.button(
                    "Guess again",
                    type="tertiary",
                    key=f"guess-{key}",
                    on_click=upload.choose,
                    kwargs={"meanings": guessed},
                )
        st.caption("Once you import, your changes are remembered for every sheet with this header.")


def _meaning(column: Column) -> str:
    if column.turn is not None and column.meaning == "bid":
        return f"Turn {column.turn}"
    return f"{MEANINGS[column.meaning]}{f' of {column.owner}' if column.owner else ''}"


def _show_sample(table: Table, names: list[str]) -> None:
    kinds = [' class="fd-unused"' if column.meaning == "ignore" else "" for column in table.columns]
    head = "".join(f"<th{kind}>{escape(name)}</th>" for name, kind in zip(names, kinds, strict=False))
    read = "".join(
        f"<td{kinds[at]}><span>{escape(_meaning(table.columns[at]))}</span></td>" for at in range(len(names))
    )
    rows = "".join(
        f"<tr>{''.join(f'<td{kinds[at]}>{escape(cells[at][:40])}</td>' for at in range(len(names)))}</tr>"
        for cells in table.sample[:3]
    )
    st.html(
        '<div class="fd-sheet" tabindex="0" role="region" aria-label="The columns and their meanings">'
        f'<table><thead><tr>{head}</tr></thead><tbody><tr class="fd-meanings">{read}</tr>{rows}</tbody></table></div>'
    )


def _ask_meaning(upload: Upload, table: Table, at: int, key: str) -> None:
    column = table.columns[at]

    def changed() -> None:
        meaning, owner = st.session_state[f"meaning-{key}"], st.session_state.get(f"owner-{key}", "").strip()
        columns = list(table.columns)
        columns[at] = column._replace(meaning=meaning, owner=owner if meaning in OF_A_PLAYER else "")
        if meaning != "ignore":
            columns = [
                Column() if other == columns[at] and index != at else other for index, other in enumerate(columns)
            ]
        upload.choose(meanings={**upload.choices.meanings, table.signature: columns})

    index = list(MEANINGS).index(column.meaning)
    st.selectbox("Holds", MEANINGS, index, MEANINGS.__getitem__, key=f"meaning-{key}", on_change=changed, width=230)
    if column.meaning in OF_A_PLAYER and column.turn is None:
        hint = "Where each player has a column of their own, write that player's name."
        st.text_input(
            "Of which player",
            column.owner,
            100,
            f"owner-{key}",
            help=hint,
            placeholder="Any",
            on_change=changed,
            width=170,
        )
