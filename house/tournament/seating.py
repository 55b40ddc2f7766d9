"""Who sits where: the draw, balancing, breaking tables and the final table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from house.cardroom.button import Positions, clockwise
from house.cards import Card
from house.tournament.draws import SeedDraws
from house.tournament.rules import Balance, FirstButton, Mover, Tables


class Seat(NamedTuple):
    """A place in a tournament, by its table and its seat."""

    table: int
    """The table's number, from 1."""
    number: int
    """The seat's number at that table, from 1."""


class SeatChange(NamedTuple):
    player: int
    source: Seat
    target: Seat


@dataclass(eq=False)
class Table:
    """`button` and `positions` are those of the hand that is being played, or was played last."""

    number: int
    size: int
    players: dict[int, int] = field(default_factory=dict)  # by seat
    vacated: list[int] = field(default_factory=list)  # still empty; the latest is last
    button: int = 1
    positions: Positions | None = None  # known only where software deals
    button_cards: dict[int, Card] = field(default_factory=dict)
    last_gave: int = 0

    def __len__(self) -> int:
        return len(self.players)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in range(1, self.size + 1) if seat not in self.players]

    def soonest_big_blind(self) -> int:
        """The free seat that the big blind reaches first."""
        if self.positions:
            big_blind = self.positions.big_blind
        else:
            order = clockwise({*self.players, *self.vacated[-1:]}, self.button) or [self.button]
            big_blind = order[1 if len(order) > 2 else 0]
        return clockwise(self.free_seats, big_blind)[0]

    def position_of(self, empty_seat: int) -> int:
        """How many players to the left of the button a seat is; the button's own is 0."""
        if empty_seat == self.button:
            return 0
        return clockwise([*self.players, empty_seat], self.button).index(empty_seat) + 1

    def seat_in_position(self, position: int) -> int:
        order = clockwise(self.players, self.button)
        return order[(position - 1) % len(order)]


@dataclass(frozen=True)
class _Transfer:
    """A balancing move as far as it can be known without looking at the buttons."""

    source: Table
    target: Table
    drawn_player: int | None

    def move(self) -> SeatChange:
        source, target = self.source, self.target
        free = target.soonest_big_blind()
        if self.drawn_player is None:
            free = target.vacated[-1] if target.vacated else free
            taken = source.seat_in_position(target.position_of(free))
        else:
            taken = next(seat for seat, who in source.players.items() if who == self.drawn_player)
        return SeatChange(
            source.players[taken], Seat(source.number, taken), Seat(target.number, free)
        )


class Seating:
    def __init__(self, rules: Tables, draws: SeedDraws) -> None:
        self.rules = rules
        self.tables: dict[int, Table] = {}
        self.seats: dict[int, Seat] = {}  # by player
        self._draws = draws
        self._balancing = False
        self._transfer: _Transfer | None = None
        self._moves = 0

    def name(self, seat: Seat) -> str:
        return f"table {self.rules.name(seat.table)}, seat {seat.number}"

    def draw(self, players: Iterable[int]) -> None:
        """Seat everyone afresh and at random, at as few tables as will do, and place buttons."""
        order = list(players)
        count = -(-len(order) // self.rules.seats)
        self.tables = {number: Table(number, self.rules.seats) for number in range(1, count + 1)}
        self.seats, self._transfer = {}, None
        for player, number, seat in self._draws.seats(order, count):
            self._sit(player, Seat(number, seat))
        if self.rules.first_button is FirstButton.HIGH_CARD:
            for table in self.tables.values():
                cards = map(Card, self._draws.button_cards(len(table)))
                table.button_cards = dict(zip(table.players, cards, strict=True))
                table.button = max(table.players, key=table.button_cards.__getitem__)

    def add(self, player: int, wanted: Seat | None = None) -> Seat:
        """`wanted` if it is free; else any seat at a shortest table, a new one if all are full."""
        old = self.tables.get(wanted.table) if wanted else None
        if wanted and old is not None and wanted.number in old.free_seats:
            return self._sit(player, wanted)
        if len(self.seats) == len(self.tables) * self.rules.seats:
            number = len(self.tables) + 1
            self.tables[number] = Table(number, self.rules.seats)
            self._balancing = True
        free = {table.number: table.free_seats for table in self._shortest()}
        return self._sit(player, Seat(*self._draws.free_seat(free)))

    def remove(self, player: int) -> Seat:
        seat = self.seats.pop(player)
        table = self.tables[seat.table]
        del table.players[seat.number]
        table.vacated.append(seat.number)
        return seat

    def move(self, player: int, target: Seat) -> SeatChange:
        return SeatChange(player, self.remove(player), self._sit(player, target))

    @property
    def can_break(self) -> bool:
        return 0 < len(self.seats) <= (len(self.tables) - 1) * self.rules.seats

    def break_table(self) -> list[SeatChange]:
        """Close the highest table; its players draw for the free seats."""
        players = self._draws.order(list(self.tables.pop(max(self.tables)).players.values()))
        sources = [self.seats.pop(player) for player in players]
        return [
            SeatChange(p, source, self.add(p)) for p, source in zip(players, sources, strict=True)
        ]

    def fill_last_table(self) -> list[SeatChange]:
        """Draw players from the fullest tables for a table just opened, until all are even."""
        new, moves = self.tables[max(self.tables)], []
        while (most := max(map(len, self.tables.values()))) > len(new) + 1:
            fullest = [list(table.players.values()) for table in self._tables_of(most)]
            player = self._draws.mover(fullest)
            seat = Seat(*self._draws.free_seat({new.number: new.free_seats}))
            moves.append(self.move(player, seat))
        return moves

    def exchange(self, player: int, target: Seat) -> list[SeatChange]:
        """Move to any seat; whoever is in it takes the one that is left."""
        other = self.tables[target.table].players.get(target.number)
        if other is None:
            return [self.move(player, target)]
        self.remove(other)
        move = self.move(player, target)
        return [move, SeatChange(other, target, self._sit(other, move.source))]

    def redraw(self) -> list[SeatChange]:
        before = self.seats
        self.draw(before)
        return [SeatChange(player, before[player], seat) for player, seat in self.seats.items()]

    def review(self, *, at_break: bool) -> None:
        """Decide whether a player must move now. A decision stands for as long as it is right."""
        sizes = [len(table.players) for table in self.tables.values()]
        if not sizes or max(sizes) - min(sizes) < 2:
            self._balancing, self._transfer = False, None
            return
        self._balancing |= at_break or min(sizes) < 2 or self.rules.balance is Balance.AT_ONCE
        fullest = self._tables_of(max(sizes))
        old = self._transfer
        if not self._balancing or (
            old
            and old.source in fullest
            and old.target in self._shortest()
            and old.drawn_player in (None, *old.source.players.values())
        ):
            return
        if self.rules.mover is Mover.RANDOM:
            drawn_player = self._draws.mover([list(table.players.values()) for table in fullest])
            source = self.tables[self.seats[drawn_player].table]
        else:
            source, drawn_player = min(fullest, key=lambda table: table.last_gave), None
        self._transfer = _Transfer(source, self._shortest()[0], drawn_player)

    @property
    def move_due(self) -> SeatChange | None:
        return self._transfer.move() if self._transfer else None

    def move_given(self, source_button: int, target_button: int) -> SeatChange | None:
        """The move that is due, where people deal and only they know where the buttons are."""
        if self._transfer is None:
            return None
        source = replace(self._transfer.source, button=source_button, positions=None)
        target = replace(self._transfer.target, button=target_button, positions=None)
        return replace(self._transfer, source=source, target=target).move()

    def make_move(self, move: SeatChange) -> None:
        self._moves += 1
        self.tables[move.source.table].last_gave = self._moves
        self._transfer = None
        self.move(move.player, move.target)

    def _shortest(self) -> list[Table]:
        return self._tables_of(min([len(table.players) for table in self.tables.values()]))

    def _tables_of(self, size: int) -> list[Table]:
        return [table for table in self.tables.values() if len(table.players) == size]

    def _sit(self, player: int, seat: Seat) -> Seat:
        table = self.tables[seat.table]
        table.players[seat.number] = player
        if seat.number in table.vacated:
            table.vacated.remove(seat.number)
        self.seats[player] = seat
        return seat
