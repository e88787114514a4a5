"""What the lab counts in a simulated auction game, and when the kernel can play it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.core.choosing import MIXING, Lesson, Mechanic
from engine.core.record import Record
from engine.core.referee import Step
from engine.core.words import listed
from engine.games.auction import AUCTION
from engine.games.auction.lab.kernel_scope import COMPILED_BOTS, COMPILED_KEYS, KERNEL_BOTS, fits
from engine.games.auction.rules.facts import GameRow, facts
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.compiling import compiler_missing
from engine.stats.simulation import Match, Pairs, Totals, common_pairs

if TYPE_CHECKING:
    from engine.games.auction.lab.kernel import Kernel

LESSON = Lesson(54e6, 2048, 0.008, (0.2, 0.03), trust=0.2, critic=8, memory=0.15, pull=0.002, sparring=0.6)
_subtle = partial(Mechanic, subtle=True)
_OF_POWERS = (
    _subtle("own-power", "knowing your own power", "does not know its own power", "the powers hardly steer the bids"),
    _subtle("rival-power", "guessing a rival's power", "never learns or guesses a power", "good players' bids hide it"),
    _subtle("secrecy", "keeping your power secret", "plays with its power face up", asked=True),
    Mechanic("bluffing", "bluffing", "never bids high on a pot that neither it nor a rival seems to want", asked=True),
    Mechanic("blocking", "blocking", "never bids high on a pot that only a rival seems to want", asked=True),
    Mechanic("saving", "saving high bids", "always bids high on a pot that only a rival seems to want", asked=True),
)
_OF_BIDS = (
    Mechanic("counting", "counting a rival's bids", "forgets which bids the rivals have spent", "no memory is needed"),
    Mechanic(MIXING, "being hard to read", "always makes its likeliest bid", "there is little to outguess"),
    Mechanic("big-cards", "fighting for big cards", "never bids high on a pot above the middle card", asked=True),
    Mechanic("small-cards", "fighting for small cards", "bids its lowest on a pot up to the middle card", asked=True),
)


def mechanics(rules: AuctionRules) -> list[Mechanic]:
    found = [*(_OF_POWERS if rules.powers else ()), *_OF_BIDS]
    if rules.powers and rules.powers_public:
        found[1:3] = [found[1]._replace(label="seeing a rival's power", idle="showing it adds little")]
    return found


def obstacle(rules: AuctionRules) -> str:
    """Why the kernel cannot play rules that it cannot."""
    if unknown := rules.beyond(COMPILED_KEYS):
        return f"It does not know {listed(unknown)}."
    return "Its scores would pass the limit of about two billion: make the values, bids or multipliers smaller."


def usual_bots(rules: AuctionRules) -> tuple[str, ...]:
    """The kinds of bot that a comparison is run with, unless others are chosen.

    With no powers to tell them apart, matchers tie on every turn and the reader is the blocker.
    """
    return ("random", "matcher", "blocker", "reader") if rules.powers else ("random", "blocker")


def slow_bots() -> tuple[str, ...]:
    """The bots that play only when they are asked for by name."""
    return tuple(bot for bot in AUCTION.bots if bot not in COMPILED_BOTS)


def repairs(rules: AuctionRules) -> Iterator[dict[str, Any]]:
    """Second changes that may make a changed deck fit the hands, the mildest first."""
    return ({"rounds": rounds} for rounds in sorted(range(1, 21), key=lambda n: abs(n - rules.rounds)))


def has_kernel(match: Match) -> bool:
    assert isinstance(match.rules, AuctionRules)
    return set(match.bots) <= set(KERNEL_BOTS) and fits(match.rules) and not compiler_missing()


def kernel(match: Match) -> "Kernel | None":
    if not has_kernel(match):
        return None
    from engine.games.auction.lab.kernel import Kernel

    return Kernel(match)


def pairs(steps: list[Step], state: AuctionState) -> Pairs:
    rules, outcome, known = state.rules, state.outcome(), facts(Record("", (), steps, state))
    game = GameRow(*known.rows["auction_games"][0])
    found = common_pairs(outcome, known.turns, 0, known.closeness) | {
        "ties": (game.tied, known.turns),
        "longest_chain": (game.longest_chain, 1),
        "cards_lost": (game.cards_discarded, known.turns),
        "points_carried": (game.carried_taken, game.points_turned),
    }
    if game.runaway is not None:
        found["runaways"] = (game.runaway, 1)
    if rules.powers:
        found["powers_decided"] = (bool(game.powers_decided), 1)
        for seat, power in enumerate(state.powers):
            found |= {f"power:{power}": found[f"wins:{seat}"], f"power_share:{power}": found[f"share:{seat}"]}
    return found


def stats(totals: Totals) -> dict[str, Any]:
    """The counts that `facedown stats` has under the same names."""
    ties = {
        "turns": totals["ties"].n,
        "tied": totals["ties"].x,
        "longest_chain": totals.highest.get("longest_chain", 0),
        "cards_discarded": totals["cards_lost"].x,
    }
    return {"ties": {key: round(value) for key, value in ties.items()}}
