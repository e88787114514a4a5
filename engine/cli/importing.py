"""`facedown import`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.output import print_json, say, warn


def register(app: typer.Typer) -> None:
    app.command("import")(import_files)


def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Logs or sheets.")],
    rules: options.RulesName = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Check games against the rules, and store them."""
    from engine.intake.importing import import_bytes
    from engine.store import rule_sets
    from engine.store.database import Store

    store = Store(db)
    with store.read() as con:
        rule_set = rule_sets.rulebook(con).find(rules) if rules else None
    results = [import_bytes(store, str(file), file.read_bytes(), rule_set) for file in files]
    for result in results:
        for problem in result.problems:
            warn(problem)
    totals = {key: sum(getattr(result, key) for result in results) for key in ("imported", "skipped", "refused")}
    if as_json:
        print_json(totals)
    else:
        say(", ".join(f"{n} {key}" for key, n in totals.items()))
    raise typer.Exit(1 if totals["refused"] else 0)
