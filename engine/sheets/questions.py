"""What only the user can settle about a sheet."""

from collections.abc import Iterable

from engine.core.errors import Ambiguous, Place
from engine.core.words import listed, quoted
from engine.sheets.tables.finding import Table


class ColumnQuestion(Ambiguous):
    """A table that can be read in several ways, or in one that has to be confirmed."""

    of_column = True

    def __init__(self, table: Table) -> None:
        text = table.doubt
        if table.rivals:
            ways = "; or ".join(table.reading(columns) for columns in (table.columns, *table.rivals[:3]))
            played = table.layout != "scores"
            fix = 'Head the prizes "Card", and each hand like "Red bid"' if played else 'Head each like "Red score"'
            text = f"This table can be read in more than one way: {ways}. {fix}, or choose on the Import page."
        super().__init__(text, table.place)
        self.table = table


class TitleQuestion(Ambiguous):
    """A list of plays in which no title is chosen, and none names a rule set."""

    def __init__(self, titles: Iterable[str], place: Place) -> None:
        names = list(map(quoted, titles))
        some = listed([*names[:8], f"{len(names) - 8} more"] if len(names) > 9 else names)
        fix = f"Choose one with --title {names[0]}, and add --rules freeform or a rule set of your own."
        super().__init__(f"This sheet has plays of {some}, and no title is chosen or names a rule set. {fix}", place)
