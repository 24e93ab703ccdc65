"""The syntax head, which scores tags and arcs, and the dependency tree that it gives."""

from collections.abc import Sequence

import numpy as np

from mrsanaphora.encoder.base import Encoder
from mrsanaphora.encoder.heads import Array, Weights, dense, pick, rectified
from mrsanaphora.encoder.segments import Floats, Ints
from mrsanaphora.model import Span, Token

_ARC_GAPS = (-20, -10, -6, -3, -2, -1, 0, 1, 2, 3, 4, 7, 11, 21)
"""The edges of the bins that an arc's signed length falls into."""


def tag_scores(weights: Weights, states: Array) -> Array:
    """A score for each word and tag."""
    return dense(weights, "tag", rectified(weights, "word", states))


def arc_scores(weights: Weights, states: Array) -> Array:
    """A score for each word of one sentence and each governor. The root governs itself."""
    dependents = rectified(weights, "dependent", states)
    places = np.arange(len(states))
    lengths = np.digitize(places - places[:, None], _ARC_GAPS)
    scores = dense(weights, "arc", dependents) @ rectified(weights, "governor", states).T
    return scores / 4 + pick(dense(weights, "length", dependents), lengths)


def relation_scores(weights: Weights, states: Array, governors: Ints) -> Array:
    """A score for each word and each relation to its governor."""
    lower, upper = (
        rectified(weights, "lower", states),
        rectified(weights, "upper", states)[governors],
    )
    parts = {"as lower": lower, "as upper": upper, "as both": lower * upper}
    return sum(dense(weights, name, inputs) for name, inputs in parts.items())


def attach(
    encoder: Encoder, states: Floats, words: Sequence[tuple[Span, str]], before: Sequence[Token]
) -> list[Token]:
    """The tokens of a segment. Its root hangs from that of the sentence's tokens `before` it."""
    governors = spanning_tree(arc_scores(encoder.syntax, states))
    scores = relation_scores(encoder.syntax, states, governors)
    scores[:, encoder.relations.index("root")] = -np.inf
    tags = tag_scores(encoder.syntax, states).argmax(1).tolist()
    labels = scores.argmax(1).tolist()
    root = next((n for n, token in enumerate(before) if token.head == -1), -1)
    tokens = []
    for number, ((span, form), governor) in enumerate(zip(words, governors.tolist(), strict=True)):
        upos, tag = encoder.tags[tags[number]]
        head, relation = len(before) + governor, encoder.relations[labels[number]]
        if governor == number:
            tokens.append(Token(span, form, tag, upos, root, "parataxis" if before else "root"))
        else:
            tokens.append(Token(span, form, tag, upos, head, relation))
    return tokens


def spanning_tree(scores: Floats) -> Ints:
    """Each word's governor, in a tree grown from the likeliest root, which governs itself.

    Where every word's best governor makes a tree, that is the one.

    >>> spanning_tree(np.array([[0, 9, 1], [9, 0, 2], [0, 0, 5]], np.float32)).tolist()
    [1, 2, 2]
    """
    scores = scores - scores.max(1, keepdims=True)
    root = int((scores.diagonal() - np.log(np.exp(scores).sum(1))).argmax())
    scores[root] = -np.inf  # A word that is in the tree takes no other governor.
    governors, best = np.full(len(scores), root), scores[:, root].copy()
    for _ in range(len(scores) - 1):
        word = best.argmax()
        best[word] = scores[word] = -np.inf
        offered = scores[:, word]
        governors[offered > best] = word
        np.maximum(best, offered, out=best)
    return governors
