"""What both designs' kernel tests need of the learner, and the shared arithmetic."""

from random import Random

import numpy as np
import pytest

from engine.core.choosing import Learnt
from engine.core.errors import FacedownError
from engine.games.compiling import entry
from engine.games.learning import kernel, network
from engine.games.learning.network import SHAPE, WIDTH, Sight


def any_learner(seed, without=""):
    """Every weight is large enough for a wrong feature to change some moves."""
    return Learnt(tuple(np.random.default_rng(seed).normal(0, 0.2, SHAPE).round(4).ravel().tolist()), without)


def test_weights_of_another_shape_are_refused():
    with pytest.raises(FacedownError, match="has not learnt"):
        network.odds((0.5, 1.0), Sight(network.blank(), [network.blank()]))


@entry(*kernel.SOURCES)
def choose_once(mind, luck, share):
    m = mind[0]
    chosen = kernel.choose(m, 0, 0, 3, luck)
    kernel.reward(m, 0, share)
    return chosen


@pytest.mark.slow
def test_a_step_follows_the_slope_of_the_plain_networks_chance():
    rng, player = Random(1), any_learner(1)
    sight = Sight(
        [1, *(rng.random() for _ in range(WIDTH - 1))], [[0, *rng.choices([0, 1], k=WIDTH - 1)] for _ in "abc"]
    )
    m = (mind := kernel.mind_of([player], ()))[0]
    m["pupil"], m["position"][0], m["moves"][:3] = 0, sight.position, sight.moves
    chosen = choose_once(mind, 0.5, 1.0)
    advantage = m["advantage"][0] / (m["advantage"][0] + 0.01)
    kernel.learn(mind)

    def log_chance(at, step):
        odds = network.odds((*player.weights[:at], player.weights[at] + step, *player.weights[at + 1 :]), sight)
        return np.log(odds[chosen] / sum(odds))

    places = [at for at in rng.sample(range(len(player.weights)), 100) if at % WIDTH]
    slopes = [advantage * (log_chance(at, 1e-6) - log_chance(at, -1e-6)) / 2e-6 for at in places]
    assert max(map(abs, slopes)) > 0.01
    assert m["gradient"].ravel()[places] == pytest.approx(slopes, abs=1e-4)
