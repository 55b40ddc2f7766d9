"""What the table says about a hand. The person is "You", and so takes the plain verb."""

from collections.abc import Mapping, Sequence

from house.cardroom import Move, Options, SeatView
from house.cardroom.events import (
    Acted,
    Awarded,
    BoardDealt,
    Event,
    Mucked,
    PointSet,
    Posted,
    Returned,
    Shown,
)
from house.cards import Card
from house.floor.money import format_credits
from pygame_table.kit.suits import cards_text
from pygame_table.kit.theme import BRIGHT_GOLD, CREAM, LOSS, WIN
from pygame_table.kit.widgets import Message, Row

YOU = "You"


def does(name: str, verb: str, rest: str = "") -> str:
    return f"{name} {verb}{'' if name == YOU else 's'} {rest}".strip()


def narrate(event: Event, names: Mapping[int, str], view: SeatView) -> str:
    """An event in a few words; nothing for those that need none."""
    match event:
        case Posted(seat, forced, amount):
            return does(names[seat], "post", f"the {forced} of {amount:,}")
        case Acted(seat, _, move, amount, total, all_in):
            sums = {Move.CALL: f"{amount:,}", Move.BET: f"{total:,}", Move.RAISE: f"to {total:,}"}
            return does(names[seat], move, sums.get(move, "")) + ", all-in" * all_in
        case PointSet(seat):
            return does(names[seat], "set", "the point")
        case Returned(seat, amount):
            return does(names[seat], "take", f"back {amount:,}, uncalled")
        case BoardDealt(street, cards):
            return f"The {street}: {cards_text(*cards)}"
        case Shown(seat, cards):
            hand = view.best_hand(seat)
            return does(names[seat], "show", str(hand).lower() if hand else cards_text(*cards))
        case Mucked(seat):
            return does(names[seat], "muck")
    return ""


def action_label(event: Acted) -> str:
    return "All-in" if event.all_in else event.move.capitalize()


def question(options: Options, point: Card | None) -> str:
    if options.points:
        return "Choose your point" if point is None else f"Set {cards_text(point)} as your point?"
    if options.to_call:
        return f"Your turn: {options.to_call:,} to call"
    return "Your turn: check" + (" or bet" if options.opens else " or raise") * options.can_raise


def awards_of(view: SeatView) -> list[Awarded]:
    return [event for event in view.events if isinstance(event, Awarded)]


def verdict(awards: Sequence[Awarded], names: Mapping[int, str], *, several_pots: bool) -> str:
    """Who takes one pot."""
    total = sum(award.amount for award in awards)
    pot = f"side pot {awards[0].pot}" if awards[0].pot else "the main pot"
    winners = [names[award.seat] for award in awards]
    if len(winners) == 1:
        return does(winners[0], "win", f"{pot}: {total:,}" if several_pots else f"{total:,}")
    who = " and ".join(winners) if len(winners) == 2 else f"{len(winners)} players"
    return f"{who} split {f'{pot}: ' * several_pots}{total:,}"


def result(view: SeatView, names: Mapping[int, str], before: Mapping[int, int]) -> Message:
    """A row for each winner and for the person, with what the hand made or cost them."""
    awards = awards_of(view)
    main = [award for award in awards if award.pot == 0]
    several_pots = len(main) < len(awards)
    headline = verdict(main, names, several_pots=several_pots)
    contested = sum(not state.folded for state in view.seats.values()) > 1
    if contested:
        headline += f" with {str(view.best_hand(main[0].seat)).lower()}"
    rows = []
    for seat in dict.fromkeys([*(award.seat for award in reversed(awards)), view.seat]):
        if seat is None or seat not in view.seats:
            continue
        state, won = view.seats[seat], [award for award in awards if award.seat == seat]
        if state.folded:
            text = "Folded"
        else:
            text = str(view.best_hand(seat)) if contested else "Everyone else folded"
        if won and several_pots:
            text += f" · {sum(award.amount for award in won):,} from {_pots(won)}"
        net = state.stack - before[seat]
        colour = WIN if net > 0 else LOSS if net < 0 else CREAM
        rows.append(Row(names[seat], text, format_credits(net, signed=True), colour))
    return Message(headline, rows=tuple(rows), colour=BRIGHT_GOLD)


def _pots(won: Sequence[Awarded]) -> str:
    if len(won) > 1:
        return f"{len(won)} pots"
    return f"side pot {won[0].pot}" if won[0].pot else "the main pot"
