"""`setup`: install ACE and a grammar image."""

from typing import Annotated

from typer import Option

from mrsanaphora.cli.console import stderr
from mrsanaphora.formats.plain import printable


def setup(
    ace: Annotated[
        str | None,
        Option("--ace", metavar="FILE|URL", help="An ACE binary or release archive."),
    ] = None,
    grammar: Annotated[
        str | None, Option(metavar="FILE|URL", help="A grammar image, compressed or not.")
    ] = None,
    ace_sha256: Annotated[
        str | None, Option(metavar="DIGEST", help="The digest that the ACE file must have.")
    ] = None,
    grammar_sha256: Annotated[
        str | None, Option(metavar="DIGEST", help="The digest that the grammar file must have.")
    ] = None,
) -> None:
    """Fetch ACE and a matching ERG image, test them, and use them from now on."""
    from rich import progress

    from mrsanaphora.ace.install import install

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=stderr(), disable=not stderr().is_terminal) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def show(name: str, done: int, total: int | None) -> None:
            if name not in tasks:
                tasks[name] = bar.add_task(printable(name), total=total)
            bar.update(tasks[name], completed=done)

        new = install(
            ace, grammar, ace_sha256=ace_sha256, grammar_sha256=grammar_sha256, progress=show
        )
    print(f"ACE and the grammar work, and are installed in {printable(str(new.ace.parent))}")
