"""Fits the top layer of `compact` or `neural` to labels. It needs NumPy alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mrsanaphora.encoder.base import Encoder
from mrsanaphora.evaluation import Label, is_right, links_match
from mrsanaphora.model import Decision, Mention
from mrsanaphora.resolvers.discourse import Discourse
from mrsanaphora.resolvers.trained import evidence
from mrsanaphora.resolvers.trained.choices import Choice
from mrsanaphora.resolvers.trained.model import Model, kind_of, log_odds
from mrsanaphora.resolvers.trained.resolver import Trained, Weighing
from mrsanaphora.training.labelled import LabelledDocument

_STEPS, _RATE = 400, 0.1
_STATUSES = {"outside": "unresolved", "pleonastic": "pleonastic", "event": "event"}

Spread = Callable[[str], float]
"""How far a feature's weight is expected to move. At 0 it stays as it is."""


def for_users(feature: str) -> float:
    """What holds of any text hardly moves, so that a few labels cannot spoil it."""
    if feature.startswith(evidence.OWN):
        return 1.0
    return 0.05 if feature == evidence.ENCODER else 0.2


def for_shipping(feature: str) -> float:
    """Nothing is learnt about single words."""
    return 0.0 if feature.startswith(evidence.OWN) or feature in evidence.UNHELPFUL else 0.5


class Trial(NamedTuple):
    """A labelled pronoun, and what a model made of it. One that was not read has no weighing."""

    label: Label
    is_right: bool
    weighing: Weighing | None


class Examiner(Trained):
    """Tries models on labelled documents, each of which is encoded only once."""

    def __init__(self, encoder: Encoder, model: Model) -> None:
        super().__init__(lambda: encoder, model)
        self._weighings: dict[Mention, Weighing] = {}

    def trials(self, model: Model, document: LabelledDocument) -> list[Trial]:
        """Resolve a document."""
        self.model, self._weighings = model, {}
        return [
            Trial(label, is_right(label, found), self._weighings.get(found.pronoun))
            for label, found in document.resolve(self)
        ]

    def decide(self, pronoun: Mention, discourse: Discourse) -> Decision:
        """The decision, whose weighing is kept."""
        decision, self._weighings[pronoun] = self.weigh(pronoun, discourse)
        return decision


def is_answer(label: Label, choice: Choice) -> bool:
    """Whether a choice is the labelled one, its status included."""
    if label.kind == "unresolvable":
        return choice.status != "entity"
    is_linked = not label.answers or links_match(label, choice.named)
    return choice.status == _STATUSES.get(label.kind, "entity") and is_linked


def fit(start: Model, trials: Iterable[Trial], spread: Spread) -> Model:
    """The weights under which the labelled answers are likeliest."""
    examples = []
    for label, _, weighing in trials:
        features = weighing.features if weighing else {}
        right = [is_answer(label, each) for each in features]
        if label.kind != "entity" and not any(right):
            right = [each.status != "entity" for each in features]
        examples.append(list(zip(features.values(), right, strict=True)))
    return replace(start, weights=_sharpened(_likeliest(examples, start.weights, spread)))


def _sharpened(weights: Mapping[str, float]) -> dict[str, float]:
    """The weights against an encoder's weight of 1, on which scale the priors already are.

    Fitting softens the encoder. That is right for one pronoun, but doubt is passed along a chain
    and compounds there, so softening is left to the calibration.
    """
    scale = weights[evidence.ENCODER]
    scaled = {k: v if k in evidence.PRIOR else round(v / scale, 3) for k, v in weights.items()}
    return scaled | {evidence.ENCODER: 1.0}


def calibrate(model: Model, trials: Sequence[Trial], spread: float) -> Model:
    """Platt's scaling for each kind of answer, with a further term for each of its doubts."""
    calibration, doubts = {}, model.doubts
    for kind, (slope, intercept) in model.calibration.items():
        examples = []
        for label, _, weighing in trials:
            if weighing and kind_of(weighing.taken.status) == kind:
                features = {"slope": log_odds(weighing.probability), "intercept": 1.0}
                right = is_answer(label, weighing.taken)
                examples.append([(features | weighing.doubts, right), ({}, not right)])
        start = {"slope": slope, "intercept": intercept, **doubts}
        found = _likeliest(examples, start, lambda _: spread)
        calibration[kind] = found.pop("slope", 0.0), found.pop("intercept", 0.0)
        doubts = found
    return replace(model, calibration=calibration, doubts=doubts)


def _likeliest(
    examples: Sequence[Sequence[tuple[Mapping[str, float], bool]]],
    start: Mapping[str, float],
    spread: Spread,
) -> dict[str, float]:
    """A conditional logit, with a normal prior about `start`. An example is a list of choices."""
    usable = [each for each in examples if any(right for _, right in each)]
    choices = [(owner, *choice) for owner, each in enumerate(usable) for choice in each]
    cells = [(row, *cell) for row, choice in enumerate(choices) for cell in choice[1].items()]
    if not cells:
        return dict(start)
    owners, right = (np.array([each[at] for each in choices]) for at in (0, 2))
    rows, features, values = (np.array(each) for each in zip(*cells, strict=True))
    names, columns = np.unique(features, return_inverse=True)
    prior = np.array([start.get(name, 0.0) for name in names])
    spreads = np.array([spread(name) for name in names])
    moves, speed, size = np.zeros((3, len(names)))
    for step in range(_STEPS):
        weights = prior + moves * spreads
        odds = np.exp(np.bincount(rows, weights[columns] * values, len(choices)).clip(-80, 80))
        wanted, given = (each / np.bincount(owners, each)[owners] for each in (odds * right, odds))
        slope = np.bincount(columns, (wanted - given)[rows] * values) * spreads - moves
        speed, size = 0.8 * speed + 0.2 * slope, np.maximum(0.99 * size, abs(slope))
        moves += _RATE * (1 - step / _STEPS) * speed / (size + 1e-9)  # Adamax.
    fitted = {**start, **dict(zip(names.tolist(), (prior + moves * spreads).tolist(), strict=True))}
    return {name: round(fitted[name], 3) for name in sorted(fitted) if round(fitted[name], 3)}
