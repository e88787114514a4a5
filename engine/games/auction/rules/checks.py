"""Keys that are each well formed, but do not fit together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.errors import Unreadable
from engine.core.rules import WrongKey
from engine.core.words import count, did_you_mean, listed, quoted, sentence
from engine.games.auction.rules.cards import ANY, MOST_BIDS, MOST_CARDS, MOST_ROUNDS, MOST_VALUE, OWN
from engine.games.auction.rules.settling import tie_breaks_for

if TYPE_CHECKING:
    from engine.games.auction.rules.keys import AuctionRules


def check(rules: AuctionRules) -> None:
    _check_names(rules)
    _check_powers(rules)
    _check_deck(rules)
    _check_piles(rules)
    _check_rows(rules)


def _check_names(rules: AuctionRules) -> None:
    # Powers could have any name before there were keys that ask for a kind of card.
    asks_for_kinds = bool(rules.score or rules.refund or rules.tie_break or rules.symbols)
    seen: set[str] = set()
    for key, names in (("powers", rules.powers), ("symbols", rules.symbols)):
        for name in names:
            if name != name.strip() or "/" in name or "," in name or not name.isprintable():
                raise WrongKey(key, f'"{key}" has {quoted(name)}. Use a name with no slash, comma or outer space.')
            if asks_for_kinds and name.casefold() in (OWN, ANY, "stop"):
                raise WrongKey(key, f'"{key}" has {quoted(name)}, which has a meaning already. Choose another name.')
            if name.casefold() in seen:
                what = "power" if key == "powers" else "power and symbol"
                raise WrongKey(key, f'"{key}" has the same name twice, {quoted(name)}. Give each {what} its own.')
            seen.add(name.casefold())


def _check_powers(rules: AuctionRules) -> None:
    if 0 < len(rules.powers) < rules.players:
        raise WrongKey(
            "players",
            f'"players" is {rules.players}, but "powers" has only {len(rules.powers)} and each player needs '
            "a different one. Add a power, or seat fewer players.",
        )
    if rules.cards is None and 0 < len(rules.powers) < max(rules.symbols_per_card):
        raise WrongKey(
            "symbols_per_card",
            f'"symbols_per_card" asks for {max(rules.symbols_per_card)} symbols, but "powers" has only '
            f"{len(rules.powers)}. Lower it, or add a power.",
        )


def _check_deck(rules: AuctionRules) -> None:
    try:
        size = len(rules.deck)
    except Unreadable as error:
        fix = ' A symbol that is nobody\'s power goes into "symbols".'
        raise WrongKey("cards", f'"cards" holds a wrong card. {error.message}{fix}') from None
    if size > MOST_CARDS:
        raise WrongKey(
            "values",
            f'"values", "powers" and "symbols_per_card" make {size:,} cards, and {MOST_CARDS} is the most. '
            "Shorten one of them.",
        )
    if abs(value := max((card.value for card in rules.deck), key=abs)) > MOST_VALUE:
        fix = f"Give each a value from -{MOST_VALUE} to {MOST_VALUE}."
        raise WrongKey("cards", f'"cards" holds a card worth {value}. {fix}')


def _check_piles(rules: AuctionRules) -> None:
    size, bids, rounds = len(rules.deck), len(rules.bids), rules.rounds
    most = min(size // rounds, bids)
    if rules.pile and rules.pile > most:
        lack = f"the deck has only {size}" if rules.turns > size else f'"bids" gives each player only {bids} a round'
        raise WrongKey(
            "pile_size",
            f'"pile_size" is {rules.pile}, so a game takes {count(rules.turns, "card")}, but {lack}. '
            + (f"Make it {most} at most." if most else 'Lower "rounds".'),
        )
    if rules.pile or size == most * rounds:
        return
    fitting = [n for n in range(1, MOST_ROUNDS + 1) if size % n == 0 and size // n <= bids]
    fixes = [f'set "rounds" to {listed(fitting[:4], "or")}'] * bool(fitting)
    fixes += [f'set "pile_size" to {most}, which leaves {count(size - most * rounds, "card")} out'] * bool(most)
    fixes += [f"make the deck {count(max(most, 1) * rounds, 'card')}"]
    if size % rounds:
        fault = f'"rounds" is {rounds}, but {count(size, "card")} cannot be dealt into that many equal piles.'
    else:
        fault = f'A pile has {rules.pile_size} cards, but "bids" gives each player only {bids}.'
        fixes += [f"give each player {rules.pile_size} bids"] * (rules.pile_size <= MOST_BIDS)
    raise WrongKey("rounds" if size % rounds else "bids", f"{fault} {sentence('; or '.join(fixes))}.")


def _check_rows(rules: AuctionRules) -> None:
    kinds = [*rules.all_symbols, *([OWN] if rules.powers else []), ANY]
    for entry in rules.tie_break:
        _check_known("tie_break", entry, list(tie_breaks_for(rules.powers)), "a tie-break")
    for power in rules.multipliers:
        _check_known("multipliers", power, rules.powers, "a power")
    for number, bonus in enumerate(rules.score, 1):
        if len(bonus.ways) != 1:
            raise WrongKey("score", f'"score" number {number} needs just one of "each", "most" and "set".')
        if len(set(bonus.way.kinds)) < len(bonus.way.kinds):
            raise WrongKey("score", f'"score" number {number} has a symbol twice in its "set". Name each once.')
        for kind in bonus.way.kinds:
            _check_known("score", kind, *((rules.all_symbols, "a symbol") if bonus.set else (kinds, "a kind of card")))
        _check_known("score", bonus.power, rules.powers, "a power")
    for refund in rules.refund:
        _check_known("refund", refund.pot, kinds, "a kind of card")
        _check_known("refund", refund.power, rules.powers, "a power")


def _check_known(key: str, name: str | None, known: Sequence[str], what: str) -> None:
    if name is not None and name not in known:
        choose = f" Use {listed(map(quoted, known), 'or')}." if known else " They have none, so remove it."
        hint = did_you_mean(name, known) or choose
        raise WrongKey(key, f'"{key}" names {quoted(name)}, which is not {what} in these rules.{hint}')
