"""What a file is read with, whether found, remembered or chosen, and saying otherwise."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dashboard.importing.desk import Upload
from dashboard.importing.questions import DATE_ORDERS
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.rulesets.catalogue import Catalogue

_ENCODINGS = {
    None: "Western",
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
_MOST_VERSIONS = 20


def show_settings(book: Catalogue, upload: Upload) -> None:
    """Controls for a row."""
    choices = upload.found.choices
    if upload.found.tables:
        _choose_rules(book, upload)
    if choices.dates:
        _choose(upload, "In this file's dates", DATE_ORDERS, choices.dates, lambda to: upload.choose(dates=to))
    if _has_open_letters(upload.content):
        labels = {**_ENCODINGS, choices.encoding: _ENCODINGS.get(choices.encoding) or str(choices.encoding)}
        _choose(upload, "Letters", labels, choices.encoding, lambda to: upload.choose_afresh(encoding=to))
    if upload.found.versions:
        _tie_versions(book, upload)


def show_remembered(upload: Upload) -> None:
    if upload.found.remembered:
        st.caption(f":material/history: {plain(f'Remembered from before: {listed(upload.found.remembered)}.')}")


def _has_open_letters(content: bytes) -> bool:
    """Unicode, and files that are no text, say themselves what their letters are."""
    return b"\0" not in content and content.decode(errors="ignore").encode() != content


def _choose(upload: Upload, label: str, options: Mapping[Any, str], now: object, chosen: Callable[[Any], None]) -> None:
    values, key = {name: value for value, name in options.items()}, upload.control(label, (options[now], len(options)))
    st.selectbox(
        plain(label),
        values,
        list(values).index(options[now]),
        key=key,
        on_change=lambda: chosen(values[st.session_state[key]]),
        width=230,
    )


def _rule_sets(book: Catalogue, upload: Upload, unchosen: str, now: Rules | None) -> dict[Any, str]:
    known = {rules: name for name, rules in book.rule_sets.items()}
    brought = {rules: f"{rules.name} (its file)" for rules in (*upload.choices.rule_sets, now) if rules}
    return {None: unchosen, **{rules: name for rules, name in brought.items() if rules not in known}, **known}


def _choose_rules(book: Catalogue, upload: Upload) -> None:
    found, choices = upload.found, upload.found.choices
    # A rule set that no game comes under is not what the file is read with.
    idle = found.rule_sets and not any(why == "your choice" for _, why in found.rule_sets) and found.names_rules
    now = None if idle else choices.rules
    names = list(dict.fromkeys(name for name, _ in found.rule_sets)) if now is None else []
    unchosen = "As the sheet says" if found.names_rules else "Whichever fits"
    options = _rule_sets(book, upload, f"{unchosen}: {names[0]}" if len(names) == 1 else unchosen, now)
    _choose(
        upload,
        "Rule set",
        options,
        now,
        lambda to: upload.choose_afresh(rules=to, overrule=bool(to) and found.names_rules),
    )
    if now and found.names_rules:
        key = upload.control("overrule", choices.overrule)
        st.checkbox(
            "Also where the sheet names another",
            choices.overrule,
            key=key,
            on_change=lambda: upload.choose(rules=now, overrule=st.session_state[key]),
        )


def _tie_versions(book: Catalogue, upload: Upload) -> None:
    ties = upload.found.choices.versions

    def tie(version: str) -> Callable[[Rules | None], None]:
        return lambda to: upload.choose_afresh(
            versions={one: rules for one, rules in {**ties, version: to}.items() if rules}, overrule=False
        )

    with st.popover(count(len(upload.found.versions), "version"), icon=":material/sell:", key=f"ties-{upload.key}"):
        st.caption("Tie a version to the rule set that it was played by. Later uploads keep the tie.")
        for version in list(upload.found.versions)[-_MOST_VERSIONS:]:
            options = _rule_sets(book, upload, "Not tied", ties.get(version))
            _choose(upload, f"Rule set of version {version}", options, ties.get(version), tie(version))
