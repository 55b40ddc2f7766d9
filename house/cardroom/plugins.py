"""Finding a computer player by name: a built-in one, or a user's own class."""

import importlib
import importlib.util
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType

from house.cardroom.computer import computer_player
from house.cardroom.player import Player
from house.errors import InputError, MalformedError


def load_player(name: str, rng: random.Random | None = None) -> Player:
    """A built-in name, "file.py", "file.py:Class" or "package.module:Class". It runs that code."""
    where, colon, wanted = (name, "", "") if name.endswith(".py") else name.rpartition(":")
    if not (colon or where):
        return computer_player(name, rng)
    if where.endswith(".py") and not Path(where).is_file():
        raise InputError(f"{where}: there is no such file")
    try:
        module = _run_file(Path(where)) if where.endswith(".py") else importlib.import_module(where)
    except Exception as error:
        raise InputError(f"{where}: cannot load it: {describe_failure(error)}") from error
    chosen = _choose(module, where, wanted)
    try:
        player = chosen(rng)
    except Exception as error:
        raise InputError(
            f"{name}: {chosen.__name__}(rng) failed: {describe_failure(error)}"
        ) from error
    if not hasattr(player, "rng"):
        raise InputError(f"{name}: its __init__ must call super().__init__(rng)")
    return player


def describe_failure(error: Exception) -> str:
    """An exception in a user's code on one line, with the last line of theirs that ran."""
    ours = (str(Path(__file__).parents[1]), str(Path(importlib.__file__).parents[1]), "<")
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(ours)
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_player_{path.stem}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _choose(module: ModuleType, where: str, wanted: str) -> type[Player]:
    classes = {
        name: found
        for name, found in vars(module).items()
        if isinstance(found, type)
        and issubclass(found, Player)
        and (found.__module__ == module.__name__ or name == wanted)
    }
    if wanted in classes:
        return classes[wanted]
    if not classes:
        raise MalformedError(f"{where}: it defines no subclass of house.cardroom.Player")
    if not wanted and len(classes) == 1:
        return classes.popitem()[1]
    choices = ", ".join(f"{where}:{name}" for name in classes)
    problem = f"it has no player named {wanted!r}" if wanted else "it defines several players"
    raise MalformedError(f"{where}: {problem}; use one of: {choices}")
