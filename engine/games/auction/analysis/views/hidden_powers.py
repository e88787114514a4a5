"""Can an opponent's power be read from their bids, and does bluffing pay?"""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np
import polars as pl

from engine.answers import each_game, plots
from engine.answers.sections import Chart, Figure, Section, Tab
from engine.answers.theme import GREY, power_colours
from engine.core.words import count, percent, signed
from engine.games.auction.analysis import auction_findings
from engine.games.auction.analysis.hidden import readings
from engine.games.auction.analysis.hidden.bluffs import MEANING, bluffs, listing
from engine.games.auction.analysis.hidden.one_game import SURENESS
from engine.games.auction.analysis.hidden.plays import Plays
from engine.games.auction.analysis.hidden.readings import (
    Beliefs,
    calibration,
    read,
    read_by,
    tally,
)
from engine.games.auction.analysis.measures import rules_of
from engine.stats import rates
from engine.stats.intervals import FEWEST_CLEAR, Tally
from engine.stats.source import Source

MOST_LISTED = 100

READ = rates.share("Powers readable", "power")
RIGHT = rates.share("Guesses that were right", "reading")
BLUFFED = rates.share("Bids that were bluffs", "bid")
GAIN = rates.mean("Points a bluff won or lost", "bluff", signed=True)
LEAD = rates.mean("Final lead of whoever bluffed most", "game", signed=True)

_NONE = "This needs whole games, with every card and power written down."
_MODEL = (
    "The model: a player aims at a bid in proportion to what the pot is worth to them, or a little above, or partly "
    "at what it is worth to others. They keep to that aim closely, loosely or not at all, and one bid in ten ignores "
    "it. The opponent knows only their own power and the public bids. Each game is read by a model fitted to other "
    "games. It shows what could be worked out, not what anybody did."
)


def _tallied(names: list[str], rows: Sequence[tuple[tuple[object, ...], Tally]]) -> pl.DataFrame:
    """As `rates.estimated` takes them."""
    found = [(*keys, *astuple(one)) for keys, one in rows if one.games]
    return pl.DataFrame(found, [*names, *Tally.__dataclass_fields__], orient="row")


def _by_turn(source: Source, reading: Beliefs) -> Chart:
    rules, rows = rules_of(source), []
    for code, power in enumerate(rules.powers):
        holds = (reading.plays.powers == code) & reading.counted
        sure = (reading.sure * holds[:, None]).sum(axis=2)
        rows += [((turn + 1, power), tally(sure[:, turn], holds.sum(axis=1))) for turn in range(sure.shape[1])]
    measure = rates.mean(SURENESS, "game")
    table = rates.estimated(_tallied(["Turn", "Power"], rows), measure, str)
    table = rates.with_hover(
        table.with_columns(pl.col("Low", "High").clip(0, 1)).drop("Of"),
        lambda row: (
            f"{row['Power']}, after turn {row['Turn']}\n{percent(row[measure.label])} sure, on average over "
            f"{count(row['Games'], 'game')}"
        ),
    )
    blind = (1 / (len(rules.powers) - 1), "A blind guess")
    colours = power_colours(rules.powers)
    figure = plots.lines(
        table, "Turn", measure.label, plots.PERCENT, blind, "Power", colours, (0, 1), not each_game.few(source)
    )
    caption = "The chance that they could give to a player's true power."
    return Chart("sureness", "How sure could an opponent be?", caption, figure, table)


def _checked(reading: Beliefs) -> Chart:
    bands = calibration(reading.believed, reading.plays.powers)
    found = _tallied(["_name", "How sure it was"], [((f"{percent(said)} sure", said), right) for said, right in bands])
    table = rates.estimated(found, RIGHT, lambda row: f"When it was {row['_name']}")
    figure = plots.dots(table, "_name", RIGHT.label, span=(0, 1))
    promised = {"x": table["How sure it was"].to_list(), "y": table["_name"].to_list(), "hoverinfo": "skip"}
    mark = {"symbol": "line-ns", "size": 22, "line": {"width": 2, "color": GREY}}
    figure.add_scatter(mode="markers", marker=mark, name="If the model is right", showlegend=True, **promised)
    figure.update_layout(scattermode="overlay", showlegend=True)
    caption = "Its best guess after each turn, in games that it was not fitted to. Whiskers should reach the marks."
    return Chart("reading-checked", "Is the model as often right as it is sure?", caption, figure, table)


def _listed(source: Source, games: Plays, found: pl.DataFrame) -> Chart:
    boldest = found.sort(pl.col("points").abs(), "doubt", "game_id", descending=True).head(MOST_LISTED)
    names = each_game.game_names(source, set(boldest["game_id"]))
    labels = pl.Series("Game", [names[game].removeprefix("game ") for game in boldest["game_id"]])
    caption = f"Up to {MOST_LISTED}, with those that won or lost most first."
    table = listing(rules_of(source), games, boldest).select(labels, pl.all())
    return Chart("bluffs", "Which bids were bluffs?", caption, None, table, wide=True)


def _boldest_lead(found: pl.DataFrame, seated: pl.DataFrame) -> Tally:
    """The final lead of the one player who bluffed most, in each game that had one."""
    times = seated.join(found.group_by("game_id", "seat").len(), on=["game_id", "seat"])
    most = times.filter(pl.col("len") == pl.max("len").over("game_id")).filter(pl.len().over("game_id") == 1)
    return tally(most["lead"].to_numpy(), np.ones(most.height))


def _used(source: Source, reading: Beliefs) -> list[str]:
    latest = f"From the latest {len(reading.plays.ids):,} whole games. The filters reach earlier ones."
    whose = rates.Rows("bids", own=not reading.counted.all(), every_game=True).notes(source)
    return [latest * bool(reading.said), *whose]


def readable(source: Source) -> Section:
    question, rules = "Can the opponent's power be read?", rules_of(source)
    if not (reading := read(source)):
        return Section("readable", question, _NONE)
    figures = [Figure.of(READ._replace(label="Readable by the end"), read_by(reading, rules.turns))]
    checked = None if each_game.few(source) else _checked(reading)
    charts = [_by_turn(source, reading), checked]
    finding = auction_findings.readable_powers(source, reading)
    return Section.of("readable", question, "", figures, charts, _used(source, reading), [_MODEL]).judged(finding)


def _pays(lead: Tally) -> str:
    return {
        1: "Whoever bluffed most tended to end ahead, though they may just be the stronger player.",
        -1: "Whoever bluffed most tended to end behind, though they may just be the weaker player.",
    }.get(rates.side(lead.mean(), 0) if lead.games >= FEWEST_CLEAR else 0, "Over a whole game, that does not show yet.")


def bluffing(source: Source) -> Section:
    question, rules = "Does bluffing pay?", rules_of(source)
    if not (reading := read(source)):
        return Section("bluffing", question, _NONE)
    games, seated = reading.plays, readings.seated(source, reading.plays.ids)
    found = bluffs(rules, games, reading.sure).join(seated, on=["game_id", "seat"], maintain_order="left")
    if found.is_empty():
        return Section("bluffing", question, "No bid looked like a bluff.", details=[MEANING])
    by_game = found.group_by("game_id").agg(pl.sum("points"), pl.len())
    gain = tally(by_game["points"].to_numpy(), by_game["len"].to_numpy())
    lead = _boldest_lead(found, seated) if reading.counted.all() else Tally()
    chosen_bids = ((games.bids >= 0) & (games.hands.sum(axis=3) > 1) & reading.counted[:, None]).sum(axis=(1, 2))
    figures = [
        Figure.of(BLUFFED, tally(np.bincount(found["game"].to_numpy(), minlength=len(games.ids)), chosen_bids)),
        *(Figure.of(measure, one) for measure, one in ((GAIN, gain), (LEAD, lead)) if one.games),
    ]
    answer = (
        f"{_pays(lead)} {count(found.height, 'bid looked like a bluff', 'bids looked like bluffs')}. "
        f"In points, that made {signed(gain.x)} on those pots."
    )
    charts = [_listed(source, games, found)]
    return Section.of("bluffing", question, answer, figures, charts, _used(source, reading), [MEANING, _MODEL])


TABS = (Tab("readable", "Reading", readable), Tab("bluffing", "Bluffs", bluffing))
