"""The link head, which scores each anaphor's antecedents. It takes NumPy arrays or tensors."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mrsanaphora.encoder.segments import Ints

Array = Any
Weights = Mapping[str, Array]

UNNAMED, PLEONASTIC = -1, -2
"""The last two columns of the link scores: no antecedent in the text, and no referent at all."""

_KEY = 128
_WORD_GAPS = (-15, -7, -3, 0, 2, 3, 4, 6, 9, 13, 20, 32, 50, 80, 128, 200, 320)
_SENTENCE_GAPS = (1, 2, 3, 4, 6, 9, 14)
_PAIRS = len(_WORD_GAPS) + 1 + len(_SENTENCE_GAPS) + 1 + 4
_GAIN = 8.0  # Scales up the bias on attention, whose values are small, so that it trains faster.


def link_shapes(width: int, watched_heads: int) -> dict[str, tuple[int, int]]:
    """The dense layers of the link head, each with its inputs and outputs."""
    return {
        "anaphor": (width, 384),
        "query": (384, _KEY),
        "attention": (384, 2 * watched_heads),
        "pair": (384, _PAIRS),
        "status": (384, 2),
        "separate": (384, 1),
        "antecedent": (width, 256),
        "key": (256, _KEY),
    }


def dense(weights: Weights, name: str, inputs: Array) -> Array:
    """A linear layer."""
    return inputs @ weights[name] + weights[f"{name}/bias"]


def rectified(weights: Weights, name: str, inputs: Array) -> Array:
    """A linear layer and a ReLU."""
    return dense(weights, name, inputs).clip(min=0)


def pick(table: Array, columns: Ints) -> Array:
    """From each row of `table`, the entries that the same row of `columns` names."""
    return table[np.arange(len(columns))[:, None], columns]


class Places(NamedTuple):
    """Where some words are in their document, and their hashed forms."""

    words: Ints
    sentences: Ints
    forms: Ints


def pair_features(places: Places, anaphors: Ints, seen: NDArray[np.bool_]) -> list[Ints]:
    """The distance in words and in sentences from each anaphor to each word, and their likeness.

    `seen` marks the words that lie in the anaphors' window.
    """
    words, sentences, forms = (each[anaphors, None] - each for each in places)
    return [
        np.digitize(words, _WORD_GAPS),
        np.digitize(sentences, _SENTENCE_GAPS) + (len(_WORD_GAPS) + 1),
        2 * (forms == 0) + (seen + _PAIRS - 4),
    ]


def within_reach(
    places: Places, anaphors: Ints, looks_ahead: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """The words before each anaphor; and, for one that looks ahead, the rest of its sentence."""
    gaps = places.words[anaphors, None] - places.words
    is_own = places.sentences[anaphors, None] == places.sentences
    reached: NDArray[np.bool_] = (gaps > 0) | (looks_ahead[:, None] & is_own & (gaps < 0))
    return reached


def attention_features(layers: Sequence[Array], tokens: Ints) -> Iterator[Array]:
    """The square roots of what some tokens give and get, each as (token, head, other token).

    The blocks are large, so they are made one at a time and in place.
    """
    for layer in layers:
        for attention in (layer, layer.swapaxes(1, 2)):
            block = attention[:, tokens]
            block += 1e-5
            block **= 0.5
            yield block.swapaxes(0, 1)


def keys(weights: Weights, states: Array) -> Array:
    """What must be kept of a word for later anaphors to be linked to it."""
    return dense(weights, "key", rectified(weights, "antecedent", states))


class LinkScores(NamedTuple):
    """The scores of some anaphors. Those of a link are the sum of the first three.

    Attributes:
        fit: how well the states of the anaphor and of each word go together.
        distance: what their distance and a repeated form add.
        attention: what the encoder's attention adds, for the words of the window alone.
        status: the scores of `PLEONASTIC` and `UNNAMED`.
        separate: the log odds that the anaphor has separate antecedents.
    """

    fit: Array
    distance: Array
    attention: Array
    status: Array
    separate: Array


def link_scores(
    weights: Weights,
    states: Array,
    keys: Array,
    pairs: list[Ints],
    attention: Iterable[Array],
    total: Array,
) -> LinkScores:
    """Score the links from anaphors, given by their states, to words, given by their keys."""
    hidden = rectified(weights, "anaphor", states)
    table = dense(weights, "pair", hidden)
    trust = (hidden @ weights["attention"] + _GAIN * weights["attention/bias"])[:, None]
    attended: Array = sum(
        trust[..., number * block.shape[1] : (number + 1) * block.shape[1]] @ block
        for number, block in enumerate(attention)
    )
    return LinkScores(
        dense(weights, "query", hidden) @ keys.T / 4,
        sum(pick(table, feature) for feature in pairs),
        attended[:, 0] @ total,
        dense(weights, "status", hidden),
        dense(weights, "separate", hidden)[:, 0],
    )
