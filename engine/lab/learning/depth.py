"""What each mechanic is worth to a player that has mastered the rules, and how well it has mastered them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from engine.core.choosing import CARELESS, LEARNER, Learnt, Mechanic
from engine.core.rules import Rules
from engine.core.words import count, percent, sentence
from engine.games.register import game_of, simulator_of
from engine.lab.learning import keeping, players
from engine.lab.running import Bench
from engine.lab.watching import Watch, unwatched, within
from engine.review.overview.aimed_measures import from_totals
from engine.stats.intervals import Estimate, student
from engine.stats.simulation import Match, Totals

TRAININGS = 3
"""Each answer is the mean of so many learners, each trained apart from the others."""
_GAMES, _LADDER_GAMES = 30_000, 6_000
_IN_FULL = 6
"""With more mechanics than this, each gets a shorter lesson, so that the report takes no longer."""
_SOUND = 0.1
"""The most that an exploiter may gain over an even share, for the learner to count as a master."""
_LITTLE = 0.02


class Worth(NamedTuple):
    """An even share, less that of a player who lacks the mechanic."""

    name: str
    label: str
    text: str
    worth: Estimate
    sentence: str


class Depth(NamedTuple):
    """The report so far. `ladder` has each plain bot's share against the learner, and `waiting` the labels to come."""

    rules: Rules
    ladder: Mapping[str, Estimate] = {}
    measures: Mapping[str, Estimate] = {}
    exploiter: Estimate | None = None
    mechanics: Sequence[Worth] = ()

    @property
    def waiting(self) -> list[str]:
        return [sentence(one.label) for one in reported(self.rules)[len(self.mechanics) :]]

    @property
    def done(self) -> bool:
        return not self.waiting

    @property
    def headline(self) -> str:
        ranked = sorted(self.mechanics, key=lambda one: -one.worth.value)
        return " ".join(dict.fromkeys(one.sentence for one in ranked[:1] + ranked[-1:]))

    @property
    def trust(self) -> str:
        if not self.ladder:
            return ""
        even, (bot, best) = 1 / self.rules.seats, max(self.ladder.items(), key=lambda rung: rung[1].value)
        said = f"The best plain bot, {bot}, wins {percent(best.value)} against the learner; {percent(even)} is even."
        if best.low > even:
            return f"{said} So it has not mastered these rules: do not rely on what it finds."
        if not self.exploiter:
            return said
        said += f" A player trained only to beat it wins {percent(self.exploiter.value)}, so it"
        if self.exploiter.value - even <= _SOUND:
            return f"{said} plays close to as well as its kind can."
        return f"{said} is good, but no master: a better player might find more in a mechanic, or less."

    def as_json(self) -> dict[str, Any]:
        def told(key: str, estimate: Estimate) -> dict[str, float]:
            return dict(zip((key, "low", "high"), (round(end, 4) + 0.0 for end in estimate), strict=True))

        return {
            "rules": self.rules.name,
            "ladder": [{"bot": bot, **told("share", share)} for bot, share in self.ladder.items()],
            "exploiter": self.exploiter and told("share", self.exploiter),
            "mechanics": [
                {"name": one.name, "text": one.sentence, "restriction": one.text, **told("worth", one.worth)}
                for one in self.mechanics
            ],
            "measures": {key: told("value", value) for key, value in self.measures.items()},
            "trust": self.trust,
        }


def reported(rules: Rules) -> list[Mechanic]:
    return [one for one in simulator_of(rules).mechanics(rules) if not one.asked]


def _seeds(seed: int) -> list[int]:
    return [seed + at * 1_000_003 for at in range(TRAININGS)]


def pooled(estimates: Sequence[Estimate]) -> Estimate:
    """Student's interval over trainings, which holds the games' luck too. Three can agree by chance, so it is never
    narrower than the games alone make it. It stays within what a share can be, if they all do."""
    values = [one.value for one in estimates]
    mean, many = fmean(values), len(values)
    reach = fmean((one.high - one.low) / 2 for one in estimates) / sqrt(many)
    if many > 1:
        reach = max(reach, student(many - 1) * stdev(values) / sqrt(many))
    return Estimate(mean, max(mean - reach, 0), mean + reach if max(values) > 1 else min(mean + reach, 1))


def _share(totals: Totals) -> Estimate:
    tally = totals["share:0"]
    return (tally.mean() if tally.variance else None) or tally.share()


def _played(matches: Sequence[Match], games: int, seed: int, watch: Watch) -> list[Totals]:
    return Bench(max(round(games * sqrt(players.EFFORT)), 500), seed, watch=within(watch, 1, 0)).play(matches)


def depth_match(rules: Rules, seed: int = 1, parent: Rules | None = None, watch: Watch = unwatched) -> Match:
    """The learner against copies of itself that make one choice in four at random."""
    player = players.learnt(rules, seed, parent, watch)
    return Match.among(rules, LEARNER).played_by(player, Learnt(player.weights, CARELESS)).only("share:0")


def depth_of(rules: Rules, totals: Totals) -> Estimate:
    return Estimate(*(end - 1 / rules.seats + 0.5 for end in _share(totals)))


def worded(one: Mechanic, worth: Estimate) -> Worth:
    """No more than the interval supports: where it reaches 0, only its upper end is told."""
    label, points, most = sentence(one.label), round(100 * worth.value), max(int(100 * worth.high) + 1, 1)
    if worth.high < _LITTLE:
        said = f"is worth less than {count(most, 'point')} of win rate{': ' * bool(one.idle)}{one.idle}"
    elif worth.low <= 0 or points < 1:
        said = f"is worth at most {count(most, 'point')} of win rate, and perhaps nothing"
    else:
        said = f"is worth {count(points, 'point')} of win rate"
    return Worth(one.name, label, one.text, worth, f"{label} {said}.")


def worth(rules: Rules, name: str, seed: int = 1, watch: Watch = unwatched) -> Worth:
    one, even, part = players.mechanic(rules, name), 1 / rules.seats, min(_IN_FULL / len(reported(rules)), 1)

    def measured() -> Estimate:
        shares = []
        for at, own in enumerate(_seeds(seed)):
            told = within(watch, at / TRAININGS, 1 / TRAININGS)
            match = players.restricted(rules, name, own, told, part).only("share:0")
            shares.append(_share(_played([match], round(_GAMES * part), own, told)[0]))
        value, low, high = pooled(shares)
        return Estimate(even - value, even - high, even - low)

    return worded(one, Estimate(*keeping.kept(_place(rules, seed, "worth", name), measured)))


def _place(rules: Rules, seed: int, *what: str) -> Path:
    return keeping.place(rules, seed, simulator_of(rules).LESSON, players.EFFORT, *what)


def _standing(rules: Rules, seed: int, watch: Watch) -> list[dict[str, Estimate]]:
    """One learner's ladder, and its games' measures."""
    careless, slow = depth_match(rules, seed, None, watch), simulator_of(rules).slow_bots()
    bots = [bot for bot in game_of(rules).bots if bot not in slow]
    matches = [players.seated(Match.against(rules, bot, LEARNER).only("share:0"), seed) for bot in bots]
    rungs = _played(matches, _LADDER_GAMES, seed, watch)
    own, slipping = _played([players.seated(Match.among(rules, LEARNER), seed), careless], _GAMES, seed, watch)
    measures = {
        key: Estimate(*[gauge.certain.value] * 3) if gauge.certain else gauge.estimate
        for key, gauge in from_totals(rules, own).items()
    }
    found = {key: estimate for key, estimate in measures.items() if estimate}
    return [dict(zip(bots, map(_share, rungs), strict=True)), {**found, "depth": depth_of(rules, slipping)}]


def depth_report(rules: Rules, seed: int = 1, watch: Watch = unwatched) -> Iterator[Depth]:
    """The report, each time with one more answer. Every answer is kept, so a run that was stopped goes on."""
    players.check(rules)
    mechanics, standings, exploiters = reported(rules), [], []
    step = 1 / (4 * TRAININGS + 2 * min(len(mechanics), _IN_FULL))
    for at, own in enumerate(_seeds(seed)):
        told = within(watch, 3 * at * step, 3 * step)
        standings.append(keeping.kept(_place(rules, own, "standing"), partial(_standing, rules, own, told)))
    ladder, measures = (
        {key: pooled([Estimate(*one[key]) for one in some if key in one]) for key in some[0]}
        for some in zip(*standings, strict=True)
    )
    yield (report := Depth(rules, ladder, measures))
    for at, own in enumerate(_seeds(seed)):
        told = within(watch, (3 * TRAININGS + at) * step, step)
        exploiters.append(
            Estimate(*keeping.kept(_place(rules, own, "exploited"), partial(_exploited, rules, own, told)))
        )
    yield (report := report._replace(exploiter=pooled(exploiters)))
    size = (1 - 4 * TRAININGS * step) / len(mechanics)
    for at, one in enumerate(mechanics):
        found = worth(rules, one.name, seed, within(watch, 4 * TRAININGS * step + at * size, size))
        yield (report := report._replace(mechanics=(*report.mechanics, found)))


def _exploited(rules: Rules, seed: int, watch: Watch) -> Estimate:
    return _share(_played([players.exploiting(rules, seed, watch).only("share:0")], _GAMES, seed, watch)[0])


def kept_report(rules: Rules, seed: int = 1) -> Depth | None:
    """The whole report, if every answer in it is kept. It never trains."""
    if players.why_no_learner(rules):
        return None
    places = [_place(rules, own, what) for own in _seeds(seed) for what in ("standing", "exploited")]
    places += [_place(rules, seed, "worth", one.name) for one in reported(rules)]
    return [*depth_report(rules, seed)][-1] if all(map(keeping.read, places)) else None
