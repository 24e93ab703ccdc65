"""The commands as one program, whose every failure is one line."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from mrsanaphora import __version__
from mrsanaphora.cli.console import say, show_warnings
from mrsanaphora.cli.options import expand
from mrsanaphora.errors import Error, UsageError

COMMANDS = (
    "resolve",
    "explain",
    "evaluate",
    "inspect",
    "compare",
    "parse",
    "train",
    "domain",
    "setup",
    "doctor",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"mrsanaphora {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Tie each pronoun to what it refers to, over the semantics of a DELPH-IN grammar."""


def _without_types(parameters: list[Any]) -> list[Any]:
    """Keep Python's types and the ranges of numbers, which Typer shows, out of the help."""
    for each in parameters:
        each._get_number_range_help_str = lambda: None
        if isinstance(each, TyperArgument) or each.is_flag:
            each.display_type_rich = lambda ctx: None
    return parameters


class _Program(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """The usage line as manuals write it: `[OPTIONS] SOURCE...`."""
        pieces = ["[OPTIONS]"]
        for each in self.params:
            if isinstance(each, TyperArgument):
                name = f"{each.metavar}{'...' * (each.nargs != 1)}"
                pieces.append(name if each.required else f"[{name}]")
        return pieces

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that takes one value and is given two. Typer would keep the last."""
        given: list[Any] = self.make_parser(ctx).parse_args(list(args))[2]
        for each, count in Counter(given).items():
            if count > 1 and not (each.multiple or each.is_flag or ctx.resilient_parsing):
                raise UsageError(f"{each.opts[0]} is given {count} times; it takes one value")
        return super().parse_args(ctx, args)


def _app(arguments: Sequence[str]) -> typer.Typer:
    """The commands that these arguments can reach. Declaring all their options is slow."""
    app = typer.Typer(
        cls=_Program, callback=_options, no_args_is_help=True, pretty_exceptions_enable=False
    )
    for name in [arguments[0]] if arguments and arguments[0] in COMMANDS else COMMANDS:
        command = getattr(importlib.import_module(f"{__package__}.{name}"), name)
        declared = (lambda: None) if list(arguments) == ["--help"] else expand(command)
        app.command(name, cls=_Command, help=command.__doc__)(declared)
    return app


class _Closed(io.TextIOBase):
    """Replaces a standard stream that the shell closed, and fails only when it is used."""

    def __init__(self, message: str) -> None:
        self._message = message

    def write(self, text: str = "") -> NoReturn:
        raise Error(self._message)

    @property
    def buffer(self) -> NoReturn:
        self.write()


def run(arguments: Sequence[str] | None, name: str) -> None:
    """Run the command, turning every failure that a user can cause into one line."""
    sys.stdin = sys.stdin or _Closed("standard input is closed; name a file in place of -")
    sys.stdout = sys.stdout or _Closed("standard output is closed; send it to a file or a pipe")
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    show_warnings()
    # With its default thresholds, the garbage collector takes a sixth of a run.
    gc.set_threshold(100_000, 2, 5)
    atexit.register(gc.freeze)  # Its last pass, as Python exits, is a tenth of a short run.
    try:
        try:
            _app(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name=name)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Error as error:
        say("error", str(error), "red")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        cause = error.strerror or str(error)
        say("error", f"{error.filename}: {cause}" if error.filename else cause, "red")
        sys.exit(1)
