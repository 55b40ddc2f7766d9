"""The words around a table: titles, headings and notes.

Phrases that are wholly known are struck out. What is left may not hold a hand, a number or a word
about pays.
"""

import re
from dataclasses import dataclass, field

from house.design.sheets.hands import is_hand_word
from house.design.sheets.pays import Odds

TABLE_NAME = r"(?:pay ?table|table|option|schedule|version|plan)[ #-]*(?:\d\d?|[a-z]|[ivx]+)\b"
HANDS_HEADING = re.compile(
    r"(?i)(?:[\W_]|poker|winning|losing|beaten|qualifying|player|dealer|s\b|final|best|your"
    r"|(?:five|seven|\d)\W*card)*(?:hand|outcome|result|event|combination|(?:hole )?card)s?"
    r"(?: rank(?:ing)?| type| beaten)?\b(?: \(\d cards\))?[*_:]*"
)
_CHANCES = "combinations?|combos|permutations|prob(?:ability)?|freq(?:uency)?|chance|true odds|rtp"
STATISTIC = re.compile(
    rf"(?i)(\W|_|\b({_CHANCES}|odds against|ev|contribution|edge|variance|returns?|expected|value"
    r"|hits?|rate|ways|count|number|no|rank|line|cycle|of( hands)?|(1|one) in|to|total|house)\b)+"
)

_BET = r"(?:(?:the|your|their|a|players?|original|initial|winning) )*(?:stake|wager|bet)s?"
_IS = r"(?: (?:is|are|will|shall|be|always|also))*"
_NOT = r"(?:not|never|rather than|instead of|as opposed to)(?: be| paid)?"
_ONE = r"[ -]*(?:1|one)(?![.,]\d| deck)"
_ODDS = (  # a denial goes before the phrase that it denies
    (Odds.TO, rf"{_NOT} for{_ONE}|(?:do|does) not include {_BET}|{_BET}{_IS} {_NOT} included"),
    (Odds.FOR, rf"{_NOT} to{_ONE}|{_BET}{_IS} {_NOT} (?:returned|refunded)"),
    (Odds.TO, rf"(?<!\d[ -])to{_ONE}|[xn]:1|(?:player|winner|you)s? (?:keep|retain)s? {_BET}"),
    (Odds.TO, rf"{_BET}{_IS} (?:returned|refunded)(?: in addition| as well| too|(?! in | as ))"),
    (Odds.TO, rf"(?:in addition to|on top of|plus|exclud\w+|excl|exclusive of) {_BET}"),
    (Odds.FOR, rf"(?<!\d[ -])for{_ONE}|decimal odds|(?:house|casino) (?:keeps|retains) {_BET}"),
    (Odds.FOR, rf"(?:includ\w+|incl|inclusive of) {_BET}|{_BET}{_IS} included"),
    (Odds.FOR, rf"{_BET}{_IS} (?:kept|retained) by the (?:house|casino)"),
)
_SUM = r"(?:[$€£¥]\d[\d,.]*|\d[\d,.]* ?[€£])"
_FIGURE = r"[-−+]?[$€£¥]?\d[\d,.]*(?:k|e[+-]\d+| ?[%€£])?(?!\w)"
_LIMIT = r"(?:(?:max|min)(?:imum)?s?|aggregate|limit(?:s|ed)?|cap(?:ped)?|up to)"
_OF_A_LIMIT = (
    rf"(?:{_FIGURE}|{_LIMIT}|[-–]|to(?! 1\b)|(?:pay-?out|win|award|prize|bet|wager|stake|table)s?"
    r"|(?:per|a|each|any) (?:round|hand|player|table|game|spot)|pay|side|of|is|are|at|a|the|total"
    r"|all|subject|credits|play|rounds?)"
)
_A_BET = r"(?:side )?(?:bet|wager|stake)s?"
_BET_LIMITS = (  # a bare maximum may be that of a payout, and a table's limits are the ante's
    rf"\b(?:min(?:imum)?(?: {_A_BET})?|max(?:imum)? {_A_BET}|{_A_BET} (?:from|{_LIMIT}))"
    rf"(?: is| of)? ({_FIGURE})(?: (?:to|[-–]) ({_FIGURE}))?",
    rf"({_FIGURE}) (?:min(?:imum)?\b(?! (?:pay|win|award|prize|table))|max(?:imum)? {_A_BET})",
)
_HARMLESS = (
    # What holds for every paytable.
    r"(?:only )?(?:the )?(?:highest|best)(?:[- ](?:ranking|qualifying|winning|paying))*"
    r" (?:hand|win|payout|award|prize)(?: only)?(?: is| will be)?(?: paid| pays)?(?: only)?",
    r"(?:pays|paid|wins|stands) (?:even if|regardless of|whether)(?: (?:the|you|players?|dealers?"
    r"|folds?|wins?|loses?|or|not|whether|if|qualifies|hand|outcome|of|main|game)\b)+",
    r"losing (?:wagers|bets) are collected|other hands lose|not? less than|control board",
    r"malfunctions? voids? all (?:pays|plays)(?: and (?:pays|plays))?|(?:one |\d |52.card )+deck",
    # Small print, dates and references.
    r"must be (?:at least )?(?:18|19|21)|(?:18|19|21)\+|1-8\d\d-[\w-]+|players per table \d",
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?: 00:00:00)?|(?:\d\d? (?:[a-z]+ )?)?20(?:0[1-9]|[1-3]\d)",
    r"(?:page|patent no|rev|revision|version|section|rule|form|§|v) ?\d[\w.-]*(?: of \d+)?|source",
    # Limits, and the table's own figures.
    rf"(?:{_OF_A_LIMIT} ){{0,8}}(?:{_LIMIT}|(?:bet|wager|stake)s from)(?: {_OF_A_LIMIT}(?!\w))*",
    r"(?:totals?|(?:total |expected )?return(?: to player)?|edge|advantage|rtp|payback|hold|decks?"
    rf"|hit (?:rate|frequency)|variance|deviation|of risk)(?: is| of)?(?: (?:1 in )?{_FIGURE})+",
)
_AFTER_A_NAME = r"(?= (?:bonus|plus|side|bets?|wagers?|pay ?tables?|payouts?|progressive|holdem)\b)"
_TITLE = (
    rf"{TABLE_NAME}|pay ?tables?(?: [a-z]+-\d+)?|side bets?|progressive jackpot"
    r"|(?:\d|three|four)[- ]card"
    r"|(?<!the )(?<!your )(?:(?:pay|payout|payoff|odd|bet|wager)s? ?)+(?= *(?:[()–—]|- |$))"
)
_FILLER = re.compile(
    r"all|an?|the|this|these|are|is|be|shall|will|as|at|by|for|in|of|on|to|and|with|each|out|x|note"
    r"|pa(id|y|ys|youts?|yoffs?|ytables?)|odds|(winning|win|amount|prize|award|figure|number)s?"
    r"|(hand|bet|wager|player|table|outcome|result)s?|shown|quoted|expressed|listed|stated|above"
    r"|below|following|follows|according|accordance|basis|side|bonus|optional|schedule|licensee"
)
_OF_PAYS = re.compile(
    r"(pay|priz|award|win|los[est]|push|wager|credit|coin|unit|chip|doubl|tripl|multipl|halv|reduc"
    r"|qualif|requir|suit|unsuit|offsuit)\w*|(bet|tie|even|jackpot|meter|dollar|euro|cent|hand|card"
    r"|club|diamond|heart|spade)s?|paid|odds|won|money|cash|envy|[$€£¥%×x]|times|only|must|unless"
    rf"|except|hole|board|natural|sequential|struck|{_CHANCES}"
)
_OF_THE_STAKE = re.compile(
    r"(stake|return|refund|retain|keep|inclu|exclu)\w*|kept|back|gross|net|total"
)
_NUMBER = re.compile(r".*\d.*|one|twice|half|\w+teen|(twen|thir|for|fif)ty|hundreds?|thousands?")


@dataclass
class Remark:
    """What some words mean for the table."""

    text: str
    understood: bool = True
    known: bool = False
    """Whether they hold a known phrase, and so are more than a name."""
    odds: set[Odds] = field(default_factory=set)
    """How they say that plain numbers are meant: both ways, if they leave it in doubt."""
    stake: str = ""
    """A size of bet that they mention: "$5"."""
    limits: list[str] = field(default_factory=list)
    """The least or the most that they say may be bet."""
    others_lose: bool = False
    """Whether they say that hands with no line lose."""
    sign: str = ""
    """The currency that they give the pays, as "Pays ($)" does."""


def read_remark(text: str, bet: str = "", *, title: bool = False, heading: bool = False) -> Remark:
    """Any remark may name the `bet`, a `title` any bet, and a column's `heading` its table."""
    remark = Remark(text)

    def unless_a_hand(word: re.Match[str]) -> str:
        return "" if is_hand_word(word[0]) or word[0] == "double" else word[0]

    for sentence in re.split(r"[.;!?] ", _tidy(text)):
        if heading:
            sentence = re.sub(rf"\b{TABLE_NAME}|\benvy\b|^(?:[a-z]{{2,}}-?)?\d\d?$", "", sentence)
        if name := re.escape(_tidy(bet)):
            alone = r"|(?=$| [-–(]| pays$| odds$)" if title else "|(?= pays (?:even if|regard))"
            sentence = re.sub(rf"\b{name}(?:{_AFTER_A_NAME}{alone})", "", sentence)
        if title:
            sentence = re.sub(rf"\b[a-z]+{_AFTER_A_NAME}", unless_a_hand, sentence)
        _read_sentence(sentence, remark, heading)
    return remark


def _read_sentence(whole: str, remark: Remark, heading: bool) -> None:
    rest, said = whole, set()
    for odds, phrase in _ODDS:
        rest, found = re.subn(rf"\b(?:{phrase})\b", "|", rest)
        if found:
            said.add(odds)
    if sign := re.search(r"(?:\( |\bin |pa\w+ )([$€£¥])(?: \)|$)", rest):
        remark.sign, rest = sign[1], rest.replace(sign[1], "|", 1)
    if not re.search(r"\btable (?:min|max|limit)", rest):
        for phrase in _BET_LIMITS:
            for limit in re.finditer(phrase, rest):
                remark.limits += filter(None, limit.groups())
    remark.others_lose |= "other hands lose" in rest
    for phrase in _HARMLESS:
        rest = re.sub(rf"(?<!\w)(?:{phrase})(?!\w)", "|", rest)
    if stake := re.search(
        rf"(?:per |based on )?(?:a )?({_SUM}) (?:\w+ )?(?:bet|wager|stake)\b", rest
    ):
        remark.stake, rest = stake[1], rest.replace(stake[0], "|")
    remark.known |= rest != whole or bool(re.fullmatch(TABLE_NAME, whole))
    remark.odds |= said
    rest = rest.replace("|", " ").strip()
    if all(map(_FILLER.fullmatch, _words(rest))):
        return
    words = _words(re.sub(rf"\b(?:{_TITLE})", " ", rest))
    if any(_NUMBER.fullmatch(word) or is_hand_word(word) for word in words):
        remark.understood = False
    elif any(map(_OF_THE_STAKE.fullmatch, words)) or (said and ("not" in words or not heading)):
        remark.odds |= set(Odds)
    elif any(map(_OF_PAYS.fullmatch, words)):
        remark.understood = False


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[$€£¥%×]", text)


def _tidy(text: str) -> str:
    """In lower case, with single spaces, and without bullets or marks. Brackets stand apart."""
    text = text.casefold().replace("’", "'").replace("n't", " not").replace("'", "")
    text = re.sub(r"^\W*(?:\((?:\d\d?|[a-z]|[ivx]+)\)\s*)+|^\d\d?[.)] ", "", text)
    text = re.sub(r'["“”_*†‡¹²³⁴`#|=]|[,:](?!\d)|(?<!\w):|\.$', " ", text)
    text = re.sub(r"\b(incl|excl|max|min|rev|no)\.", r"\1", text)
    return " ".join(re.sub(r"[()]|(?<=\d)[-–](?=[$€£])", r" \g<0> ", text).split())
