"""Knowing a table again by its header, whoever plays."""

import json
import re
from collections.abc import Collection, Sequence

from engine.sheets.columns.meanings import Column
from engine.sheets.columns.vocabulary import known
from engine.sheets.hints import Meanings
from engine.sheets.reading import Table


def adapted(table: Table, meanings: Meanings, regulars: Collection[str]) -> list[Column] | None:
    """The columns that were set for this header with other names in it. `regulars` are known players, folded."""
    for signature, columns in reversed(list(meanings.items())):
        old = json.loads(signature)
        if found := _renamed(table.header, old, columns):
            names = {column.owner.casefold() for column in found if column.owner}
            # "No, Red, Blue" says too little to be taken for "No, Width, Height".
            words = {cell.replace(column.owner.casefold(), "") for cell, column in zip(old, columns, strict=False)}
            familiar = {*regulars, *(column.owner.casefold() for column in columns)}
            if len(words - {""}) > 1 or names & familiar:
                return found
    return None


def _renamed(header: Sequence[str], old: Sequence[str], columns: Sequence[Column]) -> list[Column] | None:
    """Every heading must be one from before, or a player's from before with another name. Each player needs all."""
    shared, patterns = dict[str, list[Column]](), {}
    for cell, column in zip(old, columns, strict=False):
        ahead, name, behind = cell.rpartition(column.owner.casefold()) if column.owner else ("", "", "")
        if name and column.meaning != "symbols":
            patterns[ahead, behind] = column
        else:
            shared.setdefault(cell, []).append(column)
    longest_first = sorted(patterns, key=lambda parts: -len("".join(parts)))
    found, owned = [], dict[str, list[tuple[str, str]]]()
    for cell in header:
        if shared.get(cell.casefold()):
            found.append(shared[cell.casefold()].pop(0))
            continue
        for ahead, behind in longest_first:
            match = re.fullmatch(f"{re.escape(ahead)}(.+){re.escape(behind)}", cell, re.IGNORECASE)
            if match and not known(match[1]):
                found.append(patterns[ahead, behind]._replace(owner=match[1]))
                owned.setdefault(match[1].casefold(), []).append((ahead, behind))
                break
        else:
            return None
    # Where a name alone heads a player's only column, one more column could hold anything.
    more = longest_first == [("", "")] and len(header) > len(old)
    even = all(sorted(own) == sorted(patterns) for own in owned.values())
    return found if len(owned) > 1 and even and not more and not any(shared.values()) else None
