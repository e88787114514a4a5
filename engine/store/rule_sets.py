"""The rule sets that a database keeps."""

import json
from functools import lru_cache

from duckdb import DuckDBPyConnection as Connection

from engine.core.rules import Rules
from engine.games.register import GAMES
from engine.games.rulebook import Rulebook
from engine.store.tables import next_id


@lru_cache(maxsize=256)
def _rules(name: str, design: str, settings: str) -> Rules:
    return GAMES[design].rules.checked({"name": name, **json.loads(settings)})


def by_id(con: Connection) -> dict[int, Rules]:
    rows = con.execute("SELECT rule_set_id, name, design, settings FROM rule_sets ORDER BY 1").fetchall()
    return {rule_set_id: _rules(*rest) for rule_set_id, *rest in rows}


def rulebook(con: Connection) -> Rulebook:
    return Rulebook(by_id(con).values())


def keep(con: Connection, rules: Rules) -> tuple[int, Rules]:
    """Store a rule set unless it is there. Returns its id, and the rule set under its stored name."""
    stored = by_id(con)
    rules = Rulebook(stored.values()).placed(rules)
    for rule_set_id, known in stored.items():
        if known.name == rules.name:
            return rule_set_id, known
    rule_set_id = next_id(con, "rule_sets", "rule_set_id")
    row = [rule_set_id, rules.name, rules.design, json.dumps(rules.settings(), ensure_ascii=False)]
    con.execute("INSERT INTO rule_sets VALUES (?, ?, ?, ?)", row)
    return rule_set_id, rules
