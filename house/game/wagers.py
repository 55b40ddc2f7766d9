"""The main game's wagers as a game file gives them: the ante, the blind and the raises."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, Self, TypeVar

from pydantic import model_validator

from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game.amounts import (
    MAX_PAY,
    format_amount,
    parse_antes,
    parse_share,
    parse_stake,
    within_limits,
)
from house.game.deal import Street
from house.game.keys import FLAG, NAME, SECTION, FrozenMap, Key, KeyType, choice_of, read_name
from house.game.lines import HandLine
from house.game.paytable import Paytable
from house.text.toml import FieldError, Section, plain_word, raise_faults, read_word

MAX_BET = 1_000
MAX_SIZES = 6
MAX_BETTING_SEQUENCES = 256
MAX_OPTIONS = 12

T = TypeVar("T")


class IfUnqualified(StrEnum):
    WIN = "win"
    EVEN_MONEY = "even-money"
    PUSH = "push"
    PLAY = "play"


class RaisesIfUnqualified(StrEnum):
    WIN = "win"
    PUSH = "push"
    PLAY = "play"


class Otherwise(StrEnum):
    CHECK = "check"
    FOLD = "fold"
    TAKE_BACK = "take-back"


def _sizes(value: object) -> tuple[Fraction, ...]:
    typed = value if isinstance(value, list | tuple) else [value]
    if not 1 <= len(typed) <= MAX_SIZES:
        raise IllegalError(f"list 1 to {MAX_SIZES} bet sizes, as in [2] or [3, 4]")
    sizes = sorted(parse_stake(size, MAX_BET) for size in typed)
    if len(set(sizes)) < len(sizes):
        raise IllegalError("a size is listed twice; keep one")
    return tuple(sizes)


def by_size(typed: object, read: Callable[[Any], T], example: str) -> FrozenMap[Fraction, T]:
    """A table whose keys are sizes of bet, each with a value that `read` takes."""
    if not isinstance(typed, Mapping):
        raise MalformedError(f"{show(typed)} should be a table by size of bet, as in {example}")
    values: dict[Fraction, T] = {}
    for size, value in typed.items():
        try:
            if isinstance(value, Mapping):
                raise MalformedError('a size with a decimal point needs quotes, as in "2.5"')
            if (antes := parse_stake(size, MAX_BET)) in values:
                raise MalformedError("this size is given twice; keep one")
            values[antes] = read(value)
        except InputError as error:
            raise FieldError((str(size),), str(error)) from None
    return FrozenMap(sorted(values.items()))


def _needs(typed: object) -> FrozenMap[Fraction, HandLine]:
    return by_size(typed, HandLine.parse, '{ 3 = "pair of aces" }')


def _otherwise(typed: object) -> Otherwise:
    if plain_word(str(typed)) == "surrender":
        raise MalformedError('a surrender is a "fold" in a game whose ante has fold_loses = "1/2"')
    return read_word(Otherwise, typed)


def _share_lost(typed: object) -> Fraction:
    share = parse_share(typed) if "%" in str(typed) else parse_antes(typed)
    if share > 1:
        raise IllegalError(f'{show(typed)} is more than the wager; write a share such as "1/2"')
    return within_limits(share, typed, 1)


def read_options(typed: object, read: Callable[[Any], Any] = Paytable.parse) -> Mapping[str, Any]:
    """Named tables, each taken by `read`."""
    if not isinstance(typed, Mapping):
        raise MalformedError(f"{show(typed)} should be named tables, as in options.A = {{ ... }}")
    if len(typed) > MAX_OPTIONS:
        raise IllegalError(f"a wager may have up to {MAX_OPTIONS} options; remove some")
    options, faults = FrozenMap[str, Any](), []
    for name, table in typed.items():
        if isinstance(table, Mapping) and list(table) in (["pays"], ["lines"]):
            (table,) = table.values()
        try:
            if plain_word(read_name(name)) in map(plain_word, options):
                raise MalformedError("two options have this name; rename one")
            options[read_name(name)] = read(table)
        except FieldError as error:
            faults += error.under(name)
        except InputError as error:
            faults.append(FieldError((name,), str(error)))
    raise_faults(faults)
    return options


_UNQUALIFIED_LABELS = {
    "win": "Wins by its table",
    "even-money": "Wins 1 to 1",
    "push": "Pushes",
    "play": "Plays as usual",
}
PAYTABLE = KeyType("paytable", Paytable.parse, f"a pay of {MAX_PAY:,} to 1")
OPTIONS = Key(
    KeyType("options", read_options, f"{MAX_OPTIONS}"),
    "Options",
    "In place of `pays`: several named tables, of which one is in play.",
    since=2,
)
IN_PLAY = Key(NAME, "Option in play", "The option in play; by default, the first.", since=2)
OWN_NAME = Key(NAME, "Name", "What the felt, the rules and the report call it.", since=3)


def play_option(wager: Any) -> None:
    """Sets a wager's `pays` to the option in play, so that nothing else need know of options."""
    if not wager.options:
        if wager.in_play:
            raise FieldError(("in_play",), "this wager has no options; remove it, or add some")
        return
    names = {plain_word(name): name for name in wager.options}
    name = names.get(plain_word(wager.in_play or next(iter(wager.options))))
    if name is None:
        mend = suggest(wager.in_play, wager.options)
        raise FieldError(("in_play",), f"there is no option {show(wager.in_play)}; {mend}")
    if wager.pays and wager.pays.lines and wager.pays != wager.options[name]:
        raise FieldError(("options",), "this takes the place of `pays`; keep one of the two")
    vars(wager).update(in_play=name, pays=wager.options[name])


class Wager(Section):
    """The ante or the blind."""

    name: Annotated[str | None, OWN_NAME] = None
    if_unqualified: Annotated[
        IfUnqualified | None,
        Key(
            choice_of(IfUnqualified),
            "If not qualified",
            "What becomes of the wager when the dealer does not qualify.",
            {
                IfUnqualified.WIN: "wins automatically",
                IfUnqualified.EVEN_MONEY: "wins 1 to 1 automatically",
                IfUnqualified.PUSH: "is returned",
                IfUnqualified.PLAY: "is settled by the hands as usual",
            },
            _UNQUALIFIED_LABELS,
        ),
    ] = None
    pays: Annotated[
        Paytable | None,
        Key(
            PAYTABLE,
            "Pays on a win",
            "What a win pays, by the best line that the player's final hand reaches. A win below "
            "the lowest line pushes; with no dealer, it loses. Without a table, a win pays 1 to 1.",
        ),
    ] = None
    pays_on_loss: Annotated[
        Paytable | None,
        Key(
            PAYTABLE, "Pays on a loss", "Paid in place of the loss when a hand this good is beaten."
        ),
    ] = None
    bonus: Annotated[
        Paytable | None,
        Key(
            PAYTABLE,
            "Bonus",
            "Paid on top, by the player's final hand, whatever the dealer holds. A fold "
            "forfeits it.",
            since=3,
        ),
    ] = None
    fold_loses: Annotated[
        Fraction,
        Key(
            KeyType("share", _share_lost),
            "A fold loses",
            'The share of the wager that a fold loses, such as `"1/2"`. By default, all of it.',
            since=3,
        ),
    ] = Fraction(1)
    options: Annotated[Mapping[str, Paytable], OPTIONS] = FrozenMap()
    in_play: Annotated[str | None, IN_PLAY] = None

    @property
    def tables(self) -> dict[str, Paytable | None]:
        """Each place for a paytable, by its key."""
        return {"pays": self.pays, "pays_on_loss": self.pays_on_loss, "bonus": self.bonus}

    @model_validator(mode="after")
    def _one_table(self) -> Self:
        play_option(self)
        return self


class Decision(Section):
    """The betting decision on one street."""

    name: Annotated[str | None, OWN_NAME] = None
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
            KeyType("choice", _otherwise),
            "Otherwise",
            "What a player who does not bet does.",
            {
                Otherwise.CHECK: "checks",
                Otherwise.FOLD: "folds and loses what was staked",
                Otherwise.TAKE_BACK: "takes back the bet, which was put out with the ante",
            },
            later={Otherwise.TAKE_BACK: 3},
        ),
    ]
    needs: Annotated[
        Mapping[Fraction, HandLine],
        Key(
            KeyType("needs", _needs),
            "Needs",
            'The hand that a size needs so far, as in `{ 3 = "pair of aces" }`. It is made from '
            "the cards that may play and the face-up board.",
            since=3,
        ),
    ] = FrozenMap()

    @model_validator(mode="after")
    def _sizes_fit(self) -> Self:
        if self.otherwise is Otherwise.TAKE_BACK and len(self.bet) > 1:
            raise FieldError(("bet",), "a bet that is taken back has one size; keep one")
        sizes = ", ".join(map(format_amount, self.bet))
        raise_faults(
            FieldError(("needs", format_amount(size)), f"this size is not offered; use {sizes}")
            for size in self.needs
            if size not in self.bet
        )
        return self


def _decision(street: Street) -> Key:
    what = f"A decision {street.when}: the sizes to `bet`, and what is done `otherwise`."
    return Key(SECTION, street.when.capitalize(), what)


_ON_THE_DEAL = Key(
    SECTION,
    "On the deal",
    "The decision on the hole cards alone: `preflop`, by its name on any board but hold'em's.",
    since=3,
)


class Raises(Section):
    """The bets that a player may make once cards are dealt."""

    name: Annotated[str | None, OWN_NAME] = None
    if_unqualified: Annotated[
        RaisesIfUnqualified | None,
        Key(
            choice_of(RaisesIfUnqualified),
            "If not qualified",
            "What becomes of a raise when the dealer does not qualify.",
            {
                RaisesIfUnqualified.PUSH: "is returned",
                RaisesIfUnqualified.PLAY: "is settled by the hands as usual",
                RaisesIfUnqualified.WIN: "wins automatically",
            },
            _UNQUALIFIED_LABELS,
            later={RaisesIfUnqualified.WIN: 3},
        ),
    ] = None
    only_one: Annotated[
        bool, Key(FLAG, "Only one raise", "`true` if nothing more is asked after one raise.")
    ] = False
    deal: Annotated[Decision | None, _ON_THE_DEAL] = None
    preflop: Annotated[Decision | None, _decision(Street.PREFLOP)] = None
    flop: Annotated[Decision | None, _decision(Street.FLOP)] = None
    turn: Annotated[Decision | None, _decision(Street.TURN)] = None
    river: Annotated[Decision | None, _decision(Street.RIVER)] = None
    pays: Annotated[
        Paytable | None,
        Key(
            PAYTABLE,
            "Pays on a win",
            "What a winning raise pays, by the player's final hand. A win below the lowest line "
            "pushes; with no dealer, it loses. Without a table, a win pays 1 to 1.",
            since=2,
        ),
    ] = None
    options: Annotated[Mapping[str, Paytable], OPTIONS] = FrozenMap()
    in_play: Annotated[str | None, IN_PLAY] = None

    @property
    def decisions(self) -> dict[Street, Decision]:
        first = self.deal or self.preflop
        by_street = zip(Street, (first, self.flop, self.turn, self.river), strict=True)
        return {street: decision for street, decision in by_street if decision}

    @property
    def tables(self) -> dict[str, Paytable | None]:
        """Each place for a paytable, by its key."""
        return {"pays": self.pays}

    @property
    def sizes(self) -> list[Fraction]:
        """Every size that is offered on some street, the smallest first."""
        return sorted({size for decision in self.decisions.values() for size in decision.bet})

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        play_option(self)
        if self.deal and self.preflop:
            raise FieldError(("deal",), "this is `preflop` by another name; keep one of the two")
        key = "options" if self.options else "pays"
        if self.pays and not self.decisions:
            raise FieldError((key,), "the game has no raise to pay; remove it, or add a street")
        most = sum(decision.bet[-1] for decision in self.decisions.values())
        for table in self.options.values() or filter(None, [self.pays]):
            if most * max(pay for _, pay in table) > MAX_PAY:
                limit = f"the limit of {MAX_PAY:,} antes"
                raise FieldError((key,), f"the raises could win more than {limit}; pay less")
        open_, ended = 1, 0
        for decision in self.decisions.values():
            checks = decision.otherwise is not Otherwise.FOLD
            going_on = checks + (0 if self.only_one else len(decision.bet))
            open_, ended = open_ * going_on, ended + open_ * (len(decision.bet) + 1 - going_on)
        if open_ + ended > MAX_BETTING_SEQUENCES:
            raise IllegalError(
                f"these allow {open_ + ended:,} ways to bet a round, and the limit is "
                f"{MAX_BETTING_SEQUENCES}; offer fewer sizes"
            )
        return self
