"""`facedown invite`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.advise import reporting
from engine.cli.output import print_json, say, write


def invite(
    rules: Annotated[
        list[str],
        typer.Option("--rules", metavar="RULES", help="A rule set's name, or a TOML file. Give two for a blind test."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html", help="Where to write the page.")],
    ask: Annotated[list[str] | None, typer.Option(metavar="QUESTION", help="A question for the visitors.")] = None,
    send_to: Annotated[str, typer.Option(metavar="TEXT", help="Where visitors should send their code.")] = "",
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Write one web page on which strangers learn the game, play it, and get a code to send back."""
    from engine.invitations import making
    from engine.store import rule_sets
    from engine.store.database import Store

    options.ending(output, ".html", ".htm")
    store = Store(db)
    book = store.ask(rule_sets.catalogue)
    offered = [book.find(name) for name in rules]
    with reporting("The opponent is learning the game") as watch:
        made = making.invite(store, offered, ask or (), send_to, watch)
    write(output, made.page)
    names = [one.name for one in made.invitation.rule_sets]
    if as_json:
        print_json({"file": str(output), "invitation": made.invitation.id, "rules": names, "post": made.post})
        return
    say(f"Wrote {made.invitation.title.lower()} to {output}. Put it on the web, for free:")
    for line in making.HOSTING:
        say(f"- {line}")
    say(f'\nThen post this, and bring the thread back with "facedown import FILE":\n\n{made.post}')
