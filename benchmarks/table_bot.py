"""How well the table bot foretells the games of players who choose in ways that it has no feature for.

It is fitted again and again to a few of their games, and set beside what they really do under each rule set.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any

from engine.core.record import Player, Record
from engine.core.referee import Bot, play_out
from engine.core.rules import Rules
from engine.games.auction.rules.referee import AuctionView
from engine.games.register import game_of, simulator_of
from engine.games.waves.rules.history import WavesView
from engine.lab.running import Bench
from engine.lab.table_bot import fitted
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Totals

MANA, WAVES = built_in()["mana"], built_in()["waves"]
SIZES = 8, 30
WITHIN = {"ties": 0.04, "void_rounds": 0.06}


def by_feel(view: AuctionView, rng: Random) -> int:
    """Aims at a bid that rises with the root of the pot's worth, and misses it by a little."""
    worth = view.rules.worth(view.pot, view.powers[view.seat or 0]) / 10
    aim = view.rules.full_hand[-1] * (worth**0.5 + rng.gauss(0, 0.12))
    return min(view.options, key=lambda bid: abs(bid - aim))


def all_or_nothing(view: AuctionView, rng: Random) -> int:
    """Lays one of its three highest bids on a pot that it wants, and else one of its three lowest."""
    wanted = view.rules.worth(view.pot, view.powers[view.seat or 0]) >= rng.choice((4, 5, 6))
    return rng.choice(view.options[-3:] if wanted else view.options[:3])


def distracted(view: WavesView, rng: Random) -> Any:
    """Thinks hard, but for one move in five."""
    return game_of(view.rules).bot("random" if rng.random() < 0.2 else "tactician").choose(view, rng)


def eager(view: WavesView, rng: Random) -> Any:
    """Plays its best card, and likes to throw in a modifier for the fun of it."""
    modifiers = [card for card in view.options if card in view.rules.kinds]
    if modifiers and not view.resolving and rng.random() < 0.3:
        return rng.choice(modifiers)
    return game_of(view.rules).bot("greedy").choose(view, rng)


def _worth(view: AuctionView) -> int:
    return view.rules.worth(view.pot, view.powers[view.seat or 0])


def card_counter(view: AuctionView, rng: Random) -> int:
    """On a good pot, just tops one of the higher bids that a rival has left. Else it throws a low bid away."""
    theirs = view.hands[next(seat for seat in view.bidders if seat != view.seat)]
    feared = rng.choice(theirs[len(theirs) // 2 :])
    enough = [bid for bid in view.options if bid > feared]
    return enough[0] if enough and _worth(view) > rng.randint(3, 6) else rng.choice(view.options[:4])


def sore_loser(view: AuctionView, rng: Random) -> int:
    """Bids about what the pot is worth, but two more after losing one."""
    lost = bool(view.history) and view.seat not in view.history[-1].leaders
    aim = _worth(view) + 2 * lost + rng.choice((-1, 0, 0, 1))
    return min(view.options, key=lambda bid: abs(bid - aim))


def hoarder(view: AuctionView, rng: Random) -> int:
    """Keeps its highest bids for the second half of a round, unless the pot is rich."""
    open_ = view.options if 2 * view.turn > view.rules.pile_size or _worth(view) > 7 else view.options[:-3]
    return open_[min(int(len(open_) * _worth(view) / 9 + rng.random()), len(open_) - 1)]


def moody(view: WavesView, rng: Random) -> Any:
    """Stalls when it is behind, and otherwise plays its best card, with a slip now and then."""
    behind = view.markers[view.seat or 0] < max(view.markers)
    name = "random" if rng.random() < 0.1 else "staller" if behind else "greedy"
    return game_of(view.rules).bot(name).choose(view, rng)


def impatient(view: WavesView, rng: Random) -> Any:
    """Thinks hard, but never plays more than two cards on a wave."""
    if view.played[view.seat or 0] >= 2 and "stop" in view.options:
        return "stop"
    return game_of(view.rules).bot("tactician").choose(view, rng)


Tables = dict[str, tuple[Rules, Sequence[Any]]]
FRESH: Tables = {
    "card counters": (MANA, [card_counter]),
    "sore losers": (MANA, [sore_loser]),
    "a hoarder and a sore loser": (MANA, [hoarder, sore_loser]),
    "moody": (WAVES, [moody]),
    "moody and impatient": (WAVES, [moody, impatient]),
}
"""Made up after the bot's features and its allowance for misfit were settled. Nothing may be tuned on them."""
TUNED_ON: Tables = {
    "by feel": (MANA, [by_feel]),
    "all or nothing": (MANA, [all_or_nothing]),
    "one of each": (MANA, [by_feel, all_or_nothing]),
    "distracted": (WAVES, [distracted]),
    "eager": (WAVES, [eager]),
    "both kinds": (WAVES, [distracted, eager]),
}
CHANGES: Mapping[Rules, Mapping[str, Mapping[str, Any]]] = {
    MANA: {
        "a third player": {"players": 3},
        "15 bids": {"bids": list(range(1, 16))},
        "a tie-break": {"tie_break": ["trailing"]},
    },
    WAVES: {
        "a smaller hand": {"hand_size": 6},
        "other waves": {"waves": ["highest hearts", "lowest clubs", "highest sum", "3s win", "8s win"]},
        "a tie-break": {"tie_break": ["fewer_cards"]},
    },
}


def games(rules: Rules, kinds: Sequence[Any], many: int, rng: Random) -> Iterator[Record]:
    bots = [Bot("", kinds[seat % len(kinds)]) for seat in range(rules.seats)]
    players = tuple(Player(f"Seat {seat}") for seat in range(rules.seats))
    return (Record("1", players, *play_out(game_of(rules).start(rules), bots, rng)) for _ in range(many))


def rows(name: str, fits: int, truths: int) -> Iterator[str]:
    (base, kinds), rng = (FRESH | TUNED_ON)[name], Random(name)
    variants = {"the same rules": base} | {label: base.changed(keys) for label, keys in CHANGES[base].items()}
    crowds = {size: [fitted(list(games(base, kinds, size, rng))) for _ in range(fits)] for size in SIZES}
    for label, rules in variants.items():
        pairs = simulator_of(rules).pairs
        truth = Totals.of(pairs(list(one.steps), one.state) for one in games(rules, kinds, truths, rng))
        told = {size: [c.forecast([rules], Bench(4000))[0] for c in some if c] for size, some in crowds.items()}
        for key in (key for key in WITHIN if key in truth.tallies):
            true = truth[key].value
            spans = {size: [span for one in some if (span := one[key].estimate)] for size, some in told.items()}
            errors = [abs(span.value - true) for span in spans[30]]
            near = sum(error <= max(WITHIN[key], true / 5) for error in errors)
            held = " | ".join(str(sum(span.low <= true <= span.high for span in spans[size])) for size in SIZES)
            yield f"| {name} | {label} | {key} | {true:.1%} | {100 * fmean(errors):.1f} | {near} | {held} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fits", type=int, default=12)
    parser.add_argument("--truth", type=int, default=1500, help="how many games show what the players really do")
    parser.add_argument("--tuned-on", action="store_true", help="the tables that the allowance was chosen on")
    fits = (options := parser.parse_args()).fits
    print(f"Of {fits} fits: | Players | Rules | Measure | Truth | Mean error | Near enough | Held at 8 | Held at 30 |")
    for name in TUNED_ON if options.tuned_on else FRESH:
        for row in rows(name, fits, options.truth):
            print(row, flush=True)


if __name__ == "__main__":
    main()
