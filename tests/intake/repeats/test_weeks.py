"""Any run of edits and uploads leaves what one upload of the last sheet would, and all that the pages added."""

import datetime as dt
import shutil
from random import Random

import pytest

from engine.core.record import Note, Rating
from engine.intake.choices import Choices
from engine.intake.importing import import_bytes
from engine.rulesets.catalogue import built_in
from engine.store import imports
from engine.store.database import Store
from engine.store.editing import playtests, remarks
from engine.store.loading import load_games
from engine.store.saving import delete_games
from tests.intake.keeping import as_csv, games

EDITS = ("rename", "redate", "version", "value", "remark", "sort", "swap", "add_column", "remove", "grow")


class KeptSheet:
    """A sheet of results or of plays. A game's length, which no other has, lets the test follow it."""

    def __init__(self, rng, plays):
        self.rng, self.plays, self.numbered = rng, plays, plays or rng.random() < 0.5
        self.names, self.games, self.made, self.mended = ["Red", "Blue"], [], 0, set()
        self.columns = [*["Game"] * self.numbered, "Date", "Minutes", "Version", *["Card"] * plays, 0, 1]
        for _ in range(3):
            self.grow()

    def grow(self):
        for _ in range(2):
            self.made += 1
            rows = [{seat: self.rng.randrange(32, 200) for seat in (0, 1)}]
            if self.plays:
                turns = games("gops", 1, self.rng)[0].state.history
                rows = [{"Card": str(turn.pot[-1]), **turn.bids} for turn in turns]
            day = dt.date(2026, 1, 1) + dt.timedelta(7 * (self.made // 3))
            self.games.append({"Game": self.made, "Date": day, "Minutes": self.made, "Version": "v1", "rows": rows})

    def _one(self):
        """No game is mended twice between uploads: that might well be another game."""
        game = self.rng.choice([game for game in self.games if game["Game"] not in self.mended])
        self.mended.add(game["Game"])
        return game

    def rename(self):
        self.names[self.rng.randrange(2)] += "y"

    def redate(self):
        self._one()["Date"] += dt.timedelta(1)

    def version(self):
        self._one()["Version"] += "b"

    def value(self):
        rows, seat = self._one()["rows"], self.rng.randrange(2)
        if self.plays:
            one, other = self.rng.sample(rows, 2)
            one[seat], other[seat] = other[seat], one[seat]
        else:
            rows[0][seat] += 1

    def remark(self):
        self.add_column()
        self.rng.choice(self.games)["rows"][0]["Notes"] = self.rng.choice(["tense", "too long", ""])

    def sort(self):
        self.rng.shuffle(self.games)

    def swap(self):
        self.rng.shuffle(self.columns)

    def add_column(self):
        self.columns += ["Notes"] * ("Notes" not in self.columns)

    def remove(self):
        self.games.remove(self._one())

    def saved(self):
        self.mended.clear()
        headings = {seat: f"{name} {'bid' if self.plays else 'score'}" for seat, name in enumerate(self.names)}
        rows = [game | row for game in self.games for row in game["rows"]]
        return as_csv([{headings.get(key, key): str(row.get(key, "")) for key in self.columns} for row in rows])


def by_length(store):
    with store.read() as con:
        ids = [game_id for (game_id,) in con.execute("SELECT game_id FROM games WHERE deleted_at IS NULL").fetchall()]
        found = {game.minutes: (game_id, game) for game_id, game in load_games(con, ids).items()}
    assert len(found) == len(ids), "A game counts twice."
    return found


def essence(game):
    names = [player.name for player in game.players]
    plays = [{names[seat] if seat >= 0 else "": value for seat, value in step.values.items()} for step in game.steps]
    notes = [note.text for note in game.notes if note.text != "mine"]
    return game.date, game.version, game.rules.name, plays, dict(zip(names, game.outcome().scores, strict=True)), notes


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 14))])
def test_weeks_of_edits_leave_what_one_upload_would_and_all_that_the_pages_added(seed, store, tmp_path):
    rng, fresh = Random(seed), Store(shutil.copyfile(store.path, tmp_path / "fresh.duckdb"))
    sheet, choices = KeptSheet(rng, plays=seed % 2), Choices(built_in()["gops" if seed % 2 else "freeform"])
    import_bytes(store, "sheet.csv", sheet.saved(), choices=choices)
    first = by_length(store)
    (noted, (noted_id, game)), (deleted, (deleted_id, _)) = rng.sample(sorted(first.items()), 2)
    with store.write() as con:
        remarks.add_note(con, noted_id, Note(0, 0, None, "mine"))
        remarks.rate(con, noted_id, Rating(0, 4))
        playtests.leave_out(con, [noted_id], "teaching")
        playtests.move_games(con, [noted_id], playtests.create(con, playtests.Plan("Club")))
        delete_games(con, [deleted_id])
    for week in range(4):
        for edit in rng.sample(EDITS, 3):
            getattr(sheet, edit)()
        content = sheet.saved()
        done = import_bytes(store, f"week {week}.csv", content)
        assert done.problems == []
        if rng.random() < 0.3 and done.imported + done.replaced:
            with store.write() as con:
                imports.undo(con)
            assert import_bytes(store, "again.csv", content).problems == []
    import_bytes(fresh, "last.csv", content, choices=choices)
    have, want = by_length(store), by_length(fresh)
    assert {at: essence(have[at][1]) for at in want if at in have} == {
        at: essence(one) for at, (_, one) in want.items() if at != deleted
    }
    assert {at: have[at][0] for at in first if at in have} == {at: first[at][0] for at in first if at != deleted}
    kept = have[noted][1]
    assert ("mine" in [note.text for note in kept.notes], kept.left_out, kept.session) == (True, "teaching", "Club")
    assert [(kept.players[seat].name.rstrip("y"), fun) for seat, fun, *_ in kept.ratings] == [(game.players[0].name, 4)]
