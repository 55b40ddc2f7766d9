"""What the cells of a player list mean: a heading, a yes or a no, or something that is no name."""

import re
import unicodedata


def _set(words: str) -> set[str]:
    return set(words.split())


_PERSON = _set("player entrant participant attendee guest member competitor contestant registrant")
_PEOPLE = {f"{word}s" for word in _PERSON} | _set("people persons names entries")
_NAME = _set("name names fullname playername nom nombre naam")
_FIRST = _set("first firstname given givenname forename vorname prenom")
_LAST = _set("last lastname family familyname surname nachname apellido")
_FILLER = _PERSON | _PEOPLE | _set("your full the of s please enter what is and")
_NOT_A_PERSONS = _set("team company table event file sheet sponsor club venue ticket user")

# Each flag's headings without spaces or signs, the most telling first. A bare "Sign-in" is in
# none, since it may be a purchase, an arrival or a signature.
_FLAG_HEADINGS = {
    "prepaid": "prepaid paidinadvance inadvance advance prepay prepayment paidonline paid",
    "sign_in": "signinchips signinpurchase chipsatsignin extrachips bonuschips addon",
    "present": "present here arrived signedin checkedin",
}
FLAGS = tuple(_FLAG_HEADINGS)
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "☑", "paid", "prepaid", "advance", "in advance")
_NO = ("no", "n", "false", "0", "", "-", "–", "—", "☐", "n/a", "unpaid", "on the day", "door")

_OF_AN_EVENT = _PEOPLE | _set(
    """poker holdem tournament tourney night evening event fundraiser gala benefit casino annual
    championship league game list roster sheet attendance registration registrations registered
    signup signups confirmed rsvp rsvps tickets seating table seats printed updated exported
    generated continued note notes tbd tba tbc vacant headcount club society association
    rotary school foundation freezeout invitees everyone"""
)
_OF_A_SENTENCE = _set("please is are will be must at by for from this thank thanks with")
_NOT_COMING = r"cancell?(ed|ations?)|refunded|declined|withdrawn|not (attending|coming)"
_SET_APART = re.compile(rf"(wait(ing)?[ -]?list(ed)?|{_NOT_COMING})\W*", re.IGNORECASE)
_OTHER_GROUP = re.compile(r"(reserves|alternates|volunteers|staff|dealers)\W*", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|(sum|count)\W*\d*$", re.IGNORECASE)
_DATE = re.compile(r"\b(19|20)\d\d\b|\d[:/]\d\d?\b|\d ?[ap]m\b|\bpage \d|\d(st|nd|rd|th)\b", re.I)


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", text).casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def name_heading(text: str) -> str | None:
    """What a heading stands over: "name", "first" or "last", or "named" for "Donor name"."""
    words = set(_words(text))
    own = words - _FILLER - _NAME
    if not own:
        return "name" if words & (_NAME | _PEOPLE | _PERSON) else None
    if own <= _FIRST or own <= _LAST:
        return "first" if own <= _FIRST else "last"
    if own <= _FIRST | _LAST:  # "First and last name"
        return "name"
    loose = words & _NAME and len(words) < 5 and not own & (_NOT_A_PERSONS | _FIRST | _LAST)
    return "named" if loose and not re.search(r":\s*\S", text) else None


def says_name(text: str) -> bool:
    """Whether it is "Name" or "Full name", which no title is."""
    return "name" in _words(text) and name_heading(text) == "name"


def flag_column(flag: str, headings: dict[int, str]) -> int | None:
    columns = {"".join(_words(text)): column for column, text in reversed(headings.items())}
    return next((columns[key] for key in _FLAG_HEADINGS[flag].split() if key in columns), None)


def yes_or_no(text: str) -> bool | None:
    word = text.casefold().removesuffix(".0")
    return word in _YES if word in _YES + _NO else None


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def without_list_mark(text: str) -> str:
    """As a list in a message has them: "1. Ann", "- Bo", "**Cy**"."""
    return re.sub(r"^(\d{1,5}[.)]|[-*•–]) +(?=\w)|\*\*", "", text)


def sets_apart(text: str, *, as_label: bool = False) -> bool:
    """Whether this says of a row, or `as_label` of the rows below, that they do not play."""
    return bool(_SET_APART.fullmatch(text) or (as_label and _OTHER_GROUP.fullmatch(text)))


def declines(heading: str, answer: str) -> bool:
    """Whether a column asks who is coming, and this answer is short of a yes."""
    asks = {"rsvp", "attend", "attending", "coming", "going"}.intersection(_words(heading))
    return bool(asks) and answer.casefold() in ("no", "n", "maybe")


def is_a_totals_label(text: str) -> bool:
    return bool(_TOTAL.match(text))


def why_no_name(text: str) -> str | None:
    """What a cell looks like, if not like a person's name."""
    if not has_letters(text):
        return "names no player"
    if is_a_totals_label(text) or re.match(r"\d+ [^\W\dA-Z]", text):
        return "looks like a total"
    if says_name(text):
        return "looks like a heading"
    if re.search(r"\w@\w|://|^www\.", text):
        return "looks like an address"
    if (
        _OF_AN_EVENT.intersection(_words(text.replace("'", "").replace("’", "").replace("-", "")))
        or _OF_A_SENTENCE.intersection(text.split()[1:])
        or _DATE.search(text)
        or re.search(r":( |$)|[!?]$|^(#|\*|//|```)|^please ", text, re.IGNORECASE)
    ):
        return "looks like a title or a note"
    return None


def may_be_a_name(text: str) -> bool:
    return not why_no_name(text) and yes_or_no(text) is None
