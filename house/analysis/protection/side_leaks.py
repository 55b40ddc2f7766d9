"""What a card is worth to a side bet, if it is seen before bets close."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from house._core import side as core
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet, with_folds
from house.analysis.side_counts import Counting, Row
from house.analysis.side_folds import UncountableError
from house.analysis.solver.plan import Seen
from house.analysis.solver.work import Work
from house.cards import RANKS, Card
from house.game.deal import Street
from house.game.lines import Colour
from house.game.model import Game
from house.game.settlement import settle_side_bet
from house.game.side_bets import PaidOn, SideBet, SideCards
from house.ranges import ANY_TWO, Range

ByRank = tuple[Fraction, ...]


@dataclass(frozen=True)
class SideBetLeak:
    """A side bet for a player who knows one card, and bets only when that favours them.

    The figures are exact, for each unit staked, with any meters at their means. Where a fold loses
    the bet, the main game is played as if no card were seen.
    """

    name: str
    sees: Seen
    returns: ByRank
    """The expected return with each rank seen, from the deuce up."""
    by_colour: Mapping[Colour, ByRank] = field(default_factory=dict)
    """The same for a red card and for a black one, where the bet tells them apart."""

    @property
    def ranks(self) -> str:
        """The cards worth betting on, highest first: "A K Q", or "red A K; any black"."""
        if not self.by_colour:
            return _worth_a_bet(self.returns)
        return "; ".join(
            f"any {colour}" if min(returns) > 0 else f"{colour} {_worth_a_bet(returns)}"
            for colour, returns in self.by_colour.items()
            if max(returns) > 0
        )

    @property
    def bet_rate(self) -> Fraction:
        return Fraction(sum(net > 0 for net in self._cases), len(self._cases))

    @property
    def gain(self) -> Fraction:
        """The mean win of a round in which the card is seen, whether or not the bet is made."""
        return sum((net for net in self._cases if net > 0), Fraction(0)) / len(self._cases)

    @property
    def edge(self) -> Fraction:
        """The player's edge on the bets made; if none is, with the best card."""
        return self.gain / self.bet_rate if self.gain else max(self._cases)

    @property
    def _cases(self) -> ByRank:
        """The return with each kind of card that can be seen. All are equally likely."""
        return sum(self.by_colour.values(), ()) or self.returns


def _worth_a_bet(returns: ByRank) -> str:
    return " ".join(rank for rank, net in zip(RANKS, returns, strict=True) if net > 0)[::-1]


def side_leaks(game: Game, work: Work) -> tuple[tuple[SideBetLeak, ...], list[str]]:
    """What each card of the game is worth to each side bet, and a note on any that is left out."""
    leaks, notes = [], []
    for (bet, card, counting), part in work.split(list(_countings(game))):
        side = analyze_side_bet(bet, game, part.part(0, 0))
        seen = "a dealer's card"
        if card is not Seen.DEALER:
            seen = f"a card of the {game.board.cards_named(Street[card.name])}"
        try:
            leaks.append(_price(side, card, counting, part))
        except UncountableError:
            notes.append(f"What {seen} is worth to {bet.name} would take too long to count.")
            continue
        if _suit_is_left_out(counting):
            notes.append(
                f"Only the rank of {seen} is counted for {bet.name}. Its suit matters too, so the "
                "gain may be larger."
            )
    return tuple(leaks), notes


def seconds_for_side_leaks(game: Game, work: Work) -> float:
    """Roughly the processor time that `side_leaks` needs; 0 if all of it is cached."""
    seconds = 0.0
    for counting in {counting for _, _, counting in _countings(game)}:
        with suppress(UncountableError):
            seconds += counting.seconds(work)
    return seconds


def _countings(game: Game) -> Iterator[tuple[SideBet, Seen, Counting]]:
    board = game.board
    for bet in game.side_bets:
        counting = with_folds(bet, game)
        places = {Seen.DEALER: core.SEES_DEALER} if game.dealer else {}
        for street in board.streets[1:]:
            place, in_hand = (
                board.size_on(street) - board.turned_up(street),
                counting.kind.board_cards,
            )
            if not counting.folds:  # all the cards in the hand are alike, and so are all the others
                place = 0 if place < in_hand else in_hand
            places[Seen[street.name]] = place
        if Seen.TURN in places and places[Seen.TURN] == places.get(Seen.RIVER):
            del places[Seen.TURN]
        for card, place in places.items():
            yield bet, card, counting._replace(seen=place)


def _price(side: SideBetAnalysis, card: Seen, counting: Counting, work: Work) -> SideBetLeak:
    means = {meter.name: meter.mean for meter in side.meters}
    rows = counting.rows(work)
    nets = [
        settle_side_bet(side.bet, counting.sighting(row), means, folded=row.folded).net
        for row in rows
    ]

    def returns(deals: Sequence[int | Fraction]) -> ByRank:
        won, dealt = [Fraction(0)] * len(RANKS), [Fraction(0)] * len(RANKS)
        for row, net, count in zip(rows, nets, deals, strict=True):
            won[row.seen_rank] += net * count
            dealt[row.seen_rank] += count
        return tuple(net / count for net, count in zip(won, dealt, strict=True))

    by_colour = {}
    if counting.kind.asks_colour and not _suit_is_left_out(counting):
        for colour in (Colour.RED, Colour.BLACK):
            by_colour[colour] = returns(_deals_with_colour(counting, rows, colour))
    return SideBetLeak(side.name, card, returns([row.deals for row in rows]), by_colour)


def _deals_with_colour(counting: Counting, rows: Sequence[Row], colour: Colour) -> list[Fraction]:
    """How many of each row's deals have a seen card of one colour.

    Where the bet's cards are mixed, half do, since red and black can change places. Where they are
    all of one colour, a seen card among them has that colour. One that is not among them is any of
    the cards left, and those hold both cards of its rank in the other colour.
    """
    totals: Counter[Row] = Counter()
    for row in rows:
        totals[row._replace(seen_rank=0, deals=0)] += row.deals
    left, counts = counting.deck.size - counting.kind.cards_seen, []
    for row in rows:
        own, other_colour = counting.sighting(row).colour, Fraction(0)
        if own is None:
            other_colour = Fraction(row.deals, 2)
        elif not _is_looked_at(counting):
            other_colour = Fraction(2 * totals[row._replace(seen_rank=0, deals=0)], left)
        counts.append(row.deals - other_colour if own is colour else other_colour)
    return counts


def _is_looked_at(counting: Counting) -> bool:
    """Whether the seen card is one of those whose colour the bet asks."""
    kind = counting.kind
    if counting.seen == core.SEES_DEALER:
        return kind.paid_on is PaidOn.DEALER or kind.cards is SideCards.HOLE_AND_DEALER
    return counting.seen < kind.board_cards


def _suit_is_left_out(counting: Counting) -> bool:
    """Whether the seen card's suit bears on the bet in a way that the count cannot tell."""
    kind = counting.kind
    ranges = (*kind.hole_ranges, *kind.dealer_ranges)
    if any(map(_names_suits, ranges)):
        return True
    hangs_on_other_cards = kind.paid_on.compares or bool(counting.folds or ranges)
    return kind.asks_colour and hangs_on_other_cards and not _is_looked_at(counting)


def _names_suits(hands: Range) -> bool:
    """As AsKs does, and AKs does not."""

    def shape(high: Card, low: Card) -> tuple[int, int, bool]:
        return high.rank, low.rank, high.suit == low.suit

    shapes = {shape(*two) for two in hands.pairs}
    return any(shape(*two) in shapes for two in ANY_TWO.pairs - hands.pairs)
