"""The register's entries as a game without a referee has them."""

from engine.games.freeform.rules.keys import FreeformRules
from engine.stats import measures as shared
from engine.stats.measures import Measure

TIES = shared.TIES._replace(
    n="bid_turns", meaning="the share of turns whose highest bid was shared", line=(0, 0.25), table="freeform_games"
)


def entries(rules: FreeformRules) -> dict[str, Measure]:
    """The powers are whatever the sheet names."""
    return shared.fitted("freeform_games", TIES, shared.POWER_GAP)
