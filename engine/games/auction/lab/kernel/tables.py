"""A match as the numbers that the kernel reads. No rule set needs code of its own."""

import hashlib
from statistics import median
from typing import Any

import numpy as np

from engine.core.choosing import LEARNER, TABLE_BOT, Weights, named
from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel_scope import KERNEL_BOTS, parts_of_a_point
from engine.games.auction.play import imitation as im
from engine.games.auction.play.appeal import appeal
from engine.games.auction.play.learning import worths
from engine.games.auction.rules import deciding
from engine.games.auction.rules.bonuses import Most
from engine.games.auction.rules.cards import ANY, OWN
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.settling import Trailing

_CACHE_LINE = 64


def numbers_for(rules: AuctionRules, bots: tuple[str, ...], weights: Weights) -> dict[str, Any]:
    powers, levels, (cards, best) = rules.powers or (None,), sorted(set(rules.bids)), appeal(rules)
    kind = {name: 1 << bit for bit, name in enumerate((ANY, *rules.all_symbols))}
    faces = [card.value << k.KINDS | 1 | sum(map(kind.__getitem__, card.symbols)) for card in rules.deck]
    asked: dict[str | None, int] = {None: k.OWN, OWN: k.OWN} | kind
    counters = list(dict.fromkeys(name for bonus in rules.score for name in bonus.way.kinds))
    once, a_card = deciding.bonus_reach(rules)
    return {
        "players": rules.players,
        "cards": len(rules.deck),
        "turns": rules.turns,
        "pile": rules.pile_size,
        "faces": faces,
        "hand_size": len(rules.bids),
        "full_hand": rules.full_hand,
        "top": rules.full_hand[-1],
        "levels": len(levels),
        "level": levels,
        "full_at_least": [sum(bid >= level for bid in rules.bids) for level in levels],
        "powers": len(powers),
        "has_powers": bool(rules.powers),
        "public": rules.powers_public or not rules.powers,
        "factor": [rules.factor(power) for power in powers],
        "tie": k.TIES.index(rules.tie),
        "whole": parts_of_a_point(rules),
        "tied_only": rules.tie_bidders == "tied" and rules.players > 2,
        "goes_low": rules.has_losses and rules.negative_to == "lowest",
        "cancels": rules.equal_bids == "cancel",
        "carries_on": rules.last_pot == "carry",
        "by_rounds": rules.win == "rounds",
        "tie_breaks": len(rules.tie_break),
        "tie_break": [
            k.TRAILING if way == Trailing() else asked[getattr(way, "power", OWN)] for way in rules.tie_breaks
        ],
        "refunds": len(rules.refund),
        "refund": [(row.when == "won", asked[row.pot], asked[row.power]) for row in rules.refund],
        "counters": len(counters),
        "counter": [asked[name] for name in counters],
        "bonuses": len(rules.score),
        "bonus": [
            (row.points, isinstance(row.way, Most), sum(1 << counters.index(name) for name in row.way.kinds),
             asked[row.power], row.needs_powers)
            for row in rules.score
        ],
        "counts_bids": deciding.counts_bids(rules),
        "ties_pay": deciding.ties_can_pay(rules),
        "bonus_once": once,
        "bonus_a_card": a_card,
        "bots": [KERNEL_BOTS.index(bot) for bot in bots],
        "thinking": set(bots) != {"random"},
        "reading": bool({"reader", "bluffer"} & set(bots) and rules.powers and not rules.powers_public),
        "wary": rules.has_losses or any(row.points < 0 for row in rules.score),
        "appeals": [[cards[power][card] for card in rules.deck] for power in powers],
        "best": [best[power] for power in powers],
        "best_of_all": max(best[power] for power in powers),
        "learning": LEARNER in bots,
        **(_learning(rules) if LEARNER in bots else {}),
        **(_imitating(rules, named(im.PRIORS, weights)) if TABLE_BOT in bots else {}),
    }  # fmt: skip


def _learning(rules: AuctionRules) -> dict[str, Any]:
    summed, unit = worths(rules)
    return {
        "worths": [summed[card] for card in rules.deck],
        "unit": unit,
        "middle_face": median(card.value for card in rules.deck),
        "preview": rules.preview,
        "symmetric": rules.symmetric,
    }


def _imitating(rules: AuctionRules, weights: dict[str, float]) -> dict[str, Any]:
    offs = range(-im.NEAR, im.NEAR + 1)
    return {
        "prizes": [im.prizes(rules, power) for power in rules.powers or (None,)],
        "best_face": im.best_face(rules),
        "from_size": [[weights[f"{height} from {size}"] for size in im.SIZES] for height in im.HEIGHTS],
        "of_height": [weights[name] for name in ("scale", "scale squared", "place squared")],
        "of_sign": [[weights[f"{end}, {sign}"] for end in ("place", "lowest", "highest")] for sign in im.SIGNS],
        "of_rivals": [weights[name] for name in im.BESIDE_RIVALS],
        "near_plan": [[*(weights[f"{plan} {off:+}"] for off in offs), 0] for plan in im.PLANS],
    }


def tables_for(numbers: dict[str, Any], stream: str) -> k.Tables:
    """An array that holds the one record. It starts on a cache line, so that no row of lanes straddles two."""
    memory = np.empty(k.TABLES.itemsize + _CACHE_LINE, np.uint8)
    tables = memory[-memory.ctypes.data % _CACHE_LINE :][: k.TABLES.itemsize].view(k.TABLES)
    for name, values in numbers.items():
        if np.size(array := np.asarray(values)):
            tables[name][(slice(1), *map(slice, array.shape))] = array
    source = np.random.SFC64(int.from_bytes(hashlib.blake2b(stream.encode(), digest_size=16).digest()))
    tables["seed"] = source.random_raw(2 * k.LANES).view(np.uint32).reshape(-1, k.LANES)
    tables["sums"], tables["tracing"] = (0, 0, 0, k.ABSENT), False
    return tables
