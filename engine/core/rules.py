"""What every rule set has, and how its keys are checked."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, get_args

import tomli_w
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from engine.core.errors import RulesError
from engine.core.rule_set_notes import NOTE_KEYS, Notes
from engine.core.words import did_you_mean, listed, quoted

_NAME = re.compile(r"[^@\x00-\x1f\x7f-\x9f\u2028\u2029]{1,60}(@[1-9][0-9]{0,5})?")


class Clause(NamedTuple):
    """One rule in plain words. A `ruling` is ours, where the designer's post is silent or unclear."""

    heading: str
    text: str
    ruling: str = ""


class WrongKey(RulesError):
    """A fault that is mended at one key."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.key, self.message)


class Rules(BaseModel):
    """A whole rule set. Each field's description says what it takes, and is the fix in its errors."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    design: ClassVar[str]
    root: ClassVar[str]
    """The built-in rule set that every other one of this design can be written from."""

    name: str
    _notes: Notes = Notes()

    @classmethod
    def drafted(cls, keys: Mapping[str, Any]) -> Self:
        """Each key is well formed, but they may not fit together yet."""
        try:
            return cls.model_validate({key: _frozen(value) for key, value in keys.items()})
        except ValidationError as error:
            faults: dict[str, str] = {}
            for fault in error.errors():
                faults.setdefault(str(fault["loc"][0]), cls._fault(fault["loc"], keys))
            raise WrongKey(next(iter(faults)), " ".join(list(faults.values())[:5])) from None

    @classmethod
    def checked(cls, keys: Mapping[str, Any]) -> Self:
        rules = cls.drafted(keys)
        if not _NAME.fullmatch(rules.name) or rules.name != rules.name.strip():
            raise WrongKey("name", f'"name" is {quoted(rules.name)}. Use 1 to 60 characters on one line, with no @.')
        rules.check()
        return rules

    @classmethod
    def _fault(cls, place: Sequence[int | str], keys: Mapping[str, Any]) -> str:
        key, known = str(place[0]), _fields(cls)
        if key not in known:
            hint = did_you_mean(key, [*known, *NOTE_KEYS]) or f" Remove it, or use {listed(known, 'or')}."
            return f"{quoted(key)} is not a key of {cls.design} rule sets.{hint}"
        row = _row_class(known[key].annotation)
        if not row or len(place) < 3:
            return _misfit(f'"{key}"', known[key], keys.get(key))
        part, where, known = str(place[2]), f'"{key}" number {int(place[1]) + 1}', _fields(row)
        if part in known:
            return _misfit(f'In {where}, "{part}"', known[part], keys[key][place[1]].get(part))
        if part in (*_fields(cls), *NOTE_KEYS):
            return f'"{part}" stands under [[{key}]], which makes it part of that row. Move it above the first [.'
        hint = did_you_mean(part, known) or f" Use {listed(known, 'or')}."
        return f"{where} has {quoted(part)}, which is not one of its keys.{hint}"

    def check(self) -> None:
        """Refuse keys that are each well formed but do not fit together, with a `WrongKey`."""

    def changed(self, keys: Mapping[str, Any]) -> Self:
        """As `extends` does: a table is merged key by key, and anything else replaces what was there."""
        tables = {key: value for key, value in self.settings().items() if isinstance(value, dict)}
        merged = {key: tables[key] | keys[key] for key in tables if isinstance(keys.get(key), dict)}
        return self.replaced({**keys, **merged})

    def replaced(self, keys: Mapping[str, Any]) -> Self:
        """A rule set made from this one, which takes over its aims. If only the name differs, it keeps all notes."""
        given = {key: value for key, value in keys.items() if key not in NOTE_KEYS}
        rules = self.checked({"name": self.name, **self.settings(), **given})
        rules._notes = (self.notes if rules.signature == self.signature else self.handed_down()).told(keys)
        return rules

    @property
    def notes(self) -> Notes:
        return self._notes

    def noted(self, notes: Notes) -> Self:
        """The same rule set, with other notes."""
        rules = self.model_copy()
        rules._notes = notes
        return rules

    def handed_down(self) -> Notes:
        """The notes that a rule set made from this one starts with."""
        return Notes(aims=self.notes.aims, parent=self.name, confirmed=self.notes.confirmed)

    def settings(self) -> dict[str, Any]:
        """The keys apart from the name. One at its default is left out, so a new key changes no identity."""
        return self.model_dump(mode="json", by_alias=True, exclude={"name"}, exclude_none=True, exclude_defaults=True)

    def whole(self) -> dict[str, Any]:
        """Every key apart from the name, those at their default too."""
        return self.model_dump(mode="json", by_alias=True, exclude={"name"}) | self.settings()

    def beyond(self, handled: Collection[str]) -> list[str]:
        """The keys in use that a fast path does not list. With any, it must step aside."""
        return [key for key in self.settings() if key not in handled]

    @cached_property
    def signature(self) -> str:
        """The same text for rule sets with the same keys, whatever their names."""
        return json.dumps(self.settings(), sort_keys=True, ensure_ascii=False)

    @property
    def bare_name(self) -> str:
        return self.name.partition("@")[0]

    @property
    def seats(self) -> int:
        raise NotImplementedError

    @property
    def first_name(self) -> str:
        """The name by which its games are known again, however it was renamed since."""
        return next(iter(self.notes.formerly), self.bare_name)

    def to_toml(self) -> str:
        """A file that stands alone: it needs no rule set but a built-in one."""
        return tomli_w.dumps({"name": self.bare_name, "extends": self.root, **self.notes.as_keys(), **self.settings()})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (self.name, self.signature) == (other.name, other.signature)

    def __hash__(self) -> int:
        return hash((self.name, self.signature))


def _fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {field.alias or key: field for key, field in model.model_fields.items()}


def _row_class(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_row_class, get_args(annotation))), None)


def _misfit(what: str, field: FieldInfo, value: object) -> str:
    given = "missing" if value is None else json.dumps(value, default=str, ensure_ascii=False)[:60]
    unquote = ", without quotes" if field.annotation in (int, bool) and given.startswith('"') else ""
    return f"{what} is {given}. Make it {field.description or 'a name in quotes'}{unquote}."


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return {key: _frozen(inner) for key, inner in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
