"""However a game was written down, it reads back as the same game."""

import datetime as dt
from pathlib import Path
from random import Random

import pytest

from engine.sheets.columns.meanings import Column
from engine.sheets.files.cells import read_sheets
from tests.intake.keeping import Keeper, as_csv, as_xlsx, games, standard
from tests.intake.reading import essence, read, records, told, verdicts


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 200), marks=pytest.mark.slow)], ids=str)
def test_random_games_in_random_mixes_of_forms_read_back_the_same(seeds):
    for seed in seeds:
        keeper = Keeper(Random(seed))
        played, content = keeper.evening()
        guessed = any(sheet.guessed for sheet in read_sheets("f", content))
        found = records(content, encoding=keeper.habits["encoding"] if guessed else None)
        assert list(map(essence, found)) == list(map(essence, played)), (seed, keeper.habits)


def plays(record):
    return [(str(t.pot[-1]), {record.players[s].name: bid for s, bid in t.bids.items()}) for t in record.state.history]


TWO_TURNS = [("3 earth/water", {"Red": 7, "Blue": 2}), ("5 fire", {"Red": 1, "Blue": 10})]


@pytest.mark.parametrize(
    "sheet",
    [
        "| Card | Red | Blue |\n|---|---|---|\n| 3 E/W | 7 | 2 |\n| 5 F | 1 | 10 |",
        "Card    Red   Blue\n3 earth/water   7   2\n5 fire    1   10",
        "Card,Red/Blue\n3EW,7/2\n5F,1 / 10",
        "Card,Bids （Red/Blue）\n3EW,7/2\n5F,1/10",
        "Turn,Card,Bids (Red-Blue),Winner\n1,3EW,7-2,Red\n2,5F,1–10,Blue\nTotal,,8-12,",
        "Card;Red v Blue bids;Score\n3EW;7 v 2;3\n5F;1, 10;5",
        "Card,Bids,Red power,Blue power\n3EW,7:2,earth,fire\n5F,1 10,,",
        "Card,Player 1,Player 2,Bids\n3EW,Red,Blue,7/2\n5F,,,A/10",
        "Card Red Blue\n3ew 7 2\n5f 1 10",
        'sep=;\n"Card";"Red";"Blue"\n"3 e,w";7,0;2,0\n"5 f";1,0;10,0\n;8;120',
        '"Card,Red,Blue"\n"3EW,7,2"\n"5F,1,10"',
        "Value,Symbols,Red,Blue\n3,earth water,7,2\n5,fire,1,10",
        "Card,Value,Red,Blue\nearth/water,3,7,2\nfire,5,1,10",
        "Round,Card,Red,Blue\n1,3EW,7,2\n2,5F,1,10",
        "Prize,Player,Card\n3EW,Red,7\n,Blue,2\n5F,Red,1\n,Blue,10",
        ",,Red,,Blue,\nTurn,Card,Bid,Power,Bid,Power\n1,3EW,7,earth,2,fire\n2,5F,1,,10,",
        "Turn,Card,Bids,,Powers,\n,,Red,Blue,Red,Blue\n1,3EW,7,2,earth,fire\n2,5F,1,10,,",
        "Card,Player 1,Bid,Player 2,Bid\n3EW,Red,7,Blue,2\n5F,,1,,10",
        "Card,p1_name,p2_name,p1_bid,p2_bid\n3EW,Red,Blue,7,2\n5F,Red,Blue,1,10",
        "Card,Name,Bid,Name,Bid\n3EW,Red,7,Blue,2\n5F,Red,1,Blue,10",
        "Card,Red,Blue,Table,Winner,Winning bid\n3EW,7,2,1,Red,7\n5F,1,10,1,Blue,10",
        "Card,Player,Bid,Opponent,Opponent bid\n3EW,Red,7,Blue,2\n3EW,Blue,2,Red,7\n5F,Red,1,Blue,10\n5F,Blue,10,Red,1",
        "Game 1\nRound 1\nTurn,Card,Red,Blue\n1st,3EW,seven,two\npizza came\n2nd,5F,one,ten",
        "Turn,1,2,3,4\nCard,3EW,5F\nRed,7,1\nBlue,2,10\nWinner,Red,Blue",
        "Card,Red bid,Blue bid,Max bid\n3EW,7,2,7\n5F,1,10,10",
        ",Round 1,,\nWho,1,2,3\nCard,3EW,5F\nRed,7,1\nBlue,2,10",
        "Value,Player,Bid,Element\n3,Red,7,earth/water\n3,Blue,2,earth/water\n5,Red,1,fire\n5,Blue,10,fire",
        "Value,Earth,Water,Fire,Red,Blue\n3,x,x,,7,2\n5,,,x,1,10",
        "Loot,Guest,Bid\n3EW,Red,7\n3EW,Blue,2\n5F,Red,1\n5F,Blue,10",
        "Card,Player A,Player B,Bid A,Bid B\n3EW,Red,Blue,7*,2\n5F (carry),Red,Blue,1,10*",
        "Card,Red,Blue,,Player,Wins\n3EW,7,2,,Red,1\n5F,1,10,,Blue,0",
        "Prize,3EW,5F,-,-,-\nRed bid,7,1\nBlue bid,2,10",
        "Who,1,2,3,4,5\nTreasure,3EW,5F\nRed,7,1\nBlue,2,10",
        "Turn,Card,Red,Blue\n-,,-,-\n1,3EW,7,2\n2,5F,1,10",
        "Player,Card,Bid\nRed,3EW,7\nRed,5F,1\nBlue,3EW,2\nBlue,5F,10",
        "Player,Turn,Card,Bid\nRed,1,3EW,7\n,2,5F,1\nBlue,1,3EW,2\n,2,5F,10",
        "Turn,Card,Red,Blue\n2,5F,1,10\n1,3EW,7,2\n3,,,\n4,,,",
        "Card,Red,Blue,Green\n3EW,7,2,\n5F,1,10,-",
        "Spiel;Zug;Karte;Spieler;Gebot\n1;1;3EW;Red;7\n1;1;3EW;Blue;2\n1;2;5F;Red;1\n1;2;5F;Blue;10",
        'Card,Red,Blue,Note\n3EW,7,2,"never closed\n5F,1,10,a 3" gap',
    ],
)
def test_a_kind_of_sheet(sheet):
    [game] = records(sheet)
    assert (game.label, game.rules.name, plays(game)) == ("1", "mana", TWO_TURNS)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("R,G", ["R", "G"]),
        ("Max bid,Bot bid", ["Max", "Bot"]),
        ("Me,Bot", ["Me", "Bot"]),
        ("Bid (Min),Bid (Victor)", ["Min", "Victor"]),
        ("P1,P2", ["P1", "P2"]),
    ],
)
def test_a_name_may_look_like_a_header_word(header, names):
    [game] = records(f"Turn,Card,{header}\n1,3EW,7,2\n2,5F,1,10\n")
    assert [player.name for player in game.players] == names


@pytest.mark.parametrize("first", ["1,2,3", "1,1,2", "2,2,2"])
def test_a_first_row_of_small_numbers_is_no_part_of_the_header(first):
    [game] = records(f"Card,Red,Blue\n{first}\n9,9,9\n")
    assert (game.rules.name, len(game.state.history)) == ("gops", 2)


def test_a_play_that_is_also_a_header_word_starts_no_table():
    [game] = records("Wave,Red,Blue\nLow clubs,2C,3H\nHigh hearts,Value,5S\n,4H,6S\n,8H,7S\n")
    assert game.outcome().scores == (2, 0)


@pytest.mark.parametrize(
    "sheet",
    [
        "Card,Red (earth),Blue (fire)\n3EW,7,2",
        "Card,Red,Blue\nPower,earth,fire\n3EW,7,2",
        "Card,Red/Blue,Powers\n3EW,7/2,earth/fire",
        "Card,Red/Blue\nPowers,earth/fire\n3EW,7/2",
        "Red power:,earth\nBlue power: fire\nCard,Red,Blue\n3EW,7,2",
        "Card,Player,Bid,Class\n3EW,Red,7,earth\n3EW,Blue,2,fire",
        "Game,Card,Red,Blue\n1,3EW,7,2\n\nGame,Player,Power\n1,Red,earth\n1,Blue,fire",
    ],
)
def test_powers_are_found_wherever_they_were_written(sheet):
    [game] = records(sheet)
    assert ([player.name for player in game.players], game.state.powers) == (["Red", "Blue"], ("earth", "fire"))


def test_what_stands_above_a_table_is_about_its_games():
    [one] = records("Rules:,Mana open\nGame 4 - 14 March 2026\nCard,Red,Blue\n3EW,7,2")
    assert (one.label, one.date, one.rules.name) == ("4", dt.date(2026, 3, 14), "mana-open")


def test_a_workbook_may_have_a_sheet_for_each_game_and_one_of_results():
    played = games("gops", 2, Random(1))
    logs = [[["Card", "Player", "Bid"], *([r["card"], r["player"], r["bid"]] for r in standard([g]))] for g in played]
    summary = [["Game", "Red", "Blue"], *([game.label, *map(str, game.outcome().scores)] for game in played)]
    assert [essence(game) for game in records(as_xlsx([*logs, summary]))] == [essence(game) for game in played]


@pytest.mark.parametrize("name", ["gops", "mana", "mana-3p"])
def test_all_bids_may_share_a_cell(name):
    played, lines = games(name, 3, Random(3)), []
    for game in played:
        powers = "/".join(filter(None, game.state.powers or ()))
        for turn in game.state.history:
            bids = "/".join(str(turn.bids.get(seat, "-")) for seat in range(len(game.players)))
            lines.append(f"{game.label},{turn.pot[-1]},{bids},{powers}")
    header = f"Game,Card,Bids ({'/'.join(player.name for player in played[0].players)}),Powers"
    assert [essence(game) for game in records("\n".join([header, *lines]))] == [essence(game) for game in played]


@pytest.mark.parametrize("cell", ["1", "1/10/4", "1/", "3-"])
def test_a_shared_cell_with_too_few_or_many_bids_refuses_only_its_game(cell):
    found = verdicts(f"Game,Card,Red/Blue\n1,3EW,7/2\n1,5F,{cell}\n2,3EW,7/2\n2,5F,1/10")
    assert told(found).startswith("friday.csv:3: A cell on this row of game 1 does not hold a value for each")
    assert plays(found[1].record) == TWO_TURNS


@pytest.mark.parametrize("status", ["", "unfinished"])
def test_plays_that_share_a_cell_keep_the_status_beside_them(status):
    sheet = f"Round,Wave,Red/Blue,Status\n1,High hearts,7H/2H,\n2,Low clubs,3C/9C,{status}\n"
    [game], [apart] = records(sheet), records(sheet.replace("/", ","))
    assert game.outcome() == apart.outcome() and game.outcome().finished == (not status)


def test_the_order_of_bids_in_a_shared_cell_is_told():
    contents, _ = read("Card,Bids,Blue power,Red power\n3EW,7/2,fire,earth\n")
    assert contents.remarks[0].text == 'The column "Bids" is read as the bids of Blue and Red, in that order.'


def test_a_round_in_words_may_share_its_row_with_a_wave():
    [game] = records("Round,Wave,Red,Blue\nRound 1,4's,,\n,,4H,2C\nRound 2,Low clubs,,\n,,3C,9C\n")
    assert game.outcome().scores == (2, 0)


def test_a_row_of_values_is_no_header_whatever_words_and_numbers_it_holds():
    played = games("mana", 2, Random(1))
    rows = [row | {"note": "card" if (row["round"], row["turn"]) == ("2", "3") else ""} for row in standard(played)]
    assert [essence(game) for game in records(as_csv(rows))] == [essence(game) for game in played]


def test_labels_and_names_stay_as_typed_apart_from_spaces_and_case():
    rows = [f"{label},1,3EW,{name},{bid}" for label in ("03", "3", "1e3") for name, bid in (("007", 1), ("Total", 2))]
    found = records("\n".join(["game,turn,card,player,bid", *rows, "1-2,1,3EW,007,1", "1-2,1,3EW, total ,2"]))
    assert [game.label for game in found] == ["03", "3", "1e3", "1-2"]
    assert {player.name for game in found for player in game.players} == {"007", "Total"}


@pytest.mark.parametrize("name", ["gops", "mana", "mana-3p", "waves"])
@pytest.mark.parametrize("unwritten", [("game",), ("round",), ("round", "turn"), ("game", "turn")])
def test_what_is_not_numbered_follows_from_the_order(name, unwritten):
    played = games(name, 3, Random(4))
    rows = [{key: text for key, text in row.items() if key not in (*unwritten, "rules")} for row in standard(played)]
    assert [essence(game) for game in records(as_csv(rows))] == [essence(game) for game in played]


def test_turns_may_be_counted_through_the_whole_game():
    played = games("mana", 2, Random(1))
    rows = [row | {"turn": str(int(row["turn"]) + 10 * int(row["round"]) - 10)} for row in standard(played)]
    assert [essence(game) for game in records(as_csv(rows))] == [essence(game) for game in played]


@pytest.mark.parametrize("name", ["mana", "waves"])
@pytest.mark.parametrize("order", [("player",), ("round", "turn"), ("turn", "game")])
def test_rows_may_be_sorted_across_games(name, order):
    played = games(name, 3, Random(2))
    rows = sorted(standard(played), key=lambda row: [row.get(key, "") for key in order])
    assert sorted(map(essence, records(as_csv(rows)))) == [essence(game) for game in played]


def test_a_second_evening_with_other_players_and_the_same_numbers_is_other_games():
    evenings = games("mana", 1, Random(1)) + games("mana", 1, Random(2), ("Green", "Gold"))
    assert [essence(game) for game in records(as_csv(standard(evenings)))] == [essence(game) for game in evenings]


def test_a_wave_may_be_written_on_every_row():
    sheet = (
        "Round,Wave,Red,Blue\n1,Low hearts,7H,suit > spades\n1,Low spades,redraw,2S\n1,5's,5C,5D\n1,High value,9C,8C\n"
        "1,High value,pass,pass\n2,Lowest Club Wins,1C,prevent\n"
    )
    [game] = records(sheet)
    waves = [str(step.values[-1]) for step in game.steps if step.kind == "wave"]
    assert (waves, game.outcome().scores) == (["lowest hearts", "5s win", "highest value", "lowest clubs"], (2, 0))


def test_an_unnamed_first_player_is_mentioned_only_if_it_mattered():
    sheet = "Wave,Red,Blue\nHigh hearts,7H,9S\n,suit > hearts,{}\n"
    assert "who went first, and it mattered" in told(verdicts(sheet.format("suit > spades")))
    assert told(verdicts(sheet.format("pass"))) == ""


def test_an_initial_that_fits_two_things_is_a_question():
    assert '"P" could be prevent or pass' in told(verdicts("Wave,Red,Blue\nHigh hearts,7H,9S\n,P,3C\n"))


@pytest.mark.parametrize(
    ("dates", "order", "meant"),
    [
        (["3/4/2026", "3/14/2026"], None, dt.date(2026, 3, 4)),
        (["3/4/2026", "14/4/26"], None, dt.date(2026, 4, 3)),
        (["3/4/2026"], "month-first", dt.date(2026, 3, 4)),
        (["Fri 3/4/2026"], None, dt.date(2026, 4, 3)),
        (["4/4/2026"], None, dt.date(2026, 4, 4)),
        (["3rd of April 2026, 7:30 pm"], None, dt.date(2026, 4, 3)),
        (["3. März 2026"], None, dt.date(2026, 3, 3)),
        (["2026-04-03T19:30:00Z"], None, dt.date(2026, 4, 3)),
        (["46115"], None, dt.date(2026, 4, 3)),
        (["20260403"], None, dt.date(2026, 4, 3)),
    ],
)
def test_dates(dates, order, meant):
    sheet = "Date;Card;Red;Blue\n" + "".join(f"{date};3EW;7;2\n" for date in dates)
    assert records(sheet, dates=order)[0].date == meant


def test_a_date_that_could_be_swapped_is_a_question():
    [verdict] = verdicts("Date,Card,Red,Blue\n3/4/2026,3EW,7,2\n")
    assert verdict.record is None
    assert 'friday.csv:2: Is the date "3/4/2026" 3 April 2026 or 4 March 2026?' in told([verdict])


def test_half_a_date_still_tells_playtests_apart():
    found = verdicts("Day,Game,Card,Red,Blue\nFriday,1,3EW,7,2\n14 March,1,3EW,7,2\n")
    assert [(v.record.session, v.record.date) for v in found] == [("Friday", None), ("14 March", None)]
    assert "is not a whole one" in told(found)


@pytest.mark.parametrize(("text", "minutes"), [("12 min", 12), ("11,5", 11.5), ("12:30", 12.5), ("1h 5m", 65)])
def test_lengths(text, minutes):
    assert records(f"Card;Red;Blue;Duration\n3EW;7;2;{text}\n")[0].minutes == minutes


def test_a_problem_in_a_workbook_names_its_sheet_and_line():
    sheets = [[["Buy more cards"]], [["Friday"], [], ["Card", "Red", "Blue"], ["3EW", "7", "2"], [], ["5F", "7", "3"]]]
    assert told(verdicts(as_xlsx(sheets))).startswith("friday.csv[Sheet2]:6: Red bids 7 in game 1, round 1, but spent")


def test_an_old_excel_file_with_merged_cells_and_bids_formatted_as_dates():
    [game] = records((Path(__file__).parent / "saved" / "merged.xls").read_bytes())
    assert (plays(game), game.date, game.minutes) == (TWO_TURNS, dt.date(2026, 3, 4), 12)


def test_columns_mean_what_the_user_says():
    sheet = "Kortti,Pelaaja,Tarjous\n3EW,Red,7\n,Blue,2\n5F,Red,1\n,Blue,10\n"
    [table] = read(sheet)[0].tables
    assert table.unknown == ["Kortti", "Pelaaja", "Tarjous"]
    meanings = {table.signature: [Column("card"), Column("player"), Column("bid")]}
    assert plays(records(sheet, meanings=meanings)[0]) == TWO_TURNS
    assert read(sheet, meanings=meanings)[0].tables[0].unknown == []


def test_notes_keep_their_commas_lines_and_places():
    sheet = 'Card,Player,Bid,Note\n3EW,Red,7,slow, then a groan\n,Blue,2,"two\nlines"\n,,,good game\n'
    assert sorted(records(sheet)[0].notes, key=str) == [
        (0, 0, None, "good game"),
        (1, 1, 0, "slow, then a groan"),
        (1, 1, 1, "two\nlines"),
    ]


[MANA] = games("mana", 1, Random(1))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Game,Hand no,Card,Red,Blue,Red power,Blue power", "1,{round},{card},{a},{b},{p},{q}"),
        ("Game,Set,Hand no,Card,Red,Blue,Red power,Blue power", "1,{round},{turn},{card},{a},{b},{p},{q}"),
        ("Game,Card,Red,Blue,Thinking time,Red power,Blue power", "1,{card},{a},{b},{time},{p},{q}"),
        ("Game,Card,Red,Blue,Red wait,Blue wait,Red is,Blue is", "1,{card},{a},{b},{time},{turn},{p},{q}"),
        ("Game,Players,Age,Card,Red,Blue,Red power,Blue power", "1,2,34,{card},{a},{b},{p},{q}"),
        ("Game,Loot,Pot,Bot 2,Bot 1,Power A,Power B", "1,{card},{round},{a},{b},{p},{q}"),
    ],
)
def test_other_columns_beside_the_plays_are_no_players(header, row):
    p, q = MANA.state.powers
    rows = [
        row.format(round=t.round, turn=t.turn, card=t.pot[-1], a=t.bids[0], b=t.bids[1], time=t.turn * 7 % 11, p=p, q=q)
        for t in MANA.state.history
    ]
    reading, referee = read("\n".join([header, *rows]))
    assert [verdict.record.outcome() for verdict in referee.verdicts()] == [MANA.outcome()] and not reading.doubts
