"""Which stored game each of a file's games is, if any, and how sure that is.

Plays are never alike by chance, but results can be. So each game has a weight, and a light one counts as a stored
game only where the rest of its sheet speaks for that.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, islice, product
from typing import NamedTuple

from engine.store.ledger.entries import Entry, aligned
from engine.store.ledger.listings import Listed

TELLING, CERTAIN = 6, 12
"""Weights, in bits, that chance gives seldom and never."""
_A_DATE, _A_MISS = 5, 3
"""What a date in common adds to the weight of a sheet's games, and what a game that it lacks takes off."""
_ALIKE = 0.7
"""The share of the shorter game's plays that two versions have in common. Unrelated games share about a tenth."""
_MOST_PAIRS, _MOST_TRIED = 40_000, 20

Mend = tuple[str, str]
_KEYS: Sequence[Callable[[Entry], object]] = (
    lambda one: (one.who, one.label, one.date, one.session, one.version, one.rules, *one.setup),
    lambda one: (one.who, one.label, one.date, one.session),
    lambda one: (one.who, one.date, one.session),
    lambda one: (one.names[0], one.label, one.date),
    lambda one: (one.names[-1], one.label, one.date),
    lambda one: (one.who, one.label),
    lambda one: (one.label, one.date),
    lambda one: one.who,
    lambda one: None,
)
"""What games with the same plays or scores are paired by, the most exact first."""


class Match(NamedTuple):
    row: Listed
    sure: bool = True


def mends(old: Entry, new: Entry) -> set[Mend]:
    """The words that differ. A label, version or rule set that only one of them has is no difference."""
    named = [] if old.copied or new.copied else [(old.rules, new.rules)]
    found = {(was, now) for was, now in ((old.label, new.label), (old.version, new.version), *named) if was and now}
    found |= {(old.date or "no date", new.date or "no date"), (old.session or "none", new.session or "none")}
    found |= set(aligned(old.names, new.names).items()) if old.who != new.who else set()
    return {(was, now) for was, now in found if was.casefold() != now.casefold()}


def _values(old: Entry, new: Entry) -> int:
    """How many scores differ. Plays that are much alike count as one."""
    if old.parts == new.parts and old.who == new.who:
        return int(old.setup != new.setup and not old.played)
    if old.played != new.played:
        return 2
    ours, theirs = (dict(zip(one.names, one.parts[1:], strict=True)) for one in (old, new))
    pairs = [(old.parts[0], new.parts[0]), *((ours[a], theirs[b]) for a, b in aligned(old.names, new.names).items())]
    if not old.played or old.parts == new.parts:
        differing = sum(one != other for one, other in pairs) + abs(len(ours) - len(theirs))
        return min(differing, 1) if old.parts == new.parts else differing
    same = [a == b for one, other in pairs for a, b in zip(one.split("|"), other.split("|"), strict=False)]
    return 1 if sum(same) >= _ALIKE * len(same) else 3


class Matching:
    """`found` is by each game's place in the file. `sheets` are the lists of the uploads that it seems to continue."""

    def __init__(self, games: Mapping[int, Entry], uids: Mapping[str, int], rows: Sequence[Listed]) -> None:
        self.games, self.found, self.sheets = games, dict[int, Match](), list[list[Listed]]()
        self._claimed: dict[int, int] = {}
        for row in sorted(rows, key=lambda row: row.standing != "live"):
            if row.uid in uids:
                self._claim(uids[row.uid], row)
        self._by_id = set(self._claimed)
        # A date, or a whole game of plays, ties a game to a stored one in whatever sheet it stands.
        anchored = [row for row in rows if row.entry.date or row.entry.session or row.entry.played]
        for at, row in self._paired(anchored, exactly=True).items():
            self._claim(at, row)
        for sheet, own in groupby(rows, lambda row: row.sheet):
            if sheet:
                self._follow(list(own))
        self._suspect([row for row in rows if row.standing != "undone"])

    def _claim(self, at: int, row: Listed, sure: bool = True) -> None:
        if at not in self.found and row.game_id not in self._claimed:
            self.found[at], self._claimed[row.game_id] = Match(row, sure), at

    def _free(self, rows: Iterable[Listed]) -> tuple[list[int], list[Listed]]:
        free = (row for row in rows if row.game_id not in self._claimed)
        ordered = sorted(free, key=lambda row: (row.standing != "live", row.gone))
        return [at for at in self.games if at not in self.found], ordered

    def _paired(self, rows: Sequence[Listed], exactly: bool = False) -> dict[int, Listed]:
        """Games and rows with the same plays or scores. Each stored game answers for one game only."""
        (games, rows), pairs, taken = self._free(rows), dict[int, Listed](), set[int]()
        cores = {row.entry.core for row in rows}
        games = [at for at in games if self.games[at].core in cores] if rows else []
        for key in _KEYS[:3] if exactly else _KEYS:
            pools = defaultdict[object, deque[Listed]](deque)
            for row in (row for row in rows if row.game_id not in taken) if games else ():
                pools[row.entry.core, key(row.entry)].append(row)
            for at, game in ((at, self.games[at]) for at in games):
                for row in islice(pool := pools[game.core, key(game)], _MOST_TRIED):
                    if row.game_id not in taken and not (exactly and self._distance(at, row)):
                        pairs[at] = row
                        taken.add(row.game_id)
                        pool.remove(row)
                        break
            games = [at for at in games if at not in pairs]
        return pairs

    def _distance(self, at: int, row: Listed, usual: frozenset[Mend] = frozenset()) -> int:
        """In how many cells they differ, apart from the mends that are `usual` in this file."""
        return len(mends(row.entry, self.games[at]) - usual) + _values(row.entry, self.games[at])

    def _follow(self, rows: Sequence[Listed]) -> None:
        """Match the games of one earlier upload, if at least half of them are in this file."""
        present = [row for row in rows if not row.gone and row.game_id not in self._by_id]
        places, pairs = {row.game_id: at for at, row in enumerate(present)}, self._paired(rows)
        pairs |= {self._claimed[row.game_id]: row for row in present if row.game_id in self._claimed}
        apart = {at: self._distance(at, row) for at, row in pairs.items()}
        firm, dates = [], set[str | None]()
        for at, row in pairs.items():
            dated = row.entry.date and row.entry.date == self.games[at].date
            in_place = dated or places.get(row.game_id) == at
            if not row.gone and (not apart[at] or row.entry.weight >= TELLING or (apart[at] == 1 and in_place)):
                firm.append(at)
                dates.add(row.entry.date if dated else None)
        exact = [at for at in pairs if not apart[at]]
        weight = sum(pairs[at].entry.weight for at in firm) + _A_DATE * len(dates - {None})
        as_it_was = 2 * len(set(exact) & set(firm)) >= len(present)
        scored = all(pairs[at].entry.parts[-1] != "won" for at in exact)
        weight += (CERTAIN if scored else TELLING) if as_it_was else -_A_MISS * (len(present) - len(firm))
        if not firm or 2 * len(firm) < len(present) or weight < _A_MISS:
            whole = len(exact) == len(self.games)
            for at in (at for at in exact if whole or pairs[at].entry.weight >= TELLING):
                self._claim(at, pairs[at], whole and pairs[at].entry.weight >= TELLING)
            return
        self.sheets.append([row for row in rows if row.game_id not in self._by_id])
        made = Counter(mend for at in firm if apart[at] for mend in mends(pairs[at].entry, self.games[at]))
        usual, sure = frozenset(mend for mend in made if made[mend] > 1), weight >= CERTAIN
        for at, row in pairs.items():
            left = apart[at] and self._distance(at, row, usual)
            if not left or row.entry.weight >= TELLING:
                self._claim(at, row, not apart[at] or (sure and (left < 3 or row.entry.weight >= CERTAIN)))
        self._near(rows, places, usual, sure)

    def _near(self, rows: Sequence[Listed], places: Mapping[int, int], usual: frozenset[Mend], sure: bool) -> None:
        """Match the games that take the place of one that is gone, and differ from it in few cells."""
        games, rows = self._free(row for row in rows if not row.gone or row.entry.weight >= TELLING)
        labelled = {row.entry.label: [row] for row in rows}
        pairs: Iterable[tuple[int, Listed]] = product(games, rows)
        if len(games) * len(rows) > _MOST_PAIRS:
            pairs = [(at, row) for at in games for row in labelled.get(self.games[at].label or "?", ())]
        before = {at: places.get(match.row.game_id) for at, match in self.found.items()}
        options = []
        for at, row in pairs:
            old, new, place = row.entry, self.games[at], places.get(row.game_id, -9)
            beside = before.get(at - 1) == place - 1 or before.get(at + 1) == place + 1
            in_place = old.label == new.label if old.label and new.label else beside
            in_place |= bool(old.date) and (old.date, old.who, old.parts) == (new.date, new.who, new.parts)
            distance, values, telling = self._distance(at, row, usual), _values(old, new), old.weight >= TELLING
            if distance < 2 or (distance == 2 and (in_place or (telling and values < 2))):
                same_day = old.date == new.date and (values < 2 or bool(old.date and new.label))
                clear = (telling or in_place) if distance == 1 else not distance or (in_place and same_day)
                clear = (clear or (new.played and values == 1 and telling)) and new.played >= old.played
                options.append((distance, not in_place, at, row.game_id, row, sure and clear))
        ties = Counter((distance, elsewhere, game_id) for distance, elsewhere, _, game_id, *_ in options)
        for distance, elsewhere, at, game_id, row, clear in sorted(options):
            self._claim(at, row, clear and (not distance or ties[distance, elsewhere, game_id] == 1))

    def _suspect(self, rows: Sequence[Listed]) -> None:
        """Outside a sheet that is continued, a game is asked about only if much speaks for a correction."""
        for at, row in self._paired([row for row in rows if row.entry.played and row.entry.weight >= CERTAIN]).items():
            if self._distance(at, row) < 3 or row.entry.label == self.games[at].label:
                self._claim(at, row, False)
        (games, rows), headed = self._free(rows), defaultdict(list)
        for row in rows:
            headed[row.entry.heading].append(row)
        for at, new in ((at, self.games[at]) for at in games if headed):
            for row in headed[new.heading][:_MOST_TRIED]:
                old, dated = row.entry, bool(new.date or new.session)
                near = self._distance(at, row) == 1 and old.weight >= TELLING and (dated or new.played)
                if near or (dated and new.label and not (old.played and new.played) and not mends(old, new)):
                    self._claim(at, row, False)
