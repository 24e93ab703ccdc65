"""A model's file: a NumPy .npz archive of plain arrays, whose `header` holds JSON."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from mrsanaphora.errors import Error

VERSION = 2
Arrays = dict[str, NDArray[Any]]
T = TypeVar("T")


@contextmanager
def opened(path: Path) -> Iterator[tuple[dict[str, Any], Mapping[str, NDArray[Any]]]]:
    """The header, and the arrays, each read when it is asked for. Nothing in the file is run."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["version"] > VERSION:
                raise Error(f"{path}: made by a later mrsanaphora; upgrade to use it")
            yield header, archive
    except (zipfile.BadZipFile, EOFError, LookupError, TypeError, ValueError) as error:
        raise damaged(path) from error


def read(path: Path, *, header_only: bool = False) -> tuple[dict[str, Any], Arrays]:
    """The header and all the other arrays."""
    with opened(path) as (header, arrays):
        names = [] if header_only else [name for name in arrays if name != "header"]
        return header, {name: arrays[name] for name in names}


def damaged(path: Path) -> Error:
    """The error for a file that holds no usable model."""
    return Error(f"{path}: not a model, or a damaged one; `mrsanaphora train` makes one")


def version(path: Path) -> int:
    """The format of a model's file."""
    return int(read(path, header_only=True)[0]["version"])


def to_bytes(header: Mapping[str, Any], arrays: Mapping[str, Any]) -> bytes:
    """The file of a model of the present version."""
    text = json.dumps({"format": "mrsanaphora model", "version": VERSION, **header})
    content = io.BytesIO()
    np.savez(content, header=np.frombuffer(text.encode(), np.uint8), **arrays)
    return content.getvalue()


def part(arrays: Mapping[str, T], prefix: str) -> dict[str, T]:
    """The arrays whose names begin with `prefix/`, under the rest of their names."""
    start = f"{prefix}/"
    return {name[len(start) :]: arrays[name] for name in arrays if name.startswith(start)}


def floats(arrays: Mapping[str, NDArray[Any]], prefix: str) -> dict[str, NDArray[np.float32]]:
    """The same, in single precision."""
    return {name: each.astype(np.float32) for name, each in part(arrays, prefix).items()}
