"""What to look at before next time: every finding of some games, the most important first."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.answers.findings import Finding, examples
from engine.answers.thresholds import Concern, flagged, out_of
from engine.core.words import count, listed, number, sentence
from engine.games.game import AnyGame
from engine.games.register import game_of
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.measures import COMMON, Measure, tally_measures
from engine.stats.source import Source
from engine.store.listing import Census

QUESTION = "What should I look at before next time?"
MINUTES = (10, 15)
_COMMON = {measure.key: measure for measure in COMMON}
_NAMED_RULINGS = 3


class Group(NamedTuple):
    key: str
    title: str
    meaning: str
    findings: Sequence[Finding]


_GROUPS = {
    "clear": ("Clear", "Luck is a poor explanation for these."),
    "hint": ("Hints", "These could still be luck. Watch for them next time, before you change a rule."),
    "early": ("Too early to tell", "These games are too few for these questions, or their record lacks something."),
    "none": ("Nothing wrong found", "These were looked at, and a large problem is unlikely."),
}


def _group(finding: Finding) -> str:
    return "early" if finding.too_early else finding.strength


def _draws(source: Source, tally: Tally) -> Finding:
    concern = Concern(
        "draws", _COMMON["draws"], 0.1, 0.25, "too many games end without a winner", "few games are drawn",
        "overview", "endings", 85, shows="SELECT game_id, drawn::INTEGER AS shows FROM chosen",
    )  # fmt: skip
    counts = f"{out_of(tally, 'game')} ended in a draw" if tally.games else "no game has a result yet"
    return concern.finding(source, tally, counts, flagged(concern.line))


def _length(source: Source, minutes: Tally, turns: Tally) -> Finding:
    shortest, longest = MINUTES
    aim = f"{shortest} to {longest} minutes"
    in_turns = f"They ran to {number(turns.value)} turns on average." if turns.games else ""
    if not minutes.games:
        text = (
            f"Whether games take {aim} cannot be told. No finished game has its time written down. "
            f"{in_turns.replace('They', 'Games')} Add a minutes column to the log: about 6 timed games will do."
        )
        return Finding("length", "none", " ".join(text.split()), "overview", "endings", weight=60, too_early=True)
    long = minutes.value >= (shortest + longest) / 2
    concern = Concern(
        "length", _COMMON["minutes"], *((longest, longest + 3) if long else (shortest, shortest - 2)),
        f"games take {f'more than {longest}' if long else f'less than {shortest}'} minutes",
        f"games take about {aim}", "overview", "endings", 60 if long else 25, among=2,
        shows=f"SELECT game_id, {'minutes' if long else '1 / (1 + minutes)'} AS shows FROM chosen WHERE finished",
    )  # fmt: skip
    counts = f"{count(minutes.games, 'timed game')} took {number(minutes.value)} minutes on average"
    return concern.finding(source, minutes, counts, in_turns)


def _rulings(source: Source, game: AnyGame, keys: Mapping[str, Sequence[str]]) -> Finding:
    """That a ruling came up is a fact, so it is at least a hint. It is clear when it keeps coming up."""
    [(games,)] = source.query("SELECT count(*) FROM chosen").rows()
    came_up = source.query(
        "SELECT ruling, count(*) AS games FROM rulings SEMI JOIN chosen USING (game_id) GROUP BY ALL "
        "ORDER BY games DESC, ruling"
    ).rows()
    concern = Concern(
        "rulings", Measure("rulings", "Games with a ruling", ""), 0.1, 0.3, "a gap in the rules keeps coming up",
        "gaps in the rules seldom come up", "overview", "rulings", 50, among=len(game.rulings),
    )  # fmt: skip
    top = came_up[0][1] if came_up else 0
    tally = Tally(games, top, games, top, top, games)
    if not came_up:
        return concern.finding(source, tally, f"a ruling decided something in {out_of(tally, 'game')}")
    named = came_up[:_NAMED_RULINGS]
    each = listed(f"“{game.rulings[ruling]}” in {times:,} of {count(games, 'game')}" for ruling, times in named)
    others = f" {count(len(came_up) - len(named), 'other ruling')} came up too." if came_up[len(named) :] else ""
    strength, rare = concern.strength(tally), concern.ruled_out(tally)
    if strength == "none" and not rare and games >= FEWEST_GAMES:
        strength = "hint"
    verdict = {"clear": "Gaps in the rules keep coming up", "hint": "A gap in the rules came up"}.get(
        strength, "Gaps in the rules seldom come up" if rare else "It is too early to tell how often rulings matter"
    )
    return Finding(
        "rulings",
        strength,
        f"{verdict}. Where the rules are silent, Facedown's own ruling settled it: {each}.{others} "
        "Write down how you want it played.",
        "overview",
        "rulings",
        examples(source, "SELECT game_id, times AS shows FROM rulings WHERE ruling = ?", named[0][0]),
        tuple(dict.fromkeys(key for ruling, _ in named for key in keys.get(ruling, ()))),
        concern.weight,
        too_early=strength == "none" and not rare,
    )


def findings(source: Source) -> list[Finding]:
    game = game_of(source.rules)
    own = game.findings
    needed = [*game.own_measures(source.rules), *(_COMMON[key] for key in ("draws", "minutes", "turns"))]
    tallies = tally_measures(source, game.summary_table, needed)
    keys = own.keys(source.rules)
    shared = [
        _draws(source, tallies["draws"]),
        _length(source, tallies["minutes"], tallies["turns"]),
        _rulings(source, game, keys),
    ]
    found = [*own.findings(source, tallies), *(replace(f, keys=keys.get(f.topic, f.keys)) for f in shared)]
    return sorted(found, key=lambda finding: (list(_GROUPS).index(_group(finding)), -finding.weight))


def grouped(found: Sequence[Finding]) -> list[Group]:
    """What is clear, the hints, what cannot be told yet and the rest. Empty groups are left out."""
    groups = (Group(key, *words, [f for f in found if _group(f) == key]) for key, words in _GROUPS.items())
    return [group for group in groups if group.findings]


def headline(finding: Finding) -> tuple[str, str]:
    """Its verdict, and the counts that follow. A verdict has three words at least: "St. Elmo" does not end one."""
    parts = re.fullmatch(r"(\S+ \S+ .*?\.) (.*)", finding.text)
    return (parts[1], parts[2]) if parts else (finding.text, "")


def topic_name(finding: Finding) -> str:
    return sentence(finding.topic.replace("-", " "))


def example_labels(source: Source, found: Sequence[Finding]) -> dict[int, str]:
    """What the log called each example game."""
    ids = [game for finding in found for game in finding.games]
    return dict(
        source.query("SELECT game_id, label FROM chosen WHERE list_contains(?::INTEGER[], game_id)", ids).rows()
    )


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
            "too_early": finding.too_early,
            "page": address(finding),
            "games": list(finding.games),
            "keys": list(finding.keys),
            "with_bots": census.with_bots,
        }
        for finding in found
    ]
