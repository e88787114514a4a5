"""An auction rule set in plain words."""

from collections.abc import Iterator, Sequence
from itertools import chain

from engine.core.rules import Clause
from engine.core.words import count, listed
from engine.games.auction.rules.keys import AuctionRules
from engine.table.teaching import COMPONENTS, END, GOAL, RARE, RECORDS, SET_UP, TIES, TURN, Twist, in_order, under

RULINGS = {
    "narrowed_tie": "A tie narrows to those who tie again",
    "draw": "A shared highest total is a draw",
}


def _span(numbers: Sequence[int]) -> str:
    ordered = sorted(numbers)
    if ordered[0] < 0 < ordered[-1] and 0 not in ordered:
        return f"{_span([n for n in ordered if n < 0])}, and {_span([n for n in ordered if n > 0])}"
    unbroken = len(ordered) > 2 and ordered == list(range(ordered[0], ordered[-1] + 1))
    return (f"{ordered[0]} to {ordered[-1]}" if unbroken else listed(ordered)).replace("-", "−")


def _components(rules: AuctionRules) -> list[Clause]:
    values = _span(list({card.value for card in rules.deck}))
    prizes = f"{count(len(rules.deck), 'prize card')}, with face values {values}."
    shown = [symbol for symbol in rules.all_symbols if any(symbol in card.symbols for card in rules.deck)]
    if shown:
        sizes = sorted({len(card.symbols) for card in rules.deck})
        prizes += f" Each shows {listed(sizes, 'or')} of the symbols {listed(shown)}."
    return under(
        COMPONENTS,
        prizes,
        f"{len(rules.powers)} power cards: {listed(rules.powers)}." * bool(rules.powers),
        f"{rules.players * len(rules.bids)} bid cards: a set of {_span(rules.bids)} for each player.",
    )


def _set_up(rules: AuctionRules) -> list[Clause]:
    powers = "Shuffle the power cards and deal one to each player, for the whole game. "
    powers += "Lay them face up." if rules.powers_public else "Look at yours, and keep it hidden until the end."
    powers += " Put the rest away unseen." * (len(rules.powers) > rules.players)
    piles = "one pile" if rules.rounds == 1 else f"{rules.rounds} piles"
    out = len(rules.deck) - rules.turns
    return under(
        SET_UP,
        "Each player takes a set of bid cards as their hand.",
        powers * bool(rules.powers),
        f"Shuffle the prize cards, and deal them face down into {piles} of {rules.pile_size}"
        + (", one for each round." if rules.rounds > 1 else ".")
        + f" Put the other {count(out, 'card')} away unseen." * bool(out),
    )


def _turn(rules: AuctionRules) -> Iterator[Clause]:
    pile = "this round's pile" if rules.rounds > 1 else "the pile"
    yield Clause(TURN, f"Turn the top card of {pile} face up in the middle. It is the pot, which you all bid for.")
    if shown := rules.previewed(1):
        ahead = "card" if shown == 1 else f"{shown} cards, in their order,"
        text = f"Keep the pile's next {ahead} face up on top of it, for all to see what is coming."
        yield Twist(TURN, text + " Never show a later round's cards." * (rules.rounds > 1))
    yield Clause(TURN, "Each player chooses one bid card from their hand, and lays it face down. Nobody may pass.")
    yield Clause(TURN, "Reveal the bids together: the highest takes the pot. Keep what you take face up before you.")
    if rules.has_losses:
        who = "the lowest bid instead" if rules.negative_to == "lowest" else "the highest bid too"
        yield Twist(TURN, f"A pot whose face values add up to less than 0 goes to {who}, like it or not.")
    if rules.equal_bids == "cancel" and rules.players > 2:
        yield Twist(TURN, "Equal bids cancel each other first: only a bid that nobody matched can take the pot.")
    yield from (Twist(TURN, refund.describe()) for refund in rules.refund if rules.pile_size > 1)
    which = ", whether it won or lost" if rules.bids_are_spent else " and does not come back"
    yield Clause(TURN, f"Discard each bid that was played{which}. It lies face up by its owner until the round ends.")
    again = "When the pile is used up, everybody takes all their bids back, and the next pile starts a new round."
    yield Clause(TURN, again if rules.rounds > 1 else "Play on until the pile is used up.")
    if len(rules.bids) > rules.pile_size or rules.some_sit_out or not rules.bids_are_spent:
        yield Clause(RARE, "A bid that is still in your hand when a pile is used up is worth nothing.")


def _ties_stand(rules: AuctionRules) -> bool:
    """A tie-break that ranks the powers settles every tie."""
    return not rules.powers or sum(f"power:{power}" not in rules.tie_break for power in rules.powers) > 1


def _ties(rules: AuctionRules) -> Iterator[Clause]:
    if rules.players == 2:
        yield Clause(TIES, "Equal bids are a tie.")
    elif rules.equal_bids == "cancel":
        yield Clause(TIES, "If every bid is cancelled, all the bidders are tied.")
    else:
        lowest = " (or the lowest, for a pot below 0)" * (rules.has_losses and rules.negative_to == "lowest")
        yield Clause(TIES, f"Players who share the highest bid{lowest} are tied. Other equal bids do not matter.")
    if rules.tie_breaks:
        favourites = "; failing that, to ".join(one.favourite for one in rules.tie_breaks)
        narrows = " If that fits only some of them, the others drop out." * (rules.players > 2)
        yield Clause(TIES, f"Among the tied players, the pot goes to {favourites}.{narrows}")
        yield from under(TIES, "A pot below 0 goes the other way: such a player is spared it." * rules.has_losses)
    if _ties_stand(rules):
        yield from _standing_tie(rules, "If it is still a tie" if rules.tie_breaks else "After a tie")


def _standing_tie(rules: AuctionRules, when: str) -> Iterator[Clause]:
    spent = "The bids are discarded as usual."
    carries_over = rules.last_pot == "carry" and rules.rounds > 1
    if rules.tie == "split":
        share = "each tied player scores an equal share of what the card is worth to them"
        yield Clause(TIES, f"{when}, {share}. Set it aside, note who shares it, and do not round. {spent}")
        yield from under(RARE, "A shared card counts as nobody's for any other points." * bool(rules.score))
        yield from under(RARE, "A share counts as face value taken, in a later tie." * ("trailing" in rules.tie_break))
    elif rules.tie == "discard" or (rules.pile_size == 1 and not carries_over):
        yield Clause(TIES, f"{when}, the card is discarded, and nobody scores it. {spent}")
    else:
        yield Clause(TIES, f"{when}, the pot stays, the next card joins it, and you bid for all of it. {spent}")
        only_some = rules.players > 2 and (rules.equal_bids != "cancel" or bool(rules.tie_breaks))
        if only_some and rules.some_sit_out and rules.pile_size > 1:
            yield Clause(TIES, "Only the tied players bid on that pot. The others keep their bids until it is won.")
            yield Clause(RARE, "If only some of the tied players tie again, only those bid on.", "narrowed_tie")
        elif only_some:
            yield Clause(TIES, "Everybody bids on that pot, tied or not.")
        last = "stays for the next round, where everybody bids on it. After the last round it " * carries_over
        yield Clause(RARE, f"A pot that is tied on a pile's last card {last}is discarded, and nobody scores it.")
    yield from under(RARE, "A tie that nobody wins brings no bid back." * bool(rules.refund))


def _scoring(rules: AuctionRules) -> Iterator[Clause]:
    hidden = bool(rules.powers) and not rules.powers_public
    pile = f"after {rules.rounds} rounds, when the last pile" if rules.rounds > 1 else "when the pile"
    yield Clause(END, f"The game ends {pile} is used up.{' Everybody then shows their power.' * hidden}")
    card = "Each card that you took scores its face value"
    if any(rules.factor(power) != 1 for power in rules.powers):
        others = [f"{rules.factor(p)} for {p}" for p in rules.powers if rules.factor(p) != rules.multiplier]
        card += f", times {rules.multiplier}{f' ({listed(others)})' if others else ''} if it shows your power's symbol"
        card += ", even if that is a loss" * rules.has_losses
    yield from under(END, f"{card}.", *(bonus.describe() for bonus in rules.score))
    if any(bonus.set for bonus in rules.score) and any(len(card.symbols) > 1 for card in rules.deck):
        yield Clause(RARE, "Toward a set, a card counts once for each symbol on it.")
    if rules.win == "rounds":
        yield Clause(SET_UP, "Leave room to keep the cards that you take in each round apart.")
        yield Clause(END, "Score each round apart: the most points win it. If the top score is shared, nobody does.")
    most = "Whoever won the most rounds" if rules.win == "rounds" else "The highest total"
    yield Clause(END, f"{most} wins the game, and players who are level at the top draw.", "draw")
    yield Clause(RARE, "Anybody may look at any spent bid or taken card, at any time.", "public")
    if hidden and not rules.powers_only_score:
        text = "When a rule hangs on your power, say truly whether it applies to you, even if that gives it away."
        yield Clause(RARE, text, "public")
    if hidden:
        yield Clause(RECORDS, "Until the end, an opponent's score leaves out all that hangs on their power.", "public")


def explain(rules: AuctionRules) -> list[Clause]:
    """The rulebook's text. The first sentence of each rule of play also goes on the reference card."""
    most = "score the most points in the most rounds" if rules.win == "rounds" else "end with the most points"
    goal = f"Take prize cards by bidding for them in secret,{' dodge those below 0,' * rules.has_losses} and {most}."
    parts = (_components(rules), _set_up(rules), _turn(rules), _ties(rules), _scoring(rules))
    return in_order(chain([Clause(GOAL, goal)], *parts))
