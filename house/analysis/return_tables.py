"""Return tables: counted deals, settled, and the figures that follow from any of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from house.cards import Category
from house.game.betting import Moves, folded, raised
from house.game.lines import HandLine
from house.game.model import Game
from house.game.ranking import ACE, THREE_CARD, Ranking
from house.game.settlement import Result, Showdown, settle
from house.game.words.bets import moves_in_words, total_in_words
from house.game.words.phrases import hand_name

MOST_WAYS_LISTED = 8
"""A return table for reading lists up to so many ways to bet, and beyond that goes by totals."""

_BELOW = "below "
_KINDS = {hand_name(kind, THREE_CARD) for kind in Category} | set(map(str, Category))


class Counted(NamedTuple):
    """The finest row: deals with the same moves and the same showdown (None after a fold)."""

    moves: Moves
    showdown: Showdown | None
    deals: int


@dataclass(frozen=True)
class Outcome:
    """One row of a return table. `net` is in antes, or for a side bet in its own stakes."""

    action: str
    result: str
    hand: str
    count: int
    net: Fraction
    probability: Fraction
    rows: tuple[Counted, ...] = field(default=(), compare=False, repr=False)
    """In the main game, the counted deals that make up this row."""
    line: int | None = field(default=None, compare=False, repr=False)
    """For a side bet, the place in its table of the line that pays."""

    @property
    def share(self) -> Fraction:
        """What this row adds to the expected return."""
        return self.net * self.probability


@dataclass(frozen=True)
class ReturnTable:
    deals: int
    """How many equally likely deals were counted."""
    outcomes: tuple[Outcome, ...]
    """The rows of the return table."""

    @cached_property
    def distribution(self) -> dict[Fraction, int]:
        """The number of deals with each net."""
        nets: Counter[Fraction] = Counter()
        for outcome in self.outcomes:
            nets[outcome.net] += outcome.count
        return dict(sorted(nets.items()))

    @cached_property
    def expected_return(self) -> Fraction:
        """The player's mean net for each unit staked at the start."""
        return moment(self.distribution, 1)

    @property
    def house_edge(self) -> float:
        """Negative when the wager favours the player."""
        return float(-self.expected_return)

    @property
    def standard_deviation(self) -> float:
        """How far one round's net swings, in the same units."""
        return sqrt(moment(self.distribution, 2) - self.expected_return**2)

    @property
    def win_rate(self) -> Fraction:
        """How often the player ends a round ahead."""
        return self._rate(count for net, count in self.distribution.items() if net > 0)

    @property
    def push_rate(self) -> Fraction:
        """How often the player ends a round level."""
        return self._rate([self.distribution.get(Fraction(0), 0)])

    @property
    def loss_rate(self) -> Fraction:
        """How often the player ends a round behind."""
        return 1 - self.win_rate - self.push_rate

    @property
    def largest_payout(self) -> Fraction:
        """The largest net that occurs."""
        return max(self.distribution)

    def _rate(self, counts: Iterable[int]) -> Fraction:
        return Fraction(sum(counts), self.deals)


def percent(share: Fraction | float, places: int = 4) -> str:
    return f"{float(share):z.{places}%}"


def result_of(net: Fraction) -> str:
    """For a wager that is paid by its table alone."""
    return "win" if net > 0 else "loss" if net else "push"


def moment(distribution: dict[Fraction, int], power: int) -> Fraction:
    total = sum((net**power * count for net, count in distribution.items()), Fraction(0))
    return total / sum(distribution.values())


def settle_rows(
    game: Game, rows: Sequence[Counted], deals: int, *, by_total: bool = False
) -> tuple[Outcome, ...]:
    """One outcome for each action, result and hand. A paytable may split a category.

    With `by_total`, an action is all the ways to bet that raise the same total, which net alike.
    """

    def action_of(row: Counted) -> str:
        if by_total:
            return total_in_words(raised(row.moves), folded(row.moves))
        return moves_in_words(game, row.moves)

    if by_total:
        rows = sorted(rows, key=lambda row: (folded(row.moves), -raised(row.moves)))
    tables = (table for key, table in game.tables().items() if not key.is_side_bet)
    named = {line for table in tables for line, _ in table if isinstance(line, HandLine)}
    hands = {line: _hand(line, named, game.ranking) for line in game.lines}
    merged: dict[tuple[str, str, str, Fraction], list[Counted]] = defaultdict(list)
    for _, same in groupby(rows, key=action_of if by_total else attrgetter("moves")):
        group = list(same)
        action = action_of(group[0])
        settled = [(row, settle(game, row.moves, row.showdown).net) for row in group]
        hands_matter = _hands_matter_unqualified(settled)
        for row, net in sorted(
            settled, key=lambda item: _order(game, item[0].showdown, hands_matter)
        ):
            result = _result(row.showdown, hands_matter)
            if row.showdown and not game.dealer:
                result = result_of(net)
            hand = hands[row.showdown.hand] if row.showdown else "any hand"
            merged[action, result, hand, net].append(row)
    return tuple(
        Outcome(action, result, hand, count, net, Fraction(count, deals), tuple(parts))
        for (action, result, hand, net), parts in merged.items()
        for count in [sum(part.deals for part in parts)]
    )


def goes_by_total(outcomes: Sequence[Outcome]) -> bool:
    """Whether a main game has too many ways to bet for `brief` to list them."""
    return len({row.action for row in outcomes}) > MOST_WAYS_LISTED


def brief(game: Game, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """For reading: neighbouring hands with the same action, result and net share a row."""
    if goes_by_total(outcomes):
        counted = [part for row in outcomes for part in row.rows]
        outcomes = settle_rows(game, counted, sum(row.deals for row in counted), by_total=True)
    rows = []
    for _, same_result in groupby(outcomes, key=lambda row: result_heading(game, row)):
        runs = [list(run) for _, run in groupby(same_result, key=_may_share)]
        if len(runs) > 1 and _takes_in(runs[-2][0], runs[-1][0]):
            runs[-2:] = [runs[-2] + runs[-1]]
        for run in runs:
            best, worst = run[0].hand, run[-1].hand
            below = f"{best} or less" if run is runs[-1] else f"{worst} to {best}"
            hand = best if len(run) == 1 else "any hand" if len(runs) == 1 else below
            if best.startswith(_BELOW):
                hand = best
            count, chance = sum(row.count for row in run), Fraction(sum(r.probability for r in run))
            parts = tuple(part for row in run for part in row.rows)
            rows.append(replace(run[0], hand=hand, count=count, probability=chance, rows=parts))
    return rows


def result_heading(game: Game, row: Outcome) -> str:
    """What a main game's row is listed under: "Bet 2 on the flop: win". With no dealer the hand
    says it all."""
    return f"{row.action}: {row.result}" if game.dealer and row.result != "fold" else row.action


def _takes_in(row: Outcome, lower: Outcome) -> bool:
    """Whether a row such as "below pair of sixes" also says all that the lower row does."""
    return row.hand.startswith(_BELOW) and lower.hand in _KINDS and row.net == lower.net


def _may_share(row: Outcome) -> tuple[Fraction, str | None]:
    """Part of a category is already a range of hands, and keeps its own row."""
    return row.net, None if row.hand in _KINDS else row.hand


def _hands_matter_unqualified(settled: Sequence[tuple[Counted, Fraction]]) -> bool:
    nets = {(r.showdown.hand, net) for r, net in settled if r.showdown and not r.showdown.qualified}
    return len(nets) > len(dict(nets))


def _order(game: Game, showdown: Showdown | None, hands_matter: bool) -> tuple[int, ...]:
    if showdown is None:
        return ()
    result = list(Result).index(showdown.result) if showdown.qualified or hands_matter else 0
    return not showdown.qualified, result, -game.lines.index(showdown.hand)


def _result(showdown: Showdown | None, hands_matter: bool) -> str:
    if showdown is None:
        return "fold"
    if showdown.qualified:
        return str(showdown.result)
    return f"{showdown.result}, dealer not qualified" if hands_matter else "dealer not qualified"


def _hand(hand: HandLine, named: set[HandLine], ranking: Ranking) -> str:
    kind = hand.category
    if ranking == THREE_CARD and kind is Category.ROYAL_FLUSH and hand not in named:
        kind = Category.STRAIGHT_FLUSH  # a mini royal is told apart only where it is paid
    whole = HandLine.of_category(kind)
    splits = sorted(line for line in named if line.category is kind and line != whole)
    if not splits:
        return hand_name(whole, ranking)
    reached = [line for line in splits if line <= hand]
    if not reached:
        below = f"{_BELOW}{splits[0]}"
        return below if kind <= Category.PAIR else f"{whole} {below}"
    is_top = reached[-1].ranks == (ACE,)
    return str(reached[-1]) + ("" if is_top else " and up")
