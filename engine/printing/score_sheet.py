"""A sheet for one game. Its labels and tables are those that an import reads, once it is typed up."""

from collections.abc import Mapping, Sequence

from engine.core.rules import Rules
from engine.games.register import game_of
from engine.printing.paper import GREY, PALE, Paper, Pen, shrunk, width_of
from engine.sheets.export.blanks import ScoreForm, score_form

_MARGIN, _GAP, _FIELD, _HAND, _ACROSS = 12.0, 4.0, 7.5, 12.0, 3
_HEAD, _SMALL = Pen(7, True, align="center"), Pen(8, colour=GREY)
_LOWEST_ROW, _HIGHEST_ROW, _HEAD_ROW = 4.4, 10.0, 7.5


def _fields(paper: Paper, y: float, rows: Sequence[Sequence[str]]) -> float:
    width = (paper.width - 2 * _MARGIN + _GAP) / _ACROSS
    for labels in rows:
        for at, label in enumerate(labels):
            x, used = _MARGIN + at * width, width_of(label, Pen(8)) + 2
            paper.write(x, y + 3.4, f"{label}:", Pen(8))
            paper.line(x + used, y + 7, width - _GAP - used)
        y += _FIELD
    return y


def _needs(form: ScoreForm, lists: Mapping[str, Sequence[object]]) -> list[float]:
    """The least width of each column, from the longest thing that is written in it."""
    longest = [max((len(str(value)) for value in lists.get(column, ())), default=8) for column in form.columns]
    printed = [cell != "" for cell in form.rounds[0][1][0]]
    return [8.0 if known else min(max(13, 4 + 1.2 * n), 21) for known, n in zip(printed, longest, strict=True)]


def _table(
    paper: Paper,
    x: float,
    y: float,
    widths: Sequence[float],
    head: Sequence[str],
    rows: Sequence[Sequence[object]],
    step: float,
) -> None:
    top = y + _HEAD_ROW
    paper.box(x, y, sum(widths), top - y, PALE, 0)
    for edge in (y, *(top + n * step for n in range(len(rows) + 1))):
        paper.line(x, edge, sum(widths))
    for at, width in enumerate(widths):
        paper.line(x, y, 0, top - y + len(rows) * step)
        paper.put(x + 0.7, y, width - 1.4, [paper.text(head[at], _HEAD)], _HEAD_ROW, centred=True)
        for n, row in enumerate(rows):
            if row[at] != "":
                paper.write(x + width / 2, top + (n + 0.5) * step - 1.9, str(row[at]), _SMALL._replace(align="center"))
        x += width
    paper.line(x, y, 0, top - y + len(rows) * step)


def draw_score_sheet(paper: Paper, rules: Rules, name: str) -> None:
    form = score_form(rules, name)
    width, bottom = paper.width - 2 * _MARGIN, paper.height - _MARGIN
    y = paper.write(_MARGIN, _MARGIN, form.title, shrunk(form.title, Pen(16, True), width))
    y = paper.paragraph(_MARGIN, y, width, form.how, _SMALL)
    y = _fields(paper, y, form.facts) + _GAP
    foot = (len(form.result) + len(form.ratings)) * _FIELD + 14

    needs = _needs(form, game_of(rules).sheet.blank(rules).lists)
    across = max(1, min(len(form.rounds), int((width + _GAP) / (0.95 * sum(needs) + _GAP))))
    each = (width + _GAP) / across - _GAP
    widths = [need * each / sum(needs) for need in needs]
    above = 5 + len(form.each_round) * _HAND + _HEAD_ROW + 2
    bands = [form.rounds[at : at + across] for at in range(0, len(form.rounds), across)]
    heights = [max(len(rows) for _, rows in band) for band in bands]
    step = min((bottom - foot - y - above * len(bands)) / sum(heights), _HIGHEST_ROW)
    if step < _LOWEST_ROW:
        step = min(7.0, (bottom - y - above) / max(heights))
    for band, height in zip(bands, heights, strict=True):
        if y + above + height * step > bottom + 0.01:
            paper.turn_page()
            y = _MARGIN
        for at, (caption, rows) in enumerate(band):
            x = _MARGIN + at * (each + _GAP)
            paper.write(x, y, caption, Pen(9, True))
            for n, label in enumerate(form.each_round):
                paper.box(x, y + 5 + n * _HAND, each, _HAND - 1)
                paper.write(x + 1, y + 5.3 + n * _HAND, f"{label}:", Pen(7))
            _table(paper, x, y + 5 + len(form.each_round) * _HAND, widths, form.columns, rows, step)
        y += above + height * step
    if y + foot > bottom + 0.01:
        paper.turn_page()
        y = _MARGIN
    y = _fields(paper, y, [*form.result, *form.ratings]) + 3
    paper.box(_MARGIN, y, width, min(bottom - y, 70))
    paper.write(_MARGIN + 1.5, y + 1, "Notes:", Pen(8))
    paper.turn_page()
