"""From a key and the values that a designer typed for it to the rule sets to try."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from engine.core.errors import FacedownError, RulesError
from engine.core.rules import Rules
from engine.core.words import did_you_mean, listed, quoted
from engine.games.register import game_of, simulator_of
from engine.lab.experiment import Experiment, lower
from engine.lab.variant_comparison import Trial, Variant
from engine.rulesets import rule_forms
from engine.rulesets.differences import differences
from engine.rulesets.drafting import RulesDraft
from engine.rulesets.rule_forms import Field

MOST_VALUES = 10
_RUN = re.compile(r"([0-9]{1,4})(?:\s*(?:[-–]|\.\.|to)\s*([0-9]{1,4}))?")


def keys(rules: Rules) -> dict[str, Field]:
    """What can be changed. Each count in a table is a key of its own, such as `modifier_cards.prevent`."""
    found = {}
    for field in rule_forms.fields(rules):
        if field.kind != "counts":
            found[field.key] = field
            continue
        for part, n in field.value.items():
            found[f"{field.key}.{part}"] = field._replace(label=f"{field.label}: {part}", kind="number", value=n)
    return found


def spelled(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value) or "none"
    return text if len(text) <= 40 else f"{text[:40]}…"


def _values(field: Field, text: str) -> list[Any]:
    """Commas part single values. Lists have commas of their own, so semicolons or lines part them."""
    if field.kind in ("numbers", "words"):
        lists = [part.strip() for part in re.split(r"[;\n]", text) if part.strip()]
        return ["" if part.lower() == "none" else part for part in lists]
    known: Mapping[str, object] = {"true": True, "false": False} if field.kind == "switch" else {}
    known = known or {choice: choice for choice in field.choices}
    values: list[Any] = []
    for word in filter(None, (part.strip(" \"'").lower() for part in re.split(r"[,;\n]", text))):
        if word in known:
            values.append(known[word])
        elif not known and (run := _RUN.fullmatch(word)) and int(run[1]) <= int(run[2] or run[1]):
            values += range(int(run[1]), int(run[2] or run[1]) + 1)
        else:
            fix = listed(known, "or") if known else "whole numbers such as 1, 3, 4, or a run such as 1-5"
            raise RulesError(f"{quoted(word)} will not do for “{field.label}”. Write {fix}.")
    return values


def _variant(base: Rules, key: str, field: Field, value: Any) -> Variant:
    """A change that leaves the game unplayable gets the mildest second change that mends it, and says so."""
    table, _, part = key.partition(".")
    typed = {table: {**getattr(base, table), part: value} if part else value}
    name = re.sub(r"[\W_]+", "-", f"{base.bare_name[:24]} {part or key} {spelled(value)}")[:60].strip("-")
    problems = []
    for repair in chain([{}], simulator_of(base).repairs(base)):
        draft = RulesDraft(base, base.whole())
        for one, given in {**repair, **typed}.items():
            draft.type_in(one, given)
        try:
            rules = draft.rules().replaced({"name": name})
        except RulesError as error:
            problems.append(error.message)
            continue
        lines = sorted(differences(base, rules), key=lambda line: line.key != table)
        label = ", and ".join(lower(line.text.partition(" (before:")[0]) for line in lines)
        return Variant(label, rules, value if field.kind == "number" else None, field.label)
    raise RulesError(f"With “{field.label}” at {spelled(value)} the game cannot be played. {problems[0]}")


def variants(base: Rules, key: str, text: str) -> list[Variant]:
    """The rules as they stand, then one variant for each other value in `text`."""
    known = keys(base)
    if key not in known:
        hint = did_you_mean(key, known) or f" Choose {listed(known, 'or')}."
        raise RulesError(f"{quoted(key)} is not a key of {base.name}.{hint}")
    field = known[key]
    values = list(dict.fromkeys(_values(field, text)))
    if len(values) > MOST_VALUES:
        raise RulesError(f"That is {len(values):,} values for “{field.label}”. Try {MOST_VALUES} at most in one go.")
    found = {
        base.signature: Variant(
            "the rules as they are", base, field.value if field.kind == "number" else None, field.label
        )
    }
    for value in values:
        variant = _variant(base, key, field, value)
        if any(variant.label == other.label for other in found.values()):  # Long lists are cut short.
            variant = variant._replace(label=f"{variant.label} ({len(found) + 1})")
        found.setdefault(variant.rules.signature, variant)
    if len(found) < 2:
        raise RulesError(f"That is how “{field.label}” stands already. Give at least one other value.")
    return list(found.values())


def _trial(tried: Sequence[Variant], bots: Sequence[str]) -> Trial:
    if not bots:
        raise FacedownError("Choose at least one kind of bot.")
    return Trial(game_of(tried[0].rules), tried, list(dict.fromkeys(bots)))


def what_if(base: Rules, key: str, text: str, bots: Sequence[str]) -> Experiment:
    """One key, with the values in `text`."""
    tried = variants(base, key, text)
    told = ", or ".join(variant.label for variant in tried[1:])
    question = f"What if {told}?" if len(told) <= 90 else f"What if “{tried[0].axis}” is changed?"
    mended = [variant.label for variant in tried if len(rule_forms.changes(base, variant.rules)) > 1]
    note = f"Some values need a second change to be playable, which has an effect of its own: {'; '.join(mended)}."
    return _trial(tried, bots).experiment("what-if", question, [note] if mended else [])


def against(base: Rules, other: Rules, bots: Sequence[str]) -> Experiment:
    """Two whole rule sets of one game."""
    if base.design != other.design or base.signature == other.signature:
        raise RulesError(f"Choose a rule set of the same game as {base.name}, with at least one rule changed.")
    trial = _trial([Variant(base.name, base), Variant(other.name, other)], bots)
    return trial.experiment("what-if", f"What if you played {other.name}?")


def playable(base: Rules, key: str, value: int) -> bool:
    try:
        _variant(base, key, keys(base)[key], value)
    except RulesError:
        return False
    return True
