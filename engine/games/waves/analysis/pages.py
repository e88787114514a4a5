"""The questions that each page answers for a rule set of Waves.

There is no "win rate when played": people play a modifier because they are losing, so it would run backwards.
"""

from functools import lru_cache
from typing import cast

import polars as pl

from engine.answers import powers
from engine.answers.each_game import Amount
from engine.answers.sections import Chart, Figure, Tab
from engine.answers.theme import ACCENT, AMBER, GREY, SKY, VERMILION, VIOLET, faded
from engine.answers.views import Axis, Counts, Rates, Rows, Seen, View
from engine.core.words import count, listed, percent, some_of
from engine.games.experiments.random_baseline import random_games
from engine.games.waves import WAVES
from engine.games.waves.analysis import wave_findings
from engine.games.waves.analysis.measures import IS_DUD, SCORED, dealt_more, entries, rules_of
from engine.games.waves.analysis.style import style
from engine.games.waves.analysis.wave_findings import DEALT, PLAYED, TURNED
from engine.games.waves.rules.history import Scored, Turned
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import WavesState
from engine.stats import rates
from engine.stats.source import Source

LAST_TURN = 7
_NO_WAVES, _NONE_PLAYED = "These games record no waves.", "No modifier was played in these games."
_PLAIN = faded(GREY, 0.4)
_FAMILY = Axis("Kind of wave", "family", str.capitalize)
_TIE_END = Axis.cases(
    "End", ("Tied, and won by nobody", "result = 'tied' AND void", VIOLET),
    ("Tied and replayed", "result = 'tied'", AMBER), ("No tie", "true", _PLAIN),
)  # fmt: skip
_ROUND_END = Axis.cases(
    "End", ("Nobody met it", "result = 'nobody'", VERMILION), ("Tied", "void", VIOLET), ("Won", "true", _PLAIN)
)
_WAVE_END = Axis.cases(
    "End", ("Nobody met it", "result = 'nobody'", VERMILION), ("Tied", "result = 'tied'", AMBER),
    ("By the deal", IS_DUD, VIOLET), ("Fought for", "true", ACCENT),
)  # fmt: skip
_EFFECT = Axis.cases(
    "Outcome", ("No effect", "effect = 'no_effect'", VERMILION), ("Blocked", "effect = 'blocked'", VIOLET),
    ("Took effect", "true", ACCENT),
)  # fmt: skip
_RISE = " - ".join(f"list_position(['behind', 'level', 'ahead'], {when})" for when in ("stands", "stood"))
_SWING = Axis.cases(
    "Swing", ("Helped its player", f"{_RISE} > 0", ACCENT), ("Hurt its player", f"{_RISE} < 0", VERMILION),
    ("Left the lead as it was", "true", _PLAIN),
)  # fmt: skip
_STAGE = Axis.cases(
    "Fate", ("Played", "stage = 1", ACCENT), ("Kept, though usable", "stage = 2", SKY), ("Never usable", "true", _PLAIN)
)
_GIVEN_BY = {
    "nearest": "The nearest card", "first": "The first player", "trailing": "Fewer markers",
    "fewer_cards": "Fewer cards",
}  # fmt: skip
_GIVEN = rates.share("Given by such a rule", "round", "count(settled_by)")
_SWUNG = rates.share("Changed who led", "play", "count_if(stood <> stands)")
_AHEAD = rates.share("Put its player ahead", "play", "count_if(stood <> 'ahead' AND stands = 'ahead')")


@lru_cache(maxsize=64)
def random_tie_rate(rules: WavesRules) -> float:
    """Of the wave cards turned in some hundreds of seeded games, the share that tied."""
    history = [past for end in random_games(WAVES, rules, 15_000) for past in cast(WavesState, end).history]
    tied = sum(isinstance(past, Scored) and past.verdict == "tied" for past in history)
    return tied / sum(isinstance(past, Turned) for past in history)


def _wave(source: Source) -> Axis:
    return Axis.of("Wave", "wave", map(str, rules_of(source).wave_deck), whole=False)


def _kind(source: Source) -> Axis:
    return Axis.of("Modifier", "kind", rules_of(source).in_deck)


def _families(rules: WavesRules) -> str:
    examples = {wave.family: wave for wave in reversed(rules.wave_deck)}
    return " ".join(f"A {family} wave is one like “{wave}”." for family, wave in sorted(examples.items()))


def _ties(rules: WavesRules) -> list[View]:
    measures, ended, won = entries(rules), TURNED.where("void OR result = 'won'"), TURNED.where("result = 'won'")
    tied = View(
        "ties", "Tied waves", "Are ties a spice or a nuisance?", measures["ties"],
        [
            Amount.of(
                "ties-by-game", "How much of each game was tied?", measures["ties"],
                lambda _: (random_tie_rate(rules), "Random play"),
            ),
            Counts("ties-by-wave", "Which waves tied?", TURNED, "time", _wave, _TIE_END, dull="No tie"),
        ],
        _NO_WAVES, [lambda _: [Figure("In random play", percent(random_tie_rate(rules)), "under the same rules")]],
        small=True,
    )  # fmt: skip
    unwon = View(
        "void-rounds", "Rounds nobody won", "How many rounds come to nothing?", measures["void_rounds"],
        [
            Counts("void-by-family", "On which kinds of wave?", ended, "round", _FAMILY, _ROUND_END),
            Counts("void-by-wave", "And on which waves?", ended, "round", _wave, _ROUND_END, dull="Won"),
        ],
        "No round of these games has ended yet.", details=[_families(rules)],
    )  # fmt: skip
    settled = View(
        "settled", "Tie-breaks", "What gave a round that no card won?",
        lambda seen: f"Such a rule gave {_some(seen, _GIVEN.key, 'round')} that had a winner.",
        [Counts("tie-breaks", "Which rule gave them?", won, "round", Axis("Given by", "settled_by", _GIVEN_BY))],
        "Nothing yet: no round has needed a tie-break or the nearest card.", [_GIVEN], won,
    )  # fmt: skip
    return [tied, unwon, settled] if rules.tie_break or rules.nobody == "nearest" else [tied, unwon]


def _some(seen: Seen, key: str, unit: str) -> str:
    return some_of(seen.tallies[key].x, seen.tallies[key].n, unit)


def _ledger(source: Source) -> Chart:
    hands = source.query(f"SELECT kind, sum(dealt) AS Dealt, sum(usable) AS Usable FROM {DEALT.sql(source)} GROUP BY 1")
    plays = source.query(
        f"""
        SELECT kind, count(*) AS Played, count_if(effect = 'effective') AS "Took effect",
               count_if(effect = 'blocked') AS Blocked, count_if(effect = 'no_effect') AS "No effect"
        FROM {PLAYED.sql(source)} GROUP BY 1
        """
    )
    table = pl.DataFrame({"Modifier": rules_of(source).in_deck})
    for part in (hands, plays) if hands.height else (plays,):
        table = table.join(part, left_on="Modifier", right_on="kind", how="left", maintain_order="left").fill_null(0)
    caption = "Dealt and usable count only the hands that were written down." if hands.height else ""
    return Chart("modifier-ledger", "What are the counts for each kind?", caption, None, table, wide=True)


def _unused(seen: Seen) -> str:
    unused = [kind for kind in rules_of(seen.source).in_deck if not seen.table.filter(Modifier=kind)["Plays"].sum()]
    return f"Never played: {listed(unused)}." if unused else ""


def _no_hands(seen: Seen) -> str:
    _, unknown = wave_findings.hands_known(seen.source)
    return f"In {count(unknown, 'game')} not every hand was written down, so what was dealt is unknown." * bool(unknown)


def _busiest_turn(seen: Seen) -> str:
    turn, plays = max(seen.table.group_by("Turn").agg(pl.sum("Plays")).sort("Turn").rows(), key=lambda row: row[1])
    most = f"SELECT wave, count(*) FROM {PLAYED.sql(seen.source)} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 1"
    [(wave, drawn)] = seen.source.query(most).rows()
    return (
        f"Turn {turn} saw the most: {some_of(plays, sum(seen.table['Plays']), 'play')}. "
        f"The wave that drew the most was “{wave}”, with {drawn:,}."
    )


_OUTCOMES = Counts("modifier-outcomes", "What came of each modifier?", PLAYED, "play", _kind, _EFFECT)
_CHANGERS = PLAYED.where("kind <> 'prevent'")
_USE = View(
    "dealt", "Use", "Are they played when they are dealt?",
    lambda seen: wave_findings.unplayed_modifiers(seen.source)[0],
    [
        Counts(
            "modifiers-dealt", "What became of the cards dealt?",
            Rows(lambda source: f"(FROM {DEALT.sql(source)}), range(1, 4) stages(stage)"), "card", _kind, _STAGE,
            caption="Usable: held on a turn when it could have had an effect.",
            amount="sum([played, greatest(usable - played, 0), dealt - greatest(usable, played)][stage])",
        )
    ],
    "", rows=DEALT, notes=[_no_hands],
)  # fmt: skip
_SWINGS = View(
    "modifier-effect", "Swings", "Do modifiers turn a round?",
    lambda seen: f"{_some(seen, _SWUNG.key, 'attempt').capitalize()} to change the wave changed who led at once, and "
    f"{seen.tallies[_AHEAD.key].x:,.0f} put their own player ahead.",
    [
        Counts(
            "modifier-swings", "How often did one change who led?", _CHANGERS, "play",
            lambda source: _kind(source)._replace(whole=False), _SWING,
            caption="Who would have taken the wave just before it, and just after.",
        )
    ],
    "Nobody has tried to change a wave in these games.", [_SWUNG, _AHEAD], _CHANGERS,
)  # fmt: skip
_STRENGTH = View(
    "won-when-dealt", "Strength", "Does being dealt one win rounds?",
    lambda seen: wave_findings.dominant_modifiers(seen.source)[0],
    [
        Rates(
            "dealt-more", "How did the better hand do?", Rows(lambda source: f"({dealt_more(source)})"),
            rates.share("Won by whoever was dealt more", "round", "sum(x)", "sum(n)"),
            lambda source: _kind(source)._replace(sql="name"), None, "dots",
            "Rounds in which one player was dealt more of it. The deal is random, so this is the fair test.",
            lambda _: (0.5, "Even"), (0, 1),
        )
    ],
    "",
)  # fmt: skip
_TURN = Axis("Turn", f"least(turn, {LAST_TURN})", lambda turn: f"{turn}{'+' * (turn == LAST_TURN)}")
_TIMING = View(
    "timing", "Timing", "When are they played, and on which waves?", _busiest_turn,
    [
        Counts("modifiers-by-turn", "On which turn of a round?", PLAYED, "play", _TURN, _kind, "heat"),
        Counts("modifiers-by-wave", "On which wave?", PLAYED, "play", _kind, _wave, "heat"),
    ],
    _NONE_PLAYED, rows=PLAYED,
)  # fmt: skip


def _modifiers(rules: WavesRules) -> list[View]:
    measures = entries(rules)
    effect = View(
        "modifiers", "Effect", "Do modifiers work?", measures["dead_modifiers"], [_OUTCOMES, _ledger], _NONE_PLAYED,
        notes=[_unused, wave_findings.by_design(rules, *rules.in_deck)], small=True,
    )  # fmt: skip
    return [effect, _USE, _SWINGS, _STRENGTH, _TIMING]


def _each_wave(source: Source) -> Chart | None:
    table = source.query(
        f"""
        SELECT wave AS Wave, count(*) AS Turned, count_if(result = 'won') AS Won,
               count_if(by_deal) AS "By the deal alone", count_if(result = 'tied') AS Tied,
               count_if(void) AS "Won by nobody", count_if(result = 'redrawn') AS Redrawn,
               round(avg(turns) FILTER ({SCORED}), 1) AS "Turns taken"
        FROM {TURNED.sql(source)} GROUP BY 1 ORDER BY list_position(?, wave)
        """,
        [str(wave) for wave in rules_of(source).wave_deck],
    )
    table = table.drop("By the deal alone") if table["By the deal alone"].is_null().all() else table
    title, caption = "What are the counts for each wave?", "Select a heading to sort by it."
    return Chart("wave-ledger", title, caption, None, table) if table.height else None


def _about_going_first(seen: Seen) -> str:
    won = seen.tallies["first_rounds"]
    verdict = ("It seems to hurt.", "Not so that it shows.", "It seems to help.")[rates.side(won.share(), 0.5) + 1]
    rounds = f"{round(won.x):,} of the {count(round(won.n), 'round')}"
    return f"{rates.too_few(won.games) or verdict} A round's first player won {rounds} that had a winner."


_SCORED = TURNED.where(SCORED)
_BY_FAMILY = Counts("unwon-by-family", "How does each kind of wave end?", _SCORED, "wave", _FAMILY, _WAVE_END)


def _waves(rules: WavesRules) -> list[View]:
    first = entries(rules)["first_rounds"]
    return [
        View(
            "waves", "Dud waves", "Which waves are duds?", lambda seen: wave_findings.dud_waves(seen.source)[0],
            [_BY_FAMILY, Counts("ends-by-wave", "And each wave?", _SCORED, "time", _wave, _WAVE_END)], _NO_WAVES,
            [rates.mean("Turns taken", "wave", "sum(turns)")], _SCORED, [_no_hands], [_families(rules)], small=True,
        ),
        View(
            "wave-counts", "Each wave", "What happened on each wave?",
            lambda seen: f"{count(sum(seen.table['Turned']), 'wave card')} came up in all.",
            [_each_wave], _NO_WAVES,
        ),
        View(
            "first-player", "Going first", "Does going first in a round matter?", _about_going_first,
            [Amount.of("first-by-game", "How did the first players do in each game?", first, lambda _: (0.5, "Even"))],
            "No round of these games has had a winner yet.", [first],
        ),
    ]  # fmt: skip


def tabs(page: str, rules: WavesRules) -> list[Tab]:
    if page == "modifiers":
        return [view.tab for view in (*(_modifiers(rules) if rules.in_deck else ()), *_waves(rules))]
    views = _ties(rules) if page == "ties" else [powers.BY_SEAT, style(rules)] if page == "players" else []
    return [view.tab for view in views]
