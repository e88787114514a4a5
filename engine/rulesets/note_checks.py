"""The measures and keys that a rule set's notes name must exist."""

from collections.abc import Collection

from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import did_you_mean, listed, quoted
from engine.stats.measures import REGISTER


def _check_name(note: str, name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        hint = did_you_mean(name, known) or f" Use {listed(known, 'or')}."
        raise RulesError(f'"{note}" has {quoted(name)}, which is not {what}.{hint}')


def check_aim(measure: str, aim: tuple[float, float]) -> None:
    _check_name("aims", measure, REGISTER, "a measure")
    if REGISTER[measure].share and (high := aim[1]) > 1:
        fix = f"For {high:g}%, write {high / 100:g}."
        raise RulesError(f'"aims" has {measure} up to {high:g}, but it is a share. {fix}')


def checked_notes(rules: Rules) -> Rules:
    notes = rules.notes
    for key in notes.keep:
        _check_name("keep", key, rules.whole(), f"a key of {rules.design} rule sets")
    if notes.watch:
        _check_name("watch", notes.watch, REGISTER, "a measure")
    for measure, aim in notes.aims.items():
        check_aim(measure, aim)
    return rules
