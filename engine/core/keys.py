"""How a design declares its keys and traits. The checks, the editor's controls and the manual are made from this."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from types import NoneType
from typing import Any, Literal, NamedTuple, Self, dataclass_transform, get_args, get_origin, get_type_hints

from engine.core.words import listed


class Trait:
    """Something that code outside the referee leans on. It holds if its `check` does and no key in use upsets it."""

    def __init__(self, check: Callable[[Any], object] = lambda _: True) -> None:
        self.check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, rules: "Keyed", owner: type) -> bool:
        keys = [rules.declared()[name] for name in rules.settings()]
        upset = any(self in key.upsets if key.upsets is not None else key.default is not MISSING for key in keys)
        holds = vars(rules)[self.name] = not upset and bool(self.check(rules))
        return holds


class Key(NamedTuple):
    """`sets` is its line in the manual. `span` bounds each number or each text's length, and `size` a list's length.

    A refusal calls its texts `noun`, and gives `like` as an example. A key that is off its default upsets every trait,
    until it lists those that it `upsets`: so code that has not heard of it steps aside.
    """

    sets: str = ""
    span: tuple[int, int] | None = None
    size: tuple[int, int] | None = None
    noun: str = "a name in quotes"
    like: str = ""
    upsets: Collection[Trait] | None = None
    name: str = ""
    attribute: str = ""
    kind: Any = None
    """Its type, without the None of a key that may be unset."""
    default: Any = MISSING

    @property
    def item(self) -> Any:
        """The type of what a list or a table holds; of any other key, its own."""
        origin = get_origin(self.kind)
        return get_args(self.kind)[origin is dict] if origin in (tuple, dict) else self.kind

    @property
    def row(self) -> "type[Keyed] | None":
        return self.item if isinstance(self.item, type) and issubclass(self.item, Keyed) else None

    @property
    def choices(self) -> tuple[Any, ...]:
        return (True, False) if self.item is bool else get_args(self.item) if get_origin(self.item) is Literal else ()

    @property
    def takes(self) -> str:
        """In words, with its limits."""
        origin, choices = get_origin(self.kind), listed(map(json.dumps, self.choices), "or")
        many = f"{self.size[0] or 'up'} to {self.size[1]} " if self.size else ""
        if self.row:
            return f"{many}rows, each under its own [[{self.name}]]"
        one = origin not in (tuple, dict)
        what = choices or ("a whole number" if one else "whole numbers") * (self.item is int) or self.noun
        if self.span:
            what += (" from {} to {}" if self.item is int else " of up to {1:,} letters").format(*self.span)
        holder = "" if one else f"a {'table' if origin is dict else 'list'} of {many}{'out of ' * bool(choices)}"
        return holder + what + (f", such as {self.like}" if self.like else "")


def key(sets: str = "", *, default: Any = MISSING, **about: Any) -> Any:
    """A field of a `Keyed` class, with the parts of its `Key`. Give a `name` if it is not the attribute's."""
    metadata = {Key: Key(sets, default=default, **about)}
    return field(metadata=metadata) if default is MISSING else field(default_factory=lambda: default, metadata=metadata)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(key,))
class Keyed:
    """A rule set, or one of its rows. Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=cls.__eq__ is object.__eq__)(cls)

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Key]:
        """Every key by its name in a file."""
        found, hints = {}, get_type_hints(cls)
        for one in fields(cls):  # type: ignore[arg-type]
            if one.compare:
                said = one.metadata.get(Key) or Key(default=one.default)
                kind = get_args(hint)[0] if NoneType in get_args(hint := hints[one.name]) else hint
                found[said.name or one.name] = said._replace(name=said.name or one.name, attribute=one.name, kind=kind)
        return found

    @classmethod
    def trusted(cls, keys: Mapping[str, Any]) -> Self:
        """From keys that were checked before, as JSON has them. This needs no library."""

        def frozen(key: Key, value: Any) -> Any:
            if isinstance(value, list | tuple):
                return tuple(map(key.row.trusted, value) if key.row else value)
            return dict(value) if isinstance(value, dict) else value

        declared = cls.declared()
        return cls(**{declared[name].attribute: frozen(declared[name], value) for name, value in keys.items()})

    def settings(self) -> dict[str, Any]:
        """The keys apart from those at their default, so that a new key changes no identity."""
        values = ((key, getattr(self, key.attribute)) for key in self.declared().values())
        return {key.name: plain_value(value) for key, value in values if value != key.default}


def plain_value(value: Any) -> Any:
    """A copy as JSON has it."""
    if isinstance(value, tuple):
        return [item.settings() if isinstance(item, Keyed) else item for item in value]
    return dict(value) if isinstance(value, dict) else value
