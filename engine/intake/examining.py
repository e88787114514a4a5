"""A file's way in, up to the store: opened, read, refereed, held against the ledger, and weighed for sureness."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from duckdb import DuckDBPyConnection as Connection

from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.register import game_of
from engine.intake import bulk
from engine.intake.checking import sureness
from engine.intake.checking.refereeing import UNRULED, fitting
from engine.intake.choices import Choices
from engine.intake.opening import opened
from engine.intake.repeats import remembering
from engine.intake.repeats.ledger import Ledger
from engine.intake.repeats.matching import mends
from engine.rulesets.catalogue import is_built_in
from engine.store.database import Store
from engine.store.ledger import listings

FIRST_GAMES = 5


class Examined:
    """What an import would do. `choices` are the user's, with all that is remembered."""

    def __init__(
        self,
        store: Store,
        file: str,
        content: bytes,
        given: Choices,
        progress: Callable[[float], object] = lambda share: None,
    ) -> None:
        self.source = source = opened(store, file, content, given)
        self.choices, recalled = source.choices, source.recalled
        self.checked = bulk.judge(source, content) or source.checked(progress)
        regulars = self._weigh(store)
        if any(fate.verdict.quick and fate.stored and fate.status != "same" for fate in self.ledger.fates):
            # A correction needs the steps that the quick way leaves out.
            self.checked = source.checked(progress)
            self._weigh(store)
        self.reading, self.verdicts = self.checked.reading, self.checked.verdicts
        doubts = sureness.doubts(self.reading, self.verdicts, regulars, recalled.continues)
        self.doubts = [doubt for doubt in doubts if doubt.kind not in recalled.confirmed]
        self.unruled = [verdict for verdict in self.verdicts if verdict.why == UNRULED]
        self.used = {verdict.rules for verdict in self.verdicts if verdict.rules}
        self.remembered = remembering.in_words(recalled, self.reading.tables, self.used)

    def _weigh(self, store: Store) -> set[str]:
        """Returns the names of the stored players, folded."""
        with store.read() as con:
            self.ledger, self.seen = (
                Ledger(con, self.checked.verdicts, self.choices, self.source.recalled.known),
                stamp(con),
            )
            return {name.casefold() for (name,) in con.execute("SELECT name FROM players").fetchall()}

    @cached_property
    def fitting(self) -> list[Rules]:
        """The rule sets that its results could be of, where nothing says which. The designer's own come first."""
        found = fitting(self.source.book.rule_sets.values(), (verdict.draft for verdict in self.unruled))
        families = {rules.name.partition("-")[0]: rules for rules in reversed(found) if is_built_in(rules)}
        return [*(r for r in reversed(found) if not is_built_in(r)), *(r for r in found if r in families.values())]

    @property
    def sentences(self) -> list[str]:
        """Of the first games, those that would be stored before the others."""
        fates = sorted((fate for fate in self.ledger.fates if fate.verdict.record), key=lambda f: f.status == "same")
        return [sureness.told(fate.verdict) for fate in fates[:FIRST_GAMES]]

    @property
    def unused(self) -> list[str]:
        return list(dict.fromkeys(heading for table in self.reading.tables if table.layout for heading in table.unused))

    @property
    def summary(self) -> str:
        """Such as "5 new, 2 changed (Red → Rose), 31 the same, 1 no longer in the sheet"."""
        counts, fates = self.ledger.counts(), self.ledger.fates
        changed = (mends(f.row.entry, f.entry) for f in fates if f.status == "changed" and f.row and f.entry)
        made = [f"{was} → {now}" for (was, now), _ in Counter(m for own in changed for m in sorted(own)).most_common(3)]
        said = {
            "new": counts["new"],
            f"changed ({', '.join(made)})" if made else "changed": counts["changed"],
            "the same": counts["same"],
            "no longer in the sheet": len(self.ledger.gone),
            "to decide": counts["asked"],
            "refused": counts["refused"],
        }
        return ", ".join(f"{games:,} {what}" for what, games in said.items() if games)

    @property
    def gone(self) -> str:
        labels = [row.label for row in self.ledger.gone]
        some = listed([*labels[:20], f"{len(labels) - 20:,} more"] if labels[21:] else labels)
        return some and f"No longer in the sheet, and still stored: {'games' if labels[1:] else 'game'} {some}."

    @property
    def needs_no_referee(self) -> bool:
        """Whether most games meet a refusal that a design with no referee might not make."""
        refused = [fate.verdict for fate in self.ledger.fates if fate.status == "refused"]
        refereed = [one for one in refused if one.rules is None or game_of(one.rules).refereed]
        return 2 * sum(not any(problem.of_column for problem in one.problems) for one in refereed) > len(self.verdicts)


def stamp(con: Connection) -> object:
    """Changes whenever an import is made or undone."""
    return listings.size(con), con.execute("SELECT count(deleted_at) FROM imports").fetchall()
