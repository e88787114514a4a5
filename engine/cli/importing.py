"""`facedown import`, `imports` and `undo`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, print_table, say, warn
from engine.core.words import count, listed

if TYPE_CHECKING:
    from engine.intake.importing import Imported


class Dates(StrEnum):
    day_first = "day-first"
    month_first = "month-first"


def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Sheets, TOML rule sets, texts with codes.")],
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULES", help="For games that name none: a name or a TOML file.")
    ] = None,
    overrule: Annotated[bool, typer.Option("--overrule", help="Use --rules also for games that name another.")] = False,
    titles: Annotated[
        list[str] | None, typer.Option("--title", metavar="TITLE", help="In a log of many titles, one to take.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="The games that a doubtful reading shows are right.")] = False,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="HEADING=MEANING", help='What a column holds, or "HEADING=ignore".'),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="A game that may be a correction is one.")] = False,
    keep_both: Annotated[bool, typer.Option("--keep-both", help="A game that may be a correction is new.")] = False,
    keep_slips: Annotated[
        bool, typer.Option("--keep-slips", help="Keep an illegal game up to its slip, with the sheet's result.")
    ] = False,
    list_skipped: Annotated[bool, typer.Option("--list-skipped", help="Say which games are skipped, and why.")] = False,
    keep_skipped: Annotated[
        bool, typer.Option("--keep-skipped", help="Store games although they look like stored ones.")
    ] = False,
    afresh: Annotated[bool, typer.Option("--afresh", help="Use nothing remembered from earlier imports.")] = False,
    dates: Annotated[Dates | None, typer.Option("--dates", help="How to read a date such as 03/04/2026.")] = None,
    encoding: Annotated[
        str | None, typer.Option("--encoding", metavar="NAME", help="Such as cp1250, for text that is not Unicode.")
    ] = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Check games against the rules, and store them. A sheet that comes again brings only what is new or changed."""
    from engine.intake.choices import Choices
    from engine.intake.importing import Imported, import_file
    from engine.store import rule_sets
    from engine.store.database import Store

    sheets = [file for file in _expanded(files) if file.suffix.lower() != ".toml"]
    brought = [file for file in _expanded(files) if file not in sheets]
    if not sheets:
        raise typer.BadParameter("Name a sheet of games as well as its rule set.", param_hint="FILE")
    if overrule and not (rules or brought):
        raise typer.BadParameter("Name the rule set with --rules as well.", param_hint="--overrule")
    if replace and keep_both:
        raise typer.BadParameter("Choose either this or --replace.", param_hint="--keep-both")
    if not all("=" in column for column in columns or ()):
        raise typer.BadParameter('Write it like "Age=ignore".', param_hint="--column")
    store = Store(db)
    book = store.ask(rule_sets.catalogue)
    choices = Choices(
        rules=book.find(rules) if rules else None,
        rule_sets=list(map(book.find, brought)),
        encoding=encoding,
        dates=dates.value if dates else None,
        keep_slips=keep_slips,
        yes=yes,
        corrections=dict(column.rpartition("=")[::2] for column in columns or ()),
        replace=replace,
        keep_both=keep_both,
        move=overrule or (replace and bool(rules or brought)),
        overrule=overrule,
        titles=frozenset(titles or ()),
        keep=keep_skipped,
        recall="nothing" if afresh else "all",
    )
    results = []
    for file in sheets:
        results.append(import_file(store, file, choices, dry_run))
        for told in (*results[-1].problems, *results[-1].remarks, *results[-1].skips * list_skipped):
            warn(told)
        if not as_json:
            say(f"{file}: {results[-1].words or _in_words(results[-1], dry_run)}")
    total = sum(results, Imported())
    if as_json:
        print_json({**total.as_json(), "imports": total.imports})
    elif dry_run:
        say("This was a dry run: nothing is stored.")
    raise typer.Exit(1 if total.refused else 0)


def _expanded(files: list[Path]) -> list[Path]:
    """Windows leaves `*.csv` for the program to expand."""
    patterns = {file for file in files if "*" in file.name and "**" not in file.name and not file.exists()}
    return [found for file in files for found in (file in patterns and sorted(file.parent.glob(file.name))) or [file]]


def _in_words(result: "Imported", dry_run: bool) -> str:
    among = [f"{games:,} of {name}" for name, games in result.rule_sets.items()]
    among += [f"{result.unfinished:,} unfinished"] * bool(result.unfinished)
    changed = f" and {result.replaced:,} {'to change' if dry_run else 'changed'}" * bool(result.replaced)
    return (
        f"{count(result.imported, 'game')} {'to import' if dry_run else 'imported'}{changed}"
        f"{f' ({listed(among)})' if among else ''}, {result.skipped:,} skipped as stored already, "
        f"{result.refused:,} refused."
    )


def list_imports(db: options.Db = None, as_json: options.Json = False) -> None:
    """List the imports, the latest first."""
    from engine.store import imports
    from engine.store.database import Store

    found = Store(db).ask(imports.history)
    found = found.with_columns(found["imported_at"].dt.strftime("%Y-%m-%dT%H:%M:%SZ"))
    if as_json:
        print_json(found.to_dicts())
    elif found.is_empty():
        say('Nothing has been imported yet. Try "facedown import FILE".')
    else:
        rows = [(*row[:7], "undone" if row[7] else "") for row in found.iter_rows()]
        print_table(["Import", "File", "When", "Imported", "Changed", "Skipped", "Refused", ""], rows)


def undo(
    number: Annotated[
        int | None,
        typer.Argument(
            metavar="[IMPORT]", min=1, max=2**31 - 1, help='Its number in "facedown imports". Default: the latest.'
        ),
    ] = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Take back a whole import. Games that it changed are as they were."""
    from engine.store import imports
    from engine.store.database import Store

    with Store(db).write() as con:
        file, gone, back = imports.undo(con, number)
    if as_json:
        print_json({"file": file, "removed": gone, "restored": back})
    else:
        say(f"Undid the import of {file}: {count(gone, 'game')} removed{f', {back:,} put back' if back else ''}.")
