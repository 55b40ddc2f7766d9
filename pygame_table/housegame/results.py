"""What the table says of a result: the best news first, then why each wager won, lost or pushed."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from house.cards import Card, Category, HandValue
from house.floor.money import format_credits
from house.floor.situations import dealer_of, paid_lines
from house.game import HandLine, Result, Round, Street, TableKey
from house.game.amounts import format_amount, format_pay
from house.game.lines import Line
from house.game.round import Settled
from house.game.settlement import Reason, WagerResult, settle_side_bet
from house.game.side_bets import PaidOn
from house.game.side_kinds import side_kind
from house.game.words import a_hand, line_name
from pygame_table.housegame.layout import raise_name
from pygame_table.housegame.words import colour_of, net_text, sentence
from pygame_table.ui.theme import LOSS
from pygame_table.ui.widgets import ListRow, Message

BIG_ODDS = 10  # a win of this many stakes is celebrated

_UNMET = {
    PaidOn.PLAYER_WINNING: "the hand did not beat the dealer’s",
    PaidOn.PLAYER_BEATEN: "the hand was not beaten",
    PaidOn.EITHER_BEATEN: "neither hand was beaten",
}


class Hit(NamedTuple):
    """A line of a table that pays."""

    key: TableKey
    line: Line
    hand: str
    pay: str
    stake: Fraction
    net: Fraction
    cards: tuple[Card, ...] = ()

    @classmethod
    def of(cls, played: Round, key: TableKey, wager: WagerResult) -> "Hit":
        table = played.game.tables()[key]
        paid = next(paid for paid in table if paid.line == wager.line)
        name = sentence(line_name(table, paid.line))
        return cls(key, paid.line, name, table.show(paid.pay), wager.stake, wager.net)

    @property
    def title(self) -> str:
        return "Bet" if self.key.owner == "raises" else self.key.title

    @property
    def odds(self) -> Fraction:
        return self.net / self.stake

    def __str__(self) -> str:
        return f"{self.hand}! {self.title} pays {self.pay}"


def hits_on(played: Round, place: int, street: Street | None = None) -> Iterator[Hit]:
    """A seat's winning side bets, with their cards: those that a street decides, or else all."""
    seat, game = played.seats[place], played.game
    dealer = dealer_of(played).cards if street is None else ()
    board = played.board[: None if street is None else street.board_size]
    for bet in game.side_bets:
        kind = side_kind(game, bet)
        if seat.bet.side_bets.get(bet.name) and street in (None, kind.known_on):
            wager = settle_side_bet(bet, kind.classify(seat.hole, dealer, board))
            if wager.net > 0:
                hit = Hit.of(played, TableKey("side_bets", bet.name), wager)
                yield hit._replace(cards=tuple(kind.playing(seat.hole, dealer, board)))


def best_news(played: Round, result: Settled) -> Hit | None:
    """The largest win at long odds; or above even money, after a fold or with no qualifier."""
    hidden = result.showdown is None or not result.showdown.qualified
    hits = (Hit.of(played, key, wager) for key, wager in paid_lines(result))
    worthy = [hit for hit in hits if hit.odds >= BIG_ODDS or (hidden and hit.odds > 1)]
    return max(worthy, key=lambda hit: (hit.odds >= BIG_ODDS, hit.net), default=None)


def round_verdict(played: Round, result: Settled) -> str:
    """The round's net. Where the cards went one way and the money the other, it says both."""
    amount, news = format_credits(abs(result.net)), best_news(played, result)
    hands = result.showdown.result if result.showdown and result.showdown.qualified else None
    if result.net > 0 and news and news.odds >= BIG_ODDS:
        return f"{news.hand}! You win {amount}"
    if result.net > 0 and (hands is Result.LOSS or not result.showdown):
        return f"{'Dealer wins' if hands else 'Folded'}, but you are up {amount}"
    if result.net < 0 and hands in (Result.WIN, Result.TIE):
        return f"Hand {'won' if hands is Result.WIN else 'tied'}, but you are down {amount}"
    return f"You {'win' if result.net > 0 else 'lose'} {amount}" if result.net else "You break even"


def dealer_caption(played: Round, result: Settled) -> str:
    """A dealer who calls may do so against one seat and not another, so this is for one seat."""
    dealer = played.game.dealer
    if dealer.always_qualifies or (dealer.calls and not result.showdown):
        return "Dealer"
    qualified = result.showdown.qualified if result.showdown else dealer_of(played).qualified
    verb = "call" if dealer.calls else "qualify"
    return (
        f"Dealer does not {verb}"
        if not qualified
        else f"Dealer {'calls' if dealer.calls else 'qualifies'}"
    )


def result_message(played: Round, place: int = 0) -> Message:
    result = played.results[place]
    rows = [(wager, _wager_row(played, wager, result)) for wager in result.wagers]
    rows += [(wager, _side_row(played, wager, result)) for wager in result.side_bets]
    if news := best_news(played, result):
        rows.sort(key=lambda row: min(-row[0].net, Fraction(0)))
    headline = str(news) if news else _headline(played, result)
    return Message(headline, rows=tuple(row for _, row in rows))


def _headline(played: Round, result: Settled) -> str:
    rules, dealer, caption = played.game.dealer, dealer_of(played), dealer_caption(played, result)
    if result.showdown is None or result.hand is None:
        would = f"; the dealer {'qualified' if dealer.qualified else 'did not qualify'}"
        return f"You folded{'' if caption == 'Dealer' else would}"
    if not result.showdown.qualified:
        needs = rules.qualifies
        return caption if needs is None else f"{caption}: needs {a_hand(needs)} or better"
    start = "" if caption == "Dealer" else f"{caption}. "
    if result.showdown.result is Result.TIE:
        return f"{start}The hands tie{', and ties go to the dealer' * rules.wins_ties}"
    won = result.showdown.result is Result.WIN
    better, worse = (result.hand, dealer.hand) if won else (dealer.hand, result.hand)
    how = " on the kicker" if str(better) == str(worse) else ""
    if how and better.category is Category.FLUSH:
        how = " on its lower cards"
    return f"{start}{'You win' if won else 'Dealer wins'}{how} with {named_hand(better)}"


def named_hand(hand: HandValue) -> str:
    """As a paytable would name it, but with the rank of any pair."""
    line = HandLine.of(hand)
    return f"a {str(hand).lower()}" if line.category is Category.PAIR else a_hand(line)


def _odds(played: Round, wager: WagerResult, result: Settled) -> str:
    if not wager.net:
        return "pushes"
    hits = (Hit.of(played, key, one) for key, one in paid_lines(result) if one is wager)
    return f"pays {next((hit.pay for hit in hits), None) or format_pay(wager.net / wager.stake)}"


def _wager_row(played: Round, wager: WagerResult, result: Settled) -> ListRow:
    game = played.game
    if wager.reason is Reason.CAPPED:
        why = f"A round wins at most {format_amount(game.max_payout or Fraction())} antes"
        return ListRow("Payout cap", why, net_text(wager.net), LOSS)
    hand, odds = (
        named_hand(result.hand) if result.hand else "",
        _odds(played, wager, result) if wager.net >= 0 else "",
    )
    paid, verb = (
        f"{'it' if wager.line is None else hand} {odds}",
        "call" if game.dealer.calls else "qualify",
    )
    match wager.reason:
        case Reason.FOLDED:
            why = "Lost, because you folded"
        case _ if wager.net < 0 and result.showdown and result.showdown.result is Result.TIE:
            why = "Lost, because ties go to the dealer"
        case Reason.LOST:
            why = "Lost to the dealer’s better hand"
        case Reason.TIED:
            why = "Returned, because the hands tie"
        case Reason.WON_BELOW_TABLE:
            why = f"Returned: {hand} is below its paytable"
        case Reason.PAID_ON_LOSS:
            why = f"Even when beaten, {hand} {odds}"
        case Reason.UNQUALIFIED if not wager.net:
            why = f"Returned, because the dealer did not {verb}"
        case Reason.UNQUALIFIED:
            why = f"The dealer did not {verb}: {paid}"
        case _:
            why = f"Your hand wins: {paid}"
    name = raise_name(game, wager.street) if wager.wager == "raise" else wager.wager.capitalize()
    return _row(name, why, wager)


def _side_row(played: Round, wager: WagerResult, result: Settled) -> ListRow:
    bet, hole = played.game.side_bet(wager.wager), played.seats[result.seat].hole
    if wager.reason is Reason.ENVY:
        return ListRow(
            bet.name, "Envy, for another player’s hand", net_text(wager.net), colour_of(wager.net)
        )
    made = side_kind(played.game, bet).classify(hole, dealer_of(played).cards, played.board).hand
    lowest = bet.pays.lines[-1].line
    if wager.line is not None:
        hand = (
            a_hand(made)
            if made is not None and isinstance(wager.line, HandLine)
            else str(wager.line)
        )
        why = f"{sentence(hand)} {_odds(played, wager, result)}"
    elif made is None:
        why = f"Lost: {_UNMET[bet.paid_on]}"
    elif all(isinstance(paid.line, HandLine) for paid in bet.pays) and isinstance(lowest, HandLine):
        why = f"Lost: {a_hand(made)} is short of {a_hand(lowest)}"
    else:
        why = "Lost: the cards match no line of its table"
    return _row(bet.name, why, wager)


def _row(name: str, why: str, wager: WagerResult) -> ListRow:
    label = f"{name} {format_credits(wager.stake)}"
    return ListRow(label, why, net_text(wager.net), colour_of(wager.net))
