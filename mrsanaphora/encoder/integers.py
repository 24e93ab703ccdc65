"""Frozen linear layers in 8-bit integers, forwards and backwards: twice as fast on a CPU."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from mrsanaphora.encoder.base import WINDOW
from mrsanaphora.encoder.transformer import Transformer, matrices

LIMIT = 127 if torch.cpu._is_vnni_supported() else 63
"""The largest weight. Without VNNI, a processor adds two products in 16 bits."""


def input_moments(
    weights: Mapping[str, Tensor], windows: Sequence[Sequence[int]], *, full: bool = False
) -> dict[str, Tensor]:
    """The mean square of each input of each linear layer; or, in `full`, their mean products."""
    moments: dict[str, Tensor] = {}

    def record(name: str, inputs: Tensor) -> Tensor:
        # Rows are scaled one by one before they are rounded, so each counts the same.
        rows = inputs / inputs.square().mean(1, keepdim=True).sqrt()
        moments[name] = (rows.T @ rows if full else rows.square().sum(0)) / len(rows)
        return functional.linear(inputs, weights[name], weights[f"{name}/bias"])

    transformer = Transformer(weights)
    transformer.projections = {name: partial(record, name) for name in matrices(weights)}
    with torch.no_grad():
        transformer(windows, {})
    return moments


def smoothing(squares: Tensor) -> Tensor:
    """What to multiply each input by, so that the few large ones do not take up all 8 bits."""
    sizes = squares.sqrt()
    return (sizes / sizes.median()).clamp(min=1).pow(-0.7)


class Int8Linear:
    """A stand-in for one linear layer."""

    def __init__(self, weight: Tensor, bias: Tensor, smooth: Tensor) -> None:
        self._weight, self._bias, self._smooth = weight, bias, smooth
        self._packed = _pack(weight / smooth)

    @cached_property
    def _transposed(self) -> Any:
        return _pack(self._weight.T.contiguous())

    def __call__(self, inputs: Tensor) -> Tensor:
        """The layer's outputs."""
        outputs: Tensor = _Product.apply(inputs, self)  # type: ignore[no-untyped-call]
        return outputs

    def forward(self, inputs: Tensor) -> Tensor:
        """The outputs, with no record for gradients."""
        rows = inputs.to(torch.float32, copy=True).mul_(self._smooth)
        return _multiply(rows, self._packed, _precision()).add_(self._bias.to(_precision()))

    def backward(self, gradient: Tensor) -> Tensor:
        """The gradient of the inputs."""
        return _multiply(gradient.to(torch.float32, copy=True), self._transposed, gradient.dtype)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: Int8Linear) -> Tensor:
        context.layer = layer
        return layer.forward(inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.layer.backward(gradient), None


def _precision() -> torch.dtype:
    return torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32


def _pack(weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The weight in oneDNN's layout, with the scale and the zero of each output."""
    scales = torch.maximum(weight.amax(1), -weight.amin(1)) / LIMIT
    rounded = (weight / scales[:, None]).round_().to(torch.int8)
    packed = torch.ops.onednn.qlinear_prepack(rounded, [WINDOW, weight.shape[1]])
    return packed, scales, torch.zeros(len(weight), dtype=torch.long)


def _multiply(rows: Tensor, packed: Any, precision: torch.dtype) -> Tensor:
    """The product, with a scale for each row. It uses `rows` up."""
    lows = rows.amin(1, keepdim=True)
    sizes = torch.maximum(rows.amax(1, keepdim=True), -lows).clamp_(min=1e-20)
    below = max(-float((lows / sizes).min()), 0.0)
    zero = math.ceil(254 * below / (1 + below))
    sizes = (sizes / (254 - zero)).to(precision)
    rounded = rows.mul_(1 / sizes.float()).add_(zero + 0.5).int().to(torch.uint8)
    product: Tensor = torch.ops.onednn.qlinear_pointwise(
        rounded, 1.0, zero, *packed, None, 1.0, 0, precision, "none", [], ""
    )
    return product.mul_(sizes)


def in_integers(weights: Mapping[str, Tensor], smooth: Mapping[str, Tensor]) -> Transformer:
    """The transformer with every linear layer in integers."""
    transformer = Transformer(weights)
    transformer.projections = {
        name: Int8Linear(weights[name], weights[f"{name}/bias"], each)
        for name, each in smooth.items()
    }
    return transformer
