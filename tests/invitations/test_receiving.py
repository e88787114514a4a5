import base64
import quopri
import textwrap
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Database
from engine.core.errors import FacedownError
from engine.core.record import Player
from engine.invitations import codes, receiving, threads
from engine.invitations.receiving import receive
from engine.store import imports, invitations
from engine.store.database import Store
from engine.store.loading import load_games
from engine.store.saving import delete_games
from tests.games.random_rules import random_rules
from tests.invitations.visitors import Visitor, invited
from tests.playing import Auction, rules_like, short, stored

MANA, SHORT = rules_like("mana"), short("mana")


def taken(store, text):
    return receive(store, "thread.txt", text if isinstance(text, bytes) else text.encode())


def wrapped(code, start="", end="\n", width=37):
    return end.join(start + line for line in textwrap.wrap(code, width, break_on_hyphens=False))


def test_a_game_of_mana_takes_300_characters_at_most(store):
    visitor = Visitor(invited(store, MANA), 1, "A name that is thirty letters.").play(marks=(5, 4, 3))
    assert len(visitor.code) <= 300 and visitor.code.removeprefix("FD1-").isalnum()


@pytest.mark.parametrize("seed", range(8))
def test_any_rule_set_comes_back_as_it_was_played(store, seed):
    rules = random_rules(Random(seed), ("mana", "waves")[seed % 2])
    visitor = Visitor(invited(store, rules), seed).play().play(friend=True).play(presses=2)
    result = taken(store, visitor.code)
    with store.read() as con:
        games = list(load_games(con, [1, 2]).values())
    assert result.refused == 0 and [game.origin for game in games] == ["invitation"] * 2
    assert [game.outcome() for game in games] == [visitor.host._game(g).state.outcome() for g in visitor.games[:2]]
    assert [bool(player.bot) for player in games[0].players] == [False, *[True] * (rules.seats - 1)]
    assert [player.bot for player in games[1].players[:2]] == [None, None]


def test_a_word_that_the_invitation_does_not_list_is_spelled_out(store):
    with store.write() as con:
        invitation = invitations.keep(con, [SHORT], [["1", "earth"]], "random", [])
    assert taken(store, Visitor(invitation, 1).play().code).imported == 1


@pytest.mark.parametrize(
    "carried",
    [
        lambda code: f"Nice game! {code}Thanks",
        lambda code: "On Monday, Ann wrote:\r\n" + wrapped(code, "> > ", "\r\n") + "\r\nI AGREE",
        lambda code: "\n>".join(code),
        lambda code: f"[quote][code]{wrapped(code, end=' ')}[/code][/quote]",
        lambda code: f'<p class="post">{wrapped(code, "&gt;&nbsp;", "<br />")}</p>',
        lambda code: wrapped(code, end="\u200b").encode("utf-16"),
        lambda code: b"Content-Transfer-Encoding: quoted-printable\n\n" + quopri.encodestring(f"Voilà {code}".encode()),
        lambda code: b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(code.encode()),
    ],
)
def test_a_code_survives_a_forum_or_a_mail(store, carried):
    text = carried(Visitor(invited(store, SHORT), 1).play().code)
    assert threads.holds_codes(text if isinstance(text, bytes) else text.encode())
    assert str(taken(store, text)) == "1 game from 1 person."


def test_a_sheet_is_no_thread():
    assert not threads.holds_codes(b"game,note\nFD1-A,the code starts with FD1- and then letters\n")


def test_a_thread_is_told_in_a_sentence_and_a_bad_code_harms_no_other(store, tmp_path):
    invitation = invited(store, SHORT)
    ann, bob, cat, dan = (Visitor(invitation, seed).play() for seed in range(4))
    first, elsewhere = ann.code, Visitor(invited(Store(tmp_path / "other.duckdb"), SHORT), 9).play()
    typo = dan.code[:30] + ("A" if dan.code[30] != "A" else "B") + dan.code[31:]
    lines = [
        first, "Do I paste the FD1- thing here?", f"> {first}", cat.code[:-20] + " was all that my phone would paste",
        ann.play().code, typo, bob.code, elsewhere.code,
    ]  # fmt: skip
    result = taken(store, "\n".join(lines))
    assert str(result) == (
        "3 games from 2 people; 1 quoted twice; 1 code cut short, on line 4; 1 code mistyped, on line 6; "
        "1 code of another invitation, on line 8."
    )
    assert [str(problem.place) for problem in result.problems] == ["thread.txt:4", "thread.txt:6", "thread.txt:8"]
    assert str(taken(store, f"{bob.code}\n{cat.code}")) == "1 game from 1 person; 1 stored already."
    assert [game["game"] for game in Database().games()] == ["1", "2", "3", "4"]


def test_a_later_code_brings_a_name_and_ratings_and_an_earlier_one_takes_nothing_back(store):
    visitor = Visitor(invited(store, SHORT), 1).play()
    early = visitor.code
    taken(store, early)
    visitor.games[0] |= {"marks": (5, 0, 2), "comment": "Tense"}
    assert "new answers from 1 person" in str(taken(store, visitor.say(name="Ann").code))
    taken(store, early)
    assert Database().games()[0]["players"][0] == "Ann (visitor 1)"
    assert Database().query("SELECT fun, clarity, fairness, comment FROM ratings").rows() == [(5, None, 2, "Tense")]


def test_a_stranger_never_merges_with_a_player_or_another_stranger(store):
    game = Auction(SHORT).turn("1 earth", 1, 2).record()
    stored(store, [game, type(game)("2", (Player("Red (visitor 1)"), Player("Blue")), game.steps, game.state)])
    invitation = invited(store, SHORT)
    taken(store, "\n".join(Visitor(invitation, seed, "Red").play().code for seed in (1, 2)))
    names = [game["players"][0] for game in Database().games()]
    assert names == ["Red", "Red (visitor 1)", "Red (visitor 2)", "Red (visitor 3)"]


def test_a_deleted_game_stays_deleted_and_an_undone_import_can_be_repeated(store):
    code = Visitor(invited(store, SHORT), 1).play().play().code
    taken(store, code)
    with store.write() as con:
        imports.undo(con)
    assert (taken(store, code).imported, len(Database().games())) == (2, 2)
    with store.write() as con:
        delete_games(con, [1])
    assert (taken(store, code).imported, len(Database().games())) == (0, 1)


def test_a_dry_run_stores_nothing(store):
    code = Visitor(invited(store, SHORT), 1).play().code
    assert receive(store, "thread.txt", code.encode(), dry_run=True).imported == 1
    assert Database().games() == []


def test_a_forged_game_is_refused_by_the_referee(store):
    visitor = Visitor(invited(store, SHORT), 1).play()
    visitor.games[0]["events"][3:7:3] = ["3", "3"]
    result = taken(store, visitor.code)
    assert (result.imported, result.refused) == (0, 1) and "spent the 3" in str(result.problems[0])


def test_limits_are_named(store, monkeypatch):
    visitor = Visitor(invited(store, SHORT), 1).play()
    monkeypatch.setattr(codes, "MOST_ANSWER", 2000)
    long_answer = visitor.say(answers=["x" * 1001]).code
    monkeypatch.undo()
    visitor.games = [visitor.games[0] | {"number": number} for number in range(51)]
    told = [str(problem) for problem in taken(store, f"{long_answer}\n{visitor.say(answers=[]).code}").problems]
    assert "more than 1,000 characters in an answer" in told[0] and "more than 50 games" in told[1]


def test_a_flood_of_false_starts_is_refused_in_few_words(store):
    result = taken(store, "FD1-7777AAAA\n" * 20_000 + "FD1-7777" + "A" * 2_000_000)
    assert result.refused == 20_001 and len(result.problems) == 1000 and len(str(result)) < 200


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("fuzz") / "games.duckdb")
    made = [invited(store, rules) for rules in (SHORT, short("waves"))]
    sent = [Visitor(one, 1, "Zoë", 0, ["Yes"]).play(comment="Fun").play(presses=2).code for one in made]
    return {one.id: one for one in made}, sent


@settings(max_examples=400)
@given(
    which=st.integers(0, 1), edits=st.lists(st.tuples(st.integers(10, 200), st.integers(0, 2), st.binary(max_size=3)))
)
def test_any_content_with_a_good_checksum_is_read_or_refused(sound, which, edits):
    known, sent = sound
    content = bytearray(codes.opened(sent[which].removeprefix(codes.PREFIX)))
    for at, gone, new in edits:
        content[at % len(content) : at % len(content) + gone] = new
    try:
        _, games = receiving._checked(known, bytes(content))
    except FacedownError as error:
        assert edits and error.message
    else:
        assert all(game.record.steps for game in games.values())


@given(at=st.integers(8, 150), gone=st.integers(1, 9), junk=st.text(max_size=9), chatter=st.text())
def test_a_damaged_code_gives_nothing_else_and_spares_its_neighbour(sound, at, gone, junk, chatter):
    first, second = sound[1]
    found = [*threads.codes_in(f"{chatter}\n{first[:at]}{junk}{first[at + gone :]} {chatter}\n{second}{chatter}")]
    whole = [codes.opened(code.removeprefix(codes.PREFIX)) for code in (first, second)]
    assert len(found) == 2 and found[0].content in (b"", whole[0]) and found[1].content == whole[1]
