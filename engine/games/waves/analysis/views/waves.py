"""Which waves are duds, and whether going first matters within a round."""

from engine.answers.sections import Chart, Figure, Section
from engine.core.words import count, listed, percent, sentence
from engine.games.waves import WAVES
from engine.games.waves.analysis.measures import FIRST_ROUNDS
from engine.games.waves.analysis.views import axes
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import tally_measures
from engine.stats.source import Source

UNWON = rates.share("Ended with no winner", "wave")
BY_DEAL = rates.share("Won by the deal alone", "wave")
TURNS = rates.mean("Turns taken", "wave")
_SCORED = "result IN ('won', 'tied', 'nobody')"
_END = f"CASE WHEN by_deal THEN 'Won by the deal' ELSE {axes.END} END"


def duds(source: Source) -> Section:
    question, rows = "Which waves are duds?", f"{axes.TURNED} WHERE {_SCORED}"
    unwon = "count(*) FILTER (result <> 'won')"
    families = axes.by_family(rates.tallies(source, rows, {"_family": "family"}, unwon))
    if families.is_empty():
        return Section("waves", question, "No wave has been scored in these games yet.")
    overall, by_deal, turns = rates.several(
        source, rows, (unwon, "count(*)"), ("count(*) FILTER (by_deal)", "count(by_deal)"), ("sum(turns)", "count(*)")
    )
    charts = [
        axes.ends_by_wave(
            source, "ends-by-wave", "How did each wave end?", "Every wave card turned.", _END, axes.ENDS
        ),
        *axes.family_chart(
            source, "unwon-by-family", "Which kinds find no winner?", "Tied, or met by nobody.",
            UNWON, "result <> 'won'", _SCORED,
        ),
        *axes.family_chart(
            source, "turns-by-family", "Which kinds take longest?", "From being turned to being scored.",
            TURNS, "turns", _SCORED,
        ),
        *axes.family_chart(
            source, "deal-by-family", "Which kinds does the deal decide?",
            "Won, with the wave unchanged, by the only player who held a card for it.",
            BY_DEAL, "by_deal", f"{_SCORED} AND by_deal IS NOT NULL",
        ),
        _ledger(source, hands_known=by_deal.games > 0),
    ]  # fmt: skip
    notes = [axes.FAMILY_NOTE]
    if not by_deal.games:
        notes.append("The hands were not written down, so it is not known which waves the deal alone decided.")
    figures = [Figure.counted(UNWON, overall), Figure.counted(BY_DEAL, by_deal), Figure.of(TURNS, turns)]
    tallies = {row["Family"].lower(): Tally.of(row) for row in families.to_dicts()}
    return Section("waves", question, _verdict(tallies, overall), figures, charts, notes)


def _ledger(source: Source, hands_known: bool) -> Chart:
    by_deal = 'count(*) FILTER (by_deal) AS "By the deal alone",' if hands_known else ""
    table = source.query(
        f"""
        SELECT wave AS Wave, count(*) AS Turned, count_if(result = 'won') AS Won, {by_deal}
               count_if(result = 'tied') AS Tied, count_if(void) AS Void, count_if(result = 'redrawn') AS Redrawn,
               round(avg(turns) FILTER ({_SCORED}), 1) AS "{TURNS.label}"
        FROM {axes.TURNED} GROUP BY ALL
        """
    )
    caption = "Turns taken is an average over the times that it was scored. Select a column's name to sort by it."
    return Chart("wave-ledger", "What are the counts for each wave?", caption, None, axes.by_wave(table), wide=True)


def _verdict(families: dict[str, Tally], overall: Tally) -> str:
    if not overall.x:
        return f"None so far: every wave that was scored found a winner ({round(overall.n):,} in all)."
    name, worst = max(families.items(), key=lambda family: family[1].value)
    seen = f"{name} found no winner {round(worst.x):,} of {count(round(worst.n), 'time')} ({percent(worst.value)})"
    if few := rates.too_few(overall.games):
        return f"So far, {seen}. {few}"
    if better := [other for other, tally in families.items() if tally.share().high < worst.share().low]:
        return f"{sentence(seen)}, clearly more often than {listed(better)}."
    return f"No kind of wave stands out yet: {seen}, the most of any."


def first_player(source: Source) -> Section | None:
    won = tally_measures(source, WAVES.summary_table, [FIRST_ROUNDS])[FIRST_ROUNDS.key]
    if not won.games:
        return None
    seen = f"a round's first player took {round(won.x):,} of the {count(round(won.n), 'marker')}"
    verdict = {1: f"It seems to help: {seen}.", -1: f"It seems to hurt: {seen}."}.get(
        rates.side(won.share(), 0.5), f"Not so that it shows: {seen}."
    )
    few = rates.too_few(won.games)
    answer = f"So far, {seen}. {few}" if few else verdict
    note = "Going first only settles the order of two modifiers played on one turn."
    return Section(
        "first-player", "Does going first in a round matter?", answer, [Figure.counted(FIRST_ROUNDS, won)], (), [note]
    )
