"""Is a power favoured, or a seat, or is it who held it? This needs only results, so any design has it."""

from collections.abc import Callable

from engine.answers import each_game
from engine.answers.each_game import WON, Groups
from engine.answers.fairness import PLACES, favoured_power, favoured_seat, powers_of
from engine.answers.finding import Finding
from engine.answers.sections import Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import ACCENT, power_colours
from engine.answers.views import Axis, Rates, Rows, Seen, View
from engine.core.words import count
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

MOST_POWERS, MOST_PLAYERS, MOST_FIGURES = 12, 8, 4
HELD = "(SELECT *, power AS name FROM chosen_seats WHERE result IS NOT NULL AND power IS NOT NULL)"
_NONE = "This needs finished games in which the powers were written down."
# Those who won or lost together did not play against each other.
_MET = f"""(
    WITH placed AS (SELECT game_id, power, result, (result <> 'loss', coalesce(lead, 0)) AS place FROM {HELD})
    SELECT game_id, a.power, b.power AS other, a.place > b.place AS ahead
    FROM placed a JOIN placed b USING (game_id) JOIN chosen USING (game_id)
    WHERE a.power <> b.power AND NOT (together AND a.result = b.result)
)"""


def _most_held(source: Source, column: str, most: int) -> list[str]:
    sql = f"SELECT {column} FROM {HELD} GROUP BY ALL ORDER BY count(*) DESC, {column} LIMIT {most}"
    return sorted(source.query(sql)[column])


def groups(source: Source, rows: str = rates.HOLDERS) -> Groups:
    """The rule set's powers, or else those that the sheets name most."""
    return Groups("Power", rows, power_colours(powers_of(source.rules) or _most_held(source, "power", MOST_POWERS)))


def _wins(source: Source) -> Chart | None:
    return each_game.wins(source, "power-wins", "How often does each power win?", groups(source))


def powers(source: Source, judge: Callable[[Source], Finding] = favoured_power) -> Section:
    question, held = "Is a power favoured?", groups(source)
    if not (wins := _wins(source)):
        return Section("powers", question, _NONE)
    won = {row["Power"]: Tally.counted(row["Count"], row["Of"]) for row in wins.table.to_dicts()}
    figures = [
        Figure.counted(WON._replace(label=f"{power} won"), won.get(power, Tally()), colour)
        for power, colour in (held.colours.items() if len(held.colours) <= MOST_FIGURES else ())
    ]
    capped = f"The {MOST_POWERS} powers held most are shown." if len(held.colours) == MOST_POWERS else ""
    looks = "Among several powers, one will often lead by luck. The answer allows for that, and for who held each."
    charts = [wins, each_game.leads(source, "power-leads", held)]
    return Section.of("powers", question, "", figures, charts, [capped], [looks]).judged(judge(source))


def _who_held(seen: Seen) -> str:
    [(player, power, games, total)] = seen.source.query(
        f"SELECT player, power, count(*) AS games, sum(games) OVER (PARTITION BY power) AS total FROM {HELD} "
        "GROUP BY player, power ORDER BY (games + 1) / (total + 3) DESC, power, player LIMIT 1"
    ).rows()
    held = f"{player} held {power} in {games:,} of its {count(total, 'game')}"
    if 3 * games > 2 * total:
        return f"The two are hard to tell apart. {held}, so deal the powers at random."
    return f"The powers went round the table. At most, {held}."


def _power(source: Source) -> Axis:
    return Axis.of("Power", "power", groups(source).colours, whole=False)


HOLDERS = View(
    "holders", "Match-ups", "Is it the power, or who held it?", _who_held,
    [
        Rates(
            "power-by-player", "Who won with which power?", Rows(lambda _: HELD, every_game=True), WON,
            lambda source: Axis.of("Player", "player", _most_held(source, "player", MOST_PLAYERS)), _power, "heat",
            f"A strong row is a player, and a strong column a power. Up to {MOST_PLAYERS} players are shown.",
        ),
        Rates(
            "match-ups", "Does one power beat another?", Rows(lambda _: _MET, every_game=True),
            rates.share("Ended ahead", "game", "count_if(ahead)"),
            _power, lambda source: _power(source)._replace(name="Against", sql="other"), "heat",
            "Games in which the row's power ended ahead of the column's.",
        ),
    ],
    _NONE,
)  # fmt: skip


def _places(source: Source) -> Groups:
    """In a game where somebody goes first, seats are counted from that player."""
    most, names = source.rules.seats, [f"{nth.capitalize()} player" for nth in PLACES]
    place = f"(seat + {most} - coalesce(first, 0)) % {most} + 1"
    rows = f"(SELECT game_id, {names}[{place}] AS name, result, lead FROM {rates.CONTESTS} JOIN chosen USING (game_id))"
    return Groups("Seat", rows, dict.fromkeys(names, ACCENT))


def _seat_wins(source: Source) -> Chart | None:
    return each_game.wins(source, "seat-wins", "How often does each seat win?", _places(source))


SEATS = View(
    "seats", "Seats", "Is a seat favoured?", lambda seen: favoured_seat(seen.source),
    [_seat_wins, lambda source: each_game.leads(source, "seat-leads", _places(source))], "",
    details=["If the same person is always first, the seat cannot be told from the player: swap seats between games."],
)  # fmt: skip
TABS = (Tab("powers", "Wins", powers), HOLDERS.tab)
MINIATURE, SEATS_IN_SMALL = Miniature("powers", "powers", _wins), Miniature("powers", "seats", _seat_wins)
