"""The exact value of every choice at one decision, with no prior solve."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from string import ascii_lowercase
from typing import Any, SupportsIndex

from house.analysis.results import fraction_text
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.interface import Situation
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.work import Progress, Work
from house.cards import Card, CardsLike, format_cards, parse_cards, require_count
from house.errors import IllegalError, InputError, MalformedError, suggest
from house.game import betting
from house.game.amounts import format_amount, parse_antes
from house.game.betting import Choice, Move, Moves, legal_moves, ways_to
from house.game.deal import Street
from house.game.files.loading import GameLike, load_game
from house.game.model import Game
from house.game.strategy.reasons import reason
from house.game.words import listing

RaisedLike = str | int | float | Fraction | Sequence[Move] | None


@dataclass(frozen=True)
class Option:
    """`value` is the round's mean net in antes, with best play afterwards. `cost` is what it
    gives up against the best choice."""

    choice: Choice
    value: Fraction
    cost: Fraction


@dataclass(frozen=True)
class Advice:
    """The exact value of every choice in one situation, as `advise` gives it."""

    game: Game
    """The game that is being played."""
    street: Street
    """The street of the decision."""
    hole: tuple[Card, ...]
    """The player's cards."""
    board: tuple[Card, ...]
    """The face-up board."""
    point: Card | None
    """The point, if it was given."""
    earlier: Moves
    """One way to have bet the earlier streets that fits what was raised."""
    options: tuple[Option, ...]
    """Best first; equal values are in the order that the solver prefers."""
    dealer_cards: tuple[Card, ...] = ()
    """Those of the dealer's cards that the player knows, in the order dealt."""

    @property
    def shown(self) -> Card | None:
        """The dealer's first card, if the player knows it."""
        return self.dealer_cards[0] if self.dealer_cards else None

    @property
    def best(self) -> Option:
        """The option with the highest value."""
        return self.options[0]

    @property
    def reason(self) -> str:
        """What the best choice holds on to, in the words that strategy files use."""
        shown = self.dealer_cards[:1]
        return reason(self.game, self.best.choice, self.hole, self.board, self.point, shown)

    def to_dict(self) -> dict[str, Any]:
        """As `advise --json` prints it."""
        options = list(map(_option, self.options))
        return {
            "name": self.game.name,
            "street": self.game.board.name(self.street),
            "hole": format_cards(self.hole),
            "board": format_cards(self.board),
            "point": None if self.point is None else str(self.point),
            "raised": fraction_text(betting.raised(self.earlier)),
            "dealer": format_cards(self.dealer_cards) or None,
            "best": options[0],
            "reason": self.reason,
            "options": options,
        }


def _option(option: Option) -> dict[str, Any]:
    move, point = option.choice.move, option.choice.point
    return {
        "choice": str(option.choice),
        "point": None if point is None else str(point),
        "action": str(move.kind) if move else None,
        "bet": fraction_text(move.size) if move and move.size else None,
        "value": fraction_text(option.value),
        "cost": fraction_text(option.cost),
    }


def advise(
    game: GameLike,
    hole: CardsLike,
    board: CardsLike = (),
    *,
    point: str | SupportsIndex | None = None,
    raised: RaisedLike = None,
    shown: CardsLike | SupportsIndex | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Value each choice on the street that `board` shows.

    `point` is the point, if it is set. `raised` is what was bet on earlier streets: a total in
    antes, text such as "preflop 2, flop 1", or the moves. By default the player has checked
    wherever they could. `shown` is the dealer's first card or cards, in the order dealt, be they
    face up or seen by accident. Only a decision on the hole cards alone is slow enough to use
    `threads` and `progress`.
    """
    game, hole, board = load_game(game), parse_cards(hole), parse_cards(board)
    require_count(hole, game.player.cards, game.player.cards, f"a holding in {game.name}")
    seen = _dealer_cards(game, shown)
    parse_cards(hole + board + seen)
    street = game.board.street_with(len(board))
    if street is None:
        sizes = listing([str(game.board.size_on(one)) for one in game.board.streets], "or")
        raise IllegalError(f"the board ({format_cards(board)}) needs {sizes} cards")
    earlier = _earlier_moves(
        game,
        street,
        raised,
        partial(_could_make, game, hole, board, None if point is None else Card(point)),
    )
    _require_decision(game, street, earlier)
    point = _check_point(game, street, hole, None if point is None else Card(point))

    already_set = point is not None and street is not game.point_street
    situation = Situation(street, earlier, hole, board, seen, point if already_set else None)
    solver = solver_for(Plan(game, sees=[Seen.DEALER] * (len(seen) - game.dealer.shows)))
    values = solver.value_choices(situation, Work.of(threads, progress=progress))
    if point is not None and not already_set:
        values = {choice: v for choice, v in values.items() if choice.point in (point, None)}
    ranked = sorted(values.items(), key=lambda item: -item[1])
    options = tuple(Option(choice, value, ranked[0][1] - value) for choice, value in ranked)
    return Advice(game, street, hole, board, point, earlier, options, seen)


def _dealer_cards(game: Game, shown: CardsLike | SupportsIndex | None) -> tuple[Card, ...]:
    if shown is None:
        cards: tuple[Card, ...] = ()
    elif isinstance(shown, Iterable):
        cards = parse_cards(shown)
    else:
        cards = (Card(shown),)
    if cards and not game.dealer:
        raise IllegalError(f"{game.name} has no dealer; leave out the dealer's cards")
    if len(cards) > game.dealer.cards:
        raise IllegalError(
            f"the dealer holds {game.dealer.cards} cards in {game.name}, and "
            f"{format_cards(cards)} is {len(cards)}"
        )
    if game.dealer.shows and not cards:
        raise IllegalError(f"{game.name} deals the dealer's first card face up; say which it is")
    return cards


def _require_decision(game: Game, street: Street, earlier: Moves) -> None:
    if legal_moves(game, street, earlier) or street is game.point_street:
        return
    if street in game.raises.decisions:
        raise IllegalError(f"{game.name} allows one raise, and it was made; nothing is left to bet")
    asked = [
        f"{game.board.when(other)} ({game.board.size_on(other)} board cards)"
        for other in game.decision_streets
    ]
    where = f"the player decides {' and '.join(asked)}" if asked else "nor on any other street"
    raise IllegalError(f"{game.name} has no decision {game.board.when(street)}; {where}")


def _check_point(
    game: Game, street: Street, hole: tuple[Card, ...], point: Card | None
) -> Card | None:
    set_on = game.point_street
    if point is None:
        if set_on is not None and set_on < street:
            raise IllegalError(f"the point was set {game.board.when(set_on)}; say which card it is")
    elif set_on is None:
        raise IllegalError(f"{game.name} has no point; leave it out")
    elif set_on > street:
        raise IllegalError(f"the point is only set {game.board.when(set_on)}; leave it out")
    elif point not in hole:
        raise IllegalError(f"the point {point} is not one of the hole cards {format_cards(hole)}")
    return point


def _could_make(
    game: Game, hole: tuple[Card, ...], board: tuple[Card, ...], point: Card | None, move: Move
) -> bool:
    """Whether these cards held any hand that an earlier move needed."""
    is_set = game.point_street is not None and game.point_street <= move.street
    then = board[: game.board.size_on(move.street)]
    return betting.holds_need(game, move, hole, then, point if is_set and point in hole else None)


def _earlier_moves(
    game: Game, street: Street, raised: RaisedLike, could_make: Callable[[Move], bool]
) -> Moves:
    """One legal way to reach a street with what was raised. All such ways have the same future."""
    every_way = ways_to(game, street)
    ways = [way for way in every_way if all(map(could_make, way))]
    if not ways:
        raise IllegalError("these cards lacked the hand that an earlier bet needs, and so folded")
    totals = " or ".join(map(format_amount, sorted(set(map(betting.raised, ways)))))
    if raised is None:
        fewest = min(len(_bets(way)) for way in ways)
        fitting = [way for way in ways if len(_bets(way)) == fewest]
        if len(set(map(betting.raised, fitting))) > 1:
            raise InputError(f"say how much was raised on earlier streets: {totals} antes")
        return fitting[0]
    said = _read_raised(game, raised)
    for way in ways:
        if said in (betting.raised(way), _bets(way)):
            return way
    with_cards = " with these cards" if ways != every_way else ""
    raise IllegalError(
        f"those raises cannot have been made{with_cards} before this street in {game.name}; "
        f"they can add up to {totals} antes"
    )


def _bets(moves: Sequence[Move]) -> dict[Street, Fraction]:
    return {move.street: move.size for move in moves if move.size}


def _read_raised(game: Game, raised: RaisedLike) -> Fraction | dict[Street, Fraction]:
    if isinstance(raised, list | tuple):
        return _bets(raised)
    if not isinstance(raised, str):
        return parse_antes(raised)
    text = raised.casefold().replace("pre-flop", "preflop")
    if not re.search("[a-w]", text):
        return _read_antes(text)
    bets, streets = {}, {game.board.name(street): street for street in game.board.streets}
    for part in re.split(r"[,;\s]+(?=[a-w])", text.strip()):
        size = part.lstrip(ascii_lowercase)
        name = part.removesuffix(size)
        if name not in streets:
            raise MalformedError(f"raised: {name!r} is not a street; {suggest(name, streets)}")
        bets[streets[name]] = _read_antes(size.lstrip(" :="))
    return {street: size for street, size in bets.items() if size}


def _read_antes(text: str) -> Fraction:
    try:
        return parse_antes(text)
    except InputError as error:
        raise MalformedError(f"raised: {error}; write antes, as in 3 or 'preflop 3'") from None
