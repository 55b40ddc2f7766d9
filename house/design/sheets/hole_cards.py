"""Hole cards as a felt names them: "A-Q or A-J (suited)", "Ace and face", "Pair 2s to kings"."""

import re
from contextlib import suppress
from itertools import product

from house.cards import RANK_NAMES, RANK_PLURALS, RANKS
from house.errors import InputError
from house.ranges import ANY_TWO, Range

IN_THE_HOLE = r"\b(?:pocket|in the hole|hole(?: cards?)?)\b"

# Words become cards in capitals. F is any face card.
_CARDS = {"10": "T", "10s": "TT", "deuce": "2", "deuces": "22", "face": "F", "picture": "F"}
for _letter, _name, _plural in zip(RANKS, RANK_NAMES, RANK_PLURALS, strict=True):
    _CARDS |= {_letter.lower(): _letter, _name: _letter, _plural: _letter * 2}
    _CARDS[f"{_letter.lower()}s"] = _letter * 2
_CARD = "[2-9TJQKAF]"
_SUITS = {  # each as the suits of the two cards
    "suited or (?:not|unsuited|off-? ?suit)|(?:of )?any suits?": product("cdhs", repeat=2),
    "un-?suited|off(?:[- ]?suit(?:ed)?)?|no[nt][- ]suited|(?:of )?(?:different|mixed) suits?": (
        suits for suits in product("cdhs", repeat=2) if suits[0] != suits[1]
    ),
    "suited|(?:of |in )?(?:the )?same suit": ("cc", "dd", "hh", "ss"),
    "red": product("dh", repeat=2),
    "black": product("cs", repeat=2),
} | {f"(?:of |in )?{suit}s": [suit[0] * 2] for suit in ("club", "diamond", "heart", "spade")}
_SUIT_PAIRS = {words: {"".join(two) for two in suits} for words, suits in _SUITS.items()}


def read_cards(text: str) -> Range | None:
    """From tidy text in lower case. None if it is not understood whole."""
    text = " ".join(re.sub(IN_THE_HOLE, " ", text).split())
    for words, suits in _SUIT_PAIRS.items():
        # Suits apply to every hand named, so in a list they stand at one end, or after each.
        *parts, last = re.split(rf"\b(?:{words})\b", text)
        at_start = len(parts) == 1 and parts[0] in ("", "any ", "a ", "an ")
        no_list = len(parts) == 1 and not re.search(r"\bor\b|[,/]", text)
        if parts and (at_start or no_list or re.fullmatch(r"( cards?)?", last)):
            named = _ranks(" ".join([*parts, last]), suited=True)
            pairs = named.pairs if named else frozenset()
            kept = frozenset(two for two in pairs if str(two[0])[1] + str(two[1])[1] in suits)
            return Range(kept) if kept else None
    return _ranks(text, suited=False)


def _ranks(text: str, *, suited: bool) -> Range | None:
    text = " ".join(text.split()).strip(" ,-")
    text = re.sub(
        r"^(?:any |all )?(?:other )?|\b(?:an?|any) (?=[a-z]{3})(?!and|with|plus)| cards?\b",
        "",
        text,
    )
    if text in ("", "any", "two", "2", "cards", "other"):
        return ANY_TWO if suited else None
    if text in ("ace", "one ace"):
        return Range.parse("A2+, AA")
    if re.fullmatch("pairs?", text):
        return Range.parse("22+")
    if re.fullmatch(r"[\d\W]+", text) and not re.fullmatch(r"(\d)\1\W+(\d)\2\W*|(10|\d)-\3", text):
        return None  # a number
    with suppress(InputError):
        return Range.parse(_notation(text) or text)
    return None


def _notation(text: str) -> str | None:
    """The same in the notation of ranges."""
    if re.search(r"(?<![-/])\b(two|three|[23]) pairs?", text):
        return None
    text = re.sub(r"^(?:two|2) (face|picture)s?$", "face-face", text)
    text = re.sub(r"^two (?=\w+s$)", "", text)
    text, paired = re.subn(r"\b(?:(?:high|low|medium|middle|small) )?pairs?\b(?: of)?", " ", text)
    text = re.sub(r"\w+", lambda word: _card(word[0]), " ".join(text.split()).strip(" ,:-"))
    text = re.sub(r" ?([-/,+]) ?", r"\1", re.sub(r" (?:or|and) (?:better|higher|up)$", "+", text))
    joint = ""
    if paired:
        text = re.sub(rf"\b({_CARD})(?:[-/ ]\1)?\b", r"\1\1", text)
    elif first := re.match(rf"{_CARD}(-|/| and | with | plus |\+| ){_CARD}\b", text):
        joint = first[1]
        text = re.sub(rf"\b({_CARD}){re.escape(joint)}({_CARD})\b", r"\1\2", text)
    text = re.sub(r" (?:to|through|thru) ", "-", text)
    parts: list[str] = []
    for part in re.split(",or | or |," + "|/" * (joint != "/"), text):
        if len(part) == 1 and joint and len(parts[-1]) == 2:  # ace with king, queen or jack
            part = parts[-1][0] + part
        if not re.fullmatch(rf"{_CARD}{{2}}[so]?(\+|-{_CARD}{{2}}[so]?)?", part):
            return None
        parts.append(part)
    faces = (product(*("KQJ" if mark == "F" else mark for mark in part)) for part in parts)
    return ", ".join("".join(marks) for some in faces for marks in some)


def _card(word: str) -> str:
    two = re.fullmatch("([2-9tjqka]{2})([so]?)", word.replace("10", "t"))
    return _CARDS.get(word) or (two[1].upper() + two[2] if two else word)
