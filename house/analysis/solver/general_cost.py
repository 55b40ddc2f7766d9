"""What the general solver will take, from the sizes of a deal alone, and what is beyond it."""

from math import ceil, comb, factorial, perm

from house._core.general import DealerWay
from house.analysis.solver.general_problem import Problem
from house.analysis.solver.interface import SolveCost, TooLargeError
from house.analysis.solver.plan import Plan

MOST_CPU_SECONDS = 1800
"""The same on every machine, so that a game which one accepts is not refused by another."""

_MOST_SECONDS_TO_SHARE = 0.3  # for one deal; 6,000 of them come to the limit above

# As in csrc/general/starts.cpp and showdowns.hpp.
_BATCH_BYTES, _BATCH_HOLDINGS, _STANDING_BYTES = 2**29, 2**19, 12

# Nanoseconds, measured on a 2.6 GHz Xeon.
_START, _BOARD, _SUM = 80, 35, 1.5
_LISTED, _SUBSET = 55, 1.2
_DEALT, _SHARED_DEAL = 20, 20_000

_PATTERN_TABLES = 100_000_000  # bytes, at most


class Sizes:
    """How many of each thing a solve goes through."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        seen = problem.dealer_seen + len(problem.board_seen)
        self.deck = problem.ranks.bit_count() * problem.suits
        self.live = self.deck - seen
        self.fresh = problem.board_cards - len(problem.board_seen)
        self.hidden = problem.dealer_cards - problem.dealer_seen
        self.lanes = 3 if problem.has_v else 1
        self.dealer_holdings = 1 if problem.dealer_way is DealerWay.ALL else 3

        renamings = factorial(problem.suits)
        ways_to_see = perm(self.deck, seen)
        if not problem.dealer_has_point:
            ways_to_see //= factorial(problem.dealer_seen)
        self.glimpses = max(ways_to_see / renamings, min(ways_to_see, problem.ranks.bit_count()))
        # Sets that some renaming leaves alone make more patterns than a plain division gives:
        # three times as many with two cards, and the excess halves with each further card.
        excess = 2.0 ** (3 - seen - problem.hole_cards)
        self.starts = (1 + excess) * ways_to_see * comb(self.live, problem.hole_cards) / renamings
        self.boards = comb(self.live, self.fresh)
        self.showdowns = self.starts * comb(self.live - problem.hole_cards, self.fresh)
        dealer_hands = comb(self.live - self.fresh, self.hidden)
        self.dealer_patterns = 1.3 * ways_to_see * self.boards * dealer_hands / renamings

    def rows(self) -> list[tuple[int, int, int]]:
        """For each stage: its boards, and its nodes and the next stage's, lane by lane."""
        problem = self.problem
        counts = [len(stage.nodes) for stage in problem.stages] + [len(problem.payoffs)]
        widths = [
            count * (self.lanes if stage > problem.point_stage else 1)
            for stage, count in enumerate(counts)
        ]
        rows = []
        for number, stage in enumerate(problem.stages):
            fresh = stage.face_up - sum(out <= stage.face_up for out in problem.board_seen)
            rows.append((comb(self.live, fresh), widths[number], widths[number + 1]))
        return rows


def solve_cost(problem: Problem, threads: int, keep_strategy: bool) -> SolveCost:
    sizes = Sizes(problem)
    rows = sizes.rows()
    sums = rows[-1][2] * (sizes.fresh + 3)
    choices = sum(boards * width for boards, width, _ in rows)
    nanoseconds = sizes.starts * (_START + _BOARD * choices)
    nanoseconds += sizes.showdowns * (_BOARD * sizes.lanes + _SUM * sums)

    each_thread = sum(8 * boards * ahead for boards, _, ahead in rows) + choices
    each_thread += 8 * comb(sizes.live, max(sizes.fresh - 1, 0)) * rows[-1][2]
    each_thread += 3 * sizes.boards * sizes.lanes
    memory = _PATTERN_TABLES + 40 * sizes.boards + threads * each_thread
    if problem.dealer_cards:
        sweeping, sweep_memory = _sweep_cost(sizes, threads)
        nanoseconds, memory = nanoseconds + sweeping, memory + sweep_memory
    if keep_strategy:
        memory += ceil(sizes.starts * choices)
    return SolveCost(nanoseconds / 1e9, memory)


def _sweep_cost(sizes: Sizes, threads: int) -> tuple[float, int]:
    """Nanoseconds and bytes."""
    problem = sizes.problem
    sweeps, holdings = 1 + len(problem.calls), sizes.starts / sizes.glimpses
    each = sizes.boards * sizes.lanes * sweeps * _STANDING_BYTES
    batch = min(max(_BATCH_BYTES // each, 1), _BATCH_HOLDINGS, ceil(holdings))

    def listed(cards: int, looks: int) -> float:
        subsets = sum(comb(cards, n) for n in range(min(sizes.hidden, problem.hole_cards) + 1))
        return _LISTED + _SUBSET * looks * subsets

    dealer = listed(sizes.hidden, 1) * sizes.dealer_holdings
    nanoseconds = sizes.showdowns * sizes.lanes * listed(problem.hole_cards, 3)
    nanoseconds += ceil(holdings / batch) * sizes.dealer_patterns * dealer

    images = min(sizes.boards, factorial(problem.suits))
    entries = batch * images * sizes.lanes + sizes.dealer_patterns / sizes.glimpses / sizes.boards
    batches = 1 if sizes.fresh else min(threads, ceil(sizes.glimpses))
    sweepers = threads if sizes.fresh else batches
    return sweeps * nanoseconds, ceil(batches * batch * (each + 40) + sweepers * 32 * entries)


def seconds_to_share(plan: Plan, problem: Problem, seats: int) -> float:
    """The processor time of one deal whose seats share their cards. Refuses what is too long."""
    sizes = Sizes(problem)
    live = sizes.live - seats * problem.hole_cards
    each_board = seats * sizes.lanes * 2 * _BOARD
    if problem.dealer_cards:
        hands = comb(max(live - sizes.fresh, 0), sizes.hidden) * (1 + len(problem.calls))
        each_board += hands * _DEALT * sizes.dealer_holdings
    seconds = (_SHARED_DEAL + comb(max(live, 0), sizes.fresh) * each_board) / 1e9
    if seconds > _MOST_SECONDS_TO_SHARE:
        raise TooLargeError(
            f"{plan.game.name} has too many boards and dealer's hands to value shared cards: one "
            f"deal to {seats} seats would take about {seconds:,.1f} s, and a figure needs "
            "thousands; more seats, a shorter board or fewer dealer's cards make it quicker"
        )
    return seconds


def require_countable(plan: Plan, problem: Problem, cost: SolveCost) -> None:
    """Refuse a plan that would take too long."""
    if cost.cpu_seconds <= MOST_CPU_SECONDS:
        return
    if len(plan.sees) > plan.structure.shows:
        key, mend = "sees", "see fewer cards"
    elif problem.dealer_seen:
        key, mend = "dealer.shows", "show no card, shorten the board or deal fewer cards"
    else:
        key, mend = "board", "shorten the board, or deal the player or the dealer fewer cards"
    raise TooLargeError(
        f"{key}: {plan.game.name} is too large to count: it would take about "
        f"{cost.cpu_seconds / 60:,.0f} minutes of processor time, and the limit is "
        f"{MOST_CPU_SECONDS // 60}; {mend}"
    )


def require_sums_fit(plan: Plan, problem: Problem) -> None:
    """Refuse pays so large that the core's sums could overflow."""
    sizes = Sizes(problem)
    unseen = sizes.live - problem.hole_cards
    ways = perm(unseen, sizes.fresh) * comb(unseen - sizes.fresh, sizes.hidden)
    ways *= factorial(sizes.hidden) if problem.dealer_has_point else 1
    nets = [net for table in plan.payoffs for line in table.nets for row in line for net in row]
    nets += [one.fold_pay for s in problem.stages for node in s.nodes for one in node.options]
    most = min(2**62, 2**93 // plan.starts) // ways
    if max(map(abs, nets)) > most:
        raise TooLargeError(
            f"max_payout: {plan.game.name} can be counted exactly only with wins of up to "
            f"{most // plan.scale:,} antes; cap them, or use smaller or rounder pays"
        )
