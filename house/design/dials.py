"""What tuning may turn in a wager, and the round values that each may take."""

import math
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from house.design.pay_search import ROUND_PAYS
from house.errors import IllegalError, InputError
from house.game import Game, HandLine, TableKey
from house.game.amounts import LOSE, MAX_MONEY, MAX_PAY, Pay, Share, Sum, format_share
from house.game.files.editing import paid_alike, with_paytable, with_wager
from house.game.lines import Line, card_line
from house.game.paytable import AnyTable, PayLine
from house.ranges import Range
from house.text.toml import plain_word

_CONTRIBUTIONS = [Fraction(halves, 200) for halves in range(1, 201)]


class Contribution(NamedTuple):
    """A meter's share of each stake, named as a line of the table is."""

    meter: str

    @property
    def key(self) -> str:
        return f"contribution:{self.meter}"

    def __str__(self) -> str:
        return f"{self.meter} contribution"


@dataclass(frozen=True)
class Dial:
    """A line's pay or a meter's contribution, as it stands."""

    line: Line | Contribution
    value: Pay
    shown: str

    def to_dict(self) -> dict[str, str]:
        return {"key": self.line.key, "label": str(self.line), "shown": self.shown}


def table_to_tune(game: Game, key: TableKey) -> AnyTable:
    if key not in game.tables():
        raise InputError(f"{key} has no paytable to tune; give it one with the lines you want")
    return game.tables()[key]


def dials_of(game: Game, key: TableKey) -> list[Dial]:
    """The table's lines, then the contributions. Options share those, so they then stay put."""
    table = table_to_tune(game, key)
    lines = [Dial(line, pay, table.show(pay)) for line, pay in table]
    return lines if game.options(key) else lines + contribution_dials(game, key)


def contribution_dials(game: Game, key: TableKey) -> list[Dial]:
    meters = game.side_bet(key.slot).meters if key.is_side_bet else ()
    return [
        Dial(Contribution(meter.name), meter.contribution, format_share(meter.contribution))
        for meter in meters
    ]


def with_dials(game: Game, key: TableKey, values: Sequence[Pay]) -> Game:
    """The game with a value for each of `dials_of`."""
    table = game.tables()[key]
    lines = tuple(PayLine(line, pay) for (line, _), pay in zip(table, values, strict=False))
    game = with_paytable(game, key, replace(table, lines=lines))
    if shares := values[len(lines) :]:
        meters = zip(game.side_bet(key.slot).meters, shares, strict=True)
        game = with_wager(game, key, {"meters": [dict(m) | {"contribution": c} for m, c in meters]})
    return game


def find_dials(dials: Sequence[Dial], names: Iterable[object], key: TableKey) -> list[Dial]:
    found = []
    for name in names:
        if not (named := named_dials(dials, str(name).strip())):
            listed = "; ".join(str(dial.line) for dial in dials)
            raise InputError(f"{key} has no line for {str(name)[:40]} to lock; it has {listed}")
        found += named
    return list(dict.fromkeys(found))


def named_dials(dials: Sequence[Dial], name: str) -> list[Dial]:
    """By hand, cards or meter. "pays" is every line, and "contributions" every meter."""
    word, hand, cards = plain_word(name), HandLine.find(name), None
    with suppress(InputError):
        cards = Range.parse(name)
    meters = {dial: dial.line.meter for dial in dials if isinstance(dial.line, Contribution)}
    lines = {d: card_line(d.line) for d in dials if not isinstance(d.line, Contribution)}
    holes = {dial: line.hole for dial, line in lines.items() if line.hole and cards}
    readings = [  # the most exact first
        [dial for dial in dials if word in (plain_word(dial.line.key), plain_word(str(dial.line)))],
        [dial for dial, meter in meters.items() if word == plain_word(meter)],
        [dial for dial in lines if dial.line == hand],
        [dial for dial, hole in holes.items() if hole == cards],
        [dial for dial, hole in holes.items() if cards and cards.pairs <= hole.pairs][:1],
        [dial for dial, line in lines.items() if hand is not None and line.hand == hand],
        list(meters) if word in ("contribution", "contributions") else [],
        list(lines) if word in ("pays", "fixed_pays") else [],
    ]
    return next((named for named in readings if named), [])


class Choices(NamedTuple):
    """The values that each dial may take, and the places of the pays that keep their order."""

    values: list[list[Pay]]
    ranking: list[int]


def round_choices(game: Game, key: TableKey, locked: Collection[Dial]) -> Choices:
    """No better hand pays less. Lines that name cards keep the order of their present pays."""
    dials, table = dials_of(game, key), game.tables()[key]

    def net(pay: Pay) -> Fraction:
        return pay if isinstance(pay, Fraction) else game.side_bet(key.slot).net(pay)

    ranking = [
        place for place, (_, pay) in enumerate(table) if not isinstance(pay, Share) and pay != LOSE
    ]
    if table.listed:
        ranking.sort(key=lambda place: -net(dials[place].value))
    ranked = [dials[place] for place in ranking]
    for better, worse in pairwise(dial for dial in ranked if dial in locked):
        if net(better.value) < net(worse.value):
            raise IllegalError(
                f"{better.line} is locked at {better.shown}, below {worse.line} at {worse.shown}; "
                "unlock or change one of them"
            )
    values: list[list[Pay]] = [
        [*_CONTRIBUTIONS] if isinstance(d.line, Contribution) and d not in locked else [d.value]
        for d in dials
    ]
    for rank, (place, dial) in enumerate(zip(ranking, ranked, strict=True)):
        if dial in locked:
            continue
        most = min((net(d.value) for d in ranked[:rank] if d in locked), default=Fraction(MAX_PAY))
        # Never below even money, unless it is there already; rounded down to a half.
        floor = Fraction(math.floor(2 * min(net(dial.value), most, Fraction(1))), 2)
        least = max([floor, *(net(d.value) for d in ranked[rank:] if d in locked)])
        values[place] = [pay for pay in _ladder(game, key, dial.value) if least <= net(pay) <= most]
        if not values[place]:
            raise IllegalError(
                f"no round pay for {dial.line} fits between the locked lines; lock it too"
            )
    return Choices(values, ranking)


def _ladder(game: Game, key: TableKey, like: Pay) -> list[Pay]:
    """Pays that are round as they are printed: "to 1", "for 1" or as so many stakes."""
    if isinstance(like, Sum):
        sums = (pay * (game.side_bet(key.slot).stake or 1) for pay in ROUND_PAYS)
        return [Sum(s, like.sign) for s in sums if 0 < s <= MAX_MONEY and not 100 % s.denominator]
    raised = (
        sum(d.bet[-1] for d in game.raises.decisions.values())
        if TableKey("raises") in paid_alike(game, key)
        else 1
    )
    pays = (pay - game.tables()[key].for_one for pay in ROUND_PAYS)
    return [pay for pay in pays if 0 <= pay * raised <= MAX_PAY]
