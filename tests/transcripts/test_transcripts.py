"""One seeded game of each rule set is checked in whole, so that any change of behaviour shows in a diff.

After a change that is meant, write them anew: `python -m tests.transcripts.test_transcripts`.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random

import pytest

from engine.core.record import Player, Record
from engine.core.referee import play_out
from engine.games.register import game_of
from engine.rulesets.catalogue import built_in
from tests.playing import NAMES, rules_like

HERE = Path(__file__).parent
WILD = [
    rules_like(
        "mana-3p", name="curses", values=[-2, 1, 3], rounds=2, pile_size=6, bids=[1, 1, 2, 2, 3, 4],
        tie_break=["power:water", "trailing"], multipliers={"fire": 3}, last_pot="carry",
        score=[{"most": "own", "points": 5}], refund=[{"when": "lost", "pot": "own", "power": "earth"}],
    ),
    rules_like(
        "mana-air", name="shares", players=4, values=[1, 2], rounds=4, bids=[1, 1, 2, 2, 3], tie="split", win="rounds",
        score=[{"set": ["earth", "air"], "points": 2}],
    ),
    rules_like(
        "waves", name="house", counts="all", modifiers="wide", nobody="replay", win="most", clash="first_last",
        after_stop="one_card", keep_hand=True, reshuffle=True,
    ),
    rules_like(
        "waves", name="own-cards", waves=["highest sum", "lowest sum", "7s win", "highest hearts"],
        markers={"7s win": 2}, nobody="nearest", tie_break=["trailing"], max_plays=4, hand_size=6, loser_draws=2,
        modifier=[
            {"name": "locker", "copies": 6, "does": ["lift", "redraw", "change-suit"]},
            {"name": "shield", "copies": 6, "does": ["swap", "knock-out", "flip", "prevent"]},
        ],
    ),
]  # fmt: skip
RULE_SETS = [*(rules for rules in built_in().values() if game_of(rules).refereed), *WILD]


def parts(value):
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value._asdict() if hasattr(value, "_asdict") else value


def spelled(value):
    """As the log spells it where it has a spelling, and otherwise field by field."""
    if type(value).__str__ is not object.__str__:
        return str(value)
    value = parts(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {spelled(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return spelled(sorted(value, key=str))
    if isinstance(value, tuple | list):
        return "[" + ", ".join(map(spelled, value)) + "]"
    return type(value).__name__ if type(value).__repr__ is object.__repr__ else str(value)


def news(before, after):
    """The fields of a view that changed. Of a list, what it gained or lost."""
    for name, value in after.items():
        old = before.get(name)
        if name == "rules" or value == old or not (value or old):
            continue
        grew = type(old) is type(value) is tuple and old and value[: len(old)] == old
        shrank = [i for i in range(len(old)) if old[:i] + old[i + 1 :] == value] if type(old) is tuple else []
        if shrank:
            yield f"{name} -= {spelled(old[shrank[0]])}"
        else:
            yield f"{name} += {spelled(value[len(old) :])}" if grew else f"{name} = {spelled(value)}"


def play(rules):
    game = game_of(rules)
    bots = [game.bot(name) for name in ("random", *game.sample_bots, "random")[: rules.seats]]
    steps, end = play_out(game.start(rules), bots, Random(7))
    state, seen = game.start(rules), {seat: {} for seat in (*range(rules.seats), None)}
    yield "# Play"
    for step in steps:
        state = state.apply(step)
        yield f"{step.round}.{step.turn} {step.kind} {spelled(step.values)}"
        for seat, before in seen.items():
            seen[seat] = parts(state.view(seat))
            yield f"  {'onlooker' if seat is None else seat}: {'; '.join(news(before, seen[seat]))}".rstrip()
    yield f"finished {end.outcome().finished}, scores {spelled(end.outcome().scores)}, won {end.outcome().winners}"
    facts = parts(game.facts(Record("1", tuple(map(Player, NAMES[: rules.seats])), steps, end)))
    yield "# Facts"
    for table, rows in facts.pop("rows").items():
        yield f"{table}: {', '.join(game.tables[table])}"
        yield from (f"  {', '.join(map(str, row))}" for row in rows)
    yield from (f"{name}: {spelled(value)}" for name, value in facts.items())


def rules_text(rules):
    yield rules.signature
    yield from (spelled(clause) for clause in game_of(rules).explain(rules))


def transcripts(rules):
    for folder, lines in (("play", play), ("rules", rules_text)):
        yield HERE / folder / f"{rules.name}.txt", "\n".join(lines(rules)) + "\n"


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)
def test_a_seeded_game_goes_as_it_did(rules):
    for file, text in transcripts(rules):
        assert text == file.read_text(encoding="utf-8")


if __name__ == "__main__":
    for rules in RULE_SETS:
        for file, text in transcripts(rules):
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8", newline="\n")
