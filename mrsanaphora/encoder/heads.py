"""The small networks over the encoder's output. Each takes NumPy arrays or torch tensors alike."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mrsanaphora.encoder.segments import Ints
from mrsanaphora.encoder.sizes import BASE, Size

Array = Any
Weights = Mapping[str, Array]

UNNAMED, PLEONASTIC = -1, -2
"""The last two columns of the link scores: no antecedent in the text, and no referent at all."""

_KEY, _ARC, _RELATION, _TAG = 128, 192, 96, 192
_WORD_GAPS = (-15, -7, -3, 0, 2, 3, 4, 6, 9, 13, 20, 32, 50, 80, 128, 200, 320)
_SENTENCE_GAPS = (1, 2, 3, 4, 6, 9, 14)
_ARC_GAPS = (-20, -10, -6, -3, -2, -1, 0, 1, 2, 3, 4, 7, 11, 21)
_PAIRS = len(_WORD_GAPS) + 1 + len(_SENTENCE_GAPS) + 1 + 4
_GAIN = 8.0  # Attention is small beside a score, so its weights would take long to grow.


def link_shapes(size: Size) -> dict[str, tuple[int, int]]:
    """The dense layers of the link head, each with its inputs and outputs."""
    return {
        "anaphor": (size.width, 384),
        "query": (384, _KEY),
        "attention": (384, 2 * (len(size.watched) + 1) * size.heads),
        "pair": (384, _PAIRS),
        "status": (384, 2),
        "separate": (384, 1),
        "antecedent": (size.width, 256),
        "key": (256, _KEY),
    }


def syntax_shapes(tags: int, relations: int) -> dict[str, tuple[int, int]]:
    """The dense layers of the syntax head, each with its inputs and outputs."""
    return {
        "word": (BASE.width, _TAG),
        "tag": (_TAG, tags),
        "dependent": (BASE.width, _ARC),
        "governor": (BASE.width, _ARC),
        "arc": (_ARC, _ARC),
        "length": (_ARC, len(_ARC_GAPS) + 1),
        "lower": (BASE.width, _RELATION),
        "upper": (BASE.width, _RELATION),
        "as lower": (_RELATION, relations),
        "as upper": (_RELATION, relations),
        "as both": (_RELATION, relations),
    }


def _dense(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[name] + weights[f"{name}/bias"]


def _hidden(weights: Weights, name: str, inputs: Array) -> Array:
    return _dense(weights, name, inputs).clip(min=0)


def _pick(table: Array, columns: Ints) -> Array:
    return table[np.arange(len(columns))[:, None], columns]


def tag_scores(weights: Weights, states: Array) -> Array:
    """A score for each word and tag."""
    return _dense(weights, "tag", _hidden(weights, "word", states))


def arc_scores(weights: Weights, states: Array) -> Array:
    """A score for each word of one sentence and each governor. The root governs itself."""
    dependents = _hidden(weights, "dependent", states)
    places = np.arange(len(states))
    lengths = np.digitize(places - places[:, None], _ARC_GAPS)
    scores = _dense(weights, "arc", dependents) @ _hidden(weights, "governor", states).T
    return scores / 4 + _pick(_dense(weights, "length", dependents), lengths)


def relation_scores(weights: Weights, states: Array, governors: Ints) -> Array:
    """A score for each word and each relation to its governor."""
    lower, upper = _hidden(weights, "lower", states), _hidden(weights, "upper", states)[governors]
    parts = {"as lower": lower, "as upper": upper, "as both": lower * upper}
    return sum(_dense(weights, name, inputs) for name, inputs in parts.items())


class Places(NamedTuple):
    """Where some words are in their document, and their hashed forms."""

    words: Ints
    sentences: Ints
    forms: Ints


def pair_features(places: Places, anaphors: Ints, seen: NDArray[np.bool_]) -> Ints:
    """The distance in words and in sentences from each anaphor to each word, and their likeness.

    `seen` marks the words that lie in the anaphors' window.
    """
    words, sentences, forms = (each[anaphors, None] - each for each in places)
    return np.stack(
        [
            np.digitize(words, _WORD_GAPS),
            np.digitize(sentences, _SENTENCE_GAPS) + len(_WORD_GAPS) + 1,
            2 * (forms == 0) + seen + _PAIRS - 4,
        ]
    )


def within_reach(
    places: Places, anaphors: Ints, looks_ahead: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """The words before each anaphor; and, for one that looks ahead, the rest of its sentence."""
    gaps = places.words[anaphors, None] - places.words
    is_own = places.sentences[anaphors, None] == places.sentences
    reached: NDArray[np.bool_] = (gaps > 0) | (looks_ahead[:, None] & is_own & (gaps < 0))
    return reached


def attention_features(layers: Sequence[Array], tokens: Ints) -> list[Array]:
    """The square roots of what some tokens give and get, each as (token, head, other token)."""
    both = [each for layer in layers for each in (layer, layer.swapaxes(1, 2))]
    return [(each[:, tokens].swapaxes(0, 1) + 1e-5) ** 0.5 for each in both]


def keys(weights: Weights, states: Array) -> Array:
    """What must be kept of a word for later anaphors to be linked to it."""
    return _dense(weights, "key", _hidden(weights, "antecedent", states))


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
    weights: Weights, states: Array, keys: Array, pairs: Ints, attention: list[Array], total: Array
) -> LinkScores:
    """Score the links from anaphors, given by their states, to words, given by their keys."""
    hidden = _hidden(weights, "anaphor", states)
    table = _dense(weights, "pair", hidden)
    trust = (hidden @ weights["attention"] + _GAIN * weights["attention/bias"])[:, None]
    heads = attention[0].shape[1]
    attended: Array = sum(
        trust[..., number * heads : (number + 1) * heads] @ block
        for number, block in enumerate(attention)
    )
    return LinkScores(
        _dense(weights, "query", hidden) @ keys.T / 4,
        sum(_pick(table, feature) for feature in pairs),
        attended[:, 0] @ total,
        _dense(weights, "status", hidden),
        _dense(weights, "separate", hidden)[:, 0],
    )


def part(weights: Weights, prefix: str) -> dict[str, Array]:
    """The weights whose names begin with `prefix/`, under the rest of their names."""
    start = f"{prefix}/"
    return {name[len(start) :]: each for name, each in weights.items() if name.startswith(start)}
