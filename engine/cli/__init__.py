"""The `facedown` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import io
import sys
from collections.abc import Callable, Sequence

import typer

from engine.cli import advise, backup, depth, export, importing, invite, kit, output, reviewing, serve, simulate, solve
from engine.core import progress
from engine.core.errors import FacedownError

_RENAMED: dict[object, str] = {importing.import_files: "import", importing.list_imports: "imports"}
_COMMANDS: list[Callable[..., None]] = [
    serve.serve, importing.import_files, importing.list_imports, importing.undo,
    reviewing.games, reviewing.stats, reviewing.findings, reviewing.report,
    advise.advise, kit.kit, invite.invite, export.export, export.sheet, depth.depth, simulate.simulate, solve.solve,
    backup.backup, backup.restore, backup.rescue, backup.rebuild,
]  # fmt: skip


def build() -> typer.Typer:
    app = typer.Typer(
        help="Playtest analytics for games of hidden, simultaneous bids. With no command, it starts the dashboard.",
        epilog="Exit status: 0 done, 1 some input refused, 2 wrong usage.",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in _COMMANDS:
        app.command(_RENAMED.get(command))(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    progress.bar.set(output.progress)
    try:
        build()(words, prog_name="facedown")
    except FacedownError as error:
        output.warn(error)
        sys.exit(1)
