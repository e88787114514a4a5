"""Every figure and every counting chart of every page, under every filter, against a count from the games' own moves.

A figure that is new to this file fails the test, until its count is written here.
"""

import datetime as dt
from dataclasses import replace
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from engine.answers.sections import VIEWS, Figure
from engine.core.record import Player, Rating
from engine.core.referee import Step
from engine.core.words import number, signed
from engine.games.register import game_of
from engine.games.waves.rules.history import Resolved, Revealed, Scored, Turned
from engine.review.compare.comparison import side_of
from engine.review.game import closeness
from engine.review.overview import overview_sections
from engine.review.players import opinions, who_wins
from engine.review.sample_games import bot_games
from engine.store.selection import Filter, Selection, people_first
from tests.evening import result
from tests.playing import rules_like, stored

RULE_SETS = [
    rules_like("mana-3p", tie_break=["trailing"], equal_bids="cancel"),
    rules_like("mana", rounds=1, pile_size=10),
    rules_like("waves", tie_break=["fewer_cards"]),
    rules_like("freeform"),
]
DAY = dt.date(2026, 3, 1)
FILTERS = [
    ({}, lambda game: True),
    ({"players": ("Ann",)}, lambda game: Player("Ann") in game.players),
    ({"playtests": ("Evening 1",)}, lambda game: game.session == "Evening 1"),
    ({"versions": ("v0",)}, lambda game: game.version == "v0"),
    ({"since": DAY.replace(day=2), "until": DAY.replace(day=3)}, lambda game: game.date.day in (2, 3)),
    ({"who": "bots"}, lambda game: any(player.bot for player in game.players)),
    ({"who": "all"}, lambda game: True),
]
MODELLED = {
    "In random play", "Easiest to guess", "Gap between powers", "Gap between seats", "Cards in the box",
    "Extra bid on their own symbol", "Extra bid on an opponent's symbol", "Points a bluff won or lost",
    "Final lead of whoever bluffed most", "Changed who led", "Put its player ahead",
}  # fmt: skip
"""No plain count gives these. `test_views` and `test_hidden` work them out by hand."""
FITTED = None
"""In place of a count that a model or a search makes. What it is out of is still checked."""


def freeform_game(rules, rng):
    seats = range(rng.randint(2, 4))
    steps = [
        Step(kind, 1, turn, values)
        for turn in range(1, 5)
        for kind, values in (
            ("card", {-1: str(rng.randint(1, 3))}),
            ("bid", {seat: rng.randint(1, 4) for seat in seats}),
            ("play", {seat: rng.choice("XYZ") for seat in seats}),
        )
    ]
    return result(rules, tuple(rng.randint(0, 5) for _ in seats), None, rng.sample("PQRS", len(seats)), steps=steps)


def made_up(rules):
    """Twelve games of people on four evenings, then one against a bot and two of an invitation."""
    rng, refereed = Random(1), game_of(rules).refereed
    games = bot_games(rules, 15) if refereed else [freeform_game(rules, rng) for _ in range(15)]
    for at, game in enumerate(games):
        players = [Player(name) for name in rng.sample(["Ann", "Bo", "Cy", "Di"], len(game.players))]
        players[-1] = Player("A bot", "random") if at >= 12 else players[-1]
        yield replace(
            game, label=str(at), players=tuple(players), session=f"Evening {at % 4}", date=DAY.replace(day=1 + at % 4),
            version=f"v{at % 2}", minutes=rng.randint(5, 20), origin="invitation" if at > 12 else "import",
            ratings=[Rating(0, *(rng.randint(1, 5) for _ in range(3)))],
        )  # fmt: skip


def of(things, test=bool):
    things = list(things)
    return sum(map(test, things)), len(things)


def results(game):
    """The counts that any design has, as x out of n."""
    outcome, design = game.outcome(), game_of(game.rules)
    scores, facts = outcome.scores, design.facts(game)
    top, second, *_ = sorted(scores, reverse=True)
    found = {
        "Games drawn": (outcome.drawn, 1), "Winning margin": (top - second, 1),
        "Minutes a game": (game.minutes, 1) if game.origin != "invitation" else (0, 0),
        "Won by the first player": (outcome.winner == (facts.first or 0), outcome.winner is not None),
    }  # fmt: skip
    for aspect in ("fun", "clarity", "fairness"):
        found |= dict.fromkeys(
            (aspect.title(), f"{aspect.title()}, from 1 to 5"), (getattr(game.ratings[0], aspect), 1)
        )
    for seat, power in enumerate(facts.powers):
        found[f"{power} won"] = (outcome.winner == seat, 1)
        found[f"Lead with {power}"] = (lead(scores, seat), 1)
    if design.refereed:
        course = [standing.scores for standing in design.standings(game.state)]
        leaders = [now.index(max(now)) for now in course if now.count(max(now)) == 1]
        behind = outcome.winner is not None and any(now[outcome.winner] < max(now) for now in course)
        found |= {
            "Turns a game": (len(course), 1), "Won from behind": (behind, outcome.winner is not None),
            "Lead changes a game": (sum(a != b for a, b in pairwise(leaders)), 1),
            "Turns after the result was certain": (FITTED, len(course)),
        }  # fmt: skip
    return found


def lead(scores, seat):
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def auction_table(game):
    turns, powers, outcome = game.state.history, game.state.powers, game.outcome()
    seats, worth = range(len(powers)), lambda cards: sum(card.value for card in cards)
    won, lost = ([turn for turn in turns if turn.result == how] for how in ("won", "discarded"))
    faces = [worth(card for turn in won if turn.leaders == (seat,) for card in turn.pot) for seat in seats]
    turned, out = worth(turn.pot[-1] for turn in turns), [sum(seat not in t.bids for t in turns) for seat in seats]
    sitter, alone, steps = out.index(max(out)), out.count(max(out)) == 1, pairwise([turns[0], *turns])
    return {
        "Turns tied": (len(turns) - len(won), len(turns)), "ties-by-pot": len(turns) - len(won),
        "ties-by-turn": len(turns) - len(won), "fate-of-points": len(turns), "results-without-powers": 1,
        "tie-chains": sum(b.result != "won" and (b.turn == 1 or a.result == "won") for a, b in steps),
        "Cards lost to ties": (sum(len(turn.pot) for turn in lost), len(turns)),
        "Points lost to ties": (sum(worth(turn.pot) for turn in lost), turned),
        "Points won in carried pots": (sum(worth(turn.pot[:-1]) for turn in won), turned),
        "Results changed by powers": (tuple(s for s in seats if faces[s] == max(faces)) != outcome.winners, 1),
        "Points that came from the power": (sum(outcome.scores) - sum(faces), sum(outcome.scores)),
        "Settled by a tie-break": (sum(bool(turn.tie_break) for turn in won), len(turns)),
        "With cancelled bids": of(turn.ranking.cancelled for turn in turns), "Runaway games": (FITTED, 1),
        "Won by whoever sat out most": (outcome.winner == sitter, alone),
        "Their lead over the others": (lead(outcome.scores, sitter), alone),
    }  # fmt: skip


def auction_moves(game, own):
    bids = [
        SimpleNamespace(bid=bid, won=turn.result == "won" and seat in turn.leaders, turn=turn, seat=seat)
        for turn in game.state.history
        for seat, bid in turn.bids.items()
        if seat in own
        if sum(seat in past.bids for past in game.state.history if past.round == turn.round and past.turn < turn.turn)
        < 9
    ]
    gaps = [one.bid - other for one in bids if one.won and (other := one.turn.best_other(one.seat)) is not None]
    return {
        "Bids that were the pot's favourite": (FITTED, len(bids)), "bid-by-pot": len(bids), "bids-wasted": len(bids),
        "bid-spread": len(bids), "winning-margins": len(gaps), "Average winning margin": (sum(gaps), len(gaps)),
        "Bids of 8 or more that won nothing": of(not one.won for one in bids if one.bid >= 8),
        "Bids cancelled": of(one.seat in one.turn.ranking.cancelled for one in bids),
    }  # fmt: skip


def waves_table(game):
    past = game.state.history
    turned, scored = ([one for one in past if type(one) is kind] for kind in (Turned, Scored))
    ends = [one for one in scored if one.ends_round]
    won = [one for one in ends if one.winner is not None]
    since = [
        max(turn.turn for turn in past[: past.index(one)] if type(turn) is Turned and turn.round == one.round)
        for one in scored
    ]
    return {
        "Waves tied": (sum(one.verdict == "tied" for one in scored), len(turned)),
        "Rounds that nobody won": (len(ends) - len(won), len(ends)), "void-by-family": len(ends),
        "Given by such a rule": of(one.tie_break for one in won), "unwon-by-family": len(scored),
        "ends-by-wave": len(scored), "Turns taken": (sum(one.turn for one in scored) - sum(since), len(scored)),
        "Rounds won by their first player": of(one.winner == (game.state.opener + one.round - 1) % 2 for one in won),
        "Runaway games": (abs(game.outcome().scores[0] - game.outcome().scores[1]) >= 2, 1),
        **{
            f"Duds among {family} waves": (FITTED, sum(one.board.card.family == family for one in scored))
            for family in ("suit", "value", "number")
        },
    }  # fmt: skip


def waves_moves(game, own):
    played = [one for one in game.state.history if type(one) is Resolved and one.seat in own]
    shown = [card for one in game.state.history if type(one) is Revealed for s, card in one.cards.items() if s in own]
    dealt = [card for step in game.steps if step.kind == "hand" for seat in own for card in step.values[seat]]
    kinds = game.rules.in_deck
    return {
        "Modifiers with no effect": of(one.effect == "no_effect" for one in played),
        "Modifiers that took effect": of(one.effect == "effective" for one in played),
        "Modifiers a game": (len(played), 1), "modifiers-dealt": sum(map(dealt.count, kinds)),
        "modifier-swings": sum(one.kind != "prevent" for one in played),
        "modifier-outcomes": len(played), **{f"modifiers-by-{by}": len(played) for by in ("turn", "wave")},
        **{f"Cards of {kind} that got played": (shown.count(kind), dealt.count(kind)) for kind in kinds},
    }  # fmt: skip


def freeform_table(game):
    tied = of(len(one.leaders) > 1 for one in game.state.reveals if one.bids)
    return {"Turns tied": tied, "ties-by-pot": tied[0], "ties-by-turn": tied[0]}


def freeform_moves(game, own):
    bids = [one.bids[seat] for one in game.state.reveals if one.bids for seat in own]
    return {"Average bid": (sum(bids), len(bids)), "bid-by-pot": len(bids), "card-usage": 4 * len(own)}


COUNTS = {
    "auction": (auction_table, auction_moves),
    "waves": (waves_table, waves_moves),
    "freeform": (freeform_table, freeform_moves),
}


def counted(games, passes, filters):
    """By label, each game's count. Bots' games are left out unless asked for, but a visitor's moves stay."""
    table, moves = COUNTS[games[0].rules.design]
    found = {}
    for game in filter(passes, games):
        invited, chosen = game.origin == "invitation", "who" in filters or not any(one.bot for one in game.players)
        own = [
            seat
            for seat, one in enumerate(game.players)
            if one.name in filters.get("players", [one.name]) and not (invited and one.bot)
        ]
        pairs = (results(game) | table(game) if chosen else {}) | (moves(game, own) if chosen or invited else {})
        if chosen:
            pairs |= dict.fromkeys(("Powers readable early", "Readable by the end"), (FITTED, len(own)))
        for label, pair in pairs.items():
            found.setdefault(label, []).append(pair)
    return found


def check(figure, pairs):
    pairs = [(x, n) for x, n in pairs if n]
    n, said = sum(n for _, n in pairs), f"{figure.value} {figure.detail}"
    if not n:
        assert figure.value == "–", figure
    elif pairs[0][0] is FITTED:
        assert f" of {n:,} " in said or "the same in all" in said, figure
    else:
        x = sum(x for x, _ in pairs)
        assert f" {number(x)} of {n:,} " in f" {said}" or figure.value in (number(x / n), signed(x / n)), (figure, x, n)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)
def test_every_figure_is_what_the_moves_add_up_to_under_every_filter(store, rules):
    games, checked = list(made_up(rules)), set()
    stored(store, games)
    tabs = [tab for page in VIEWS for tab in game_of(rules).pages.tabs(page, rules)]
    tabs += [overview_sections.ENDINGS, closeness.CLOSENESS, closeness.DECIDED, opinions.TAB, *who_wins.TABS]
    for filters, passes in FILTERS:
        expected, chosen = counted(games, passes, filters), Filter(rules, **filters)
        with store.read() as con:
            source = Selection(con, chosen if "who" in filters else people_first(con, chosen))
            sections = [section for tab in tabs if (section := tab.question(source))]
            gauges = [gauge for gauge in side_of(source, rules).gauges.values() if gauge.games and not gauge.certain]
        figures = [figure for section in sections for figure in section.figures]
        figures += [Figure(gauge.measure.label, gauge.shown, gauge.detail) for gauge in gauges]
        for figure in figures:
            if figure.label not in MODELLED and not figure.label.startswith("Taken by whoever held more"):
                assert figure.label in expected or figure.value == "–", f"{figure.label} has no count here"
                check(figure, expected.get(figure.label, []))
        for chart in (chart for section in sections for chart in section.charts if chart.key in expected):
            column = next(name for name in ("Count", *chart.shown_table.columns[::-1]) if name in chart.table)
            assert chart.table[column].sum() == sum(expected[chart.key]), (chart.key, filters)
            checked.add(chart.key)
    assert checked == {label for label, (first, *_) in expected.items() if isinstance(first, int)}
