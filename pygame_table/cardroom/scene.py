"""A seat at a table of players: the pace of play, the person's turn, and the console."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from house.cardroom import Action, Hand, SeatView
from house.cardroom.saved import SavedGames
from house.errors import InputError
from pygame_table.app import App
from pygame_table.cardroom import layout, words
from pygame_table.cardroom.controls import BetControls
from pygame_table.cardroom.dealer import Dealer
from pygame_table.cardroom.pages import Entries, PageScene, RoomScene
from pygame_table.cardroom.printing import RoomPrinting
from pygame_table.cardroom.view import RoomView
from pygame_table.housegame.layout import MAJOR_BUTTONS, MESSAGE, MINOR_BUTTONS, NOWHERE
from pygame_table.ui.buttons import Button, Look, spread, switch
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.theme import LOSS, Point, centre
from pygame_table.ui.widgets import Message, plate

SPEEDS = (1.0, 2.0, 4.0, 0.5)
THINKING_SECONDS = 0.4
WORK_PER_FRAME = 0.012  # seconds spent on play that is not watched
_AUTO_DEAL_SECONDS = 3.0
_POINT_KEYS = (("1", "left"), ("2", "up"), ("3", "right"))


class GameScene(RoomScene, ABC):
    """The game moves only when the view has shown all that has happened so far."""

    def __init__(self, app: App, printing: RoomPrinting, saved: SavedGames) -> None:
        super().__init__(app)
        self.view, self.saved = RoomView(printing), saved
        self.dealer = Dealer(self.view, app.sounds.play)
        self.history = saved.history()
        self.auto_deal = False
        self.trouble: InputError | None = None  # stops the game until the person tries again
        self._controls: BetControls | None = None
        self._skip_until: Callable[[], bool] | None = None
        self._rested = 0.0
        self._meters: dict[str, str] = {}

    # What each game supplies

    @property
    @abstractmethod
    def seen(self) -> SeatView | None:
        """The hand on the table, from the person's seat."""

    @property
    @abstractmethod
    def can_deal(self) -> bool: ...

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def outcome(self) -> Message | None:
        """How the game ended for the person, once it has."""

    @abstractmethod
    def deal(self) -> None: ...

    @abstractmethod
    def act(self, action: Action) -> None: ...

    @abstractmethod
    def move_on(self, seconds: float) -> None:
        """Do what needs nothing from the person, such as a computer player's turn."""

    @abstractmethod
    def meters(self) -> dict[str, str]:
        """Up to six figures for the console, by caption."""

    @abstractmethod
    def between_hands(self) -> Message:
        """For the message area, when there is no hand or result to tell of."""

    @abstractmethod
    def choices(self) -> list[Button]:
        """What else the person can do between hands. The console gives them their places."""

    def next_step(self) -> Button:
        """The main button between hands."""
        return self.main_button("Deal", self.deal)

    @abstractmethod
    def how_to_play(self) -> Entries: ...

    @abstractmethod
    def standings(self) -> Entries: ...

    # The screen

    @property
    def in_hand(self) -> bool:
        return (seen := self.seen) is not None and not seen.finished

    @property
    def waiting(self) -> bool:
        """Whether the table has caught up with the game, and is open to a decision."""
        return not (self.dealer.busy or self._skip_until or self.trouble)

    @property
    def message(self) -> Message:
        view, seen = self.view, self.seen
        if self.trouble:
            return Message("The game is paused", str(self.trouble), colour=LOSS)
        if self._skip_until and self.outcome:
            return Message("Playing out the rest")
        if self.waiting and seen and seen.options:
            body = " · ".join(list(view.log)[-2 if self._slider else -4 :])
            if seen.options.points:
                body = "It plays with either of your other cards, so you hold two hands."
            return Message(words.question(seen.options, view.own.point), body)
        if self.waiting and not self.in_hand:
            return self.outcome or self.between_hands()
        *earlier, latest = view.log or ["Good luck"]
        return view.result or Message(latest, " · ".join(earlier[-4:]))

    def buttons(self) -> list[Button]:
        return [*self._bar_buttons(), *self._point_buttons(), *self._console_buttons()]

    def advance(self, seconds: float) -> None:
        self.dealer.animator.update(seconds)
        if self.trouble or (self.dealer.busy and not self._skip_until):
            return
        try:
            if self._skip_until:
                self._skip()
            else:
                self._play(seconds)
        except InputError as error:
            self.trouble = error

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)
        if self.in_hand or not self.dealer.busy or not self._meters:  # never ahead of a result
            self._meters = self.meters()
        meters = list(self._meters.items())
        half = (len(meters) + 1) // 2
        for row, room in zip((meters[:half], meters[half:]), layout.METERS, strict=True):
            for (caption, text), box in zip(row, spread(room, len(row), gap=8), strict=True):
                meter = plate(canvas.scale, caption, text, width=box[2], height=box[3])
                canvas.put(meter, centre(box))
        if slider := self._slider:
            slider.draw(canvas)
        self.message.draw(canvas, layout.SHORT_MESSAGE if slider else MESSAGE)

    def pressed_elsewhere(self, at: Point | None) -> None:
        if at is not None:
            self.dragged(at)

    def dragged(self, at: Point) -> None:
        if slider := self._slider:
            slider.slide(at)

    # For the games to use

    def main_button(self, label: str, action: Callable[[], object], note: str = "") -> Button:
        note = " · ".join(filter(None, (note, "Space")))
        keys = ("space", "return")
        return Button(label, MAJOR_BUTTONS, action, keys, Look.PRIMARY, note=note, commits=True)

    def think(self) -> None:
        """Leave a moment before the next computer player acts."""
        if (seen := self.seen) and not seen.finished and not seen.options:
            self.dealer.pause(THINKING_SECONDS)

    def keep_history(self, hand: Hand, names: dict[int, str], seat: int) -> None:
        try:
            self.history.add(hand, names, seat)
        except InputError as error:
            self.app.notify(Message("The hand history was not saved", str(error), colour=LOSS))

    def skip(self, until: Callable[[], bool]) -> None:
        self._skip_until = until

    # Pace

    def _play(self, seconds: float) -> None:
        self.move_on(seconds)
        if self.auto_deal and self.waiting and self.can_deal and not self.outcome:
            self._rested += seconds * self.dealer.animator.speed
            if self._rested > _AUTO_DEAL_SECONDS:
                self.deal()
        else:
            self._rested = 0

    def _skip(self) -> None:
        deadline = time.perf_counter() + WORK_PER_FRAME
        while self._skip_until and time.perf_counter() < deadline:
            if self._skip_until():
                self._skip_until = None
            elif self.can_deal:
                self.deal()
            else:
                self.move_on(0)
            self.dealer.catch_up()

    # Buttons

    @property
    def _betting(self) -> BetControls | None:
        seen = self.seen if self.waiting else None
        if not seen or not seen.options or seen.options.points:
            return None
        if self._controls is None or self._controls.seen != seen:
            self._controls = BetControls(seen, seen.options, self.act)
        return self._controls

    @property
    def _slider(self) -> BetControls | None:
        return betting if (betting := self._betting) and betting.has_slider else None

    def _bar_buttons(self) -> list[Button]:
        def next_speed() -> None:
            animator.speed = SPEEDS[(SPEEDS.index(animator.speed) + 1) % len(SPEEDS)]

        def show(title: str, entries: Callable[[], Entries]) -> None:
            self.app.push(PageScene(self.app, title, entries()))

        animator, quiet = self.dealer.animator, partial(Button, look=Look.QUIET)
        menu, help_, standings, speed, deck, sound = spread(layout.BAR_BUTTONS, 6, gap=8)
        settings = (deck[0], deck[1], sound[0] + sound[2] - deck[0], deck[3])
        pace = f"Speed {animator.speed:g}×".replace("0.5", "½")
        return [
            quiet("Menu", menu, self.app.pop, ("escape",)),
            quiet("Help", help_, partial(show, "How to play", self.how_to_play), ("f1", "/")),
            quiet("Standings", standings, partial(show, "Standings", self.standings), ("l",)),
            switch(pace, speed, next_speed, "s", on=animator.speed != 1),
            *self.app.settings_buttons(settings),
        ]

    def _point_buttons(self) -> list[Button]:
        if not self.view.may_choose_point:
            return []
        return [
            Button(str(card), sprite.box, partial(self.dealer.try_point, card), keys, Look.UNSEEN)
            for sprite, keys in zip(self.view.own.cards, _POINT_KEYS, strict=True)
            if (card := sprite.card) is not None
        ]

    def _console_buttons(self) -> list[Button]:
        def try_again() -> None:
            self.trouble = None

        def set_point() -> None:
            assert point is not None
            self.act(Action.point(point))

        view, seen, point = self.view, self.seen, self.view.own.point
        if self.trouble:
            return [self.main_button("Try again", try_again)]
        if betting := self._betting:
            return betting.buttons() + ([] if betting.has_slider else self._upper_row())
        if self.waiting and seen and seen.options:
            main = replace(self.main_button("Set the point", set_point), enabled=point is not None)
        elif self.waiting and not self.in_hand:
            if self.outcome:
                return self._last_buttons()
            main = self.next_step()
        else:
            to_the_end = partial(self.skip, lambda: not self.in_hand)
            watching = bool(view.own.folded or view.own.note) and not view.result
            main = self.main_button("Skip", to_the_end, "To the end of the hand")
            main = replace(main, look=Look.PLAIN, enabled=watching and not self._skip_until)
        return [*self._upper_row(), main]

    def _upper_row(self) -> list[Button]:
        def switch_auto_deal() -> None:
            self.auto_deal = not self.auto_deal

        free = self.waiting and not self.in_hand
        row = [replace(one, enabled=one.enabled and free) for one in self.choices()]
        row.append(switch("Auto-deal", NOWHERE, switch_auto_deal, "u", on=self.auto_deal))
        boxes = spread(MINOR_BUTTONS, len(row), gap=8)
        return [replace(one, box=box) for one, box in zip(row, boxes, strict=True)]

    def _last_buttons(self) -> list[Button]:
        def show_who_wins() -> None:
            self.skip(lambda: self.finished)

        buttons = [self.main_button("Back to the menu", self.app.pop)]
        if not self.finished:
            rest = Button("Play out the rest", MINOR_BUTTONS, show_who_wins, ("p",), commits=True)
            buttons.append(rest)
        return buttons
