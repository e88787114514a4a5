"""Games of invitations, with the person as the unit: one keen visitor's thirty games are not thirty opinions."""

from collections.abc import Iterable, Mapping

from duckdb import DuckDBPyConnection as Connection

from engine.core.words import count
from engine.stats.aims import Gauge
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import MINUTES, Measure
from engine.stats.movement import Person
from engine.stats.source import Source
from engine.store.selection import Filter

_VISITS = "SELECT game_id, player_id FROM {} JOIN seats USING (game_id) WHERE origin = 'invitation' AND seat = 0"


class ByVisitor(Measure):
    def detail(self, tally: Tally, span: tuple[float, float] | None = None) -> str:
        estimate = self.estimate(tally, span)
        likely = f"; likely {self.ends(estimate)}" if estimate and estimate.low < estimate.high else ""
        return f"over {count(tally.games, 'visitor')}{likely}"


def on_both_sides(con: Connection, a: Filter, b: Filter) -> frozenset[int]:
    """The visitors who played both rule sets, if they are enough for a verdict."""
    (ours, ours_with), (theirs, theirs_with) = a.sql(), b.sql()
    played = f"SELECT player_id FROM ({_VISITS.format('games')} AND left_out IS NULL AND {{}})"
    both = con.execute(f"{played.format(ours)} INTERSECT {played.format(theirs)}", [*ours_with, *theirs_with])
    found = frozenset(player for (player,) in both.fetchall())
    return found if a.rules != b.rules and len(found) >= FEWEST_GAMES else frozenset()


def everybody(source: Source) -> frozenset[int]:
    """The visitors, if all the games are theirs."""
    if source.query("SELECT 1 FROM chosen WHERE origin <> 'invitation' LIMIT 1").height:
        return frozenset()
    return frozenset(source.query(_VISITS.format("chosen"))["player_id"])


def each(source: Source, measure: Measure, visitors: Iterable[int]) -> dict[int, Person]:
    """Minutes on a page say nothing of a table's, but one version's can be set beside the other's."""
    measure = measure._replace(n="finished") if measure.key == MINUTES.key else measure
    found = source.query(
        f"SELECT player_id, sum(x) / sum(n), sum(n) FROM ({measure.each_game(source)}) "
        f"JOIN ({_VISITS.format('chosen')}) USING (game_id) "
        "WHERE x IS NOT NULL AND n > 0 AND list_contains(?, player_id) GROUP BY ALL",
        list(visitors),
    )
    return {player: Person(value, n) for player, value, n in found.rows()}


def gauge(pooled: Gauge, people: Mapping[int, Person]) -> Gauge:
    """Each visitor weighs the same, however many games they played."""
    n = min((person.n for person in people.values()), default=0)
    tallies = (Tally(1, n * value, n, (n * value) ** 2, n * n * value, n * n) for value, _ in people.values())
    return Gauge.of(ByVisitor(*pooled.measure), sum(tallies, Tally()), aim=pooled.aim)
