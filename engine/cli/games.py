"""`facedown games`."""

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, say


def register(app: typer.Typer) -> None:
    app.command()(games)


def games(
    rules: options.RulesName = None,
    session: options.Session = None,
    version: options.Version = None,
    player: options.PlayerName = None,
    since: options.Since = None,
    until: options.Until = None,
    who: options.PlayedBy = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """List the stored games and their results, in the order in which they came in."""
    from engine.review.game.result_words import readable
    from engine.store import listing
    from engine.store.database import Store

    with Store(db).read() as con:
        found = listing.games(
            con, options.chosen_games(con, rules, session, player, since, until, who, version=version)
        )
    if as_json:
        print_json(listing.as_json(found))
    elif found.is_empty():
        say('No games. Add some with "facedown import FILE".')
    else:
        table = readable(found).select("Id", "Game", "Rules", "Playtest", "Scores", "Result", "Played by")
        print_table(table.columns, table.iter_rows())
