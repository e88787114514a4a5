"""`facedown games`, `stats`, `findings` and `report`."""

import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, say, tell, write
from engine.core.words import count


@options.filtered
def games(which: options.Games, db: options.Db = None, as_json: options.Json = False) -> None:
    """List the stored games and their results, in the order in which they came in."""
    from engine.review.game.result_words import readable
    from engine.store import listing
    from engine.store.database import Store

    chosen = (store := Store(db)).ask(which.chosen)
    found = store.ask(listing.games, chosen)
    if as_json:
        print_json(listing.as_json(found))
    elif found.is_empty():
        say(store.ask(listing.why_none, chosen))
    else:
        table = readable(found).select("Id", "Game", "Rules", "Playtest", "Scores", "Result", "Played by")
        print_table(table.columns, table.iter_rows())


@options.filtered
def stats(which: options.Games, db: options.Db = None, as_json: options.Json = False) -> None:
    """Count one rule set's bids, ties, power wins and modifiers."""
    from engine.games.register import game_of
    from engine.review.game.result_words import completeness
    from engine.review.overview.counts import stats as counted
    from engine.stats.measures import tally_measures
    from engine.store import listing
    from engine.store.database import Store

    with Store(db).read() as con:
        source = which.counted(con)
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


def _say_wrapped(text: str, first: str = "  ") -> None:
    """Lines stay whole when the output is not a terminal."""
    width = min(shutil.get_terminal_size().columns - 1, 110) if sys.stdout.isatty() else sys.maxsize
    say(textwrap.fill(text, width, initial_indent=first, subsequent_indent=" " * len(first)))


@options.filtered
def findings(which: options.Games, db: options.Db = None, as_json: options.Json = False) -> None:
    """Say what to look at before next time, the most important first, and how sure each thing is."""
    from engine.answers.each_game import game_names
    from engine.review.game.result_words import completeness, unchecked
    from engine.review.overview import ranked_findings as review
    from engine.store import listing
    from engine.store.database import Store

    with Store(db).read() as con:
        source = which.counted(con)
        census, found = listing.census(con, source.filter), review.findings(source)
        labels = game_names(source, {game for finding in found for game in finding.games})
    if as_json:
        print_json(review.as_json(found, census, source.filter.bots_left_out))
        return
    if not census.games:
        say(Store(db).ask(listing.why_none, source.filter))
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


@options.filtered
def report(
    which: options.Games,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html", help="Where to write it.")],
    names: Annotated[bool, typer.Option("--names/--no-names", help="Whether to name the players.")] = True,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Write one HTML file with a page of summary, then the charts, notes and rules. It needs no network."""
    from engine.review.report.html_report import UNNAMED, gather, render
    from engine.store.database import Store

    options.ending(output, ".html", ".htm")
    with Store(db).read() as con:
        contents = gather(which.counted(con), names)
    write(output, render(contents).encode())
    games = contents.census.games
    said = f"Wrote the report on {count(games, 'game')} of {contents.rules.name} to {output}."
    tell(as_json, {"file": str(output), "games": games}, said if names else f"{said}\n{UNNAMED}")
