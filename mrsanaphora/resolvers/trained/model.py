"""The top layer of a trained resolver: a weight for each named feature, and the calibration.

It is what `train` fits. It knows the encoder only by its score, so it outlives any one encoder.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mrsanaphora.encoder import archive
from mrsanaphora.model import Factor
from mrsanaphora.resolvers.trained.evidence import PRIOR

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Model:
    """The weights of `compact` or `neural`.

    Attributes:
        calibration: for a link to a noun phrase and for any other answer, the slope and the
            intercept that turn its log odds into confidence.
        doubts: what each of `evidence.doubts` adds to the log odds of that confidence.
    """

    resolver: str
    weights: Mapping[str, float]
    calibration: Mapping[str, tuple[float, float]]
    doubts: Mapping[str, float] = field(default_factory=dict)

    def score(self, features: Mapping[str, float]) -> float:
        """The weighed sum of a choice's features."""
        return sum(value * self.weights.get(name, 0.0) for name, value in features.items())

    def factors(self, features: Mapping[str, float]) -> tuple[Factor, ...]:
        """The parts of a choice's score."""
        weighed = ((name, value * self.weights.get(name, 0.0)) for name, value in features.items())
        return tuple(Factor(name, value) for name, value in weighed if value)

    def confidence(self, status: str, probability: float, doubts: Mapping[str, float]) -> float:
        """How often such an answer was right on the tuning sets."""
        slope, intercept = self.calibration[kind_of(status)]
        doubt = sum(value * self.doubts.get(name, 0.0) for name, value in doubts.items())
        return (1 + math.tanh((slope * log_odds(probability) + intercept + doubt) / 2)) / 2

    def to_bytes(self) -> bytes:
        """Its file, of format 2. That has a key `expletive`, which nothing reads."""
        return archive.to_bytes(asdict(self) | {"expletive": 0.9}, {})


def kind_of(status: str) -> str:
    """The calibration that an answer takes."""
    return "entity" if status == "entity" else "other"


def log_odds(probability: float) -> float:
    """The logit, kept finite."""
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def untrained(resolver: str) -> Model:
    """A model that has seen no labels, and takes the encoder at its word."""
    return Model(resolver, PRIOR, {"entity": (1.0, 0.0), "other": (1.0, 0.0)})


def load_model(resolver: str, path: Path | None = None) -> Model:
    """A user's model, or else the shipped one."""
    if path is None:
        return _model(json.loads((FOLDER / f"{resolver}.json").read_text(encoding="utf-8")))
    try:
        return _model(archive.read(path, header_only=True)[0])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise archive.damaged(path) from error


def resolver_of(path: Path) -> str:
    """The resolver that a model's file is for, in either format."""
    header, _ = archive.read(path, header_only=True)
    if header["version"] == 1:
        return "neural" if header.get("encoder") else "learned"
    if header.get("resolver") not in ("compact", "neural"):
        raise archive.damaged(path)
    return str(header["resolver"])


def _model(header: Mapping[str, Any]) -> Model:
    weights = {name: _finite(each) for name, each in header["weights"].items()}
    pairs = {kind: header["calibration"][kind] for kind in ("entity", "other")}
    calibration = {kind: (_finite(a), _finite(b)) for kind, (a, b) in pairs.items()}
    doubts = {name: _finite(each) for name, each in header.get("doubts", {}).items()}
    return Model(header["resolver"], weights, calibration, doubts)


def _finite(number: float) -> float:
    if not abs(number) < 1e6:
        raise ValueError(number)
    return float(number)
