"""Files in, a preview of each, and the button that stores them."""

import streamlit as st

from dashboard.importing.desk import Desk, Upload, open_desk
from dashboard.importing.previews import show_preview
from dashboard.importing.questions import small_button
from dashboard.invitations import pasting
from dashboard.shell import address, navigation
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.register import game_of
from engine.intake.importing import Imported
from engine.rulesets.catalogue import Catalogue
from engine.sheets.files.limits import MOST_BYTES


def show_import(book: Catalogue) -> None:
    desk = open_desk(book)
    if desk.done and st.session_state.get("announced") is not desk.done:
        address.forget_filters()
        changes.announce()
        st.session_state.update({"imported-at": st.session_state["changes-made"], "announced": desk.done})
    with st.container():
        if desk.done and st.session_state.get("imported-at") == st.session_state.get("changes-made"):
            _say_what_was_done(book, desk.done)
    _take_files(desk)
    pasting.offer_pasting()
    with st.container():
        for thread in (file for file in desk.files.values() if file.is_thread):
            pasting.show_thread(thread.name, thread.content, thread.key)
            _put_away(desk, thread)
        brought = [rules for file in list(desk.files.values()) if (rules := _rule_set(book, desk, file))]
    with st.spinner("Checking every game against the rules…"):
        desk.look(brought, st.session_state.get("changes-made"))
    for upload in desk.sheets:
        agreed, upload.agreed = upload.agreed, None
        if upload.found and agreed == upload.found.sentences:
            _take_in(desk, [upload])
        with st.container(border=True, key=f"file-{upload.key}"):
            with st.container(horizontal=True, vertical_alignment="center", key=f"file-head-{upload.key}"):
                st.subheader(plain(upload.name), anchor=False, width="stretch")
                _put_away(desk, upload)
            show_preview(book, upload)
    if any(not (upload.found and upload.found.unruled) for upload in desk.sheets):
        _import_bar(desk)


def _take_files(desk: Desk) -> None:
    """The uploader only hands files to the desk, which lists them itself."""
    dropped, pasted = f"sheets-{desk.drops}", f"pasted-{desk.drops}"

    def drop() -> None:
        desk.add((file.name, file.getvalue()) for file in st.session_state.get(dropped) or ())

    def paste() -> None:
        if (text := st.session_state.get(pasted) or "").strip():
            desk.add([("Pasted table", text.encode(errors="replace"))])

    st.file_uploader(
        "Your sheets (CSV, a workbook, BG Stats, BoardGameGeek), or a page or mail with an invitation's codes",
        accept_multiple_files=True,
        max_upload_size=MOST_BYTES >> 20,
        key=dropped,
        on_change=drop,
        help="For a rule set of your own, add its TOML file too.",
    )
    with st.expander("Or paste a table", icon=":material/content_paste:", key=f"paste-{desk.drops}"):
        st.text_area(
            "Cells copied from a spreadsheet, with their header row",
            key=pasted,
            height=160,
            placeholder="Game\tCard\tRed\tBlue\n1\t3 earth/water\t7\t7\n1\t5 fire\t2\t10",
            on_change=paste,
        )
        st.button("Read the table")


def _put_away(desk: Desk, upload: Upload) -> None:
    small_button("Put away", "close", upload.key, lambda: desk.put_away(upload.name))


def _rule_set(book: Catalogue, desk: Desk, file: Upload) -> Rules | None:
    if not file.is_rule_set:
        return None
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        rules = None
        try:
            rules = book.parse(file.content, file.name)
            next_step = "" if desk.sheets else " Now add the sheet with its games."
            st.markdown(f"**{plain(file.name)}** {plain(f'is the rule set {rules.name}.{next_step}')}", width="stretch")
        except FacedownError as error:
            st.error(plain(error))
        _put_away(desk, file)
    return rules


def _import_bar(desk: Desk) -> None:
    ready = sum(upload.ready for upload in desk.sheets)
    left = sum(upload.found.waiting for upload in desk.sheets if upload.found)
    with st.container(horizontal=True, vertical_alignment="center", key="import-bar"):
        label = f"Import {count(ready, 'game')}" if ready else "Nothing to import"
        pressed = st.button(label, type="primary", icon=":material/download_done:", disabled=not ready, key="import")
        if ready and left:
            st.caption(f"{count(left, 'other game')} will wait here.")
        if pressed:
            _take_in(desk, desk.sheets)


def _take_in(desk: Desk, uploads: list[Upload]) -> None:
    with st.spinner("Storing the games…", show_time=True):
        desk.take_in(uploads)
    st.rerun()


def _say_what_was_done(book: Catalogue, done: Imported) -> None:
    said = {"Imported {}": done.imported, "Changed {}": done.replaced, "{} still to settle, below": done.refused}
    name = next((name for name, _ in done.rule_sets.most_common() if name in book.rule_sets), None)
    query = {"rules": book.address(book.rule_sets[name])} if name else {}
    with st.container(key="imported"):
        text = ". ".join(words.format(count(games, "game")) for words, games in said.items() if games)
        st.markdown(f":material/check_circle: **{text or 'These games are stored already'}.**")
        with st.container(horizontal=True):
            navigation.link("overview", "See what they show", **query)
            if name and game_of(book.rule_sets[name]).refereed:
                navigation.link("advice", "What to change next", **query)
            navigation.link("games", "List the games", **query)
