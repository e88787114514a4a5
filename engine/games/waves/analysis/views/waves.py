"""Which waves are duds, and whether going first matters within a round."""

from engine.answers import each_game
from engine.answers.sections import Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import ACCENT, AMBER, VERMILION, VIOLET
from engine.core.words import count
from engine.games.waves.analysis import wave_findings
from engine.games.waves.analysis.measures import FIRST_ROUNDS, IS_DUD, SCORED
from engine.games.waves.analysis.views import axes
from engine.stats import rates
from engine.stats.measures import tally_measures
from engine.stats.source import Source

TURNS = rates.mean("Turns taken", "wave")
_ENDS = {"Nobody met it": VERMILION, "Tied": AMBER, "By the deal": VIOLET, "Fought for": ACCENT}
_END = (
    f"CASE WHEN NOT {IS_DUD} THEN 'Fought for' WHEN result = 'won' THEN 'By the deal' WHEN result = 'tied' THEN 'Tied' "
    "ELSE 'Nobody met it' END"
)


def _by_family(source: Source) -> Chart | None:
    rows = f"{axes.TURNED} WHERE {SCORED} AND {rates.latest(source, '')[0]}"
    return axes.ends_by(source, "Family", "unwon-by-family", "How does each kind of wave end?", rows, _END, _ENDS)


def duds(source: Source) -> Section:
    question, (recent, notes) = "Which waves are duds?", rates.latest(source, "The charts")
    if not (by_family := _by_family(source)):
        return Section("waves", question, "No wave has been scored in these games yet.")
    rows = f"{axes.TURNED} WHERE {SCORED} AND {recent}"
    by_deal, turns = rates.several(source, rows, ("count_if(by_deal)", "count(by_deal)"), ("sum(turns)", "count(*)"))
    by_wave = axes.ends_by(source, "Wave", "ends-by-wave", "And each wave?", rows, _END, _ENDS)
    if not by_deal.games:
        notes.append("The hands were not written down, so it is not known which waves the deal alone decided.")
    worst = wave_findings.dud_waves(source)[0]
    charts = [by_family, by_wave]
    return Section.judged("waves", question, worst, [Figure.of(TURNS, turns)], charts, notes, [axes.families(source)])


def ledger(source: Source) -> Section | None:
    recent, notes = rates.latest(source, "These counts")
    table = source.query(
        f"""
        SELECT wave AS Wave, count(*) AS Turned, count_if(result = 'won') AS Won,
               count_if(by_deal) AS "By the deal alone", count_if(result = 'tied') AS Tied,
               count_if(void) AS Void, count_if(result = 'redrawn') AS Redrawn,
               round(avg(turns) FILTER ({SCORED}), 1) AS "{TURNS.label}"
        FROM {axes.TURNED} WHERE {recent} GROUP BY ALL
        """
    )
    if table.is_empty():
        return None
    if table["By the deal alone"].is_null().all():
        table = table.drop("By the deal alone")
    table = axes.by_wave(source, table)
    chart = Chart("wave-ledger", "What are the counts for each wave?", "Select a heading to sort by it.", None, table)
    answer = f"{count(sum(table['Turned']), 'wave card')} came up, of {count(table.height, 'kind')}."
    return Section("wave-counts", "What happened on each wave?", answer, (), [chart], notes)


def first_player(source: Source) -> Section | None:
    won = tally_measures(source, "waves_games", [FIRST_ROUNDS])[FIRST_ROUNDS.key]
    if not won.games:
        return None
    seen = f"A round's first player won {round(won.x):,} of the {count(round(won.n), 'round')} that had a winner."
    verdict = {1: "It seems to help.", -1: "It seems to hurt."}.get(
        rates.side(won.share(), 0.5), "Not so that it shows."
    )
    amount = each_game.share_of(
        "first-by-game", "How did the first players do in each game?", FIRST_ROUNDS, "waves_games"
    )
    return Section.of(
        "first-player",
        "Does going first in a round matter?",
        f"{rates.too_few(won.games) or verdict} {seen}",
        [Figure.counted(FIRST_ROUNDS, won)],
        [each_game.distribution(source, amount, (0.5, "Even"))],
    )


TABS = (
    Tab("waves", "Dud waves", duds, ("ends-by-wave", "unwon-by-family", "deal-by-family")),
    Tab("wave-counts", "Each wave", ledger, ("wave-ledger", "turns-by-family")),
    Tab("first-player", "Going first", first_player, ("first-by-game",)),
)
MINIATURE = Miniature("modifiers", _by_family)
