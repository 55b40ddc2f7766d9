"""Small pieces of sentences: hands, counts, sizes and lists."""

from collections.abc import Sequence
from fractions import Fraction

from house.cards import Category
from house.game.amounts import format_amount
from house.game.deal import HOLDEM, Board
from house.game.lines import ANY_HAND, HandLine, Line
from house.game.paytable import AnyTable
from house.game.ranking import FIVE_CARD, THREE_CARD, Ranking

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_NO_ARTICLE = (
    Category.HIGH_CARD,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FOUR_OF_A_KIND,
)


def capital(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    """Those that are not empty, as one paragraph."""
    return " ".join(part for part in parts if part)


def listing(items: Sequence[str], last: str) -> str:
    """Such as "a, b and c", where `last` is "and"."""
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def number_word(count: int) -> str:
    return _NUMBERS[count]


def card_count(count: int) -> str:
    """Such as "one card" or "three cards"."""
    return "one card" if count == 1 else f"{number_word(count)} cards"


def antes(sizes: Sequence[Fraction]) -> str:
    """Such as "1 ante" or "3 or 4 antes"."""
    unit = "ante" if sizes[-1] == 1 else "antes"
    return f"{listing(list(map(format_amount, sizes)), 'or')} {unit}"


def multiples(sizes: Sequence[Fraction]) -> str:
    """Such as "3× or 4×"."""
    return listing([f"{format_amount(size)}×" for size in sizes], "or")


def own_cards(board: Board) -> str:
    """What players call the cards that they hold. Only hold'em has hole cards."""
    return "hole cards" if board == HOLDEM else "cards"


def hand_name(hand: object, ranking: Ranking) -> str:
    """A hand, a line or a description as a ranking's players say it: three make a mini royal."""
    return str(hand).replace("royal flush", "mini royal") if ranking == THREE_CARD else str(hand)


def a_hand(line: HandLine, ranking: Ranking = FIVE_CARD) -> str:
    """Such as "a flush", "two pair", "ace high" or "an ace-high straight"."""
    name = hand_name(line, ranking)
    if line.category in _NO_ARTICLE or (line.category is Category.FULL_HOUSE and line.ranks):
        return name
    return f"an {name}" if name.startswith(("ace", "eight", "A-", "8-")) else f"a {name}"


def order_of_hands(ranking: Ranking) -> str:
    """From the best down."""
    return ", ".join(hand_name(kind, ranking) for kind in reversed(ranking.kinds))


def ranking_in_words(ranking: Ranking, hands: str = "Hands") -> str:
    """The order of hands, with what else a poker player would not know of it."""
    order = f"{hands} rank from the top: {order_of_hands(ranking)}."
    if ranking == FIVE_CARD:
        return order
    lowest = "-".join("A234"[: ranking.cards])
    royal = "A mini royal is a suited A-K-Q, the best straight flush."
    return sentences(
        order, royal if ranking == THREE_CARD else "", f"The lowest straight is {lowest}."
    )


def line_name(table: AnyTable, line: Line) -> str:
    """A line as its table shows it. The lowest of all catches every hand that no other does."""
    if line == ANY_HAND and line == table.lines[-1].line:
        return "any other hand" if len(table.lines) > 1 else "any hand"
    return hand_name(line, table.ranking)


def paytable_in_words(table: AnyTable) -> str:
    between = "; " if table.listed else ", "
    return between.join(
        f"{hand_name(line, table.ranking)} {table.show(pay)}" for line, pay in table
    )
