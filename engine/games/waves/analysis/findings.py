"""The findings that only Waves has: ties, void rounds, sweeps, dud waves, and dead or dominant modifiers."""

from collections.abc import Mapping
from dataclasses import replace

from engine.answers.fairness import favoured_seat
from engine.answers.findings import Finding
from engine.answers.thresholds import Concern, Latest, flagged, latest, out_of, standing_out, tallies_by
from engine.core.words import count, percent
from engine.games.waves.analysis.measures import TIES, VOID
from engine.games.waves.analysis.measures import certainties as certainties
from engine.games.waves.analysis.measures import lines as lines
from engine.games.waves.analysis.random_baseline import random_tie_rate
from engine.games.waves.rules.cards import WAVES
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import can_change, judge
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

_SHARE = rates.share("Share", "game")
_FAMILIES = {"number": "number waves", "suit": "suit waves", "value": "highest and lowest value waves"}


def keys(rules: WavesRules) -> dict[str, tuple[str, ...]]:
    """The keys that bear on the topics that every game has, and on each ruling."""
    return {
        "draws": ("win", "nobody"),
        "length": ("after_stop", "hand_size", "rounds"),
        "playing_on": ("after_stop",),
        "entry": ("counts",),
        "modifier_order": ("clash",),
        "nobody": ("nobody",),
        "draw": ("win",),
    }


def chance_of_a_sweep(rules: WavesRules, void: float) -> float:
    """That the loser has no marker, if a coin settles each round that is not void."""
    reached: dict[tuple[int, int], float] = {(0, 0): 1}
    for _ in range(rules.rounds):
        before, reached = reached, {}
        for (a, b), chance in before.items():
            onward = {(a, b): void, (a + 1, b): (1 - void) / 2, (a, b + 1): (1 - void) / 2}
            for markers, share in ({(a, b): 1.0} if max(a, b) >= rules.majority else onward).items():
                reached[markers] = reached.get(markers, 0) + chance * share
    won = {markers: chance for markers, chance in reached.items() if not judge(rules, markers).drawn}
    return sum(chance for markers, chance in won.items() if not min(markers)) / (sum(won.values()) or 1)


def _ties(source: Source, rules: WavesRules, tally: Tally) -> Finding:
    chance = random_tie_rate(rules)
    line = max(chance, 0.1)
    concern = Concern(
        "ties", TIES, line, line + 0.1, "waves are often tied", "few waves are tied", "ties", "ties", 45,
        ("hand_size",), "SELECT game_id, tied AS shows FROM waves_games",
    )  # fmt: skip
    aside = f"Random play would tie on {percent(chance)}. {flagged(concern.line)}"
    return concern.finding(source, tally, f"{out_of(tally, 'wave')} ended in a tie", aside)


def _void_rounds(source: Source, tally: Tally) -> Finding:
    concern = Concern(
        "void-rounds", VOID, 0.1, 0.25, "too many rounds are void", "few rounds are void", "modifiers", "waves", 80,
        ("nobody", "hand_size"), "SELECT game_id, void_rounds AS shows FROM waves_games",
    )  # fmt: skip
    return concern.finding(source, tally, f"nobody took the marker in {out_of(tally, 'round')}", flagged(concern.line))


def _sweeps(source: Source, rules: WavesRules, void: float) -> list[Finding]:
    chance = chance_of_a_sweep(rules, min(void, 0.9))
    if chance > 0.95:
        return []
    rows = "SELECT game_id, '' AS name, score = 0 AS x, 1 AS n FROM chosen_seats WHERE result = 'loss'"
    tally = tallies_by(source, rows).get("", Tally())
    concern = Concern(
        "runaways", _SHARE, chance + (1 - chance) / 10, (chance + 1) / 2, "one player runs away with the game",
        "games seldom run away", "games", "closeness", 70, ("rounds",),
        f"SELECT game_id, x::INTEGER AS shows FROM ({rows})",
    )  # fmt: skip
    counts = f"the loser took no marker in {out_of(tally, 'game')} with a winner"
    return [concern.finding(source, tally, counts, f"Tossing a coin for each round would give {percent(chance)}.")]


def _dud_waves(source: Source, recent: Latest) -> list[Finding]:
    rows = (
        "SELECT game_id, family AS name, count(*) FILTER (result <> 'won' OR by_deal) AS x, count(*) AS n FROM waves "
        f"WHERE result IN ('won', 'tied', 'nobody') AND {recent.test} GROUP BY ALL"
    )
    tallies, found = tallies_by(source, rows), []
    [(unknown,)] = source.query(f"SELECT count(*) FROM waves_games WHERE NOT hands_known AND {recent.test}").rows()
    blind = f" In {count(unknown, 'game')} the hands are not in the log, so wins by the deal go uncounted."
    for family, name in sorted(_FAMILIES.items(), key=lambda item: -tallies.get(item[0], Tally()).value):
        concern = Concern(
            "dud-waves", _SHARE, 0.3, 0.55, f"{name} are duds", "no kind of wave is a dud", "modifiers", "waves", 65,
            ("nobody", "hand_size", "modifiers"), f"SELECT game_id, x AS shows FROM ({rows}) WHERE name = ?", (family,),
            among=len(_FAMILIES),
        )  # fmt: skip
        tally = tallies.get(family, Tally())
        counts = (
            f"of the {name} that were scored{recent.said}, {tally.x:,.0f} of {tally.n:,.0f} were tied, met by nobody "
            "or won by the deal alone"
        )
        found.append(concern.finding(source, tally, counts, flagged(concern.line) + (blind if unknown else "")))
    return standing_out(found)


def _failing_modifiers(source: Source, rules: WavesRules, kinds: list[str], recent: Latest) -> list[Finding]:
    rows = (
        "SELECT game_id, kind AS name, count(*) FILTER (effect <> 'effective') AS x, count(*) AS n "
        f"FROM {rates.own_rows(source, 'modifiers')} WHERE {recent.test} GROUP BY ALL"
    )
    tallies, found = tallies_by(source, rows), []
    for kind in sorted(tallies, key=lambda kind: (-tallies[kind].share().low, kind)):
        idle = sum(not can_change(kind, wave, rules) for wave in WAVES)
        concern = Concern(
            "dead-modifiers", _SHARE, 0.5, 0.75, f"playing {kind} mostly comes to nothing",
            "modifiers mostly work when they are played", "modifiers", "modifiers", 56,
            ("modifiers", "modifier_cards") if idle else ("modifier_cards", "clash"),
            f"SELECT game_id, x AS shows FROM ({rows}) WHERE name = ?", (kind,), among=len(kinds),
        )  # fmt: skip
        counts = f"{out_of(tallies[kind], 'play')} of {kind}{recent.said} were blocked or had no effect"
        by_design = f"By the rules it does nothing on {idle} of the {len(WAVES)} waves." if idle else ""
        found.append(concern.finding(source, tallies[kind], counts, by_design))
    return standing_out(found)


def _unplayed_modifiers(source: Source, rules: WavesRules, kinds: list[str], recent: Latest) -> list[Finding]:
    """Of the cards dealt where most hands are known, and else of the games."""
    games = f"SELECT game_id, hands_known FROM waves_games WHERE waves > 0 AND {recent.test}"
    [(hands,)] = source.query(f"SELECT avg(hands_known::INTEGER) >= 0.5 FROM ({games})").rows()
    if hands:
        rows = (
            "SELECT game_id, kind AS name, sum(played) AS x, sum(dealt) AS n "
            f"FROM {rates.own_rows(source, 'modifiers_dealt')} WHERE {recent.test} GROUP BY ALL"
        )
    else:
        rows = (
            f"SELECT game_id, name, x IS NOT NULL AS x, 1 AS n FROM (SELECT *, unnest({kinds}) AS name FROM ({games})) "
            f"LEFT JOIN (SELECT DISTINCT game_id, kind AS name, 1 AS x FROM modifiers WHERE {recent.test}) "
            "USING (game_id, name)"
        )
    tallies, found = tallies_by(source, rows), []
    line, plain = (0.2, 0.05) if hands else (0.4, 0.1)
    for kind in sorted(kinds, key=lambda kind: tallies.get(kind, Tally()).value):
        tally, idle = tallies.get(kind, Tally()), sum(not can_change(kind, wave, rules) for wave in WAVES)
        concern = Concern(
            "unplayed-modifiers", _SHARE, line, plain, f"{kind} is a dead card", "every modifier gets played",
            "modifiers", "modifiers", 55, ("modifiers", "modifier_cards") if idle else ("modifier_cards",),
            f"SELECT game_id, n - x::INTEGER AS shows FROM ({rows}) WHERE name = ?", (kind,), among=len(kinds),
        )  # fmt: skip
        counts = f"{kind} was played in {out_of(tally, 'game')}{recent.said}"
        if hands:
            counts = f"{out_of(tally, f'{kind} card')} dealt{recent.said} were played"
        asides = (
            f"By the rules it does nothing on {idle} of the {len(WAVES)} waves." if idle else "",
            "" if hands else "How many were dealt is unknown, as the log has no hands.",
            flagged(line, "below"),
        )
        found.append(concern.finding(source, tally, counts, " ".join(filter(None, asides))))
    return standing_out(found)


def _dominant_modifiers(source: Source, kinds: list[str], recent: Latest) -> list[Finding]:
    """By who was dealt a card, not by who played it: people reach for a modifier because they are losing."""
    rows = f"""
        SELECT game_id, name, count(*) FILTER (won) AS x, count(*) AS n FROM (
            SELECT game_id, round, kind AS name, arg_max(won_round, dealt) AS won FROM modifiers_dealt
            WHERE {recent.test} GROUP BY ALL HAVING max(dealt) > min(dealt) AND bool_or(won_round)
        ) GROUP BY ALL
    """
    tallies, found = tallies_by(source, rows), []
    if not tallies:
        text = (
            "Whether a modifier is too strong cannot be told. That takes rounds whose hands are known, since people "
            "play a modifier when they are losing. Add a hand column to the log: about 50 games will do."
        )
        return [Finding("dominant-modifiers", "none", text, "modifiers", "modifier-effect", weight=75, too_early=True)]
    for kind in sorted(tallies, key=lambda kind: (-tallies[kind].share().low, kind)):
        concern = Concern(
            "dominant-modifiers", _SHARE, 0.55, 0.75, f"being dealt {kind} wins rounds",
            "no modifier wins rounds by itself", "modifiers", "modifier-effect", 75, ("modifier_cards",),
            f"SELECT game_id, x AS shows FROM ({rows}) WHERE name = ?", (kind,), among=len(kinds),
        )  # fmt: skip
        counts = f"the player dealt more {kind} cards took {out_of(tallies[kind], 'marker')}{recent.said}"
        found.append(concern.finding(source, tallies[kind], counts, flagged(concern.line)))
    return standing_out(found)


def findings(source: Source, tallies: Mapping[str, Tally]) -> list[Finding]:
    rules, recent = source.rules, latest(source)
    assert isinstance(rules, WavesRules)
    found = [
        replace(favoured_seat(source), keys=("clash", "rounds")),
        _ties(source, rules, tallies[TIES.key]),
        _void_rounds(source, tallies[VOID.key]),
        *_sweeps(source, rules, tallies[VOID.key].value),
        *_dud_waves(source, recent),
    ]
    if kinds := [kind for kind, cards in rules.modifier_cards.items() if cards]:
        found += _failing_modifiers(source, rules, kinds, recent)
        found += _unplayed_modifiers(source, rules, kinds, recent)
        found += _dominant_modifiers(source, kinds, recent)
    return found
