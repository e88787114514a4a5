"""The overview's questions: how games ended, which rulings came up, and whether the record is whole."""

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.core.words import count, listed, number
from engine.games.register import game_of
from engine.review.closeness import length_charts
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import tally_measures
from engine.stats.source import Source
from engine.store.listing import Census

_HEADLINES = ("draws", "void_rounds", "ties", "turns", "minutes")
DECIDED = rates.share("Games in which it came up", "game")


def endings(source: Source) -> Section:
    game = game_of(source.rules)
    measures = [measure for key in _HEADLINES for measure in game.measures(source.rules) if measure.key == key]
    found = tally_measures(source, game.summary_table, measures)
    draws, turns, minutes = found["draws"], found["turns"], found["minutes"]
    answer = "No game has a result yet."
    if draws.games:
        answer = f"{round(draws.n - draws.x):,} of {count(draws.games, 'game')} with a result had a winner."
    lengths = [
        f"{number(tally.value)} {unit}" for tally, unit in ((turns, "turns"), (minutes, "minutes")) if tally.games
    ]
    if lengths:
        answer += f" A game took {' and '.join(lengths)} on average."
    notes = (
        [] if minutes.games else ["To see how long games take, add a “minutes” column to the log, or play them here."]
    )
    figures = [Figure.of(measure, found[measure.key]) for measure in measures]
    return Section(
        "endings", "Did games end with a winner, and in good time?", answer, figures, length_charts(source), notes
    )


def _named(labels: list[str]) -> str:
    return f"game{'s' if len(labels) > 1 else ''} {listed(labels)}"


def rulings(source: Source) -> Section:
    question, titles = "Which gaps in the rules came up?", game_of(source.rules).rulings
    note = "A ruling is Facedown's reading where the designer's post is silent or unclear. The Rules page marks each."
    found = source.query(
        """
        SELECT ruling AS _ruling, sum(times) AS Times, count(*) AS x, (SELECT count(*) FROM chosen) AS games,
               min_by(label, game_id, 3) AS _examples
        FROM rulings JOIN chosen USING (game_id) GROUP BY ruling ORDER BY x DESC, Times DESC, ruling
        """
    )
    if found.is_empty():
        return Section("rulings", question, "None: no ruling decided anything in these games.", notes=[note])
    as_tallies = found.select(
        pl.col("_ruling").replace(dict(titles)).alias("Ruling"), pl.all(), n="games", xx="x", xn="x", nn="games"
    ).with_columns(pl.col("_examples").list.join(", ").alias("Example games"))
    table = rates.estimated(
        as_tallies,
        DECIDED,
        lambda row: f"{row['Ruling']}\n{count(row['Times'], 'time')}, as in {_named(row['_examples'])}",
    )
    top = as_tallies.row(0, named=True)
    answer = (
        f"{count(found.height, 'ruling')} decided something. “{top['Ruling']}” came up most: in "
        f"{top['x']:,} of {count(Tally.of(top).games, 'game')}, such as {_named(top['_examples'])}. "
        "Check that it is what you meant."
    )
    chart = Chart(
        "rulings-that-decided",
        "How often did each ruling decide something?",
        "",
        plots.dots(table, "Ruling", DECIDED.label, span=(0, 1)).update_layout(height=115 + 56 * table.height),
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
