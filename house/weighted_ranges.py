"""Ranges as players paste them from other programs, in which a hand may be held part of the time.

These are for equity alone. A game's ranges have no weights, and are read by `Range.parse`.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from house.errors import MalformedError, show
from house.ranges import ANY_TWO, Range, TwoCards, read_part, tidy_range

ANY_HAND = re.compile(r"random|any( ?(two|2))?( cards)?|all|atc|100 ?%", re.IGNORECASE)

_MOST_PLAIN_LAYERS = 60

_NUMBER = r"(?:[0-9]{1,3}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})(?:[eE]-[0-9]{1,2})?"
_WEIGHT = rf"(?P<weight>[0-9]{{1,3}}/[1-9][0-9]{{0,2}}|{_NUMBER}%?)"
_HANDS = r"(?P<hands>[\w+-]+)"
_WEIGHTED = [
    re.compile(rf"{_HANDS}[:@]{_WEIGHT}"),  # AKs:0.5, AKs:50%, AKs@50
    re.compile(rf"{_HANDS}\({_WEIGHT}\)"),  # AKs(50)
    re.compile(rf"{_WEIGHT}(?::|(?<=%)){_HANDS}"),  # 0.5:AKs, 50%AKs
]
_BRACKETED = re.compile(rf"\[({_NUMBER})%?\]([^\[\]]*)\[/{_NUMBER}%?\]")  # [50]AKs,AQs[/50]


@dataclass(frozen=True, repr=False)
class WeightedRange(Range):
    """A range whose hands are not all held equally often."""

    weights: Mapping[TwoCards, Fraction] = field(hash=False)
    """For each hand, the share of the time that it is held: above 0, and at most 1."""

    def __str__(self) -> str:
        parts = []
        for weight, pairs in sorted(_group_by_weight(self.weights).items(), reverse=True):
            suffix = "" if weight == 1 else f":{_spell(weight)}"
            parts += [part + suffix for part in str(Range(frozenset(pairs))).split(", ")]
        return ", ".join(parts)

    def __repr__(self) -> str:
        return f"parse_weighted('{self}')"


def _group_by_weight(weights: Mapping[TwoCards, Fraction]) -> dict[Fraction, list[TwoCards]]:
    groups = defaultdict(list)
    for pair, weight in weights.items():
        groups[weight].append(pair)
    return groups


class Layer(NamedTuple):
    """Part of a range. The layers that have a holding add up to its weight, as a whole number."""

    weight: int
    pairs: list[TwoCards]


def layers_of(held: Range | None, hole_size: int) -> list[Layer]:
    """The core counts plain ranges, so a weighted one is taken as a sum of them."""
    if not isinstance(held, WeightedRange):
        return [Layer(1, list(held.pairs) if held else [])]
    groups = _group_by_weight(held.weights)
    unit = math.lcm(*(weight.denominator for weight in groups))
    plain = sorted(Layer(int(weight * unit), pairs) for weight, pairs in groups.items())

    def merged(layers: Iterable[Layer]) -> list[TwoCards]:
        return [pair for layer in layers for pair in layer.pairs]

    if hole_size == 3:
        # Three cards take the largest weight of any two, so each layer has all the heavier hands.
        below = [0, *(layer.weight for layer in plain)]
        return [Layer(one.weight - below[n], merged(plain[n:])) for n, one in enumerate(plain)]
    if len(plain) <= _MOST_PLAIN_LAYERS:
        return plain
    # A solver's range has a weight for each hand. It takes fewer layers by binary digits.
    digits = [2**place for place in range(unit.bit_length())]
    binary = [Layer(digit, merged(one for one in plain if one.weight & digit)) for digit in digits]
    return min(plain, [layer for layer in binary if layer.pairs], key=len)


def parse_weighted(typed: str) -> Range:
    """A range with or without weights. Here 87s+ is every suited connector from 87s up.

    A hand that is in several parts takes its weight from the narrowest.
    """
    parts = list(_parts(tidy_range(typed)))
    scale = _scale_of_bare_weights(parts)
    weights: dict[TwoCards, Fraction] = {}
    source: dict[TwoCards, _Part] = {}
    for part in sorted(parts, key=lambda part: len(part.hands), reverse=True):
        weight = _read_weight(part, scale)
        for pair in part.hands:
            earlier = source.get(pair)
            if earlier and len(earlier.hands) == len(part.hands) and weights[pair] != weight:
                raise MalformedError(
                    f"{show(earlier.typed)} and {show(part.typed)} give one hand two weights; "
                    "keep one"
                )
            weights[pair], source[pair] = weight, part
    held = {pair: weight for pair, weight in weights.items() if weight}
    if not held:
        raise MalformedError("this range has no hand with a weight above 0")
    if set(held.values()) == {1}:
        return Range(frozenset(held))
    return WeightedRange(frozenset(held), held)


class _Part(NamedTuple):
    typed: str
    hands: frozenset[TwoCards]
    weight: str  # as typed; "100%" if it has none


def _parts(text: str) -> Iterator[_Part]:
    text = re.sub(r" ?([:@(]) ?", r"\1", text).replace(" %", "%").replace(" )", ")")
    text = re.sub(r"\btop ?(?=[0-9.]+%)", "", text, flags=re.IGNORECASE)
    if comma := re.search(r"[^\s,;]*:0,[0-9]+(?![^\s,;])", text):
        raise MalformedError(
            f"{show(comma[0])} could be one weight or two parts; write a weight with a point, as "
            "in 0.25, or put a space after the comma"
        )
    text = _BRACKETED.sub(_weigh_each, text)
    for typed in dict.fromkeys(re.findall(r"[^\s,;]+", text)):
        yield _read_weighted_part(typed)


def _weigh_each(bracketed: re.Match[str]) -> str:
    percent, inside = bracketed.groups()
    return "".join(f" {hands}:{percent}% " for hands in re.findall(r"[^\s,;]+", inside))


def _read_weighted_part(typed: str) -> _Part:
    faults = []
    for spelling in _WEIGHTED:
        if found := spelling.fullmatch(typed):
            weight = found["weight"].rstrip("%") + "%" if "@" in typed else found["weight"]
            try:
                return _Part(typed, _read_hands(found["hands"]), weight)
            except MalformedError as fault:  # the next spelling may have the two the other way
                faults.append(fault)
    if re.search(r"[:@()\[\]]", typed):
        how = "write a weight as in AKs:0.5, AKs:50% or [50]AKs,AQs[/50]"
        raise faults[0] if faults else MalformedError(f"{show(typed)} is not understood; {how}")
    return _Part(typed, _read_hands(typed), "100%")


def _read_hands(typed: str) -> frozenset[TwoCards]:
    if ANY_HAND.fullmatch(typed):
        return ANY_TWO.pairs
    return read_part(typed, connectors_climb=True)


def _scale_of_bare_weights(parts: list[_Part]) -> int:
    """Weights with no % are shares of 1, or percentages if one of them is above 1."""
    bare = {part.typed: Fraction(part.weight) for part in parts if "%" not in part.weight}
    percentages = [typed for typed, weight in bare.items() if weight > 1]
    shares = [typed for typed, weight in bare.items() if 0 < weight < 1]
    if percentages and shares:
        raise MalformedError(
            f"{show(percentages[0])} looks like a percentage and {show(shares[0])} like a share of "
            "1; add a % to each percentage"
        )
    unsure = [typed for typed, weight in bare.items() if weight == 1 and "(" in typed]
    if unsure and not percentages and not shares:
        raise MalformedError(f"{show(unsure[0])} could be 1% or 100%; add a % to the weight")
    return 100 if percentages else 1


def _read_weight(part: _Part, scale: int) -> Fraction:
    weight = Fraction(part.weight.rstrip("%")) / (100 if "%" in part.weight else scale)
    if weight > 1:
        raise MalformedError(f"{show(part.typed)} has a weight above 100%")
    return weight


def _spell(weight: Fraction) -> str:
    decimal = Decimal(weight.numerator) / weight.denominator
    return f"{decimal:f}" if decimal == weight else str(weight)
