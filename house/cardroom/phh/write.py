"""A finished hand as PHH text."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from house.cardroom.actions import ActionKind
from house.cardroom.events import (
    HoleCardsDealt,
    Mucked,
    PlayerActed,
    PointSet,
    Shown,
    StreetDealt,
)
from house.cardroom.hand import Hand
from house.cardroom.phh.notation import FORMAT, FORMAT_KEY, VARIANTS
from house.cardroom.phh.portable import Spelling
from house.cardroom.rules import Betting, RoomStreet
from house.cards import DECK, Card
from house.errors import IllegalError

_CODES = {played: code for code, played in VARIANTS.items()}


def write_hand(
    hand: Hand,
    *,
    number: int | None = None,
    names: Mapping[int, str] | None = None,
    seen_by: int | None = None,
) -> str:
    """A .phh file, or with a `number` one section of a .phhs file.

    It holds every hole card, unless `seen_by` limits it to those which that seat saw.
    """
    if not hand.finished:
        raise IllegalError("cannot write the history of a hand that is not over")
    rules, seats = hand.rules, hand.seats
    spelling = Spelling(hand)
    blinds = list(spelling.blinds.values())
    fixed = rules.betting is Betting.FIXED_LIMIT
    fields = {
        "variant": _CODES[rules.game, rules.betting],
        "ante_trimming_status": True,
        "antes": [spelling.ante] * len(seats),
        "blinds_or_straddles": blinds[::-1] if len(seats) == 2 else blinds,  # as the format has it
        "small_bet": rules.big_blind if fixed else None,
        "big_bet": rules.stake(RoomStreet.RIVER) if fixed else None,
        "min_bet": None if fixed else rules.big_blind,
        "starting_stacks": [hand.starting_stacks[seat] for seat in seats],
        "actions": list(_actions(hand, spelling, seen_by)),
        "hand": number,
        "seats": list(seats) if min(seats) > 0 else None,
        "players": [names.get(seat, "") for seat in seats] if names else None,
        "finishing_stacks": [hand.stacks[seat] for seat in seats],
        FORMAT_KEY: FORMAT,
        "_raise_cap": rules.raise_cap,
        "_smallest_chip": rules.smallest_chip if rules.smallest_chip > 1 else None,
        "_absent": [n for n, seat in enumerate(seats, 1) if seat in hand.absent] or None,
    }
    text = "".join(
        f"{key} = {_toml(value)}\n" for key, value in fields.items() if value is not None
    )
    return text if number is None else f"[{number}]\n{text}\n"


def _toml(value: object) -> str:
    """On one line, as PHH files have it. For these values JSON is TOML, but for a raw DEL."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _actions(hand: Hand, spelling: Spelling, seen_by: int | None) -> Iterator[str]:
    players = {seat: f"p{number}" for number, seat in enumerate(hand.seats, 1)}
    shown = {event.seat for event in hand.events if isinstance(event, Shown)}

    def own(seat: int, cards: Iterable[Card]) -> str:
        seen = seen_by in (None, seat) or seat in shown
        return "".join(str(card) if seen else "??" for card in cards)

    for event in hand.events:
        match event:
            case HoleCardsDealt(seats):
                yield from (f"d dh {players[s]} {own(s, hand.holes[s])}" for s in seats)
            case StreetDealt(_, cards):
                yield f"d db {''.join(map(str, cards))}"
            case PlayerActed() if event in spelling.left_out:
                pass
            case PlayerActed(seat, _, ActionKind.FOLD):
                yield f"{players[seat]} f"
            case PlayerActed(seat, _, ActionKind.CHECK | ActionKind.CALL):
                yield f"{players[seat]} cc"
            case PlayerActed(seat=seat, total=total):
                yield f"{players[seat]} cbr {total}"
            case PointSet(seat):
                yield f"{players[seat]} sp {own(seat, [hand.points[seat]])}"
            case Shown(seat, cards):
                yield f"{players[seat]} sm {own(seat, cards)}"
            case Mucked(seat):
                yield f"{players[seat]} sm"
    if spelling.late_mucks:  # only a showdown has mucks, and only a whole board a showdown
        named = "".join(map(str, hand.board)) + "".join(own(s, hand.holes[s]) for s in hand.seats)
        spare = (card for card in map(str, DECK) if card not in named)
        for size in (3, 1, 1)[hand.street :]:
            yield f"d db {''.join(islice(spare, size))} # a stand-in, never dealt"
        yield from (f"{players[seat]} sm" for seat in spelling.late_mucks)
