"""A table's maximum payout in money. The larger the ante, the more it takes from the player."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice
from typing import Any

from house.analysis.analyzer import analyze, reprice
from house.analysis.results import Analysis, fraction_text
from house.analysis.solver.kept import keeping_showdowns
from house.analysis.solver.work import Progress, Work
from house.errors import IllegalError, InputError
from house.game.amounts import format_amount
from house.game.files.writing import game_to_dict
from house.game.model import Game
from house.text.numbers import parse_money

MAX_ANTES = 12

MoneyLike = str | int | float | Fraction


@dataclass(frozen=True)
class CappedAnte:
    """The main game at one ante, under the cap. `touched` says whether it ever cuts a win."""

    ante: Fraction
    analysis: Analysis
    touched: bool


@dataclass(frozen=True)
class PayoutCap:
    """What a maximum payout does to a game. It limits one round's net win from the wagers that
    it `covers`, taken together; the side bets that it `leaves` are paid in full."""

    max_payout: Fraction
    largest_untouched_ante: Fraction
    """In whole cents. Best play never wins more than the cap with this ante."""
    covers: tuple[str, ...]
    leaves: tuple[str, ...]
    rows: tuple[CappedAnte, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "max_payout": fraction_text(self.max_payout),
            "largest_untouched_ante": fraction_text(self.largest_untouched_ante),
            "covers": list(self.covers),
            "leaves": list(self.leaves),
            "antes": [
                {
                    "ante": fraction_text(row.ante),
                    "touched": row.touched,
                    "strategy_held": row.analysis.strategy_held,
                    "expected_return": fraction_text(row.analysis.expected_return),
                    "house_edge": row.analysis.house_edge,
                }
                for row in self.rows
            ],
        }


def analyze_cap(
    analysis: Analysis,
    max_payout: MoneyLike,
    antes: Iterable[MoneyLike] | None = None,
    *,
    solve: bool = True,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> PayoutCap:
    """The house edge at each ante when no round may win more than `max_payout` in money.

    By default the antes are the usual sizes around the first that the cap touches. Each of those
    that it touches is solved afresh; `solve=False` holds the strategy and gives upper bounds.
    """
    cap, sizes = read_cap(max_payout, antes)
    game, work = analysis.game, Work.of(threads, cache, progress)
    if analysis.largest_payout <= 0:
        raise IllegalError(f"a round of {game.name} never wins, so a maximum payout does nothing")
    untouched = Fraction(cap * 100 // analysis.largest_payout, 100)

    def at(ante: Fraction, work: Work) -> CappedAnte:
        if ante * analysis.largest_payout <= cap:
            return CappedAnte(ante, analysis, touched=False)
        capped = _capped(game, cap, ante)
        solved = reprice(analysis, capped, options=False)
        if solve:
            solved = work.run(analyze, capped, sees=analysis.sees, options=False)
        return CappedAnte(ante, solved, touched=True)

    with keeping_showdowns():
        rows = tuple(at(ante, part) for ante, part in work.split(sizes or _usual_antes(untouched)))
    return PayoutCap(
        max_payout=cap,
        largest_untouched_ante=untouched,
        covers=(*game.wagers, "raises") if game.raises.decisions else tuple(game.wagers),
        leaves=tuple(bet.name for bet in game.side_bets),
        rows=rows,
    )


def read_cap(
    max_payout: MoneyLike, antes: Iterable[MoneyLike] | None = None
) -> tuple[Fraction, list[Fraction]]:
    """The cap and the antes as checked amounts, so that a slip need not wait for a solve."""
    cap, sizes = parse_money(max_payout), sorted(set(map(parse_money, antes or ())))
    if not all([cap, *sizes]):
        raise IllegalError("a maximum payout and its antes must be above 0")
    if len(sizes) > MAX_ANTES:
        raise IllegalError(f"give up to {MAX_ANTES} antes; each needs a solve")
    return cap, sizes


def _usual_antes(untouched: Fraction) -> list[Fraction]:
    """The largest usual size that is not touched, and the next four."""
    sizes = (Fraction(size * 10**power) for power in count(1) for size in (1, Fraction(5, 2), 5))
    ladder = [Fraction(1), Fraction(2), Fraction(5), *islice(sizes, 100)]
    first = sum(size <= untouched for size in ladder)
    return ladder[max(first - 1, 0) : first + 4]


def _capped(game: Game, cap: Fraction, ante: Fraction) -> Game:
    try:
        return Game.from_dict(game_to_dict(game) | {"max_payout": cap / ante, "side_bets": []})
    except InputError:
        raise IllegalError(
            f"a maximum payout of {format_amount(cap)} is too fine a fraction of an ante of "
            f"{format_amount(ante)} to count; give a rounder ante"
        ) from None
