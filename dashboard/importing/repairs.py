"""Mending a game on the page: each problem beside its row, and that row's cells to type in."""

from functools import partial
from html import escape

import streamlit as st

from dashboard.importing.desk import Upload
from dashboard.importing.questions import small_button, without_flags
from dashboard.widgets.text import plain
from engine.core.words import count
from engine.intake.choices import TablesWord
from engine.intake.preview import Preview, Trouble

_MOST_SAID = 12
_OF_THE_GAME = ("game", "rules", "session", "date", "first", "minutes")
"""Columns that a narrow screen can do without."""


def show_trouble(upload: Upload, found: Preview, trouble: Trouble, opened: bool) -> None:
    what = count(len(trouble.said), "problem") + " to mend" if trouble.refused else "kept, but check it"
    sheet, key = trouble.said[0].place.sheet, f"{upload.key}-{trouble.place}"
    title = plain(f"Game {trouble.label}{f' on sheet {sheet}' if sheet else ''}: {what}")
    with st.expander(title, expanded=opened, icon=f":material/{'error' if trouble.refused else 'warning'}:"):
        _rows_in_question(upload, trouble)
        if lines := [line for line in trouble.lines if (sheet, line) in found.cells]:
            first = trouble.said[0].place.line
            boxes = st.container()
            with st.container(horizontal=True, vertical_alignment="center"):
                line = st.selectbox(
                    "Line to mend",
                    lines,
                    lines.index(first) if first in lines else 0,
                    "Line {}".format,
                    key=f"line-{key}-{first}",
                    label_visibility="collapsed",
                    width=120,
                )
                _add_or_remove(upload, sheet, line, key)
            with boxes:
                _cells_to_type_in(upload, trouble, line)
        if trouble.players:
            _offer_slip(upload, trouble, key)


def _rows(upload: Upload, sheet: str, line: int) -> list[list[str]]:
    cells = upload.found.cells if upload.found else {}
    return [list(row) for row in upload.in_force.fixes.get((sheet, line), [cells.get((sheet, line), [])])]


def _shown(trouble: Trouble) -> list[int]:
    """The columns that say something of the game."""
    hidden = ("ignore", "details", "game_id", "origin", "bot")
    return [at for at, column in enumerate(trouble.table.columns) if column.meaning not in hidden]


def _rows_in_question(upload: Upload, trouble: Trouble) -> None:
    sheet, said, shown = trouble.said[0].place.sheet, trouble.said[:_MOST_SAID], _shown(trouble)
    named = {line for remark in said for line in (remark.place.line, remark.other_line)}
    reach = 1 if len(said) < 4 else 0
    near = [
        line for at, line in enumerate(trouble.lines) if named & set(trouble.lines[max(at - reach, 0) : at + reach + 1])
    ]
    kinds = [' class="fd-wide"' * (column.meaning in _OF_THE_GAME) for column in trouble.table.columns]
    body = []
    for line in sorted({*near, *(remark.place.line for remark in said)}):
        here = [without_flags(remark.text) for remark in said if remark.place.line == line]
        kind = "fd-fault" if here and trouble.refused else "fd-doubt" if line in named else ""
        for cells in _rows(upload, sheet, line):
            typed = "".join(f"<td{kinds[at]}>{escape(cells[at][:60]) if at < len(cells) else ''}</td>" for at in shown)
            body.append(f'<tr class="{kind}"><th scope="row">{line}</th>{typed}</tr>')
        body += [
            f'<tr class="{kind} fd-said"><td colspan="{len(shown) + 1}"><p>{escape(text)}</p></td></tr>'
            for text in here
        ]
    head = "".join(f"<th{kinds[at]}>{escape(trouble.table.header[at])}</th>" for at in shown)
    st.html(
        f'<div class="fd-sheet" tabindex="0" role="region" aria-label="Rows of game {escape(trouble.label)}">'
        f"<table><thead><tr><th>Line</th>{head}</tr></thead><tbody>{''.join(body)}</tbody></table></div>"
    )
    if len(trouble.said) > len(said):
        st.caption(f"And {len(trouble.said) - len(said):,} more.")


def _cells_to_type_in(upload: Upload, trouble: Trouble, line: int) -> None:
    """In a form, so that the page stands still until the whole row is typed."""
    sheet, header = trouble.said[0].place.sheet, trouble.table.header
    rows = [row + [""] * (len(header) - len(row)) for row in _rows(upload, sheet, line)]
    key = upload.control(f"cell-{abs(hash(trouble.place))}-{line}", rows)

    def typed() -> None:
        mended = [
            [st.session_state.get(f"{key}-{row}-{at}", cell) for at, cell in enumerate(cells)]
            for row, cells in enumerate(rows)
        ]
        if mended != rows:
            upload.fix((sheet, line), mended)

    with (
        st.form(key, border=False),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key=f"mend-{key}"),
    ):
        for row, cells in enumerate(rows):
            for at in _shown(trouble):
                label = f"{header[at] or f'Column {at + 1}'}{f' (row {row + 1})' * (len(rows) > 1)}"
                width = min(max(9 * max(len(cells[at]), len(label)) + 28, 68), 190)
                st.text_input(plain(label), cells[at], key=f"{key}-{row}-{at}", width=width)
        st.form_submit_button(f"Mend line {line}", on_click=typed, help="Your own file is not changed.")


def _add_or_remove(upload: Upload, sheet: str, line: int, key: str) -> None:
    rows = _rows(upload, sheet, line)
    small_button("Repeat this row", "add", key, partial(upload.fix, (sheet, line), rows + rows[-1:]))
    small_button("Remove this row", "remove", key, partial(upload.fix, (sheet, line), rows[:-1]))


def _offer_slip(upload: Upload, trouble: Trouble, key: str) -> None:
    word = upload.in_force.slips.get(trouble.place)

    def changed() -> None:
        scores = {name: st.session_state.get(f"score-{key}-{name}", "") for name in trouble.players}
        said = TablesWord(scores if all(scores.values()) else {}, st.session_state.get(f"winner-{key}") or "")
        upload.slip(trouble.place, said if st.session_state[f"slip-{key}"] else None)

    label = "It really was played like that: keep the game up to the slip"
    if st.checkbox(label, word is not None, key=f"slip-{key}", on_change=changed) and word is not None:
        with st.container(horizontal=True):
            for name in trouble.players:
                label, score = plain(f"{name}'s score at the table"), word.scores.get(name, "")
                st.text_input(label, score, key=f"score-{key}-{name}", on_change=changed, width=200)
            names = [*trouble.players, "Draw"]
            at = names.index(word.winner) if word.winner in names else None
            st.selectbox("Or only the winner", names, at, key=f"winner-{key}", on_change=changed, width=200)


def show_fixes(upload: Upload, found: Preview) -> None:
    for (sheet, line), rows in upload.in_force.fixes.items():
        before = found.cells.get((sheet, line), [])
        pairs = list(zip([*before, *[""] * len(rows[0])], rows[0], strict=False)) if len(rows) == 1 else []
        told = ", ".join(f'"{was}" to "{now}"' for was, now in pairs if was != now)
        what = (
            f"changed {told or 'nothing'}" if len(rows) == 1 else f"made it {len(rows)} rows" if rows else "removed it"
        )
        said, key = f"Line {line}{f' of {sheet}' * bool(sheet)}: you {what}.", f"unfix-{upload.key}-{sheet}-{line}"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":material/edit: {plain(said)}", width="content")
            small_button(f"Put line {line} back", "undo", key, partial(upload.fix, (sheet, line), None))
