"""Is a seat favoured? In a game where somebody goes first, seats are counted from that player."""

from engine.answers import each_game
from engine.answers.fairness import favoured_seat
from engine.answers.sections import Chart, Miniature, Section, Tab
from engine.answers.theme import ACCENT
from engine.stats.source import Source

_PLACES = [f"{nth} player" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")]


def _places(source: Source) -> each_game.Groups:
    most = source.rules.seats
    place = f"(seat + {most} - coalesce(first, 0)) % {most} + 1"
    rows = f"(SELECT game_id, {_PLACES}[{place}] AS name, result, lead FROM chosen_seats JOIN chosen USING (game_id))"
    return each_game.Groups("Seat", rows, dict.fromkeys(_PLACES, ACCENT))


def _wins(source: Source) -> Chart | None:
    return each_game.wins(source, "seat-wins", "How often does each seat win?", _places(source))


def seats(source: Source) -> Section:
    charts = [_wins(source), each_game.leads(source, "seat-leads", _places(source))]
    note = "If the same person is always first, the seat cannot be told from the player: swap seats between games."
    return Section.judged("seats", "Is a seat favoured?", favoured_seat(source), (), charts, details=[note])


TAB = Tab("seats", "Seats", seats, ("seat-wins", "seat-leads"))
MINIATURE = Miniature("powers", _wins)
