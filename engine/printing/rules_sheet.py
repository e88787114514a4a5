"""The rules on one page, which opens with what changed and why."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.core.rules import Rules
from engine.core.words import listed
from engine.games.register import game_of
from engine.printing.paper import GREY, PALE, Paper, Pen, shrunk, wrapped
from engine.rulesets.differences import Reprint, counted, differences, reprint

MARGIN, _GUTTER, _PAD, _INDENT = 14.0, 8.0, 4.0, 4.0
_MOST_CHANGES, _MOST_NAMED = 14, 24


class _Passage(NamedTuple):
    lines: list[str]
    pen: Pen
    bullet: str = ""

    @property
    def height(self) -> float:
        return (len(self.lines) + 0.35) * self.pen.step

    def draw(self, paper: Paper, x: float, y: float) -> float:
        paper.write(x, y, self.bullet, self.pen)
        for at, line in enumerate(self.lines):
            paper.write(x + _INDENT * bool(self.bullet), y + at * self.pen.step, line, self.pen)
        return y + self.height


def _passage(text: str, pen: Pen, width: float, bullet: str = "") -> _Passage:
    return _Passage(wrapped(text, pen, width - _INDENT * bool(bullet)), pen, bullet)


def _opening(rules: Rules, parent: Rules | None, watch: Sequence[str], size: float, width: float) -> list[_Passage]:
    plain, heading, found = Pen(size), Pen(size + 2, True), []
    if parent and (changed := [f"{one.text}." for one in differences(parent, rules)]):
        if len(changed) > _MOST_CHANGES:
            changed[_MOST_CHANGES - 1 :] = [f"And {len(changed) - _MOST_CHANGES + 1} more changes, marked below."]
        found += [_passage(f"What changed from {parent.name}", heading, width)]
        found += [_passage(line, plain, width, "►") for line in changed]
    if rules.notes.why:
        found.append(_passage(f"Why: {rules.notes.why}", Pen(size, True), width))
    rest = (_swaps(reprint(parent, rules)) if parent else "", " ".join(watch))
    return [*found, *(_passage(text, plain, width) for text in rest if text)]


def _swaps(cards: Reprint) -> str:
    names = Counter(card.name for card in cards.removed)
    which = listed(f"{name} (×{n})" if n > 1 else name for name, n in names.items())
    out = f"Take out {which if len(names) <= _MOST_NAMED else counted(cards.removed)}." if names else ""
    return f"{out} Add {counted(cards.added)}." if cards.added else out


def _columns(
    rules: Rules, parent: Rules | None, size: float, width: float, first: float, later: float
) -> list[list[_Passage]]:
    """Two columns are `first` high, and any more `later`. A heading stays with the rule under it."""
    game, columns, used = game_of(rules), [list[_Passage]()], 0.0
    old = {clause.text for clause in game.explain(parent or rules)}
    for heading, clauses in groupby(game.explain(rules), lambda clause: clause.heading):
        waiting = [_passage(heading, Pen(size + 2, True), width)]
        for clause in clauses:
            whole = _passage(clause.text, Pen(size), width, "•" if clause.text in old else "►")
            for at in range(0, len(whole.lines), 12):
                waiting.append(whole._replace(lines=whole.lines[at : at + 12], bullet=" " if at else whole.bullet))
                height = sum(one.height for one in waiting)
                if used + height > (first if len(columns) <= 2 else later):
                    columns.append([])
                    used = 0
                columns[-1] += waiting
                used, waiting = used + height, []
        columns[-1].append(gap := _Passage([], Pen(size * 1.5)))
        used += gap.height
    return columns


def draw_rules(paper: Paper, rules: Rules, parent: Rules | None, watch: Sequence[str]) -> None:
    """The type shrinks to fit the page. Only a long text of the designer's own runs on to another."""
    width, bottom = paper.width - 2 * MARGIN, paper.height - MARGIN - 4
    column = (width - _GUTTER) / 2
    y = paper.write(MARGIN, MARGIN, rules.name, shrunk(rules.name, Pen(22, True), width)) + 2
    for size in (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7):
        opening = _opening(rules, parent, watch, size, width - 2 * _PAD)
        boxed = sum(one.height for one in opening) + 2 * _PAD - 1 if opening else -4
        top = y + boxed + 6
        if len(columns := _columns(rules, parent, size, column, bottom - top, bottom - MARGIN)) <= 2:
            break
    if len(columns) <= 2:
        even = sum(one.height for passages in columns for one in passages) / 2
        level = (
            _columns(rules, parent, size, column, even + extra, 1) for extra in range(0, int(bottom - top - even), 3)
        )
        columns = next((found for found in level if len(found) <= 2), columns)
    if opening:
        paper.box(MARGIN, y, width, boxed, PALE, 0, 2)
    y += _PAD
    for passage in opening:
        y = passage.draw(paper, MARGIN + _PAD, y)
    for at, passages in enumerate(columns):
        if at and at % 2 == 0:
            paper.turn_page()
        y = top if at < 2 else MARGIN
        for passage in passages:
            y = passage.draw(paper, MARGIN + at % 2 * (column + _GUTTER), y)
    if any(one.bullet == "►" for passages in columns for one in passages):
        paper.write(MARGIN, bottom + 1, "► marks a rule that is new or has changed.", Pen(8, colour=GREY))
    paper.turn_page()
