"""The values of many hands at once, from NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import house._core as _core
from house.arguments import thread_count
from house.cards import hand_size, parse_cards
from house.errors import IllegalError, InputError, MalformedError


def evaluate_many(
    cards: ArrayLike, *, ranking: str = "five-card", threads: int | None = 1
) -> NDArray[np.uint16]:
    """One value for each row of an (n, 5 to 7) array of cards as integers.

    With the ranking "four-card" or "three-card", a row may be as short as that.
    """
    return _evaluate(cards, threads, v=False, size=hand_size(ranking))


def evaluate_v_many(cards: ArrayLike, *, threads: int | None = 1) -> NDArray[np.uint16]:
    """One value for each row of an (n, 6 to 8) array: the point, the outer cards, the board."""
    return _evaluate(cards, threads, v=True, size=5)


def _evaluate(cards: ArrayLike, threads: int | None, *, v: bool, size: int) -> NDArray[np.uint16]:
    array = _as_array(cards, v=v, size=size)
    values = np.empty(len(array), np.uint16)
    row = _core.evaluate_many(array, v, size, values, thread_count(threads))
    if row == len(array):
        return values
    try:
        parse_cards(array[row].tolist())
    except InputError as error:
        raise type(error)(f"row {row}: {error}") from None
    raise IllegalError(f"row {row} changed while it was being read")


def _as_array(cards: ArrayLike, *, v: bool, size: int) -> NDArray[Any]:
    least, most = (6, 8) if v else (size, 7)
    parts = " (the point, the two outer cards, then the board)" if v else ""
    needed = f"cards must have the shape (n, {least} to {most}), one hand to a row{parts}"
    try:
        array = np.asarray(cards)
    except ValueError:
        raise MalformedError(f"{needed}, but {_describe_uneven(cards)}") from None
    if array.shape == (0,):
        return np.empty((0, most), np.uint8)
    if array.ndim != 2 or not least <= array.shape[1] <= most:
        raise IllegalError(f"{needed}, not {array.shape}")
    if array.dtype.kind not in "iu":
        mend = "; house.parse_cards reads text" if array.dtype.kind in "SU" else ""
        raise MalformedError(f"cards must be integers from 0 to 51, not {array.dtype.name}{mend}")
    if isinstance(cards, np.ma.MaskedArray) and np.ma.is_masked(cards):
        row = np.ma.getmaskarray(cards).any(axis=1).argmax()
        raise IllegalError(f"row {row}: a card is masked")
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder())


def _describe_uneven(rows: Any) -> str:
    sizes = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for row, size in enumerate(sizes):
        if size != sizes[0]:
            return f"row 0 has {sizes[0]} cards and row {row} has {size}"
    return "some rows hold sequences in place of cards"
