"""The findings that only Waves has: dud waves, and idle, unplayed or dominant modifiers."""

from engine.answers.finding import Finding
from engine.answers.thresholds import each_of
from engine.core.words import count, listed
from engine.games.waves.analysis.measures import IS_DUD, SCORED, dealt_more, rules_of
from engine.games.waves.analysis.measures import entries as entries
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import can_change
from engine.stats import rates
from engine.stats.measures import Measure, Words
from engine.stats.rates import Rows
from engine.stats.source import Source

TURNED, PLAYED, DEALT = Rows("waves"), Rows("modifiers", own=True), Rows("modifiers_dealt", own=True)
_KEYS = ("modifiers", "modifier_cards")
_DUDS = Measure(
    "duds", "Duds among {it} waves", f"count_if({IS_DUD})", "count(*)", "wave",
    line=(0, 0.3), keys=("waves", "nobody", "hand_size"), trials=2,
    words=Words(
        "dud-waves", "modifiers", "waves", 65, "among {it} waves, {} came to no contest", "no kind of wave is a dud",
        "{it} waves are duds", aside="A dud is tied, met by nobody, or won by the deal alone.", part_of="void-rounds",
    ),
)  # fmt: skip
_IDLE = Measure(
    "idle", "Plays of {it} with no effect", "count_if(effect = 'no_effect')", "count(*)", "play",
    line=(0, 0.5), keys=_KEYS,
    words=Words(
        "idle-modifiers", "modifiers", "modifiers", 56, "{} of {it} had no effect",
        "every kind of modifier mostly works", "playing {it} mostly comes to nothing", part_of="dead-modifiers",
    ),
)  # fmt: skip
_UNPLAYED = Words(
    "unplayed-modifiers", "modifiers", "dealt", 55, "{} of {it} that were dealt got played",
    "every modifier gets played", too_low="{it} is a dead card",
)  # fmt: skip
_DEALT = Measure(
    "played", "Cards of {it} that got played", "sum(played)", "sum(dealt)", "card",
    line=(0.2, 1), keys=_KEYS, words=_UNPLAYED,
)  # fmt: skip
_IN_GAMES = Measure(
    "played_in", "Games in which {it} was played", "count(played)", line=(0.4, 1), keys=_KEYS,
    words=_UNPLAYED._replace(counted="{it} was played in {}", aside="Most hands were not written down."),
)  # fmt: skip
_DOMINANT = Words(
    "dominant-modifiers", "modifiers", "won-when-dealt", 75, "whoever held more {it} took {}",
    "no modifier wins rounds by itself", "being dealt {it} wins rounds",
    lacking="no round that somebody won had more of it in one hand",
)  # fmt: skip
_TAKEN = Measure(
    "dominant", "Taken by whoever held more {it}", "sum(x)", "sum(n)", "marker",
    line=(0, 0.55), keys=_KEYS[1:], words=_DOMINANT,
)  # fmt: skip


def hands_known(source: Source) -> tuple[int, int]:
    """Of the games with plays: those whose hands are all in the record, and those whose hands are not."""
    games = f"{rates.chosen_rows('waves_games')} WHERE waves > 0"
    return source.query(f"SELECT count(*) FILTER (hands_known), count(*) FILTER (NOT hands_known) FROM {games}").row(0)


def by_design(rules: WavesRules, *kinds: str) -> str:
    idle = {kind: sum(not can_change(kind, wave, rules) for wave in rules.wave_deck) for kind in kinds}
    parts = [f"{kind} does nothing on {n} of the {len(rules.wave_deck)} waves" for kind, n in idle.items() if n]
    return f"By the rules, {listed(parts)}." if parts else ""


def _kinds(source: Source) -> dict[str, str]:
    return {kind: by_design(rules_of(source), kind) for kind in rules_of(source).in_deck}


def dud_waves(source: Source) -> list[Finding]:
    unknown = hands_known(source)[1]
    note = f"In {count(unknown, 'game')} some hands are not in the log, so wins by the deal go uncounted."
    families = {wave.family: note * bool(unknown) for wave in rules_of(source).wave_deck}
    return each_of(source, _DUDS, TURNED.where(SCORED), "family", families)


def idle_modifiers(source: Source) -> list[Finding]:
    return [one for one in each_of(source, _IDLE, PLAYED, "kind", _kinds(source)) if one.tally.games]


def unplayed_modifiers(source: Source) -> list[Finding]:
    """Of the cards dealt where most hands are known, and else of the games."""
    known, unknown = hands_known(source)
    if known >= unknown:
        return each_of(source, _DEALT, DEALT, "kind", _kinds(source))
    rows = f"""
        (SELECT game_id, unnest(?) AS kind FROM {rates.chosen_rows("waves_games")} WHERE waves > 0)
        LEFT JOIN (SELECT DISTINCT game_id, kind, 1 AS played FROM {PLAYED.sql(source)}) USING (game_id, kind)
    """
    return each_of(source, _IN_GAMES, Rows(rows), "kind", _kinds(source), rules_of(source).in_deck)


def dominant_modifiers(source: Source) -> list[Finding]:
    """By who was dealt a card, not by who played it: people reach for a modifier because they are losing."""
    measure = _TAKEN
    if source.query(f"SELECT 1 FROM {rates.chosen_rows('modifiers_dealt')} LIMIT 1").is_empty():
        needs = "a whole round" if hands_known(source)[0] else "a hand column in the log"
        measure = _TAKEN._replace(
            words=_DOMINANT._replace(too_high="a modifier is too strong", lacking=f"that takes {needs}")
        )
    return each_of(
        source, measure, Rows(f"({dealt_more(source)})"), "name", dict.fromkeys(rules_of(source).in_deck, "")
    )


def findings(source: Source) -> list[Finding]:
    asked = (idle_modifiers, unplayed_modifiers, dominant_modifiers) if rules_of(source).in_deck else ()
    return [finding for ask in (dud_waves, *asked) for finding in ask(source)]
