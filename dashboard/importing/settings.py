"""What a file is read with, whether found, remembered or chosen, and saying otherwise."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dashboard.importing.desk import Upload
from dashboard.importing.questions import DATE_ORDERS
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.core.words import count
from engine.intake.checking.refereeing import CHOSEN
from engine.intake.opening import has_open_letters
from engine.intake.preview import Preview
from engine.rulesets.catalogue import Catalogue

_ENCODINGS = {
    None: "As found",
    "cp1252": "Western",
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
    found, choices = upload.found, upload.in_force
    if found and found.reading.tables:
        _choose_rules(book, upload, found)
    if choices.dates:
        _choose(upload, "In this file's dates", DATE_ORDERS, choices.dates, lambda to: upload.choose(dates=to))
    if has_open_letters(upload.content):
        labels = {**_ENCODINGS, choices.encoding: _ENCODINGS.get(choices.encoding) or str(choices.encoding)}
        _choose(upload, "Letters", labels, choices.encoding, lambda to: upload.choose_afresh(encoding=to))
    if versions := [*filter(None, dict.fromkeys(d.key.version for d in found.reading.drafts))] if found else []:
        _tie_versions(book, upload, versions)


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


def _choose_rules(book: Catalogue, upload: Upload, found: Preview) -> None:
    choices, names_rules = found.choices, any(draft.key.rules for draft in found.reading.drafts)
    # A rule set that no game comes under is not what the file is read with.
    now = None if names_rules and not any(verdict.why == CHOSEN for verdict in found.verdicts) else choices.rules
    names = [rules.name for rules in found.used if not (now or found.unruled)]
    unchosen = "Not chosen" if found.unruled else "As the sheet says" if names_rules else "Whichever fits"
    options = _rule_sets(book, upload, f"{unchosen}: {names[0]}" if len(names) == 1 else unchosen, now)
    _choose(
        upload, "Rule set", options, now, lambda to: upload.choose_afresh(rules=to, overrule=bool(to) and names_rules)
    )
    if now and names_rules:
        key = upload.control("overrule", choices.overrule)
        st.checkbox(
            "Also where the sheet names another",
            choices.overrule,
            key=key,
            on_change=lambda: upload.choose(rules=now, overrule=st.session_state[key]),
        )


def _tie_versions(book: Catalogue, upload: Upload, versions: list[str]) -> None:
    ties = upload.in_force.versions

    def tie(version: str) -> Callable[[Rules | None], None]:
        return lambda to: upload.choose_afresh(
            versions={one: rules for one, rules in {**ties, version: to}.items() if rules}, overrule=False
        )

    with st.popover(count(len(versions), "version"), icon=":material/sell:", key=f"ties-{upload.key}"):
        st.caption("Tie a version to the rule set that it was played by. Later uploads keep the tie.")
        for version in versions[-_MOST_VERSIONS:]:
            options = _rule_sets(book, upload, "Not tied", ties.get(version))
            _choose(upload, f"Rule set of version {version}", options, ties.get(version), tie(version))
