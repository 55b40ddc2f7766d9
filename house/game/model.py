"""What a game file says, checked. docs/game-files.md describes every key."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, StrEnum
from fractions import Fraction
from math import lcm
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, model_validator

from house.cards import Category
from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game.amounts import MAX_DENOMINATOR, MAX_PAY, format_pay, parse_stake
from house.game.keys import FLAG, FORMAT, NAME, PROSE, SECTION, Key, KeyType, choice_of
from house.game.lines import HandLine
from house.game.paytable import Paytable, TableKey
from house.text.toml import FieldError, Section, plain_word

MAX_BET = 1_000
MAX_CAP = 10 * MAX_PAY
MAX_SIZES = 6
MAX_BETTING_SEQUENCES = 256
MAX_SIDE_BETS = 8

TableLike = str | Sequence[str | int] | None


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


PAYTABLE = KeyType("paytable", Paytable.parse, f"a pay of {MAX_PAY:,} to 1")


class PlayerRules(Section):
    """The player's cards."""

    cards: Annotated[
        int,
        Key(
            KeyType("choice", _card_count),
            "Player's cards",
            "How many hole cards the player holds.",
            {2: "Both play, as in hold'em.", 3: "They are set in a V."},
        ),
    ]
    sets_point: Annotated[
        PointTime | None,
        Key(
            choice_of(PointTime),
            "Point is set",
            "With three cards: when the point is chosen, together with any bet there.",
            {
                PointTime.PREFLOP: "Before the flop.",
                PointTime.FLOP: "On seeing the flop, which is the default.",
                PointTime.RIVER: "On seeing the whole board.",
            },
        ),
    ] = None

    @model_validator(mode="after")
    def _point_needs_three(self) -> Self:
        if self.cards == 2 and self.sets_point:
            raise FieldError(("sets_point",), "two cards have no point; remove it, or deal 3 cards")
        if self.cards == 3 and not self.sets_point:
            object.__setattr__(self, "sets_point", PointTime.FLOP)
        return self


class Dealer(Section):
    """The dealer's cards, and what the dealer needs to qualify."""

    hand: Annotated[
        DealerHand,
        Key(
            choice_of(DealerHand),
            "Dealer's hand",
            "Which cards the dealer plays.",
            {
                DealerHand.BEST_TWO: "The dealer plays the best two of three cards.",
                DealerHand.FIRST_POINT: "The dealer plays a V whose point is the first card dealt.",
                DealerHand.HIGH_POINT: "The dealer plays a V whose point is the highest card (the "
                "first dealt among equals).",
                DealerHand.TWO_CARDS: "The dealer plays both cards.",
            },
        ),
    ]
    qualifies: Annotated[
        HandLine | None,
        Key(
            KeyType("hand", _qualifier),
            "Dealer qualifies",
            'The final hand that the dealer needs, such as `"pair of fours"`, or `"always"`.',
        ),
    ]

    @property
    def cards(self) -> int:
        return 2 if self.hand is DealerHand.TWO_CARDS else 3

    @property
    def lowest_value(self) -> int:
        """The least hand value that qualifies."""
        return 1 if self.qualifies is None else self.qualifies.lowest_value


class Wager(Section):
    """The ante or the blind."""

    if_unqualified: Annotated[
        IfUnqualified | None,
        Key(
            choice_of(IfUnqualified),
            "If the dealer does not qualify",
            "What becomes of the wager when the dealer does not qualify.",
            {
                IfUnqualified.WIN: "is paid as a win whatever the hands",
                IfUnqualified.EVEN_MONEY: "is paid 1 to 1 whatever the hands",
                IfUnqualified.PUSH: "is returned",
                IfUnqualified.PLAY: "is settled by the hands as usual",
            },
        ),
    ] = None
    pays: Annotated[
        Paytable | None,
        Key(
            PAYTABLE,
            "Pays on a win",
            "What a win pays, by the best line that the player's final hand reaches. A win below "
            "the lowest line pushes. Without a table, a win pays 1 to 1.",
        ),
    ] = None
    pays_on_loss: Annotated[
        Paytable | None,
        Key(
            PAYTABLE, "Pays on a loss", "Paid in place of the loss when a hand this good is beaten."
        ),
    ] = None


class Decision(Section):
    """The betting decision on one street."""

    bet: Annotated[
        tuple[Fraction, ...],
        Key(
            KeyType("sizes", _sizes, f"{MAX_SIZES} sizes, each of {MAX_BET:,} antes"),
            "Bet sizes",
            "The sizes that the player may bet, in antes.",
        ),
    ]
    otherwise: Annotated[
        Otherwise,
        Key(
            choice_of(Otherwise),
            "Otherwise",
            "What a player who does not bet does.",
            {Otherwise.CHECK: "checks", Otherwise.FOLD: "folds and loses what was staked"},
        ),
    ]


def _decision(street: Street) -> Key:
    what = f"A decision {street.when}: the sizes to `bet`, and `otherwise` check or fold."
    return Key(SECTION, street.when.capitalize(), what)


class Raises(Section):
    """The bets that a player may make once cards are dealt."""

    if_unqualified: Annotated[
        RaisesIfUnqualified | None,
        Key(
            choice_of(RaisesIfUnqualified),
            "If the dealer does not qualify",
            "What becomes of a raise when the dealer does not qualify.",
            {
                RaisesIfUnqualified.PUSH: "is returned",
                RaisesIfUnqualified.PLAY: "is settled by the hands as usual",
            },
        ),
    ] = None
    only_one: Annotated[
        bool, Key(FLAG, "Only one raise", "`true` if nothing more is asked after one raise.")
    ] = False
    preflop: Annotated[Decision | None, _decision(Street.PREFLOP)] = None
    flop: Annotated[Decision | None, _decision(Street.FLOP)] = None
    turn: Annotated[Decision | None, _decision(Street.TURN)] = None
    river: Annotated[Decision | None, _decision(Street.RIVER)] = None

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
    """A wager on the cards alone. It stands after a fold, and however the main game ends."""

    name: Annotated[str, Key(NAME, "Name", "The bet's name, which no other side bet may have.")]
    cards: Annotated[
        SideCards,
        Key(
            choice_of(SideCards),
            "Cards",
            "Which cards make the hand.",
            {
                SideCards.HOLE: "The hole cards alone.",
                SideCards.FLOP: "Hole cards with the flop.",
                SideCards.FINAL: "Hole cards with the whole board.",
            },
        ),
    ]
    pays: Annotated[
        Paytable,
        Key(
            KeyType("paytable", None, PAYTABLE.limit),
            "Pays",
            "What each hand pays. The bet loses below its lowest line.",
        ),
        PlainValidator(_side_table),
    ]


class Game(Section):
    """A player-vs-house game. Get one from `load_game`, or from `Game.from_dict`."""

    format: Annotated[int, Key(KeyType("format"), "Format", "The version of the file's format.")]
    name: Annotated[str, Key(NAME, "Name", "The game's name; by default, the file's.")] = (
        "Untitled game"
    )
    description: Annotated[str, Key(PROSE, "Description", "A few words on the game.")] = ""
    player: Annotated[PlayerRules, Key(SECTION, "Player", "The player's cards.")]
    dealer: Annotated[Dealer, Key(SECTION, "Dealer", "The dealer's cards and rules.")]
    ante: Annotated[Wager, Key(SECTION, "Ante", "The opening wager.")] = Wager()
    blind: Annotated[
        Wager | None, Key(SECTION, "Blind", "A second opening wager, of one ante.")
    ] = None
    raises: Annotated[
        Raises, Key(SECTION, "Raises", "The player's decisions. A street left out has none.")
    ] = Raises()
    side_bets: Annotated[
        tuple[SideBet, ...],
        Key(KeyType("list", None, f"{MAX_SIDE_BETS}"), "Side bets", "A side bet."),
        BeforeValidator(lambda one: [one] if isinstance(one, Mapping) else one),
    ] = ()
    max_payout: Annotated[
        Fraction | None,
        Key(
            KeyType("antes", lambda cap: parse_stake(cap, MAX_CAP), f"{MAX_CAP:,} antes"),
            "Maximum payout",
            "A cap, in antes, on one round's net win from the opening wagers and raises.",
        ),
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
        amounts += [
            pay for key, table in self.tables().items() for _, pay in table if not key.is_side_bet
        ]
        return lcm(*(amount.denominator for amount in [*amounts, self.max_payout or Fraction()]))

    def tables(self) -> dict[TableKey, Paytable]:
        """Every paytable, the main game's first."""
        return {key: table for key, table in self._places().items() if table}

    def paytables(self) -> Iterator[tuple[tuple[str | int, ...], Paytable]]:
        """Every table with its place in the file: ("ante", "pays") or ("side_bets", 0, "pays")."""
        return ((key.path(self), table) for key, table in self.tables().items())

    def find_table(self, table: TableLike = None) -> TableKey:
        """A paytable's key, from its name as typed or its place. A wager's may still be empty.

        By default it is the main game's first table, or else the ante's.
        """
        places = self._places()
        if table is None:
            return next((k for k in self.tables() if not k.is_side_bet), TableKey("ante"))
        typed = table if isinstance(table, str) else ".".join(map(str, table))
        for spell in (str, plain_word):
            for key in places:
                names = str(key), ".".join(key), ".".join(map(str, key.path(self)))
                if spell(typed) in map(spell, names):
                    return key
        mend = suggest(typed, map(str, places))
        raise InputError(f"{self.name} has no paytable {show(typed)}; {mend}")

    def side_bet(self, name: str) -> SideBet:
        """A side bet by its exact name."""
        bets = {bet.name: bet for bet in self.side_bets}
        if name not in bets:
            mend = suggest(name, bets) if bets else "it has none"
            raise IllegalError(f"{self.name} has no side bet {name!r}; {mend}")
        return bets[name]

    def _places(self) -> dict[TableKey, Paytable | None]:
        main = {
            TableKey(name, slot): getattr(wager, slot)
            for name, wager in self.wagers.items()
            for slot in ("pays", "pays_on_loss")
        }
        return main | {TableKey("side_bets", bet.name): bet.pays for bet in self.side_bets}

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
