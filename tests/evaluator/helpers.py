import os
import subprocess

import numpy as np

from tests.programs import require


def deal(rows, width, seed=0):
    """Random hands, one to a row of a contiguous uint8 array."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (rows, 1))
    np.random.default_rng(seed).permuted(decks, axis=1, out=decks)
    return np.ascontiguousarray(decks[:, :width])


def run(*command, typed="", **env):
    if command[0] in ("cc", "c++"):
        require(command[0])
    done = subprocess.run(
        command, input=typed, capture_output=True, text=True, env=os.environ | env
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_same_order(ours, theirs):
    _, our_places = np.unique(ours, return_inverse=True)
    _, their_places = np.unique(theirs, return_inverse=True)
    assert (our_places == their_places).all()
