"""A Waves of Fight rule set in plain words."""

from engine.core.rules import Clause
from engine.core.words import count, listed, sentence
from engine.games.waves.rules.keys import WavesRules

RULINGS = {
    "playing_on": "One player may go on after the other has stopped",
    "entry": "Which of a player's cards is their entry",
    "modifier_order": "The order of two modifiers on one turn",
    "number_tie": "A number wave ties at once",
    "equal_entries": "Equal entries on highest or lowest value tie",
    "replay": "A replay clears the table and lets both back in",
    "nobody": "What happens when nobody qualifies",
    "extra_round": "A round played after the game is won still counts",
    "draw": "A game with no winner is a draw",
    "waves_reshuffled": "The waves are shuffled when they run out",
}

_AFTER_STOP = {
    "unlimited": "When one player stops, the other may go on for as long as they like.",
    "one_card": "The wave is scored after the first turn in which a player plays no card.",
}
_ENTRY = {
    "last": "Your entry is your latest number card. A modifier does not cover it.",
    "all": "Your entry is the best of your number cards on the table.",
}
_CLASH = {
    "second_last": "Modifiers resolve after the reveal: any prevent, then the first player's, then the other's.",
    "first_last": "Modifiers resolve after the reveal: any prevent, then the second player's, then the first's.",
    "cancel": "Modifiers resolve after the reveal, any prevent first. Two others on one turn block each other.",
}
_NOBODY = {
    "void": "If nobody qualifies, the round is void: nobody gets its marker.",
    "replay": "If nobody qualifies, the wave is replayed as after a tie.",
}


def explain(rules: WavesRules) -> list[Clause]:
    modifiers = listed(f"{rules.kinds[name].copies} {name}" for name in rules.in_deck) or "no modifiers"
    shuffle = "Shuffle all the cards before each deal." if rules.reshuffle else "No card is dealt twice in a game."
    at_the_end = "the most markers win, and equal markers draw" if rules.win == "most" else "the game is a draw"
    return [
        Clause("Set-up", f"Two players share a deck of 1 to 10 in four suits, with {modifiers}."),
        Clause(
            "Set-up",
            "There are 20 waves: lowest or highest of a suit or of any card, and one for each number.",
        ),
        Clause("Set-up", "A coin picks the first player. The role changes sides each round.", "coin"),
        Clause("Set-up", f"Each round, deal {count(rules.hand_size, 'card')} each and turn a wave. {shuffle}"),
        Clause("Set-up", "When all 20 waves have been turned, shuffle them again.", "waves_reshuffled"),
        Clause(
            "A turn",
            "At the same time, each player who is still in plays a card or stops. Stopping is final.",
        ),
        Clause("A turn", "On the first turn of a round or a replay, whoever holds a card must play one."),
        Clause("A turn", _AFTER_STOP[rules.after_stop], "playing_on"),
        Clause("A turn", _ENTRY[rules.counts], "entry"),
        Clause("Modifiers", _CLASH[rules.clash], "modifier_order"),
        *(Clause("Modifiers", f"{sentence(name)}: {rules.kinds[name].text(rules)}", name) for name in rules.in_deck),
        Clause(
            "Scoring",
            "When both have stopped, the only or the better entry that meets the wave takes a marker.",
        ),
        Clause("Scoring", "If both entries meet a number wave after any turn, it is a tie at once.", "number_tie"),
        Clause("Scoring", "Equal entries on highest value or lowest value are a tie.", "equal_entries"),
        Clause("Scoring", "A tie is replayed with a new wave and no new cards."),
        Clause(
            "Scoring",
            "A replay clears the table, lifts prevent and lets both back in. With no cards left, the round is void.",
            "replay",
        ),
        Clause("Scoring", _NOBODY[rules.nobody], "nobody"),
        Clause("Winning", f"The first to {count(rules.majority, 'marker')} wins, and the game ends."),
        Clause("Winning", "If a round is played after that, it still counts in the score.", "extra_round"),
        Clause("Winning", f"If nobody has that many after {count(rules.rounds, 'round')}, {at_the_end}.", "draw"),
    ]
