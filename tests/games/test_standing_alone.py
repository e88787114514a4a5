"""The playing code runs in a browser, where there is the standard library and MarkupSafe's Python alone."""

import json
import pickle
import subprocess
import sys

import pytest

from engine.games.register import game_of
from tests.browsing import ROOT
from tests.playing import rules_like
from tests.transcripts.test_transcripts import RULE_SETS as TRANSCRIBED

RULE_SETS = [*TRANSCRIBED, rules_like("mana", preview=2), rules_like("waves", wrap=True)]
PLAY = """
import json, sys
from random import Random

class Barred:
    def find_spec(name, path, target=None):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "engine", "markupsafe"} or "_speedups" in name:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Barred)
from engine.core.record import Player
from engine.core.referee import play_out
from engine.games.register import GAMES
from engine.table import table_html

for design, keys in json.load(sys.stdin):
    game = GAMES[design]
    rules = game.rules.trusted(keys)
    names = list("ABCDEF"[: rules.seats])
    bots = [game.bot(name) for name in ("table", *game.sample_bots)[: rules.seats]]
    steps, end = play_out(game.start(rules), bots, Random(1))
    read = [step._replace(values={at: game.read(rules, step.kind, str(v)) for at, v in step.values.items()})
            for step in steps]
    assert game.replay(rules, read) == end
    for at in range(len(steps) // 2, len(steps) // 2 + 4):
        state = game.replay(rules, steps[:at])
        table_html.lay_out(game.tabletop.scene(state.view(0), names), list(map(Player, names)))
        if not (need := state.need()).chance:
            seat = need.seats[0]
            assert game.tabletop.spread(state.view(seat), need.kind, seat, state.options(seat), names).choices
    assert game.explain(rules) and game.form.faces(rules) and game.tabletop.cards(rules, "small")
    print(json.dumps([rules.signature, game.tabletop.scene(end.view(0), names).result]))
"""


def test_whole_games_are_played_and_drawn_with_no_other_library():
    keys = json.dumps([[rules.design, {"name": rules.name, **rules.settings()}] for rules in RULE_SETS])
    done = subprocess.run([sys.executable, "-c", PLAY], cwd=ROOT, input=keys, capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    signatures, results = zip(*map(json.loads, done.stdout.splitlines()), strict=True)
    assert list(signatures) == [rules.signature for rules in RULE_SETS]
    assert all("wins" in result or "draw" in result for result in results)


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)
def test_a_rule_set_is_frozen_and_can_be_sent_to_another_process(rules):
    game_of(rules).start(rules)
    twin = pickle.loads(pickle.dumps(rules))
    assert (twin, twin.notes, twin.whole()) == (rules, rules.notes, rules.whole())
    with pytest.raises(AttributeError):
        rules.rounds = 1
