"""An empty sheet for an auction game."""

from engine.games.auction.rules.keys import AuctionRules
from engine.table.blank import Blank


def blank(rules: AuctionRules) -> Blank:
    players = [f"Player {seat + 1}" for seat in range(rules.players)]
    bids = [f"{player} bid" for player in players]
    powers = [f"{player} power" for player in players if rules.powers]
    cards: list[str | int] = [str(card) if card.symbols else card.value for card in dict.fromkeys(rules.deck)]
    sitting_out = " Leave a bid empty for a player who sits out." * rules.some_sit_out
    hidden = " Write the powers once the game is over." * bool(rules.powers and not rules.powers_public)
    return Blank(
        columns=["Round", "Turn", "Card", *bids],
        ruled=[{"Round": r + 1, "Turn": t + 1} for r in range(rules.rounds) for t in range(rules.pile_size)],
        lists={"Card": cards, **dict.fromkeys(bids, sorted(set(rules.bids))), **dict.fromkeys(powers, rules.powers)},
        once=[f"{player} {what}" for player in players for what in (("name", "power") if powers else ("name",))],
        how=f'On each turn, write the card that is turned, like "{rules.deck[-1]}", and the bids.{sitting_out}{hidden} '
        'Write "?" for anything that you missed.',
    )
