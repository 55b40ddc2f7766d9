"""The table's journal format: its events, and the rounds and credits that they add up to.

Amounts are exact, as text ("25", "15/2"). docs/table.md lists the events.
"""

import os
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from house.cards import Card, format_cards, parse_cards
from house.game import Bet, Choice, Game, Round, game_to_dict
from house.game.round import Settled
from house.storage.journal import Entry, Journal, JournalError, default_path

Event = dict[str, Any]

KIND = "table"
VERSION = 1


def open_journal(path: str | os.PathLike[str] | None, *, read_only: bool = False) -> Journal:
    return Journal(path or default_path(KIND), kind=KIND, version=VERSION, read_only=read_only)


def game_event(game: Game) -> Event:
    return {"type": "game", "game": game_to_dict(game)}


def credits_event(credits: Fraction) -> Event:
    return {"type": "credits", "credits": str(credits)}


def deal_event(bet: Bet, deck: tuple[Card, ...]) -> Event:
    sides = {name: str(stake) for name, stake in bet.side_bets.items() if stake}
    return {"type": "deal", "ante": str(bet.ante), "side_bets": sides, "deck": format_cards(deck)}


def choice_event(choice: Choice, *, abandoned: bool) -> Event:
    return {"type": "choice", "choice": str(choice)} | ({"abandoned": True} if abandoned else {})


def settled_event(result: Settled, credits_before: Fraction) -> Event:
    wagers = [
        {"wager": wager.wager, "stake": str(wager.stake), "net": str(wager.net)}
        for wager in result.wagers + result.side_bets
    ]
    return {"type": "settled", "wagers": wagers, "credits": str(credits_before + result.net)}


@dataclass(frozen=True)
class Record:
    """One round as the journal has it."""

    number: int
    time: float
    game: Game
    bet: Bet
    deck: str
    credits_before: Fraction
    choices: tuple[str, ...] = ()
    abandoned: bool = False
    settled: Event | None = None

    def replay(self) -> Round:
        played = Round(self.game, [self.bet], deck=parse_cards(self.deck))
        for choice in self.choices:
            played.act(choice)
        return played


class Books:
    """Where a journal's events have got to."""

    def __init__(self, source: object) -> None:
        self.game: Game | None = None
        self.starting_credits: Fraction | None = None
        self.credits = Fraction(0)  # as they stood when the last round was settled
        self.latest: Record | None = None
        self._source = source

    @property
    def unfinished(self) -> Record | None:
        return self.latest if self.latest and not self.latest.settled else None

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
                self.credits = self.starting_credits = Fraction(event["credits"])
            case "deal", None if self.game:
                sides = {name: Fraction(stake) for name, stake in event["side_bets"].items()}
                self.latest = Record(
                    number=self.latest.number + 1 if self.latest else 1,
                    time=time,
                    game=self.game,
                    bet=Bet(Fraction(event["ante"]), sides),
                    deck=event["deck"],
                    credits_before=self.credits,
                )
            case "choice", Record() as record:
                choices = (*record.choices, event["choice"])
                self.latest = replace(record, choices=choices, abandoned="abandoned" in event)
            case "settled", Record() as record:
                self.credits = Fraction(event["credits"])
                self.latest = replace(record, settled=event)
            case kind, _:
                raise ValueError(f"{kind!r} cannot come here")
