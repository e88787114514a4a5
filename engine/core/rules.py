"""What every rule set has."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from engine.core.errors import RulesError
from engine.core.keys import Keyed, plain_value
from engine.core.rule_set_notes import NOTE_KEYS, Notes
from engine.core.words import quoted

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


class Rules(Keyed):
    """A whole rule set. One that comes in is `checked`, and one that was stored is `trusted`."""

    design: ClassVar[str]
    root: ClassVar[str]
    """The built-in rule set that every other one of this design can be written from."""

    name: str
    notes: Notes = field(default=Notes(), compare=False, repr=False)

    @classmethod
    def drafted(cls, keys: Mapping[str, Any]) -> Self:
        """Each key is well formed, but they may not fit together yet."""
        from engine.core.key_checking import check_keys

        check_keys(cls, keys)
        return cls.trusted(keys)

    @classmethod
    def checked(cls, keys: Mapping[str, Any]) -> Self:
        rules = cls.drafted(keys)
        if not _NAME.fullmatch(rules.name) or rules.name != rules.name.strip():
            raise WrongKey("name", f'"name" is {quoted(rules.name)}. Use 1 to 60 characters on one line, with no @.')
        rules.check()
        return rules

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
        return rules.noted((self.notes if rules.signature == self.signature else self.handed_down()).told(keys))

    def noted(self, notes: Notes) -> Self:
        """The same rule set, with other notes."""
        return replace(self, notes=notes)

    def handed_down(self) -> Notes:
        """The notes that a rule set made from this one starts with."""
        return self.notes.handed_down(self.name)

    def settings(self) -> dict[str, Any]:
        """Without the name."""
        return {name: value for name, value in super().settings().items() if name != "name"}

    def whole(self) -> dict[str, Any]:
        """Every key apart from the name, those at their default too."""
        keys = self.declared().values()
        return {key.name: plain_value(getattr(self, key.attribute)) for key in keys if key.name != "name"}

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
        import tomli_w

        return tomli_w.dumps({"name": self.bare_name, "extends": self.root, **self.notes.as_keys(), **self.settings()})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (self.name, self.signature) == (other.name, other.signature)

    def __hash__(self) -> int:
        return hash((self.name, self.signature))
