"""The two sizes of RoBERTa that have an adapter, and how much of each is used."""

from collections.abc import Mapping
from typing import Any, NamedTuple

HEAD_WIDTH = 64

STATE_LIMIT = 3.0
"""A few dimensions of a state are far larger than all the rest, and are cut to this."""


class Size(NamedTuple):
    """A pretrained encoder.

    Attributes:
        name, revision: where the model hub has it.
        adapter: our file for it.
        exits: how many layers lie below the link head of each resolver.
        frozen: how many of the lowest layers have no adapter.
        watched: the layers whose attention a link head reads, beside that of the last.
    """

    name: str
    revision: str
    adapter: str
    width: int
    exits: Mapping[str, int]
    frozen: int
    watched: tuple[int, ...]

    @property
    def heads(self) -> int:
        """The attention heads of a layer."""
        return self.width // HEAD_WIDTH

    @property
    def last(self) -> int:
        """The highest layer that is read, of which only the attention is computed."""
        return max(self.exits.values())


BASE = Size(
    name="FacebookAI/roberta-base",
    revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    adapter="neural.npz",
    width=768,
    exits={"compact": 10, "neural": 11},
    frozen=4,
    watched=(8, 9, 10),
)
LARGE = Size(
    name="FacebookAI/roberta-large",
    revision="722cf37b1afa9454edce342e7895e588b6ff1d59",
    adapter="neural-large.npz",
    width=1024,
    exits={"neural": 20},
    frozen=10,
    watched=(11, 17, 18, 19),
)
SIZES = (BASE, LARGE)
REVISIONS = {each.name: each.revision for each in SIZES}


def size_of(weights: Mapping[str, Any]) -> Size:
    """The size that some weights are of. Raises KeyError if it is neither."""
    return {each.width: each for each in SIZES}[weights["words"].shape[1]]
