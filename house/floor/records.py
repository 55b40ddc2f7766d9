"""The table's journal format: its events, and the rounds, credits and meters that they add up to.

Amounts are exact, as text ("25", "15/2"). docs/formats/table.md lists the events. Each version only
adds to the one before: 2 brought several seats and meters, and 3 the `meter` event.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from house.cards import Card, format_cards, parse_cards
from house.floor.seating import ALONE, Sitter, Sitters, checked_sitters, people
from house.game import Bet, Choice, Game, Round, game_to_dict
from house.game.meters import MeterKey, starting_meters
from house.game.referee import Play, Referee
from house.storage.journal import Entry, Journal, JournalError, default_path

Event = dict[str, Any]
MeterAmounts = dict[MeterKey, Fraction]

KIND = "table"
VERSION = 3


class MeterReason(StrEnum):
    """Why a meter changed other than by play."""

    SET = "set"
    RESET = "reset"
    NEW_SEED = "new seed"


class MeterChange(NamedTuple):
    """A meter was changed between rounds. `before` is None if it had never been played."""

    after_round: int
    game: str
    side_bet: str
    name: str
    before: Fraction | None
    amount: Fraction
    reason: MeterReason


class SeatBet(NamedTuple):
    """One seat's part in a round. A computer has no `person`, and no credits."""

    seat: int
    bet: Bet
    person: int | None
    credits_before: Fraction


@dataclass(frozen=True)
class Record:
    """One round as the journal has it. `seats` are those that were dealt in."""

    number: int
    time: float
    game: Game
    sitters: Sitters
    seats: tuple[SeatBet, ...]
    deck: str
    meters: MeterAmounts = field(default_factory=dict)  # before the deal; else at their seeds
    choices: tuple[str, ...] = ()
    abandoned: bool = False
    settled: Event | None = None

    @property
    def first_person(self) -> SeatBet:
        return next(one for one in self.seats if one.person)

    @property
    def bet(self) -> Bet:
        return self.first_person.bet

    @property
    def credits_before(self) -> Fraction:
        return self.first_person.credits_before

    @property
    def meters_at_stake(self) -> MeterAmounts:
        """With this round's contributions, and before any hit is paid."""
        meters, names = (
            starting_meters(self.game, self.meters),
            [s.name for s in self.game.side_bets],
        )
        plays = [Play((), [one.bet.side_bets.get(name, 0) for name in names]) for one in self.seats]
        Referee(self.game).contribute(plays, meters)
        return meters

    def replay(self) -> Round:
        bets = [one.bet for one in self.seats]
        played = Round(self.game, bets, deck=parse_cards(self.deck), meters=self.meters)
        for choice in self.choices:
            played.act(choice)
        return played


def open_journal(path: str | os.PathLike[str] | None, *, read_only: bool = False) -> Journal:
    return Journal(path or default_path(KIND), kind=KIND, version=VERSION, read_only=read_only)


def game_event(game: Game) -> Event:
    return {"type": "game", "game": game_to_dict(game)}


def credits_event(credits: Fraction, person: int = 1) -> Event:
    event: Event = {"type": "credits", "credits": str(credits)}
    if person > 1:
        event["person"] = person
    return event


def meter_event(game: Game, key: MeterKey, amount: Fraction, reason: MeterReason) -> Event:
    return {
        "type": "meter",
        "game": game.name,
        "side_bet": key[0],
        "name": key[1],
        "amount": str(amount),
        "seed": str(starting_meters(game)[key]),
        "reason": str(reason),
    }


def deal_event(sitters: Sitters, bets: Mapping[int, Bet], deck: tuple[Card, ...]) -> Event:
    seats: list[Event] = []
    for seat, bet in sorted(bets.items()):
        sides = {name: str(stake) for name, stake in bet.side_bets.items() if stake}
        seats.append({"ante": str(bet.ante), "side_bets": sides})
        if sitters != ALONE:
            seats[-1]["seat"] = seat + 1
    event = {"type": "deal", **_first_and_others(seats), "deck": format_cards(deck)}
    if sitters != ALONE:
        event["table"] = list(map(str, sitters))
    return event


def choice_event(choice: Choice, *, abandoned: bool) -> Event:
    event: Event = {"type": "choice", "choice": str(choice)}
    if abandoned:
        event["abandoned"] = True
    return event


def settled_event(record: Record, played: Round) -> Event:
    seats: list[Event] = []
    for one, result in zip(record.seats, played.results, strict=True):
        wagers = [
            {"wager": wager.wager, "stake": str(wager.stake), "net": str(wager.net)}
            for wager in result.wagers + result.side_bets
        ]
        seats.append({"wagers": wagers})
        if one.person:
            seats[-1]["credits"] = str(one.credits_before + result.net)
    event = {"type": "settled", **_first_and_others(seats)}
    if played.meters:
        event["meters"] = [[*key, str(amount)] for key, amount in played.meters.items()]
    return event


def _first_and_others(seats: list[Event]) -> Event:
    first, *others = seats
    return {**first, "others": others} if others else first


def each_seat(event: Event) -> list[Event]:
    """A deal's or a settlement's part for each seat."""
    return [event, *event.get("others", ())]


class Books:
    """Where a journal's events have got to. A round counts once it is settled."""

    def __init__(self, source: object) -> None:
        self.game: Game | None = None
        self.starting_credits: Fraction | None = None
        self.purses: dict[int, Fraction] = {}  # by person
        self.meters: dict[str, MeterAmounts] = {}  # by the game's name
        self.meter_changes: list[MeterChange] = []
        self.latest: Record | None = None
        self._seeds: dict[str, MeterAmounts] = {}  # the seed that each meter was last started on
        self._source = source

    @property
    def credits(self) -> Fraction:
        """The first person's."""
        return self.purses.get(1, Fraction(0))

    @property
    def unfinished(self) -> Record | None:
        return self.latest if self.latest and not self.latest.settled else None

    def meters_of(self, game: Game) -> MeterAmounts:
        """A meter goes on while its game, its bet and itself keep their names."""
        kept = self.meters.get(game.name, {})
        return {key: kept.get(key, seed) for key, seed in starting_meters(game).items()}

    def reseeded(self, game: Game) -> MeterAmounts:
        """Each meter whose seed the game has changed: at the new seed, plus what it had gained."""
        old_seeds, amounts = self._seeds.get(game.name, {}), self.meters_of(game)
        return {
            key: seed + max(amounts[key] - old_seeds[key], Fraction(0))
            for key, seed in starting_meters(game).items()
            if old_seeds.get(key, seed) != seed
        }

    def record_of(self, deal: Event, game: Game, time: float) -> Record:
        """The round that this deal would begin."""
        sitters = checked_sitters(tuple(map(Sitter, deal.get("table", ALONE))))
        seats = []
        for part in each_seat(deal):
            seat = range(len(sitters)).index(part.get("seat", 1) - 1)
            sides = {name: Fraction(stake) for name, stake in part["side_bets"].items()}
            person = people(sitters).get(seat)
            credits = self.purses.get(person or 0, Fraction(0))
            seats.append(SeatBet(seat, Bet(Fraction(part["ante"]), sides), person, credits))
        if not any(one.person for one in seats):
            raise ValueError("no person was dealt in")
        number = self.latest.number + 1 if self.latest else 1
        return Record(number, time, game, sitters, tuple(seats), deal["deck"], self.meters_of(game))

    def enter(self, entry: Entry) -> Record | None:
        """Take in the next event. Returns the round that it settled, if it did."""
        try:
            self._enter(entry.event, entry.time)
        except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError) as error:
            raise JournalError(
                f"{self._source}: event {entry.number} makes no sense ({error}). The journal is"
                " left as it was; restore a copy, or move it aside to start a new one"
            ) from None
        return self.latest if entry.event["type"] == "settled" else None

    def _enter(self, event: Event, time: float) -> None:
        match event["type"], self.unfinished:
            case "game", None:
                self.game = Game.from_dict(event["game"])
            case "credits", None:
                self.starting_credits = Fraction(event["credits"])
                self.purses[event.get("person", 1)] = self.starting_credits
            case "visitor", None:
                pass
            case "meter", None:
                self._change_meter(event)
            case "deal", None if self.game:
                self.latest = self.record_of(event, self.game, time)
            case "choice", Record() as record:
                choices = (*record.choices, event["choice"])
                self.latest = replace(record, choices=choices, abandoned="abandoned" in event)
            case "settled", Record() as record:
                for one, part in zip(record.seats, each_seat(event), strict=True):
                    if one.person:
                        self.purses[one.person] = Fraction(part["credits"])
                for bet, meter, amount in event.get("meters", ()):
                    self._settle_meter(record.game, (bet, meter), Fraction(amount))
                self.latest = replace(record, settled=event)
            case kind, _:
                raise ValueError(f"{kind!r} cannot come here")

    def _settle_meter(self, game: Game, key: MeterKey, amount: Fraction) -> None:
        self.meters.setdefault(game.name, {})[key] = amount
        seeds, seed = self._seeds.setdefault(game.name, {}), starting_meters(game).get(key, amount)
        if key not in seeds or amount == seed:  # its first round, or a jackpot has restarted it
            seeds[key] = seed

    def _change_meter(self, event: Event) -> None:
        game, key = event["game"], (event["side_bet"], event["name"])
        amounts, amount = self.meters.setdefault(game, {}), Fraction(event["amount"])
        if amount < 0:
            raise ValueError("a meter cannot be below 0")
        played = self.latest.number if self.latest else 0
        reason = MeterReason(event["reason"])
        self.meter_changes.append(MeterChange(played, game, *key, amounts.get(key), amount, reason))
        amounts[key] = amount
        self._seeds.setdefault(game, {})[key] = Fraction(event["seed"])
