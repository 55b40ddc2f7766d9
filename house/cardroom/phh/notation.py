"""PHH's codes for variants, cards and actions, with this project's extension."""

import re
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from house.cardroom.rules import Betting, Game
from house.cards import DECK, Card
from house.errors import MalformedError

FORMAT_KEY, FORMAT = "_double_holdem_format", 1

VARIANTS = {
    "FT": (Game.TEXAS_HOLDEM, Betting.FIXED_LIMIT),
    "NT": (Game.TEXAS_HOLDEM, Betting.NO_LIMIT),
    "FDH": (Game.DOUBLE_HOLDEM, Betting.FIXED_LIMIT),
    "NDH": (Game.DOUBLE_HOLDEM, Betting.NO_LIMIT),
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


class Step(NamedTuple):
    """One entry of `actions`. Players count from 1, and an unknown card is None."""

    verb: Verb
    player: int = 0
    cards: MaybeCards = ()
    amount: Amount = 0


_CARDS = {str(card).lower(): card for card in DECK}
_PLAYERS = {f"p{number}": number for number in range(1, 100)}
_AMOUNT = re.compile(r"[0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30}")


@lru_cache(maxsize=1 << 16)  # a file says the same few things over and over
def parse_step(text: str) -> Step:
    match text.partition("#")[0].lower().split():
        case []:
            return Step(Verb.NOTHING)
        case ["d", "dh", player, cards]:
            return Step(Verb.DEAL_HOLE, _player(player), _cards(cards))
        case ["d", "db", cards]:
            return Step(Verb.DEAL_BOARD, cards=_cards(cards))
        case [player, "f" | "cc" as verb]:
            return Step(Verb(verb), _player(player))
        case [player, "cbr", amount]:
            return Step(Verb.BET_OR_RAISE, _player(player), amount=_amount(amount))
        case [player, "sm"]:
            return Step(Verb.MUCK, _player(player))
        case [player, "sm", cards]:
            return Step(Verb.SHOW, _player(player), () if cards == "-" else _cards(cards))
        case [player, "sp", card] if len(cards_named := _cards(card)) == 1:
            return Step(Verb.SET_POINT, _player(player), cards_named)
    raise MalformedError(
        "this is not a hold'em action; write d dh pN CARDS, d db CARDS, or pN and then"
        " f, cc, cbr AMOUNT, sp CARD, sm or sm CARDS"
    )


def _player(word: str) -> int:
    if word not in _PLAYERS:
        raise MalformedError(f"{word!r} is not a player; write p1, p2 and so on")
    return _PLAYERS[word]


def _cards(word: str) -> MaybeCards:
    word = word.replace("10", "t")
    pairs = [word[start : start + 2] for start in range(0, len(word), 2)]
    return tuple([_CARDS[pair] if pair in _CARDS else _rare_card(pair) for pair in pairs])


def _rare_card(pair: str) -> Card | None:
    """A card whose rank or suit is unknown, one with a suit symbol, or else an error."""
    return None if re.fullmatch(r"\?[?cdhs]|[2-9tjqka]\?", pair) else Card(pair)


def _amount(word: str) -> Amount:
    if not _AMOUNT.fullmatch(word):
        raise MalformedError(f"{word!r} is not an amount; write it as in 1500 or 2.50")
    return Decimal(word) if "." in word else int(word)
