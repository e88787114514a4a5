"""Is a power favoured, and did the powers decide anything?"""

import polars as pl

from engine.answers import plots
from engine.answers.fairness import favoured_power
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.answers.theme import power_colours
from engine.core.words import count, percent, some_of
from engine.games.auction import AUCTION
from engine.games.auction.analysis.measures import POWERS_DECIDED
from engine.games.auction.analysis.views.pots import rules_of
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import tally_measures
from engine.stats.source import Source

MOST_PLAYERS = 8
WON = rates.share("Games won", "game")
LEAD = rates.mean("Lead over the others", "game", signed=True)
SCORE = rates.mean("Average score", "game")
AHEAD = rates.share("The first ended ahead", "game")
BONUS = rates.share("Points that came from the power", "point")
POINTS = rates.share("Share of the table's points", "point")

_MANY_LOOKS = (
    "Among so many whiskers, one will often miss the dashed line by luck alone. The answer above allows for that, "
    "and for who held each power."
)
_HELD = "(SELECT * FROM chosen_seats WHERE result IS NOT NULL AND power IS NOT NULL)"
_WINS = "count_if(result = 'win')"
_BEHIND = Behind(f"SELECT game_id FROM {_HELD} WHERE power = ?", ("Power",))


def _by_power(source: Source, rows: str, x: str, n: str = "count(*)") -> pl.DataFrame:
    """Tallies in the rule set's order of powers, each with its colour."""
    colours = power_colours(rules_of(source).powers)
    found = rates.tallies(source, rows, {"Power": "power"}, x, n)
    in_order = found.sort(pl.col("Power").cast(pl.Enum(list(colours))))
    return in_order.with_columns(_colour=pl.col("Power").replace(colours))


def _power(row: rates.Row) -> str:
    return str(row["Power"])


def powers(source: Source) -> Section:
    question, rules = "Is a power favoured?", rules_of(source)
    deck = (
        "The deck treats all powers alike, so any gap between them comes from chance or from the players."
        if rules.symmetric
        else "This deck does not treat all powers alike, so a gap between them may be real."
    )
    wins = _by_power(source, _HELD, _WINS)
    if wins.is_empty():
        answer = "This needs finished games in which the powers were written down."
        return Section("powers", question, answer, notes=[deck])
    even = (1 / rules.players, "An even share")
    won = rates.estimated(wins, WON, _power)
    lead = rates.estimated(_by_power(source, f"{_HELD} WHERE lead IS NOT NULL", "sum(lead)"), LEAD, _power)
    score = rates.estimated(_by_power(source, f"{_HELD} WHERE score IS NOT NULL", "sum(score)"), SCORE, _power)
    charts = [
        Chart(
            "power-wins",
            "How often does each power win?",
            deck,
            plots.dots(won, "Power", WON.label, reference=even, span=(0, 1)),
            won,
            _BEHIND,
        )
    ]
    if lead.height:
        figure = plots.dots(lead, "Power", LEAD.label, "~g", (0, "Level"))
        caption = "Its score less the others' average. Margins show a bias sooner than wins do."
        charts.append(Chart("power-leads", "By how many points?", caption, figure, lead, _BEHIND))
        figure = plots.dots(score, "Power", SCORE.label, "~g")
        charts.append(
            Chart("power-scores", "What does each power score?", "In finished games.", figure, score, _BEHIND)
        )
    charts += [*_match_ups(source), _by_player(source, even)]
    held = {row["Power"]: Tally.of(row) for row in wins.to_dicts()}
    figures = [
        Figure.counted(WON._replace(label=f"{power} won"), held.get(power, Tally()), colour)
        for power, colour in power_colours(rules.powers).items()
    ]
    return Section("powers", question, favoured_power(source).text, figures, charts, [_MANY_LOOKS])


def _match_ups(source: Source) -> list[Chart]:
    pairs = (
        f"(SELECT game_id, a.power AS one, b.power AS other, a.score > b.score AS ahead FROM {_HELD} a "
        f"JOIN {_HELD} b USING (game_id) WHERE a.power < b.power AND a.score IS NOT NULL)"
    )
    found = rates.tallies(source, pairs, {"_one": "one", "_other": "other"}, "count(*) FILTER (ahead)")
    if found.is_empty():
        return []
    table = rates.estimated(
        found.select(pl.format("{} against {}", "_one", "_other").alias("Match-up"), pl.all()),
        AHEAD,
        lambda row: row["Match-up"],
    ).with_columns(_colour=pl.col("_one").replace(power_colours(rules_of(source).powers)))
    return [
        Chart(
            "match-ups",
            "Does one power beat another?",
            "How often the first named outscored the second.",
            plots.dots(table, "Match-up", AHEAD.label, reference=(0.5, "Even"), span=(0, 1)),
            table,
            Behind(f"SELECT game_id FROM {pairs} WHERE one = ? AND other = ?", ("_one", "_other")),
        )
    ]


def _by_player(source: Source, even: plots.Reference) -> Chart:
    regulars = f"SELECT player FROM {_HELD} GROUP BY player ORDER BY count(*) DESC, player LIMIT {MOST_PLAYERS}"
    found = rates.tallies(
        source, f"{_HELD} WHERE player IN ({regulars})", {"Player": "player", "Power": "power"}, _WINS
    )
    table = rates.estimated(found, WON, lambda row: f"{row['Player']} with {row['Power']}")
    capped = f" The {MOST_PLAYERS} who played most are shown." if table["Player"].n_unique() == MOST_PLAYERS else ""
    colours = power_colours(rules_of(source).powers)
    return Chart(
        "power-by-player",
        "Is it the power, or who held it?",
        f"One strong player who keeps drawing a power can make it look strong.{capped}",
        plots.dots(table, "Player", WON.label, reference=even, group="Power", colours=colours, span=(0, 1)),
        table,
        Behind(f"SELECT game_id FROM {_HELD} WHERE player = ? AND power = ?", ("Player", "Power")),
        wide=True,
    )


def powers_decided(source: Source) -> Section:
    question = "Did the powers decide anything?"
    changed = tally_measures(source, AUCTION.summary_table, [POWERS_DECIDED])[POWERS_DECIDED.key]
    if not changed.games:
        return Section("powers-decided", question, "This needs whole games, with every card and power written down.")
    played = f"(SELECT * FROM {_HELD} JOIN auction_seats USING (game_id, seat) WHERE face_score IS NOT NULL)"
    bonus_points = "sum(greatest(score - face_score, 0))"
    [bonus] = rates.several(source, played, (bonus_points, "sum(score)"))
    answer = (
        f"Scored at face value, {some_of(changed.x, changed.n, 'game')} would have ended differently. "
        f"Powers gave {percent(bonus.value)} of all points."
    )
    with_totals = f"(SELECT *, sum(score) OVER (PARTITION BY game_id) AS total FROM {played})"
    shares = rates.estimated(_by_power(source, with_totals, "sum(score)", "sum(total)"), POINTS, _power)
    charts = [_results(changed)]
    if shares.height:
        figure = plots.dots(shares, "Power", POINTS.label, reference=(1 / source.rules.seats, "An even share"))
        caption = "Of all points scored in the games where it was held."
        charts.append(
            Chart("power-shares", "What share of the points does each take?", caption, figure, shares, _BEHIND)
        )
    figures = [Figure.counted(POWERS_DECIDED, changed), Figure.of(BONUS, bonus)]
    return Section("powers-decided", question, answer, figures, charts)


def _results(changed: Tally) -> Chart:
    table = pl.DataFrame(
        {
            "Without powers": ["Another result", "The same result"],
            "Games": [round(changed.x), round(changed.n - changed.x)],
            "_changed": [True, False],
        }
    )
    table = rates.with_hover(table, lambda row: f"{row['Without powers']}\n{count(row['Games'], 'game')}")
    return Chart(
        "results-without-powers",
        "Who would have won without them?",
        "The same bids, scored at face value. Players would have bid differently, too.",
        plots.bars(table, "Without powers", "Games", across=True),
        table,
        Behind("SELECT game_id FROM auction_games WHERE powers_decided = ?", ("_changed",)),
    )
