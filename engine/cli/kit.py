"""`facedown kit`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from engine.cli import options
from engine.cli.output import print_json, say, warn, write


def kit(
    rules: Annotated[str, typer.Option("--rules", metavar="RULES", help="A rule set's name, or a TOML file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")],
    cards: Annotated[Literal["all", "changed", "none"], typer.Option(help="Changed: only new ones.")] = "all",
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The size of the pages.")] = "a4",
    sheets: Annotated[int, typer.Option(min=0, max=50, help="Score sheets, one for each game.")] = 6,
    backs: Annotated[bool, typer.Option("--backs", help="Add the cards' backs, to print on both sides.")] = False,
    blind: Annotated[bool, typer.Option("--blind", help="Leave out the designer's page and the version.")] = False,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Write a PDF with all that a playtest needs: the rulebook, the cards to cut out, and score sheets."""
    from engine.printing import kit as printing
    from engine.store import rule_sets
    from engine.store.database import Store

    options.ending(output, ".pdf")
    book = Store(db).ask(rule_sets.catalogue)
    chosen = options.find_rules(book, rules)
    printed = printing.kit(book, chosen, cards, paper, sheets, backs, blind)
    write(output, printed.content)
    if printed.warning:
        warn(printed.warning)
    if as_json:
        print_json({"file": str(output), "rules": chosen.name, "warning": printed.warning or None})
    else:
        say(f"Wrote the kit for {book.pinned(chosen)} to {output}. Print it at actual size.")
        if chosen.name not in book.rule_sets and sheets:
            say(f"{chosen.bare_name} is not saved yet: import its games with --rules {rules}")
