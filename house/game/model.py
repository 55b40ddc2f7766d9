"""What a game file says, checked. docs/game-files.md describes every key."""

import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum, StrEnum
from fractions import Fraction
from math import lcm
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, model_validator

from house.cards import Category
from house.errors import IllegalError, MalformedError
from house.game.amounts import MAX_DENOMINATOR, MAX_PAY, format_pay, parse_stake
from house.game.lines import HandLine
from house.game.paytable import Paytable
from house.text.toml import FieldError, Section, one_of, plain_word, show

FORMAT = 1
MAX_BET = 1_000
MAX_SIZES = 6
MAX_BETTING_SEQUENCES = 256
MAX_SIDE_BETS = 8
MAX_NAME = 120
MAX_DESCRIPTION = 2_000


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def board_size(self) -> int:
        return self + 2 if self else 0

    @property
    def when(self) -> str:
        return f"on the {self}" if self else "before the flop"


class PointTime(StrEnum):
    PREFLOP = "preflop"
    FLOP = "flop"
    RIVER = "river"


class DealerHand(StrEnum):
    BEST_TWO = "best-two"
    FIRST_POINT = "first-point"
    HIGH_POINT = "high-point"
    TWO_CARDS = "two-cards"


class IfUnqualified(StrEnum):
    WIN = "win"
    EVEN_MONEY = "even-money"
    PUSH = "push"
    PLAY = "play"


class RaisesIfUnqualified(StrEnum):
    PUSH = "push"
    PLAY = "play"


class Otherwise(StrEnum):
    CHECK = "check"
    FOLD = "fold"


class SideCards(StrEnum):
    HOLE = "hole"
    FLOP = "flop"
    FINAL = "final"


def _text(value: object, most: int, *, allowed: str = "") -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise MalformedError(f"{show(value)} should be text in quotes")
    text = str(value).replace("\r\n", "\n").strip()
    if len(text) > most:
        raise IllegalError(f"this is longer than the limit of {most:,} characters; shorten it")
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in allowed for c in text):
        raise MalformedError(f"{show(value)} holds a control character; remove it")
    return text


def _name(value: object) -> str:
    if not (name := _text(value, MAX_NAME)):
        raise MalformedError("a name cannot be blank")
    return name


def _card_count(value: object) -> int:
    count = {"2": 2, "two": 2, "3": 3, "three": 3}.get(plain_word(str(value)))
    if count is None:
        raise IllegalError(f"{show(value)} is not allowed; a player holds 2 or 3 cards")
    return count


def _qualifier(value: object) -> HandLine | None:
    if value is None or plain_word(str(value)) == "always":
        return None
    try:
        line = HandLine.parse(value)
    except MalformedError as error:
        raise MalformedError(f"{error} (or 'always', for no qualifier)") from None
    return line if line.lowest_value > 1 else None


def _sizes(value: object) -> tuple[Fraction, ...]:
    typed = value if isinstance(value, list | tuple) else [value]
    if not 1 <= len(typed) <= MAX_SIZES:
        raise IllegalError(f"list 1 to {MAX_SIZES} bet sizes, as in [2] or [3, 4]")
    sizes = sorted(parse_stake(size, MAX_BET) for size in typed)
    if len(set(sizes)) < len(sizes):
        raise IllegalError("a size is listed twice; keep one")
    return tuple(sizes)


def _side_table(table: object, info: ValidationInfo) -> Paytable:
    return Paytable.parse(table, hole=info.data.get("cards") is SideCards.HOLE)


Name = Annotated[str, PlainValidator(_name)]
OptionalTable = Annotated[
    Paytable | None, PlainValidator(lambda table: None if table is None else Paytable.parse(table))
]


class PlayerRules(Section):
    cards: Annotated[int, PlainValidator(_card_count)]
    sets_point: Annotated[PointTime | None, one_of(PointTime)] = None

    @model_validator(mode="after")
    def _point_needs_three(self) -> Self:
        if self.cards == 2 and self.sets_point:
            raise FieldError(("sets_point",), "two cards have no point; remove it, or deal 3 cards")
        if self.cards == 3 and not self.sets_point:
            object.__setattr__(self, "sets_point", PointTime.FLOP)
        return self


class Dealer(Section):
    hand: Annotated[DealerHand, one_of(DealerHand)]
    qualifies: Annotated[HandLine | None, PlainValidator(_qualifier)]
    """None when the dealer always qualifies."""

    @property
    def cards(self) -> int:
        return 2 if self.hand is DealerHand.TWO_CARDS else 3

    @property
    def lowest_value(self) -> int:
        """The least hand value that qualifies."""
        return 1 if self.qualifies is None else self.qualifies.lowest_value


class Wager(Section):
    """The ante or the blind."""

    if_unqualified: Annotated[IfUnqualified | None, one_of(IfUnqualified)] = None
    pays: OptionalTable = None
    pays_on_loss: OptionalTable = None


class Decision(Section):
    """The betting decision on one street."""

    bet: Annotated[tuple[Fraction, ...], PlainValidator(_sizes)]
    otherwise: Annotated[Otherwise, one_of(Otherwise)]


class Raises(Section):
    if_unqualified: Annotated[RaisesIfUnqualified | None, one_of(RaisesIfUnqualified)] = None
    only_one: bool = False
    preflop: Decision | None = None
    flop: Decision | None = None
    turn: Decision | None = None
    river: Decision | None = None

    @property
    def decisions(self) -> dict[Street, Decision]:
        by_street = zip(Street, (self.preflop, self.flop, self.turn, self.river), strict=True)
        return {street: decision for street, decision in by_street if decision}

    @model_validator(mode="after")
    def _not_too_many(self) -> Self:
        open_, ended = 1, 0
        for decision in self.decisions.values():
            checks = decision.otherwise is Otherwise.CHECK
            going_on = checks + (0 if self.only_one else len(decision.bet))
            open_, ended = open_ * going_on, ended + open_ * (len(decision.bet) + 1 - going_on)
        if open_ + ended > MAX_BETTING_SEQUENCES:
            raise IllegalError(
                f"these allow {open_ + ended:,} ways to bet a round, and the limit is "
                f"{MAX_BETTING_SEQUENCES}; offer fewer sizes"
            )
        return self


class SideBet(Section):
    name: Name
    cards: Annotated[SideCards, one_of(SideCards)]
    pays: Annotated[Paytable, PlainValidator(_side_table)]


class Game(Section):
    """A player-vs-house game. Get one from `load_game`, or from `Game.from_dict`."""

    format: int
    name: Name = "Untitled game"
    description: Annotated[
        str, PlainValidator(lambda text: _text(text, MAX_DESCRIPTION, allowed="\n\t"))
    ] = ""
    player: PlayerRules
    dealer: Dealer
    ante: Wager = Wager()
    blind: Wager | None = None
    raises: Raises = Raises()
    side_bets: Annotated[
        tuple[SideBet, ...], BeforeValidator(lambda one: [one] if isinstance(one, Mapping) else one)
    ] = ()
    max_payout: Annotated[
        Fraction | None,
        PlainValidator(lambda cap: None if cap is None else parse_stake(cap, 10 * MAX_PAY)),
    ] = None

    @property
    def wagers(self) -> dict[str, Wager]:
        """The opening wagers, of one ante each."""
        return {"ante": self.ante} | ({"blind": self.blind} if self.blind else {})

    @property
    def point_street(self) -> Street | None:
        return Street[self.player.sets_point.name] if self.player.sets_point else None

    @property
    def scale(self) -> int:
        """The least number that makes every net of the main game whole."""
        amounts = [size for decision in self.raises.decisions.values() for size in decision.bet]
        amounts += [pay for key, table in self.paytables() for _, pay in table if len(key) == 2]
        return lcm(*(amount.denominator for amount in [*amounts, self.max_payout or Fraction()]))

    def paytables(self) -> Iterator[tuple[tuple[str | int, ...], Paytable]]:
        """Every table with its key: ("ante", "pays") or ("side_bets", 0, "pays")."""
        for name, wager in self.wagers.items():
            for key, table in (("pays", wager.pays), ("pays_on_loss", wager.pays_on_loss)):
                if table:
                    yield (name, key), table
        for place, side_bet in enumerate(self.side_bets):
            yield ("side_bets", place, "pays"), side_bet.pays

    @property
    def warnings(self) -> list[str]:
        """What is legal but looks like a slip."""
        found = []
        for key, table in self.paytables():
            for better, worse in table.inversions():
                problem = (
                    f"{better.line} pays less ({format_pay(better.pay)}) "
                    f"than {worse.line} ({format_pay(worse.pay)})"
                )
                found.append(str(FieldError(key, problem)))
        return found

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, data: Any) -> Any:
        """Checked first, since a newer format would otherwise be reported as unknown keys."""
        for key, version in data.items() if isinstance(data, Mapping) else ():
            if plain_word(str(key)) == "format" and str(version) != str(FORMAT):
                newer = str(version).isdecimal() and str(version).lstrip("0") > ""
                mend = "is newer than this program; upgrade it" if newer else "is not a format"
                raise FieldError((key,), f"{show(version)} {mend}. This one reads format = 1")
        return data

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        self._check_unqualified()
        self._check_side_bets()
        if self.scale > MAX_DENOMINATOR:
            raise FieldError(
                next((key for key, _ in self.paytables() if len(key) == 2), ("raises",)),
                f"the game's pays and bets need a common denominator of {self.scale:,}, and the "
                f"limit is {MAX_DENOMINATOR:,}; use rounder ones",
            )
        return self

    def _check_unqualified(self) -> None:
        if self.dealer.qualifies is None:
            return
        unsaid = "say what happens when the dealer does not qualify: {}"
        for name, wager in self.wagers.items():
            if not wager.if_unqualified:
                raise FieldError((name, "if_unqualified"), unsaid.format(", ".join(IfUnqualified)))
        if self.raises.decisions and not self.raises.if_unqualified:
            raise FieldError(("raises", "if_unqualified"), unsaid.format("push or play"))

    def _check_side_bets(self) -> None:
        if len(self.side_bets) > MAX_SIDE_BETS:
            raise FieldError(("side_bets",), f"a game may have up to {MAX_SIDE_BETS}; remove some")
        impossible = {Category.TWO_PAIR, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND}
        if self.player.cards == 2:
            impossible = {category for category in Category if category > Category.PAIR}
        for place, side_bet in enumerate(self.side_bets):
            if side_bet.name in [earlier.name for earlier in self.side_bets[:place]]:
                raise FieldError(("side_bets", place, "name"), "two have this name; rename one")
            for line, _ in side_bet.pays:
                if side_bet.cards is SideCards.HOLE and line.category in impossible:
                    raise FieldError(
                        ("side_bets", place, "pays", line.key),
                        f"{self.player.cards} hole cards cannot make this hand; remove the line, "
                        "or set cards to 'flop' or 'final'",
                    )
