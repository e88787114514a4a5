"""The ways in which advice may change an auction."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from engine.games.adjusting import Adjustment, nearby, switches, tie_breaks
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules

ESSENCE = ("players", "powers", "powers_public")
ONE_THING = (("cards", "values", "symbols", "symbols_per_card"), ("multiplier", "multipliers"))
DRAMA = ("points_carried", "powers_decided", "comebacks", "lead_changes")
HABITS = {"random": "blocker", "matcher": "reader", "raiser": "reader"}
FORESEEN = ()


def mechanics(rules: AuctionRules) -> dict[str, tuple[str, tuple[str, ...]]]:
    keys = ("multiplier", "symbols_per_card", "tie_break", "score", "refund")
    found = {"own-power": ("knowing your own power", keys)} if len(rules.powers) > 1 else {}
    hidden = len(rules.powers) > 2 and not rules.powers_public
    return found | ({"rival-power": ("guessing a rival's power", keys)} if hidden else {})


def awkward(before: AuctionRules, after: AuctionRules) -> str:
    if before.symmetric and not after.symmetric:
        return "treats one power otherwise than the rest"
    return "gives fractions of points" if after.tie == "split" != before.tie else ""


def judges(rules: AuctionRules) -> tuple[str, ...]:
    """Bots that try to win, each in its own way. With no powers to tell them apart, matchers tie on every turn."""
    return ("reader", "bluffer", "matcher") if rules.powers else ("blocker", "random")


def still_the_game(before: AuctionRules, after: AuctionRules) -> bool:
    """Each power still pays and shows on cards, and there is still a hand to choose from."""

    def shown(rules: AuctionRules) -> list[int]:
        return [sum(power in card.symbols for card in rules.deck) for power in rules.powers]

    pays = all(after.factor(power) >= min(before.factor(power), 2) for power in after.powers)
    shows = 2 * min(shown(after), default=0) >= min(shown(before), default=0)
    in_name_only = after.win == "rounds" and after.rounds == 1 and (before.win, before.rounds) != ("rounds", 1)
    return pays and shows and not in_name_only and 2 * len(set(after.bids)) >= len(set(before.bids))


def adjustments(rules: AuctionRules) -> Iterator[Adjustment]:
    yield from switches(rules)
    yield from nearby("rounds", rules.rounds, (-2, -1, 1, 2))
    yield from nearby("pile_size", rules.pile_size, (-4, -2, -1, 1, 2))
    yield from (Adjustment("preview", cards) for cards in (0, 1, 2) if cards != rules.preview)
    yield from _bids(rules.full_hand)
    own = {"own": 1.1} if rules.powers else {}
    yield from tie_breaks(rules.tie_break, {"trailing": 1, **own, **{f"power:{p}": 1.5 for p in rules.powers}})
    yield from _rows(rules)
    if rules.cards is None:
        yield from _values(rules)
    else:
        yield from _cards(rules)
    if rules.powers:
        yield from (Adjustment("multiplier", rules.multiplier + step) for step in (-1, 1))
        for power in rules.powers:
            for step in (-1, 1):
                yield Adjustment("multipliers", {**rules.multipliers, power: rules.factor(power) + step}, 1.5)


def _bids(hand: Sequence[int]) -> Iterator[Adjustment]:
    for more in (1, 2, 3, 5, 10):
        yield Adjustment("bids", [*hand, *range(hand[-1] + 1, hand[-1] + 1 + more)], 0.7 + 2 * more / len(hand))
    for fewer in (1, 2):
        yield Adjustment("bids", list(hand[:-fewer]), 0.7 + 2 * fewer / len(hand))
    if len(set(hand)) < len(hand):
        yield Adjustment("bids", list(range(1, len(hand) + 1)), 1.5)


def _rows(rules: AuctionRules) -> Iterator[Adjustment]:
    """One scoring rule or refund more, or one fewer."""
    keys, best = rules.whole(), max(rules.best_worth[None], 1)
    kinds = ["card", *["own"] * bool(rules.powers)]
    scores = [{"most": kind, "points": points} for kind in kinds for points in (1, best)]
    scores += [{"each": kind, "points": 1} for kind in kinds]
    scores += [{"each": "own", "points": points, "power": power} for power in rules.powers for points in (1, -1)]
    scores += [{"set": list(rules.all_symbols), "points": 2}] * (len(rules.all_symbols) > 1)
    refunds = [{"when": when, "pot": kind} for when in ("lost", "won") for kind in kinds]
    for key, rows in (("score", scores), ("refund", refunds)):
        yield from (Adjustment(key, [*keys[key], row], 1.8) for row in rows if row not in keys[key])
        yield from (Adjustment(key, [*keys[key][:at], *keys[key][at + 1 :]], 1.8) for at in range(len(keys[key])))


def _values(rules: AuctionRules) -> Iterator[Adjustment]:
    values, share = sorted(rules.values), 3 / len(rules.values)
    for top in (values[-1] + 2, 2 * values[-1]):
        yield Adjustment("values", [*values[:-1], top], 1 + share)
    for bottom in (values[0] - 1, values[0] + 1, -abs(values[0]) - 1):
        yield Adjustment("values", [bottom, *values[1:]], 1 + share)
    yield Adjustment("values", [*values, values[-1] + 1], 1 + share)
    yield Adjustment("values", values[1:], 1 + share)
    yield Adjustment("values", [value + 2 for value in values], 3)
    for sizes in ([1], [2], [1, 2], [0, 1]) if rules.powers else ():
        yield Adjustment("symbols_per_card", sizes, 3)


def _cards(rules: AuctionRules) -> Iterator[Adjustment]:
    """Symbols move from one power to another, a few cards at a time, or cards change their worth."""
    deck = list(rules.deck)

    def dealt(cards: Sequence[Card]) -> Adjustment:
        altered = sum(old != new for old, new in zip(deck, cards, strict=True))
        return Adjustment("cards", [str(card) for card in cards], 0.6 + 3 * altered / len(deck))

    for rich, poor in permutations(rules.powers, 2):
        movable = [at for at, card in enumerate(deck) if rich in card.symbols and poor not in card.symbols]
        movable.sort(key=lambda at: -deck[at].value)
        for some in {tuple(movable[:1]), tuple(movable[-1:]), tuple(movable[::3]), tuple(movable[::2])}:
            yield dealt([_moved(rules, card, rich, poor) if at in some else card for at, card in enumerate(deck)])
    if len(rules.powers) > 1:
        yield dealt(_evened(rules, deck))
    for value in {min(deck).value, max(deck).value}:
        for step in (-1, 2):
            yield dealt([card._replace(value=value + step) if card.value == value else card for card in deck])


def _moved(rules: AuctionRules, card: Card, rich: str, poor: str) -> Card:
    shown = {*card.symbols, poor} - {rich}
    return card._replace(symbols=tuple(symbol for symbol in rules.all_symbols if symbol in shown))


def _evened(rules: AuctionRules, deck: Sequence[Card]) -> list[Card]:
    """Move the one symbol that best evens out what the powers stand to gain, until none does."""

    def spread(cards: Sequence[Card]) -> int:
        gains = [rules.worth(cards, power) for power in rules.powers]
        return len(gains) * sum(gain * gain for gain in gains) - sum(gains) ** 2

    cards = list(deck)
    while True:
        rich, *_, poor = sorted(rules.powers, key=lambda power: -rules.worth(cards, power))
        places = {card: at for at, card in enumerate(cards) if rich in card.symbols and poor not in card.symbols}
        tries = ([*cards[:at], _moved(rules, card, rich, poor), *cards[at + 1 :]] for card, at in places.items())
        best = min(tries, key=spread, default=cards)
        if spread(best) >= spread(cards):
            return cards
        cards = best
