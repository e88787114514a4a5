"""What every rule set has, and how its keys are checked."""

import json
import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, ValidationError

from engine.core.errors import RulesError
from engine.core.words import did_you_mean, listed, quoted

_NAME = re.compile(r"[^@\x00-\x1f\x7f-\x9f\u2028\u2029]{1,60}(@[1-9][0-9]{0,5})?")


class Clause(NamedTuple):
    """One rule in plain words. A `ruling` is ours, where the designer's post is silent or unclear."""

    heading: str
    text: str
    ruling: str = ""


class Rules(BaseModel):
    """A whole rule set. Each field's description says what it takes, and is the fix in its errors."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    design: ClassVar[str]
    root: ClassVar[str]
    """The built-in rule set that every other one of this design can be written from."""

    name: str

    @classmethod
    def checked(cls, keys: Mapping[str, Any]) -> Self:
        try:
            rules = cls.model_validate({key: _frozen(value) for key, value in keys.items()})
        except ValidationError as error:
            faults = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
            raise RulesError(" ".join(cls._fault(key, keys) for key in list(faults)[:5])) from None
        if not _NAME.fullmatch(rules.name) or rules.name != rules.name.strip():
            raise RulesError(f'"name" is {quoted(rules.name)}. Use 1 to 60 characters on one line, with no @.')
        rules.check()
        return rules

    @classmethod
    def _fault(cls, key: str, keys: Mapping[str, Any]) -> str:
        known = cls.model_fields
        if key not in known:
            hint = did_you_mean(key, known) or f" Remove it, or use {listed(known, 'or')}."
            return f"{quoted(key)} is not a key of {cls.design} rule sets.{hint}"
        given = json.dumps(keys[key], default=str, ensure_ascii=False)[:60] if key in keys else "missing"
        unquote = ", without quotes" if known[key].annotation in (int, bool) and given.startswith('"') else ""
        return f'"{key}" is {given}. Make it {known[key].description or "a name in quotes"}{unquote}.'

    def check(self) -> None:
        """Refuse keys that are each well formed but do not fit together."""

    def changed(self, keys: Mapping[str, Any]) -> Self:
        """This rule set with some keys changed, checked afresh."""
        return self.checked({"name": self.name, **self.settings(), **keys})

    def settings(self) -> dict[str, Any]:
        """The keys apart from the name. One at its default is left out, so a new key changes no identity."""
        return self.model_dump(mode="json", exclude={"name"}, exclude_none=True, exclude_defaults=True)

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

    def to_toml(self) -> str:
        return tomli_w.dumps({"name": self.bare_name, "extends": self.root, **self.settings()})

    def __hash__(self) -> int:
        return hash((self.name, self.signature))


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return {key: _frozen(inner) for key, inner in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
