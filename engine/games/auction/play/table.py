"""An auction as it lies on the table, drawn from one seat's view."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any

from engine.answers import theme
from engine.core.referee import Outcome, Seat
from engine.core.words import count, listed, number
from engine.games.auction.rules.cards import Card, face_value
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionView
from engine.games.auction.rules.scoring import judge, points, score
from engine.games.auction.rules.settling import Turn
from engine.table import table_html
from engine.table.table_html import Choice, Scene, SeatArea, Spread, tag, words

_PICTURED = ("earth", "water", "fire", "air")


def _symbol(rules: AuctionRules, power: str) -> str:
    symbols = rules.all_symbols
    shape = power.casefold() if power.casefold() in _PICTURED else theme.SHAPES[symbols.index(power) % 8]
    shade = theme.power_colours(symbols[: len(theme.PALETTE)]).get(power, theme.GREY)
    return table_html.tinted(f"symbol {shape}", shade)


def _face(rules: AuctionRules, card: Card) -> str:
    symbols = "".join(_symbol(rules, power) for power in card.symbols)
    named = words("named", " · ".join(card.symbols)) if card.symbols else ""
    style = "symbols many" if len(card.symbols) > 2 else "symbols"
    return words("value long" if card.value > 99 else "value", card.value) + tag("span", style, symbols) + named


def _card(rules: AuctionRules, card: Card, size: str) -> str:
    return table_html.card(size, str(card), _face(rules, card))


def _bid(bid: int) -> str:
    return words("value long" if bid > 99 else "value", bid)


def _held(view: AuctionView, seat: Seat) -> list[tuple[int, bool]]:
    """Each bid card of the round, and whether the seat still has it."""
    left, held = Counter(view.hands[seat]), []
    for bid in view.rules.full_hand:
        held.append((bid, left[bid] > 0))
        left[bid] -= 1
    return held


def told(rules: AuctionRules, turn: Turn, names: Sequence[str]) -> str:
    """What happened on a turn, and why."""
    top, tied = turn.bids[turn.leaders[0]], listed(names[seat] for seat in turn.leaders)
    prize = f"the {turn.pot[0]}" if len(turn.pot) == 1 else f"the pot of {len(turn.pot)} cards"
    if turn.result == "won":
        others = sorted((bid for seat, bid in turn.bids.items() if seat not in turn.leaders), reverse=True)
        return f"{tied} takes {prize}: {top} beats {listed(others)}."
    everyone = len(turn.leaders) == rules.players
    tie = f"{'Both' if rules.players == 2 else 'All'} bid {top}" if everyone else f"{tied} tie at {top}"
    if turn.result == "split":
        return f"{tie}: they share {prize}."
    if turn.result == "discarded":
        why = "the pile is empty, so " if rules.tie == "carry" else ""
        return f"{tie}: {why}nobody gets {prize}."
    out = [names[seat] for seat in sorted(turn.bids) if seat not in turn.leaders and rules.tie_bidders == "tied"]
    sitting = f" {listed(out)} {'sits' if len(out) == 1 else 'sit'} out until it is won." if out else ""
    return f"{tie}: the next card joins the pot.{sitting}"


def _news(view: AuctionView, names: Sequence[str]) -> list[str]:
    if not view.history:
        return ["The highest bid takes the card. Each bid can be played once a round."]
    # A player who sat out has missed every turn since their last bid.
    since = max(at for at, turn in enumerate(view.history) if view.seat is None or view.seat in turn.bids)
    lines = [told(view.rules, turn, names) for turn in view.history[since:]]
    if view.history[-1].round < view.round:
        lines[-1] += f" Round {view.round} begins, with all bids back."
    return lines


def _power(view: AuctionView, seat: Seat) -> str:
    power = view.powers[seat]
    if power is not None:
        return tag("span", "power", _symbol(view.rules, power) + escape(power), title="Power")
    return words("power unknown", "power unknown" if view.over else "power hidden") if view.rules.powers else ""


def _won(view: AuctionView, seat: Seat) -> str:
    rules, power = view.rules, view.powers[seat]
    won = [turn._replace(pot=(card,)) for turn in view.history if seat in turn.takers for card in turn.pot]
    if not view.over:
        return table_html.row("won", (_card(rules, turn.pot[0], "tiny") for turn in won))
    scored = []
    for turn in won:
        matches = power in turn.pot[0].symbols
        how = (f"×{rules.multiplier}" if matches else "") + (f"÷{len(turn.leaders)}" if turn.result == "split" else "")
        worth = words("worth", number(points(rules, turn, power), 2))
        worth += words("how", f"{turn.pot[0].value}{how}" if how else "")
        scored.append(tag("span", "scored best" if matches else "scored", _card(rules, turn.pot[0], "small") + worth))
    return tag("div", "tally", "".join(scored) or words("caption", "No cards won"))


def _side(view: AuctionView, seat: Seat) -> SeatArea:
    total = number(score(view.rules, view.history, view.powers)[seat], 2)
    at_face = view.rules.powers and view.powers[seat] is None
    held = _held(view, seat)
    pips = "".join(words("pip" if has else "pip spent", bid) for bid, has in held)
    name = f"Holds {listed(view.hands[seat]) or 'no bids'}. Spent {listed(b for b, has in held if not has) or 'none'}."
    return SeatArea(
        badge=_power(view, seat),
        score=f"{total} at face value" if at_face else f"{total} point{'' if total == '1' else 's'}",
        status="" if view.over or seat in view.bidders else "Sits out",
        hand="" if view.over else tag("div", "pips", pips, role="img", aria_label=name),
        laid=_won(view, seat),
    )


def _stake(view: AuctionView) -> str:
    rules = view.rules
    left = len(view.unseen) - (rules.rounds - view.round) * rules.pile_size
    pile = table_html.spot(f"{left} left", tag("span", "card medium back" if left else "card medium gap"), "pile")
    if not view.pot:
        return pile + table_html.spot("Next card", tag("span", "card large gap"), "stake")
    caption = f"Pot: {face_value(view.pot)}"
    power = None if view.seat is None else view.powers[view.seat]
    if rules.worth(view.pot, power) != face_value(view.pot):
        caption += f" · worth {rules.worth(view.pot, power)} to you"
    elif len(view.pot) > 1:
        caption += f" in {len(view.pot)} cards"
    cards = table_html.row("pot", (_card(rules, card, "large") for card in view.pot))
    return pile + table_html.spot(caption, cards, "stake", fresh=len(view.unseen))


def _last(view: AuctionView, names: Sequence[str]) -> str:
    if not view.history:
        return tag("div", "spot last")
    turn = view.history[-1]
    bids = "".join(
        table_html.shown_by(names[seat], table_html.card("small bid", str(bid), _bid(bid)), seat in turn.leaders)
        for seat, bid in sorted(turn.bids.items())
    )
    prize = table_html.row("prize", (_card(view.rules, card, "tiny") for card in turn.pot))
    return table_html.spot("Last reveal", prize + tag("div", "reveal", bids), "last", fresh=len(view.history))


def scene(view: AuctionView, names: Sequence[str]) -> Scene:
    rules, result = view.rules, ""
    if view.over:
        known = not rules.powers or None not in view.powers
        result = table_html.result(
            judge(rules, score(rules, view.history, view.powers)) if known else Outcome(True, None), names
        )
    round_ = f"Round {view.round} of {rules.rounds} · " if rules.rounds > 1 else ""
    return Scene(
        seat=view.seat,
        progress=f"{round_}Turn {view.turn} of {rules.pile_size}",
        sides=[_side(view, seat) for seat in range(rules.players)],
        stake=_stake(view),
        last=_last(view, names),
        news=_news(view, names),
        story=[f"Round {turn.round}, turn {turn.turn}. {told(rules, turn, names)}" for turn in view.history],
        result=result,
    )


def spread(view: AuctionView, kind: str, seat: Seat, options: Sequence[Any], names: Sequence[str]) -> Spread:
    """The buttons for a seat's own move or, with an onlooker's view, for a scorekeeper to enter it."""
    rules = view.rules
    if kind == "card":
        cards = sorted(set(rules.deck), key=lambda card: (card.value, rules.deck.index(card)))
        per_value = len(cards) // len({card.value for card in cards})
        choices = [Choice(card, f"Turn {card}", _face(rules, card), card in options) for card in cards]
        return Spread("Which card was turned?", choices, per_value if 4 <= per_value <= 10 else 5)
    if kind == "power":
        choices = [
            Choice(power, f"{names[seat]} has {power}", _symbol(rules, power) + words("text", power), power in options)
            for power in rules.powers
        ]
        unknown = Choice(None, f"{names[seat]}'s power is not known", words("text", "not known"))
        return Spread(f"{names[seat]}'s power", [*choices, unknown], 4)
    verb = "Bid" if view.seat == seat else f"{names[seat]} bids"
    choices = [
        Choice(bid, f"{verb} {bid}", _bid(bid), has and bid in options, key)
        for (bid, has), key in zip(_held(view, seat), table_html.KEYS, strict=False)
    ]
    return Spread("Your bid" if view.seat == seat else verb, choices, 5 if len(choices) <= 10 else 7)


def deck(rules: AuctionRules) -> str:
    groups = [(count(len(rules.deck), "card") + " to bid for", [_card(rules, card, "medium") for card in rules.deck])]
    if rules.powers:
        powers = [table_html.card("medium", p, _symbol(rules, p) + words("text", p)) for p in rules.powers]
        groups.append((count(len(powers), "power"), powers))
    groups.append(("Each player's bids", [table_html.card("small bid", f"Bid {b}", _bid(b)) for b in rules.full_hand]))
    return table_html.display(groups)
