"""Trained learners, each made once for a rule set and a seed."""

from engine.core.choosing import LEARNER, MIXING, Learnt, Lesson, Mechanic, Weights
from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.core.words import listed, quoted
from engine.games.compiling import compiler_missing
from engine.games.register import game_of, simulator_of
from engine.lab.learning.keeping import kept, place
from engine.lab.learning.training import BOTH, FIRST, OTHERS, Watch, train, untaught
from engine.lab.learning.training import Learning as Learning
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match

EFFORT = 1.0
"""The part of each lesson that is taken."""
_NEAR = 3
"""A rule set that differs from a built-in one in at most so many keys starts from that one's player."""
_AFTER_A_CHANGE, _TO_EXPLOIT = 0.16, 0.25
"""Lessons that start from a trained player, as parts of the first."""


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
    return lesson._replace(rate=lesson.rate / 2, entropy=(lesson.entropy[1],) * 2, memory=2 * lesson.memory)


def _nearest_built_in(rules: Rules) -> Rules | None:
    def apart(other: Rules) -> int:
        return sum(
            value != theirs for value, theirs in zip(rules.whole().values(), other.whole().values(), strict=True)
        )

    alike = [other for other in built_in().values() if (other.design, other.seats) == (rules.design, rules.seats)]
    return min((other for other in alike if apart(other) <= _NEAR), key=apart, default=None)


def learnt(rules: Rules, seed: int = 1, parent: Rules | None = None, watch: Watch = None) -> Learnt:
    """It starts from the player of `parent`, or else of a built-in rule set that is near."""
    lesson, source = _lesson(rules), parent if parent and not why_no_learner(parent) else None
    if not source or source.signature == rules.signature:
        source = _nearest_built_in(rules)
    if source and source.signature == rules.signature:
        source = None

    def trained() -> Weights:
        start = learnt(source, seed, None, watch) if source else Learnt(untaught(seed))
        own = _resumed(rules, _AFTER_A_CHANGE) if source else lesson
        match = Match.among(rules, LEARNER).played_by(start)
        return train(match, own, FIRST, f"{seed} learn", watch, f"Learning {rules.name}")[0]

    return Learnt(tuple(kept(place(rules, "player", seed, lesson, source and source.signature), trained)))


def seated(match: Match, seed: int = 1, parent: Rules | None = None, watch: Watch = None) -> Match:
    """With a player in each of the learner's seats."""
    if LEARNER not in match.bots or match.learners:
        return match
    return match.played_by(learnt(match.rules, seed, parent, watch))


def _unequal(rules: Rules, first: Learnt, others: Learnt) -> Match:
    """Seats are alike in every design: they bid at once, or a coin says who starts."""
    return Match.among(rules, LEARNER).played_by(first, others)


def _sharpened(rules: Rules, part: float) -> Lesson:
    """Against players who never change there is nothing to hide, so it grows ever surer of its moves."""
    lesson = _lesson(rules, part)
    return lesson._replace(entropy=(lesson.entropy[1] / 2, lesson.entropy[1] / 20), pull=0, margin=0)


def exploiting(rules: Rules, seed: int = 1, watch: Watch = None) -> Match:
    """In the first seat is a player that was trained only to beat the learner, starting from all that it knows."""
    target, lesson = learnt(rules, seed, None, watch), _sharpened(rules, _TO_EXPLOIT)
    match, doing = _unequal(rules, Learnt(*target), target), "Training a player to beat the learner"
    [weights] = kept(
        place(rules, "exploiter", seed, lesson), lambda: train(match, lesson, FIRST, f"{seed}", watch, doing)
    )
    return _unequal(rules, Learnt(tuple(weights)), target)


def restricted(rules: Rules, name: str, seed: int = 1, watch: Watch = None, part: float = 1) -> Match:
    """The first seat lacks a mechanic, and both sides have learnt that match. `part` shortens the lesson."""
    lesson = _resumed(rules, part * _AFTER_A_CHANGE / (2 if name == MIXING else 1))
    doing = f"Learning to play without {mechanic(rules, name).label}"

    def trained() -> list[Weights]:
        whole, stream = learnt(rules, seed, None, watch), f"{seed} {name}"
        first, others = train(_unequal(rules, Learnt(whole.weights, name), whole), lesson, BOTH, stream, watch, doing)
        if name == MIXING:  # Whoever does not mix can be read, so the others have the last word.
            match, reading = _unequal(rules, Learnt(first, name), Learnt(others)), _sharpened(rules, part * _TO_EXPLOIT)
            [others] = train(match, reading, OTHERS, stream, watch, doing)
        return [first, others]

    first, others = kept(place(rules, "without", name, seed, lesson), trained)
    return _unequal(rules, Learnt(tuple(first), name), Learnt(tuple(others)))
