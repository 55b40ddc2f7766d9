"""Every deal of a small deck, listed one by one. It shares no counting with the solver, and takes
its hand values from phevaluator."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import numpy as np
from phevaluator import evaluate_cards

from house.analysis.plan import SimplePlay
from house.cards import DECK
from house.game import Choice, Result, Showdown, Street, settle
from house.game.betting import folded, legal_choices, point_order
from house.game.lines import LINES, LOWEST_VALUES

SHOWDOWNS = [(qualified, result) for qualified in (False, True) for result in Result]


@cache
def pair_values(cards):
    """Boards, and the value of [board, card, card]."""
    boards = list(combinations(cards, 5))
    values = np.zeros((len(boards), 52, 52), np.int16)
    for row, board in enumerate(boards):
        for a, b in combinations(set(cards) - set(board), 2):
            values[row, a, b] = values[row, b, a] = 7463 - evaluate_cards(*board, a, b)
    return boards, values


def dealer_values(rule, cards, values):
    """The dealer's possible deals, and the value of [board, deal]."""
    if rule == "two-cards":
        deals = list(combinations(cards, 2))
        return deals, np.stack([values[:, a, b] for a, b in deals], axis=1)
    deals = list((combinations if rule == "best-two" else permutations)(cards, 3))
    columns = []
    for deal in deals:
        point = max(deal, key=lambda card: card // 4) if rule == "high-point" else deal[0]
        pairs = [p for p in combinations(deal, 2) if rule == "best-two" or point in p]
        columns.append(np.max([values[:, a, b] for a, b in pairs], axis=0))
    return deals, np.stack(columns, axis=1)


def masks(groups):
    return np.array([sum(1 << int(card) for card in group) for group in groups], np.int64)


class Enumeration:
    """Arrays run over [holding, flop, turn, river], cut short on the earlier streets."""

    def __init__(self, game, deck, qualifier):
        self.game = game
        cards = tuple(4 * rank + suit for rank in sorted(deck.ranks) for suit in range(deck.suits))
        boards, values = pair_values(cards)
        deals, dealer = dealer_values(game.dealer.hand, cards, values)
        board_masks, deal_masks = masks(boards), masks(deals)
        self.qualify_rate = Fraction(
            int((dealer >= qualifier)[board_masks[:, None] & deal_masks == 0].sum()),
            int((board_masks[:, None] & deal_masks == 0).sum()),
        )
        self.holdings = [
            point_order([DECK[card] for card in hole])
            for hole in combinations(cards, game.player.cards)
        ]
        lines, counts = [], []
        for hole in self.holdings:
            rows, columns = board_masks & masks([hole]) == 0, deal_masks & masks([hole]) == 0
            apart = board_masks[rows, None] & deal_masks[columns] == 0
            against = dealer[rows][:, columns][apart].reshape(rows.sum(), -1)
            mine = np.array(
                [
                    np.max([values[rows, point, other] for other in hole if other != point], axis=0)
                    for point in hole[: 1 if len(hole) == 2 else 3]
                ]
            )
            kind = 3 * (against >= qualifier) + 1 + np.sign(against - mine[..., None])
            counts.append(np.stack([(kind == k).sum(axis=-1) for k in range(6)], axis=-1))
            lines.append(np.searchsorted(LOWEST_VALUES, mine, "right") - 1)
        self.lines, self.counts = np.array(lines), np.array(counts)  # [holding, point, board]
        self.dealer_hands = against.shape[1]

        rest = range(len(cards) - game.player.cards)
        number = {board: n for n, board in enumerate(combinations(rest, 5))}
        self.board = np.array(
            [
                [
                    [number[tuple(sorted((*flop, t, r)))] for r in rest if r not in (*flop, t)]
                    for t in rest
                    if t not in flop
                ]
                for flop in combinations(rest, 3)
            ]
        )
        self.shape = (len(self.holdings), *self.board.shape)
        ranks = np.array([[card.rank for card in hole] for hole in self.holdings])
        self.is_highest = ranks == ranks[:, :1]

    def solve(self, habit=None):
        """The expected return, and the deals by (moves, showdown) with turn and river in order."""
        values, count = self._decide(Street.PREFLOP, (), 0, habit)
        table = Counter()
        if habit is None:
            count(np.ones(len(self.holdings), bool), table)
        deals = int(np.prod(self.shape)) * self.dealer_hands
        return Fraction(sum(map(int, values)), deals * self.game.scale), +table

    def _decide(self, street, moves, point, habit):
        example = self.holdings[0]
        options = []
        for choice in legal_choices(self.game, street, moves, example) or [Choice()]:
            made = (*moves, choice.move) if choice.move else moves
            if folded(made) and habit is SimplePlay.NEVER_FOLD:
                continue
            chosen = point if choice.point is None else example.index(choice.point)
            values, count = self._take(street, made, chosen, habit)
            if choice.point is not None and habit is SimplePlay.HIGHEST_POINT:
                values[~self.is_highest[:, chosen]] = np.iinfo(np.int64).min
            options.append((values, count))
        best, taken = options[0][0], np.zeros(options[0][0].shape, np.int8)
        for number, (values, _) in enumerate(options[1:], 1):
            taken[values > best] = number
            best = np.maximum(best, values)
        counters = [count for _, count in options]

        def count_all(reached, table):
            for number, count in enumerate(counters):
                if (here := reached & (taken == number)).any():
                    count(here, table)

        return best, count_all

    def _take(self, street, moves, point, habit):
        if folded(moves):
            each = int(np.prod(self.shape[street + 1 :])) * self.dealer_hands
            values = np.full(self.shape[: street + 1], self._net(moves, None) * each)
            return values, lambda here, table: table.update({(moves, None): int(here.sum()) * each})
        if street is not Street.RIVER:
            values, count = self._decide(Street(street + 1), moves, point, habit)
            return values.sum(axis=-1), lambda here, table: count(here[..., None], table)
        lines, counts = self.lines[:, point], self.counts[:, point]
        nets = np.array([[self._net(moves, Showdown(n, *s)) for s in SHOWDOWNS] for n in LINES])

        def count(here, table):
            times = np.array([np.bincount(self.board[h], minlength=lines.shape[1]) for h in here])
            for line in np.unique(lines):
                totals = times[lines == line] @ counts[lines == line]
                for showdown, total in zip(SHOWDOWNS, totals, strict=True):
                    table[moves, Showdown(LINES[line], *showdown)] += int(total)

        return (nets[lines] * counts).sum(axis=-1)[:, self.board], count

    def _net(self, moves, showdown):
        net = settle(self.game, moves, showdown).net * self.game.scale
        assert net.denominator == 1
        return int(net)
