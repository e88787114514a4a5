from collections import Counter

import pytest

from engine.core.errors import FacedownError
from engine.lab.running import Bench
from engine.lab.tournament import entrants, tournament
from engine.rulesets.catalogue import built_in
from engine.stats.intervals import Tally
from engine.stats.simulation import Totals

RULES = built_in()
BOTS = ("random", "matcher", "raiser")


def told(rules, share_of, games=10_000):
    """The answer when a seat wins `share_of(its bot, all the bots)`."""
    experiment = tournament(rules, BOTS)

    def totals(bots):
        wins = [round(games * share_of(bot, bots)) for bot in bots]
        return Totals(games, {f"share:{seat}": Tally(games, x, games, x, x, games) for seat, x in enumerate(wins)})

    return experiment.conclude({match: totals(match.bots) for match in experiment.matches})[0].answer


def by(victories):
    return lambda bot, bots: 0.7 if (bot, *set(bots) - {bot}) in victories else 0.3


def test_a_circle_is_named_in_order():
    answer = told(RULES["mana"], by({("random", "matcher"), ("matcher", "raiser"), ("raiser", "random")}))
    assert answer == (
        "No. The random bot tops the ranking, but loses to raiser. "
        "By games won, the ranking is random 50%, matcher 50%, raiser 50%. "
        "There is a circle: matcher beats raiser, which beats random, which beats matcher."
    )


def test_a_bot_that_beats_all_others_dominates():
    answer = told(RULES["mana"], by({("raiser", "matcher"), ("raiser", "random"), ("random", "matcher")}))
    assert answer.startswith("Yes. The raiser bot dominates") and "circle" not in answer


def test_a_lead_in_a_handful_of_games_beats_nobody():
    answer = told(RULES["mana"], by({("raiser", "matcher"), ("raiser", "random"), ("random", "matcher")}), games=10)
    assert answer.startswith("Hardly: no bot clearly beats another.")


def test_where_every_odd_one_out_does_well_nobody_beats_anybody():
    answer = told(RULES["mana-3p"], lambda bot, bots: 0.6 if bots.count(bot) == 1 else 0.2)
    assert answer.startswith("Hardly: no bot clearly beats another.")


@pytest.mark.parametrize("name", ["mana", "gops-3p", "waves"])
def test_every_bot_takes_every_seat_equally_often_and_the_expert_stays_out(name):
    rules = RULES[name]
    bots = entrants(rules)
    seated = Counter(seat for match in tournament(rules, bots).matches for seat in enumerate(match.bots))
    assert len(seated) == len(bots) * rules.seats and len(set(seated.values())) == 1
    assert "expert" not in bots


def test_at_gops_one_above_the_card_beats_the_card_which_beats_chance():
    experiment = tournament(RULES["gops"], BOTS)
    [section] = next(experiment(Bench(2000))).sections
    wins = {(bot, other): share for bot, other, share, *_ in section.charts[1].table.rows()}
    ranking = ", ".join(f"{bot} {share:.0%}" for bot, _, share, *_ in section.charts[0].table.rows())
    assert section.answer.endswith(f"the ranking is {ranking}.")
    assert section.answer.startswith("Yes. The raiser bot dominates")
    assert wins["raiser", "matcher"] == 1 and wins["matcher", "random"] > 0.9
    assert wins["matcher", "random"] + wins["random", "matcher"] == pytest.approx(1)


def test_one_kind_of_bot_makes_no_tournament():
    with pytest.raises(FacedownError, match="at least two"):
        tournament(RULES["mana"], ["random", "random"])
