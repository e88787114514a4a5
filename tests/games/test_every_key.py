"""Rule sets drawn over every key go all the way: play, log, a forgotten move, facts, findings, rulebook and kernel."""

from random import Random

import polars as pl
import pytest

from engine.core.record import Moment
from engine.core.rules import WrongKey
from engine.games.register import GAMES, game_of
from engine.intake.importing import import_bytes
from engine.lab import chunks
from engine.review.overview.ranked_findings import every_finding
from engine.rulesets.catalogue import Catalogue, built_in
from engine.rulesets.differences import differences
from engine.stats.simulation import Match
from engine.store.loading import load_games
from engine.store.selection import Filter, Selection
from engine.table import table_html
from tests.games.random_rules import DRAWN, POOLS, random_games
from tests.playing import NAMES, stored

every_drawn = pytest.mark.parametrize("rules", DRAWN, ids=lambda rules: rules.name)
EVERY_KEY = [(game.rules.root, key) for game in GAMES.values() if game.refereed for key in game.rules.declared()]


def log_of(records, forget=lambda rows: None):
    rows = []
    for record in records:
        own = game_of(record.rules).sheet.write(record)
        forget(own)
        rows += [{"game": record.label, **{k: None if v is None else str(v) for k, v in row.items()}} for row in own]
    return pl.DataFrame(rows, infer_schema_length=None).write_csv().encode()


def loaded(store):
    with store.read() as con:
        ids = [game_id for (game_id,) in con.execute("SELECT game_id FROM games").fetchall()]
        return {game.label: game for game in load_games(con, ids).values()}


def values_of(record):
    return {Moment(*step[:3], seat): value for step in record.steps for seat, value in step.values.items()}


def text_of(rules):
    return repr([game_of(rules).explain(rules), sorted(game_of(rules).form.faces(rules))])


@pytest.mark.parametrize(("root", "key"), [pair for pair in EVERY_KEY if pair[1] != "name"])
def test_each_key_is_drawn_and_shows_in_the_rules_and_in_the_editor(root, key):
    usual = built_in()[root].whole()[key]
    other = next(rules.whole()[key] for rules in POOLS[root] if rules.whole()[key] != usual)
    for rules in [*POOLS[root], *(one for one in built_in().values() if one.root == root)]:
        twin = rules.trusted({"name": "twin", **rules.settings(), key: other if rules.whole()[key] == usual else usual})
        try:
            twin.check()
        except WrongKey:
            continue
        assert key in [difference.key for difference in differences(twin, rules)]
        # A symbol that no card shows is no rule, and one that a card shows cannot be taken away.
        if text_of(twin) != text_of(rules) or key == "symbols":
            return
    pytest.fail(f"No rules text says what {key} does.")


@every_drawn
def test_games_are_stored_logged_and_reviewed(rules, store):
    records = random_games(rules, 3)
    stored(store, records)
    assert [(game.steps, game.state) for game in loaded(store).values()] == [(r.steps, r.state) for r in records]
    again = import_bytes(store, "log.csv", log_of(records), rules)
    assert (again.imported, again.skipped, again.refused) == (0, 3, 0)
    assert Catalogue().parse(rules.to_toml()) == rules
    with store.read() as con:
        assert every_finding(Selection(con, Filter(rules)))


@every_drawn
def test_a_forgotten_move_is_never_filled_in_wrongly(rules, store):
    def forget(rows):
        row = rng.choice([row for row in rows if row.get("player") and row["card"] != "stop"])
        row["bid" if "bid" in row else "card"] = "?"

    rng, records = Random(1), random_games(rules, 10)
    result = import_bytes(store, "log.csv", log_of(records, forget), rules)
    assert result.imported and all("worked out" in problem.message for problem in result.problems if result.refused)
    for label, game in loaded(store).items():
        truth, read = values_of(records[int(label)]), values_of(game)
        assert all(read[moment] == truth[moment] for moment, mark in game.marks.items() if mark == "worked out")
        outcome, true = game.outcome(), records[int(label)].outcome()
        assert not outcome.finished or (outcome.scores in (None, true.scores) and outcome.winners in ((), true.winners))


@every_drawn
def test_every_bot_plays_and_every_position_is_drawn(rules):
    game = game_of(rules)
    for name in (*game.bots, "table"):
        [record] = random_games(rules, 1, name)
        assert record.outcome().finished
    state = game.start(rules)
    for step in record.steps[:40]:
        state = state.apply(step)
        scene = game.tabletop.scene(state.view(0), NAMES[: rules.seats])
        assert NAMES[1] in table_html.lay_out(scene, record.players)


@every_drawn
def test_a_simulation_counts_what_the_referee_would(rules):
    match = Match.among(rules, "random")
    if kernel := game_of(rules).simulator.kernel(match):
        plain, tuned = chunks.counted(match, chunks.kernel_games(match, kernel, "a", 3)), kernel.play("a", 3)
        values = [{key: tally.value for key, tally in totals.tallies.items()} for totals in (plain, tuned)]
        assert values[1] == pytest.approx(values[0])
    else:
        assert chunks.play_chunk(match, "a", 3).games == 3
