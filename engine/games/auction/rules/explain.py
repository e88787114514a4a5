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
    unbroken = len(ordered) > 2 and ordered == list(range(ordered[0], ordered[-1] + 1))
    return f"{ordered[0]} to {ordered[-1]}" if unbroken else listed(ordered)


def _set_up(rules: AuctionRules) -> list[Clause]:
    deck = f"The deck has {count(len(rules.deck), 'card')}, with values {_span(list({c.value for c in rules.deck}))}."
    if rules.powers:
        sizes = sorted({len(card.symbols) for card in rules.deck})
        deck += f" Each shows {listed(sizes, 'or')} of the powers' symbols."
    piles = "one pile" if rules.rounds == 1 else f"{rules.rounds} piles of {rules.pile_size}, one for each round"
    texts = [
        f"{rules.players} players each take bid cards {_span(rules.bids)}.",
        f"{deck} Shuffle it into {piles}.",
    ]
    if rules.powers:
        seen = "Everybody can see it." if rules.powers_public else "Keep it hidden."
        texts.append(f"Each player gets a different power for the whole game: {listed(rules.powers, 'or')}. {seen}")
    return [Clause("Set-up", text) for text in texts]


def _ties(rules: AuctionRules) -> list[Clause]:
    clauses = [Clause("Ties", "A tie is a shared highest bid. Equal bids below the highest do not matter.")]
    if rules.tie == "discard":
        return [*clauses, Clause("Ties", "Nobody gets a tied card.")]
    if rules.tie == "split":
        return [
            *clauses,
            Clause("Ties", "Each tied player scores an equal share of what the card is worth to them."),
        ]
    clauses.append(Clause("Ties", "After a tie the next card joins the pot, and the next bid is for all of it."))
    if rules.players > 2 and rules.tie_bidders == "tied":
        clauses += [
            Clause("Ties", "Only the tied players bid on it. The others spend nothing until the pot is won."),
            Clause("Ties", "If only some of them tie again, only those go on.", "narrowed_tie"),
        ]
    elif rules.players > 2:
        clauses.append(Clause("Ties", "Everybody bids on it, tied or not."))
    return [*clauses, Clause("Ties", "A pot that is still tied when its pile runs out is discarded.")]


def explain(rules: AuctionRules) -> list[Clause]:
    turn = [
        "Turn the pile's top card into the pot.",
        "Each player lays one unspent bid face down. There is no passing.",
        "Reveal the bids together. The highest takes the pot, and all are spent.",
    ]
    if rules.rounds > 1:
        turn.append("When a pile runs out, everybody takes their bids back for the next round.")
    bonus = f", times {rules.multiplier} if it shows its winner's power" if rules.powers else ""
    public = "Spent bids and won cards are public."
    if rules.powers and not rules.powers_public:
        public += " An opponent's running score shows face values only, or it would give their power away."
    return [
        *_set_up(rules),
        *(Clause("A turn", text) for text in turn),
        *_ties(rules),
        Clause("Scoring", f"A card scores its face value{bonus}."),
        Clause("Scoring", "The highest total wins. Players who share it draw.", "draw"),
        Clause("Scoring", public, "public"),
    ]
