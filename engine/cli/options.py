"""Options that several commands share."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from engine.cli.output import warn
from engine.core.errors import FacedownError
from engine.core.words import did_you_mean, listed, quoted

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from engine.core.rules import Rules
    from engine.rulesets.catalogue import Catalogue
    from engine.store.selection import Filter, Selection

_Who = Literal["all", "people", "bots"]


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


def find_rules(book: "Catalogue", given: str) -> "Rules":
    """The rule set under its stored name. A wrong one is refused input, like a wrong log."""
    return book.placed(book.find(given))


def ending(output: Path, *endings: str) -> str:
    if output.suffix.lower() not in endings:
        raise typer.BadParameter(f"End the file's name in {listed(endings, 'or')}.", param_hint="--output")
    return output.suffix.lower()


@dataclass(frozen=True)
class Games:
    """The options that say which games a command is about."""

    rules: RulesName = None
    session: Annotated[str | None, _filter("--session", "Only this playtest.", "NAME")] = None
    version: Annotated[str | None, _filter("--version", "Only games that the sheet gives this version.", "V")] = None
    player: Annotated[str | None, _filter("--player", "Only games with this player.", "NAME")] = None
    since: Annotated[dt.datetime | None, _day("--since", "Only games on or after this day.")] = None
    until: Annotated[dt.datetime | None, _day("--until", "Only games on or before this day.")] = None
    who: Annotated[_Who | None, _filter("--who", "Whose games. Statistics take people's if there are any.")] = None

    def chosen(self, con: "Connection") -> "Filter":
        from engine.store import listing, names, rule_sets
        from engine.store.selection import Filter

        session = self.session and names.playtest_now(con, self.session)
        version, player = self.version, self.player and names.player_now(con, self.player)
        if session and not listing.census(con, Filter(playtests=(session,))).games:
            hint = did_you_mean(session, listing.playtests(con, Filter())) or ' "facedown games" lists them.'
            raise FacedownError(f"There is no playtest called {quoted(session)}.{hint}")
        if version and version not in (drafts := listing.versions(con, Filter())):
            hint = f"There are {listed(drafts[-20:])}." if drafts else 'No sheet had a "version" column.'
            raise FacedownError(f"No game has the version {quoted(version)}. {hint}")
        if player and player not in (known := listing.players(con, Filter())):
            hint = did_you_mean(player, known) or ' "facedown games" lists them.'
            raise FacedownError(f"There is no player called {quoted(player)}.{hint}")
        return Filter(
            rules=find_rules(rule_sets.catalogue(con), self.rules) if self.rules else None,
            playtests=(session,) if session else (),
            since=self.since.date() if self.since else None,
            until=self.until.date() if self.until else None,
            players=(player,) if player else (),
            who=self.who or "all",
            versions=(version,) if version else (),
        )

    def counted(self, con: "Connection") -> "Selection":
        """For statistics: `--rules` may be left out only if one is in use, and people's games come first."""
        from engine.store import listing, rule_sets
        from engine.store.selection import Selection, people_first

        chosen = self.chosen(con)
        if chosen.rules is None:
            if len(in_use := list(listing.rule_sets_in_use(con))) != 1:
                choices = f"There are games of {listed(in_use)}." if in_use else "There are no games yet."
                raise typer.BadParameter(f"Name one rule set. {choices}", param_hint="--rules")
            chosen = replace(chosen, rules=rule_sets.catalogue(con).rule_sets[in_use[0]])
        chosen = chosen if self.who else people_first(con, chosen)
        if chosen.bots_left_out:
            warn(f"{chosen.about_bots} To count every game, add --who all.")
        return Selection(con, chosen)


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Spreads a command's first parameter, a `Games`, into an option for each field."""
    filters, (_, *own) = signature(Games).parameters, signature(command).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        command(Games(**{name: given.pop(name) for name in filters}), **given)

    spread = [option.replace(kind=Parameter.KEYWORD_ONLY) for option in (*filters.values(), *own)]
    run.__dict__["__signature__"] = Signature(spread)
    run.__annotations__ = {option.name: option.annotation for option in spread}
    return run
