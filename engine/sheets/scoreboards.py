"""The columns of a sheet of results: a row for each game or for each player, and no plays."""

import re
from collections.abc import Sequence
from statistics import mean, median

from engine.core.words import listed, quoted
from engine.sheets import owners
from engine.sheets.columns import shared_cells
from engine.sheets.columns.evidence import Evidence
from engine.sheets.columns.meanings import Column, Guess, layout, placed
from engine.sheets.columns.vocabulary import OF_A_PLAYER, known, plain
from engine.table.spelling import LOST, WON, amount, folded, may_be_a_date

_OF_PLAYS = ("card", "symbols", "bid", "wave", "next_wave", "choice", "hand", "turn")
_OF_WORDS = ("winner", "power", "first", "note", "bot", "status", "player", "rank", *_OF_PLAYS)
"""Over a column of scores, such a heading can only be somebody's name."""


def guesses(seen: Evidence, headed: Sequence[Column]) -> list[Guess]:
    """More than one reading, or a doubt, is a question: any numbers could be some game's scores."""
    columns = list(headed)
    for at, column in enumerate(columns):
        if column == Column("winner") and seen.most(
            at, lambda text: shared_cells.scores_in(text) or may_be_a_date(text)
        ):
            columns[at] = Column("score")
        if not column.owner and column.meaning in ("score", "winner", "player", "ignore"):
            columns[at] = Column("results") if seen.most(at, shared_cells.named_scores) else columns[at]
    _find_names(seen, columns)
    if Column("results") in columns or Column("player") in columns:
        owners.shared(columns)
        return _by_player(seen, columns)
    if (seats := [column.owner for column in columns if column.meaning == "player"]) and len(seats) > 1:
        return _by_seat(seen, columns, seats)
    return _by_name(seen, columns)


def _finished(columns: Sequence[Column], doubt: str = "") -> list[Guess]:
    kept = tuple(Column() if column.meaning in _OF_PLAYS else column for column in columns)
    return [Guess(kept, doubt)] if layout(kept) == "scores" else []


def _find_names(seen: Evidence, columns: list[Column]) -> None:
    """Columns of names hold the same names as each other or as the winner's, or go with a score each."""
    words = [at for at in seen.free(columns) if seen.are_words(at) and not seen.are("power", at)]
    words += [at for at in placed(columns, "first") if seen.are_words(at) and not placed(columns, "player")]
    words = [at for at in words if not seen.most(at, lambda text: folded(text) in WON | LOST)]
    headed, scores = placed(columns, "player"), placed(columns, "score")
    seated = len(headed) > 1 or (bool(headed) and len(scores) < 2 and not columns[headed[0]].owner)
    for at in words:
        rivals = [other for other in (*words, *headed) if other != at and _never_agree(seen, at, other)]
        scored = any(columns[other].owner and seen.names(at, columns[other].owner) for other in scores)
        known_names = any(seen.shares_values(at, other) for other in (*rivals, *placed(columns, "winner")))
        paired = len(words) + len(headed) == len(scores) > 1 or (len(words) == 2 and _has_pair(seen, columns))
        if rivals and not seated and (scored or known_names or paired or seen.mentions(at, "player")):
            columns[at] = Column("player", seen.header[at])
    names = placed(columns, "player")
    if len(names) > 1:
        for at in names:
            own = [columns[o].owner for o in scores if columns[o].owner and seen.names(at, columns[o].owner)]
            columns[at] = Column("player", own[0] if own else columns[at].owner or "Player 1")


def _has_pair(seen: Evidence, columns: Sequence[Column]) -> bool:
    return any(seen.most(at, shared_cells.scores_in) for at in placed(columns, "score"))


def _never_agree(seen: Evidence, at: int, other: int) -> bool:
    return not any(row[at] and row[at] == row[other] for row in seen.sample)


def _by_player(seen: Evidence, columns: list[Column]) -> list[Guess]:
    """A row for each player, or all of a game's players in one cell."""
    together = Column("results") in columns or seen.most(columns.index(Column("player")), shared_cells.several_names)
    for at, column in enumerate(columns):
        if column.owner:
            columns[at] = Column()
        elif plain(seen.header[at]) in ("rank", "place", "position") and column.meaning in ("ignore", "card"):
            columns[at] = Column("rank" if seen.most(at, lambda text: text[0].isdigit()) else "ignore")
    for at in seen.free(columns):
        if Column("power") not in columns and seen.are("power", at):
            columns[at] = Column("power")
        elif Column("score") not in columns and together and seen.most(at, shared_cells.scores_in):
            columns[at] = Column("score")
    _find_label(seen, columns)
    names = [name for at in placed(columns, "player") for name in seen.values[at]]
    # Without these, it may as well be a tally of everybody's points.
    of_games = (
        together or placed(columns, "game", "game_id", "date", "session", "title") or len(set(names)) < len(names)
    )
    return _finished(columns) if of_games else []


def _find_label(seen: Evidence, columns: list[Column]) -> None:
    for at in range(len(columns)) if not placed(columns, "game", "game_id") else ():
        if columns[at].meaning in ("ignore", "bid") and not columns[at].owner and at < 2:
            counts = len(seen.values[at]) > 2 and 1 in (steps := seen.steps(at) or []) and -1 not in steps
            if counts or plain(seen.header[at]).endswith((" id", " no", " number")):
                columns[at] = Column("game")
                return


def _by_seat(seen: Evidence, columns: list[Column], seats: Sequence[str]) -> list[Guess]:
    """The names are in the cells."""
    _find_label(seen, columns)
    if not placed(columns, "score"):
        numbers = [at for at in seen.free(columns) if seen.are_numbers(at)]
        beside = [at for at in numbers if at and columns[at - 1].meaning == "player"]
        for at in next((found for found in (beside, numbers) if len(found) == len(seats)), ()):
            columns[at] = Column("score", f"\0{at}")
        for at in [at for at in seen.free(columns) if seen.most(at, shared_cells.scores_in)][:1]:
            columns[at] = Column("score")
    doubt = owners.attach(seen, columns, seats)
    return _finished(columns, doubt)


def _by_name(seen: Evidence, columns: list[Column]) -> list[Guess]:
    """The names are the headings."""
    _find_label(seen, columns)
    for at in seen.free(columns):
        if seen.most(at, lambda text: folded(text) in WON | LOST and amount(text) is None) and not known(
            seen.header[at]
        ):
            marked = [o for o in seen.free(columns) if seen.most(o, lambda text: folded(text) in WON | LOST)]
            if len(marked) > 1 and not any(seen.are_numbers(o) for o in seen.free(columns)):
                for other in marked:
                    columns[other] = Column("winner", seen.header[other])
    headed = placed(columns, "score") if len(placed(columns, "score")) > 1 else []
    headed = headed or [at for at in placed(columns, "score") if columns[at].owner]
    bare = [at for at in range(len(columns)) if _could_be_scores(seen, columns, at)]
    sure = [at for at in bare if _is_named_elsewhere(seen, columns, at)]
    bare = sure if len(headed) > 1 else bare
    if len(headed + bare) > 2:
        bare = [at for at in bare if at in sure or not seen.follows_from(at, [o for o in headed + bare if o < at])]
    oddness = {at: _oddness(seen, at, headed + bare) for at in bare if at not in sure}
    if sum(not oddness.get(at) for at in headed + bare) < 2:
        oddness = {}
    if len(sure) > 1 and not any(oddness.values()) and len(sure) < len(bare) and placed(columns, "power"):
        oddness = dict.fromkeys(oddness, 1)
    found = []
    for most_odd in (0, 1):
        players = [at for at in bare if oddness.get(at, 0) <= most_odd]
        read = [Column("score", seen.header[at]) if at in players else column for at, column in enumerate(columns)]
        names = list(dict.fromkeys(c.owner for c in read if c.meaning in ("score", "winner") and c.owner))
        scorers = [name for name in names if Column("score", name) in read] or names
        if len(scorers) > 1:
            doubt = owners.attach(seen, read, scorers)
            found += _finished(read, doubt or _numbers_alone(seen, read, players))
    return list(dict.fromkeys(found))


def _could_be_scores(seen: Evidence, columns: Sequence[Column], at: int) -> bool:
    column, heading = columns[at], seen.header[at]
    if not heading or column.owner or not seen.are_numbers(at):
        return False
    if column.meaning == "winner":
        return max(seen.numbers(at)) > 2
    return (known(heading) or ("card",))[0] in _OF_WORDS and column.meaning in ("ignore", *_OF_WORDS)


def _is_named_elsewhere(seen: Evidence, columns: Sequence[Column], at: int) -> bool:
    name = seen.header[at]
    return any(
        column.owner.casefold() == name.casefold()
        or (column.meaning in ("winner", "first") and seen.holds(other, name))
        for other, column in enumerate(columns)
        if other != at and column.meaning in (*OF_A_PLAYER, "first")
    )


def _is_off_scale(seen: Evidence, at: int, scores: Sequence[int]) -> bool:
    sizes = {other: mean(map(abs, seen.numbers(other) or [0])) for other in scores}
    usual = median([size for other, size in sizes.items() if other != at] or [0])
    rest = [number for other in scores if other != at for number in seen.numbers(other)] or [0]
    among_them = min(rest) < 0 and all(min(rest) <= number <= max(rest) for number in seen.numbers(at))
    return max(usual, sizes[at]) > 10 and not usual / 3 < sizes[at] < usual * 3 and not among_them


def _oddness(seen: Evidence, at: int, scores: Sequence[int]) -> int:
    """In how many ways a column is unlike a player's. With one, it is a question."""
    heading = seen.header[at]
    off_scale = _is_off_scale(seen, at, scores) and (len(scores) > 3 or _stands_alone(seen, at, scores))
    if known(heading):
        return 2 * off_scale
    return off_scale + (not owners.is_like_a_name(heading))


def _stands_alone(seen: Evidence, at: int, scores: Sequence[int]) -> bool:
    rest = [other for other in scores if other != at]
    return len(rest) < 2 or not _is_off_scale(seen, rest[0], rest)


def _numbers_alone(seen: Evidence, columns: Sequence[Column], bare: Sequence[int]) -> str:
    labels = [at for at in placed(columns, "game", "game_id") if seen.mentions(at, "game")]
    if labels and not seen.most(labels[0], re.compile(r"\d|^.$").search):
        labels = [] if any(_is_off_scale(seen, at, bare) for at in bare) else labels
    spoken = labels or placed(columns, "winner", "power", "rules", "title") or len(bare) < len(placed(columns, "score"))
    if spoken or seen.hints.chosen:
        return ""
    names = listed(quoted(seen.header[at]) for at in bare[:8])
    return (
        f"No table of games was found, only numbers under {names}. "
        "If these are players' scores, name their rule set, such as with --rules mana or --rules freeform."
    )
