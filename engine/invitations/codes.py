"""The code that a visitor hands back. Every later release must read it, so a change of layout needs a new prefix.

After the prefix, in base 32: the length of the rest, then the visit and its CRC-32. An event is spelled as in the
log, out of the words of a list that the database keeps with the invitation.
"""

import zlib
from base64 import b32decode, b32encode
from collections.abc import Callable, Iterator, Sequence
from math import log2
from typing import NamedTuple

from engine.core.errors import Unreadable

PREFIX = "FD1-"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
HEAD = 4
"""The letters that give the length."""
ID_BYTES = 5
MOST_GAMES, MOST_QUESTIONS, MOST_ANSWER, MOST_NAME = 50, 5, 1000, 30
MOST_EVENTS = 10_000
NO_PREFERENCE = 2
_AWAY = 15
"""A pause has one of 16 lengths, each about 1.4 times the last. This one is too long to be thought."""


class Played(NamedTuple):
    """`events` are the values of every step, in the referee's order. `pauses` are the visitor's seconds for each move.

    `version` is a place among the invitation's rule sets, `marks` are 0 where not given, and `day` counts from 1970.
    """

    number: int
    version: int
    friend: bool
    day: int
    seconds: int
    marks: Sequence[int]
    comment: str
    events: Sequence[str]
    pauses: Sequence[float | None]


class Visit(NamedTuple):
    """All that one visitor has done. Of two codes of theirs, the later has the higher `serial`."""

    invitation: str
    visitor: str
    serial: int
    name: str
    preferred: int | None
    answers: Sequence[str]
    games: Sequence[Played]


def _number(value: int) -> bytes:
    """Seven bits a byte, the lowest first. The top bit says that more follow."""
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _number(value >> 7)


def _text(text: str, most: int) -> bytes:
    content = text.strip()[:most].encode(errors="replace")
    return _number(len(content)) + content


def _event(event: str, places: dict[str, int]) -> Iterator[bytes]:
    """A hand is its cards, one after another. Place 0 is for a word that the list lacks, which is then spelled out."""
    parts = event.split(" ")
    while parts:
        size = next((size for size in range(len(parts), 1, -1) if " ".join(parts[:size]) in places), 1)
        word, parts = " ".join(parts[:size]), parts[size:]
        yield _number(2 * places.get(word, 0) + bool(parts))
        if word not in places:
            yield _text(word, MOST_ANSWER)


def _game(game: Played, words: Sequence[str]) -> Iterator[bytes]:
    places = {word: place for place, word in enumerate(words, 1)}
    marks = sum(mark * 6**place for place, mark in enumerate(game.marks))
    yield from map(_number, (game.number, 2 * game.version + game.friend, game.day, game.seconds, marks))
    yield _text(game.comment, MOST_ANSWER) + _number(len(game.events))
    for event in game.events:
        yield from _event(event, places)
    levels = [_AWAY if pause is None else min(round(2 * log2(1 + pause)), _AWAY) for pause in game.pauses]
    levels += [_AWAY] * (len(levels) % 2)
    yield _number(len(levels) // 2) + bytes(16 * a + b for a, b in zip(levels[::2], levels[1::2], strict=True))


def sealed(content: bytes) -> str:
    body = b32encode(content + zlib.crc32(content).to_bytes(4)).decode().rstrip("=")
    return PREFIX + "".join(LETTERS[len(body) >> 5 * place & 31] for place in reversed(range(HEAD))) + body


def packed(visit: Visit, words: Sequence[Sequence[str]]) -> bytes:
    """`words` has a list for each of the invitation's rule sets."""
    parts = [b32decode(visit.invitation), b32decode(visit.visitor), _number(visit.serial), _text(visit.name, MOST_NAME)]
    parts += [_number(0 if visit.preferred is None else visit.preferred + 1), _number(len(visit.answers))]
    parts += [*(_text(answer, MOST_ANSWER) for answer in visit.answers), _number(len(visit.games))]
    return b"".join([*parts, *(part for game in visit.games for part in _game(game, words[game.version]))])


def length(letters: str) -> int:
    """How many letters follow the prefix, by the first of them."""
    return HEAD + sum(max(LETTERS.find(one), 0) << 5 * place for place, one in enumerate(reversed(letters[:HEAD])))


def opened(letters: str) -> bytes | None:
    """What the letters after the prefix hold, or None where the checksum does not fit."""
    body = letters[HEAD:]
    try:
        content = b32decode(body + "=" * (-len(body) % 8))[:-4]
    except ValueError:
        return None
    return content if sealed(content) == PREFIX + letters else None


class _Reader:
    """Every count is checked before what it counts is read."""

    def __init__(self, content: bytes) -> None:
        self.content, self.at = content, 0

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.content):
            raise _not_ours()
        return self.content[self.at - size : self.at]

    def number(self, most: int = 2**28, of: str = "") -> int:
        value = 0
        for shift in range(0, 35, 7):
            [byte] = self.take(1)
            value |= (byte & 127) << shift
            if byte < 128:
                break
        if value > most:
            raise _too_many(most, of) if of else _not_ours()
        return value

    def text(self, most: int, of: str) -> str:
        try:
            text = self.take(self.number()).decode()
        except UnicodeDecodeError:
            raise _not_ours() from None
        if len(text) > most:
            raise _too_many(most, f"characters in {of}")
        return text.replace("\0", "")

    def event(self, words: Sequence[str]) -> str:
        parts = []
        for _ in range(MOST_EVENTS):
            place, more = divmod(self.number(2 * len(words) + 1), 2)
            parts.append(words[place - 1] if place else self.text(MOST_ANSWER, "a card"))
            if not more:
                return " ".join(parts)
        raise _not_ours()

    def game(self, words: Sequence[Sequence[str]]) -> Played:
        number, (version, friend) = self.number(), divmod(self.number(2 * len(words) - 1), 2)
        day, seconds, marks = self.number(100_000), self.number(), self.number(6**3 - 1)
        comment = self.text(MOST_ANSWER, "a comment")
        events = [self.event(words[version]) for _ in range(self.number(MOST_EVENTS, "moves in a game"))]
        levels = [level for pair in self.take(self.number(MOST_EVENTS)) for level in divmod(pair, 16)]
        pauses = [None if level == _AWAY else round(2 ** (level / 2) - 1, 1) for level in levels]
        given = [marks // 6**place % 6 for place in range(3)]
        return Played(number, version, bool(friend), day, seconds, given, comment, events, pauses)


def _not_ours() -> Unreadable:
    return Unreadable("This code was not made by an invitation's page. Ask its sender to copy it again.")


def _too_many(most: int, of: str) -> Unreadable:
    return Unreadable(f"This code has more than {most:,} {of}, which is the limit. Ask its sender to copy it again.")


def unpacked(content: bytes, words_of: Callable[[str], Sequence[Sequence[str]]]) -> Visit:
    """`words_of` gives an invitation's lists of words by its id, or refuses it."""
    reader = _Reader(content)
    invitation, visitor = (b32encode(reader.take(ID_BYTES)).decode() for _ in range(2))
    words = words_of(invitation)
    serial, name, preferred = reader.number(), reader.text(MOST_NAME, "a name"), reader.number(NO_PREFERENCE + 1)
    answers = [reader.text(MOST_ANSWER, "an answer") for _ in range(reader.number(MOST_QUESTIONS, "answers"))]
    games = [reader.game(words) for _ in range(reader.number(MOST_GAMES, "games"))]
    if reader.at < len(content) or not games or len({game.number for game in games}) < len(games):
        raise _not_ours()
    return Visit(invitation, visitor, serial, name, preferred - 1 if preferred else None, answers, games)
