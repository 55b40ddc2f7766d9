"""What the table says about a hand. The person is "You", and so takes the plain verb."""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby

from house.cardroom import ActionKind, Options, SeatView
from house.cardroom.events import (
    Awarded,
    Event,
    Mucked,
    PlayerActed,
    PointSet,
    Posted,
    Returned,
    Shown,
    StreetDealt,
)
from house.cards import Card, HandValue
from house.floor.money import format_credits
from house.game import HandLine
from house.game.words import a_hand as a_line
from house.tournament.amounts import ordinal
from pygame_table.housegame.words import colour_of
from pygame_table.ui.suits import cards_text
from pygame_table.ui.widgets import ListRow, Message

YOU = "You"


def does(name: str, verb: str, rest: str = "") -> str:
    return f"{name} {verb}{'' if name == YOU else 's'} {rest}".strip()


def narrate(event: Event, names: Mapping[int, str], view: SeatView) -> str:
    """An event in a few words; nothing for those that need none."""
    match event:
        case Posted(seat, forced, amount):
            return does(names[seat], "post", f"the {forced} of {amount:,}")
        case PlayerActed(seat, _, move, amount, total, all_in):
            sums = {
                ActionKind.CALL: f"{amount:,}",
                ActionKind.BET: f"{total:,}",
                ActionKind.RAISE: f"to {total:,}",
            }
            said = does(names[seat], move, sums.get(move, ""))
            return f"{said}, all-in" if all_in else said
        case PointSet(seat):
            return does(names[seat], "set", "the point")
        case Returned(seat, amount):
            return does(names[seat], "take", f"back {amount:,}, uncalled")
        case StreetDealt(street, cards):
            return f"The {street}: {cards_text(*cards)}"
        case Shown(seat, cards):
            hand = view.best_hand(seat)
            return does(names[seat], "show", hand_in_words(hand) if hand else cards_text(*cards))
        case Mucked(seat):
            return does(names[seat], "muck")
    return ""


def action_label(event: PlayerActed) -> str:
    label = "Raise to" if event.move is ActionKind.RAISE else event.move.capitalize()
    return "All-in" if event.all_in else label


def hand_in_words(hand: HandValue) -> str:
    """As in "a pair of tens", "a flush, ace high" or "ace high"."""
    article = a_line(HandLine.of(hand)).startswith("a ")
    return f"a {str(hand).lower()}" if article else str(hand).lower()


def question(options: Options, point: Card | None) -> str:
    if options.points:
        return "Choose your point" if point is None else f"Set {cards_text(point)} as your point?"
    if options.to_call:
        return f"Your turn: {options.to_call:,} to call"
    if not options.can_raise:
        return "Your turn: check"
    return "Your turn: check or bet" if options.opens else "Your turn: check or raise"


def finish(place: int, field: int, *, shared: bool) -> str:
    return f"You finish {'equal ' if shared else ''}{ordinal(place)} of {field:,}"


def short_name(hand: HandValue | None) -> str:
    """For under a seat's cards: "Full house", "Pair of tens"."""
    return str(hand or "").partition(",")[0]


def pots_won(view: SeatView) -> list[list[Awarded]]:
    """Each pot's shares, the main pot's last. If the same players win them all, they are one."""
    awards = [event for event in view.events if isinstance(event, Awarded)]
    pots = [list(shares) for _, shares in groupby(awards, lambda share: share.pot)]
    if len({frozenset(share.seat for share in shares) for shares in pots}) != 1:
        return pots
    winners = [share.seat for share in pots[0]]
    return [
        [
            Awarded(seat, sum(one.amount for one in awards if one.seat == seat), 0)
            for seat in winners
        ]
    ]


def pot_verdict(awards: Sequence[Awarded], names: Mapping[int, str], *, several_pots: bool) -> str:
    """Who takes one pot."""
    total = sum(award.amount for award in awards)
    amount = f"{total:,} from {_pots(awards[:1])}" if several_pots else f"{total:,}"
    winners = [names[award.seat] for award in awards]
    if len(winners) == 1:
        # Not "You win": that names a gain, and a pot also holds the person's own bets.
        return does(winners[0], "take" if winners[0] == YOU else "win", amount)
    who = " and ".join(winners) if len(winners) == 2 else f"{len(winners)} players"
    return f"{who} split {amount}"


def result(view: SeatView, names: Mapping[int, str], before: Mapping[int, int]) -> Message:
    """A row for each winner and for the person, with what the hand made or cost them."""
    pots = pots_won(view)
    awards, main, several_pots = list(chain(*pots)), pots[-1], len(pots) > 1
    headline = pot_verdict(main, names, several_pots=several_pots)
    contested = sum(not state.folded for state in view.seats.values()) > 1
    if contested and (best := view.best_hand(main[0].seat)):
        headline += f" with {hand_in_words(best)}"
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
        rows.append(ListRow(names[seat], text, format_credits(net, signed=True), colour_of(net)))
    return Message(headline, rows=tuple(rows))


def _pots(won: Sequence[Awarded]) -> str:
    if len(won) > 1:
        return f"{len(won)} pots"
    return f"side pot {won[0].pot}" if won[0].pot else "the main pot"
