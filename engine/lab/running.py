"""Playing matches on every core, in seeded chunks that are added up in order.

A chunk's size and seed follow from the match alone, so the number of cores cannot change a result.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import count as counting
from itertools import cycle, islice
from typing import NamedTuple

import loky

from engine.core.choosing import LEARNER, TABLE_BOT, Weights
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.compiling import compiler_missing
from engine.games.register import game_of, simulator_of
from engine.lab.chunks import chunk_size, counted, kernel_games, play_chunk
from engine.lab.learning.players import seated, why_no_learner
from engine.lab.watching import PULSE, Watch, loaded, unwatched
from engine.stats.simulation import Match, Totals

MOST_GAMES = 10**10
PLENTY = 200_000
"""Games for each line-up that pin a rate down to a fifth of a percentage point."""
SECONDS = 9.0
"""How long bots play to answer a question, so that the answer is there in ten."""
_IDLE = 10
"""Seconds after which a worker with nothing to do ends, even if its parent was killed."""


class _Player(NamedTuple):
    """What plays one match's chunks, from a stream and a number of games."""

    play: Callable[[str, int], Totals]
    chunk: int


def cores() -> int:
    return int(loky.cpu_count())


def slow_bots(matches: Sequence[Match]) -> list[str]:
    """What each slow bot in these matches says of itself. It may play otherwise than its name suggests."""
    slow = (
        (match.rules, bot) for match in matches for bot in match.bots if bot in simulator_of(match.rules).slow_bots()
    )
    return list(dict.fromkeys(f"{bot}: {game_of(rules).bot(bot).description}" for rules, bot in slow))


def with_learner(rules: Rules, bots: Sequence[str]) -> list[str]:
    """It confirms every comparison, wherever it can play."""
    return [*bots, *[LEARNER] * (not why_no_learner(rules))]


def why_slow(match: Match) -> str:
    """Why a match falls back to the plain referee, if it does."""
    simulator = simulator_of(match.rules)
    if simulator.has_kernel(match):
        return ""
    slowly = "so the bots play on the plain referee, hundreds of times more slowly."
    if compiler_missing():
        return f"The compiler, Numba, is not installed, {slowly}"
    if slow := set(simulator.slow_bots()) & set(match.bots):
        return f"The fast simulator has no {min(slow)} bot, {slowly}"
    return f"The fast simulator cannot play these rules, {slowly} {simulator.obstacle(match.rules)}"


def check_match(match: Match) -> None:
    rules = match.rules
    for name in set(match.bots) - {LEARNER}:
        game_of(rules).bot(name)
    if TABLE_BOT in match.bots and not match.weights:
        raise FacedownError("The table bot learns from people's moves, and has none to go by. Choose another bot.")
    if len(match.bots) != rules.seats:
        example = ",".join(islice(cycle(match.bots), rules.seats))
        raise FacedownError(f"{rules.name} seats {rules.seats} players. Name one bot for each seat, such as {example}.")


@dataclass(frozen=True)
class Bench:
    """Plays `games` of each match, or with `seconds` as many of them as fit in that time.

    `weights` are for the table bot in a match that has none of its own. The learner starts from what it knows of
    `parent` in the rule sets changed from it.
    """

    games: int
    seed: int = 1
    seconds: float | None = None
    threads: int | None = None
    watch: Watch = unwatched
    weights: Weights = ()
    parent: Rules | None = None

    def ready(self, match: Match) -> Match:
        """With the table bot's weights, and the learner trained."""
        check_match(match := match.like(match.weights or self.weights))
        return seated(match, self.seed, self.parent, self.watch)

    def play(self, matches: Sequence[Match]) -> list[Totals]:
        """The totals of each match. One that is asked for twice is played once."""
        return deque(self.playing(matches), 1)[0]

    def playing(self, matches: Sequence[Match]) -> Iterator[list[Totals]]:
        """The totals so far, a few times a second and at the end."""
        if not 1 <= self.games <= MOST_GAMES:
            raise FacedownError(f"Ask for 1 to {MOST_GAMES:,} games, not {self.games:,}.")
        places: dict[Match, int] = {}
        asked = [places.setdefault(self.ready(match), len(places)) for match in matches]
        run = _BenchRun(self, list(places))
        try:
            yield from ([totals[at] for at in asked] for totals in run.totals())
        except BrokenExecutor:
            raise FacedownError(
                "A process that was playing the games could not start, or ended early. "
                "Close other programs to free some memory, and try again."
            ) from None
        finally:
            run.pool.shutdown(wait=False, cancel_futures=True)
            if run.workers:
                run.workers.shutdown(kill_workers=True)


class _BenchRun:
    def __init__(self, bench: Bench, matches: Sequence[Match]) -> None:
        self.bench, self.matches, self.threads = bench, matches, bench.threads or cores()
        self.pool = ThreadPoolExecutor(self.threads, "lab")
        self.workers: loky.ProcessPoolExecutor | None = None
        self.wanted = [min(bench.games, match.most or bench.games) for match in matches]

    def totals(self) -> Iterator[list[Totals]]:
        players = loaded(self.pool.submit(lambda: [*map(self._player, self.matches)]), self.bench.watch)
        self.began = told = time.monotonic()
        totals, chunks = [Totals() for _ in players], self._chunks(players)
        under_way = deque(islice(chunks, 2 * self.threads))
        while under_way:
            if under_way[0][1].done() or wait([under_way[0][1]], PULSE).done:
                at, future = under_way.popleft()
                totals[at] += future.result()
                under_way.extend(islice(chunks, 1))
            if time.monotonic() - told >= PULSE:
                told, games = time.monotonic(), sum(one.games for one in totals)
                yield totals
                share = min(max(games / sum(self.wanted), self._share_of_time()), 1)
                self.bench.watch(share, f"The bots have played {count(games, 'game')}")
        yield totals

    def _player(self, match: Match) -> _Player:
        size = chunk_size(match)
        if kernel := simulator_of(match.rules).kernel(match):
            if match.observe is None:
                return _Player(kernel.play, kernel.chunk)
            return _Player(lambda *chunk: counted(match, kernel_games(match, kernel, *chunk)), size)
        if self.threads == 1 or self.bench.games * len(self.matches) <= 4 * size:
            return _Player(partial(play_chunk, match), size)
        # Unlike the standard library's, these do not start by running the main script, which here is the dashboard.
        workers = self.workers = self.workers or loky.ProcessPoolExecutor(self.threads, timeout=_IDLE)
        return _Player(lambda *chunk: workers.submit(play_chunk, match, *chunk).result(), size)

    def _chunks(self, players: Sequence[_Player]) -> Iterator[tuple[int, Future[Totals]]]:
        """Start a chunk of each match in turn. Against the clock, no lap starts that would end late."""
        for lap in counting():
            due = [at for at, player in enumerate(players) if lap * player.chunk < self.wanted[at]]
            if not due or (lap and self._share_of_time() * (lap + 1) / lap > 1):
                return
            for at in due:
                play, size = players[at]
                stream = self.matches[at].stream(self.bench.seed, lap)
                yield at, self.pool.submit(play, stream, min(size, self.wanted[at] - lap * size))

    def _share_of_time(self) -> float:
        return 0 if self.bench.seconds is None else (time.monotonic() - self.began) / self.bench.seconds
