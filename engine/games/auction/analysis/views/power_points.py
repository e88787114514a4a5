"""Did the powers decide anything?"""

import polars as pl

from engine.answers import each_game, plots, powers
from engine.answers.sections import Behind, Chart, Figure, Section, Tab
from engine.answers.thresholds import judged
from engine.core.words import count
from engine.games.auction.analysis.measures import entries
from engine.games.auction.analysis.views.pots import rules_of
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.source import Source

BONUS = rates.share("Points that came from the power", "point")
POINTS = Measure("points", "Share of the table's points", "score", "total", "point")


def powers_decided(source: Source) -> Section:
    question, rules = "Did the powers decide anything?", rules_of(source)
    finding = judged(source, entries(rules)["powers_decided"])
    if not finding.tally.games:
        return Section("powers-decided", question, "This needs whole games, with every card and power written down.")
    played = f"(SELECT * FROM {powers.HELD} JOIN auction_seats USING (game_id, seat) WHERE face_score IS NOT NULL)"
    figures, charts = [], list[Chart | None]([_results(finding.tally)])
    # A share of the points means something only where a score is a sum of prizes, none of them a loss.
    if rules.win == "total" and not (rules.has_losses or rules.score):
        [bonus] = rates.several(source, played, ("sum(greatest(score - face_score, 0))", "sum(score)"))
        figures.append(Figure.of(BONUS, bonus))
        groups = powers.groups(source, f"(SELECT *, sum(score) OVER (PARTITION BY game_id) AS total FROM {played})")
        title, even = "What share of the points does each take?", (1 / rules.seats, "An even share")
        charts.append(each_game.means(source, "power-shares", title, "", groups, POINTS, even))
    return Section.judged("powers-decided", question, finding, figures, charts)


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
        "The same bids, scored without the powers. Players would have bid differently, too.",
        plots.bars(table, "Without powers", "Games", across=True),
        table,
        Behind("SELECT game_id FROM auction_games WHERE powers_decided = ?", ("_changed",)),
    )


TAB = Tab("powers-decided", "Do they matter", powers_decided, ("results-without-powers", "power-shares"))
