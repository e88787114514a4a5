"""How close the games were, and how early they were decided."""

import math
from collections.abc import Mapping

from engine.answers.each_game import Amount
from engine.answers.sections import Chart, Figure, Section, Tab
from engine.core.words import count, listed, number, percent, some_of
from engine.games.register import game_of
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import tally_measures
from engine.stats.source import Source

_LEAD_CHANGES = Amount(
    "lead-changes", "How often did the lead change hands?", "Lead changes", "lead_changes",
    "By the true scores, which hidden powers may have kept from the players.",
)  # fmt: skip
_DECIDED = Amount(
    "turns-left", "How many turns were left when the result was certain?", "Turns left", "turns - decided_turn",
    "At 0, the last turn mattered.",
)  # fmt: skip


def amount(value: float, unit: str) -> str:
    return f"{number(value)} {unit}{'' if math.isclose(value, 1) else 's'}"


def _measured(source: Source, *keys: str) -> tuple[Mapping[str, Tally], list[Figure]]:
    game = game_of(source.rules)
    entries = game.findings.entries(source.rules)
    measures = [entries[key] for key in keys if key in entries]
    found = tally_measures(source, game.summary_table, measures)
    return found, [Figure.of(one, found[one.key]) for one in measures if found[one.key].games]


def _unknown(source: Source, known: Tally) -> str:
    [(games,)] = source.query("SELECT count(*) FROM chosen").rows()
    if not 0 < known.games < games:
        return ""
    return (
        f"Lead changes, comebacks and the deciding turn leave out {count(games - known.games, 'game')} whose course "
        "is not known to the end."
    )


def _margins(source: Source) -> Chart | None:
    axis = f"Margin, in {game_of(source.rules).score_unit}s"
    return Amount("margins", "How far apart did they finish?", axis, "margin")(source)


def closeness(source: Source) -> Section:
    question, unit = "Were the games close?", game_of(source.rules).score_unit
    tallies, figures = _measured(source, "runaways", "margin", "lead_changes")
    margins = tallies["margin"]
    if not margins.games:
        return Section("closeness", question, "None of these games has final scores yet.")
    answer = f"Games ended {amount(margins.value, unit)} apart on average."
    if margins.games < FEWEST_GAMES:
        gaps = source.query("SELECT margin FROM chosen WHERE margin IS NOT NULL ORDER BY game_id")["margin"]
        ended = listed(amount(gap, unit) for gap in gaps)
        answer = f"{count(margins.games, 'game')} ended {ended} apart. That is too few to say what is usual."
    charts = [_margins(source), _LEAD_CHANGES(source)]
    return Section.of("closeness", question, answer, figures, charts, [_unknown(source, tallies["lead_changes"])])


def decided(source: Source) -> Section:
    question, unit = "When were they decided?", game_of(source.rules).score_unit
    tallies, figures = _measured(source, "runaways", "after_decided", "comebacks")
    idle, comebacks = tallies["after_decided"], tallies["comebacks"]
    if not idle.games:
        return Section("decided", question, "This needs games whose scores are known turn by turn, to the end.")
    answer = "Every result stayed open until the last turn."
    if idle.x:
        left = amount(idle.x / idle.games, "turn")
        answer = f"The result was certain with {left} to go on average, {percent(idle.value)} of a game."
    if comebacks.games:
        answer += f" The winner had been behind in {some_of(comebacks.x, comebacks.n, 'win')}."
    behind = Amount("comebacks", "How far behind had the winner been?", f"Largest gap made up, in {unit}s", "comeback")
    charts = [_DECIDED(source), behind(source)]
    certain = "Certain means that no run of luck or skill could have changed it."
    return Section.of("decided", question, answer, figures, charts, [_unknown(source, idle)], [certain])


CLOSENESS, DECIDED = Tab("closeness", "Margins", closeness, _margins), Tab("decided", "When decided", decided)
