"""Do roles and cards go with winning, or with a higher score?

Players who are against each other are compared within their games, allowing for who they are. Tables that win or lose
together are compared with the tables that did not have the role or the card.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from engine.answers import fairness
from engine.answers.fairness import HINT, Fairness
from engine.answers.finding import Finding, Strength, examples
from engine.answers.views import WON
from engine.core.words import count, number
from engine.games.freeform.rules.keys import FreeformRules
from engine.stats import measures, rates
from engine.stats.advantage_fit import Lineups, edges, lineups
from engine.stats.aims import Gauge
from engine.stats.intervals import Tally
from engine.stats.movement import did_it_move
from engine.stats.source import Source

MOST_CARDS = 15
RISK = 0.005
"""How often luck alone may make a card clear by wins, and again by scores. The same holds for tables together."""
_SCORE = rates.mean("Score", "game", signed=True)
_ROLES = "(SELECT game_id, seat, power AS name FROM chosen_seats WHERE power IS NOT NULL)"
_CARDS = f"(SELECT game_id, seat, card AS name FROM {rates.chosen_rows('freeform_cards')})"
_NO_PROOF = "A card may be played because its player is ahead, so this is no proof that it helps."
TIES = measures.TIES._replace(
    n="bid_turns", meaning="the share of turns whose highest bid was shared", line=(0, 0.25), table="freeform_games"
)


def entries(rules: FreeformRules) -> dict[str, measures.Measure]:
    return measures.fitted(TIES.table, TIES, measures.POWER_GAP)


def _commonest(source: Source, rows: str) -> list[str]:
    return list(
        source.query(f"SELECT name FROM {rows} GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {MOST_CARDS}")["name"]
    )


def _goes_with(name: str, good: bool, by_wins: bool) -> str:
    outcomes = ("losing", "winning") if by_wins else ("a worse score", "a better score")
    return f"{name} goes with {outcomes[good]}"


def _told(base: Finding, strength: Strength, claim: str, counts: str, detail: str = "") -> Finding:
    return base.told(
        strength, claim if strength != "hint" else f"it looks as if {claim}", counts, detail or base.detail
    )


def _between_tables(source: Source, base: Finding, rows: str) -> Iterator[Finding]:
    """For each of the commonest names, by wins and by scores, if it stands out."""
    names, better = _commonest(source, rows), 1 if cast(FreeformRules, source.rules).wins == "highest" else -1
    found = source.query(
        f"""
        SELECT name, had, {Tally.sql("won", "1")}, {Tally.sql("score", "1", "_score")} FROM (
            SELECT game_id, max((result = 'win')::INTEGER) AS won, avg(score) AS score FROM chosen_seats
            WHERE game_id IN ({rates.SHARED}) GROUP BY ALL
        ) CROSS JOIN (SELECT unnest(?::VARCHAR[]) AS name)
        LEFT JOIN (SELECT DISTINCT game_id, name, true AS had FROM {rows}) USING (game_id, name) GROUP BY ALL
        """,
        names,
    )
    sums = {(name, bool(had)): parts for name, had, *parts in found.rows()}
    for name in (name for name in names if (name, True) in sums and (name, False) in sums):
        for measure, part in ((WON, slice(6)), (_SCORE, slice(6, None))):
            without, with_it = (Gauge.of(measure, Tally(*sums[name, had][part])) for had in (False, True))
            sure, likely = (did_it_move(without, with_it, RISK * more / 2 / len(names)) for more in (1, HINT))
            if likely.change and likely.strength == "clear":
                good = likely.change.value * (1 if measure.share else better) > 0
                did = f"won {with_it.shown}" if measure.share else f"scored {number(with_it.value or 0)}"
                counts = f"tables with it {did} ({with_it.detail}), and others {without.shown} ({without.detail})"
                yield _told(
                    base, "clear" if sure.strength == "clear" else "hint", _goes_with(name, good, measure.share), counts
                )


def _strongest(*found: Finding) -> Finding:
    return min(found, key=lambda one: ("clear", "hint", "none").index(one.strength))


def _about(base: Finding, verdict: Fairness, name: str, strength: Strength, detail: str = "") -> Finding:
    edge = verdict.edge
    lead = f", and ended {number(abs(edge.mean_lead))} {'ahead' if edge.mean_lead > 0 else 'behind'} on average"
    counts = fairness.record("whoever had it", edge) + lead * (not verdict.by_wins)
    return _told(base, strength, _goes_with(name, edge.points > 0, verdict.by_wins), counts, detail)


def roles(source: Source) -> Finding:
    """A role that stands out, but that its players never swapped, is worth a hint."""
    found, names = fairness.favoured_power(source), fairness.powers_in(source)
    if found.too_early:
        tables = (lineups(source, names, by_wins=way) for way in (False, True))
        anybody = (table._replace(players=np.minimum(table.players, 0)) for table in tables)
        plain = fairness.strongest(fairness.judge_powers(table, source.rules) for table in anybody)
        if plain and plain.strength == "clear":
            why = "It may be who played it, since it seldom changed hands. Deal the roles at random."
            found = _about(found, plain, names[plain.edge.code], "hint", why)
    return _strongest(found, *_between_tables(source, found, _ROLES))


def judge_cards(table: Lineups, played: np.ndarray) -> Fairness | None:
    """`played` is by card, line-up and seat. A card's player is whoever played it more than the table's average."""
    each = (edges(table, (table.centred(times) > 1e-9).astype(int), [table.powers + 1]) for times in played)
    found = [edge._replace(code=card) for card, two in enumerate(each) for edge in two if edge.code]
    return fairness.judge(table, found, RISK / 2 / len(played), {})


def times_played(source: Source, table: Lineups, names: list[str]) -> np.ndarray:
    found = source.query(
        f"SELECT list_position(?, name) - 1 AS card, game_id, seat, count(*) FROM {_CARDS} "
        f"WHERE card >= 0 AND {rates.latest(source)[0]} GROUP BY ALL",
        names,
    ).to_numpy()
    card, game, seat, times = found[np.isin(found[:, 1], table.ids)].T
    played = np.zeros((len(names), *table.players.shape))
    played[card, np.searchsorted(table.ids, game), seat] = times
    return played


def cards(source: Source) -> Finding:
    names, early = _commonest(source, _CARDS), "it is too early to tell whether a card goes with winning"
    tables = [lineups(source, fairness.powers_in(source), apart=True, by_wins=way) for way in (False, True)]
    verdict = fairness.strongest(judge_cards(table, times_played(source, table, names)) for table in tables)
    looked = f"None of {count(len(names), 'card')} stands out so far"
    found = Finding("cards", "modifiers", "card-results", 85).told("early", early, looked, _NO_PROOF)
    if verdict and verdict.strength != "none":
        name, edge = names[verdict.edge.code], verdict.edge
        shows = f"SELECT game_id, count_if(result = ?) AS shows FROM {_CARDS} JOIN seats USING (game_id, seat)"
        games = examples(source, f"{shows} WHERE name = ? GROUP BY ALL", "win" if edge.points > 0 else "loss", name)
        found = replace(_about(found, verdict, name, verdict.strength), games=games)
    elif verdict and verdict._replace(games=verdict.games * len(names)).ruled_out(len(names)):
        found = _told(
            found, "none", "no card goes with winning", f"{count(verdict.games, 'game')} rule out a large edge"
        )
    return _strongest(found, *_between_tables(source, found, _CARDS))


def findings(source: Source) -> list[Finding]:
    """Only about what the sheets record: many games have no roles, or no cards."""
    return [ask(source) for ask, rows in ((roles, _ROLES), (cards, _CARDS)) if _commonest(source, rows)]
