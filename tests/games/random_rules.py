"""Rule sets drawn over every key from the keys' own types, so that a new key is covered unasked."""

from collections import Counter
from dataclasses import MISSING
from random import Random
from typing import get_origin

from engine.core.record import Player, Record
from engine.core.referee import play_out
from engine.core.rules import WrongKey
from engine.games.register import GAMES, game_of
from engine.games.waves.rules.cards import MODIFIERS, WAVE_NAMES
from engine.games.waves.rules.effects import EFFECTS
from engine.rulesets.catalogue import built_in
from tests.playing import NAMES as SEATED

NAMES = ("amber", "brine", "cinder", "dusk", "ember", "frost", "gale", "haze")


def random_rules(rng, root, *, keys=None, share=0.6, wild=0.05, most_turns=30, **fixed):
    """From the built-in `root`, with about `share` of its `keys` (or of all) drawn anew, and those `fixed` as given.

    A number is small, but for a `wild` share that lie anywhere within their limits.
    """
    base = built_in()[root]
    free = [key for key in base.declared().values() if key.name not in {"name", *fixed}]
    free = sorted((key for key in free if keys is None or key.name in keys), key=lambda key: key.noun != "names")
    for _ in range(200):
        chosen = {key.name: key for key in free if rng.random() < share}
        drawn, again = {}, chosen
        for _ in range(30):
            for name in again:
                rules = base.trusted({"name": "drawn", **base.settings(), **fixed, **drawn})
                drawn[name] = _value(rng, rules, chosen[name], wild)
            try:
                rules = base.changed({"name": "drawn", **fixed, **drawn})
            except WrongKey as error:
                fault = "powers" if error.key == "players" else error.key
                again = [fault] if fault in chosen and rng.random() < 0.8 else []
            else:
                if rng.randint(0, 6) < getattr(rules, "turns", 6 * getattr(rules, "rounds", 2)) <= most_turns:
                    return rules
                again = []
            again = again or [name for name in chosen if name != "players" and rng.random() < 0.5]
    raise AssertionError(f"No rule set of {most_turns} turns at most fits {fixed}.")


def _value(rng, rules, key, wild):
    if get_origin(key.kind) is dict:
        return {_word(rng, rules, key): _item(rng, rules, key, wild) for _ in range(rng.randint(1, 3))}
    if get_origin(key.kind) is tuple:
        least, most = key.size or (0, 3)
        size = min(most, rng.choice([least, 1, 2, 3, 4, 6, 8, 12]))
        items = [_item(rng, rules, key, wild) for _ in range(size)]
        return list(dict.fromkeys(items)) if key.item is str and rng.random() < 0.8 else items
    return _item(rng, rules, key, wild)


def _item(rng, rules, key, wild):
    if key.row:
        parts = key.row.declared().values()
        for _ in range(20):
            row = {p.name: _value(rng, rules, p, wild) for p in parts if p.default is MISSING or rng.random() < 0.35}
            if len(getattr(key.row.trusted(row), "ways", [1])) == 1:
                break
        return row
    if key.choices:
        return rng.choice(key.choices)
    if key.item is int:
        least, most = key.span or (0, 6)
        low, high = (least, most) if rng.random() < wild else (max(least, -2), min(most, max(least, 0) + 6))
        return rng.randint(low, high)
    assert key.item is str, f"Say how {key.name} is drawn."
    return _word(rng, rules, key)


def _word(rng, rules, key):
    """One that means something to the key. A key that is not listed here draws from them all."""
    powers, symbols = getattr(rules, "powers", ()), getattr(rules, "all_symbols", ())
    shown = "/".join(rng.sample(symbols, rng.randint(0, min(len(symbols), 2))))
    words = {
        "powers name text": NAMES,
        "symbols": ("coin", "gem", "key", "orb", "rune", "seal", "star", "urn"),
        "power multipliers": powers,
        "set": symbols,
        "each most pot": (*symbols, "own", "card"),
        "tie_break": ("trailing", "own", *(f"power:{power}" for power in powers)),
        "cards": [f"{rng.randint(-1, 9)} {shown}".strip()],
        "waves": WAVE_NAMES,
        "markers": getattr(rules, "waves", ()),
        "modifier_cards": MODIFIERS,
        "does": EFFECTS,
    }
    own = [word for names, some in words.items() if key.name in names.split() for word in some]
    return rng.choice(own or [word for some in words.values() for word in some])


def random_games(rules, games, bot="random"):
    game, players = game_of(rules), tuple(map(Player, SEATED[: rules.seats]))
    bots = [game.bot(bot)] * rules.seats
    return [Record(str(seed), players, *play_out(game.start(rules), bots, Random(seed))) for seed in range(games)]


def _covering(pool):
    """Five or more of these, among which each key is changed twice at least."""
    usual = built_in()[pool[0].root].whole()
    wanted, found = Counter(2 * list(usual)), []
    changed = {rules: Counter(key for key in usual if rules.whole()[key] != usual[key]) for rules in pool}
    while wanted or len(found) < 5:
        found.append(max(changed, key=lambda rules: (changed[rules] & wanted).total()))
        wanted -= changed.pop(found[-1])
    return found


POOLS = {
    root: [random_rules(Random(n), root, share=0.8 if n % 2 else 0.4, name=f"drawn-{root}-{n}") for n in range(30)]
    for root in (game.rules.root for game in GAMES.values() if game.refereed)
}
DRAWN = [rules for pool in POOLS.values() for rules in _covering(pool)]
