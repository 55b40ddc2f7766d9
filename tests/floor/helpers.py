from fractions import Fraction
from pathlib import Path

from house.cards import DECK, parse_cards
from house.floor.exact import ExactReturns, Return
from house.game import Game, game_to_dict, load_game, preset_names

# The player's cards, the dealer's, then the board.
FLUSH_BEATS_TWO_PAIR = "Ah Kh 9c  Qs Qd 4c  Th 9h 9s 2h 8d"
DEALER_UNQUALIFIED = "7c 5d 2s  3s Jd Kc  Th 8h 4s 2h Ad"
FLUSH_LOSES_TO_FULL_HOUSE = "Ah Kh  Qs Qd  Th 9h Qc 2h Td"
ROYAL_ON_THE_FLOP = "Ah Kh 9c  3s 5d 7c  Th Jh Qh 2s 8d"

STORED = Path(__file__).parents[1] / "stored"
EVERY_KEY = load_game(STORED / "v2" / "game.toml")
PROGRESSIVE = load_game("double-holdem-progressive")
JACKPOT = ("Progressive", "Jackpot")
FORMAT_3 = {path.stem: path for path in sorted(STORED.parent.glob("data/games/format-3/*.toml"))}
INVENTED = [path for name, path in FORMAT_3.items() if name not in preset_names()]


def stacked(cards):
    """Decks that all start with these cards."""
    top = parse_cards(cards)
    return lambda number: top + tuple(card for card in DECK if card not in top)


def variant(preset="double-holdem", **changes):
    return Game.from_dict(game_to_dict(load_game(preset)) | changes)


def play_out(session, rng):
    while session.in_round:
        choices = [choice for choice in session.round.legal_actions() if session.can_afford(choice)]
        session.act(rng.choice(choices))


def amounts(*values):
    return tuple(map(Fraction, values))


def unsolved(game):
    fair = Return(Fraction(0), 1.0)
    return ExactReturns(1, fair, {side.name: fair for side in game.side_bets})
