"""A key that a tuned copy does not list leaves the work to the referee."""

import pytest

from engine.games.auction import AUCTION
from engine.games.auction.lab import simulation
from engine.games.auction.rules.keys import AuctionRules
from engine.intake import bulk
from engine.intake.choices import Choices
from engine.intake.opening import opened
from engine.lab.running import Bench
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match
from tests.intake.keeping import as_csv, standard


class Taxed(AuctionRules):
    tax: int = 0

    def worth(self, cards, power):
        cards = list(cards)
        return super().worth(cards, power) - self.tax * (len(cards) > 1)


def taxed(tax):
    return Taxed.checked({"name": "taxed", **built_in()["gops"].settings(), "tax": tax})


@pytest.mark.parametrize("tax", [0, 5])
def test_the_bulk_referee_and_the_solver_step_aside(tax, monkeypatch, store):
    monkeypatch.setattr(bulk, "LEAST_BYTES", 0)
    content = as_csv(standard(bot_games(taxed(tax), 3, bots=("random", "raiser"))))
    judged = bulk.judge(opened(store, "log.csv", content, Choices(taxed(tax))), content)
    assert bool(judged and judged.batches) == (not tax)
    assert ('"tax"' in (AUCTION.solver.obstacle(taxed(tax)) or "")) == bool(tax)


def test_the_referee_plays_the_bots_games():
    assert simulation.has_kernel(Match.among(taxed(0), "random"))
    [totals] = Bench(50, threads=1).play([Match.among(taxed(1000), "random")])
    assert totals["score:0"].value + totals["score:1"].value < 0
