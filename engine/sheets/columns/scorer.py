"""The one judge of columns. Each claims the meanings that it could have, and the weightiest claims that fit stand."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.sheets.columns import players, shared_cells
from engine.sheets.columns.cues import OF_PLAYS, OF_RESULTS, Claim, Cue, claims, speaks_of_cards
from engine.sheets.columns.evidence import LARGEST_BID, Cells, Evidence
from engine.sheets.columns.meanings import MANY, ME, Column, Guess, Layout, Why, layout, owners, placed, seats
from engine.sheets.columns.players import LAST_RESORT, LIKELY, POSSIBLE, SURE
from engine.sheets.columns.vocabulary import OF_A_PLAYER, TABLE_LABELS, by_words, known, plain, seat_in
from engine.sheets.hints import Hints

_TURN = re.compile(r"(?:(?:round|rd|r) ?(\d\d?) )?(?:(?:turn|trick|t|bid|card) ?)?(\d{1,3})(?: 0)?")

Given = dict[int, Claim]


class Shape(NamedTuple):
    """A kind of table. Where each player has columns of their own, `player` finds those with a `chief` meaning."""

    layout: Layout
    cues: Mapping[str, Cue]
    chief: str = ""
    player: Callable[[Cells, Cells | None], Claim] | None = None


def _without(cues: Mapping[str, Cue], *meanings: str) -> dict[str, Cue]:
    return {meaning: cue for meaning, cue in cues.items() if meaning not in meanings}


_NO_NAMES = _without(OF_RESULTS, "player", "players", "results", "part")
ACROSS = Shape("across", _without(OF_PLAYS, "turn", "card", "bid", "bids"))
LOGS = (
    Shape("wide", _without(OF_PLAYS, "bid", "bids"), "bid", players.bidder),
    Shape("long", _without(OF_PLAYS, "bids")),
    Shape("wide", _without(OF_PLAYS, "bid"), "bids"),
)
RESULTS = (
    Shape("scores", _NO_NAMES, "player", players.sitter),
    Shape("scores", OF_RESULTS),
    Shape("scores", _NO_NAMES, "score rank", players.scorer),
    Shape("scores", _NO_NAMES, "winner seat", players.ticker),
)


def guesses(
    header: Sequence[str], sample: Sequence[Sequence[str]], hints: Hints, said: Mapping[int, Column]
) -> list[Guess]:
    """Every reading of plays that the cells allow, the likeliest first; else the likeliest reading of results.

    `said` are the columns that the user has set.
    """
    if {"game_id", "origin", "details"} <= set(header):
        # In our own exports, any text may be somebody's name.
        columns = tuple(said.get(at, by_words(heading)) for at, heading in enumerate(header))
        return [Guess(columns, tuple(Why.HEADING if known(heading) else Why.NOTHING for heading in header))]
    if len(said) == len(header):
        return [Guess(tuple(said[at] for at in sorted(said)), (Why.USER,) * len(said))]
    pinned = {at: Claim(9, at, column, Why.USER) for at, column in said.items()}
    seen = Evidence(header, sample, hints)
    found = _readings(seen, pinned)
    # Whatever stands beyond an empty column may be a table of its own, such as a tally of wins.
    for gap in [c.at for c in seen.columns[3:] if not c.heading and not c.values][:1]:
        left = _readings(Evidence(header[:gap], sample, hints), {at: pinned[at] for at in pinned if at < gap})
        kind, rest = layout(_columns(left[0])), found[0].keys() - left[0].keys()
        others = any(found[0][at].column.meaning in ("player", "score") for at in rest if seen.columns[at].listed)
        if kind and (others or header[gap + 1 :][:1] == header[:1] or layout(_columns(found[0])) != kind):
            found = [given | {at: pinned.get(at, Claim(0, at, Column(), Why.NOTHING)) for at in rest} for given in left]
    return list(dict.fromkeys(Guess(_columns(given), tuple(given[at].why for at in sorted(given))) for given in found))


def _columns(given: Given) -> tuple[Column, ...]:
    return tuple(given[at].column for at in sorted(given))


def _readings(seen: Evidence, pinned: Given) -> list[Given]:
    if across := _turns_across(seen):
        return [_filled(seen, ACROSS, across | pinned)]
    found = [
        counted
        for shape in LOGS
        for prized in (_with_a_prize(seen, pinned) if shape.player else [pinned])
        for given in _fitting(seen, shape, prized)
        if _holds_plays(seen, given)
        for counted in _with_counters(seen, given)
    ]
    if found:
        return found
    of_cards = any(c.cards or (c.word in TABLE_LABELS and c.is_hand()) for c in seen.prizes)
    for shape in RESULTS if seen.headed("score") or not of_cards else ():
        for given in _fitting(seen, shape, pinned):
            if _holds_results(seen, given):
                return [_as_places(seen, given)]
    bare = _filled(seen, LOGS[1], pinned)
    return [bare if pinned or not layout(_columns(bare)) else _filled(seen, Shape("long", {}), {})]


def _fitting(seen: Evidence, shape: Shape, pinned: Given) -> Iterator[Given]:
    """The table in one shape: with the players who are sure, and then with more and more of the others."""
    prize = next((seen.columns[at] for at in pinned if pinned[at].column.meaning in ("card", "wave")), None)
    offered = [shape.player(c, prize) for c in seen.columns if shape.player]
    for claim in offered:
        # Whoever says "Red=score" means that Red is a player.
        if claim.at in pinned and pinned[claim.at].column == Column(shape.chief.split()[0]):
            c = seen.columns[claim.at]
            pinned = pinned | {c.at: pinned[c.at]._replace(column=pinned[c.at].column._replace(owner=c.heading))}
    before = None
    for least in (SURE, LIKELY, POSSIBLE, LAST_RESORT):
        given = dict(pinned)
        for claim in sorted(offered, reverse=True):
            if claim.weight >= least and (claim.column.meaning == "player" or claim.column not in _columns(given)):
                given.setdefault(claim.at, claim)
        seated = owners(_columns(given), *shape.chief.split() or OF_A_PLAYER)
        if given != before and bool(seated) == bool(shape.player):
            before, filled = given, _filled(seen, shape, given)
            if layout(_columns(filled)) == shape.layout:
                yield filled
                offered = [claim for claim in offered if claim.weight >= POSSIBLE or claim.at in given]


def _filled(seen: Evidence, shape: Shape, first: Given) -> Given:
    given, held = dict(first), set(_columns(first))
    offered = [claim for c in seen.columns if c.at not in first for claim in claims(c, shape.cues, bool(shape.chief))]
    for claim in sorted(offered, key=lambda claim: -claim.weight):
        c, (meaning, owner, *_) = seen.columns[claim.at], claim.column
        if shape.chief and not owner and meaning in OF_A_PLAYER and c.twins and c.listed:
            claim = claim._replace(column=Column(meaning, f"\0{c.at}"))
        if c.at not in given and (meaning in MANY or claim.column not in held):
            given[c.at] = claim
            held.add(claim.column)
    parts = [at for at in placed(_columns(given), "part") if at not in first]
    if placed(_columns(given), "score") or len(parts) == 1:
        given |= {at: Claim(0, at, Column(), Why.NOTHING) for at in parts}
    return _seated(seen, given, first) if shape.chief else given


def _seated(seen: Evidence, given: Given, first: Given) -> Given:
    """Gives each player their columns: by a name or a number in the heading, or else in order."""
    chief = [at for at in sorted(first) if first[at].column.owner and first[at].column.meaning != "symbols"]
    for seat, at in enumerate(chief, 1):
        if (column := given[at].column).owner.startswith("\0"):
            given[at] = given[at]._replace(column=column._replace(owner=f"Player {seat}"))
    names = owners([given[at].column for at in chief], *OF_A_PLAYER)
    if shared_cells.BIDS in (columns := _columns(given)):
        at = columns.index(shared_cells.BIDS)
        said = [c.said for c in seen.columns if not c.listed and given[c.at].column == c.said]
        names = shared_cells.bidders(seen.columns[at].heading, seen.columns[at].values, said)
    elif ME in seats([given[at].column for at in chief]):
        names = list(dict.fromkeys([ME, *names]))
    if owners(columns, "player") and not placed(columns, "score", "bid", "bids"):
        numbers = [c for c in seen.columns if c in seen.spare or (c.numbers and c.said.owner == "Opponent")]
        spare = [c.at for c in numbers if given[c.at].column == Column() and c.at not in first]
        after = [at for at in spare if at - 1 in chief]
        later = [at for at in spare if at > min(chief, default=0)]
        for at in next((found for found in (after, later) if len(found) == len(names)), ()):
            given[at] = Claim(1, at, Column("score", f"\0{at}"), Why.CELLS)
    for meaning in OF_A_PLAYER:
        _share_out(seen, given, names, [at for at in placed(_columns(given), meaning) if at not in first])
    # Over bids or scores, "P1" is that player's name.
    headed = {
        seat_in(seen.columns[at].heading): seen.columns[at].heading
        for at in chief
        if given[at].column.meaning != "player" and given[at].why != Why.USER
    }
    return {
        at: c._replace(column=c.column._replace(owner=headed.get(c.column.owner, c.column.owner)))
        for at, c in given.items()
    }


def _share_out(seen: Evidence, given: Given, names: Sequence[str], alike: Sequence[int]) -> None:
    def give(at: int, owner: str | None, sure: bool = True) -> None:
        claim = given[at]
        column = Column() if owner is None else claim.column._replace(owner=owner)
        why = Why.NOTHING if owner is None else claim.why if sure else Why.WORD
        given[at] = claim._replace(column=column, why=why)

    loose = []
    for at in sorted(alike, key=lambda at: -given[at].weight):
        c, column = seen.columns[at], given[at].column
        named = [name for name in names if plain(name) == plain(column.owner)]
        named = named or [name for name in names if column.owner and c.speaks_of(name)]
        if not named and (seat := re.fullmatch(r"(?:Player )?([1-8A-Ha-h])", column.owner)):
            named = list(names[int(seat[1], 18) - (1 if seat[1].isdigit() else 10) :][:1])
        if not named or len(named) == len(names) > len(alike):
            loose.append(at)
        elif column._replace(owner=(name := max(named, key=len))) in (given[o].column for o in given if o != at):
            give(at, name if column.meaning == "note" else None)
        else:
            give(at, name)
    if not loose:
        return
    meaning = given[loose[0]].column.meaning
    lacking = [
        name for name in names if Column(meaning, name) not in (given[o].column for o in given if o not in loose)
    ]
    owned = sorted(at for at in loose if given[at].column.owner)
    in_order = next((ats for ats in (owned, sorted(loose)) if len(ats) == len(lacking)), [])
    if meaning in ("winner", "note") and not all(seen.columns[at].twins for at in in_order):
        in_order = []
    for at, name in zip(in_order, lacking, strict=False):
        give(at, name, bool(seen.columns[at].listed))
    for at in (at for at in loose if at not in in_order):
        shareable = meaning == "note" or (
            Column(meaning) not in (given[o].column for o in given if o != at) and meaning != "player"
        )
        shareable = shareable and not (meaning in ("score", "power") and len(owned) > 1 and at in owned)
        give(at, "" if shareable else None, not given[at].column.owner)


def _with_a_prize(seen: Evidence, pinned: Given) -> Iterator[Given]:
    """Prizes that are bare numbers look like one more hand, so only a heading or the referee can tell them."""
    plain_ = _filled(seen, Shape("wide", _without(OF_PLAYS, "bid", "bids", "player")), pinned)
    prizes = {at: claim for at, claim in plain_.items() if claim.column.meaning in ("card", "wave", "symbols")}
    if placed(_columns(prizes), "card", "wave"):
        yield dict(sorted(prizes.items(), key=lambda item: item[1].column.meaning != "card")) | pinned
        return
    hands = [c for c in seen.columns if c.at not in pinned and c.is_hand() and not c.counts]
    hands = [c for c in hands if players.bidder(c, None).weight >= POSSIBLE]
    piles = [c for c in hands if len(hands) > 2 and not (c.said.owner or players.is_somebody(c))]
    if seen.hints.unrefereed:
        worded = [c for c in seen.columns if c.names and not (c.listed or c.said.owner or c.at in pinned)]
        piles = worded[:1] if seen.headed("turn") and len(seen.spare) + len(seen.owned("bid")) > 1 else []
    for c in [c for c in piles if speaks_of_cards(c)] or piles:
        yield pinned | {c.at: Claim(1, c.at, Column("card"), Why.CELLS)}
    if not piles:
        yield pinned


def _holds_plays(seen: Evidence, given: Given) -> bool:
    """Whether rows are turns. In a list of results the game changes from row to row, or nobody comes twice in one."""
    columns, cells = _columns(given), seen.columns
    prizes, bids = (placed(columns, *meanings) for meanings in (("card", "wave"), ("bid", "bids")))
    if any(given[at].why == Why.USER for at in bids) or any(cells[at].cards or cells[at].waves for at in prizes):
        return True
    turns = Column("turn") in columns
    if layout(columns) == "long":
        ends = [c for c in seen.headed("score", "winner", "rank") if len(c.values) > len(c.all) / 2]
        return turns or not ends or len(prizes + bids) > 1 or Column("round") in columns
    if seen.headed("score") and any(c.names and not c.twins for c in seen.headed("player")):
        return False
    hands = sum(cells[at].is_hand(len(seen.sample) > 8) for at in bids) > 1
    if not turns and any(len(set(c.values[:3])) > min(len(c.all) - 1, 2) > 0 for c in seen.labels):
        small = not seen.headed("winner") and all(max(cells[at].numbers, default=0) <= LARGEST_BID for at in bids)
        return any(given[at].why == Why.HEADING for at in prizes) and (hands or small)
    numbered = turns or Column("round") in columns
    headed = all(cells[at].said.meaning == "bid" for at in bids) and (numbered or not seen.owned("score"))
    counted = turns or any(cells[at].steps[:4] == [1] * 4 for at in placed(columns, "round"))
    # Bids for nothing would leave a game that has no referee without a result, so they are points.
    counted = counted and bool(not seen.hints.unrefereed or placed(columns, "score"))
    return bool(prizes) or headed or (counted and hands) or (turns and not any(cells[at].numbers for at in bids))


def _holds_results(seen: Evidence, given: Given) -> bool:
    """A list of names, each with a number, may as well be a tally of everybody's points."""
    columns = _columns(given)
    if Column("player") not in columns:
        return True
    names = seen.columns[columns.index(Column("player"))].values
    of_games = placed(columns, "game", "game_id", "date", "session", "title", "rank", "table", "winner")
    return bool(of_games) or len(set(names)) < len(names)


def _as_places(seen: Evidence, given: Given) -> Given:
    """Three or more players who always have 1, 2, 3 and so on between them are listed by their places."""
    scores = [at for at in given if given[at].column.meaning == "score" and given[at].why == Why.NAME]
    rows = [sorted(filter(None, row)) for row in zip(*(seen.columns[at].amounts for at in scores), strict=True)]
    if len(rows) > 1 and max(map(len, rows)) > 2 and all(row == list(range(1, len(row) + 1)) for row in rows):
        return given | {at: Claim(1, at, given[at].column._replace(meaning="rank"), Why.CELLS) for at in scores}
    return given


def _with_counters(seen: Evidence, given: Given) -> Iterator[Given]:
    """Of the unknown columns that count, the quickest counts turns and the slowest games."""
    columns = _columns(given)
    free = [c for c in seen.columns if given[c.at].column == Column() and c.heading and c.steps and len(c.all) > 4]
    free = [c for c in free if given[c.at].why == Why.NOTHING or "game" in c.listed]
    slow = sorted(free, key=lambda c: c.pace)
    if slow and slow[-1].pace > (0.2 if Column("player") in columns else 0.7) and Column("turn") not in columns:
        at = slow.pop().at
        given = given | {at: Claim(1, at, Column("turn"), Why.CELLS)}
    lacking = [meaning for meaning in ("game", "round") if Column(meaning) not in columns]
    slow = [c for c in slow if c.pace < 0.35]
    for meanings in [lacking] if len(slow) != 1 else [[meaning] for meaning in lacking] or [[]]:
        yield given | {c.at: Claim(1, c.at, Column(m), Why.CELLS) for c, m in zip(slow, meanings, strict=False)}


def _turns_across(seen: Evidence) -> Given:
    """The columns that are headed 1, 2, 3 and so on, and the one that says whose row each is; else none."""
    matches = {c.at: match for c in seen.columns if (match := _TURN.fullmatch(c.word))}
    numbers = [int(match[2]) for match in matches.values()]
    if len(numbers) < 3 or numbers[0] > 1 or numbers[1:3] != [numbers[0] + 1, numbers[0] + 2]:
        return {}
    rest = [c for c in seen.columns if c.at not in matches]
    labelled = [c for c in rest if TABLE_LABELS & set(map(plain, c.values))]
    labelled += [c for c in rest if any((known(text) or ("",))[0] in ("card", "wave") for text in c.values)]
    if len(numbers) > 4 and not any(c.pace > 0.6 for c in seen.headed("score")):
        labelled += seen.headed("player")
    given = {c.at: Claim(4, c.at, Column("player"), Why.HEADING) for c in labelled[:1]}
    passes = Counter[int]()
    for at, match in matches.items() if given else ():
        passes[int(match[2])] += 1
        again = passes[int(match[2])] if numbers.count(numbers[1]) > 1 else None
        given[at] = Claim(4, at, Column("bid", "", int(match[2]), int(match[1]) if match[1] else again), Why.HEADING)
    return given
