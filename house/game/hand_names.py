"""Hands as people name them, read and written: "full house", "pair of 4s", "A-K-J-8-3 high"."""

import re
from functools import cache

from house.cards import RANK_NAMES, RANK_PLURALS, RANKS, Category
from house.game.ranking import Hand, Ranks
from house.text.toml import plain_word

_NICKNAMES = {
    Category.HIGH_CARD: "highcards nopair anyhand allother allothers other others",
    Category.PAIR: "onepair 1pair anypair pairs",
    Category.TWO_PAIR: "twopairs 2pair 2pairs",
    Category.THREE_OF_A_KIND: "trips set 3ofakind 3oak",
    Category.FULL_HOUSE: "boat",
    Category.FOUR_OF_A_KIND: "quads 4ofakind 4oak",
    Category.ROYAL_FLUSH: "royal miniroyal royalstraightflush",
}
_KINDS = {str(kind).replace(" ", ""): kind for kind in Category} | {
    word: kind for kind, words in _NICKNAMES.items() for word in words.split()
}

_ONE = {letter.lower(): rank for rank, letter in enumerate(RANKS)} | {"10": 8, "deuce": 0}
_ONE |= {name: rank for rank, name in enumerate(RANK_NAMES)}
_SEVERAL = {f"{name}s": rank for name, rank in _ONE.items()} | {"sixes": 4}


def _either(words: dict[str, int]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


# Names are matched with their spaces and hyphens taken out. Each group holds one rank or several.
_RUN, _SET = f"((?:{_either(_ONE)}){{1,5}})", f"({_either(_SEVERAL)})"
_KICKERS = f"(?:with(?:an?(?=[a-z]{{3}}|\\d))?{_RUN}(?:kickers?)?)?"
_PATTERNS = (
    (Category.HIGH_CARD, f"{_RUN}high"),
    (Category.PAIR, f"(?:pair(?:of)?)?{_SET}{_KICKERS}"),
    (Category.PAIR, r"([2-9tjqka]|10)\1"),
    (Category.TWO_PAIR, f"{_SET}up"),
    (Category.TWO_PAIR, f"(?:two|2)pairs?(?:of)?{_SET}(?:up|(?:and|over){_SET}{_KICKERS})?"),
    (Category.THREE_OF_A_KIND, f"(?:(?:three|3)(?:ofakind)?|trips?|setof){_SET}{_KICKERS}"),
    (Category.STRAIGHT, f"({_either(_ONE)})highstraight"),
    (Category.STRAIGHT, f"straight({_either(_ONE)})high"),
    (Category.FLUSH, f"{_RUN}highflush"),
    (Category.FLUSH, f"flush{_RUN}high"),
    (Category.FULL_HOUSE, f"{_SET}full(?:of{_SET})?"),
    (Category.FULL_HOUSE, f"fullhouse{_SET}(?:over{_SET})?"),
    (Category.FOUR_OF_A_KIND, f"(?:(?:four|4)(?:ofakind)?|quads?){_SET}{_KICKERS}"),
    (Category.STRAIGHT_FLUSH, f"({_either(_ONE)})highstraightflush"),
    (Category.STRAIGHT_FLUSH, f"straightflush({_either(_ONE)})high"),
)


def hand_word(typed: object) -> str:
    """A name in one spelling, without an article or "or better"."""
    word = plain_word(re.sub("['’]", "", str(typed))).strip("_.:")
    word = re.sub(r"_?(or_(better|higher)|\+)$", "", word)
    # "A" is an article, even in "a 7 high", but it is the ace in "A high" and "A-7 high".
    # So it is in "A K high", and in "A Ks", which is two cards and no pair of kings.
    leads_a_run = (
        re.match(r"\s*a-", str(typed), re.I)
        or re.match(r"a_(high|(\w\w?_){2,4}high)", word)
        or re.match(r"\s*A\s+[KQJT][ -](?i:high\b(?!.straight))", str(typed))
    )
    if (leads_a_run and "high" in word) or re.fullmatch(r"a_([2-9tjqk]|10)_?s", word):
        return word
    return re.sub(r"^an?_", "", word)


def read_hand(typed: object) -> Hand | None:
    """The kind and the ranks that a name gives; None if it is not a hand's name."""
    return _read(re.sub("[_,]", "", hand_word(typed))[:80])


@cache
def _read(word: str) -> Hand | None:
    if word in _KINDS:
        return Hand(_KINDS[word], ())
    for kind, pattern in _PATTERNS:
        if found := re.fullmatch(pattern, word):
            ranks = tuple(rank for part in found.groups() if part for rank in _ranks(part))
            if len(set(ranks)) == len(ranks):
                return _in_order(kind, ranks)
    return None


def _ranks(part: str) -> list[int]:
    if part in _SEVERAL:
        return [_SEVERAL[part]]
    return [_ONE[name] for name in re.findall(_either(_ONE), part)]


def _in_order(kind: Category, ranks: Ranks) -> Hand:
    """Cards that count alike may be named in any order."""
    if kind in (Category.HIGH_CARD, Category.FLUSH):
        return Hand(kind, tuple(sorted(ranks, reverse=True)))
    grouped = 2 if kind in (Category.TWO_PAIR, Category.FULL_HOUSE) else 1
    groups = sorted(ranks[:2], reverse=True) if kind is Category.TWO_PAIR else ranks[:grouped]
    return Hand(kind, (*groups, *sorted(ranks[grouped:], reverse=True)))


def name_hand(hand: Hand) -> str:
    """A hand's one spelling. Rules hashes are taken of it, so it never changes."""
    kind, ranks = hand
    if not ranks:
        return str(kind)
    first = RANK_PLURALS[ranks[0]]
    match kind:
        case Category.HIGH_CARD:
            return f"{_run(ranks)} high"
        case Category.PAIR:
            return f"pair of {first}{_with(ranks[1:])}"
        case Category.TWO_PAIR if len(ranks) == 1:
            return f"{first} up"
        case Category.TWO_PAIR:
            return f"two pair, {first} and {RANK_PLURALS[ranks[1]]}{_with(ranks[2:])}"
        case Category.THREE_OF_A_KIND:
            return f"three {first}{_with(ranks[1:])}"
        case Category.FULL_HOUSE:
            return f"{first} full of {RANK_PLURALS[ranks[1]]}" if ranks[1:] else f"{first} full"
        case Category.FOUR_OF_A_KIND:
            return f"four {first}{_with(ranks[1:])}"
    return f"{_run(ranks)}-high {kind}"


def _run(ranks: Ranks) -> str:
    return "-".join(RANK_NAMES[rank] if len(ranks) <= 2 else RANKS[rank] for rank in ranks)


def _with(kickers: Ranks) -> str:
    return f" with {_run(kickers)}" if kickers else ""
