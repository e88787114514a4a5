"""The findings that only Waves has: ties, void rounds, sweeps, dud waves, and dead or dominant modifiers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from engine.answers.fairness import favoured_seat
from engine.answers.finding import Finding
from engine.answers.thresholds import Aimed, Concern, out_of, tallies_by
from engine.core.words import count, percent
from engine.games.waves.analysis.measures import (
    DEAD,
    DUD,
    IS_DUD,
    SCORED,
    TIES,
    VOID,
    chance_of_a_sweep,
    dealt_more,
    runaways,
)
from engine.games.waves.analysis.measures import certainties as certainties
from engine.games.waves.analysis.measures import lines as lines
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import can_change
from engine.stats import rates
from engine.stats.aims import gauged
from engine.stats.intervals import Tally
from engine.stats.measures import Measure, tally_measures
from engine.stats.source import Source

_DEALT = rates.share("Dealt cards that were played", "card")
_IN_GAMES = rates.share("Games in which it was played", "game")
_TAKEN = rates.share("Markers taken by whoever held more", "marker")
_TABLE = "waves_games"
_AIMED = {
    "ties": Aimed(
        "ties", "waves are often tied", "too few waves tie", "ties are no nuisance", "{} ended in a tie", "ties",
        "ties", 45,
    ),
    "void_rounds": Aimed(
        "void-rounds", "too many rounds are void", "too few rounds are void", "void rounds are no problem",
        "nobody took the marker in {}", "ties", "void-rounds", 80,
    ),
    "runaways": Aimed(
        "runaways", "one player often runs away with the game", "too few games are swept", "runaways are no problem",
        "{} were a sweep", "games", "closeness", 70,
    ),
    "dead_modifiers": Aimed(
        "dead-modifiers", "too many modifiers do nothing", "too few modifiers do nothing",
        "modifiers work when they are played", "{} had no effect", "modifiers", "modifiers", 58,
    ),
}  # fmt: skip


def keys(rules: WavesRules) -> dict[str, tuple[str, ...]]:
    """The keys that bear on each topic, and on each ruling."""
    return {
        "draws": ("win", "nobody"),
        "length": ("after_stop", "hand_size", "rounds"),
        "turns": ("after_stop", "hand_size", "rounds"),
        "ties": ("tie_break", "waves"),
        "void-rounds": ("nobody", "waves", "hand_size"),
        "runaways": ("rounds",),
        "dead-modifiers": ("modifiers", "modifier_cards"),
        "playing_on": ("after_stop",),
        "entry": ("counts",),
        "modifier_order": ("clash",),
        "nobody": ("nobody",),
        "draw": ("win",),
    }


def _aimed(source: Source, measure: Measure, tallies: Mapping[str, Tally], aside: str = "") -> Finding:
    rules, words = cast(WavesRules, source.rules), _AIMED[measure.key]
    tally = (tallies or tally_measures(source, _TABLE, [measure]))[measure.key]
    gauge = gauged(rules, measure, [tally], lines(rules), certainties(rules))
    return words.finding(source, _TABLE, gauge, keys(rules)[words.topic], aside)


def ties(source: Source) -> Finding:
    return _aimed(source, TIES, {})


def void_rounds(source: Source) -> Finding:
    return _aimed(source, VOID, {})


def dead_modifiers(source: Source) -> Finding:
    return _aimed(source, DEAD, {})


def _of_one(rows: str) -> str:
    return f"FROM ({rows}) WHERE name = ?"


def dud_waves(source: Source) -> list[Finding]:
    """One for each family of waves in the rule set, the worst first."""
    rules, (recent, only_recent) = cast(WavesRules, source.rules), rates.latest(source, "These counts")
    rows = (
        f"SELECT game_id, family AS name, count_if({IS_DUD}) AS x, count(*) AS n FROM {rates.chosen_rows('waves')} "
        f"WHERE {SCORED} AND {recent} GROUP BY ALL"
    )
    tallies, families, found = tallies_by(source, rows), {wave.family for wave in rules.wave_deck}, []
    [(unknown,)] = source.query(f"SELECT count(*) FROM {rates.chosen_rows(_TABLE)} WHERE NOT hands_known").rows()
    aside = " ".join(["A dud is tied, met by nobody, or won by the deal alone.", *only_recent])
    if unknown:
        aside += f" In {count(unknown, 'game')} the hands are not in the log, so wins by the deal go uncounted."
    for family in sorted(families, key=lambda family: (-tallies.get(family, Tally()).share().low, family)):
        concern = Concern(
            "dud-waves", DUD._replace(label=f"Duds among {family} waves"), 0.3, 0.55,
            f"{family} waves are duds", "no kind of wave is a dud", "modifiers", "waves", 65,
            ("waves", "nobody", "hand_size"), _of_one(rows), (family,), among=len(families),
        )  # fmt: skip
        tally = tallies.get(family, Tally())
        found.append(concern.finding(source, tally, f"{out_of(tally, f'{family} wave')} came to no contest", aside))
    return found


def _by_design(rules: WavesRules, kind: str) -> str:
    idle = sum(not can_change(kind, wave, rules) for wave in rules.wave_deck)
    return f"By the rules it does nothing on {idle} of the {len(rules.wave_deck)} waves." if idle else ""


def idle_modifiers(source: Source) -> list[Finding]:
    rules, (recent, only_recent) = cast(WavesRules, source.rules), rates.latest(source, "These counts")
    rows = (
        "SELECT game_id, kind AS name, count_if(effect = 'no_effect') AS x, count(*) AS n "
        f"FROM {rates.own_rows(source, 'modifiers')} WHERE {recent} GROUP BY ALL"
    )
    tallies, found = tallies_by(source, rows), []
    for kind in sorted(tallies, key=lambda kind: (-tallies[kind].share().low, kind)):
        by_design = _by_design(rules, kind)
        concern = Concern(
            "idle-modifiers", DEAD, 0.5, 0.75, f"playing {kind} mostly comes to nothing",
            "every kind of modifier mostly works", "modifiers", "modifiers", 56,
            ("modifiers", "modifier_cards") if by_design else ("modifier_cards",),
            _of_one(rows), (kind,), among=len(rules.in_deck),
        )  # fmt: skip
        counts = f"{out_of(tallies[kind], 'play')} of {kind} had no effect"
        found.append(concern.finding(source, tallies[kind], counts, " ".join([by_design, *only_recent])))
    return found


def unplayed_modifiers(source: Source) -> list[Finding]:
    """Of the cards dealt where most hands are known, and else of the games."""
    rules, (recent, only_recent) = cast(WavesRules, source.rules), rates.latest(source, "These counts")
    games = f"SELECT game_id, hands_known FROM {rates.chosen_rows(_TABLE)} WHERE waves > 0 AND {recent}"
    [(hands,)] = source.query(f"SELECT avg(hands_known::INTEGER) >= 0.5 FROM ({games})").rows()
    named: tuple[object, ...] = () if hands else (rules.in_deck,)
    if hands:
        rows = (
            "SELECT game_id, kind AS name, sum(played) AS x, sum(dealt) AS n "
            f"FROM {rates.own_rows(source, 'modifiers_dealt')} WHERE {recent} GROUP BY ALL"
        )
    else:
        rows = (
            f"SELECT game_id, name, coalesce(x, 0) AS x, 1 AS n FROM (SELECT *, unnest(?) AS name FROM ({games})) "
            f"LEFT JOIN (SELECT DISTINCT game_id, kind AS name, 1 AS x FROM modifiers WHERE {recent}) "
            "USING (game_id, name)"
        )
    tallies, found = tallies_by(source, rows, *named), []
    line, plain = (0.2, 0.05) if hands else (0.4, 0.1)
    for kind in sorted(rules.in_deck, key=lambda kind: tallies.get(kind, Tally()).value):
        tally, idle = tallies.get(kind, Tally()), _by_design(rules, kind)
        concern = Concern(
            "unplayed-modifiers", _DEALT if hands else _IN_GAMES, line, plain, f"{kind} is a dead card",
            "every modifier gets played", "modifiers", "dealt", 55,
            ("modifiers", "modifier_cards") if idle else ("modifier_cards",),
            _of_one(rows), (*named, kind), among=len(rules.in_deck),
        )  # fmt: skip
        counts = f"{kind} was played in {out_of(tally, 'game')}"
        if hands:
            counts = f"{out_of(tally, f'{kind} card')} dealt were played"
        blind = "" if hands else "How many were dealt is unknown, as the log has no hands."
        found.append(concern.finding(source, tally, counts, " ".join(filter(None, [idle, blind, *only_recent]))))
    return found


def dominant_modifiers(source: Source) -> list[Finding]:
    """By who was dealt a card, not by who played it: people reach for a modifier because they are losing."""
    rules, (recent, only_recent) = cast(WavesRules, source.rules), rates.latest(source, "These counts")
    rows = dealt_more(f"{recent} AND game_id IN (SELECT game_id FROM chosen)")
    tallies, found = tallies_by(source, rows), []
    if not tallies:
        verdict = "Whether a modifier is too strong cannot be told."
        detail = "People play a modifier when they are losing, so only the deal can tell. About 50 games will do."
        return [
            Finding(
                "dominant-modifiers", "none", f"{verdict} Add a hand column to the log.", "modifiers",
                "won-when-dealt", weight=75, too_early=True, verdict=verdict, detail=detail,
            )
        ]  # fmt: skip
    for kind in sorted(tallies, key=lambda kind: (-tallies[kind].share().low, kind)):
        concern = Concern(
            "dominant-modifiers", _TAKEN, 0.55, 0.75, f"being dealt {kind} wins rounds",
            "no modifier wins rounds by itself", "modifiers", "won-when-dealt", 75, ("modifier_cards",),
            _of_one(rows), (kind,), among=len(rules.in_deck),
        )  # fmt: skip
        counts = f"whoever held more {kind} took {out_of(tallies[kind], 'marker')}"
        found.append(concern.finding(source, tallies[kind], counts, " ".join(only_recent)))
    return found


def findings(source: Source, tallies: Mapping[str, Tally]) -> list[Finding]:
    rules = cast(WavesRules, source.rules)
    found = [
        replace(favoured_seat(source), keys=("clash", "rounds")),
        _aimed(source, TIES, tallies),
        _aimed(source, VOID, tallies),
        *dud_waves(source),
    ]
    if rules.rounds > 1:
        coin = f"Tossing a coin for each round would give {percent(chance_of_a_sweep(rules))}."
        found.append(_aimed(source, runaways(rules), tallies, coin))
    if rules.in_deck:
        found += [_aimed(source, DEAD, tallies), *idle_modifiers(source)]
        found += [*unplayed_modifiers(source), *dominant_modifiers(source)]
    return found
