"""What a heading or a note says of a table's plain numbers: paid "to 1", or "for 1"."""

import re
from enum import StrEnum


class Odds(StrEnum):
    """A pay "to 1" is won on top of the stake. A pay "for 1" includes the stake."""

    TO = "to"
    FOR = "for"

    @property
    def other(self) -> "Odds":
        return Odds.TO if self is Odds.FOR else Odds.FOR


_PHRASE = re.compile(
    r"(?<![a-z])(to|for)[ -]*(?:1|one)\b"
    r"(?![.,]\d|[ -]*(?:deck|player|seat|round|hand|table|card|unit|coin|credit|chip|of|or more))"
)
_PAY_WORD = r"\b(?:pay|paid|odds|prize|award|win|return|amount|figure|number|quoted|shown)"
_ENDS_PHRASE = (
    r"\W*(?:$|(?:basis|odds|pay|and|not|never|rather|instead|as|incl|excl|mean|i\.e|so)\w*)"
)
_FILLER = r"(\W|pa(id|ys?)|quoted|shown|on|an?|as|[\dx])*"
_NOT = re.compile(r"\b(?:not|never|no|rather than|instead of|as opposed to)\b|n't")
_STAKE = r"(?:stake|wager|bet|ante)s?"
_RETURNED = r"(?:returned|refunded|(?:paid|given|handed) back)"
_KEPT = r"(?:kept|retained|collected|taken|forfeit(?:ed)?|lost|surrendered|removed)"
_IS = r"(?: (?:is|are|will|shall|be|always|also|itself|not|never)(?:n't)?)*"
_ITS = r"(?: (?:the|your|their|a|players?'?s?|original|initial|return of|returned|winning))*"
_PLAIN_WORDS = {  # each is turned round by a "not"
    rf"{_STAKE}{_IS} {_RETURNED}(?! (?:in the|as part|within))": Odds.TO,
    rf"(?:in addition to|on top of|plus|exclud\w+|exclusive of|net of){_ITS} {_STAKE}": Odds.TO,
    rf"(?:player|you)\w*(?: also| does not| do not)? (?:keep|retain)s?{_ITS} {_STAKE}": Odds.TO,
    rf"(?:includ\w+|incl\.?|inclusive of){_ITS} {_STAKE}|{_STAKE}{_IS} included": Odds.FOR,
    r"\b(?:decimal|european) odds\b": Odds.FOR,
    rf"(?:house|casino|dealer) (?:keep|retain|collect|take)s{_ITS} {_STAKE}": Odds.FOR,
    rf"{_STAKE}{_IS} {_KEPT} by the (?:house|casino|dealer)": Odds.FOR,
}
# Whatever else is said of the stake's fate leaves a doubt.
_OF_THE_STAKE = re.compile(
    rf"^(?=.*\b{_STAKE}\b).*\b(?:return(?!.{{0,12}}\d)|refund|back\b|keep|retain|incl|exclu|{_KEPT}"
    r"|add|replace|deduct|consume|swallow)"
    rf"|\b(?:original|initial) {_STAKE}|^(?!.*\d).*\bstakes?\b|\b(?:the|your) (?:bet|wager) is not"
    r"|\b(?:total|gross) (?:returns?|pays|amounts? (?:returned|paid|received))\b(?!.*\d)"
    r"|^\W*(?:returns?|total pay\w*)\W*$|\bpay\w*\W+(?:to|for) [2-9]\W*$"
)
_NO_WIN = r"\b(?:los(?:ing|es?|s)|tie[sd]?|push\w*|fold\w*|misdeal|void\w*|qualif\w+)\b"


def odds_said(note: str) -> set[Odds]:
    """Nothing if the note is about something else, and both if it leaves the matter in doubt."""
    said: set[Odds] = set()
    text = " ".join(re.sub(r'["“”_*]', " ", note[:2000].casefold().replace("’", "'")).split())
    for sentence in re.split(r"(?<!incl)(?<!excl)[.;] ", text.replace("cannot", "can not")):
        other_result = re.search(_NO_WIN, sentence)
        conditional = other_result or re.search(r"\b(if|unless|except|only)\b", sentence)
        beside_the_point = is_limit(sentence[:20]) or (
            other_result and not re.search(r"\b(win|won|regardless|whether|always)", sentence)
        )
        for clause in re.split(r"[,:] |[()]| but | - ", sentence):
            if spelt := _spelt_out(clause):
                said |= spelt
            elif not beside_the_point and (implied := _implied(clause)):
                said |= set(Odds) if conditional else implied
    return said


def is_limit(text: str) -> bool:
    """Whether it speaks of a table's limits, whose numbers are no pays."""
    return bool(re.search(r"\b(max(imum)?|min(imum)?|aggregate|limits?|cap(ped)?)\b", text, re.I))


def _spelt_out(clause: str) -> set[Odds]:
    said, start = set[Odds](), 0
    for phrase in _PHRASE.finditer(clause):
        odds, denial, start = (
            Odds(phrase[1]),
            _NOT.search(clause, start, phrase.start()),
            phrase.end(),
        )
        of_pays = re.search(_PAY_WORD, clause)
        if not re.match(_ENDS_PHRASE, clause[start:]):  # for one free drink, or for one on a flush
            said.update(Odds if of_pays and odds is Odds.FOR else [odds] if of_pays else [])
        elif not denial:
            said.add(odds)
        elif re.fullmatch(_FILLER, clause[denial.end() : phrase.start()]):
            said.add(odds.other)
        else:
            said.update(Odds)
    return said


def _implied(clause: str) -> set[Odds]:
    """By what becomes of the stake."""
    denials = len(_NOT.findall(clause))
    plain = {odds for words, odds in _PLAIN_WORDS.items() if re.search(words, clause)}
    if len(plain) == 1 and denials < 2:
        return {odds.other if denials else odds for odds in plain}
    return set(Odds) if plain or _OF_THE_STAKE.search(clause) else set()
