"""An encoder from the model hub, with our adapter, on a CPU or a GPU."""

import hashlib
import platform
from collections.abc import Mapping
from pathlib import Path

from mrsanaphora.encoder import archive, compact
from mrsanaphora.encoder.base import DATA, Encoder, LinkHead, Model, Output, float_weights
from mrsanaphora.encoder.sizes import LARGE, REVISIONS, size_of
from mrsanaphora.errors import Error, UsageError

try:
    import torch
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from safetensors.torch import load_file
except ImportError as error:
    raise Error(
        "--resolver neural needs torch and the model hub: in the clone, pip install '.[neural]'"
    ) from error

from mrsanaphora.encoder.integers import in_integers
from mrsanaphora.encoder.transformer import Transformer, merged, renamed

SHARE = 0.7
"""The hub encoder's share of each link's score. The rest is that of the compact encoder."""


class Neural(Encoder):
    """The compact encoder gives the tags and the tree, and both score the links.

    `name` is the name or the folder of a pretrained encoder, of either size.
    """

    def __init__(self, name: str | None, device: str) -> None:
        place = choose_device(device)
        self.can_fork = place.type == "cpu"
        frozen = pretrained(name or LARGE.name)
        header, arrays = archive.read(DATA / size_of(frozen).adapter)
        if fingerprint(frozen) != header["encoder"]["fingerprint"]:
            raise _another(name or LARGE.name)
        self._compact = small = compact.load()
        links = [
            LinkHead(small.links[0].weights, 1 - SHARE),
            LinkHead(float_weights(arrays, "links"), SHARE),
        ]
        super().__init__(small.tags, small.relations, small.syntax, links)
        adapter, smoothing = (
            {k: torch.from_numpy(v) for k, v in float_weights(arrays, kind).items()}
            for kind in ("adapter", "smoothing")
        )
        weights = {name: each.to(place) for name, each in merged(frozen, adapter).items()}
        self._transformer = transformer_for(weights, smoothing)

    def start(self, threads: int) -> Model:
        """PyTorch keeps its own threads."""
        small = self._compact.start(threads)
        return lambda ids: [*small(ids), self._encode(threads, ids)]

    def _encode(self, threads: int, ids: list[int]) -> Output:
        torch.set_num_threads(threads)
        with torch.inference_mode():
            states, attention = self._transformer([ids], {})["neural"][0]
        return Output(states.cpu().numpy(), [each.cpu().numpy() for each in attention])


def transformer_for(
    weights: Mapping[str, torch.Tensor], smoothing: Mapping[str, torch.Tensor]
) -> Transformer:
    """In integers on an x86 processor, and in floating point elsewhere."""
    if weights["words"].is_cpu and platform.machine() in ("x86_64", "AMD64"):
        return in_integers(weights, smoothing)
    return Transformer(weights)


def locate(name: str, file: str) -> Path:
    """One of an encoder's files. The network is not asked about a copy that is in the cache."""
    if Path(name).is_dir():
        return Path(name) / file
    revision = REVISIONS.get(name)
    cached = try_to_load_from_cache(name, file, revision=revision)
    return Path(
        cached if isinstance(cached, str) else hf_hub_download(name, file, revision=revision)
    )


def pretrained(name: str) -> dict[str, torch.Tensor]:
    """The weights of a RoBERTa of either size."""
    try:
        checkpoint = load_file(locate(name, "model.safetensors"))
    except Exception as error:  # The hub, its HTTP client and the file format have their own.
        raise Error(
            f"{name}: cannot load this encoder ({type(error).__name__}); connect to the network "
            "once to download it, or give --encoder a folder that holds its model.safetensors"
        ) from error
    try:
        return renamed(checkpoint)
    except KeyError as error:
        raise _another(name) from error


def fingerprint(weights: Mapping[str, torch.Tensor]) -> str:
    """A digest of some of the weights, by which an adapter knows its encoder."""
    samples = (weights[name].flatten()[:64].numpy().tobytes() for name in sorted(weights))
    return hashlib.sha256(b"".join(samples)).hexdigest()[:16]


def choose_device(name: str) -> torch.device:
    """The device that `--device` names."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
        name = "mps" if torch.backends.mps.is_available() else name
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError) as error:
        raise UsageError(f"--device {name}: torch cannot use it here; give cpu or auto") from error


def _another(name: str) -> Error:
    return Error(
        f"{name}: the model was fitted to another encoder, {LARGE.name}; give that one, "
        "or fit this with `mrsanaphora train --resolver neural --from-scratch --encoder`"
    )
