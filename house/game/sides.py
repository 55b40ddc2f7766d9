"""The player's and the dealer's cards, as a game file gives them."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from house.errors import IllegalError, MalformedError, show
from house.game.deal import HOLDEM, Board, HandRule
from house.game.keys import FLAG, FrozenMap, Key, KeyType, choice_of, count_of
from house.game.lines import HandLine
from house.game.ranking import FIVE_CARD, Ranking
from house.game.wagers import by_size
from house.ranges import Range
from house.text.toml import FieldError, Section, plain_word, read_word


class PointTime(StrEnum):
    PREFLOP = "preflop"
    FLOP = "flop"
    RIVER = "river"


class PlayerHand(StrEnum):
    ANY = "any"


class DealerHand(StrEnum):
    BEST_TWO = "best-two"
    FIRST_POINT = "first-point"
    HIGH_POINT = "high-point"
    TWO_CARDS = "two-cards"
    ANY = "any"

    @property
    def rule(self) -> HandRule:
        """Which of the dealer's cards may play."""
        if self is DealerHand.ANY:
            return HandRule.ANY
        if self is DealerHand.TWO_CARDS:
            return HandRule.BOTH
        return HandRule.BEST_TWO if self is DealerHand.BEST_TWO else HandRule.V


def _point_time(typed: object) -> PointTime:
    return PointTime.PREFLOP if plain_word(str(typed)) == "deal" else read_word(PointTime, typed)


def _qualifier(value: object) -> HandLine | None:
    if value is None or plain_word(str(value)) == "always":
        return None
    try:
        line = HandLine.parse(value)
    except MalformedError as error:
        raise MalformedError(f"{error} (or 'always', for no qualifier)") from None
    return line or None


def _calling_range(typed: object) -> Range:
    if not (hands := Range.parse(typed)).by_rank:
        raise IllegalError("the dealer calls on ranks alone; write AK or 77+, with no s, o or suit")
    return hands


def _calls(typed: object) -> Range | FrozenMap[Fraction, Range]:
    if not isinstance(typed, Mapping):
        return _calling_range(typed)
    if not typed:
        raise MalformedError("this table has no ranges; give one for each size of raise")
    return by_size(typed, _calling_range, '{ 5 = "22+, A2+" }')


def _shown(typed: object) -> int:
    if (count := {"0": 0, "false": 0, "1": 1, "true": 1}.get(plain_word(str(typed)))) is None:
        raise IllegalError(f"{show(typed)} is not allowed; the dealer shows 0 cards or 1")
    return count


class PlayerRules(Section):
    """The player's cards."""

    cards: Annotated[
        int,
        Key(
            KeyType("choice", count_of(2, 5, "a player holds 2 to 5 cards")),
            "Player's cards",
            "How many hole cards the player holds.",
            {
                2: "Both play, as in hold'em.",
                3: 'They are set in a V, unless `hand` is `"any"`.',
                4: "Any of them play.",
                5: "Any of them play.",
            },
            {2: "Two cards", 3: "Three cards", 4: "Four cards", 5: "Five cards"},
        ),
    ]
    hand: Annotated[
        PlayerHand | None,
        Key(
            choice_of(PlayerHand),
            "Player's hand",
            "Which of them play. Left out, two cards both play and three are set in a V.",
            {PlayerHand.ANY: "The hand is the best from all of them and the board."},
            {PlayerHand.ANY: "Best of all the cards"},
            since=3,
        ),
    ] = None
    sets_point: Annotated[
        PointTime | None,
        Key(
            KeyType("choice", _point_time),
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
    wins_ties: Annotated[
        bool,
        Key(
            FLAG,
            "Player wins ties",
            "`true` if a tie at the showdown is a win.",
            {True: "A tie wins."},
            since=3,
        ),
    ] = False

    @property
    def rule(self) -> HandRule:
        """Which of the player's cards may play."""
        if self.cards == 2:
            return HandRule.BOTH
        return HandRule.ANY if self.hand else HandRule.V

    @model_validator(mode="after")
    def _point_needs_a_v(self) -> Self:
        if self.cards > 3:
            vars(self)["hand"] = PlayerHand.ANY
        if self.rule is HandRule.V:
            vars(self)["sets_point"] = self.sets_point or PointTime.FLOP
        elif self.sets_point and self.hand:
            raise FieldError(("sets_point",), "where any cards play there is no point; remove it")
        elif self.sets_point:
            raise FieldError(("sets_point",), "two cards have no point; remove it, or deal 3 cards")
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
                DealerHand.BEST_TWO: "The dealer makes the best hand from the board and at most "
                "two of three cards.",
                DealerHand.FIRST_POINT: "The dealer plays a V whose point is the first card dealt.",
                DealerHand.HIGH_POINT: "The dealer plays a V whose point is the highest card (the "
                "first dealt among equals).",
                DealerHand.TWO_CARDS: "The dealer makes the best hand from two cards and the "
                "board.",
                DealerHand.ANY: "The dealer plays the best hand from all the dealer's cards.",
            },
            {
                DealerHand.BEST_TWO: "Best two of three",
                DealerHand.FIRST_POINT: "V, first card the point",
                DealerHand.HIGH_POINT: "V, highest card the point",
                DealerHand.ANY: "Best of all the cards",
            },
            later={DealerHand.ANY: 3},
        ),
    ]
    cards: Annotated[
        int,
        Key(
            KeyType("choice", count_of(2, 6, "a dealer holds 2 to 6 cards")),
            "Dealer's cards",
            'How many cards the dealer holds, where `hand` is `"any"`.',
            dict.fromkeys(range(2, 7), ""),
            {2: "Two cards", 3: "Three cards", 4: "Four cards", 5: "Five cards", 6: "Six cards"},
            since=3,
            implied=lambda dealer: dealer.hand is not DealerHand.ANY,
        ),
    ] = 0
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
    def _fits_together(self) -> Self:
        if self.hand is not DealerHand.ANY:
            held = 2 if self.hand is DealerHand.TWO_CARDS else 3
            if self.cards not in (0, held):
                mend = 'remove it, or set hand to "any"'
                raise FieldError(("cards",), f"'{self.hand}' is played with {held} cards; {mend}")
            vars(self)["cards"] = held
        elif not self.cards:
            raise FieldError(("cards",), "say how many cards the dealer holds, from 2 to 6")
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

    @property
    def rule(self) -> HandRule:
        """Which of the dealer's cards may play."""
        return HandRule.BOTH if self.cards == 2 else self.hand.rule

    def __bool__(self) -> bool:
        return self.cards > 0


NO_DEALER = Dealer.model_construct(hand=DealerHand.ANY)
"""The dealer of a game that has none. It is false, holds no cards and always qualifies."""


class Deal(NamedTuple):
    """A game's cards, apart from its money."""

    board: Board
    ranking: Ranking
    player: PlayerRules
    dealer: Dealer

    @property
    def is_holdem(self) -> bool:
        """Whether at most two cards of each side play, with a dealer, on hold'em's board."""
        rules = self.player.rule, self.dealer.rule
        return (self.board, self.ranking) == (HOLDEM, FIVE_CARD) and HandRule.ANY not in rules
