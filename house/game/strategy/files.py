"""Strategy files: what a person can follow at the table. docs/strategy.md describes them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator, model_validator

from house.cards import Card
from house.errors import IllegalError, InputError, MalformedError
from house.game.amounts import format_amount, parse_antes
from house.game.betting import Choice, MoveKind, legal_moves, point_order
from house.game.deal import Street
from house.game.files.loading import MAX_FILE_BYTES, read_document
from house.game.keys import NAME, PROSE, Key
from house.game.model import Game
from house.game.round import Round
from house.game.strategy.conditions import MAX_CONDITIONS, Condition, conditions_met
from house.game.words import listing
from house.text.reading import read_bytes
from house.text.toml import FieldError, Section, check_format, plain_word, raise_faults

STRATEGY_FORMAT = 1
MAX_CLAUSES = 63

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
    word = plain_word(str(typed))
    return MoveKind(word) if word in ("check", "fold") else parse_antes(typed)


class PointPreferences(Section):
    """How the point is chosen. Each preference in turn keeps the points that meet it, if any."""

    prefer: Annotated[tuple[Clause, ...], PlainValidator(_preferences)] = ()


class BettingRule(Section):
    """Bet so many antes when all the conditions hold. A bet of 0 checks or folds."""

    when: Annotated[Clause, PlainValidator(_clause)] = ()
    bet: Annotated[Fraction | MoveKind, PlainValidator(_bet)]

    @property
    def size(self) -> Fraction:
        return Fraction(0) if isinstance(self.bet, MoveKind) else self.bet


class StreetRules(Section):
    """The first rule that holds is followed. If none does, the player checks or folds."""

    rules: tuple[BettingRule, ...]


class CardPart(NamedTuple):
    """The point's part of a strategy, or one street's, in words."""

    heading: str
    lines: list[str]
    """One for each preference or rule, and last, what to do if none applies and that can happen."""


class Strategy(Section):
    """A way to play that a person can follow. What it leaves out is played as well as it can be."""

    format: int = STRATEGY_FORMAT
    """The version of its file."""
    name: Annotated[str, Key(NAME, "Name", "The strategy's name.")] = "Untitled strategy"
    description: Annotated[str, Key(PROSE, "Description", "What it assumes.")] = ""
    point: PointPreferences | None = None
    """How the point is chosen; None leaves it to best play."""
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

    def rules(self, street: Street) -> tuple[BettingRule, ...] | None:
        """A street's rules; None if it is left to best play."""
        part: StreetRules | None = getattr(self, str(street))
        return part.rules if part else None

    @property
    def lines(self) -> int:
        """Its preferences and rules together."""
        return len(list(self._clauses()))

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
        for street in Street:
            if self.point and street is game.point_street:
                keeps = [
                    f"Keep {_all(preference) or 'any cards'}." for preference in self.point.prefer
                ]
                last = "Take the highest card; of a pair, the one suited with the third card."
                parts["point"] = CardPart(f"The point, {game.board.when(street)}", [*keeps, last])
            if (rules := self.rules(street)) is not None:
                otherwise = game.raises.decisions[street].otherwise
                lines = [_say(rule, otherwise, not place) for place, rule in enumerate(rules)]
                if all(rule.when for rule in rules):
                    lines.append(f"Otherwise {otherwise}.")
                parts[str(street)] = CardPart(game.board.when(street).capitalize(), lines)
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
        met = conditions_met(
            [c for one in clauses for c in one], seat.hole, played.board, played.shown
        )
        point: Card | None = seat.point
        if setting:
            points = point_order(seat.hole)
            for preference in preferences:
                points = (
                    tuple(card for card in points if met[card].issuperset(preference)) or points
                )
            point = points[0]
        size = next((rule.size for rule in rules or () if met[point].issuperset(rule.when)), 0)
        move = next((move for move in moves if move.size == size), None)
        return Choice(move, point if setting else None)

    def to_dict(self) -> dict[str, Any]:
        """As its file holds it, fit for JSON and `Strategy.from_dict`."""
        data: dict[str, Any] = {"format": STRATEGY_FORMAT, "name": self.name}
        data |= {"description": self.description} if self.description else {}
        if self.point:
            data["point"] = {"prefer": list(map(_typed, self.point.prefer))}
        for street in Street:
            if (rules := self.rules(street)) is not None:
                typed = [{"when": _typed(rule.when), "bet": _antes(rule.size)} for rule in rules]
                data[str(street)] = {"rules": typed}
        return data

    def _clauses(self) -> Iterator[tuple[tuple[str | int, ...], Clause]]:
        for place, preference in enumerate(self.point.prefer if self.point else ()):
            yield ("point", "prefer", place), preference
        for street in Street:
            for place, rule in enumerate(self.rules(street) or ()):
                yield (str(street), "rules", place, "when"), rule.when

    def _misfits(self, game: Game) -> Iterator[FieldError]:
        if self.point and game.point_street is None:
            yield FieldError(("point",), f"{game.name} has no point; remove this part")
        for street in Street:
            yield from self._wrong_bets(game, street)
        for key, clause in self._clauses():
            asked_on = game.point_street if key[0] == "point" else Street[str(key[0]).upper()]
            for condition in clause if asked_on is not None else ():
                if why := condition.unaskable(game, asked_on or Street.PREFLOP):
                    yield FieldError(key, f"'{condition.positive}' {why}")
            if key[2] == MAX_CLAUSES:
                yield FieldError(key[:2], f"this has more than the limit of {MAX_CLAUSES} lines")
        if len(self.conditions) > MAX_CONDITIONS:
            yield FieldError((), f"a strategy may ask up to {MAX_CONDITIONS} different conditions")

    def _wrong_bets(self, game: Game, street: Street) -> Iterator[FieldError]:
        rules, decision = self.rules(street), game.raises.decisions.get(street)
        if rules is not None and not decision:
            bets = listing([*map(game.board.when, game.raises.decisions)] or ["nowhere"], "and")
            problem = f"{game.name} has no bet {game.board.when(street)}; its player bets {bets}"
            yield FieldError((str(street), *(("rules", 0) if rules else ())), problem)
        for place, rule in enumerate(rules or () if decision else ()):
            if decision and rule.bet not in (0, decision.otherwise, *decision.bet):
                asked = f"a bet of {format_amount(rule.size)}" if rule.size else f"a {rule.bet}"
                sizes = listing(list(map(format_amount, decision.bet)), "or")
                yield FieldError(
                    (str(street), "rules", place, "bet"),
                    f"{game.name} does not offer {asked} {game.board.when(street)}; "
                    f"write {sizes}, or 0 to {decision.otherwise}",
                )


def _all(clause: Clause) -> str:
    return listing([condition.in_words() for condition in clause] or [""], "and")


def _say(rule: BettingRule, otherwise: str, first: bool) -> str:
    move = f"bet {format_amount(rule.size)}" if rule.size else otherwise
    if rule.when:
        return f"{move.capitalize()} with {_all(rule.when)}."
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
            raise FieldError(("format",), "this key is required; add format = 1")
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
