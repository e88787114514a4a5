"""A rule set while it is being edited: it may not be playable yet, and it knows where its problem is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.errors import RulesError
from engine.core.rules import Rules, WrongKey
from engine.games.form import Item, Items, Keys
from engine.games.register import game_of
from engine.rulesets import rule_forms
from engine.rulesets.differences import wordings


@dataclass
class RulesDraft:
    """`typos` has what was typed for a key and could not be taken, with the reason."""

    base: Rules
    keys: dict[str, Any]
    name: str | None = None
    why: str = ""
    watch: str | None = None
    ticked: dict[str, bool] = field(default_factory=dict)
    """The rulings that were confirmed here, or no longer are."""
    typos: dict[str, tuple[Any, str]] = field(default_factory=dict)
    last: str = ""
    """The key that was changed last."""

    @property
    def confirmed(self) -> tuple[str, ...]:
        ticked = dict.fromkeys(self.base.notes.confirmed, True) | self.ticked
        return tuple(ruling for ruling in ticked if ticked[ruling])

    @property
    def changed(self) -> dict[str, Any]:
        whole = self.base.whole()
        return {key: value for key, value in self.keys.items() if value != whole[key]}

    def type_in(self, key: str, typed: Any) -> None:
        """Take what a key's control holds."""
        try:
            value = rule_forms.every_field(self.base)[key].read(typed)
            value = self.base.drafted({"name": self.base.name, **self.base.settings(), key: value}).whole()[key]
            if wordings(self.base)[key].items:
                self._check_cards(key, value)
        except RulesError as error:
            self.typos[key], self.last = (typed, error.message), key
        else:
            self.set({key: value})

    def _check_cards(self, key: str, cards: Any) -> None:
        """Text that is no card cannot be laid out as one."""
        try:
            self.base.replaced({**self.keys, key: cards})
        except RulesError as error:
            if isinstance(error, WrongKey) and error.key == key:
                raise

    def set(self, changed: Keys) -> None:
        self.typos = {key: typo for key, typo in self.typos.items() if key not in changed}
        self.last = next(iter(changed))
        self.keys.update(game_of(self.base).form.completed(self.keys, changed))

    def put_back(self, key: str) -> None:
        """As the base has it, with the keys that are set on the same cards."""
        whole = self.base.whole()
        self.set({one: whole[one] for one, said in wordings(self.base).items() if key in (one, said.edited_with)})

    def splice(self, items: Items, at: int, new: Sequence[Item]) -> None:
        """Put these in the place of one item. Past the end, they are added."""
        old = items.read(self.keys)
        self.set(items.write(self.keys, [*old[:at], *new, *old[at + 1 :]]))

    def rules(self) -> Rules:
        """Raises a `WrongKey` with the key whose control mends it, and the editor's labels in place of keys."""
        said = wordings(self.base)
        try:
            for key, (_, reason) in self.typos.items():
                raise WrongKey(key, reason)
            rules = self.base.replaced(self.keys)
            return rules.noted(rules.notes._replace(confirmed=self.confirmed))
        except RulesError as error:
            key = error.key if isinstance(error, WrongKey) else ""

            def worded(found: re.Match[str]) -> str:
                if found[1] not in said:
                    return found[0]
                choice = found[2] and said[found[1]].choices.get(found[2] == "true")
                return f"“{said[found[1]].label}”" + (f" to “{choice}”" if choice else "")

            message = re.sub(r'"(\w+)"(?: to (true|false))?', worded, error.message)
            raise WrongKey((key in said and said[key].edited_with) or key, message) from None
