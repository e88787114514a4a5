"""An answer to a designer's question, apart from where it is shown: a page, the report or the lab.

All text here is plain text and may hold a user's words. Whoever shows it escapes it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import plotly.graph_objects as go
import polars as pl
from markupsafe import Markup

from engine.answers.finding import Finding
from engine.core.words import number, percent
from engine.stats.intervals import Estimate, Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

INTERVALS = (
    "A few games can mislead, so each figure comes with a likely range, drawn as a whisker, a band or a shaded strip. "
    "Ranges made this way hold the true figure about 95 times in 100. Where two ranges overlap widely, "
    "the gap between them may be chance. More games make them narrower."
)
VIEWS = ("bids", "ties", "powers", "modifiers")
"""The pages whose questions each game declares."""
_SMALL_COUNT = 30
_SIGNS = {
    "met": ("✓", "Its likely range is within it"),
    "open": ("?", "Too few games to tell"),
    "off": ("!", "Its likely range is outside it"),
    "missed": ("✕", "Clearly outside it"),
}


class Target(NamedTuple):
    """An aim beside a figure, on the scale of its `span`. `missed` is clearly `off`."""

    low: float
    high: float
    words: str
    standing: Literal["met", "open", "off", "missed", "unknown"]


class Figure(NamedTuple):
    """A share has a `span`, to draw its likely range by. `colour` is that of the power or card that it is about."""

    label: str
    value: str
    detail: str = ""
    span: Estimate | None = None
    colour: str = ""
    aim: Target | None = None

    @classmethod
    def of(cls, measure: Measure, tally: Tally, colour: str = "") -> "Figure":
        """A share leads with its count while that is small: a large "100%" would crown one lucky game."""
        if not tally.games:
            return cls(measure.label, "–", "not in these games' record", None, colour)
        span = tally.share() if measure.share else None
        if span and tally.n < _SMALL_COUNT:
            detail = f"{percent(span.value)} of {measure.unit}s; likely {measure.ends(span)}"
            return cls(measure.label, f"{number(tally.x)} of {number(tally.n)}", detail, span, colour)
        return cls(measure.label, measure.shown(tally.value), measure.detail(tally), span, colour)


def tile(figure: Figure) -> Markup:
    details = Markup(" ").join(Markup("<span>{}</span>").format(part) for part in re.split(r"(?<=;) ", figure.detail))
    kinds, places = ["fd-own"] if figure.colour else [], {"shade": figure.colour} if figure.colour else {}
    if aim := figure.aim:
        sign, meaning = _SIGNS[aim.standing]
        details += Markup(' <em><i role="img" aria-label="{0}" title="{0}">{1}</i> {2}</em>').format(
            meaning, sign, aim.words
        )
        kinds.append(f"fd-aimed fd-{aim.standing}")
        places |= {"from": f"{aim.low:.1%}", "to": f"{aim.high:.1%}"}
    if figure.span:
        details += Markup('<i class="fd-range" aria-hidden="true"></i>')
        places |= {name: f"{share:.1%}" for name, share in zip(("at", "low", "high"), figure.span, strict=True)}
    style = "; ".join(f"--{name}: {value}" for name, value in places.items())
    return Markup('<div class="{}" style="{}"><dt>{}</dt><dd><b>{}</b> {}</dd></div>').format(
        " ".join(kinds), style, figure.label, figure.value, details
    )


class Behind(NamedTuple):
    """SQL for the ids of the games behind one row of a chart's table, and the columns that fill its `?`s."""

    sql: str
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Chart:
    """`title` is a question or a finding. With no `figure`, the table itself is shown.

    A column of `table` whose name starts with `_` serves the figure only. A point's custom data is its row number:
    in `dots`, where the games themselves are drawn, and else in `table`.
    """

    key: str
    title: str
    caption: str
    figure: go.Figure | None
    table: pl.DataFrame
    behind: Behind | None = None
    wide: bool = False
    dots: pl.DataFrame | None = None

    @property
    def shown_table(self) -> pl.DataFrame:
        shown = self.table.select(pl.exclude("^_.*$"))
        return shown.with_columns(pl.col(pl.Float64).round(4))

    def games_behind(self, source: Source, rows: Sequence[int]) -> list[int]:
        ids: set[int] = set()
        if self.behind:
            for values in self.table[list(rows)].select(self.behind.columns).unique().iter_rows():
                sql = f"SELECT DISTINCT game_id FROM ({self.behind.sql}) SEMI JOIN chosen USING (game_id)"
                ids.update(source.query(sql, *values)["game_id"])
        return sorted(ids)


@dataclass(frozen=True)
class Section:
    """`key` is its anchor on the page. `notes` say what was left out, and why. `details` are a press away.

    The first chart is the best one. Where the rules give the answer, the figures and charts are `folded` away.
    """

    key: str
    question: str
    answer: str
    figures: Sequence[Figure] = ()
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()
    details: Sequence[str] = ()
    folded: bool = False

    @classmethod
    def of(
        cls,
        key: str,
        question: str,
        answer: str,
        figures: Sequence[Figure] = (),
        charts: Sequence[Chart | None] = (),
        notes: Sequence[str] = (),
        details: Sequence[str] = (),
    ) -> "Section":
        """Without the charts that the games could not fill, or any text that came out empty."""
        drawn = [chart for chart in charts if chart]
        return cls(key, question, answer, figures, drawn, [*filter(None, notes)], [*filter(None, details)])

    def judged(self, finding: Finding) -> "Section":
        """Answered by a finding, whose own figure comes first, so that the two cannot disagree."""
        own = [Figure.of(finding.measure, finding.tally)] if finding.measure and finding.tally.games else []
        details = [*filter(None, (finding.detail, *self.details))]
        return replace(
            self, answer=finding.text, figures=[*own, *self.figures], details=details, folded=finding.certain
        )


Question = Callable[[Source], Section | None]
"""Answers one question of some games, or gives None where it does not apply to their rules."""
Drawing = Callable[[Source], Chart | None]
"""Makes a chart, or gives None where the games cannot fill it."""


class Tab(NamedTuple):
    """One question of a page, asked only when it is opened. `key` is its section's, and its address: `?tab=KEY`.

    The overview may show its `small` chart.
    """

    key: str
    label: str
    question: Question
    small: Drawing | None = None
