"""Can an opponent's power be read from their bids?"""

from collections.abc import Sequence
from dataclasses import astuple

import polars as pl

from engine.answers import each_game, plots
from engine.answers.sections import Chart, Figure, Section, Tab
from engine.answers.theme import GREY, power_colours
from engine.core.words import count, percent
from engine.games.auction.analysis import auction_findings
from engine.games.auction.analysis.hidden.one_game import SURENESS
from engine.games.auction.analysis.hidden.readings import Beliefs, calibration, read, read_by, tally
from engine.games.auction.analysis.measures import rules_of
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

READ = rates.share("Powers readable", "power")
RIGHT = rates.share("Guesses that were right", "reading")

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


def readable(source: Source) -> Section:
    question, rules = "Can the opponent's power be read?", rules_of(source)
    if not (reading := read(source)):
        return Section("readable", question, _NONE)
    figures = [Figure.of(READ._replace(label="Readable by the end"), read_by(reading, rules.turns))]
    checked = None if each_game.few(source) else _checked(reading)
    charts = [_by_turn(source, reading), checked]
    finding = auction_findings.readable_powers(source, reading)
    notes = [
        f"From the latest {len(reading.plays.ids):,} whole games. The filters reach earlier ones." * bool(reading.said),
        *rates.Rows("bids", own=not reading.counted.all(), every_game=True).notes(source),
        "Whether bluffing pays is one of the Lab's studies.",
    ]
    return Section.of("readable", question, "", figures, charts, notes, [_MODEL]).judged(finding)


TAB = Tab("readable", "Reading", readable)
