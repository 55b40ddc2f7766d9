"""What a card is worth to a side bet, if it is seen before bets close."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from house._core import side as core
from house.analysis.side_bets import SideBetAnalysis, analyze_side_bet, with_folds
from house.analysis.side_counts import Counting
from house.analysis.side_folds import UncountableError
from house.analysis.solver.plan import Seen
from house.analysis.solver.work import Work
from house.cards import RANKS
from house.game.deal import Street
from house.game.model import Game
from house.game.settlement import settle_side_bet
from house.game.side_bets import SideBet


@dataclass(frozen=True)
class SideBetLeak:
    """A side bet for a player who knows one card's rank, and bets only when that favours them.

    The figures are exact, for each unit staked, with any meters at their means. Where a fold loses
    the bet, the main game is played as if no card were seen.
    """

    name: str
    sees: Seen
    returns: tuple[Fraction, ...]
    """The expected return with each rank seen, from the deuce up."""

    @property
    def ranks(self) -> str:
        """The ranks worth betting on, highest first: "A K Q"."""
        return " ".join(r for r, net in zip(RANKS, self.returns, strict=True) if net > 0)[::-1]

    @property
    def bet_rate(self) -> Fraction:
        return Fraction(sum(net > 0 for net in self.returns), len(RANKS))

    @property
    def gain(self) -> Fraction:
        """The mean win of a round in which the card is seen, whether or not the bet is made."""
        return sum((net for net in self.returns if net > 0), Fraction(0)) / len(RANKS)

    @property
    def edge(self) -> Fraction:
        """The player's edge on the bets made; if none is, at the best rank."""
        return self.gain / self.bet_rate if self.gain else max(self.returns)


def side_leaks(game: Game, work: Work) -> tuple[tuple[SideBetLeak, ...], list[str]]:
    """What each card of the game is worth to each side bet, and a note on any that is left out."""
    leaks, notes = [], []
    for (bet, card, counting), part in work.split(list(_countings(game))):
        side = analyze_side_bet(bet, game, part.part(0, 0))
        try:
            leaks.append(_price(side, card, counting, part))
        except UncountableError:
            seen = (
                "a dealer's card"
                if card is Seen.DEALER
                else f"a card of the {game.board.cards_named(Street[card.name])}"
            )
            notes.append(f"What {seen} is worth to {bet.name} would take too long to count.")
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
    nets, deals = [Fraction(0)] * len(RANKS), [0] * len(RANKS)
    for row in counting.rows(work):
        settled = settle_side_bet(side.bet, counting.sighting(row), means, folded=row.folded)
        nets[row.seen_rank] += settled.net * row.deals
        deals[row.seen_rank] += row.deals
    return SideBetLeak(side.name, card, tuple(net / n for net, n in zip(nets, deals, strict=True)))
