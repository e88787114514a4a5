"""Cards, waves and modifiers as people write them: "9♠", "High spades", "4's", "Suit > clubs", "pass"."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from engine.core.errors import Ambiguous, Unreadable
from engine.core.words import quoted
from engine.games.waves.rules import referee
from engine.games.waves.rules.cards import NUMBERS, STOP, Hand, Wave
from engine.games.waves.rules.keys import WavesRules
from engine.table import spelling

_KINDS = (
    ("prevent", "prev(ent(ion|s)?)?|block|lock|shield|pm"),
    ("redraw", "re ?draws?|discard|new|rd|draw"),
    ("change-suit", "suit|cs"),
    ("change-value", "val(ue)?|num(ber|eric)?|cv"),
    (STOP, "stop(s|ped)?|pass(es|ed)?|done|out|stand|stay|stick|hold|x"),
)
_FILLER = re.compile(
    r"\b(change[ds]?|chg|chng|ch|c(?= (suit|val))|of|the|to|a(?= )|and|wave|card|current|mod(ification)?|instant"
    r"|remains|in|play|δ)\b"
)
_WAVE_FILLER = {"win", "wins", "value", "values", "val", "card", "number", "of", "the", "wave"}
_PLURALS = {f"{word}{'es' if word == 'six' else 's'}": number for word, number in spelling.NUMBER_WORDS.items()}


def read(rules: WavesRules, kind: str, text: str) -> Any:
    """What cannot be read loosely gets the referee's own refusal."""
    try:
        return referee.read(rules, kind, text)
    except Unreadable:
        loose: dict[str, Callable[[str], object]] = {
            "play": partial(card, rules),
            "wave": wave,
            "choice": _choice,
            "hand": partial(_hand, rules),
        }
        if (found := loose[kind](text)) is None:
            raise
        return found


def is_play(text: str) -> bool:
    try:
        return _card(text) is not None
    except Ambiguous:
        return True


def choice_in(rules: WavesRules, text: str) -> str:
    """The suit or number that is written in one cell with its modifier, as in "Suit > clubs"."""
    return (_own(rules, text) or _modifier(text) or ("", ""))[1]


def card(rules: WavesRules, text: str) -> str | None:
    """A designer's own name comes first: their "shield" is not our word for prevent."""
    own = _own(rules, text)
    return own[0] if own else _card(text)


def _own(rules: WavesRules, text: str) -> tuple[str, str] | None:
    """An own modifier, with whatever choice is written after it."""
    written = _words(text)
    for kind in sorted(rules.modifier, key=lambda kind: -len(kind.name)):
        name = _words(kind.name)
        rest = " ".join(written[len(name) :])
        if name and written[: len(name)] == name and (not rest or (kind.options and _choice(rest))):
            return kind.name, rest
    return None


def _words(text: str) -> list[str]:
    return [word for word in spelling.words(text) if word not in "→⇒➔➜"]


def _card(text: str) -> str | None:
    return _number_card(text) or (_modifier(text) or (None,))[0]


def _number(word: str) -> int | None:
    number = spelling.rank(word)
    return number if number in NUMBERS else None


def _number_card(text: str) -> str | None:
    parts = [word for word in spelling.words(text) if word != "of"]
    if len(parts) == 1 and len(parts[0]) == 2:
        parts = list(parts[0])
    for one, other in (parts, parts[::-1]) if len(parts) == 2 and "?" not in text else ():
        if (number := _number(one)) and (suit := spelling.suit(other)):
            return f"{number}{suit[0].upper()}"
    return None


def _modifier(text: str) -> tuple[str, str] | None:
    """A modifier or a stop, with whatever choice is written after it."""
    spaced = re.sub(r"\bchange(?=[a-z]{4})", "change ", " ".join(_words(text)))
    rest = " ".join(_FILLER.sub(" ", spaced).split())
    for kind, pattern in _KINDS:
        left, found = re.subn(rf"\b({pattern})\b", "", rest)
        left = " ".join(left.split())
        if found and (not left or (kind.startswith("change") and (_choice(left) or "?" in text))):
            return kind, left
    if spaced.startswith("change") and (choice := _choice(rest)):
        return "change-suit" if isinstance(choice, str) else "change-value", rest
    if spaced in ("p", "s", "change"):
        meanings = {"p": "prevent or pass", "s": "suit or stop", "change": "change-suit or change-value"}
        raise Ambiguous(f"{quoted(text)} could be {meanings[spaced]}. Write it in full.")
    return {"r": ("redraw", ""), "v": ("change-value", "")}.get(spaced)


def _choice(text: str) -> str | int | None:
    parts = [word for word in spelling.words(text) if word != "to"]
    if len(parts) == 2 and parts[1] == "s" and parts[0].isdigit():
        parts.pop()
    if len(parts) != 1:
        return _number(text)
    return spelling.suit(parts[0]) or _number(parts[0]) or _PLURALS.get(parts[0])


def wave(text: str) -> Wave | None:
    spaced = re.sub(r"^(hi|lo|h|l)([hdcsv])$", r"\1 \2", " ".join(spelling.words(text.replace("'s", "s"))))
    parts = [word for word in spaced.split() if word not in _WAVE_FILLER]
    for goal, spellings in (("highest", "highest higher hi h max top ↑ ⬆"), ("lowest", "lowest lo l min ↓ ⬇")):
        named = [word for word in parts if word in spellings.split() or (len(word) > 1 and goal.startswith(word))]
        # "Low H" is the lowest heart: a lone H is the goal only where it comes first.
        if not named or (named == ["h"] and parts[0] != "h"):
            continue
        parts.remove(named[0])
        suit = spelling.suit(parts[0]) if len(parts) == 1 else None
        summed = len(parts) == 1 and parts[0] in ("sum", "sums", "total", "totals", "σ", "∑")
        if suit or summed or parts in ([], ["v"]):
            return Wave("highest" if goal == "highest" else "lowest", suit, summed=summed)
        return None
    number = _choice(" ".join(parts)) or _number(text)
    return Wave("number", number=number) if isinstance(number, int) and number in NUMBERS else None


def _hand(rules: WavesRules, text: str) -> Hand | None:
    """Cards are parted by commas, or else by spaces."""
    joined = text
    for name in sorted(rules.kinds, key=len, reverse=True):
        joined = re.sub(rf"(?i)(?<!\S){re.escape(name)}(?!\S)", lambda found: found[0].replace(" ", "-"), joined)
    joined = re.sub(r"(?i)\b(change|re) ", r"\1-", joined)
    parts = re.split("[,;]", text) if re.search("[,;]", text) else joined.split()
    cards = [card(rules, part) for part in parts if part]
    return Hand(one for one in cards if one) if all(cards) else None
