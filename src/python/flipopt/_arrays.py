"""Checks the caller's arrays, and lays them out as the library wants them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

# A nested list, a NumPy array, or a sparse matrix of SciPy's, which is known by its `tocsc`.
ArrayLike = Any
Bytes = NDArray[np.uint8]


def numbers(values: ArrayLike, name: str, dimensions: int) -> NDArray[Any]:
    try:
        array = np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    except ValueError as error:
        raise ValueError(f"the rows of {name} differ in length") from error
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers of at most 64 bits, not {array.dtype}")
    if array.ndim != dimensions:
        raise ValueError(f"{name} must be {dimensions}-dimensional, but its shape is {array.shape}")
    return array


def sized(values: ArrayLike, name: str, dimensions: int, length: int, each: str) -> NDArray[Any]:
    array = numbers(values, name, dimensions)
    if array.shape[-1] != length:
        raise ValueError(
            f"{name} has the shape {array.shape}, but needs {length} entries"
            f"{' a row' * (dimensions - 1)}, one for each {each}"
        )
    return array


def digits(array: NDArray[Any], name: str, base: int = 2) -> Bytes:
    """A plain test comes first, since a batch may have millions of entries."""
    is_whole = array.dtype.kind != "f"
    if array.size and not (is_whole and array.min() >= 0 and array.max() < base):
        wrong = array[~np.isin(array, np.arange(base))]
        if wrong.size:
            raise ValueError(f"{name} holds {wrong[0]}, but may hold only 0 to {base - 1}")
    return np.ascontiguousarray(array, np.uint8)


def packed(array: NDArray[Any], name: str) -> Bytes:
    return np.packbits(digits(array, name), axis=-1, bitorder="little")


def columns(matrix: ArrayLike, name: str) -> tuple[int, NDArray[np.uintp], NDArray[np.uintp]]:
    """The number of rows, where each column starts, and the rows of its ones."""
    if hasattr(matrix, "tocsc"):
        sparse = matrix.tocsc(copy=True)
        sparse.check_format()
        sparse.sum_duplicates()
        sparse.eliminate_zeros()
        digits(numbers(sparse.data, name, 1), name)
        return sparse.shape[0], sparse.indptr.astype(np.uintp), sparse.indices.astype(np.uintp)
    dense = digits(numbers(matrix, name, 2), name)
    moves, rows = np.nonzero(dense.T)
    starts = np.searchsorted(moves, np.arange(dense.shape[1] + 1))
    return dense.shape[0], starts.astype(np.uintp), rows.astype(np.uintp)
