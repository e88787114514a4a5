"""A printed score sheet, filled in from a game and typed up just as it is laid out."""

import csv
from itertools import zip_longest
from random import Random

import pytest

from engine.api import Database
from engine.core.referee import TABLE, play_out
from engine.games.register import game_of
from engine.rulesets.catalogue import Catalogue
from engine.sheets.export.blanks import score_form
from engine.store import rule_sets
from tests.playing import rules_like

NAMES = ("Ann", "Bo")
VERSIONS = {"mana": [{"multiplier": 3}, {"multiplier": 4}], "waves": [{"win": "most"}, {"hand_size": 9}]}


def filled_rounds(steps):
    rounds = {}
    for step in steps:
        rows, values = rounds.setdefault(step.round, []), step.values
        if step.kind == "card":
            rows.append([step.turn, values[TABLE]])
        elif step.kind == "bid":
            rows[-1] += [values[0], values[1]]
        elif step.kind == "wave":
            rows.append([values[TABLE], "", ""])
        elif step.kind == "play":
            rows.append(["", values.get(0, ""), values.get(1, "")])
    return rounds


@pytest.mark.parametrize(("base", "bot", "blind"), [("mana", "matcher", False), ("waves", "greedy", True)])
def test_it_imports_under_its_own_version_with_the_result_and_the_hands(facedown, store, tmp_path, base, bot, blind):
    with store.write() as con:
        first, _ = (rule_sets.keep(con, rules_like(base, name="house", **keys))[1] for keys in VERSIONS[base])
    game, form = game_of(first), score_form(first, Catalogue([first]).pinned(first, blind))
    steps, end = play_out(game.start(first), [game.bot(bot)] * 2, Random(3))
    outcome, rounds, width = end.outcome(), filled_rounds(steps), len(form.columns)
    said = {"Game": 1, "Date": "2026-05-01", "Minutes": 14, "Winner": NAMES[outcome.winner]}
    for seat, name in enumerate(NAMES):
        own = {"name": name, "score": outcome.scores[seat], "power": steps[0].values.get(seat)}
        said |= {f"Player {seat + 1} {what}": value for what, value in own.items()}
    said["First player"] = NAMES[steps[0].values.get(TABLE, 0)]
    hands = {step.round: step.values for step in steps if step.kind == "hand"}
    tables = [
        [
            [caption],
            *([f"{label}:", hands.get(at, {}).get(seat, "")] for seat, label in enumerate(form.each_round)),
            form.columns,
            *rounds.get(at, ()),
        ]
        for at, (caption, _) in enumerate(form.rounds, 1)
    ]

    def labelled(rows):
        return [[cell for label in row for cell in (f"{label}:", said.get(label, 4))] for row in rows]

    rows = [[form.title], [form.how], *labelled(form.facts)]
    for across in zip_longest(*tables, fillvalue=[]):
        rows.append([cell for row in across for cell in (*row, *[""] * width, "")[: width + 1]])
    with (tmp_path / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows + labelled(form.result + form.ratings))
    ran = facedown("import", tmp_path / "sheet.csv")
    query = Database().query
    assert query("SELECT name FROM games JOIN rule_sets USING (rule_set_id)").rows() == [("house",)], ran
    assert query("SELECT score FROM seats ORDER BY seat")["score"].to_list() == list(outcome.scores)
    assert query("SELECT fun FROM ratings").rows() == [(4,), (4,)]
    dealt = query("SELECT value FROM events WHERE kind = 'hand' AND value IS NOT NULL")["value"].to_list()
    assert sorted(sorted(hand.split()) for hand in dealt) == sorted(
        sorted(h) for both in hands.values() for h in both.values()
    )
