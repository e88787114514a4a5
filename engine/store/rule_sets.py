"""The rule sets that a database keeps, and the notes on them."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.errors import RulesError
from engine.core.rule_set_notes import HANDED_DOWN, Forecast, Notes
from engine.core.rules import Rules
from engine.core.words import count, listed, quoted
from engine.games.register import GAMES
from engine.rulesets.catalogue import Catalogue, built_in, is_built_in, mark, numbered, version
from engine.rulesets.note_checks import checked_notes
from engine.store.tables import next_id


@lru_cache(maxsize=256)
def _rules(name: str, design: str, settings: str, notes: str | None) -> Rules:
    """Not checked again: what was once allowed must still open."""
    rules = GAMES[design].rules.trusted({"name": name, **json.loads(settings)})
    if notes is None:
        return built_in()[name] if is_built_in(rules) else rules
    said = Notes(title=built_in()[name].notes.title if is_built_in(rules) else "")._replace(**json.loads(notes))
    lists: dict[str, Any] = {key: tuple(value) for key, value in said._asdict().items() if isinstance(value, list)}
    aims = {measure: (low, high) for measure, (low, high) in said.aims.items()}
    forecast = {measure: Forecast(*figures) for measure, figures in said.forecast.items()}
    return rules.noted(said._replace(aims=aims, forecast=forecast, **lists))


def by_id(con: Connection) -> dict[int, Rules]:
    rows = con.execute(
        "SELECT rule_set_id, name, design, settings, notes FROM rule_sets LEFT JOIN rule_set_notes "
        "USING (rule_set_id) ORDER BY 1"
    ).fetchall()
    return {rule_set_id: _rules(*rest) for rule_set_id, *rest in rows}


def catalogue(con: Connection) -> Catalogue:
    return Catalogue(by_id(con).values(), _retired(con))


def _retired(con: Connection) -> dict[str, str]:
    return dict(con.execute("SELECT name, mark FROM rule_set_names").fetchall())


def _retire(con: Connection, rules: Rules) -> None:
    con.execute("INSERT INTO rule_set_names VALUES (?, ?)", [numbered(rules), mark(rules)])


def keep(con: Connection, rules: Rules) -> tuple[int, Rules]:
    """Store a rule set unless it is there, and what its file says of it. Returns its id, and it as it is stored."""
    stored = by_id(con)
    rules = Catalogue(stored.values(), _retired(con)).placed(rules)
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
    """Replace a rule set's notes. Those handed down reach the rule sets made from it that have none of their own."""
    rule_set_id, rules = keep(con, rules.noted(rules.notes._replace(unsaved={})))
    _write(con, rule_set_id, notes)
    old, book = rules.notes, catalogue(con)
    for child in book.rule_sets.values():
        if not is_built_in(child) and book.parent(child) == rules:
            own = child.notes
            shared = {key: getattr(notes, key) for key in HANDED_DOWN if getattr(own, key) == getattr(old, key)}
            aims = {
                name: notes.aims.get(name) if own.aims.get(name) == old.aims.get(name) else own.aims.get(name)
                for name in (*own.aims, *notes.aims)
            }
            if (new := own._replace(**shared, aims={name: aim for name, aim in aims.items() if aim})) != own:
                note(con, child, new)
    return rules.noted(notes._replace(unsaved={}))


def tell(con: Connection, rules: Rules, said: Mapping[str, object]) -> Rules:
    """Change some notes, given as a file would give them. The rest stay as they are stored now."""
    now = keep(con, rules)[1]
    return note(con, now, checked_notes(now.noted(now.notes.told(said))).notes)


def _write(con: Connection, rule_set_id: int, notes: Notes) -> None:
    said = {key: value for key, value in notes._replace(unsaved={})._asdict().items() if value}
    con.execute("DELETE FROM rule_set_notes WHERE rule_set_id = ?", [rule_set_id])
    con.execute("INSERT INTO rule_set_notes VALUES (?, ?)", [rule_set_id, json.dumps(said, ensure_ascii=False)])


def save_version(
    con: Connection,
    parent: Rules,
    rules: Rules,
    name: str = "",
    why: str = "",
    watch: str = "",
    forecast: Mapping[str, Forecast] | None = None,
) -> Rules:
    """Store `rules` as a change from `parent`, by default as its next version. Saving twice stores it once."""
    parent = keep(con, parent)[1]
    book = catalogue(con)
    notes = parent.handed_down().told({"why": why, "watch": watch})._replace(unsaved={}, forecast=forecast or {})
    notes = notes._replace(confirmed=rules.notes.confirmed)
    return keep(con, rules.replaced({"name": name or book.next_name(parent, rules)}).noted(notes))[1]


def rename(con: Connection, rules: Rules, name: str) -> Rules:
    """All its versions get the name. Sheets and links that have the old one still find them."""
    stored = by_id(con)
    book = Catalogue(stored.values())
    moved = [one for one in book.versions(rules.bare_name) if one.design == rules.design and not is_built_in(one)]
    if rules not in moved:
        raise RulesError(f"{rules.name} cannot be renamed: only a saved rule set of your own can.")
    if holders := [one for one in book.holders(name) if one not in moved]:
        raise RulesError(f"The name {quoted(name)} is taken by {holders[-1].name}. Choose another.")
    # Versions that leave others behind under the old name start a count of their own.
    whole = len(moved) == len(book.versions(rules.bare_name))
    used = (old.partition("@") for old in _retired(con) if name not in rules.notes.formerly)
    last = max((int(number) for bare, _, number in used if bare == name), default=0)
    numbers = {one.name: last + (version(one) if whole else at) for at, one in enumerate(moved, 1)}
    names = {old: name if number == 1 else f"{name}@{number}" for old, number in numbers.items()}
    for rule_set_id, one in stored.items():
        parent, notes = book.parent(one), one.notes
        if one.name in names:
            new = one.replaced({"name": names[one.name]}).name
            con.execute("UPDATE rule_sets SET name = ? WHERE rule_set_id = ?", [new, rule_set_id])
            _retire(con, one)
            notes = notes._replace(formerly=tuple(dict.fromkeys((*notes.formerly, one.bare_name))))
        if parent and not is_built_in(one):
            _write(con, rule_set_id, notes._replace(parent=names.get(parent.name, parent.name)))
    return catalogue(con).rule_sets[names[rules.name]]


def why_kept(con: Connection, rules: Rules) -> str:
    """Why it cannot be deleted, if it cannot."""
    if is_built_in(rules):
        return f"{rules.name} is built in."
    mine = "JOIN rule_sets USING (rule_set_id) WHERE name = $1"
    played, deleted, in_play = con.execute(
        f"SELECT count(*) - count(deleted_at), count(deleted_at), (SELECT count(*) FROM live_games {mine} "
        f"AND NOT closed) FROM games {mine}",
        [rules.name],
    ).fetchall()[0]
    uses = {"game": played, "deleted game": deleted, "unfinished live game": in_play}
    using = listed(count(n, kind) for kind, n in uses.items() if n)
    return using and f"{rules.name} cannot be deleted: it is the rule set of {using}."


def delete(con: Connection, rules: Rules) -> None:
    """Rule sets made from it stay as they are, and count as made from its parent."""
    if reason := why_kept(con, rules):
        raise RulesError(reason)
    stored = by_id(con)
    book = Catalogue(stored.values())
    parent = book.parent(rules)
    for rule_set_id, one in stored.items():
        if one == rules:
            _retire(con, one)
            abandoned = "SELECT live_id FROM live_games WHERE rule_set_id = ?"
            for table in ("live_moves", "live_notes", "live_seats", "live_weights", "live_games"):
                con.execute(f"DELETE FROM {table} WHERE live_id IN ({abandoned})", [rule_set_id])
            for table in ("rule_set_notes", "rule_sets"):
                con.execute(f"DELETE FROM {table} WHERE rule_set_id = ?", [rule_set_id])
        elif book.parent(one) == rules:
            _write(con, rule_set_id, one.notes._replace(parent=parent.name if parent else "", forecast={}))
