"""The overview: figures against their aims, the views in small, endings, rulings, and whether the record is whole."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from engine.answers import each_game, plots
from engine.answers.each_game import Amount
from engine.answers.finding import Finding, examples
from engine.answers.sections import VIEWS, Chart, Figure, Section, Tab, Target
from engine.answers.theme import ACCENT, AMBER, GREY, VERMILION
from engine.answers.views import Axis, Counts, Rates, Rows, Seen, View
from engine.core.words import count, listed
from engine.games.register import game_of
from engine.review.game import closeness
from engine.review.game.closeness import amount
from engine.review.overview import aimed_measures, ranked_findings
from engine.review.players import opinions, who_wins
from engine.stats import rates
from engine.stats.aims import Gauge
from engine.stats.intervals import Estimate
from engine.stats.measures import DRAWS, MINUTES, TURNS, Gap, tally_measures
from engine.stats.source import Source
from engine.store.listing import Census

MOST_FIGURES, MOST_MINIATURES, MOST_COMMENTS, LONGEST_COMMENT = 4, 3, 2, 110
_GAMES_FOR_A_GAP = 50
_ENDING = Axis.cases(
    "Ending", ("Unfinished", "NOT finished", GREY), ("No result", "NOT scored", GREY), ("Drawn", "drawn", AMBER),
    ("Won", "NOT together", ACCENT),
    ("Won together", "game_id IN (SELECT game_id FROM chosen_seats WHERE result = 'win')", ACCENT),
    ("Lost together", "true", VERMILION),
)  # fmt: skip
_RESULTS = Counts("results", "How did they end?", Rows(lambda _: "chosen", every_game=True), "game", _ENDING)
_RULINGS = (
    "Where the designer's text is silent or unclear, Facedown chose a reading: a ruling. The Rules page marks each."
)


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
            ("Your aim: " if aim.own else "Facedown's line: ") + aim.span(measure),
            "missed" if sure else gauge.standing,
        ),
    )


def against_aims(source: Source, found: Sequence[Finding]) -> list[Figure]:
    """A few figures: what the change was meant to move, what stands out, the designer's aims, then the usual ones."""
    judged = {finding.measure.key: finding for finding in reversed(found) if finding.measure}

    def order(gauge: Gauge) -> tuple[bool, ...]:
        finding = judged.get(gauge.measure.key)
        quiet, own = not finding or finding.strength == "none", bool(gauge.aim and gauge.aim.own)
        usual = bool(gauge.certain), isinstance(gauge.measure, Gap), not gauge.aim, gauge.measure.key != MINUTES.key
        return gauge.measure.key != source.rules.notes.watch, quiet, not own, *usual

    def telling(gauge: Gauge) -> bool:
        """Among a few games, luck alone opens a wide gap between the best power or seat and the worst."""
        vague = isinstance(gauge.measure, Gap) and not gauge.certain and not (gauge.estimate and gauge.estimate.low)
        return gauge.value is not None and gauge.games > 0 and not (vague and gauge.games < _GAMES_FOR_A_GAP)

    gauges = sorted(filter(telling, aimed_measures.from_games(source).values()), key=order)
    return [against_aim(gauge, judged.get(gauge.measure.key)) for gauge in gauges[:MOST_FIGURES]]


def miniatures(source: Source) -> list[tuple[str, str, Chart]]:
    """Each with its page and its tab. Where the games cannot fill a view, one that needs only results stands in."""
    tabs = partial(game_of(source.rules).pages.tabs, rules=source.rules)
    views = [(page, tab) for page in VIEWS for tab in tabs(page)]
    views += [("games", closeness.CLOSENESS), *(("players", tab) for tab in (*who_wins.TABS, *tabs("players")))]
    drawn = (
        (page, tab.key, replace(chart, figure=plots.small(chart.figure)))
        for page, tab in views
        if tab.small and (chart := tab.small(source)) and chart.figure
    )
    return list(islice(drawn, MOST_MINIATURES))


class Summary(NamedTuple):
    """`names` are those of the games that the findings and the comments point to."""

    findings: Sequence[Finding]
    figures: Sequence[Figure]
    miniatures: Sequence[tuple[str, str, Chart]]
    marks: Sequence[Figure]
    comments: Sequence[tuple[int, str | None, str]]
    names: Mapping[int, str]

    @property
    def headline(self) -> str:
        quiet = "Nothing stands out yet." if self.early else "Nothing wrong was found."
        return next((finding.verdict for finding in self.standing_out), quiet)

    @property
    def standing_out(self) -> list[Finding]:
        """The main problem comes first."""
        return [finding for finding in self.findings if finding.strength != "none"]

    @property
    def early(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.strength == "none" and finding.too_early]

    @property
    def fine(self) -> list[Finding]:
        """Where all bid at once, seats go without saying."""
        quiet = (finding for finding in self.findings if finding.strength == "none" and not finding.too_early)
        return [finding for finding in quiet if not (finding.certain and finding.topic == "seats")]


def summarise(source: Source) -> Summary:
    found = ranked_findings.findings(source)
    comments = [
        (game_id, player, textwrap.shorten(text, LONGEST_COMMENT, placeholder="…"))
        for game_id, player, text in opinions.comments(source, MOST_COMMENTS)
    ]
    games = {game for finding in found for game in finding.games} | {game for game, *_ in comments}
    figures, small = against_aims(source, found), miniatures(source)
    return Summary(found, figures, small, opinions.marks(source), comments, each_game.game_names(source, games))


def endings(source: Source) -> Section:
    measures = [aimed_measures.measures_of(source.rules)[one.key] for one in (DRAWS, MINUTES, TURNS)]
    found = tally_measures(source, game_of(source.rules).summary_table, measures)
    [(won, results)] = source.query(
        "SELECT count(DISTINCT game_id) FILTER (result = 'win'), count(DISTINCT game_id) FROM chosen_seats "
        "WHERE result IS NOT NULL"
    ).rows()
    answer = (
        f"{won:,} of {count(results, 'game')} with a result had a winner." if results else "No game has a result yet."
    )
    if known := [one for one in measures[1:] if found[one.key].x]:
        answer += f" A game took {listed(amount(found[one.key].value, one.key[:-1]) for one in known)} on average."
    lengths = [Amount.of(one.key, f"How many {one.key} did games take?", one) for one in known if not one.certain]
    charts = [_RESULTS(source) if won < results or not lengths else None, *(draw(source) for draw in lengths)]
    untimed = "To see how long games take, add a “minutes” column to the log." * (not found[MINUTES.key].games)
    figures = [Figure.of(one, found[one.key]) for one in (DRAWS, *known)]
    return Section.of("endings", "Did games end with a winner, and in good time?", answer, figures, charts, [untimed])


def _ruling(source: Source) -> Axis:
    found = source.query(f"SELECT ruling FROM {rates.chosen_rows('rulings')} GROUP BY 1 ORDER BY count(*) DESC, 1")
    return Axis("Ruling", "asked", {ruling: game_of(source.rules).rulings[ruling] for ruling in found["ruling"]})


def _commonest_ruling(seen: Seen) -> str:
    top = seen.table.row(0, named=True)
    games = examples(seen.source, "SELECT game_id, times AS shows FROM rulings WHERE ruling = ?", top["_0"])
    return (
        f"“{top['Ruling']}” came up most: in {top['Count']:,} of {count(top['Of'], 'game')}. "
        f"Check that it is what you meant, in {listed(each_game.game_names(seen.source, games).values())}."
    )


rulings = View(
    "rulings", "Gaps in the rules", "Which gaps in the rules came up?", _commonest_ruling,
    [
        Rates(
            "rulings-that-decided", "In how many games did each decide something?",
            Rows(
                lambda _: "chosen CROSS JOIN (SELECT DISTINCT ruling AS asked FROM rulings) "
                "LEFT JOIN (SELECT game_id, ruling AS asked, times FROM rulings) USING (game_id, asked)",
                every_game=True,
            ),
            rates.share("Games in which it came up", "game", "count(times)"), _ruling, None, "dots", span=(0, 1),
        )
    ],
    "None: no gap in the rules decided anything in these games.", notes=[_RULINGS],
)  # fmt: skip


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


ENDINGS, RULINGS = Tab("endings", "Endings", endings), rulings.tab
