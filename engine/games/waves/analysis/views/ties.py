"""Tied waves and void rounds."""

import polars as pl

from engine.answers import each_game, plots
from engine.answers.sections import Behind, Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import AMBER, GREY, VERMILION, VIOLET, faded
from engine.answers.thresholds import judged
from engine.core.words import count, percent, some_of
from engine.games.waves.analysis.measures import TIES, entries
from engine.games.waves.analysis.random_baseline import random_tie_rate
from engine.games.waves.analysis.views import axes
from engine.games.waves.rules.keys import WavesRules
from engine.stats import rates
from engine.stats.source import Source

QUESTION = "Are ties a spice or a nuisance?"
_NO_WAVES = "These games record no waves. Import a sheet that has the cards played."
_PLAIN = faded(GREY, 0.4)
_TIE_ENDS = {"Tied and replayed": AMBER, "Tied and void": VIOLET, "No tie": _PLAIN}
_TIE_END = "CASE WHEN result <> 'tied' THEN 'No tie' WHEN void THEN 'Tied and void' ELSE 'Tied and replayed' END"
_VOID_ENDS = {"Nobody met it": VERMILION, "Tied": VIOLET, "Won": _PLAIN}
_VOID_END = "CASE WHEN NOT void THEN 'Won' WHEN result = 'tied' THEN 'Tied' ELSE 'Nobody met it' END"
_SETTLED = {
    "nearest": "The nearest card", "first": "The first player",
    "trailing": "Fewer markers", "fewer_cards": "Fewer cards",
}  # fmt: skip


def _by_game(source: Source, chance: plots.Reference | None = None) -> Chart | None:
    rules = axes.rules_of(source)
    amount = each_game.share_of("ties-by-game", "How much of each game was tied?", TIES, "waves_games")
    return each_game.distribution(source, amount, chance, each_game.band(rules, TIES))


def ties(source: Source) -> Section:
    finding = judged(source, entries(axes.rules_of(source))["ties"])
    if not finding.tally.games:
        return Section("ties", QUESTION, _NO_WAVES)
    rate, (recent, notes) = random_tie_rate(axes.rules_of(source)), rates.latest(source, "Ties by wave")
    rows = f"{axes.TURNED} WHERE {recent}"
    charts = [
        _by_game(source, (rate, "Random play")),
        axes.ends_by(source, "Wave", "ties-by-wave", "Which waves tied?", rows, _TIE_END, _TIE_ENDS, "No tie"),
    ]
    figures = [Figure("In random play", percent(rate), "under the same rules")]
    return Section.judged("ties", QUESTION, finding, figures, charts, notes)


def void_rounds(source: Source) -> Section:
    question, finding = (
        "How many rounds come to nothing?",
        judged(source, entries(axes.rules_of(source))["void_rounds"]),
    )
    if not finding.tally.games:
        return Section("void-rounds", question, "No round of these games has ended yet.")
    recent, notes = rates.latest(source, "Void rounds by wave")
    rows, title = (
        f"{axes.TURNED} WHERE {recent} AND (void OR result = 'won')",
        "Which kinds of wave leave a round void?",
    )
    charts = [
        axes.ends_by(source, "Family", "void-by-family", title, rows, _VOID_END, _VOID_ENDS),
        axes.ends_by(source, "Wave", "void-by-wave", "And which waves?", rows, _VOID_END, _VOID_ENDS, "Won"),
    ]
    return Section.judged("void-rounds", question, finding, (), charts, notes, [axes.families(source)])


def tie_breaks(source: Source) -> Section:
    question, (recent, notes) = "What gave a round that no card won?", rates.latest(source, "These rounds")
    won = f"{axes.TURNED} WHERE {recent} AND result = 'won'"
    [settled] = rates.several(source, won, ("count(settled_by)", "count(*)"))
    if not settled.x:
        return Section("settled", question, "Nothing yet: no round has needed a tie-break or the nearest card.")
    found = source.query(
        f"SELECT settled_by AS _by, count(*) AS Rounds FROM {won} AND settled_by IS NOT NULL GROUP BY ALL ORDER BY ALL"
    )
    table = rates.with_hover(
        found.select(pl.col("_by").replace(_SETTLED).alias("Given by"), pl.all()),
        lambda row: f"{row['Given by']}\n{count(row['Rounds'], 'round')}",
    )
    figure, behind = (
        plots.bars(table, "Given by", "Rounds", across=True),
        f"SELECT game_id FROM {won} AND settled_by = ?",
    )
    chart = Chart("tie-breaks", "Which rule gave them?", "", figure, table, Behind(behind, ("_by",)))
    answer = f"Such a rule gave {some_of(settled.x, settled.n, 'round')} that had a winner."
    figures = [Figure.counted(rates.share("Given by such a rule", "round"), settled)]
    return Section("settled", question, answer, figures, [chart], notes)


def tabs(rules: WavesRules) -> list[Tab]:
    found = [
        Tab("ties", "Tied waves", ties, ("ties-by-game", "ties-by-family", "ties-by-wave")),
        Tab("void-rounds", "Void rounds", void_rounds, ("void-by-family", "void-by-wave")),
    ]
    if rules.tie_break or rules.nobody == "nearest":
        found.append(Tab("settled", "Tie-breaks", tie_breaks, ("tie-breaks",)))
    return found


MINIATURE = Miniature("ties", _by_game)
