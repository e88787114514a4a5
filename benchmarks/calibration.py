"""How often each finding is wrong when the truth is on its line, and how often an unfair deck is caught.

Bots play a pool of games under the referee, and evenings are drawn from it. Most findings sum a count over games, so
each game's count is read once, by the finding's own query, and an evening costs no query. The findings that fit
something to their games are made anew, on fewer evenings.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import comb, inf
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.answers.fairness import Fairness, judge_powers, judge_seats, powers_in, powers_of, strongest
from engine.answers.finding import Finding
from engine.answers.thresholds import Concern
from engine.core.record import Player, Record
from engine.core.referee import Outcome, Step, play_out
from engine.core.rules import Rules
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.auction_findings import obvious_bid, readable_powers
from engine.games.auction.analysis.hidden import readings
from engine.games.auction.rules.keys import AuctionRules
from engine.games.freeform.analysis.freeform_findings import judge_cards, times_played
from engine.games.register import game_of
from engine.review.compare.comparison import judged, lead_with, side_of
from engine.review.game import bid_review
from engine.review.overview.ranked_findings import every_finding
from engine.rulesets.catalogue import built_in
from engine.stats.advantage_fit import Lineups, lineups
from engine.stats.aims import Aim, Gauge
from engine.stats.intervals import Tally, wilson
from engine.store import solved
from engine.store.database import Store
from engine.store.saving import add_games
from engine.store.selection import Filter, Selection

SIZES, POOL, REVIEWED = (8, 20, 100), 2000, 100
FEWER = 5
"""What is slow to judge gets one evening in so many."""
Array = NDArray[Any]


def _readable(source: Selection) -> list[Finding]:
    return [readable_powers(source, beliefs)] if (beliefs := readings.read(source)) else []


FITTED: dict[str, Callable[[Selection], list[Finding]]] = {
    "obvious-bids": lambda source: [obvious_bid(source)],
    "readable-powers": _readable,
    "learning": lambda source: best_play.learning(source, *best_play.BIDS.tallies(source, best_play.GIVEN_UP)),
}


class Errors(NamedTuple):
    """For each evening, whether a topic was called clear. `calm` is the share that found nothing wrong."""

    clear: Array
    calm: float


def played(rules: Rules, rng: Random) -> Record:
    """Between unequal bots, in a skewed number of minutes."""
    game = game_of(rules)
    kinds = rng.sample([*game.sample_bots, "random"], rules.seats)
    steps, state = play_out(game.start(rules), [game.bot(kind) for kind in kinds], rng)
    return Record("1", tuple(map(Player, kinds)), steps, state, minutes=rng.lognormvariate(2.68, 0.25))


def made_up(rules: Rules, rng: Random) -> Record:
    """Three to five of six unequal players, with five even powers. Only the winner is written down."""
    players = rng.sample(range(6), rng.randint(3, 5))
    steps = [Step("power", 0, 0, dict(enumerate(rng.sample("ABCDE", len(players)))))]
    [winner] = rng.choices(range(len(players)), [player + 2 for player in players])
    seated = tuple(Player(f"Player {player}") for player in players)
    return Record("1", seated, steps, game_of(rules).replay(rules, steps), stated=Outcome(True, None, (winner,)))


@contextmanager
def pool(records: Sequence[Record], reviewed: int = 0) -> Iterator[Selection]:
    """The first games' reviews are dealt round the whole pool, since a review takes half a second."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "pool.duckdb")
        with store.write() as con:
            add_games(con, [replace(record, label=str(at)) for at, record in enumerate(records)])
            if reviews := [bid_review.review(record) for record in records[:reviewed]]:
                dealt = Random(1).choices(reviews, k=len(records))
                solved.keep_reviews(con, dict(enumerate(dealt, 1)))
        with store.read() as con:
            con.execute("SET threads = 1")
            source = Selection(con, Filter(records[0].rules))
            con.execute("CREATE TEMP TABLE pool AS FROM chosen")
            yield source


def terms(source: Selection, rows: str, *values: object) -> Array:
    """What each game of the pool adds to a tally."""
    found = source.query(
        f"SELECT game_id, {Tally.sql()} FROM pool LEFT JOIN ({rows}) USING (game_id) GROUP BY 1", *values
    )
    return found.sort("game_id").drop("game_id").to_numpy()


def summed(games: Array, evenings: Array) -> list[Tally]:
    return [Tally(int(played), *sums) for played, *sums in games[evenings].sum(axis=1).tolist()]


def on_line(concern: Concern, truth: float) -> list[Concern]:
    """With its line moved onto the truth. An aim with two ends is tried from both sides."""
    ends = concern.aim.ends(concern.measure)
    aims = [Aim(-inf, truth) if upper else Aim(truth, inf) for _, upper in ends]
    return [
        concern._replace(aim=aim, among=concern.among * len(ends), flattery=max(concern.flattery, 0)) for aim in aims
    ]


def errors(kinds: Sequence[Sequence[tuple[Concern, Tally]]]) -> Errors:
    """From each kind's evenings. Any kind can make a topic clear, and the one on its line may be the only bad one."""
    clear = [[concern.strength(tally) == "clear" for concern, tally in evenings] for evenings in kinds]
    calm = [np.mean([concern.ruled_out(tally) for concern, tally in evenings]) for evenings in kinds]
    return Errors(np.any(clear, axis=0), float(max(calm)))


def exactly(concern: Concern, size: int) -> tuple[float, float]:
    """The two error rates of a count of games on its own line. For rulings, as if every one were on it."""
    clear, calm, (line, _) = 0.0, 0.0, concern.line(Tally())
    for hits in range(size + 1):
        chance = comb(size, hits) * line**hits * (1 - line) ** (size - hits)
        tally = Tally.counted(hits, size)
        clear += chance * concern.among * (concern.strength(tally) == "clear")
        calm += chance * concern.ruled_out(tally)
    return clear, calm


def refitted(source: Selection, topic: str, size: int, times: int, draw: np.random.Generator) -> Errors:
    """The favourite bid's truth is the pool's. What can be read of a power depends on the games to learn from."""
    whole, seen = FITTED[topic](source), []
    for _ in range(times):
        ids = ", ".join(map(str, 1 + draw.choice(POOL, size, replace=False)))
        source.con.execute(f"CREATE OR REPLACE TEMP VIEW chosen AS FROM pool WHERE game_id IN ({ids})")
        seen += FITTED[topic](source)
    source.con.execute("CREATE OR REPLACE TEMP VIEW chosen AS FROM pool")
    tallies = [one.tally for one in (whole if topic == "obvious-bids" else seen)]
    truth = 0 if topic == "learning" else sum(tallies, Tally()).value
    return errors([[(on_line(one.concern, truth)[0], one.tally) for one in seen if one.concern]])


def _judge(topic: str, table: Lineups, rules: Rules) -> Fairness | None:
    return judge_seats(table) if topic == "seats" else judge_powers(table, rules)


def edges(topic: str, table: Lineups, rules: Rules, evenings: Array, draw: np.random.Generator) -> Errors:
    """Who went first is tossed anew, which makes it fair. "Nothing wrong" is tried on one more win in ten."""
    tossed = np.where(table.first < 0, -1, draw.integers(table.sizes))
    fair = (_judge(topic, table._replace(first=draw.permutation(tossed)).only(games), rules) for games in evenings)
    clear = np.array([bool(verdict and verdict.strength == "clear") for verdict in fair])
    holds = ((table.places if topic == "seats" else table.powers) == 0) & table.taken
    won, lost = (table.wins * holds).any(axis=1), (table.wins * ~holds).any(axis=1) & holds.any(axis=1)
    rate, edge = won.sum() / (won | lost).sum(), 0.1 + (1 / table.sizes[won | lost]).mean()
    weights = np.where(won, edge / rate, np.where(lost, (1 - edge) / (1 - rate), 1))
    tilted = draw.choice(POOL, evenings[::FEWER].shape, p=weights / weights.sum())
    kinds = table.seats if topic == "seats" else int(table.powers.max()) + 1
    unfair = (_judge(topic, table.only(games), rules) for games in tilted)
    return Errors(clear, float(np.mean([bool(verdict and verdict.ruled_out(kinds)) for verdict in unfair])))


def pairs_that_differ(source: Selection, evenings: Array) -> Array:
    """Whether Compare calls anything clear between two evenings of the same game."""
    whole = side_of(source, source.rules)
    held = "SELECT game_id, lead AS x, 1 AS n FROM seats WHERE power = ?"
    games = {lead_with(power).key: terms(source, held, power) for power in powers_in(source)}
    games |= {
        key: terms(source, one.measure.each_game(source))
        for key, one in whole.gauges.items()
        if one.measure.table and one.measure.x
    }
    tallies = {key: summed(each, evenings) for key, each in games.items()}
    sides = [
        whole._replace(gauges={key: Gauge.of(whole.gauges[key].measure, each[at]) for key, each in tallies.items()})
        for at in range(len(evenings))
    ]
    pairs = zip(sides[::2], sides[1::2], strict=False)
    return np.array([any(row.strength == "clear" for row in judged(a, b)) for a, b in pairs])


def _share(hits: Array) -> str:
    rate, low, high = wilson(hits.sum(), len(hits))
    return f"{rate:.1%} ({low:.1%} to {high:.1%})"


def fair(rules: Rules, times: int, rng: Random) -> Iterator[str]:
    """The rows of the table of error rates."""
    make, draw = played if game_of(rules).refereed else made_up, np.random.default_rng(rng.getrandbits(32))
    cells: dict[str, list[tuple[float, float]]] = defaultdict(list)
    overview, differ = [], []
    with pool([make(rules, rng) for _ in range(POOL)], REVIEWED * bid_review.solvable(rules)) as source:
        found, table = every_finding(source), lineups(source, powers_in(source), apart=True)
        sums: dict[str, list[tuple[Concern, Array]]] = defaultdict(list)
        counts = {}
        for one in found:
            if one.concern and one.tally.games and one.topic not in FITTED:
                games = terms(source, one.concern.rows, *one.concern.values)
                assert np.allclose(games.sum(axis=0)[1:3], (one.tally.x, one.tally.n)), one.topic
                sums[one.topic] += [(moved, games) for moved in on_line(one.concern, one.tally.value)]
                if one.concern.measure.share and one.tally.n == one.tally.games:
                    counts[one.topic] = one.concern
        for size in SIZES:
            evenings = draw.integers(POOL, size=(times, size))
            wrong = {
                topic: errors([[(concern, tally) for tally in summed(games, evenings)] for concern, games in kinds])
                for topic, kinds in sums.items()
            }
            wrong |= {
                one.topic: edges(one.topic, table, rules, evenings, draw)
                for one in found
                if one.topic in ("seats", "powers")
            }
            together = np.any([clear for clear, _ in wrong.values()], axis=0)
            apart = {
                one.topic: refitted(source, one.topic, size, times // FEWER, draw)
                for one in found
                if one.topic in FITTED
            }
            for clear, _ in apart.values():
                together |= np.resize(clear, times).astype(bool)
            for topic, (clear, calm) in (wrong | apart).items():
                mark = " *" * (topic in counts)
                cells[topic + mark].append(exactly(counts[topic], size) if mark else (clear.mean(), calm))
            overview.append(_share(together))
            differ.append(_share(pairs_that_differ(source, evenings)))
    for topic, rates in cells.items():
        yield f"{topic} | {' | '.join(f'{rate:.1%}' for kind in zip(*rates, strict=True) for rate in kind)}"
    yield f"any finding | {' | '.join(overview)}"
    yield f"Compare | {' | '.join(differ)}"


def unfair(times: int, rng: Random) -> Iterator[str]:
    """Mana, with fire on every one-symbol 1 and 5."""
    mana, draw = built_in()["mana"], np.random.default_rng(rng.getrandbits(32))
    assert isinstance(mana, AuctionRules)
    cards = [f"{one.value} fire" if len(one.symbols) == 1 and one.value in (1, 5) else str(one) for one in mana.deck]
    tilted = mana.changed({"name": "tilted", "cards": cards})
    with pool([played(tilted, rng) for _ in range(POOL)]) as source:
        table, fire = lineups(source, powers_of(tilted), apart=True), powers_of(tilted).index("fire")
    yield f"games that fire wins | {_share(table.wins[table.powers == fire])}"
    caught = []
    for size in SIZES:
        verdicts = (judge_powers(table.only(games), tilted) for games in draw.integers(POOL, size=(times, size)))
        favoured = [
            one and one.strength == "clear" and one.edge.code == fire and one.edge.points > 0 for one in verdicts
        ]
        caught.append(_share(np.array(favoured, bool)))
    yield f"evenings that find it | {' | '.join(caught)}"


def _with_cards(rules: Rules, rng: Random, teams: bool) -> Record:
    """Unequal players, with even roles and cards. Either they score, or two wolves win half of their games."""
    players = rng.sample(range(8), 6 if teams else rng.randint(3, 5))
    seats, seated = range(len(players)), tuple(Player(f"Player {player}") for player in players)
    roles = rng.sample("WWVVVV" if teams else "ABCDE", len(players))
    steps = [Step("power", 0, 0, dict(enumerate(roles)))]
    steps += [Step("play", 1, turn, {seat: rng.choice("pqrstuvw") for seat in seats}) for turn in (1, 2)]
    outcome = game_of(rules).judge(rules, [player + round(rng.expovariate(0.2)) for player in players])
    if teams:
        stronger = sum(player if role == "W" else -player / 2 for player, role in zip(players, roles, strict=True))
        side = "W" if rng.gauss(stronger, 6) > 0 else "V"
        outcome = Outcome(True, None, tuple(seat for seat in seats if roles[seat] == side), together=True)
    return Record("1", seated, steps, game_of(rules).replay(rules, steps), stated=outcome)


def roles_and_cards(times: int, rng: Random) -> Iterator[str]:
    """False "clear" only, by scores or by wins."""
    rules, draw = built_in()["freeform"], np.random.default_rng(rng.getrandbits(32))
    for teams in (False, True):
        with pool([_with_cards(rules, rng, teams) for _ in range(POOL)]) as source:
            tables = [lineups(source, powers_in(source), True, by_wins) for by_wins in (False, True)[teams:]]
            played = times_played(source, tables[0], list("pqrstuvw"))
        for topic in ("roles", "cards"):
            found = [
                [
                    strongest(
                        judge_cards(one, played[:, games]) if topic == "cards" else judge_powers(one, rules)
                        for one in (table.only(games) for table in tables)
                    )
                    for games in draw.integers(POOL, size=(times, size))
                ]
                for size in SIZES
            ]
            rates = (_share(np.array([bool(one and one.strength == "clear") for one in some])) for some in found)
            yield f"{topic}{', in teams' * teams} | {' | '.join(rates)}"


def main() -> None:
    tables = ["mana", "waves", "freeform", "tilted", "roles"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", nargs="*", help=f"built-in rule sets, tilted or roles; without any: {', '.join(tables)}"
    )
    parser.add_argument("--evenings", type=int, default=2000, help="of each size at each table")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.tables) - {*built_in(), "tilted", "roles"}:
        parser.error(f"there is no table called {min(unknown)}")
    if options.evenings < 2 * FEWER:
        parser.error(f"ask for at least {2 * FEWER} evenings")
    print(f'False "clear" at {SIZES} games, then false "nothing wrong". A * marks an exact figure.')
    for name in options.tables or tables:
        rng, times = Random(f"{name} {options.seed}"), options.evenings
        special = {"tilted": unfair, "roles": roles_and_cards}.get(name)
        for row in special(times // FEWER, rng) if special else fair(built_in()[name], times, rng):
            print(f"| {name} | {row} |", flush=True)


if __name__ == "__main__":
    main()
