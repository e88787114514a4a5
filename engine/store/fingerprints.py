"""Knowing a game again: the very same one, or another version of it.

A fingerprint is one hash of the whole game and three short ones of its parts. A correction leaves some part as it
was, so the versions of a game are found without reading any other game's events. A second game that is just like
another has the same fingerprint with "+1" after it, and so on.
"""

import json
from collections.abc import Sequence
from hashlib import blake2b, md5

from engine.core.record import Record

WHOLE, PART, PARTS = 32, 12, 3
"""Lengths in hexadecimal digits, and the number of parts."""


def fingerprint(record: Record, plays: Sequence[str] = ()) -> str:
    """The same for games with the same label, session, date, rules, players, plays and stated scores.

    `plays` are the values of the steps, for a record that does not hold them.
    """
    rules, stated = record.rules, record.stated
    names = [player.name.casefold() for player in record.players]
    game = json.dumps([record.label, record.session, str(record.date), rules.first_name, sorted(names)])
    plays = list(plays) or plays_of(record)
    scores = [str(score) for score in stated.scores or ()] if stated else []
    whole = json.dumps([game, rules.signature, names, plays, stated and [scores, stated.winners]])
    if len(plays) > len(names):
        parts = [plays[:12], plays[12:24] or plays, plays[-12:]]
    else:
        # With only scores, the same label on the same evening is the same game. So is one with a score in common.
        parts = [scores[:1] or [whole], scores[-1:] or [whole], [] if record.date or record.session else [whole]]
    return _hash(whole, WHOLE) + "".join(_hash(f"{game}{at}{part}", PART) for at, part in enumerate(parts))


def plays_of(record: Record) -> list[str]:
    return [str(values[seat]) for _, _, _, values in record.steps for seat in sorted(values)]


def digest(plays: Sequence[str]) -> str:
    """Of the plays alone, in a way that SQL can work out from the events."""
    return md5("|".join(plays).encode(errors="replace"), usedforsecurity=False).hexdigest()


def base_of(fingerprint: str) -> str:
    return fingerprint.partition("+")[0]


def parts_of(fingerprint: str) -> list[str]:
    return [fingerprint[WHOLE + at * PART :][:PART] for at in range(PARTS)]


def _hash(text: str, digits: int) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=digits // 2).hexdigest()
