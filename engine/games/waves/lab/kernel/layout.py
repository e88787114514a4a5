"""The memory that the kernel works in: the rules as tables, which the referee's own code fills, and one game."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, cast

import numpy as np

from engine.core.choosing import Weights, named
from engine.games.waves.lab.kernel_scope import COMPILED_BOTS, COMPILED_EFFECTS, COMPILED_TIE_BREAKS
from engine.games.waves.play import imitation, learning
from engine.games.waves.play.learning import PURPOSES as PURPOSES
from engine.games.waves.rules import cards, scoring
from engine.games.waves.rules.effects import EFFECTS, Board
from engine.games.waves.rules.keys import MOST_EFFECTS, MOST_OWN, MOST_WAVES, WavesRules

RANDOM, GREEDY, TACTICIAN, STALLER, TABLE, LEARNER = range(6)
REDRAW, PREVENT, LIFT, KNOCK_OUT, SWAP = range(5)
END = -1
"""Follows a card's last effect."""
FIRST, TRAILING, FEWER_CARDS = range(3)

# A card is a number, and a set of cards is a mask of those bits. Number cards rise with their number.
CARDS = (cards.STOP, *sorted(cards.FACES, key=lambda card: cards.FACES[card][0]))
STOP, MODIFIER = 0, len(CARDS)
"""The kinds of modifier are numbered on from `MODIFIER`, in the order of `rules.kinds`."""
NUMBER_CARDS = 2**MODIFIER - 2
OF_FIRST_SUIT = sum(1 << card for card in range(1, MODIFIER, len(cards.SUITS)))
NO_CARD = 62
assert 10 < scoring.MET & 63 < 54
assert MODIFIER + len(cards.MODIFIERS) + MOST_OWN <= NO_CARD

WAVES = tuple(dict.fromkeys(wave._replace(suit=suit) for suit in (None, *cards.SUITS) for wave in cards.EVERY_WAVE))
"""Every wave that can come to be in force."""
_WAVE_IDS = {wave: at for at, wave in enumerate(WAVES)}

# A board is one number, as one seat sees it: the wave, the top of its own and of its rival's cards, and a prevent.
# A top is a place in one of two stacks, so a knock-out only steps down, and a swap only exchanges the two.
MINE, THEIRS, PREVENTED = 8, 16, 1 << 24
STACK = 64
CLEARED = STACK << THEIRS

STEPS = ("first", "hand", "wave", "play", "choice")
OPENER, HANDS, TURNED, REVEAL, NAMED, DEALT, PLAYED = range(7)
"""What a line of the trace holds: one of `STEPS`, or a card of the next hands or reveal."""
CHOICES = (*cards.SUITS, *cards.NUMBERS)
_MOST_LINES = 20 * 120 * (MOST_EFFECTS + 4)

TALLIES = (
    "draws", "turns", "margin", "runaways", "lead_changes", "after_decided", "comebacks", "first_seat", "ties",
    "void_rounds", "modifiers", "effective", "dead_modifiers", "first_rounds",
    *(f"{name}:{seat}" for seat in (0, 1) for name in ("wins", "share", "score", "lead")),
)  # fmt: skip

_BY_WAVE: dict[str, Any] = {
    "meets": ("i8", len(WAVES)),  # the cards that qualify
    "rank": ("i2", (len(WAVES), 64)),  # each card's strength
    "of_rank": ("i8", (len(WAVES), 64)),  # the cards with a strength, by its last six bits
    "above_rank": ("i8", (len(WAVES), 64)),  # and those with more
    "adds": ("i1", len(WAVES)),  # 1 for a highest sum, -1 for a lowest, else 0
    "suit_shift": ("i1", len(WAVES)),  # where its total is in `totals`
    "numbered": ("i1", len(WAVES)),
    "asks": ("i1", (len(COMPILED_EFFECTS), len(WAVES))),  # how many choices there are
    "becomes": ("i1", (len(COMPILED_EFFECTS), len(WAVES), 16)),  # by the choice
    "cards_of": ("i8", (len(COMPILED_EFFECTS), 16)),  # the cards of a suit or number that can be named
    "worth": ("i8", 64),  # what a card adds to `totals`
}
_FIELDS: dict[str, Any] = {
    **_BY_WAVE,
    **dict.fromkeys(("rounds", "majority", "top_prize", "hand_size", "loser_draws", "max_plays"), "i8"),
    **dict.fromkeys(("reshuffle", "keep_hand", "all_count", "one_card", "first_last", "cancel"), "?"),
    **dict.fromkeys(("replay", "nearest", "most", "wrap", "tracing"), "?"),
    **dict.fromkeys(("deck_size", "wave_count", "tie_breaks", "kinds"), "i8"),
    "near": "i8",  # the cards that can win without meeting the wave
    **dict.fromkeys(("instant", "unblocking", "gambles", "locks"), "i8"),  # sets of modifiers
    "bot": ("i8", 2),
    "tie_break": ("i1", 16),
    "prize": ("i1", len(WAVES)),
    "does": ("i1", (64, MOST_EFFECTS + 1)),
    "effects": ("i8", 64),  # a bit for each that the learner tells apart
    "appeal": ("f8", (len(imitation.SITUATIONS), len(PURPOSES))),
    "crowding": ("f8", 64),  # what a move's odds are multiplied by where so many have its purpose
    # The game. Both piles have the cards that are still in them first.
    "seed": "u8",
    "deck": ("i1", 40 + 50 * (len(cards.MODIFIERS) + MOST_OWN)),
    "waves": ("i1", MOST_WAVES),
    **dict.fromkeys(("luck", "deck_left", "waves_left", "board", "card", "first", "must_play", "favoured"), "i8"),
    **dict.fromkeys(("has", "live", "held", "played", "plays", "chosen", "markers"), ("i8", 2)),
    "shown": ("i8", 2),  # the cards played since the deck was shuffled, of which `cast` were modifiers
    **dict.fromkeys(("cast", "rounds_left"), "i8"),
    "hand": ("i1", (2, 64)),  # in the order dealt; `live` has the places not yet played, and `has` their cards
    "places": ("i8", (2, 64)),  # each card's places in the hand
    **dict.fromkeys(("laid", "counted"), ("i8", 2 * STACK)),  # the cards up to a top, and those of them that count
    "totals": ("i8", 2 * STACK),  # a byte for the sum of all of them, and one for each suit's
    **dict.fromkeys(("turns", "turned", "tied", "modifiers", "effective", "no_effect"), "i8"),
    **dict.fromkeys(("option", "purpose"), ("i1", 64)),  # the table bot's moves, with their running odds in `ends`
    "alike": ("i1", len(PURPOSES)),
    "ends": ("f8", 64),
    # What comes out.
    **dict.fromkeys(("x", "n"), ("f8", len(TALLIES))),
    "sums": ("f8", (7, len(TALLIES))),  # those of a Tally, and the highest x
    "lines": "i8",
    "trace": ("u4", (_MOST_LINES, 4)),  # what, whose, its value, and the luck that a bot drew on
}
TABLES = np.dtype(list(_FIELDS.items()), align=True)

Tables = Any
"""One record of `TABLES`."""
variable = cast(Callable[[int], int], np.int64)
"""Wraps a constant or a narrow argument. Numba would compile the callee once more for each bare one."""


def _mask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


@cache
def _by_wave(wide: bool, nearest: bool) -> Tables:
    t = np.zeros(1, list(_BY_WAVE.items()))[0]
    shifts = {suit: 8 * at for at, suit in enumerate((None, *cards.SUITS))}
    faces = {CARDS.index(card): face for card, face in cards.FACES.items()}
    for card, (number, suit) in faces.items():
        t["worth"][card] = number + (number << shifts[suit])
    for at, wave in enumerate(WAVES):
        rank, board = scoring.strengths(wave, nearest and not wave.summed), Board(wave, wave)
        t["meets"][at] = _mask(map(CARDS.index, scoring.strengths(wave)))
        t["rank"][at, :MODIFIER] = [rank.get(card, 0) for card in CARDS]
        for card in faces:
            t["of_rank"][at, t["rank"][at, card] & 63] |= 1 << card
            t["above_rank"][at, : t["rank"][at, card] & 63] |= 1 << card
        t["adds"][at] = wave.summed * (1 if wave.goal == "highest" else -1)
        t["suit_shift"][at], t["numbered"][at] = shifts[wave.suit], wave.goal == "number"
        t["becomes"][:, at] = at
        for code, name in enumerate(COMPILED_EFFECTS):
            if code <= SWAP or (effect := EFFECTS[name]).idle(board, 0, wide):
                continue
            options = effect.options if effect.asks(board) else ()
            t["asks"][code, at] = len(options)
            after = [_WAVE_IDS[effect.apply(board, 0, choice).wave] for choice in options or [None]]
            t["becomes"][code, at] = np.resize(after, 16)
    for code, name in enumerate(COMPILED_EFFECTS):
        for choice, option in enumerate(EFFECTS[name].options):
            t["cards_of"][code, choice] = _mask(card for card, face in faces.items() if option in face)
    return t


@lru_cache(maxsize=64)
def _odds(weights: Weights) -> dict[str, Any]:
    by_name = named(imitation.PRIORS, weights)
    moves = [[imitation.features_of(purpose, situation) for purpose in PURPOSES] for situation in imitation.SITUATIONS]
    scores = [[sum(by_name[name] * value for name, value in move.items()) for move in row] for row in moves]
    return {"appeal": np.exp(scores), "crowding": np.arange(64.0).clip(1) ** by_name["alike"]}


def tables_for(rules: WavesRules, bots: tuple[str, ...], weights: Weights) -> Tables:
    """An array that holds the one record."""
    array = np.zeros(1, TABLES)
    t, shared = array[0], _by_wave(rules.wide, rules.nobody == "nearest")
    kinds = dict(enumerate(rules.kinds.values(), MODIFIER))
    ids = {name: at for at, name in enumerate((*CARDS, *rules.kinds))}
    numbers = {
        **{name: shared[name] for name in _BY_WAVE},
        **(_odds(weights) if weights else {}),
        "rounds": rules.rounds,
        "majority": rules.majority,
        "top_prize": rules.top_prize,
        "hand_size": rules.hand_size,
        "loser_draws": rules.loser_draws,
        "max_plays": rules.max_plays or len(rules.deck),
        "reshuffle": rules.reshuffle,
        "keep_hand": rules.keep_hand,
        "all_count": rules.counts == "all",
        "one_card": rules.after_stop == "one_card",
        "first_last": rules.clash == "first_last",
        "cancel": rules.clash == "cancel",
        "replay": rules.nobody == "replay",
        "nearest": rules.nobody == "nearest",
        "near": NUMBER_CARDS * (rules.nobody == "nearest"),
        "most": rules.win == "most",
        "wrap": rules.wrap,
        "kinds": MODIFIER + len(kinds),
        "deck_size": len(rules.deck),
        "wave_count": len(rules.wave_deck),
        "tie_breaks": len(rules.tie_break),
        "instant": _mask(at for at, kind in kinds.items() if kind.instant),
        "unblocking": _mask(at for at, kind in kinds.items() if kind.effects[0].unblocks),
        "gambles": _mask(at for at, kind in kinds.items() if "redraw" in kind.does),
        "locks": _mask(at for at, kind in kinds.items() if "prevent" in kind.does),
        "bot": [COMPILED_BOTS.index(bot) for bot in bots],
        "does": END,
    }
    for name, number in numbers.items():
        t[name] = number
    t["tie_break"][: len(rules.tie_break)] = [COMPILED_TIE_BREAKS.index(name) for name in rules.tie_break]
    t["deck"][: len(rules.deck)] = [ids[card] for card in rules.deck]
    t["waves"][: len(rules.wave_deck)] = [_WAVE_IDS[wave] for wave in rules.wave_deck]
    for wave in set(rules.wave_deck):
        t["prize"][_WAVE_IDS[wave]] = rules.prize(wave)
    for at, kind in kinds.items():
        t["does"][at, : len(kind.does)] = [COMPILED_EFFECTS.index(name) for name in kind.does]
        t["effects"][at] = _mask(bit for bit, name in enumerate(learning.EFFECTS) if name in kind.does)
    t["sums"][6], t["n"] = -np.inf, 1
    return array
