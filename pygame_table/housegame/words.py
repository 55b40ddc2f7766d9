"""What the table says during a round: its prompts, and the names of hands, moves and seats."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from fractions import Fraction

from house.cards import Card
from house.floor.money import format_credits
from house.floor.seating import Sitters, people
from house.game import Choice, Game, HandLine, MoveKind, Round
from house.game.amounts import format_amount
from house.game.betting import staked
from house.game.hands import player_hand
from house.game.words import capital, qualifier_in_words
from house.game.words.ranges import range_in_words
from house.present.blocks import Table
from house.present.rules import dealer_ribbon
from pygame_table.ui.chips import Amount
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import missing_letters
from pygame_table.ui.theme import CREAM, LOSS, WIN
from pygame_table.ui.widgets import Message

_LETTERS_IN_A_ROW, _LETTERS_IN_THE_RIBBON = 32, 66
_MOST_CALLING_ROWS = 8


def printed_names(game: Game) -> list[str]:
    """All of a game's own text that the table shows."""
    names = [game.name]
    for bet in game.side_bets:
        names += [bet.name, bet.currency, *bet.seeds]
    for key in game.tables():
        names += game.options(key)
    return names


def lettering_warning(*texts: str) -> str:
    """Empty if the table's typefaces can draw all of them."""
    missing = missing_letters("".join(texts))
    if not missing:
        return ""
    codes = ", ".join(f"U+{ord(letter):04X}" for letter in missing[:3])
    more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
    where = next(text for text in texts if missing_letters(text))
    return (
        f"The table’s typefaces lack some letters ({codes}{more}), which show as boxes, as in"
        f" “{where}”. Use Latin, Greek or Cyrillic letters, or put the words in a logo."
    )


def seat_name(sitters: Sitters, seat: int) -> str:
    persons = people(sitters)
    if seat not in persons:
        return "Computer"
    return "You" if len(persons) == 1 else f"Player {persons[seat]}"


def dealer_needs(game: Game, raised: Fraction) -> str:
    """What the dealer needs against a bet of so many antes: "a pair of fours or better"."""
    hands = game.dealer.calls_against(raised)
    return range_in_words(hands) if hands else qualifier_in_words(game)


def ribbon_text(game: Game) -> str:
    """A calling rule too long for the ribbon is left to its note."""
    ribbon = dealer_ribbon(game)
    if game.dealer.calls and len(ribbon) > _LETTERS_IN_THE_RIBBON:
        ties = " · wins ties" if game.dealer.wins_ties else ""
        return f"Dealer calls or folds on the hole cards{ties}"
    return ribbon


def calling_note(game: Game) -> Table:
    """The hole cards that the dealer calls with, in rows short enough for a frame on the felt."""
    calls, rows = game.dealer.calls, []
    for size in calls if isinstance(calls, Mapping) else [Fraction(0)]:
        if size:
            rows.append(["Against a bet of", f"{format_amount(size)}× ante"])
        lines = textwrap.wrap(capital(dealer_needs(game, size)), _LETTERS_IN_A_ROW)
        rows += [[line] for line in lines]
    if len(rows) > _MOST_CALLING_ROWS:
        rows = [*rows[: _MOST_CALLING_ROWS - 1], ["More under Help"]]
    by_points = "points" in qualifier_in_words(game)
    note = "An ace counts 11, and a face card 10" if by_points else "With these hole cards"
    return Table("Dealer calls", (), rows, note=note)


def hand_name(game: Game, held: Sequence[Card], board: Sequence[Card]) -> str:
    """What these hole cards make together with the board so far."""
    if len(held) + len(board) < game.ranking.cards:
        return str(HandLine.of_hole(held)).capitalize()
    return str(player_hand(game, held, None, board))


def colour_of(net: Amount) -> str:
    if not net:
        return CREAM
    return WIN if net > 0 else LOSS


def net_text(net: Amount) -> str:
    return format_credits(net, signed=True) if net else "Push"


def move_text(choice: Choice, ante: Amount) -> str:
    """As on its button: "Bet 20", "Check"."""
    if not choice.move:
        return "Set the V"
    if choice.move.kind is MoveKind.BET:
        return f"Bet {format_credits(choice.move.size * ante)}"
    return choice.move.kind.capitalize()


def choice_text(choice: Choice, ante: Amount) -> str:
    """In a sentence: "point A♠ and bet 20"."""
    point = [] if choice.point is None else [f"point {cards_text(choice.point)}"]
    return " and ".join(point + ([move_text(choice, ante).lower()] if choice.move else []))


def invitation(game: Game) -> Message:
    blind = " The blind matches it." if game.blind else ""
    sides = " Side bets are optional." if game.side_bets else ""
    return Message(
        "Place your bet", f"Pick a chip, tap the ANTE circle, then press Deal.{blind}{sides}"
    )


def _bet_size(choice: Choice) -> Fraction | float:
    """A key that puts a check or a fold after every bet."""
    return choice.move.size if choice.move and choice.move.size else math.inf


def prompt(played: Round, point: Card | None) -> Message:
    """What to do now, given the point that the player has in mind."""
    seat, choices = played.seats[played.turn or 0], played.legal_actions()
    bets_first = sorted(choices, key=_bet_size)
    *most, other = dict.fromkeys(move_text(one, seat.bet.ante).lower() for one in bets_first)
    options = f"{', '.join(most)} or {other}".capitalize()
    if played.street is played.game.point_street:
        if point is None:
            return Message(
                "Tap a card to make it your point",
                "The point goes in the middle of your V and plays with each of the other two cards."
                " That gives you two hands, and the better one counts.",
            )
        confirm = f"{options}?" if choices[0].move else "Set the V when you are ready"
        return Message(
            confirm,
            f"{cards_text(point)} is your point, and plays in both hands."
            " Tap another card to change it; it is final once you go on.",
        )
    last = choices[-1].move
    if last and last.kind is MoveKind.FOLD:
        lost = format_credits(staked(played.game, seat.moves) * seat.bet.ante)
        return Message(f"{options}?", f"Bet to stay in, or fold and give up the {lost} staked.")
    return Message(f"{options}?", "Bet now, or check to stay in for nothing more.")
