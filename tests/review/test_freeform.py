"""Roles and cards against winning and score, and games that are won or lost together."""

from random import Random

import pytest

from engine.core.referee import Step
from engine.games.freeform.analysis import freeform_findings
from engine.games.register import game_of
from engine.review.overview import counts, overview_sections, ranked_findings
from engine.review.players import who_wins
from engine.store.selection import Filter, Selection
from tests.asking import ask, table_of
from tests.evening import result
from tests.playing import rules_like, stored

FREEFORM, ROLES = rules_like("freeform"), ["Thief", "Monk", "Bard", "Cook"]


def found(store, games, question=freeform_findings.roles):
    stored(store, games)
    with store.read() as con:
        return question(Selection(con, Filter(games[0].rules)))


def thieves(games, rng, rules=FREEFORM, dealt=True, **result_is):
    """The thief scores 6, and the others 0 to 2."""
    for _ in range(games):
        roles = rng.sample(ROLES, 4) if dealt else ROLES
        yield result(
            rules, tuple(6 if role == "Thief" else rng.randint(0, 2) for role in roles), None, roles, **result_is
        )


def test_a_role_that_scores_far_more_heads_the_overview_whoever_is_said_to_win(store):
    top = found(store, list(thieves(8, Random(1), winners=(0,))), ranked_findings.findings)[0]
    assert (top.topic, top.strength, top.verdict) == ("powers", "clear", "Thief is favoured.")


def test_where_the_lowest_score_wins_that_role_is_at_a_disadvantage(store):
    games = list(thieves(8, Random(1), rules_like("freeform", wins="lowest")))
    assert found(store, games).verdict == "Thief is at a disadvantage."


def test_a_role_that_one_player_always_takes_is_only_a_hint(store):
    finding = found(store, list(thieves(8, Random(1), dealt=False)))
    assert (finding.strength, finding.verdict) == ("hint", "It looks as if Thief goes with a better score.")
    assert "who played it" in finding.detail


def test_a_role_that_wins_without_scoring_more_is_found(store):
    rng = Random(1)
    deals = [rng.sample(ROLES, 4) for _ in range(10)]
    games = [result(FREEFORM, tuple(rng.sample(range(9), 4)), None, one, (one.index("Monk"),)) for one in deals]
    assert found(store, games).text.startswith("Monk is favoured. It won 10 of 10 games")


@pytest.mark.parametrize(("worth", "verdict"), [(8, "Fireball goes with a better score."), (0, "It is too early")])
def test_a_card_is_set_against_the_score_of_whoever_played_it(store, worth, verdict):
    rng, games = Random(1), []
    for _ in range(12):
        plays = [rng.sample(["Fireball", "Shield", "Heal", "Dodge"], 3) for _ in range(2)]
        scores = tuple(rng.randint(0, 4) + worth * ("Fireball" in cards) for cards in zip(*plays, strict=True))
        steps = [Step("play", 1, turn, dict(enumerate(cards))) for turn, cards in enumerate(plays, 1)]
        games.append(result(FREEFORM, scores, powers=[None] * 3, steps=steps))
    assert found(store, games, freeform_findings.cards).verdict.startswith(verdict)


def werewolves(wolf_wins, games):
    rng = Random(1)
    for at in range(games):
        roles = rng.sample(["Wolf"] * 2 + ["Villager"] * 5, 7)
        winners = tuple(seat for seat, role in enumerate(roles) if (role == "Wolf") == (at < wolf_wins))
        yield result(FREEFORM, None, None, roles, winners, together=True)


@pytest.mark.parametrize(("wins", "games", "strength"), [(20, 40, "none"), (6, 8, "none"), (18, 20, "clear")])
def test_a_teams_game_is_one_trial_and_a_small_team_is_not_favoured_for_winning_half(store, wins, games, strength):
    finding = found(store, list(werewolves(wins, games)))
    assert finding.strength == strength and f" of {games} games" in finding.text


def test_a_team_wins_once_and_its_members_did_not_meet(store):
    games = [result(FREEFORM, None, "ABCD", ["Spy", "Spy", "Guard", "Guard"], (0, 1), True)] * 3
    assert found(store, games, counts.stats)["powers"]["Spy"]["games"] == 3
    met = table_of(ask(store, who_wins.HEAD_TO_HEAD, "freeform")[0], "pairings").filter(Player="A")
    assert met["Against", "Games"].rows() == [("C", 3), ("D", 3)]
    assert "from one who wins 50%" in ask(store, who_wins.RESULTS, "freeform")[0].answer


def test_a_table_that_plays_together_neither_draws_nor_shows_skill_and_a_role_can_go_with_its_wins(store):
    tables = [(["Medic", "Scout"], (0, 1))] * 12 + [(["Pilot", "Scout"], ())] * 11
    finding = found(store, [result(FREEFORM, None, None, roles, won, together=True) for roles, won in tables])
    assert finding.text.startswith("Medic goes with winning. Tables with it won 100% (12 of 12 games")
    endings, _ = ask(store, overview_sections.endings, "freeform")
    assert table_of(endings, "results")["Ending", "Games"].rows() == [("Won together", 12), ("Lost together", 11)]
    assert endings.answer.startswith("12 of 23 games") and endings.figures[0].value == "0 of 23"
    assert ask(store, who_wins.RESULTS, "freeform")[0].answer == (
        "That cannot be told. The whole table won 12 of the 23 games that it played together."
    )
    for tab in game_of(FREEFORM).pages.tabs("powers", FREEFORM):
        assert "nan" not in ask(store, tab.question, "freeform")[0].answer.lower().split()
