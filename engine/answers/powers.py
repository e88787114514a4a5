"""Is a power favoured, or a seat, or is it who held it? This needs only results, so any design has it."""

from engine.answers.fairness import PLACES, favoured_power, favoured_seat, powers_of
from engine.answers.sections import Figure
from engine.answers.theme import power_colours
from engine.answers.views import SEATS, WON, Axis, Rates, Seen, View, leads, players, wins
from engine.core.words import count
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.rates import Rows
from engine.stats.source import Source

MOST_POWERS, MOST_FIGURES = 12, 3
HELD = SEATS.where("power IS NOT NULL")
_ONCE_A_TEAM = Rows(f"(SELECT *, name AS power FROM {rates.HOLDERS})", every_game=True)
_NONE = "This needs finished games in which the powers were written down."
_PLACED = Rows(f"(FROM {rates.CONTESTS} JOIN chosen USING (game_id))", every_game=True)
# Those who won or lost together did not play against each other.
_MET = """(
    WITH placed AS (
        SELECT game_id, {0}, result, together, (result <> 'loss', if(result = 'loss', coalesce(lead, 0), 0)) AS place
        FROM chosen_seats JOIN chosen USING (game_id) WHERE result IS NOT NULL AND {1}
    )
    SELECT game_id, a.{0}, b.{0} AS other, bool_or(a.place > b.place) AS ahead
    FROM placed a JOIN placed b USING (game_id)
    WHERE a.{0} <> b.{0} AND NOT (a.together AND a.result = b.result) GROUP BY ALL
)"""


def pairings(key: str, title: str, among: Axis, test: str = "true") -> Rates:
    """Between two who both lost, the score decides. `test` is SQL for the seats that are worth pairing."""
    return Rates(
        key, title, Rows(_MET.format(among.sql, test), every_game=True),
        rates.share("Ended ahead", "game", "count_if(ahead)"), among, among._replace(name="Against", sql="other"),
        "heat", "Games in which the row ended ahead of the column.",
    )  # fmt: skip


def power_axis(source: Source) -> Axis:
    """The rule set's powers, or else those that the sheets name most."""
    most = f"SELECT power FROM {HELD.sql(source)} GROUP BY ALL ORDER BY count(*) DESC, power LIMIT {MOST_POWERS + 1}"
    names = powers_of(source.rules) or source.query(most)["power"].to_list()
    note = f"The {MOST_POWERS} powers held most are shown." * (len(names) > MOST_POWERS)
    colours = power_colours(powers_of(source.rules) or sorted(names[:MOST_POWERS]))
    return Axis.of("Power", "power", colours, whole=False)._replace(colours=colours, note=note)


def _won(seen: Seen) -> list[Figure]:
    colours = power_axis(seen.source).colours
    won = {name: Tally.counted(x, n) for name, x, n in seen.table.select("Power", "Count", "Of").rows()}
    tiles = [Figure.of(WON._replace(label=f"{name} won"), won.get(name, Tally()), colours[name]) for name in colours]
    return tiles if len(tiles) <= MOST_FIGURES else []


def _who_held(seen: Seen) -> str:
    [(player, power, games, total)] = seen.source.query(
        f"""
        WITH held AS (FROM {HELD.sql(seen.source)}) SELECT player, power, count(*) AS games, total
        FROM held JOIN (SELECT power, count(DISTINCT game_id) AS total FROM held GROUP BY ALL) USING (power)
        GROUP BY player, power, total ORDER BY (games + 1) / (total + 3) DESC, power, player LIMIT 1
        """
    ).rows()
    held = f"{player} held {power} in {games:,} of its {count(total, 'game')}"
    if 3 * games > 2 * total:
        return f"The two are hard to tell apart. {held}, so deal the powers at random."
    return f"The powers went round the table. At most, {held}."


def _place(source: Source) -> Axis:
    seats = source.rules.seats
    return Axis("Seat", f"(seat + {seats} - coalesce(first, 0)) % {seats}", lambda place: PLACES[place].capitalize())


WINS = View(
    "powers", "Wins", "Is a power favoured?", lambda seen: favoured_power(seen.source),
    [
        wins("power-wins", "How often does each power win?", _ONCE_A_TEAM, power_axis),
        leads("power-leads", _ONCE_A_TEAM, power_axis),
    ],
    _NONE, [_won], small=True,
    details=["Among several powers, one will often lead by luck. The answer allows for that, and for who held each."],
)  # fmt: skip
HOLDERS = View(
    "holders", "Match-ups", "Is it the power, or who held it?", _who_held,
    [
        Rates(
            "power-by-player", "Who won with which power?", HELD, WON, players, power_axis, "heat",
            "A strong row is a player, and a strong column a power.",
        ),
        lambda source: pairings("match-ups", "Does one power beat another?", power_axis(source))(source),
    ],
    _NONE,
)  # fmt: skip
BY_SEAT = View(
    "seats", "Seats", "Is a seat favoured?", lambda seen: favoured_seat(seen.source),
    [wins("seat-wins", "How often does each seat win?", _PLACED, _place), leads("seat-leads", _PLACED, _place)], "",
    notes=["Where somebody goes first, the seats are counted from that player."], small=True,
    details=["If the same person is always first, the seat cannot be told from the player: swap seats between games."],
)  # fmt: skip
