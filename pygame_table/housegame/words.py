"""What the table says: prompts, the names of hands, and why each wager won, lost or pushed."""

import math
from collections.abc import Sequence
from fractions import Fraction

from house.cards import Card, Category, HandValue, evaluate
from house.floor.money import format_credits
from house.game import Choice, Game, HandLine, MoveKind, Result, Round
from house.game.amounts import format_amount, format_pay
from house.game.betting import staked
from house.game.hands import side_bet_hand
from house.game.model import IfUnqualified, RaisesIfUnqualified
from house.game.round import DealerShown, Settled
from house.game.settlement import Reason, WagerResult
from house.game.words import a_hand
from pygame_table.housegame.layout import raise_name
from pygame_table.ui.chips import Amount
from pygame_table.ui.suits import cards_text
from pygame_table.ui.theme import CREAM, LOSS, WIN
from pygame_table.ui.widgets import ListRow, Message

Note = tuple[str, str, list[tuple[str, str]]]

_IF_UNQUALIFIED = {
    IfUnqualified.WIN: "wins",
    IfUnqualified.EVEN_MONEY: "wins 1 to 1",
    IfUnqualified.PUSH: "is returned",
    IfUnqualified.PLAY: "still plays",
}


def felt_notes(game: Game) -> list[Note]:
    """The rules that fit in a few printed rows, the most needed first."""
    notes: list[Note] = []
    if game.dealer.qualifies is not None:
        rows = [
            (name.capitalize(), _IF_UNQUALIFIED[wager.if_unqualified or IfUnqualified.PLAY])
            for name, wager in game.wagers.items()
        ]
        if game.raises.decisions:
            pushes = game.raises.if_unqualified is RaisesIfUnqualified.PUSH
            rows.append(
                ("Bet", _IF_UNQUALIFIED[IfUnqualified.PUSH if pushes else IfUnqualified.PLAY])
            )
        notes.append(("No qualifier", "When the dealer does not qualify", rows))
    if game.raises.decisions:
        rows = [
            (
                str(street).capitalize(),
                "×, ".join(map(format_amount, decision.bet)) + f"× or {decision.otherwise}",
            )
            for street, decision in game.raises.decisions.items()
        ]
        once = "Bet once. " if game.raises.only_one and len(rows) > 1 else ""
        notes.append(("Betting", f"{once}A winning bet pays 1 to 1", rows))
    if game.max_payout:
        most = [("Net win", f"{format_amount(game.max_payout)}× ante")]
        notes.insert(0, ("Maximum payout", "In one round, side bets apart", most))
    return notes


def hand_name(two: Sequence[Card], board: Sequence[Card]) -> str:
    return str(evaluate((*two, *board))) if board else str(HandLine.of_hole(two)).capitalize()


def colour_of(net: Amount) -> str:
    return WIN if net > 0 else LOSS if net < 0 else CREAM


def net_text(net: Amount) -> str:
    return format_credits(net, signed=True) if net else "Push"


def round_verdict(result: Settled) -> str:
    """The round's net. Where the cards went one way and the money the other, it says both."""
    amount = format_credits(abs(result.net))
    hands = result.showdown.result if result.showdown and result.showdown.qualified else None
    if result.net > 0 and (hands is Result.LOSS or not result.showdown):
        return f"{'Dealer wins' if hands else 'Folded'}, but you are up {amount}"
    if result.net < 0 and hands in (Result.WIN, Result.TIE):
        return f"Hand {'won' if hands is Result.WIN else 'tied'}, but you are down {amount}"
    return f"You {'win' if result.net > 0 else 'lose'} {amount}" if result.net else "You break even"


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
    seat, choices = played.seats[0], played.legal_actions()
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


def dealer_of(played: Round) -> DealerShown:
    return next(event for event in played.events if isinstance(event, DealerShown))


def result_message(played: Round) -> Message:
    result, dealer = played.results[0], dealer_of(played)
    rows = [_wager_row(played.game, wager, result) for wager in result.wagers]
    rows += [_side_row(played, wager) for wager in result.side_bets]
    return Message(_headline(played.game, result, dealer), rows=tuple(rows))


def _headline(game: Game, result: Settled, dealer: DealerShown) -> str:
    if result.showdown is None or result.hand is None:
        needs = game.dealer.qualifies is not None
        would = f"; the dealer {'qualified' if dealer.qualified else 'did not qualify'}"
        return f"You folded{would if needs else ''}"
    if not dealer.qualified and game.dealer.qualifies is not None:
        return f"Dealer does not qualify: needs {a_hand(game.dealer.qualifies)} or better"
    start = "" if game.dealer.qualifies is None else "Dealer qualifies. "
    if result.showdown.result is Result.TIE:
        return f"{start}The hands tie"
    won = result.showdown.result is Result.WIN
    better, worse = (result.hand, dealer.hand) if won else (dealer.hand, result.hand)
    how = " on the kicker" if str(better) == str(worse) else ""
    if how and better.category is Category.FLUSH:
        how = " on its lower cards"
    return f"{start}{'You win' if won else 'Dealer wins'}{how} with {_named(better)}"


def _named(hand: HandValue) -> str:
    """As a paytable would name it, but with the rank of any pair."""
    line = HandLine.of(hand)
    return f"a {str(hand).lower()}" if line.category is Category.PAIR else a_hand(line)


def _odds(wager: WagerResult) -> str:
    return f"pays {format_pay(Fraction(wager.net, wager.stake))}" if wager.net else "pushes"


def _wager_row(game: Game, wager: WagerResult, result: Settled) -> ListRow:
    if wager.reason is Reason.CAPPED:
        why = f"A round wins at most {format_amount(game.max_payout or Fraction())} antes"
        return ListRow("Payout cap", why, net_text(wager.net), LOSS)
    hand = _named(result.hand) if result.hand else ""
    match wager.reason:
        case Reason.FOLDED:
            why = "Lost, because you folded"
        case Reason.LOST:
            why = "Lost to the dealer’s better hand"
        case Reason.TIED:
            why = "Returned, because the hands tie"
        case Reason.WON_BELOW_TABLE:
            why = f"Returned: {hand} is below its paytable"
        case Reason.PAID_ON_LOSS:
            why = f"Even when beaten, {hand} {_odds(wager)}"
        case Reason.UNQUALIFIED if not wager.net:
            why = "Returned, because the dealer did not qualify"
        case Reason.UNQUALIFIED:
            why = (
                f"The dealer did not qualify: {'it' if wager.line is None else hand} {_odds(wager)}"
            )
        case _:
            why = f"Your hand wins: {'it' if wager.line is None else hand} {_odds(wager)}"
    name = raise_name(game, wager.street) if wager.wager == "raise" else wager.wager.capitalize()
    return _row(name, why, wager)


def _side_row(played: Round, wager: WagerResult) -> ListRow:
    side = next(side for side in played.game.side_bets if side.name == wager.wager)
    hand = a_hand(side_bet_hand(side.cards, played.seats[0].hole, played.board))
    if wager.reason is Reason.HIT:
        return _row(side.name, f"{hand.capitalize()} {_odds(wager)}", wager)
    return _row(side.name, f"Lost: {hand} is short of {a_hand(side.pays.lines[-1].line)}", wager)


def _row(name: str, why: str, wager: WagerResult) -> ListRow:
    return ListRow(
        f"{name} {format_credits(wager.stake)}", why, net_text(wager.net), colour_of(wager.net)
    )
