"""The overview's questions: how games ended, which rulings came up, and whether the record is whole."""

import polars as pl

from engine.core import plots, rates
from engine.core.answers import Behind, Chart, Figure, Section
from engine.core.intervals import Tally
from engine.core.measures import measures_of, tally_measures
from engine.core.source import Source
from engine.core.words import count, number
from engine.games import game_of
from engine.store.listing import Census

_HEADLINES = ("draws", "void_rounds", "ties", "turns", "minutes")
DECIDED = rates.share("Games in which it came up", "game")


def endings(source: Source) -> Section:
    game = game_of(source.rules)
    measures = [measure for key in _HEADLINES for measure in measures_of(game, source.rules) if measure.key == key]
    found = tally_measures(source, game, measures)
    draws, turns, minutes = found["draws"], found["turns"], found["minutes"]
    answer = "No game has a result yet."
    if draws.games:
        answer = f"{round(draws.n - draws.x):,} of {count(draws.games, 'game')} with a result had a winner."
    lengths = [
        f"{number(tally.value)} {unit}" for tally, unit in ((turns, "turns"), (minutes, "minutes")) if tally.games
    ]
    if lengths:
        answer += f" A game took {' and '.join(lengths)} on average."
    charts = [
        *_lengths(source, "Turns", "turns", "NOT stated"),
        *_lengths(source, "Minutes", "round(minutes)::INTEGER"),
    ]
    notes = (
        [] if minutes.games else ["To see how long games take, add a “minutes” column to the log, or play them here."]
    )
    figures = [Figure.of(measure, found[measure.key]) for measure in measures]
    return Section("endings", "Did games end with a winner, and in good time?", answer, figures, charts, notes)


def _lengths(source: Source, name: str, length: str, where: str = "true") -> list[Chart]:
    """A chart of how long finished games were, unless they were all alike."""
    rows = f"chosen WHERE finished AND {where} AND {length} IS NOT NULL"
    found = source.query(f"SELECT {length} AS {name}, count(*) AS Games FROM {rows} GROUP BY ALL ORDER BY ALL")
    if found.height < 2:
        return []
    shortest, longest = found[name][0], found[name][-1]
    width = (longest - shortest) // 14 + 1
    spans = []
    for low in range(shortest, longest + 1, width):
        high = low + width - 1
        games = int(found.filter(pl.col(name).is_between(low, high))["Games"].sum())
        spans.append((f"{low}–{high}" if width > 1 else str(low), games, low, high))
    table = rates.with_hover(
        pl.DataFrame(spans, [name, "Games", "_low", "_high"], orient="row"),
        lambda row: f"{row[name]} {name.lower()}\n{count(row['Games'], 'game')}",
    )
    behind = Behind(f"SELECT game_id FROM {rows} AND {length} BETWEEN ? AND ?", ("_low", "_high"))
    title = f"How many {name.lower()} did games take?"
    return [Chart(f"game-{name.lower()}", title, "Finished games.", plots.bars(table, name, "Games"), table, behind)]


def rulings(source: Source) -> Section:
    question, titles = "Which gaps in the rules came up?", game_of(source.rules).rulings
    note = "A ruling is Facedown's reading where the designer's post is silent or unclear. The Rules page marks each."
    found = source.query(
        """
        SELECT ruling AS _ruling, sum(times) AS Times, count(*) AS x, (SELECT count(*) FROM chosen) AS games,
               array_to_string(min_by(label, game_id, 3), ', ') AS "Example games"
        FROM rulings JOIN chosen USING (game_id) GROUP BY ruling ORDER BY x DESC, Times DESC, ruling
        """
    )
    if found.is_empty():
        return Section("rulings", question, "None: no ruling decided anything in these games.", notes=[note])
    as_tallies = found.select(
        pl.col("_ruling").replace(dict(titles)).alias("Ruling"), pl.all(), n="games", xx="x", xn="x", nn="games"
    )
    table = rates.estimated(
        as_tallies,
        DECIDED,
        lambda row: f"{row['Ruling']}\n{count(row['Times'], 'time')}, as in game {row['Example games']}",
    )
    top = as_tallies.row(0, named=True)
    answer = (
        f"{count(found.height, 'ruling')} decided something. “{top['Ruling']}” came up most: in "
        f"{top['x']:,} of {count(Tally.of(top).games, 'game')}, such as game {top['Example games']}. "
        "Check that it is what you meant."
    )
    chart = Chart(
        "rulings-that-decided",
        "How often did each ruling decide something?",
        "",
        plots.dots(table, "Ruling", DECIDED.label, span=(0, 1)),
        table,
        Behind("SELECT game_id FROM rulings WHERE ruling = ?", ("_ruling",)),
    )
    return Section("rulings", question, answer, (), [chart], [note])


def record(census: Census, skipped: int, refused: int) -> Section:
    """`skipped` and `refused` count games in the files that these games came from."""
    unfinished = census.games - census.finished
    gaps = [
        f"{count(refused, 'game')} in their files {'was' if refused == 1 else 'were'} refused" if refused else "",
        f"{unfinished:,} {'is' if unfinished == 1 else 'are'} unfinished" if unfinished else "",
    ]
    gap = " and ".join(filter(None, gaps))
    stored = f"{count(census.games, 'game')} {'is' if census.games == 1 else 'are'} in"
    figures = [
        Figure(
            "Games in", f"{census.games:,}", f"{census.with_bots:,} with a bot" if census.with_bots else "all by people"
        ),
        Figure("Unfinished", f"{unfinished:,}", "kept as far as they go"),
        Figure("Skipped", f"{skipped:,}", "stored before"),
        Figure("Refused", f"{refused:,}", "mend them on the Import page" if refused else "by the referee"),
    ]
    answer = f"Not quite: {stored}, but {gap}." if gap else f"Yes: {stored}, and none was refused or left unfinished."
    return Section("record", "Is the record complete?", answer, figures)
