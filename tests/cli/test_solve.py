import os

import pytest

from engine.cli import solve
from engine.core.errors import StoreError
from engine.games.auction.solver import sweep
from engine.review.game import bid_review
from engine.store.database import Store
from tests.evening import odd_games, played, rows
from tests.playing import stored

SMALL = ("--rules", "mana", "--hand", "3,7", "--hand", "1,4", "--powers", "earth,fire")
TWO_CARDS = ("--cards", "2 water,2 water/fire")


@pytest.mark.parametrize(
    ("first", "second", "cards", "pot", "powers", "value"),
    [
        ("3,7", "1,4", "2 water,2 water/fire", "", "earth,fire", 1.6),
        ("1,4,7", "8,9,10", "2 water,5 water,3 earth/fire", "", "water,fire", -13),
        ("2,7,8", "1,4,5", "4 earth,2 earth,5 earth/fire", "5 fire", "fire,water", 21.11115),
        ("3,4,5,9", "1,2,4,9", "2 earth/fire,2 water,4 earth/fire,1 fire", "3 earth/water,4 fire", "fire,earth",
         14.62548),
    ],
)  # fmt: skip
def test_a_mana_position_has_its_known_value(facedown, first, second, cards, pot, powers, value):
    position = "--hand", first, "--hand", second, "--cards", cards, "--pot", pot, "--powers", powers
    answer = facedown("solve", "--rules", "mana", *position, "--json").json
    assert answer["value"] == pytest.approx(value, abs=1e-4)
    assert set(answer["bids"]) == set(cards.split(","))
    for mix in answer["bids"].values():
        assert list(mix) == first.split(",") and sum(mix.values()) == pytest.approx(1)


def test_the_first_bid_of_four_card_gops_is_the_published_one(facedown, tmp_path):
    """Figures from kowaalczyk/game-of-pure-strategy, which reproduces Rhoads and Bartholdi (2012)."""
    rules = tmp_path / "four.toml"
    rules.write_text('name = "four"\nextends = "gops"\ntie = "discard"\nbids = [1,2,3,4]\nvalues = [1,2,3,4]', "utf-8")
    answer = facedown("solve", "--rules", rules, "--json").json
    published = [[1, 0, 0, 0], [0.3371, 0.136, 0.5269, 0], [0.2687, 0, 0.514, 0.2173], [0, 0, 0, 1]]
    assert answer["value"] == 0
    for card, mix in enumerate(published, 1):
        assert list(answer["bids"][str(card)].values()) == pytest.approx(mix, abs=1e-4)
    assert "neither player gains on the other" in facedown("solve", "--rules", rules).out


def test_the_readable_answer_says_who_gains_and_how_to_bid(facedown):
    ran = facedown("solve", *SMALL, "--cards", "2 Water, 2 fire/water")
    assert "the first player gains 1.6 points" in ran.out
    assert ["2", "water/fire", "40%", "60%"] in [line.split() for line in ran.out.splitlines()]


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        (["--rules", "waves"], 1, "no exact answer for The Waves of Fight"),
        (["--rules", "waves", "--games"], 1, "no exact answer for The Waves of Fight"),
        (["--rules", "mana-3p"], 1, "no exact answer for 3 players"),
        (["--rules", "gops"], 1, "too big for an exact answer. It would take about"),
        (["--rules", "mana"], 1, "its pile is not known"),
        ([*SMALL, *TWO_CARDS, "--gigabytes", "0.01"], 1, "limits are 10 minutes and 0.01 GB"),
        ([*SMALL, *TWO_CARDS, "--minutes", "0"], 1, "raise --minutes"),
        ([*SMALL], 1, "needs its cards"),
        ([*SMALL, "--cards", ""], 1, "--cards is empty"),
        ([*SMALL, "--cards", "2 wter"], 1, '--cards: "wter" is not a power'),
        ([*SMALL, "--cards", "9 fire"], 1, 'has no card "9 fire"'),
        ([*SMALL, *TWO_CARDS, "--pot", "2 water"], 1, 'only 1 card like "2 water"'),
        ([*SMALL, "--cards", "1 fire,2 fire,3 fire"], 1, "each hand has only 2 bids"),
        ([*SMALL, *TWO_CARDS, "--powers", "fire,fire"], 1, "both players' powers"),
        (["--rules", "gops", "--cards", "1", "--hand", "1,2", "--hand", "1"], 1, "equally many"),
        (["--rules", "gops", "--cards", "1", "--hand", "14", "--hand", "1"], 1, "14, which is not a bid card"),
        (["--rules", "gops", "--cards", "1", "--hand", "2,2", "--hand", "1,2"], 1, "2 too often"),
        (["--rules", "gops", "--cards", "1", "--hand", "x", "--hand", "1"], 1, '--hand: "x" is not a bid'),
        (["--rules", "gops", "--cards", "1", "--hand", "1"], 2, "Give it twice"),
        (["--rules", "gops", "--cards", "1", "--games"], 2, "leave the position out"),
        ([], 2, "Name a rule set"),
    ],
)
def test_what_has_no_answer_is_refused_with_the_reason(facedown, words, status, reason):
    ran = facedown("solve", *words, "--json")
    assert (ran.status, ran.out) == (status, "")
    assert reason in " ".join(ran.err.replace("│", " ").split())


def test_no_limit_allows_more_memory_than_the_computer_has(facedown, monkeypatch):
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 1000, "SC_PAGE_SIZE": 1000}.get, raising=False)
    assert "this computer has only 1 MB" in facedown("solve", *SMALL, *TWO_CARDS, "--gigabytes", 99).err


@pytest.fixture
def slow(monkeypatch):
    """Any position counts as a long piece of work."""
    monkeypatch.setattr(solve, "_WORTH_KEEPING", -1)
    monkeypatch.setattr(solve, "_WORTH_A_WORD", -1)


def interrupt(*_):
    raise KeyboardInterrupt


def test_long_work_is_announced_and_done_once(facedown, slow, monkeypatch):
    first = facedown("solve", *SMALL, *TWO_CARDS, "--json")
    assert "This will take about a second and" in first.err
    monkeypatch.setattr(sweep, "solve", interrupt)
    assert facedown("solve", *SMALL, "--cards", "2 water/fire,2 water", "--json") == (0, first.out, "")
    other = facedown("solve", *SMALL, *TWO_CARDS, "--powers", "fire,earth", "--json")
    assert (other.status, other.out) == (130, "") and "Stopped before the position was solved" in other.err


def test_an_answer_that_cannot_be_kept_is_still_given(facedown, slow, store, monkeypatch):
    def full(_):
        raise StoreError("The disk is full.")

    rows(store, "SELECT 1")
    monkeypatch.setattr(Store, "write", full)
    ran = facedown("solve", *SMALL, *TWO_CARDS, "--json")
    assert ran.json["value"] == 1.6 and "The answer was not kept" in ran.err


def test_stored_games_are_reviewed_once_and_reach_the_findings(facedown, store, monkeypatch):
    def finding():
        [text] = [
            f["text"] for f in facedown("findings", "--rules", "mana", "--json").json if f["topic"] == "one-answer"
        ]
        return text

    stored(store, [*played(1), odd_games()["no power"]])
    assert "facedown solve --games" in finding()
    ran = facedown("solve", "--rules", "mana", "--games", "--json")
    assert ran.json == {"reviewed": 1} and "Cannot be reviewed: 1 game" in ran.err
    assert "of 36 choices" in finding()
    monkeypatch.setattr(bid_review, "review", interrupt)
    assert "No stored game" in facedown("solve", "--rules", "mana", "--games").out
