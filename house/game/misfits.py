"""What is wrong between a game's keys, once each can be read: each fault with its key and mend."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from house.cards import Category
from house.game.amounts import MAX_DENOMINATOR, format_amount
from house.game.deal import HandRule, Street
from house.game.lines import HandLine
from house.game.paytable import MAX_LINES
from house.game.ranking import RANKINGS, THREE_CARD, Ranking
from house.game.side_bets import IfNotWinning, OnFold, PaidOn, SideBet, SideCards, Uses
from house.game.sides import Deal, Dealer, PlayerRules
from house.game.wagers import Otherwise, Raises, Wager
from house.ranges import Range
from house.text.toml import FieldError

if TYPE_CHECKING:
    from house.game.model import Game

MOST_CARDS = 7
"""That one hand is made from."""
MAX_HANDS_NAMED = 64
"""The usual lines, and those with more ranks that a game's or a side bet's tables name."""

Path = tuple[str | int, ...]

_NO_DEALER = "the game has no dealer"


def deal_misfits(deal: Deal) -> Iterator[FieldError]:
    """Between the board, the ranking and the two sides."""
    yield from _side_misfits("player", deal.player, deal)
    if deal.dealer:
        yield from _side_misfits("dealer", deal.dealer, deal)
    time = deal.player.sets_point
    enough = deal.board.size + 2 >= deal.ranking.cards
    if time and enough and Street[time.name] not in deal.board.streets:
        mend = f"set it to {_streets(deal, but=Street.TURN)}"
        yield FieldError(("player", "sets_point"), f"the board has no {time}; {mend}")
    if deal.player.wins_ties and not deal.dealer:
        yield FieldError(("player", "wins_ties"), f"{_NO_DEALER} to tie with; remove it")
    if deal.player.wins_ties and deal.dealer.wins_ties:
        yield FieldError(("player", "wins_ties"), "the dealer wins ties too; keep one of the two")
    yield from _lacking(("dealer", "qualifies"), deal.dealer.qualifies, deal.ranking)


def _side_misfits(whose: str, side: PlayerRules | Dealer, deal: Deal) -> Iterator[FieldError]:
    own, board = side.rule.playing(side.cards), deal.board.size
    cards = f"{own} cards and {f'a board of {board}' if board else 'no board'}"
    if own + board < deal.ranking.cards:
        mend = "deal more cards, or choose a ranking of fewer"
        if own < side.cards:
            cards = f"only two of the three cards play, and {cards}"
            mend = f'set hand to "any", {mend}'
        problem = f"{cards} are too few for a {deal.ranking} hand"
        yield FieldError((whose, "cards" if own == side.cards else "hand"), f"{problem}; {mend}")
    if own + board > MOST_CARDS:
        problem = f"{cards} come to more than the limit of {MOST_CARDS}"
        yield FieldError((whose, "cards"), f"{problem}; deal fewer, or shorten the board")


def _streets(deal: Deal, but: Street | None = None) -> str:
    return " or ".join(deal.board.name(one) for one in deal.board.streets if one is not but)


def _lacking(key: Path, hand: HandLine | None, ranking: Ranking) -> Iterator[FieldError]:
    """A usual line, such as six high, may lie below every hand of its kind."""
    if hand is None or (hand.since == 1 and hand.category in ranking.kinds) or ranking.has(hand):
        return
    if hand.category in ranking.kinds:
        mend = "name fewer ranks, or others"
    else:
        mend = f"its hands are {', '.join(map(str, reversed(ranking.kinds)))}"
        if ranking == THREE_CARD:
            mend = mend.replace(str(Category.ROYAL_FLUSH), "mini royal")
    yield FieldError(key, f"the {ranking} ranking has no {hand}; {mend}")


def main_game_misfits(game: "Game") -> Iterator[FieldError]:
    """Between the main wagers, the decisions and the deal."""
    for street, decision in game.raises.decisions.items():
        key = ("raises", "deal" if decision is game.raises.deal else str(street))
        if street not in game.board.streets:
            mend = f"decide on the {_streets(game.deal)}, or give the {street} cards in `board`"
            yield FieldError(key, f"the {street} turns up no cards, so it has no decision; {mend}")
        for size, hand in decision.needs.items():
            yield from _lacking((*key, "needs", format_amount(size)), hand, game.ranking)
        if decision.otherwise is Otherwise.TAKE_BACK and game.raises.only_one:
            problem = "each bet that is put out is taken back or rides"
            yield FieldError(("raises", "only_one"), f"{problem}; remove this key")
    wagers: dict[str, Wager | Raises] = {**game.wagers}
    if game.raises.decisions:
        wagers["raises"] = game.raises
    for name, wager in wagers.items():
        yield from _wager_misfits(game, name, wager)
    if len(game.lines) > MAX_HANDS_NAMED:
        yield FieldError(("ante",), "the main game's tables name too many different hands")
    if isinstance(game.dealer.calls, Mapping):
        yield from _calls_misfits(game.raises, game.dealer.calls)
    if game.scale > MAX_DENOMINATOR:
        yield FieldError(
            next((tuple(key) for key in game.tables() if not key.is_side_bet), ("raises",)),
            f"the game's pays and bets need a common denominator of {game.scale:,}, and the "
            f"limit is {MAX_DENOMINATOR:,}; use rounder ones",
        )
    folds = any(one.otherwise is Otherwise.FOLD for one in game.raises.decisions.values())
    for place, bet in enumerate(game.side_bets):
        if bet.on_fold is OnFold.LOSE and not folds:
            yield FieldError(
                ("side_bets", place, "on_fold"), "nobody folds in this game; remove it"
            )


def _wager_misfits(game: "Game", name: str, wager: Wager | Raises) -> Iterator[FieldError]:
    places: list[Path] = [(slot,) for slot in wager.tables]
    tables = dict(zip(places, wager.tables.values(), strict=True))
    if wager.options:
        del tables["pays",]
        tables |= {("options", option): table for option, table in wager.options.items()}
    for place, table in tables.items():
        for hand in table.hands if table else ():
            yield from _lacking((name, *place, hand.key), hand, game.ranking)
    if game.dealer:
        return
    if not wager.pays:
        problem = f"{_NO_DEALER}, so this wager is paid by its table"
        yield FieldError((name, "pays"), f"{problem}; give it one, or add a dealer")
    if wager.if_unqualified:
        yield FieldError((name, "if_unqualified"), f"{_NO_DEALER} to qualify; remove it")
    if wager.tables.get("pays_on_loss"):
        yield FieldError((name, "pays_on_loss"), f"{_NO_DEALER} to lose to; remove it")


def _calls_misfits(raises: Raises, calls: Mapping[Fraction, Range]) -> Iterator[FieldError]:
    decisions = raises.decisions.values()
    folds = any(decision.otherwise is Otherwise.FOLD for decision in decisions)
    if not folds or (len(decisions) > 1 and not raises.only_one):
        yield FieldError(
            ("dealer", "calls"),
            "a range for each size needs a game in which the player raises once or folds; "
            "give one range for all",
        )
    elif list(calls) != raises.sizes:
        sizes = ", ".join(map(format_amount, raises.sizes))
        yield FieldError(("dealer", "calls"), f"give one range for each size of raise: {sizes}")


def side_bet_misfits(bet: SideBet, deal: Deal | None) -> Iterator[FieldError]:
    """Between a side bet's own keys, and with the deal if that is sound."""
    yield from bet.money_faults()
    if bet.if_not_winning is IfNotWinning.PUSH and bet.paid_on is not PaidOn.PLAYER_WINNING:
        mend = "set paid_on to 'player-winning', or remove it"
        yield FieldError(("if_not_winning",), f"this bet does not need a win; {mend}")
    for whose in ("hole", "dealer"):
        if len({getattr(line, whose) for _, line, _ in bet.every_line()} - {None}) > MAX_LINES:
            mend = f"more than the limit of {MAX_LINES} different `{whose}` ranges; share some"
            yield FieldError(("options",), f"together these name {mend}")
    if deal:
        wrong_cards = list(_cards_misfits(bet, deal))
        yield from wrong_cards or _lines_misfits(bet, deal)


def _cards_misfits(bet: SideBet, deal: Deal) -> Iterator[FieldError]:
    cards, street, ranking = bet.cards, bet.cards.street, bet.pays.ranking
    whole = cards in (SideCards.FINAL, SideCards.BOARD)
    if not deal.dealer and bet.paid_on is not PaidOn.PLAYER:
        yield FieldError(("paid_on",), f"{_NO_DEALER}; remove this key")
        return
    if not deal.dealer and cards is SideCards.HOLE_AND_DEALER:
        yield FieldError(("cards",), f"{_NO_DEALER}; choose other cards")
        return
    if cards is SideCards.BOARD and not deal.board.size:
        yield FieldError(("cards",), "the game has no board; choose other cards")
        return
    if not whole and street not in deal.board.streets:
        yield FieldError(("cards",), f"the board has no {street}; choose other cards")
        return
    one_side = cards is SideCards.HOLE or cards.with_board
    if not one_side and bet.paid_on is not PaidOn.PLAYER:
        yield FieldError(("paid_on",), "these cards are no one side's hand; remove this key")
    elif bet.paid_on.compares and bet.cards_playing(deal) < deal.ranking.cards:
        mend = "set cards to 'flop' or 'final'" if deal.is_holdem else "set cards to 'final'"
        what = "hole cards alone" if cards is SideCards.HOLE else "so few cards"
        yield FieldError(("paid_on",), f"{what} cannot meet a final hand; {mend}")
    elif bet.paid_on.compares and ranking != deal.ranking:
        mend = f"set it to '{deal.ranking}'"
        yield FieldError(("ranking",), f"hands that meet have the game's ranking; {mend}")
    if bet.uses is Uses.BOTH_HANDS and bet.held(deal).rule not in (HandRule.V, HandRule.BEST_TWO):
        problem = "two cards make no V" if bet.held(deal).cards == 2 else "these cards make no V"
        yield FieldError(("uses",), f"{problem}; deal three in a V, or remove this key")
    elif bet.uses is Uses.BOTH_HANDS and not cards.with_board:
        yield FieldError(("uses",), "the V's hands need a board; set cards to 'flop' or 'final'")
    playing = bet.cards_playing(deal)
    if playing < ranking.cards and ranking != THREE_CARD:
        fits = next(one for one in RANKINGS.values() if one.cards <= max(playing, 3))
        problem = f"this bet sees {playing} cards, too few for a {ranking} hand"
        yield FieldError(("ranking",), f"{problem}; set ranking to '{fits}'")
    if cards is SideCards.HOLE_AND_DEALER and playing > MOST_CARDS:
        problem = f"together these are {playing} cards, and the limit is {MOST_CARDS}"
        yield FieldError(("cards",), f"{problem}; choose other cards")


def _lines_misfits(bet: SideBet, deal: Deal) -> Iterator[FieldError]:
    playing, seen = bet.cards_playing(deal), bet.cards_seen(deal)
    other = "hole" if bet.paid_on is PaidOn.DEALER else "dealer"
    best = {1: Category.HIGH_CARD, 2: Category.PAIR}.get(playing, Category.ROYAL_FLUSH)
    for key, line, _ in bet.every_line():
        lacking = list(_lacking(key, line.hand, bet.pays.ranking))
        if line.hand and (
            line.hand.category > best
            or (lacking and deal.is_holdem and bet.cards is SideCards.HOLE)
        ):
            which = "hole cards" if bet.cards is SideCards.HOLE else "cards"
            mend = "remove the line, or set cards to 'flop' or 'final'"
            yield FieldError(key, f"{playing} {which} cannot make this hand; {mend}")
        else:
            yield from lacking
        if line.suited > seen:
            yield FieldError((*key, "suited"), f"this bet sees only {seen} cards; ask for fewer")
        if line.dealer and not deal.dealer:
            yield FieldError((*key, "dealer"), f"{_NO_DEALER}; remove it")
        elif bet.cards.with_board and (hands := getattr(line, other)) and not hands.by_rank:
            yield FieldError(
                (*key, other),
                "suits in the hand that is not paid on cannot be counted exactly together "
                "with a board; name ranks alone, as in AK or 77+, or set cards to 'hole'",
            )
