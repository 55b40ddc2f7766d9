"""Every deal of a small deck, listed one by one. It shares no counting with the solver, and takes
its hand values from phevaluator."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import numpy as np
from phevaluator import evaluate_cards

from house._core import solve as core
from house.analysis.solver.plan import Seen, SimplePlay
from house.game import Choice, Result, Showdown, Street, settle
from house.game.betting import Move, MoveKind, folded, legal_moves, needed_for, point_order, raised

SHOWDOWNS = [(qualified, result) for qualified in (False, True) for result in Result]
NEVER = np.iinfo(np.int64).min


@cache
def value_of(*cards):
    return 7463 - evaluate_cards(*map(int, cards))


@cache
def pair_values(cards):
    """Boards, and the value of [board, card, card]."""
    boards = list(combinations(map(int, cards), 5))
    values = np.zeros((len(boards), 52, 52), np.int16)
    for row, board in enumerate(boards):
        for a, b in combinations(set(map(int, cards)) - set(board), 2):
            values[row, a, b] = values[row, b, a] = 7463 - evaluate_cards(*board, a, b)
    return boards, values


def dealer_values(rule, cards, values, shown):
    """The dealer's possible deals, and the value of [board, deal]."""
    size = 2 if rule == "two-cards" else 3
    # Where the dealer's order does not matter, only a card that is shown has a place of its own.
    in_order = slice(0) if "point" in rule else slice(shown, None)
    deals = [d for d in permutations(cards, size) if list(d[in_order]) == sorted(d[in_order])]
    columns = []
    for deal in deals:
        point = max(deal, key=lambda card: card // 4) if rule == "high-point" else deal[0]
        pairs = [p for p in combinations(deal, 2) if rule == "best-two" or point in p]
        columns.append(np.max([values[:, a, b] for a, b in pairs], axis=0))
    return deals, np.stack(columns, axis=1)


def masks(groups):
    return np.array([sum(1 << int(card) for card in group) for group in groups], np.int64)


def number_of(digits, base):
    return sum(digit * base**place for place, digit in enumerate(digits))


def runs(cards, sees):
    """[seen cards, flop, turn, river] -> one number for the dealer's seen cards, and the board."""
    found = []
    for seen in permutations(cards, len(sees)):
        known = dict(zip(sees, seen, strict=True))
        dealer = number_of(seen[: sees.count(Seen.DEALER)], len(cards))
        flop, turn, river = ([known[s]] if s in known else [] for s in ("flop", "turn", "river"))
        rest = [card for card in cards if card not in seen]
        found.append(
            [
                [
                    [
                        [dealer, *flop, *fresh, t, r]
                        for r in river or [r for r in rest if r not in (*fresh, t)]
                    ]
                    for t in turn or [t for t in rest if t not in fresh]
                ]
                for fresh in combinations(rest, 3 - len(flop))
            ]
        )
    return np.array(found)


class Enumeration:
    """Arrays run over [start, flop, turn, river], cut short on the earlier streets. A start is a
    holding with the cards that are seen."""

    def __init__(self, game, deck, qualifier, sees=()):
        self.game, self.cards, self.qualifier = game, deck.cards, qualifier
        self.shown = sees.count(Seen.DEALER)
        self.boards, self.values = pair_values(self.cards)
        self.deals, self.dealer = dealer_values(
            game.dealer.hand, self.cards, self.values, self.shown
        )
        self.holdings = list(map(point_order, combinations(self.cards, game.player.cards)))

        # Cards are numbered among those that a holding leaves, so one listing serves for all.
        self.left = left = len(self.cards) - game.player.cards
        self.runs = runs(range(left), sees)
        number = np.zeros(1 << left, int)
        number[masks(combinations(range(left), 5))] = range(len(list(combinations(range(left), 5))))
        self.showdown = (
            self.runs[..., 0] * (number.max() + 1) + number[(1 << self.runs[..., 1:]).sum(-1)]
        )
        self.shape = (len(self.holdings) * len(self.runs), *self.showdown.shape[1:])
        ranks = np.array([[card.rank for card in hole] for hole in self.holdings])
        self.is_highest = np.repeat(ranks == ranks[:, :1], len(self.runs), axis=0)
        self.dealer_hands = int(
            self._showdowns(game.dealer.calls_against(self._least()))[1].sum(-1).max()
        )

    def _least(self):
        sizes = [size for one in self.game.raises.decisions.values() for size in one.bet]
        return min(sizes, default=0)

    @property
    def qualify_rate(self):
        apart = masks(self.boards)[:, None] & masks(self.deals) == 0
        qualified = self._qualified(self.game.dealer.calls_against(self._least()))
        return Fraction(int(qualified[apart].sum()), int(apart.sum()))

    def _qualified(self, calls):
        if calls is None:
            return self.dealer >= self.qualifier
        return np.broadcast_to([calls.holds(deal) for deal in self.deals], self.dealer.shape)

    @cache  # noqa: B019
    def _showdowns(self, calls):
        """Hand lines and counts, by [holding, point, the dealer's seen card and the board]."""
        board_masks, deal_masks = masks(self.boards), masks(self.deals)
        qualified, dealt = self._qualified(calls), np.array(self.deals)
        lines, counts = [], []
        for hole in self.holdings:
            rows, columns = board_masks & masks([hole]) == 0, deal_masks & masks([hole]) == 0
            apart = board_masks[rows, None] & deal_masks[columns] == 0
            places = np.searchsorted(self._rest(hole), dealt[:, : self.shown])
            seen = number_of(places.T, self.left)
            against, qualifies, up = (
                table[rows][:, columns][apart].reshape(rows.sum(), -1)
                for table in (self.dealer, qualified, np.broadcast_to(seen, qualified.shape))
            )
            mine = np.array(
                [
                    np.max([self.values[rows, point, c] for c in hole if c != point], axis=0)
                    for point in hole[: 1 if len(hole) == 2 else 3]
                ]
            )
            ups, boards = self.left**self.shown, len(against)
            cell = (up * boards + np.arange(boards)[:, None]) * 6 + 3 * qualifies + 1
            cells = cell + np.sign(against - mine[..., None])
            counts.append([np.bincount(c.ravel(), minlength=6 * ups * boards) for c in cells])
            lines.append(
                np.tile(
                    np.searchsorted([line.lowest_value for line in self.game.lines], mine, "right")
                    - 1,
                    ups,
                )
            )
        return np.array(lines), np.array(counts).reshape(*np.shape(lines), 6)

    def _rest(self, hole):
        return np.array([card for card in self.cards if card not in hole])

    def solve(self, habit=None, strategy=None):
        """The expected return, and the deals by (moves, showdown) with turn and river in order."""
        self.habit, self.strategy = habit, strategy
        values, count = self._decide(Street.PREFLOP, (), None)
        table = Counter()
        if habit is None:
            count(np.ones(self.shape[0], bool), table)
        deals = int(np.prod(self.shape)) * self.dealer_hands
        return Fraction(sum(map(int, values)), deals * self.game.scale), +table

    def _decide(self, street, moves, point):
        example = self.holdings[0]
        options = []
        cards = example if street is self.game.point_street else [None]
        offered = legal_moves(self.game, street, moves) or [None]
        for choice in dict.fromkeys(Choice(move, card) for move in offered for card in cards):
            made = (*moves, choice.move) if choice.move else moves
            if folded(made) and self.habit is SimplePlay.NEVER_FOLD:
                continue
            chosen = point if choice.point is None else example.index(choice.point)
            values, count = self._take(street, made, chosen)
            if choice.move:
                values[~self._may(street, choice.move, chosen)] = NEVER
            if choice.point is not None and self.habit is SimplePlay.HIGHEST_POINT:
                values[~self.is_highest[:, chosen]] = NEVER
            if self.strategy:
                points = (
                    [0, 1, 2] if street is self.game.point_street and chosen is None else [chosen]
                )
                values[~np.any([self._follows(street, moves, choice, p) for p in points], 0)] = (
                    NEVER
                )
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

    @cache  # noqa: B019
    def _may(self, street, move, point):
        """Where the hand that a move needs is held, with this point or else by any two cards."""
        if not (needed := needed_for(self.game, move)):
            return np.ones(self.shape[: street + 1], bool)
        first = self.runs[(slice(None),) * (street + 1) + (0,) * (3 - street)]
        out = np.sort(first[..., 1 : 1 + street.board_size]).reshape(first[..., 0].size, -1)
        sets, where = np.unique(out, axis=0, return_inverse=True)

        def reaches(cards):
            if street is Street.PREFLOP:
                return self.game.ranking.reaches(cards, needed)
            return value_of(*cards) >= needed.lowest_value

        held = []
        for hole in self.holdings:
            pairs = [two for two in combinations(hole, 2) if point is None or hole[point] in two]
            boards = self._rest(hole)[sets].tolist()
            by_board = [any(reaches((*two, *board)) for two in pairs) for board in boards]
            held.append(np.array(by_board)[where.ravel()])
        return np.reshape(held, self.shape[: street + 1])

    def _follows(self, street, moves, choice, point):
        """Where the strategy allows a choice with a point, read as its manual says."""
        allowed = np.ones(self.shape[: street + 1], bool)
        if street is self.game.point_street and self.strategy.point:
            left = np.ones((3, *allowed.shape), bool)
            for preference in self.strategy.point.prefer:
                kept = left & [self._meets(street, preference, one) for one in range(3)]
                left = np.where(kept.any(axis=0), kept, left)
            allowed &= left.argmax(axis=0) == point
        if legal_moves(self.game, street, moves) and self.strategy.rules(street) is not None:
            size = np.zeros(allowed.shape)
            for rule in reversed(self.strategy.rules(street)):
                move = Move(street, MoveKind.BET, rule.size)
                size[self._meets(street, rule.when, point) & self._may(street, move, point)] = (
                    rule.size
                )
            allowed &= size == float(choice.move.size)
        return allowed

    def _meets(self, street, clause, point):
        met = np.ones(self.shape[: street + 1], bool)
        for condition in clause:
            by_point = self._holds(street, condition.positive)
            met &= by_point[..., 3 if point is None else point] != condition.negated
        return met

    @cache  # noqa: B019
    def _holds(self, street, condition):
        """By situation, and then by point or none. It is asked of each real set of cards."""
        first = self.runs[(slice(None),) * (street + 1) + (0,) * (3 - street)]
        open_ = np.concatenate(
            [first[..., : self.shown], np.sort(first[..., 1 : 1 + street.board_size])], axis=-1
        )
        sets, where = np.unique(open_.reshape(first[..., 0].size, -1), axis=0, return_inverse=True)
        held = []
        for hole in self.holdings:
            cards = self._rest(hole)[sets]
            if condition.form.test == "OUTS_BELOW":
                facts = (
                    np.array([self._outs(hole, *row) for row in cards.tolist()]) < condition.value
                )
            else:
                hands = np.hstack([np.tile(hole, (len(cards), 1)), cards])
                facts = core.facts(
                    [condition.for_core(self.game)],
                    hands,
                    hole_cards=len(hole),
                    shown=bool(self.shown),
                )
            held.append(facts.astype(bool)[where.ravel()])
        return np.reshape(held, (*self.shape[: street + 1], 4))

    def _outs(self, hole, *open_):
        dealer = [value_of(*open_, c) for c in self.cards if c not in hole and c not in open_]
        hands = [
            max(value_of(*open_[-5:], point, other) for other in hole if other != point)
            for point in (*hole, hole[0])[:3]
        ]
        return [sum(value > hand for value in dealer) for hand in (*hands, max(hands))]

    def _take(self, street, moves, point):
        if folded(moves):
            each = int(np.prod(self.shape[street + 1 :])) * self.dealer_hands
            values = np.full(self.shape[: street + 1], self._net(moves, None) * each)
            return values, lambda here, table: table.update({(moves, None): int(here.sum()) * each})
        if street is not Street.RIVER:
            values, count = self._decide(Street(street + 1), moves, point)
            return values.sum(axis=-1), lambda here, table: count(here[..., None], table)
        showdowns = self._showdowns(self.game.dealer.calls_against(raised(moves)))
        lines, counts = (table[:, point or 0] for table in showdowns)
        nets = self._nets(moves)

        def count(here, table):
            by_holding = np.broadcast_to(here, self.shape).reshape(-1, *self.showdown.shape)
            times = np.array(
                [np.bincount(self.showdown[h], minlength=lines.shape[1]) for h in by_holding]
            )
            for line in np.unique(lines):
                totals = times[lines == line] @ counts[lines == line]
                for showdown, total in zip(SHOWDOWNS, totals, strict=True):
                    table[moves, Showdown(self.game.lines[line], *showdown)] += int(total)

        return (nets[lines] * counts).sum(axis=-1)[:, self.showdown].reshape(self.shape), count

    @cache  # noqa: B019
    def _nets(self, moves):
        return np.array(
            [[self._net(moves, Showdown(n, *s)) for s in SHOWDOWNS] for n in self.game.lines]
        )

    def _net(self, moves, showdown):
        net = settle(self.game, moves, showdown).net * self.game.scale
        assert net.denominator == 1
        return int(net)
