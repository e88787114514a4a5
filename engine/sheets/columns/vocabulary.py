"""The words that people put over their columns."""

import re
from functools import lru_cache

from engine.table.spelling import folded

MEANINGS = {
    "ignore": "Not used",
    "game": "Game",
    "rules": "Rule set",
    "title": "Title of the game",
    "version": "Version",
    "session": "Playtest",
    "date": "Date",
    "round": "Round",
    "turn": "Turn",
    "player": "Player",
    "card": "Card",
    "symbols": "Card's symbols or suit",
    "bid": "Bid, or card played",
    "bids": "All players' bids, like 7/3",
    "power": "Power",
    "wave": "Wave",
    "next_wave": "Wave turned next",
    "choice": "Suit or number named",
    "first": "First player",
    "hand": "Hand dealt",
    "status": "Finished or not",
    "finished": "Ticked if finished",
    "unfinished": "Ticked if cut short",
    "uncounted": "Ticked if it does not count",
    "score": "Score",
    "results": "Names with scores, like Red 7, Blue 3",
    "winner": "Winner",
    "rank": "Finishing place",
    "seat": "Seat",
    "fun": "Rating of fun",
    "clarity": "Rating of clarity",
    "fairness": "Rating of fairness",
    "minutes": "Minutes",
    "note": "Note",
    "bot": "Kind of bot",
    "game_id": "Game's id",
    "origin": "Where the game came from",
    "details": "Details from an export",
}
RATINGS = ("fun", "clarity", "fairness")
OF_A_PLAYER = ("player", "bid", "power", "choice", "hand", "score", "bot", "note", "winner", "seat", *RATINGS)

# Where two columns claim one meaning, the earlier word has it.
_WORDS = {
    "game": "game, match, game label, game name, label, gm, g, spiel, partie, partida, spel, spil, partita",
    "rules": "rules, rule set, ruleset, rules set, rule, variant, regeln",
    "title": "title, game title",
    "version": "version, rules version, game version, draft, build, iteration, revision, rev, ver, prototype",
    "session": "session, playtest, play test, evening, night, game night, event, meetup, sitting",
    "date": "date, date played, played on, game date, day, when, timestamp, date time, datum, dato, fecha, data",
    "round": "round, rd, rnd, r, pile, deal, runde, ronde, ronda, manche",
    "turn": "turn, trick, t, trn, step, auction, flip, reveal, zug, tour, turno, beurt, tur",
    "player": "player, name, player name, tester, who, bidder, person, players, played by, plr, spieler, joueur, "
    "jugador, speler, spiller, team, seat",
    "card": "prize, prize card, mana card, card turned, turned card, card flipped, flipped card, up for grabs, "
    "card drawn, card up, up card, upcard, top card, point card, table card, card revealed, revealed card, "
    "card shown, card on offer, mana, spell, lot, card, cards, turned, flipped, revealed, drawn, karte, carte, "
    "carta, kaart, kort, card value, prize value, mana value, value, face value, val, rank, pot, item",
    "symbols": "symbols, symbol, card element, card elements, card symbols, card symbol, suit, suits, card suit, "
    "elements, icons, card type, type",
    "bid": "bid, bids, bid card, bid value, bid amount, bid made, bid played, card bid, played, card played, play, "
    "plays, played card, move, action, bet, offer, wager, amount, gebot, mise, puja, bod, bud",
    "power": "power, powers, faction, character, power card, secret power, hidden power, player power, "
    "pwr, pow, element, role, kraft",
    "wave": "wave card, wave, waves, current wave, new wave, wave turned, condition, win condition, goal, objective",
    "choice": "choice, chosen, named, changed to, change to, to, new suit, new value, called, declared",
    "first": "first, first player, 1st, 1st player, went first, goes first, who went first, starter, starts, "
    "started, start player, starting player, opener",
    "hand": "hand, hands, cards dealt, dealt, hand dealt, starting hand",
    "status": "status, state",
    "finished": "finished, complete, completed",
    "unfinished": "unfinished, incomplete, abandoned, cut short, dnf",
    "uncounted": "nowinstats, no win stats, ignored",
    "seat": "start position, startposition, seat order, turn order",
    "fun": "fun, enjoyment, enjoyed, enjoy, rating, stars",
    "clarity": "clarity, clear",
    "fairness": "fairness, fair, balance, balanced",
    "score": "final score, score, scores, final, final points, total score, total points, points, pts, total, "
    "running total, running score, markers, vp, punkte",
    "winner": "game winner, winner, won by, who won, victor, champion, won, win, result, outcome, sieger",
    "minutes": "minutes, mins, min, duration, length, game length, time taken, play time, playtime, time, minuten",
    "note": "note, notes, comment, comments, remark, remarks, feedback, observation, observations, "
    "memo, notiz, kommentar",
    "bot": "bot",
    "game_id": "game id, gameid",
    "origin": "origin",
    "details": "details",
    "ignore": "id, row, line, index, seconds, secs, table, tie, ties, tied, wins, losses, draws, turns, rounds, "
    "games, margin, diff, difference, sum, mean, average, avg, check, checked, location, place, venue, year, month, "
    "position, "
    "winning bid, high bid, highest bid, top bid, pot value, pot size, turn winner, round winner, trick winner, "
    "taken by, points won, carry, carried, vs, v, count, unnamed",
}
_KNOWN = {
    word: (meaning, rank) for meaning, words in _WORDS.items() for rank, word in enumerate(words.split(", "))
}  # fmt: skip
_COUNTING = re.compile(r"\b(number|num|no|nr|nbr)$|^(no of|number of|the)\b")
_UNIT = re.compile(r"[(\[](?:min\w*|pts|points|optional|[^()]*\w ?(?:[-–/,.]|to|or) ?\w[^()]*)[)\]]$", re.IGNORECASE)

DITTOS = frozenset({'"', "''", '""', "〃", "”", "“", "„", ",,", "^", "ditto", "same", "same as above", "do.", '-"-'})
TABLE_LABELS = frozenset(
    {"card", "cards", "prize", "prizes", "mana", "mana card", "prize card", "pot", "wave", "table", "deck"}
)


def plain(header: str) -> str:
    """A header's words, folded and with single spaces between them."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Z][a-z])", " ", header[:100])
    return " ".join(re.findall(r"[^\W_]+", folded(spaced))).replace("1 st", "1st")


@lru_cache(maxsize=4096)
def known(header: str) -> tuple[str, int] | None:
    """A header's meaning, and how weak a word for it this is."""
    words = plain(header)
    if words in _KNOWN:
        return _KNOWN[words]
    if (not words and header.strip() == "#") or words in ("no", "nr", "number", "n"):
        return "ignore", 0
    # "Game no.", "Bid (1-10)" and "Time (min)", but not "Bid (Red)" or "Bid (2)", which name a player.
    unit = plain(_UNIT.sub("", header[:100]))
    return _KNOWN.get(_COUNTING.sub("", words).strip()) or _KNOWN.get(unit)


def is_clipped(header: str) -> bool:
    """Whether a heading is only the first letters of one of our words, as a name can be."""
    short = plain(header)
    return len(short) == 3 and any(word != short and word.startswith(short) for word in _KNOWN if " " not in word)


@lru_cache(maxsize=4096)
def mentioned(header: str) -> frozenset[str]:
    """The meanings of a header's single words, such as "fun" in "How much fun was it?"."""
    words = plain(header).replace("how long", "minutes").split()
    return frozenset(_KNOWN[word][0] for word in words if word in _KNOWN and len(word) > 2 and word != "time")
