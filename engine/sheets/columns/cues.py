"""What speaks for each meaning of a column. A heading counts only as far as the cells bear it out."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.sheets.columns import dates, shared_cells
from engine.sheets.columns.evidence import Cells
from engine.sheets.columns.meanings import Column, Why
from engine.sheets.columns.vocabulary import LOWEST, OF_A_PLAYER, RATINGS, is_clipped, known
from engine.table.spelling import is_ticked, marks_out_of, may_be_a_date, rank, suit

_VERSION = re.compile(r"(?:v|ver|rev|version|draft)\.? ?\d[\w.-]*", re.IGNORECASE)
_NUMBERED = re.compile(r"\d+(?:[.,]\d+)*[a-z]?")
_PLACE = re.compile(r"[=T]?([1-9]\d?)(?:st|nd|rd|th|\.0?|=)?")
_PLAIN_PRIZES = ("card", "cards", "prize", "mana")
_ALSO_BY = {"players": ("player",), "bids": ("bid",), "part": ("score", "round"), "seat": ("rank",)}
"""Meanings for which another's word in a heading will do."""

Test = Callable[[Cells], object]


class Claim(NamedTuple):
    weight: float
    at: int
    column: Column
    why: Why


class Cue(NamedTuple):
    """What the cells must be like: under our word for the meaning, under a word that may be for it, under any."""

    allows: Test = lambda c: True
    suits: Test = lambda c: False
    shows: Test = lambda c: False


def _is_label(c: Cells) -> bool:
    """A number that tells games apart holds for a game's rows."""
    row_each = any(one.names and not (one.lists or one.twins) for one in c.table.headed("player"))
    return not row_each or bool(c.table.owned("player")) or len(set(c.values)) < len(c.values)


def _are_versions(c: Cells) -> bool:
    return c.most(_VERSION.fullmatch) or c.most(_NUMBERED.fullmatch) or c.word == "variant"


def _are_rules(c: Cells) -> bool:
    return c.most(c.table.hints.names_rules)


def _are_powers(c: Cells) -> bool:
    def together(text: str) -> bool:
        parts = shared_cells.several_names(text)
        return bool(parts) and all(len(part) > 2 and c.table.hints.reads_as("power", part) for part in parts)

    return c.powers or c.most(together)


def _are_days(c: Cells) -> bool:
    """Bids that a spreadsheet has turned into dates leap from month to month."""
    return c.dates and not (len(set(c.values[:6])) > 4 and re.search(r"[/&-]| vs?\b", c.heading))


def _are_scores(c: Cells) -> bool:
    return bool(c.numbers) or c.pairs or c.most(may_be_a_date)


def _are_winners(c: Cells) -> bool:
    named = not (c.pairs or c.most(may_be_a_date) or c.most(shared_cells.named_scores))
    return c.ticks if c.said.owner else named and max(c.numbers, default=0) <= 8


def _are_people(c: Cells) -> bool:
    """Under "Players", a number is a head count."""
    return not (c.numbers and c.word.endswith("s")) and not c.most(shared_cells.named_scores)


def _agree(results: Cells, scores: Cells) -> bool:
    """Whether places or ticks go by the scores, one way or the other."""
    places = [1 + (not is_ticked(text)) for text in results.all] if results.ticks else list(map(_place, results.all))
    games = next((one.all for one in (*results.table.labels, *results.table.headed("date"))), [""] * len(places))
    rows = (row for row in zip(places, scores.amounts, games, strict=True) if row[0] and row[1] is not None)
    pairs = [
        (was, now) for was, now in pairwise(rows) if was[0] != now[0] and was[1] != now[1] and now[2] in ("", was[2])
    ]
    # Where no column tells the games apart, a better place begins the next.
    return len({(was < now) == (was[1:] < now[1:]) for was, now in pairs if results.table.labels or was < now}) < 2


def _place(text: str) -> int:
    return int(match[1]) if (match := _PLACE.fullmatch(text)) else 0


def _follow_scores(c: Cells) -> bool:
    return all(_agree(c, scores) for scores in c.table.headed("score")[:1])


def _is_text(c: Cells) -> bool:
    return not (c.numbers or c.dates or c.ticks)


_OF_ANY_SHEET = {
    "game_id": Cue(lambda c: not c.table.title and len(c.table.labels) > 1),
    "title": Cue(suits=lambda c: c is c.table.title),
    "rules": Cue(lambda c: _are_rules(c) or not _are_versions(c), _are_rules, _are_rules),
    "version": Cue(
        lambda c: not _are_rules(c) or c.table.headed("rules"),
        lambda c: c.most(lambda text: len(text) < 30),
        lambda c: c.most(_VERSION.fullmatch),
    ),
    "session": Cue(lambda c: not (c.dates and c.most(re.compile(r"\d:\d\d:\d\d").search))),
    "date": Cue(lambda c: not c.clocks, lambda c: c.dates, _are_days),
    "minutes": Cue(
        lambda c: not (c.dates or (c.word == "time" and (c.clocks or c.most(re.compile(r"(?i)[ap]\.?m").search)))),
        lambda c: c.most(dates.minutes),
    ),
    "power": Cue(suits=lambda c: c.names, shows=_are_powers),
    "first": Cue(lambda c: not (c.clocks or c.dates)),
    "status": Cue(suits=lambda c: c.names),
    "score": Cue(suits=lambda c: c.listed and _are_scores(c)),
    "winner": Cue(_are_winners, lambda c: c.names or c.ticks),
    "team": Cue(lambda c: c.table.headed("player") or c.table.owned("player")),
    "seat": Cue(suits=lambda c: c.numbers and (c.listed or not _follow_scores(c))),
    "note": Cue(suits=_is_text),
    "bot": Cue(),
    **dict.fromkeys(("finished", "unfinished", "uncounted"), Cue(lambda c: c.ticks)),
    **dict.fromkeys(RATINGS, Cue(lambda c: c.most(marks_out_of), lambda c: c.most(marks_out_of))),
}


def speaks_of_cards(c: Cells) -> bool:
    words = c.word.split()
    plainly = any(word in _PLAIN_PRIZES or (len(word) > 3 and suit(word)) for word in words)
    return plainly or (len(words) > 1 and c.mentions("card"))


def _are_prizes(c: Cells) -> bool:
    """Bare numbers are none beside whole cards, or under a word that may be a name beside likelier ones."""
    if not (c.numbers or c.plays or c.cards):
        return not any(other.numbers for other in c.table.headed("card"))
    hands = [other for other in c.others if other.is_hand() and not other.counts]
    weak = c.is_hand() and " " not in c.word and c.word not in _PLAIN_PRIZES
    rivals = any(not other.listed and (other.at < c.at or speaks_of_cards(other)) for other in hands)
    outdone = c.numbers and any(other.cards for other in c.others)
    return c.cards or not (outdone or (weak and (rivals or (is_clipped(c.heading) and len(hands) > 1))))


def _are_bare(prizes: Sequence[Cells]) -> bool:
    return any(prize.numbers or prize.most(rank) for prize in prizes) and not any(prize.cards for prize in prizes)


def _are_symbols(c: Cells) -> bool:
    return _are_bare(c.table.prizes) and c.are("card", "1 ")


def _are_bids(c: Cells) -> bool:
    return c.plays and not c.steps and not c.is_id


def _stays(c: Cells) -> bool:
    """As a prize does in a log with a row for each player."""
    fits = c.stays and not (c.listed or c.said.owner) and _are_bids(c)
    return fits and any(other.names and other.pace > 0.6 for other in c.others)


def _take_turns(c: Cells) -> bool:
    """Names down a log, beside bids or beside prizes that stay for several rows."""
    log = c.table.headed("bid") or any(_stays(one) or (one in c.table.prizes and one.stays) for one in c.others)
    return bool(log) and c.names and len(c.values) > 3 and c.pace > 0.6 and len(set(map(str.lower, c.values[:8]))) < 7


OF_PLAYS = _OF_ANY_SHEET | {
    "game": Cue(lambda c: c is not c.table.title, lambda c: c.listed and len(set(c.values[:6])) == 1),
    "turn": Cue(suits=lambda c: c.listed and c.numbers and c.pace > (0.15 if c.table.headed("player") else 0.3)),
    "round": Cue(suits=lambda c: c.listed and c.steps),
    "player": Cue(_are_people, lambda c: c.listed and c.names, _take_turns),
    "card": Cue(
        _are_prizes,
        lambda c: c.listed and not (c.dates or c.table.prizes) and (c.plays or not c.numbers),
        lambda c: c.cards or (_stays(c) and not c.table.prizes),
    ),
    "symbols": Cue(
        lambda c: _are_bare(c.table.prizes),
        lambda c: c.listed and not (c.numbers or c.plays) and _are_bare(c.table.prizes),
        _are_symbols,
    ),
    "power": Cue(
        lambda c: not (c.word == "element" and _are_symbols(c)),
        lambda c: c.names,
        lambda c: _are_powers(c) and (c.said.owner or c.stays or not _are_symbols(c)),
    ),
    "bid": Cue(
        lambda c: c.table.prizes or c.numbers or c.said.owner,
        lambda c: c.plays and (c.listed or c.said.owner),
        lambda c: not c.listed and _are_bids(c) and (c.table.prizes or (not c.stays and any(map(_stays, c.others)))),
    ),
    "bids": Cue(
        suits=lambda c: shared_cells.seats_in(c.values),
        shows=lambda c: (n := shared_cells.seats_in(c.values)) and shared_cells.names_in(c.heading, n),
    ),
    "wave": Cue(lambda c: not set(c.values) <= {"1", "2", "3"}, shows=lambda c: c.waves),
    "next_wave": Cue(suits=lambda c: not c.numbers),
    "choice": Cue(suits=lambda c: c.word == "suit" and 3 * len(c.values) < len(c.all)),
    "hand": Cue(lambda c: not c.numbers),
}


def _is_the_total(c: Cells) -> bool:
    """The sum of the columns beside it, or so headed, or the only numbers in a list whose results follow them."""
    if not (c.numbers and c.table.headed("player", "team")):
        return False
    left, right = ([one for one in c.others if one.numbers and (one.at < c.at) == side] for side in (True, False))
    sides = [run for size in range(2, 13) for run in (left[-size:], right[:size])]
    alone = c.table.spare == [c] and not c.table.headed("score")
    alone = alone and all(
        (one.ticks or one.most(_place)) and _agree(one, c) for one in c.table.headed("winner", "rank")
    )
    headed = [one for one in (c, *left, *right) if one.word.startswith("total") and c.table.spare]
    return c in headed if headed else alone or any(c.follows_from(side, 1) for side in sides)


def _is_row_each(c: Cells) -> bool:
    again = any(len(set(label.values)) < len(label.all) for label in c.table.labels)
    return again or not c.lists or bool(c.table.headed("team"))


def _count_games(c: Cells) -> bool:
    counts = c.at < 2 and len(c.values) > 2 and 1 in c.steps and -1 not in c.steps
    return (counts or c.is_id) and _is_label(c)


OF_RESULTS = _OF_ANY_SHEET | {
    "game": Cue(lambda c: c is not c.table.title, lambda c: c.listed and _is_label(c), _count_games),
    "table": Cue(
        lambda c: c.most(_NUMBERED.search) or max(map(len, c.values)) < 2,
        lambda c: c.listed and c.clocks and c.stays and c.table.headed("player") and not c.table.labels,
    ),
    "count": Cue(lambda c: c.numbers, lambda c: c.listed and c.numbers),
    "winner": _OF_ANY_SHEET["winner"]._replace(shows=lambda c: c.ticks and c.holds("win") and not c.said.owner),
    **dict.fromkeys(("turn", "round"), Cue(suits=lambda c: c.listed and c.steps)),
    "player": Cue(
        lambda c: _are_people(c) and _is_row_each(c) and not c.names_headings,
        lambda c: c.names and not (c.lists or c.names_headings),
        lambda c: c.names and not (c.lists or c.names_headings) and c.pace > 0.5 and len(set(c.values)) < len(c.all),
    ),
    "players": Cue(suits=lambda c: c.names and c.lists and not (_is_row_each(c) or c.names_headings)),
    "results": Cue(shows=lambda c: c.most(shared_cells.named_scores)),
    "score": Cue(
        lambda c: not (c.names or c.most(shared_cells.named_scores)),
        lambda c: _are_scores(c) and sum(other.mentions("score") for other in c.table.columns) < 2 + bool(c.listed),
        lambda c: _is_the_total(c) or (c.pairs and not c.clocks),
    ),
    "part": Cue(suits=lambda c: c.numbers and not c.listed),
    "rank": Cue(lambda c: c.most(_place), lambda c: c.most(_place) and (c.listed or _follow_scores(c))),
    "wins": Cue(shows=lambda c: c.most(LOWEST.search) or c.most(re.compile("(?i)(low|high)est").fullmatch)),
    "quantity": Cue(lambda c: c.numbers),
    "hours": Cue(lambda c: c.most(dates.minutes)),
}


def claims(c: Cells, cues: Mapping[str, Cue], seated: bool) -> Iterator[Claim]:
    """Each meaning that a column could have, with its weight. Only where players are `seated` has it an owner."""
    word = known(c.heading)
    if word and word[0] in cues and (not c.values or cues[word[0]].allows(c)):
        bonus = 1.5 * bool(c.values and cues[word[0]].shows(c)) - word[1] / 100
        yield Claim(4 + bonus if c.values else 1, c.at, Column(word[0]), Why.HEADING)
    own = cues.get(c.said.meaning) if seated and c.said.owner else None
    if own and (c.said.meaning == "power" or not c.powers) and (not c.values or own.allows(c)):
        yield Claim(5, c.at, c.said, Why.HEADING)
    for meaning, cue in cues.items() if c.values else ():
        listed = meaning in c.listed[1:]
        if c.listed and not listed and meaning != "game":
            continue
        worded = not c.listed and c.mentions(meaning, *_ALSO_BY.get(meaning, ()))
        suits = (listed or worded) and cue.suits(c)
        shows = (c.heading or "card" not in cues) and cue.shows(c)
        if suits or shows:
            why = Why.HEADING if listed else Why.WORD if worded else Why.CELLS
            weight = (3 if listed else 2) + bool(shows) / 2 if suits else 2.5 if c.said.owner else 1.5
            loose = seated and not listed and meaning in OF_A_PLAYER and meaning != "winner"
            yield Claim(weight, c.at, Column(meaning, c.heading * loose), why)
    ticked = "symbols" in cues and not c.listed and (c.ticks or not c.values) and len(c.heading) > 2
    if ticked and c.table.hints.reads_as("power", c.heading):
        yield Claim(3, c.at, Column("symbols", c.heading), Why.HEADING)
    yield Claim(0, c.at, Column(), Why.HEADING if "ignore" in c.listed else Why.NOTHING)
