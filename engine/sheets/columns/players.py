"""How strongly each column is a player's own: their bids, their name, or their result."""

import re
from statistics import fmean

from engine.sheets.columns.cues import Claim
from engine.sheets.columns.evidence import Cells
from engine.sheets.columns.meanings import WINNER, Column, Why
from engine.sheets.columns.vocabulary import is_clipped, mentioned, seat_in

SURE, LIKELY, POSSIBLE, LAST_RESORT = 2.0, 1.5, 1.0, 0.5
_OF_A_GAME = ("date", "minutes", "version", "session")
_NEVER_NAMES = ("game", "game_id", "round", "turn", "wave")
_MAY_BE_NAMES = ("winner", "power", "first", "bot", "player", "card", "bid", "choice")
_NAMES = ("victor", "bud", "bot")
"""These are words of ours too, as Val is."""
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th)")


def name_in(c: Cells) -> str:
    """The name in "Red lays", beside "Blue lays". In "Team Red", every word is part of the name."""
    texts = [other.said.owner or other.heading for other in c.others]
    first, _, last = (own := c.said.owner or c.heading).rpartition(" ")
    shared = first and any(text.endswith(f" {last}") for text in texts)
    return first if shared and (last.islower() or first in texts) else own


def _oddness(c: Cells) -> int:
    """0 for "Red" and "Mary Ann", 1 for "Lead changes" and "Snacks?", 2 for "Game 3" and what a program wrote."""
    name = name_in(c)
    if seat_in(name):
        return 0
    if len(re.split(r"[._](?=\w)", name)) > 2 or re.fullmatch(r"(?i)(game|match|round|week) ?#?\d+", name):
        return 2
    first, *later = name.split() or [""]
    prose = any(word.islower() and first.istitle() for word in later)
    return prose or bool(re.search(r"[?#%]", name) or (later and mentioned(name) - {"player", "team", "bot"}))


def is_somebody(c: Cells) -> bool:
    """Whether the rest of the table speaks of a heading as of a player."""
    return any(
        other.said.owner.casefold() == c.heading.casefold()
        or (other.names and not other.mentions("note") and other.holds(c.heading))
        or (other.speaks_of(c.heading) and not other.listed and other.powers)
        for other in c.others
        if c.heading
    )


def _claim(c: Cells, meaning: str, weight: float) -> Claim:
    """Of two columns with one name, the one that says no more than that name comes first."""
    name = name_in(c)
    weight += 0.2 * (name == (c.said.owner or c.heading)) + 0.1 * bool(re.search("total|final", c.word))
    twice = c.twins and bool(c.listed)
    why = Why.HEADING if twice or seat_in(name) else Why.NAME
    return Claim(weight * (_oddness(c) < 2), c.at, Column(meaning, f"\0{c.at}" if twice else name), why)


def bidder(c: Cells, prize: Cells | None) -> Claim:
    return _claim(c, "bid", _as_bidder(c, prize) if c.heading and not c.powers else -1)


def _as_bidder(c: Cells, prize: Cells | None) -> float:
    table, meaning = c.table, c.said.meaning
    headed = [one for one in table.columns if one.said.meaning == "bid" and (one.said.owner or one.twins)]
    hands = [one for one in c.others if one.is_hand() and one is not prize and not one.counts]
    if c in headed:
        highest = c.said.owner.casefold() == "max" and len(headed) > 2
        rest = zip(*(one.amounts for one in headed if one is not c), strict=True)
        return -1 if highest and all(n in row for n, row in zip(c.amounts, rest, strict=True)) else 4 - 3 * _oddness(c)
    if not (c.plays or (table.hints.unrefereed and c.values)) or (meaning in _NEVER_NAMES and len(c.word) > 1):
        return -1
    if c.said.owner:
        return 3 if meaning == "player" and not headed else POSSIBLE if meaning == "score" and c.is_hand() else -1
    if c.listed and meaning != "bot" and len(c.word) > 1:
        copies = prize and 2 * sum(map(str.__eq__, c.all, prize.all)) > len(c.all)
        if (copies and not is_somebody(c)) or any(one.names and not one.twins for one in table.headed("player")):
            return -1
        if c.counts or c.follows_from(hands) or (meaning in _OF_A_GAME and not (c.numbers and (prize or hands[1:]))):
            return -1
        if (c.is_hand(0) and meaning != "ignore") or (c.is_hand(2) and is_somebody(c)):
            return SURE
        return POSSIBLE if c.is_hand(2) or (meaning == "bid" and c.plays) else -1
    if is_somebody(c):
        return 4
    if len(c.values) > 2 and c.steps:
        return LIKELY if c.counts and prize and prize.at < c.at else LAST_RESORT if not c.listed else -1
    if len(headed) > 1 or _oddness(c) or (not c.plays and any(one.numbers for one in table.spare)):
        return SURE - _oddness(c) if c.is_hand(0) else POSSIBLE if c.is_hand(2) else LAST_RESORT
    largest = max([15, *(number for hand in hands for number in hand.numbers)])
    too_large = sum(number > largest for number in c.numbers) > 2
    return LIKELY if len(hands) > 1 and (too_large or (c.repeats or 0) > 2) else 3


def scorer(c: Cells, prize: Cells | None) -> Claim:
    if not c.listed and c.most(_ORDINAL.fullmatch):
        return _claim(c, "rank", SURE)
    return _claim(c, "score", _as_scorer(c) if c.heading else -1)


def _as_scorer(c: Cells) -> float:
    table = c.table
    if c.said.owner in ("Winner", "Loser") or any(c.runs_up(other) for other in c.others):
        return -1
    if c.said.owner:
        return 4 - 3 * _oddness(c) if c.said.meaning in ("score", "player") and (c.numbers or not c.values) else -1
    if not c.numbers or c.is_id:
        return -1
    if is_somebody(c):
        return 4
    if sum(bool(one.numbers) for one in table.owned("score")) > 1:
        return -1
    initial = len(c.word) == 1 and not c.steps
    if c.listed and not initial:
        named = c.listed[0] in _MAY_BE_NAMES and not c.word.endswith("s") and max(c.numbers) > 2
        return -1 if not named or _is_off_scale(c) else SURE if c.word in _NAMES or is_clipped(c.heading) else POSSIBLE
    if c not in table.spare and not initial:
        return -1
    return 3 - LIKELY * (_oddness(c) + _is_off_scale(c)) or LAST_RESORT


def _is_off_scale(c: Cells) -> bool:
    """Whether a column's numbers lie far from all the others', as years or head counts do."""

    def far(other: Cells) -> bool:
        small, large = sorted((other.numbers, c.numbers), key=fmean)
        apart = min(small) >= 0 and max(small) < min(large)
        return apart and fmean(large) > max(10, fmean(small) * (3 if len(c.numbers) > 2 else 10))

    rest = [other for other in c.table.spare if other is not c]
    return bool(rest) and all(map(far, rest))


def ticker(c: Cells, prize: Cells | None) -> Claim:
    """Beside a column of winners, a tick under a name only says who played."""
    fits = c.ticks and not c.listed and c.said.meaning in ("winner", "ignore")
    return _claim(c, "seat" if c.table.headed("winner") else "winner", 3 - LIKELY * _oddness(c) if fits else -1)


def sitter(c: Cells, prize: Cells | None) -> Claim:
    """A column with the name of whoever has one seat."""
    table, seats = c.table, [one for one in c.table.owned("player") if not one.numbers]
    numbered = [one for one in seats if one.said.owner.startswith("Player")]
    losers = not numbered and any(one.said.owner.startswith(("Loser", "Place")) for one in seats)
    player = next((one for one in table.headed("player") if one.names), None)
    if c.said.owner and c.said.meaning == "player":
        scored = any(one.said.owner == c.said.owner for one in table.owned("score"))
        placed = c.said.owner.startswith(("Loser", "Place")) and not losers
        named = c.names if c.said.owner == "Opponent" else scored or not c.numbers
        fits = named and not placed and not (player and _mirrors(c, player))
        teams = c.said.owner.startswith("Loser") and sum(one.said.meaning == "winner" for one in table.columns) > 1
        return Claim(4 if fits else -1, c.at, Column("player", "Loser") if teams else c.said, Why.HEADING)
    if losers and c.names and c.said.meaning in (("winner",) if table.headed("winner") else ("winner", "first")):
        return Claim(4, c.at, WINNER, Why.HEADING if c.said.meaning == "winner" else Why.WORD)
    if c.said.meaning == "player" and (c.twins or (c is player and len(numbered) < 2)):
        return Claim(3, c.at, Column("player", f"\0{c.at}"), Why.HEADING)
    # Unknown columns of names hold the same names as each other or as the winner's, or go with a score each.
    words = [one for one in (c, *c.others) if one.names and one.listed[:1] in ((), ("first",), ("player",))]
    words = [one for one in words if not one.said.owner or one.said.meaning == "player"]
    rivals = [one for one in words if not any(a == b != "" for a, b in zip(c.all, one.all, strict=True))]
    scores = [*table.headed("score"), *table.owned("score")]
    shares = any(one.holds(name) for one in (*rivals, *table.headed("winner")) for name in set(c.values))
    paired = len(words) == len(scores) > 1 or (len(words) == 2 and any(one.pairs for one in c.others))
    side = next((one.said.owner for one in scores if one.said.owner and c.speaks_of(one.said.owner)), "")
    free = len(seats) < 2 and (bool(seats) or not player or any(map(player.holds, c.values))) and not c.names_headings
    fits = c in words and bool(rivals) and free and (shares or paired or bool(side) or c.mentions("player", "team"))
    return Claim(SURE if fits else -1, c.at, Column("player", side or c.heading), Why.CELLS)


def _mirrors(opponents: Cells, players: Cells) -> bool:
    """Whether each game has a row for either player."""
    labels = opponents.table.labels or (not opponents.table.owned("score") and opponents.table.headed("score"))
    games = opponents.table.labels[0].all if opponents.table.labels else [""] * len(players.all)
    rows = set(zip(games, players.all, opponents.all, strict=True))
    return bool(labels) and all((game, other, one) in rows for game, one, other in rows)
