"""The keys of a freeform rule set in the table's words."""

import re

from engine.games.form import Face, Item, Items, Keys, Slot, Wording
from engine.games.freeform.rules.keys import FreeformRules


def _face(_: Keys, card: Item) -> Face:
    """A card's first line, or what stands before a colon, is its name. The rest is its text."""
    name, text = [*re.split(r":\s|\n", card["text"].strip(), maxsplit=1), ""][:2]
    if len(name) > 30:
        return Face("card", card["text"], "", text=card["text"])
    return Face("card", card["text"], name if len(name) <= 3 else "", (("", name),) * (len(name) > 3), text.strip())


_CARDS = Items(
    "card",
    read=lambda keys: [{"text": text} for text in keys["cards"]],
    write=lambda _, cards: {"cards": [card["text"] for card in cards]},
    slots=lambda _, card: [Slot("text", "It reads", card["text"])],
    new=lambda _: {"text": "New card"},
    face=_face,
)

KEYS = {
    "wins": Wording(
        "Rules",
        "The winner has",
        hint="A stated winner always stands.",
        choices={"highest": "the highest score", "lowest": "the lowest score"},
    ),
    "text": Wording("Rules", "The rules, in your words", "The rules are reworded", unset="The rules text is taken out"),
    "cards": Wording("Cards", "The deck to print", hint="Such as Thief: take a coin.", items=_CARDS),
}


def completed(before: Keys, changed: Keys) -> Keys:
    return changed


def faces(rules: FreeformRules) -> list[Face]:
    return [_face({}, {"text": text}) for text in rules.cards]
