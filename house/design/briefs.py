"""A brief: the figures that a game must have, the edge to tune it to, and what may change."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from math import inf
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import PlainValidator, model_validator

from house.design.sweep_figures import Kind, Method, Reading, SweepFigure, all_figures, find_figure
from house.design.tuning import GENTLE, parse_edge
from house.errors import IllegalError, InputError, MalformedError, show, suggest
from house.game.amounts import format_amount, format_share
from house.game.files.loading import MAX_FILE_BYTES
from house.game.keys import NAME
from house.text.numbers import parse_number, parse_percent
from house.text.reading import decode_text, read_bytes
from house.text.toml import FieldError, Section, check_format, parse_toml, plain_word, raise_faults

FORMAT = 1
WITHIN = Fraction(1, 400)
CLEAR_BY = 2
"""The standard errors by which a sampled figure must be inside its bound."""

_SHIPPED = Path(__file__).parents[1] / "game" / "presets" / "briefs"
_SIGNS = {">=": "at least", "≥": "at least", "<=": "at most", "≤": "at most"}
_SIGNS |= {">": "above", "over": "above", "more than": "above"}
_SIGNS |= {"<": "below", "under": "below", "less than": "below"}
_SIGNS |= {word: word for word in _SIGNS.values()}
_SIGN = "|".join(_SIGNS)
_EXAMPLES = '"2% to 3.5%", "at least 40%" or "at most 0.5%"'


@dataclass(frozen=True)
class Bound:
    """The range that one figure must be in."""

    figure: SweepFigure
    least: Fraction | None = None
    most: Fraction | None = None
    strict: bool = False
    """Whether the limit itself is outside it, as in "above 0%"."""

    @property
    def ends(self) -> tuple[float, float]:
        least, most = self.least, self.most
        return -inf if least is None else float(least), inf if most is None else float(most)

    @property
    def range(self) -> str:
        """As a brief's file has it."""
        spell = format_share if self.figure.unit == "share" else format_amount
        ends = list(map(spell, self._limits))
        if len(ends) == 2:
            return " to ".join(ends)
        words = ("above", "below") if self.strict else ("at least", "at most")
        return f"{words[self.least is None]} {ends[0]}"

    @property
    def _limits(self) -> list[Fraction]:
        return [end for end in (self.least, self.most) if end is not None]

    def __str__(self) -> str:
        return f"{self.figure.key} {self.range}"

    def room(self, value: float) -> float:
        """How far inside it a value is; negative outside."""
        least, most = self.ends
        return min(value - least, most - value)

    def is_met(self, reading: Reading) -> bool:
        if reading.method not in (Method.EXACT, Method.SAMPLED):
            return False
        room = self.room(reading.value) - CLEAR_BY * reading.standard_error
        return room > 0 if self.strict else room >= 0

    def distance(self, value: float) -> float:
        """How far outside it a value is, as a share of its largest limit, or of one point."""
        return max(-self.room(value), 0) / (float(max(map(abs, self._limits))) or 0.01)


def read_bound(name: str, typed: object) -> Bound:
    """From "2% to 3.5%", "at least 40%", "< 0.5%", or a pair of shares such as (0.4, None)."""
    figure = find_figure(name)
    ends: Any = None
    sign = ""
    if isinstance(typed, tuple) and len(typed) == 2 and typed != (None, None):
        ends = typed
    elif isinstance(typed, str):
        text = re.sub(r"\s*(points?|percent)\b", "%", " ".join(typed.lower().split()))
        text = re.sub(r"^(from|between) | antes?$", "", text)
        if one := re.fullmatch(rf"({_SIGN}) ?(.+)", text):
            sign = _SIGNS[one[1]]
            ends = (one[2], None) if sign in ("at least", "above") else (None, one[2])
        elif two := re.fullmatch(r"(.+?) ?(?:to|and|\.\.|(?<=[\d% ])[-–]) ?(.+)", text):
            ends = two[1] + "%" if "%" in two[2] and "%" not in two[1] else two[1], two[2]
    if ends is None:
        raise MalformedError(f"{show(typed)} is not a range; write one such as {_EXAMPLES}")
    least, most = (None if end is None else _limit(figure, end) for end in ends)
    if least is not None and most is not None and least > most:
        raise IllegalError(f"{show(typed)} is backwards; put the lower limit first")
    return Bound(figure, least, most, sign in ("above", "below"))


def _limit(figure: SweepFigure, typed: object) -> Fraction:
    if figure.unit != "share":
        return parse_number(typed)
    if not isinstance(typed, str):
        return parse_number(typed, signed=True)
    share = parse_percent(typed, signed=True)
    if "%" not in typed and 0 < abs(share) < Fraction(1, 100):
        raise MalformedError(f"{show(typed)} could be a share or a percentage; add a %")
    return share


def _bounds(typed: object) -> tuple[Bound, ...]:
    """From a table by figure, or from texts such as "win_rate>=40%"."""
    bounds = []
    for one in typed.items() if isinstance(typed, Mapping) else _listed(typed):
        if isinstance(one, Bound):
            bounds.append(one)
            continue
        name, ranges = one if isinstance(one, tuple) else _figure_and_range(one)
        is_several = isinstance(ranges, list) and ranges and isinstance(ranges[0], str)
        try:
            bounds += [read_bound(name, text) for text in (ranges if is_several else [ranges])]
        except InputError as error:
            raise FieldError(() if "not a figure" in str(error) else (name,), str(error)) from None
    return tuple(dict.fromkeys(bounds))


def _figure_and_range(typed: object) -> tuple[str, str | list[str]]:
    start = rf"\s*[=:]\s*|\s*(?=[<>≤≥])|\s+(?=(?:{_SIGN}|from|between)\b|[-\d.,%]+\s*(?:to|-|\.\.))"
    text = str(typed).strip().replace("=<", "<=").replace("=>", ">=")
    if between := re.fullmatch(r"([^<≤]+)(<=?|≤)([^<≤=]+)((?:<=?|≤).+)", text):
        least, sign, name, most = between.groups()
        return name.strip(), [f"{'>' if sign == '<' else '>='}{least}", most]
    parts = re.split(start, text, maxsplit=1)
    if len(parts) != 2:
        examples = '"house_edge=2% to 3.5%" or "win_rate>=40%"'
        raise MalformedError(f"{show(typed)} needs a figure and its range, as in {examples}")
    return parts[0], parts[1]


def _varied(typed: object) -> dict[str, Any]:
    """From a table by key, in which a table stands for dotted keys, or from "key=values"."""
    found: dict[str, Any] = {}
    if isinstance(typed, Mapping):
        for key, values in typed.items():
            inner = _varied(values) if isinstance(values, Mapping) else {"": values}
            found |= {f"{key}.{name}".removesuffix("."): one for name, one in inner.items()}
        return found
    for one in _listed(typed):
        key, equals, values = map(str.strip, str(one).partition("="))
        if not equals:
            example = "dealer.wins_ties=true,false"
            raise MalformedError(f"{show(one)} needs a key and its values, as in {example}")
        found[key] = f"{found[key]},{values}" if key in found else values
    return found


def _listed(typed: object) -> list[Any]:
    return [*typed] if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]


def _edge(typed: Any) -> Fraction | None:
    """A number in a file is in percent, as one on the command line is."""
    if typed is None:
        return None
    if plain_word(str(typed)) == GENTLE:
        raise MalformedError("only tune takes this; give a house edge, such as 0.5%")
    try:
        return parse_edge(str(typed) if isinstance(typed, Decimal | int) else typed, "")
    except InputError as error:
        raise MalformedError(str(error).removeprefix(": ")) from None


def _names(typed: object) -> tuple[str, ...]:
    return tuple(name.strip() for one in _listed(typed) for name in str(one).split(",") if name)


class Brief(Section):
    """What a sweep looks for. Get one from `load_brief`, or from `Brief.from_dict`."""

    format: int = FORMAT
    """The version of a brief's file."""
    name: Annotated[str, PlainValidator(NAME.read or str)] = "the brief"
    """What it is called in the results."""
    target: Annotated[Fraction | None, PlainValidator(_edge)] = None
    """The house edge that each set of rules is first tuned to, as a share."""
    within: Annotated[
        Fraction, PlainValidator(lambda typed: _edge(WITHIN if typed is None else typed))
    ] = WITHIN
    """How near to the target is near enough."""
    table: str | None = None
    """The main game's paytable that is tuned; by default its first."""
    lock: Annotated[tuple[str, ...], PlainValidator(_names)] = ()
    """The lines that tuning leaves as they are."""
    require: Annotated[tuple[Bound, ...], PlainValidator(_bounds)] = ()
    """The bounds that were asked for."""
    vary: Annotated[dict[str, Any], PlainValidator(_varied)] = {}  # noqa: RUF012
    """The values to try, by the game file's dotted keys."""

    @property
    def bounds(self) -> tuple[Bound, ...]:
        """All that a game must meet. With no bound on the edge, a target gives one."""
        if not self.aim or any(one.figure.key == "house_edge" for one in self.require):
            return self.require
        return self.aim, *self.require

    @property
    def dear_figures(self) -> list[SweepFigure]:
        """The bounded figures that need more than a solve, the quickest kind first."""
        figures = dict.fromkeys(one.figure for one in self.bounds if one.figure.kind != Kind.MAIN)
        order = Kind.CARD, Kind.SHARING, Kind.SEEN
        return sorted(figures, key=lambda one: (order.index(one.kind), one.count, len(one.sees)))

    def range_of(self, key: str) -> tuple[float, float]:
        """The least and the most that all its bounds on one figure allow."""
        ends = [(-inf, inf), *(bound.ends for bound in self.bounds if bound.figure.key == key)]
        return max(least for least, _ in ends), min(most for _, most in ends)

    @property
    def aim(self) -> Bound | None:
        """The range of the edge that counts as on target."""
        if self.target is None:
            return None
        edge = all_figures()["house_edge"]
        return Bound(edge, self.target - self.within, self.target + self.within)

    def in_words(self) -> str:
        """On one line, without the rules that vary."""
        said = list(map(str, self.bounds))
        if self.aim:
            locked = f", with {', '.join(self.lock)} locked" if self.lock else ""
            said.insert(0, f"{self.table or 'pays'} tuned towards {self.aim.range}{locked}")
        return "; ".join(said)

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, data: Any) -> Any:
        check_format(data, FORMAT)
        raise_faults(_misplaced(data) if isinstance(data, Mapping) else ())
        return data

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.within < 0:
            raise FieldError(("within",), "this is negative; write 0 or more")
        if not self.within and self.bounds != self.require:
            mend = "allow some, or bound house_edge"
            raise FieldError(("within",), f"round pays never give an edge exactly; {mend}")
        if self.target is None and (self.lock or self.table or self.within != WITHIN):
            raise IllegalError("within, lock and table are for tuning; give a target too")
        for problem in _contradictions(self):
            raise IllegalError(f"no game can meet this brief: {problem}")
        return self


BriefLike = Brief | Mapping[str, Any] | str | os.PathLike[str]


def load_brief(brief: BriefLike | None = None, **options: Any) -> Brief:
    """A brief from its file, a shipped one's name, or a mapping with the file's keys.

    Each option takes the place of that key. In `require` and `vary`, it takes the place only of
    the same figure or rule.
    """
    if isinstance(brief, str | os.PathLike):
        brief = parse_brief(read_bytes(_path(brief), MAX_FILE_BYTES), str(brief))
    elif not isinstance(brief, Brief):
        brief = Brief.from_dict(brief or {})
    given = {key: value for key, value in options.items() if value not in (None, (), [])}
    if "require" in given:
        bounds = Brief.from_dict({"require": given["require"]}).require
        kept = [one for one in brief.require if all(one.figure != new.figure for new in bounds)]
        given["require"] = [*kept, *bounds]
    if "vary" in given:
        given["vary"] = brief.vary | _varied(given["vary"])
    return Brief.from_dict(dict(brief) | given)


def parse_brief(content: bytes, source: str) -> Brief:
    """From its file's content. `source` is the file's name in messages."""
    data = parse_toml(decode_text(content, source), source)
    if {"player", "dealer", "ante"} & set(map(plain_word, data)):
        raise InputError(f"{source} is a game file, not a brief")
    if "format" not in map(plain_word, data):
        raise FieldError(("format",), f"this key is required; add format = {FORMAT}", source)
    return Brief.from_dict(data, source)


def _misplaced(data: Mapping[Any, Any]) -> Iterator[FieldError]:
    """Keys that stand under the wrong heading."""
    for key, value in data.items():
        word = plain_word(str(key))
        if word in all_figures():
            yield FieldError((key,), "this is a figure; put it under a [require] heading")
        for inner in value if word in ("require", "vary") and isinstance(value, Mapping) else ():
            if plain_word(str(inner)) in ("target", "within", "table", "lock"):
                mend = "move it above the first [heading]"
                yield FieldError((key, inner), f"this is a key of the whole brief; {mend}")


def _path(brief: str | os.PathLike[str]) -> str | os.PathLike[str]:
    if not isinstance(brief, str) or re.search(r"[./\\]", brief) or os.path.lexists(brief):
        return brief
    shipped = {path.stem: path for path in _SHIPPED.glob("*.toml")}
    if brief not in shipped:
        raise InputError(f"there is no brief or file called {brief!r}; {suggest(brief, shipped)}")
    return shipped[brief]


def _contradictions(brief: Brief) -> Iterator[str]:
    """What the bounds rule out by themselves, and by how the figures follow from each other."""

    def asked(*keys: str) -> str:
        return " and ".join(str(bound) for bound in brief.bounds if bound.figure.key in keys)

    ranges = {}
    for key, figure in all_figures().items():
        (least, most), (lowest, highest) = brief.range_of(key), _possible(figure)
        ranges[key] = least, most = max(least, lowest), min(most, highest)
        at_limit = [
            b for b in brief.bounds if b.figure == figure and b.strict and not b.room(least)
        ]
        if least > most or (least == most and at_limit):
            yield f"nothing is {asked(key).replace(f'{key} ', '')}, as {key} would have to be"
    slack = 1e-12  # for sums of floats

    def total(end: int, *keys: str) -> float:
        return sum(ranges[key][end] for key in keys)

    results = "win_rate", "push_rate", "loss_rate"
    for keys in results, ("house_edge", "rtp_per_ante"), ("element_of_risk", "rtp_per_wager"):
        if total(0, *keys) > 1 + slack or total(1, *keys) < 1 - slack:
            yield f"{asked(*keys)}, but {' + '.join(keys)} is always 100%"
    if total(0, "fold_rate", "win_rate") > 1 + slack:
        yield f"{asked('fold_rate', 'win_rate')}, but a round that is folded is not won"
    if ranges["fold_rate"][0] > total(1, "push_rate", "loss_rate") + slack:
        yield f"{asked('fold_rate', *results[1:])}, but a round that is folded is not won"
    least, most = ranges["house_edge"]
    if brief.target is not None and not least <= float(brief.target) <= most:
        yield f"the target of {float(brief.target):.2%} is outside {asked('house_edge')}"
    for key, figure in all_figures().items():
        if figure.kind in (Kind.SHARING, Kind.SEEN) and ranges[key][0] > most:
            yield f"{asked(key, 'house_edge')}, but knowing more never raises the house's edge"
    bounded = dict.fromkeys(bound.figure for bound in brief.bounds)
    for more, less in permutations(bounded, 2):
        if _knows_more(more, less) and ranges[more.key][0] > ranges[less.key][1]:
            yield f"{asked(more.key, less.key)}, but knowing more never raises the house's edge"
    keys = "house_edge", "element_of_risk", "average_wager"
    edges = [risk * wager if risk else 0 for risk in ranges[keys[1]] for wager in ranges[keys[2]]]
    if min(edges) > most + slack or max(edges) < least - slack:
        yield f"{asked(*keys)}, but house_edge is element_of_risk times average_wager"


def _knows_more(first: SweepFigure, second: SweepFigure) -> bool:
    if first.kind is second.kind is Kind.SHARING:
        return first.count > second.count
    return first.kind is second.kind is Kind.SEEN and second.sees in first.sees.split(",")


def _possible(figure: SweepFigure) -> tuple[float, float]:
    if figure.key.endswith("_rate"):
        return 0, 1
    if figure.key == "average_wager":
        return 1, inf
    return (0 if figure.kind is Kind.CARD or figure.key == "standard_deviation" else -inf), inf
