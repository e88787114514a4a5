"""One file before it is stored: what is in it, how it was read, and what is left to settle."""

from html import escape

import streamlit as st

from dashboard.importing.columns import show_columns
from dashboard.importing.desk import Upload
from dashboard.importing.repairs import show_fixes, show_trouble
from dashboard.widgets.text import plain
from engine.core.errors import Place
from engine.core.words import count, listed, sentence
from engine.intake.preview import Preview
from engine.intake.sifting import Status
from engine.sheets.columns import LAYOUTS

_STATUS: dict[Status, tuple[str, str]] = {
    "new": ("✓", "ready"),
    "corrected": ("↻", "corrected"),
    "stored": ("=", "stored already"),
    "refused": ("✕", "refused"),
}
_FEW = 12
"""As many games as are listed without a scroll bar."""


def show_preview(upload: Upload) -> None:
    found = upload.preview()
    st.subheader(plain(upload.name), anchor=False)
    for problem in found.problems:
        st.error(plain(f"{_where(problem.place)}{problem.message}"))
    if found.games:
        _summary(found)
    _ask_about_dates(upload, found)
    if found.games:
        _list_games(found)
    for trouble in sorted(found.troubles, key=lambda trouble: not trouble.refused):
        show_trouble(upload, found, trouble)
    if found.more_troubles:
        st.caption(f"{count(found.more_troubles, 'more game')} with problems will show as these are mended.")
    _ask_about_corrections(upload, found)
    show_fixes(upload, found)
    if found.remarks:
        with st.expander(
            f"Good to know ({len(found.remarks):,})",
            icon=":material/info:",
            expanded=any(r.doubt for r in found.remarks),
        ):
            st.markdown("\n".join(f"- {plain(f'{_where(remark.place)}{remark.text}')}" for remark in found.remarks))
    for number, table in enumerate(found.tables[:5]):
        if table.layout or not found.games or table.remembered:
            show_columns(upload, table, number)


def _where(place: Place | None) -> str:
    parts = [f"sheet {place.sheet}" * bool(place.sheet), f"line {place.line}" * bool(place.line)] if place else []
    return sentence(f"{', '.join(filter(None, parts))}: ") if any(parts) else ""


def _summary(found: Preview) -> None:
    counted = listed(
        f"{found.counts[status]:,} {word}" for status, (_, word) in _STATUS.items() if found.counts[status]
    )
    st.markdown(f"**{count(found.counts.total(), 'game')}: {counted}.**")
    layouts = listed(dict.fromkeys(LAYOUTS[table.layout] for table in found.tables if table.layout))
    rule_sets = "; ".join(
        f"{name} for {count(games, 'game')} ({why})" for (name, why), games in found.rule_sets.items()
    )
    st.caption(plain(f"Read as {layouts}." + (f" Rule set: {rule_sets}." if rule_sets else "")))


def _list_games(found: Preview) -> None:
    rows = "".join(
        f'<tr class="fd-{game.status}"><th scope="row">{escape(game.label)}</th>'
        f"<td><span>{' '.join(_STATUS[game.status])}</span></td>"
        f"<td>{escape(game.result if game.status != 'refused' else 'See below')}</td>"
        f'<td class="fd-wide">{escape(game.rules)}</td><td class="fd-wide">{escape(_where(game.place)[:-2])}</td></tr>'
        for game in found.games
    )
    head = '<th>Game</th><th>Status</th><th>Result</th><th class="fd-wide">Rule set</th><th class="fd-wide">From</th>'
    scrolls = " fd-long" * (len(found.games) > _FEW)
    st.html(
        f'<div class="fd-sheet fd-games{scrolls}" tabindex="0" role="region" aria-label="The games in this file">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
    )
    if found.counts.total() > len(found.games):
        st.caption(f"These are the first {len(found.games):,}.")


def _ask_about_dates(upload: Upload, found: Preview) -> None:
    if not (found.date_question or upload.choices.dates):
        return
    if found.date_question:
        st.warning(plain(f"{found.date_question} Nothing in the file settles it."), icon=":material/help:")
    key, answers = f"dates-{upload.key}", {"day-first": "The day comes first", "month-first": "The month comes first"}
    st.radio(
        "In this file's dates",
        answers,
        index=None,
        format_func=answers.__getitem__,
        horizontal=True,
        key=key,
        on_change=lambda: upload.choose(dates=st.session_state[key]),
    )


def _ask_about_corrections(upload: Upload, found: Preview) -> None:
    """Replacing is the choice unless the user says otherwise: the other would count a game twice."""
    replacing = set()
    for game in found.corrections[:_FEW]:
        st.info(
            plain(
                f"Game {game.label} looks like a corrected version of a stored game.\n"
                f"Stored: {game.stored}\nIn this file: {game.new}"
            ),
            icon=":material/difference:",
        )
        label, key = plain(f"What to do with game {game.label}"), f"both-{upload.key}-{game.place}"
        if st.radio(label, ("Replace", "Keep both"), horizontal=True, key=key) == "Replace":
            replacing.add(game.place)
    if rest := found.corrections[_FEW:]:
        label = f"What to do with {count(len(rest), 'more corrected game')}"
        if st.radio(label, ("Replace", "Keep both"), horizontal=True, key=f"both-{upload.key}") == "Replace":
            replacing.update(game.place for game in rest)
    upload.replacing = True if len(replacing) == len(found.corrections) > 0 else frozenset(replacing)
