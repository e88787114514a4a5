"""Trained learners, each made once for a rule set and a seed."""

from random import Random

from engine.core.choosing import LEARNER, MIXING, TABLE_BOT, Learnt, Lesson, Mechanic, Weights
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import listed, quoted
from engine.games.compiling import compiler_missing
from engine.games.register import game_of, simulator_of
from engine.lab.learning.keeping import kept, place
from engine.lab.learning.training import FIRST, OTHERS, Course, train, untaught
from engine.lab.watching import Watch, unwatched, within
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match

EFFORT = 1.0
"""The part of each lesson that is taken."""
_NEAR = 3
"""A rule set that differs from a built-in one in at most so many keys starts from that one's player."""
_AFTER_A_CHANGE, _TO_EXPLOIT = 0.16, 0.12
"""Later lessons, as parts of the first."""
_PARTNERS, _BOUTS = 16, 2
"""How many creatures of habit it spars with, and how many batches of games against its copy come before each."""
_CALM, _FIRM = 0.4, 0.02
"""Brief sparring has no time to settle, so it takes smaller steps and is held nearer to its slow copy."""
_HASTE = 6
"""How much faster that copy learns, so that it keeps up."""


def why_no_learner(rules: Rules) -> str:
    """Nothing if it can play. On the plain referee it would need days."""
    if not (simulator := game_of(rules).simulator):
        return f"{rules.name} has no referee, so no bot can learn it."
    if compiler_missing():
        return "The learner needs the compiler, Numba, which is not installed: there is none for some computers."
    if not simulator.has_kernel(Match.among(rules, LEARNER)):
        return f"The learner trains in the fast simulator, which cannot play {rules.name}. {simulator.obstacle(rules)}"
    return ""


def check(rules: Rules) -> None:
    if reason := why_no_learner(rules):
        raise FacedownError(reason)


def mechanic(rules: Rules, name: str) -> Mechanic:
    check(rules)
    known = {one.name: one for one in simulator_of(rules).mechanics(rules)}
    if name not in known:
        raise FacedownError(f"{rules.name} has no mechanic called {quoted(name)}. It has {listed(known)}.")
    return known[name]


def _lesson(rules: Rules, part: float = 1) -> Lesson:
    check(rules)
    lesson = simulator_of(rules).LESSON
    return lesson._replace(choices=lesson.choices * part * EFFORT)


def _resumed(rules: Rules, part: float) -> Lesson:
    lesson = _lesson(rules, part)
    return lesson._replace(rate=lesson.rate / 4, entropy=(lesson.entropy[1],) * 2, memory=0.25)


def _sharpened(rules: Rules, part: float) -> Lesson:
    """Against players who do not answer back there is nothing to hide, so it grows ever surer of its moves."""
    lesson = _lesson(rules, part)
    return lesson._replace(entropy=(lesson.entropy[1], lesson.entropy[1] / 10), pull=0)


def _unequal(rules: Rules, first: Learnt, others: Learnt) -> Match:
    """Seats are alike in every design: they bid at once, or a coin says who starts."""
    return Match.among(rules, LEARNER).played_by(first, others)


def _nearest_built_in(rules: Rules) -> Rules | None:
    def apart(other: Rules) -> int:
        return sum(value != other.whole()[key] for key, value in rules.whole().items())

    alike = [other for other in built_in().values() if (other.design, other.seats) == (rules.design, rules.seats)]
    return min((other for other in alike if apart(other) <= _NEAR), key=apart, default=None)


def _creatures_of_habit(rules: Rules, seed: int) -> list[Weights]:
    """Made-up table bots, each set in its ways."""
    rng, part = Random(seed), game_of(rules).imitation
    assert part
    sureness = [rng.uniform(2, 10) for _ in range(_PARTNERS)]
    return [tuple(rng.gauss(sure * usual, spread / 2) for usual, spread in part.PRIORS.values()) for sure in sureness]


def _self_play(rules: Rules, start: Weights, lesson: Lesson, seed: int, watch: Watch) -> Weights:
    course = Course(FIRST, lesson, [Match.among(rules, LEARNER).played_by(Learnt(start))])
    return train((course, course), f"{seed}", watch, f"Learning {rules.name}")[FIRST]


def _sparring(rules: Rules, start: Weights, lesson: Lesson, seed: int, watch: Watch) -> Weights:
    """Against a copy that seeks out its weak spots, and players whose habits it can punish. Self-play shows neither."""
    match = _unequal(rules, Learnt(start), Learnt(start))
    habits = [Match.against(rules, TABLE_BOT, LEARNER).like(weights) for weights in _creatures_of_habit(rules, seed)]
    own = Course(OTHERS, lesson, [one for habit in habits for one in (*[match] * _BOUTS, habit)])
    seeker = Course(FIRST, lesson._replace(rate=_HASTE * lesson.rate, pull=0), [match])
    return train((own, seeker), f"{seed}", watch, f"Learning {rules.name}")[OTHERS]


def learnt(rules: Rules, seed: int = 1, parent: Rules | None = None, watch: Watch = unwatched) -> Learnt:
    """It starts from the player of `parent`, or else of a built-in rule set that is near."""
    lesson, source = _lesson(rules), _nearest_built_in(rules)
    if source and source.signature == rules.signature:
        source = None
    elif parent and parent.signature != rules.signature and not why_no_learner(parent):
        source = parent

    def trained() -> Weights:
        alone, sparring = 1 - lesson.sparring, lesson.sparring
        if not source:
            weights = _self_play(rules, untaught(seed), _lesson(rules, alone), seed, within(watch, 0, alone))
            rest = within(watch, alone, sparring)
            return _sparring(rules, weights, _resumed(rules, sparring / 2), seed, rest) if sparring else weights
        start = learnt(source, seed, None, watch).weights
        if sparring:
            brief = _resumed(rules, _AFTER_A_CHANGE / 2)
            return _sparring(rules, start, brief._replace(rate=_CALM * brief.rate, pull=_FIRM), seed, watch)
        return _self_play(rules, start, _resumed(rules, _AFTER_A_CHANGE), seed, watch)

    return Learnt(tuple(kept(place(rules, "player", seed, lesson, source and source.signature), trained)))


def seated(match: Match, seed: int = 1, parent: Rules | None = None, watch: Watch = unwatched) -> Match:
    """With a player in each of the learner's seats."""
    if LEARNER not in match.bots or match.learners:
        return match
    return match.played_by(learnt(match.rules, seed, parent, watch))


def exploiting(rules: Rules, seed: int = 1, watch: Watch = unwatched, start: Weights = ()) -> Match:
    """In the first seat is a player that was trained only to beat the learner: a fresh one, or from `start`."""
    target, doing = learnt(rules, seed, None, watch), "Training a player to beat the learner"
    course = Course(
        FIRST, _sharpened(rules, _TO_EXPLOIT), [_unequal(rules, Learnt(start or untaught(seed + 1)), target)]
    )
    return _unequal(rules, Learnt(train((course, course), f"{seed}", watch, doing)[FIRST]), target)


def restricted(rules: Rules, name: str, seed: int = 1, watch: Watch = unwatched, part: float = 1) -> Match:
    """The first seat lacks a mechanic, and both sides have learnt that match. `part` shortens the lesson."""
    one, lesson = mechanic(rules, name), _resumed(rules, part * _AFTER_A_CHANGE / 2)
    doing = f"Learning to play without {one.label}"

    def trained() -> list[Weights]:
        whole = learnt(rules, seed, None, watch)
        match = _unequal(rules, Learnt(whole.weights, name), whole)
        if one.subtle:
            both = Course(FIRST, lesson, [match], shared=True)
            return [train((both, both), f"{seed}", watch, doing)[FIRST]] * 2
        found = train((Course(FIRST, lesson, [match]), Course(OTHERS, lesson, [match])), f"{seed}", watch, doing)
        if name == MIXING:  # Whoever does not mix can be read, so the others have the last word.
            match = _unequal(rules, Learnt(found[FIRST], name), Learnt(found[OTHERS]))
            reading = Course(OTHERS, _sharpened(rules, part * _TO_EXPLOIT / 2), [match])
            found |= train((reading, reading), f"{seed}", watch, doing)
        return [found[FIRST], found[OTHERS]]

    first, others = kept(place(rules, "without", name, seed, lesson), trained)
    return _unequal(rules, Learnt(tuple(first), name), Learnt(tuple(others)))
