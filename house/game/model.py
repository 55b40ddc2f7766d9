"""What a game file says, checked. docs/game-files.md describes every key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from house.cards import Card
from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game.amounts import MAX_PAY, parse_stake
from house.game.deal import HOLDEM, Board, Street
from house.game.keys import (
    FORMAT,
    NAME,
    PROSE,
    SECTION,
    FrozenMap,
    Key,
    KeyType,
    count_of,
    least_format,
    ranking_key,
)
from house.game.lines import HandLine, Lines, line_reached, lines_of
from house.game.misfits import deal_misfits, main_game_misfits, side_bet_misfits
from house.game.paytable import SLOT_TITLES, AnyTable, Paytable, TableKey
from house.game.ranking import FIVE_CARD, Ranking
from house.game.side_bet_faults import read_side_bet
from house.game.side_bets import SideBet
from house.game.sides import NO_DEALER, Deal, Dealer, PlayerRules
from house.game.slips import find_slips
from house.game.wagers import IfUnqualified, Raises, Wager
from house.text.toml import FieldError, Section, check_format, plain_word, raise_faults

MAX_CAP = 10 * MAX_PAY
MAX_SIDE_BETS = 8

TableLike = str | Sequence[str | int] | None


W = TypeVar("W", Wager, Raises)


def _board(typed: object) -> Board:
    if isinstance(typed, Board):
        return typed
    if not isinstance(typed, Mapping):
        example = "{ flop = 1, river = 1 }, or {} for no board"
        raise MalformedError(f"{show(typed)} should be each street's cards, as in {example}")
    cards, streets = {}, ("flop", "turn", "river")
    for key, count in typed.items():
        try:
            if (street := plain_word(str(key))) not in streets:
                raise MalformedError(f"unknown key; {suggest(street, streets)}")
            cards[street] = count_of(0, HOLDEM.size, "a street turns up 0 to 5 cards")(count)
        except InputError as error:
            raise FieldError((str(key),), str(error)) from None
    if sum(cards.values()) > HOLDEM.size:
        raise IllegalError(f"a board has up to {HOLDEM.size} cards; turn up fewer")
    return Board(**cards)


def _deal(info: ValidationInfo) -> Deal | None:
    """The deal, if the keys that give it have been read and fit together."""
    if not info.data.keys() >= set(Deal._fields):
        return None
    deal = Deal(*(info.data[name] for name in Deal._fields))
    return None if any(deal_misfits(deal)) else deal


def _side_bet(typed: object, info: ValidationInfo) -> SideBet:
    deal = _deal(info)
    return read_side_bet(typed, deal, lambda bet: side_bet_misfits(bet, deal))


def _ranked(wager: W, ranking: Ranking) -> W:
    """With the hands of its tables in the game's order."""
    tables: dict[str, Any] = {
        name: Paytable.parse(table, ranking=ranking)
        for name, table in wager
        if isinstance(table, Paytable)
    }
    options = {name: Paytable.parse(one, ranking=ranking) for name, one in wager.options.items()}
    return wager.model_copy(update=tables | {"options": FrozenMap(options)})


class Game(Section):
    """A player-vs-house game. Get one from `load_game`, or from `Game.from_dict`."""

    format: Annotated[
        int,
        Key(
            KeyType("format"), "Format", "1, 2 or 3: the highest that a key in the file is marked."
        ),
    ]
    name: Annotated[str, Key(NAME, "Name", "The game's name; by default, the file's.")] = (
        "Untitled game"
    )
    description: Annotated[str, Key(PROSE, "Description", "A few words on the game.")] = ""
    board: Annotated[
        Board,
        Key(
            KeyType("board", _board, f"{HOLDEM.size} cards"),
            "Board",
            "The shared cards that each street turns up. The default is hold'em's, "
            "`{ flop = 3, turn = 1, river = 1 }`, and `{}` is no board.",
            since=3,
        ),
    ] = HOLDEM
    ranking: Annotated[Ranking, ranking_key("How many cards make a hand.")] = FIVE_CARD
    player: Annotated[PlayerRules, Key(SECTION, "Player", "The player's cards.")]
    dealer: Annotated[
        Dealer,
        Key(
            SECTION,
            "Dealer",
            "The dealer's cards and rules. From format 3 it may be left out: then each wager is "
            "paid by its table, and loses below the lowest line.",
        ),
    ] = NO_DEALER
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
    def deal(self) -> Deal:
        """Its cards, apart from its money: the board, the ranking and the two sides."""
        return Deal(self.board, self.ranking, self.player, self.dealer)

    @property
    def since(self) -> int:
        """The first format that has its shape: 3 if it has no dealer."""
        return 1 if self.dealer else 3

    @property
    def lines(self) -> Lines:
        """The hands that the main game's pays, options included, tell apart, the weakest first."""
        return lines_of(
            self.ranking, (hand for table in self._main_tables() for hand in table.hands)
        )

    def line_of(self, value: int) -> HandLine:
        """The best of its `lines` that a hand value reaches."""
        return line_reached(self.ranking, self.lines, value)

    @property
    def qualifying_value(self) -> int:
        """The least hand value with which the dealer qualifies."""
        return self.ranking.lowest_value(self.dealer.qualifies) if self.dealer.qualifies else 1

    def qualified(self, hole: Sequence[Card], value: int, raised: Fraction) -> bool:
        """Whether the dealer's cards, which make a hand of this value, qualify against a raise."""
        hands = self.dealer.calls_against(raised)
        return hands.holds(hole) if hands else value >= self.qualifying_value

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
        tables = [one for wager in self.wagers.values() for one in wager.tables.values()]
        amounts = [pay for table in tables for _, pay in table or ()]
        amounts += [wager.fold_loses for wager in self.wagers.values()]
        amounts += [size * pay for size in sizes for _, pay in self.raises.pays or ()]
        return lcm(*(one.denominator for one in [*sizes, *amounts, self.max_payout or Fraction()]))

    def tables(self) -> dict[TableKey, AnyTable]:
        """Every paytable in play, the main game's first."""
        return {key: table for key, table in self._places().items() if table}

    def options(self, table: TableLike) -> Mapping[str, AnyTable]:
        """The named tables that may stand in a table's place. Most have none."""
        key = self.find_table(table)
        return self.wager(key).options if key.is_side_bet or key.slot == "pays" else {}

    def wager(self, key: TableKey) -> Wager | Raises | SideBet:
        """The wager that a table belongs to."""
        if key.is_side_bet:
            return self.side_bet(key.slot)
        return self.raises if key.owner == "raises" else self.wagers[key.owner]

    def wager_name(self, wager: str, street: Street | None = None) -> str:
        """What the felt calls "ante", "blind", "raises", or the raise on one street."""
        if wager in self.wagers:
            return self.wagers[wager].name or wager.capitalize()
        decisions = self.raises.decisions
        if street is None and len(decisions) == 1:
            (street,) = decisions
        own = None if street is None else decisions[street].name
        return own or self.raises.name or ("Raises" if wager == "raises" else "Raise")

    def title(self, key: TableKey) -> str:
        """A paytable's heading, with its wager's own name: "Ante bonus", "Play", "Trips"."""
        if key.is_side_bet:
            return key.slot
        name = self.wager_name(key.owner)
        own = [decision.name or "" for decision in self.raises.decisions.values()]
        if key.owner == "raises" and not self.raises.name and len(own) > 1 and all(own):
            name = f"{', '.join(own[:-1])} and {own[-1]}"
        if key.slot == "bonus" and name.casefold().endswith("bonus"):
            return f"{name}, win or lose"
        return name + SLOT_TITLES[key.slot]

    def paytables(self) -> Iterator[tuple[tuple[str | int, ...], Paytable[Any, Any]]]:
        """Every table with its place in the file: ("ante", "pays") or ("side_bets", 0, "pays")."""
        return ((key.path(self), table) for key, table in self.tables().items())

    def find_table(self, table: TableLike = None) -> TableKey:
        """A paytable's key, from its name as typed or its place. A wager's may still be empty.

        By default it is the main game's first table, or else the ante's.
        """
        places = self._places()
        if isinstance(table, TableKey) and table in places:
            return table
        if table is None:
            return next((k for k in self.tables() if not k.is_side_bet), TableKey("ante"))
        typed = table if isinstance(table, str) else ".".join(map(str, table))

        def named(spell: Callable[[str], str]) -> list[TableKey]:
            return [
                key
                for key in places
                for names in [
                    (key.word, self.title(key), ".".join(key), ".".join(map(str, key.path(self))))
                ]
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

    def _main_tables(self) -> Iterator[Paytable]:
        wagers: list[Wager | Raises] = [*self.wagers.values(), self.raises]
        for wager in wagers:
            yield from filter(None, [*wager.tables.values(), *wager.options.values()])

    def _places(self) -> dict[TableKey, AnyTable | None]:
        places: dict[TableKey, AnyTable | None] = {}
        for name, wager in self.wagers.items():
            places |= {TableKey(name, slot): table for slot, table in wager.tables.items()}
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
        for heading in ("player", "dealer", "ante", "blind", "raises"):
            section = data.get(heading) if isinstance(data, Mapping) else None
            for key in ("board", "ranking", "max_payout"):
                if isinstance(section, Mapping) and key in section:
                    mend = "move it above the first [heading]"
                    raise FieldError((heading, key), f"this is a key of the whole game; {mend}")
        return data

    @field_validator("dealer", mode="wrap")
    @classmethod
    def _may_be_none(cls, dealer: Any, read: ValidatorFunctionWrapHandler) -> Any:
        return NO_DEALER if dealer is None or dealer == NO_DEALER else read(dealer)

    @field_validator("ante", "blind", "raises")
    @classmethod
    def _in_the_games_ranking(cls, wager: Wager | Raises | None, info: ValidationInfo) -> Any:
        ranking = info.data.get("ranking", FIVE_CARD)
        if isinstance(wager, Raises):
            return _ranked(wager, ranking)
        return wager and _ranked(wager, ranking)

    @field_validator("ante", "blind", "raises")
    @classmethod
    def _says_if_unqualified(cls, wager: Wager | Raises | None, info: ValidationInfo) -> Any:
        dealer = info.data.get("dealer")
        at_stake = wager.decisions if isinstance(wager, Raises) else wager
        if wager and at_stake and dealer and not (dealer.always_qualifies or wager.if_unqualified):
            words = ", ".join(IfUnqualified) if isinstance(wager, Wager) else "push, play or win"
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
        if not self.dealer and self.format < 3:
            mend = "add it, or set format = 3 for a game with no dealer"
            raise FieldError(("dealer",), f"this key is required; {mend}")
        raise_faults(deal_misfits(self.deal))
        raise_faults(main_game_misfits(self))
        # What can be spelt in two ways is kept in one, so that both have the same rules hash.
        first = self.raises.decisions.get(Street.PREFLOP)
        named = {"deal": None, "preflop": None, self.board.name(Street.PREFLOP): first}
        vars(self)["raises"] = self.raises.model_copy(update=named)
        if self.dealer.qualifies and self.qualifying_value == 1:
            vars(self)["dealer"] = self.dealer.model_copy(update={"qualifies": None})
        vars(self)["format"] = least_format(self)
        return self
