"""A game of Waves as it lies on the table, drawn from one seat's view."""

from collections.abc import Sequence
from typing import Any

from engine.answers import theme
from engine.core.referee import Seat
from engine.core.words import count
from engine.games.waves.play.narration import spoken, told, turns
from engine.games.waves.rules.cards import FACES, STOP, SUITS, Wave
from engine.games.waves.rules.effects import EFFECTS
from engine.games.waves.rules.history import Resolved, Scored, Turned, WavesView
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import compare, entry, judge, strengths
from engine.table import table_html
from engine.table.table_html import Choice, Scene, SeatArea, Spread, tag, words

# The variation selector keeps phones from drawing the suits as emoji.
_SIGNS = {"hearts": "♥\ufe0e", "diamonds": "♦\ufe0e", "clubs": "♣\ufe0e", "spades": "♠\ufe0e", STOP: "■"}


def _sign(name: str, sign: str = "") -> str:
    return table_html.tinted("sign", theme.GREY if name == STOP else theme.colour(name), sign or _SIGNS[name])


def _face(rules: WavesRules, card: str) -> str:
    if card in FACES:
        return words("value", FACES[card][0]) + _sign(FACES[card][1])
    return _sign(card, "" if card == STOP else rules.kinds[card].sign) + words("text", card.replace("-", " "))


def _card(rules: WavesRules, card: str, size: str) -> str:
    return table_html.card(size, spoken(card), _face(rules, card))


def _wave_face(wave: Wave) -> str:
    goal = {"highest": "▲", "lowest": "▼", "number": str(wave.number)}[wave.goal]
    return tag("span", "goal", words("value", goal) + (_sign(wave.suit) if wave.suit else "")) + words("text", wave)


def _wave(wave: Wave, size: str) -> str:
    return table_html.card(f"wave {size}", f"Wave: {wave}", _wave_face(wave))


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
    wave = view.board.wave
    return table_html.spot(caption, _wave(wave, "large") + lock * view.board.prevented, "stake", fresh=wave)


def _rounds(view: WavesView, seat: Seat) -> str:
    """How each round ended for a seat."""
    ends = []
    for past in view.history:
        if isinstance(past, Scored) and past.ends_round:
            card = entry(past.board.tables[seat], past.board.wave, view.rules.counts)
            cards = _wave(past.board.wave, "small") + (
                _card(view.rules, card, "small") if card else tag("span", "card small gap")
            )
            end = "marker" if past.winner == seat else "void" if past.winner is None else "lost"
            inner = tag("span", "reveal", cards) + words("worth", f"Round {past.round}: {end}")
            ends.append(tag("span", "scored best" if past.winner == seat else "scored", inner))
    return tag("div", "tally", "".join(ends))


def _laid(view: WavesView, seat: Seat) -> str:
    if view.board is None or not view.board.tables[seat]:
        return tag("div", "laid", words("caption", "No entry yet"))
    table, wave = view.board.tables[seat], view.board.wave
    counted = entry(table, wave, view.rules.counts) or ""
    ahead = compare(view.board, view.rules.counts)[1] == seat
    verdict = "is ahead" if ahead else "meets the wave" if counted in strengths(wave) else "misses the wave"
    covered = table_html.row("covered", (_card(view.rules, card, "tiny") for card in table if card != counted))
    return tag(
        "div",
        "laid best" if ahead else "laid",
        covered + _card(view.rules, counted, "small") + words("", f"Entry {verdict}"),
    )


def _side(view: WavesView, seat: Seat) -> SeatArea:
    won = view.markers[seat]
    markers = "".join(
        tag("span", "marker" if at < won else "marker gap") for at in range(max(view.rules.majority, won))
    )
    badge = tag("span", "markers", markers)
    if view.over:
        return SeatArea(badge, count(won, "marker"), "", "", _rounds(view, seat))
    if seat == view.seat and view.hand is not None:
        hand = tag(
            "div",
            "tally",
            "".join(_card(view.rules, card, "small") for card in sorted(view.hand, key=view.rules.deck.index)),
        )
    else:
        backs = table_html.row("backs", [tag("span", "card tiny back")] * view.held[seat])
        hand = tag("div", "laid", backs + words("caption", f"{view.held[seat]} in hand")) if view.round else ""
    return SeatArea(
        badge=badge + (words("power unknown", "first player") if view.round and seat == view.first else ""),
        score=count(won, "marker"),
        status="" if not view.stopped[seat] else "Stopped" if view.held[seat] else "No cards left",
        hand=hand,
        laid=_laid(view, seat),
    )


def scene(view: WavesView, names: Sequence[str]) -> Scene:
    rules, played = view.rules, turns(view)
    lines = [told(rules, *turn, names) for turn in played]
    news, last = ["The best entry for the wave takes the marker. On a round's first turn, both must play."], ""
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
        result=table_html.result(judge(rules, view.markers), names) if view.over else "",
    )


def spread(view: WavesView, kind: str, seat: Seat, options: Sequence[Any], names: Sequence[str]) -> Spread:
    """The buttons for a seat's own move or, with an onlooker's view, for a scorekeeper to enter it."""
    own = view.seat == seat
    if kind == "first":
        choices = [Choice(at, f"{name} is the first player", words("text", name)) for at, name in enumerate(names)]
        return Spread("Who is the first player of round 1?", choices, 2)
    if kind == "wave":
        waves = dict.fromkeys(view.rules.wave_deck)
        choices = [Choice(wave, f"Turn {wave}", _wave_face(wave), wave in options) for wave in waves]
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
        hand = zip(sorted(view.hand or (), key=view.rules.deck.index), table_html.KEYS, strict=False)
        choices = [
            Choice(card, f"Play {spoken(card)}", _face(view.rules, card), card in options, key) for card, key in hand
        ]
        return Spread("Play a card, or stop" if stop.open else "Play a card", [*choices, stop], 6)
    cards = dict.fromkeys(view.rules.deck)
    choices = [
        Choice(card, f"{names[seat]} plays {spoken(card)}", _face(view.rules, card), card in options) for card in cards
    ]
    return Spread(f"{names[seat]} plays", [*choices, stop], 10)


def deck(rules: WavesRules) -> str:
    return table_html.display(
        [
            (count(len(rules.deck), "game card"), [_card(rules, card, "medium") for card in rules.deck]),
            (count(len(rules.wave_deck), "wave"), [_wave(wave, "medium") for wave in rules.wave_deck]),
        ]
    )
