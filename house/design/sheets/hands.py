"""What a row's label names: a hand, a span of hands or some hole cards. Every word must count."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Category
from house.errors import InputError
from house.game.lines import ANY_HAND, HandLine, lines_of
from house.game.ranking import ACE, FIVE_CARD, Ranking
from house.ranges import ANY_TWO, Range

MAX_LABEL = 120
IN_THE_HOLE = r"\b(?:pocket|in the hole|hole(?: cards?)?)\b"

_PAIRS = [line for line in lines_of(FIVE_CARD) if line.category is Category.PAIR]
_HAND_WORDS = {word for line in lines_of(FIVE_CARD) for word in str(line).split()}
_HAND_WORDS = (_HAND_WORDS - {"a", "of", "high", "card", "house"}) | {"quads", "flushes", "pocket"}
_ORNAMENT = (
    r"^(?:[-•·▪]|\d\d?[.)]|\(\w{1,4}\)|[a-z][.)]|[ivx]+[.)])\s+|[*†‡¹²³⁴'’`]|\[\d\]|\(\d\)$"
    r"|\((?:non|not|excluding|other than)[- ](?:a )?royal(?: flush)?\)|\bplayers? (?:hand )?only\b"
    r"|\bpays\W*$|\b(?:one|1) (?=pair\b)"
)
_REST = (
    r"(?:all |any )?(?:other|remaining|losing|non-?winning)(?: winning)?(?: (?:hand|win)s?)?"
    r"|(?:all )?(?:others|the rest)|(?:anything|everything|all) (?:else|less|lower)|nothing|loser"
    r"|otherwise|no win|none of the above|no hand(?: at all)?|(?:any |all )?hands? not listed"
)
_OR_LOWER = r"(.+?),? (?:or|and) (?:less|lower|worse|below|under)|up to (.+)"
_BELOW = r"(?:(?:any|all)\w* (?:hands? )?)?(?:(?:less|lower|worse) than|below|under) (.+)"
_OR_BETTER = r"(.+?),? ?(?:(?:or|and) (?:better|higher|above|up)|\+)|at least (.+)"

# Words for cards become the capitals of a range. F is any face card.
_CARD = "[2-9TJQKAF]"
_CARDS = {"10": "T", "10s": "TT", "deuce": "2", "deuces": "22", "face": "F", "picture": "F"}
for _rank, _name, _plural in zip(RANKS, RANK_NAMES, RANK_PLURALS, strict=True):
    _CARDS |= {
        _rank.lower(): _rank,
        _name: _rank,
        _plural: _rank * 2,
        f"{_rank.lower()}s": _rank * 2,
    }
_SUITS = {  # each as the suits of the two cards
    "un-?suited|off(?:[- ]?suit(?:ed)?)?|no[nt][- ]suited|(?:of )?(?:different|mixed) suits?": (
        r"(.)(?!\1)."
    ),
    "suited|(?:of |in )?(?:the )?same suit": r"(.)\1",
    "red": "[dh]{2}",
    "black": "[cs]{2}",
} | {f"(?:of |in )?{suit}s": suit[0] * 2 for suit in ("club", "diamond", "heart", "spade")}


class Claim(NamedTuple):
    """The hands that a row speaks of, weakest first, and the cards that it asks for.

    A row that is not `closed` also takes each better hand that no other row names. The `rest` is
    the row for all that is left at the bottom.
    """

    hands: tuple[HandLine, ...] = ()
    closed: bool = False
    rest: bool = False
    hole: Range | None = None
    dealer: Range | None = None

    def as_cards(self) -> "Claim":
        """Pairs as a range of hole cards. Any other claim is as it was."""
        if self.hole or not self.hands or not set(self.hands) <= set(_PAIRS):
            return self
        low, high = (RANKS[_PAIRS.index(self.hands[end])] * 2 for end in (0, -1))
        return Claim(hole=Range.parse(f"{low}-{high if self.closed else 'AA'}"))


@lru_cache(maxsize=4096)
def is_hand_word(word: str) -> bool:
    """Whether a word in lower case belongs to a hand's name, or is a slip for one that does."""
    slip = len(word) > 3 and difflib.get_close_matches(word, _HAND_WORDS, 1, 0.85)
    named = word not in ("as", "other", "others") and HandLine.find(word) is not None
    return bool(slip or named or word in _HAND_WORDS or re.fullmatch("[akqj]{2}[so]?", word))


def names_hand(text: str) -> bool:
    """Beyond doubt: 44 is a pair of fours only in the column of hands."""
    is_number = re.fullmatch(r"(?!(\d)\1-(\d)\2$)[\d\WxX]*", text)  # 22-99 is none
    return not is_number and read_claim(text) is not None


@lru_cache(maxsize=16_384)
def read_claim(label: str, ranking: Ranking = FIVE_CARD) -> Claim | None:
    """None if it is not understood whole."""
    if not 0 < len(label) <= MAX_LABEL:
        return None
    text = re.sub(r"[\u2010-\u2015−]", "-", label.casefold()).replace("_", " ")
    text = re.sub(_ORNAMENT, "", text).replace("&", " and ")
    if re.search(r"\ba +(?:[2-9]|10)[ -]high\b(?!.straight)", text):
        return None  # "A 7 high" is ace-seven high, or a seven high
    text = re.sub(r"\ba +(?=[kqjt][ -]high\b(?!.straight)|(?:[2-9tjqk]|10)s\b)", "a-", text)
    text = re.sub(r"pairs?\W+(?:except|not|other than|excluding) aces\)?$", "pair 2s to ks", text)
    if glossed := re.fullmatch(r"(.+)\((.+)\)\s*", text):  # Four of a kind (quads)
        name, gloss = (_claim(_tidy(part), ranking) for part in glossed.groups())
        if name and name == gloss:
            return name
    return _claim(_tidy(text), ranking)


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"[()]", " ", text).split()).strip(" .:,-=…")


def _halves(text: str, between: str) -> Iterator[tuple[str, str]]:
    return ((text[: cut.start()], text[cut.end() :]) for cut in re.finditer(between, text))


def _claim(text: str, ranking: Ranking) -> Claim | None:
    if re.fullmatch(_REST, text):
        return Claim((ANY_HAND,), rest=True)
    if "dealer" in text:
        return _with_dealer(text)
    if hands := _hands(text, ranking):
        return hands
    if cards := _cards(text):  # pairs are a span of hands, unless they are said to be in the hole
        ranks = sorted(card.rank for two in cards.pairs for card in two)
        span = Claim(tuple(_PAIRS[ranks[0] : ranks[-1] + 1]), closed=True)
        is_span = span.as_cards().hole == cards and not re.search(IN_THE_HOLE, text)
        return span if is_span else Claim(hole=cards)
    for held, made in _halves(text, r",? (?:and|with|making|makes) "):  # pocket pair with trips
        cards, hands = _cards(held), _hands(made, ranking)
        if re.search(f"{IN_THE_HOLE}|suit", held) and cards and hands and not hands.closed:
            return Claim(hands.hands, hole=cards)
    return None


def _line(text: str) -> HandLine | None:
    text = re.sub(r"^(?:any |all )?(?:other )?", "", text)
    text = re.sub(r"^pair,? (?=\w+s\b)|^two (?=\w+s$)(?!pairs)", "pair of ", text)
    return None if re.fullmatch(_OR_BETTER, text) else HandLine.find(text)


def _names_more_ranks(line: HandLine, text: str) -> bool:
    """As "three sevens" does. So does "four twos", though its line is any four of a kind."""
    twos = line.category > Category.PAIR and re.search(r"\b(2s|twos|deuces)\b", text)
    return line.since == 3 or bool(twos)


def _hand(text: str) -> list[HandLine]:
    """The lines that one name covers: "a pair" is all thirteen."""
    if (line := _line(text)) is None or _names_more_ranks(line, text):
        return []
    if line == HandLine.of_category(line.category) and not re.search("2|two|deuce", text):
        return [one for one in lines_of(FIVE_CARD) if one.category is line.category]
    return [line]


def _hands(text: str, ranking: Ranking) -> Claim | None:
    order = sorted(lines_of(FIVE_CARD), key=ranking.strength)

    def named(pattern: str) -> list[HandLine]:
        found = re.fullmatch(pattern, text)
        return _hand(found[found.lastindex or 0]) if found else []

    if lines := _hand(text) or named(_OR_BETTER):
        return Claim((lines[0],))
    # "Three sevens" may mean those alone, which no line can. Aces have nothing above them.
    better = re.fullmatch(_OR_BETTER, text)
    if line := _line(better[better.lastindex or 0] if better else text):
        if better or line.ranks == (ACE,) or line.category is Category.HIGH_CARD:
            return Claim((line,))
        return None
    if lines := named(_OR_LOWER):
        return Claim(tuple(order[: order.index(lines[-1]) + 1]), closed=True, rest=True)
    if (lines := named(_BELOW)) and lines[0] != order[0]:
        return Claim(tuple(order[: order.index(lines[0])]), closed=True, rest=True)
    text = re.sub(r"^between (.+) and ", r"\1 to ", text).removeprefix("from ")
    commas = "" if re.match(r"(two|2) pairs?,", text) else "|, "  # "two pair, aces" is no list
    listed = [_hand(part) for part in re.split(rf",? or | ?/ ?{commas}", text)]
    spans = _halves(text, r" (?:up to|down to|to|through|thru) | ?- ?")
    for ends in [*(list(map(_hand, ends)) for ends in spans), listed]:
        if all(ends) and not re.search(r"\W\d+$", text):  # "flush - 22" is a hand and its pay
            places = sorted({order.index(line) for end in ends for line in end})
            span = order[places[0] : places[-1] + 1]
            if ends is not listed or len(span) == len(places):  # a list may leave no gap
                return Claim(tuple(span), closed=True)
    return None


def _with_dealer(text: str) -> Claim | None:
    def cards(part: str) -> Range | None:
        filler = r"\b(players?|dealers?|hands?|ha(s|ve)|holds?|both|each|also|in|for|the|by)\b"
        return _cards(_tidy(re.sub(filler, " ", part)))

    both = r"player(s hands?)? and (the )?dealer|dealer(s hands?)? and (the )?player"
    if re.search(both, text) and (shared := cards(re.sub(both, " ", text))):
        return Claim(hole=shared, dealer=shared)
    for mine, dealers in _halves(text, r",? (?:and|with|vs\.?|against) |, | ?/ ?"):
        if "dealer" not in mine and "player" not in dealers and cards(mine) and cards(dealers):
            return Claim(hole=cards(mine), dealer=cards(dealers))
    return None


def _cards(text: str) -> Range | None:
    """Hole cards as a felt names them: "a-q or a-j suited", "ace and face", "pair 2s to kings"."""
    text = " ".join(re.sub(IN_THE_HOLE, " ", text).split())
    for words, suits in _SUITS.items():
        # Suits apply to every hand named, so in a list they stand at one end, or after each.
        *parts, last = re.split(rf"\b(?:{words})\b", text)
        once = len(parts) == 1 and (parts[0] in ("", "any ") or not re.search(r"\bor\b|[,/]", text))
        if once or (parts and last in ("", " cards")):
            rest = _tidy(" ".join([*parts, last]))
            named = ANY_TWO if re.fullmatch("(any ?)?(two ?|2 ?)?(cards)?", rest) else _ranks(rest)
            pairs = named.pairs if named else frozenset()
            kept = {two for two in pairs if re.fullmatch(suits, str(two[0])[1] + str(two[1])[1])}
            return Range(frozenset(kept)) if kept else None
    return _ranks(text)


def _ranks(text: str) -> Range | None:
    filler = r"^(?:any |all )?(?:other )?|\b(?:an?|any) (?=[a-z]{3})(?!and|with)| cards?\b"
    text = re.sub(filler, "", text)
    if common := {"ace": "A2+, AA", "pair": "22+", "pairs": "22+"}.get(text):
        return Range.parse(common)
    is_pairs = re.fullmatch(r"(\d)\1\W+(\d)\2\W*|(10|\d)-\3", text)
    if re.fullmatch(r"[\d\W]+|pairs?\W+\d+|(two|three|[23]) pair.*", text) and not is_pairs:
        return None  # a number, a pair with its pay, or more than two cards
    with suppress(InputError):  # words that only spaces part are no list of hands
        cards = Range.parse(_notation(text) or text.replace(", ", ",").replace(" ", "?"))
        return None if cards.doubts else cards
    return None


def _notation(text: str) -> str | None:
    """The same in the notation of ranges."""

    def capitals(word: re.Match[str]) -> str:
        two = re.fullmatch("([2-9tjqka]{2})([so]?)", word[0].replace("10", "t"))
        return _CARDS.get(word[0]) or (two[1].upper() + two[2] if two else word[0])

    text = re.sub(r"^two (?=\w+s$)", "", re.sub(r"^(?:two|2) faces?$", "face-face", text))
    text, paired = re.subn(r"\b(?:(?:high|low|medium|small) )?pairs?\b(?: of)?", " ", text)
    text = re.sub(r"\w+", capitals, _tidy(text))
    text = re.sub(r" ?([-/,+]) ?", r"\1", re.sub(r" (?:or|and) (?:better|higher|up)$", "+", text))
    joint = ""
    if paired:
        text = re.sub(rf"\b({_CARD})(?:[-/ ]\1)?\b", r"\1\1", text)
    elif first := re.match(rf"{_CARD}(-|/| and | with |\+| ){_CARD}\b", text):
        joint = first[1]
        text = re.sub(rf"\b({_CARD}){re.escape(joint)}({_CARD})\b", r"\1\2", text)
    parts: list[str] = []
    commas = ",or | or |," if joint == "/" else ",or | or |,|/"
    for part in re.split(commas, re.sub(r" (?:to|through|thru) ", "-", text)):
        if len(part) == 1 and joint and len(parts[-1]) == 2:  # ace with king, queen or jack
            part = parts[-1][0] + part
        if not re.fullmatch(rf"{_CARD}{{2}}[so]?(\+|-{_CARD}{{2}}[so]?)?", part):
            return None
        parts.append(part)
    faces = (product(*("KQJ" if mark == "F" else mark for mark in part)) for part in parts)
    return ", ".join("".join(marks) for some in faces for marks in some)
