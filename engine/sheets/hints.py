"""What is known of a file before it is read: the rule sets that it may be of, and the titles to take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.core.errors import FacedownError, RulesError
from engine.core.rules import Rules
from engine.games.register import GAMES, game_of
from engine.rulesets.catalogue import Catalogue
from engine.table.spelling import folded, words

_TITLES = {title: name for game in GAMES.values() for title, name in game.sheet.TITLES.items()}


@dataclass(frozen=True)
class Hints:
    """`chosen` is the user's rule set for the sheet, and `brought` are those that came with it."""

    book: Catalogue = field(default_factory=Catalogue)
    chosen: Rules | None = None
    brought: Sequence[Rules] = ()
    titles: frozenset[str] = frozenset()
    _read: dict[tuple[str, str], bool] = field(default_factory=dict)

    @property
    def unrefereed(self) -> bool:
        """Whether any text may be a card or a power, and any number a bid."""
        return self.chosen is not None and not game_of(self.chosen).refereed

    @cached_property
    def refereed(self) -> list[Rules]:
        """The rule sets against which a reading is tried, the likeliest first."""
        known = [*filter(None, [self.chosen]), *self.brought, *self.book.rule_sets.values()]
        return [rules for rules in dict.fromkeys(known) if game_of(rules).refereed]

    def named(self, name: str) -> Rules:
        """A rule set that came with the sheet goes before a known one. "Mana 3p" will do for mana-3p."""
        loosely = re.sub(r"[\s_]+", "-", folded(name).strip("."))
        for rules in (self.chosen, *self.brought):
            if rules and rules.bare_name.casefold() in (name.casefold(), loosely):
                return rules
        try:
            return self.book.named(name)
        except RulesError as error:
            try:
                return self.book.named(_TITLES.get(" ".join(words(name)), loosely))
            except RulesError:
                error.of_column = True
                raise error from None

    def names_rules(self, text: str) -> bool:
        if ("rules", text) not in self._read:
            try:
                self._read["rules", text] = len(text) < 70 and bool(self.named(text))
            except RulesError:
                self._read["rules", text] = False
        return self._read["rules", text]

    def reads_as(self, kind: str, text: str) -> bool:
        """Whether some referee knows the text as a "card" with symbols, a "power" or a "wave"."""
        if (kind, text) not in self._read:
            self._read[kind, text] = any(_spells(rules, kind, text) for rules in self._spellers[kind == "wave"])
        return self._read[kind, text]

    @cached_property
    def _spellers(self) -> tuple[list[Rules], list[Rules]]:
        powers = {str(held): rules for rules in self.refereed if (held := rules.settings().get("powers"))}
        return list(powers.values()), [rules for rules in self.refereed if "waves" in type(rules).model_fields][:2]


def _spells(rules: Rules, kind: str, text: str) -> bool:
    try:
        game_of(rules).sheet.spelled(rules, kind, text)
    except FacedownError:
        return False
    return True
