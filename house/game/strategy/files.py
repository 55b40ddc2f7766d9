"""Strategy files: what a person can follow at the table. See docs/formats/strategy.md."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated, Any, NamedTuple, Self

from pydantic import PlainValidator, model_validator

from house.cards import Card
from house.errors import IllegalError, InputError, MalformedError
from house.game.amounts import format_amount, parse_antes
from house.game.betting import Choice, Move, MoveKind, legal_choices, legal_moves, point_order
from house.game.deal import HOLDEM, Street
from house.game.files.loading import MAX_FILE_BYTES, read_document
from house.game.keys import NAME, PROSE, Key
from house.game.lines import HandLine
from house.game.model import Game
from house.game.round import Round
from house.game.strategy.conditions import BEST_HAND, MAX_CONDITIONS, Condition, conditions_met
from house.game.words import capital, listing, move_in_words
from house.game.words.bets import own_name
from house.ranges import Range
from house.text.reading import read_bytes
from house.text.toml import FieldError, Section, check_format, plain_word, raise_faults

STRATEGY_FORMAT = 2
MAX_CLAUSES = 63
TERMS_IN_A_LINE = 3

Clause = tuple[Condition, ...]
"""Conditions that must all hold."""


def _clause(typed: object) -> Clause:
    return tuple(map(Condition.parse, typed if isinstance(typed, list | tuple) else [typed]))


def _preferences(typed: object) -> tuple[Clause, ...]:
    preferences, faults = [], []
    for place, preference in enumerate(typed if isinstance(typed, list | tuple) else [typed]):
        try:
            preferences.append(_clause(preference))
        except InputError as error:
            faults.append(FieldError((place,), str(error)))
    raise_faults(faults)
    return tuple(preferences)


def _bet(typed: object) -> Fraction | MoveKind:
    word = plain_word(str(typed)).replace("_", "")
    return _NOT_BETTING.get(word) or parse_antes(typed)


_NOT_BETTING = {"check": MoveKind.CHECK, "fold": MoveKind.FOLD, "takeback": MoveKind.TAKE_BACK}


class PointPreferences(Section):
    """How the point is chosen. Each preference in turn keeps the points that meet it, if any."""

    prefer: Annotated[tuple[Clause, ...], PlainValidator(_preferences)] = ()


class BettingRule(Section):
    """Bet so many antes when all the conditions hold. A bet of 0 checks, folds or takes back."""

    when: Annotated[Clause, PlainValidator(_clause)] = ()
    bet: Annotated[Fraction | MoveKind, PlainValidator(_bet)]

    @property
    def size(self) -> Fraction:
        return Fraction(0) if isinstance(self.bet, MoveKind) else self.bet


class StreetRules(Section):
    """The first rule that holds, and whose bet is allowed, is followed. Otherwise none is made."""

    rules: tuple[BettingRule, ...]


class CardPart(NamedTuple):
    """The point's part of a strategy, or one street's, in words."""

    heading: str
    lines: list[str]
    """One for each preference or rule, and last, what to do if none applies and that can happen."""


class Strategy(Section):
    """A way to play that a person can follow. What it leaves out is played as well as it can be."""

    format: int = STRATEGY_FORMAT
    """The version of its file: the oldest that can hold it."""
    name: Annotated[str, Key(NAME, "Name", "The strategy's name.")] = "Untitled strategy"
    description: Annotated[str, Key(PROSE, "Description", "What it assumes.")] = ""
    point: PointPreferences | None = None
    """How the point is chosen; None leaves it to best play."""
    deal: StreetRules | None = None
    """The same as `preflop`, by its name on any board but hold'em's."""
    preflop: StreetRules | None = None
    """The rules on the hole cards alone; None leaves that decision to best play."""
    flop: StreetRules | None = None
    """The rules on the flop, in the same way."""
    turn: StreetRules | None = None
    """The rules on the turn."""
    river: StreetRules | None = None
    """The rules on the river."""

    @model_validator(mode="before")
    @classmethod
    def _known_format(cls, data: Any) -> Any:
        if isinstance(data, Mapping) and data.keys() & {"player", "dealer"}:
            raise MalformedError("this is a game file, not a strategy")
        check_format(data, STRATEGY_FORMAT)
        return data

    @model_validator(mode="after")
    def _oldest_format(self) -> Self:
        if self.deal and self.preflop:
            raise FieldError(("deal",), "this is `preflop` by another name; keep one of the two")
        needed = [2 if self.deal else 1]
        for key, clause in self._clauses():
            # Without the game, the point's street is not known. Most set it on the flop.
            street = Street.FLOP if key[0] == "point" else _street(str(key[0]))
            needed += [condition.since(street) for condition in clause]
        object.__setattr__(self, "format", max(needed))
        return self

    def rules(self, street: Street) -> tuple[BettingRule, ...] | None:
        """A street's rules; None if it is left to best play."""
        part: StreetRules | None = getattr(self, self._key(street))
        return part.rules if part else None

    @property
    def lines(self) -> int:
        """How long it is to say: its preferences and rules together.

        Each three terms of a range count as a line, and "best hand" as none. What is done when
        nothing applies is extra.
        """
        return sum(
            _lines(clause)
            for key, clause in self._clauses()
            if key[0] != "point" or clause != (BEST_HAND,)
        )

    @property
    def conditions(self) -> list[Condition]:
        """Each that it asks, once, and without `not`."""
        return list(dict.fromkeys(c.positive for _, clause in self._clauses() for c in clause))

    def check(self, game: Game) -> None:
        """Raises a FieldError, with any `others`, unless it can be followed in the game."""
        raise_faults(self._misfits(game))

    def in_words(self, game: Game) -> list[CardPart]:
        """As a rack card has it, in the order of play."""
        return list(self.parts(game).values())

    def parts(self, game: Game) -> dict[str, CardPart]:
        """The same, under "point" or the street's name."""
        parts = {}
        for street in game.board.streets:
            when = game.board.when(street)
            if self.point and street is game.point_street:
                parts["point"] = CardPart(f"The point, {when}", _say_point(game, self.point.prefer))
            if (rules := self.rules(street)) is not None:
                lines = [_say(game, street, rule, not place) for place, rule in enumerate(rules)]
                needs = game.raises.decisions[street].needs
                if all(rule.when or rule.size in needs for rule in rules):
                    lines.append(_say(game, street, BettingRule(bet=Fraction(0)), not rules))
                parts[game.board.name(street)] = CardPart(bet_heading(game, street), lines)
        return parts

    def choose(self, played: Round) -> Choice:
        """What the seat to act does. A choice that is left to best play needs `advise`."""
        if played.turn is None:
            raise IllegalError("the round is over")
        game, street, seat = played.game, played.street, played.seats[played.turn]
        moves, rules = legal_moves(game, street, seat.moves), self.rules(street)
        setting = street is game.point_street
        if (moves and rules is None) or (setting and not self.point):
            when = game.board.when(street)
            raise IllegalError(f"{self.name} leaves a choice {when} to best play")
        preferences = self.point.prefer if self.point and setting else ()
        clauses = [*preferences, *(rule.when for rule in rules or ())]
        asked = [condition for clause in clauses for condition in clause]
        met = conditions_met(game, asked, seat.hole, played.board, played.shown)
        point: Card | None = seat.point
        if setting:
            points = point_order(seat.hole)
            for preference in preferences:
                points = (
                    tuple(card for card in points if met[card].issuperset(preference)) or points
                )
            point = points[0]
        allowed = legal_choices(game, street, seat.moves, seat.hole, played.board, seat.point)
        by_size = {move.size: Choice(move, point if setting else None) for move in moves}
        for rule in rules or ():
            if met[point].issuperset(rule.when) and by_size.get(rule.size) in allowed:
                return by_size[rule.size]
        return by_size[Fraction(0)] if moves else Choice(None, point)

    def to_dict(self) -> dict[str, Any]:
        """As its file holds it, fit for JSON and `Strategy.from_dict`."""
        data: dict[str, Any] = {"format": self.format, "name": self.name}
        if self.description:
            data["description"] = self.description
        if self.point:
            data["point"] = {"prefer": list(map(_typed, self.point.prefer))}
        for street in Street:
            if (rules := self.rules(street)) is not None:
                typed = [{"when": _typed(rule.when), "bet": _antes(rule.size)} for rule in rules]
                data[self._key(street)] = {"rules": typed}
        return data

    def _key(self, street: Street) -> str:
        return "deal" if street is Street.PREFLOP and self.deal else str(street)

    def _clauses(self) -> Iterator[tuple[tuple[str | int, ...], Clause]]:
        for place, preference in enumerate(self.point.prefer if self.point else ()):
            yield ("point", "prefer", place), preference
        for street in Street:
            for place, rule in enumerate(self.rules(street) or ()):
                yield (self._key(street), "rules", place, "when"), rule.when

    def _misfits(self, game: Game) -> Iterator[FieldError]:
        if self.point and game.point_street is None:
            yield FieldError(("point",), f"{game.name} has no point; remove this part")
        for street in Street:
            yield from self._wrong_bets(game, street)
        for key, clause in self._clauses():
            asked_on = game.point_street if key[0] == "point" else _street(str(key[0]))
            if asked_on is not None and asked_on in game.board.streets:
                for condition in clause:
                    if why := condition.unaskable(game, asked_on):
                        yield FieldError(key, f"'{condition.positive}' {why}")
            if key[2] == MAX_CLAUSES:
                yield FieldError(key[:2], f"this has more than the limit of {MAX_CLAUSES} lines")
        if len(self.conditions) > MAX_CONDITIONS:
            yield FieldError((), f"a strategy may ask up to {MAX_CONDITIONS} different conditions")

    def _wrong_bets(self, game: Game, street: Street) -> Iterator[FieldError]:
        rules, decision = self.rules(street), game.raises.decisions.get(street)
        if rules is None:
            return
        key, board = self._key(street), game.board
        if decision is None:
            when = board.when(street) if street in board.streets else f"in [{key}]"
            bets = [board.when(one) for one in game.raises.decisions]
            if board != HOLDEM:
                bets = [
                    f"{board.when(one)}, in [{board.name(one)}]" for one in game.raises.decisions
                ]
            problem = f"{game.name} has no bet {when}; its player bets "
            problem += listing(bets or ["nowhere"], "and")
            yield FieldError((key, "rules", 0) if rules else (key,), problem)
            return
        for place, rule in enumerate(rules):
            if rule.bet not in (0, decision.otherwise, *decision.bet):
                asked = f"a bet of {format_amount(rule.size)}" if rule.size else f"a {rule.bet}"
                sizes = listing(list(map(format_amount, decision.bet)), "or")
                yield FieldError(
                    (key, "rules", place, "bet"),
                    f"{game.name} does not offer {asked} {board.when(street)}; "
                    f"write {sizes}, or 0 to {decision.otherwise.replace('-', ' ')}",
                )


def bet_heading(game: Game, street: Street) -> str:
    """Over one street's rules: "On the flop", or "4th Street, on the first community card"."""
    when, name = game.board.when(street), own_name(game, street)
    return f"{name}, {when}" if name else capital(when)


def _street(key: str) -> Street:
    return Street.PREFLOP if key == "deal" else Street[key.upper()]


def _lines(clause: Clause) -> int:
    ranges = [one.value for one in clause if isinstance(one.value, Range)]
    terms = sum(len(str(hands).split(",")) for hands in ranges)
    return max(1, ceil(terms / TERMS_IN_A_LINE))


def _all(game: Game, clause: Clause) -> str:
    return listing([condition.in_words(game.ranking) for condition in clause] or [""], "and")


def _say_point(game: Game, preferences: Sequence[Clause]) -> list[str]:
    lines = [
        "Play your best hand." if one == (BEST_HAND,) else f"Keep {_all(game, one) or 'any cards'}."
        for one in preferences
    ]
    take = "If two points make it, take" if preferences == ((BEST_HAND,),) else "Take"
    return [*lines, f"{take} the highest card; of a pair, the one suited with the third card."]


def _say(game: Game, street: Street, rule: BettingRule, first: bool) -> str:
    decision = game.raises.decisions[street]
    kind = MoveKind.BET if rule.size else MoveKind(decision.otherwise)
    move, when = move_in_words(game, Move(street, kind, rule.size)), rule.when
    if (needed := decision.needs.get(rule.size)) and not any(
        isinstance(one.value, HandLine)
        and not one.negated
        and game.ranking.strength(one.value) >= game.ranking.strength(needed)
        for one in when
    ):
        when = (*when, Condition.of_hand(needed))
    if when:
        return f"{capital(move)} with {_all(game, when)}."
    return f"{'Always' if first else 'Otherwise'} {move}."


def _typed(clause: Clause) -> str | list[str]:
    return str(clause[0]) if len(clause) == 1 else list(map(str, clause))


def _antes(size: Fraction) -> int | str:
    return size.numerator if size.denominator == 1 else str(size)


def parse_strategy(
    content: str | bytes, source: str = "strategy.toml", game: Game | None = None
) -> Strategy:
    """A strategy file's content, checked against `game` if one is given.

    `source` is its name in messages, and names an unnamed strategy.
    """
    text, data = read_document(content, source)
    try:
        if "format" not in map(plain_word, data):
            raise FieldError(("format",), f"this key is required; add format = {STRATEGY_FORMAT}")
        strategy = Strategy.from_dict(data)
        if game:
            strategy.check(game)
    except FieldError as error:
        line = _line_of(text, error.key)
        raise_faults(error.under(), f"{source}: line {line}" if line else source)
    return strategy


def _line_of(text: str, key: Sequence[str | int]) -> int | None:
    """The line of the rule at fault. Each rule has one `bet`, and follows its street's name."""
    if len(key) < 3 or key[1] != "rules":
        return None
    code = re.sub(r"#.*", "", text).casefold()
    street = re.search(rf"^[\s\[]*{key[0]}\b".replace("preflop", "pre.?flop"), code, re.M)
    bets = list(re.finditer(r"\bbet\W? *=", code[street.end() :])) if street else []
    if street is None or int(key[2]) >= len(bets):
        return None
    return 1 + code.count("\n", 0, street.end() + bets[int(key[2])].start())


def read_strategy(path: str | os.PathLike[str], game: Game | None = None) -> Strategy:
    """A strategy file, checked against `game` if one is given."""
    return parse_strategy(read_bytes(path, MAX_FILE_BYTES), str(path), game)


def strategy_to_toml(strategy: Strategy) -> str:
    """A strategy's file."""
    from house.game.files.documents import strategy_document  # tomlkit is slow to import

    return strategy_document(strategy.to_dict())
