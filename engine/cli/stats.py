"""`facedown stats`."""

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, say, say_bots_left_out


def register(app: typer.Typer) -> None:
    app.command()(stats)


def stats(
    rules: options.RulesName = None,
    session: options.Session = None,
    player: options.PlayerName = None,
    since: options.Since = None,
    until: options.Until = None,
    who: options.PlayedBy = None,
    version: options.Version = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Count one rule set's bids, ties, power wins and modifiers."""
    from engine.core.words import count
    from engine.games.register import game_of
    from engine.review.game.result_words import completeness
    from engine.review.overview.counts import stats as counted
    from engine.stats.measures import tally_measures
    from engine.store import listing
    from engine.store.database import Store
    from engine.store.selection import Selection

    with Store(db).read() as con:
        chosen = options.chosen_games(
            con, rules, session, player, since, until, who, one_rule_set=True, version=version
        )
        say_bots_left_out(chosen)
        source = Selection(con, chosen)
        summary = counted(source)
        if as_json:
            print_json(summary)
            return
        game, census = game_of(source.rules), listing.census(con, source.filter)
        measures = game.measures(source.rules)
        tallies = tally_measures(source, game.summary_table, measures)
    say(f"{source.rules.name}. {completeness(census)}")
    if census.with_bots:
        say(f"Bots played in {count(census.with_bots, 'game')}.")
    if census.games:
        figures = [
            (m.label, m.shown(tallies[m.key].value), m.detail(tallies[m.key])) for m in measures if tallies[m.key].games
        ]
        print_table(("Measure", "Value", "Count and 95% interval"), figures, "At a glance")
        for title, headers, rows in game.counts.tables(summary):
            if rows:
                print_table(headers, rows, title)
