"""The report: one HTML file that shows the pages' answers, opens with no network, and prints."""

import datetime as dt
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from engine.answers import plots
from engine.answers.findings import Finding
from engine.answers.sections import INTERVALS, Chart, Figure, Question, Section
from engine.core.rules import Rules
from engine.core.words import count, number
from engine.games.register import game_of
from engine.review import findings, overview, results
from engine.review.closeness import closeness
from engine.review.compare import described, rated
from engine.review.players import head_to_head, results_by_player
from engine.store import listing
from engine.store.selection import PLAYTEST_TITLE, Selection

MOST_GAMES, MOST_NOTES, MOST_PLAYTESTS, MOST_ROWS = 60, 200, 30, 25
_PAGES = ("bids", "ties", "powers", "modifiers")
Rows = Sequence[Mapping[str, Any]]


class ReportContents(NamedTuple):
    """`games` are the latest and the findings' examples. `notes` and `playtests` carry their `total`."""

    rules: Rules
    which: str
    census: listing.Census
    findings: Sequence[Finding]
    sections: Sequence[Section]
    games: Rows
    playtests: Rows
    notes: Rows
    ratings: Sequence[Figure]


def _questions(rules: Rules) -> list[Question]:
    own = game_of(rules).pages
    views = [question for page in _PAGES for question in own.questions(page, rules)]
    return [overview.endings, overview.rulings, closeness, *views, results_by_player, head_to_head]


def _sections(source: Selection) -> list[Section]:
    """A chart that two pages share is shown once."""
    sections: list[Section] = []
    for section in filter(None, (question(source) for question in _questions(source.rules))):
        shown = {chart.key for earlier in sections for chart in earlier.charts}
        sections.append(replace(section, charts=[chart for chart in section.charts if chart.key not in shown]))
    return sections


def _notes(source: Selection) -> Rows:
    return source.query(
        f"""
        SELECT game_id, label, round, turn, player, text, count(*) OVER () AS total FROM (
            SELECT game_id, round, turn, seat, text FROM notes
            UNION ALL SELECT game_id, NULL, NULL, seat, comment FROM ratings WHERE comment IS NOT NULL
        ) JOIN chosen USING (game_id) LEFT JOIN chosen_seats USING (game_id, seat)
        ORDER BY game_id DESC, round DESC NULLS FIRST, turn DESC, seat DESC LIMIT {MOST_NOTES}
        """
    ).to_dicts()[::-1]


def _playtests(source: Selection) -> Rows:
    return source.query(
        f"""
        SELECT {PLAYTEST_TITLE} AS title, goal, notes, next_steps, games, count(*) OVER () AS total
        FROM playtests JOIN (SELECT playtest_id, count(*) AS games FROM chosen GROUP BY ALL) USING (playtest_id)
        ORDER BY date DESC NULLS LAST, playtest_id DESC LIMIT {MOST_PLAYTESTS}
        """
    ).to_dicts()


def gather(source: Selection) -> ReportContents:
    """All that the report needs from the database, so that the connection can close before it is laid out."""
    found = findings.findings(source)
    latest = source.query(f"SELECT game_id FROM chosen ORDER BY game_id DESC LIMIT {MOST_GAMES}")["game_id"]
    listed = listing.games(source.con, source.filter, only=[*latest, *(game for one in found for game in one.games)])
    return ReportContents(
        source.rules,
        described(source.filter),
        listing.census(source.con, source.filter),
        found,
        _sections(source) if len(latest) else [],
        [{**game, "scores": results.scores(game), "result": results.result(game)} for game in listed.to_dicts()],
        _playtests(source),
        _notes(source),
        [Figure.of(measure, tally) for measure, tally in rated(source).items() if tally.games],
    )


def _cell(value: object) -> str:
    return "" if value is None else number(value, 2) if isinstance(value, float) else str(value)


def _paired(charts: Sequence[Chart]) -> list[list[Chart]]:
    """Rows of two charts, where neither is wide or a table."""
    rows: list[list[Chart]] = []
    for narrow, run in groupby(charts, lambda chart: chart.figure is not None and not chart.wide):
        alike, width = list(run), 2 if narrow else 1
        rows += [alike[at : at + width] for at in range(0, len(alike), width)]
    return rows


def _on_one_line(toml: str) -> str:
    """With each list on one line, and not a line for each item."""
    return toml.replace("[\n    ", "[").replace(",\n]", "]").replace(",\n    ", ", ")


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": _cell, "count": count, "headline": findings.headline, "paired": _paired}
    return environment.get_template("report.html")


def render(contents: ReportContents) -> str:
    rules, census, sections = contents.rules, contents.census, contents.sections
    figures = [chart.figure for section in sections for chart in section.charts if chart.figure]
    clauses = groupby(game_of(rules).explain(rules), lambda clause: clause.heading)
    return _template().render(
        **contents._asdict(),
        made=dt.date.today().isoformat(),
        completeness=results.completeness(census),
        about_bots=findings.about_bots(census),
        question=findings.QUESTION,
        summary=findings.summary(contents.findings),
        groups=findings.grouped(contents.findings) if census.games else [],
        anchors={section.key for section in sections},
        labels={game["game_id"]: game["game"] for game in contents.games},
        clauses=[(heading, list(group)) for heading, group in clauses],
        toml=_on_one_line(rules.to_toml()),
        intervals=INTERVALS,
        most_rows=MOST_ROWS,
        figures=[json.loads(figure.to_json()) for figure in figures],
        config=plots.CONFIG,
        plotly=Markup(get_plotlyjs() if figures else ""),
    )


def file_name(rules: Rules) -> str:
    """Safe on every system, whatever the rule set is called."""
    return f"facedown-{re.sub(r'[^A-Za-z0-9]+', '-', rules.name).strip('-')}-report.html"
