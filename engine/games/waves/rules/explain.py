"""A Waves of Fight rule set in plain words."""

from collections import Counter
from collections.abc import Iterator

from engine.core.rules import Clause
from engine.core.words import count, listed, sentence
from engine.games.waves.rules.cards import WAVES
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import TIE_BREAKS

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
    "nearest": "If nobody qualifies, score the wave again with its suit ignored: a number wave goes to the nearest "
    "number. Equal entries tie. With no entry at all, the round is void.",
}


def explain(rules: WavesRules) -> list[Clause]:
    return [*_set_up(rules), *_turn(rules), *_modifiers(rules), *_scoring(rules), *_winning(rules)]


def _set_up(rules: WavesRules) -> Iterator[Clause]:
    modifiers = listed(f"{rules.kinds[name].copies} {name}" for name in rules.in_deck) or "no modifiers"
    yield Clause("Set-up", f"Two players share a deck of 1 to 10 in four suits, with {modifiers}.")
    waves, size = Counter(rules.waves), len(rules.waves)
    which = listed(name if n == 1 else f"{name} (×{n})" for name, n in waves.items())
    if rules.wave_deck == WAVES:
        which = "lowest or highest of a suit or of any card, and one for each number"
    yield Clause("Set-up", f"There {'is' if size == 1 else 'are'} {count(size, 'wave')}: {which}.")
    yield Clause("Set-up", "A coin picks the first player. The role changes sides each round.", "coin")
    cards = count(rules.hand_size, "card")
    if rules.keep_hand:
        shuffle = (
            "First shuffle back all cards outside the hands." if rules.reshuffle else "Played cards do not return."
        )
        deal = f"Each round, keep your unplayed cards and draw up to {cards}, and turn a wave. Never discard."
    else:
        shuffle = "Shuffle all the cards before each deal." if rules.reshuffle else "No card is dealt twice in a game."
        deal = f"Each round, deal {cards} each and turn a wave."
    yield Clause("Set-up", f"{deal} {shuffle}")
    if rules.loser_draws:
        larger = rules.hand_size + rules.loser_draws
        yield Clause("Set-up", f"Whoever lost the last round has a hand of {larger}. A void round has no loser.")
    every = f"all {size} waves" if size > 2 else "all the waves"
    yield Clause("Set-up", f"When {every} have been turned, shuffle them again.", "waves_reshuffled")


def _turn(rules: WavesRules) -> Iterator[Clause]:
    yield Clause("A turn", "At the same time, each player who is still in plays a card or stops. Stopping is final.")
    yield Clause("A turn", "On the first turn of a round or a replay, whoever holds a card must play one.")
    if rules.max_plays:
        yield Clause(
            "A turn", f"After {count(rules.max_plays, 'card')} you have stopped, until a replay or a new round."
        )
    yield Clause("A turn", _AFTER_STOP[rules.after_stop], "playing_on")
    yield Clause("A turn", _ENTRY[rules.counts], "entry")


def _modifiers(rules: WavesRules) -> Iterator[Clause]:
    yield Clause("Modifiers", _CLASH[rules.clash], "modifier_order")
    for name in rules.in_deck:
        ruling = "" if name not in rules.modifier_cards else "changes" if rules.kinds[name].options else name
        yield Clause("Modifiers", f"{sentence(name)}: {rules.kinds[name].text(rules)}", ruling)
    if own := [kind.name for kind in rules.modifier if kind.copies]:
        text = (
            f"{sentence(listed(own, 'or'))} resolves in its player's place, whatever it does. A prevent in force "
            "blocks all of it, unless it begins by ending that prevent."
        )
        yield Clause("Modifiers", text, "own_modifiers")


def _scoring(rules: WavesRules) -> Iterator[Clause]:
    families = {wave.family for wave in rules.wave_deck}
    yield Clause("Scoring", "When both have stopped, the only or the better entry that meets the wave takes a marker.")
    if "sum" in families:
        suit = " If it has been given a suit, only that suit counts." if rules.wide else ""
        text = f"On a sum wave, your entry is the total of your number cards on the table.{suit}"
        yield Clause("Scoring", f"{text} You need at least one. Equal totals tie.")
    if rules.markers:
        prizes = listed(f"“{name}” gives {n} markers" for name, n in rules.markers.items())
        yield Clause("Scoring", f"The wave {prizes}, however it was changed after it was turned.")
    if "number" in families:
        yield Clause("Scoring", "If both entries meet a number wave after any turn, it is a tie at once.", "number_tie")
    if "value" in families:
        yield Clause("Scoring", "Equal entries on highest value or lowest value are a tie.", "equal_entries")
    order = rules.tie_break[: rules.tie_break.index("first") + 1] if "first" in rules.tie_break else rules.tie_break
    if order:
        yield Clause("Scoring", f"A tie goes to {', or else to '.join(TIE_BREAKS[name].text for name in order)}.")
    if "first" not in order:
        yield Clause("Scoring", f"A tie {'that is left ' * bool(order)}is replayed with a new wave and no new cards.")
    if "first" not in order or rules.nobody == "replay":
        text = "A replay clears the table, lifts prevent and lets both back in. With no cards left, the round is void."
        yield Clause("Scoring", text, "replay")
    yield Clause("Scoring", _NOBODY[rules.nobody], "nobody")


def _winning(rules: WavesRules) -> Iterator[Clause]:
    at_the_end = "the most markers win, and equal markers draw" if rules.win == "most" else "the game is a draw"
    yield Clause("Winning", f"The first to {count(rules.majority, 'marker')} wins, and the game ends.")
    yield Clause("Winning", "If a round is played after that, it still counts in the score.", "extra_round")
    yield Clause("Winning", f"If nobody has that many after {count(rules.rounds, 'round')}, {at_the_end}.", "draw")
