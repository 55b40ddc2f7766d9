"""The ring game and the sit-and-go."""

import random
from abc import ABC
from functools import partial
from typing import Generic, TypeVar

from house.cardroom import Action, RingGame, SeatView, SitAndGo, computer_player
from house.cardroom.saved import SavedGames
from house.floor.money import format_credits
from house.shuffle import generator, shuffled_deck
from house.tournament.amounts import count_of, ordinal
from pygame_table.app import App
from pygame_table.cardroom import words
from pygame_table.cardroom.pages import Entries, help_entries
from pygame_table.cardroom.printing import RoomPrinting
from pygame_table.cardroom.scene import GameScene
from pygame_table.cardroom.seats import Company, Occupant
from pygame_table.housegame.layout import NOWHERE
from pygame_table.ui.buttons import Button
from pygame_table.ui.theme import WIN
from pygame_table.ui.widgets import Message

AnyTable = TypeVar("AnyTable", RingGame, SitAndGo)

OWN_SEAT = 1
_LIMIT = (
    "Fixed limit",
    "Bets and raises are the low stake before the flop and on it, and twice that on the turn and"
    " the river. A round has at most one bet and three raises.",
)


def open_table(app: App, saved: SavedGames, seed: int | None) -> GameScene:
    """The journal's last game, where it stood. A new game is one whose start is just recorded."""
    table = saved.table()
    if isinstance(table, RingGame):
        return RingScene(app, table, saved, seed)
    return SitAndGoScene(app, table, saved, seed)


class OneTableScene(GameScene, ABC, Generic[AnyTable]):
    title: str

    def __init__(self, app: App, table: AnyTable, saved: SavedGames, seed: int | None) -> None:
        printing = RoomPrinting(self.title, table.game, len(table.entrants), ("Fixed limit",))
        super().__init__(app, printing, saved)
        self.table: AnyTable = table
        self._seed = seed
        self._names = {seat: entrant.name for seat, entrant in table.entrants.items()}
        self._computers = {
            seat: computer_player(entrant.computer, self._rng(f"seat {seat}"))
            for seat, entrant in table.entrants.items()
            if entrant.computer
        }
        if table.hand is None:
            self.view.seat_players(self._company(table.stacks))
        else:
            self._show_deal()
            self.dealer.catch_up()
            if table.between_hands:
                self._show_own_stack()

    @property
    def seen(self) -> SeatView | None:
        hand = self.table.hand
        return hand.view(OWN_SEAT if OWN_SEAT in hand.seats else None) if hand else None

    def deal(self) -> None:
        self.table.deal(shuffled_deck(self._rng("cards")))
        self._show_deal()

    def act(self, action: Action) -> None:
        events = self.table.act(action)
        assert self.seen is not None
        self.dealer.show(self.seen, events)
        self._after_change()

    def move_on(self, seconds: float) -> None:
        hand = self.table.hand
        if hand and hand.to_act in self._computers:
            self.act(self._computers[hand.to_act].act(hand.view(hand.to_act)))
        elif self.table.recorder and self.outcome:
            self.saved.end()
            self.table.recorder = None  # whatever the others still play is not kept

    def note_for(self, seat: int) -> str:
        """The note on the plate of a seat that is not dealt in."""
        return "Sitting out"

    def stakes(self, low: int) -> str:
        return f"{low:,} / {2 * low:,}"

    def _rng(self, purpose: str) -> random.Random:
        """With a seed, a resumed game goes on to the decks that it would have had."""
        if self._seed is None:
            return generator()
        return random.Random(f"{self._seed} {self.table.hands_dealt} {purpose}")

    def _company(self, stacks: dict[int, int]) -> Company:
        players = {
            seat: Occupant(name, stacks[seat])
            if seat in stacks
            else Occupant(name, 0, self.note_for(seat))
            for seat, name in self._names.items()
        }
        return Company(self.view.printing, OWN_SEAT, players)

    def _show_own_stack(self) -> None:
        self.view.own.set_stack(self.table.stacks.get(OWN_SEAT, 0))

    def _show_deal(self) -> None:
        hand, seen = self.table.hand, self.seen
        assert hand is not None and seen is not None
        self.dealer.deal(seen, self._company(hand.starting_stacks))
        self._after_change()

    def _after_change(self) -> None:
        self.think()
        if (hand := self.table.hand) and hand.finished:
            for seat in self._computers.keys() & hand.seats:
                self._computers[seat].observe(hand.view(seat))
            if OWN_SEAT in hand.seats:
                self.keep_history(hand, self._names, OWN_SEAT)


class RingScene(OneTableScene[RingGame]):
    title = "Ring game"

    @property
    def can_deal(self) -> bool:
        return self.table.can_deal and bool(self.table.stacks.get(OWN_SEAT))

    @property
    def finished(self) -> bool:
        return OWN_SEAT in self.table.taken_away

    @property
    def outcome(self) -> Message | None:
        if not self.finished:
            return None
        table, net = self.table, self.table.net(OWN_SEAT)
        went = f"{'won' if net > 0 else 'lost'} {abs(net):,}" if net else "broke even"
        return Message(
            f"You leave with {table.taken_away[OWN_SEAT]:,} credits",
            f"You brought {table.bought[OWN_SEAT]:,}, and {went} in"
            f" {count_of(table.hands_dealt, 'hand')}.",
        )

    def meters(self) -> dict[str, str]:
        table = self.table
        return {
            "Stakes": self.stakes(table.stake),
            "Hand": f"{table.hands_dealt:,}",
            "Bought in": f"{table.bought[OWN_SEAT]:,}",
            "Won or lost": format_credits(table.net(OWN_SEAT), signed=True),
        }

    def between_hands(self) -> Message:
        return self.view.result or Message(
            "Welcome to the ring game",
            "The stakes never change. Top up or leave between hands, whenever you like.",
        )

    def choices(self) -> list[Button]:
        leave, room = partial(self.table.leave, OWN_SEAT), self.table.top_up_room(OWN_SEAT)
        return [
            Button("Leave", NOWHERE, leave, ("x",), commits=True),
            Button("Top up", NOWHERE, self._top_up, ("t",), enabled=room > 0, commits=True),
        ]

    def next_step(self) -> Button:
        if self.can_deal:
            return super().next_step()
        return self.main_button("Buy in again", self._top_up, f"{self.table.buy_in:,} credits")

    def how_to_play(self) -> Entries:
        ring = (
            "The ring game",
            f"Between hands you may top up to {self.table.buy_in:,} credits, or leave. The menu"
            " keeps your seat until you come back.",
        )
        return help_entries(self.table.game, (_LIMIT, ring), (("T, X", "Top up, or leave"),))

    def standings(self) -> Entries:
        table = self.table
        return tuple(
            (
                self._names[seat],
                f"{format_credits(table.net(seat), signed=True)}, having bought"
                f" {table.bought[seat]:,} credits",
            )
            for seat in sorted(self._names, key=table.net, reverse=True)
        )

    def _top_up(self) -> None:
        self.table.top_up(OWN_SEAT)
        self._show_own_stack()
        self.app.sounds.play("chip")


class SitAndGoScene(OneTableScene[SitAndGo]):
    title = "Sit-and-go"

    @property
    def can_deal(self) -> bool:
        return self.table.can_deal

    @property
    def finished(self) -> bool:
        return self.table.finished

    @property
    def outcome(self) -> Message | None:
        table = self.table
        if OWN_SEAT not in table.places:
            return None
        hands, credits = count_of(table.hands_dealt, "hand"), sum(table.stacks.values())
        if (place := table.places[OWN_SEAT]) == 1:
            body = f"You hold all {credits:,} credits after {hands}."
            return Message("You win the sit-and-go!", body, colour=WIN)
        if table.finished:
            winner = self._names[min(table.places, key=table.places.__getitem__)]
            body = f"{winner} holds all {credits:,} credits after {hands}."
        else:
            body = f"{self.view.result.headline}." if self.view.result else ""
        shared = list(table.places.values()).count(place) > 1
        return Message(words.finish(place, len(table.entrants), shared=shared), body)

    def deal(self) -> None:
        level = self.table.level
        super().deal()
        if self.table.level > level:
            self.dealer.announce(f"The stakes rise to {self.stakes(self.table.stake)}")

    def move_on(self, seconds: float) -> None:
        for seat, shown in self.view.seats.items():
            if shown.note:
                shown.note = self.note_for(seat)
        super().move_on(seconds)

    def note_for(self, seat: int) -> str:
        return f"Out, {ordinal(self.table.places[seat])}"

    def meters(self) -> dict[str, str]:
        table = self.table
        left = len(table.entrants) - sum(place > 1 for place in table.places.values())
        return {
            f"Level {table.level} stakes": self.stakes(table.stake),
            "Next orbit": self.stakes(table.next_stake),
            "Players left": f"{left} of {len(table.entrants)}",
            "Hand": f"{table.hands_dealt:,}",
        }

    def between_hands(self) -> Message:
        return self.view.result or Message(
            "Welcome to the sit-and-go",
            f"Everyone starts with {self.table.buy_in:,} credits, and plays until one has them all."
            " The stakes rise each time the button has been round the table.",
        )

    def choices(self) -> list[Button]:
        return []

    def how_to_play(self) -> Entries:
        rule = (
            "The sit-and-go",
            "Play goes on until one player has all the credits. The stakes rise by about half each"
            " time the button completes an orbit. The menu keeps your seat until you come back.",
        )
        return help_entries(self.table.game, (_LIMIT, rule))

    def standings(self) -> Entries:
        places, stacks = self.table.places, self.table.stacks
        order = sorted(self._names, key=lambda seat: (places.get(seat, 0), -stacks[seat]))
        return tuple(
            (
                ordinal(places.get(seat, rank)),
                f"{self._names[seat]}, "
                + ("out" if places.get(seat, 1) > 1 else f"with {stacks[seat]:,} credits"),
            )
            for rank, seat in enumerate(order, 1)
        )
