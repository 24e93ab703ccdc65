"""RoBERTa in PyTorch, with low-rank adapters and early exits.

An exit also reads the attention of the layer above it, for which only the queries and keys are
computed: some of the highest heads follow coreference, while the last feed-forward blocks serve
only to guess masked words.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from mrsanaphora.encoder.sizes import HEAD_WIDTH, STATE_LIMIT, Size, size_of

DROPOUT = 0.1
"""The share of each block's output that is left out while gradients are recorded."""

_BLOCKS = {"out": "attention.output", "up": "intermediate", "down": "output"}

Projection = Callable[[Tensor], Tensor]


class Encoding(NamedTuple):
    """One window at one exit: its tokens' states, and the attention of the watched layers."""

    states: Tensor
    attention: list[Tensor]


def renamed(checkpoint: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """A RoBERTa checkpoint's weights, with each layer's queries, keys and values as one matrix."""
    given = {name.removeprefix("roberta."): each.float() for name, each in checkpoint.items()}
    positions = given["embeddings.position_embeddings.weight"][2:]
    weights = {
        "words": given["embeddings.word_embeddings.weight"],
        "positions": positions + given["embeddings.token_type_embeddings.weight"][0],
    }
    size = size_of(weights)
    for ours, theirs in (("", "weight"), ("/bias", "bias")):
        weights[f"norm{ours}"] = given[f"embeddings.LayerNorm.{theirs}"]
        for layer in range(size.last + 1):
            start = f"encoder.layer.{layer}."
            q, k, v = (
                given[f"{start}attention.self.{each}.{theirs}"]
                for each in ("query", "key", "value")
            )
            if layer == size.last:
                weights |= {f"{exit}/qk{ours}": torch.cat([q, k]) for exit in size.exits}
                continue
            weights[f"{layer}/qkv{ours}"] = torch.cat([q, k, v])
            for name, block in _BLOCKS.items():
                weights[f"{layer}/{name}{ours}"] = given[f"{start}{block}.dense.{theirs}"]
                if name != "up":
                    weights[f"{layer}/{name}/norm{ours}"] = given[
                        f"{start}{block}.LayerNorm.{theirs}"
                    ]
    return weights


def matrices(weights: Mapping[str, Tensor]) -> list[str]:
    """The names of the linear layers."""
    return [name for name, each in weights.items() if each.dim() == 2 and "/" in name]


def merged(weights: Mapping[str, Tensor], adapter: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The weights with an adapter added in."""
    return dict(weights) | {
        name: weights[name] + (adapter[f"{name}/in"] @ adapter[f"{name}/out"]).T
        for name in matrices(weights)
        if f"{name}/in" in adapter
    }


class Transformer:
    """Frozen weights. `projections` may hold a faster stand-in for any linear layer."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights = weights
        self.size: Size = size_of(weights)
        self.projections: dict[str, Projection] = {}

    def __call__(
        self, windows: Sequence[Sequence[int]], adapter: Mapping[str, Tensor]
    ) -> dict[str, list[Encoding]]:
        """Encode some windows together. None is padded, so none affects another."""
        weights, size, lengths = self.weights, self.size, [len(each) for each in windows]
        ids = torch.tensor([token for each in windows for token in each])
        places = torch.cat([torch.arange(length) for length in lengths])
        states = self._norm("norm", weights["words"][ids] + weights["positions"][places])
        watched: list[list[Tensor]] = []
        outputs = [states]
        for layer in range(size.last):
            projected = self._project(f"{layer}/qkv", states, adapter).split(lengths)
            parts = [self._by_heads(each) for each in projected]
            attention = [_attention(*each[:2]) for each in parts]
            if layer in size.watched:
                watched.append(attention)
            mixed = [own @ each[2] for own, each in zip(attention, parts, strict=True)]
            joined = torch.cat([each.transpose(0, 1).flatten(1) for each in mixed])
            states = self._finish(layer, states, joined, adapter)
            outputs.append(states)
        found = {}
        for name, depth in size.exits.items():
            last = self._project(f"{name}/qk", outputs[depth], adapter).split(lengths)
            limited = outputs[depth].clamp(-STATE_LIMIT, STATE_LIMIT).split(lengths)
            found[name] = [
                Encoding(own, [*below, _attention(*self._by_heads(top))])
                for own, top, *below in zip(limited, last, *watched, strict=True)
            ]
        return found

    def _finish(
        self, layer: int, states: Tensor, mixed: Tensor, adapter: Mapping[str, Tensor]
    ) -> Tensor:
        added = self._project(f"{layer}/out", mixed, adapter)
        states = self._norm(f"{layer}/out/norm", states + dropped(added))
        hidden = functional.gelu(self._project(f"{layer}/up", states, adapter))
        added = self._project(f"{layer}/down", hidden, adapter)
        return self._norm(f"{layer}/down/norm", states + dropped(added))

    def _by_heads(self, projected: Tensor) -> Tensor:
        """The queries, the keys and any values, each as (head, token, dimension)."""
        return projected.view(len(projected), -1, self.size.heads, HEAD_WIDTH).permute(1, 2, 0, 3)

    def _project(self, name: str, inputs: Tensor, adapter: Mapping[str, Tensor]) -> Tensor:
        if name in self.projections:
            outputs = self.projections[name](inputs)
        else:
            outputs = functional.linear(inputs, self.weights[name], self.weights[f"{name}/bias"])
        if f"{name}/in" in adapter:
            lower = inputs @ adapter[f"{name}/in"]
            outputs.addmm_(lower, adapter[f"{name}/out"].to(lower.dtype))
        return outputs

    def _norm(self, name: str, inputs: Tensor) -> Tensor:
        weights = self.weights
        return functional.layer_norm(
            inputs, inputs.shape[1:], weights[name], weights[f"{name}/bias"]
        )


def dropped(values: Tensor) -> Tensor:
    """Dropout, for values that are being learnt from."""
    if not values.requires_grad:
        return values
    masks = _masks(values.shape[1], values.dtype, values.device)
    return values * masks[torch.randint(len(masks), (len(values),))]


@cache
def _masks(width: int, precision: torch.dtype, device: torch.device) -> Tensor:
    """Drawing a row of these is many times faster than drawing every number."""
    return functional.dropout(torch.ones(2048, width, dtype=precision, device=device), DROPOUT)


def _attention(queries: Tensor, keys: Tensor) -> Tensor:
    return torch.softmax(queries / HEAD_WIDTH**0.5 @ keys.transpose(1, 2), -1)
