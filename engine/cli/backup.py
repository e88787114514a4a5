"""`facedown backup`, `restore`, `rescue` and `rebuild`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli import options
from engine.cli.output import tell
from engine.core.errors import FacedownError, Place
from engine.core.words import count

if TYPE_CHECKING:
    from engine.store.database import Store


def _existing(db: Path | None, task: str) -> "Store":
    from engine.store.database import Store

    store = Store(db)
    if not store.path.exists():
        raise FacedownError(f"There is no database here to {task}. Check --db.", Place(str(store.path)))
    return store


def backup(
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="PATH", help="A new file, or a folder. Default: beside the database."),
    ] = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Copy the whole database to a new file. The dashboard may stay open."""
    from engine.store.file.backups import back_up

    made = back_up(_existing(db, "back up"), output)
    tell(as_json, {"backup": str(made)}, f"Backed up to {made}")


def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. Leave it out to list them.")] = None,
    db: options.Db = None,
    as_json: options.Json = False,
) -> None:
    """Replace the database with a backup. What it held is first kept as a backup of its own."""
    from engine.store.database import Store
    from engine.store.file import backups

    store = Store(db)
    if file is None:
        found = [str(path) for path in backups.backups(store)]
        none = 'There are no backups beside this database. Make one with "facedown backup".'
        tell(as_json, {"backups": found}, "\n".join(found) or none)
    else:
        done = backups.restore(store, file)
        tell(as_json, {"games": done.games, "kept": done.kept and str(done.kept)}, done.told())


def rescue(db: options.Db = None, as_json: options.Json = False) -> None:
    """Save all that can be read of a damaged database. The damaged file is kept, as it is, beside the backups."""
    from engine.store.file import rescuing

    saved = rescuing.rescue(_existing(db, "rescue"))
    tell(as_json, {**saved._asdict(), "kept": str(saved.kept)}, saved.told())


def rebuild(db: options.Db = None, as_json: options.Json = False) -> None:
    """Referee every stored game again, and make the tables of facts anew. All that people wrote stays as it is."""
    from engine.store.file import rebuilding

    with _existing(db, "rebuild").write() as con:
        games = rebuilding.rebuild(con)
    tell(as_json, {"games": games}, f"Rebuilt the facts of {count(games, 'game')}.")
