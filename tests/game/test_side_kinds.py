"""Each kind of side bet is counted two ways: in the core, and by classifying every deal."""

import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from math import comb

import pytest

from house._core import side
from house.analysis.side_counts import Counting
from house.analysis.solver.work import Work
from house.cards import DECK, Deck, parse_cards
from house.game.deal import HOLDEM, Board
from house.game.lines import HandLine, lines_of
from house.game.ranking import FIVE_CARD, RANKINGS, THREE_CARD
from house.game.side_bets import PaidOn, SideCards, Uses
from house.game.side_kinds import KINDS, SideKind
from house.game.sides import DealerHand
from house.ranges import Range

WORK = Work.of(2, cache=False)
DECKS = [
    Deck((8, 9, 10, 11, 12), 2),
    Deck((0, 1, 2, 3, 12), 2),
    Deck((0, 1, 3, 12), 2),
    Deck((0, 1, 12), 3),
    Deck((10, 11, 12), 3),
    Deck((11, 12), 4),
    Deck((0, 11, 12), 4),
]
BOARDS = [Board(), Board(1), Board(1, 1), Board(2, 0, 1), Board(1, 1, 1), Board(3, 1), HOLDEM]
BY_RANK = tuple(map(Range.parse, ["22+", "AT+, A2-A3"]))
BY_SUIT = tuple(map(Range.parse, ["A2s+", "KdQc, 5d4c, JJ"]))
FINER = list(map(HandLine.parse, ["ace-king high", "three aces", "four aces"]))
POINTED = DealerHand.FIRST_POINT, DealerHand.HIGH_POINT


@dataclass(frozen=True)
class OddFolds:
    """Stands in for best play, with a rule that asks about every card that the player knows."""

    deck: Deck
    hole_cards: int
    dealer_cards: int
    board_cards: int

    def holds(self, hole, dealer, board):
        shown, board = dealer[: self.dealer_cards], board[: self.board_cards]
        ranks = sum(card.rank for card in hole) + 2 * sum(card.rank for card in shown)
        suited = sum(a.suit == b.suit for a in hole for b in (*shown, *board))
        return (ranks + suited + max((card.rank for card in board), default=0)) % 3 == 0

    def knowledge(self):
        board = [self.board_cards] if self.board_cards else []
        return side.Knowledge(self.hole_cards, self.dealer_cards, board)

    def for_core(self, work):
        own, shown = self.hole_cards, self.hole_cards + self.dealer_cards
        width = shown + self.board_cards
        listed = [DECK[n] for n in self.knowledge().list_situations(self.deck.for_core(), width)]
        rows = [listed[n : n + width] for n in range(0, len(listed), width)]
        folded = (row for row in rows if self.holds(row[:own], row[own:shown], row[shown:]))
        return side.Folds(self.knowledge(), b"".join(map(bytes, folded)))


def parts_of(counting):
    """The sizes of the parts in which the hole cards, the dealer's and the board are dealt."""
    kind, folds = counting.kind, counting.folds
    cuts = {0, kind.dealer_cards, folds.dealer_cards if folds else 0}
    if kind.dealer in POINTED and kind.paid_on.compares:
        cuts |= {1, 2}
    if counting.seen == side.SEES_DEALER:
        cuts.add(1)
    board = {kind.board_cards, folds.board_cards if folds else 0}
    if kind.paid_on.compares:
        board.add(kind.board.size)
    if counting.seen >= 0:
        board |= {counting.seen, counting.seen + 1}
    cuts = sorted(cuts | {kind.dealer_cards + cut for cut in board})
    return [kind.hole_cards, *(b - a for a, b in pairwise(cuts))]


def deals(cards, parts):
    if not parts:
        yield ()
        return
    for part in combinations(cards, parts[0]):
        for rest in deals([card for card in cards if card not in part], parts[1:]):
            yield part + rest


def classified(counting):
    kind, counts = counting.kind, Counter()
    own, held = kind.hole_cards, kind.hole_cards + kind.dealer_cards
    for cards in deals(counting.deck.cards, parts_of(counting)):
        deal = cards[:own], cards[own:held], cards[held:]
        place = own if counting.seen == side.SEES_DEALER else held + counting.seen
        rank = 0 if counting.seen == side.SEES_NOTHING else cards[place].rank
        counts[
            kind.classify(*deal), bool(counting.folds and counting.folds.holds(*deal)), rank
        ] += 1
    return counts


def counted(counting):
    counts = Counter()
    for row in counting.rows(WORK):
        counts[counting.sighting(row), row.folded, row.seen_rank] += row.deals
    return counts


def shares(counts):
    total = counts.total()
    return {seen: Fraction(count, total) for seen, count in counts.items()}


def some_kind(rng, paid_on, cards, board):
    """None if the choices make no game."""
    ranking = rng.choice([FIVE_CARD, *RANKINGS.values()])
    hole_cards, dealer = rng.choice([2, 2, 3, 3, 4, 5]), rng.choice(list(DealerHand))
    dealer_cards = {DealerHand.ANY: rng.randint(3, 6), DealerHand.TWO_CARDS: 2}.get(dealer, 3)
    on_dealer = paid_on is PaidOn.DEALER
    in_a_v = dealer not in (DealerHand.ANY, DealerHand.TWO_CARDS) if on_dealer else hole_cards == 3
    own, other = rng.choice([(), BY_RANK, BY_SUIT]), rng.choice([(), (), BY_RANK, BY_SUIT])
    if cards.with_board and other is BY_SUIT:
        other = ()
    kind = KINDS[paid_on](
        hole_cards,
        cards,
        rng.choice(list(Uses)) if in_a_v else Uses.ALL_CARDS,
        dealer,
        *((other, own) if on_dealer else (own, other)),
        dealer_cards=dealer_cards,
        board=board,
        ranking=ranking,
        lines=lines_of(ranking, filter(ranking.has, FINER)),
        asks_colour=rng.random() < 0.3,
        asks_suited=rng.random() < 0.3,
        pushes=paid_on is PaidOn.PLAYER_WINNING and rng.random() < 0.5,
    )
    playing = kind.cards_seen - (1 if kind.plays_a_v else 0)
    dealers = board.size + (dealer_cards if dealer is DealerHand.ANY else 2)
    few_will_do = ranking is THREE_CARD and not paid_on.compares and not kind.plays_a_v
    fits = [
        (1 if few_will_do else ranking.cards) <= playing <= (8 if in_a_v else 7),
        kind.board_cards or cards in (SideCards.HOLE, SideCards.HOLE_AND_DEALER),
        dealers <= 7 and (dealers >= ranking.cards or not paid_on.compares),
    ]
    return kind if all(fits) else None


def some_counting(rng, paid_on, cards, most_deals, boards=BOARDS):
    while True:
        deck, board = rng.choice(DECKS), rng.choice(boards)
        if not (kind := some_kind(rng, paid_on, cards, board)):
            continue
        known = kind.hole_cards, rng.choice([0, 1]), rng.choice([0, board.flop])
        folds = OddFolds(deck, *known) if sum(known) <= 6 and rng.random() < 0.4 else None
        seen = rng.choice([side.SEES_NOTHING, rng.randrange(side.SEES_NOTHING, board.size)])
        counting = Counting(kind, folds=folds, seen=seen, deck=deck)
        ways, left = 1, deck.size
        for size in parts_of(counting):
            ways, left = ways * comb(max(left, 0), size), left - size
        if deck.size >= kind.hole_cards + kind.dealer_cards + board.size and ways <= most_deals:
            return counting


ONE_SIDE = [cards for cards in SideCards if cards.with_board or cards is SideCards.HOLE]
CASES = [(on, cards) for on in PaidOn for cards in (SideCards if on == "player" else ONE_SIDE)]


@pytest.mark.parametrize(("paid_on", "cards"), CASES)
@pytest.mark.parametrize(
    ("trials", "most_deals"), [(2, 3_000), pytest.param(5, 15_000, marks=pytest.mark.slow)]
)
def test_a_count_equals_classifying_every_deal(paid_on, cards, trials, most_deals):
    rng = random.Random(f"{paid_on} {cards} {most_deals}")
    for _ in range(trials):
        counting = some_counting(rng, paid_on, cards, most_deals)
        assert shares(counted(counting)) == shares(classified(counting)), counting


@pytest.mark.parametrize("paid_on", PaidOn)
@pytest.mark.parametrize("cards", [SideCards.FLOP, SideCards.FINAL])
def test_the_two_counts_agree_on_a_holdem_board(paid_on, cards):
    kind = KINDS[paid_on](3, cards, Uses.BOTH_HANDS, DealerHand.HIGH_POINT, BY_RANK, (), 3)
    counting = Counting(kind, deck=Deck((9, 10, 11, 12), 3))
    plain = {row[:3]: row[-1] for row in counting.any_bet(None).count(side.SEES_NOTHING, 2, None)}
    tuned = {row[:3]: row[-1] for row in side.count(counting.tuned_bet(), threads=2)}
    assert shares(Counter(plain)) == shares(Counter(tuned))


@pytest.mark.parametrize(("paid_on", "cards"), CASES)
def test_shuffled_cards_give_each_sighting_at_its_rate(paid_on, cards):
    counting = some_counting(random.Random(f"{paid_on} {cards}"), paid_on, cards, 10**6)
    counting = counting._replace(seen=side.SEES_NOTHING)
    rows = counting.rows(WORK)
    shuffler = counting.any_bet(counting.folds and counting.folds.for_core(WORK))
    marks = [row._replace(deals=n % 256) for n, row in enumerate(rows)]
    dealt = Counter(shuffler.deal(marks, seed=1, first_block=0, deals=20_000, threads=1))
    total = sum(row.deals for row in rows)
    for mark in range(256):
        expected = 20_000 * sum(row.deals for row in rows[mark::256]) / total
        assert abs(dealt[mark] - expected) <= 5 * expected**0.5 + 2


@pytest.mark.parametrize(
    ("uses", "hand"),
    [("best-two", "flush"), ("both-hands", "three of a kind"), ("all-cards", "full house")],
)
def test_which_hole_cards_play(uses, hand):
    hole, board = parse_cards("Ah Kh As"), parse_cards("Ad 7h 2h 9h Kc")
    kind = SideKind(3, SideCards.FINAL, Uses(uses))
    assert str(kind.classify(hole, (), board).hand) == hand
    assert len(kind.playing(hole, (), board)) == 5
