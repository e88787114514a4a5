"""How the players differ in the way that they play. Each game says what to look at."""

from functools import partial
from itertools import permutations
from typing import NamedTuple

import polars as pl

from engine.answers.views import Rates, Seen, View, players
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.measures import Measure
from engine.stats.rates import Rows


class Trait(NamedTuple):
    """`more` finishes the sentence "Red … than Blue"."""

    title: str
    measure: Measure
    more: str


def _answer(traits: dict[str, Trait], seen: Seen) -> str:
    """The gap that is widest beside its two ranges. Being the widest of many, it must clear them well."""
    pairs = [
        (traits[key], a, b)
        for key, table in seen.tables.items()
        for enough in [table.filter(pl.col("Games") >= FEWEST_GAMES)]
        for a, b in permutations(enough.select("Player", traits[key].measure.label, "Low", "High").rows(), 2)
    ]
    gaps = [((a[1] - b[1]) / max(a[1] - a[2] + b[3] - b[1], 1e-9), trait, a, b) for trait, a, b in pairs if a[1] > b[1]]
    if not gaps:
        few = f"Comparing styles takes two players with {FEWEST_GAMES} games each. Here is what they did so far."
        return "The players play alike so far." if pairs else few
    clearance, trait, (one, more, *_), (other, less, *_) = max(gaps, key=lambda gap: gap[0])
    gap = f"{one} {trait.more} than {other}, {trait.measure.shown(more)} against {trait.measure.shown(less)}"
    if clearance > 1.5:
        return f"The clearest difference: {gap}."
    return f"No difference in style is clear yet. The nearest to one: {gap}, which may be chance."


def style(question: str, rows: Rows, traits: list[Trait], *notes: str) -> View:
    keyed, seated = {f"style-{at}": trait for at, trait in enumerate(traits)}, rows._replace(own=False, seated=True)
    charts = [Rates(key, one.title, seated, one.measure, players, None, "means") for key, one in keyed.items()]
    none = "These games record no moves."
    return View("style", "Style", question, partial(_answer, keyed), charts, none, notes=notes)
