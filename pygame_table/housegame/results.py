"""What the table says of a result: the best news first, then why each wager won, lost or pushed."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from house.cards import Card, Category, HandValue
from house.floor.money import format_credits, format_meter
from house.floor.names import raise_name, table_title
from house.floor.situations import dealer_of, paid_lines
from house.game import Game, HandLine, Result, Round, TableKey
from house.game.amounts import Pay, Share, Sum, format_amount, format_pay, format_sum
from house.game.betting import folded, raised
from house.game.deal import Street
from house.game.files.editing import paid_alike
from house.game.lines import Line
from house.game.round import Settled
from house.game.settlement import Reason, WagerResult, settle_side_bet
from house.game.side_bets import OnFold, PaidOn
from house.game.side_kinds import side_kind
from house.game.wagers import Otherwise
from house.game.words import a_hand, capital, line_name, listing
from house.game.words.bets import surrendered
from pygame_table.housegame.words import colour_of, dealer_needs, hand_in_words, net_text
from pygame_table.ui.theme import LOSS, WIN
from pygame_table.ui.widgets import ListRow, Message

BIG_ODDS = 10  # a win of this many stakes is celebrated

_UNMET = {
    PaidOn.PLAYER_WINNING: "the hand did not beat the dealer’s",
    PaidOn.PLAYER_BEATEN: "the hand was not beaten",
    PaidOn.EITHER_BEATEN: "neither hand was beaten",
}


class Payment(NamedTuple):
    """What a spot won or lost, and how that is written."""

    amount: Fraction
    text: str

    @classmethod
    def of_net(cls, *nets: Fraction) -> "Payment":
        """A bonus that makes up for a lost stake is no push."""
        net = sum(nets, Fraction(0))
        return cls(net, "0" if any(nets) and not net else net_text(net))


class Hit(NamedTuple):
    """A line of a table that pays. A bet that pays money, not odds, has a `currency`."""

    key: TableKey
    title: str
    line: Line
    hand: str
    pay: Pay
    printed: str  # the pay, as the table prints it
    wager: WagerResult
    currency: str = ""
    cards: tuple[Card, ...] = ()
    proviso: str = ""

    @classmethod
    def of(cls, played: Round, key: TableKey, wager: WagerResult) -> "Hit":
        table = played.game.tables()[key]
        line, pay = next(paid for paid in table if paid.line == wager.line)
        currency = played.game.side_bet(key.slot).currency if isinstance(pay, Sum | Share) else ""
        name = capital(line_name(table, line))
        return cls(
            key, table_title(played.game, key), line, name, pay, table.show(pay), wager, currency
        )

    @property
    def odds(self) -> Fraction:
        return self.pay if isinstance(self.pay, Fraction) else self.wager.net / self.wager.stake

    @property
    def payment(self) -> Payment:
        """Money is shown whole, as the meter or the table had it. Its stake is not returned."""
        if not isinstance(self.pay, Sum | Share):
            return Payment.of_net(self.wager.net)
        won = self.wager.net + self.wager.stake
        write = format_meter if isinstance(self.pay, Share) else format_sum
        return Payment(won, f"+{write(won, self.currency)}")

    @property
    def announcement(self) -> str:
        """Before the round is settled, when a share of a meter has no sum yet."""
        return f"{self.hand}! {self.title} pays {self.printed}{self.proviso}"

    @property
    def headline(self) -> str:
        if isinstance(self.pay, Share):
            return f"{self.hand}! {self.title} pays {self.payment.text.removeprefix('+')}"
        return self.announcement


def _hit_of(played: Round, result: Settled, wager: WagerResult) -> Hit | None:
    keys = (key for key, one in paid_lines(result) if one is wager)
    return next((Hit.of(played, key, wager) for key in keys), None)


def envy_of(result: Settled, name: str) -> Fraction:
    """What other seats' hands earned this one on a side bet."""
    envy = (one for one in result.side_bets if one.reason is Reason.ENVY)
    return sum((one.net for one in envy if one.wager == name), Fraction(0))


def side_payments(played: Round, result: Settled) -> dict[str, Payment]:
    """For each side bet's spot. Envy is added to a win, and takes the place of a lost stake."""
    payments = {}
    for wager in result.side_bets:
        if wager.reason is Reason.ENVY:
            continue
        hit = _hit_of(played, result, wager)
        payment = hit.payment if hit else Payment.of_net(wager.net)
        if envy := envy_of(result, wager.wager):
            won = envy + max(payment.amount, Fraction(0))
            payment = Payment(
                won, f"+{format_sum(won, played.game.side_bet(wager.wager).currency)}"
            )
        payments[wager.wager] = payment
    return payments


def hits_on(played: Round, place: int, street: Street | None = None) -> Iterator[Hit]:
    """A seat's winning side bets, with their cards: those that a street decides, or else all."""
    seat, game = played.seats[place], played.game
    dealer = _dealers_cards(played) if street is None else ()
    out = folded([move for move in seat.moves if street is None or move.street < street])
    board = played.board[: None if street is None else game.board.size_on(street)]
    for bet in game.side_bets:
        kind = side_kind(game, bet)
        if seat.bet.side_bets.get(bet.name) and street in (None, kind.known_on):
            wager = settle_side_bet(bet, kind.classify(seat.hole, dealer, board), folded=out)
            if wager.net > 0:
                hit = Hit.of(played, TableKey("side_bets", bet.name), wager)
                if street is not None and bet.on_fold is OnFold.LOSE and _may_fold(game, street):
                    hit = hit._replace(proviso=" if you stay in")
                yield hit._replace(cards=tuple(kind.playing(seat.hole, dealer, board)))


def _may_fold(game: Game, street: Street) -> bool:
    decisions = game.raises.decisions.items()
    return any(on >= street and one.otherwise is Otherwise.FOLD for on, one in decisions)


def _dealers_cards(played: Round) -> tuple[Card, ...]:
    dealer = dealer_of(played)
    return dealer.cards if dealer else ()


def best_news(played: Round, result: Settled) -> Hit | None:
    """The largest win at long odds; or above even money, after a fold or with no qualifier.

    Bets that one printed table pays count together.
    """
    hidden = result.showdown is None or not result.showdown.qualified
    won: dict[TableKey, WagerResult] = {}
    for key, wager in paid_lines(result):
        first = paid_alike(played.game, key)[0]
        won[first] = replace(wager, net=wager.net + won[first].net) if first in won else wager
    hits = (Hit.of(played, key, wager) for key, wager in won.items())
    worthy = [hit for hit in hits if hit.odds >= BIG_ODDS or (hidden and hit.odds > 1)]
    return max(worthy, key=lambda hit: (hit.odds >= BIG_ODDS, hit.wager.net), default=None)


def round_verdict(played: Round, result: Settled) -> str:
    """The round's net. Where a win and a loss are both in it, it says both."""
    amount, news = format_credits(abs(result.net)), best_news(played, result)
    hands = None
    if played.game.dealer and result.showdown and result.showdown.qualified:
        hands = result.showdown.result
    if result.net > 0:
        if news and isinstance(news.pay, Share):
            return news.headline
        if news and news.odds >= BIG_ODDS:
            return f"{news.hand}! You win {amount} in all"
        if not result.showdown:
            return f"Folded, but you are up {amount}"
        if hands is Result.LOSS:
            return f"Dealer wins, but you are up {amount}"
        return f"You win {amount}"
    outcome = f"you are down {amount}" if result.net else "you break even"
    winners = [_main_name(played, one) for one in result.wagers if one.net > 0]
    winners += dict.fromkeys(one.wager for one in result.side_bets if one.net > 0)
    if winners:
        named = listing(winners, "and") if len(winners) <= 2 else f"{len(winners)} bets"
        return f"{named} won, but {outcome}"
    if result.net and hands in (Result.WIN, Result.TIE):
        return f"Hand {'won' if hands is Result.WIN else 'tied'}, but {outcome}"
    return f"You lose {amount}" if result.net else "You break even"


def _main_name(played: Round, wager: WagerResult) -> str:
    if wager.street is not None:
        return raise_name(played.game, wager.street)
    if wager.reason is Reason.BONUS:
        return table_title(played.game, TableKey(wager.wager.removesuffix(" bonus"), "bonus"))
    return played.game.wager_name(wager.wager)


def dealer_caption(played: Round, result: Settled) -> str:
    """A dealer who calls may do so against one seat and not another, so this is for one seat."""
    dealer = played.game.dealer
    if dealer.always_qualifies or (dealer.calls and not result.showdown):
        return "Dealer"
    against = result.showdown or dealer_of(played)
    qualified = against is not None and against.qualified
    if dealer.calls:
        return "Dealer calls" if qualified else "Dealer does not call"
    return "Dealer qualifies" if qualified else "Dealer does not qualify"


def result_message(played: Round, place: int = 0) -> Message:
    """With good news, the largest wins come first."""
    result, news = played.results[place], best_news(played, played.results[place])
    bonuses = {
        one.wager.removesuffix(" bonus") for one in result.wagers if one.reason is Reason.BONUS
    }
    told = [one for one in result.wagers if one.net or one.wager not in bonuses]
    rows = [(wager.net, [_wager_row(played, wager, result)]) for wager in told]
    rows += [(wager.net, _side_rows(played, wager, result)) for wager in result.side_bets]
    if news:
        rows.sort(key=lambda one: max(one[0], Fraction(0)), reverse=True)
    headline = news.headline if news else _headline(played, result)
    return Message(headline, rows=tuple(row for _, own in rows for row in own))


def _headline(played: Round, result: Settled) -> str:
    game, dealer, caption = played.game, dealer_of(played), dealer_caption(played, result)
    if result.showdown is None or result.hand is None:
        gave_up = "You surrendered" if surrendered(game) else "You folded"
        if dealer is None or caption == "Dealer":
            return gave_up
        return f"{gave_up}; the dealer {'qualified' if dealer.qualified else 'did not qualify'}"
    if dealer is None:
        return f"You make {named_hand(game, result.hand)}"
    if not result.showdown.qualified:
        bet = raised(played.seats[result.seat].moves)
        return f"{caption}: needs {dealer_needs(played.game, bet)}"
    start = "" if caption == "Dealer" else f"{caption}. "
    if result.showdown.result is Result.TIE:
        if game.dealer.wins_ties or game.player.wins_ties:
            winner = "you" if game.player.wins_ties else "the dealer"
            return f"{start}The hands tie, and ties go to {winner}"
        return f"{start}The hands tie"
    won = result.showdown.result is Result.WIN
    better, worse = (result.hand, dealer.hand) if won else (dealer.hand, result.hand)
    how = " on the kicker" if str(better) == str(worse) else ""
    if how and better.category is Category.FLUSH:
        how = " on its lower cards"
    return f"{start}{'You win' if won else 'Dealer wins'}{how} with {named_hand(game, better)}"


def named_hand(game: Game, hand: HandValue) -> str:
    """As a paytable would name it, but with the rank of a pair or a high card."""
    if hand.category > Category.PAIR:
        return a_hand(HandLine.of_category(hand.category), game.ranking)
    name = hand_in_words(hand, game.ranking)
    return f"a {name}" if hand.category is Category.PAIR else name


def _odds(played: Round, wager: WagerResult, result: Settled) -> str:
    if not wager.net:
        return "pushes"
    hit = _hit_of(played, result, wager)
    return f"pays {hit.printed if hit else format_pay(wager.net / wager.stake)}"


def _wager_row(played: Round, wager: WagerResult, result: Settled) -> ListRow:
    game = played.game
    if wager.reason is Reason.CAPPED:
        why = f"A round wins at most {format_amount(game.max_payout or Fraction())} antes"
        return ListRow("Payout cap", why, net_text(wager.net), LOSS)
    hand = named_hand(game, result.hand) if result.hand else ""
    odds = _odds(played, wager, result) if wager.net >= 0 else ""
    paid = f"{'it' if wager.line is None else hand} {odds}"
    verb = "call" if game.dealer.calls else "qualify"
    match wager.reason:
        case Reason.FOLDED if wager.net > -wager.stake:
            why = f"You keep {format_credits(wager.stake + wager.net)} of it"
        case Reason.BONUS:
            why = f"Win or lose, {paid}" if game.dealer else f"On top, {paid}"
        case Reason.HIT:
            why = capital(paid)
        case Reason.MISSED:
            table = game.raises.pays if wager.street is not None else game.wagers[wager.wager].pays
            why = f"Lost: it needs {a_hand(table.lines[-1].line)} or better" if table else "Lost"
        case Reason.TIE_WON:
            why = f"Ties go to you: {paid}"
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
    return _row(_main_name(played, wager), why, wager)


def _side_rows(played: Round, wager: WagerResult, result: Settled) -> list[ListRow]:
    bet, hole = played.game.side_bet(wager.wager), played.seats[result.seat].hole
    if wager.reason is Reason.ENVY:
        envy = f"+{format_sum(wager.net, bet.currency)}"
        return [ListRow(bet.name, "Envy, for another player’s hand", envy, WIN)]
    made = side_kind(played.game, bet).classify(hole, _dealers_cards(played), played.board).hand
    lowest = bet.pays.lines[-1].line
    if wager.reason is Reason.FOLDED:
        why = "Lost, because you folded"
    elif wager.reason is Reason.DID_NOT_WIN and not wager.net:
        why = f"Returned: {_UNMET[bet.paid_on]}"
    elif wager.reason is Reason.MISSED and wager.line is not None:
        why = f"Lost: its table names {wager.line} as a loser"
    elif wager.line is not None:
        hand = (
            a_hand(made, bet.pays.ranking)
            if made is not None and isinstance(wager.line, HandLine)
            else str(wager.line)
        )
        why = f"{capital(hand)} {_odds(played, wager, result)}"
    elif made is None:
        why = f"Lost: {_UNMET[bet.paid_on]}"
    elif all(isinstance(paid.line, HandLine) for paid in bet.pays) and isinstance(lowest, HandLine):
        why = f"Lost: {a_hand(made)} is short of {a_hand(lowest)}"
    else:
        why = "Lost: the cards match no line of its table"
    row, hit = _row(bet.name, why, wager), _hit_of(played, result, wager)
    if hit and isinstance(hit.pay, Sum | Share):
        kept = ListRow(row.label, "The stake is not returned", net_text(-wager.stake), LOSS)
        return [ListRow(bet.name, why, hit.payment.text, WIN), kept]
    return [row]


def _row(name: str, why: str, wager: WagerResult) -> ListRow:
    stake = format_credits(wager.stake)
    label = f"{name}: {stake}" if name[-1].isdigit() else f"{name} {stake}"
    if not wager.stake:
        label = name
    return ListRow(label, why, net_text(wager.net), colour_of(wager.net))
