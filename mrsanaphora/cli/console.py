"""Standard error: errors, warnings, and the line on which progress is shown."""

import logging
import sys
from functools import cache
from typing import TYPE_CHECKING

from mrsanaphora.errors import log
from mrsanaphora.formats.plain import printable

if TYPE_CHECKING:
    from rich.console import Console


@cache
def stderr() -> "Console":
    """Rich's console. It is slow to import, and many runs have nothing to say."""
    from rich.console import Console

    return Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


class _Status:
    """The last line of the terminal, redrawn in place.

    Attributes:
        blocked: whether results have left an unfinished line there.
    """

    blocked = False
    _width = 0

    def show(self, text: str) -> None:
        if not self.blocked:
            self._draw(text[: stderr().width - 1])

    def erase(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, text: str) -> None:
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(text)


status = _Status()


def say(prefix: str, message: str, style: str) -> None:
    """Print one line, in which the user's text stays text."""
    status.erase()
    stderr().print(f"{prefix}: {printable(message)}", style=style)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            say("warning", record.getMessage(), "yellow")
        else:
            say("note", record.getMessage(), "dim")


def show_warnings() -> None:
    """Send the package's log to standard error."""
    log.handlers = [_Handler()]
    log.setLevel(logging.INFO)
