"""What each column of a table means, from its header and the cells below it."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.sheets import owners, plays, scoreboards, unnamed, whole_game
from engine.sheets.columns import shared_cells
from engine.sheets.columns.evidence import Evidence
from engine.sheets.columns.meanings import WINNER, Column, Guess, are_plays, layout, mostly, placed
from engine.sheets.columns.vocabulary import OF_A_PLAYER, TABLE_LABELS, known, plain
from engine.sheets.hints import Hints
from engine.table.spelling import folded, whole

_SEAT = re.compile(r"(?:player|p|pl|name|seat|team|spieler) ?(\d|[a-h]|one|two|three|four|five|six)|(\d)")
_TURN = re.compile(r"(?:(?:round|rd|r) ?(\d\d?) )?(?:(?:turn|trick|t|bid|card) ?)?(\d{1,3})(?: 0)?")
_WHOLE_CARD = re.compile(r"\d.*[^\d.,]|[^\d.,].*\d|^(?:high|low)|(?:stop|pass|prevent|draw)$", re.IGNORECASE)
_WHOLE_DATE = re.compile(r"\d[-/.]\d+[-/.]\d| 20\d\d")
_SIGNED = re.compile(r"^[-−+]?\d+([.,]\d+)?$")
_RIVALS = {"opponent": "Opponent", "opp": "Opponent", "against": "Opponent"}
_RIVALS |= dict.fromkeys(("loser", "lost", "runner up"), "Loser")
_NOBODY = {"winning", "high", "highest", "low", "lowest", "top", "average", "avg", "total", "next", "new", "card"}
_NOBODY |= {"id", "no", "number", "game", "round", "turn", "who"}


def read_header(header: Sequence[str], sample: Sequence[Sequence[str]]) -> list[Column]:
    """The likeliest meanings. `sample` is the first rows below the header, each as wide as it."""
    return list(guesses(header, sample, Hints())[0].columns)


def guesses(header: Sequence[str], sample: Sequence[Sequence[str]], hints: Hints) -> list[Guess]:
    """Every reading that the headings and the cells allow, the likeliest first."""
    seen = Evidence(header, sample, hints)
    found = [_as_headed(header, guess) for guess in _read(seen)]
    # Whatever stands beyond an empty column may be a table of its own, such as a tally of wins.
    for gap in [at for at in range(3, len(header)) if not header[at] and not seen.values[at]][:1]:
        left, rest = _read(Evidence(header[:gap], sample, hints)), (Column(),) * (len(header) - gap)
        kind = layout(left[0].columns)
        if kind and (header[gap + 1 :][:1] == header[:1] or layout(found[0].columns) != kind or found[0].doubt):
            return [_as_headed(header, guess._replace(columns=guess.columns + rest)) for guess in left]
    return found


def _as_headed(header: Sequence[str], guess: Guess) -> Guess:
    """Over bids or scores, "P1" is that player's name."""
    names = {c.owner: text for text, c in zip(header, guess.columns, strict=True) if c.meaning in ("bid", "score")}
    names = {seat: text for seat, text in names.items() if seat == _seat(text)}
    return guess._replace(columns=tuple(c._replace(owner=names.get(c.owner, c.owner)) for c in guess.columns))


def _read(seen: Evidence) -> list[Guess]:
    header, values = seen.header, seen.values
    columns = [by_words(text) for text in header]
    for at, column in enumerate(columns):
        # In "Secret Victor" the name is the word that we know, and the cells say what the other one means.
        if column.owner and column.meaning not in ("power", "player", "choice", "note") and seen.are("power", at):
            columns[at] = Column()
    if across := _turns_across(header, columns, values):
        columns = across
    else:
        _find_seats(header, columns, values)
    _settle_by_values(header, columns, values)
    whole_game.find(seen, columns)
    _settle_rivals(header, columns, values)
    unnamed.guess(seen, columns)
    _drop_highest_bid(columns, values)
    shared_cells.find(header, columns, values)
    if shared_cells.BIDS in columns:
        owners.shared(columns, ("note", "winner"))
        return [Guess(tuple(counted)) for counted in plays.with_counters(seen, columns)]
    if Column("player") in columns and (across or _holds_plays(seen, columns)):
        owners.shared(
            columns, [meaning for meaning in OF_A_PLAYER[1:] if meaning != "bid" or not placed(columns, "card")]
        )
        columns = [Column() if column.owner and column.meaning != "symbols" else column for column in columns]
        return [Guess(tuple(counted)) for counted in ([columns] if across else plays.with_counters(seen, columns))]
    if _heads_a_header(seen):
        return [Guess(tuple(Column() if column.meaning in ("bid", "score") else column for column in columns))]
    found = plays.guesses(seen, columns) if Column("player") not in columns else []
    cards = [at for at in placed(columns, "card", "wave") if seen.are("card", at) or plain(header[at]) in TABLE_LABELS]
    found = found or ([] if cards and not placed(columns, "score") else scoreboards.guesses(seen, columns))
    return found or [
        Guess(tuple(Column() if layout([*columns]) and column.meaning != "player" else column for column in columns))
    ]


def _holds_plays(seen: Evidence, columns: Sequence[Column]) -> bool:
    """Whether a table with a column of names is a log. In a list of results, nobody comes twice in one game."""
    if not placed(columns, "card", "bid"):
        return False
    if Column("turn") in columns or not placed(columns, "score", "winner") or len(placed(columns, "card", "bid")) > 1:
        return True
    whose = placed(columns, "player", "game", "game_id", "date")
    return len({tuple(row[at] for at in whose) for row in seen.sample}) < len(seen.sample)


def _heads_a_header(seen: Evidence) -> bool:
    """Whether the first row below is words alone, over rows of numbers: then this row is a title."""
    digits = [sum(any(map(str.isdigit, cell)) for cell in row) for row in seen.sample[:3]]
    words = sum(cell.isalpha() and len(cell) > 2 for row in seen.sample[:1] for cell in row)
    return len(digits) > 1 and digits[0] == 0 and digits[1] > 2 and words > 2 and not any(map(known, seen.header))


def _counts(values: Sequence[str]) -> bool:
    """Whether cells begin as games, rounds and turns do."""
    return values[0] == "1" and all(text in ("1", "2", "3") for text in values[:3])


def _seat(text: str) -> str | None:
    match = _SEAT.fullmatch(plain(text))
    if not match:
        return _RIVALS.get(plain(text))
    seat = match[1] or match[2]
    return f"Player {whole(seat) or seat.upper()}"


def by_words(text: str) -> Column:
    if found := known(text):
        return Column(found[0])
    if _seat(text) and not text.isdigit():
        return Column("player", _seat(text) or "")
    gaps = list(re.finditer(r"[\s_:.()\[\]/–-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)", text[:100]))
    splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    for name, word in [*splits, *(split[::-1] for split in reversed(splits))]:
        name = re.sub(r"(?:['’]s?|[\s:_–-]+)$|^(?:by|of|for) ", "", name.strip())
        name = name[:-1] if name.count(")") > name.count("(") or name.count("]") > name.count("[") else name
        meaning = (known(word) or ("",))[0]
        meaning = "bid" if meaning == "card" and plain(word) in ("card", "cards") else meaning
        if name and meaning in OF_A_PLAYER and plain(name) not in _NOBODY and (meaning != "player" or _seat(name)):
            return Column(meaning, _seat(name) or " ".join(name.split()))
    return Column()


def _turns_across(header: Sequence[str], columns: Sequence[Column], values: Sequence[Sequence[str]]) -> list[Column]:
    """The columns, if some are headed 1, 2, 3 and so on and another says whose row each is; else none."""
    matches = {at: match for at, text in enumerate(header) if (match := _TURN.fullmatch(plain(text)))}
    numbers = [int(match[2]) for match in matches.values()]
    if len(numbers) < 3 or numbers[0] > 1 or numbers[1:3] != [numbers[0] + 1, numbers[0] + 2]:
        return []
    labelled = [at for at in range(len(header)) if at not in matches and TABLE_LABELS & set(map(plain, values[at]))]
    labelled = labelled or [at for at in range(len(header)) if at not in matches and _names_the_table(values[at])]
    labelled = labelled or [at for at, column in enumerate(columns) if column == Column("player") and len(numbers) > 4]
    if not labelled:
        return []
    across = [Column() if column.meaning in ("player", "turn") else column for column in columns]
    across[labelled[0]] = Column("player")
    passes = Counter[int]()
    for at, match in matches.items():
        passes[int(match[2])] += 1
        again = passes[int(match[2])] if numbers.count(numbers[1]) > 1 else None
        across[at] = Column("bid", "", int(match[2]), int(match[1]) if match[1] else again)
    return across


def _names_the_table(values: Sequence[str]) -> bool:
    return any((known(text) or ("",))[0] in ("card", "wave") for text in values)


def _find_seats(header: Sequence[str], columns: list[Column], values: Sequence[Sequence[str]]) -> None:
    """A power, bid or score that stands once for each player belongs to the player's column beside it."""
    shared = Counter(column.meaning for column in columns if not column.owner)
    owners = {column.owner for column in columns}
    if "Loser" in owners and shared["winner"]:
        at = columns.index(Column("winner"))
        columns[at] = WINNER
    rival = "Opponent" in owners and {"score", "bid"} & {c.meaning for c in columns if c.owner == "Opponent"}
    twice = [at for at, column in enumerate(columns) if column == Column("player")]
    if (len(twice) > 1 and len({plain(header[at]) for at in twice}) == 1) or (rival and not shared["card"]):
        for number, at in enumerate(twice, 1):
            columns[at] = Column("player", f"Player {number}")
    headed = Counter(plain(text) for text in header)
    owner, order = "", list(enumerate(columns))
    repeated = [at for at, column in order if column.meaning in OF_A_PLAYER[1:] and headed[plain(header[at])] > 1]
    if repeated and not any(column.owner for column in columns[: repeated[0]]):
        order = order[::-1] if any(column.owner for column in columns[repeated[-1] :]) else order
    for at, column in order:
        if column.owner or (column == Column() and header[at] and not known(header[at])):
            owner = column.owner or (header[at] if are_plays(values[at]) or mostly(values[at]) else owner)
        elif column.meaning in OF_A_PLAYER[1:] and (headed[plain(header[at])] > 1 or (rival and owner == "Player 1")):
            later = [other.owner for other in columns[at:] if other.owner]
            # Scores may stand between the names, as in football.
            taken = column._replace(owner=owner) in columns and later
            columns[at] = column._replace(owner=later[0] if taken else owner)
        elif plain(header[at]) == "card" and headed["card"] > 1 and owner:
            columns[at] = Column("bid", owner)
    spellings = {folded(column.owner): column.owner for column in reversed(columns)}
    spellings |= {name[-1]: owner for name, owner in spellings.items() if re.fullmatch("player [a-h]", name)}
    columns[:] = [column._replace(owner=spellings[folded(column.owner)]) for column in columns]


def _settle_by_values(header: Sequence[str], columns: list[Column], values: Sequence[Sequence[str]]) -> None:
    """Some words mean different things in different sheets."""
    present = {column.meaning for column in columns if not column.owner}
    cards = next((values[at] for at, column in enumerate(columns) if column == Column("card")), [])
    for at, column in enumerate(columns):
        word, below, meaning = plain(header[at]), values[at], column.meaning
        if meaning == "player" and column.owner:
            if Column("bid", column.owner) not in columns and are_plays(below) and present & {"card", "wave"}:
                meaning = "bid"
            elif mostly(below, _SIGNED) and not {Column("score", column.owner), Column("bid", column.owner)} & set(
                columns
            ):
                meaning = "score"
        elif meaning == "winner" and column.owner and any(whole(text) not in (None, 0, 1) for text in below):
            columns[at] = Column()
            continue
        elif column.owner or column.turn is not None:
            continue
        elif word == "seat" and columns.count(Column("player")) > 1 and mostly(below):
            meaning = "seat"
        elif word == "deck" and not present & {"card", "wave", "power"} and not mostly(below):
            meaning = "power"
        elif meaning == "bid" and not present & {"card", "wave"} and below and not mostly(below):
            meaning = "bid" if mostly(below, _WHOLE_DATE) else "card"
        elif meaning == "hand" and mostly(below):
            meaning = "round" if "turn" in present else "turn"
        elif word == "wave" and "round" not in present and below and set(below) <= {"1", "2", "3"}:
            meaning = "round"
        elif meaning == "symbols" and mostly(cards, _WHOLE_CARD):
            meaning = "choice" if word == "suit" and 3 * len(below) < len(cards) else "ignore"
        elif meaning == "game_id" and not present & {"game", "title"}:
            meaning = "game"
        elif meaning in ("details", "origin") and "game_id" not in present:
            meaning = "note" if meaning == "details" else "ignore"
        elif word == "time" and any(":" in text or "m" in text.lower()[-2:] for text in below):
            meaning = "ignore"
        elif (
            (meaning == "bot" or len(word) == 1) and "player" not in present and are_plays(below) and not _counts(below)
        ):
            # A player may be called Bot, or go by an initial.
            columns[at] = Column("bid" if present & {"card", "wave"} else "score", header[at])
            continue
        elif meaning == "ignore" and known(header[at]) and word in ("", "no", "nr", "number", "id"):
            counts_games = len(set(below[:6])) == 1 or not present & {"card", "wave"}
            meaning = "game" if counts_games and "game" not in present else "ignore"
        columns[at] = column._replace(meaning=meaning)


def _settle_rivals(header: Sequence[str], columns: list[Column], values: Sequence[Sequence[str]]) -> None:
    """Of several columns with one meaning, the best-named keeps it."""
    taken: dict[Column, int] = {}
    for at in sorted(range(len(columns)), key=lambda at: (not values[at], (known(header[at]) or ("", 0))[1])):
        column = columns[at]
        twins = column.meaning in ("score", "power") and header[taken.get(column, at)] == header[at]
        if twins and column in taken:
            continue
        if column.meaning not in ("ignore", "symbols", "note") and taken.setdefault(column, at) != at:
            columns[at] = Column()
            if column == Column("wave"):
                columns[at] = Column("next_wave")
            if column != Column("card"):
                continue
            best, no_bids = values[taken[column]], not any(other.meaning == "bid" for other in columns)
            if mostly(best, re.compile(r"^\D*$")) and mostly(values[at]) and not are_plays(best):
                columns[taken[column]], columns[at] = Column("symbols"), column
            elif no_bids and Column("player") in columns and are_plays(values[at]):
                columns[at] = Column("bid")


def _drop_highest_bid(columns: list[Column], values: Sequence[Sequence[str]]) -> None:
    """The column "Max bid" is a player's, unless it only repeats the highest of the others."""
    bids = {at: [whole(text) or 0 for text in values[at][:5]] for at, c in enumerate(columns) if c.meaning == "bid"}
    for at, own in bids.items():
        others = [other for index, other in bids.items() if index != at]
        if columns[at].owner.casefold() == "max" and len(others) > 1 and own == list(map(max, *others)):
            columns[at] = Column()
