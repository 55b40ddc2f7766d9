"""Paytables: a deal is paid by the first line that it matches."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from house.errors import IllegalError, InputError, MalformedError, show
from house.game.amounts import LOSE, Pay, Sum, format_pay, parse_side_pay, typed_for_one
from house.game.keys import Key, KeyType, choice_of, count_of
from house.game.lines import ANY_HAND, CardLine, Colour, HandLine, Line, Sighting, card_line
from house.game.ranking import FIVE_CARD, THREE_CARD, Ranking, Ranks
from house.ranges import ANY_TWO, Range
from house.text.toml import FieldError, Section, plain_word, raise_faults

MAX_LINES = 32
SLOT_TITLES = {"pays": "", "pays_on_loss": " on a loss", "bonus": " bonus"}
MAIN_TABLE_NAMES = ("ante", "blind", "raises")

L = TypeVar("L", bound=Line, default=HandLine, covariant=True)
P = TypeVar("P", bound=Pay, default=Fraction, covariant=True)


class _HasSideBets(Protocol):
    @property
    def side_bets(self) -> Sequence[Any]: ...


class TableKey(NamedTuple):
    """Names a paytable: ("ante", "pays"), ("blind", "pays_on_loss") or ("side_bets", "Trips").

    A side bet goes by its name, so a key stays valid when others are added or removed.
    """

    owner: str
    """The wager: "ante", "blind", "raises" or "side_bets"."""
    slot: str = "pays"
    """The table's key in a main wager, or a side bet's name."""

    @property
    def is_side_bet(self) -> bool:
        """Whether the table is a side bet's."""
        return self.owner == "side_bets"

    @property
    def title(self) -> str:
        """As a heading: "Blind on a loss", "Trips". `Game.title` uses a wager's own name."""
        if self.is_side_bet:
            return self.slot
        return self.owner.capitalize() + SLOT_TITLES[self.slot]

    def path(self, game: _HasSideBets) -> tuple[str | int, ...]:
        """Its place in the game's file and in JSON: ("side_bets", 0, "pays")."""
        if self.is_side_bet:
            return self.owner, [bet.name for bet in game.side_bets].index(self.slot), "pays"
        return tuple(self)

    @property
    def word(self) -> str:
        """Its shortest name: "ante", "blind.pays_on_loss", "Trips"."""
        return self.slot if self.is_side_bet else ".".join(self).removesuffix(".pays")

    def __str__(self) -> str:
        """As people type it. A side bet with a main wager's name is "side_bets.Ante"."""
        mistakable = self.is_side_bet and plain_word(self.slot) in MAIN_TABLE_NAMES
        return ".".join(self) if mistakable else self.word


class PayLine(NamedTuple, Generic[L, P]):
    """One line of a paytable, and what it pays."""

    line: L
    pay: P


@dataclass(frozen=True)
class Paytable(Generic[L, P]):
    """Lines in the order that they are tried: for hands, from the best down.

    Only a side bet's table may name cards or pay money.
    """

    lines: tuple[PayLine[L, P], ...]
    """Each line with its pay."""
    ranking: Ranking = FIVE_CARD
    """The order of its hands."""
    for_one: bool = False
    """Whether its odds are shown as "8 for 1". The pays themselves are always "to 1"."""

    @staticmethod
    def parse(
        table: object, *, hole: bool = False, side: bool = False, ranking: Ranking = FIVE_CARD
    ) -> "Paytable[Any, Any]":
        """From a mapping of hand to pay, both as people type them.

        A `side` bet's may also pay sums and shares, and be a list of lines as in a game file.
        """
        ranking = THREE_CARD if hole else ranking
        if isinstance(table, Paytable):
            for_one, table = table.for_one, table.typed()
        else:
            for_one = False
        if side and isinstance(table, list | tuple):
            lines, typed = _listed(table)
        elif isinstance(table, Mapping):
            lines, typed = _keyed(table, parse_side_pay if side else _odds), list(table.values())
            lines.sort(key=lambda paid: _strength(paid.line, ranking), reverse=True)
        else:
            raise MalformedError(f"{show(table)} should be a table of hand = pay")
        if not lines:
            raise MalformedError("this paytable has no lines; add one, or remove the table")
        odds = [
            one for one in typed if isinstance(pay := parse_side_pay(one), Fraction) and pay > 0
        ]
        for_one = bool(odds) and (for_one or all(map(typed_for_one, odds)))
        return Paytable(tuple(lines), ranking, for_one)

    def typed(self, spell: Callable[[P], object] = lambda pay: pay) -> Any:
        """As a game file holds it: a mapping if it can be one, or else a list of lines."""
        if not self.listed:
            return {line.key: spell(pay) for line, pay in self}
        return [_parts(line) | {"pays": spell(pay)} for line, pay in self]

    def __iter__(self) -> Iterator[PayLine[L, P]]:
        return iter(self.lines)

    @property
    def hole(self) -> bool:
        """Whether its hands are ranked as three hole cards alone are."""
        return self.ranking == THREE_CARD

    @property
    def hands(self) -> list[HandLine]:
        """The hands that its lines name."""
        return [hand for line, _ in self if (hand := card_line(line).hand) is not None]

    @property
    def since(self) -> int:
        """The first game-file format that can write it."""
        return max((3 if pay == LOSE else line.since for line, pay in self), default=1)

    @cached_property
    def listed(self) -> bool:
        """Whether it needs writing as `lines`: it names cards, or its hands are out of order."""
        return any(isinstance(line, CardLine) for line, _ in self) or any(
            first <= second for first, second in pairwise(self._strengths)
        )

    @property
    def pays_sums(self) -> bool:
        """Whether any line pays a fixed sum of money."""
        return any(isinstance(pay, Sum) for _, pay in self)

    def show(self, pay: Pay) -> str:
        """A pay in this table's manner: "7 to 1" or "8 for 1"."""
        return format_pay(pay, self.for_one)

    def paying(self, hand: HandLine | Sighting) -> PayLine[L, P] | None:
        """The first line that a hand, or a side bet's sighting, matches."""
        seen = hand if isinstance(hand, Sighting) else Sighting(hand)
        if seen.hand is None:
            return None
        strength = self.ranking.strength(seen.hand)
        for needed, paid in zip(self._strengths, self.lines, strict=True):
            if needed <= strength and (
                not isinstance(paid.line, CardLine) or paid.line.fits_cards(seen)
            ):
                return paid
        return None

    @cached_property
    def _strengths(self) -> list[tuple[int, Ranks]]:
        return [_strength(line, self.ranking) for line, _ in self]

    def inversions(self) -> list[tuple[PayLine[L, P], PayLine[L, P]]]:
        """Each hand that pays less than the one below it, with that one."""
        return [
            (better, worse)
            for better, worse in pairwise(() if self.listed else self.lines)
            if _less(better.pay, worse.pay)
        ]

    def shadowed(self) -> list[int]:
        """The places of lines whose every deal is taken by the lines above them."""
        lines = [card_line(line) for line, _ in self]

        def asks_no_more(earlier: CardLine, line: CardLine) -> bool:
            colours = (None, line.colour, Colour.SAME) if line.colour else (None,)
            weaker = _strength(earlier, self.ranking) <= _strength(line, self.ranking)
            return weaker and earlier.colour in colours and earlier.suited <= line.suited

        return [
            place
            for place, line in enumerate(lines)
            if _covered(line, [one for one in lines[:place] if asks_no_more(one, line)])
        ]


AnyTable = Paytable[Line, Pay]

_RANGE = KeyType("range", Range.parse)


class ListedLine(Section):
    """One of a side bet's `lines`, as it is typed."""

    hole: Annotated[
        Range | None, Key(_RANGE, "Player's cards", "A range that the hole cards are in.", since=2)
    ] = None
    dealer: Annotated[
        Range | None,
        Key(_RANGE, "Dealer's cards", "A range that the dealer's cards are in.", since=2),
    ] = None
    hand: Annotated[
        HandLine | None,
        Key(KeyType("hand", HandLine.parse), "Hand", "This hand or better.", since=2),
    ] = None
    colour: Annotated[
        Colour | None,
        Key(
            choice_of(Colour),
            "Colour",
            "The colour of all the cards that the bet looks at.",
            {Colour.RED: "All red.", Colour.BLACK: "All black.", Colour.SAME: "Either of those."},
            since=3,
        ),
    ] = None
    suited: Annotated[
        int | None,
        Key(
            KeyType("count", count_of(2, 8, "write how many cards share a suit, from 2 to 8")),
            "Of one suit",
            "At least so many of the cards that the bet looks at share a suit.",
            since=3,
        ),
    ] = None
    pays: Annotated[Any, Key(KeyType("pay"), "Pays", "What the line pays.", since=2)]


def _parts(line: Line) -> dict[str, str | int]:
    cards = card_line(line)
    words = {name: getattr(cards, name) for name in ("hole", "dealer", "colour", "hand")}
    parts: dict[str, str | int] = {name: str(part) for name, part in words.items() if part}
    return parts | {"suited": cards.suited} if cards.suited else parts


def _strength(line: Line, ranking: Ranking) -> tuple[int, Ranks]:
    return ranking.strength(card_line(line).hand or ANY_HAND)


def _less(first: Pay, second: Pay) -> bool:
    if isinstance(first, Sum) and isinstance(second, Sum):
        return first.amount < second.amount
    return isinstance(first, Fraction) and isinstance(second, Fraction) and first < second


def _covered(line: CardLine, earlier: Sequence[CardLine]) -> bool:
    """Cuts each earlier line's hole cards × dealer's cards out of this line's."""
    left = [((line.hole or ANY_TWO).pairs, (line.dealer or ANY_TWO).pairs)] if earlier else None
    for other in earlier:
        hole, dealer = (other.hole or ANY_TWO).pairs, (other.dealer or ANY_TWO).pairs
        cuts = (cut for h, d in left or () for cut in ((h - hole, d), (h & hole, d - dealer)))
        left = [cut for cut in cuts if all(cut)]
    return left == []


def _odds(typed: object) -> Fraction:
    if not isinstance(pay := parse_side_pay(typed), Fraction):
        raise IllegalError(f"{show(typed)}: only a side bet may pay money; write odds such as 3:2")
    if pay == LOSE:
        raise IllegalError(f"{show(typed)}: only a side bet's line may lose; leave the hand out")
    return pay


def _keyed(table: Mapping[Any, object], read: Callable[[object], Pay]) -> list[PayLine[Line, Pay]]:
    lines: list[PayLine[Line, Pay]] = []
    keys: dict[HandLine, object] = {}
    faults = []
    for key, pay in table.items():
        try:
            line = HandLine.parse(key)
            if keys.setdefault(line, key) is not key:
                raise MalformedError(f"{show(keys[line])} already pays this hand; keep one")
            lines.append(PayLine(line, read(pay)))
        except InputError as error:
            faults.append(FieldError((str(key),), str(error)))
    raise_faults(faults)
    return lines


def _listed(table: Sequence[Any]) -> tuple[list[PayLine[Line, Pay]], list[object]]:
    if len(table) > MAX_LINES:
        raise IllegalError(f"this has {len(table)} lines, and the limit is {MAX_LINES}; join some")
    lines: list[PayLine[Line, Pay]] = []
    typed, faults = [], []
    for place, item in enumerate(table):
        try:
            one = ListedLine.from_dict(item)
            cards = one.hole, one.dealer, one.colour, one.suited or 0
            line = CardLine(one.hand or None, *cards) if any(cards) else one.hand
            lines.append(PayLine(line or ANY_HAND, parse_side_pay(one.pays)))
            typed.append(one.pays)
        except FieldError as error:
            faults += error.under(place)
        except InputError as error:
            faults.append(FieldError((place, "pays"), str(error)))
    raise_faults(faults)
    return lines, typed
