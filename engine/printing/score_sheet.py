"""A sheet for one game. Its labels and tables are those that an import reads, once it is typed up."""

from reportlab.platypus import Flowable, Spacer

from engine.core.rules import Rules
from engine.printing.paper import GREY, MARGIN, PALE, Paper, Pen, grid
from engine.sheets.export.blanks import score_form

_GAP, _FIELD, _HAND, _HEAD, _NOTES = 3.0, 7.5, 11.0, 8.0, 12.0
_LOWEST_ROW, _HIGHEST_ROW, _NARROW, _WIDE = 4.4, 10.0, 8.0, 16.0
_RULED = ("GRID", (0, 0), (-1, -1), 0.4, GREY)


def draw_score_sheet(paper: Paper, rules: Rules, name: str) -> None:
    """The rounds stand side by side where they fit, and their rows are as high as the page allows."""

    def boxes(rows: list[list[str]], widths: list[float], height: float) -> Flowable:
        cells = [[paper.text(f"{label}:", Pen(7)) for label in row] for row in rows]
        return grid(cells, widths, [height] * len(rows), _RULED)

    def one_round(caption: str, rows: list[list[int | str]]) -> list[Flowable]:
        head = [paper.text(column, Pen(7, True, align="center")) for column in form.columns]
        cells = [[cell and paper.text(str(cell), Pen(8, False, GREY, "center")) for cell in row] for row in rows]
        style = [_RULED, ("BACKGROUND", (0, 0), (-1, 0), PALE), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
        style += [(f"{side}PADDING", (0, 0), (-1, 0), 0) for side in ("LEFT", "RIGHT")]
        table = grid([head, *cells], [each * need / sum(needs) for need in needs], [_HEAD, *[step] * len(rows)], *style)
        return [paper.text(caption, Pen(9, True)), *(boxes([[hand]], [each], _HAND) for hand in form.each_round), table]

    form, width = score_form(rules, name), paper.width - 2 * MARGIN
    top = paper.put(MARGIN, MARGIN, width, [paper.text(form.title, Pen(16, True)), paper.text(form.how, Pen(8))]) + _GAP
    needs = [_NARROW if cell else _WIDE for cell in form.rounds[0][1][0]]
    needs[needs.index(_WIDE)] += _NARROW / 2
    across = max(1, min(len(form.rounds), int((width + _GAP) / (0.95 * sum(needs) + _GAP))))
    each = (width + _GAP) / across - _GAP
    bands = [form.rounds[at : at + across] for at in range(0, len(form.rounds), across)]
    fields = len(form.facts) + len(form.result) + len(form.ratings)
    used = top + fields * _FIELD + _NOTES + len(bands) * (len(form.each_round) * _HAND + _HEAD + 4 * _GAP)
    spare, turns = paper.height - MARGIN - used, len(bands) * len(form.rounds[0][1])
    step = min(max(spare / turns, _LOWEST_ROW), _HIGHEST_ROW)
    notes = _NOTES + max(0, spare - turns * step)
    story = [boxes(form.facts, [width / 3] * 3, _FIELD), Spacer(0, 2 * _GAP)]
    for band in bands:
        flush = ("LEFTPADDING", (0, 0), (-1, -1), 0)
        story += [
            grid([[one_round(*one) for one in band]], [each + _GAP] * len(band), None, flush),
            Spacer(0, 2 * _GAP),
        ]
    story += [boxes([*form.result, *form.ratings], [width / 3] * 3, _FIELD), boxes([["Notes"]], [width], notes)]
    paper.flow(story, top, 1)
