"""The game's file, in a form that still loads after it is printed and copied from the page."""

import re
import unicodedata

from house.game.files.writing import game_to_toml
from house.game.model import Game
from house.present.blocks import Block, Listing

_COLUMNS = 90
_STRING = r'"(?:[^"\\]|\\.)*"'


def game_file(game: Game) -> list[Block]:
    lines = (line for line in game_to_toml(game).split("\n") if not line.startswith("#"))
    return [
        "Copied into a file, the shaded lines are the game as the program reads it, and give this "
        "report again. The rules hash is the SHA-256 of the rules in a canonical form, without the "
        "game's name and description; it changes with any rule or pay.",
        Listing(list(map(_printable, lines))),
    ]


def _printable(line: str) -> str:
    """Copying adds a line break where a line wraps, and changes spaces and unusual characters.
    So those are escaped, and a long line is broken where TOML allows."""
    line = re.sub(_STRING, lambda found: re.sub("[^ -~]|(?<= ) ", _escaped, found[0]), line)
    if len(line) <= _COLUMNS:
        return line
    if inline := re.fullmatch(rf"((?:{_STRING}|[\w.-])+) = \{{ (.*) \}}", line):
        items = re.findall(rf" ?((?:{_STRING}|\[.*?\]|[^,])+)", inline[2])
        return "\n".join(_printable(f"{inline[1]}.{item}") for item in items)
    done = ""
    for piece in re.findall(rf"(?:= )?{_STRING}|.", line):
        if piece.startswith("= ") and _last_line(done) + len(piece) > _COLUMNS:
            done += '= """'
            for word in re.findall(r"(?:[^\\ ]{1,30}|\\U.{8}|\\u.{4}|\\.) ?", piece[3:-1]):
                if _last_line(done) + len(word) > _COLUMNS:
                    done += "\\\n"
                done += word
            done += '"""'
        else:
            done += piece
    return done


def _last_line(text: str) -> int:
    return len(text.rpartition("\n")[2])


def _escaped(found: re.Match[str]) -> str:
    sign = found[0]
    if unicodedata.category(sign) in ("Lu", "Ll", "Sc") and unicodedata.is_normalized("NFKC", sign):
        return sign
    return f"\\u{ord(sign):04X}" if ord(sign) <= 0xFFFF else f"\\U{ord(sign):08X}"
