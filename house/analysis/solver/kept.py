"""Keeping the table of showdowns between solves that differ only in money or decisions."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from house._core import solve as core

KeptShowdowns = core.KeptShowdowns

_KEPT: ContextVar[KeptShowdowns | None] = ContextVar("kept_showdowns", default=None)


@contextmanager
def keeping_showdowns(kept: KeptShowdowns | None = None) -> Iterator[None]:
    """Within this block, a solve uses the last one's showdowns if its cards and dealer match.

    That makes each solve after the first much quicker, and takes 0.9 GB with three hole
    cards. The memory is given back at the end of the outermost block, unless the caller passes a
    `KeptShowdowns` of their own to hold it from one block to the next.
    """
    token = _KEPT.set(kept or _KEPT.get() or KeptShowdowns())
    try:
        yield
    finally:
        _KEPT.reset(token)


def kept_showdowns() -> KeptShowdowns | None:
    """What a solve passes to the core as `kept`."""
    return _KEPT.get()
