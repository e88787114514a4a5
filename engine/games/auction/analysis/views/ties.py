"""How often bids tie, where, and what it costs."""

import polars as pl

from engine.answers import dot_plots, each_game, plots
from engine.answers.sections import Behind, Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import ACCENT, AMBER, SKY, VERMILION
from engine.answers.thresholds import judged
from engine.core.words import count, percent
from engine.games.auction.analysis.measures import entries
from engine.games.auction.analysis.random_baseline import random_tie_rate
from engine.games.auction.analysis.views import pots
from engine.stats import rates
from engine.stats.measures import POINTS_CARRIED as CARRIED
from engine.stats.measures import TIES, Measure, tally_measures
from engine.stats.source import Source

QUESTION = "Are ties a spice or a nuisance?"
TURNS = rates.chosen_rows("turns")
NO_TURNS = "These games record no turns. Import a sheet that has the bids."
POINTS_LOST = Measure("points_lost", "Points lost to ties", "points_discarded", "points_turned", "point")
_GAMES, _TIED = "auction_games", "result <> 'won'"
_EACH_GAME = each_game.share_of("ties-by-game", "How much of each game was tied?", TIES, _GAMES)


def _by_game(source: Source, chance: plots.Reference | None = None) -> Chart | None:
    rules = pots.rules_of(source)
    return each_game.distribution(source, _EACH_GAME, chance, each_game.band(rules, entries(rules)["ties"]))


def ties(source: Source) -> Section:
    finding = judged(source, entries(pots.rules_of(source))["ties"])
    if not finding.tally.games:
        return Section("ties", QUESTION, NO_TURNS)
    rate = random_tie_rate(pots.rules_of(source))
    chance, (recent, notes) = (rate, "Random play"), rates.latest(source, "Ties by pot and by turn")
    turns = f"{TURNS} WHERE {recent}"
    charts = [_by_game(source, chance)]
    if source.query(f"SELECT 1 FROM {turns} AND {_TIED} LIMIT 1").height:
        charts += [_by_pot(source, turns, chance), _by_turn(source, turns, chance)]
    figures = [Figure("In random play", percent(rate), "under the same rules")]
    return Section.judged("ties", QUESTION, finding, figures, charts, notes)


def _by_pot(source: Source, turns: str, chance: plots.Reference) -> Chart:
    found = pots.named(rates.tallies(source, turns, {"_pot": pots.capped(source)}, f"count_if({_TIED})"), source)
    table, few = rates.estimated(found, TIES, lambda row: f"Pot of {row['Pot']}"), each_game.few(source)
    return Chart(
        "ties-by-pot",
        "Which pots are tied over?",
        "Each dot is a tie." if few else "",
        dot_plots.columns(table, "Pot", "Count")
        if few
        else plots.bars(table, "Pot", TIES.label, plots.PERCENT, chance),
        table,
        Behind(f"SELECT game_id FROM {turns} AND {_TIED} AND {pots.capped(source)} = ?", ("_pot",)),
    )


def _by_turn(source: Source, turns: str, chance: plots.Reference) -> Chart:
    found = rates.tallies(source, turns, {"Turn": "turn"}, f"count_if({_TIED})")
    table, few = rates.estimated(found, TIES, lambda row: f"Turn {row['Turn']} of a round"), each_game.few(source)
    return Chart(
        "ties-by-turn",
        "When in a round do ties come?",
        "Late on, few bids are left to choose from.",
        dot_plots.columns(table, "Turn", "Count") if few else plots.lines(table, "Turn", TIES.label, reference=chance),
        table,
        Behind(f"SELECT game_id FROM {turns} AND {_TIED} AND turn = ?", ("Turn",)),
    )


def _by_bid(source: Source, recent: str) -> Chart:
    rows = f"{rates.chosen_rows('bids')} WHERE {recent} AND result = 'tied'"
    found = source.query(f"SELECT bid AS Bid, count(DISTINCT (game_id, round, turn)) AS Ties FROM {rows} GROUP BY ALL")
    table = rates.with_hover(found.sort("Bid"), lambda row: f"Tied at {row['Bid']}\n{count(row['Ties'], 'time')}")
    behind = Behind(f"SELECT game_id FROM {rows} AND bid = ?", ("Bid",))
    return Chart(
        "ties-by-bid", "Which bids meet?", "The bid that was shared.", plots.bars(table, "Bid", "Ties"), table, behind
    )


def chains(source: Source) -> Section:
    question, name = "How long do ties run, and on which bids?", "Ties in a row"
    recent, notes = rates.latest(source, "These ties")
    ends = f"{TURNS} WHERE {recent} AND chain_ends"
    found = source.query(f'SELECT chain AS "{name}", count(*) AS Times FROM {ends} GROUP BY ALL ORDER BY ALL')
    if found.is_empty():
        return Section("chains", question, "No turn of these games was tied.")
    table = rates.with_hover(found, lambda row: f"{count(row[name], 'tie')} in a row\n{count(row['Times'], 'time')}")
    figure, behind = plots.bars(table, name, "Times"), Behind(f"SELECT game_id FROM {ends} AND chain = ?", (name,))
    chart = Chart("tie-chains", "How many ties in a row?", "Within one round.", figure, table, behind)
    longest, times = found.row(-1)
    answer = "No tie was followed by another."
    if longest > 1:
        answer = f"The longest run was {longest} ties in a row, {'once' if times == 1 else count(times, 'time')}."
    by_bid = _by_bid(source, recent)
    return Section.of("chains", question, answer, (), [chart, by_bid if by_bid.table.height else None], notes)


_FATES = {"Won at once": ACCENT, "Won after a tie": AMBER, "Split": SKY, "Discarded": VERMILION}
_FATE = "CASE WHEN result = 'won' THEN (cards > 1)::INTEGER WHEN result = 'split' THEN 2 ELSE 3 END"


def tie_cost(source: Source) -> Section:
    question, rules = "What do ties cost?", pots.rules_of(source)
    recent, notes = rates.latest(source, "The chart's cards")
    settled = f"{TURNS} WHERE {recent} AND result <> 'carried'"
    fates = source.query(
        f"SELECT {_FATE} AS _fate, sum(cards) AS Cards, sum(pot) AS Points FROM {settled} GROUP BY ALL ORDER BY ALL"
    )
    if fates.is_empty():
        return Section("tie-cost", question, NO_TURNS)
    fate = pl.col("_fate").replace_strict(dict(enumerate(_FATES)))
    table = rates.with_hover(
        fates.select(fate.alias("Fate"), pl.all(), fate.replace_strict(_FATES).alias("_colour")),
        lambda row: f"{row['Fate']}\n{count(row['Cards'], 'card')}, worth {count(row['Points'], 'point')}",
    )
    figure = plots.bars(table, "Fate", "Cards", across=True)
    chart = Chart(
        "fate-of-points", "Where did the cards go?", "", figure, table,
        Behind(f"SELECT game_id FROM {settled} AND {_FATE} = ?", ("_fate",)),
    )  # fmt: skip
    # Where cards can be worth less than nothing, a share of the points means nothing.
    shown = [] if rules.has_losses else {"carry": [POINTS_LOST, CARRIED], "discard": [POINTS_LOST]}.get(rules.tie, [])
    found = tally_measures(source, _GAMES, shown) if shown else {}
    figures = [Figure.of(measure, found[measure.key]) for measure in shown]
    return Section.judged("tie-cost", question, judged(source, entries(rules)["cards_lost"]), figures, [chart], notes)


TABS = (
    Tab("ties", "How often", ties, ("ties-by-game", "ties-by-pot", "ties-by-turn")),
    Tab("tie-cost", "Cost", tie_cost, ("fate-of-points",)),
    Tab("chains", "Runs", chains, ("tie-chains", "ties-by-bid")),
)
MINIATURE = Miniature("ties", _by_game)
