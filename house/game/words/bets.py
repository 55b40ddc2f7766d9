"""Wagers by their own names, and what a player does with them."""

from collections.abc import Sequence
from fractions import Fraction

from house.game.amounts import format_amount
from house.game.betting import Choice, Move, MoveKind
from house.game.deal import Street
from house.game.lines import HandLine
from house.game.model import Game
from house.game.wagers import Decision, Otherwise
from house.game.words.phrases import antes, capital, listing, multiples

_SHARES = {Fraction(0): "none", Fraction(1, 2): "half"}


def may_fold(game: Game) -> bool:
    return any(one.otherwise is Otherwise.FOLD for one in game.raises.decisions.values())


def riding_streets(game: Game) -> list[Street]:
    """Those whose bets are put out with the ante, to be taken back or let ride."""
    decisions = game.raises.decisions
    return [street for street in decisions if decisions[street].otherwise is Otherwise.TAKE_BACK]


def the_wager(game: Game, wager: str) -> str:
    """In a sentence: "the ante", "the Super Bonus"; for the raises, "the Play" or "a bet"."""
    if wager in game.wagers:
        return f"the {game.wagers[wager].name or wager}"
    names = {one.name or game.raises.name for one in game.raises.decisions.values()}
    name = names.pop() if len(names) == 1 else None
    return f"the {name}" if name else "a bet"


def own_name(game: Game, street: Street) -> str | None:
    """The name of one street's bet, if it has one that no other street's has."""
    names = {on: one.name or game.raises.name for on, one in game.raises.decisions.items()}
    return names[street] if list(names.values()).count(names[street]) == 1 else None


def bet_name(game: Game, street: Street) -> str:
    """One street's bet as a heading: "3rd Street", "Play on the flop", "Bet on the turn"."""
    if name := own_name(game, street):
        return name
    shared = game.raises.decisions[street].name or game.raises.name or "Bet"
    return f"{shared} {game.board.when(street)}" if game.board.size else shared


def opening_wagers(game: Game) -> str:
    """All that is put out before the deal: "an ante and an equal blind"."""
    wagers = [f"an ante ({game.ante.name})" if game.ante.name else "an ante"]
    if game.blind:
        wagers.append(f"an equal {game.blind.name or 'blind'}")
    for street in riding_streets(game):
        size, name = antes(game.raises.decisions[street].bet), own_name(game, street)
        decided = f"a bet of {size} that is decided {game.board.when(street)}"
        wagers.append(f"{name} ({size})" if name else decided)
    return listing(wagers, "and")


def share_in_words(share: Fraction) -> str:
    """Such as "half" or "1/4"."""
    return _SHARES.get(share, str(share))


def surrendered(game: Game) -> str:
    """Such as "half of the ante". It is empty if a fold loses all of each opening wager."""
    parts = [
        f"{share_in_words(wager.fold_loses)} of {the_wager(game, name)}"
        for name, wager in game.wagers.items()
        if wager.fold_loses < 1
    ]
    return listing(parts, "and") if parts else ""


def sizes_needing(decision: Decision) -> dict[HandLine, list[Fraction]]:
    """The sizes that need a hand, by that hand."""
    sizes: dict[HandLine, list[Fraction]] = {}
    for size, hand in decision.needs.items():
        sizes.setdefault(hand, []).append(size)
    return sizes


def move_in_words(game: Game, move: Move) -> str:
    """As a player says it: "bet 2", "fold", "let it ride" or "take it back"."""
    if move.street in riding_streets(game):
        return "let it ride" if move.size else "take it back"
    return str(move)


def choice_in_words(game: Game, choice: Choice, point: str = "") -> str:
    """Such as "point Ah, bet 2". `point` is another way to write that card."""
    parts = [] if choice.point is None else [f"point {point or choice.point}"]
    if choice.move:
        parts.append(move_in_words(game, choice.move))
    return ", ".join(parts)


def move_and_street(game: Game, move: Move) -> str:
    """Such as "bet 2 on the flop", "4th Street 3×" or "Bet 1 taken back"."""
    name = own_name(game, move.street)
    if name is None:
        said = move_in_words(game, move)
        return f"{said} {game.board.when(move.street)}" if game.board.size else said
    if move.street in riding_streets(game):
        return f"{name} rides" if move.size else f"{name} taken back"
    if move.size:
        return f"{name} {multiples([move.size])}"
    return f"{move} at {name}" if len(game.raises.decisions) > 1 else str(move)


def moves_in_words(game: Game, moves: Sequence[Move], *, heading: bool = True) -> str:
    """A round's betting: "Bet 2 on the flop"; "Check" if nothing was raised or folded.

    Unless it is a `heading`, only wagers' names have capitals.
    """
    told = [move_and_street(game, move) for move in moves if move.kind is not MoveKind.CHECK]
    text = ", ".join(told) or ("check" if moves else "no decision")
    return capital(text) if heading else text


def total_in_words(total: Fraction, folded: bool) -> str:
    """A round's betting by its total alone: "Bets of 5 in all", "Fold after bets of 2"."""
    if not total:
        return "Fold with no bet made" if folded else "No bet made"
    bets = format_amount(total)
    return f"Fold after bets of {bets}" if folded else f"Bets of {bets} in all"
