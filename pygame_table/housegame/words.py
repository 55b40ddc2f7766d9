"""What the table says: its printed notes, its prompts and the names of hands."""

import math
from collections.abc import Sequence

from house.cards import Card, evaluate
from house.floor.money import format_credits
from house.floor.seating import Sitters, people
from house.game import Choice, Game, HandLine, MoveKind, Round
from house.game.amounts import format_amount
from house.game.betting import staked
from house.game.model import IfUnqualified, RaisesIfUnqualified
from house.game.words import a_hand
from pygame_table.ui.chips import Amount
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import missing_letters
from pygame_table.ui.theme import CREAM, LOSS, WIN
from pygame_table.ui.widgets import Message

Note = tuple[str, str, list[tuple[str, str]]]

_IF_UNQUALIFIED = {
    IfUnqualified.WIN: "wins",
    IfUnqualified.EVEN_MONEY: "wins 1 to 1",
    IfUnqualified.PUSH: "is returned",
    IfUnqualified.PLAY: "still plays",
}


def sentence(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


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


def ribbon_text(game: Game) -> str:
    dealer = game.dealer
    if dealer.calls:
        said = "calls or folds on the hole cards"
    elif dealer.qualifies is None:
        said = "always qualifies"
    else:
        said = f"qualifies with {a_hand(dealer.qualifies)} or better"
    return f"Dealer {said}{' · wins ties' * dealer.wins_ties}"


def felt_notes(game: Game) -> list[Note]:
    """The rules that fit in a few printed rows. The last is on betting, and may have none."""
    notes: list[Note] = []
    if game.max_payout:
        most = [("Net win", f"{format_amount(game.max_payout)}× ante")]
        notes.append(("Maximum payout", "In one round, side bets apart", most))
    if not game.dealer.always_qualifies:
        rows = [
            (name.capitalize(), _IF_UNQUALIFIED[wager.if_unqualified or IfUnqualified.PLAY])
            for name, wager in game.wagers.items()
        ]
        if game.raises.decisions:
            pushes = game.raises.if_unqualified is RaisesIfUnqualified.PUSH
            rows.append(
                ("Bet", _IF_UNQUALIFIED[IfUnqualified.PUSH if pushes else IfUnqualified.PLAY])
            )
        title, verb = ("No call", "call") if game.dealer.calls else ("No qualifier", "qualify")
        notes.append((title, f"When the dealer does not {verb}", rows))
    rows = [
        (
            str(street).capitalize(),
            "×, ".join(map(format_amount, one.bet)) + f"× or {one.otherwise}",
        )
        for street, one in game.raises.decisions.items()
    ]
    once = "Bet once. " if game.raises.only_one and len(rows) > 1 else ""
    pays = "by its table" if game.raises.pays else "1 to 1"
    return [*notes, ("Betting", f"{once}A winning bet pays {pays}", rows)]


def hand_name(two: Sequence[Card], board: Sequence[Card]) -> str:
    return str(evaluate((*two, *board))) if board else str(HandLine.of_hole(two)).capitalize()


def colour_of(net: Amount) -> str:
    return WIN if net > 0 else LOSS if net < 0 else CREAM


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


def prompt(played: Round, point: Card | None) -> Message:
    """What to do now, given the point that the player has in mind."""
    seat, choices = played.seats[played.turn or 0], played.legal_actions()
    bets_first = sorted(choices, key=lambda one: (one.move and one.move.size) or math.inf)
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
