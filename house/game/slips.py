"""What is legal in a game, but looks like a slip. The words suit a page as well as a file."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from house.cards import Category
from house.game.amounts import BareOdds, Sum, format_amount, format_pay
from house.game.lines import HandLine, card_line
from house.game.paytable import MAIN_TABLE_NAMES, AnyTable, TableKey
from house.game.ranking import Hand
from house.game.side_bets import SideBet
from house.ranges import Range
from house.text.toml import FieldError, plain_word

if TYPE_CHECKING:
    from house.game.model import Game


class Slip(NamedTuple):
    """One warning: what it is about in words, such as "Trips, option B", and its key."""

    about: str
    fault: FieldError


def find_slips(game: "Game") -> Iterator[Slip]:
    """The dealer's, then each paytable's."""
    calls = game.dealer.calls
    for hands in calls.values() if isinstance(calls, Mapping) else [calls]:
        for doubt in _doubts(hands):
            yield Slip("The dealer's range", FieldError(("dealer", "calls"), doubt))
    yield from _needs_out_of_reach(game)
    for key, in_play in game.tables().items():
        *owner, slot = key.path(game)
        tables: list[tuple[str, tuple[str | int, ...], AnyTable]] = [
            (f"{game.title(key)}, option {name}", ("options", name), table)
            for name, table in game.options(key).items()
        ]
        only = game.title(key), ("lines" if in_play.listed else slot,), in_play
        for about, place, table in tables or [only]:
            for slip in _in_table(game, key, table):
                yield Slip(about, slip.under(*owner, *place)[0])
        if key.is_side_bet:
            for slip in _in_side_bet(game.side_bet(key.slot)):
                yield Slip(game.title(key), slip.under(*owner)[0])


def _needs_out_of_reach(game: "Game") -> Iterator[Slip]:
    for street, decision in game.raises.decisions.items():
        cards = game.player.rule.playing(game.player.cards) + game.board.size_on(street)
        best = game.ranking.strength(Hand(game.ranking.kinds_from(cards)[-1], ()))[0]
        for size, hand in decision.needs.items():
            if game.ranking.strength(hand)[0] > best:
                key = "raises", game.board.name(street), "needs", format_amount(size)
                problem = f"{cards} cards never reach {hand}, so {key[-1]} can never be bet"
                yield Slip(game.wager_name("raises", street), FieldError(key, problem))


def _doubts(hands: Range | None) -> tuple[str, ...]:
    return tuple(hands.doubts) if hands else ()


def _in_table(game: "Game", key: TableKey, table: AnyTable) -> Iterator[FieldError]:
    for better, worse in table.inversions():
        yield FieldError(
            (),
            f"{better.line} pays less ({table.show(better.pay)}) "
            f"than {worse.line} ({table.show(worse.pay)})",
        )
    last = table.lines[-1].line
    takes_all = isinstance(last, HandLine) and table.ranking.lowest_value(last) == 1
    even_money = all(pay == 1 for _, pay in table)  # its only purpose is to make low wins push
    if key.is_side_bet:
        yield from _in_side_table(game, game.side_bet(key.slot), table)
    elif key.slot == "pays_on_loss" and takes_all:
        yield FieldError((), "this pays on every hand, so only a fold can lose the wager")
    elif (
        key.slot == "pays"
        and key.owner != "blind"
        and game.dealer
        and not (takes_all or even_money)
    ):
        mend = "to pay it, add a line for high card"
        yield FieldError((), f"a win with less than {last} only pushes; {mend}")


def _in_side_table(game: "Game", bet: SideBet, table: AnyTable) -> Iterator[FieldError]:
    for place in table.shadowed():
        problem = f"{table.lines[place].line} is never reached, as the lines above it pay first"
        yield FieldError((place,), f"{problem}; move it up, or remove it")
    for place, (line, pay) in enumerate(table):
        key = (place if table.listed else line.key,)
        for doubt in _doubts(card_line(line).hole) + _doubts(card_line(line).dealer):
            yield FieldError(key, doubt)
        if table.pays_sums and isinstance(pay, BareOdds) and pay:
            yield FieldError(
                key,
                f"{line} pays a plain number among sums of money, and it is read as odds; "
                f"write {Sum(pay, bet.currency)} or {format_pay(pay)}",
            )
    # The top card of the worst hand: no run of ranks among its cards is as long as a straight.
    playing = min(bet.cards_playing(game.deal), 7)
    worst = Hand(Category.HIGH_CARD, (playing - 1 + (playing - 1) // (table.ranking.cards - 1),))
    if (
        not bet.paid_on.compares
        and table.paying(HandLine.of_hand(worst))
        and all(bet.net(pay) >= 0 for _, pay in table)
    ):
        yield FieldError((), "this pays on every hand, so the bet cannot lose")


def _in_side_bet(bet: SideBet) -> Iterator[FieldError]:
    if plain_word(bet.name) in MAIN_TABLE_NAMES:
        yield FieldError(("name",), "this side bet has the name of a main wager; rename it")
    if others := sorted(set(bet.typed_signs) - {bet.currency}):
        problem = f"its pays are in {bet.currency}, and its stake or a seed in {others[0]}"
        yield FieldError(("stake",), f"{problem}; use one currency")
