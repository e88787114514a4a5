"""The overview: figures against their aims, the views in small, endings, rulings, and whether the record is whole."""

from collections.abc import Iterator, Sequence
from itertools import islice

import polars as pl

from engine.answers import dot_plots, each_game, plots, seats
from engine.answers.each_game import Amount
from engine.answers.finding import Finding
from engine.answers.sections import Behind, Chart, Figure, Section, Tab, Target
from engine.answers.theme import ACCENT, AMBER, GREY
from engine.core.words import count, listed, number
from engine.games.register import game_of
from engine.review.game import closeness
from engine.review.overview import aimed_measures
from engine.review.players import who_wins
from engine.stats import rates
from engine.stats.aims import Gauge
from engine.stats.intervals import Estimate
from engine.stats.measures import DRAWS, MINUTES, TURNS, Gap, tally_measures
from engine.stats.source import Source
from engine.store.listing import Census

MOST_FIGURES, MOST_MINIATURES = 4, 3
_GAMES_FOR_A_GAP = 50
DECIDED = rates.share("Games in which it came up", "game")
_LENGTHS = {
    MINUTES: Amount(
        "minutes", "How many minutes did games take?", "Minutes", "CASE WHEN finished THEN minutes END", from_zero=False
    ),
    TURNS: Amount(
        "length",
        "How many turns did games take?",
        "Turns",
        "CASE WHEN finished AND NOT stated THEN nullif(turns, 0) END",
        from_zero=False,
    ),
}


def against_aim(gauge: Gauge, finding: Finding | None = None) -> Figure:
    """Its sign says where the range that is drawn lies, and is a cross only where the finding is clear."""
    measure, aim, value = gauge.measure, gauge.aim, gauge.value or 0
    figure = Figure(measure.label, gauge.shown, gauge.detail)
    if not aim:
        return figure
    span = (
        gauge.estimate._replace(value=value) if gauge.estimate and not gauge.certain else Estimate(value, value, value)
    )
    top = 1.15 * max(span.high, *(end for end, _ in aim.ends(measure)), 1e-9)
    top = min(top, 1) if measure.share else top
    sure = gauge.standing == "off" and (finding is None or finding.strength == "clear")
    return figure._replace(
        span=Estimate(*(min(max(end / top, 0), 1) for end in span)),
        aim=Target(
            max(aim.low / top, 0),
            min(aim.high / top, 1),
            f"{'Your aim' if aim.own else 'Usual aim'}: {aim.span(measure)}",
            "missed" if sure else gauge.standing,
        ),
    )


def against_aims(source: Source, found: Sequence[Finding]) -> list[Figure]:
    """A few figures: what the change was meant to move, what stands out, the designer's aims, then the usual ones."""
    judged = {finding.measure.key: finding for finding in reversed(found) if finding.measure}

    def order(gauge: Gauge) -> tuple[bool, ...]:
        finding = judged.get(gauge.measure.key)
        quiet = not finding or finding.strength == "none"
        own = bool(gauge.aim and gauge.aim.own)
        unwatched = gauge.measure.key != source.rules.notes.watch
        return (
            unwatched,
            quiet,
            not own,
            bool(gauge.certain),
            isinstance(gauge.measure, Gap),
            not gauge.aim,
            gauge.measure.key != MINUTES.key,
        )

    def telling(gauge: Gauge) -> bool:
        """Among a few games, luck alone opens a wide gap between the best power or seat and the worst."""
        vague = isinstance(gauge.measure, Gap) and not gauge.certain and not (gauge.estimate and gauge.estimate.low)
        return gauge.value is not None and gauge.games > 0 and not (vague and gauge.games < _GAMES_FOR_A_GAP)

    gauges = sorted(filter(telling, aimed_measures.from_games(source).values()), key=order)
    return [against_aim(gauge, judged.get(gauge.measure.key)) for gauge in gauges[:MOST_FIGURES]]


def miniatures(source: Source) -> list[tuple[str, Chart]]:
    """Each with its page. Where the games cannot fill a view, one that needs only results stands in."""

    def drawn() -> Iterator[tuple[str, Chart]]:
        own = game_of(source.rules).pages.miniatures(source.rules)
        for page, draw in (*own, closeness.MINIATURE, who_wins.MINIATURE, seats.MINIATURE):
            if (chart := draw(source)) and chart.figure:
                plots.small(chart.figure)
                yield page, chart

    return list(islice(drawn(), MOST_MINIATURES))


def _results(source: Source) -> Chart | None:
    ending = "CASE WHEN NOT finished THEN 'Unfinished' WHEN NOT scored THEN 'No result' WHEN drawn THEN 'Drawn' "
    ending += "ELSE 'Won' END"
    found = source.query(
        f"SELECT {ending} AS Ending, count(*) AS Games FROM chosen GROUP BY ALL ORDER BY Games DESC, Ending"
    )
    if found.height < 2 and "Drawn" not in found["Ending"]:
        return None
    shade = pl.col("Ending").replace_strict({"Won": ACCENT, "Drawn": AMBER}, default=GREY)
    table = rates.with_hover(
        found.with_columns(_colour=shade), lambda row: f"{row['Ending']}\n{count(row['Games'], 'game')}"
    )
    behind = Behind(f"SELECT game_id FROM chosen WHERE {ending} = ?", ("Ending",))
    return Chart("results", "How did they end?", "", plots.bars(table, "Ending", "Games", across=True), table, behind)


def endings(source: Source) -> Section:
    rules = source.rules
    found = tally_measures(source, game_of(rules).summary_table, [DRAWS, *_LENGTHS])
    draws, answer = found[DRAWS.key], "No game has a result yet."
    if draws.games:
        answer = f"{round(draws.n - draws.x):,} of {count(draws.games, 'game')} with a result had a winner."
    known = [measure for measure in _LENGTHS if found[measure.key].games]
    if known:
        answer += f" A game took {listed(f'{number(found[m.key].value)} {m.key}' for m in known)} on average."
    entries = aimed_measures.measures_of(rules)
    charts = [_results(source)] + [
        each_game.distribution(source, _LENGTHS[measure], aim=each_game.band(rules, entries[measure.key]))
        for measure in known
        if not entries[measure.key].certain
    ]
    untimed = (
        "" if MINUTES in known else "To see how long games take, add a “minutes” column to the log, or play them here."
    )
    figures = [Figure.of(measure, found[measure.key]) for measure in (DRAWS, *known)]
    return Section.of("endings", "Did games end with a winner, and in good time?", answer, figures, charts, [untimed])


def rulings(source: Source) -> Section:
    question, titles = "Which gaps in the rules came up?", game_of(source.rules).rulings
    note = "A ruling is Facedown's reading where the designer's post is silent or unclear. The Rules page marks each."
    found = source.query(
        """
        SELECT ruling AS _ruling, sum(times) AS Times, count(*) AS x, (SELECT count(*) FROM chosen) AS games,
               min(game_id, 3) AS _examples
        FROM rulings JOIN chosen USING (game_id) GROUP BY ruling ORDER BY x DESC, Times DESC, ruling
        """
    )
    if found.is_empty():
        return Section("rulings", question, "None: no ruling decided anything in these games.", notes=[note])
    names = each_game.game_names(source, set(found["_examples"].explode()))
    examples = pl.Series("Example games", [listed(names[game] for game in games) for games in found["_examples"]])
    as_tallies = found.select(
        pl.col("_ruling").replace(dict(titles)).alias("Ruling"),
        pl.all(),
        examples,
        n="games",
        xx="x",
        xn="x",
        nn="games",
    )
    table = rates.estimated(
        as_tallies, DECIDED, lambda row: f"{row['Ruling']}\n{count(row['Times'], 'time')}, as in {row['Example games']}"
    )
    top = as_tallies.row(0, named=True)
    answer = (
        f"“{top['Ruling']}” came up most: in {top['x']:,} of {count(top['games'], 'game')}. "
        f"Check that it is what you meant, in {top['Example games']}."
    )
    figure = plots.dots(table, "Ruling", DECIDED.label, span=(0, 1))
    if each_game.few(source):
        figure = dot_plots.counted_records(table, "Ruling", {"win": "Came up", "loss": "Did not"})
    chart = Chart(
        "rulings-that-decided",
        "In how many games did each ruling decide something?",
        "",
        figure.update_layout(height=100 + 60 * table.height),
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


ENDINGS = Tab("endings", "Endings", endings, ("results", "minutes", "length"))
RULINGS = Tab("rulings", "Rulings", rulings, ("rulings-that-decided",))
