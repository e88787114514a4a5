"""A view is a declaration: a question, the measures that answer it, and charts that count or rate some rows.

Which games and whose moves count, the tables, the hover texts and the games behind each point all follow from that.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, NamedTuple

import plotly.graph_objects as go
import polars as pl

from engine.answers import dot_plots, each_game, plots
from engine.answers.finding import Finding
from engine.answers.sections import Behind, Chart, Drawing, Figure, Section, Tab
from engine.answers.thresholds import judged
from engine.core.words import compact, count, percent
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.source import Source


class Rows(NamedTuple):
    """Those of a fact table that pass `test`, in the chosen games. `own` rows are moves, which have a `seat`.

    For anything else than a table, give a function that makes its SQL.
    """

    table: str | Callable[[Source], str]
    test: str = "true"
    own: bool = False
    every_game: bool = False
    """Where a game has few rows, even a large record is counted whole."""

    def where(self, test: str) -> "Rows":
        return self._replace(test=f"{self.test} AND ({test})")

    def sql(self, source: Source) -> str:
        """It ends in a condition."""
        if callable(self.table):
            table = self.table(source)
        else:
            table = rates.own_rows(source, self.table) if self.own else rates.chosen_rows(self.table)
        return f"{table} WHERE {self.every_game or rates.latest(source)[0]} AND {self.test}"


class Axis(NamedTuple):
    """What rows are told apart by. `labels` names a value, or lists all that count in their order.

    `colours` go by label. A `whole` axis keeps a place for each of its labels, seen or not.
    """

    name: str
    sql: str
    labels: Mapping[Any, Any] | Callable[[Any], Any] = lambda value: value
    colours: Mapping[str, str] = {}
    whole: bool = False

    @classmethod
    def of(cls, name: str, sql: str, values: Iterable[Any], whole: bool = True) -> "Axis":
        return cls(name, sql, {value: value for value in values}, whole=whole)

    @classmethod
    def cases(cls, name: str, *cases: tuple[str, str, str]) -> "Axis":
        """Each is a label, its test and its colour. A row is in the first whose test it passes."""
        tests = " ".join(f"WHEN {test} THEN {at}" for at, (_, test, _) in enumerate(cases))
        labels, _, shades = zip(*cases, strict=True)
        return cls(name, f"CASE {tests} END", dict(enumerate(labels)), dict(zip(labels, shades, strict=True)))

    def places(self, seen: Iterable[Any]) -> dict[Any, Any]:
        """From each value that has a place to its label, in order."""
        values = set(seen)
        if callable(self.labels):
            return {value: self.labels(value) for value in sorted(values, key=lambda one: (one is None, one))}
        return {value: label for value, label in self.labels.items() if self.whole or value in values}

    def said(self, label: object) -> str:
        return f"{self.name}: {label}"


Along = Axis | Callable[[Source], Axis]
"""An axis, or how the games give one."""


def _axes(source: Source, *given: Along | None) -> list[Axis]:
    return [axis(source) if callable(axis) else axis for axis in given if axis]


def _behind(rows: str, axes: Sequence[Axis], having: str = "true") -> Behind:
    tests = "".join(f" AND ({axis.sql}) IS NOT DISTINCT FROM ?" for axis in axes)
    return Behind(f"SELECT game_id FROM {rows}{tests} GROUP BY ALL HAVING {having}", ("_0", "_1")[: len(axes)])


def _coloured(table: pl.DataFrame, by: Axis) -> pl.DataFrame:
    return table.with_columns(_colour=pl.col(by.name).replace(by.colours)) if by.colours else table


@dataclass(frozen=True)
class Counts:
    """How many `unit`s there are at each place, as bars, stacked if there is a `split`, or as a heat map.

    A map of `shares` shades each column by itself. Places that have only the `dull` part of the split are left out.
    With `most`, the largest come first, and only so many are drawn.
    """

    key: str
    title: str
    rows: Rows
    unit: str
    by: Along
    split: Along | None = None
    shape: Literal["columns", "rows", "heat", "shares"] = "rows"
    caption: str = ""
    amount: str = "count(*)"
    dull: str = ""
    most: int | None = None

    def _table(self, counted: Mapping[tuple[Any, ...], int], axes: Sequence[Axis]) -> pl.DataFrame:
        places = [axis.places(key[at] for key in counted) for at, axis in enumerate(axes)]
        totals, telling, rows = Counter[Any](), set(), []
        for key, n in counted.items():
            totals[key[0]] += n
            telling |= {key[0]} if places[-1].get(key[-1]) != self.dull else set()
        for key in product(*places):
            labels, n = [place[value] for place, value in zip(places, key, strict=True)], counted.get(key, 0)
            if (key[0] in telling or not self.dull) and (n or not totals[key[0]] or self.shape in ("heat", "shares")):
                whole = totals[key[0]] if self.split else totals.total()
                hover = f"{', '.join(map(Axis.said, axes, labels))}\n{n:,} of {count(whole, self.unit)}"
                rows.append((*labels, n, *key, n / max(whole, 1), compact(n) if n else "", hover))
        names = [*(axis.name for axis in axes), self._counted, *("_0", "_1")[: len(axes)], "_share", "_text", "_hover"]
        return pl.DataFrame(rows, names, orient="row", infer_schema_length=None)

    @property
    def _counted(self) -> str:
        return f"{self.unit.capitalize()}s"

    def _figure(self, table: pl.DataFrame, by: Axis, split: Axis | None = None) -> go.Figure:
        if split and self.shape in ("heat", "shares"):
            shade = "_share" if self.shape == "shares" else self._counted
            return plots.heat(table, by.name, split.name, shade, "_text", down=self.shape == "heat")
        if split:
            return plots.bars(
                table, by.name, self._counted, group=split.name, colours=split.colours, stacked=True,
                across=self.shape == "rows",
            )  # fmt: skip
        return plots.bars(_coloured(table, by), by.name, self._counted, across=self.shape == "rows")

    def __call__(self, source: Source) -> Chart | None:
        axes, rows, caption = _axes(source, self.by, self.split), self.rows.sql(source), self.caption
        keys = ", ".join(f"{axis.sql} AS _{at}" for at, axis in enumerate(axes))
        found = source.query(f"SELECT {keys}, {self.amount} FROM {rows} GROUP BY ALL").rows()
        table = self._table({row[:-1]: row[-1] for row in found if row[-1]}, axes)
        if table.is_empty() or not table[self._counted].sum():
            return None
        if self.most:
            table = table.sort(self._counted, descending=True, maintain_order=True)
            caption += f"The top {self.most} of {table.height:,}." if table.height > self.most else ""
        figure = self._figure(table[: self.most], *axes)
        wide = self.shape == "shares" or table[axes[0].name].n_unique() > (12 if self.shape == "rows" else 16)
        return Chart(self.key, self.title, caption, figure, table, _behind(rows, axes), wide)


@dataclass(frozen=True)
class Rates:
    """A measure at each place, with its interval. Its `x` and `n` aggregate one game's rows.

    In a few games a share is drawn as its counts. No interval reaches beyond `span`.
    """

    key: str
    title: str
    rows: Rows
    measure: Measure
    by: Along
    split: Along | None = None
    shape: Literal["lines", "dots", "heat"] = "lines"
    caption: str = ""
    reference: Callable[[Source], plots.Reference] | None = None
    span: tuple[float, float] | None = None
    sides: tuple[str, str] = ("Won", "Lost")

    def _figure(self, source: Source, table: pl.DataFrame, by: Axis, split: Axis | None = None) -> go.Figure:
        label, form = self.measure.label, plots.PERCENT if self.measure.share else "~g"
        few, line = each_game.few(source), self.reference(source) if self.reference else None
        if split and self.shape == "heat":
            cells = table.select("Count", "Of", label).rows()
            texts = [f"{x} of {n}" if n < 30 else f"{percent(rate)} of {compact(n)}" for x, n, rate in cells]
            across = list(split.places(table["_1"]).values())
            return plots.heat(
                table.with_columns(_text=pl.Series(texts)), split.name, by.name, label, "_text", 1, across, True
            )
        if few and self.measure.share and self.shape == "dots":
            return dot_plots.counted_records(table, by.name, dict(zip(("win", "loss"), self.sides, strict=True)))
        if few and self.measure.share:
            return dot_plots.columns(table, by.name, "Count")
        if self.shape == "dots":
            return plots.dots(_coloured(table, by), by.name, label, form, line, span=self.span)
        room = self.span and (self.span[0] - 0.4, self.span[1] + 0.4)
        return plots.lines(
            table, by.name, label, form, line, split and split.name, split and split.colours, room, not few
        )

    def __call__(self, source: Source) -> Chart | None:
        axes, rows, measure = _axes(source, self.by, self.split), self.rows.sql(source), self.measure
        found = rates.tallies(source, rows, {f"_{at}": axis.sql for at, axis in enumerate(axes)}, measure.x, measure.n)
        for at, axis in reversed(list(enumerate(axes))):
            places = axis.places(found[f"_{at}"])
            found = found.filter(pl.col(f"_{at}").is_in(list(places)))
            order = pl.Series([list(places).index(value) for value in found[f"_{at}"]])
            found = found.select(pl.Series(axis.name, [places[value] for value in found[f"_{at}"]]), pl.all())
            found = found.sort(order, maintain_order=True)
        hits = measure.share and self.shape != "heat"
        if found.is_empty() or (hits and self.shape != "dots" and not found["x"].sum()):
            return None
        table = rates.estimated(
            found, measure, lambda row: ", ".join(one.said(row[one.name]) for one in axes), self.span
        )
        caption = (
            f"{self.caption} {measure.label}: a dot for each.".strip()
            if hits and each_game.few(source)
            else self.caption
        )
        behind = _behind(rows, axes, f"{measure.x if hits else measure.n} > 0")
        return Chart(self.key, self.title, caption, self._figure(source, table, *axes), table, behind)


class Seen(NamedTuple):
    """What a view's words are made from: its measures' tallies by key, and the table of its first chart."""

    source: Source
    tallies: Mapping[str, Tally]
    table: pl.DataFrame


@dataclass(frozen=True)
class View:
    """It is answered by a finding or a sentence, or by `empty` where the games cannot fill its first chart.

    As an `answer`, an entry of the register stands for its finding. Other measures aggregate one game's `rows`.
    """

    key: str
    label: str
    question: str
    answer: Measure | Callable[[Seen], Finding | str]
    charts: Sequence[Drawing]
    empty: str
    figures: Sequence[Measure | Callable[[Seen], Figure]] = ()
    rows: Rows | None = None
    notes: Sequence[str | Callable[[Seen], str]] = ()
    details: Sequence[str] = ()

    @property
    def tab(self) -> Tab:
        return Tab(self.key, self.label, self)

    def _tallies(self, source: Source) -> dict[str, Tally]:
        measures = [one for one in self.figures if isinstance(one, Measure)]
        found = {one.key: one.tally(source) for one in measures if one.table}
        if self.rows and (own := [one for one in measures if not one.table]):
            tallies = rates.several(source, self.rows.sql(source), *((one.x, one.n) for one in own))
            found |= {one.key: tally for one, tally in zip(own, tallies, strict=True)}
        return found

    def __call__(self, source: Source) -> Section:
        if (first := self.charts[0](source)) is None and self.empty:
            return Section(self.key, self.question, self.empty)
        seen = Seen(source, self._tallies(source), first.table if first else pl.DataFrame())
        figures = [
            Figure.counted(one, seen.tallies[one.key]) if isinstance(one, Measure) else one(seen)
            for one in self.figures
            if not isinstance(one, Measure) or seen.tallies[one.key].games
        ]
        notes = [note(seen) if callable(note) else note for note in self.notes]
        counted = [one.rows for one in (self, *self.charts) if isinstance(one, View | Counts | Rates) and one.rows]
        notes += [rates.whose(source)] * any(rows.own for rows in counted)
        notes += rates.latest(source)[1] * (not all(rows.every_game for rows in counted))
        parts = figures, [first, *(draw(source) for draw in self.charts[1:])], notes, self.details
        answer = judged(source, self.answer) if isinstance(self.answer, Measure) else self.answer(seen)
        if isinstance(answer, Finding):
            return Section.of(self.key, self.question, "", *parts).judged(answer)
        return Section.of(self.key, self.question, answer, *parts)
