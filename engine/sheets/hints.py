"""What is known of a file before it is read: the rule sets that it may be of, and the titles to take."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.core.errors import FacedownError, RulesError, Unreadable
from engine.core.rules import Rules
from engine.core.words import listed, quoted
from engine.games.register import GAMES, game_of
from engine.rulesets.catalogue import Catalogue, mark
from engine.sheets.columns.meanings import Column
from engine.sheets.columns.vocabulary import MEANINGS, OF_A_PLAYER
from engine.sheets.reading import Draft
from engine.table.spelling import folded, words

Meanings = Mapping[str, Sequence[Column]]
"""The columns that a user has set, by their table's `signature`."""

_TITLES = {title: name for game in GAMES.values() for title, name in game.sheet.TITLES.items()}


@dataclass(frozen=True)
class Hints:
    """`chosen` is the user's rule set for the sheet, and `brought` are those that came with it."""

    book: Catalogue = field(default_factory=Catalogue)
    chosen: Rules | None = None
    brought: Sequence[Rules] = ()
    titles: frozenset[str] = frozenset()
    meanings: Meanings = field(default_factory=dict)
    earlier: Mapping[str, Column] = field(default_factory=dict)
    """By heading, the columns of the sheet that this one continues."""
    corrections: Mapping[str, str] = field(default_factory=dict)
    """By heading, meanings as the user typed them."""
    _read: dict[tuple[str, str], bool] = field(default_factory=dict)

    def said(self, headings: Sequence[str]) -> dict[int, Column]:
        """The columns that are not ours to judge."""
        given = {folded(heading): Column(*column) for heading, column in self.earlier.items()}
        given |= {folded(heading): _meant(text) for heading, text in self.corrections.items()}
        return {at: given[folded(heading)] for at, heading in enumerate(headings) if folded(heading) in given}

    @property
    def unrefereed(self) -> bool:
        """Whether any text may be a card or a power, and any number a bid."""
        return self.chosen is not None and not game_of(self.chosen).refereed

    def takes_its_word(self, draft: Draft) -> bool:
        """Whether a game's result is what the sheet states, and not the referee's."""
        if name := draft.key.rules or draft.key.title:
            unchecked = not game_of(self.named(name)).refereed if self.names_rules(name) else bool(draft.key.title)
            return unchecked or self.unrefereed or not draft.has_plays
        return self.unrefereed or not draft.has_plays

    @cached_property
    def refereed(self) -> list[Rules]:
        """The rule sets against which a reading is tried, the likeliest first."""
        known = [*filter(None, [self.chosen]), *self.brought, *self.book.rule_sets.values()]
        return [rules for rules in dict.fromkeys(known) if game_of(rules).refereed]

    def named(self, name: str) -> Rules:
        """A rule set that came with the sheet goes before a known one. "Mana 3p" will do for mana-3p."""
        loosely = re.sub(r"[\s_]+", "-", folded(name).strip("."))
        bare, _, number = loosely.partition("@")
        for rules in (self.chosen, *self.brought):
            if rules and (rules.bare_name.casefold() in (name.casefold(), loosely) or number == mark(rules)):
                return rules
        try:
            return self.book.named(name)
        except RulesError as error:
            try:
                return self.book.named(_TITLES.get(" ".join(words(name)), loosely))
            except RulesError:
                if brought := [r for r in (self.chosen, *self.brought) if r and r.bare_name.casefold() == bare]:
                    return brought[0]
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
        return list(powers.values()), [rules for rules in self.refereed if "waves" in rules.declared()][:2]


def _meant(text: str) -> Column:
    """From "date", "ignore" or "Red score"."""
    owner, _, meaning = " ".join(text.split()).rpartition(" ")
    if meaning.lower() not in (OF_A_PLAYER if owner else MEANINGS):
        fix = f'Write a player\'s own like "Red score", or one of {listed(MEANINGS, "or")}.'
        raise Unreadable(f"{quoted(text)} is not something that a column can hold. {fix}")
    return Column(meaning.lower(), owner.removesuffix("'s"))


def _spells(rules: Rules, kind: str, text: str) -> bool:
    try:
        game_of(rules).sheet.spelled(rules, kind, text)
    except FacedownError:
        return False
    return True
