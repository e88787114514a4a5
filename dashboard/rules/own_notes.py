"""What a designer notes of a rule set, with no new version: its title page, aims, and rules that advice must leave."""

from collections.abc import Mapping

import streamlit as st
from duckdb import DuckDBPyConnection as Connection
from markupsafe import Markup

from dashboard.shell import frame
from dashboard.widgets import changes
from engine.core.rule_set_notes import TEXTS, checked_aim
from engine.core.rules import Rules
from engine.review.overview.aimed_measures import aims_of, lines_of, measures_of
from engine.rulesets.differences import wordings
from engine.stats.aims import Aim, Gap
from engine.stats.measures import Measure
from engine.store import rule_sets

_ROW = Markup('<tr><th scope="row">{}<small>{}</small></th><td class="{}">{}<small>{}</small></td></tr>')


def _save(rules: Rules, said: Mapping[str, object]) -> None:
    def save(con: Connection) -> str:
        rule_sets.tell(con, rules, said)
        return f"Saved for {rules.name} and the versions made from it."

    changes.make(save)


def show_title_page(rules: Rules) -> None:
    st.caption("The rulebook, the kit and invitations open with these, so strangers will read them.")
    with st.form(f"title-{rules.name}", border=False, width=640):
        said = {
            key: control(label, getattr(rules.notes, key), max_chars=TEXTS[key], placeholder=hint)
            for key, control, label, hint in (
                ("title", st.text_input, "Title", "What players call the game"),
                ("author", st.text_input, "Author", ""),
                ("contact", st.text_input, "Contact", "Where playtesters can reach you"),
                ("pitch", st.text_area, "Pitch", "A sentence or two that make somebody want to play"),
            )
        }
        if st.form_submit_button("Save", type="primary"):
            _save(rules, said)


def show_locks(rules: Rules) -> None:
    labels = {key: wording.label for key, wording in wordings(rules).items()}
    locked = [key for key in rules.notes.keep if key in labels]
    chosen = st.multiselect(
        "Never change",
        labels,
        locked,
        labels.__getitem__,
        f"keep-{rules.name}-{locked}",
        placeholder="Rules that advice must leave as they are",
        width=768,
    )
    if chosen != locked:
        _save(rules, {"keep": chosen})


def show_aims(rules: Rules) -> None:
    """`rules` is stored or built in. A change is saved at once, and makes no new version."""
    frame.style("rules.css")
    measures, aims = measures_of(rules), aims_of(rules)
    with st.container(horizontal=True, vertical_alignment="center", key="sentence-aim", gap="xsmall"):
        st.markdown("I want", width="content")
        name = st.selectbox(
            "The measure",
            measures,
            format_func=lambda name: measures[name].label.lower(),
            key="aim-measure",
            label_visibility="collapsed",
            width=250,
        )
        _offer(rules, name, measures[name], aims.get(name))
    rows = Markup().join(
        _ROW.format(measure.label, measure.meaning, *_told(measure, aims.get(name)))
        for name, measure in measures.items()
    )
    st.html(Markup('<table class="fd-aims">{}</table>').format(rows))


def _told(measure: Measure, aim: Aim | None) -> tuple[str, str, str]:
    if aim is None:
        return "fd-none", "no aim", ""
    return ("fd-own", aim.span(measure), "your aim") if aim.own else ("", aim.span(measure), "Facedown's line")


def _offer(rules: Rules, name: str, measure: Measure, aim: Aim | None) -> None:
    key, scale = changes.fresh(f"aim-{rules.name}-{name}"), 100 if measure.share else 1
    low, high = aim[:2] if aim else (0, 0.1) if measure.share else (10, 20)
    ways = ["at most", "between", *(["at least"] if measure.share else [])]
    way = "at most" if not low else "at least" if measure.share and high >= 1 else "between"
    way = st.selectbox("How", ways, ways.index(way), key=f"{key}-way", label_visibility="collapsed", width=120)

    def end(label: str, value: float) -> float:
        most = 100.0 if measure.share else None
        typed = st.number_input(
            label, 0.0, most, float(value * scale), 1.0, "%g", f"{key}-{label}", label_visibility="collapsed", width=72
        )
        return round(typed / scale, 6)

    low = 0 if way == "at most" else end("The least", low)
    if way == "between":
        st.markdown("and", width="content")
    high = 1 if way == "at least" else end("The most", high)
    if measure.share:
        st.markdown("points" if isinstance(measure, Gap) else "%", width="content")

    def save(con: Connection, new: tuple[float, float] | None) -> str:
        now = rule_sets.keep(con, rules)[1]
        aims = {**now.notes.aims, name: new}
        rule_sets.note(con, now, now.notes._replace(aims={name: aim for name, aim in aims.items() if aim}))
        return f"{measure.label}: {Aim(*new).span(measure) if new else 'your aim is dropped'}."

    if st.button("Set the aim", f"{key}-set", type="primary"):
        changes.make(lambda con: save(con, checked_aim(name, sorted((low, high)))))
    drop = "Use Facedown's line" if name in lines_of(rules) else "Drop it"
    if aim and aim.own and st.button(drop, f"{key}-drop", type="tertiary"):
        changes.make(lambda con: save(con, None))
