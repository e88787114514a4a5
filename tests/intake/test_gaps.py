"""Forgotten values, stated results, and games that went wrong at the table."""

import pytest

from engine.core.errors import Place
from engine.core.record import Moment
from engine.intake.choices import TablesWord
from engine.intake.importing import import_bytes
from engine.rulesets.catalogue import built_in
from tests.intake.reading import records, told, verdicts

SHORT = built_in()["gops"].changed({"name": "short", "values": [1, 2, 3, 4, 5], "bids": [1, 2, 3, 4, 5]})
TINY_WAVES = built_in()["waves"].changed({"name": "tiny", "rounds": 1, "hand_size": 2})


def sheet(cards="1 2 3 4 5", red="1 2 3 4 5", blue="2 3 4 5 1", more=""):
    """As it stands, Blue takes the first four cards and wins 10 to 5."""
    rows = zip(cards.split(), red.split(), blue.split(), strict=False)
    return "Card,Red,Blue\n" + "".join(f"{','.join(row)}\n" for row in rows).replace("_", "") + more


def stored(store, content):
    assert import_bytes(store, "friday.csv", content.encode(), SHORT).imported == 1
    with store.read() as con:
        bids = con.execute("SELECT turn, seat FROM bids ORDER BY ALL").fetchall()
        return con.execute("SELECT finished, scored, turns FROM games").fetchone(), bids


@pytest.mark.parametrize("gap", ["?", "_", "-"])
def test_the_only_bid_that_fits_is_worked_out_and_marked(gap):
    [verdict] = verdicts(sheet(red=f"1 2 {gap} 4 5"), rules=SHORT)
    assert verdict.record.steps == records(sheet(), rules=SHORT)[0].steps
    assert verdict.record.marks == {Moment("bid", 1, 3, 0): "worked out"}
    assert told([verdict]) == "friday.csv:4: Red's bid in game 1, round 1, turn 3 is worked out: only 3 fits."


def test_the_only_card_left_is_worked_out():
    [game] = records(sheet(cards="1 ? 3 4 5"), rules=SHORT)
    assert (game.marks, game.outcome().scores) == ({Moment("card", 1, 2, -1): "worked out"}, (5, 10))


def test_who_sits_out_can_settle_a_gap():
    three = SHORT.changed({"players": 3})
    content = "Card,Red,Blue,Green\n1,?,5,1\n2,?,1,-\n3,1,2,2\n4,-,3,4\n5,2,4,3\n"
    [game] = records(content, rules=three)
    assert game.state.history[0].bids[0] == 5
    assert game.marks == {Moment("bid", 1, 1, 0): "worked out", Moment("bid", 1, 2, 0): "uncertain"}


def test_bids_that_lose_either_way_keep_the_score_but_stay_out_of_the_statistics(store):
    content = sheet(red="1 ? ? 4 5", blue="2 4 5 3 1")
    [verdict] = verdicts(content, rules=SHORT)
    assert (verdict.record.outcome().scores, verdict.record.stated) == ((9, 6), None)
    assert "could be 2 or 3, so it is left out of the statistics" in told([verdict])
    game, bids = stored(store, content)
    assert game == (True, True, 5) and len(bids) == 8 and (2, 0) not in bids


def test_gaps_that_decide_the_game_leave_it_without_a_score_and_keep_the_other_turns(store):
    content = sheet(cards="5 4 1 2 3", red="? 2 3 4 ?", blue="3 1 4 5 2")
    assert "The game has no score" in told(verdicts(content, rules=SHORT))
    assert stored(store, content) == ((True, False, 2), [(3, 0), (3, 1), (4, 0), (4, 1)])


def test_the_sheets_own_score_stands_in_for_one_that_gaps_hide():
    [game] = records(sheet(cards="5 4 1 2 3", red="? 2 3 4 ?", blue="3 1 4 5 2", more="Score,6,9\n"), rules=SHORT)
    assert (game.outcome().scores, game.outcome().winner) == ((6, 9), 1)


def test_two_forgotten_cards_that_one_player_took_leave_the_score_certain():
    [game] = records(sheet(cards="? ? 3 4 5"), rules=SHORT)
    assert game.outcome().scores == (5, 10) and set(game.marks.values()) == {"uncertain"}


def test_a_game_with_too_many_gaps_is_kept_up_to_them():
    content = sheet(" ".join(map(str, range(1, 14))), "1 2" + " ?" * 11, " ".join(map(str, range(13, 0, -1))))
    [verdict] = verdicts(content)
    assert (len(verdict.record.state.history), verdict.record.outcome().finished) == (2, False)
    assert "friday.csv:4: Too much is missing" in told([verdict])


def test_a_gap_does_not_hide_a_fault():
    assert told(verdicts(sheet(red="1 ? 3 3 5"), rules=SHORT)).startswith("friday.csv:5: Red bids 3 in game 1")


def test_a_missing_row_is_no_gap_but_rows_may_stop_in_mid_turn():
    rows = ["turn,card,player,bid", "1,1,Red,1", "1,1,Blue,2", "2,2,Red,2", "3,3,Red,3", "3,3,Blue,3"]
    assert "friday.csv:4: Blue has no bid" in told(verdicts("\n".join(rows), rules=SHORT))
    [verdict] = verdicts("\n".join(rows[:4]), rules=SHORT)
    assert len(verdict.record.state.history) == 1 and "middle of a turn" in told([verdict])


def test_a_waves_card_is_worked_out_from_a_known_hand_and_otherwise_ends_the_log():
    content = "Wave,Red,Blue,Red hand\nHigh hearts,7H,9H,{}\n,?,pass,\n"
    [game] = records(content.format("7H 10H"), rules=TINY_WAVES)
    assert (game.outcome().winner, game.marks) == (0, {Moment("play", 1, 2, 0): "worked out"})
    [verdict] = verdicts(content.format(""), rules=TINY_WAVES)
    assert not verdict.record.outcome().finished and "cannot be worked out" in told([verdict])


@pytest.mark.parametrize(
    "content",
    [
        "Game,Player 1,Power,Score,Player 2,Power,Score\n1,Red,earth,76,Blue,fire,64\n2,Red,water,70,Blue,earth,74",
        "Game,Red,Blue\n1,76,64\n2,70,74\nTotal,146,138",
        "Date,Red score,Blue score,Winner\n2026-03-14,76,64,Red\n2026-03-14,70,74,Blue",
        "Score,Power,Player 1,Score,Power,Player 2\n76,earth,Red,64,fire,Blue\n70,water,Red,74,earth,Blue",
        "Game,Round,Red,Blue\n1,1,40,30\n1,2,36,34\n2,1,40,30\n2,2,30,44",
        "Game,Red,Blue,Ties\n1,76,64,3\n2,70,74,2\nWins,1,1",
        "Player 1,Score,Score,Player 2\nRed,76,64,Blue\nRed,70,74,Blue",
        "Game,Player,Points\n1,Red,76\n,Blue,64\n2,Red,70\n,Blue,74",
        "Player 1,Player 2,Score\nRed,Blue,76-64\nRed,Blue,70:74",
        "Game,Players,Score\n1,Red vs Blue,76 - 64\n2,Red vs Blue,70 - 74",
        "#,Player,Score,Opponent,Opponent score\n1,Red,76,Blue,64\n2,Red,70,Blue,74",
        "Winner,Winner score,Loser,Loser score\nRed,76,Blue,64\nBlue,74,Red,70",
    ],
)
def test_a_sheet_of_scores(content):
    found = records(content)
    scores = [{p.name: score for p, score in zip(game.players, game.outcome().scores, strict=True)} for game in found]
    assert scores == [{"Red": 76, "Blue": 64}, {"Red": 70, "Blue": 74}]
    assert [(game.label, game.rules.name) for game in found] == [("1", "mana"), ("2", "mana")]


def test_scores_count_for_win_rates_and_not_for_bids(facedown, tmp_path):
    (file := tmp_path / "scores.csv").write_text("Game,Red,Red power,Blue,Blue power\n1,76,earth,64,fire\n", "utf-8")
    facedown("import", file)
    stats = facedown("stats", "--rules", "mana", "--json").json
    assert (stats["powers"]["earth"]["wins"], stats["bids"], stats["ties"]["turns"]) == (1, [], 0)


def test_markers_are_waves_and_a_winner_alone_is_a_result():
    assert records("Game,Red,Blue\n1,2,1\n")[0].rules.name == "waves"
    assert records("Player 1,Player 2,Winner\nRed,Blue,blue\n")[0].outcome() == (True, None, (1,), False)
    assert "which mana cannot give" in told(verdicts("Game,Red,Blue\n1,760,64\n", rules=built_in()["mana"]))


@pytest.mark.parametrize(
    ("more", "difference"),
    [
        ("Score,5,10\nWinner: Blue\n", ""),
        ("Total,15,15\n", ""),
        ("Total,6,10\n", "The sheet gives Red 6"),
        ("Final score: Red 5 Blue 9\n", "The sheet gives Blue 9"),
        ("Score,5,12\n", "friday.csv:7: The sheet gives Blue 12 in game 1, but the referee makes it 10"),
        ("Winner,Red\n", "friday.csv:7: The sheet has Red winning in game 1, but the referee makes Blue the winner"),
        ("\nGame,Red,Blue\n1,5,11\n", "The sheet gives Blue 11"),
    ],
)
def test_a_stated_result_is_checked_against_the_referees(more, difference):
    content = "".join(f"1,{line}\n" if at else f"Game,{line}\n" for at, line in enumerate(sheet().splitlines()))
    content = content + more if "Game" in more else sheet(more=more)
    [verdict] = verdicts(content, rules=SHORT)
    assert verdict.record.outcome().scores == (5, 10)
    assert difference in told([verdict]) and bool(difference) == bool(verdict.remarks)


@pytest.mark.parametrize(
    ("header", "cells", "agrees"),
    [
        ("Blue score", "1 3 6 10 10", True),
        ("Blue points", "1 2 3 4 0", True),
        ("Blue score", "1 3 6 11 11", False),
        ("Winner", "Blue Blue Blue Blue Red", True),
        ("Winner", "Blue Red Blue Blue Red", False),
    ],
)
def test_a_column_of_results_may_be_of_each_turn(header, cells, agrees):
    content = "\n".join(map(",".join, zip(sheet().splitlines(), [header, *cells.split()], strict=True)))
    assert (told(verdicts(content, rules=SHORT)) == "") == agrees


def test_an_illegal_game_can_be_kept_up_to_its_slip_with_the_tables_result():
    content = sheet(red="1 2 2 4 5", more="Score,9,6\n")
    assert verdicts(content, rules=SHORT)[0].record is None
    [game] = records(content, rules=SHORT, keep_slips=True)
    assert (len(game.state.history), game.outcome().scores, game.slip[:10]) == (2, (9, 6), "Red bids 2")
    [game] = records(content, rules=SHORT, slips={Place("friday.csv", 2): TablesWord(winner="Blue")})
    assert game.outcome() == (True, None, (1,), False)


def test_a_slip_keeps_nothing_of_the_later_rounds():
    rules = SHORT.changed({"values": [1, 2, 3, 4], "bids": [1, 2], "rounds": 2})
    [game] = records(sheet("1 2 3 4", "1 1 1 2", "1 2 2 1"), rules=rules, keep_slips=True)
    assert [step[:3] for step in game.steps] == [("card", 1, 1), ("bid", 1, 1), ("card", 1, 2)]


def test_every_problem_of_a_game_is_shown_at_once_with_its_likely_fix():
    rules = SHORT.changed({"values": [1, 2, 3, 4], "bids": [1, 2], "rounds": 2})
    assert told(verdicts(sheet("1 2 3 4", "1 1 1 2", "1 2 2 2"), rules=rules)).splitlines() == [
        "friday.csv:3: Red bids 1 in game 1, round 1, but spent the 1 on line 2. Red still holds 2. "
        "Red never bids 2 in this round, so that is the likely fix.",
        "friday.csv:5: Blue bids 2 in game 1, round 2, but spent the 2 on line 4. Blue still holds 1. "
        "Blue never bids 1 in this round, so that is the likely fix.",
    ]
    assert len(verdicts(sheet(cards="1 2 3 fore 5", red="1 too 3 4 5"), rules=SHORT)[0].problems) == 2
