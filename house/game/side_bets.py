"""Side bets as a game file gives them, with their stakes, meters and envy."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, model_validator

from house.errors import IllegalError, MalformedError, show, suggest
from house.game.amounts import MAX_MONEY, Money, Pay, Share, Sum, parse_share
from house.game.deal import HandRule, Street
from house.game.keys import NAME, FrozenMap, Key, KeyType, choice_of, ranking_key
from house.game.lines import CardLine, HandLine, card_line
from house.game.paytable import MAX_LINES, AnyTable, ListedLine, PayLine, Paytable
from house.game.ranking import FIVE_CARD, THREE_CARD, Ranking
from house.game.sides import Deal, Dealer, PlayerRules
from house.game.wagers import IN_PLAY, OPTIONS, PAYTABLE, play_option, read_options
from house.text.toml import FieldError, Section, plain_word, raise_faults

MAX_METERS = 6


class SideCards(StrEnum):
    HOLE = "hole"
    FLOP = "flop"
    TURN = "turn"
    FINAL = "final"
    BOARD = "board"
    FLOP_ALONE = "flop-alone"
    HOLE_AND_DEALER = "hole-and-dealer"

    @property
    def street(self) -> Street:
        """The street up to which the board's cards count."""
        if self in (SideCards.HOLE, SideCards.HOLE_AND_DEALER):
            return Street.PREFLOP
        if self in (SideCards.FLOP, SideCards.FLOP_ALONE):
            return Street.FLOP
        return Street.TURN if self is SideCards.TURN else Street.RIVER

    @property
    def with_board(self) -> bool:
        """Whether one side's hole cards play with some of the board."""
        return self in (SideCards.FLOP, SideCards.TURN, SideCards.FINAL)

    @property
    def board_alone(self) -> bool:
        """Whether no hole card counts."""
        return self in (SideCards.BOARD, SideCards.FLOP_ALONE)


class IfNotWinning(StrEnum):
    LOSE = "lose"
    PUSH = "push"


class OnFold(StrEnum):
    STAND = "stand"
    LOSE = "lose"


class Uses(StrEnum):
    BEST_TWO = "best-two"
    BOTH_HANDS = "both-hands"
    ALL_CARDS = "all-cards"


class PaidOn(StrEnum):
    PLAYER = "player"
    DEALER = "dealer"
    PLAYER_WINNING = "player-winning"
    PLAYER_BEATEN = "player-beaten"
    EITHER_BEATEN = "either-beaten"

    @property
    def compares(self) -> bool:
        """Whether the bet sets the player's hand against the dealer's."""
        return self not in (PaidOn.PLAYER, PaidOn.DEALER)


def _stake(typed: object) -> Fraction:
    if not (stake := Money.parse(typed)):
        raise IllegalError(f"{show(typed)} is not allowed; write an amount above 0")
    return stake


def _table(typed: object, info: ValidationInfo) -> AnyTable | None:
    ranking = info.data.get("ranking") or FIVE_CARD
    return None if typed is None else Paytable.parse(typed, ranking=ranking, side=True)


def _options(typed: object, info: ValidationInfo) -> Mapping[str, AnyTable]:
    return read_options(typed, lambda table: _table(() if table is None else table, info))


def _envy(typed: object, info: ValidationInfo) -> AnyTable | None:
    if isinstance(typed, list | tuple):
        raise MalformedError('envy goes by hand alone, as in { royal_flush = "$1000" }')
    table = _table(typed, info)
    raise_faults(
        FieldError((line.key,), 'envy is a sum of money; write it with its sign, as in "$1000"')
        for line, pay in table or ()
        if not isinstance(pay, Sum)
    )
    return table


class Meter(Section):
    """A progressive jackpot: where it starts, and what it gains from each stake."""

    name: Annotated[str, Key(NAME, "Name", "The name by which pays refer to it.", since=2)]
    seed: Annotated[
        Fraction,
        Key(
            KeyType("money", Money.parse, f"{MAX_MONEY:,}"),
            "Seed",
            "The money that the house puts in at the start, and after each 100% hit.",
            since=2,
        ),
    ]
    contribution: Annotated[
        Fraction,
        Key(
            KeyType("percent", parse_share, "100% for all of a bet's meters"),
            "Contribution",
            'The share of every stake that the meter gains, such as `"20%"`.',
            since=2,
        ),
    ]


class SideBet(Section):
    """A wager on the cards alone. It stands however the main game ends, unless a fold loses it.

    `pays` is the table in play, whether it was given as `pays`, as `lines` or among `options`.
    """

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
                SideCards.TURN: "Hole cards with the board up to the turn.",
                SideCards.FINAL: "Hole cards with the whole board.",
                SideCards.BOARD: "The whole board alone.",
                SideCards.FLOP_ALONE: "The flop alone.",
                SideCards.HOLE_AND_DEALER: "The player's and the dealer's cards together.",
            },
            {
                SideCards.HOLE: "Hole cards",
                SideCards.FLOP: "Hole cards and flop",
                SideCards.TURN: "Hole cards up to the turn",
                SideCards.FINAL: "Final hand",
                SideCards.HOLE_AND_DEALER: "Player's and dealer's cards",
            },
            later=dict.fromkeys(("turn", "board", "flop-alone", "hole-and-dealer"), 3),
        ),
    ]
    ranking: Annotated[
        Ranking | None,
        ranking_key(
            "The bet's own. By default it is the game's, or `three-card` for a bet that sees only "
            "three cards."
        ),
    ] = None
    uses: Annotated[
        Uses,
        Key(
            choice_of(Uses),
            "Uses",
            "Which of a V's cards play with the board.",
            {
                Uses.BEST_TWO: "The best two, whatever the point (the default).",
                Uses.BOTH_HANDS: "The weaker hand of the V, set as is best for this bet.",
                Uses.ALL_CARDS: "The best five of all the hole cards and the board.",
            },
            since=2,
        ),
    ] = Uses.BEST_TWO
    paid_on: Annotated[
        PaidOn,
        Key(
            choice_of(PaidOn),
            "Paid on",
            "Whose hand is paid. The last three compare the hand that this bet uses with the "
            "dealer's final hand, and lose on a tie.",
            {
                PaidOn.PLAYER: "The player's (the default).",
                PaidOn.DEALER: "The dealer's, made by `cards` and `uses`.",
                PaidOn.PLAYER_WINNING: "The player's, if it wins.",
                PaidOn.PLAYER_BEATEN: "The player's, if it loses.",
                PaidOn.EITHER_BEATEN: "Whichever hand loses.",
            },
            since=2,
        ),
    ] = PaidOn.PLAYER
    if_not_winning: Annotated[
        IfNotWinning,
        Key(
            choice_of(IfNotWinning),
            "If not winning",
            "With `player-winning`: what becomes of a hand that reaches a line, and ties or loses.",
            {IfNotWinning.LOSE: "It loses (the default).", IfNotWinning.PUSH: "It pushes."},
            since=3,
        ),
    ] = IfNotWinning.LOSE
    on_fold: Annotated[
        OnFold,
        Key(
            choice_of(OnFold),
            "On a fold",
            "What a fold does to the bet.",
            {
                OnFold.STAND: "It stays live (the default).",
                OnFold.LOSE: "It loses. The main game is still played best for its own sake.",
            },
            since=3,
        ),
    ] = OnFold.STAND
    stake: Annotated[
        Fraction | None,
        Key(
            KeyType("money", _stake, f"{MAX_MONEY:,}"),
            "Stake",
            "The bet's fixed size in money. Sums, meters and envy need it.",
            since=2,
        ),
    ] = None
    meters: Annotated[
        tuple[Meter, ...],
        Key(KeyType("list", None, f"{MAX_METERS}"), "Meters", "Progressive jackpots.", since=2),
        BeforeValidator(lambda one: [one] if isinstance(one, Mapping) else one),
    ] = ()
    envy: Annotated[
        Paytable[HandLine, Sum] | None,
        Key(
            KeyType("paytable"),
            "Envy",
            "Sums paid to every other player who made the bet, by the winner's hand.",
            since=2,
        ),
        PlainValidator(_envy),
    ] = None
    pays: Annotated[
        AnyTable,
        Key(
            replace(PAYTABLE, read=None),
            "Pays",
            "What each hand pays. The bet loses below its lowest line.",
        ),
        PlainValidator(_table),
    ] = Paytable(())
    lines: Annotated[
        AnyTable | None,
        Key(
            KeyType("lines", None, f"{MAX_LINES}", ListedLine),
            "Lines",
            "In place of `pays`: a list, of which the first that matches is paid.",
            since=2,
        ),
        PlainValidator(_table),
    ] = None
    options: Annotated[
        Mapping[str, AnyTable],
        replace(OPTIONS, type=replace(OPTIONS.type, read=None)),
        PlainValidator(_options),
    ] = FrozenMap()
    in_play: Annotated[str | None, IN_PLAY] = None

    @property
    def currency(self) -> str:
        """The sign that its sums were typed with, or else its stake or a seed; or else "$"."""
        sums = [pay.sign for _, _, pay in self.every_line() if isinstance(pay, Sum)]
        return [*sums, *self.typed_signs, "$"][0]

    @property
    def typed_signs(self) -> list[str]:
        """The currency signs on its stake and its seeds."""
        amounts = self.stake, *self.seeds.values()
        return [money.sign for money in amounts if isinstance(money, Money) and money.sign]

    @property
    def seeds(self) -> dict[str, Fraction]:
        """Each meter's seed, by its name."""
        return {meter.name: meter.seed for meter in self.meters}

    def net(self, pay: Pay, amounts: Mapping[str, Fraction] | None = None) -> Fraction:
        """What a pay nets for each unit staked, with the meters at `amounts` or at their seeds."""
        if isinstance(pay, Fraction):
            return pay
        if isinstance(pay, Sum):
            return pay.amount / (self.stake or 1) - 1
        return pay.share * {**self.seeds, **(amounts or {})}[pay.meter] / (self.stake or 1) - 1

    def held(self, deal: Deal) -> PlayerRules | Dealer:
        """The side whose cards it is paid on."""
        return deal.dealer if self.paid_on is PaidOn.DEALER else deal.player

    def cards_seen(self, deal: Deal) -> int:
        """How many cards it looks at."""
        board = deal.board.size_on(self.cards.street)
        if self.cards is SideCards.HOLE_AND_DEALER:
            return deal.player.cards + deal.dealer.cards
        return board if self.cards.board_alone else self.held(deal).cards + board

    def cards_playing(self, deal: Deal) -> int:
        """How many of those may be in one hand. With a board, a V plays two of its three."""
        in_a_v = self.held(deal).rule in (HandRule.V, HandRule.BEST_TWO)
        one_sits_out = in_a_v and self.cards.with_board and self.uses is not Uses.ALL_CARDS
        return self.cards_seen(deal) - (1 if one_sits_out else 0)

    def usual_ranking(self, deal: Deal) -> Ranking:
        """The ranking that it has unless it names its own."""
        return THREE_CARD if self.cards_playing(deal) <= THREE_CARD.cards else deal.ranking

    def _tables(self) -> dict[tuple[str, ...], AnyTable]:
        options: dict[tuple[str, ...], AnyTable]
        options = {("options", name): table for name, table in self.options.items()}
        return options or {("lines" if self.lines else "pays",): self.pays}

    def every_line(self) -> Iterator[tuple[tuple[str | int, ...], CardLine, Pay]]:
        """Every line of every table, and of the envy, with its key."""
        tables = self._tables() | ({("envy",): self.envy} if self.envy else {})
        for key, table in tables.items():
            as_list = table.listed or key == ("lines",)
            for place, (line, pay) in enumerate(table):
                yield (*key, place if as_list else line.key), card_line(line), pay

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        keys = ("pays", "lines", "options")
        given = [key for key in keys if key in self.model_fields_set and getattr(self, key)]
        if not given:
            raise FieldError(("pays",), "this key is required; add it, or `lines` or `options`")
        if len(given) > 1:
            problem = f"this takes the place of `{given[0]}`; keep one of the two"
            raise FieldError((given[1],), problem)
        options = FrozenMap({name: self._named(table) for name, table in self.options.items()})
        vars(self).update(
            options=options, pays=self._named(self.lines or self.pays or Paytable(()))
        )
        play_option(self)
        vars(self)["lines"] = self.pays if self.pays.listed and not options else None
        # It may be checked again, as part of a game.
        self.model_fields_set.difference_update(keys)
        self.model_fields_set.add("options" if options else "lines" if self.lines else "pays")
        return self

    def _named(self, table: AnyTable) -> AnyTable:
        """With each share's meter spelt as the meter is."""
        names = {plain_word(name): name for name in self.seeds}
        names = {f"the_{word}": name for word, name in names.items()} | names

        def spelt(pay: Any) -> Any:
            known = isinstance(pay, Share) and names.get(plain_word(pay.meter))
            return Share(pay.share, known) if known else pay

        return replace(table, lines=tuple(PayLine(line, spelt(pay)) for line, pay in table))

    def money_faults(self) -> Iterator[FieldError]:
        """What is wrong between its stake, its meters and its pays."""
        money = [(key, pay) for key, _, pay in self.every_line() if not isinstance(pay, Fraction)]
        if (money or self.meters) and not self.stake:
            needs = f"the pay {money[0][1]}" if money else "a meter"
            yield FieldError(("stake",), f"{needs} needs the bet's size in money; add a stake")
        unknown = False
        for key, pay in money:
            if isinstance(pay, Sum) and pay.sign != self.currency:
                yield FieldError(key, f"other sums here are in {self.currency}; use one currency")
            if isinstance(pay, Share) and pay.meter not in self.seeds:
                mend = suggest(pay.meter, self.seeds) if self.meters else "add it to `meters`"
                unknown = True
                yield FieldError(key, f"there is no meter {show(pay.meter)}; {mend}")
        if len(self.meters) > MAX_METERS:
            yield FieldError(("meters",), f"a bet may have up to {MAX_METERS}; remove some")
        if sum(meter.contribution for meter in self.meters) > 1:
            yield FieldError(("meters",), "the contributions add up to more than 100%; lower them")
        names = [plain_word(meter.name) for meter in self.meters]
        for place, meter in enumerate(self.meters):
            if names[place] in names[:place]:
                yield FieldError(("meters", place, "name"), "two have this name; rename one")
            elif not unknown and (where := self._unpaid_in(meter)):
                mend = f'add a pay such as "100% of {meter.name}", or remove the meter'
                yield FieldError(("meters", place), f"no line of {where} ever pays it; {mend}")

    def _unpaid_in(self, meter: Meter) -> str | None:
        """A table that would let the meter grow for ever."""
        for key, table in self._tables().items():
            never = table.shadowed()
            pays = (pay for place, (_, pay) in enumerate(table) if place not in never)
            if not any(isinstance(pay, Share) and pay.meter == meter.name for pay in pays):
                return f"option {key[1]}" if key[1:] else "the paytable"
        return None
