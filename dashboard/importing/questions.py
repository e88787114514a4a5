"""What only the user can settle about a file."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from dashboard.importing.desk import Upload
from dashboard.widgets.text import plain
from engine.core.rules import Rules
from engine.core.words import count, listed, sentence
from engine.intake.checking.refereeing import unrefereed
from engine.intake.checking.sureness import in_words, told
from engine.intake.choices import among
from engine.intake.preview import Preview
from engine.intake.repeats.ledger import Fate

DATE_ORDERS = {"day-first": "The day comes first", "month-first": "The month comes first"}
_FEW = 12
"""Games that are asked about one by one."""


def without_flags(text: str) -> str:
    """A message without its advice for the command line. The page has a control in the place of each flag."""
    sentences = re.split(r"(?<=[.?]) (?=[A-Z])", text)
    return " ".join([sentences[0], *(one for one in sentences[1:] if not re.search(r" --[a-z]{3}", one))])


def small_button(label: str, icon: str, key: str, action: Callable[[], None]) -> None:
    st.button(label, type="tertiary", icon=f":material/{icon}:", key=f"{icon}-{key}", on_click=action)


def ask(upload: Upload, found: Preview) -> None:
    """The questions that stand between a file and its games."""
    titles, taken = found.reading.titles, found.reading.taken
    if titles and (len(titles) > 1 or not taken or upload.choices.titles):
        _about_titles(upload, titles, taken)
    if found.doubts and (found.ready or found.waiting):
        with st.container(key=f"ask-reading-{upload.key}"):
            said = " ".join(without_flags(doubt.text) for doubt in found.doubts[:_FEW])
            st.markdown(f"**Are these your games?** {plain(said)} If not, change a column below.")
    if found.date_question:
        orders = {label: partial(upload.choose, dates=order) for order, label in DATE_ORDERS.items()}
        _offer(upload, f"**{plain(found.date_question)}**", orders)
    elif found.unruled:
        _about_rule_set(upload, found)
    elif found.needs_no_referee:
        keep = {
            f"Keep them unchecked, as {unrefereed().name}": partial(upload.choose, rules=unrefereed(), overrule=True)
        }
        question = "**Most of these games break the rules that were tried.** Is it another game, or a house rule?"
        _offer(upload, f"{question} If it has a rule set, choose that below.", keep)
    if (homes := Counter(fate.home.name for fate in found.ledger.fates if fate.home)) or upload.choices.move:
        key = f"move-{upload.key}"
        label = f"Move {count(homes.total(), 'stored game')} from {listed(homes)}" if homes else "Move the stored games"
        st.checkbox(
            plain(f"{label} to this rule set"), key=key, on_change=lambda: upload.choose(move=st.session_state[key])
        )
    doubted = [fate for fate in found.ledger.fates if fate.doubted]
    for games in [[fate] for fate in doubted] if len(doubted) <= _FEW else [doubted]:
        _about_corrections(upload, games)


def _about_titles(upload: Upload, titles: Counter[str], taken: set[str]) -> None:
    key = upload.control("titles", sorted(taken))
    with st.container(key=f"{'titles' if taken else 'ask-titles'}-{upload.key}"):
        st.multiselect(
            "Titles to take" if taken else "**Which title is your game?**",
            [title for title, _ in titles.most_common()],
            sorted(taken),
            format_func=lambda title: f"{title} ({titles[title]:,})",
            placeholder=f"Choose among {count(len(titles), 'title')}",
            key=key,
            on_change=lambda: upload.choose_afresh(titles=frozenset(st.session_state[key])),
        )


def _about_rule_set(upload: Upload, found: Preview) -> None:
    """An answer imports at once, unless it makes other games of the sheet."""

    def chosen(rules: Rules) -> None:
        upload.choose(rules=rules)
        upload.agreed = found.sentences

    answers = {f"Import as {rules.name}": partial(chosen, rules) for rules in (*found.fitting[:4], unrefereed())}
    question = f"**Which game is this?** Results alone do not say. Any game can be kept as {unrefereed().name}"
    _offer(upload, f"{question}, and other rule sets are below.", answers)


def _offer(upload: Upload, question: str, answers: Mapping[str, Callable[[], None]]) -> None:
    with st.container(key=f"ask-one-{upload.key}"):
        st.markdown(question)
        with st.container(horizontal=True):
            for label, answer in answers.items():
                st.button(plain(label), type="primary", key=f"{label}-{upload.key}", on_click=answer)


def _about_corrections(upload: Upload, games: Sequence[Fate]) -> None:
    first, places, choices = games[0].verdict, {fate.verdict.place for fate in games}, upload.choices
    key, which = (
        f"both-{upload.key}-{abs(hash(first.place))}",
        count(len(games), "game") if games[1:] else "this game",
    )

    def answered() -> None:
        said = {fate.verdict.place for fate in upload.found.ledger.fates if fate.doubted} if upload.found else places
        chosen = {"replace": st.session_state[key] == "Replace", "keep_both": st.session_state[key] == "Keep both"}
        upload.choose(**{
            how: frozenset(at for at in said if (now if at in places else among(at, getattr(upload.choices, how))))
            for how, now in chosen.items()
        })  # fmt: skip

    with st.container(key=f"ask-{key}"):
        stored = f"\nStored: {in_words(games[0].stored)}" if games[0].stored else ""
        question = f"{sentence(which)} may correct {'stored games, such as' if games[1:] else 'a stored game'}:"
        st.markdown(f"**{plain(question)}**  \n" + plain(f"In this file: {told(first)}{stored}"))
        at = 0 if among(first.place, choices.replace) else 1 if among(first.place, choices.keep_both) else None
        label, options = (
            plain(f"What to do with {which if games[1:] else f'game {first.label}'}"),
            ("Replace", "Keep both"),
        )
        st.radio(label, options, at, horizontal=True, key=key, label_visibility="collapsed", on_change=answered)
