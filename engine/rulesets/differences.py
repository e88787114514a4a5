"""What differs between two rule sets of one design: in the table's words, and in cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine.core.rules import Rules
from engine.core.words import count, listed, sentence
from engine.games.form import Face, Item, Items, Keys, Slot, Wording
from engine.games.register import game_of
from engine.rulesets.catalogue import built_in

_MOST_NAMED = 5


class Difference(NamedTuple):
    """`text` says what holds now, with no full stop: "Ties go to the player who is behind"."""

    key: str
    text: str


class Reprint(NamedTuple):
    """What turns one rule set's cards into another's."""

    added: list[Face]
    removed: list[Face]

    def __str__(self) -> str:
        steps = [f"{verb} {counted(cards)}" for verb, cards in zip(("print", "take out"), self, strict=True) if cards]
        return sentence("; ".join(steps)) or "No card changes"


def counted(cards: Sequence[Face]) -> str:
    return listed(count(n, kind) for kind, n in Counter(card.kind for card in cards).items())


def reprint(before: Rules, after: Rules) -> Reprint:
    old, new = (Counter(game_of(rules).form.faces(rules)) for rules in (before, after))
    return Reprint(list((new - old).elements()), list((old - new).elements()))


def wordings(rules: Rules) -> dict[str, Wording]:
    """For every key, in the editor's order. One that its game has not worded goes by its name."""
    keys = rules.whole()
    plain = {key: Wording("More", sentence(key.replace("_", " "))) for key in keys}
    worded = {key: wording for key, wording in game_of(rules).form.KEYS.items() if key in keys}
    return worded | {key: wording for key, wording in plain.items() if key not in worded}


def differences(before: Rules, after: Rules) -> list[Difference]:
    """A key may give several lines: one for each of its rows or entries that differs."""
    return drafted_differences(before, after.whole())


def drafted_differences(before: Rules, new: Keys) -> list[Difference]:
    """The keys need not fit together yet."""
    old = before.whole()
    return [
        Difference(key, text)
        for key, wording in wordings(before).items()
        if old[key] != new[key]
        for text in list(_told(key, wording, old, new)) or [f"{wording.label}: the same, in another order"]
    ]


def _told(key: str, wording: Wording, old: Keys, new: Keys) -> Iterator[str]:
    if items := wording.items:
        yield from _cards(wording, items, old, new) if items.face and not items.said else _rows(items, old, new)
    elif isinstance(new[key], dict):
        for name in {**old[key], **new[key]}:
            if old[key].get(name) != new[key].get(name):
                yield _said(wording, new, old[key].get(name), new[key].get(name), name)
    else:
        yield _said(wording, new, old[key], new[key])


def _said(wording: Wording, keys: Keys, was: Any, value: Any, name: str = "") -> str:
    if wording.choices:
        return wording.chosen(value)
    if not value and wording.unset and (value != 0 or not name):
        return wording.unset.format(name=name)
    says = wording.says or f"{wording.label}: {{}}"
    if isinstance(value, list) and wording.options:
        return says.format(", then to ".join(wording.options(keys).get(entry, entry) for entry in value))
    shown = count(value, wording.unit.format(name=name)) if wording.unit else _shown(value)
    return says.format(shown, name=name) + (f" (before: {_shown(was)})" if was and not isinstance(was, str) else "")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return spelled(value).replace("-", "−") if value and isinstance(value[0], int) else listed(value)
    return str(value)


def spelled(numbers: Sequence[int]) -> str:
    """With unbroken runs cut short: "1 to 10, 15"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs)


def _cards(wording: Wording, items: Items, old: Keys, new: Keys) -> Iterator[str]:
    face = items.face
    assert face
    had, has = (Counter(face(keys, card).name for card in items.read(keys)) for keys in (old, new))
    if (had - has).total() > _MOST_NAMED >= len(has):
        yield f"{wording.label} is just {_some(has, items.noun)}"
    elif moves := [f"{verb} {_some(n, items.noun)}" for verb, n in (("gains", has - had), ("loses", had - has)) if n]:
        yield f"{wording.label} {', and '.join(moves)}"


def _some(names: Counter[str], noun: str) -> str:
    if len(names) > _MOST_NAMED:
        return f"{count(names.total(), noun)} (“{next(iter(names))}” to “{next(reversed(names))}”)"
    return listed(f"{n} × “{name}”" if n > 1 else f"“{name}”" for name, n in names.items())


def _rows(items: Items, old: Keys, new: Keys) -> Iterator[str]:
    had, has = (Counter(_row(items, keys, row) for row in items.read(keys)) for keys in (old, new))
    named = {row["name"] for row in items.read(new) if "name" in row}
    changed = {_row(items, old, row) for row in items.read(old) if row.get("name") in named}
    yield from filter(None, (has - had).elements())
    yield from (f"No longer: {text[0].lower()}{text[1:]}" for text in had - has if text and text not in changed)


def _row(items: Items, keys: Keys, row: Item) -> str:
    if items.said:
        return items.said(row)
    return " ".join(word for slot in items.slots(keys, row) for word in (slot.before, _filled(slot)) if word)


def _filled(slot: Slot) -> str:
    if slot.options is None:
        return str(slot.value).replace("-", "−")
    return listed(slot.options.get(one, one) for one in (slot.value if isinstance(slot.value, list) else [slot.value]))


def open_rulings(rules: Rules) -> set[str]:
    """Facedown's rulings that the designer has neither confirmed nor switched."""
    keys, root = rules.whole(), built_in()[rules.root].whole()
    switched = {wording.ruling for key, wording in wordings(rules).items() if keys[key] != root[key]}
    return {clause.ruling for clause in game_of(rules).explain(rules)} - {"", *switched, *rules.notes.confirmed}
