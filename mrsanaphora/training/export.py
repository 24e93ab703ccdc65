"""Writes the encoders' files from the weights of a run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor

from mrsanaphora import files
from mrsanaphora.encoder import archive, heads, neural
from mrsanaphora.encoder.base import WINDOW
from mrsanaphora.encoder.compact import COMMON_WORDS
from mrsanaphora.encoder.integers import input_moments, smoothing
from mrsanaphora.encoder.sizes import BASE, size_of
from mrsanaphora.encoder.transformer import matrices, merged
from mrsanaphora.training.graph import graph
from mrsanaphora.training.losses import Inventory
from mrsanaphora.training.quantisation import quantise, rounded_rows

Weights = Mapping[str, Tensor]


def export(
    frozen: Weights,
    fitted: Weights,
    inventory: Inventory,
    sample: Sequence[Sequence[int]],
    folder: Path,
) -> None:
    """Write a file for each exit. Rounding is fitted to the windows of `sample`."""
    size, adapter = size_of(frozen), heads.part(fitted, "adapter")
    weights = merged(frozen, adapter)
    header = {"encoder": {"name": size.name, "fingerprint": neural.fingerprint(frozen)}}
    smooth = {name: smoothing(each) for name, each in input_moments(weights, sample).items()}
    own = _halves("adapter", adapter) | _halves("smoothing", smooth)
    own |= _halves("links", heads.part(fitted, "neural"))
    files.replace(folder / size.adapter, [archive.to_bytes(header, own)])
    if "compact" in size.exits:
        own = _embeddings(weights) | _layers(weights, input_moments(weights, sample, full=True))
        own |= _halves("links", heads.part(fitted, "compact"))
        own |= _halves("syntax", heads.part(fitted, "syntax"))
        files.replace(folder / "compact.npz", [archive.to_bytes(inventory._asdict() | header, own)])


def _halves(prefix: str, weights: Weights) -> dict[str, Any]:
    return {f"{prefix}/{name}": each.half().numpy() for name, each in weights.items()}


def _embeddings(weights: Weights) -> dict[str, Any]:
    centre = weights["words"].mean(0)
    scales = (weights["words"] - centre).std(1)
    rows = (weights["words"] - centre) / scales[:, None]
    positions = weights["positions"][: WINDOW + 3] + centre
    arrays = _halves("embeddings", {"scales": scales, "positions": positions})
    for name, own, bits in (("common", rows[:COMMON_WORDS], 4), ("rare", rows[COMMON_WORDS:], 2)):
        arrays[f"embeddings/{name}"], arrays[f"embeddings/{name}/levels"] = rounded_rows(own, bits)
    return arrays


def _layers(weights: Weights, products: Weights) -> dict[str, Any]:
    depth = BASE.exits["compact"]
    tops = (f"{depth}/qkv", "compact/qk")  # Of these, only the queries and keys are needed.
    starts = ("norm", *(f"{layer}/" for layer in range(depth)))
    kept = {name: each for name, each in weights.items() if name.startswith(starts)}
    kept |= {k: v[: 2 * BASE.width] for k, v in weights.items() if k.startswith(tops)}
    arrays: dict[str, Any] = {}
    floats = _halves("floats", {name: each for name, each in kept.items() if each.dim() == 1})
    large = {}
    for name in matrices(kept):
        found = quantise(kept[name].T, products[name])
        large[f"{name}/large"] = found.large
        arrays |= {f"codes/{name}": found.codes, f"levels/{name}": found.levels}
        own = {"exact": found.exact, "scales": found.scales, "smoothing": found.smoothing}
        floats |= _halves(f"floats/{name}", own)
    shapes = {name: (kept[name].shape[1], len(kept[name])) for name in matrices(kept)}
    model = graph(heads.part(floats, "floats"), shapes, large)
    return arrays | floats | {"graph": np.frombuffer(model, np.uint8)}
