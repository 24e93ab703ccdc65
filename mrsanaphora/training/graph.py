"""The compact encoder as an ONNX graph. Its weights are handed to it when it is loaded."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from mrsanaphora.encoder.sizes import BASE, HEAD_WIDTH, STATE_LIMIT

_FUSED = "com.microsoft"
_CONSTANTS = {
    "by heads": np.array([-1, BASE.heads, HEAD_WIDTH]),
    "by tokens": np.array([-1, BASE.width]),
    "lowest": np.float32(-STATE_LIMIT),
    "highest": np.float32(STATE_LIMIT),
    "tiny": np.float32(1e-12),
}


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[Any] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = str(len(self.nodes))
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def linear(self, name: str, inputs: str, *, by_rows: bool = False) -> str:
        """`by_rows` gives each token a scale, where a few tokens' inputs are far the largest."""
        small = self.node("Mul", inputs, f"{name}/smoothing")
        if by_rows:
            sizes = self.node("ReduceMax", self.node("Abs", small), axes=[1])
            sizes = self.node("Max", sizes, "tiny")
            small = self.node("Mul", small, self.node("Reciprocal", sizes))
        weights = (name, f"{name}/scales", "", "" if by_rows else f"{name}/bias")
        product = self.node("DynamicQuantizeMatMul", small, *weights, domain=_FUSED)
        if by_rows:
            product = self.node("Add", self.node("Mul", product, sizes), f"{name}/bias")
        large = self.node("Gather", inputs, f"{name}/large", axis=1)
        return self.node("Gemm", large, f"{name}/exact", product)

    def norm(self, name: str, inputs: str) -> str:
        return self.node("LayerNormalization", inputs, name, f"{name}/bias")

    def attention(self, name: str, states: str, parts: int) -> list[str]:
        """The attention of each head, and then the values, if the projection has them."""
        outputs = [f"{name}/{number}" for number in range(parts)]
        self.nodes.append(helper.make_node("Split", [self.linear(name, states)], outputs, axis=1))
        queries, keys, *values = (
            self.node("Transpose", self.node("Reshape", each, "by heads"), perm=order)
            for each, order in zip(outputs, ([1, 0, 2], [1, 2, 0], [1, 0, 2]), strict=False)
        )
        scale = HEAD_WIDTH**-0.5
        scores = self.node("FusedMatMul", queries, keys, alpha=scale, domain=_FUSED)
        return [self.node("Softmax", scores), *values]

    def layer(self, number: int, states: str) -> tuple[str, str]:
        attention, values = self.attention(f"{number}/qkv", states, 3)
        mixed = self.node("Transpose", self.node("MatMul", attention, values), perm=[1, 0, 2])
        added = self.linear(f"{number}/out", self.node("Reshape", mixed, "by tokens"))
        states = self.norm(f"{number}/out/norm", self.node("Add", states, added))
        hidden = self.node("Gelu", self.linear(f"{number}/up", states), domain=_FUSED)
        added = self.linear(f"{number}/down", hidden, by_rows=True)
        return self.norm(f"{number}/down/norm", self.node("Add", states, added)), attention


def graph(
    floats: Mapping[str, Any], integers: Mapping[str, tuple[int, int]], large: Mapping[str, Any]
) -> bytes:
    """The model, given its weights, the shapes of its integer ones, and the `large` inputs."""
    builder, depth = _Builder(), BASE.exits["compact"]
    states, attention = builder.norm("norm", "embedded"), []
    for number in range(depth):
        states, own = builder.layer(number, states)
        attention.append(own)
    attention += [builder.attention(name, states, 2)[0] for name in (f"{depth}/qkv", "compact/qk")]
    watched = [*(attention[layer] for layer in BASE.watched), attention[-1]]
    outputs = [builder.node("Clip", states, "lowest", "highest"), *watched]
    weights = [
        numpy_helper.from_array(np.array(v), name) for name, v in {**_CONSTANTS, **large}.items()
    ]
    weights += (_external(name, TensorProto.FLOAT, each.shape) for name, each in floats.items())
    weights += (_external(name, TensorProto.INT8, shape) for name, shape in integers.items())
    whole = helper.make_graph(
        builder.nodes,
        "compact",
        [helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["tokens", BASE.width])],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        weights,
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(
        helper.make_model(whole, opset_imports=operators, ir_version=8).SerializeToString()
    )


def _external(name: str, kind: int, shape: tuple[int, ...]) -> TensorProto:
    tensor = TensorProto(name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="given")
    return tensor
