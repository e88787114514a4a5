"""The questions that The Waves of Fight leaves open, as experiments."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from engine.answers.plots import Reference
from engine.answers.sections import Chart, Figure, Section
from engine.core.errors import RulesError
from engine.core.words import listed, number, percent, sentence
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import WINS, Axes, Experiment, Played, Study
from engine.games.experiments.simulated_measures import rate
from engine.games.experiments.variant_comparison import AS_IT_IS, Effect, Trial, Variant, blind_spot, renamed
from engine.games.waves import WAVES
from engine.games.waves.lab import options
from engine.games.waves.lab.habits import count_habits as count_habits
from engine.games.waves.lab.habits import habits as habits
from engine.games.waves.lab.simulation import cards_at_work, usual_bots
from engine.games.waves.rules.editing import KEYS
from engine.games.waves.rules.explain import RULINGS
from engine.games.waves.rules.keys import WavesRules
from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.simulation import Match

TOO_STRONG = 0.6
"""A way of playing is too strong when it wins more than this against every other."""
_EVEN = (0.5, "An even share")
_FAMILIES = {
    "suit": "Highest or lowest of a suit",
    "value": "Highest or lowest value",
    "number": "A number wins",
    "sum": "Highest or lowest sum",
}
_HOLDING = (
    "With every bot, it pays to hold {}.",
    "With some bots only, it pays to hold {}.",
    "It can hurt to hold {}.",
    "No clear edge comes from {}.",
)
_FIRST_GAMES = rate("first_seat", "Games won by the first player")
_FIRST_ROUNDS = rate("first_rounds", "Rounds won by their first player", "round")
_BY_DEAL = rate("by_deal", "Markers won by the deal alone", "marker")
_USEFUL = rate("useful", "Dealt, played and took effect", "card")
_HOLDER = rate("holder_won", "Rounds won by its only holder", "round")
_MARKER = rate("gave_marker", "Waves that gave a marker", "wave")
_RULING = rate("ruling", "Games in which it decided something")


def _said(key: str, value: object) -> str:
    return ex.lower(KEYS[key].chosen(value))


def _families(rules: WavesRules) -> dict[str, str]:
    return {family: label for family, label in _FAMILIES.items() if any(w.family == family for w in rules.wave_deck)}


def _among(rules: WavesRules, bots: Sequence[str], watched: bool = False) -> dict[str, Match]:
    return {bot: Match.among(rules, bot)._replace(observe=cards_at_work if watched else None) for bot in bots}


def _by_bot(
    measure: Measure,
    title: str,
    caption: str,
    rows: tuple[str, Mapping[str, str]],
    matches: Mapping[str, Match],
    played: Played,
    reference: Reference | None = None,
) -> list[Chart]:
    """`rows` are what the rows are called, and each one's label by the last part of its tally's key."""
    name, labels = rows
    tallies = (
        (label, bot, played[match][f"{measure.key}:{part}"])
        for part, label in labels.items()
        for bot, match in matches.items()
    )
    axes, dots = Axes(name, measure.label, "Bots"), ex.points(measure, tallies)
    return ex.chart(measure.key, title, caption, axes, dots, reference, ex.bot_colours(WAVES))


def _across(matches: Mapping[str, Match], played: Played, key: str) -> list[Tally]:
    return [tally for match in matches.values() if (tally := played[match][key]).games]


def _range(tallies: Sequence[Tally]) -> str:
    return ex.spread(percent, (tally.value for tally in tallies))


def _first(rules: WavesRules, invited: Sequence[str]) -> Experiment:
    matches = _among(rules, usual_bots(rules))

    def conclude(played: Played) -> list[Section]:
        charts, sentences, ways = [], [], set[int]()
        for measure, subject, title in (
            (_FIRST_GAMES, "Whoever starts the game wins", "How often does the first player win the game?"),
            (_FIRST_ROUNDS, "A round's first player wins", "How often does a round's first player win it?"),
        ):
            tallies = {bot: played[match][measure.key] for bot, match in matches.items()}
            sides = {bot: ex.side(measure, tally, 0.5, 2 * len(matches)) for bot, tally in tallies.items()}
            ways |= set(sides.values())
            shares = ex.spread(measure.shown, (tally.value for tally in tallies.values()))
            clauses = ex.by_side(sides, "over half with {}", "under half with {}", "about half with {}")
            sentences.append(f"{subject} {shares} of {measure.unit}s{f': {clauses}' if any(sides.values()) else ''}.")
            dots = ex.points(measure, ((bot, "", tally) for bot, tally in tallies.items()))
            caption = f"Of the {measure.unit}s that had a winner."
            charts += ex.chart(measure.key, title, caption, Axes("Bots", measure.label), dots, _EVEN)
        opening = "It can." if ways - {0} else "Not that these games show."
        best = max(played[match][_FIRST_GAMES.key].share().high for match in matches.values())
        sentences.append(f"With none of these bots is the starter likely to win over {_FIRST_GAMES.shown(best)}.")
        note = "Cards are revealed together, so going first only sets the order in which two modifiers resolve."
        return [Section("first", "Does going first matter?", " ".join([opening, *sentences]), (), charts, [note])]

    return Experiment(list(matches.values()), conclude)


def _deal(rules: WavesRules, invited: Sequence[str]) -> Experiment:
    watched = _among(rules, usual_bots(rules), watched=True)
    duels = {other: Match.against(rules, "tactician", other) for other in ("random", "greedy")}

    def conclude(played: Played) -> list[Section]:
        wins = {other: played[match][WINS.key] for other, match in duels.items()}
        skill = ex.side(WINS, wins["greedy"], TOO_STRONG, 1) > 0
        opening = "Decisions count." if skill else "These games do not show that decisions count for much."
        answer = (
            f"{opening} A bot that uses its modifiers wins {percent(wins['greedy'].value)} of games against one that "
            f"plays its best card and stops, and {percent(wins['random'].value)} against random play. Between equals, "
            f"the deal alone gives {_range(_across(watched, played, _BY_DEAL.key))} of the markers."
        )
        figures = [Figure.of(WINS._replace(label=f"Tactician beats {other}"), tally) for other, tally in wins.items()]
        dots = ex.points(WINS, ((other, "", tally) for other, tally in wins.items()))
        title = "How often does the tactician beat a simpler player?"
        charts = ex.chart("skill", title, ex.DRAWS_SHARED, Axes("Opponent", WINS.label), dots, _EVEN)
        caption = "Only the winner held a card for the wave, and nobody changed its suit or number."
        charts += _by_bot(
            _BY_DEAL, "Which waves does the deal decide?", caption, ("Wave", _families(rules)), watched, played
        )
        return [Section("deal", "Is it the deal or the decisions?", answer, figures, charts)]

    return Experiment([*watched.values(), *duels.values()], conclude)


def _stalling(rules: WavesRules, invited: Sequence[str]) -> Experiment:
    other_way = "one_card" if rules.after_stop == "unlimited" else "unlimited"
    variant = renamed(rules, other_way.replace("_", "-"), {"after_stop": other_way})
    named = {one: KEYS["after_stop"].choices[one.after_stop] for one in (rules, variant)}
    others = ("random", "greedy", "tactician")
    matches = {(one, other): Match.against(one, "staller", other) for one in (rules, variant) for other in others}

    def conclude(played: Played) -> list[Section]:
        wins = {key: played[match][WINS.key] for key, match in matches.items()}
        weakest = min((wins[rules, other] for other in others), key=lambda tally: tally.value)
        if ex.side(WINS, weakest, TOO_STRONG, len(others)) > 0:
            opening = f"Yes: it wins over {percent(TOO_STRONG)} of games against every other bot."
        elif ex.side(WINS, weakest, 0.5, len(others)) > 0:
            opening = f"It beats every other bot, though not clearly in over {percent(TOO_STRONG)} of games."
        else:
            opening = "No: it does not clearly beat every other bot."
        now, then = (wins[one, "tactician"] for one in (rules, variant))
        answer = (
            f"{opening} Against the tactician, which plays the same way but does not wait, the staller wins "
            f"{percent(now.value)}. If {_said('after_stop', other_way)}, that is {percent(then.value)}."
        )
        figures = [
            Figure.of(WINS._replace(label=f"Beats the tactician if {named[one]}"), wins[one, "tactician"])
            for one in (rules, variant)
        ]
        dots = ex.points(WINS, ((other, named[one], won) for (one, other), won in wins.items()))
        title, axes = "How often does the staller win?", Axes("Opponent", WINS.label, "Rules")
        charts = ex.chart("staller", title, ex.DRAWS_SHARED, axes, dots, _EVEN)
        notes = ["The staller throws spare cards away until its opponent stops."]
        return [Section("stalling", "Is stalling too strong?", answer, figures, charts, notes)]

    return Experiment(list(matches.values()), conclude, [variant])


def _cards(rules: WavesRules, invited: Sequence[str]) -> Experiment:
    matches = _among(rules, ("tactician", "staller"), watched=True)
    kinds = {kind: kind for kind in rules.in_deck}

    def modifiers(played: Played) -> Section:
        groups: dict[str, list[str]] = {wording: [] for wording in _HOLDING}
        figures = []
        for kind in kinds:
            held, used = (_across(matches, played, f"{measure.key}:{kind}") for measure in (_HOLDER, _USEFUL))
            sides = {ex.side(_HOLDER, tally, 0.5, len(kinds) * len(matches)) for tally in held}
            verdict = 0 if sides == {1} else 1 if 1 in sides else 2 if -1 in sides else 3
            groups[_HOLDING[verdict]].append(f"{kind} ({_range(held)})")
            dealt = round(sum(tally.n for tally in used))
            figures.append(Figure(f"{kind} took effect", _range(used), f"of {dealt:,} dealt, by kind of bot"))
        answer = " ".join(wording.format(listed(names)) for wording, names in groups.items() if names)
        answer += " Those are the shares of rounds won by a card's only holder."
        rows, caption = ("Modifier", kinds), "Rounds with a winner in which just one player was dealt the card."
        charts = _by_bot(_HOLDER, "Does holding it win rounds?", caption, rows, matches, played, _EVEN)
        charts += _by_bot(_USEFUL, "How often is it of any use?", "Of all copies dealt.", rows, matches, played)
        note = "The greedy bot sits this out, since the only modifier that it chooses to play is redraw."
        return Section("modifiers", "Which modifiers earn their place?", answer, figures, charts, [note])

    def waves(played: Played) -> Section:
        def contested(family: str, match: Match) -> float:
            totals = played[match]
            return totals[f"{_MARKER.key}:{family}"].value * (1 - totals[f"{_BY_DEAL.key}:{family}"].value)

        shares = {label: [contested(family, m) for m in matches.values()] for family, label in _families(rules).items()}
        ranked = sorted(shares, key=lambda label: -sum(shares[label]))
        told = listed(f"{ex.spread(percent, shares[label])} for “{ex.lower(label)}”" for label in ranked)
        answer = (
            f"“{ranked[0]}” does best, and “{ex.lower(ranked[-1])}” worst. The chance that a wave ends in a marker "
            f"which the deal alone did not settle is {told}."
        )
        rows, caption = ("Wave", _families(rules)), "The rest were redrawn, tied or met by nobody."
        charts = _by_bot(_MARKER, "Which waves give a marker?", caption, rows, matches, played)
        charts += _by_bot(_BY_DEAL, "Which does the deal decide?", "Of the markers given.", rows, matches, played)
        note = "The deck treats all suits and all numbers alike, so the waves of one family are counted together."
        return Section("waves", "Which waves earn their place?", answer, (), charts, [note])

    return Experiment(list(matches.values()), lambda played: [*([modifiers(played)] if kinds else []), waves(played)])


def _other_rulings(rules: WavesRules) -> list[Variant]:
    variants = []
    for key, value in [(key, value) for key, wording in KEYS.items() for value in wording.choices]:
        if getattr(rules, key) != value:
            with suppress(RulesError):  # Without reshuffling, a deck may be too small.
                word = str(value).lower()
                variants.append(Variant(f"“{_said(key, value)}”", renamed(rules, f"{key}-{word}", {key: value})))
    return variants


def _rulings(rules: WavesRules, invited: Sequence[str]) -> Experiment:
    others = _other_rulings(rules)
    trial = Trial(WAVES, [Variant(AS_IT_IS, rules), *others], usual_bots(rules), skill=False)

    def largest(effects: Sequence[Effect]) -> dict[str, tuple[float, str]]:
        """For each ruling that moves a rate: the most that it does, and to which."""
        found: dict[str, tuple[float, str]] = {}
        for effect in effects:
            for bot, change in effect.movers.items() if effect.measure.share else ():
                moved, label = change.likely.value, effect.variant.label
                told = f"“{ex.lower(effect.measure.label)}” by {ex.moved_by(effect.measure, moved)} points with {bot}"
                found[label] = max(found.get(label, (0, "")), (abs(moved), told))
        return dict(sorted(found.items(), key=lambda item: -item[1][0]))

    def conclude(played: Played) -> list[Section]:
        effects = trial.effects(played)
        ranked = largest(effects)
        moving = {effect.variant.label for effect in effects if effect.kind != "still"}
        still = [variant.label for variant in others if variant.label not in moving]
        told = zip(("Most of all", "Next"), ranked.items(), strict=False)
        answer = " ".join(f"{place}, {label} moves {moved}." for place, (label, (_, moved)) in told)
        answer = answer or "No other ruling clearly moves any rate."
        if still:
            answer += f" These games show no change from {listed(still, 'or')}.{blind_spot(effects)}"
        figures = [Figure(label, f"{number(100 * size, 0)} points", moved) for label, (size, moved) in ranked.items()]
        charts = trial.charts("rulings", played, effects)
        return [Section("rulings", "How much does each ruling matter?", answer, figures, charts, trial.notes(effects))]

    return Experiment(trial.matches, conclude, [variant.rules for variant in others]).also(_rulings_met(rules))


def _rulings_met(rules: WavesRules) -> Experiment:
    """Some rulings have no key to change. How often they come up can still be counted."""
    matches = _among(rules, usual_bots(rules), watched=True)
    met = {key: text for key, text in RULINGS.items() if key != "extra_round"}

    def conclude(played: Played) -> list[Section]:
        seen = {key: _across(matches, played, f"{_RULING.key}:{key}") for key in met}
        ranked = sorted(met, key=lambda key: -sum(tally.value for tally in seen[key]))
        often = (f"“{ex.lower(met[key])}” ({_range(seen[key])} of games)" for key in ranked[:3])
        rows = "Ruling", {key: met[key] for key in ranked}
        charts = _by_bot(_RULING, "Which rulings decide things?", "Once or more in a game.", rows, matches, played)
        answer = sentence(f"the rule book most needs to settle {listed(often)}.")
        return [Section("rulings-met", "How often does each ruling come up?", answer, (), charts)]

    return Experiment(list(matches.values()), conclude)


def studies(rules: WavesRules) -> list[Study]:
    """Any rule set can be asked all of them."""
    return [
        Study("first", "Does going first matter?", "Equal bots play, and a coin picks who starts.", _first),
        Study("deal", "Is it the deal or the decisions?", "Thoughtful bots meet simple ones, and their equals.", _deal),
        Study("stalling", "Is stalling too strong?", "A bot that waits for the last word meets all others.", _stalling),
        Study(
            "cards", "Which modifiers and waves earn their place?", "Every card dealt or turned is followed.", _cards
        ),
        Study("rulings", "How much does each ruling matter?", "Each ruling is turned the other way in turn.", _rulings),
        Study("options", options.QUESTION, "Every mix of the rulings is played.", options.together),
    ]
