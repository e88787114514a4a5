"""Sheets of results as people keep them. Each is read right, and whatever is not certain has to be confirmed."""

import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from engine.core.errors import Unreadable
from engine.intake import exporting
from engine.rulesets.catalogue import built_in
from engine.sheets.columns.meanings import Column
from engine.sheets.export import writing
from engine.sheets.files.cells import read_sheets
from engine.sheets.hints import Hints
from engine.sheets.reader import read as read_file
from tests.intake.reading import read

FREEFORM = built_in()["freeform"]


def told(record):
    """Such as "*Red 7, Blue 3": a star for a winner, a plus for those who won together, = for those who drew."""
    outcome = record.outcome()
    mark = "+" if outcome.together else "=" if outcome.drawn else "*"
    seats = [
        f"{mark * (seat in outcome.winners)}{player.name}"
        + (f" {float(outcome.scores[seat]):g}" if outcome.scores else "")
        for seat, player in enumerate(record.players)
    ]
    end = " lost" if outcome.together and not outcome.winners else "" if outcome.finished else " unfinished"
    return ", ".join(seats) + end


def taken(sheet, **choices):
    reading, referee = read(sheet.replace(" | ", "\n") if isinstance(sheet, str) else sheet, rules=FREEFORM, **choices)
    return reading, list(referee.verdicts())


def games(sheet, **choices):
    return " | ".join(told(v.record) if v.record else "refused" for v in taken(sheet, **choices)[1])


def asks(sheet):
    reading = taken(sheet)[0]
    return {doubt.kind for doubt in reading.doubts} | {name for table in reading.tables for name in table.unknown}


LINES = Path(__file__).with_name("result_sheets.txt").read_text(encoding="utf-8").splitlines()
KINDS = {sheet: found.strip() for sheet, found in pairwise(LINES) if found.startswith(" ")}


@pytest.mark.parametrize("sheet", KINDS)
def test_a_kind_of_results(sheet):
    assert games(sheet) == KINDS[sheet]


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Version,Player 1,Power,Score,Player 2,Power,Score,Notes | 2026-05-02,v2,Red,Ox,61,Blue,Hen,48,slow",
        "Game,Player,Team,Score,Win | 1,Red,A,9,yes | 1,Blue,B,7,no | 1,Gold,A,9,yes",
        "Date,Player,Score | 2026-05-02,Red,61 | 2026-05-02,Blue,48 | 2026-05-09,Red,30 | 2026-05-09,Blue,52",
        "Game;Red;Blue;Age | 1;1.250;980;34 | 2;0;0; | Total;1.250;980;",
    ],
)
def test_an_ordinary_sheet_raises_no_question(sheet):
    assert asks(sheet) == set()


@pytest.mark.parametrize(
    ("sheet", "about"),
    [
        ("Game,Player,Gold | 1,Red,61 | 1,Blue,48", "Gold"),
        ("Game,Red,Blue,Lead changes | 1,61,48,3", "Lead changes"),
        ("Game,Red,Blue,Green | 1,2,1,3 | 2,1,3,2", "Red"),
        ("Player,Place | Red,1 | Blue,2 | Green,1 | Gold,2", "games"),
        ("Game,Player,Score,Place | 1,Red,61,1 | 1,Blue,48,2 | 1,Green,70,1 | 1,Gold,52,2", "together"),
        ("Game,Player,Win | 1,Red,1 | 1,Blue,0 | 2,Red,0 | 2,Blue,0", "nobody won"),
        ("Game;Red;Blue | 1;1,250;980", "thousands"),
        ("Round,Red,Blue | 1,3,0 | 2,3,1", "rounds"),
        ("Game,Turn,Red,Blue | 1,1,3,0 | 1,2,2,0", "added"),
        ("Date,Opponent,Result | 2026-05-02,Blue,Win", "me"),
        ("Player 1,Player 2,Result | Red,Blue,Win", "whose result"),
        ("Game,Red,Blue,Faction | 1,61,48,Elves", "whose power"),
        ("Game,Red,Blue,Winner | 1,61,48,Blue | 2,3,9,Red | 3,20,11,", "lowest"),
        ("Game,Player 1,Score,Player 2,Score | 1,Red,61,Blue,", "blank score"),
        ("Game,Red,Blue | 1,1,250,980 | 2,61,48", "rows"),
    ],
)
def test_what_could_be_otherwise_has_to_be_confirmed(sheet, about):
    assert about in asks(sheet)


def test_a_heading_is_vouched_for_by_a_column_of_winners():
    [table] = taken("Game,Red,Blue,Warmth,Winner | 1,61,48,21,Red | 2,30,52,19,Blue")[0].tables
    assert table.unvouched == ["Warmth"]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Date,Winner,Score | 2026-05-02,Red,21 | 2026-05-09,Blue,18", "not who else played"),
        ("Name,Game 1,Game 2 | Red,61,30 | Blue,48,52", "No table of games"),
        ("Player,Games,Points | Red,5,120 | Blue,5,110", "No table of games"),
        ("id,lot.1.player.bid,lot.2.player.bid | 1,40,55 | 2,35,60", "No table of games"),
    ],
)
def test_what_holds_no_games_is_refused(sheet, said):
    assert said in taken(sheet)[0].refusal.message


def test_a_player_who_joins_after_months_is_not_dropped():
    sheet = " | ".join(["Game,Red,Blue,Green", *(f"{n},{n + 7},{n % 5}," for n in range(1, 90)), "90,3,2,8"])
    assert games(sheet).endswith("*Red 96, Blue 4 | Red 3, Blue 2, *Green 8")


def test_a_score_that_stands_alone_is_kept_in_a_note():
    [verdict] = taken("Game,Player 1,Score,Player 2,Score | 1,Red,61,Blue,")[1]
    assert [note.text for note in verdict.record.notes] == ["The sheet has only Red 61."]


@pytest.mark.parametrize(
    ("heading", "cells", "minutes"),
    [
        ("Length", "1:15 0:45", [75, 45]),
        ("Minutes", "1.25E+01 9.50E+00", [12.5, 9.5]),
        ("Length", "1:15 12:30", [1.25, 12.5]),
        ("Length", "26:30:00 3:00:00", [26.5, 3]),
        ("Hours", "1.5 0:20", [90, 20]),
    ],
)
def test_lengths_in_one_column_have_one_unit(heading, cells, minutes):
    found = taken(" | ".join([f"Red,Blue,{heading}", *(f"7,3,{cell}" for cell in cells.split())]))[1]
    assert [verdict.record.minutes for verdict in found] == minutes


@pytest.mark.parametrize("cells", ["80% 40% 100%", "0.8 0.4 1", "80 40 100", "8 4 10", "4 2 5", "4/5 4/10 *****"])
def test_ratings_are_read_on_their_columns_scale(cells):
    found = taken(" | ".join(["Red,Blue,Fun", *(f"7,3,{cell}" for cell in cells.split())]))[1]
    assert [verdict.record.ratings[0].fun for verdict in found] == [4, 2, 5]


def test_corrections_go_by_heading_and_the_other_columns_are_judged_afresh():
    sheet = "Game,Red,Blue,Warmth,Turns | 1,61,48,21,70"
    assert games(sheet, corrections={"warmth": "ignore"}) == "*Red 61, Blue 48"
    assert games(sheet, corrections={"Warmth": "minutes", "Turns": "score"}) == "Red 61, Blue 48, *Turns 70"
    assert games(sheet, corrections={"Warmth": "Green score"}) == "*Red 61, Blue 48, Green 21"
    for corrections, said in (({"Heat": "ignore"}, '"Warmth"'), ({"Warmth": "heat"}, "minutes")):
        with pytest.raises(Unreadable, match=said):
            taken(sheet, corrections=corrections)


def test_a_sheet_is_read_as_before_in_any_order_and_only_a_new_column_is_judged():
    def table(sheet, earlier):
        return read_file(read_sheets("f", sheet.encode()), Hints(chosen=FREEFORM, earlier=earlier)).tables[0]

    first = table("Game,Red,Blue,Warmth\n1,61,48,21", {"Warmth": Column()})
    later = table("Warmth,Blue,Green,Game,Red\n21,48,50,1,61", {one.heading: one.column for one in first.taken})
    assert [column.owner for column in later.columns] == ["", "Blue", "Green", "", "Red"]
    assert (later.unvouched, later.unknown, later.shape) == (["Green"], [], first.shape)


def test_a_row_of_sums_sets_no_scale_and_the_day_of_an_export_is_no_games_date():
    found = taken("Exported: 2026-05-02 | Game,Red,Blue,Fun | 1,61,48,4 | 2,30,52,5 | Total,91,100,9")[1]
    assert [(verdict.record.ratings[0].fun, verdict.record.date) for verdict in found] == [(4, None), (5, None)]


@pytest.mark.parametrize("sheet", [sheet for sheet, found in KINDS.items() if "refused" not in found][::3])
def test_a_result_comes_back_from_its_export(sheet):
    for verdict in taken(sheet)[1]:
        export = writing.csv(exporting.as_frame(exporting.game_rows(verdict.record)))
        assert games(export) == told(verdict.record)


def test_mangled_results_give_games_or_a_refusal_with_a_place():
    cells = sorted({cell for sheet in KINDS for cell in re.split(r" \| |[,;]", sheet)} | {"?", "1e99", "((", "0:00"})
    for seed in range(120):
        rng = Random(seed)
        parts = re.split(r"( \| |[,;])", rng.choice(list(KINDS)))
        for _ in range(rng.choice((1, 2, 6))):
            parts[2 * rng.randrange(len(parts) // 2 + 1)] = rng.choice(("", rng.choice(cells), rng.choice(parts[::2])))
        reading, found = taken("".join(parts))
        assert bool(found) != bool(reading.refusal), seed
        assert all(bool(v.record) != any(problem.place.line for problem in v.problems) for v in found), seed
