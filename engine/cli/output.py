"""Results go to standard output; problems and progress go to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from engine.core.errors import FacedownError, Place

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _inert(text: object) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROL.sub(" ", str(text))


def say(text: object = "") -> None:
    print(_inert(text))


def warn(problem: object) -> None:
    print(_inert(problem).replace("\n", " "), file=sys.stderr)


def write(file: Path, content: bytes) -> None:
    """For what can be made again at any time, and so may replace a file."""
    try:
        file.write_bytes(content)
    except OSError as error:
        reason = f"The file cannot be written here ({error.strerror}). Choose another place with -o."
        raise FacedownError(reason, Place(str(file))) from None


def print_json(value: object) -> None:
    print(json.dumps(value))


def tell(as_json: bool, result: object, text: str) -> None:
    say(json.dumps(result) if as_json else text)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Columns of numbers stand to the right. Nothing is wrapped or cut when the output is not a terminal."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    body = [["" if cell is None else _inert(cell) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, header in enumerate(headers):
        numeric = all(re.fullmatch(r"[-+−]?[\d,.]*%?", row[index]) for row in body)
        table.add_column(Text(_inert(header)), justify="right" if numeric else "left", overflow="fold")
    for row in body:
        table.add_row(*map(Text, row))
    console = Console(width=None if sys.stdout.isatty() else 400)
    if title:
        console.print(Text(f"\n{_inert(title)}", style="bold"))
    console.print(table)


@contextmanager
def progress(task: str) -> Iterator[Callable[[float], None]]:
    """A bar for long work, told what share is done. It shows on a terminal only, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        shown = bar.add_task(_inert(task), total=1)
        yield lambda share: bar.update(shown, completed=share)
