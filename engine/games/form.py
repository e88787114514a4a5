"""How a game words its keys. The editor, the differences between rule sets and the printed cards come from this.

What a key takes is read from its declaration, so a plain key needs only a `Wording`. These work on `Keys`, a rule set
as plain values, since a draft need not be playable.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

R = TypeVar("R", contravariant=True)
Keys = Mapping[str, Any]
Item = Mapping[str, Any]


class Face(NamedTuple):
    """What is printed on a card. Each of `marks` is a sign with its name, so that neither needs colour."""

    kind: str
    name: str
    big: str
    marks: tuple[tuple[str, str], ...] = ()
    text: str = ""
    ringed: bool = False
    """To tell it from a card of another kind with the same number."""


class Slot(NamedTuple):
    """A gap in a sentence, with the words `before` it. It takes what its `value` is: a number, text or a list."""

    name: str
    before: str
    value: Any
    options: Mapping[Any, str] | None = None
    limits: tuple[int, int] = (-1000, 1000)


class Items(NamedTuple):
    """A key that is a list of things, each built as a sentence. With a `face`, they are laid out as cards."""

    noun: str
    read: Callable[[Keys], Sequence[Item]]
    write: Callable[[Keys, Sequence[Item]], Keys]
    slots: Callable[[Keys, Item], list[Slot]]
    new: Callable[[Keys], Item]
    face: Callable[[Keys, Item], Face] | None = None
    copy: Callable[[Keys, Item], Item] = lambda _, item: item
    said: Callable[[Item], str] | None = None
    """An item as a difference tells it, where its slots or its face do not."""


class Wording(NamedTuple):
    """One key, under a `group` of the editor.

    A value is said by `says`, or else after the `label`. `{}` stands for the value, counted in `unit`s or in the words
    of its `choices`, and in a table `{name}` for its entry. `unset` is said when there is none.
    """

    group: str
    label: str
    says: str = ""
    unit: str = ""
    unset: str = ""
    hint: str = ""
    choices: Mapping[Any, str] = {}
    options: Callable[[Keys], Mapping[str, str]] | None = None
    """What a list may hold, or a table have entries for."""
    items: Items | None = None
    edited_with: str = ""
    """The key on whose cards this one is set."""
    applies: Callable[[Keys], object] = lambda _: True
    ruling: str = ""
    """The ruling that it switches."""

    def chosen(self, value: object) -> str:
        """The sentence for one of its `choices`."""
        return (self.says or f"{self.label} {{}}").format(self.choices.get(value, value))


class Form(Protocol[R]):
    @property
    def KEYS(self) -> Mapping[str, Wording]: ...

    def completed(self, before: Keys, changed: Keys) -> Keys:
        """The changed keys, with those that must follow them."""

    def faces(self, rules: R) -> list[Face]:
        """Every card that a table needs."""
