"""The mark that a game is stored with. The ledger knows the games of earlier releases by it, so it never changes."""

import json
from hashlib import blake2b

from engine.core.record import Record


def fingerprint(record: Record) -> str:
    """The same for games with the same label, session, date, rules, players, plays and stated scores."""
    rules, stated = record.rules, record.stated
    names = [player.name.casefold() for player in record.players]
    game = json.dumps([record.label, record.session, str(record.date), rules.first_name, sorted(names)])
    plays = [str(values[seat]) for _, _, _, values in record.steps for seat in sorted(values)]
    result = stated and [[str(score) for score in stated.scores or ()], stated.winners]
    return blake2b(json.dumps([game, rules.signature, names, plays, result]).encode(), digest_size=16).hexdigest()
