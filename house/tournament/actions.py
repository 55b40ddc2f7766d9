"""What the director can do. Journals store these, so their names and fields are for good."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictBool, StrictInt, StrictStr

from house.errors import IllegalError, MalformedError, suggest
from house.text.toml import Section, one_of
from house.tournament.amounts import LARGEST, count_of, whole
from house.tournament.desk import enforce, tidy_text
from house.tournament.director import Director
from house.tournament.ledger import Item
from house.tournament.notices import News, Notice
from house.tournament.seating import Seat
from house.tournament.standings import Player

Count = Annotated[int, whole(0)]
SeatNumber = Annotated[int, whole(1, 10)]


class Action(Section):
    always_an_override: ClassVar[bool] = False

    def apply(self, director: Director, override: bool) -> None:
        raise NotImplementedError


_ACTIONS: dict[str, type[Action]] = {}


def _named(name: str) -> Callable[[type[Action]], type[Action]]:
    return lambda action: _ACTIONS.setdefault(name, action)


def perform(director: Director, name: str, fields: Mapping[str, Any], *, override: bool) -> None:
    """A refused action of several steps may be left half done: the caller starts over."""
    if name not in _ACTIONS:
        raise MalformedError(f"unknown action {name[:40]!r}; {suggest(name[:40], _ACTIONS)}")
    action = _ACTIONS[name].from_dict(fields)
    if action.always_an_override:
        enforce("this is an override, so it needs a reason for the log", override=override)
    action.apply(director, override)


class AboutPlayer(Action):
    player: StrictInt

    def entrant(self, director: Director) -> Player:
        return director.desk.find(self.player)


class Newcomer(Section):
    name: StrictStr
    prepaid: StrictBool = False
    present: StrictBool = True
    sign_in: StrictBool = False


@_named("register")
class Register(Action):
    players: Annotated[tuple[Newcomer, ...], Field(min_length=1)]

    def apply(self, director: Director, override: bool) -> None:
        for new in self.players:
            entrant = director.register(
                new.name, prepaid=new.prepaid, present=new.present, override=override
            )
            if new.sign_in:
                director.buy_at_sign_in(entrant.id, override=override)


@_named("rename")
class Rename(AboutPlayer):
    name: StrictStr

    def apply(self, director: Director, override: bool) -> None:
        director.desk.rename(self.entrant(director), self.name)


@_named("set_prepaid")
class SetPrepaid(AboutPlayer):
    prepaid: StrictBool

    def apply(self, director: Director, override: bool) -> None:
        enforce("play has started" if director.started else None, override=override)
        director.desk.set_prepaid(self.entrant(director), self.prepaid)


@_named("withdraw")
class Withdraw(AboutPlayer):
    def apply(self, director: Director, override: bool) -> None:
        director.withdraw(self.player)


@_named("void")
class Void(AboutPlayer):
    stack: Count | None = None  # the chips that are taken off the table

    def apply(self, director: Director, override: bool) -> None:
        director.void(self.player, self.stack, override=override)


@_named("set_absent")
class SetAbsent(AboutPlayer):
    absent: StrictBool

    def apply(self, director: Director, override: bool) -> None:
        director.set_absent(self.player, self.absent)


@_named("buy_at_sign_in")
class BuyAtSignIn(AboutPlayer):
    def apply(self, director: Director, override: bool) -> None:
        director.buy_at_sign_in(self.player, override=override)


@_named("rebuy")
class Rebuy(AboutPlayer):
    """`cents` is the price that the page showed, in case it has changed since."""

    stack: Count = 0
    cents: StrictInt | None = None

    def apply(self, director: Director, override: bool) -> None:
        if director.rules.rebuy and self.cents not in (None, price := director.rebuys.price):
            raise IllegalError(f"a re-buy now costs {director.rules.amount(price)}; confirm again")
        director.rebuy(self.player, self.stack, override=override)


@_named("refund")
class Refund(AboutPlayer):
    item: Annotated[Item, one_of(Item)]

    def apply(self, director: Director, override: bool) -> None:
        enforce(
            "a refund during play needs a reason" if director.started else None, override=override
        )
        director.desk.refund(self.entrant(director), self.item, director.now)


@_named("bar")
class Bar(AboutPlayer):
    barred: StrictBool

    def apply(self, director: Director, override: bool) -> None:
        director.bar(self.player, self.barred)


@_named("draw_seats")
class DrawSeats(Action):
    def apply(self, director: Director, override: bool) -> None:
        director.draw_seats()


@_named("start")
class Start(Action):
    """`despite_absent` says that the director has seen who may not have paid."""

    despite_absent: StrictBool = False

    def apply(self, director: Director, override: bool) -> None:
        unseen = sum(player.may_not_have_paid for player in director.desk.players.values())
        if unseen and not self.despite_absent and not director.started:
            enforce(
                f"{count_of(unseen, 'player')} neither paid in advance nor signed in, but the"
                " ledger counts them as paid; void the entry of anyone who has not paid",
                override=override,
            )
        sizes = [len(table) for table in director.seating.tables.values()]
        if director.move_due and (max(sizes) - min(sizes) > 2 or min(sizes) < 2):
            uneven = f"the tables are uneven ({', '.join(map(str, sizes))})"
            enforce(f"{uneven}; make the moves that are due, or draw again", override=override)
        director.start()


@_named("set_paused")
class SetPaused(Action):
    paused: StrictBool

    def apply(self, director: Director, override: bool) -> None:
        director.set_paused(self.paused)


@_named("set_clock")
class SetClock(Action):
    always_an_override = True
    level: Count
    seconds_left: Count
    on_break: StrictBool = False

    def apply(self, director: Director, override: bool) -> None:
        director.set_clock(self.level, self.seconds_left, on_break=self.on_break)


@_named("colour_up")
class ColourUp(Action):
    chips_added: Annotated[StrictInt, Field(ge=-LARGEST, le=LARGEST)] = 0

    def apply(self, director: Director, override: bool) -> None:
        director.colour_up(self.chips_added)


@_named("correct_chips")
class CorrectChips(Action):
    always_an_override = True
    chips_in_play: Count

    def apply(self, director: Director, override: bool) -> None:
        director.correct_chips(self.chips_in_play)


class Loser(Section):
    player: StrictInt
    stack: Count | None = None  # at the start of the hand


@_named("bust")
class Bust(Action):
    players: Annotated[tuple[Loser, ...], Field(min_length=1)]
    may_rebuy: StrictBool = False

    def apply(self, director: Director, override: bool) -> None:
        if len(self.players) > 1 and not all(loser.stack for loser in self.players):
            raise IllegalError("give each player's stack at the start of the hand: it ranks them")
        stacks = {loser.player: loser.stack or 0 for loser in self.players}
        director.bust(stacks, may_rebuy=self.may_rebuy)


@_named("eliminate")
class Eliminate(AboutPlayer):
    def apply(self, director: Director, override: bool) -> None:
        director.eliminate(self.player)


@_named("reinstate")
class Reinstate(AboutPlayer):
    def apply(self, director: Director, override: bool) -> None:
        director.reinstate(self.player)


@_named("balance")
class Balance(AboutPlayer):
    """`player` is the mover whom the page named, in case the tables have changed since."""

    source_button: SeatNumber
    target_button: SeatNumber

    def apply(self, director: Director, override: bool) -> None:
        if director.make_move((self.source_button, self.target_button)).player != self.player:
            raise IllegalError("the tables have changed; look at the move again")


@_named("move")
class Move(AboutPlayer):
    always_an_override = True
    table: Count
    seat: SeatNumber

    def apply(self, director: Director, override: bool) -> None:
        director.move(self.player, Seat(self.table, self.seat))


@_named("note")
class Note(Action):
    text: Annotated[StrictStr, Field(max_length=500)]

    def apply(self, director: Director, override: bool) -> None:
        if not (text := tidy_text(self.text)):
            raise MalformedError("write the ruling")
        director.notices.append(Notice(News.DESK, f"Ruling: {text}", director.now))
