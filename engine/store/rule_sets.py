"""The rule sets that a database keeps, and the notes on them."""

import json
from functools import lru_cache

from duckdb import DuckDBPyConnection as Connection

from engine.core.notes import Forecast, Notes
from engine.core.rules import Rules
from engine.games.register import GAMES
from engine.games.rulebook import Rulebook, built_in, is_built_in
from engine.store.tables import next_id


@lru_cache(maxsize=256)
def _rules(name: str, design: str, settings: str, notes: str | None) -> Rules:
    rules = GAMES[design].rules.checked({"name": name, **json.loads(settings)})
    if notes is None:
        return built_in()[name] if is_built_in(rules) else rules
    said = Notes(**json.loads(notes))
    return rules.noted(
        said._replace(
            aims={measure: (low, high) for measure, (low, high) in said.aims.items()},
            forecast={measure: Forecast(*figures) for measure, figures in said.forecast.items()},
            confirmed=tuple(said.confirmed),
            formerly=tuple(said.formerly),
        )
    )


def by_id(con: Connection) -> dict[int, Rules]:
    rows = con.execute(
        "SELECT rule_set_id, name, design, settings, notes FROM rule_sets LEFT JOIN rule_set_notes "
        "USING (rule_set_id) ORDER BY 1"
    ).fetchall()
    return {rule_set_id: _rules(*rest) for rule_set_id, *rest in rows}


def rulebook(con: Connection) -> Rulebook:
    return Rulebook(by_id(con).values())


def keep(con: Connection, rules: Rules) -> tuple[int, Rules]:
    """Store a rule set unless it is there, and what its file says of it. Returns its id, and it as it is stored."""
    stored = by_id(con)
    rules = Rulebook(stored.values()).placed(rules)
    rule_set_id = next((at for at, known in stored.items() if known.name == rules.name), None)
    if rule_set_id is None:
        rule_set_id = next_id(con, "rule_sets", "rule_set_id")
        row = [rule_set_id, rules.name, rules.design, json.dumps(rules.settings(), ensure_ascii=False)]
        con.execute("INSERT INTO rule_sets VALUES (?, ?, ?, ?)", row)
        if not is_built_in(rules):
            _write(con, rule_set_id, rules.notes)
    notes = rules.notes._replace(unsaved={})
    return rule_set_id, note(con, rules.noted(notes), notes) if rules.notes.unsaved else rules


def note(con: Connection, rules: Rules, notes: Notes) -> Rules:
    """Replace a rule set's notes. A changed aim reaches the rule sets made from it, unless they have their own."""
    rule_set_id, rules = keep(con, rules.noted(rules.notes._replace(unsaved={})))
    _write(con, rule_set_id, notes)
    old, book = rules.notes.aims, rulebook(con)
    moved = [measure for measure in {*old, *notes.aims} if old.get(measure) != notes.aims.get(measure)]
    for child in book.rule_sets.values() if moved else ():
        if not is_built_in(child) and book.parent(child) == rules:
            aims = child.notes.aims
            handed = {**aims, **{name: notes.aims.get(name) for name in moved if aims.get(name) == old.get(name)}}
            note(con, child, child.notes._replace(aims={name: aim for name, aim in handed.items() if aim}))
    return rules.noted(notes._replace(unsaved={}))


def _write(con: Connection, rule_set_id: int, notes: Notes) -> None:
    said = {key: value for key, value in notes._replace(unsaved={})._asdict().items() if value}
    con.execute("DELETE FROM rule_set_notes WHERE rule_set_id = ?", [rule_set_id])
    con.execute("INSERT INTO rule_set_notes VALUES (?, ?)", [rule_set_id, json.dumps(said, ensure_ascii=False)])
