"""The C example, built against an installed kit in each way that a vendor might."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from house import evaluate_v
from house.evaluator.c_kit import kit_paths
from house.vendor import game_to_c, game_to_data
from tests.evaluator.helpers import run
from tests.programs import require

ROOT = Path(__file__).parents[2]
BOARD = "Th 7h 2h 3s 8d"
SHOWDOWN = (
    f"Seat 1: flush ({evaluate_v('Ah Kh 9c', 'Ah', BOARD):d})\n"
    f"Seat 2: three of a kind ({evaluate_v('Ts Td 8c', 'Ts', BOARD):d})\n"
    "Seat 1 wins.\n"
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses the GNU tools")


@pytest.fixture(scope="module")
def cmake_kit(tmp_path_factory):
    """Installed with CMake alone and no Python to be found, and then moved."""
    require("cmake")
    folder = tmp_path_factory.mktemp("kit")
    options = (
        "-DCMAKE_DISABLE_FIND_PACKAGE_Python=ON",
        "-DCMAKE_INSTALL_LIBDIR=lib",
        "-DDH_HINTS=OFF",
    )
    run("cmake", "-S", ROOT, "-B", folder / "build", *options)
    run("cmake", "--build", folder / "build", "--parallel", "2")
    run("cmake", "--install", folder / "build", "--prefix", folder / "first")
    shutil.rmtree(folder / "build")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(params=["cmake", "wheel"])
def prefix(request):
    return kit_paths().prefix if request.param == "wheel" else request.getfixturevalue("cmake_kit")


def test_find_package(prefix, tmp_path):
    require("cmake")
    run("cmake", "-S", ROOT / "examples", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "showdown") == SHOWDOWN
    wheel = prefix == kit_paths().prefix
    played = run(tmp_path / ("terminal_hints" if wheel else "terminal_static"), typed="2\n")
    assert "You play Ah Kh Th 7h 2h: Flush, ace high." in played
    assert played.endswith("In all: 100.\n")
    assert ("Best: point Ah bet 2" in played) == wheel
    assert "MIT" in next(prefix.rglob("LICENSE")).read_text()


def test_the_examples_game_is_the_standard_one():
    assert (ROOT / "examples/game.h").read_text() == game_to_c("double-holdem")
    assert (ROOT / "examples/game.dhg").read_bytes() == game_to_data("double-holdem")


@pytest.mark.parametrize(
    "compiler", ["cc -std=c99", "c++ -xc++ -std=c++11", "c++ -xc++ -std=c++20"]
)
def test_the_inline_header_gives_the_librarys_values(compiler, tmp_path):
    library, program = kit_paths().library, tmp_path / "inline"
    flags = "-O2", "-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{kit_paths().header.parent}"
    linking = f"-L{library.parent}", "-ldouble_holdem", f"-Wl,-rpath,{library.parent}"
    run(*compiler.split(), *flags, ROOT / "tests/cpp/inline.c", "-o", program, *linking)
    assert run(program) == "100000 agree\n"


def compile_with_pkg_config(prefix, program, *, static):
    query = require("pkg-config"), "--cflags", "--libs", *["--static"] * static, "double_holdem"
    flags = shlex.split(run(*query, PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig")))
    strict = "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"
    linking = "-static" if static else f"-Wl,-rpath,{prefix / 'lib'}"
    run("cc", *strict, ROOT / "examples/showdown.c", "-o", program, linking, *flags)
    return program


def test_pkg_config(prefix, tmp_path):
    assert run(compile_with_pkg_config(prefix, tmp_path / "showdown", static=False)) == SHOWDOWN


@linux_only
def test_pkg_config_static(cmake_kit, tmp_path):
    assert run(compile_with_pkg_config(cmake_kit, tmp_path / "showdown", static=True)) == SHOWDOWN


@linux_only
def test_the_library_shows_only_its_interface_and_needs_only_the_c_library():
    def symbols(kind):
        return run("nm", "-DC", kind, "--format=just-symbols", kit_paths().library).splitlines()

    headers = kit_paths().header.parent.iterdir()
    header = "".join(path.read_text() for path in headers if "hints" not in path.name)
    assert len(symbols("--defined-only")) == header.count("\nDH_API ")
    needed = " ".join(symbols("--undefined-only"))
    assert "getenv" in needed
    assert not any(word in needed for word in ("alloc", "operator new", "throw"))
    assert re.findall(r"NEEDED +(\S+)", run("objdump", "-p", kit_paths().library)) == ["libc.so.6"]
