"""What a row's label names: a hand, a span of hands or some hole cards. Every word must count."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from house.cards import RANKS, Category
from house.design.sheets.hole_cards import IN_THE_HOLE, read_cards
from house.game.lines import LINES, HandLine
from house.ranges import Range

MAX_LABEL = 120

_PAIRS = [line for line in LINES if line.category is Category.PAIR]
_BULLET = r"^(?:[-•·▪]|\d\d?[.)]|\(\w{1,4}\)|[a-z][.)]|[ivx]+[.)])\s+"
_FOOTNOTE = r"[*†‡¹²³⁴]|\[\d\]|\(\d\)$"
_REST = re.compile(
    r"(?:all |any )?(?:other|remaining|losing|non-?winning)(?: winning)?"
    r"(?: (?:hand|win|outcome|result|combination)s?)?|(?:all )?others|(?:anything|everything|all)"
    r" (?:else|less|lower)|(?:all )?the rest|nothing|otherwise|else|no win|loss|los[et]r?s?"
)
_OR_LOWER = re.compile(r"(.+?),? (?:or|and) (?:less|lower|worse|below|under)|up to (.+)")
_BELOW = re.compile(
    r"(?:(?:any|all)\w* (?:hands? )?)?(?:(?:less|lower|worse) than|below|under) (.+)"
)
_OR_BETTER = re.compile(r"(.+?),? ?(?:(?:or|and) (?:better|higher|above|up)|\+)|at least (.+)")
_THROUGH = r" (?:up to|down to|to|through|thru) | ?- ?"
_HAND_WORDS = (
    *("royal", "flush", "straight", "quads", "trips", "pair", "pairs", "boat", "pocket"),
    *("suited", "unsuited", "offsuit", "ace", "aces", "king", "queen", "jack"),
)
_HAND_MARKS = re.compile(r"(?i:\bfu\w*\W*ho|of\W*a\W*kind)|\b[AKQJ][-/]?[AKQJT]s?\b")


@dataclass(frozen=True)
class Claim:
    """The hands that a row speaks of, weakest first, and the cards that it asks for.

    A row that is not `closed` also takes each better hand that no other row names.
    """

    hands: tuple[HandLine, ...] = ()
    closed: bool = False
    rest: bool = False
    """Whether it is the row for all that is left at the bottom."""
    hole: Range | None = None
    dealer: Range | None = None

    def as_cards(self) -> "Claim":
        """Pairs as a range of hole cards. Any other claim is as it was."""
        if self.hole or not self.hands or not set(self.hands) <= set(_PAIRS):
            return self
        low, high = (RANKS[_PAIRS.index(self.hands[end])] * 2 for end in (0, -1))
        return Claim(hole=Range.parse(f"{low}-{high if self.closed else 'AA'}"))


@cache
def ranked(hole: bool) -> list[HandLine]:
    """Every line, weakest first."""
    return sorted(LINES, key=lambda line: line.hole_strength if hole else line)


def mentions_hand(text: str, besides: str = "") -> bool:
    """Whether some word of it belongs to a hand's name, or is a slip for one that does.

    `besides` is the name of a bet, such as Trips, which is no hand where it is used as a name.
    """
    as_name = r"(?= (side|bet|wager|bonus|odds|pay(?!s? \d)))"
    text = re.sub(re.escape(besides) + as_name, "", text[:400], flags=re.I)
    words = re.findall(r"[a-z]+", text.casefold())
    return bool(_HAND_MARKS.search(text)) or any(map(_is_hand_word, words))


@lru_cache(maxsize=4096)
def _is_hand_word(word: str) -> bool:
    return bool(difflib.get_close_matches(word, _HAND_WORDS, 1, 0.85))


@lru_cache(maxsize=16_384)
def read_claim(label: str, hole: bool = False) -> Claim | None:
    """None if it is not understood whole. `hole` ranks hands as hole cards alone are ranked."""
    if not 0 < len(label) <= MAX_LABEL:
        return None
    text = re.sub(rf"{_BULLET}|{_FOOTNOTE}|['’]", "", label.casefold()).replace("&", " and ")
    text = re.sub(r"[\u2010-\u2015−]", "-", text).replace("_", " ")
    text = re.sub(r"\((?:non|not|excluding|other than)[- ](?:a )?royal(?: flush)?\)", "", text)
    text = re.sub(r"pairs?\W+(?:except|not|other than|excluding) aces\)?$", "pair 2s to ks", text)
    text = re.sub(r"\bplayers? (?:hand )?only\b|\bpays\W*$", "", text)
    outside, inside = _tidy(re.sub(r"\(.*\)", " ", text)), re.findall(r"\((.*)\)", text)
    if inside and (same := _claim(outside, hole)) and same == _claim(_tidy(inside[0]), hole):
        return same  # Four of a kind (quads)
    return _claim(_tidy(text), hole)


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"[()]", " ", text).split()).strip(" .:,-=…")


def _claim(text: str, hole: bool) -> Claim | None:
    if _REST.fullmatch(text):
        return Claim((LINES[0],), rest=True)
    if "dealer" in text:
        return _with_dealer(text)
    return _hands(text, ranked(hole)) or _cards(text) or _cards_making_hand(text)


def _halves(text: str, between: str) -> Iterator[tuple[str, str]]:
    return ((text[: cut.start()], text[cut.end() :]) for cut in re.finditer(between, text))


def _hand(text: str) -> list[HandLine]:
    """The lines that one name covers: "a pair" is all thirteen."""
    text = re.sub(r"^(?:any |all )?(?:other )?", "", text)
    text = re.sub(r"^(?:one |1 )?pair,? (?=\w+s\b)|^two (?=\w+s$)(?!pairs)", "pair of ", text)
    line = None if _OR_BETTER.fullmatch(text) else HandLine.find(text)
    if line is None:
        return []
    whole = line == HandLine.of_category(line.category) and not re.search("2|two|deuce", text)
    return [one for one in LINES if one.category is line.category] if whole else [line]


def _hands(text: str, order: list[HandLine]) -> Claim | None:
    def named(pattern: re.Pattern[str]) -> list[HandLine]:
        found = pattern.fullmatch(text)
        return _hand(found[found.lastindex or 0]) if found else []

    if lines := _hand(text) or named(_OR_BETTER):
        return Claim((lines[0],))
    if lines := named(_OR_LOWER):
        return Claim(tuple(order[: order.index(lines[-1]) + 1]), closed=True, rest=True)
    if (lines := named(_BELOW)) and lines[0] != order[0]:
        return Claim(tuple(order[: order.index(lines[0])]), closed=True, rest=True)
    text = re.sub(r"^between (.+) and ", r"\1 to ", text).removeprefix("from ")
    commas = "" if re.match(r"(two|2) pairs?,", text) else "|, "  # "two pair, aces" is no list
    listed = [_hand(part) for part in re.split(rf",? or | ?/ ?{commas}", text)]
    spans = [list(map(_hand, ends)) for ends in _halves(text.removesuffix(" inclusive"), _THROUGH)]
    for ends in [*spans, listed]:
        if all(ends):
            places = sorted({order.index(line) for end in ends for line in end})
            span = order[places[0] : places[-1] + 1]
            if ends is not listed or len(span) == len(places):  # a list may leave no gap
                return Claim(tuple(span), closed=True)
    return None


def _with_dealer(text: str) -> Claim | None:
    def cards(part: str) -> Range | None:
        filler = r"\b(players?|dealers?|hands?|ha(s|ve)|holds?|both|each|also|in|for|the|by)\b"
        return read_cards(_tidy(re.sub(filler, " ", part)))

    both = r"player(s hands?)? and (the )?dealer|dealer(s hands?)? and (the )?player"
    if re.search(both, text) and (shared := cards(re.sub(both, " ", text))):
        return Claim(hole=shared, dealer=shared)
    for halves in _halves(text, r",? (?:and|with|vs\.?|versus|against|\+) |, | ?/ ?"):
        mine, dealers = sorted(halves, key=lambda half: "dealer" in half)
        if "dealer" not in mine and "player" not in dealers and cards(mine) and cards(dealers):
            return Claim(hole=cards(mine), dealer=cards(dealers))
    return None


def _cards(text: str) -> Claim | None:
    """Hole cards. Pairs are a span of hands, unless the label says that they are in the hole."""
    if (cards := read_cards(text)) is None:
        return None
    ranks = sorted({card.rank for two in cards.pairs for card in two})
    span = Claim(tuple(_PAIRS[ranks[0] : ranks[-1] + 1]), closed=True)
    only_pairs = span.as_cards().hole == cards and not re.search(IN_THE_HOLE, text)
    return span if only_pairs else Claim(hole=cards)


def _cards_making_hand(text: str) -> Claim | None:
    """ "Pocket pair with three of a kind"."""
    for halves in _halves(text, r",? (?:and|with|making|makes|from|\+) "):
        for cards, hand in (halves, halves[::-1]):
            held, made = _cards(cards), _hands(hand, ranked(False))
            if held and held.hole and made and not made.closed:
                return Claim(made.hands, hole=held.hole)
    return None
