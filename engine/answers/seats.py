"""Is a seat favoured? In a game where somebody goes first, seats are counted from that player."""

import polars as pl

from engine.answers import plots
from engine.answers.fairness import favoured_seat
from engine.answers.sections import Behind, Chart, Section
from engine.stats import rates
from engine.stats.source import Source

WON = rates.share("Games won", "game")
LEAD = rates.mean("Lead over the others", "game", signed=True)
_PLACES = ("First", "Second", "Third", "Fourth")


def seats(source: Source) -> Section:
    question, players = "Is a seat favoured?", source.rules.seats
    rows = (
        f"(SELECT game_id, (seat + {players} - coalesce(first, 0)) % {players} AS place, result, lead, drawn "
        "FROM chosen_seats JOIN chosen USING (game_id) WHERE result IS NOT NULL)"
    )
    name = pl.col("_place").replace_strict({at: f"{place} player" for at, place in enumerate(_PLACES)}).alias("Seat")
    behind = Behind(f"SELECT game_id FROM {rows} WHERE place = ? AND result = 'win'", ("_place",))
    wins = rates.tallies(source, f"{rows} WHERE NOT drawn", {"_place": "place"}, "count(*) FILTER (result = 'win')")
    leads = rates.tallies(source, f"{rows} WHERE lead IS NOT NULL", {"_place": "place"}, "sum(lead)")
    charts = []
    if wins.height:
        table = rates.estimated(wins.select(name, pl.all()), WON, lambda row: row["Seat"])
        figure = plots.dots(table, "Seat", WON.label, reference=(1 / players, "An even share"), span=(0, 1))
        charts.append(Chart("seat-wins", "How often does each seat win?", "Draws aside.", figure, table, behind))
    if leads.height:
        table = rates.estimated(leads.select(name, pl.all()), LEAD, lambda row: row["Seat"])
        figure = plots.dots(table, "Seat", LEAD.label, "~g", (0, "Level"))
        caption = "Its score less the others' average."
        behind = Behind(f"SELECT game_id FROM {rows} WHERE place = ? AND lead IS NOT NULL", ("_place",))
        charts.append(Chart("seat-leads", "By how much?", caption, figure, table, behind))
    note = "If the same person is always first, the seat cannot be told from the player: swap seats between games."
    return Section("seats", question, favoured_seat(source).text, (), charts, [note])
