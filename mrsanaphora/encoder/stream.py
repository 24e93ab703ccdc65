"""Reads a document of any length through overlapping windows, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from mrsanaphora.encoder import heads, topics, trees
from mrsanaphora.encoder.base import AT_ONCE, WINDOW, Encoder, Output, one_thread, segmenter
from mrsanaphora.encoder.memory import Memory
from mrsanaphora.encoder.segments import Floats, Ints, Segment, Window, window
from mrsanaphora.english.pronouns import DEMONSTRATIVES, PRONOUNS, is_third_person
from mrsanaphora.english.tokens import words_of
from mrsanaphora.model import Span, Token

_CONTEXT = 90  # The tokens of a window that are kept for the text before it.
_KEPT = 24  # The likeliest words of each anaphor.
_NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM", "CCONJ", "SYM", "X"])
_GENDERED = frozenset(["he", "she"])

Texts = Callable[[int], Iterator[str]]
"""Gives the sentences of a document, from the one at a position on."""


class Links(NamedTuple):
    """What the link head says of one anaphor. Words are counted in the document.

    Attributes:
        words: the log probability of each of its likeliest antecedents, the best first.
        pleonastic, unnamed: the log probabilities of no referent, and of no antecedent.
        separate: the log odds that it has separate antecedents.
        window: the first word that the encoder read along with it.
    """

    words: dict[int, float]
    pleonastic: float
    unnamed: float
    separate: float
    window: int = 0


@dataclass(eq=False, slots=True)
class EncodedSentence:
    """A sentence's tree, and the links from those of its words that may be anaphors.

    Attributes:
        first: the number of its first word in the document.
        remembered: the words that it, and any later sentence, can be linked to before itself.
    """

    first: int
    words: Sequence[tuple[Span, str]]
    tokens: list[Token] = field(default_factory=list)
    links: dict[int, Links] = field(default_factory=dict)
    remembered: frozenset[int] = frozenset()

    @property
    def is_read(self) -> bool:
        """Whether the encoder has got to its end."""
        return len(self.tokens) == len(self.words)


class _Begun(NamedTuple):
    """A window that the encoder is at work on: some `fresh` segments after their `context`."""

    context: list[Segment]
    fresh: list[Segment]
    window: Window
    outputs: Future[list[Output]]


class Stream:
    """Encodes a little ahead of the sentences that are asked for, and keeps the last `history`."""

    def __init__(self, encoder: Encoder, history: int) -> None:
        self._encoder, self._history = encoder, history
        self._sentences: dict[int, EncodedSentence] = {}
        self._waiting: deque[Segment] = deque()
        self._begun: deque[_Begun] = deque()
        self._before: list[Segment] = []
        self._memory = Memory()
        self._next = self._words = 0

    def sentence(self, position: int, texts: Texts, earliest: int) -> EncodedSentence | None:
        """A sentence, or None if it is forgotten. What is unread before `earliest` is skipped."""
        if self._next < earliest:
            self._sentences = {at: each for at, each in self._sentences.items() if each.is_read}
            self._next, self._before, self._waiting, self._begun = earliest, [], deque(), deque()
        while self._next <= position or self._is_unread(position):
            self._sentences = {
                at: each
                for at, each in self._sentences.items()
                if at >= position - self._history or not each.is_read
            }
            self.look_ahead(texts)
            if not self._begun:
                break
            with one_thread():
                self._read(self._begun.popleft())
        return self._sentences.get(position)

    def look_ahead(self, texts: Texts) -> None:
        """Set the encoder to work on the next windows."""
        while len(self._begun) < AT_ONCE and (fresh := self._take(texts(self._next))):
            context = _last(self._before, WINDOW - sum(len(each.ids) for each in fresh))
            self._before = [*context, *fresh]
            own = window(self._before)
            self._begun.append(_Begun(context, fresh, own, self._encoder.begin(own.ids)))

    def _is_unread(self, position: int) -> bool:
        return position in self._sentences and not self._sentences[position].is_read

    def _take(self, texts: Iterator[str]) -> list[Segment]:
        """The segments that fill the next window."""
        room = WINDOW - sum(len(each.ids) for each in _last(self._before, _CONTEXT))
        taken: list[Segment] = []
        while self._waiting or self._cut(texts):
            room -= len(self._waiting[0].ids)
            if room < 0:
                break
            taken.append(self._waiting.popleft())
        return taken

    def _cut(self, texts: Iterator[str]) -> bool:
        for text in texts:
            words = words_of(text)
            self._sentences[self._next] = EncodedSentence(self._words, words)
            cut = topics.completed if isinstance(text, topics.Topic) else segmenter().segments
            self._waiting += cut(words, self._next)
            self._next, self._words = self._next + 1, self._words + len(words)
            if words:
                return True
        return False

    def _read(self, begun: _Begun) -> None:
        context, fresh, own, outputs = *begun[:3], begun.outputs.result()
        edges = list(accumulate((len(each.spans) for each in (*context, *fresh)), initial=0))
        edges, states = edges[len(context) :], [own.mean @ each.states for each in outputs]
        remembered = self._memory.forget()
        tokens: list[Token] = []
        for segment, low, high in zip(fresh, edges, edges[1:], strict=False):
            sentence = self._sentences[segment.sentence]
            done = len(sentence.tokens)
            words = sentence.words[done : done + high - low]
            self._memory.add(sentence.first + done, segment)
            new = trees.attach(self._encoder, states[0][low:high], words, sentence.tokens)
            tokens += new
            sentence.tokens += new
            sentence.remembered |= remembered
        pairs = zip(self._encoder.links, states, strict=True)
        keys = np.stack([heads.keys(head.weights, each) for head, each in pairs], 1)
        self._memory.set_keys(keys, len(tokens))
        self._link(tokens, states, own, outputs)

    def _scores(
        self, inside: Ints, low: int, states: list[Floats], own: Window, outputs: list[Output]
    ) -> heads.LinkScores:
        """The scores of some of the window's words, to which each link head adds its share."""
        places = self._memory.places
        pairs = heads.pair_features(places, inside + low, np.arange(len(places.words)) >= low)
        shares = []
        for at, (weights, share) in enumerate(self._encoder.links):
            seen = heads.attention_features(outputs[at].attention, own.firsts[inside])
            keys = self._memory.keys[:, at]
            scores = heads.link_scores(weights, states[at][inside], keys, pairs, seen, own.total)
            shares.append([share * each for each in scores])
        return heads.LinkScores(*map(sum, zip(*shares, strict=True)))

    def _link(
        self, tokens: list[Token], states: list[Floats], own: Window, outputs: list[Output]
    ) -> None:
        """Score the anaphors among the window's last `tokens`, against all that is remembered."""
        places = self._memory.places
        chosen = [number for number, token in enumerate(tokens) if _may_refer(token)]
        if not chosen:
            return
        inside = np.array(chosen) + len(own.firsts) - len(tokens)
        low = len(places.words) - len(own.firsts)
        rows, scores = inside + low, self._scores(inside, low, states, own, outputs)
        links = scores.fit + scores.distance + np.pad(scores.attention, ((0, 0), (low, 0)))
        looks_ahead = np.array([is_third_person(tokens[number].form) for number in chosen])
        allowed = heads.within_reach(places, rows, looks_ahead)
        logs = np.hstack([np.where(allowed, links, -np.inf), scores.status])
        logs -= logs.max(1, keepdims=True)
        logs -= np.log(np.exp(logs).sum(1, keepdims=True))
        likeliest = _highest(logs[:, :-2])
        for at, (number, row, best) in enumerate(zip(chosen, rows, likeliest, strict=True)):
            best = best[allowed[at, best]]
            words = dict(zip(places.words[best].tolist(), logs[at, best].tolist(), strict=True))
            pleonastic, unnamed = logs[at, -2:].tolist()
            separate, first = float(scores.separate[at]), int(places.words[low])
            found = Links(words, pleonastic, unnamed, separate, first)
            self._sentences[int(places.sentences[row])].links[int(places.words[row])] = found
            self._note_people(tokens[number], int(places.words[row]), found)

    def _note_people(self, token: Token, word: int, links: Links) -> None:
        pronoun = PRONOUNS.get(token.form.lower())
        if token.upos == "PROPN":
            self._memory.hold(word)
        elif pronoun and pronoun.lemma in _GENDERED and links.words:
            self._memory.hold(next(iter(links.words)))


def _highest(scores: Floats) -> Ints:
    """The columns of each row's highest scores, the best first."""
    some = np.sort(np.argpartition(-scores, min(_KEPT, scores.shape[1]) - 1)[:, :_KEPT])
    order = np.argsort(-np.take_along_axis(scores, some, 1), kind="stable")
    return np.take_along_axis(some, order, 1)


def _may_refer(token: Token) -> bool:
    form = token.form.lower()
    is_argument = token.relation.startswith(("nsubj", "obj", "obl", "nmod"))
    return token.upos in _NOMINAL or is_argument or form in PRONOUNS or form in DEMONSTRATIVES


def _last(segments: list[Segment], room: int) -> list[Segment]:
    """As many of the last segments as fit."""
    sizes = accumulate(len(each.ids) for each in reversed(segments))
    return segments[len(segments) - sum(size <= room for size in sizes) :]
