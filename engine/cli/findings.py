"""`facedown findings`."""

import shutil
import sys
import textwrap

import typer

from engine.cli import options
from engine.cli.output import print_json, say, say_bots_left_out


def register(app: typer.Typer) -> None:
    app.command()(findings)


def _say_wrapped(text: str, first: str = "  ") -> None:
    """Lines stay whole when the output is not a terminal."""
    width = min(shutil.get_terminal_size().columns - 1, 110) if sys.stdout.isatty() else sys.maxsize
    say(textwrap.fill(text, width, initial_indent=first, subsequent_indent=" " * len(first)))


def findings(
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
    """Say what to look at before next time, the most important first, and how sure each thing is."""
    from engine.answers.each_game import game_names
    from engine.review.game.result_words import completeness, unchecked
    from engine.review.overview import ranked_findings as review
    from engine.store import listing
    from engine.store.database import Store
    from engine.store.selection import Selection

    with Store(db).read() as con:
        chosen = options.chosen_games(
            con, rules, session, player, since, until, who, one_rule_set=True, version=version
        )
        say_bots_left_out(chosen)
        source = Selection(con, chosen)
        census, found = listing.census(con, source.filter), review.findings(source)
        labels = game_names(source, {game for finding in found for game in finding.games})
    if as_json:
        print_json(review.as_json(found, census, chosen.bots_left_out))
        return
    if not census.games:
        say(f'There are no such games of {source.rules.name}. Add some with "facedown import FILE".')
        return
    _say_wrapped(f"{source.rules.name}: {review.summary(found)}", "")
    _say_wrapped(f"{completeness(census)} {unchecked(source.rules) or review.about_bots(census)}", "")
    for group in review.grouped(found):
        say(f"\n{group.title}")
        for finding in group.findings:
            _say_wrapped(finding.text, "- ")
            if finding.strength != "none":
                if finding.detail:
                    _say_wrapped(finding.detail)
                games = ", ".join(f"{labels[game]} (/games?game={game})" for game in finding.games)
                leads = {"Chart": review.address(finding), "As in": games, "Rule-set keys": ", ".join(finding.keys)}
                _say_wrapped("   ".join(f"{name}: {to}" for name, to in leads.items() if to))
