"""Cards, powers and bids as people write them: "3EW", "fire 5", "4 💧", "Q"."""

import re
from collections.abc import Sequence
from typing import Any

from engine.core.errors import Ambiguous, FacedownError, Unreadable
from engine.core.words import listed, quoted
from engine.games.auction.rules import referee
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.table import spelling
from engine.table.log import Row

_PICTURES = {"earth": "🌍🌎🌏⛰🪨🌱🜃", "water": "💧💦🌊🜄", "fire": "🔥🜂", "air": "💨🌬🌪☁🜁"}
_WITH_POWER = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")
_ASIDE = re.compile(r"\s*(?:[*!✓✔]+|\((?:carr|tie|won|win)[^()]*\))$", re.IGNORECASE)
_MINUS = re.compile(r"[-−–‐‑]\s*(?=[0-9])")
_JOINING = ("and", "of", "or")


def read(rules: AuctionRules, kind: str, text: str) -> Any:
    """What cannot be read loosely gets the referee's own refusal."""
    try:
        return referee.read(rules, kind, text)
    except Unreadable:
        found: object
        text = _ASIDE.sub("", text[:200])
        if kind == "card":
            found = _signed_card(rules, text)
        elif kind == "power":
            named = _symbols(spelling.words(text), rules.powers, text, several=False)
            found = named[0] if named and len(named) == 1 else None
        else:
            found = _playing_card(text)
        if found is None:
            raise
        return found


def powers_apart(rules: AuctionRules, rows: Sequence[Row]) -> Sequence[Row]:
    """Where every player is written like "Red (earth)", that is a name and a power."""
    if not (rules.powers and (rows[0].player or rows[-1].player).endswith((")", "]"))):
        return rows
    parts = {row.player: _WITH_POWER.fullmatch(row.player) for row in rows if row.player}
    named = {text: match.groups() for text, match in parts.items() if match}
    try:
        if len(named) < len(parts) or not all(read(rules, "power", power) for _, power in named.values()):
            return rows
    except FacedownError:
        return rows
    return [
        row._replace(player=named[row.player][0], power=named[row.player][1]) if row.player else row for row in rows
    ]


def is_play(text: str) -> bool:
    """Whether a cell could be a bid."""
    return _playing_card(_ASIDE.sub("", text[:200])) is not None


def _playing_card(text: str) -> int | None:
    """A suit says nothing here: each player bids from a suit of their own, and the prizes are another."""
    if (number := spelling.rank(text)) is not None:
        return number
    if text.startswith(("-", "−")):
        return None
    parts = [word for word in spelling.words(text) if word != "of"]
    if len(parts) == 1 and len(parts[0]) == 2:
        parts = list(parts[0])
    for one, other in (parts, parts[::-1]) if len(parts) == 2 else ():
        if spelling.suit(other) and (number := spelling.rank(one)) is not None:
            return number
    return None


def _signed_card(rules: AuctionRules, text: str) -> Card | None:
    """A dash after the symbols may be a minus, as in "fire -2", or may only part them, as in "fire-2"."""
    dash = _MINUS.search(text) if rules.has_losses else None
    card = _card(_MINUS.sub(" ", text, 1).strip() if dash else text, rules.all_symbols)
    if not (card and dash):
        return card
    loss, before = card._replace(value=-card.value), text[: dash.start()]
    if not before.strip("'( ") or (before.endswith((" ", "(")) and len(dash[0]) == 1) or card not in rules.deck:
        return loss
    if loss in rules.deck:
        raise Ambiguous(f'{quoted(text)} could be {card} or {loss}. Write the number first, like "{loss}".')
    return card


def _card(text: str, powers: Sequence[str]) -> Card | None:
    if not powers or spelling.whole(text) is not None:
        return None if (value := _playing_card(text)) is None else Card(value)
    parts = [word for word in spelling.words(text) if word not in _JOINING]
    numbers = [word for word in parts if spelling.whole(word) is not None]
    numbers = numbers or [word for word in parts if word in spelling.COURT_CARDS][:1]
    if len(numbers) != 1 or text.startswith(("-", "−")) or "?" in text:
        return None
    parts.remove(numbers[0])
    named, value = _symbols(parts, powers, text), spelling.rank(numbers[0])
    return None if named is None or value is None else Card(value, tuple(p for p in powers if p in named))


def _symbols(parts: Sequence[str], powers: Sequence[str], text: str, several: bool = True) -> list[str] | None:
    """The powers that some words name, by their whole names, beginnings, pictures or run-together initials."""
    names = {"".join(spelling.words(power)): power for power in powers}
    rest, named = "".join(parts), []
    while name := max((name for name in names if name and rest.startswith(name)), key=len, default=None):
        named.append(names[name])
        rest = rest[len(name) :]
    if named and not rest:
        return named
    named = []
    for word in parts:
        # With air in the deck, "WA" is two initials and "Wa" is short for water.
        initials = len(word) > 1 and set(word) <= {name[:1] for name in names} and word.title() not in text
        meant = [None if initials and several else _one_power(word, names, text)]
        if meant[0] is None and len(set(word)) == len(word) <= len(names):
            meant = [_one_power(letter, names, text) for letter in word]
        if None in meant:
            return None
        named += [power for power in meant if power]
    return named


def _one_power(word: str, names: dict[str, str], text: str) -> str | None:
    if word in names:
        return names[word]
    fitting = [power for name, power in names.items() if name.startswith(word) or word in _PICTURES.get(name, "")]
    if len(fitting) > 1:
        raise Ambiguous(f'In {quoted(text)}, "{word}" could be {listed(fitting, "or")}. Write the power in full.')
    return fitting[0] if fitting else None
