"""A sweep's CSV file, which is also the record that a later run resumes from.

Format 2 adds a column for side bets, and format 3 those for any varied key and for a brief. A file
is written in the oldest format that has a column for all that its rows say.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from importlib.metadata import version
from math import isclose, isfinite
from pathlib import Path
from typing import NamedTuple

from house.analysis.results import Analysis
from house.analysis.side_bets import SideBetAnalysis
from house.design.sweep_figures import Reading
from house.errors import InputError, MalformedError
from house.game import Game, rules_hash
from house.game.amounts import format_amount, format_share
from house.game.words import paytable_in_words, qualifier_in_words
from house.storage.atomic import explaining, write_atomic
from house.storage.outputs import NotReplacedError
from house.text.reading import read_text
from house.text.sheets import write_csv

FORMAT = 3
MAX_FILE_BYTES = 2**28
IN_WORDS = re.compile(r"dealer\.(hand|qualifies)|raises\.\w+\.bet")
"""The keys, besides pays, whose values the columns of format 1 show."""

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
_OF_A_BRIEF = ("card_cost", "seen_edge", "sharing_edge", "sharing_error", "brief", "record")
_COLUMNS = {
    1: _RESULTS,
    2: ("side_bet", *_RESULTS),
    3: ("side_bet", "varied", "verdict", "misses", *_RESULTS, *_OF_A_BRIEF, "asked", "check"),
}
_EMPTY = '""'
_CELL = r'"(?:[^"]|"")*+"|[^,"]*+'
_HASH = re.compile('"[0-9a-f]{64}"')

Row = dict[str, str]
"""Each cell as it is written, with its quotes, by its column. An empty one may be missing."""


class RowKey(NamedTuple):
    """What a row is about, in its cells as they are written."""

    asked: str
    """The rules hash, or with a brief a hash of that and the rules before tuning."""
    side_bet: str

    @classmethod
    def of(cls, row: Row) -> "RowKey":
        return cls(row.get("asked") or row["rules_hash"], row.get("side_bet", _EMPTY))


def written(**cells: object) -> Row:
    return {name: _line(cell) for name, cell in cells.items() if name in _RESULTS or cell != ""}


def digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def sealed(row: Row) -> Row:
    """With a `check` of its other cells, by which an edit is noticed."""
    return row | written(check=digest(*(row.get(name, _EMPTY) for name in _COLUMNS[3][:-1])))


def result_row(game: Game, wager: Analysis | SideBetAnalysis) -> Row:
    """The cells that every format has."""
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
    cells = [
        game.name,
        *((str(game.dealer.hand), str(qualifier)) if game.dealer else ("none", "")),
        *("; ".join(raises), "; ".join(pays)),
        *(given[name] if name in given else float(getattr(wager, name)) for name in _FIGURES),
        *wager.expected_return.as_integer_ratio(),
        *(f"double-holdem {version('double-holdem')}", rules_hash(game)),
    ]
    return written(**dict(zip(_RESULTS, cells, strict=True)))


def texts(row: Row) -> dict[str, str]:
    """The cells as a spreadsheet would show them."""
    shown = (name for name in _COLUMNS[FORMAT] if name in row)
    return {
        name: row[name].removeprefix('"').removesuffix('"').replace('""', '"') for name in shown
    }


def main_figures(row: Row) -> dict[str, Reading]:
    """Those of its cells, and those that follow from them."""
    found = {name: float(row[name]) for name in _FIGURES if row[name] != _EMPTY}
    found["rtp_per_ante"] = 1 - found["house_edge"]
    found["rtp_per_wager"] = 1 - found["element_of_risk"]
    found["loss_rate"] = 1 - found["win_rate"] - found["push_rate"]
    return {name: Reading(value) for name, value in found.items()}


def checked_return(row: Row) -> Fraction | None:
    """A row's exact return, or None if its figures are not as a sweep wrote them."""
    if "asked" in row and sealed(row) != row:
        return None
    absent = _MAIN_ONLY if "side_bet" in row else ()
    try:
        exact = Fraction(int(row["return_numerator"]), int(row["return_denominator"]))
        figures = {name: float(row[name]) for name in _FIGURES if name not in absent}
        edge, risked = float(-exact), figures["element_of_risk"] * figures["average_wager"]
    except (ValueError, ArithmeticError):
        return None
    agree = figures["house_edge"] == edge and isclose(risked, edge)
    agree = agree and all(row[name] == _EMPTY for name in absent)
    return exact if agree and all(map(isfinite, figures.values())) else None


def sweep_csv(rows: Mapping[RowKey, Row]) -> bytes:
    used = {name for row in rows.values() for name in row}
    least, columns = next((n, names) for n, names in _COLUMNS.items() if used <= set(names))
    lines = (
        f"{least},{','.join(row.get(name, _EMPTY) for name in columns)}\r\n"
        for row in rows.values()
    )
    return write_csv([("format", *columns)]) + "".join(lines).encode()


def add_rows(path: Path, rows: Mapping[RowKey, Row]) -> None:
    """Put them after the file's other rows, which another sweep may be adding to as well."""
    from filelock import SoftFileLock  # which leaves no file behind

    lock = path.resolve().with_name(f".{path.resolve().name}.lock")
    with explaining(path), SoftFileLock(lock, timeout=60):
        others = {key: row for row in read_sweep(path) if (key := RowKey.of(row)) not in rows}
        write_atomic(path, sweep_csv({**others, **rows}))


def read_sweep(path: Path) -> Iterator[Row]:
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
    known = {_line("format", *names): number for number, names in _COLUMNS.items()}
    if heading not in known:
        raise NotReplacedError(path, "is not a sweep, or a spreadsheet saved it")
    columns = _COLUMNS[known[heading]]
    shape = re.compile(f"{known[heading]}" + f",({_CELL})" * len(columns))
    for number, line in enumerate(lines, 2):
        found = shape.fullmatch(line)
        row = dict(zip(columns, found.groups(), strict=True)) if found else {}
        if _HASH.fullmatch(row.get("rules_hash", "")) and line.endswith('"'):
            yield {name: cell for name, cell in row.items() if name in _RESULTS or cell != _EMPTY}
        elif number > len(lines) and not text.endswith("\n") and re.match("[123](,|$)", line):
            return
        elif line:
            cause = (
                f"cannot be resumed: row {number} is damaged (delete it, and it is solved again)"
            )
            raise NotReplacedError(path, cause)


def _line(*cells: object) -> str:
    return write_csv([cells]).decode("utf-8-sig").removesuffix("\r\n")
