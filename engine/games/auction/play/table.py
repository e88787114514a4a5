"""An auction as it lies on the table, drawn from one seat's view."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from markupsafe import escape

from engine.answers import theme
from engine.core.facts import leader
from engine.core.referee import Outcome, Seat
from engine.core.words import count, listed, number, signed
from engine.games.auction.play.narration import news, one_ending, told
from engine.games.auction.rules.cards import Card, face_value
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionView, seen_as
from engine.games.auction.rules.scoring import judge, points, points_in, score, taken_in, whole_rounds
from engine.games.auction.rules.settling import Turn, goes_low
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
    return (
        words("value long" if len(str(card.value)) > 2 else "value", str(card.value).replace("-", "−"))
        + tag("span", style, symbols)
        + named
    )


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


def _power(view: AuctionView, seat: Seat) -> str:
    power = view.powers[seat]
    if power is not None:
        return tag("span", "power", _symbol(view.rules, power) + str(escape(power)), title="Power")
    return words("power unknown", "power unknown" if view.over else "power hidden") if view.rules.powers else ""


def _scored(view: AuctionView, seat: Seat, turns: Sequence[Turn]) -> str:
    """The cards that a seat took on some turns, each with its points, and then its other points."""
    rules, power, scored = view.rules, view.powers[seat], []
    for turn in (won._replace(pot=(card,)) for won in turns if seat in won.takers for card in won.pot):
        matches, shared = power in turn.pot[0].symbols, turn.result == "split"
        how = (f"×{rules.factor(power)}" if matches else "") + (f"÷{len(turn.leaders)}" if shared else "")
        worth = words("worth", number(points(rules, turn, power), 2))
        worth += words("how", f"{turn.pot[0].value}{how}" if how else "")
        scored.append(tag("span", "scored best" if matches else "scored", _card(rules, turn.pot[0], "small") + worth))
    earned = [(bonus.earned(seat, taken_in(rules, turns), view.powers), bonus.way) for bonus in rules.score]
    others = "".join(words("caption", f"{signed(got)} {way.describe()}", "p") for got, way in earned if got)
    return tag("div", "tally", "".join(scored) or words("caption", "No cards won")) + others


def _counting(view: AuctionView) -> Sequence[Turn]:
    """The turns whose cards are scored together with the next."""
    return [turn for turn in view.history if view.rules.win == "total" or turn.round == view.round]


def _won(view: AuctionView, seat: Seat) -> str:
    rules = view.rules
    if not view.over:
        cards = [card for turn in _counting(view) if seat in turn.takers for card in turn.pot]
        return table_html.row("won", (_card(rules, card, "tiny") for card in cards))
    if rules.win == "total":
        return _scored(view, seat, view.history)
    rounds = []
    for turns in whole_rounds(rules, view.history):
        totals = points_in(rules, turns, view.powers)
        won = ", won" * (_all_known(view) and leader(totals) == seat)
        rounds += [words("caption", f"Round {turns[0].round}: {_points(view, seat, turns)}{won}", "p")]
        rounds += [_scored(view, seat, turns)]
    return tag("div", "rounds", "".join(rounds))


def _all_known(view: AuctionView) -> bool:
    return not view.rules.powers or None not in view.powers


def _points(view: AuctionView, seat: Seat, turns: Sequence[Turn]) -> str:
    total = number(points_in(view.rules, turns, view.powers)[seat], 2)
    if view.rules.powers and view.powers[seat] is None:
        return f"{total} without their power" if view.rules.score else f"{total} at face value"
    return f"{total} point{'' if total == '1' else 's'}"


def _score(view: AuctionView, seat: Seat) -> str:
    """Who won a round would give powers away, so it shows only once they are known."""
    total = _points(view, seat, _counting(view))
    if view.rules.win == "total":
        return total
    if not _all_known(view):
        return "" if view.over else f"{total} this round"
    won = count(int(score(view.rules, view.history, view.powers)[seat]), "round")
    return f"{won} won" if view.over else f"{won} won · {total}"


def _side(view: AuctionView, seat: Seat) -> SeatArea:
    held = _held(view, seat)
    pips = "".join(words("pip" if has else "pip spent", bid) for bid, has in held)
    name = f"Holds {listed(view.hands[seat]) or 'no bids'}. Spent {listed(b for b, has in held if not has) or 'none'}."
    return SeatArea(
        badge=_power(view, seat),
        score=_score(view, seat),
        status="" if view.over or seat in view.bidders else "Sits out",
        hand="" if view.over else tag("div", "pips", pips, role="img", aria_label=name),
        laid=_won(view, seat),
    )


def _stake(view: AuctionView) -> str:
    rules = view.rules
    left = view.round * rules.pile_size - (len(rules.deck) - len(view.unseen))
    back = tag("span", "card medium back" if left > len(view.upcoming) else "card medium gap")
    pile = table_html.spot(f"{left} left", back, "pile")
    if not view.pot:
        return pile + table_html.spot(
            "The pot" if view.upcoming else "Next card", tag("span", "card large gap"), "stake"
        )
    caption = f"Pot: {face_value(view.pot)}"
    power = None if view.seat is None else view.powers[view.seat]
    if rules.worth(view.pot, power) != face_value(view.pot):
        caption += f" · worth {rules.worth(view.pot, power)} to you"
    elif len(view.pot) > 1:
        caption += f" in {len(view.pot)} cards"
    if goes_low(rules, face_value(view.pot)):
        caption += " · lowest bid takes it"
    cards = table_html.row("pot", (_card(rules, card, "large") for card in view.pot))
    return pile + table_html.spot(caption, cards, "stake", fresh=len(view.unseen))


def _ahead(view: AuctionView) -> str:
    if not view.upcoming:
        ends = view.rules.preview and view.pot and not view.rules.previewed(view.turn)
        return table_html.spot("The round's last card is in the pot", tag("span", "card small gap")) if ends else ""
    cards = "".join(_card(view.rules, card, "small") for card in view.upcoming)
    caption = "Next card" if len(view.upcoming) == 1 else "Next cards, from the left"
    return table_html.spot(caption, tag("div", "tally", cards, style="justify-content:center"))


def _shown(bid: int, cancelled: bool) -> str:
    if cancelled:
        return table_html.card("small bid", f"{bid}, cancelled", tag("s", "", _bid(bid), style="opacity:0.5"))
    return table_html.card("small bid", str(bid), _bid(bid))


def _last(view: AuctionView, names: Sequence[str]) -> str:
    if not view.history:
        return tag("div", "spot last")
    turn = view.history[-1]
    bids = "".join(
        table_html.shown_by(names[seat], _shown(bid, seat in turn.ranking.cancelled), seat in turn.leaders)
        for seat, bid in sorted(turn.bids.items())
    )
    prize = table_html.row("prize", (_card(view.rules, card, "tiny") for card in turn.pot))
    return table_html.spot("Last reveal", prize + tag("div", "reveal", bids), "last", fresh=len(view.history))


def scene(view: AuctionView, names: Sequence[str]) -> Scene:
    rules, result = view.rules, ""
    if view.over:
        result = table_html.result(
            judge(rules, score(rules, view.history, view.powers)) if _all_known(view) else Outcome(True, None), names
        )
    round_ = f"Round {view.round} of {rules.rounds} · " if rules.rounds > 1 else ""
    return Scene(
        seat=view.seat,
        progress=f"{round_}Turn {view.turn} of {rules.pile_size}",
        sides=[_side(view, seat) for seat in range(rules.players)],
        stake=_stake(view),
        last=_last(view, names),
        news=news(view, names),
        story=[f"Round {turn.round}, turn {turn.turn}. {told(rules, turn, names)}" for turn in view.history],
        result=result,
        ahead=_ahead(view),
    )


def spread(view: AuctionView, kind: str, seat: Seat, options: Sequence[Any], names: Sequence[str]) -> Spread:
    """The buttons for a seat's own move or, with an onlooker's view, for a scorekeeper to enter it."""
    rules = view.rules
    if kind == "card":
        cards = sorted(set(rules.deck), key=lambda card: (card.value, rules.deck.index(card)))
        per_value = len(cards) // len({card.value for card in cards})
        choices = [Choice(card, f"Turn {card}", _face(rules, card), card in options) for card in cards]
        return Spread("Which card was turned?", choices, per_value if 4 <= per_value <= 10 else 5)
    if kind == "seen":
        endings = {seen_as(turn): one_ending(view, turn, names) for turn in view.doubts}
        return Spread("What happened?", [Choice(seen, text, words("text", text)) for seen, text in endings.items()], 3)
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


def cards(rules: AuctionRules, size: str) -> dict[str, str]:
    """Every printed card, by the name of its `Face`."""
    powers = {f"the {p} power": table_html.card(size, p, _symbol(rules, p) + words("text", p)) for p in rules.powers}
    bids = {f"bid {bid}": table_html.card(f"{size} bid", f"Bid {bid}", _bid(bid)) for bid in rules.full_hand}
    prizes = {str(card).replace("-", "−", card.value < 0): _card(rules, card, size) for card in rules.deck}
    return prizes | powers | bids
