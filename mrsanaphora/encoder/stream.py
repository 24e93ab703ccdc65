"""Reads a document of any length through overlapping windows, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from mrsanaphora.encoder import topics, trees
from mrsanaphora.encoder.base import AT_ONCE, WINDOW, Encoder, Output, one_thread, segmenter
from mrsanaphora.encoder.links import Links, LinkScorer
from mrsanaphora.encoder.segments import Segment, Window, window
from mrsanaphora.english.tokens import words_of
from mrsanaphora.model import Sentence, Span, Token

OVERLAP = 35
"""The tokens of a window that are set aside for repeating the end of the last."""


@dataclass(eq=False, slots=True)
class EncodedSentence:
    """A sentence's tree, and the links from those of its words that may be anaphors.

    Attributes:
        first: the number of its first word in the document.
        reachable: the words before its window that it, or any later sentence, can be linked to.
    """

    first: int
    words: Sequence[tuple[Span, str]]
    tokens: list[Token] = field(default_factory=list)
    links: dict[int, Links] = field(default_factory=dict)
    reachable: frozenset[int] = frozenset()


class _Running(NamedTuple):
    """A window that the encoder is at work on: some `new` segments after any that it repeats."""

    new: list[Segment]
    window: Window
    outputs: Future[list[Output]]


class Stream:
    """The encoder's pass over one document. `load` is called only once a window is to be read."""

    def __init__(self, load: Callable[[], Encoder]) -> None:
        self._load = load
        self._scorer = LinkScorer()
        self._unread: dict[int, EncodedSentence] = {}
        self._waiting: deque[Segment] = deque()
        self._running: deque[_Running] = deque()
        self._last_window: list[Segment] = []
        self._sentences = self._words = self._wanted = 0

    def read(self, sentences: Iterable[tuple[Sentence, bool]]) -> Iterator[EncodedSentence]:
        """Encode the sentences that are marked as wanted, which must come before the others.

        The others only fill the last window, so the answers are those of a whole pass. The first
        windows start at once, in the background.
        """
        source, first = iter(sentences), self._sentences
        self._start_windows(source)
        return self._encoded(source, first)

    def close(self) -> None:
        """Cancel the windows that have not started."""
        for each in self._running:
            each.outputs.cancel()

    def _encoded(
        self, source: Iterator[tuple[Sentence, bool]], position: int
    ) -> Iterator[EncodedSentence]:
        while position < self._wanted:
            sentence = self._unread[position]
            while len(sentence.tokens) < len(sentence.words):
                with one_thread():
                    self._finish(self._running.popleft())
                self._start_windows(source)
            yield self._unread.pop(position)
            position += 1

    def _start_windows(self, source: Iterator[tuple[Sentence, bool]]) -> None:
        while len(self._running) < AT_ONCE and self._has_wanted(source):
            room = WINDOW - _size(_ending(self._last_window, OVERLAP))
            new: list[Segment] = []
            while (self._waiting or self._cut(source)) and len(self._waiting[0].ids) <= room:
                room -= len(self._waiting[0].ids)
                new.append(self._waiting.popleft())
            self._last_window = [*_ending(self._last_window, WINDOW - _size(new)), *new]
            own = window(self._last_window)
            self._running.append(_Running(new, own, self._load().begin(own.ids)))

    def _has_wanted(self, source: Iterator[tuple[Sentence, bool]]) -> bool:
        """Whether the next segment is of a wanted sentence."""
        if not self._waiting:
            self._cut(source, wanted_only=True)
        return bool(self._waiting) and self._waiting[0].sentence < self._wanted

    def _cut(self, source: Iterator[tuple[Sentence, bool]], *, wanted_only: bool = False) -> bool:
        """Queue the segments of the next sentence that has words. False if there is none."""
        for sentence, is_wanted in source:
            if wanted_only and not is_wanted:
                break
            words = words_of(sentence.prose)
            self._unread[self._sentences] = EncodedSentence(self._words, words)
            cut = topics.segments if topics.is_topic(sentence) else segmenter().segments
            self._waiting += cut(words, self._sentences)
            self._sentences += 1
            self._words += len(words)
            self._wanted += is_wanted
            if words:
                return True
        return False

    def _finish(self, running: _Running) -> None:
        """Give the window's new words their trees and their links."""
        encoder, outputs = self._load(), running.outputs.result()
        states = [running.window.mean @ each.states for each in outputs]
        reachable = self._scorer.forget()
        tokens: list[Token] = []
        start = len(states[0]) - sum(len(each.spans) for each in running.new)
        for segment in running.new:
            sentence, size = self._unread[segment.sentence], len(segment.spans)
            done = len(sentence.tokens)
            self._scorer.add(sentence.first + done, segment)
            own, words = states[0][start : start + size], sentence.words[done : done + size]
            new = trees.attach(encoder, own, words, sentence.tokens)
            tokens += new
            sentence.tokens += new
            sentence.reachable = sentence.reachable if done else reachable
            start += size
        found = self._scorer.score(encoder, running.window, outputs, states, tokens)
        for position, word, links in found:
            self._unread[position].links[word] = links


def _size(segments: Iterable[Segment]) -> int:
    return sum(len(each.ids) for each in segments)


def _ending(segments: list[Segment], room: int) -> list[Segment]:
    """As many of the last segments as fit in so many tokens."""
    sizes = accumulate(len(each.ids) for each in reversed(segments))
    return segments[len(segments) - sum(size <= room for size in sizes) :]
