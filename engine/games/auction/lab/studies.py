"""The questions in the post that Mana comes from."""

from contextlib import suppress
from functools import partial

from engine.core.errors import RulesError
from engine.core.referee import Step
from engine.games.auction.lab.simulation import repairs
from engine.games.auction.rules.facts import bid_rows
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.experiments.study import Compared, Edge, Mastered, Priced, Study, renamed
from engine.stats.measures import Measure
from engine.stats.simulation import Match, Pairs

_OUTSIDER = Measure("outsider", "Games won by the player outside the first tie")
_SECRET = ("No: the secret is worth keeping.", "Hardly matters.", "Yes, if you like: the secret adds nothing.")


def _outsider(steps: list[Step], state: AuctionState) -> Pairs:
    """The part of the win that went to the first player whom a carried tie left out."""
    seats, winners = range(state.rules.players), state.outcome().winners
    outside = (seat for turn in state.history if turn.result == "carried" for seat in seats if seat not in turn.leaders)
    seat = next(outside, None)
    return {} if seat is None else {_OUTSIDER.key: ((seat in winners) / len(winners), 1)}


def _third(rules: AuctionRules) -> Study:
    two, three = (renamed(rules, f"{n}p", {"players": n}) for n in (2, 3))
    changes = Compared("What does a third player change?", {"two players": two, "three players": three})
    if not (table := rules if rules.players > 2 else three).some_sit_out:
        return Study.of("third", changes)
    joining = renamed(table, "all-bid", {"tie_bidders": "all"})
    sitting_out = Edge(
        "Does sitting out a tie pay?",
        lambda bot: Match.among(table, bot).observed(_outsider),
        "The master who sits out the first tie wins {} of games, and {} under rules that let everybody bid on.",
        _OUTSIDER,
        lambda bot: Match.among(joining, bot).observed(_outsider),
        plain=False,
    )
    return Study("third", "Does sitting out a tie pay, and what does a third player change?", [sitting_out, changes])


def _air(rules: AuctionRules) -> dict[str, AuctionRules]:
    """Without air and with it, in piles as near their present size as can be. Empty if either cannot be played."""
    plain, found = [power for power in rules.powers if power != "air"], {}
    for label, suffix, powers in (("no air", "no-air", plain), ("the air expansion", "air", [*plain, "air"])):
        fitting = []
        for keys in repairs(rules):
            with suppress(RulesError):
                fitting.append(rules.changed({"powers": powers, **keys}))
        if not fitting or not plain or rules.cards:
            return {}
        rounds = min(fitting, key=lambda one: abs(one.pile_size - rules.pile_size)).rounds
        found[label] = renamed(rules, suffix, {"powers": powers, "rounds": rounds})
    return found


def studies(rules: AuctionRules) -> list[Study]:
    """Those that can be asked of these rules."""
    found, secret = [], len(rules.powers) > 2 and not rules.powers_public
    if len(rules.powers) > 2:
        hidden, public = (
            renamed(rules, "hidden", {"powers_public": False}),
            renamed(rules, "open", {"powers_public": True}),
        )
        changes = Compared("What would public powers change?", {"hidden powers": hidden, "public powers": public})
        found.append(Study.of("public", *[Priced("Should powers be public?", ["secrecy"], _SECRET)] * secret, changes))
    reading = [Priced("Does bluffing pay?", ["bluffing"]), Priced("Does guessing a power pay?", ["rival-power"])]
    found.append(Study.of("reading", *reading * secret, Priced("Does it pay to be hard to read?", ["mixing"])))
    shuffled = Edge(
        "Does a shuffled hand work?",
        partial(Match.against, rules, "random"),
        "Bidding the top card of a shuffled hand wins {} of games against a master.",
    )
    found.append(Study.of("shuffled", shuffled))
    if len(rules.powers) != 2:
        found.append(_third(rules))
    if air := _air(rules):
        found.append(Study.of("air", Compared("What does the air expansion change?", air)))
    if rules.powers:
        found.append(
            Study.of(
                "blocking", Priced("Block them, or save your high bids: is it a real choice?", ["blocking", "saving"])
            )
        )
    hunting = Priced("A few big cards, or many small ones: do you need both?", ["big-cards", "small-cards"])
    return [*found, Study.of("hunting", hunting), Study.of("mastery", Mastered())]


def habits(rules: AuctionRules) -> list[Measure]:
    """Forced last bids are left out."""
    half = rules.best_worth[None] // 2
    pots = {"small": (f"pots up to {half}", f"pot <= {half}"), "large": (f"pots above {half}", f"pot > {half}")}
    if rules.powers:
        pots["own"] = "their own symbol", "own_symbol"
        pots["rival"] = "only a rival's symbol", "rival_symbol AND NOT own_symbol"
    found = []
    for key, (label, test) in pots.items():
        rows = f"FROM bids WHERE bids.game_id = chosen.game_id AND NOT forced AND {test}"
        x, n = f"SELECT sum(bid) {rows}", f"SELECT count(*) {rows}"
        found.append(Measure(f"bid:{key}", f"Mean bid on {label}", x, n, "bid", share=False))
    return found


def count_habits(steps: list[Step], state: AuctionState) -> Pairs:
    half, bids = state.rules.best_worth[None] // 2, dict[str, list[int]]()
    for bid in bid_rows(state):
        symbol = "own" if bid.own_symbol else "rival" if bid.rival_symbol else None
        for key in () if bid.forced else filter(None, ("small" if bid.pot <= half else "large", symbol)):
            bids.setdefault(f"bid:{key}", []).append(bid.bid)
    return {key: (sum(made), len(made)) for key, made in bids.items()}
