"""The encoder that ships in the package. It is stored in 6 bits, and runs in 8 on ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mrsanaphora import machine
from mrsanaphora.encoder import archive
from mrsanaphora.encoder.base import DATA, Encoder, LinkHead, Model, Output
from mrsanaphora.encoder.segments import Floats

# ONNX Runtime stores a device id and queues events for Microsoft as soon as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime  # type: ignore[import-untyped]

onnxruntime.disable_telemetry_events()  # Some builds for Windows ignore that variable.

FILE = DATA / "compact.npz"
WIDTH = 768

COMMON_WORDS = 38_000
"""The vocabulary is in order of frequency. Embeddings from here on have 2 bits a number."""


class Compact(Encoder):
    """Needs neither PyTorch nor the network."""

    def __init__(self, path: Path = FILE) -> None:
        with archive.opened(path) as (header, arrays):
            tags = [each.split(" ") for each in header["tags"]]
            links = [LinkHead(archive.floats(arrays, "links"), 1.0)]
            super().__init__(tags, header["relations"], archive.floats(arrays, "syntax"), links)
            self._embeddings = archive.part(arrays, "embeddings")
            self._graph = arrays["graph"].tobytes()
            values: archive.Arrays = dict(archive.floats(arrays, "floats"))
            # One at a time, so that each packed matrix reuses the memory of the last.
            for name in (each for each in arrays if each.startswith("codes/")):
                values[name.removeprefix("codes/")] = unpacked_matrix(arrays[name])
        # A session does not own its weights.
        self._weights = {k: onnxruntime.OrtValue.ortvalue_from_numpy(v) for k, v in values.items()}

    def start(self, threads: int) -> Model:
        """Open a session of ONNX Runtime."""
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads
        # Without a plan, each tensor takes the memory that was freed last, which is in the cache.
        options.enable_mem_pattern = options.enable_mem_reuse = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_external_initializers(list(self._weights), list(self._weights.values()))
        session = onnxruntime.InferenceSession(self._graph, options, ["CPUExecutionProvider"])

        def encode(ids: list[int]) -> list[Output]:
            states, *attention = session.run(None, {"embedded": self._embedded(np.array(ids))})
            return [Output(states, attention)]

        return encode

    def _embedded(self, ids: NDArray[np.int64]) -> Floats:
        positions = self._embeddings["positions"][: len(ids)]
        embedded: Floats = word_vectors(self._embeddings, ids) + positions
        return embedded


@machine.once
def load() -> Compact:
    """The one encoder that the resolver and the tag reader share."""
    return Compact()


def word_vectors(tables: archive.Arrays, ids: NDArray[np.int64]) -> Floats:
    """The embeddings of some tokens."""
    rows = np.empty((len(ids), WIDTH), np.float32)
    is_rare = ids >= COMMON_WORDS
    rows[~is_rare] = _decoded(tables["common"][ids[~is_rare]], tables["common/levels"])
    rows[is_rare] = _decoded(tables["rare"][ids[is_rare] - COMMON_WORDS], tables["rare/levels"])
    rows *= tables["scales"][ids, None]
    return rows


def unpacked_matrix(codes: NDArray[np.uint8]) -> NDArray[np.int8]:
    """A matrix of signed 6-bit numbers, from three planes of bytes.

    The upper six bits of the planes are the first three quarters of its rows. Their lowest two
    bits together make the last quarter.
    """
    quarters = np.empty((4, *codes.shape[1:]), np.int8)
    np.right_shift(codes.view(np.int8), 2, out=quarters[:3])
    last = codes[0] << 6 | (codes[1] & 3) << 4 | (codes[2] & 3) << 2
    np.right_shift(last.view(np.int8), 2, out=quarters[3])
    return quarters.reshape(-1, codes.shape[2])


def _decoded(codes: NDArray[np.uint8], levels: NDArray[Any]) -> NDArray[Any]:
    """Each byte holds several numbers, the first in its lowest bits."""
    bits = (len(levels) - 1).bit_length()
    by_byte = levels[np.arange(256)[:, None] >> np.arange(0, 8, bits) & len(levels) - 1]
    return np.take(by_byte, codes, axis=0).reshape(len(codes), WIDTH)
