"""What a strategy may ask about a hand, in the words of its file and as a dealer would say it.

A condition is about two hole cards and the board so far. A V meets one if either of its hands
does, and before the point is set any two hole cards count. The core decides whether one holds.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Self

from house._core import solve as core
from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Card
from house.errors import MalformedError, show
from house.game.deal import Street
from house.game.lines import LINES, HandLine
from house.game.model import Game
from house.game.ranking import ACE
from house.game.words import a_hand
from house.ranges import ANY_TWO, Range
from house.text.toml import plain_word

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_CONDITIONS = 64

_COUNTS = ("zero", "one", "two", "three", "four", "five")


class Needs(Enum):
    """What must be on the table for a condition to mean anything."""

    NOTHING = auto()
    BOARD = auto()
    CARDS_TO_COME = auto()
    RIVER = auto()
    POINT = auto()
    SHOWN = auto()


@dataclass(frozen=True, eq=False)
class Form:
    """One way to ask. `text`, `has` and `lacks` may have a slot, such as {rank} or {hand}.

    `test` is the core's name for it, and `number` its argument if there is no slot.
    """

    text: str
    test: str
    needs: tuple[Needs, ...]
    meaning: str
    has: str
    lacks: str = ""
    number: int = 0

    @property
    def slot(self) -> str | None:
        return found[1] if (found := re.search("{(.*)}", self.text)) else None


_N, _B, _D = (Needs.NOTHING,), (Needs.BOARD,), (Needs.BOARD, Needs.CARDS_TO_COME)
_S, _SB = (Needs.SHOWN,), (Needs.SHOWN, Needs.BOARD)

# fmt: off
FORMS = (
    Form("pocket pair", "IN_RANGE", _N, "The hole cards are a pair", "a pocket pair"),
    Form("suited", "IN_RANGE", _N, "The hole cards are of one suit", "suited cards",
         "no suited cards"),
    Form("connected", "IN_RANGE", _N, "The hole cards are next to each other in rank",
         "connected cards", "no connected cards"),
    Form("one gap or less", "IN_RANGE", _N, "They are that, or have one rank between them",
         "cards with one gap or less", "no cards with one gap or less"),
    Form("{rank} or higher", "IN_RANGE", _N, "A hole card is that high", "{rank}"),
    Form("both {rank} or higher", "IN_RANGE", _N, "Both hole cards are that high",
         "two cards of {bare}", "no two cards of {bare}"),
    Form("point {rank} or higher", "POINT_RANK", (Needs.POINT,), "The point is that high",
         "{rank} as the point", "a point below {lowest}"),
    Form("hole {range}", "IN_RANGE", _N, "The hand's two cards are in the range", "{range}",
         "none of {range}"),
    Form("pairs board", "PAIRS_BOARD", _B, "A hole card has the rank of a board card",
         "a card that pairs the board"),
    Form("pairs board with {rank} or higher", "PAIRS_BOARD", _B, "And that card is that high",
         "{rank} that pairs the board"),
    Form("point pairs board", "POINT_PAIRS_BOARD", (Needs.BOARD, Needs.POINT),
         "The point has the rank of a board card", "a point that pairs the board",
         "a point that does not pair the board"),
    Form("hidden pair", "HIDDEN_PAIR", _B, "A pocket pair, or a hole card that pairs the board",
         "a pair of your own"),
    Form("hidden pair of {ranks} or better", "HIDDEN_PAIR", _B, "And that pair is that high",
         "a pair of your own of {ranks} or better"),
    Form("top pair", "TOP_PAIR", _B, "A hole card pairs the highest board card", "top pair",
         "no top pair"),
    Form("bottom pair or better", "PAIR_FROM_BOTTOM", _B,
         "A hidden pair that is not below the whole board", "bottom pair or a higher pair",
         "no bottom pair or higher pair", number=1),
    Form("overpair", "OVERPAIR", _B, "A pocket pair above every board card", "an overpair"),
    Form("overcard", "OVERCARDS", _B, "A hole card is above every board card", "an overcard",
         number=1),
    Form("two overcards", "OVERCARDS", _B, "Both are", "two overcards", "fewer than two overcards",
         number=2),
    Form("straight or flush", "STRAIGHT_OR_FLUSH", _B, "The cards make one", "a straight or flush"),
    Form("beats board", "IMPROVES", _B, "The cards make a better kind of hand than the board alone",
         "a better kind of hand than the board's"),
    Form("{hand} or better", "MADE", _B, "The cards make that hand, even if it is on the board",
         "{hand} or better", "less than {hand}"),
    Form("straight draw", "STRAIGHT_DRAW", _B, "They make no straight, but one more rank would",
         "a straight draw", number=1),
    Form("open-ended draw", "STRAIGHT_DRAW", _B, "Two or more ranks would", "an open-ended draw",
         number=2),
    Form("straight draw or straight", "STRAIGHT_OR_DRAW", _B, "Either of the two",
         "a straight or a draw to one", "no straight or draw to one", number=1),
    Form("open-ended draw or straight", "STRAIGHT_OR_DRAW", _B, "Either of the two",
         "a straight or an open-ended draw", "no straight or open-ended draw", number=2),
    Form("both cards in four to a straight", "TWO_CARD_STRAIGHT", _B,
         "Four ranks lie within one straight, and two of them are only in the hole cards",
         "four to a straight using both cards", "no four to a straight using both cards", number=4),
    Form("both cards in three to a straight", "TWO_CARD_STRAIGHT", _B, "Three ranks do",
         "three to a straight using both cards", "no three to a straight using both cards",
         number=3),
    Form("three to a straight", "THREE_TO_A_STRAIGHT", _B,
         "Three ranks, a hole card's among them, lie within one straight", "three to a straight",
         "fewer than three to a straight"),
    Form("flush draw", "FLUSH_DRAW", _D, "Exactly four of the cards are of one suit",
         "a flush draw"),
    Form("flush draw with {rank} or higher", "FLUSH_DRAW_WITH", _D,
         "And a hole card of that suit is that high", "a flush draw holding {rank}"),
    Form("three to a flush", "THREE_TO_A_FLUSH", _D,
         "The hole cards are suited, and exactly one board card has their suit", "three to a flush",
         "no three to a flush"),
    Form("draw", "ANY_DRAW", _D, "A flush draw or a straight draw", "a draw", number=1),
    Form("strong draw", "ANY_DRAW", _D, "A flush draw or an open-ended draw",
         "a flush draw or open-ended draw", number=2),
    Form("three to a straight flush", "TO_A_STRAIGHT_FLUSH", _D,
         "Three cards of a suit, a hole card among them, lie within one straight",
         "three to a straight flush", "no three to a straight flush", number=3),
    Form("four to a straight flush", "TO_A_STRAIGHT_FLUSH", _D, "Four do",
         "four to a straight flush", "no four to a straight flush", number=4),
    Form("paired board", "BOARD_COPIES", _B, "Two or more board cards share a rank",
         "a pair on the board", number=2),
    Form("trips on board", "BOARD_COPIES", _B, "Three or more do", "trips on the board",
         "no trips on the board", number=3),
    Form("one-suit board", "ONE_SUIT_BOARD", _B, "All board cards share a suit",
         "a board of one suit", "a board of mixed suits"),
    Form("{count} of a suit on board", "BOARD_SUITED", _B, "At least so many share a suit",
         "{count} of a suit on the board", "no {count} of a suit on the board"),
    Form("{count} to a straight on board", "BOARD_CONNECTED", _B,
         "At least so many of the board's ranks lie within one straight",
         "{count} to a straight on the board", "no {count} to a straight on the board"),
    Form("{rank} or higher on board", "BOARD_RANK", _B, "A board card is that high",
         "{rank} on the board"),
    Form("fewer than {outs} dealer outs", "OUTS_BELOW", (Needs.RIVER,),
         "On the river, fewer unseen cards than that would each give the dealer the better hand",
         "fewer than {outs} dealer outs", "{outs} or more dealer outs"),
    Form("dealer shows {rank} or higher", "SHOWN_RANK", _S, "The face-up card is that high",
         "the dealer showing {rank}", "the dealer showing less than {lowest}"),
    Form("dealer pairs hole card", "SHOWN_PAIRS_HOLE", _S,
         "The face-up card has a hole card's rank", "a card of the dealer's rank"),
    Form("card above dealer", "ABOVE_SHOWN", _S, "A hole card is above the face-up card",
         "a card above the dealer's", number=1),
    Form("two cards above dealer", "ABOVE_SHOWN", _S, "Both are", "two cards above the dealer's",
         "fewer than two cards above the dealer's", number=2),
    Form("dealer pairs board", "SHOWN_PAIRS_BOARD", _SB, "The face-up card has a board card's rank",
         "the dealer's card pairing the board", "the dealer's card not pairing the board"),
    Form("{count} of dealer suit on board", "SHOWN_SUITED", _SB,
         "At least so many board cards have the face-up card's suit",
         "{count} of the dealer's suit on the board",
         "no {count} of the dealer's suit on the board"),
)
# fmt: on

# What each slot may hold.
_VALUES: dict[str | None, Sequence[int]] = {
    None: [0],
    "rank": range(13),
    "ranks": range(13),
    "hand": [line for line in LINES if line.lowest_value > 1],
    "count": range(2, 6),
    "outs": range(1, 47),
    "range": [],
}


@dataclass(frozen=True)
class Condition:
    """One thing that a player can see at a glance, such as "flush draw" or "not paired board"."""

    form: Form
    value: int | Range = 0
    negated: bool = False

    @classmethod
    def parse(cls, typed: object) -> "Condition":
        """From its words, in any letter case."""
        if isinstance(typed, Condition):
            return typed
        if not isinstance(typed, str):
            raise MalformedError(f'{show(typed)} should be a condition, such as "flush draw"')
        found = re.fullmatch(r"\s*((?:not|no)[\s_-]+)?(hole\s+(?!card))?(.*)", typed, re.I | re.S)
        assert found
        negated, is_range, text = found.groups()
        if is_range:
            return cls(_RANGE, Range.parse(text), bool(negated))
        known = _spellings().get(_loose(text))
        if (
            known is None
            and (hand := HandLine.find(text))
            and hand.since == 1
            and hand.lowest_value > 1
        ):
            known = cls(_MADE, hand)
        if known is None:
            raise MalformedError(f"{show(typed)} is not a condition; {_nearest(text)}")
        return replace(known, negated=bool(negated))

    def __invert__(self) -> Self:
        return replace(self, negated=not self.negated)

    def __str__(self) -> str:
        text = self.form.text.format(**self._slots()).replace("ace or higher", "ace")
        return f"not {text}" if self.negated else text

    def __repr__(self) -> str:
        return f"Condition.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Condition.parse, (str(self),)

    @property
    def positive(self) -> Self:
        return replace(self, negated=False)

    def in_words(self) -> str:
        """To follow "with": "a flush draw", "no queen or higher"."""
        slots = self._slots()
        if "rank" in slots:
            name, higher = slots["rank"], "" if self.value == ACE else " or higher"
            lowest = f"{'an' if name[0] in 'ae' else 'a'} {name}"
            slots = {"rank": lowest + higher, "bare": name + higher, "lowest": lowest}
        has = self.form.has.format(**slots)
        if not self.negated:
            return has
        return self.form.lacks.format(**slots) or re.sub("^an? ", "no ", has)

    def unaskable(self, game: Game, street: Street) -> str | None:
        """Why it means nothing on a street of a game; None if it may be asked."""
        needs, point = self.form.needs, game.point_street
        if Needs.SHOWN in needs and not game.dealer.shows:
            return "needs a face-up card, which the game's dealer does not show"
        if Needs.POINT in needs and (point is None or point > street):
            return f"needs a point, and none is set {game.board.when(street)}"
        if Needs.BOARD in needs and street is Street.PREFLOP:
            return "needs the board; before the flop, ask about the hole cards"
        if Needs.RIVER in needs and street is not Street.RIVER:
            return "is counted only on the river"
        drawing = Needs.CARDS_TO_COME in needs or ("suit" in self.form.text and self.value == 2)
        return (
            "means nothing once all cards are out" if drawing and street is Street.RIVER else None
        )

    def for_core(self) -> "core.Condition":
        """Without its `not`, which the core keeps in a clause."""
        test = core.Test.__members__[self.form.test]
        if self.form.test == "IN_RANGE":
            return core.Condition(test, 0, sorted(self._range().pairs))
        value = self.value if self.form.slot else self.form.number
        assert isinstance(value, int)
        return core.Condition(
            test, value.lowest_value if isinstance(value, HandLine) else value, []
        )

    def _range(self) -> Range:
        if isinstance(rank := self.value, Range):
            return rank
        tests: dict[str, Callable[[Card, Card], bool]] = {
            "pocket pair": lambda high, low: high.rank == low.rank,
            "suited": lambda high, low: high.suit == low.suit,
            "connected": lambda high, low: high.rank - low.rank in (1, 12),
            "one gap or less": lambda high, low: high.rank - low.rank in (1, 2, 11, 12),
            "{rank} or higher": lambda high, low: high.rank >= rank,
            "both {rank} or higher": lambda high, low: low.rank >= rank,
        }
        return Range(frozenset(two for two in ANY_TWO.pairs if tests[self.form.text](*two)))

    def _slots(self) -> dict[str, str]:
        slot, value = self.form.slot, self.value
        if isinstance(value, HandLine):
            return {"hand": a_hand(value)}
        names = {"rank": RANK_NAMES, "ranks": RANK_PLURALS, "count": _COUNTS}.get(slot or "")
        return (
            {slot: names[value] if names and isinstance(value, int) else str(value)} if slot else {}
        )


_RANGE = next(form for form in FORMS if form.slot == "range")
_MADE = next(form for form in FORMS if form.slot == "hand")


def lanes_met(
    conditions: Sequence[Condition], cards: "ArrayLike", hole_cards: int, shown: bool
) -> "NDArray[np.uint8]":
    """Where conditions hold, for many hands at once: [condition, hand].

    A row of `cards` is the hole cards, any face-up card, and the board. Bit n of an answer stands
    for hole card n as the point, and bit 3 for no point.
    """
    import numpy as np  # slow to import, and a plain solve does without

    answers = []
    for start in range(0, len(conditions), MAX_CONDITIONS):
        some = conditions[start : start + MAX_CONDITIONS]
        facts = core.facts([c.for_core() for c in some], cards, hole_cards=hole_cards, shown=shown)
        by_byte = facts.astype("<u8").view(np.uint8).reshape(-1, 4, 8).T.copy()
        for n, condition in enumerate(some):
            lanes = by_byte[n // 8] >> n % 8 & 1
            answers.append(
                (lanes[0] | lanes[1] << 1 | lanes[2] << 2 | lanes[3] << 3) ^ 15 * condition.negated
            )
    return np.array(answers, np.uint8)


def conditions_met(
    conditions: Sequence[Condition],
    hole: Sequence[Card],
    board: Sequence[Card],
    shown: Sequence[Card],
) -> dict[Card | None, set[Condition]]:
    """Those that hold with each hole card as the point; and under None, with no point."""
    answers = lanes_met(conditions, [[*hole, *shown, *board]], len(hole), bool(shown))
    return {
        point: {
            one for one, answer in zip(conditions, answers, strict=True) if answer[0] >> lane & 1
        }
        for lane, point in [*enumerate(hole), (3, None)]
    }


def all_conditions() -> Iterator[Condition]:
    """Every condition but those on a range, the plainest first."""
    forms = sorted(FORMS, key=lambda form: form.slot is not None)
    return (Condition(form, value) for form in forms for value in _VALUES[form.slot])


def vocabulary() -> list[tuple[str, str]]:
    """An example of each form of condition, with its meaning."""
    values: dict[str | None, int | Range] = {
        None: 0,
        "rank": 10,
        "ranks": 6,
        "count": 3,
        "outs": 21,
    }
    values |= {"hand": HandLine.parse("two pair"), "range": Range.parse("33+, A2+")}
    return [(str(Condition(form, values[form.slot])), form.meaning) for form in FORMS]


def _loose(text: str) -> str:
    """One spelling for "Q+", "a queen or better" and "queen or higher"."""
    text = re.sub(r"\ba(?=\s*\+| or )", "ace", re.sub("['’]s?", "", text), flags=re.I)
    words = plain_word(text[:100].replace("+", " or higher")).split("_")
    return " ".join(_SAME.get(word, word) for word in words if word not in ("a", "an", "the"))


_SAME = {"better": "higher", "10": "ten", "less": "fewer"}
_SAME |= {letter.lower(): name for letter, name in zip(RANKS, RANK_NAMES, strict=True)}


@cache
def _spellings() -> dict[str, Condition]:
    known = {_loose(str(one)): one for one in all_conditions()}
    # Nothing is higher than an ace, but the words may be there.
    return {
        re.sub(r"\bace\b(?! high)", "ace or higher", t): one for t, one in known.items()
    } | known


def _nearest(text: str) -> str:
    if (
        len(parts := re.split(r"\s+and\s+|\s*[,&]\s*", text)) > 1
        and _loose(parts[0]) in _spellings()
    ):
        return f"write several as a list, as in {json.dumps(parts)}"
    with suppress(MalformedError):
        return f"did you mean 'hole {Range.parse(text)}'?"
    nearest = get_close_matches(_loose(text), _spellings(), n=1, cutoff=0)
    return f"did you mean '{_spellings()[nearest[0]]}'?"
