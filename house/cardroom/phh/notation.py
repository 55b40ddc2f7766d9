"""PHH's codes for variants, cards and actions, with this project's extension."""

import re
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from house.cardroom.rules import Betting, Variant
from house.cards import DECK, Card
from house.errors import MalformedError

FORMAT_KEY, FORMAT = "_double_holdem_format", 1

VARIANTS = {
    "FT": (Variant.TEXAS_HOLDEM, Betting.FIXED_LIMIT),
    "NT": (Variant.TEXAS_HOLDEM, Betting.NO_LIMIT),
    "FDH": (Variant.DOUBLE_HOLDEM, Betting.FIXED_LIMIT),
    "NDH": (Variant.DOUBLE_HOLDEM, Betting.NO_LIMIT),
}
OTHER_VARIANTS = {
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha eight or better",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud eight or better",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}

Amount = int | Decimal
MaybeCards = tuple[Card | None, ...]


class Verb(StrEnum):
    DEAL_HOLE = "dh"
    DEAL_BOARD = "db"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    SET_POINT = "sp"
    SHOW = "sm"
    MUCK = "muck"  # written as "sm" with no cards
    NOTHING = ""


DEAL_HOLE, DEAL_BOARD, FOLD, CHECK_OR_CALL, BET_OR_RAISE, SET_POINT, SHOW, MUCK, NOTHING = Verb

# One entry of `actions`: its verb, the player (from 1, or 0 for none), its cards and its amount.
Step = tuple[Verb, int, MaybeCards, Amount]

_CARDS: dict[str, Card | None] = {str(card): card for card in DECK} | {"??": None}
_PLAYERS = {f"{p}{number}": number for p in "pP" for number in range(1, 100)}
_HALF_KNOWN = re.compile(r"\?[?cdhs]|[2-9tjqka]\?", re.IGNORECASE)
_AMOUNT = re.compile(r"([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})([eE][-+]?[012]?[0-9])?")


@lru_cache(maxsize=1 << 16)  # a file says the same few things over and over
def parse_step(text: str) -> Step:
    try:
        match text.partition("#")[0].split():
            case ["d", "dh", player, cards]:
                return DEAL_HOLE, _PLAYERS[player], _cards(cards), 0
            case ["d", "db", cards]:
                return DEAL_BOARD, 0, _cards(cards), 0
            case [player, "cbr", amount]:
                return BET_OR_RAISE, _PLAYERS[player], (), _amount(amount)
            case [player, "sm", cards]:
                return SHOW, _PLAYERS[player], () if cards == "-" else _cards(cards), 0
            case [player, "sm"]:
                return MUCK, _PLAYERS[player], (), 0
            case [player, "f" | "cc" as verb]:
                return Verb(verb), _PLAYERS[player], (), 0
            case [player, "sp", card] if len(_cards(card)) == 1:
                return SET_POINT, _PLAYERS[player], _cards(card), 0
            case []:
                return NOTHING, 0, (), 0
    except KeyError as error:
        raise MalformedError(f"{error} is not a player; write p1, p2 and so on") from None
    if text != text.lower():
        return parse_step(text.lower())
    raise MalformedError(
        "this is not a hold'em action; write d dh pN CARDS, d db CARDS, or pN and then"
        " f, cc, cbr AMOUNT, sp CARD, sm or sm CARDS"
    )


@lru_cache(maxsize=1 << 12)
def _cards(word: str) -> MaybeCards:
    """An unknown card is None, and so is one of which only the rank or the suit is known."""
    try:
        return tuple([_CARDS[word[start : start + 2]] for start in range(0, len(word), 2)])
    except KeyError:
        written = re.findall("(?:10|.).?", word)
        return tuple([None if _HALF_KNOWN.fullmatch(card) else Card(card) for card in written])


def _amount(word: str) -> Amount:
    if not _AMOUNT.fullmatch(word):
        raise MalformedError(f"{word!r} is not an amount; write it as in 1500 or 2.50")
    return int(word) if word.isdigit() else Decimal(word)
