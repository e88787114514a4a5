"""What to look at before next time: every finding of some games, the most important first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.answers.each_game import trials
from engine.answers.finding import Finding
from engine.answers.thresholds import Aimed, Concern, out_of, standing_out
from engine.core.words import count, listed, sentence
from engine.games.game import AnyGame
from engine.games.register import game_of
from engine.review.overview import aimed_measures
from engine.rulesets.differences import open_rulings
from engine.stats import rates
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.measures import DRAWS, MINUTES, TURNS, tally_measures
from engine.stats.source import Source
from engine.store.listing import Census
from engine.store.selection import PLAYTEST_TITLE

QUESTION = "What should I look at before next time?"
_NAMED_RULINGS = 3
_AIMED = {
    DRAWS: Aimed(
        "draws", "too many games end without a winner", "too few games are drawn", "draws are no problem",
        "{} ended in a draw", "overview", "endings", 85,
    ),
    MINUTES: Aimed(
        "length", "games take too long", "games are over too soon", "games take about the right time",
        "took {} minutes on average", "overview", "minutes", 60, "no game was timed",
    ),
    TURNS: Aimed(
        "turns", "games have too many turns", "games have too few turns", "games have about the right number of turns",
        "took {} turns on average", "overview", "length", 55,
    ),
}  # fmt: skip


class Group(NamedTuple):
    key: str
    title: str
    meaning: str
    findings: Sequence[Finding]


_GROUPS = {
    "clear": ("Clear", "Luck is a poor explanation for these."),
    "hint": ("Hints", "These could still be luck. Watch for them next time, before you change a rule."),
    "early": ("Too early to tell", "These games are too few for these questions, or their record lacks something."),
    "none": ("Nothing wrong found", "These are on the right side of their lines, or fair by the rules."),
}


def _group(finding: Finding) -> str:
    return "early" if finding.too_early else finding.strength


def _rulings(source: Source, game: AnyGame, keys: Mapping[str, Sequence[str]]) -> Finding:
    """That a ruling came up is a fact, so it is at least a hint. It is clear when it keeps coming up.

    One that the designer has confirmed or switched is no longer a gap.
    """
    settled = {clause.ruling for clause in game.explain(source.rules)} - open_rulings(source.rules)
    [(games,)] = source.query("SELECT count(*) FROM chosen").rows()
    came_up = source.query(
        "SELECT ruling, count(*) AS games FROM rulings SEMI JOIN chosen USING (game_id) GROUP BY ALL "
        "ORDER BY games DESC, ruling"
    ).rows()
    came_up = [(ruling, times) for ruling, times in came_up if ruling not in settled]
    (top, times), named = came_up[0] if came_up else ("", 0), came_up[:_NAMED_RULINGS]
    concern = Concern(
        "rulings", rates.share("Games with a ruling", "game"), 0.1, 0.3, "a gap in the rules keeps coming up",
        "gaps in the rules seldom come up", "overview", "rulings", 50,
        tuple(dict.fromkeys(key for ruling, _ in named for key in keys.get(ruling, ()))),
        "SELECT game_id, (game_id IN (SELECT game_id FROM rulings WHERE ruling = ?))::INTEGER AS x, 1 AS n FROM chosen",
        (top,), among=len(game.rulings),
    )  # fmt: skip
    tally = trials(times, games)
    if not came_up:
        return concern.finding(source, tally, f"an open ruling decided something in {out_of(tally, 'game')}")
    others = listed(f"“{game.rulings[ruling]}” in {count(times, 'game')}" for ruling, times in named[1:])
    aside = "Where the rules are silent, Facedown's ruling settled it. Confirm or switch it on the Rules page."
    counts = f"“{game.rulings[top]}” decided something in {out_of(tally, 'game')}"
    finding = concern.finding(source, tally, counts, f"{aside} Also: {others}." if others else aside)
    if finding.strength == "clear" or games < FEWEST_GAMES or concern.ruled_out(tally):
        return finding
    verdict = "A gap in the rules came up."
    return replace(
        finding, strength="hint", text=f"{verdict} {counts}.", verdict=verdict, too_early=False, weight=concern.weight,
        games=concern.examples(source), detail=f"{aside} Also: {others}." if others else aside,
    )  # fmt: skip


def every_finding(source: Source) -> list[Finding]:
    """With one for each kind of modifier and family of waves."""
    rules, game = source.rules, game_of(source.rules)
    tallies = tally_measures(source, game.summary_table, [*game.own_measures(rules), *_AIMED])
    keys, found = game.findings.keys(rules), game.findings.findings(source, tallies)
    gauges = aimed_measures.from_tallies(rules, {measure.key: [tallies[measure.key]] for measure in _AIMED})
    for measure, words in _AIMED.items():
        if (gauge := gauges.get(measure.key)) and gauge.aim:
            untimed = "Add a minutes column to the log: about 6 timed games will do."
            aside = untimed if measure is MINUTES and not gauge.games else ""
            found.append(words.finding(source, game.summary_table, gauge, keys.get(words.topic, ()), aside))
    return [*found, _rulings(source, game, keys)] if game.rulings else found


def findings(source: Source) -> list[Finding]:
    topics: dict[str, list[Finding]] = {}
    for finding in every_finding(source):
        topics.setdefault(finding.topic, []).append(finding)
    found = [finding for alike in topics.values() for finding in standing_out(alike)]
    return sorted(found, key=lambda finding: (list(_GROUPS).index(_group(finding)), -finding.weight))


def grouped(found: Sequence[Finding]) -> list[Group]:
    """What is clear, the hints, what cannot be told yet and the rest. Empty groups are left out."""
    groups = (Group(key, *words, [f for f in found if _group(f) == key]) for key, words in _GROUPS.items())
    return [group for group in groups if group.findings]


def headline(finding: Finding) -> tuple[str, str]:
    """Its verdict, and the counts that follow."""
    return finding.verdict, finding.text.removeprefix(finding.verdict).strip()


def topic_name(finding: Finding) -> str:
    return sentence(finding.topic.replace("-", " "))


def example_labels(source: Source, found: Sequence[Finding]) -> dict[int, str]:
    """What to call each example game: "game 1", or "game 1 of Friday" where another game has that label too."""
    ids = [game for finding in found for game in finding.games]
    rows = source.query(
        f"""
        WITH named AS (
            SELECT game_id, label, nullif({PLAYTEST_TITLE}, '') AS title, playtests.name FROM chosen
            LEFT JOIN playtests USING (playtest_id)
            WHERE label IN (SELECT label FROM chosen WHERE list_contains($1::INTEGER[], game_id))
        )
        SELECT game_id, label, CASE
            WHEN count(*) OVER (PARTITION BY label) = 1 THEN ''
            WHEN name IS NOT NULL AND count(*) OVER (PARTITION BY label, name) = 1 THEN ' of ' || name
            WHEN title IS NOT NULL AND count(*) OVER (PARTITION BY label, title) = 1 THEN ' of ' || title
            ELSE ' (no. ' || game_id || ')' END
        FROM named QUALIFY list_contains($1::INTEGER[], game_id)
        """,
        ids,
    ).rows()
    return {game: f"game {label}{which}" for game, label, which in rows}


def main_problem(found: Sequence[Finding]) -> str:
    """The one sentence that an overview opens with."""
    if found and found[0].strength != "none":
        return found[0].verdict
    if any(finding.too_early for finding in found):
        return "Nothing stands out yet."
    return "Nothing wrong was found."


def too_early(found: Sequence[Finding]) -> str:
    """All that cannot be told yet, in one line."""
    topics = dict.fromkeys(topic_name(finding).lower() for finding in found if finding.too_early)
    return f"Too early to tell: {listed(topics)}." if topics else ""


def summary(found: Sequence[Finding]) -> str:
    """The findings in one sentence."""
    sizes = {group.key: len(group.findings) for group in grouped(found)}
    clear, hints, early, fine = (sizes.get(key, 0) for key in _GROUPS)
    if clear:
        text = f"{count(clear, 'thing is', 'things are')} clear"
        text += f", and there {'is' if hints == 1 else 'are'} {count(hints, 'hint')} to watch." if hints else "."
    elif hints:
        text = f"Nothing is clear yet, but there {'is' if hints == 1 else 'are'} {count(hints, 'hint')} to watch."
    else:
        text = "Nothing stands out."
    rest = (
        f"{count(fine, 'thing looks', 'things look')} fine" if fine else "",
        f"it is too early to answer {count(early, 'question')}" if early else "",
    )
    return f"{text} {sentence(', and '.join(filter(None, rest)))}." if fine or early else text


def about_bots(census: Census) -> str:
    """A warning that findings from bots' games describe the bots; nothing where only people played."""
    if not census.with_bots:
        return ""
    return f"Bots played in {census.with_bots:,} of {count(census.games, 'game')}, so this describes the bots too."


def address(finding: Finding) -> str:
    return f"/{finding.page.removeprefix('overview')}#{finding.anchor}"


def as_json(found: Sequence[Finding], census: Census) -> list[dict[str, Any]]:
    """As the command line and Python callers get them."""
    return [
        {
            "topic": finding.topic,
            "strength": finding.strength,
            "text": finding.text,
            "detail": finding.detail,
            "too_early": finding.too_early,
            "certain": finding.certain,
            "page": address(finding),
            "games": list(finding.games),
            "keys": list(finding.keys),
            "with_bots": census.with_bots,
        }
        for finding in found
    ]
