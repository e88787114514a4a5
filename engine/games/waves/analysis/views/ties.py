"""Tied waves and void rounds."""

from typing import cast

from engine.answers.sections import Figure, Section
from engine.answers.theme import AMBER, GREY, VERMILION, VIOLET, faded
from engine.answers.ties import QUESTION, against_chance
from engine.core.words import percent, sentence, some_of
from engine.games.waves import WAVES
from engine.games.waves.analysis.measures import TIES, VOID
from engine.games.waves.analysis.random_baseline import random_tie_rate
from engine.games.waves.analysis.views import axes
from engine.games.waves.rules.keys import WavesRules
from engine.stats import rates
from engine.stats.measures import tally_measures
from engine.stats.source import Source

VOIDED = rates.share("Left the round void", "wave")
_ENDS = {"Tied and replayed": AMBER, "Tied and void": VIOLET, "Void": VERMILION, "Neither": faded(GREY, 0.45)}
_END = (
    "CASE WHEN result = 'tied' AND void THEN 'Tied and void' WHEN result = 'tied' THEN 'Tied and replayed' "
    "WHEN void THEN 'Void' ELSE 'Neither' END"
)


def ties(source: Source) -> Section:
    found = tally_measures(source, WAVES.summary_table, [TIES, VOID])
    tied, void = found[TIES.key], found[VOID.key]
    if not tied.games:
        return Section("ties", QUESTION, "These games record no waves. Import a sheet that has the cards played.")
    chance = random_tie_rate(cast(WavesRules, source.rules))
    voids = f" {sentence(some_of(void.x, void.n, 'round'))} ended void, with no marker." if void.games else ""
    answer = against_chance(tied, "wave", chance, "both players aim for the same wave") + voids
    charts = [
        *axes.family_chart(
            source, "ties-by-family", "Which kinds of wave tie?", "A tie is replayed.", TIES, "result = 'tied'"
        ),
        *axes.family_chart(
            source, "void-by-family", "Which leave a round void?", "A void round gives no marker.", VOIDED, "void"
        ),
        axes.ends_by_wave(
            source,
            "ties-by-wave",
            "Which waves tied or came to nothing?",
            "Every wave card turned, redraws and replays included.",
            _END,
            _ENDS,
        ),
    ]
    figures = [
        Figure.counted(TIES, tied),
        Figure("In random play", percent(chance), "under the same rules"),
        Figure.counted(VOID, void),
    ]
    return Section("ties", QUESTION, answer, figures, charts, [axes.FAMILY_NOTE])
