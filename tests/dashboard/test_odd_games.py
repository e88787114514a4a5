"""Games with only a result, a slip, a gap or no end break no page."""

import pytest

from engine.store.saving import add_games
from tests.intake.test_exporting import every_kind_of_game
from tests.pages import open_page

PAGES = ("overview", "games", "bids", "ties", "powers", "players")

pytestmark = pytest.mark.slow


@pytest.fixture
def odd(store):
    games = every_kind_of_game()
    with store.write() as con:
        return dict(zip(add_games(con, games), games, strict=True))


@pytest.mark.parametrize("rules", ["mana", "short"])
def test_every_view_draws(rules, odd, facedown, tmp_path):
    for page in PAGES:
        assert not open_page(page, rules=rules).error
    assert facedown("report", "--rules", rules, "-o", tmp_path / "report.html").status == 0


def test_every_replay_draws(odd):
    for game_id, game in odd.items():
        if game.stated or game.slip or game.label.startswith("cut"):
            assert not open_page("games", rules=game.rules.name, game=str(game_id)).error
