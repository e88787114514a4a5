"""Long work that nobody asked for, such as an upgrade, shows its progress in whatever way the caller's program does."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Bar = Callable[[str], AbstractContextManager[Callable[[float], None]]]
"""From a task's name to a bar that is told what share is done."""

bar: ContextVar[Bar] = ContextVar("bar", default=lambda task: nullcontext(lambda share: None))
