"""Python's values as C's. ctypes alone would wrap a number round, or cut a string short."""

import json
import operator
import os
from collections.abc import Iterable, Mapping
from ctypes import Array, c_char_p, c_float, c_int32
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from brisance import _structs as c

Backend = Literal["ref", "vulkan"]
Path = str | os.PathLike[str]

BACKENDS = ["ref", "vulkan"]


def whole(value: SupportsIndex, kind: type[np.integer[Any]], name: str) -> int:
    limits = np.iinfo(kind)
    if not limits.min <= operator.index(value) <= limits.max:
        raise ValueError(f"{name} is {value}; expected {limits.min} to {limits.max}")
    return operator.index(value)


def text(value: Path | None) -> bytes | None:
    encoded = None if value is None else os.fsencode(value)
    if encoded and b"\0" in encoded:
        raise ValueError(f"{value!r} holds a NUL")
    return encoded


def texts(values: Iterable[str]) -> Array[c_char_p]:
    """Ended by NULL."""
    encoded = [text(value) for value in values]
    return (c_char_p * (len(encoded) + 1))(*encoded)


def keys(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a key cannot hold a {type(value).__name__}")


def _coordinates(values: ArrayLike, name: str) -> list[Any]:
    given = np.asarray(values)
    if given.shape not in [(2,), (3,)]:
        raise ValueError(f"{name} has the shape {given.shape}; expected 2 or 3 numbers")
    return list(given.tolist())


def position(values: ArrayLike) -> Array[c_float]:
    return c.vector(*_coordinates(values, "position"))


def cells(values: ArrayLike, name: str, third: int) -> Array[c_int32]:
    return c.cells(*(whole(value, np.int32, name)
                     for value in [*_coordinates(values, name), third][:3]))


def options(backend: Backend, threads: int, device: str | None,
            changes: Mapping[str, object] | None) -> c.brs_options:
    if backend not in BACKENDS:
        raise ValueError(f"backend is {backend!r}; expected one of {BACKENDS}")
    made = c.brs_options(0, BACKENDS.index(backend), whole(threads, np.int32, "threads"), text(device))
    made.size = memoryview(made).nbytes
    if changes:
        made.set = texts(f"{path}={keys(value)}" for path, value in changes.items())
    return made
