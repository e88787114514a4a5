"""A rule set as a form: a field for each key, and from what was typed back to a rule set."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import listed, quoted
from engine.games.register import game_of

Kind = Literal["switch", "choice", "number", "numbers", "words", "counts"]

_RUN = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")
_MOST_NUMBERS = 2000


class Field(NamedTuple):
    """`value` is what its control starts with. An `optional` key is unset when its field is empty."""

    key: str
    label: str
    hint: str
    kind: Kind
    value: Any
    choices: Mapping[str, str]
    least: int | None
    most: int | None
    optional: bool


def _kind(schema: Mapping[str, Any]) -> Kind:
    if "enum" in schema:
        return "choice"
    if schema["type"] == "array":
        return "numbers" if schema["items"]["type"] == "integer" else "words"
    kinds: dict[str, Kind] = {"boolean": "switch", "integer": "number", "object": "counts"}
    return kinds[schema["type"]]


def spelled(numbers: Sequence[int]) -> str:
    """With unbroken runs cut short: "1-10, 15"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs)


def _numbers(text: str, label: str) -> list[int]:
    numbers: list[int] = []
    for word in re.findall(r"[^\s,;\[\]]+", re.sub(r" ?(?:[-–]|\.\.|\bto\b) ?", "-", " ".join(text.split()))):
        run = _RUN.fullmatch(word)
        more = range(int(run[1]), int(run[2] or run[1]) + 1) if run else ()
        if not more or len(numbers) + len(more) > _MOST_NUMBERS:
            raise RulesError(
                f"{label}: {quoted(word)} does not fit here. Write whole numbers such as 1, 2, 3, or a short run "
                "such as 1-10."
            )
        numbers += more
    return numbers


def fields(rules: Rules) -> list[Field]:
    wording, settings, found = game_of(rules).form, rules.settings(), []
    for key, whole in type(rules).model_json_schema()["properties"].items():
        if key == "name":
            continue
        schema = whole.get("anyOf", [whole])[0]
        kind, value, limits = _kind(schema), settings.get(key), schema.get("additionalProperties", schema)
        if kind in ("numbers", "words"):
            value = spelled(value or ()) if kind == "numbers" else ", ".join(value or ())
        choices = {choice: wording.CHOICES.get(key, {}).get(choice, choice) for choice in schema.get("enum", ())}
        label, hint = wording.LABELS.get(key, key), wording.HINTS.get(key, "")
        least, most = limits.get("minimum"), limits.get("maximum")
        found.append(Field(key, label, hint, kind, value, choices, least, most, "anyOf" in whole))
    return found


def filled(base: Rules, name: str, typed: Mapping[str, Any]) -> Rules:
    """The rule set that a form describes. A field that is missing from `typed` keeps the value of `base`."""
    keys: dict[str, Any] = {}
    for field in fields(base):
        value = typed.get(field.key, field.value)
        if value == field.value:
            continue
        if field.kind == "numbers":
            value = _numbers(value, field.label)
        elif field.kind == "words":
            value = [word for part in re.split(r"[,\n]", value) if (word := part.strip())]
        keys[field.key] = None if field.optional and not value else value
    if "@" in name:
        raise RulesError("The name has an @. Leave it out: Facedown numbers the versions itself.")
    return base.changed({**game_of(base).form.completed(base, keys), "name": " ".join(name.split())})


def _shown(field: Field) -> str:
    if field.kind == "switch":
        return "yes" if field.value else "no"
    if field.kind == "counts":
        return listed(f"{n} {kind}" for kind, n in field.value.items())
    text = str(field.choices.get(field.value, field.value)) or "none"
    return text if len(text) <= 80 else f"{text[:80]}…"


def changes(before: Rules, after: Rules) -> list[str]:
    """A line for each key that differs between two rule sets of one design."""
    return [
        f"{new.label}: {_shown(new)} (before: {_shown(old)})"
        for old, new in zip(fields(before), fields(after), strict=True)
        if old.value != new.value
    ]
