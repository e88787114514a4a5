"""How often bids tie, where, and what it costs."""

import plotly.graph_objects as go
import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.answers.theme import ACCENT, AMBER, SKY, VERMILION
from engine.answers.ties import QUESTION, against_chance
from engine.core.words import count, number, percent
from engine.games.auction import AUCTION
from engine.games.auction.analysis.measures import CARRIED, LOST, TIES
from engine.games.auction.analysis.random_baseline import random_tie_rate
from engine.games.auction.analysis.views import pots
from engine.stats import rates
from engine.stats.measures import Measure, tally_measures
from engine.stats.source import Source

_TURNS = rates.chosen_rows("turns")
_TIED = "count_if(leaders > 1)"
PER_GAME = Measure("ties_a_game", "Ties a game", "tied", "(finished AND NOT stated)::INTEGER", share=False)
POINTS_LOST = Measure("points_lost", "Points lost to ties", "points_discarded", "points_turned", "point")


def ties(source: Source) -> Section:
    found = tally_measures(source, AUCTION.summary_table, [TIES, PER_GAME, POINTS_LOST])
    tied, chance = found[TIES.key], random_tie_rate(pots.rules_of(source))
    if not tied.games:
        return Section("ties", QUESTION, "These games record no turns. Import a sheet that has the bids.")
    reference = None if rates.too_few(tied.games) else (chance, f"Random play: {percent(chance)}")
    each_tie = source.query(
        f"SELECT high_bid, chain, chain_ends, count(*) AS n FROM {_TURNS} WHERE leaders > 1 GROUP BY ALL"
    )
    longest = max(each_tie["chain"], default=0)
    figures = [
        Figure.of(TIES, tied),
        Figure("In random play", percent(chance), "under the same rules"),
        Figure.of(PER_GAME, found[PER_GAME.key]),
        Figure("Longest chain", f"{longest}", "tied turn in a row" if longest == 1 else "tied turns in a row"),
    ]
    recent, notes = rates.latest(source, "Ties by pot and by turn")
    turns = f"{_TURNS} WHERE {recent}"
    has_turns = source.query(f"SELECT 1 FROM {turns} LIMIT 1").height
    charts = [_by_pot(source, turns, reference), _by_turn(source, turns, reference)] if has_turns else []
    if each_tie.height:
        charts += [_by_bid(each_tie), _chains(each_tie)]
    answer = against_chance(tied, "turn", chance, "players tend to think alike")
    if tied.x:
        lost = found[POINTS_LOST.key]
        answer += (
            f" Ties left {percent(lost.value)} of the points to nobody." if lost.x else " No point was lost to a tie."
        )
    return Section("ties", QUESTION, answer, figures, charts, notes)


def _as_counts(table: pl.DataFrame, by: str) -> go.Figure:
    """From one or two games a rate's range fills the chart, so the ties are just counted."""
    return plots.bars(table.select(by, "_hover", Ties="Count"), by, "Ties")


def _by_pot(source: Source, turns: str, reference: plots.Reference | None) -> Chart:
    found = pots.named(rates.tallies(source, turns, {"_pot": pots.capped(source)}, _TIED), source)
    table = rates.estimated(found, TIES, lambda row: f"Pot of {row['Pot']}")
    return Chart(
        "ties-by-pot",
        "Which pots are tied over?",
        "A pot is the face value of all cards at stake.",
        plots.bars(table, "Pot", TIES.label, plots.PERCENT, reference) if reference else _as_counts(table, "Pot"),
        table,
        Behind(f"SELECT game_id FROM turns WHERE leaders > 1 AND {pots.capped(source)} = ?", ("_pot",)),
    )


def _by_turn(source: Source, turns: str, reference: plots.Reference | None) -> Chart:
    found = rates.tallies(source, turns, {"Turn": "turn"}, _TIED)
    table = rates.estimated(found, TIES, lambda row: f"Turn {row['Turn']} of a round")
    return Chart(
        "ties-by-turn",
        "When in a round do ties come?",
        "Late in a round there are few bids left to choose from.",
        plots.lines(table, "Turn", TIES.label, reference=reference) if reference else _as_counts(table, "Turn"),
        table,
        Behind("SELECT game_id FROM turns WHERE leaders > 1 AND turn = ?", ("Turn",)),
    )


def _counted(ties: pl.DataFrame, column: str, name: str, what: str) -> pl.DataFrame:
    return ties.group_by(pl.col(column).alias(name)).agg(pl.sum("n").alias(what)).sort(name)


def _by_bid(each_tie: pl.DataFrame) -> Chart:
    total = count(int(each_tie["n"].sum()), "tie")
    table = rates.with_hover(
        _counted(each_tie, "high_bid", "Bid", "Ties"), lambda row: f"Tied at {row['Bid']}\n{row['Ties']:,} of {total}"
    )
    return Chart(
        "ties-by-bid",
        "Which bids meet?",
        "The highest bid that was shared.",
        plots.bars(table, "Bid", "Ties"),
        table,
        Behind("SELECT game_id FROM turns WHERE leaders > 1 AND high_bid = ?", ("Bid",)),
    )


def _chains(each_tie: pl.DataFrame) -> Chart:
    name = "Ties in a row"
    table = rates.with_hover(
        _counted(each_tie.filter("chain_ends"), "chain", name, "Times"),
        lambda row: f"{count(row[name], 'tie')} in a row\n{count(row['Times'], 'time')}",
    )
    return Chart(
        "tie-chains",
        "How long do ties run?",
        "A chain is tied turns in a row within one round.",
        plots.bars(table, name, "Times"),
        table,
        Behind("SELECT game_id FROM turns WHERE chain_ends AND chain = ?", (name,)),
    )


_FATES = {"Won at once": ACCENT, "Won after a tie": AMBER, "Split": SKY, "Discarded": VERMILION}
_FATE = "CASE WHEN result = 'won' THEN (cards > 1)::INTEGER WHEN result = 'split' THEN 2 ELSE 3 END"


def tie_cost(source: Source) -> Section | None:
    rule = pots.rules_of(source).tie
    found = tally_measures(source, AUCTION.summary_table, [CARRIED, LOST, POINTS_LOST])
    fates = source.query(
        f"SELECT {_FATE} AS _fate, sum(pot) AS Points, sum(cards) AS Cards FROM {_TURNS} WHERE result <> 'carried' "
        "GROUP BY ALL ORDER BY ALL"
    )
    if fates.is_empty():
        return None
    fate = pl.col("_fate").replace_strict(dict(enumerate(_FATES)))
    table = rates.with_hover(
        fates.select(fate.alias("Fate"), pl.all(), fate.replace_strict(_FATES).alias("_colour")),
        lambda row: f"{row['Fate']}\n{count(row['Cards'], 'card')}, worth {count(row['Points'], 'point')}",
    )
    lost, carried = found[POINTS_LOST.key], found[CARRIED.key]
    turned = f"of the {count(round(lost.n), 'point')} on offer"
    gone = f"{number(lost.x)} went to nobody" if lost.x else "none was lost"
    answer = {
        "carry": f"Ties passed {number(carried.x)} {turned} to a later pot, and {gone}.",
        "discard": f"Ties threw away {number(lost.x)} {turned}.",
        "split": f"Nothing is lost: {table.filter(_fate=2)['Points'].sum():,} {turned} were split.",
    }[rule]
    if not (lost.x or carried.x or table.filter(_fate=2).height):
        answer = f"Nothing so far: no tie has touched any {turned}."
    shown = {"carry": [CARRIED, POINTS_LOST, LOST], "discard": [POINTS_LOST, LOST], "split": []}[rule]
    chart = Chart(
        "fate-of-points",
        "Where did the points go?",
        "At face value.",
        plots.bars(table, "Fate", "Points", across=True),
        table,
        Behind(f"SELECT game_id FROM turns WHERE result <> 'carried' AND {_FATE} = ?", ("_fate",)),
    )
    figures = [Figure.of(measure, found[measure.key]) for measure in shown]
    return Section("tie-cost", "What do ties cost?", answer, figures, [chart])


_SEATS = "(SELECT * FROM auction_seats JOIN chosen_seats USING (game_id, seat) WHERE face_score + lead IS NOT NULL)"
_BANDS = ("Never", "1 or 2 turns", "3 to 5 turns", "6 turns or more")
_BAND = "CASE WHEN sat_out = 0 THEN 0 WHEN sat_out < 3 THEN 1 WHEN sat_out < 6 THEN 2 ELSE 3 END"
SITTER_WINS = rates.share("Won by whoever sat out most", "game")
SITTER_LEAD = rates.mean("Their lead over the others", "game", signed=True)
WON = rates.share("Games won", "hand")


def sitting_out(source: Source) -> Section:
    question, players = "Is sitting out a tie good or bad?", source.rules.seats
    sitters = (
        f"(SELECT * FROM {_SEATS} QUALIFY rank() OVER (PARTITION BY game_id ORDER BY sat_out DESC) = 1 "
        "AND count(*) OVER (PARTITION BY game_id, sat_out) = 1)"
    )
    wins, lead = rates.several(source, sitters, ("count(*) FILTER (result = 'win')", "1"), ("sum(lead)", "1"))
    if not wins.games:
        return Section("sitting-out", question, "In no finished game has one player sat out more than the others yet.")
    seen = (
        f"whoever sat out most won {round(wins.x):,} of {count(wins.games, 'game')}, and ended "
        f"{number(abs(lead.value))} points {'behind' if lead.value < 0 else 'ahead of'} the others on average"
    )
    verdict = {1: f"It goes with winning: {seen}.", -1: f"It goes with losing: {seen}."}.get(
        rates.side(lead.mean(), 0), f"Neither, as far as these games show: {seen}."
    )
    found = rates.tallies(source, _SEATS, {"_band": _BAND}, "count(*) FILTER (result = 'win')")
    band = pl.col("_band").replace_strict(dict(enumerate(_BANDS))).alias("Sat out")
    table = rates.estimated(found.select(band, pl.all()), WON, lambda row: f"Sat out: {row['Sat out'].lower()}")
    chart = Chart(
        "sitting-out-wins",
        "Do those who sit out win?",
        "Each player's game, by how many turns they sat out. How they bid may explain both.",
        plots.dots(table, "Sat out", WON.label, reference=(1 / players, "An even share"), span=(0, 1)),
        table,
        Behind(f"SELECT game_id FROM {_SEATS} WHERE {_BAND} = ?", ("_band",)),
    )
    few = rates.too_few(wins.games)
    figures = [Figure.counted(SITTER_WINS, wins), Figure.of(SITTER_LEAD, lead)]
    return Section("sitting-out", question, f"So far, {seen}. {few}" if few else verdict, figures, [chart])
