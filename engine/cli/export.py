"""`facedown export` and `sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.output import say, tell, warn
from engine.core.words import count


@options.filtered
def export(
    which: options.Games,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in .csv, .xlsx or .parquet.")],
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Write games as the standard log, with their notes and rule sets. It imports again as the same games."""
    from engine.intake.exporting import export_file
    from engine.sheets.files.limits import MOST_BYTES
    from engine.store.database import Store

    options.ending(output, ".csv", ".xlsx", ".parquet")
    store = Store(db)
    games = export_file(store, store.ask(which.chosen), output, warn if as_json else say)
    if (games > 3000 and output.suffix.lower() == ".xlsx") or games > 15_000:
        limit = f"An import takes {MOST_BYTES >> 20} MB unpacked."
        warn(f'{output}: {limit} To move this many games, use "facedown backup".')
    tell(as_json, {"file": str(output), "games": games}, f"Wrote {count(games, 'game')} to {output}.")


def sheet(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help=".xlsx with drop-down lists, .html to print, or .csv."),
    ],
    rules: Annotated[str, typer.Option("--rules", metavar="RULES", help="A rule set's name, or a TOML file.")] = "mana",
    db: options.Db = None,
) -> None:
    """Write an empty sheet to keep at the table."""
    from engine.sheets.export import blanks, writing
    from engine.store import rule_sets
    from engine.store.database import Store

    ending = options.ending(output, ".xlsx", ".html", ".csv")
    book = Store(db).ask(rule_sets.catalogue)
    chosen = options.find_rules(book, rules)
    name, make = book.pinned(chosen), {".xlsx": blanks.workbook, ".html": blanks.score_sheet}.get(ending)
    writing.save(output, make(chosen, name) if make else blanks.header(chosen), say)
    say(f"Wrote an empty sheet for {name} to {output}.")
