"""An event in which one seat is played from outside, and all the others by the computer.

    event = SeatedEvent(rules, players=40, seed=7, name="You")
    while not event.finished:
        show(event.step() if event.waiting_for is None else ask(event))

The clock is simulated. It moves by the computer players' thinking and the dealing, as at every
other table, and by `wait` while the person thinks. So all the tables play at the same pace.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from house.cardroom import Action, SeatView
from house.cardroom.events import Event as HandEvent
from house.errors import IllegalError, InputError, MalformedError
from house.tournament.draws import Drawn, Draws, SeedDraws
from house.tournament.event import DealtHand, Event
from house.tournament.notices import News, Notice
from house.tournament.rules import Declare, TournamentRules
from house.tournament.seating import Seat, Table
from house.tournament.standings import Standing, Status


class Question(StrEnum):
    """What a tournament is waiting for its one person to answer."""

    ACTION = "action"
    """What to do in the hand."""
    REBUY = "rebuy"
    """Whether to re-buy, having no chips."""


class Update(NamedTuple):
    """What the person is to be shown. With `dealt`, the events are the first of a new hand."""

    events: tuple[HandEvent, ...] = ()
    """What happened in the person's hand."""
    news: tuple[Notice, ...] = ()
    """The announcements that concern the room, the person or their table."""
    dealt: bool = False
    """Whether a new hand has just been dealt."""


class RebuyOffer(NamedTuple):
    """The chips that a person may buy, and their price."""

    cents: int
    """The price."""
    chips: int
    """The chips that it buys."""
    broke: bool
    """Whether the person has no chips, and so is out without it."""
    may_put_off: bool
    """Whether a broke person may wait until the big blind comes round."""


class SeatedEvent(Event):
    """Each decision adds one JSON record to `inputs`; `replay` them on a new event to resume.

    A record's `others` holds what the computer players did since the last one, at every table,
    each with its seconds: "4 fold,11 raise 300". A replay follows that, and never asks them.
    Its `draws` holds the seats, decks and all else drawn meanwhile, which a replay follows too.
    """

    def __init__(
        self,
        rules: TournamentRules,
        *,
        players: int,
        seed: int,
        name: str = "You",
        prepaid: bool = False,
        sign_in: bool = False,
        drawing: type[SeedDraws] = Draws,
    ) -> None:
        self._entry = name, prepaid, sign_in
        self.deal: DealtHand | None = None
        """The person's hand, which stays until the next one."""
        self.seconds_waited = 0
        """How long the person has thought about the present question."""
        self.inputs: list[dict[str, Any]] = []
        """One JSON record for each of the person's decisions."""
        self._open(rules, players, seed, drawing.seeded(seed))

    def _open(self, rules: TournamentRules, players: int, seed: int, draws: SeedDraws) -> None:
        self._drawn: list[Drawn] = []  # since the last record
        draws.made = self._drawn
        super().__init__(rules, players=players, seed=seed, draws=draws)
        self.deal, self.seconds_waited = None, 0
        self._others: list[str] = []  # since the last record
        self._script: deque[str] | None = None  # during a replay
        self._steps = 0
        self._in_play = False
        self._fraction = 0.0
        self._put_off = False
        self._heard = len(self.director.notices) - 1  # from the first level's announcement
        self._alerts: list[Notice] = []

    # What the person can see

    @property
    def seat(self) -> Seat | None:
        """Where the next hand will be played, after any move; None once out."""
        return self.director.seating.seats.get(self.person.id)

    @property
    def stack(self) -> int:
        """The person's chips, without the hand in play."""
        return self.stacks[self.person.id]

    @property
    def view(self) -> SeatView | None:
        """What the person may know of their latest hand; None before the first."""
        if self.deal is None:
            return None
        seats = [seat for seat, player in self.deal.players.items() if player == self.person.id]
        return self.deal.hand.view(seats[0] if seats else None)

    @property
    def names(self) -> dict[int, str]:
        """Who is in each seat of `view`."""
        players, seats = self.director.desk.players, self.deal.players if self.deal else {}
        return {seat: players[player].name for seat, player in seats.items()}

    @property
    def standing(self) -> Standing | None:
        """The person's place and prize, once out or the winner."""
        return next((row for row in self.director.standings if row.player is self.person), None)

    @property
    def waiting_for(self) -> Question | None:
        """The question that the person must answer, or None if `step` may be called."""
        if self._in_play:
            assert self.deal is not None
            to_act = self.deal.hand.to_act
            mine = to_act is not None and self.deal.players[to_act] == self.person.id
            return Question.ACTION if mine else None
        return Question.REBUY if self.person.status is Status.BROKE and not self._put_off else None

    @property
    def seconds_to_act(self) -> int | None:
        """What is left of the time limit; None if there is no limit, or no question."""
        limit = self.rules.play.limit_seconds
        return limit - self.seconds_waited if limit and self.waiting_for else None

    @property
    def rebuy_offer(self) -> RebuyOffer | None:
        """The re-buy that the person may take at this moment."""
        rule, player = self.rules.rebuy, self.person.id
        if not rule or player in self._in_hand or self.director.rebuy_objection(player, self.stack):
            return None
        may_put_off = rule.declare is Declare.BEFORE_BIG_BLIND
        return RebuyOffer(self.director.rebuys.price, rule.chips, not self.stack, may_put_off)

    # Moving on

    def step(self) -> Update:
        """One deal, one computer player's action at the person's table, the clearing of a hand,
        or, between hands, the time up to the next happening anywhere in the room."""
        if self.waiting_for or self.finished:
            raise IllegalError("the event is over" if self.finished else "it is your turn")
        self._steps += 1
        self.seconds_waited, self._fraction = 0, 0.0
        if self._in_play:
            return self._step_hand()
        if self.seat and (deal := self._deal(self.director.seating.tables[self.seat.table])):
            self.deal, self._in_play = deal, True
            return self._update(deal.hand.events, dealt=True)
        self.tick()
        return self._update()

    def play(self) -> "SeatedEvent":
        """Play on to the end, with the person's seat absent if it is still in."""
        while not self.finished:
            if self.person.status is not Status.OUT and not self.person.absent:
                self.set_away(True)
            elif self.waiting_for is Question.ACTION:
                self.act(self._default_action())
            elif self.waiting_for is Question.REBUY:
                self.decline()
            else:
                self.step()
        return self

    def wait(self, seconds: float) -> Update:
        """The person thinks, and the room plays on. At the limit, the rule decides for them."""
        question, play = self.waiting_for, self.rules.play
        if question is None:
            return Update()
        whole, self._fraction = divmod(self._fraction + max(0.0, seconds), 1)
        if not whole:
            return Update()
        began, waited = self.director.now, self.seconds_waited
        until = began + min(int(whole), self.seconds_to_act or int(whole))
        while self.director.now < until and self.waiting_for is question:
            self.tick(until)
        self.seconds_waited += self.director.now - began
        if play.warning_seconds and waited < play.warning_seconds <= self.seconds_waited:
            self.warnings += 1
            assert play.limit_seconds is not None
            self._alert(News.WARNING, f"{play.limit_seconds - play.warning_seconds} seconds to act")
        if self.waiting_for is None:  # re-buys closed meanwhile
            return self._record("wait")
        if self.seconds_to_act != 0:
            return self._update()
        self.time_outs += 1
        self._alert(News.TIME_OUT, "Your time is up")
        if question is Question.ACTION:
            return self._record("wait", self._act(self._default_action()))
        self._leave_unanswered()
        return self._record("wait")

    # The person's decisions

    def act(self, action: Action) -> Update:
        """Take the person's turn in the hand."""
        if self.waiting_for is not Question.ACTION:
            raise IllegalError("it is not your turn")
        return self._record("act", self._act(action), action=str(action))

    def rebuy(self) -> Update:
        """Buy the chips of `rebuy_offer`."""
        if self.person.id in self._in_hand:
            raise IllegalError("re-buys are made between hands")
        self.stacks[self.person.id] += self.director.rebuy(self.person.id, self.stack)
        self._put_off = False
        self._make_moves()
        return self._record("rebuy")

    def decline(self) -> Update:
        """Broke, and leaving."""
        self.director.eliminate(self.person.id)
        self._make_moves()
        return self._record("decline")

    def put_off(self) -> Update:
        """Broke, and watching: `rebuy` stays open until the big blind reaches the seat."""
        offer = self.rebuy_offer
        if not (offer and offer.broke and offer.may_put_off):
            raise IllegalError("there is no re-buy that can be put off")
        self._put_off = True
        return self._record("put_off")

    def set_away(self, away: bool) -> Update:
        """From the next deal the seat is blinded and folded, or played again."""
        self.director.set_absent(self.person.id, away)
        return self._record("away" if away else "back", answered=False)

    def mark(self) -> Update:
        """Record no decision but this very moment, so that a replay comes back to it."""
        return self._record("mark", answered=False)

    def replay(self, inputs: Iterable[Mapping[str, Any]]) -> None:
        """Follow saved `inputs`, to bring the event back to where it stood."""
        for number, record in enumerate(inputs, start=len(self.inputs) + 1):
            try:
                self._replay(record)
                if "draws" not in record and type(self._draws) is SeedDraws:  # format 1
                    self.inputs[-1].pop("draws", None)
                    self.inputs[-1].pop("seed", None)
                faithful = len(self.inputs) == number and self.inputs[-1] == record
            except (InputError, LookupError, TypeError, ValueError, AttributeError):
                faithful = False
            finally:
                self._script, self._draws.script = None, deque()
            if not faithful:
                raise MalformedError(
                    f"decision {number} does not fit this event; it was saved under other rules"
                    " or another seed"
                )

    def _replay(self, record: Mapping[str, Any]) -> None:
        draws = self._draws
        if not self.inputs:  # the opening draws are in the first record, unless it has format 1
            draws = (type(draws) if "draws" in record else SeedDraws).seeded(self.seed)
        draws.script = deque(record.get("draws", ()))
        if not self.inputs:
            self._open(self.rules, len(self.stacks), self.seed, draws)
        self._script = deque(record["others"].split(",") if "others" in record else ())
        while self._steps < record["step"]:
            self.step()
        self.wait(record["at"] - self.director.now)
        match record["do"]:
            case "act":
                self.act(Action.parse(record["action"]))
            case "rebuy" | "decline" | "put_off" | "mark" as method:
                getattr(self, method)()
            case "away" | "back" as where:
                self.set_away(where == "away")

    def _choose(self, deal: DealtHand) -> tuple[Action, int]:
        if self._script is None:
            action, seconds = super()._choose(deal)
            self._others.append(f"{seconds} {action}")
            return action, seconds
        self._others.append(self._script.popleft())
        took, did = self._others[-1].split(maxsplit=1)
        return Action.parse(did), int(took)

    # The person's table

    def _register(self, players: int) -> None:
        name, prepaid, sign_in = self._entry
        self.person = self.director.register(name, prepaid=prepaid)
        """The person's entry, with what they have paid."""
        if sign_in:
            self.director.buy_at_sign_in(self.person.id)
        self.stacks[self.person.id] = self.person.chips_bought
        super()._register(players)

    def _is_held(self, table: Table) -> bool:
        return self.person.id in table.players.values()

    def _step_hand(self) -> Update:
        deal = self.deal
        assert deal is not None
        if deal.hand.finished:
            self._pass(self.rules.rehearsal.deal_seconds)
            self._in_play = False
            self._finish(deal.outcome())
            self._make_moves()
            return self._update()
        action, seconds = self._decide(deal)
        self._pass(seconds)
        return self._update(deal.hand.act(action))

    def _pass(self, seconds: int) -> None:
        until = self.director.now + seconds
        while self.director.now < until:
            self.tick(until)

    def _act(self, action: Action) -> list[HandEvent]:
        assert self.deal is not None
        return self.deal.hand.act(action)

    def _default_action(self) -> Action:
        assert self.deal is not None and self.deal.hand.options is not None
        return self.deal.hand.options.on_time_out()

    def _leave_unanswered(self) -> None:
        if self.rebuy_offer and self.rebuy_offer.may_put_off:
            self._put_off = True
        else:
            self.director.eliminate(self.person.id)
            self._make_moves()

    def _alert(self, kind: News, text: str) -> None:
        self._alerts.append(Notice(kind, text, self.director.now, self.person.id))

    def _record(
        self, do: str, events: Iterable[HandEvent] = (), *, answered: bool = True, **more: Any
    ) -> Update:
        moment = {"step": self._steps, "at": self.director.now, "stack": self.stack}
        if self._others:
            more["others"], self._others = ",".join(self._others), []
        if self._drawn:
            more["draws"] = self._drawn.copy()
            self._drawn.clear()
        if not self.inputs:
            more["seed"] = self.seed  # of the draws still to come
        self.inputs.append({"do": do, **more, **moment})
        if answered:
            self.seconds_waited, self._fraction = 0, 0.0
        return self._update(events)

    def _update(self, events: Iterable[HandEvent] = (), *, dealt: bool = False) -> Update:
        """The news is whatever concerns the room, the person or the players of their hand."""
        notices = self.director.notices
        company = set(self.deal.players.values()) if self.deal and self.seat else set()
        company.discard(self.person.id)
        news = []
        for notice in notices[self._heard :]:
            if text := self._to_the_person(notice):
                news.append(replace(notice, text=text))
            elif notice.player is None or (
                notice.player in company and notice.kind in (News.OUT, News.DESK)
            ):
                news.append(notice)
        self._heard, alerts, self._alerts = len(notices), self._alerts, []
        return Update(tuple(events), (*news, *alerts), dealt)

    def _to_the_person(self, notice: Notice) -> str | None:
        if notice.kind is News.WINNER and self.seat:
            return "You win"
        if notice.player != self.person.id:
            return None
        if notice.move:
            return f"You move to {self.director.seating.name(notice.move.target)}"
        return {News.BROKE: "You are broke, and may re-buy", News.OUT: "You are out"}.get(
            notice.kind
        )
