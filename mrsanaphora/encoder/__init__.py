"""One fine-tuned transformer, which gives tags, a dependency tree and the scores of links."""

from collections.abc import Sequence
from functools import lru_cache

from mrsanaphora.english.tokens import words_of
from mrsanaphora.model import Span, Token

__all__ = ["parse"]


def parse(text: str, spans: Sequence[Span] | None = None) -> tuple[Token, ...]:
    """The tags and the tree of one sentence, over our own words or over those at `spans`.

    >>> [(token.form, token.tag, token.relation) for token in parse("The lid broke")]
    [('The', 'DT', 'det'), ('lid', 'NN', 'nsubj'), ('broke', 'VBD', 'root')]
    """
    return _parse(tuple(words_of(text, spans)))


@lru_cache(256)  # Mail repeats its greetings and footers.
def _parse(words: tuple[tuple[Span, str], ...]) -> tuple[Token, ...]:
    from mrsanaphora.encoder import base, compact, segments, trees

    tokens: list[Token] = []
    for segment in base.segmenter().segments(words, 0):
        encoder, window = compact.load(), segments.window([segment])
        own = words[len(tokens) : len(tokens) + len(segment.spans)]
        with base.one_thread():
            states = window.mean @ encoder.begin(window.ids).result()[0].states
            tokens += trees.attach(encoder, states, own, tokens)
    return tuple(tokens)
