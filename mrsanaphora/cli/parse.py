"""`parse`: text or mail into a profile, with ACE."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from mrsanaphora.cli.console import say, stderr
from mrsanaphora.errors import UsageError
from mrsanaphora.formats.plain import printable
from mrsanaphora.options import SourceOptions

Ace = Annotated[
    str | None, Option("--ace", metavar="PATH", help="The ACE binary, if not the one set up.")
]
Grammar = Annotated[
    str | None, Option(metavar="IMAGE", help="The compiled grammar, if not the one set up.")
]


def _limit(metavar: str, text: str, most: int) -> Any:
    return Option(min=1, max=most, metavar=metavar, help=text, rich_help_panel="Each sentence")


def _flag(name: str, text: str) -> Any:
    return Option(name, help=text, rich_help_panel="An existing profile")


def parse(
    *,
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="SOURCE",
            help="A file, a directory of files, a profile or skeleton, or - for standard input.",
            show_default=False,
        ),
    ] = None,
    output: Annotated[Path, Option("--output", "-o", metavar="PROFILE", help="Where to write.")],
    ace: Ace = None,
    grammar: Grammar = None,
    jobs: Annotated[
        int | None,
        Option(min=1, metavar="N", help="ACE processes; by default, the cores that memory allows."),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Parse on this Dask scheduler's workers.")
    ] = None,
    readings: Annotated[int, _limit("N", "Keep the best N readings.", 100_000)] = 1,
    timeout: Annotated[int, _limit("SECONDS", "Give up after this long.", 86_400)] = 30,
    max_memory: Annotated[int, _limit("MB", "Give up past this much memory.", 2**20)] = 1500,
    max_words: Annotated[int, _limit("N", "Do not try a sentence of more words.", 10_000)] = 70,
    ace_options: Annotated[
        str, Option(metavar="OPTIONS", help="Further options for ACE, as in '-r root_robust'.")
    ] = "",
    append: Annotated[
        bool, _flag("--append", "Add the documents that it lacks. One that was edited is refused.")
    ] = False,
    retry_failed: Annotated[
        bool, _flag("--retry-failed", "Try its failures again, under these limits.")
    ] = False,
    force: Annotated[bool, _flag("--force", "Overwrite it.")] = False,
    options: SourceOptions,
) -> None:
    """Parse text or mail with ACE into a profile. Run it again to go on after an interruption."""
    from mrsanaphora.ace.corpus import ParseJob, parse_into_profile
    from mrsanaphora.ace.installation import require
    from mrsanaphora.ace.limits import Limits

    limits = Limits(
        readings=readings,
        timeout=timeout,
        max_memory=max_memory,
        max_words=max_words,
        ace_options=_split(ace_options),
    )
    job = ParseJob(
        sources=sources or [],
        output=output,
        options=options,
        limits=limits,
        jobs=jobs,
        scheduler=scheduler,
        force=force,
        append=append,
        retry_failed=retry_failed,
        installation=require(ace, grammar),
    )
    try:
        with _bar() as progress:
            coverage = parse_into_profile(job, progress)
    except KeyboardInterrupt:
        say("stopped", "run the same command to go on from here", "yellow")
        raise
    share = f" ({coverage.parsed / coverage.items:.1%})" if coverage.items else ""
    print(f"{printable(str(output))}: {coverage.parsed:,} of {coverage.items:,} parsed{share}")
    for cause, count in coverage.failures.most_common():
        print(f"{count:>8,}  {cause.value}")


def _split(options: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(options))
    except ValueError as error:
        raise UsageError(f"--ace-options {options}: {error}; quote them as for a shell") from None


@contextmanager
def _bar() -> Iterator[Callable[[int, int], None]]:
    if not stderr().is_terminal:
        yield lambda done, total: None
        return
    from rich import progress

    columns = (
        "parsing",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "{task.fields[rate]:.1f} sentences/s",
        progress.TimeRemainingColumn(),
        "left",
    )
    with progress.Progress(
        *columns, console=stderr(), transient=True, refresh_per_second=2, speed_estimate_period=600
    ) as bar:
        task = bar.add_task("", total=None, rate=0)

        def show(done: int, total: int) -> None:
            if done == 0:
                bar.reset(task, total=total, rate=0)
            bar.update(task, completed=done, rate=done / (bar.tasks[0].elapsed or 1))

        yield show
