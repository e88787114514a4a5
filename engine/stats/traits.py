"""Ways in which one player's play can differ from another's."""

from typing import NamedTuple

from engine.stats.measures import Measure


class Trait(NamedTuple):
    """`more` finishes the sentence "Red … than Blue"."""

    title: str
    measure: Measure
    more: str


class Style(NamedTuple):
    """`rows` is SQL with a row for each `game_id` and `seat`, on which the traits' measures are taken.

    It reads no game whose id is below `{first}`.
    """

    question: str
    rows: str
    traits: list[Trait]
    note: str = ""
