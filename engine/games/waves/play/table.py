"""A game of Waves as it lies on the table, drawn from one seat's view."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any

from engine.answers import theme
from engine.core.referee import Seat
from engine.core.words import count
from engine.games.waves.play.narration import spoken, told, turns
from engine.games.waves.rules.cards import FACES, STOP, SUITS, Wave
from engine.games.waves.rules.effects import EFFECTS
from engine.games.waves.rules.history import Resolved, Scored, Turned, WavesView
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import compare, entries
from engine.table import table_html
from engine.table.table_html import Choice, Scene, SeatArea, Spread, tag, words

# The variation selector keeps phones from drawing the suits as emoji.
_SIGNS = {"hearts": "♥\ufe0e", "diamonds": "♦\ufe0e", "clubs": "♣\ufe0e", "spades": "♠\ufe0e", STOP: "■"}


def _sign(name: str, sign: str = "") -> str:
    return table_html.tinted("sign", theme.GREY if name == STOP else theme.colour(name), sign or _SIGNS[name])


def _face(rules: WavesRules, card: str) -> str:
    if card in FACES:
        return words("value", FACES[card][0]) + _sign(FACES[card][1])
    if card == STOP:
        return _sign(card) + words("text", card)
    kind = rules.kinds[card]
    return _sign(card, kind.sign) + tag("span", "text", words("", card.replace("-", " ")), title=kind.text(rules))


def _card(rules: WavesRules, card: str, size: str) -> str:
    return table_html.card(size, spoken(card), _face(rules, card))


def _wave_face(wave: Wave, prize: int = 1) -> str:
    goal = {"highest": "▲", "lowest": "▼", "number": str(wave.number)}[wave.goal] + "Σ" * wave.summed
    text = f"{wave} · {prize} markers" if prize > 1 else wave
    return tag("span", "goal", words("value", goal) + (_sign(wave.suit) if wave.suit else "")) + words("text", text)


def _wave(wave: Wave, size: str, prize: int = 1) -> str:
    name = f"Wave: {wave}" + (f", for {prize} markers" if prize > 1 else "")
    return table_html.card(f"wave {size}", name, _wave_face(wave, prize))


def _stake(view: WavesView, names: Sequence[str]) -> str:
    if view.board is None:
        return table_html.spot("Next wave", tag("span", "card large wave gap"), "stake")
    caption = "The wave"
    for past in view.history:
        if isinstance(past, Turned):
            caption = "The wave, replayed" if past.reason == "replay" else "The wave"
        elif isinstance(past, Resolved) and past.before.wave != past.after.wave:
            caption = f"Was {past.before.wave}, until {names[past.seat]}'s {past.kind}"
    lock = tag("span", "lock", _sign("prevent", EFFECTS["prevent"].sign) + "Locked by prevent")
    wave, prize = view.board.wave, view.rules.prize(view.board.card)
    return table_html.spot(caption, _wave(wave, "large", prize) + lock * view.board.prevented, "stake", fresh=wave)


def _rounds(view: WavesView, seat: Seat) -> str:
    """How each round ended for a seat."""
    ends = []
    for past in view.history:
        if isinstance(past, Scored) and past.ends_round:
            entry, wave = past.entries[seat], past.board.wave
            card = _card(view.rules, entry.cards[0], "small") if entry.cards else tag("span", "card small gap")
            if wave.summed and entry.cards:
                card = table_html.card(
                    "small", f"Total: {entry.total}", words("value", entry.total) + words("text", "total")
                )
            cards, won = _wave(wave, "small") + card, "marker" if past.markers == 1 else f"{past.markers} markers"
            end = won if past.winner == seat else "no winner" if past.winner is None else "lost"
            end += " on a tie-break" * bool(past.tie_break)
            inner = tag("span", "reveal", cards) + words("worth", f"Round {past.round}: {end}")
            ends.append(tag("span", "scored best" if past.winner == seat else "scored", inner))
    return tag("div", "tally", "".join(ends))


def _laid(view: WavesView, seat: Seat) -> str:
    if view.board is None or not view.board.tables[seat]:
        return tag("div", "laid", words("caption", "No number card yet"))
    both = entries(view.board, view.rules)
    entry, ahead = both[seat], compare(*both)[1] == seat
    lead = "is ahead" if entry.meets else "is nearest"
    verdict = lead if ahead else "meets the wave" if entry.meets else "misses the wave"
    what = f"Total of {entry.total}" if view.board.wave.summed and entry.cards else "This card"
    others = (_card(view.rules, card, "tiny") for card in view.board.tables[seat] if card not in entry.cards)
    cards = table_html.row("covered", others) + "".join(_card(view.rules, card, "small") for card in entry.cards)
    return tag("div", "laid best" if ahead else "laid", cards + words("", f"{what} {verdict}"))


def _status(view: WavesView, seat: Seat) -> str:
    if not view.stopped[seat]:
        return ""
    if not view.held[seat]:
        return "No cards left"
    return "No plays left" if view.played[seat] == view.rules.max_plays else "Stopped"


def _side(view: WavesView, seat: Seat) -> SeatArea:
    won = view.markers[seat]
    markers = "".join(
        tag("span", "marker" if at < won else "marker gap") for at in range(max(view.rules.majority, won))
    )
    badge = tag("span", "markers", markers)
    if view.over:
        return SeatArea(badge, count(won, "marker"), "", "", _rounds(view, seat))
    if seat == view.seat and view.hand is not None:
        held = sorted(view.hand, key=view.rules.deck.index)
        hand = tag("div", "tally", "".join(_card(view.rules, card, "medium") for card in held))
    else:
        backs = table_html.row("backs", [tag("span", "card tiny back")] * view.held[seat])
        hand = tag("div", "laid", backs + words("caption", f"{view.held[seat]} in hand")) if view.round else ""
    return SeatArea(
        badge=badge + (words("power unknown", "first player") if view.round and seat == view.first else ""),
        score=count(won, "marker"),
        status=_status(view, seat),
        hand=hand,
        laid=_laid(view, seat),
    )


def scene(view: WavesView, names: Sequence[str]) -> Scene:
    rules, played = view.rules, turns(view)
    lines = [told(*turn, names) for turn in played]
    news, last = ["The card that best meets the wave takes the marker. On the first turn, both must play."], ""
    if played:
        # A player who stopped has missed every turn since.
        news = lines[max(at for at, (past, _) in enumerate(played) if view.seat is None or view.seat in past.cards) :]
        cards = sorted(played[-1][0].cards.items())
        shown = "".join(
            table_html.shown_by(names[seat], _card(view.rules, card, "medium"), False) for seat, card in cards
        )
        last = table_html.spot("Last reveal", tag("div", "reveal", shown), "last", fresh=len(played))
    return Scene(
        seat=view.seat,
        progress=f"Round {max(view.round, 1)} of {rules.rounds} · Turn {view.turn + (not view.resolving)}",
        sides=[_side(view, seat) for seat in (0, 1)],
        stake=_stake(view, names),
        last=last or tag("div", "spot last"),
        news=news,
        story=[f"Round {past.round}, turn {past.turn}. {line}" for (past, _), line in zip(played, lines, strict=True)],
        result=table_html.result(view.outcome, names, count(rules.majority, "marker")) if view.over else "",
    )


def spread(view: WavesView, kind: str, seat: Seat, options: Sequence[Any], names: Sequence[str]) -> Spread:
    """The buttons for a seat's own move or, with an onlooker's view, for a scorekeeper to enter it."""
    own = view.seat == seat
    if kind == "first":
        choices = [Choice(at, f"{name} is the first player", words("text", name)) for at, name in enumerate(names)]
        return Spread("Who is the first player of round 1?", choices, 2)
    if kind == "wave":
        waves = dict.fromkeys(view.rules.wave_deck)
        choices = [
            Choice(wave, f"Turn {wave}", _wave_face(wave, view.rules.prize(wave)), wave in options) for wave in waves
        ]
        return Spread("Which wave was turned?", choices, 4)
    if kind == "choice":
        verb, suits = "Name" if own else f"{names[seat]} names", options[0] in SUITS
        choices = [
            Choice(o, f"{verb} {o}", _sign(o) + words("text", o) if suits else words("value", o), key=key)
            for o, key in zip(options, table_html.KEYS, strict=False)
        ]
        return Spread(f"{verb} a {'suit' if suits else 'number'} for the wave", choices, 4 if suits else 5)
    stop = Choice(STOP, "Stop" if own else f"{names[seat]} stops", _face(view.rules, STOP), STOP in options, "s")
    if own:
        hand = zip(sorted(view.hand or (), key=view.rules.deck.index), chain(table_html.KEYS, repeat("")), strict=False)
        choices = [
            Choice(card, f"Play {spoken(card)}", _face(view.rules, card), card in options, key) for card, key in hand
        ]
        prompt = "Play a card, or stop" if stop.open else "Play a card"
        if view.rules.max_plays:
            prompt += f" ({count(view.rules.plays_left(view.held[seat], view.played[seat]), 'play')} left)"
        return Spread(prompt, [*choices, stop], 6)
    cards = dict.fromkeys(view.rules.deck)
    choices = [
        Choice(card, f"{names[seat]} plays {spoken(card)}", _face(view.rules, card), card in options) for card in cards
    ]
    return Spread(f"{names[seat]} plays", [*choices, stop], 10)


def cards(rules: WavesRules, size: str) -> dict[str, str]:
    """Every printed card, by the name of its `Face`."""
    waves = {str(wave): _wave(wave, size, rules.prize(wave)) for wave in rules.wave_deck}
    return {card: _card(rules, card, size) for card in rules.deck} | waves
