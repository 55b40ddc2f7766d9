"""What a strategy may ask about a hand, in the words of its file and as a dealer would say it.

A condition is about the hole cards that play together and the board so far. A V meets one if
either of its hands does, and before the point is set any two hole cards count. The core decides
whether one holds.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Self

from house._core import card as card_core
from house._core import solve as core
from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Card, Category
from house.errors import MalformedError, show
from house.game.deal import HandRule, Street
from house.game.lines import ANY_HAND, LINES, HandLine
from house.game.model import Game
from house.game.ranking import ACE, FIVE_CARD, Hand, Ranking
from house.game.strategy.forms import FORMS, Form, Needs
from house.game.words import a_hand, hand_name
from house.ranges import ANY_TWO, Range
from house.text.toml import plain_word

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_CONDITIONS = 64

_COUNTS = ("zero", "one", "two", "three", "four", "five")

# What each slot may hold. A hand may also be any that has a name.
_VALUES: dict[str | None, Sequence[int]] = {
    None: [0],
    "rank": range(13),
    "ranks": range(13),
    "hand": [line for line in LINES if line.lowest_value > 1],
    "count": range(2, 6),
    "many": range(3, 6),
    "points": range(1, 15),
    "outs": range(1, 47),
    "range": [],
}
_WORDS = {"rank": RANK_NAMES, "ranks": RANK_PLURALS, "count": _COUNTS, "many": _COUNTS}

# The forms that are a range when two hole cards play, and the core's tests when more do.
_OF_MANY_CARDS = {
    "suited": ("HOLE_SUITED", 0),
    "connected": ("HOLE_CONNECTED", 0),
    "one gap or less": ("HOLE_CONNECTED", 1),
}

# What fewer cards than a hand can make, in the order of every ranking.
_KINDS_OF_FEW_CARDS = (
    Category.HIGH_CARD,
    Category.PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FOUR_OF_A_KIND,
)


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
        if known is None and (hand := _named_hand(text)):
            known = cls.of_hand(hand)
        if known is None:
            raise MalformedError(f"{show(typed)} is not a condition; {_nearest(text)}")
        return replace(known, negated=bool(negated))

    @classmethod
    def of_hand(cls, hand: HandLine) -> Self:
        """That the cards so far make this hand or better."""
        return cls(_MADE, hand)

    def __invert__(self) -> Self:
        return replace(self, negated=not self.negated)

    def __str__(self) -> str:
        text = self.form.text.format(**self._slots())
        if self.form.since == 1:
            text = text.replace("ace or higher", "ace")
        return f"not {text}" if self.negated else text

    def __repr__(self) -> str:
        return f"Condition.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Condition.parse, (str(self),)

    @property
    def positive(self) -> Self:
        return replace(self, negated=False)

    def since(self, street: Street) -> int:
        """The first strategy format that can ask it on a street."""
        hand = self.value
        if not isinstance(hand, HandLine):
            return self.form.since
        return 1 if street is not Street.PREFLOP and hand in _VALUES["hand"] else 2

    def in_words(self, ranking: Ranking = FIVE_CARD) -> str:
        """To follow "with": "a flush draw", "no queen or higher"."""
        slots = self._slots()
        if "rank" in slots:
            name, higher = slots["rank"], "" if self.value == ACE else " or higher"
            lowest = f"{'an' if name[0] in 'ae' else 'a'} {name}"
            slots = {"rank": lowest + higher, "bare": name + higher, "lowest": lowest}
        words = self.form.has.format(**slots)
        if self.negated:
            words = self.form.lacks.format(**slots) or re.sub("^an? ", "no ", words)
        return hand_name(words, ranking)

    def unaskable(self, game: Game, street: Street) -> str | None:
        """Why it means nothing on a street of a game; None if it may be asked."""
        return self._lacks_in_game(game, street) or self._lacks_cards(game, street)

    def _lacks_in_game(self, game: Game, street: Street) -> str | None:
        needs, point, playing = self.form.needs, game.point_street, cards_playing(game)
        if Needs.DEALER in needs and not game.dealer:
            return "needs a dealer, and the game has none"
        if Needs.SHOWN in needs and not game.dealer.shows:
            if not game.dealer:
                return "needs a dealer's face-up card, and the game has no dealer"
            return "needs a face-up card, which the game's dealer does not show"
        if Needs.POINT in needs and (point is None or point > street):
            return f"needs a point, and none is set {game.board.when(street)}"
        if needs & (Needs.BOARD | Needs.DEALER) and not game.board.size:
            return "needs a board, and the game has none"
        if Needs.TWO_CARDS in needs and playing > 2:
            return f"is about two cards, and the player has {_COUNTS[playing]} in this game"
        if self.form.slot == "many" and self._number() > playing:
            return f"needs more cards than the player's {_COUNTS[playing]}"
        if self.form.part >= game.ranking.cards:
            return f"is no draw where {_COUNTS[game.ranking.cards]} cards make a hand"
        if isinstance(self.value, HandLine) and not game.ranking.has(self.value):
            return f"names a hand that the {game.ranking} ranking lacks"
        return None

    def _lacks_cards(self, game: Game, street: Street) -> str | None:
        form, size, face_up = self.form, game.ranking.cards, game.board.size_on(street)
        so_far, is_last = cards_playing(game) + face_up, face_up == game.board.size
        when, is_holdem = game.board.when(street), game.deal.is_holdem
        if Needs.LAST_STREET in form.needs and not is_last:
            return f"is counted only {game.board.when(game.board.streets[-1])}"
        least = self._number() if form.test == "HIGH_CARDS" else form.part
        if form.needs & (Needs.DRAW | Needs.WHOLE_HAND):
            least = size - 1 if Needs.DRAW in form.needs else size
        if not face_up and (Needs.BOARD in form.needs or (is_holdem and so_far < least)):
            return f"needs the board; {when}, ask about the player's own cards"
        if so_far < least:
            return f"needs {_COUNTS[least]} cards, and only {_COUNTS[so_far]} play {when}"
        if Needs.DEALER in form.needs and face_up + 1 < size:
            return "needs a board on which one card makes the dealer a hand"
        two_suited = form.test in ("BOARD_SUITED", "SHOWN_SUITED") and self.value == 2
        # Hold'em's files have always been allowed the rest, though they tell a player nothing.
        drawing = Needs.CARDS_TO_COME in form.needs or (self.is_draw and not is_holdem)
        if is_last and (drawing or two_suited):
            return "means nothing once all cards are out"
        if not is_holdem and face_up < (on_board := self._board_cards()):
            return f"needs {_COUNTS[on_board]} board cards, and there are fewer {when}"
        return None

    @property
    def is_draw(self) -> bool:
        """Whether it is about what later cards could make."""
        return Needs.DRAW in self.form.needs or self.form.part > 0

    def _board_cards(self) -> int:
        if self.form.test == "BOARD_COPIES" or self.form.slot == "count":
            return self._number()
        return 2 if self.form.test == "ONE_SUIT_BOARD" else 0

    def for_core(self, game: Game) -> "core.Condition":
        """Without its `not`, which the core keeps in a clause."""
        return _for_core(self.positive, game.ranking, cards_playing(game))

    def _translate(self, ranking: Ranking, playing: int) -> "core.Condition":
        form, tests = self.form, core.Test.__members__
        if form.text in _OF_MANY_CARDS and playing > 2:
            test, gaps = _OF_MANY_CARDS[form.text]
            return core.Condition(tests[test], gaps)
        if form.test == "IN_RANGE":
            return core.Condition(tests[form.test], 0, sorted(self._range().pairs))
        number, second = self._number(), form.gaps
        if isinstance(self.value, HandLine):
            number = ranking.lowest_value(self.value)
            second = _least_part_hand(ranking, self.value)
        elif form.test == "HIGH_CARDS":
            assert isinstance(self.value, int)
            second = self.value
        return core.Condition(tests[form.test], number, (), second)

    def _number(self) -> int:
        if self.form.number is not None:
            return self.form.number
        return self.value if isinstance(self.value, int) else 0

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
        if slot is None:
            return {}
        if isinstance(value, HandLine):
            return {slot: a_hand(value)}
        if slot == "points":
            return {slot: "1 point" if value == 1 else f"{value} points"}
        if slot in _WORDS and isinstance(value, int):
            return {slot: _WORDS[slot][value]}
        return {slot: str(value)}


_for_core = lru_cache(maxsize=1024)(Condition._translate)  # a range is slow to list
_RANGE = next(form for form in FORMS if form.slot == "range")
_MADE = next(form for form in FORMS if form.slot == "hand")
BEST_HAND = Condition(next(form for form in FORMS if form.test == "BEST_HAND"))


def cards_playing(game: Game) -> int:
    """How many of the player's own cards play together."""
    return game.player.rule.playing(game.player.cards)


def _least_part_hand(ranking: Ranking, line: HandLine) -> int:
    """What too few cards for a hand must come to, as the core's `part_hand` numbers them."""
    strength = ranking.strength(Hand(line.category, ()))
    kinds = [kind for kind in _KINDS_OF_FEW_CARDS if kind in ranking.kinds]
    reaching = [kind for kind in kinds if ranking.strength(Hand(kind, ())) >= strength]
    number = _KINDS_OF_FEW_CARDS.index(reaching[0]) if reaching else len(_KINDS_OF_FEW_CARDS)
    ranks = line.ranks if line.category in kinds else ()
    for rank in (*ranks, 0, 0, 0, 0, 0)[:5]:
        number = number * len(RANKS) + rank
    return number


def lanes_met(
    game: Game, conditions: Sequence[Condition], cards: "ArrayLike", shown: bool
) -> "NDArray[np.uint8]":
    """Where conditions hold, for many hands at once: [condition, hand].

    A row of `cards` is the hole cards, any face-up card, and the board. Bit n of an answer stands
    for hole card n as the point, and bit 3 for no point. Without a V, all four are alike.
    """
    import numpy as np  # slow to import, and a plain solve does without

    answers = []
    for start in range(0, len(conditions), MAX_CONDITIONS):
        some = conditions[start : start + MAX_CONDITIONS]
        facts = card_core.facts(
            [one.for_core(game) for one in some],
            cards,
            hole_cards=game.player.cards,
            shown=shown,
            hand_size=game.ranking.cards,
            all_play=game.player.rule is HandRule.ANY,
        )
        by_byte = facts.astype("<u8").view(np.uint8).reshape(-1, 4, 8).T.copy()
        for n, condition in enumerate(some):
            lanes = by_byte[n // 8] >> n % 8 & 1
            met = lanes[0] | lanes[1] << 1 | lanes[2] << 2 | lanes[3] << 3
            answers.append(met ^ 15 if condition.negated else met)
    return np.array(answers, np.uint8)


def conditions_met(
    game: Game,
    conditions: Sequence[Condition],
    hole: Sequence[Card],
    board: Sequence[Card],
    shown: Sequence[Card],
) -> dict[Card | None, set[Condition]]:
    """Those that hold with each card of a V as the point; and under None, with no point."""
    answers = lanes_met(game, conditions, [[*hole, *shown[:1], *board]], bool(shown))
    points = hole if game.player.rule is HandRule.V else ()
    return {
        point: {
            one for one, answer in zip(conditions, answers, strict=True) if answer[0] >> lane & 1
        }
        for lane, point in [*enumerate(points), (3, None)]
    }


def all_conditions() -> Iterator[Condition]:
    """Every condition but those on a range or on an unusual hand, the plainest first."""
    forms = sorted(FORMS, key=lambda form: form.slot is not None)
    return (Condition(form, value) for form in forms for value in _VALUES[form.slot])


def vocabulary(game: Game | None = None) -> list[tuple[str, str]]:
    """An example of each form of condition, with its meaning; or of those that a game allows."""
    values: dict[str | None, int | Range] = {
        None: 0,
        "rank": 10,
        "ranks": 6,
        "hand": HandLine.parse("pair of sixes"),
        "count": 3,
        "many": 3,
        "points": 4,
        "outs": 21,
        "range": Range.parse("33+, A2+"),
    }
    examples = [Condition(form, values[form.slot]) for form in FORMS]
    return [
        (str(one), one.form.meaning)
        for one in examples
        if game is None or not all(one.unaskable(game, s) for s in game.decision_streets)
    ]


def _named_hand(text: str) -> HandLine | None:
    """Players leave out the "high" of "Q-6-4 high or better"."""
    ranks = re.fullmatch(r"\s*(\w+(?:-\w+)+)\s*(?:\+|or better|or higher)\s*", text[:100], re.I)
    hand = HandLine.find(text)
    if hand is None and ranks:
        hand = HandLine.find(f"{ranks[1]} high")
    return None if hand == ANY_HAND else hand


def _loose(text: str) -> str:
    """One spelling for "Q+", "a queen or better" and "queen or higher"."""
    text = re.sub(r"\ba(?=\s*\+| or )", "ace", re.sub("['’]s?", "", text), flags=re.I)
    text = re.sub(r"^\s*at least (.* points?)", r"\1 or more", text[:100], flags=re.I)
    words = plain_word(text.replace("+", " or higher")).split("_")
    return " ".join(_SAME.get(word, word) for word in words if word not in ("a", "an", "the"))


_SAME = {"better": "higher", "10": "ten", "less": "fewer"}
_SAME |= {letter.lower(): name for letter, name in zip(RANKS, RANK_NAMES, strict=True)}

_OTHER_NAMES = {
    "open-ended draw": ("outside straight draw", "outside draw", "open-ended straight draw"),
    "gutshot": ("inside straight draw", "inside draw", "gutshot draw", "gutshot straight draw"),
    "underpair": ("under pair",),
    "dealer pairs hole card": ("matches dealer",),
}


@cache
def _spellings() -> dict[str, Condition]:
    known = {_loose(str(one)): one for one in all_conditions()}
    for name, others in _OTHER_NAMES.items():
        known |= dict.fromkeys(map(_loose, others), known[_loose(name)])
    # Nothing is higher than an ace, but the words may be there.
    return {
        re.sub(r"\bace\b(?! high| or)", "ace or higher", t): one for t, one in known.items()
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
