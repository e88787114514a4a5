"""One file before it is stored: what is in it, how it was read, and what is left to settle."""

import streamlit as st
from markupsafe import Markup

from dashboard.importing import questions
from dashboard.importing.columns import change_columns, show_columns
from dashboard.importing.desk import Upload
from dashboard.importing.repairs import show_fixes, show_trouble
from dashboard.importing.settings import show_remembered, show_settings
from dashboard.widgets.text import plain
from engine.core.errors import Place
from engine.core.words import count, listed, sentence
from engine.intake.preview import Preview, Standing
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns.meanings import LAYOUTS

_STANDINGS: dict[Standing, tuple[str, str]] = {
    "new": ("✓", "ready"),
    "corrected": ("↻", "corrected"),
    "stored": ("=", "stored already"),
    "asked": ("?", "waiting for your answer"),
    "refused": ("✕", "refused"),
}
_GAME = Markup(
    '<tr class="fd-{}"><th scope="row">{}</th><td><span>{}</span></td><td>{}</td>'
    '<td class="fd-wide">{}</td><td class="fd-wide">{}</td></tr>'
)
_GAMES = Markup(
    '<div class="fd-sheet fd-games" tabindex="0" role="region" aria-label="The games in this file"><table><thead><tr>'
    '<th>Game</th><th>Status</th><th>Result</th><th class="fd-wide">Rule set</th><th class="fd-wide">From</th>'
    "</tr></thead><tbody>{}</tbody></table></div>"
)
_OPEN_TROUBLES, _MOST_TABLES = 3, 5


def show_preview(book: Catalogue, upload: Upload) -> None:
    """Each part has a container, so that a control stays where it is while what is above it comes and goes."""
    found = upload.found
    with st.container():
        _summary(found)
        for problem in found.problems:
            st.error(_told(problem.place, problem.message))
        questions.ask(upload)
    tables = [table for table in found.tables if table.layout or not found.games or table.remembered][:_MOST_TABLES]
    with st.container(gap="xsmall"):
        for number, table in enumerate(tables):
            if tables[1:]:
                st.caption(plain(f"Table {number + 1}, from {_where(table.place)}"))
            show_columns(table)
    with st.container(horizontal=True, vertical_alignment="bottom", key=f"settings-{upload.key}"):
        show_settings(book, upload)
        for number, table in enumerate(tables):
            change_columns(upload, table, number)
    with st.container():
        show_remembered(upload)
        show_fixes(upload)
    with st.container():
        _show_troubles(upload)
    _show_remarks(found)
    if found.counts.total() > found.counts["asked"]:
        _list_games(upload)


def _where(place: Place | None) -> str:
    parts = [f"sheet {place.sheet}" * bool(place.sheet), f"line {place.line}" * bool(place.line)] if place else []
    return ", ".join(filter(None, parts))


def _told(place: Place | None, text: str) -> str:
    return plain(": ".join(filter(None, [sentence(_where(place)), questions.without_flags(text)])))


def _summary(found: Preview) -> None:
    if not found.games:
        return
    counted = listed(f"{found.counts[one]:,} {word}" for one, (_, word) in _STANDINGS.items() if found.counts[one])
    layouts = listed(dict.fromkeys(LAYOUTS[table.layout] for table in found.tables if table.layout))
    rule_sets = "; ".join(f"{name} for {count(n, 'game')} ({why})" for (name, why), n in found.rule_sets.items())
    how = plain(f"Read as {layouts}." + f" Rule set: {rule_sets}." * bool(rule_sets))
    with st.container(gap=None, key=f"verdict-{id(found)}"):
        st.markdown(f"**{count(found.counts.total(), 'game')}: {counted}.**")
        st.caption(how)


def _show_troubles(upload: Upload) -> None:
    found = upload.found
    for at, trouble in enumerate(sorted(found.troubles, key=lambda trouble: not trouble.refused)):
        show_trouble(upload, trouble, at < (1 if found.needs_no_referee else _OPEN_TROUBLES))
    if found.more_troubles:
        st.caption(f"{count(found.more_troubles, 'more game')} with problems will show as these are mended.")


def _show_remarks(found: Preview) -> None:
    if not found.remarks:
        return
    remarks = "\n".join(f"- {_told(remark.place, remark.text)}" for remark in found.remarks)
    few = len(found.remarks) < 4 or any(remark.doubt for remark in found.remarks)
    st.expander(f"Good to know ({len(found.remarks):,})", icon=":material/info:", expanded=few).markdown(remarks)


def _list_games(upload: Upload) -> None:
    """What is new comes first: in a sheet that grew, it would be out of sight."""
    found = upload.found
    rows = Markup().join(
        _GAME.format(
            game.status, game.label, " ".join(_STANDINGS[game.status]), game.result, game.rules, _where(game.place)
        )
        for game in sorted(found.games, key=lambda game: game.status == "stored")
    )
    st.html(_GAMES.format(rows))
    if found.counts.total() > len(found.games):
        st.caption(f"These are the first {len(found.games):,}.")
    if found.skips:
        _offer_to_keep(upload)


def _offer_to_keep(upload: Upload) -> None:
    skips = {f"{sentence(_where(game.place))}: {game.result}": game.place for game in upload.found.skips}
    kept = [name for name, place in skips.items() if upload.choices.keeps(place)]
    key = upload.control("keep", (list(skips), kept))
    with st.expander("Keep a skipped game after all", expanded=bool(kept), icon=":material/library_add:"):
        st.multiselect(
            "Games that only look like stored ones",
            skips,
            kept,
            key=key,
            on_change=lambda: upload.choose(keep=frozenset(skips[name] for name in st.session_state[key])),
        )
