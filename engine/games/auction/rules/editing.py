"""An auction's keys in the table's words, and its cards as they are printed."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.games.auction.rules.cards import MOST_VALUE, Card, every_card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.form import Face, Item, Items, Keys, Slot, Wording

_SIGNS = "▲●◆■★✚⬟✖▼◐✿☾♦⚑☀♣"


def _symbols(keys: Keys) -> list[str]:
    return [*keys["powers"], *keys["symbols"]]


def _marks(keys: Keys, shown: Sequence[str]) -> tuple[tuple[str, str], ...]:
    signs = {name: _SIGNS[at % len(_SIGNS)] for at, name in enumerate(_symbols(keys))}
    return tuple((signs.get(name, "?"), name) for name in shown)


def _made(keys: Keys) -> list[str]:
    """The deck that the values and powers make."""
    return [str(card) for card in every_card(keys["values"], keys["powers"], keys["symbols_per_card"])]


def _read_card(keys: Keys, text: str) -> Item:
    """A symbol that the draft lacks stays on the card, where the designer can see what is wrong."""
    value, _, shown = " ".join(text.replace("−", "-").split()).partition(" ")
    known = {name.casefold(): name for name in _symbols(keys)}
    names = [known.get(name.strip().casefold(), name.strip()) for name in shown.split("/") if name.strip()]
    return {"value": int(value) if value.removeprefix("-").isdecimal() else 0, "symbols": names}


def _spelled(keys: Keys, card: Item) -> str:
    order = {name: at for at, name in enumerate(_symbols(keys))}
    return str(Card(card["value"], tuple(sorted(card["symbols"], key=lambda name: order.get(name, len(order))))))


def _write_deck(keys: Keys, cards: Sequence[Item]) -> Keys:
    deck = [_spelled(keys, card) for card in cards]
    return {"cards": None if deck == _made(keys) else deck}


def _card_slots(keys: Keys, card: Item) -> list[Slot]:
    slots = [Slot("value", "It is worth", card["value"], limits=(-MOST_VALUE, MOST_VALUE))]
    if names := [*_symbols(keys), *card["symbols"]]:
        slots.append(Slot("symbols", "and shows", card["symbols"], dict(zip(names, names, strict=True))))
    return slots


def _prize(keys: Keys, card: Item) -> Face:
    value = str(card["value"])
    name = _spelled(keys, card).replace(value, value.replace("-", "−"), 1)
    return Face("prize card", name, value.replace("-", "−"), _marks(keys, card["symbols"]))


_DECK = Items(
    "card",
    read=lambda keys: [_read_card(keys, text) for text in (_made(keys) if keys["cards"] is None else keys["cards"])],
    write=_write_deck,
    slots=_card_slots,
    new=lambda _: {"value": 1, "symbols": []},
    face=_prize,
)


def _who(keys: Keys, row: Item) -> Slot:
    holders = {power: f"The {power} player" for power in keys["powers"]}
    return Slot("power", "", row.get("power") or "", {"": "A player", **holders})


def _kinds(keys: Keys, card: str) -> dict[str, str]:
    own = {"own": f"{card} of their own power"} if keys["powers"] else {}
    return {"card": card, **own, **{name: f"{name} {card}" for name in _symbols(keys)}}


def _read_scores(keys: Keys) -> list[Item]:
    rows: list[Item] = []
    for row in keys["score"]:
        how = next(how for how in ("set", "most", "each") if row.get(how) is not None)
        rows.append(
            {"kind": "card", "set": _symbols(keys), **row, "how": how} | ({} if how == "set" else {"kind": row[how]})
        )
    return rows


def _write_scores(_: Keys, rows: Sequence[Item]) -> Keys:
    return {
        "score": [
            {row["how"]: row["set" if row["how"] == "set" else "kind"], "points": row["points"], **_holder(row)}
            for row in rows
        ]
    }


def _holder(row: Item) -> dict[str, str]:
    return {"power": row["power"]} if row.get("power") else {}


def _score_slots(keys: Keys, row: Item) -> list[Slot]:
    symbols = {name: name for name in _symbols(keys)}
    ways = {"each": "for each", "most": "for the most", **({"set": "for each set of"} if symbols else {})}
    kinds = _kinds(keys, "cards" if row["how"] == "most" else "card")
    return [
        _who(keys, row),
        Slot("points", "scores", row["points"]),
        Slot("how", "", row["how"], ways),
        Slot("set", "", row["set"], symbols) if row["how"] == "set" else Slot("kind", "", row["kind"], kinds),
    ]


_SCORES = Items(
    "scoring rule",
    _read_scores,
    _write_scores,
    _score_slots,
    new=lambda _: {"points": 1, "how": "each", "kind": "card"},
)
_REFUNDS = Items(
    "refund",
    read=lambda keys: keys["refund"],
    write=lambda _, rows: {"refund": [{"when": row["when"], "pot": row["pot"], **_holder(row)} for row in rows]},
    slots=lambda keys, row: [
        _who(keys, row),
        Slot("when", "gets their bid back on", row["when"], {"lost": "losing", "won": "winning"}),
        Slot("pot", "any", row["pot"], _kinds(keys, "card")),
    ],
    new=lambda _: {"when": "lost", "pot": "card"},
)


def _favoured(keys: Keys) -> dict[str, str]:
    own = {"own": "the player whose power is in the pot"} if keys["powers"] else {}
    holders = {f"power:{power}": f"the {power} player" for power in keys["powers"]}
    return {"trailing": "the player who is behind", **own, **holders}


def _has_powers(keys: Keys) -> bool:
    return bool(keys["powers"])


KEYS = {
    "players": Wording("Set-up", "Players", "The game is for {}", "player"),
    "rounds": Wording("Set-up", "Rounds", "The game has {}", "round"),
    "pile_size": Wording(
        "Set-up",
        "Cards in a pile",
        "Each round's pile has {}",
        "card",
        unset="The whole deck is shared among the rounds",
        hint="Leave it empty to share out the whole deck. Otherwise the rest stays out, unseen.",
    ),
    "preview": Wording(
        "Set-up",
        "Cards shown ahead",
        "The pile shows {} ahead, face up",
        "card",
        unset="The pile lies face down",
        hint="How many of the pile's next cards everybody can see.",
    ),
    "bids": Wording("Set-up", "Each player's bids", "Each player's bids are {}"),
    "powers": Wording(
        "Set-up",
        "Powers",
        "The powers are {}",
        unset="There are no powers",
        hint="To re-theme the game, type new names over these, with commas between. Leave it empty for no powers.",
    ),
    "powers_public": Wording(
        "Set-up", "Each player's power", choices={False: "is kept hidden", True: "is public"}, applies=_has_powers
    ),
    "values": Wording("Cards", "Card values", "The card values are {}", applies=lambda keys: keys["cards"] is None),
    "symbols_per_card": Wording(
        "Cards",
        "Symbols on a card",
        "A card shows {} of the powers' symbols",
        hint="The deck has a card for each value and each set of that many powers.",
        applies=lambda keys: keys["cards"] is None and keys["powers"],
    ),
    "symbols": Wording(
        "Cards",
        "More symbols",
        "Cards can also show {}",
        unset="Cards show no symbols but the powers'",
        hint="Symbols that are nobody's power, such as coin, gem. Then put them on cards.",
    ),
    "cards": Wording("Cards", "The deck", hint="Such as 3 earth/water, with commas or lines between.", items=_DECK),
    "equal_bids": Wording(
        "Ties",
        "Equal bids",
        choices={"tie": "tie, if they are the best", "cancel": "cancel, and the best bid left wins"},
    ),
    "tie_break": Wording(
        "Ties", "Ties go to", "Ties go to {}", unset="Ties are not broken", hint="Tried in order.", options=_favoured
    ),
    "tie": Wording(
        "Ties",
        "A tied pot",
        choices={"carry": "is carried to the next card", "discard": "is discarded", "split": "is split"},
    ),
    "tie_bidders": Wording(
        "Ties",
        "A carried pot",
        choices={"tied": "is bid on by the tied players only", "all": "is bid on by everybody"},
        applies=lambda keys: keys["tie"] == "carry" and keys["players"] > 2,
        ruling="narrowed_tie",
    ),
    "last_pot": Wording(
        "Ties",
        "A pot still tied at a round's end",
        choices={"discard": "is discarded", "carry": "opens the next round"},
        applies=lambda keys: keys["tie"] == "carry" and keys["rounds"] > 1,
    ),
    "win": Wording(
        "Scoring", "The game is won", choices={"total": "by the highest total", "rounds": "by winning the most rounds"}
    ),
    "negative_to": Wording(
        "Scoring",
        "A pot worth less than 0",
        choices={"lowest": "goes to the lowest bid", "highest": "goes to the highest bid"},
        applies=lambda keys: any(card["value"] < 0 for card in _DECK.read(keys)),
    ),
    "multiplier": Wording(
        "Scoring", "Own symbol's multiplier", "Your own symbol multiplies a card by {}", applies=_has_powers
    ),
    "multipliers": Wording(
        "Scoring",
        "Multiplier for",
        "The {name} player's symbol multiplies a card by {}",
        unset="The {name} player has the usual multiplier",
        options=lambda keys: {power: power for power in keys["powers"]},
        applies=_has_powers,
    ),
    "score": Wording("Scoring", "More points", items=_SCORES),
    "refund": Wording("Scoring", "Bids that come back", items=_REFUNDS),
}


def _new_names(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """A symbol takes the name that now stands in its place. Shuffling, adding or dropping names renames none."""
    if len(old) == len(new):
        return {} if set(old) == set(new) else dict(zip(old, new, strict=True))
    return {was: now for was, now in zip(old, new, strict=False) if was not in new and now not in old}


def completed(before: Keys, changed: Keys) -> Keys:
    """A renamed power or symbol is renamed wherever it stands."""
    keys, names = {**before, **changed}, dict[str, str]()
    for key in {"powers", "symbols"} & changed.keys():
        names |= {was: now for was, now in _new_names(before[key], changed[key]).items() if was != now}
    if not names:
        return changed

    def renamed(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {part: inner if part == "when" else renamed(inner) for part, inner in value.items()}
        return [renamed(inner) for inner in value] if isinstance(value, list) else names.get(value, value)

    followers = {key: renamed(keys[key]) for key in ("score", "refund") if keys[key]}
    if keys["multipliers"]:
        followers["multipliers"] = {renamed(power): factor for power, factor in keys["multipliers"].items()}
    if keys["tie_break"]:
        holders = {f"power:{was}": f"power:{now}" for was, now in names.items()}
        followers["tie_break"] = [holders.get(entry, entry) for entry in keys["tie_break"]]
    if keys["cards"] and "cards" not in changed:
        deck = ({**card, "symbols": renamed(card["symbols"])} for card in _DECK.read(before))
        followers["cards"] = [_spelled(keys, card) for card in deck]
    return {**changed, **followers}


def _power(rules: AuctionRules, sign: str, power: str) -> Face:
    texts = [f"Cards that show {power} score ×{rules.factor(power)} for you."]
    texts += ["You are favoured in ties."] * (f"power:{power}" in rules.tie_break)
    texts += [bonus.describe() for bonus in rules.score if bonus.power == power]
    texts += [refund.describe() for refund in rules.refund if refund.power == power]
    return Face("power card", f"the {power} power", sign, (("", power),), " ".join(texts))


def faces(rules: AuctionRules) -> list[Face]:
    keys = rules.whole()
    bids = [Face("bid card", f"bid {bid}", str(bid), ringed=True) for bid in rules.full_hand]
    return [
        *(_prize(keys, card._asdict()) for card in rules.deck),
        *(_power(rules, *mark) for mark in _marks(keys, rules.powers)),
        *bids * rules.players,
    ]
