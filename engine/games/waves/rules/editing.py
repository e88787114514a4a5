"""The keys of Waves in the table's words, and its cards as they are printed."""

from collections.abc import Sequence
from itertools import count as counting

from engine.core.words import count
from engine.games.form import Face, Item, Items, Keys, Slot, Wording
from engine.games.waves.rules.cards import FACES, WAVE_NAMES
from engine.games.waves.rules.effects import EFFECTS
from engine.games.waves.rules.keys import MOST_EFFECTS, WavesRules
from engine.games.waves.rules.scoring import TIE_BREAKS

_SUITS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}
_DOES = {
    "redraw": "turn a new wave",
    "change-suit": "change the suit",
    "change-value": "change the number",
    "prevent": "block other modifiers",
    "flip": "swap highest and lowest",
    "lift": "end a prevent",
    "knock-out": "knock out the other's card",
    "swap": "swap the number cards",
}


def _wave(_: Keys, card: Item) -> Face:
    wave, markers = WAVE_NAMES.get(card["wave"]), card["markers"]
    if wave is None:
        return Face("wave card", card["wave"], "?")
    big = {"highest": "▲", "lowest": "▼"}.get(wave.goal, str(wave.number))
    big += "Σ" if wave.family == "sum" else _SUITS.get(wave.suit or "", "")
    return Face("wave card", str(wave), big, (("", str(wave)),), count(markers, "marker") if markers > 1 else "")


def _read_waves(keys: Keys) -> list[Item]:
    return [{"wave": wave, "markers": keys["markers"].get(wave, 1)} for wave in keys["waves"]]


def _write_waves(keys: Keys, cards: Sequence[Item]) -> Keys:
    """Cards of one wave give the same markers, so the one that was just changed speaks for them all."""
    markers = {card["wave"]: keys["markers"].get(card["wave"], 1) for card in cards}
    markers |= {card["wave"]: card["markers"] for card in cards if card["markers"] != markers[card["wave"]]}
    return {"waves": [card["wave"] for card in cards], "markers": {wave: n for wave, n in markers.items() if n != 1}}


_WAVE_DECK = Items(
    "wave",
    _read_waves,
    _write_waves,
    slots=lambda _, card: [
        Slot("wave", "The wave is", card["wave"], {wave: wave for wave in WAVE_NAMES}),
        Slot("markers", "Markers:", card["markers"], limits=(1, 20)),
    ],
    new=lambda _: {"wave": "highest value", "markers": 1},
    face=_wave,
)


def _read_modifiers(keys: Keys) -> list[Item]:
    usual = [{"name": kind, "copies": n, "does": [kind], "usual": True} for kind, n in keys["modifier_cards"].items()]
    return [*usual, *keys["modifier"]]


def _write_modifiers(keys: Keys, cards: Sequence[Item]) -> Keys:
    usual = {card["name"]: card["copies"] for card in cards if card.get("usual")}
    return {
        "modifier_cards": dict.fromkeys(keys["modifier_cards"], 0) | usual,
        "modifier": [
            {"name": card["name"], "copies": card["copies"], "does": list(filter(None, _effects(card).values()))}
            for card in cards
            if not card.get("usual")
        ],
    }


def _effects(card: Item) -> dict[str, str]:
    """A slot for each of its effects, and an empty one for the next."""
    effects = [*card["does"], ""][:MOST_EFFECTS]
    return {(slot := f"effect {n}"): card.get(slot, effect) for n, effect in enumerate(effects, 1)}


def _modifier_slots(_: Keys, card: Item) -> list[Slot]:
    if card.get("usual"):
        return [Slot("copies", f"Copies of {card['name']}", card["copies"], limits=(0, 50))]
    (first, effect), *later = _effects(card).items()
    does = {name: _DOES.get(name, name) for name in EFFECTS}
    return [
        Slot("copies", "The deck has", card["copies"], limits=(0, 50)),
        Slot("name", "cards called", card["name"]),
        Slot(first, "that", effect, does),
        *(Slot(slot, "then", effect, {"": "do no more", **does}) for slot, effect in later),
    ]


def _own(keys: Keys, like: Item) -> Item:
    taken = {card["name"] for card in keys["modifier"]}
    name = next(name for n in counting(1) if (name := f"trick-{n}" if n > 1 else "trick") not in taken)
    return {"name": name, "copies": like["copies"] or 1, "does": like["does"]}


def _own_said(card: Item) -> str:
    does = ", then ".join(_DOES.get(effect, effect) for effect in card["does"])
    return "" if card.get("usual") else f"The deck has {count(card['copies'], card['name'] + ' card')} to {does}"


def _modifier(_: Keys, card: Item) -> Face:
    sign = "".join(EFFECTS[effect].sign for effect in card["does"][:2])
    return Face("modifier", card["name"], sign, (("", card["name"]),), f"× {card['copies']}")


_MODIFIER_DECK = Items(
    "modifier",
    _read_modifiers,
    _write_modifiers,
    _modifier_slots,
    new=lambda keys: _own(keys, {"copies": 3, "does": ["flip"]}),
    face=_modifier,
    copy=_own,
    said=_own_said,
)

KEYS = {
    "rounds": Wording("Set-up", "Rounds", "The game has {}", "round"),
    "hand_size": Wording("Set-up", "Cards in a hand", "A hand has {}", "card"),
    "loser_draws": Wording(
        "Set-up",
        "Extra for a round's loser",
        "A round's loser gets {}",
        "more card",
        unset="A round's loser gets no more cards",
    ),
    "reshuffle": Wording(
        "Set-up",
        "Before each deal",
        "Before each deal, {}",
        choices={False: "the cards are not shuffled back", True: "the cards are shuffled back"},
        hint="Unless they are, the deck must be large enough for every deal.",
    ),
    "keep_hand": Wording(
        "Set-up", "Unplayed cards", choices={False: "are discarded after a round", True: "stay in the hand"}
    ),
    "waves": Wording("Waves", "The wave deck", items=_WAVE_DECK),
    "markers": Wording(
        "Waves", "Markers", "“{name}” gives {}", "marker", unset="“{name}” gives 1 marker", edited_with="waves"
    ),
    "modifier_cards": Wording(
        "Modifiers", "Modifiers in the deck", "The deck has {}", "{name} card", edited_with="modifier"
    ),
    "modifier": Wording("Modifiers", "The modifiers", items=_MODIFIER_DECK),
    "modifiers": Wording(
        "Modifiers",
        "Change-suit and change-value",
        choices={"matching": "work only on a wave with a suit or a number", "wide": "work on every wave"},
        ruling="changes",
    ),
    "clash": Wording(
        "Modifiers",
        "Two modifiers on one turn",
        choices={
            "second_last": "resolve with the second player's last",
            "first_last": "resolve with the first player's last",
            "cancel": "block each other",
        },
        ruling="modifier_order",
    ),
    "counts": Wording(
        "A round",
        "The card that counts",
        choices={"last": "is a player's latest number card", "all": "is a player's best number card"},
        ruling="entry",
    ),
    "after_stop": Wording(
        "A round",
        "When one player stops",
        "When one player stops, {}",
        choices={"unlimited": "the other may go on", "one_card": "the wave is scored after that turn"},
        ruling="playing_on",
    ),
    "max_plays": Wording(
        "A round",
        "Most cards to play",
        "A player may play {} at most on a wave",
        "card",
        unset="A player may play any number of cards",
        hint="Leave it empty for no limit.",
    ),
    "nobody": Wording(
        "Scoring",
        "If no card meets the wave",
        "If no card meets the wave, {}",
        choices={"void": "nobody wins the round", "replay": "the wave is replayed", "nearest": "the nearest card wins"},
        ruling="nobody",
    ),
    "wrap": Wording(
        "Scoring",
        "The worst number",
        choices={False: "loses to every other", True: "beats the best, and loses to the rest"},
        hint="On a highest wave a 1 then beats a 10, and on a lowest wave a 10 beats a 1.",
    ),
    "tie_break": Wording(
        "Scoring",
        "Ties go to",
        "Ties go to {}",
        unset="Ties are replayed",
        hint="Tried in order.",
        options=lambda _: {name: way.text for name, way in TIE_BREAKS.items()},
    ),
    "win": Wording(
        "Scoring",
        "The game is won",
        choices={"majority": "with more than half of the rounds", "most": "with the most markers"},
        ruling="draw",
    ),
}


def completed(before: Keys, changed: Keys) -> Keys:
    """No key of these rules follows from another."""
    return changed


def faces(rules: WavesRules) -> list[Face]:
    keys, kinds = rules.whole(), [kind for kind in rules.kinds.values() for _ in range(kind.copies)]
    return [
        *(Face("number card", name, f"{n}{_SUITS[suit]}", (("", suit),)) for name, (n, suit) in FACES.items()),
        *(Face("modifier", kind.name, kind.sign, (("", kind.name),), kind.text(rules)) for kind in kinds),
        *(_wave(keys, card) for card in _read_waves(keys)),
    ]
