"""Whatever a file holds, the outcome is a result or a clear refusal."""

import io
import zipfile
from random import Random

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import FacedownError
from engine.games.register import game_of
from engine.intake import exporting
from engine.intake.importing import import_bytes
from engine.rulesets.catalogue import built_in
from engine.sheets.export import writing
from engine.sheets.files import limits
from engine.sheets.files.cells import read_sheets
from tests.intake.keeping import Keeper, as_ods, as_xlsx
from tests.intake.reading import verdicts

SHEET = [["Card", "Red", "Blue"], ["3EW", "7", "2"]]


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_cells(*cells):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(*cell)
    return file.getvalue()


REPEATED = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="400" '
    'office:value-type="float" office:value="1"/></table:table-row>'
)
REFUSALS = {
    "is empty": [lambda: b"", lambda: b"\xef\xbb\xbf \r\n", lambda: as_xlsx([[]])],
    "is a picture": [lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), lambda: b"\xff\xd8\xff\xe0" + bytes(50)],
    "is a PDF": [lambda: b"%PDF-1.7\n"],
    "is not text": [lambda: Random(1).randbytes(3000)],
    "not a spreadsheet": [lambda: zipped(document="Dear all"), lambda: b"\xd0\xcf\x11\xe0" + bytes(600)],
    "is damaged": [lambda: as_xlsx([SHEET])[:-30], lambda: b"PAR1" + bytes(40) + b"PAR1"],
    "No table of games": [
        lambda: b"name,age,city\nRed,30,Oslo\nBlue,41,Rome\n",
        lambda: b"game,rules,round,turn,player,bid\n1,mana,1,1,Red,5\n1,mana,1,1,Blue,2\n",
        lambda: b"Dear all,\nthanks for coming.\n",
    ],
    "no games under this header": [lambda: b"game,turn,card,player,bid\n"],
    "is more than 100 MB": [lambda: bytes(limits.MOST_BYTES + 1)],
    "unpacks to more than 100 MB": [
        lambda: zipped(big=bytes(limits.MOST_BYTES + 1)),
        lambda: with_cells(*((line, 0, "x" * 30_000) for line in range(8000))),
        lambda: writing.parquet(pl.select(note=pl.repeat("x" * 30_000, 4000, dtype=pl.Categorical))),
    ],
    "more than 500 columns": [
        lambda: b"a," * 600,
        lambda: b"a," * 3_000_000,
        lambda: with_cells((0, 0, 1), (0, 16000, 1)),
    ],
    "more than 32,767 characters": [lambda: b"Card,Red,Blue\n3EW,7," + b"2" * 40_000, lambda: b'"' * 3_000_000],
    "more than 4,000,000 rows": [lambda: b"a\n" * 4_000_001],
    "spreads over more than 5,000,000 cells": [
        lambda: with_cells(*((1000 * at, 400, 1) for at in range(20))),
        lambda: as_ods([SHEET], REPEATED),
    ],
}


@pytest.mark.parametrize(
    ("message", "make"), [(message, make) for message, makers in REFUSALS.items() for make in makers]
)
def test_a_file_that_is_no_sheet_gets_a_plain_message(message, make, store):
    done = import_bytes(store, "file", make())
    [problem] = done.problems
    assert done.refused and not done.imported and message in problem.message


def judge(content):
    """Every game is legal and comes back from its export with the same turns and result, or is refused at a place."""
    try:
        found = verdicts(content, keep_slips=True)
    except FacedownError as error:
        assert error.place and error.message.endswith(".")
        return
    for verdict in found:
        assert bool(verdict.record) != bool(verdict.problems)
        assert all(problem.place.line for problem in verdict.problems)
        if game := verdict.record:
            assert game_of(game.rules).replay(game.rules, game.steps) == game.state
            [again] = verdicts(writing.csv(exporting.as_frame(exporting.game_rows(game))), keep_slips=True)
            assert again.record.outcome() == game.outcome()
            assert game_of(game.rules).facts(again.record).turns == game_of(game.rules).facts(game).turns


ODD = ["", "?", "-", '"', "0", "-1", "99999999999", "1e9", "²", "٣", "Total", "Game 2", "Round 9", "Winner", "Score",
       "Card", "stop", "redraw", "suit > ?", "5s win", "3 fire", "1/0", "31/02/2026", "{who}", "\0",
       "ǅ", "İ" * 120]  # fmt: skip


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 150), marks=pytest.mark.slow)], ids=str)
def test_sheets_with_cells_and_rows_mangled(seeds):
    for seed in seeds:
        rng = Random(seed)
        rows = [cells for _, cells in read_sheets("f", Keeper(rng).evening()[1])[0].lines()][: rng.choice((8, 70))]
        for _ in range(rng.choice((1, 3, 20))):
            row, other = rng.choice(rows), rng.choice(rows)
            if rng.random() < 0.2:
                rows[rows.index(row)] = list(other) if rng.random() < 0.5 else [rng.choice(ODD)]
            elif row:
                row[rng.randrange(len(row))] = rng.choice(ODD + other)
        judge("\n".join(";".join(row) for row in rows).encode())


def test_files_with_bytes_mangled():
    rng = Random(1)
    for content in (
        as_xlsx([SHEET]),
        as_ods([SHEET]),
        writing.parquet(pl.DataFrame(SHEET[1:], SHEET[0], orient="row")),
    ):
        for _ in range(25):
            at = rng.randrange(len(content))
            judge(content[:at] + rng.randbytes(rng.randint(0, 3)) + content[at + rng.randint(0, 3) :])


WORDS = [
    "Game",
    "Turn",
    "Round",
    "Card",
    "Player",
    "Bid",
    "Red",
    "Blue",
    "Wave",
    "Score",
    "Player 1",
    "Player 2",
    "1",
    "2",
    "3",
]


@given(st.lists(st.lists(st.sampled_from(WORDS + ODD) | st.text(max_size=4), max_size=7), max_size=7))
def test_tables_of_anything(rows):
    judge("\n".join(",".join(row) for row in rows).encode())


@pytest.mark.parametrize(
    ("name", "kinds"), [("mana-air", "card power bid"), ("gops", "card"), ("waves", "play wave choice hand")]
)
@given(
    text=st.text(max_size=8)
    | st.lists(st.sampled_from([*ODD, "low", "e", "♥", " ", "to", "change"]), max_size=4).map("".join)
)
def test_any_text_is_a_value_that_the_log_can_spell_or_is_refused(name, kinds, text):
    rules = built_in()[name]
    for kind in kinds.split():
        try:
            value = game_of(rules).sheet.spelled(rules, kind, text)
        except FacedownError as error:
            assert error.message.endswith((".", "?"))
        else:
            assert game_of(rules).read(rules, kind, str(value)) == value
