"""Empty sheets for any rule set: a log's header, a workbook with drop-down lists, and a page to print."""

import io
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import xlsxwriter
from jinja2 import Environment
from xlsxwriter.utility import xl_range_abs

from engine.core.paths import DATA
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.table.blank import Blank

GAMES_RULED = 8
_TEXT = {"num_format": "@"}


class ScoreForm(NamedTuple):
    """One game's sheet on paper, from top to bottom. Typed up just as it is laid out, it imports."""

    title: str
    how: str
    facts: list[list[str]]
    """Rows of labels, each with room for its value."""
    columns: list[str]
    rounds: list[tuple[str, list[list[int | str]]]]
    """Each with its caption, and what is printed in its rows."""
    each_round: Sequence[str]
    """Labels under each round's caption."""
    result: list[list[str]]
    ratings: list[list[str]]


def _blank(rules: Rules) -> Blank:
    blank: Blank = game_of(rules).sheet.blank(rules)
    return blank


def header(rules: Rules) -> bytes:
    return f"{','.join(game_of(rules).sheet.COLUMNS)}\n".encode()


def example(rules: Rules) -> tuple[str, bytes]:
    """The name and the contents of a filled log of this design, which bots played."""
    path = DATA / "samples" / f"{rules.root}.csv"
    return f"{rules.root}-example.csv", path.read_bytes()


def workbook(rules: Rules, name: str) -> bytes:
    """`name` is the one by which an import will find the rule set."""
    blank = _blank(rules)
    columns, height = ["Game", *blank.columns, "Note", *blank.once, "Date", "Minutes", "Rules"], len(blank.ruled)
    plain_text = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file := io.BytesIO(), plain_text) as book:
        sheet, lists = book.add_worksheet("Games"), book.add_worksheet("Lists")
        lists.hide()
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        ruled = book.add_format({"font_color": "#666666", "align": "center"})
        # In a cell that is not text, a spreadsheet makes a date of 7-3, and a formula of -2 fire.
        text, first = book.add_format(_TEXT), book.add_format({**_TEXT, "top": 1})
        shaded = {"top": 1, "bg_color": "#FFF6DD"}
        to_fill, date = book.add_format(_TEXT | shaded), book.add_format({"num_format": "yyyy-mm-dd", **shaded})
        sheet.write_string(0, 0, f"{blank.how} The shaded cells are for the whole game.")
        sheet.write_row(1, 0, columns, book.add_format({"bold": True, "bg_color": "#1B6B5A", "font_color": "white"}))
        sheet.freeze_panes(2, 0)
        for at, column in enumerate(columns):
            width = 7 if column in ("Game", *blank.ruled[0]) else 28 if column == "Note" else 16
            sheet.set_column(at, at, width, text)
        for at, (column, values) in enumerate(blank.lists.items()):
            lists.write_column(0, at, [*map(str, values), "?"])
            check = {
                "validate": "list",
                "source": f"=Lists!{xl_range_abs(0, at, len(values), at)}",
                "error_type": "warning",
            }
            sheet.data_validation(2, columns.index(column), 1 + GAMES_RULED * height, columns.index(column), check)
        for game in range(GAMES_RULED):
            top = 2 + game * height
            sheet.set_row(top, None, first)
            for column in (*blank.once, "Date", "Minutes"):
                sheet.write_blank(top, columns.index(column), None, date if column == "Date" else to_fill)
            sheet.write_string(top, columns.index("Rules"), name)
            for line, row in enumerate(blank.ruled, top):
                for column, value in {"Game": game + 1, **row}.items():
                    sheet.write_number(line, columns.index(column), value, ruled)
    return file.getvalue()


def score_form(rules: Rules, name: str = "") -> ScoreForm:
    """`name` is the one by which an import will find the rule set."""
    blank = _blank(rules)
    columns = [column for column in blank.columns if column not in ("Round", *blank.screen_only)]
    players = [label.removesuffix(" name") for label in blank.once if label.endswith(" name")]
    across = each if (each := len(blank.once) // len(players)) > 1 else 3
    result = [label for label in (*(f"{player} score" for player in players), "Winner") if label not in blank.once]
    return ScoreForm(
        f"Score sheet for {name or rules.name}",
        blank.how,
        [
            ["Game", "Date", "Minutes"],
            *(list(blank.once[at : at + across]) for at in range(0, len(blank.once), across)),
        ],
        columns,
        [
            (f"Round {number}", [[row.get(column, "") for column in columns] for row in rows])
            for number, rows in groupby(blank.ruled, key=lambda row: row["Round"])
        ],
        blank.each_round,
        [result[at : at + 3] for at in range(0, len(result), 3)],
        [[f"{player} {what} (1 to 5)" for what in ("fun", "clarity", "fairness")] for player in players],
    )


def score_sheet(rules: Rules, name: str = "") -> bytes:
    """One game on one page, as HTML."""
    template = (Path(__file__).parent / "templates" / "score_sheet.html").read_text(encoding="utf-8")
    return Environment(autoescape=True).from_string(template).render(form=score_form(rules, name)).encode()
