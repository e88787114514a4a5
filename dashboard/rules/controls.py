"""The editor's controls, one kind for each kind of key. Each shows the draft, and writes a change back to it."""

import zlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from dashboard.widgets.text import plain
from engine.core.words import count
from engine.games.form import Face, Item, Items, Slot, Wording
from engine.rulesets.drafting import RulesDraft
from engine.rulesets.rule_forms import Field

_MOST_CARDS = 320
_INKS = ("green", "blue", "red", "orange", "violet", "gray")
_SIGNS = "▲●◆■★✚"


def bound(key: str, value: Any, take: Callable[[Any], object]) -> dict[str, Any]:
    """A control's state follows the draft. Setting it only when it differs leaves alone what is being typed."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: take(st.session_state[key])}


def _with_own(options: Mapping[Any, str], value: Any) -> dict[Any, str]:
    """A value that is no longer on offer stays in sight, beside the problem that it causes."""
    return {
        **{one: str(one) for one in (value if isinstance(value, list) else [value]) if one not in options},
        **options,
    }


def _choose(label: str, options: Mapping[Any, str], value: Any, **how: Any) -> None:
    offered = _with_own(options, value)
    if isinstance(value, list):
        st.multiselect(label, offered, format_func=offered.__getitem__, select_all=False, wrap=True, **how)
    else:
        st.selectbox(label, offered, format_func=offered.__getitem__, filter_mode=None, **how)


def show_key(draft: RulesDraft, field: Field, wording: Wording, where: str) -> None:
    key, value = f"{where}-{field.key}", draft.keys[field.key]
    typed = draft.typos[field.key][0] if field.key in draft.typos else field.typed(value)
    hint, take = field.hint or None, partial(draft.type_in, field.key)
    if wording.items:
        _items(draft, field, wording.items, key)
    elif field.kind == "counts":
        _table(draft, field, wording.options(draft.keys) if wording.options else {}, key)
    elif wording.options:
        state = bound(key, value, lambda chosen: draft.set({field.key: chosen}))
        _choose(field.label, wording.options(draft.keys), value, help=hint, placeholder=wording.unset, **state)
    elif field.kind in ("choice", "switch"):
        choices = field.choices or wording.choices or {False: "no", True: "yes"}
        width = 272 if max(map(len, choices.values())) < 32 else 360
        _choose(field.label, choices, value, help=hint, width=width, **bound(key, value, take))
    elif field.kind == "number":
        start: Any = None if field.optional else "min"
        state = bound(key, typed, take)
        st.number_input(field.label, field.least, field.most, start, 1, help=hint, width=176, **state)
    elif field.kind == "text":
        st.text_area(field.label, height=260, help=hint, **bound(key, typed, take))
    else:
        st.text_input(field.label, help=hint, width=272, **bound(key, typed, take))


def _table(draft: RulesDraft, field: Field, names: Mapping[str, str], key: str) -> None:
    def take(name: str, n: int | None) -> None:
        table = {**draft.keys[field.key], name: n}
        draft.set({field.key: {name: n for name, n in table.items() if n is not None}})

    table = draft.keys[field.key]
    for name in _with_own(names, list(table)):
        state = bound(f"{key}-{name}", table.get(name), partial(take, name))
        label = plain(f"{field.label} {name}")
        st.number_input(label, field.least, field.most, None, 1, placeholder="the same", width=176, **state)


def _slot(slot: Slot, label: str, key: str, take: Callable[[Any], object]) -> None:
    if slot.before:
        st.markdown(plain(slot.before), width="content")
    how = {"label_visibility": "collapsed", **bound(key, slot.value, take)}
    if slot.options is not None:
        shown = _with_own(slot.options, slot.value)
        width = 250 if isinstance(slot.value, list) else min(58 + 7 * len(shown[slot.value]), 280)
        _choose(label, slot.options, slot.value, width=width, **how)
    elif isinstance(slot.value, int):
        low, high = min(slot.limits[0], slot.value), max(slot.limits[1], slot.value)
        st.number_input(label, low, high, width=62, **how)
    else:
        st.text_input(label, width=140 if slot.name == "name" else 320, **how)


def _sentence(draft: RulesDraft, items: Items, at: int, item: Item, key: str) -> None:
    def take(name: str, value: Any) -> None:
        for now in items.read(draft.keys)[at : at + 1]:
            draft.splice(items, at, [{**now, name: value.strip() if isinstance(value, str) else value}])

    for slot in items.slots(draft.keys, item):
        _slot(slot, f"{items.noun} {at + 1}: {slot.name}", f"{key}-{at}-{slot.name}", partial(take, slot.name))


def _items(draft: RulesDraft, field: Field, items: Items, key: str) -> None:
    found = items.read(draft.keys)

    def add() -> None:
        end = len(items.read(draft.keys))
        draft.splice(items, end, [items.new(draft.keys)])
        st.session_state[f"{key}-chosen"] = end

    with st.container(key=f"items-{key}", gap="small"):
        if items.face:
            _cards(draft, field, items, [items.face(draft.keys, card) for card in found[:_MOST_CARDS]], key)
        for at, row in enumerate(() if items.face else found):
            with st.container(horizontal=True, vertical_alignment="center", key=f"sentence-{key}-{at}", gap="xsmall"):
                _sentence(draft, items, at, row, key)
                remove = partial(draft.splice, items, at, [])
                st.button("Remove", f"{key}-{at}-cross", on_click=remove, type="tertiary", icon=":material/close:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(f"Add a {items.noun}", f"{key}-add", on_click=add, icon=":material/add:")
            if items.face and field.kind in ("words", "lines"):
                with st.popover("As a list", icon=":material/list:", type="tertiary"):
                    _as_list(draft, field, items, key)
            if found != items.read(draft.base.whole()):
                back = partial(draft.put_back, field.key)
                st.button("Put back", f"{key}-back", on_click=back, type="tertiary", icon=":material/undo:")


def _as_list(draft: RulesDraft, field: Field, items: Items, key: str) -> None:
    assert items.face
    cards = [items.face(draft.keys, card).name for card in items.read(draft.keys)[:_MOST_CARDS]]
    between, how = (", ", "with commas or lines between") if field.kind == "words" else ("\n", "one on each line")
    listing = between.join(card.replace("\n", ": ", 1).replace("\n", " ") for card in cards)
    typed = draft.typos[field.key][0] if field.key in draft.typos else listing
    state = bound(f"{key}-list", typed, partial(draft.type_in, field.key))
    st.text_area(f"{field.label}, {how}", height=200, width=330, **state)


def _label(face: Face) -> str:
    """A sign keeps its ink on every card, so that the deck can be read at a glance."""
    marks = (f":{_INKS[_SIGNS.find(sign)]}[{sign}] {plain(name)}" if sign else plain(name) for sign, name in face.marks)
    return " ".join((f"**{plain(face.big)}**", *(f"*{mark}*" for mark in (*marks, plain(face.text)) if mark)))


def _cards(draft: RulesDraft, field: Field, items: Items, faces: list[Face], key: str) -> None:
    def choose(at: int | None) -> None:
        st.session_state[f"{key}-chosen"] = at

    def copy(at: int, card: Item) -> None:
        draft.splice(items, at, [card, twin := items.copy(draft.keys, card)])
        after = items.read(draft.keys)
        choose(at + 1 if twin == card or twin not in after else after.index(twin))

    def remove(at: int) -> None:
        draft.splice(items, at, [])
        choose(None)

    cards, at = items.read(draft.keys), st.session_state.get(f"{key}-chosen")
    at = at if at is not None and at < len(faces) else None
    # Streamlit tells options apart by their labels, so equal cards get an unseen tail of word joiners.
    labels = [_label(face) + "\u2060" * faces[:n].count(face) for n, face in enumerate(faces)]
    title = f"{field.label}: {count(len(cards), 'kind' if items.said else 'card')}. Press one to change it."
    state = bound(f"{key}-cards-{zlib.crc32(''.join(labels).encode(errors='replace'))}", at, choose)
    st.pills(title, range(len(faces)), format_func=labels.__getitem__, wrap=True, width="stretch", **state)
    if at is not None:
        with st.container(horizontal=True, vertical_alignment="center", key=f"sentence-{key}", gap="xsmall"):
            _sentence(draft, items, at, cards[at], key)
            twin, gone = partial(copy, at, cards[at]), partial(remove, at)
            st.button("Copy", f"{key}-copy", on_click=twin, type="tertiary", icon=":material/content_copy:")
            st.button("Remove", f"{key}-remove", on_click=gone, type="tertiary", icon=":material/close:")
