"""A Waves of Fight rule set in plain words."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from engine.core.rules import Clause
from engine.core.words import count, listed, sentence
from engine.games.waves.rules.cards import FACES, SUITS, WAVES, Wave
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import TIE_BREAKS
from engine.table.teaching import (
    CARDS,
    COMPONENTS,
    END,
    GOAL,
    RARE,
    RECORDS,
    ROUND,
    SET_UP,
    TIES,
    TURN,
    Twist,
    in_order,
    under,
)

RULINGS = {
    "playing_on": "One player may go on after the other has stopped",
    "entry": "Which of a player's cards competes for them",
    "modifier_order": "The order of two modifiers on one turn",
    "number_tie": "A number wave ties at once",
    "equal_entries": "Equal cards on highest or lowest value tie",
    "replay": "A replay clears the table and lets both back in",
    "nobody": "What happens when no card meets the wave",
    "extra_round": "A round played after the game is won still counts",
    "draw": "A game with no winner is a draw",
    "waves_reshuffled": "The waves are shuffled when they run out",
}

_AFTER_STOP = {
    "unlimited": "Play turns until both have stopped, then score the wave. A stop is final, but the other player "
    "may go on alone for as long as they like.",
    "one_card": "Play turns, and score the wave after the first one in which either player plays no card.",
}
_ENTRY = {
    "last": "Your latest number card on the table is your entry: the one card that competes for you. "
    "A modifier does not replace it.",
    "all": "The best of your number cards for the wave is your entry: the one card that competes for you.",
}
_CLASH = {
    "second_last": "the first player's acts before the other's",
    "first_last": "the first player's acts after the other's",
    "cancel": "they block each other",
}
_NOBODY = {
    "void": "If neither entry meets the wave, nobody gets a marker, and the round is over.",
    "replay": "If neither entry meets the wave, it is replayed.",
    "nearest": "If neither entry meets the wave, compare them again with suits ignored; on a number wave the nearer "
    "number wins. If there is no entry at all, nobody gets a marker.",
}
_MEANINGS = {
    "suit": "“{0}”: only a card of that suit meets it, and the {0.goal} number is best.",
    "value": "“{0}”: a card of any suit meets it, and the {0.goal} number is best.",
    "number": "“{0}”: only a card with that number meets it, in any suit.",
    "sum": "“{0}”: your entry is the total of all your number cards on the table, and the {0.goal} is best. "
    "You need at least one.",
}
MARKER = "Who takes the round"


def explain(rules: WavesRules) -> list[Clause]:
    """The rulebook's text. The first sentence of each rule of play also goes on the reference card."""
    markers = count(rules.majority, "marker")
    goal = f"Win rounds by playing the card that best meets their wave card, and be the first to take {markers}."
    parts = (_set_up, _round, _turn, _waves, _modifiers, _scoring, _ties, _winning)
    return in_order(chain([Clause(GOAL, goal)], *(part(rules) for part in parts)))


def meaning(wave: Wave) -> str:
    return _MEANINGS[wave.family].format(wave)


def _can_tie(rules: WavesRules) -> bool:
    return rules.nobody == "nearest" or any(wave.family != "suit" for wave in rules.wave_deck)


def _tie_breaks(rules: WavesRules) -> tuple[str, ...]:
    """Nothing is left for those after "first"."""
    return rules.tie_break[: rules.tie_break.index("first") + 1] if "first" in rules.tie_break else rules.tie_break


def _replays(rules: WavesRules) -> bool:
    return rules.nobody == "replay" or (_can_tie(rules) and "first" not in rules.tie_break)


def _set_up(rules: WavesRules) -> Iterator[Clause]:
    modifiers = listed(f"{rules.kinds[name].copies} {name}" for name in rules.in_deck)
    which = listed(name if n == 1 else f"{name} (×{n})" for name, n in Counter(rules.waves).items())
    if rules.wave_deck == WAVES:
        which = "lowest and highest of each suit, lowest and highest value, and one for each number"
    yield from under(
        COMPONENTS,
        f"{len(FACES)} number cards: 1 to 10 in {listed(SUITS)}.",
        modifiers and f"{count(len(rules.deck) - len(FACES), 'modifier')}: {modifiers}.",
        f"{count(len(rules.waves), 'wave card')}: {which}.",
        f"Markers, such as coins: up to {rules.majority - 1 + rules.top_prize} for each player.",
    )
    cards = "number cards and modifiers together" if modifiers else "number cards"
    yield Clause(SET_UP, f"Shuffle the {cards} into a face-down deck.")
    yield Clause(SET_UP, "Shuffle the wave cards into a face-down pile of their own.")
    matters = "first" in rules.tie_break or (modifiers and rules.clash != "cancel")
    coin = "Toss a coin for who is first player." + " The role changes sides each round." * (rules.rounds > 1)
    yield Clause(SET_UP if matters else RECORDS, f"{coin} It matters only where a rule says so.", "coin")
    yield Clause(RARE, "If the wave pile runs out, shuffle all the wave cards into a new one.", "waves_reshuffled")


def _round(rules: WavesRules) -> Iterator[Clause]:
    cards, more = count(rules.hand_size, "card"), rules.rounds > 1
    deal = f"Each player draws until they hold {cards}" if rules.keep_hand and more else f"Deal {cards} to each player"
    yield Clause(ROUND, f"{deal}. Keep your hand hidden.")
    if rules.loser_draws and more:
        larger = rules.hand_size + rules.loser_draws
        yield Twist(ROUND, f"If the other player won the round before, your hand has {larger} cards instead.")
    yield Clause(ROUND, "Turn the top wave card face up. This is the wave: it says which card will win the round.")
    yield Clause(ROUND, "Play turns until the wave is scored.")
    hands = ", but keep your hand, however large" if rules.keep_hand else ", and all cards left in hand"
    back = "Shuffle all but the wave cards back into the deck." if rules.reshuffle else "Discards never return."
    if rules.keep_hand and rules.reshuffle:
        back = "Shuffle the played cards back into the deck."
    kind = Twist if rules.keep_hand else Clause
    yield kind(ROUND, f"After a round, discard the wave and the cards on the table{hands}. {back}" * more)


def _waves(rules: WavesRules) -> Iterator[Clause]:
    kinds = {wave.family: wave for wave in reversed(rules.wave_deck)}
    for family in (family for family in _MEANINGS if family in kinds):
        yield Clause(CARDS, f"A {family} wave, such as {meaning(kinds[family])}")
    if rules.wrap and {"suit", "value"} & set(kinds):
        text = "On a highest wave a 1 beats a 10, and on a lowest wave a 10 beats a 1, if both meet the wave."
        yield Twist(CARDS, f"{text} Against other numbers they rank as usual{', and so do totals' * ('sum' in kinds)}.")
    if rules.wide and any("change-suit" in rules.kinds[name].does for name in rules.in_deck):
        totals = ", and only that suit counts toward a total" * ("sum" in kinds)
        yield Clause(RARE, f"Once a wave has been given a suit, only cards of that suit can meet it{totals}.")


def _turn(rules: WavesRules) -> Iterator[Clause]:
    first = "a round's first turn" + (" or a replay's" if _replays(rules) else "")
    yield Clause(
        TURN,
        "Each player who has not stopped chooses in secret: lay any one card face down, or stop. Cover the spot with "
        "your palm, so that a stop does not show.",
    )
    yield Clause(TURN, f"You may not stop on {first}, unless your hand is empty. Nobody draws during a round.")
    yield Clause(TURN, "Reveal together. Number cards stay face up before their player.")
    yield Clause(TURN, _ENTRY[rules.counts], "entry")
    if rules.in_deck:
        stays = ", unless it says otherwise" * any("prevent" in rules.kinds[name].does for name in rules.in_deck)
        yield Clause(TURN, f"A modifier does what it says, and is then discarded{stays}. Its player makes any choice.")
        prevent = "a prevent acts first and blocks any other kind; with no prevent, " * ("prevent" in rules.in_deck)
        yield Clause(TURN, f"If both play a modifier, {prevent}{_CLASH[rules.clash]}.", "modifier_order")
    yield (Clause if rules.after_stop == "unlimited" else Twist)(TURN, _AFTER_STOP[rules.after_stop], "playing_on")
    yield Clause(TURN, "With no cards left, you have stopped.")
    if rules.max_plays:
        afresh = " A replay starts the count again." * _replays(rules)
        most = count(rules.max_plays, "card")
        yield Twist(TURN, f"Once you have played {most} of any kind in a round, you have stopped.{afresh}")


def _modifiers(rules: WavesRules) -> Iterator[Clause]:
    for name in rules.in_deck:
        ruling = "" if name not in rules.modifier_cards else "changes" if rules.kinds[name].options else name
        yield Clause(CARDS, f"{sentence(name)}. {rules.kinds[name].text(rules)}", ruling)
    if rules.in_deck:
        yield Clause(RARE, "You may play a modifier that is blocked or does nothing. It is used up all the same.")
    if own := [kind.name for kind in rules.modifier if kind.copies]:
        text = (
            f"{sentence(listed(own, 'or'))} never jumps ahead of another modifier. If it is blocked, none of it acts."
        )
        yield Clause(RARE, text, "own_modifiers")


def _scoring(rules: WavesRules) -> Iterator[Clause]:
    yield Clause(
        MARKER,
        "Of the entries that meet the wave, the best takes a marker. Go by the wave as it now "
        "stands. With no number card on the table, you have no entry.",
    )
    if rules.markers:
        prizes = listed(f"“{name}” gives {n} markers" for name, n in rules.markers.items())
        yield Twist(MARKER, f"The wave card {prizes}, however it was changed after it was turned.")
    yield Clause(MARKER, _NOBODY[rules.nobody], "nobody")


def _ties(rules: WavesRules) -> Iterator[Clause]:
    families, order = {wave.family for wave in rules.wave_deck}, _tie_breaks(rules)
    if "number" in families:
        text = "If both entries meet a number wave at the end of any turn, it is a tie at once."
        yield Clause(TIES, text, "number_tie")
    if families & {"value", "sum"} or rules.nobody == "nearest":
        yield Clause(TIES, "When a wave is scored, two equally good entries are a tie.", "equal_entries")
    if order and _can_tie(rules):
        yield Twist(TIES, f"A tie goes to {', or else to '.join(TIE_BREAKS[name].text for name in order)}.")
        since = "For a tie, count all the cards played since the table was last cleared, modifiers too."
        yield from under(RARE, since * ("fewer_cards" in order))
    if "first" not in order and _can_tie(rules):
        yield Clause(TIES, f"A tie {'that is left ' * bool(order)}is replayed, in the same round.")
    if _replays(rules):
        text = "To replay, discard the wave and all cards on the table, turn a new wave, and play on with the cards "
        yield Clause(TIES, f"{text}that you hold. A player who had stopped is back in.", "replay")
        yield Clause(RARE, "If neither player holds a card for a replay, the round ends with no marker.", "replay")


def _winning(rules: WavesRules) -> Iterator[Clause]:
    at_the_end = "the most markers win, and equal markers draw" if rules.win == "most" else "the game is a draw"
    yield Clause(END, f"The first to take {count(rules.majority, 'marker')} wins at once.")
    yield Clause(END, f"If nobody has that many after {count(rules.rounds, 'round')}, {at_the_end}.", "draw")
    yield Clause(RECORDS, "If a round is played after the game is won, it still counts in the score.", "extra_round")
