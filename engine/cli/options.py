"""Options that several commands share."""

import datetime as dt
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from engine.core.rules import Rules
    from engine.rulesets.catalogue import Catalogue
    from engine.store.selection import Filter


class Who(StrEnum):
    all = "all"
    people = "people"
    bots = "bots"


def _filter(name: str, help: str, metavar: str | None = None) -> object:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Which games")


def _day(name: str, help: str) -> object:
    return typer.Option(name, help=help, metavar="YYYY-MM-DD", formats=["%Y-%m-%d"], rich_help_panel="Which games")


Db = Annotated[
    Path | None,
    typer.Option("--db", metavar="PATH", help="The database. Default: FACEDOWN_DB, else a file in your data folder."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value instead of a table.")]
RulesName = Annotated[
    str | None, typer.Option("--rules", metavar="RULES", help="A rule set's name, such as mana, or a TOML file.")
]
Session = Annotated[str | None, _filter("--session", "Only this playtest.", "NAME")]
Version = Annotated[str | None, _filter("--version", "Only games that the sheet gives this version.", "V")]
PlayerName = Annotated[str | None, _filter("--player", "Only games with this player.", "NAME")]
Since = Annotated[dt.datetime | None, _day("--since", "Only games on or after this day.")]
Until = Annotated[dt.datetime | None, _day("--until", "Only games on or before this day.")]
PlayedBy = Annotated[
    Who | None,
    _filter("--who", "Games between people, games with a bot, or all. Statistics take people's if there are any."),
]


def find_rules(book: "Catalogue", given: str) -> "Rules":
    """The rule set under its stored name. A wrong one is refused input, like a wrong log."""
    return book.placed(book.find(given))


def chosen_games(
    con: "Connection",
    rules: str | None,
    session: str | None = None,
    player: str | None = None,
    since: dt.datetime | None = None,
    until: dt.datetime | None = None,
    who: Who | None = None,
    one_rule_set: bool = False,
    version: str | None = None,
) -> "Filter":
    """The filter that the options ask for.

    `one_rule_set` is for statistics: `--rules` may be left out only if one is in use, and people's games come first.
    """
    from engine.core.errors import FacedownError
    from engine.core.words import did_you_mean, listed, quoted
    from engine.store import listing, rule_sets
    from engine.store.selection import Filter, people_first

    book = rule_sets.catalogue(con)
    rule_set = find_rules(book, rules) if rules else None
    if rule_set is None and one_rule_set:
        in_use = list(listing.rule_sets_in_use(con))
        if len(in_use) != 1:
            choices = f"There are games of {listed(in_use)}." if in_use else "There are no games yet."
            raise typer.BadParameter(f"Name one rule set. {choices}", param_hint="--rules")
        rule_set = book.rule_sets[in_use[0]]
    if session and not listing.census(con, Filter(playtests=(session,))).games:
        hint = did_you_mean(session, listing.playtests(con, Filter())) or ' "facedown games" lists them.'
        raise FacedownError(f"There is no playtest called {quoted(session)}.{hint}")
    if version and version not in (drafts := listing.versions(con, Filter())):
        hint = f"There are {listed(drafts[-20:])}." if drafts else 'No sheet had a "version" column.'
        raise FacedownError(f"No game has the version {quoted(version)}. {hint}")
    if player:
        known = {name.casefold(): name for name in listing.players(con, Filter())}
        if player.casefold() not in known:
            hint = did_you_mean(player, known.values()) or ' "facedown games" lists them.'
            raise FacedownError(f"There is no player called {quoted(player)}.{hint}")
        player = known[player.casefold()]
    chosen = Filter(
        rules=rule_set,
        playtests=(session,) if session else (),
        since=since.date() if since else None,
        until=until.date() if until else None,
        players=(player,) if player else (),
        who=(who or Who.all).value,
        versions=(version,) if version else (),
    )
    return people_first(con, chosen) if one_rule_set and who is None else chosen
