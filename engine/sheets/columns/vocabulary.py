"""The words that people put over their columns."""

import re
from functools import lru_cache

from engine.sheets.columns.meanings import Column
from engine.table.spelling import folded, whole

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
    "players": "All the players, like Red, Blue",
    "team": "Team",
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
    "part": "Part of the score",
    "results": "Names with scores, like Red 7, Blue 3",
    "winner": "Winner",
    "rank": "Finishing place",
    "wins": "Which score wins, lowest or highest",
    "seat": "Seat",
    "table": "Table's number",
    "quantity": "Times played",
    "count": "Number of players",
    "fun": "Rating of fun",
    "clarity": "Rating of clarity",
    "fairness": "Rating of fairness",
    "minutes": "Minutes",
    "hours": "Hours",
    "note": "Note",
    "bot": "Kind of bot",
    "game_id": "Game's id",
    "origin": "Where the game came from",
    "details": "Details from an export",
}
RATINGS = ("fun", "clarity", "fairness")
OF_A_PLAYER = (
    "player",
    "bid",
    "power",
    "choice",
    "hand",
    "score",
    "bot",
    "note",
    "winner",
    "rank",
    "seat",
    "team",
    *RATINGS,
)

# Where two columns claim one meaning, the earlier word has it.
_WORDS = {
    "game": "game, match, play id, match id, game label, game name, label, gm, g, spiel, partie, partida, "
    "spel, spil, partita, gra, игра",
    "rules": "rules, rule set, ruleset, rules set, rule, variant, regeln",
    "title": "title, game title",
    "version": "version, rules version, game version, draft, build, iteration, revision, rev, ver, prototype",
    "session": "session, playtest, play test, evening, night, game night, event, meetup, sitting",
    "date": "date, date played, played on, game date, day, when, timestamp, date time, datum, dato, fecha, data, "
    "дата, 日付",
    "round": "round, rd, rnd, r, pile, deal, runde, ronde, ronda, manche",
    "turn": "turn, trick, t, trn, step, auction, flip, reveal, zug, tour, turno, beurt, tur",
    "player": "player, name, player name, tester, who, bidder, person, players, members, played by, plr, spieler, "
    "joueur, jugador, speler, spiller, gracz, игрок, имя, プレイヤー, 名前, seat",
    "team": "team, side, alliance",
    "card": "prize, prize card, mana card, card turned, turned card, card flipped, flipped card, up for grabs, "
    "card drawn, card up, up card, upcard, top card, point card, table card, card revealed, revealed card, "
    "card shown, card on offer, mana, spell, lot, card, cards, turned, flipped, revealed, drawn, karte, carte, "
    "carta, kaart, kort, card value, prize value, mana value, value, face value, val, pot, item",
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
    "running total, running score, markers, vp, victory points, punkte, punkty, очки, 得点",
    "rank": "rank, place, placing, placement, finish, finishing place, pos, platz",
    "wins": "scoring, lowest wins, highest wins",
    "table": "table",
    "quantity": "quantity",
    "count": "player count, head count",
    "hours": "hours, hrs",
    "winner": "game winner, winner, winners, winning team, won by, who won, victor, champion, won, win, is winner, "
    "result, outcome, success, victory, w l, win loss, sieger, zwycięzca, победитель, 勝者",
    "minutes": "minutes, mins, min, duration, length, game length, time taken, play time, playtime, time, minuten",
    "note": "note, notes, comment, comments, remark, remarks, feedback, observation, observations, "
    "memo, notiz, kommentar",
    "bot": "bot",
    "game_id": "game id, gameid",
    "origin": "origin",
    "details": "details",
    "ignore": "id, row, line, index, seconds, secs, tie, ties, tied, wins, losses, draws, turns, rounds, "
    "games, margin, diff, difference, sum, mean, average, avg, check, checked, location, venue, year, month, "
    "week, age, began, start, end, start time, end time, thinking time, color, colour, "
    "winning bid, high bid, highest bid, top bid, pot value, pot size, turn winner, round winner, trick winner, "
    "taken by, points won, carry, carried, v, count, unnamed",
}
_ALSO = {
    "game": "title", "game_id": "game ignore", "rules": "version", "version": "rules", "session": "date",
    "player": "players results", "team": "player", "card": "bid symbols", "symbols": "choice", "bid": "bids card date",
    "wave": "next_wave round", "hand": "turn round", "score": "results", "winner": "score results", "minutes": "date",
    "finished": "date status", "unfinished": "date status", "fun": "note", "details": "note", "origin": "ignore",
    "table": "ignore", "count": "ignore",
}  # fmt: skip
"""What any word for one meaning may be for, if the cells say so."""
_ALSO_WORDS = {
    "players": "count ignore", "place": "ignore", "time": "table ignore", "seat": "seat",
    "deck": "power", "element": "symbols",
    "rank": "card", "wins": "winner", "color": "player", "colour": "player", "id": "game", "no": "game",
}  # fmt: skip
_KNOWN = {word: (meaning, rank) for meaning, words in _WORDS.items() for rank, word in enumerate(words.split(", "))}
_KNOWN |= {"no": ("ignore", 0), "deck": ("ignore", 0)}
_MENTIONED = {word: meaning for word, (meaning, _) in _KNOWN.items() if len(word) > 2} | {
    "position": "rank",
    "time": "",
}
_COUNTING = re.compile(r"\b(number|num|no|nr|nbr)$|^(no of|number of|num|the|any|other)\b")
_NUMBER = r"(\d|[a-h]|one|two|three|four|five|six)"
_SEAT = re.compile(rf"(?:(?:team|side|pair) {_NUMBER}(?: (?:player|p|name) ?\d?)?|(?:(\w+?) ?)??{_NUMBER})")
_PLACES = dict(zip(("2 nd", "3 rd", "4 th", "5 th", "6 th", "second", "third", "fourth"), "23456234", strict=True))
_RIVALS = dict.fromkeys(("opponent", "opponents", "opp", "against", "vs", "versus", "their"), "Opponent")
_RIVALS |= dict.fromkeys(("loser", "losers", "lost", "losing", "losing team", "runner up", "other players"), "Loser")
_RIVALS |= {"my": "Me", "your": "You", "our": "Me"}
_NOBODY = {"winning", "high", "highest", "low", "lowest", "top", "average", "avg", "total", "next", "new", "card"}
_NOBODY |= {"id", "no", "number", "game", "round", "turn", "who"}
_NOBODY |= {"left", "remaining", "rounds", "turns", "games", "hands"}
_UNIT = re.compile(
    r"(?i)(?<!bid )[(\[]min\w*[)\]]$|[(\[](?:pts|points|optional|[^()]*\w ?(?:[-–/,.]| to | or ) ?\w.*)$"
)

LOWEST = re.compile(
    r"\b(?:low(?:est|er)?|fewest|fewer|least)\b[\w ]{0,20}\b(?:wins?|better|best)\b|\bpenalty points|^strokes$",
    re.IGNORECASE,
)
"""A sheet's own word that the lowest score wins."""
DITTOS = frozenset({'"', "''", '""', "〃", "”", "“", "„", ",,", "^", "ditto", "same", "same as above", "do.", '-"-'})
TABLE_LABELS = frozenset(
    {"card", "cards", "prize", "prizes", "mana", "mana card", "prize card", "pot", "wave", "table", "deck"}
)


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    """A header's words, folded and with single spaces between them."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Z][a-z])", " ", header[:100])
    return " ".join(re.findall(r"[^\W_]+", folded(spaced))).replace("1 st", "1st")


@lru_cache(maxsize=4096)
def _word(header: str) -> str | None:
    """Our word in "Game no.", "Bid (1-10)" or "Time (min)". "Bid (Red)" and "Bid (2)" name a player."""
    words = plain(header)
    if header.strip() == "#" or words in ("nr", "number", "n"):
        return "no"
    forms = (words, _COUNTING.sub("", words).strip(), plain(_UNIT.sub("", header[:100])))
    return next((form for form in forms if form in _KNOWN and (form == words or words not in _RIVALS)), None)


def known(header: str) -> tuple[str, int] | None:
    """A header's likeliest meaning, and how weak a word for it this is."""
    return _KNOWN.get(_word(header) or "")


def meanings_of(header: str) -> tuple[str, ...]:
    word = _word(header)
    if not word:
        # BoardGameGeek has such columns as "player 1 color".
        return ("ignore",) if re.fullmatch(r"player \d (username|colou?r|new)", plain(header)) else ()
    first = _KNOWN[word][0]
    return first, *_ALSO.get(first, "").split(), *_ALSO_WORDS.get(word, "").split()


@lru_cache(maxsize=4096)
def seat_in(text: str) -> str | None:
    """The seat that "P2", "Team B", "Third" or "Opponent" stands for."""
    words = plain(text)
    if place := _PLACES.get(re.sub(r" place$", "", re.sub(r"(?<=\d)(?=[a-z])", " ", words))):
        return f"Place {place}"
    if not (match := _SEAT.fullmatch(words)):
        return _RIVALS.get(words)
    team, word, number = match.groups()
    if _RIVALS.get(word) in ("Opponent", "Loser") and number.isdigit():
        return f"{_RIVALS[word]} {number}"
    spaced = team or words.endswith(f" {number}") or word in ("p", "player")
    if (
        team
        or (number.isdigit() and not word)
        or (spaced and (word in ("p", "pl") or (known(word) or ("",))[0] == "player"))
    ):
        return f"Player {whole(team or number) or (team or number).upper()}"
    return None


@lru_cache(maxsize=4096)
def by_words(text: str) -> Column:
    """What a heading alone says: one of our words, a seat, or a word with somebody's name."""
    if found := known(text):
        return Column(found[0])
    if (seat := seat_in(text)) and not text.isdigit():
        return Column("player", seat)
    gaps = list(re.finditer(r"[\s_:.()\[\]/–-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)", text[:100]))
    splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    turned = [split[::-1] for split in reversed(splits) if plain(split[0]) not in ("bot", "bud")]
    for name, word in sorted(
        [*splits, *turned], key=lambda split: plain(split[1]) == "bot" or plain(split[0]) == "bid"
    ):
        name = re.sub(r"(?:['’]s?|[\s:_–-]+)$|^(?:by|of|for) ", "", name.strip())
        name = name[:-1] if name.count(")") > name.count("(") or name.count("]") > name.count("[") else name
        meaning, seat = "bid" if plain(word) in ("card", "cards") else (known(word) or ("",))[0], seat_in(name)
        if plain(name) == "winning" and meaning in ("score", "power"):
            return Column(meaning, "Winner")
        if (
            name
            and meaning in OF_A_PLAYER
            and plain(name) not in _NOBODY
            and (seat or meaning not in ("player", "team"))
        ):
            return Column(meaning, seat or " ".join(name.split()))
    return Column()


def is_clipped(header: str) -> bool:
    """Whether a heading is only the first letters of one of our words, as a name can be."""
    short = plain(header)
    return len(short) == 3 and any(word != short and word.startswith(short) for word in _KNOWN if " " not in word)


@lru_cache(maxsize=4096)
def mentioned(header: str) -> frozenset[str]:
    """The meanings of a header's single words, such as "fun" in "How much fun was it?"."""
    words = plain(header).replace("how long", "minutes").split()
    return frozenset(_MENTIONED[word] for word in words if word in _MENTIONED)
