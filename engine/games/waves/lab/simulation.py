"""What the lab counts in a simulated game of Waves, and when the kernel can play it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from engine.core.choosing import Lesson, Mechanic
from engine.core.referee import Step
from engine.core.words import listed
from engine.games.compiling import compiler_missing
from engine.games.waves.lab.kernel_scope import COMPILED_BOTS, COMPILED_KEYS, covers
from engine.games.waves.rules.facts import summary
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState
from engine.stats.simulation import Match, Pairs, Totals, common_pairs

if TYPE_CHECKING:
    from engine.games.waves.lab.kernel import WavesKernel

LESSON = Lesson(14e6, 2048, rate=0.005, entropy=(0.15, 0.05), trust=0.3, critic=1, memory=0.1, pull=0.02)


def mechanics(rules: WavesRules) -> list[Mechanic]:
    at_once = "plays its best card at once, and never plays a card only to wait"
    return [
        Mechanic("stalling", "stalling", at_once, "waiting gains nothing"),
        Mechanic("watching", "watching the rival's cards", "does not see the rival's cards", "each plays alone"),
        *(
            Mechanic(name, f"the {name} card", f"never plays {name}", "it hardly earns its place")
            for name in rules.in_deck
        ),
    ]


def obstacle(rules: WavesRules) -> str:
    """Why the kernel cannot play rules that it cannot."""
    return f"It does not know {listed(rules.beyond(COMPILED_KEYS)) or 'one of its effects or tie-breaks'}."


def usual_bots(rules: WavesRules) -> tuple[str, ...]:
    """The kinds of bot that a comparison is run with, unless others are chosen."""
    return "greedy", "tactician", "staller"


def slow_bots() -> tuple[str, ...]:
    """The bots that play only when they are asked for by name."""
    return ()


def repairs(rules: WavesRules) -> Iterator[dict[str, Any]]:
    """A second change that may make the deck last for every deal."""
    yield {"reshuffle": True}


def has_kernel(match: Match) -> bool:
    return set(match.bots) <= set(COMPILED_BOTS) and covers(cast(WavesRules, match.rules)) and not compiler_missing()


def kernel(match: Match) -> "WavesKernel | None":
    if not has_kernel(match):
        return None
    from engine.games.waves.lab.kernel import WavesKernel

    return WavesKernel(match)


def pairs(steps: list[Step], state: WavesState) -> Pairs:
    outcome = state.outcome()
    game, turns, course = summary(state, outcome)
    return common_pairs(outcome, turns, state.opener, course) | {
        "ties": (game.tied, game.waves),
        "void_rounds": (game.void_rounds, game.rounds),
        "modifiers": (game.modifiers, 1),
        "effective": (game.effective, game.modifiers),
        "dead_modifiers": (game.no_effect, game.modifiers),
        "runaways": (bool(game.runaway), 1),
        "first_rounds": (game.first_won_rounds, game.rounds - game.void_rounds),
    }


def stats(totals: Totals) -> dict[str, Any]:
    """The counts that `facedown stats` has under the same names."""
    ties, rounds = totals["ties"], totals["void_rounds"]
    return {
        "ties": {"waves": round(ties.n), "tied": round(ties.x)},
        "rounds": {"played": round(rounds.n), "void": round(rounds.x)},
    }
