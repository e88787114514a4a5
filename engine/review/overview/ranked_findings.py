"""What to look at before next time: every finding of some games, the most important first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.answers.fairness import favoured_seat
from engine.answers.finding import Finding, examples
from engine.answers.thresholds import concern, each_of, out_of
from engine.core.words import count, listed, sentence
from engine.games.register import game_of
from engine.review.overview.aimed_measures import measures_of
from engine.rulesets.differences import open_rulings
from engine.stats.aims import aim_for
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.measures import SEAT_GAP, TIES, Measure, Words, tally_measures
from engine.stats.rates import Rows
from engine.stats.source import Source
from engine.store.listing import Census

QUESTION = "What should I look at before next time?"
_NAMED_RULINGS = 3
_NAMES = {
    "rulings": "gaps in the rules", "void-rounds": "rounds without a winner", "one-answer": "best play",
    "points-given-up": "best play", "idle-powers": "whether powers matter", "readable-powers": "how soon powers show",
}  # fmt: skip
_RULED = Measure(
    "rulings", "Games in which it came up", "count(times)", line=(0, 0.1),
    words=Words(
        "rulings", "overview", "rulings", 50, "“{it}” decided something in {}", "gaps in the rules seldom come up",
        "a gap in the rules keeps coming up", searchable=False,
        aside="Where the rules are silent, Facedown chose a reading. Confirm or switch it on the Rules page.",
    ),
)  # fmt: skip


class Group(NamedTuple):
    key: str
    title: str
    meaning: str
    findings: Sequence[Finding]


_GROUPS = {
    "clear": ("Clear", "Luck is a poor explanation for these."),
    "hint": ("Hints", "Among so many questions, one of these may be luck. Watch them before you change a rule."),
    "early": ("Too early to tell", "These games are too few for these questions, or their record lacks something."),
    "none": ("Nothing wrong found", "These are on the right side of their lines, or fair by the rules."),
}


def _rulings(source: Source) -> Finding:
    """That a ruling came up is a fact, so it is at least a hint. One that is confirmed or switched is no gap."""
    game = game_of(source.rules)
    settled = {clause.ruling for clause in game.explain(source.rules)} - open_rulings(source.rules)
    titles = {title: ruling for ruling, title in game.rulings.items() if ruling not in settled} or {"": ""}
    asked = "chosen CROSS JOIN (SELECT unnest(?) AS title, unnest(?) AS ruling)"
    rows = Rows(f"{asked} LEFT JOIN rulings USING (game_id, ruling)", every_game=True)
    each = each_of(source, _RULED, rows, "title", dict.fromkeys(titles, ""), list(titles), list(titles.values()))
    top = each[0]
    named = {one.concern.subject: one.tally for one in each[:_NAMED_RULINGS] if one.concern and one.tally.x}
    if not named:
        return replace(top, counts=f"None has come up in {count(top.tally.games, 'game')}.")
    others = listed(f"“{title}” in {count(round(tally.x), 'game')}" for title, tally in list(named.items())[1:])
    keys = tuple(key for key, said in game.form.KEYS.items() if said.ruling in {titles[title] for title in named})
    top = replace(top, keys=keys, detail=f"{top.detail} Also: {others}." if others else top.detail)
    if not top.too_early or top.tally.games < FEWEST_GAMES:
        return top
    first = next(iter(named))
    counts = f"“{first}” decided something in {out_of(top.tally, 'game')}"
    games = examples(source, "SELECT game_id, times AS shows FROM rulings WHERE ruling = ?", titles[first])
    return replace(top, games=games).told("hint", "a gap in the rules came up", counts, top.detail)


def every_finding(source: Source) -> list[Finding]:
    """With one for each kind of modifier and family of waves."""
    rules, game = source.rules, game_of(source.rules)
    entries = measures_of(rules, every=True)
    aimed = [
        one for one in entries.values() if one.words and (aim := aim_for(rules, one)) and (aim.own or aim.ends(one))
    ]
    tallies = tally_measures(source, game.summary_table, aimed)
    if not (game.refereed or tallies[TIES.key].games):
        aimed.remove(entries[TIES.key])
    return [
        replace(favoured_seat(source), keys=entries[SEAT_GAP.key].keys),
        *(concern(source, measure).finding(source, tallies[measure.key]) for measure in aimed),
        *game.findings.findings(source),
        *([_rulings(source)] if game.rulings else []),
    ]


def _standing_out(alike: Sequence[Finding]) -> list[Finding]:
    """Of findings that ask the same of several things, worst first: those that stand out, or else just one."""
    loud = [finding for finding in alike if finding.strength != "none"]
    return loud or [finding for finding in alike if finding.too_early][:1] or list(alike[:1])


def findings(source: Source) -> list[Finding]:
    topics: dict[str, list[Finding]] = {}
    for finding in every_finding(source):
        topics.setdefault(finding.topic, []).append(finding)
    found = [finding for alike in topics.values() for finding in _standing_out(alike)]
    loud = {finding.matter for finding in found if finding.strength != "none"}
    found = [finding for finding in found if finding.group != "none" or finding.matter not in loud]
    return sorted(found, key=lambda finding: (list(_GROUPS).index(finding.group), -finding.weight))


def grouped(found: Sequence[Finding]) -> list[Group]:
    """What is clear, the hints, what cannot be told yet and the rest. Empty groups are left out."""
    groups = (Group(key, *words, [f for f in found if f.group == key]) for key, words in _GROUPS.items())
    return [group for group in groups if group.findings]


def topic_name(finding: Finding) -> str:
    return sentence(_NAMES.get(finding.topic) or finding.topic.replace("-", " "))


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
    return f"/{finding.page.removeprefix('overview')}{f'?tab={finding.anchor}' if finding.anchor else ''}"


def as_json(found: Sequence[Finding], census: Census, bots_left_out: int = 0) -> list[dict[str, Any]]:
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
            "bots_left_out": bots_left_out,
        }
        for finding in found
    ]
