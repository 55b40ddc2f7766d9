"""Each way that a strategy may ask about a hand, and what must be on the table to ask it."""

import re
from dataclasses import dataclass
from enum import Flag, auto


class Needs(Flag):
    """What must be on the table for a condition to mean anything."""

    NOTHING = 0
    BOARD = auto()
    CARDS_TO_COME = auto()
    DRAW = auto()
    """Enough cards so far that one more could make a hand."""
    WHOLE_HAND = auto()
    LAST_STREET = auto()
    TWO_CARDS = auto()
    """That only two hole cards play."""
    POINT = auto()
    DEALER = auto()
    SHOWN = auto()


@dataclass(frozen=True, eq=False)
class Form:
    """One way to ask. `text`, `has` and `lacks` may have a slot, such as {rank} or {hand}."""

    text: str
    test: str
    """The core's name for it."""
    needs: Needs
    meaning: str
    has: str
    lacks: str = ""
    number: int | None = None
    """The test's argument. Without one, the slot's value is."""
    gaps: int = 0
    part: int = 0
    """How many cards it counts towards a hand, which must be fewer than make one."""
    since: int = 1
    """The first strategy format that has it."""

    @property
    def slot(self) -> str | None:
        return found[1] if (found := re.search("{(.*)}", self.text)) else None


_N, _B, _S, _TWO = Needs.NOTHING, Needs.BOARD, Needs.SHOWN, Needs.TWO_CARDS
_C, _W, _SB = Needs.CARDS_TO_COME, Needs.DRAW, Needs.SHOWN | Needs.BOARD
_D = _C | _W


def _partway(text: str, test: str, meaning: str, cards: int, gaps: int = 0) -> Form:
    return Form(text, test, _C, meaning, text, f"no {text}", cards, gaps, part=cards, since=2)


def _high_cards(count: int, cards: str, meaning: str) -> Form:
    text = f"{cards} {{rank}} or higher"
    has, lacks = f"{cards} of {{bare}}", f"fewer than {cards} of {{bare}}"
    if count == 1:
        has, lacks = "any {bare}", "no card of {bare}"
    return Form(text, "HIGH_CARDS", _N, meaning, has, lacks, count, since=2)


# fmt: off
FORMS = (
    Form("pocket pair", "IN_RANGE", _N, "Two hole cards are a pair", "a pocket pair"),
    Form("suited", "IN_RANGE", _N, "The hole cards are of one suit", "suited cards",
         "no suited cards"),
    Form("connected", "IN_RANGE", _N, "The hole cards are next to each other in rank",
         "connected cards", "no connected cards"),
    Form("one gap or less", "IN_RANGE", _N,
         "They are that, but for one gap. Of two cards, so are a king and a two",
         "cards with one gap or less", "no cards with one gap or less"),
    Form("{rank} or higher", "IN_RANGE", _N, "A hole card is that high", "{rank}"),
    Form("both {rank} or higher", "IN_RANGE", _TWO, "Both hole cards are that high",
         "two cards of {bare}", "no two cards of {bare}"),
    Form("point {rank} or higher", "POINT_RANK", Needs.POINT, "The point is that high",
         "{rank} as the point", "a point below {lowest}"),
    Form("hole {range}", "IN_RANGE", _N, "Two hole cards are in the range", "{range}",
         "none of {range}"),
    Form("pairs board", "PAIRS_BOARD", _B, "A hole card has the rank of a board card",
         "a card that pairs the board"),
    Form("pairs board with {rank} or higher", "PAIRS_BOARD", _B, "And that card is that high",
         "{rank} that pairs the board"),
    Form("point pairs board", "POINT_PAIRS_BOARD", _B | Needs.POINT,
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
    Form("underpair", "UNDERPAIR", _B, "A pocket pair below every board card", "an underpair",
         since=2),
    Form("overcard", "OVERCARDS", _B, "A hole card is above every board card", "an overcard",
         number=1),
    Form("two overcards", "OVERCARDS", _B, "Two are", "two overcards", "fewer than two overcards",
         number=2),
    Form("straight or flush", "STRAIGHT_OR_FLUSH", Needs.WHOLE_HAND, "The cards make one",
         "a straight or flush"),
    Form("beats board", "IMPROVES", _B, "The cards make a better kind of hand than the board alone",
         "a better kind of hand than the board's"),
    Form("{hand} or better", "MADE", _N, "The cards make that hand, even if it is on the board",
         "{hand} or better", "less than {hand}"),
    Form("best hand", "BEST_HAND", Needs.POINT | Needs.LAST_STREET | Needs.WHOLE_HAND,
         "No other point makes a better hand", "your best hand", "less than your best hand",
         since=2),
    _high_cards(1, "one card", "One of the cards, the board's included, is that high"),
    _high_cards(2, "two cards", "At least two are"),
    _high_cards(3, "three cards", "At least three are"),
    _high_cards(4, "four cards", "At least four are"),
    _high_cards(5, "five cards", "At least five are"),
    Form("{points} or more", "POINTS", _N,
         "The cards count that much, at 2 for a jack to an ace and 1 for a six to a ten",
         "{points} or more", "fewer than {points}", since=2),
    Form("straight draw", "STRAIGHT_DRAW", _W, "They make no straight, but one more rank would",
         "a straight draw", number=1),
    Form("open-ended draw", "STRAIGHT_DRAW", _W,
         "Two or more ranks would. Also `outside straight draw`", "an open-ended draw", number=2),
    Form("gutshot", "GUTSHOT", _W, "Exactly one rank would. Also `inside straight draw`",
         "an inside straight draw", since=2),
    Form("straight draw or straight", "STRAIGHT_OR_DRAW", _W, "Either of the two",
         "a straight or a draw to one", "no straight or draw to one", number=1),
    Form("open-ended draw or straight", "STRAIGHT_OR_DRAW", _W, "Either of the two",
         "a straight or an open-ended draw", "no straight or open-ended draw", number=2),
    Form("both cards in four to a straight", "TWO_CARD_STRAIGHT", _B | _TWO,
         "Four ranks lie within one straight, and two of them are only in the hole cards",
         "four to a straight using both cards", "no four to a straight using both cards", number=4,
         part=4),
    Form("both cards in three to a straight", "TWO_CARD_STRAIGHT", _B | _TWO, "Three ranks do",
         "three to a straight using both cards", "no three to a straight using both cards",
         number=3, part=3),
    Form("three to a straight", "THREE_TO_A_STRAIGHT", _N,
         "Three ranks, a hole card's among them, lie within one straight", "three to a straight",
         "fewer than three to a straight", part=3),
    _partway("three to a straight with one gap or less", "RUN", "Within four in a row", 3, gaps=1),
    _partway("three to a straight with no gaps", "RUN", "They are in a row", 3),
    _partway("four to a straight", "RUN", "Four ranks lie within one straight", 4, gaps=1),
    Form("flush draw", "FLUSH_DRAW", _D, "A suit lacks exactly one card of a flush",
         "a flush draw"),
    Form("flush draw with {rank} or higher", "FLUSH_DRAW_WITH", _D,
         "And a hole card of that suit is that high", "a flush draw holding {rank}"),
    Form("three to a flush", "THREE_TO_A_FLUSH", _C,
         "Exactly three cards are of one suit, and at least two of them are hole cards",
         "three to a flush", "no three to a flush", part=3),
    _partway("four to a flush", "FLUSH_DRAW", "Exactly four cards are of one suit", 4),
    Form("draw", "ANY_DRAW", _D, "A flush draw or a straight draw", "a draw", number=1),
    Form("strong draw", "ANY_DRAW", _D, "A flush draw or an open-ended draw",
         "a flush draw or open-ended draw", number=2),
    Form("three to a straight flush", "TO_A_STRAIGHT_FLUSH", _C,
         "Three cards of a suit, a hole card among them, lie within one straight",
         "three to a straight flush", "no three to a straight flush", number=3, part=3),
    _partway("three to a straight flush with one gap or less", "SUITED_RUN",
             "Within four in a row", 3, gaps=1),
    _partway("three to a straight flush with no gaps", "SUITED_RUN", "They are in a row", 3),
    Form("four to a straight flush", "TO_A_STRAIGHT_FLUSH", _C,
         "Four cards of a suit lie within one straight",
         "four to a straight flush", "no four to a straight flush", number=4, part=4),
    _partway("four to a straight flush with no gaps", "SUITED_RUN", "They are in a row", 4),
    _partway("three to a royal flush", "TO_A_ROYAL",
             "Three cards of one, a hole card among them", 3),
    _partway("four to a royal flush", "TO_A_ROYAL", "Four cards of one", 4),
    Form("paired board", "BOARD_COPIES", _B, "Two or more board cards share a rank",
         "a pair on the board", number=2),
    Form("trips on board", "BOARD_COPIES", _B, "Three or more do", "trips on the board",
         "no trips on the board", number=3),
    Form("one-suit board", "ONE_SUIT_BOARD", _B, "All board cards share a suit",
         "a board of one suit", "a board not all one suit"),
    Form("{count} of a suit on board", "BOARD_SUITED", _B, "At least so many share a suit",
         "{count} of a suit on the board", "no {count} of a suit on the board"),
    Form("{count} to a straight on board", "BOARD_CONNECTED", _B,
         "At least so many of the board's ranks lie within one straight",
         "{count} to a straight on the board", "no {count} to a straight on the board"),
    Form("{rank} or higher on board", "BOARD_RANK", _B, "A board card is that high",
         "{rank} on the board"),
    Form("fewer than {outs} dealer outs", "OUTS_BELOW", Needs.DEALER | Needs.LAST_STREET,
         "Fewer unseen cards than that would each give the dealer the better hand",
         "fewer than {outs} dealer outs", "{outs} or more dealer outs"),
    Form("dealer shows {rank} or higher", "SHOWN_RANK", _S, "The face-up card is that high",
         "the dealer showing {rank}", "the dealer showing less than {lowest}"),
    Form("dealer pairs hole card", "SHOWN_PAIRS_HOLE", _S,
         "The face-up card has a hole card's rank. Also `matches dealer`",
         "a card of the dealer's rank"),
    Form("card above dealer", "ABOVE_SHOWN", _S, "A hole card is above the face-up card",
         "a card above the dealer's", number=1),
    Form("two cards above dealer", "ABOVE_SHOWN", _S, "Two are", "two cards above the dealer's",
         "fewer than two cards above the dealer's", number=2),
    Form("{many} cards above dealer", "ABOVE_SHOWN", _S, "At least so many are",
         "{many} cards above the dealer's", "fewer than {many} cards above the dealer's", since=2),
    Form("pair above dealer", "PAIR_FROM_SHOWN", _S, "A hidden pair is above the face-up card",
         "a pair above the dealer's card", number=1, since=2),
    Form("pair as high as dealer", "PAIR_FROM_SHOWN", _S, "It is that, or of the same rank",
         "a pair at least as high as the dealer's card", "no pair as high as the dealer's card",
         number=0, since=2),
    Form("dealer pairs board", "SHOWN_PAIRS_BOARD", _SB, "The face-up card has a board card's rank",
         "the dealer's card pairing the board", "the dealer's card not pairing the board"),
    Form("{count} of dealer suit on board", "SHOWN_SUITED", _SB,
         "At least so many board cards have the face-up card's suit",
         "{count} of the dealer's suit on the board",
         "no {count} of the dealer's suit on the board"),
)
# fmt: on
