"""Empty sheets for any rule set: a log's header, a workbook with drop-down lists, and a page to print."""

import io
from itertools import groupby
from pathlib import Path

import xlsxwriter
from jinja2 import Environment
from xlsxwriter.utility import xl_range_abs

from engine.core.paths import DATA
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.table.blank import Blank

GAMES_RULED = 8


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
        ruled, first = book.add_format({"font_color": "#666666", "align": "center"}), book.add_format({"top": 1})
        to_fill = book.add_format({"top": 1, "bg_color": "#FFF6DD"})
        sheet.write_string(0, 0, f"{blank.how} The shaded cells are for the whole game.")
        sheet.write_row(1, 0, columns, book.add_format({"bold": True, "bg_color": "#1B6B5A", "font_color": "white"}))
        sheet.freeze_panes(2, 0)
        for at, column in enumerate(columns):
            sheet.set_column(at, at, 7 if column in ("Game", *blank.ruled[0]) else 28 if column == "Note" else 16)
        for at, (column, values) in enumerate(blank.lists.items()):
            lists.write_column(0, at, [*values, "?"])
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
                sheet.write_blank(top, columns.index(column), None, to_fill)
            sheet.write_string(top, columns.index("Rules"), name)
            for line, row in enumerate(blank.ruled, top):
                for column, value in {"Game": game + 1, **row}.items():
                    sheet.write_number(line, columns.index(column), value, ruled)
    return file.getvalue()


def score_sheet(rules: Rules) -> bytes:
    """One game on one page, as HTML."""
    blank = _blank(rules)
    template = (Path(__file__).parent / "templates" / "score_sheet.html").read_text(encoding="utf-8")
    columns = [column for column in blank.columns if column != "Round"]
    rounds = [(number, list(rows)) for number, rows in groupby(blank.ruled, key=lambda row: row["Round"])]
    page = Environment(autoescape=True).from_string(template)
    return page.render(
        rules=rules.name,
        how=blank.how,
        facts=["Game", "Date", "Minutes", *blank.once],
        columns=columns,
        widest=1 + next(at for at, column in enumerate(columns) if column not in blank.ruled[0]),
        rounds=rounds,
        row_height=9 if len(rounds[0][1]) < 12 else 7,
    ).encode()
