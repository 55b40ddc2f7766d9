"""Any game on a small deck, solved by listing every deal. It settles as `Round` does."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from house.analysis.solver.plan import Seen, SimplePlay
from house.game.betting import Choice, MoveKind, folded, legal_choices, raised
from house.game.deal import HandRule, Street
from house.game.hands import dealer_hand, player_hand
from house.game.settlement import Result, Showdown, settle


class Listing:
    """Best play, or that of a habit or of `choose(street, moves, hole, board, seen, point)`.

    An ending is (moves, showdown), and play is described by the chance of each ending.
    """

    def __init__(self, game, deck, sees=(), habit=None, choose=None):
        self.game, self.cards, self.sees = game, deck, sees
        self.habit, self.choose = habit, choose
        self.net = cache(lambda moves, showdown: settle(game, moves, showdown).net)
        self.dealer_value = cache(lambda held, board: int(dealer_hand(game, held, board)[0]))
        for name in ("decide", "showdowns", "dealers"):
            setattr(self, name, cache(getattr(self, name)))

    def starts(self):
        for seen in permutations(self.cards, len(self.sees)):
            for hole in combinations(self.left(seen), self.game.player.cards):
                yield hole, seen

    def endings(self):
        return mean(self.decide(Street.PREFLOP, (), hole, (), seen) for hole, seen in self.starts())

    def value(self, endings):
        return sum(chance * self.net(*ending) for ending, chance in endings.items())

    def left(self, *gone):
        return [card for card in self.cards if not any(card in cards for cards in gone)]

    def decide(self, street, moves, hole, board, seen, point=None):
        if self.choose and (choice := self.choose(street, moves, hole, board, seen, point)):
            return self.after(choice, street, moves, hole, board, seen, point)
        return max(self.choices(street, moves, hole, board, seen, point).values(), key=self.value)

    def choices(self, street, moves, hole, board, seen, point=None):
        """The endings after each choice, in the order that breaks ties."""
        legal = legal_choices(self.game, street, moves, hole, board, point) or [Choice()]
        if self.habit is SimplePlay.NEVER_FOLD:
            legal = [one for one in legal if not one.move or one.move.kind is not MoveKind.FOLD]
        if self.habit is SimplePlay.HIGHEST_POINT:
            top = max(card.rank for card in hole)
            legal = [one for one in legal if one.point is None or one.point.rank == top]
        return {one: self.after(one, street, moves, hole, board, seen, point) for one in legal}

    def after(self, choice, street, moves, hole, board, seen, point):
        moves += (choice.move,) if choice.move else ()
        point = point if choice.point is None else choice.point
        if folded(moves):
            return {(moves, None): Fraction(1)}
        if (later := self.game.board.after(street)) is None:
            showdowns = self.showdowns(hole, point, board, seen, raised(moves))
            return {(moves, showdown): chance for showdown, chance in showdowns.items()}
        early = self.seen_of(Seen[later.name], seen)
        fresh = self.game.board.turned_up(later) - len(early)
        return mean(
            self.decide(later, moves, hole, tuple(sorted(board + early + cards)), seen, point)
            for cards in combinations(self.left(hole, board, seen), fresh)
        )

    def seen_of(self, kind, seen):
        return tuple(card for card, name in zip(seen, self.sees, strict=True) if name is kind)

    def dealers(self, hole, board, seen):
        """The cards and the value of each hand that the dealer can hold."""
        known = self.seen_of(Seen.DEALER, seen)
        deal = permutations if self.game.dealer.rule is HandRule.V else combinations
        hidden = deal(self.left(hole, board, seen), self.game.dealer.cards - len(known))
        return [(known + cards, self.dealer_value(known + cards, board)) for cards in hidden]

    def showdowns(self, hole, point, board, seen, total):
        game = self.game
        value = int(player_hand(game, hole, point, board))
        line = game.line_of(value)
        if not game.dealer:
            return {Showdown(line, True, Result.WIN): Fraction(1)}
        counts = Counter(
            (game.qualified(held, against, total), Result.of(value, against))
            for held, against in self.dealers(hole, board, seen)
        )
        return {Showdown(line, *fell): Fraction(n, counts.total()) for fell, n in counts.items()}


def mean(all_endings):
    total, count = Counter(), 0
    for endings in all_endings:
        total.update(endings)
        count += 1
    return {ending: chance / count for ending, chance in total.items()}
