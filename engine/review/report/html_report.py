"""The report: one HTML file with a page of summary and an appendix. It opens with no network, and prints."""

import datetime as dt
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from engine.answers import plots
from engine.answers.each_game import game_names
from engine.answers.sections import INTERVALS, Section, Tab
from engine.core.rules import Clause, Rules
from engine.core.words import count, listed, number, sentence
from engine.games.register import game_of
from engine.review.compare.comparison import described
from engine.review.game import closeness, result_words
from engine.review.overview import overview_sections, ranked_findings
from engine.review.overview.summary import Summary, summarise
from engine.review.overview.tiles import tile
from engine.review.players import who_wins
from engine.review.report.anonymous import without_names
from engine.store import listing
from engine.store.selection import PLAYTEST_TITLE, Filter, Selection

MOST_GAMES, MOST_NOTES, MOST_PLAYTESTS, MOST_ROWS, MOST_FINDINGS = 60, 200, 30, 25, 5
_PAGES = ("bids", "ties", "powers", "modifiers")
Rows = Sequence[Mapping[str, Any]]


class ReportContents(NamedTuple):
    """`games` are the latest and the findings' examples. `notes` and `playtests` carry their `total`.

    `homes` leads from a finding's anchor to the section that has its chart. `summary` is None without games.
    """

    rules: Rules
    which: str
    census: listing.Census
    summary: Summary | None
    sections: Sequence[Section]
    homes: Mapping[str, str]
    games: Rows
    playtests: Rows
    notes: Rows
    names: Mapping[int, str]
    clauses: Sequence[Clause]
    toml: str


def _tabs(rules: Rules) -> list[Tab]:
    game = game_of(rules)
    views = [tab for page in _PAGES for tab in game.pages.tabs(page, rules)]
    refereed = [overview_sections.RULINGS, closeness.DECIDED] if game.refereed else []
    return [overview_sections.ENDINGS, closeness.CLOSENESS, *refereed, *views, *who_wins.TABS]


def _sections(source: Selection, tabs: Sequence[Tab]) -> list[Section]:
    """Each with its best chart. The pages have the others."""
    found = (tab.question(source) for tab in tabs)
    return [replace(section, charts=section.charts[:1]) for section in found if section and section.charts]


def _notes(source: Selection) -> Rows:
    return source.query(
        f"""
        SELECT game_id, round, turn, player, text, count(*) OVER () AS total FROM (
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


def _as_written(text: str) -> str:
    return text


def gather(source: Selection, named: bool = True) -> ReportContents:
    """All that the report needs from the database, so that the connection can close before it is laid out."""
    rules, game, census = source.rules, game_of(source.rules), listing.census(source.con, source.filter)
    hide: Callable[[str], str]
    with nullcontext(_as_written) if named else without_names(source) as hide:
        summary, tabs = summarise(source) if census.games else None, _tabs(rules)
        sections, notes = _sections(source, tabs) if summary else [], _notes(source)
        latest = source.query(f"SELECT game_id FROM chosen ORDER BY game_id DESC LIMIT {MOST_GAMES}")["game_id"]
        games = listing.games(source.con, Filter(), only=[*latest, *(summary.names if summary else ())]).to_dicts()
        shown = {section.key for section in sections}
        # In rules with a referee, only the designer's reason is free text. A power may share a player's name.
        free = _as_written if game.refereed else hide
        return ReportContents(
            rules,
            hide(described(source.filter)),
            census,
            summary,
            sections,
            {anchor: tab.key for tab in tabs if tab.key in shown for anchor in (tab.key, *tab.anchors)},
            [{**row, "scores": result_words.scores(row), "result": result_words.result(row)} for row in games],
            _playtests(source),
            notes,
            game_names(source, {note["game_id"] for note in notes}),
            [clause._replace(text=free(clause.text)) for clause in game.explain(rules)],
            re.sub(r"(?m)^why = .*", lambda line: hide(line[0]), free(_on_one_line(rules.to_toml()))),
        )


def _cell(value: object) -> str:
    return "" if value is None else number(value, 2) if isinstance(value, float) else str(value)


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
    environment.filters |= {"cell": _cell, "count": count, "listed": listed, "sentence": sentence, "tile": tile}
    environment.filters |= {
        "headline": ranked_findings.headline,
        "topic": ranked_findings.topic_name,
        "too_early": ranked_findings.too_early,
    }
    return environment.get_template("report.html")


def render(contents: ReportContents) -> str:
    census, summary = contents.census, contents.summary
    charts = [chart for _, chart in summary.miniatures] if summary else []
    charts += [chart for section in contents.sections for chart in section.charts]
    figures = [json.loads(chart.figure.to_json()) for chart in charts if chart.figure]
    return _template().render(
        **contents._asdict(),
        made=dt.date.today().isoformat(),
        basis=" ".join(filter(None, (result_words.completeness(census), result_words.unchecked(contents.rules)))),
        about_bots=ranked_findings.about_bots(census),
        groups=ranked_findings.grouped(summary.findings) if summary else [],
        headings=[(heading, list(group)) for heading, group in groupby(contents.clauses, lambda one: one.heading)],
        moment=result_words.moment,
        intervals=INTERVALS,
        most_rows=MOST_ROWS,
        most_findings=MOST_FINDINGS,
        figures=figures,
        config=plots.CONFIG,
        plotly=Markup(get_plotlyjs() if figures else ""),
    )


def file_name(rules: Rules) -> str:
    """Safe on every system, whatever the rule set is called."""
    return f"facedown-{re.sub(r'[^A-Za-z0-9]+', '-', rules.name).strip('-')}-report.html"
