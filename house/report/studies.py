"""What a report can say beyond one solve: a table's terms, and the work that takes longer."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from house.analysis.analyzer import analyze
from house.analysis.caps import MoneyLike, PayoutCap, analyze_cap
from house.analysis.comparison import Comparison, trace_changes
from house.analysis.earnings import ANTE, ROUNDS_PER_HOUR
from house.analysis.pricing import PricedStrategy, price_strategy
from house.analysis.protection.study import Protection, protect
from house.analysis.results import Analysis
from house.analysis.solver.work import Progress, Work
from house.design.rack_cards import make_card
from house.errors import IllegalError, InputError
from house.game.files.loading import GameLike, load_game
from house.game.model import Game
from house.game.strategy.files import Strategy
from house.game.strategy.shipped import StrategyLike, casual_models, load_strategy, shipped_card
from house.text.numbers import parse_money, parse_number

NEW_CARD = "new"
MAX_PACE = 1000


class TableTerms:
    """A table's limits in money, for its report. Each may be left out, or typed as in "$1,000".

    The win per hour is for `ante`, which is by default the smallest, or else 10.
    """

    def __init__(
        self,
        min_ante: MoneyLike | None = None,
        max_ante: MoneyLike | None = None,
        max_side_bet: MoneyLike | None = None,
        max_payout: MoneyLike | None = None,
        rounds_per_hour: MoneyLike | None = None,
        *,
        ante: MoneyLike | None = None,
    ) -> None:
        self.min_ante = _amount(min_ante, "the smallest ante")
        """The smallest ante."""
        self.max_ante = _amount(max_ante, "the largest ante")
        """The largest ante."""
        self.max_side_bet = _amount(max_side_bet, "the largest side bet")
        """The largest side bet, where its stake is not fixed."""
        self.max_payout = _amount(max_payout, "the maximum payout")
        """The most that one seat's main game wins in a round, net."""
        self.ante = _amount(ante, "the ante") or self.min_ante or ANTE
        """The ante for the win per hour and the hold."""
        typed = str(ante or min_ante)
        self.currency = next((one for one in typed if unicodedata.category(one) == "Sc"), "")
        """The sign that was typed with that ante, if any, for the sell sheet."""
        self.rounds_per_hour = _pace(rounds_per_hour)
        """The rounds dealt in an hour."""
        if self.min_ante and self.max_ante and self.min_ante > self.max_ante:
            raise IllegalError("the smallest ante is above the largest; change one of them")

    @property
    def antes(self) -> list[Fraction] | None:
        """The sizes at which to show the maximum payout: the usual ones within the limits."""
        if not self.max_ante:
            return None
        usual = (size * 10**power for power in range(12) for size in (1, Fraction(5, 2), 5))
        least = self.min_ante or 0
        between = [
            Fraction(size) for size in usual if least < size < self.max_ante and size % 1 == 0
        ]
        return [*filter(None, [self.min_ante]), *between[-4:], self.max_ante]


def _amount(typed: MoneyLike | None, what: str) -> Fraction | None:
    try:
        amount = None if typed is None else parse_money(typed)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    if amount == 0:
        raise IllegalError(f"{what} is 0; write an amount above 0, or leave it out")
    return amount


def _pace(typed: MoneyLike | None) -> Fraction:
    try:
        pace = ROUNDS_PER_HOUR if typed is None else parse_number(typed)
    except InputError as error:
        raise InputError(f"rounds an hour: {error}") from None
    if not 0 < pace <= MAX_PACE:
        raise IllegalError(f"rounds an hour must be above 0, and at most {MAX_PACE:,}")
    return pace


@dataclass(frozen=True)
class Studies:
    """The parts of a report that take further solves. It names any that were left out."""

    cap: PayoutCap | None = None
    """What the table's maximum payout does to the edge."""
    card: PricedStrategy | None = None
    """The strategy on the rack card."""
    casual: Sequence[PricedStrategy] | None = None
    """The models of casual play."""
    protection: Protection | None = None
    """What seen and shared cards are worth."""
    changes: Comparison | None = None
    """What changed since an earlier revision."""


def study_game(
    analysis: Analysis | GameLike,
    terms: TableTerms | None = None,
    *,
    strategy: StrategyLike | None = None,
    casual: bool = True,
    protection: bool = False,
    since: GameLike | None = None,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Studies:
    """Compute the parts of a report that take further solves, for `render_report`.

    The rack card gets `strategy`, or else a shipped card if one fits; "new" makes one.
    `casual` prices each model of casual play, and `protection` can take minutes.
    `since` is an earlier revision of the game, for the section of changes.
    """
    analysis = solved_game(analysis, threads=threads, cache=cache)
    game, terms, work = analysis.game, terms or TableTerms(), Work.of(threads, cache, progress)
    card = chosen_card(game, strategy)
    models = list(casual_models(game).values()) if casual else []
    shares = [  # of the progress bar, in plain solves
        len(models),
        4 if strategy == NEW_CARD else 1,
        4 if terms.max_payout else 0,
        60 if protection else 0,
        4 if since else 0,
    ]
    ends = [done / sum(shares) for done in accumulate(shares, initial=0)]
    on_models, on_card, on_cap, on_leaks, on_changes = (work.part(*one) for one in pairwise(ends))
    changes = None if since is None else trace_changes(load_game(since), game, on_changes)
    habits = [part.run(price_strategy, game, model) for model, part in on_models.split(models)]
    priced = on_card.run(price_strategy, game, card) if card else None
    if strategy == NEW_CARD:
        priced = on_card.run(make_card, game).priced
    cap = None
    if terms.max_payout:
        cap = on_cap.run(analyze_cap, analysis, terms.max_payout, terms.antes)
    leaks = on_leaks.run(protect, game) if protection else None
    return Studies(cap, priced, habits if casual else None, leaks, changes)


def solved_game(
    game: Analysis | GameLike, *, threads: int | None = None, cache: bool = True
) -> Analysis:
    return game if isinstance(game, Analysis) else analyze(game, threads=threads, cache=cache)


def chosen_card(game: Game, strategy: StrategyLike | None) -> Strategy | None:
    """The card to price, unless one is still to be made."""
    if strategy is None:
        return shipped_card(game)
    return None if strategy == NEW_CARD else load_strategy(game, strategy)
