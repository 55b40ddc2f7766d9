"""Where the installed package keeps the C header and library."""

from dataclasses import dataclass
from pathlib import Path

import house._core as _core

_LIBRARY_NAMES = ("libdouble_holdem.so", "libdouble_holdem.dylib", "double_holdem.dll")


@dataclass(frozen=True)
class KitPaths:
    prefix: Path
    """For CMAKE_PREFIX_PATH. It holds include/, lib/ and lib/pkgconfig/."""
    header: Path
    library: Path
    """The shared library."""


def kit_paths() -> KitPaths:
    prefix = Path(_core.__file__).with_name("_kit")
    for name in _LIBRARY_NAMES:
        if (library := prefix / "lib" / name).is_file():
            return KitPaths(prefix, prefix / "include" / "double_holdem.h", library)
    raise FileNotFoundError(f"the C library is not in {prefix}: install double-holdem again")
