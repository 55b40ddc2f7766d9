"""What the operator allows, and what the player's credits must cover."""

import math
from dataclasses import dataclass
from fractions import Fraction

from house.errors import IllegalError
from house.floor.money import format_credits
from house.game import Bet, Game, Move, MoveKind, Result
from house.game.betting import Moves, folded, legal_moves, needed_for, raised, staked, ways_to_bet
from house.game.deal import Street
from house.game.lines import ANY_HAND
from house.game.settlement import Showdown, settle
from house.game.words.bets import riding_streets

MAX_CHIPS = 6


@dataclass(frozen=True)
class Limits:
    min_ante: Fraction = Fraction(5)
    max_ante: Fraction = Fraction(200)
    max_side_bet: Fraction = Fraction(100)
    chips: tuple[Fraction, ...] = (Fraction(1), Fraction(5), Fraction(25), Fraction(100))

    def __post_init__(self) -> None:
        object.__setattr__(self, "chips", tuple(sorted(set(self.chips))))
        if not 1 <= len(self.chips) <= MAX_CHIPS:
            raise IllegalError(f"the rack holds 1 to {MAX_CHIPS} chip values")
        if min(self.min_ante, self.max_side_bet, *self.chips) <= 0:
            raise IllegalError("table limits and chip values must be more than 0")
        if self.min_ante > self.max_ante:
            raise IllegalError(f"the ante cannot run from {self.ante_range}: raise the maximum")
        if self.lowest_ante > self.max_ante:
            raise IllegalError(
                f"chips of {format_credits(self.chips[0])} cannot make an ante of "
                f"{self.ante_range}; add a smaller chip"
            )

    @property
    def ante_range(self) -> str:
        return f"{format_credits(self.min_ante)} to {format_credits(self.max_ante)}"

    @property
    def lowest_ante(self) -> Fraction:
        """The least ante that a pile of one kind of chip can make."""
        return min(math.ceil(self.min_ante / chip) * chip for chip in self.chips)

    def verify_so_far(self, game: Game, bet: Bet, credits: Fraction) -> None:
        """Refuse, with the reason, chips that no further chips could make into a legal bet."""
        if bet.ante > self.max_ante:
            raise IllegalError(f"The most you can ante is {format_credits(self.max_ante)}.")
        fixed = {side.name for side in game.side_bets if side.stake}
        for name, stake in bet.side_bets.items():
            if stake > self.max_side_bet and name not in fixed:
                most = format_credits(self.max_side_bet)
                raise IllegalError(f"The most you can put on {name} is {most}.")
        bet = Bet(max(bet.ante, self.min_ante), bet.side_bets)
        verify_cover(stake_out(game, bet), bet.ante * raises_to_follow(game), credits)

    def verify(self, game: Game, bet: Bet, credits: Fraction) -> None:
        if bet.ante < self.min_ante:
            raise IllegalError(f"Put at least {format_credits(self.min_ante)} on the ante first.")
        self.verify_so_far(game, bet, credits)

    def least_full_bet(self, game: Game) -> Bet:
        """The lowest ante with every side bet, as a computer or a demonstration bets."""
        usual = min(self.chips[0] * 5, self.max_side_bet)
        return Bet(self.lowest_ante, {side.name: side.stake or usual for side in game.side_bets})

    def price_of_a_round(self, game: Game) -> Fraction:
        """The fewest credits with which a round can be played to its showdown."""
        return stake_out(game, Bet(self.lowest_ante)) + self.lowest_ante * raises_to_follow(game)


def put_out(game: Game, moves: Moves = ()) -> dict[Street, Fraction]:
    """The bets that went out with the ante and are still to be taken back or let ride, in antes.

    A fold returns them.
    """
    decided = {move.street for move in moves}
    return {
        street: game.raises.decisions[street].bet[0]
        for street in riding_streets(game)
        if street not in decided and not folded(moves)
    }


def stake_out(game: Game, bet: Bet, moves: Moves = ()) -> Fraction:
    """All the credits that a seat has on the table after some moves."""
    antes = staked(game, moves) + sum(put_out(game, moves).values())
    return bet.ante * antes + sum(bet.side_bets.values())


def largest_win(game: Game) -> Fraction:
    """In antes, what no round of the main game can beat, however it is played. Bonuses count."""
    ways = [way for way in ways_to_bet(game) if not folded(way)]
    showdowns = [
        Showdown(hand, qualified, result)
        for hand in game.lines
        for qualified in {True, game.dealer.always_qualifies}
        for result in (Result if game.dealer else [Result.WIN])
    ]
    extremes = min(ways, key=raised), max(ways, key=raised)
    return max(settle(game, way, showdown).net for way in extremes for showdown in showdowns)


def raises_to_follow(game: Game, moves: Moves = ()) -> Fraction:
    """The antes still to be found by a player who stays in as cheaply as the weakest hand may."""

    def demands(move: Move) -> tuple[object, ...]:
        return game.ranking.strength(needed_for(game, move) or ANY_HAND), move.size

    path = moves
    for street in game.board.streets:
        if moves and street <= moves[-1].street:
            continue
        staying = [one for one in legal_moves(game, street, path) if one.kind is not MoveKind.FOLD]
        if staying:
            path += (min(staying, key=demands),)
    return raised(path) - raised(moves)


def verify_cover(stake: Fraction, to_follow: Fraction, credits: Fraction) -> None:
    if stake + to_follow > credits:
        needed = format_credits(stake + to_follow)
        parts = f": {format_credits(stake)} now and {format_credits(to_follow)} for the bet"
        why = f"{parts} that must follow" if to_follow else ""
        raise IllegalError(f"That needs {needed} credits{why}. You have {format_credits(credits)}.")
