"""Sheets of results as people keep them. Each is read right, and whatever is not certain has to be confirmed."""

from itertools import pairwise
from pathlib import Path

import pytest

from engine.rulesets.catalogue import built_in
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
