"""Setting played games beside the same games imported."""

import csv
import io

from engine.api import Database
from engine.core.referee import TABLE
from engine.games.register import game_of
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.loading import load_games


def as_log(records):
    """The games as somebody at the table would have written them down."""
    columns = ["game", "rules", "round", "turn", "player", "bot", "card", "power", "bid", "choice", "first", "hand"]
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns)
    writer.writeheader()
    for label, record in enumerate(records, 1):
        rows, dealt = [], {}
        for kind, round_, turn, values in record.steps:
            for seat, value in sorted(values.items()):
                row = {"round": round_, "turn": turn}
                if seat != TABLE:
                    row |= {"player": record.players[seat].name, "bot": record.players[seat].bot}
                if kind == "bid":
                    rows.append({**row, "bid": value, "card": dealt["card", TABLE], "power": dealt["power", seat]})
                elif kind in ("play", "wave"):
                    first = record.players[dealt["first", TABLE]].name
                    rows.append({**row, "card": value, "first": first, "hand": dealt.pop(("hand", seat), None)})
                elif kind == "choice":
                    next(past for past in reversed(rows) if past.get("player") == row["player"])["choice"] = value
                dealt[kind, seat] = value
        writer.writerows({"game": label, "rules": record.rules.name, **row} for row in rows)
    return sheet.getvalue()


def counted(path, rules):
    """The statistics of a rule set's games, and every fact that a view is drawn from."""
    database = Database(path)
    derived = {
        "games": "finished, scored, drawn, winner, first, turns, margin, lead_changes, comeback, with_bots",
        "seats": "seat, bot, power, score, lead, result",
        **{table: ", ".join(f'"{name}"' for name in columns) for table, columns in game_of(rules).tables.items()},
    }
    chosen = "game_id IN (SELECT game_id FROM games JOIN rule_sets USING (rule_set_id) WHERE name = ?)"
    facts = {
        table: database.query(f"SELECT {columns} FROM {table} WHERE {chosen} ORDER BY ALL", rules.name).rows()
        for table, columns in derived.items()
    }
    return database.stats(rules.name), facts


def assert_counted_as_if_imported(store, rules, folder):
    with store.read() as con:
        ids = con.execute("SELECT list(game_id) FROM games").fetchall()[0][0]
        records = [record for record in load_games(con, ids).values() if record.rules.name == rules.name]
    log, other = folder / f"{rules.name}.csv", Store(folder / "imported.duckdb")
    log.write_text(as_log(records), encoding="utf-8", newline="")
    with other.write() as con:
        rule_sets.keep(con, rules)
    done = Database(other.path).import_file(log)
    assert records and (done["imported"], done["problems"]) == (len(records), [])
    assert counted(store.path, rules) == counted(other.path, rules)
