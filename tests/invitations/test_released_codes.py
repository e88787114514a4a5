"""Codes that a release's page made must import in every later one. Never write their file anew."""

import json
from pathlib import Path

from engine import Database
from engine.invitations.receiving import receive

KEPT = json.loads((Path(__file__).parent / "released" / "FD1.json").read_text(encoding="utf-8"))


def test_a_released_code_imports_whole(store):
    with store.write() as con:
        con.executemany(
            "INSERT INTO invitations (invitation, number, made, contents) VALUES (?, ?, ?, ?)", KEPT["made"]
        )
    assert str(receive(store, "thread.txt", "\n".join(KEPT["codes"]).encode())) == "7 games from 2 people."
    database = Database()
    assert [{key: game[key] for key in KEPT["games"][0]} for game in database.games()] == KEPT["games"]
    assert database.query("SELECT name, preferred, answers FROM visits").rows() == [("Zoë", 1, ["Yes"]), ("", None, [])]
    assert database.query("SELECT fun, clarity, fairness, comment FROM ratings").rows() == [(5, None, 3, "Close")]
    assert database.query("SELECT max(seconds) FROM events").item() == 31
