"""Files in, a preview of each, and the button that stores them."""

from dataclasses import replace
from hashlib import blake2b
from typing import Any

import streamlit as st

from dashboard.importing.desk import Upload, on_the_desk
from dashboard.importing.previews import show_preview
from dashboard.shell import address, navigation
from dashboard.shell.database import user_store
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.rulebook import Rulebook
from engine.intake.importing import Imported, import_bytes, together

ENCODINGS = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "mac_roman": "Western, from an old Mac",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}


def show_import(book: Rulebook) -> None:
    _say_what_was_done(book)
    files = _files()
    brought = [rules for name, content in files.values() if _is_toml(name) and (rules := _parsed(book, name, content))]
    uploads = on_the_desk({key: file for key, file in files.items() if not _is_toml(file[0])})
    if brought and not uploads:
        st.info(plain(f"Now add the sheet with the games of {listed(rules.name for rules in brought)}."))
    if not uploads:
        return
    settings = _settings(book, brought)
    for upload in uploads:
        upload.choices = replace(upload.choices, **settings)
        with st.container(border=True):
            show_preview(upload)
    ready = sum(upload.preview().ready for upload in uploads)
    refused = sum(upload.preview().counts["refused"] for upload in uploads)
    with st.container(horizontal=True, vertical_alignment="center", key="import-bar"):
        label = f"Import {count(ready, 'game')}" if ready else "Nothing to import"
        pressed = st.button(label, type="primary", icon=":material/download_done:", disabled=not ready, key="import")
        left = f" {count(refused, 'refused game')} will stay here, to mend later." if refused and ready else ""
        st.caption(f"Nothing is stored until you press it.{left}" if ready else "")
    if pressed:
        _import(uploads)


def _is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def _files() -> dict[str, tuple[str, bytes]]:
    emptied = st.session_state.get("desk-cleared", 0)
    dropped = st.file_uploader(
        "Your sheets",
        accept_multiple_files=True,
        max_upload_size=100,
        key=f"sheets-{emptied}",
        help="CSV or text, Excel, OpenDocument or Parquet. For a rule set of your own, add its TOML file too.",
    )
    with st.expander("Or paste a table", icon=":material/content_paste:"):
        pasted = st.text_area(
            "Cells copied from a spreadsheet, with their header row",
            key=f"pasted-{emptied}",
            height=160,
            placeholder="Game\tCard\tRed\tBlue\n1\t3 earth/water\t7\t7\n1\t5 fire\t2\t10",
        ).encode(errors="replace")
        st.button("Read the table")
    files = {file.file_id: (file.name, file.getvalue()) for file in dropped}
    return files | ({blake2b(pasted, digest_size=8).hexdigest(): ("Pasted table", pasted)} if pasted.strip() else {})


def _parsed(book: Rulebook, name: str, content: bytes) -> Rules | None:
    try:
        return book.parse(content, name)
    except FacedownError as error:
        st.error(plain(error))
        return None


def _settings(book: Rulebook, brought: list[Rules]) -> dict[str, Any]:
    known: dict[str, Rules | None] = {f"{rules.name} (uploaded)": rules for rules in brought}
    known |= {"The first built-in that fits": None, **book.rule_sets}
    with st.container(horizontal=True):
        rules = st.selectbox("Rule set for games that name none", known, width=300, key=f"stand-in-{len(brought)}")
        encoding = st.selectbox(
            "Letters",
            [None, *ENCODINGS],
            format_func=lambda name: ENCODINGS.get(name or "", "Unicode or Western"),
            help="Change this if names with accents or in another script look wrong.",
            width=220,
        )
    return {"rules": known[rules], "rule_sets": brought, "encoding": encoding}


def _import(uploads: list[Upload]) -> None:
    results = []
    bar = st.progress(0.0, "Storing the games…")
    for upload in uploads:
        if upload.preview().ready:
            choices = replace(upload.choices, replace=upload.replacing)
            results.append(
                import_bytes(user_store(), upload.name, upload.content, choices=choices, progress=bar.progress)
            )
    if not any(upload.preview().counts["refused"] or upload.preview().problems for upload in uploads):
        st.session_state["desk-cleared"] = st.session_state.get("desk-cleared", 0) + 1
    st.session_state["imported"] = together(results)
    address.forget_filters()
    changes.announce()
    st.rerun()


def _say_what_was_done(book: Rulebook) -> None:
    done: Imported | None = st.session_state.pop("imported", None)
    if done is None:
        return
    others = [
        *([f"{count(done.replaced, 'game')} replaced"] if done.replaced else []),
        *([f"{done.unfinished:,} unfinished"] if done.unfinished else []),
        *([f"{done.skipped:,} skipped as stored already"] if done.skipped else []),
        *([f"{done.refused:,} refused and still below"] if done.refused else []),
    ]
    st.success(
        f"Imported {count(done.imported, 'game')}{f' ({listed(others)})' if others else ''}.",
        icon=":material/check_circle:",
    )
    name = next((name for name, _ in done.rule_sets.most_common() if name in book.rule_sets), None)
    query = {"rules": book.address(book.rule_sets[name])} if name else {}
    with st.container(horizontal=True):
        st.page_link(
            navigation.file("overview"), label="See what to look at", icon=":material/dashboard:", query_params=query
        )
        st.page_link(navigation.file("games"), label="List the games", icon=":material/list_alt:", query_params=query)
