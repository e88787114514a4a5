"""What the form for an auction rule set says, and how a new theme reaches the deck."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.core.errors import Unreadable
from engine.games.auction.rules.cards import Card, read_card
from engine.games.auction.rules.keys import AuctionRules

LABELS = {
    "players": "Players",
    "bids": "Each player's bid cards",
    "rounds": "Rounds",
    "values": "Card values",
    "powers": "Powers",
    "symbols_per_card": "Symbols on a card",
    "cards": "A deck of your own",
    "multiplier": "Multiplier for your own symbol",
    "powers_public": "Powers are public",
    "tie": "A tied pot",
    "tie_bidders": "Who bids on a carried pot",
}
HINTS = {
    "rounds": "The deck is dealt into this many equal piles.",
    "powers": "To re-theme the game, type new names over these, with commas between. Leave it empty for no powers.",
    "symbols_per_card": "The deck has a card for each value and each set of that many powers.",
    "cards": "Optional: cards such as 3 earth/water, with commas or lines between. They replace the deck that the "
    "values and symbols make. A renamed power is renamed on them too.",
}
CHOICES = {
    "tie": {"carry": "is carried to the next card", "discard": "is discarded", "split": "is split"},
    "tie_bidders": {"tied": "only the tied players", "all": "everybody"},
}


def _new_names(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """A power takes the name that now stands in its place. Shuffling, adding or dropping names renames none."""
    if len(old) == len(new):
        return {} if set(old) == set(new) else dict(zip(old, new, strict=True))
    return {was: now for was, now in zip(old, new, strict=False) if was not in new and now not in old}


def completed(base: AuctionRules, keys: Mapping[str, Any]) -> dict[str, Any]:
    """The keys, with renamed powers renamed on the cards of an explicit deck as well."""
    names, cards = _new_names(base.powers, keys.get("powers", base.powers)), keys.get("cards", base.cards)
    if not names or not cards:
        return dict(keys)

    def renamed(text: str) -> str:
        try:
            card = read_card(text, base.powers)
        except Unreadable:
            return text  # It may be written with the new names already.
        return str(Card(card.value, tuple(names.get(symbol, symbol) for symbol in card.symbols)))

    return {**keys, "cards": [renamed(text) for text in cards]}
