"""The report: one HTML file with a page of summary and an appendix. It opens with no network, and prints."""

import datetime as dt
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from engine.answers import plots
from engine.answers.each_game import game_names
from engine.answers.sections import INTERVALS, VIEWS, Section, Tab, tile
from engine.core.rule_set_notes import Notes
from engine.core.rules import Clause, Rules
from engine.core.words import count, listed, number, sentence
from engine.games.register import game_of
from engine.review.game import closeness, result_words
from engine.review.overview import overview_sections, ranked_findings
from engine.review.overview.overview_sections import Summary, summarise
from engine.review.players import who_wins
from engine.rulesets.catalogue import is_built_in
from engine.store import listing
from engine.store.selection import PLAYTEST_TITLE, Selection

MOST_GAMES, MOST_NOTES, MOST_PLAYTESTS, MOST_ROWS, MOST_FINDINGS = 60, 200, 30, 25, 5
UNNAMED = (
    "Players and games are numbered. Notes, comments and the names of playtests and versions are left out. "
    "The names of powers and cards stay as they were typed, so read it before you post it."
)
_STAND_INS = {
    "players": """
        SELECT players.* REPLACE ('Player ' || row_number() OVER (ORDER BY first, player_id) AS name) FROM {}.players
        LEFT JOIN (SELECT player_id, min((game_id, seat)) AS first FROM chosen_seats GROUP BY ALL) USING (player_id)
    """,
    "games": """
        SELECT * REPLACE ((row_number() OVER (ORDER BY game_id))::VARCHAR AS label, NULL::VARCHAR AS version)
        FROM {}.games SEMI JOIN chosen USING (game_id)
    """,
    "ratings": "SELECT * REPLACE (NULL::VARCHAR AS comment) FROM {}.ratings",
    "playtests": "FROM {}.playtests LIMIT 0",
    "notes": "FROM {}.notes LIMIT 0",
}
Rows = Sequence[Mapping[str, Any]]


class ReportContents(NamedTuple):
    """`games` are the latest and the findings' examples. `notes` and `playtests` carry their `total`.

    `summary` is None without games.
    """

    rules: Rules
    named: bool
    which: str
    census: listing.Census
    summary: Summary | None
    sections: Sequence[Section]
    games: Rows
    playtests: Rows
    notes: Rows
    names: Mapping[int, str]
    clauses: Sequence[Clause]
    toml: str


def _tabs(rules: Rules) -> list[Tab]:
    game = game_of(rules)
    views = [tab for page in VIEWS for tab in game.pages.tabs(page, rules)]
    seats = [tab for tab in game.pages.tabs("players", rules) if tab.key == "seats"]
    refereed = [overview_sections.RULINGS, closeness.DECIDED] if game.refereed else []
    return [overview_sections.ENDINGS, closeness.CLOSENESS, *refereed, *views, *who_wins.TABS, *seats]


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


@contextmanager
def _without_names(source: Selection) -> Iterator[None]:
    """A name cannot be picked out of free text, so all such text goes. Stand-ins hide the tables from every answer."""
    con, database = source.con, source.query("SELECT current_database()").item()
    try:
        for table, sql in _STAND_INS.items():
            con.execute(f"CREATE TEMP TABLE {table} AS " + sql.format(f'"{database}".main'))
        if source.player is not None:
            own = source.query("SELECT player FROM chosen_seats JOIN own_seats USING (game_id, seat) LIMIT 1")
            source.player = next(iter(own["player"]), None)
        yield
    finally:
        con.execute("".join(f"DROP TABLE IF EXISTS temp.{table};" for table in _STAND_INS))


def gather(source: Selection, named: bool = True) -> ReportContents:
    """All that the report needs from the database, so that the connection can close before it is laid out."""
    rules, game, census = source.rules, game_of(source.rules), listing.census(source.con, source.filter)
    which = f"games {listed(source.filter.narrowed)}" if source.filter.narrowed else ""
    if not named:
        name = rules.name if is_built_in(rules) else f"{rules.root}-variant"
        rules = rules.changed({"name": name}).noted(Notes(aims=rules.notes.aims))
        which = which and "some of the games"
    # Without a referee, the rules are free text too.
    with_rules = named or game.refereed
    with nullcontext() if named else _without_names(source):
        summary, tabs = summarise(source) if census.games else None, _tabs(rules)
        sections, notes = _sections(source, tabs) if summary else [], _notes(source)
        latest = source.query(f"SELECT game_id FROM chosen ORDER BY game_id DESC LIMIT {MOST_GAMES}")["game_id"]
        games = listing.games(source.con, [*latest, *(summary.names if summary else ())]).to_dicts()
        return ReportContents(
            rules,
            named,
            " ".join(filter(None, (which and f"Only {which}.", source.filter.about_bots))),
            census,
            summary,
            sections,
            [{**row, "scores": result_words.scores(row), "result": result_words.result(row)} for row in games],
            _playtests(source),
            notes,
            game_names(source, {note["game_id"] for note in notes}),
            game.explain(rules) if with_rules else [],
            _on_one_line(rules.to_toml()) if with_rules else "",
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
    environment.filters |= {"topic": ranked_findings.topic_name, "too_early": ranked_findings.too_early}
    return environment.get_template("report.html")


def render(contents: ReportContents) -> str:
    census, summary = contents.census, contents.summary
    charts = [chart for *_, chart in summary.miniatures] if summary else []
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
        homes={section.key for section in contents.sections},
        intervals=INTERVALS,
        most_rows=MOST_ROWS,
        most_findings=MOST_FINDINGS,
        figures=figures,
        config=plots.CONFIG,
        plotly=Markup(get_plotlyjs() if figures else ""),
    )
