"""Columns that hold a hand of bids each, beside one that holds the prizes, whatever their headings."""

from collections.abc import Iterator, Sequence

from engine.sheets import owners
from engine.sheets.columns.evidence import Evidence
from engine.sheets.columns.meanings import Column, Guess, are_plays, placed
from engine.sheets.columns.vocabulary import is_clipped, plain
from engine.table.spelling import suit

_NEVER_BIDS = ("game", "game_id", "round", "turn", "card", "wave", "bids")
_OF_A_GAME = ("date", "minutes", "version", "session")
_PLAIN_WORDS = ("card", "cards", "prize", "mana")


def guesses(seen: Evidence, columns: Sequence[Column]) -> list[Guess]:
    """The readings of a table with a row for each turn, the likeliest first. None if it holds no plays."""
    found = []
    for prized in _with_a_prize(seen, list(columns)):
        for seated in _with_bidders(seen, prized):
            players = [column.owner for column in seated if column.meaning == "bid" and column.owner]
            if len(players) > 1:
                doubt = owners.attach(seen, seated, players)
                owners.find_names(seen, seated, players)
                found += [Guess(tuple(counted), doubt) for counted in with_counters(seen, seated)]
    return list(dict.fromkeys(found))


def _hands(seen: Evidence, columns: Sequence[Column], slips: int = 1) -> list[int]:
    """What holds for a whole game cannot change with every card that is turned, so beside cards it is a hand too."""
    return [
        at
        for at, column in enumerate(columns)
        if column.meaning not in _NEVER_BIDS
        and (column.meaning not in _OF_A_GAME or (placed(columns, "card") and seen.are_numbers(at)))
        and (column.meaning in ("bid", "score") or not column.owner)
        and seen.header[at]
        and seen.is_hand(at, slips)
    ]


def _is_somebody(seen: Evidence, columns: Sequence[Column], at: int) -> bool:
    """Whether the rest of the table speaks of a heading as of a player."""
    name = seen.header[at]
    return (
        bool(columns[at].owner)
        or any(column.owner.casefold() == name.casefold() for column in columns)
        or any(other != at and seen.holds(other, name) for other in placed(columns, "winner", "first"))
        or any(seen.names(other, name) and seen.are("power", other) for other in seen.free(columns))
    )


def _with_a_prize(seen: Evidence, columns: list[Column]) -> Iterator[list[Column]]:
    """Prizes that are bare numbers look like one more hand, so only a heading or the referee can tell them."""
    hands = [at for at in _hands(seen, columns) if not seen.counts(at)]
    for at in placed(columns, "card"):
        heading = seen.header[at]
        weak = " " not in plain(heading) and plain(heading) not in _PLAIN_WORDS
        rivals = any(other < at or _speaks_of_cards(seen, other) for other in hands)
        if weak and seen.is_hand(at) and (rivals or (is_clipped(heading) and len(hands) > 1)):
            columns[at], hands = Column(), sorted([at, *hands])
    if placed(columns, "card", "wave"):
        yield columns
        return
    labels = [at for at in placed(columns, "game", "game_id") if seen.mentions(at, "game")]
    if Column("turn") not in columns and any(len(set(seen.values[at][:3])) > 1 for at in labels):
        return
    piles = [at for at in hands if not _is_somebody(seen, columns, at) and len(hands) > 2]
    if seen.hints.unrefereed:
        piles = [at for at in seen.free(columns) if Column("turn") in columns and _is_a_pile(seen, columns, at)][:1]
    for at in [at for at in piles if _speaks_of_cards(seen, at)] or piles:
        yield [Column("card") if index == at else column for index, column in enumerate(columns)]
    by_turn = Column("turn") in columns or len(placed(columns, "bid")) > 1
    if not piles and (
        by_turn or (len(hands) > 1 and any((seen.steps(at) or [])[:4] == [1] * 4 for at in placed(columns, "round")))
    ):
        yield columns


def _is_a_pile(seen: Evidence, columns: Sequence[Column], at: int) -> bool:
    """With no referee, text beside several columns of numbers."""
    return not seen.are_numbers(at) and sum(map(seen.are_numbers, [*seen.free(columns), *placed(columns, "bid")])) > 1


def _speaks_of_cards(seen: Evidence, at: int) -> bool:
    words = plain(seen.header[at]).split()
    return any(word in _PLAIN_WORDS or (len(word) > 3 and suit(word)) for word in words) or (
        len(words) > 1 and seen.mentions(at, "card")
    )


def _with_bidders(seen: Evidence, columns: list[Column]) -> Iterator[list[Column]]:
    """Cells that are plainly a hand are a player's under any heading, and cells that are plainly none are not."""
    prize = min(placed(columns, "card", "wave"), default=len(columns))
    headed = [at for at in placed(columns, "bid") if columns[at].owner]
    fits = (lambda at: seen.values[at]) if seen.hints.unrefereed else (lambda at: are_plays(seen.values[at]))
    bare = [at for at in seen.free(columns) if fits(at) and not seen.are("power", at)]
    if seen.hints.unrefereed and any(map(seen.are_numbers, [*headed, *bare])):
        bare = [at for at in bare if seen.are_numbers(at)]
    if len(headed) > 1:
        bare = [at for at in bare if _is_somebody(seen, columns, at)]
    others = [at for at in _hands(seen, columns, 2) if at not in (*headed, *bare) and not seen.counts(at)]
    others = [at for at in others if not columns[at].owner or (columns[at].meaning == "score" and not headed + bare)]
    others += [at for at in placed(columns, "bid") if at not in (*headed, *others) and are_plays(seen.values[at])]
    if len(headed + bare) > 1:
        others = [at for at in others if not seen.follows_from(at, headed + bare) and not _copies(seen, at, prize)]
    plain_hands = [at for at in others if seen.is_hand(at, 0) or _is_somebody(seen, columns, at)]
    sure = sorted([*headed, *bare, *(plain_hands if len(headed + bare) > 1 else others)])
    counters = [
        at for at in bare if len(seen.values[at]) > 2 and seen.steps(at) and not _is_somebody(seen, columns, at)
    ]
    odd = [
        at for at in bare if at not in counters and _is_no_hand(seen, at, sure) and not _is_somebody(seen, columns, at)
    ]
    if len(sure) - len(counters) - len(odd) < 2:
        counters, odd = counters if len(sure) - len(counters) > 1 else [], []
    sure = [at for at in sure if not (at in counters and (at < prize or not seen.counts(at)))]
    fewest = [at for at in sure if at not in (*counters, *odd)]
    for bidders in (fewest, sure, sorted({*sure, *others})):
        names = owners.without_common_words([seen.header[at] for at in bidders])
        seated = [Column() if column == Column("bid") else column for column in columns]
        for at, name in zip(bidders, names, strict=True):
            seated[at] = Column("bid", columns[at].owner or name)
        yield seated


def _copies(seen: Evidence, at: int, prize: int) -> bool:
    """As the pot does, or the points that were won."""
    same = sum((row[prize:][:1] and row[at] == row[prize]) or 0 for row in seen.sample if row[at])
    return 2 * same > len(seen.values[at])


def _is_no_hand(seen: Evidence, at: int, bidders: Sequence[int]) -> bool:
    hands = [other for other in bidders if other != at and seen.is_hand(other)]
    largest = max((number for other in hands for number in seen.numbers(other)), default=0)
    too_large = sum(number > max(largest, 15) for number in seen.numbers(at)) > 2
    return len(hands) > 1 and len(seen.values[at]) > 4 and (too_large or (seen.repeats(at) or 0) > 2)


def with_counters(seen: Evidence, columns: list[Column]) -> Iterator[list[Column]]:
    """Of the columns that count, the quickest counts turns and the slowest games."""
    steps = {at: found for at in seen.free(columns) if (found := seen.steps(at)) and len(seen.sample) > 4}

    def pace(at: int) -> float:
        return sum(map(bool, steps[at])) / len(seen.sample) + 1e-6 * at

    slow = sorted(steps, key=pace)
    if slow and pace(slow[-1]) > (0.2 if Column("player") in columns else 0.7) and Column("turn") not in columns:
        columns[slow.pop()] = Column("turn")
    lacking = [meaning for meaning in ("game", "round") if Column(meaning) not in columns]
    slow = [at for at in slow if pace(at) < 0.35]
    for meanings in [lacking] if len(slow) != 1 else [[meaning] for meaning in lacking] or [[]]:
        given = dict(zip(slow, meanings, strict=False))
        yield [Column(given[at]) if at in given else column for at, column in enumerate(columns)]
