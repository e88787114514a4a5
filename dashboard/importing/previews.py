"""One file before it is stored: its games as sentences, how it was read, and what is left to settle."""

from collections import Counter

import streamlit as st
from markupsafe import Markup

from dashboard.importing import questions
from dashboard.importing.columns import change_columns, show_columns
from dashboard.importing.desk import Upload
from dashboard.importing.repairs import show_fixes, show_trouble
from dashboard.importing.settings import show_settings
from dashboard.widgets.text import plain
from engine.core.errors import Place
from engine.core.words import count, listed, sentence
from engine.intake.checking.sureness import told
from engine.intake.choices import among
from engine.intake.preview import MOST_LISTED, Preview
from engine.intake.repeats.ledger import Fate
from engine.rulesets.catalogue import Catalogue
from engine.sheets.columns.meanings import LAYOUTS

_STATUS = {"new": "✓ new", "changed": "↻ changed", "asked": "? to decide", "refused": "✕ refused", "same": "= the same"}
_GAME = Markup(
    '<tr class="fd-{}"><th scope="row">{}</th><td>{}</td><td><span>{}</span></td><td class="fd-wide">{}</td></tr>'
)
_GAMES = Markup(
    '<div class="fd-sheet fd-games" tabindex="0" role="region" aria-label="The games in this file"><table><thead><tr>'
    '<th>Game</th><th>Result</th><th>Status</th><th class="fd-wide">From</th></tr></thead>'
    "<tbody>{}</tbody></table></div>"
)
_OPEN_TROUBLES, _MOST_TABLES = 3, 5


def show_preview(book: Catalogue, upload: Upload) -> None:
    """Each part has a container, so that a control stays where it is while what is above it comes and goes."""
    found = upload.found
    with st.container():
        for problem in found.problems if found else filter(None, [upload.fault]):
            st.error(_told(problem.place, problem.message))
        if found and found.verdicts:
            _show_games(upload, found)
        if found:
            questions.ask(upload, found)
    tables = [t for t in found.reading.tables if t.layout or not found.verdicts or t.remembered] if found else []
    with st.container(gap="xsmall"):
        for number, table in enumerate(tables := tables[:_MOST_TABLES]):
            if tables[1:]:
                st.caption(plain(f"Table {number + 1}, from {_where(table.place)}"))
            show_columns(table)
    with st.container(horizontal=True, vertical_alignment="bottom", key=f"settings-{upload.key}"):
        show_settings(book, upload)
        for number, table in enumerate(tables):
            change_columns(upload, table, number)
    if found:
        _show_the_rest(upload, found)


def _show_the_rest(upload: Upload, found: Preview) -> None:
    with st.container():
        if found.remembered:
            st.caption(f":material/history: {plain(found.remembered)}")
        show_fixes(upload, found)
    with st.container():
        for at, trouble in enumerate(sorted(found.troubles, key=lambda trouble: not trouble.refused)):
            show_trouble(upload, found, trouble, at < (1 if found.needs_no_referee else _OPEN_TROUBLES))
        if found.more_troubles:
            st.caption(f"{count(found.more_troubles, 'more game')} with problems will show as these are mended.")
    if found.remarks:
        remarks = "\n".join(f"- {_told(remark.place, remark.text)}" for remark in found.remarks)
        few = len(found.remarks) < 4 or any(remark.doubt for remark in found.remarks)
        st.expander(f"Good to know ({len(found.remarks):,})", icon=":material/info:", expanded=few).markdown(remarks)
    _offer_to_keep(upload, found)


def _where(place: Place | None) -> str:
    parts = [f"sheet {place.sheet}" * bool(place.sheet), f"line {place.line}" * bool(place.line)] if place else []
    return ", ".join(filter(None, parts))


def _told(place: Place | None, text: str) -> str:
    return plain(": ".join(filter(None, [sentence(_where(place)), questions.without_flags(text)])))


def _show_games(upload: Upload, found: Preview) -> None:
    """What is the same comes last: in a sheet that grew, the rest would be out of sight."""
    fates = sorted(found.ledger.fates, key=lambda fate: fate.status == "same")[:MOST_LISTED]
    layouts = listed(dict.fromkeys(LAYOUTS[table.layout] for table in found.reading.tables if table.layout))
    under = Counter((one.rules.name, one.why) for one in found.verdicts if one.rules and not found.unruled)
    rule_sets = "; ".join(f"{name} for {count(n, 'game')} ({why})" for (name, why), n in under.items())
    with st.container(gap=None, key=f"verdict-{upload.key}"):
        st.markdown(
            f"**{count(len(found.verdicts), 'game')}{'' if found.date_question else f': {plain(found.summary)}'}.**"
        )
        st.caption(plain(f"Read as {layouts}." + f" Rule set: {rule_sets}." * bool(rule_sets)))
    if not found.date_question:
        st.html(_GAMES.format(Markup().join(map(_row, fates))))
    said = [f"These are the first {len(fates):,}." * (len(fates) < len(found.verdicts)), found.gone, found.unused]
    if any(said):
        st.markdown(plain(" ".join(said).strip()))


def _row(fate: Fate) -> Markup:
    verdict, skipped = (
        fate.verdict,
        fate.status == "same" and (fate.home or not fate.row or fate.row.standing != "live"),
    )
    label = fate.record.label if fate.record else fate.row.label if fate.row else verdict.label
    result = told(verdict) + f" ({fate.why_skipped})" * bool(skipped)
    return _GAME.format(fate.status, label, result, _STATUS[fate.status], _where(verdict.place))


def _offer_to_keep(upload: Upload, found: Preview) -> None:
    kept = [fate.verdict for fate in found.ledger.fates if among(fate.verdict.place, upload.choices.keep)]
    alike = [fate.verdict for fate in found.ledger.fates if fate.status in ("same", "changed") and fate.verdict.record]
    games = {f"{sentence(_where(one.place))}: {told(one)}": one.place for one in (*kept, *alike[:MOST_LISTED])}
    if games:
        key = upload.control("keep", list(games))
        st.expander("Keep a game as new after all", expanded=bool(kept), icon=":material/library_add:").multiselect(
            "Games that only look like stored ones",
            games,
            list(games)[: len(kept)],
            key=key,
            on_change=lambda: upload.choose(keep=frozenset(games[name] for name in st.session_state[key])),
        )
