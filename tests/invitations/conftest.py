import pytest

from engine.lab.learning import players


@pytest.fixture(autouse=True)
def hasty_learner(monkeypatch):
    """How well the opponent plays is not what these tests ask."""
    monkeypatch.setattr(players, "EFFORT", 0.002)
