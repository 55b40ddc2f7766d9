"""The C kit that the installed package carries: where it is, and loading it with cffi."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import house._core as _core

# Linux, macOS, MSVC and MinGW.
_LIBRARY_NAMES = ("lib{}.so", "lib{}.dylib", "{}.dll", "lib{}.dll")


@dataclass(frozen=True)
class KitPaths:
    """Where the C headers and libraries are."""

    prefix: Path
    """For CMAKE_PREFIX_PATH. It holds include/, lib/ and lib/pkgconfig/."""
    header: Path
    """double_holdem.h. The others are beside it."""
    library: Path
    """The shared library."""

    @property
    def hints(self) -> Path:
        """The shared library that gives hints."""
        return self.library.with_stem(f"{self.library.stem}_hints")


def kit_paths() -> KitPaths:
    """Where the installed package keeps the C kit."""
    prefix = Path(_core.__file__).with_name("_kit")
    for name in _LIBRARY_NAMES:
        if (library := prefix / "lib" / name.format("double_holdem")).is_file():
            return KitPaths(prefix, prefix / "include" / "double_holdem.h", library)
    raise FileNotFoundError(f"the C library is not in {prefix}: install double-holdem again")


@cache
def load_kit() -> tuple[Any, Any]:
    """The C library through cffi, which must be installed: `ffi, library = load_kit()`.

    `ffi` knows the hints' header too, so `ffi.dlopen(str(kit_paths().hints))` loads those.
    """
    paths, ffi = kit_paths(), import_module("cffi").FFI()
    for part in ("", "_rankings", "_game", "_terminal", "_hints"):
        header = paths.header.with_stem(paths.header.stem + part).read_text("utf-8")
        header = re.sub(r"#ifdef __cplusplus.*?#endif", "", header, flags=re.DOTALL)
        ffi.cdef(re.sub(r"^#(?!define DH_VERSION_M).*|DH_API", "", header, flags=re.MULTILINE))
    return ffi, ffi.dlopen(str(paths.library))
