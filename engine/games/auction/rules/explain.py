"""An auction rule set in plain words."""

from collections.abc import Sequence

from engine.core.rules import Clause
from engine.core.words import count, listed
from engine.games.auction.rules.keys import AuctionRules

RULINGS = {
    "narrowed_tie": "A tie narrows to those who tie again",
    "draw": "A shared highest total is a draw",
}


def _span(numbers: Sequence[int]) -> str:
    ordered = sorted(numbers)
    if ordered[0] < 0 < ordered[-1] and 0 not in ordered:
        return f"{_span([n for n in ordered if n < 0])}, and {_span([n for n in ordered if n > 0])}"
    unbroken = len(ordered) > 2 and ordered == list(range(ordered[0], ordered[-1] + 1))
    return f"{ordered[0]} to {ordered[-1]}" if unbroken else listed(ordered)


def _set_up(rules: AuctionRules) -> list[str]:
    deck = f"The deck has {count(len(rules.deck), 'card')}, with values {_span(list({c.value for c in rules.deck}))}."
    if rules.all_symbols:
        sizes = sorted({len(card.symbols) for card in rules.deck})
        shown = f"symbols {listed(rules.all_symbols)}" if rules.symbols else "powers' symbols"
        deck += f" Each shows {listed(sizes, 'or')} of the {shown}."
    piles = "one pile" if rules.rounds == 1 else f"{rules.rounds} piles of {rules.pile_size}, one for each round"
    dealing = f"Shuffle it into {piles}."
    if out := len(rules.deck) - rules.turns:
        size = f" of {rules.pile_size}" if rules.rounds == 1 else ""
        dealing = f"Shuffle it and deal {piles}{size}. Put {count(out, 'card')} aside, unseen."
    texts = [f"{rules.players} players each take bid cards {_span(rules.bids)}.", f"{deck} {dealing}"]
    if rules.powers:
        seen = "Everybody can see it." if rules.powers_public else "Keep it hidden."
        texts.append(f"Each player gets a different power for the whole game: {listed(rules.powers, 'or')}. {seen}")
    return texts


def _turn(rules: AuctionRules) -> list[str]:
    texts = [
        "Turn the pile's top card into the pot.",
        "Each player lays one unspent bid face down. There is no passing.",
        "Reveal the bids together. The highest takes the pot, and all are spent.",
    ]
    if rules.has_losses:
        who = "goes to the lowest bid instead" if rules.negative_to == "lowest" else "goes to the highest bid too"
        texts.append(f"A pot whose face value is below 0 {who}.")
    if rules.equal_bids == "cancel":
        texts.append("Equal bids cancel each other. The best bid that is left takes the pot.")
    texts += [refund.describe() for refund in rules.refund]
    if rules.rounds > 1:
        texts.append("When a pile runs out, everybody takes their bids back for the next round.")
    return texts


def _what_ties(rules: AuctionRules) -> list[str]:
    if rules.equal_bids == "cancel":
        texts = ["If every bid is cancelled, all the bidders are tied."]
    elif rules.has_losses and rules.negative_to == "lowest":
        texts = ["A tie is a shared best bid: the highest, or for a pot below 0 the lowest. Others do not matter."]
    else:
        texts = ["A tie is a shared highest bid. Equal bids below the highest do not matter."]
    if rules.tie_breaks:
        texts.append(f"A tie goes to {'; failing that, to '.join(one.favourite for one in rules.tie_breaks)}.")
        if rules.has_losses:
            texts[-1] += " For a pot below 0, that player is spared instead."
        texts[-1] += " If several players are left, they are still tied."
    return texts


def _ties(rules: AuctionRules) -> list[Clause]:
    clauses = [Clause("Ties", text) for text in _what_ties(rules)]
    if rules.tie == "discard":
        return [*clauses, Clause("Ties", "Nobody gets a tied card.")]
    if rules.tie == "split":
        taken = " For other points and for refunds, nobody took it." if rules.score or rules.refund else ""
        share = "Each tied player scores an equal share of what the card is worth to them."
        return [*clauses, Clause("Ties", share + taken)]
    clauses.append(Clause("Ties", "After a tie the next card joins the pot, and the next bid is for all of it."))
    if rules.players > 2 and rules.tie_bidders == "tied":
        clauses += [
            Clause("Ties", "Only the tied players bid on it. The others spend nothing until the pot is won."),
            Clause("Ties", "If only some of them tie again, only those go on.", "narrowed_tie"),
        ]
    elif rules.players > 2:
        clauses.append(Clause("Ties", "Everybody bids on it, tied or not."))
    last = "is discarded."
    if rules.last_pot == "carry" and rules.rounds > 1:
        last = "opens the next round, with everybody in. After the last round it is discarded."
    return [*clauses, Clause("Ties", f"A pot that is still tied when its pile runs out {last}")]


def _scoring(rules: AuctionRules) -> list[Clause]:
    card = "A card scores its face value"
    if rules.powers:
        others = [f"{rules.factor(p)} for {p}" for p in rules.powers if rules.factor(p) != rules.multiplier]
        card += f", times {rules.multiplier}{f' ({listed(others)})' if others else ''} if it shows its winner's power"
        card += ". That multiplies a loss too" if rules.has_losses else ""
    texts = [f"{card}.", *(bonus.describe() for bonus in rules.score)]
    winning = "The highest total wins."
    if rules.win == "rounds":
        texts.append("Each round is scored apart, with only the cards taken in it. A lone best score wins the round.")
        winning = "All rounds are played, and the highest number of rounds won wins the game."
    public = "Spent bids and won cards are public."
    if rules.powers and not rules.powers_public:
        public += " An opponent's running score shows face values only, or it would give their power away."
        if rules.turns_need_powers:
            public += " What the table sees happen is public, even where it gives a power away."
        if rules.win == "rounds" or any(bonus.needs_powers for bonus in rules.score):
            hidden = "Who won a round shows" if rules.win == "rounds" else "Points that hang on a power show"
            public += f" {hidden} only at the end."
    return [
        *(Clause("Scoring", text) for text in texts),
        Clause("Scoring", f"{winning} Players who share it draw.", "draw"),
        Clause("Scoring", public, "public"),
    ]


def explain(rules: AuctionRules) -> list[Clause]:
    return [
        *(Clause("Set-up", text) for text in _set_up(rules)),
        *(Clause("A turn", text) for text in _turn(rules)),
        *_ties(rules),
        *_scoring(rules),
    ]
