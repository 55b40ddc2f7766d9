import re
from functools import cache

import numpy as np

from house.evaluator.c_kit import kit_paths


def deal(rows, width, seed=0):
    """Random hands, one to a row of a contiguous uint8 array."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (rows, 1))
    np.random.default_rng(seed).permuted(decks, axis=1, out=decks)
    return np.ascontiguousarray(decks[:, :width])


def assert_same_order(ours, theirs):
    _, our_places = np.unique(ours, return_inverse=True)
    _, their_places = np.unique(theirs, return_inverse=True)
    assert (our_places == their_places).all()


@cache
def load_library():
    """The installed shared library, through cffi and as its own header declares it."""
    from cffi import FFI

    paths = kit_paths()
    header = re.sub(r"#ifdef __cplusplus.*?#endif", "", paths.header.read_text(), flags=re.DOTALL)
    ffi = FFI()
    ffi.cdef(re.sub(r"^#(?!define DH_VERSION_M).*|DH_API", "", header, flags=re.MULTILINE))
    return ffi, ffi.dlopen(str(paths.library))
