"""Each ratio: the two processes that make it, and the limit past which it is a regression."""

import runpy
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.processes import Command, Cost, has_vnni, measure
from mrsanaphora.ace import Installation, Limits, installed

PROFILES = ("ecos", "bcs", "sh-spec")

_HERE = Path(__file__).parent
_OURS = (sys.executable, "-m", "mrsanaphora")
_PARSED_SENTENCES = 200
_STAND_IN_SECONDS = 0.2
# What pyDelphin adds so that ACE reports all that a profile holds.
_ACE_REPORTS = ("--tsdb-notes", "--tsdb-stdout", "--report-labels")


class Ratio(NamedTuple):
    """`above / below` in each run. The median must not pass `limit`, which may be a floor."""

    work: str
    above: Sequence[float]
    below: Sequence[float]
    limit: float
    floor: bool = False

    @property
    def values(self) -> list[float]:
        return [above / below for above, below in zip(self.above, self.below, strict=True)]

    @property
    def holds(self) -> bool:
        middle = median(self.values)
        return middle >= self.limit if self.floor else middle <= self.limit


@dataclass
class Bench:
    """The real profiles, a directory for what is made from them, and how often to run."""

    profiles: Path
    scratch: Path
    repeats: int

    def sentences(self, name: str) -> list[str]:
        return inputs.sentences(self.profiles / name)

    def text(self, name: str, times: int = 1) -> Path:
        return inputs.lines(self.sentences(name) * times, self.scratch / f"{name}-{times}.txt")

    def seconds(self, *commands: Command, times: int = 1) -> list[list[float]]:
        return [_seconds(each) for each in measure(commands, times * self.repeats)]


def _seconds(costs: Sequence[Cost]) -> list[float]:
    return [each.seconds for each in costs]


def _text(path: Path, *flags: str) -> Command:
    fixed = ("--lines", "--reader", "tags", "--format", "jsonl")
    return Command((*_OURS, "resolve", path, *fixed, *flags))


def _bcs(path: Path, resolver: str, *flags: str) -> Command:
    fixed = ("--documents", "id:1000", "--format", "jsonl", "--resolver", resolver)
    return Command((*_OURS, "resolve", path, *fixed, *flags), one_core=not flags)


def _plain_pass(encoder: str, text: Path) -> Command:
    return Command((sys.executable, _HERE / "plain_pass.py", encoder, text))


def _default(bench: Bench) -> Iterator[Ratio]:
    text = bench.text("bcs")
    rows = inputs.rows(bench.sentences("bcs"), 2000, bench.scratch / "rows.jsonl")
    peer, long, short = bench.seconds(
        _plain_pass("distilbert/distilroberta-base", text), _text(text), _text(rows)
    )
    yield Ratio(
        "an fp32 pass of distilroberta-base / `compact`, on bcs, s",
        peer,
        long,
        2.0 if has_vnni() else 0.65,
        True,
    )
    yield Ratio("the same words as 2,000 documents / as one, s", short, long, 1.3)


def _neural(bench: Bench) -> Iterator[Ratio]:
    text = bench.text("sh-spec")
    plain, ours = bench.seconds(
        _plain_pass("FacebookAI/roberta-large", text),
        _text(text, "--resolver", "neural", "--device", "cpu"),
    )
    yield Ratio("an fp32 pass of roberta-large / `neural`, on sh-spec, s", plain, ours, 1.0, True)


def _salience(bench: Bench) -> Iterator[Ratio]:
    profile = bench.profiles / "bcs"
    reading = Command((sys.executable, _HERE / "baseline.py", profile), one_core=True)
    ours, theirs = bench.seconds(_bcs(profile, "salience"), reading)
    yield Ratio("`salience` on bcs / pyDelphin reading it, one core, s", ours, theirs, 2.1)


def _one_sentence(bench: Bench) -> Iterator[Ratio]:
    text = inputs.lines(["I bought a laptop, and it is broken."], bench.scratch / "one.txt")
    libraries = "import numpy, onnxruntime, tokenizers, typer"
    ours, theirs = bench.seconds(_text(text), Command((sys.executable, "-c", libraries)), times=3)
    work = "one sentence / importing NumPy, ONNX Runtime, tokenizers and Typer, s"
    yield Ratio(work, ours, theirs, 5)


def _conllu(bench: Bench) -> Iterator[Ratio]:
    resolve = (*_OURS, "resolve", bench.profiles / "sh-spec", "--format")
    conllu, jsonl = bench.seconds(Command((*resolve, "conllu")), Command((*resolve, "jsonl")))
    yield Ratio("`-f conllu` / `-f jsonl`, on the profile sh-spec, s", conllu, jsonl, 1.3)


def _together(bench: Bench) -> Iterator[Ratio]:
    one = _text(bench.text("sh-spec"))
    together, first, second = bench.seconds(one._replace(copies=2), one, one)
    in_turn = [a + b for a, b in zip(first, second, strict=True)]
    yield Ratio("two runs on sh-spec at once / one after the other, s", together, in_turn, 1.1)


def _growth(bench: Bench) -> Iterator[Ratio]:
    commands = [_text(bench.text("sh-spec", times)) for times in (10, 1)]
    large, small = measure(commands, bench.repeats)
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    sizes = [[each.memory / megabyte for each in costs] for costs in (large, small)]
    yield Ratio("10 × sh-spec / sh-spec, s", _seconds(large), _seconds(small), 11)
    yield Ratio("10 × sh-spec / sh-spec, MB", sizes[0], sizes[1], 1.3)


def _jobs(bench: Bench) -> Iterator[Ratio]:
    tenfold = inputs.repeat(bench.profiles / "bcs", 10, bench.scratch / "bcs-10")
    one, two = measure([_bcs(tenfold, "salience", "--jobs", n) for n in "12"], bench.repeats)
    if one[0].output != two[0].output:
        raise SystemExit("--jobs 2 gave other results than --jobs 1")
    work = "`salience` on 10 × bcs, `--jobs 1` / `--jobs 2`, s"
    yield Ratio(work, _seconds(one), _seconds(two), 1.2, True)


def _parse(bench: Bench) -> Iterator[Ratio]:
    text = inputs.lines(bench.sentences("ecos")[:_PARSED_SENTENCES], bench.scratch / "short.txt")
    real = installed()
    ace = real or _stand_in(bench.scratch / "ace")
    output = bench.scratch / "parsed"
    flags = ("--lines", "--jobs", "1", "--ace", ace.ace, "--grammar", ace.grammar)
    parse = Command(
        (*_OURS, "parse", text, "--output", output, *flags),
        before=partial(shutil.rmtree, output, ignore_errors=True),
    )
    bare = Command((ace.ace, "-g", ace.grammar, *Limits().arguments(), *_ACE_REPORTS), stdin=text)
    ours, theirs = bench.seconds(parse, bare)
    which = f"real, {ace.grammar.name}" if real else f"stand-in, {_STAND_IN_SECONDS} s a sentence"
    yield Ratio(f"`parse` / bare ACE ({which}), s", ours, theirs, 1.05)


def _stand_in(folder: Path) -> Installation:
    fake = runpy.run_path(str(_HERE.parent / "tests" / "fake_ace.py"))["FakeAce"]
    installation: Installation = fake(folder, delay=_STAND_IN_SECONDS).installation
    return installation


def _help(bench: Bench) -> Iterator[Ratio]:
    imports = Command((sys.executable, "-c", "import typer, rich.console"))
    ours, theirs = bench.seconds(Command((*_OURS, "--help")), imports, times=3)
    yield Ratio("`--help` / importing Typer and Rich, s", ours, theirs, 2)


ROWS: dict[str, Callable[[Bench], Iterator[Ratio]]] = {
    "default": _default,
    "neural": _neural,
    "salience": _salience,
    "one-sentence": _one_sentence,
    "conllu": _conllu,
    "together": _together,
    "growth": _growth,
    "jobs": _jobs,
    "parse": _parse,
    "help": _help,
}
