"""How sure each opponent could be in one game, for its replay."""

import numpy as np
import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Section
from engine.answers.theme import colours
from engine.core.words import listed, number, percent
from engine.games.auction.analysis.hidden import model, plays, readings
from engine.games.auction.analysis.measures import rules_of
from engine.stats import rates
from engine.stats.source import Source

SURENESS = "Sure of the true power"
FITTED_TO = 100
_SEATED = "SELECT name AS player FROM seats JOIN players USING (player_id) WHERE game_id = ? ORDER BY seat"


def in_game(source: Source, game_id: int, turn: int) -> Section | None:
    """One game up to `turn`, counted from its start. The model is fitted to the source's other games."""
    rules = rules_of(source)
    sql = "SELECT bool_and(power IS NOT NULL AND turns > 0) FROM seats JOIN games USING (game_id) WHERE game_id = ?"
    if not readings.hidden(rules) or not source.query(sql, game_id).item():
        return None
    others = plays.load(
        source, rules, [*set(plays.latest_whole(source, min(plays.most_games(rules), FITTED_TO))) - {game_id}]
    )
    game = plays.load(source, rules, [game_id])
    believed = model.beliefs(
        model.evidence(rules, game), game.powers, model.fit(model.evidence(rules, others), others.powers)
    )
    sure, seated = model.sureness(believed, game.powers), source.query(_SEATED, game_id)
    turn, blind = min(turn, int((game.cards >= 0).sum())), 1 / (len(rules.powers) - 1)
    names = {
        f"{name} ({rules.powers[power]})": name for name, power in zip(seated["player"], game.powers[0], strict=True)
    }
    course = np.vstack([np.full(rules.players, blind), sure[0, :turn]])
    rows = [
        (at, name, chance) for at, row in enumerate(course.tolist()) for name, chance in zip(names, row, strict=True)
    ]
    table = rates.with_hover(
        pl.DataFrame(rows, ["Turn", "Player", SURENESS], orient="row"),
        lambda row: f"{row['Player']}, after turn {row['Turn']}\n{percent(row[SURENESS])} sure",
    )
    shades = dict(zip(names, colours(list(names.values())).values(), strict=True))
    figure = plots.lines(
        table, "Turn", SURENESS, reference=(blind, "A blind guess"), group="Player", colours=shades, span=(0, 1)
    )
    chart = Chart("game-sureness", "How sure could an opponent be?", "From the public bids.", figure, table, wide=True)
    now = listed(
        f"{percent(min(chance, 0.99))} sure that {name} has {rules.powers[power]}"
        for name, power, chance in zip(seated["player"], game.powers[0], course[-1], strict=True)
    )
    when = f"After turn {number(turn)}" if turn else "Before the first bid"
    return Section("game-reading", "Could the powers be read?", f"{when}, an opponent could be {now}.", (), [chart])
