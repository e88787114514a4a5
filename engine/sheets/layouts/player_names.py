"""Players' names across a file: spellings that are one name, and names that only nearly are."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations

from engine.core.words import quoted
from engine.sheets.reading import Reading
from engine.table.log import Remark

_MOST_COMPARED = 60


def spell_alike(reading: Reading) -> None:
    """Spaces and letter case do not tell players apart. Names that only nearly match stay two: only the user knows."""
    drafts = [draft for draft in reading.drafts if not draft.table.exported]
    typed, usual = Counter([row.player for draft in drafts for row in draft.rows]), dict[str, str]()
    for name, _ in typed.most_common():
        usual.setdefault(" ".join(name.casefold().split()), " ".join(name.split()))
    others = {name: best for name in typed if (best := usual[" ".join(name.casefold().split())]) != name}
    for draft in drafts if others else ():
        draft.rows = [row._replace(player=others[row.player]) if row.player in others else row for row in draft.rows]
    for common, rare in combinations([*filter(None, usual.values())][:_MOST_COMPARED], 2):
        if _are_near(_letters(common), _letters(rare)):
            place = next(row.place for draft in drafts for row in draft.rows if row.player == rare)
            text = f"{quoted(rare)} is nearly {quoted(common)}, and is taken as another player."
            reading.remarks.append(Remark(place, f"{text} If they are one, spell them alike.", True))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def _are_near(one: str, other: str) -> bool:
    if not one or re.findall(r"\d", one) != re.findall(r"\d", other):
        return False
    swapped = len(one) > 2 and one[0] == other[:1] and sorted(one) == sorted(other)
    return (
        one == other
        or swapped
        or ((one[-1] == other[-1:] or len(one) != len(other)) and SequenceMatcher(None, one, other).ratio() > 0.85)
    )
