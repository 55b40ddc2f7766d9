"""A sweep's CSV file, which is also the record that a later run resumes from.

Format 2 is format 1 with a `side_bet` column. It is written only when some row needs that.
"""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from importlib.metadata import version
from math import isclose, isfinite
from pathlib import Path
from typing import NamedTuple

from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.errors import InputError, MalformedError
from house.game import Game, rules_hash
from house.game.amounts import format_amount, format_share
from house.game.words import paytable_in_words, qualifier_in_words
from house.storage.atomic import explaining, write_atomic
from house.storage.outputs import NotReplacedError
from house.text.reading import read_text
from house.text.sheets import write_csv

FORMAT = 2
MAX_FILE_BYTES = 2**28

_FIGURES = (
    *("house_edge", "element_of_risk", "average_wager", "standard_deviation", "largest_payout"),
    *("fold_rate", "raise_rate", "win_rate", "push_rate", "qualify_rate"),
)
_MAIN_ONLY = ("fold_rate", "raise_rate", "qualify_rate")
_RESULTS = (
    *("game", "dealer", "qualifier", "raises", "pays"),
    *_FIGURES,
    *("return_numerator", "return_denominator", "program", "rules_hash"),
)
_COLUMNS = {1: ("format", *_RESULTS), 2: ("format", "side_bet", *_RESULTS)}
_MAIN_GAME = '""'


class RowKey(NamedTuple):
    """What a row is about. `side_bet` is that cell as it is written."""

    rules: str
    side_bet: str

    @classmethod
    def of(cls, game: Game, side_bet: str) -> "RowKey":
        return cls(rules_hash(game), _line([side_bet]))


def result_text(game: Game, wager: Analysis | SideBetAnalysis) -> str:
    """A row from its `game` column on, which is the same in both formats."""
    if isinstance(wager, SideBetAnalysis):
        pays = [f"{wager.name}: {paytable_in_words(wager.bet.pays)}"]
        pays += [f"{m.name} gains {format_share(m.contribution)}" for m in wager.bet.meters]
        own = {"element_of_risk": wager.house_edge, "average_wager": 1.0}
        given = dict.fromkeys(_MAIN_ONLY, "") | own
    else:
        pays = [
            f"{game.title(key)}: {paytable_in_words(t)}" for key, t in wager.game.tables().items()
        ]
        given = {}
    raises = (
        f"{game.board.name(street)} {' or '.join(map(format_amount, decision.bet))}"
        for street, decision in game.raises.decisions.items()
    )
    qualifier = qualifier_in_words(game) if game.dealer.calls else game.dealer.qualifies or "always"
    return _line(
        [
            game.name,
            *((str(game.dealer.hand), str(qualifier)) if game.dealer else ("none", "")),
            *("; ".join(raises), "; ".join(pays)),
            *(given[name] if name in given else float(getattr(wager, name)) for name in _FIGURES),
            *wager.expected_return.as_integer_ratio(),
            *(f"double-holdem {version('double-holdem')}", rules_hash(game)),
        ]
    )


def result_cells(text: str) -> dict[str, str]:
    return dict(zip(_RESULTS, _cells(text), strict=True))


def checked_return(key: RowKey, text: str) -> Fraction | None:
    """A row's exact return, or None if its figures are not as a sweep wrote them."""
    cells, absent = result_cells(text), () if key.side_bet == _MAIN_GAME else _MAIN_ONLY
    try:
        exact = Fraction(int(cells["return_numerator"]), int(cells["return_denominator"]))
        figures = {name: float(cells[name]) for name in _FIGURES if name not in absent}
        edge, risked = float(-exact), figures["element_of_risk"] * figures["average_wager"]
    except (ValueError, ArithmeticError):
        return None
    agree = figures["house_edge"] == edge and isclose(risked, edge)
    return exact if agree and all(map(isfinite, figures.values())) else None


def sweep_csv(rows: Mapping[RowKey, str]) -> bytes:
    plain = all(key.side_bet == _MAIN_GAME for key in rows)
    lines = (f"{1 if plain else f'2,{key.side_bet}'},{text}\r\n" for key, text in rows.items())
    return write_csv([_COLUMNS[1 if plain else 2]]) + "".join(lines).encode()


def add_rows(path: Path, rows: Mapping[RowKey, str]) -> None:
    """Put them after the file's other rows, which another sweep may be adding to as well."""
    from filelock import SoftFileLock  # which leaves no file behind

    lock = path.resolve().with_name(f".{path.resolve().name}.lock")
    with explaining(path), SoftFileLock(lock, timeout=60):
        others = {key: text for key, text in read_sweep(path) if key not in rows}
        write_atomic(path, sweep_csv({**others, **rows}))


def read_sweep(path: Path) -> Iterator[tuple[RowKey, str]]:
    """A last row that was cut short is left out, to be solved again."""
    try:
        text = read_text(path, MAX_FILE_BYTES) if path.is_file() else ""
    except MalformedError:
        raise NotReplacedError(path, "is not a sweep") from None
    if not text.strip():
        return
    heading, *lines = text.rstrip("\n").split("\n")
    formats = {line.partition(",")[0] for line in lines} if heading.startswith('"format",') else ()
    if newer := [f for f in formats if re.fullmatch("[0-9]{1,9}", f) and int(f) > FORMAT]:
        raise InputError(
            f"{path}: sweep format {newer[0]} is newer than this program, which reads formats 1 "
            f"to {FORMAT}; upgrade it"
        )
    if heading not in map(_line, _COLUMNS.values()):
        raise NotReplacedError(path, "is not a sweep, or a spreadsheet saved it")
    start = "1,()" if heading == _line(_COLUMNS[1]) else '2,("(?:[^"]|"")*+"),'
    for number, line in enumerate(lines, 2):
        found = re.fullmatch(rf'{start}(.*,"([0-9a-f]{{64}})")', line)
        if found and len(_cells(found[2])) == len(_RESULTS):
            yield RowKey(found[3], found[1] or _MAIN_GAME), found[2]
        elif number > len(lines) and not text.endswith("\n") and re.match("[12](,|$)", line):
            return
        elif line:
            cause = (
                f"cannot be resumed: row {number} is damaged (delete it, and it is solved again)"
            )
            raise NotReplacedError(path, cause)


def _line(cells: Sequence[object]) -> str:
    return write_csv([cells]).decode("utf-8-sig").removesuffix("\r\n")


def _cells(line: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]]))
