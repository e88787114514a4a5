"""Whose column each is, where a heading leaves that to a word in it or to the order of the columns."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.core.words import listed, quoted
from engine.sheets.columns import shared_cells
from engine.sheets.columns.evidence import Evidence
from engine.sheets.columns.meanings import Column, placed
from engine.sheets.columns.vocabulary import OF_A_PLAYER, RATINGS, known, plain

_SHAREABLE = ("note", "winner", *RATINGS)


def shared(columns: list[Column], meanings: Sequence[str] = OF_A_PLAYER[1:]) -> None:
    """In "Any comments?" or "Secret role", the other word is nobody's name."""
    held, owning = Counter(column.meaning for column in columns), Counter(column.owner for column in columns)
    for at, column in enumerate(columns):
        if column.meaning in meanings and held[column.meaning] == 1 and owning[column.owner] == 1:
            columns[at] = Column(column.meaning)


def attach(seen: Evidence, columns: list[Column], players: Sequence[str]) -> str:
    """Gives each player their columns. Returns what is doubtful: something stated that is nobody's."""
    shared(columns, _SHAREABLE)
    spare = seen.free(columns) + [at for at in placed(columns, "hand", "choice") if columns[at].owner not in players]
    for at in spare:
        if seen.are("power", at) or _are_joint_powers(seen, at, len(players)):
            columns[at] = Column("power")
    doubt = ""
    for meaning in OF_A_PLAYER:
        loose = [at for at in placed(columns, meaning) if columns[at].owner not in players]
        if meaning in ("power", "score") or any(columns[at].owner for at in loose):
            lost = [at for at in _given(seen, columns, players, loose) if seen.values[at]]
            if lost and meaning in ("player", "power", "score") and not _is_joint(seen, lost, len(players), meaning):
                doubt = f"It is not clear whose {'name' if meaning == 'player' else meaning} is under "
                doubt += f"{listed(quoted(seen.header[at]) for at in lost)}. "
                doubt += f"Head it like {quoted(f'{players[0]} {meaning}'.replace(' player', ' name'), 120)}."
            for at in lost:
                columns[at] = Column() if columns[at].owner else columns[at]
    return doubt


def _are_joint_powers(seen: Evidence, at: int, seats: int) -> bool:
    def powers(text: str) -> bool:
        return all(
            len(part) > 2 and seen.hints.reads_as("power", part) for part in shared_cells.parted(text, seats) or [""]
        )

    return seen.most(at, powers)


def _is_joint(seen: Evidence, lost: Sequence[int], seats: int, meaning: str) -> bool:
    """One column may hold everybody's values, and one of scores may also be each turn's or the winner's."""
    return len(lost) == 1 and (meaning == "score" or seen.most(lost[0], lambda text: shared_cells.parted(text, seats)))


def _given(seen: Evidence, columns: list[Column], players: Sequence[str], loose: Sequence[int]) -> list[int]:
    """Returns the columns that are still nobody's."""
    left = []
    for at in loose:
        named = [name for name in players if seen.names(at, name)]
        seat = re.fullmatch(r"Player (\d|[A-H])", columns[at].owner)
        if not named and seat and not any(name.startswith("Player ") for name in players):
            named = list(players[(int(seat[1]) if seat[1].isdigit() else ord(seat[1]) - 64) - 1 :][:1])
        owned = columns[at]._replace(owner=max(named, key=len, default=""))
        if named and owned not in columns and not (len(named) == len(players) and len(loose) == 1):
            columns[at] = owned
        else:
            left.append(at)
    lacking = [name for name in players if left and columns[left[0]]._replace(owner=name) not in columns]
    if len(left) != len(lacking):
        return left
    for at, name in zip(left, lacking, strict=True):
        columns[at] = columns[at]._replace(owner=name)
    return []


def find_names(seen: Evidence, columns: list[Column], players: Sequence[str]) -> None:
    """Names that are written once in a game, each just before its player's power or with its player's number."""
    fitting = [at for at in seen.free(columns) if seen.are_words(at) and len(set(seen.values[at])) < 5]
    for seat, name in enumerate(players, 1):
        for at in fitting if Column("player", name) not in columns and len(fitting) >= len(players) else ():
            numbered = plain(seen.header[at]).endswith(f" {seat}") and plain(name).endswith(f" {seat}")
            if numbered or columns[at + 1 : at + 2] == [Column("power", name)]:
                columns[at] = Column("player", name)


def without_common_words(headings: Sequence[str]) -> list[str]:
    """The names in "Red lays" and "Blue lays". In "Team Red", the first word is part of the name."""
    parts = [heading.rsplit(maxsplit=1) for heading in headings]
    common = len(parts) > 1 and all(len(part) == 2 and part[1] == parts[0][-1] and part[1].islower() for part in parts)
    return [part[0] for part in parts] if common else list(headings)


def is_like_a_name(heading: str) -> bool:
    """As "Red" and "Mary Ann" are, and "Lead changes" or "Snacks?" is not."""
    first, *later = heading.split() or [""]
    odd = any(word.islower() and first.istitle() for word in later) or bool(re.search(r"[?#%]", heading))
    return not odd and not known(heading)
