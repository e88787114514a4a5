"""`facedown report`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, say, say_bots_left_out
from engine.core.errors import FacedownError, Place


def register(app: typer.Typer) -> None:
    app.command()(report)


def report(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html", help="Where to write it.")],
    rules: options.RulesName = None,
    session: options.Session = None,
    player: options.PlayerName = None,
    since: options.Since = None,
    until: options.Until = None,
    who: options.PlayedBy = None,
    version: options.Version = None,
    names: Annotated[bool, typer.Option("--names/--no-names", help="Whether to name the players.")] = True,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Write one HTML file with a page of summary, then the charts, notes and rules. It needs no network."""
    from engine.core.words import count
    from engine.review.report.html_report import UNNAMED, gather, render
    from engine.store.database import Store
    from engine.store.selection import Selection

    if output.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("End the file's name in .html, so that a browser opens it.", param_hint="--output")
    with Store(db).read() as con:
        chosen = options.chosen_games(
            con, rules, session, player, since, until, who, one_rule_set=True, version=version
        )
        say_bots_left_out(chosen)
        contents = gather(Selection(con, chosen), names)
    page = render(contents).encode()
    try:
        output.write_bytes(page)
    except OSError as error:
        reason = f"The report cannot be written here ({error.strerror}). Choose another place with -o."
        raise FacedownError(reason, Place(str(output))) from None
    if as_json:
        print_json({"file": str(output), "games": contents.census.games})
    else:
        say(f"Wrote the report on {count(contents.census.games, 'game')} of {contents.rules.name} to {output}.")
        if not names:
            say(UNNAMED)
