"""Random rule sets over every key, for holding a tuned copy to the referee."""

from engine.core.errors import RulesError
from engine.rulesets.catalogue import built_in


def odd_rules(rng, **fixed):
    while True:
        keys = _drawn(rng)
        assert set(keys) == set(built_in()["mana"].whole()), "Draw every key."
        try:
            rules = built_in()["mana"].changed(keys | fixed)
        except RulesError:
            continue
        if rules.turns <= 36:
            return rules


def _drawn(rng):
    powers, symbols = list("abcdefgh"[: rng.choice([0, 2, 3, 4, 8])]), list("stuvwxyz"[: rng.choice([0, 0, 2, 8])])
    shown, most = powers + symbols, rng.choice([0, 3, 9, 9, 1000])
    least, kinds = rng.choice([0, 0, -most]), [*shown[:2], *shown[-1:], "card", *["own"] * bool(powers)]

    def some(draw, limit=3):
        return [draw() for _ in range(rng.randint(1, limit))] if rng.random() < 0.4 else []

    def holder():
        return {"power": rng.choice(powers)} if powers and rng.random() < 0.3 else {}

    def bonus():
        way = rng.choice(["each", "most", *["set"] * bool(shown)])
        kind = rng.sample(shown, rng.randint(1, 2)) if way == "set" else rng.choice(kinds)
        return {way: kind, "points": rng.randint(-4, 7), **holder()}

    def card():
        return f"{rng.randint(least, most)} {'/'.join(rng.sample(shown, rng.randint(0, min(len(shown), 3))))}"

    return {
        "players": rng.choice([2, 2, 2, 3, 3, 4, 5, 6]),
        "bids": [rng.randint(0, top) for top in [rng.choice([2, 12, 1000])] * rng.choice([1, 3, 4, 6, 12, 30])],
        "rounds": rng.randint(1, 4),
        "values": [rng.randint(least, most) for _ in range(rng.randint(1, 6))],
        "powers": powers,
        "symbols_per_card": rng.sample([0, 1, 2], rng.randint(1, 2)),
        "cards": [card() for _ in range(12)] if rng.random() < 0.5 else None,
        "multiplier": rng.choice([0, 1, 2, 3, 100]),
        "powers_public": rng.random() < 0.3,
        "tie": rng.choice(["carry", "carry", "discard", "split"]),
        "tie_bidders": rng.choice(["tied", "tied", "all"]),
        "negative_to": rng.choice(["lowest", "lowest", "highest"]),
        "equal_bids": rng.choice(["tie", "tie", "cancel"]),
        "tie_break": some(
            lambda: rng.choice(["trailing", *(["own", f"power:{rng.choice(powers)}"] if powers else [])])
        ),
        "last_pot": rng.choice(["discard", "carry"]),
        "pile_size": rng.randint(1, 8) if rng.random() < 0.25 else None,
        "symbols": symbols,
        "multipliers": {power: rng.randint(0, 5) for power in powers if rng.random() < 0.2},
        "score": some(bonus),
        "refund": some(lambda: {"when": rng.choice(["won", "lost"]), "pot": rng.choice(kinds), **holder()}, 2),
        "win": rng.choice(["total", "total", "rounds"]),
    }
