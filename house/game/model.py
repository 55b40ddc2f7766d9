"""What a game file says, checked. docs/game-files.md describes every key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from math import lcm
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from house.cards import Card
from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game.amounts import MAX_DENOMINATOR, MAX_PAY, format_amount, parse_stake
from house.game.deal import HOLDEM, Board, HandRule
from house.game.deal import Street as Street
from house.game.keys import (
    FLAG,
    FORMAT,
    NAME,
    PROSE,
    SECTION,
    FrozenMap,
    Key,
    KeyType,
    choice_of,
    least_format,
)
from house.game.lines import HandLine, lines_of
from house.game.paytable import AnyTable, Paytable, TableKey
from house.game.ranking import FIVE_CARD, Ranking
from house.game.side_bet_faults import read_side_bet
from house.game.side_bets import SideBet as SideBet
from house.game.side_bets import SideCards as SideCards
from house.game.slips import find_slips
from house.game.wagers import MAX_BET as MAX_BET
from house.game.wagers import MAX_SIZES as MAX_SIZES
from house.game.wagers import Decision as Decision
from house.game.wagers import IfUnqualified as IfUnqualified
from house.game.wagers import Otherwise as Otherwise
from house.game.wagers import Raises as Raises
from house.game.wagers import RaisesIfUnqualified as RaisesIfUnqualified
from house.game.wagers import Wager as Wager
from house.ranges import Range
from house.text.toml import FieldError, Section, check_format, plain_word, raise_faults

MAX_CAP = 10 * MAX_PAY
MAX_SIDE_BETS = 8

TableLike = str | Sequence[str | int] | None


class PointTime(StrEnum):
    PREFLOP = "preflop"
    FLOP = "flop"
    RIVER = "river"


class DealerHand(StrEnum):
    BEST_TWO = "best-two"
    FIRST_POINT = "first-point"
    HIGH_POINT = "high-point"
    TWO_CARDS = "two-cards"

    @property
    def rule(self) -> HandRule:
        """Which of the dealer's cards may play."""
        if self is DealerHand.TWO_CARDS:
            return HandRule.BOTH
        return HandRule.BEST_TWO if self is DealerHand.BEST_TWO else HandRule.V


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


def _calls(typed: object) -> Range | FrozenMap[Fraction, Range]:
    if not isinstance(typed, Mapping):
        if not (hands := Range.parse(typed)).by_rank:
            raise IllegalError(
                "the dealer calls on ranks alone; write AK or 77+, with no s, o or suit"
            )
        return hands
    by_size: dict[Fraction, Any] = {}
    for size, hands in typed.items():
        try:
            if isinstance(hands, Mapping):
                raise MalformedError('a size with a decimal point needs quotes, as in "2.5"')
            if (antes := parse_stake(size, MAX_BET)) in by_size:
                raise MalformedError("this size is given twice; keep one")
            by_size[antes] = _calls(hands)
        except InputError as error:
            raise FieldError((str(size),), str(error)) from None
    if not by_size:
        raise MalformedError("this table has no ranges; give one for each size of raise")
    return FrozenMap(sorted(by_size.items()))


def _shown(typed: object) -> int:
    if (count := {"0": 0, "false": 0, "1": 1, "true": 1}.get(plain_word(str(typed)))) is None:
        raise IllegalError(f"{show(typed)} is not allowed; the dealer shows 0 cards or 1")
    return count


class PlayerRules(Section):
    """The player's cards."""

    cards: Annotated[
        int,
        Key(
            KeyType("choice", _card_count),
            "Player's cards",
            "How many hole cards the player holds.",
            {2: "Both play, as in hold'em.", 3: "They are set in a V."},
            {2: "Two cards", 3: "Three cards, in a V"},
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
            {"preflop": "Before the flop", "flop": "On the flop", "river": "On the river"},
        ),
    ] = None

    @property
    def rule(self) -> HandRule:
        """Which of the player's cards may play."""
        return HandRule.V if self.sets_point else HandRule.BOTH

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
            {
                DealerHand.BEST_TWO: "Best two of three",
                DealerHand.FIRST_POINT: "V, first card the point",
                DealerHand.HIGH_POINT: "V, highest card the point",
            },
        ),
    ]
    qualifies: Annotated[
        HandLine | None,
        Key(
            KeyType("hand", _qualifier),
            "Dealer qualifies",
            'The final hand that the dealer needs, such as `"pair of fours"`, or `"always"`. '
            "Required, unless there is `calls`.",
        ),
    ] = None
    calls: Annotated[
        Range | Mapping[Fraction, Range] | None,
        Key(
            KeyType("calls", _calls),
            "Dealer calls with",
            "In place of `qualifies`: the dealer qualifies when the hole cards are in this range. "
            "A table gives a range for each size of the game's one raise.",
            since=2,
        ),
    ] = None
    wins_ties: Annotated[
        bool,
        Key(
            FLAG,
            "Dealer wins ties",
            "`true` if a tie at the showdown is a loss.",
            {False: "A tie returns the stakes.", True: "A tie loses."},
            since=2,
        ),
    ] = False
    shows: Annotated[
        int,
        Key(
            KeyType("choice", _shown),
            "Cards face up",
            "How many of the dealer's cards the player sees.",
            {0: "the dealer's stay face down", 1: "the dealer's first card is dealt face up"},
            {0: "None", 1: "The first card"},
            since=2,
        ),
    ] = 0

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        if "qualifies" not in self.model_fields_set and not self.calls:
            mend = 'write a hand or "always", or give `calls`'
            raise FieldError(("qualifies",), f"this key is required; {mend}")
        if "qualifies" in self.model_fields_set and self.calls:
            raise FieldError(("calls",), "this takes the place of `qualifies`; keep one of the two")
        return self

    @property
    def always_qualifies(self) -> bool:
        return self.qualifies is None and self.calls is None

    def calls_against(self, raised: Fraction) -> Range | None:
        """The hole cards that qualify against a raise of so many antes, if it goes by them."""
        return self.calls.get(raised) if isinstance(self.calls, Mapping) else self.calls

    def qualified(self, hole: Sequence[Card], value: int, raised: Fraction) -> bool:
        """Whether hole cards that make a hand of this value qualify against such a raise."""
        hands = self.calls_against(raised)
        return hands.holds(hole) if hands else value >= self.lowest_value

    @property
    def rule(self) -> HandRule:
        """Which of the dealer's cards may play."""
        return self.hand.rule

    @property
    def cards(self) -> int:
        """How many cards the dealer holds."""
        return 2 if self.hand is DealerHand.TWO_CARDS else 3

    @property
    def lowest_value(self) -> int:
        """The least hand value that qualifies."""
        return 1 if self.qualifies is None else self.qualifies.lowest_value


def _side_bet(typed: object, info: ValidationInfo) -> SideBet:
    def misfits(bet: SideBet) -> Iterator[FieldError]:
        yield from bet.money_faults()
        if "player" in info.data and "dealer" in info.data:
            yield from bet.misfits(info.data["player"].cards, info.data["dealer"].cards)

    return read_side_bet(typed, misfits)


class Game(Section):
    """A player-vs-house game. Get one from `load_game`, or from `Game.from_dict`."""

    format: Annotated[
        int, Key(KeyType("format"), "Format", "1, or 2 if the file uses a key that is marked so.")
    ]
    name: Annotated[str, Key(NAME, "Name", "The game's name; by default, the file's.")] = (
        "Untitled game"
    )
    description: Annotated[str, Key(PROSE, "Description", "A few words on the game.")] = ""
    player: Annotated[PlayerRules, Key(SECTION, "Player", "The player's cards.")]
    dealer: Annotated[Dealer, Key(SECTION, "Dealer", "The dealer's cards and rules.")]
    ante: Annotated[Wager, Key(SECTION, "Ante", "The opening wager.")] = Field(
        Wager(), validate_default=True
    )
    blind: Annotated[
        Wager | None, Key(SECTION, "Blind", "A second opening wager, of one ante.")
    ] = None
    raises: Annotated[
        Raises, Key(SECTION, "Raises", "The player's decisions. A street left out has none.")
    ] = Raises()
    side_bets: Annotated[
        tuple[Annotated[SideBet, PlainValidator(_side_bet)], ...],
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
    def board(self) -> Board:
        """The shared cards: how many each street turns up."""
        return HOLDEM

    @property
    def ranking(self) -> Ranking:
        """How many cards make a hand, and which hands beat which."""
        return FIVE_CARD

    @property
    def lines(self) -> tuple[HandLine, ...]:
        """The hands that the main game's pays can tell apart, the weakest first."""
        return lines_of(self.ranking)

    def line_of(self, value: int) -> HandLine:
        """The best of its `lines` that a hand value reaches."""
        return HandLine.of(value, self.ranking)

    @property
    def wagers(self) -> dict[str, Wager]:
        """The opening wagers, of one ante each."""
        return {"ante": self.ante} | ({"blind": self.blind} if self.blind else {})

    @property
    def point_street(self) -> Street | None:
        """The street on which the V's point is set; None if there is no V."""
        return Street[self.player.sets_point.name] if self.player.sets_point else None

    @property
    def decision_streets(self) -> tuple[Street, ...]:
        """The streets on which the player bets or sets the point."""
        asked = {*self.raises.decisions, self.point_street}
        return tuple(street for street in self.board.streets if street in asked)

    @property
    def scale(self) -> int:
        """The least number that makes every net of the main game whole."""
        sizes = self.raises.sizes
        tables = [one for wager in self.wagers.values() for one in (wager.pays, wager.pays_on_loss)]
        amounts = [pay for table in tables for _, pay in table or ()]
        amounts += [size * pay for size in sizes for _, pay in self.raises.pays or ()]
        return lcm(*(one.denominator for one in [*sizes, *amounts, self.max_payout or Fraction()]))

    def tables(self) -> dict[TableKey, AnyTable]:
        """Every paytable in play, the main game's first."""
        return {key: table for key, table in self._places().items() if table}

    def options(self, table: TableLike) -> Mapping[str, AnyTable]:
        """The named tables that may stand in a table's place. Most have none."""
        key = self.find_table(table)
        return {} if key.slot == "pays_on_loss" and not key.is_side_bet else self.wager(key).options

    def wager(self, key: TableKey) -> Wager | Raises | SideBet:
        """The wager that a table belongs to."""
        if key.is_side_bet:
            return self.side_bet(key.slot)
        return self.raises if key.owner == "raises" else self.wagers[key.owner]

    def paytables(self) -> Iterator[tuple[tuple[str | int, ...], Paytable[Any, Any]]]:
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

        def named(spell: Callable[[str], str]) -> list[TableKey]:
            return [
                key
                for key in places
                for names in [(key.word, ".".join(key), ".".join(map(str, key.path(self))))]
                if spell(typed) in map(spell, names)
            ]

        found = named(plain_word)
        if all(key.is_side_bet for key in found):  # these may differ only in letter case
            found = named(str) or found
        if len(found) > 1:
            either = " or ".join(".".join(key) for key in found)
            raise InputError(f"{show(typed)} names two wagers of {self.name}; write {either}")
        if found:
            return found[0]
        mend = suggest(typed, map(str, places))
        raise InputError(f"{self.name} has no paytable {show(typed)}; {mend}")

    def side_bet(self, name: str) -> SideBet:
        """A side bet by its exact name."""
        bets = {bet.name: bet for bet in self.side_bets}
        if name not in bets:
            mend = suggest(name, bets) if bets else "it has none"
            raise IllegalError(f"{self.name} has no side bet {name!r}; {mend}")
        return bets[name]

    def _places(self) -> dict[TableKey, AnyTable | None]:
        places: dict[TableKey, AnyTable | None] = {}
        for name, wager in self.wagers.items():
            places[TableKey(name)] = wager.pays
            places[TableKey(name, "pays_on_loss")] = wager.pays_on_loss
        if self.raises.decisions:
            places[TableKey("raises")] = self.raises.pays
        return places | {TableKey("side_bets", bet.name): bet.pays for bet in self.side_bets}

    @property
    def warnings(self) -> list[str]:
        """What is legal but looks like a slip."""
        return [f"{about}: {fault.problem}" for about, fault in find_slips(self)]

    def slips(self) -> list[FieldError]:
        """The warnings, each with its key."""
        return [fault for _, fault in find_slips(self)]

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, data: Any) -> Any:
        check_format(data, FORMAT)
        return data

    @field_validator("ante", "blind", "raises")
    @classmethod
    def _says_if_unqualified(cls, wager: Wager | Raises | None, info: ValidationInfo) -> Any:
        dealer = info.data.get("dealer")
        at_stake = wager.decisions if isinstance(wager, Raises) else wager
        if wager and at_stake and dealer and not (dealer.always_qualifies or wager.if_unqualified):
            words = ", ".join(IfUnqualified) if isinstance(wager, Wager) else "push or play"
            problem = f"say what happens when the dealer does not qualify: {words}"
            raise FieldError(("if_unqualified",), problem)
        return wager

    @field_validator("side_bets")
    @classmethod
    def _told_apart(cls, bets: tuple[SideBet, ...]) -> tuple[SideBet, ...]:
        if len(bets) > MAX_SIDE_BETS:
            raise IllegalError(f"a game may have up to {MAX_SIDE_BETS}; remove some")
        raise_faults(
            FieldError((place, "name"), "two have this name; rename one")
            for place, bet in enumerate(bets)
            if bet.name in [earlier.name for earlier in bets[:place]]
        )
        return bets

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if isinstance(self.dealer.calls, Mapping):
            self._check_calls(self.dealer.calls)
        if self.scale > MAX_DENOMINATOR:
            raise FieldError(
                next((tuple(key) for key in self.tables() if not key.is_side_bet), ("raises",)),
                f"the game's pays and bets need a common denominator of {self.scale:,}, and the "
                f"limit is {MAX_DENOMINATOR:,}; use rounder ones",
            )
        vars(self)["format"] = least_format(self)
        return self

    def _check_calls(self, calls: Mapping[Fraction, Range]) -> None:
        decisions = self.raises.decisions.values()
        folds = any(decision.otherwise is Otherwise.FOLD for decision in decisions)
        if not folds or (len(decisions) > 1 and not self.raises.only_one):
            raise FieldError(
                ("dealer", "calls"),
                "a range for each size needs a game in which the player raises once or folds; "
                "give one range for all",
            )
        if list(calls) != self.raises.sizes:
            sizes = ", ".join(map(format_amount, self.raises.sizes))
            raise FieldError(("dealer", "calls"), f"give one range for each size of raise: {sizes}")
