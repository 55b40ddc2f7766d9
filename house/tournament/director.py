"""The tournament director: one state machine, whether software or people deal the hands.

It is told what happens at the tables, and how much time has passed. It never sees a card, and of
the stacks it knows only their sum. A refused call changes nothing.
"""

import random
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import partial

from house.errors import IllegalError
from house.shuffle import generator
from house.tournament.amounts import count_of
from house.tournament.clock import Clock
from house.tournament.desk import Desk, enforce
from house.tournament.draws import Draws, SeedDraws
from house.tournament.ledger import Item, Ledger, Sale
from house.tournament.notices import News, Notice
from house.tournament.rebuys import Rebuys
from house.tournament.rules import Declare, TournamentRules
from house.tournament.seating import Seat, SeatChange, Seating
from house.tournament.standings import Player, Standing, Status, rank


class Phase(StrEnum):
    """How far a tournament has got."""

    REGISTRATION = "registration"
    """Players are entering, and no seats are drawn."""
    SEATED = "seated"
    """Seats are drawn, and play has not started."""
    PLAYING = "playing"
    """The clock has started."""
    FINISHED = "finished"
    """One player has won."""


class Director:
    """Runs a tournament by its rules: entries, seats, the clock, re-buys and finishing places."""

    def __init__(
        self, rules: TournamentRules, rng: random.Random | SeedDraws | None = None
    ) -> None:
        self.rules = rules
        """The rules of the event."""
        self.desk = Desk(rules, partial(self._tell, News.DESK))
        """Who is registered (`desk.players`, by number), and what each has bought."""
        self.clock = Clock(rules.clock)
        """The level, and the time left in it."""
        draws = rng if isinstance(rng, SeedDraws) else Draws(rng or generator())
        self.seating = Seating(rules.tables, draws)
        """The tables, and each player's seat."""
        self.phase = Phase.REGISTRATION
        """How far the event has got."""
        self.paused = False
        """Whether the clock is stopped."""
        self.final_table = False
        """Whether the last two tables have become one."""
        self.now = 0
        """Seconds since the start, with breaks but not pauses."""
        self.chip = rules.clock.smallest_chip
        """The smallest chip in play."""
        self.colour_up_chips = 0
        """What the chip races have added, or taken away."""
        self.corrected_chips = 0
        """What recounts, and blinds posted by voided entries, have added or taken away."""
        self.broke: dict[int, Player] = {}
        """The players who have no chips and may still re-buy, by number."""
        self.notices: list[Notice] = []
        """All that has been announced, in order."""
        self.fills_new_tables = True
        """Whether a table that opens during play is filled at once. Old journals replay without."""
        self._final_level_raised = False
        self._busts = 0
        self._last_seats: dict[int, Seat] = {}  # of those who are out
        self._rebuys_were_open = rules.rebuy is not None

    # What can be asked

    @property
    def started(self) -> bool:
        """Whether play has started, or is over."""
        return self.phase in (Phase.PLAYING, Phase.FINISHED)

    @property
    def players_left(self) -> int:
        """How many players are not out."""
        return len(self.seating.seats if self.seating.tables else self.desk.players)

    @property
    def chips_in_play(self) -> int:
        """The sum of all the stacks."""
        return self.desk.chips_sold + self.colour_up_chips + self.corrected_chips

    @property
    def average_stack(self) -> int:
        """The chips in play for each player left, rounded down."""
        return self.chips_in_play // max(1, self.players_left)

    @property
    def ledger(self) -> Ledger:
        """The money that has come in, and where it goes."""
        return self.desk.ledger

    @property
    def standings(self) -> list[Standing]:
        """The places that are settled, best first, each with its prize."""
        return rank(self.desk.players.values(), self.ledger, self.rules.prizes.trophies)

    @property
    def colour_up_due(self) -> bool:
        """Whether the smallest chips should now be raced off."""
        return self.clock.chip > self.chip and self.phase is Phase.PLAYING

    @property
    def rebuys(self) -> Rebuys:
        """Whether re-buys are open, and what one costs now."""
        return Rebuys(
            self.rules.rebuy, self.clock.played, len(self.seating.tables), self.final_table
        )

    def rebuy_objection(self, player: int, stack: int = 0) -> str | None:
        """Why this player may not re-buy now with this stack; None if they may."""
        if self.phase is not Phase.PLAYING:
            return "the event is over" if self.started else "re-buys open when play starts"
        return self.rebuys.objection(self.desk.find(player), stack)

    # Registration and purchases

    def register(
        self, name: str, *, prepaid: bool = False, present: bool = True, override: bool = False
    ) -> Player:
        """Book an entry as paid. If seats are drawn, the player is given one."""
        self._require_not_over()
        most = self.rules.tables.max_players
        enforce(
            "registration closed when play started" if self.started else None, override=override
        )
        full = len(self.desk.players) >= most
        enforce(f"the field is full at {most:,} players" if full else None, override=override)
        player = self.desk.admit(name, prepaid=prepaid, present=present, at=self.now)
        if self.seating.tables:
            self._seat_late(player)
        return player

    def withdraw(self, player: int) -> None:
        """Before play, take a player out and refund all that they paid."""
        entrant = self.desk.find(player)
        if self.started:
            raise IllegalError(
                f"play has started, so {entrant.name}'s chips stay in; mark them away"
            )
        self.desk.withdraw(entrant)
        if self.seating.tables:
            self.seating.remove(player)
            self._settle()

    def void(self, player: int, stack: int | None = None, *, override: bool = False) -> None:
        """Take out an entry that was never paid for, and its `stack` (by default, a whole one).

        Blinds that the seat has already posted stay in play.
        """
        entrant = self.desk.find(player)
        if self.started and len(self.desk.players) <= 2:
            raise IllegalError("an event needs at least 2 players")
        with_chips = self.players_left - len(self.broke)
        if self.started and entrant.status is Status.PLAYING and with_chips == 1:
            raise IllegalError(f"{entrant.name} holds all the chips")
        if entrant.status is not Status.PLAYING:
            stack = 0
        elif stack is None or not self.started:
            stack = entrant.chips_bought
        if self.started and stack > self.chips_in_play - with_chips:
            raise IllegalError(f"{entrant.name} cannot hold {stack:,} chips")
        if not entrant.may_not_have_paid:
            paid = "paid in advance" if entrant.prepaid else "has signed in"
            enforce(f"{entrant.name} {paid}", override=override)
        self.desk.void(entrant)
        self.corrected_chips += entrant.chips_bought - stack
        self.broke.pop(player, None)
        if player in self.seating.seats:
            self.seating.remove(player)
            self._settle()

    def set_absent(self, player: int, absent: bool) -> None:
        """An absent player keeps the seat and the chips, and is dealt in, blinded and folded."""
        entrant = self._still_in(player)
        here = "is back" if entrant.signed_in else "signs in"
        if absent != entrant.absent:
            self._tell(News.DESK, f"{entrant.name} {'is away' if absent else here}", entrant)
        entrant.absent, entrant.signed_in = absent, entrant.signed_in or not absent

    def buy_at_sign_in(self, player: int, *, override: bool = False) -> None:
        """Before play, or as a late player arrives."""
        entrant, offer = self._still_in(player), self.rules.sign_in
        if offer is None:
            raise IllegalError("this event sells no chips at sign-in")
        if entrant.bought(Item.SIGN_IN):
            enforce(f"{entrant.name} has bought the sign-in chips already", override=override)
        if self.started and entrant.signed_in:
            enforce(f"{entrant.name} has signed in, and play has started", override=override)
        self.set_absent(player, False)
        price = (self.desk.prices.sign_in or offer).price
        self.desk.sell(entrant, Sale(Item.SIGN_IN, price, offer.chips, self.now))

    def rebuy(self, player: int, stack: int = 0, *, override: bool = False) -> int:
        """Sell a re-buy to a player who holds `stack` between hands, and return its chips."""
        entrant, rule = self.desk.find(player), self.rules.rebuy
        if rule is None or self.phase is not Phase.PLAYING:
            raise IllegalError(self.rebuy_objection(player))
        enforce(self.rebuy_objection(player, stack), override=override)
        self.desk.sell(entrant, Sale(Item.REBUY, self.rebuys.price, rule.chips, self.now))
        was, entrant.status = entrant.status, Status.PLAYING
        if was is Status.OUT:
            self._seat_late(entrant)
        elif self.broke.pop(player, None):
            self._settle()
        return rule.chips

    def bar(self, player: int, barred: bool = True) -> None:
        """Forbid a player to re-buy, or allow it again."""
        entrant = self._still_in(player)
        entrant.barred = barred
        text = f"{entrant.name} {'is barred from re-buying' if barred else 'may re-buy again'}"
        self._tell(News.DESK, text, entrant)
        self._settle()

    # The clock

    def draw_seats(self) -> None:
        """Before play, seat everyone afresh and at random."""
        if self.started:
            raise IllegalError("play has started, so the seats cannot be drawn again")
        self._require_a_field()
        self.seating.draw(self.desk.players)
        self.phase = Phase.SEATED
        self._tell(News.DRAW, f"Seats are drawn at {count_of(len(self.seating.tables), 'table')}")

    def start(self) -> None:
        """Start the clock, drawing seats first if that is not done."""
        if self.started:
            raise IllegalError("play has started already")
        self._require_a_field()
        if self.phase is Phase.REGISTRATION:
            self.draw_seats()
        self.phase = Phase.PLAYING
        self._tell(News.CLOCK, f"Play starts with {self.players_left:,} players")
        self._announce_clock()

    def set_paused(self, paused: bool) -> None:
        """Stop the clock, or let it run again."""
        self._require_play()
        if paused == self.paused:
            raise IllegalError(f"the clock is {'paused' if paused else 'running'} already")
        self.paused = paused
        self._tell(News.CLOCK, "The clock is paused" if paused else "The clock runs again")

    @property
    def seconds_to_change(self) -> int:
        """Until the clock next changes anything: a level, a break or the terms of a re-buy."""
        left = self.clock.seconds_left
        return left if self.clock.on_break else min(left, self.rebuys.first_period_left or left)

    def advance(self, seconds: int) -> None:
        """Let this much time pass, with all the levels and breaks that it brings."""
        while seconds > 0 and self.phase is Phase.PLAYING and not self.paused:
            until_change = self.seconds_to_change
            passed = min(seconds, until_change)
            self.now, seconds = self.now + passed, seconds - passed
            if self.clock.run(passed):
                self._announce_clock()
            if passed == until_change:
                self._settle()

    def set_clock(self, level: int, seconds_left: int, *, on_break: bool = False) -> None:
        """Put the clock to a level, or to the break after it."""
        self._require_play()
        if not 1 <= level <= 500 or not 1 <= seconds_left <= 86_400:
            raise IllegalError("set a level from 1 to 500, with 1 second to 24 hours left")
        self.clock.set(level, seconds_left, on_break=on_break)
        stage = f"{'the break after ' if on_break else ''}level {level}"
        left = f"{seconds_left // 60}:{seconds_left % 60:02}"
        self._tell(News.CLOCK, f"The clock is set to {stage}, with {left} left")
        self._settle()

    def colour_up(self, chips_added: int = 0) -> None:
        """Record that the odd chips are raced off, and by how much that changed the total."""
        if not self.colour_up_due:
            raise IllegalError("no colour-up is due")
        if abs(chips_added) > self.players_left * self.clock.chip:
            raise IllegalError(f"a race cannot change the total by as much as {chips_added:+,}")
        self.chip = self.clock.chip
        self.colour_up_chips += chips_added
        self._tell(News.COLOUR_UP, f"Colour-up: the smallest chip is now {self.chip:,}")

    def correct_chips(self, chips_in_play: int) -> None:
        """Accept a count of the chips on the tables."""
        self._require_play()
        if chips_in_play < self.players_left:
            raise IllegalError(f"{self.players_left} players cannot hold {chips_in_play:,} chips")
        self._tell(News.DESK, f"Chips in play: {self.chips_in_play:,} becomes {chips_in_play:,}")
        self.corrected_chips += chips_in_play - self.chips_in_play

    # The tables

    def bust(self, starting_stacks: Mapping[int, int], *, may_rebuy: bool = True) -> None:
        """These players lost their last chips in one hand. Those who may re-buy keep their seats
        as `broke` until they do, or are eliminated; the rest are out."""
        self._require_play()
        players = [self._still_in(player) for player in starting_stacks]
        for entrant in players:
            if entrant.status is Status.BROKE:
                raise IllegalError(f"{entrant.name} has no chips already")
        if len(players) >= self.players_left - len(self.broke):
            raise IllegalError(
                "somebody must have won the hand: that would leave nobody with chips"
            )
        self._busts += 1
        for entrant in sorted(players, key=lambda each: starting_stacks[each.id]):
            entrant.status = Status.BROKE
            entrant.bust_number, entrant.last_stack = self._busts, starting_stacks[entrant.id]
            self.broke[entrant.id] = entrant
            if may_rebuy and not self.rebuy_objection(entrant.id):
                self._tell(News.BROKE, f"{entrant.name} is broke, and may re-buy", entrant)
            else:
                self._put_out(entrant)
        self._settle()

    def eliminate(self, player: int) -> None:
        """A broke player declines to re-buy, or has not declared in time."""
        entrant = self._still_in(player)
        if entrant.status is not Status.BROKE:
            raise IllegalError(f"{entrant.name} still has chips")
        self._put_out(entrant)
        self._settle()

    def reinstate(self, player: int) -> None:
        """A player who was entered as out or broke by mistake plays on, and pays nothing."""
        self._require_play()
        entrant = self.desk.find(player)
        if entrant.status is Status.PLAYING:
            raise IllegalError(f"{entrant.name} is still in")
        entrant.status = Status.PLAYING
        self._tell(
            News.DESK, f"{entrant.name} was entered as out by mistake, and plays on", entrant
        )
        if self.broke.pop(player, None):
            self._settle()
        else:
            self._seat_late(entrant, self._last_seats[player])

    @property
    def move_due(self) -> SeatChange | None:
        """The move that would balance the tables, or None if none is due."""
        return self.seating.move_due

    def make_move(self, buttons: tuple[int, int] | None = None) -> SeatChange:
        """Where people deal, `buttons` are the seats that hold them at the two tables."""
        move = self.seating.move_given(*buttons) if buttons else self.move_due
        if move is None:
            raise IllegalError("the tables are balanced; nobody has to move")
        self.seating.make_move(move)
        self._announce_moves([move])
        self._settle()
        return move

    def move(self, player: int, target: Seat) -> None:
        """A move of the director's own choosing. If the seat is taken, the two change places."""
        entrant = self._still_in(player)
        if (
            target.table not in self.seating.tables
            or not 0 < target.number <= self.rules.tables.seats
        ):
            raise IllegalError(f"table {target.table}, seat {target.number} is not in play")
        if self.seating.seats[player] == target:
            raise IllegalError(f"{entrant.name} is in that seat already")
        self._announce_moves(self.seating.exchange(player, target))
        self._settle()

    # What follows from a change

    def _settle(self) -> None:
        self._close_rebuys()
        while self.seating.can_break and not self._final_table_must_wait():
            self._break_table()
            self._close_rebuys()
        self.seating.review(at_break=self.clock.on_break or not self.started)
        if self.phase is Phase.PLAYING and self.players_left == 1:
            self.phase, self.paused = Phase.FINISHED, False
            (winner,) = self.seating.seats
            self._tell(News.WINNER, f"{self.desk.players[winner].name} wins")

    def _close_rebuys(self) -> None:
        if self.phase is Phase.PLAYING:
            is_open = not self.rebuys.closed
            if self._rebuys_were_open and not is_open:
                self._tell(News.REBUYS_CLOSED, "Re-buys are closed")
            self._rebuys_were_open = is_open
        for entrant in list(self.broke.values()):
            if self.rebuy_objection(entrant.id):
                self._put_out(entrant)

    def _final_table_must_wait(self) -> bool:
        """It would close re-buys on a player who is being asked at this moment."""
        rule = self.rules.rebuy
        asking = rule and self.broke and rule.declare is Declare.AT_ONCE
        return bool(asking) and len(self.seating.tables) == 2

    def _break_table(self) -> None:
        rules, last = self.rules.tables, max(self.seating.tables)
        if last > 2 or not self.started:
            self._tell(News.TABLE_BROKEN, f"Table {rules.name(last)} breaks")
            self._announce_moves(self.seating.break_table())
            return
        text = "The final table redraws" if rules.final_redraw else "The final table"
        self._tell(News.FINAL_TABLE, text)
        seating = self.seating
        self._announce_moves(seating.redraw() if rules.final_redraw else seating.break_table())
        if rules.final_level_up and not self._final_level_raised and not self.clock.on_break:
            self.clock.set(self.clock.level.number + 1)
            self._announce_clock()
        self.final_table = self._final_level_raised = True

    def _put_out(self, player: Player) -> None:
        player.status = Status.OUT
        del self.broke[player.id]
        self._last_seats[player.id] = self.seating.remove(player.id)
        self._tell(News.OUT, f"{player.name} is out", player)

    def _seat_late(self, player: Player, wanted: Seat | None = None) -> None:
        tables = len(self.seating.tables)
        seat = self.seating.add(player.id, wanted)
        text = f"{player.name} takes {self.seating.name(seat)}"
        self.notices.append(Notice(News.DRAW, text, self.now, player.id, seat=seat))
        if len(self.seating.tables) > tables and self.started and self.fills_new_tables:
            self.final_table = False
            self._announce_moves(self.seating.fill_last_table())
        self._settle()

    def _announce_clock(self) -> None:
        level = self.clock.level
        if self.clock.on_break:
            self._tell(News.BREAK, f"A break of {count_of(level.break_seconds // 60, 'minute')}")
        else:
            self._tell(News.LEVEL, f"Level {level.number}: blinds {level.blinds}")

    def _announce_moves(self, moves: Iterable[SeatChange]) -> None:
        for move in sorted(moves, key=lambda move: move.source):
            source, target = self.seating.name(move.source), self.seating.name(move.target)
            text = f"{self.desk.players[move.player].name} moves from {source} to {target}"
            self.notices.append(Notice(News.MOVE, text, self.now, move.player, move))

    def _tell(self, kind: News, text: str, player: Player | None = None) -> None:
        self.notices.append(Notice(kind, text, self.now, player.id if player else None))

    def _still_in(self, player: int) -> Player:
        self._require_not_over()
        entrant = self.desk.find(player)
        if entrant.status is Status.OUT:
            raise IllegalError(f"{entrant.name} is out")
        return entrant

    def _require_a_field(self) -> None:
        if len(self.desk.players) < 2:
            raise IllegalError("an event needs at least 2 players")

    def _require_not_over(self) -> None:
        if self.phase is Phase.FINISHED:
            raise IllegalError("the event is over")

    def _require_play(self) -> None:
        self._require_not_over()
        if not self.started:
            raise IllegalError("play has not started")
