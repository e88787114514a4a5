from dataclasses import replace

import pytest

from engine import Database, FacedownError
from engine.core.record import Player
from engine.store.editing import players, playtests
from tests.playing import Auction, Waves, rules_like, stored

TINY = rules_like("mana", name="tiny", cards=["1 earth", "2 water", "3 fire"], rounds=1, bids=[1, 2, 3])


def whole(*powers):
    return Auction(TINY, *powers).turn("1 earth", 1, 1).turn("2 water", 2, 3).turn("3 fire", 3, 2)


@pytest.fixture
def games(store):
    """A win for Blue, a draw, a game with an unknown power, and an unfinished one."""
    records = [
        whole("earth", "water").record("1", session="Friday"),
        Auction(TINY, "earth", "fire").turn("1 earth", 1, 1).turn("2 water", 2, 2).turn("3 fire", 3, 3).record("2"),
        whole("earth", None).record("3"),
        Auction(TINY, "fire", "water").turn("3 fire", 3, 1).record("4"),
    ]
    stored(store, records)


def test_games_are_listed_in_import_order_with_scores_where_they_are_known(games, facedown):
    listed = [(g["game"], g["finished"], g["scores"], g["winner"]) for g in facedown("games", "--json").json]
    assert listed == [
        ("1", True, {"Red": 3, "Blue": 5}, "Blue"),
        ("2", True, {"Red": 0, "Blue": 0}, None),
        ("3", True, None, None),
        ("4", False, {"Red": 6, "Blue": 0}, None),
    ]


def test_stats_count_every_turn_but_only_scored_games_for_powers(games, facedown):
    stats = facedown("stats", "--rules", "tiny", "--json").json
    assert (stats["games"], stats["finished"], stats["drawn"]) == (4, 3, 1)
    assert stats["ties"] == {"turns": 10, "tied": 5, "longest_chain": 3, "cards_discarded": 3}
    assert sum(cell["count"] for cell in stats["bids"]) == 20 and {"pot": 6, "bid": 3, "count": 2} in stats["bids"]
    assert stats["powers"]["earth"] == {"games": 2, "wins": 0, "draws": 1, "low": 0, "high": 0.6576}


def test_waves_stats_count_a_tie_with_empty_hands_as_void(store, facedown):
    rules = rules_like("waves", name="short", hand_size=1, rounds=2)
    stored(store, [Waves(rules, "2s win").play("2D", "2C").deal("3s win").play("prevent", "redraw").record()])
    stats = facedown("stats", "--json").json
    assert (stats["rounds"], stats["ties"]) == ({"played": 2, "void": 2}, {"waves": 2, "tied": 1})
    assert stats["modifiers"]["redraw"] == {"played": 1, "effective": 0, "blocked": 1, "no_effect": 0}
    assert "Blocked" in facedown("stats").out


def test_tables_give_each_rate_its_count_and_interval(games, facedown):
    out = facedown("stats", "--session", "Friday").out
    assert "From 1 game." in out and "1 of 3 turns; likely" in out
    assert "Red (earth) 3, Blue (water) 5" in facedown("games").out


def test_a_name_cannot_steer_the_terminal_or_its_markup(store, facedown):
    stored(store, [replace(whole("earth", "water").record(), players=(Player("[red]x[/red]"), Player("\x1b[2J")))])
    out = facedown("games").out
    assert "[red]x[/red]" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["stats", "--rules", "tinny"], 1, 'Did you mean "tiny"'),
        (["stats", "--rules", "absent.toml"], 1, "absent.toml: "),
        (["games", "--session", "Fridy"], 1, 'Did you mean "Friday"'),
        (["games", "--player", "Nobody"], 1, "no player"),
        (["games", "--since", "soon"], 2, "since"),
        (["plot"], 2, "plot"),
    ],
)
def test_wrong_input_exits_with_1_and_wrong_usage_with_2(games, facedown, words, status, says):
    ran = facedown(*words)
    assert (ran.status, ran.out) == (status, "") and says in ran.err


def test_python_gets_what_the_command_line_prints(games, facedown):
    database = Database()
    assert database.games() == facedown("games", "--json").json
    assert database.stats("tiny") == facedown("stats", "--json").json
    assert database.findings("tiny") == facedown("findings", "--rules", "tiny", "--json").json


def test_statistics_leave_bots_games_out_wherever_peoples_exist(store, facedown):
    against_a_bot = replace(whole("earth", "water").record("1"), players=(Player("Red"), Player("Bot", "random")))
    stored(store, [against_a_bot])
    assert facedown("stats", "--json").json["games"] == Database().stats("tiny")["games"] == 1
    stored(store, [whole("fire", "water").record("2"), whole("fire", "earth").record("3")])
    for command in (["stats"], ["findings"], ["report", "-o", store.path.with_suffix(".html")]):
        assert "1 game with a bot is left out" in facedown(*command, "--json").err
    assert facedown("stats", "--json").json["games"] == Database().stats("tiny")["games"] == 2
    assert {finding["with_bots"] for finding in Database().findings("tiny")} == {0}
    assert (
        facedown("stats", "--who", "all", "--json").json["games"] == Database().stats("tiny", who="all")["games"] == 3
    )
    assert [len(Database().games(who=who)) for who in (None, "people", "bots")] == [3, 2, 1]
    with pytest.raises(FacedownError, match="people"):
        Database().games(who="humans")


def test_a_script_with_a_former_name_reaches_the_player_or_playtest(games, store, facedown):
    before = [len(facedown("games", *words, "--json").json) for words in (["--player", "red"], ["--session", "Friday"])]
    with store.write() as con:
        players.rename(con, 1, "Rose")
        playtests.change(con, 1, playtests.Plan("First night"))
    assert len(facedown("games", "--player", "red", "--json").json) == before[0] > 0
    assert len(facedown("games", "--session", "Friday", "--json").json) == before[1] > 0
    assert len(Database().games(session="Friday")) == before[1]


def test_an_empty_answer_names_its_cause(games, store, facedown):
    for command in ("games", "findings"):
        assert facedown(command, "--who", "bots").out == "No games pass these filters.\n"
        assert "no games of gops yet. Add some" in facedown(command, "--rules", "gops").out
    with store.write() as con:
        playtests.leave_out(con, range(100), "teaching")
    assert "You have left all these games out" in facedown("findings").out


def test_a_query_can_read_and_never_write(games):
    database = Database()
    assert database.query("SELECT sum(bid) FROM bids WHERE game_id = ?", 1).item() == 12
    with pytest.raises(FacedownError, match="read-only"):
        database.query("DELETE FROM games")
