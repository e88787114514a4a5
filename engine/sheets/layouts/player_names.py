"""Players' names across a file: spellings that are one name, and names that only nearly are."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import combinations

from engine.core.errors import Place
from engine.core.words import quoted
from engine.table.log import Remark

_MOST_COMPARED = 60


def usual_spellings(typed: Counter[str]) -> dict[str, str]:
    """Spaces and letter case do not tell players apart. The spelling used most stands for the others."""
    usual: dict[str, str] = {}
    for name, _ in typed.most_common():
        usual.setdefault(" ".join(name.casefold().split()), " ".join(name.split()))
    return {name: best for name in typed if (best := usual[" ".join(name.casefold().split())]) != name}


def near_matches(typed: Counter[str], place: Callable[[str], Place]) -> Iterator[Remark]:
    """They stay two players, since only the user knows."""
    names = [name for name, _ in typed.most_common(_MOST_COMPARED) if name]
    for common, rare in combinations(names, 2):
        if _are_near(_letters(common), _letters(rare)):
            text = f"{quoted(rare)} is nearly {quoted(common)}, and is taken as another player."
            yield Remark(place(rare), f"{text} If they are one, spell them alike.", True)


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
