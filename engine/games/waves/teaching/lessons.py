"""Turns worth showing. Each is the best of many random ones, judged by what the referee made of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.core.referee import TABLE, Seat, Step, play_out
from engine.core.words import count
from engine.games.waves.play import narration
from engine.games.waves.play.bots import BOTS
from engine.games.waves.rules.cards import FACES, STOP, Hand, Wave
from engine.games.waves.rules.explain import MARKER, explain, meaning
from engine.games.waves.rules.history import Happening, Resolved, Revealed, Scored, Turned
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState, start
from engine.games.waves.rules.scoring import compare, entries, strengths
from engine.table.teaching import END, GOAL, NAMES, TIES, Beat, Example, Moment, closing, said

DECKS = {"number card": "game card", "modifier": "game card"}
_TRIES = 200
_FAMILIES = ("suit", "value", "sum", "number")
_PLOT: Sequence[tuple[str, str, Seat]] = (("number", "number", 1), ("number", "modifier", 1), ("modifier", STOP, 0))
"""What each seat plays on each turn, if it can, and who should then be ahead."""


class Played(NamedTuple):
    """A position in the first round, with the steps to it. The hands are left open, so any card can be played."""

    state: WavesState
    steps: tuple[Step, ...] = ()

    def then(self, values: dict[Seat, object]) -> "Played":
        need = self.state.need()
        assert need
        return Played(self.state.apply(step := need.met(values)), (*self.steps, step))

    @property
    def scored(self) -> Scored | None:
        return next((past for past in self.state.history if isinstance(past, Scored)), None)


def turns(rules: WavesRules) -> int:
    return rules.rounds * min(rules.hand_size, rules.max_plays or rules.hand_size)


def _opened(rules: WavesRules, wave: Wave) -> Played:
    return Played(start(rules)).then({TABLE: 0}).then({0: None, 1: None}).then({TABLE: wave})


def _stopped(played: Played) -> Played:
    while not played.scored:
        played = played.then(dict.fromkeys(played.state.still_in, STOP))
    return played


def _tried(played: Played, kinds: Sequence[str], rng: Random) -> Played:
    state, cards = played.state, dict[Seat, object]()
    assert state.board
    for seat in state.still_in:
        free = [card for card in state.options(seat) if card == STOP or card not in cards.values()]
        numbers = [card for card in free if card in FACES]
        numbers = [card for card in numbers if card in strengths(state.board.wave)] + rng.sample(numbers, 3)
        wanted = [card for card in free if (card == STOP if kinds[seat] == STOP else card in state.rules.kinds)]
        cards[seat] = rng.choice(wanted if wanted and kinds[seat] != "number" and rng.random() < 0.8 else numbers)
    played = played.then(cards)
    while played.state.unresolved and (need := played.state.need()):
        played = played.then({need.seats[0]: rng.choice(played.state.options(need.seats[0]))})
    return played


def _merit(before: Played, ahead: Seat) -> Callable[[Played], tuple[int, ...]]:
    def merit(played: Played) -> tuple[int, ...]:
        rules, new = played.state.rules, played.state.history[len(before.state.history) :]
        if played.scored:
            return (played.scored.winner == 0, played.scored.verdict == "won" and ahead == 0)
        board, was = played.state.board, before.state.board
        assert board and was
        effects = [past.effect == "effective" for past in new if isinstance(past, Resolved)]
        # A later card of the learner's should have made sense, under the wave as it was.
        sensible = compare(*entries(board._replace(wave=was.wave), rules))[1] == 0 or ahead == 0 or not was.tables[0]
        both = entries(board, rules)
        plotted = (compare(*both)[1] == 0) == (ahead == 0)
        plain = (board.card == was.card, sum(entry.meets for entry in both), -sum(played.state.played))
        return (True, plotted, all(effects), sensible, len(effects), *plain)

    return merit


def _round(rules: WavesRules) -> Played:
    wave = min(rules.wave_deck, key=lambda wave: (_FAMILIES.index(wave.family), wave.goal))
    played, rng = _opened(rules, wave), Random(1)
    for *kinds, ahead in _PLOT:
        if not played.scored:
            played = max([_tried(played, kinds, rng) for _ in range(_TRIES)], key=_merit(played, ahead))
    return _stopped(played)


def _tie(rules: WavesRules) -> Played | None:
    for wave in sorted(rules.wave_deck, key=lambda wave: -_FAMILIES.index(wave.family)):
        suits = [suit for suit in "HSC" if FACES[f"1{suit}"][1] != wave.suit]
        played = _stopped(_opened(rules, wave).then({seat: f"{wave.number or 7}{suits[seat]}" for seat in (0, 1)}))
        if played.scored and (played.scored.verdict == "tied" or played.scored.tie_break):
            return played
    return None


def _moment(revealed: Revealed, after: Sequence[Happening]) -> Moment:
    cards = [(NAMES[seat], [card]) for seat, card in sorted(revealed.cards.items()) if card != STOP]
    wave = [("The wave", [str(revealed.board.card)])] * (revealed.turn == 1)
    new = [("New wave", [str(past.board.card)]) for past in after if isinstance(past, Turned)]
    return Moment(narration.told(revealed, after, NAMES), [*wave, *cards, *new])


def _worked_score(rules: WavesRules) -> Iterator[Moment]:
    ends = [play_out(start(rules), [BOTS["greedy"]] * 2, Random(seed))[1] for seed in range(6)]
    end = max(ends, key=lambda end: (not end.outcome().drawn, min(end.outcome().scores or ())))
    assert isinstance(end, WavesState)
    for past in (past for past in end.history if isinstance(past, Scored) and past.ends_round):
        cards = [(name, entry.cards) for name, entry in zip(NAMES, past.entries, strict=False) if entry.cards]
        wave = (f"Round {past.round}" + ", changed" * (past.board.wave != past.board.card), [str(past.board.card)])
        yield Moment(narration.scored(past, NAMES), [wave, *cards])
    winner, (red, blue) = end.outcome().winner, end.markers
    result = "The game is a draw" if winner is None else f"{NAMES[winner]} wins"
    yield Moment(f"{NAMES[0]} has {count(red, 'marker')}, and {NAMES[1]} has {blue}. {result}.")


def examples(rules: WavesRules) -> list[Example]:
    plays = ((MARKER, "An example round, turn by turn", _round(rules)), (TIES, "An example tie", _tie(rules)))
    return [
        *(
            Example(heading, title, [_moment(*turn) for turn in narration.turns(played.state.view(None))])
            for heading, title, played in plays
            if played
        ),
        Example(END, "A worked game", list(_worked_score(rules))),
    ]


def _with_hands(rules: WavesRules, steps: Sequence[Step]) -> list[Step]:
    """Each seat is dealt the cards that it plays, and others."""
    plays = [step.values for step in steps if step.kind == "play"]
    used = [[cards[seat] for cards in plays if cards.get(seat, STOP) != STOP] for seat in (0, 1)]
    spare = list((Counter(rules.deck) - Counter(used[0] + used[1])).elements())
    Random(1).shuffle(spare)
    hands = {
        seat: Hand((*own, *(spare.pop() for _ in range(rules.hand_size - len(own))))) for seat, own in enumerate(used)
    }
    return [step._replace(values=hands) if step.kind == "hand" else step for step in steps]


def _advice(state: WavesState, move: str | int) -> str:
    rules = state.rules
    if state.awaits == "choice":
        return f"You choose how the wave changes. Name {move}."
    if move == STOP:
        return (
            "You may stop instead of playing, but a stop is final. The best entry at the end takes the round. Stop now."
        )
    if move in rules.kinds:
        return f"Modifiers change the contest. Play {move}. {rules.kinds[move].text(rules)}"
    assert state.board
    rule = "Both pick a card in secret, and reveal together. A number card is your entry: it competes for you."
    if state.board.tables[0]:
        counts = "Only your latest number card counts." if rules.counts == "last" else "Your best number card counts."
        rule = "You may go on playing. " + ("It adds to your total." if state.board.wave.summed else counts)
    return f"{rule} Play the {narration.spoken(str(move))}."


def lesson(rules: WavesRules) -> list[Beat]:
    state, text, beats = start(rules), explain(rules), list[Beat]()
    for step in _with_hands(rules, _round(rules).steps):
        if state.awaits == "play" and state.board and not beats:
            beats.append(Beat(f"{said(text, GOAL)} You are {NAMES[0]}.", state.view(0)))
            beats.append(Beat(f"This round's wave is {meaning(state.board.wave)}", state.view(0)))
        if step.kind in ("play", "choice") and 0 in step.values:
            beats.append(Beat(_advice(state, step.values[0]), state.view(0), step.kind, step.values[0]))
        state = state.apply(step)
    return [*beats, *closing(text, state.view(0))]
