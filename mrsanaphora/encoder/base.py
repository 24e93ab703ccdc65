"""What the two run times have in common: the vocabulary, the heads, and what a window gives."""

import gzip
import multiprocessing
import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import ThreadpoolController

from mrsanaphora import machine
from mrsanaphora.encoder import heads
from mrsanaphora.encoder.segments import Floats, Segmenter

DATA = Path(__file__).with_name("data")

WINDOW = 339
"""The most tokens in a window, without the three that open and close it."""

AT_ONCE = 4
"""How many of a document's windows are under way at a time."""

_POOLS = ThreadpoolController()


class Output(NamedTuple):
    """What one transformer makes of a window: its tokens' states, and some layers' attention."""

    states: Floats
    attention: list[Floats]


Model = Callable[[list[int]], list[Output]]
"""Reads one window, with each transformer. It is never batched, so nothing else affects it."""


class LinkHead(NamedTuple):
    """The link head of one transformer, with its share of every score."""

    weights: heads.Weights
    share: float


class Encoder(ABC):
    """One or more transformers, each with a link head. The first also has the syntax head.

    Each core reads a window of its own, which is faster than sharing every product between them,
    above all when they are busy. Only cores beyond `AT_ONCE` share the work on a window.
    """

    can_fork = True

    def __init__(
        self,
        tags: list[list[str]],
        relations: list[str],
        syntax: heads.Weights,
        links: list[LinkHead],
    ) -> None:
        self.tags, self.relations, self.syntax, self.links = tags, relations, syntax, links
        self._threads_of = machine.once(self._start_threads)

    def begin(self, ids: list[int]) -> Future[list[Output]]:
        """Read one window in the background."""
        pool, model = self._threads_of(os.getpid())
        return pool.submit(model, ids)

    def _start_threads(self, process: int) -> tuple[ThreadPoolExecutor, Model]:
        """A forked process inherits the weights but no threads, so each starts its own."""
        workers = min(_cores(), AT_ONCE)
        return ThreadPoolExecutor(workers), self.start(min(_cores() // workers, 4))

    @abstractmethod
    def start(self, threads: int) -> Model:
        """What this process reads windows with, each on so many threads."""


def _cores() -> int:
    """Inside a worker process use one core, since the pool already uses the rest."""
    return 1 if multiprocessing.parent_process() else machine.cores()


def one_thread() -> AbstractContextManager[object]:
    """Keeps BLAS to one thread. The heads are small, and more would spin on a busy core."""
    limit: AbstractContextManager[object] = _POOLS.limit(limits=1, user_api="blas")
    return limit


@machine.once
def segmenter() -> Segmenter:
    """RoBERTa's vocabulary, which both encoders use."""
    return Segmenter(gzip.decompress((DATA / "vocabulary.json.gz").read_bytes()).decode())
