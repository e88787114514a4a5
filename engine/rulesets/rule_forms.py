"""A rule set as a form: a field for each key, which reads what was typed into it."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_origin

from engine.core.keys import Key
from engine.core.rules import Rules, WrongKey
from engine.core.words import quoted
from engine.rulesets.differences import differences, spelled, wordings

Kind = Literal["switch", "choice", "number", "numbers", "words", "lines", "counts", "text", "rows"]

_RUN = re.compile(r"(-?[0-9]{1,4})(?:~(-?[0-9]{1,4}))?")
_MOST_NUMBERS, _LONGEST_NAME = 2000, 30


class Field(NamedTuple):
    """`value` is what its control starts with. An `optional` key is unset when its field is empty."""

    key: str
    label: str
    hint: str
    kind: Kind
    value: Any
    choices: Mapping[Any, str]
    least: int | None
    most: int | None
    optional: bool

    def typed(self, value: Any) -> Any:
        """A key's value as its control holds it."""
        if self.kind in ("numbers", "words"):
            return spelled(value or ()) if self.kind == "numbers" else ", ".join(value or ())
        return value

    def read(self, typed: Any) -> Any:
        if self.kind == "numbers":
            typed = _numbers(typed, self)
        elif self.kind in ("words", "lines"):
            between = "[,;\n]" if self.kind == "words" else "\n"
            typed = [word for part in re.split(between, typed) if (word := part.strip())]
        return None if self.optional and not typed else typed


def _kind(key: Key) -> Kind:
    if get_origin(key.kind) is tuple:
        sentences = key.span and key.span[1] > _LONGEST_NAME
        return "rows" if key.row else "numbers" if key.item is int else "lines" if sentences else "words"
    kinds: dict[object, Kind] = {bool: "switch", int: "number", dict: "counts", str: "text", Literal: "choice"}
    return kinds[get_origin(key.kind) or key.kind]


def _numbers(text: str, field: Field) -> list[int]:
    """A dash right before a number, with a space before it, is a minus: "1 -2" is two numbers and "1-2" a run."""
    text = re.sub(r"[−–]", "-", " ".join(text.split()))
    numbers: list[int] = []
    for word in re.findall(r"[^\s,;\[\]]+", re.sub(r"(?<=\d)(?:- ?| - | ?\.\. ?| ?to ?)", "~", text)):
        run = _RUN.fullmatch(word)
        more = range(int(run[1]), int(run[2] or run[1]) + 1) if run else ()
        if not more or len(numbers) + len(more) > _MOST_NUMBERS:
            raise WrongKey(
                field.key,
                f"{field.label}: {quoted(word.replace('~', '-'))} does not fit here. Write whole numbers from "
                f"{field.least} to {field.most}, such as 1, 2, 3, or a short run such as 1 to 10.",
            )
        numbers += more
    return numbers


def every_field(rules: Rules) -> dict[str, Field]:
    keys, found = rules.whole(), {}
    for name, wording in wordings(rules).items():
        key = rules.declared()[name]
        kind, (least, most) = _kind(key), key.span or (None, None)
        choices = {choice: wording.choices.get(choice, choice) for choice in key.choices if kind == "choice"}
        field = Field(name, wording.label, wording.hint, kind, None, choices, least, most, key.default is None)
        found[name] = field._replace(value=field.typed(keys[name]))
    return found


def fields(rules: Rules) -> list[Field]:
    """Those that can be typed on a line."""
    return [field for field in every_field(rules).values() if field.kind not in ("text", "lines", "rows")]


def tidy_name(name: str) -> str:
    if "@" in name:
        raise WrongKey("name", "The name has an @. Leave it out: Facedown numbers the versions itself.")
    return " ".join(name.split())


def changes(before: Rules, after: Rules) -> list[str]:
    return [difference.text for difference in differences(before, after)]
