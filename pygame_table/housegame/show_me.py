"""Show me: a list of the game's situations, and a staged round for each."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from house.floor.seating import among_computers, people
from house.floor.session import Session
from house.floor.situations import (
    Chooser,
    Situation,
    StagedRound,
    dealer_of,
    situations,
    stage,
    stay_in,
)
from house.game import Game, Round
from house.game.deal import HandRule
from house.game.hands import player_hand
from house.game.strategy.shipped import shipped_card
from house.game.words import capital
from house.jobs import Job
from pygame_table.app import SPEEDS, App
from pygame_table.housegame import layout, words
from pygame_table.housegame.attract import Demonstration
from pygame_table.housegame.pages import TabbedScene
from pygame_table.housegame.results import named_hand
from pygame_table.ui.animation import Script
from pygame_table.ui.buttons import Button, Look, spread, tiles
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.pictures import grown
from pygame_table.ui.sound import Effect
from pygame_table.ui.suits import cards_text
from pygame_table.ui.theme import LOSS, WHITE, Point, centre
from pygame_table.ui.widgets import PAGE, Message, page, tag

_COLUMNS, _ROWS = 3, 5


class ShowMeScene(TabbedScene):
    def __init__(self, app: App, session: Session, *, idle: float) -> None:
        super().__init__(app, idle=idle)
        self._session, self._rng = session, random.Random()
        self._situations = situations(session.game)
        self._search: tuple[Situation, Job[StagedRound]] | None = None
        for number, _ in enumerate(self._situations[:: _COLUMNS * _ROWS]):
            self.pages[f"More ({number + 1})" if number else "Show me"] = _draw_panel

    @property
    def message(self) -> Message:
        if not self._search:
            how = "The cards are stacked for it. Credits, meters and the journal are not touched."
            return Message("Choose what to see", how)
        situation, job = self._search
        if job.error:
            return Message(situation.title, str(job.error), colour=LOSS)
        return Message(situation.title, "Looking for a deal in which it happens.")

    def controls(self) -> list[Button]:
        listed = self._situations[self.page * _COLUMNS * _ROWS :]
        return [
            Button(one.title, box, partial(self.show, one), note=one.detail)
            for one, box in zip(
                listed, tiles(grown(PAGE, -36), _COLUMNS, _ROWS, gap=20), strict=False
            )
        ]

    def show(self, situation: Situation) -> None:
        self.close()
        game, seats = self._session.game, len(self._session.sitters)
        seat = min(people(among_computers(seats)))
        search = partial(stage, game, situation, self._rng, _player(game), seats=seats, seat=seat)
        self._search = situation, Job(search)

    def update(self, seconds: float) -> None:
        if self._search and (staged := self._search[1].result):
            (situation, _), self._search = self._search, None
            again = partial(self.show, situation)
            self.app.push(
                StagedScene(self.app, self._session, situation, staged, again, self._idle)
            )
        else:
            super().update(seconds)

    def close(self) -> None:
        if self._search:
            self._search[1].cancel()


def _player(game: Game) -> Chooser:
    """A preset's strategy card. Another game's would take too long to write."""
    card = shipped_card(game)
    return card.choose if card else stay_in


def _draw_panel(canvas: Canvas) -> None:
    canvas.put(page(canvas.scale, (), 0), centre(PAGE))


class StagedScene(Demonstration):
    """One stacked round, played out with all the table's seats, whose result stays on view."""

    mark = "STAGED ROUND"
    walkable = True

    def __init__(
        self,
        app: App,
        table: Session,
        situation: Situation,
        staged: StagedRound,
        again: Callable[[], object],
        idle: float,
    ) -> None:
        super().__init__(
            app,
            table.game,
            table.limits,
            decks=lambda _: staged.deck,
            seats=len(table.sitters),
            meters=table.meters,
        )
        self._situation, self._again, self._idle = situation, again, idle
        self._script.play(self._round(staged))

    @property
    def playing(self) -> bool:
        return self._script.busy or self.view.busy

    def buttons(self) -> list[Button]:
        def leave(scenes: int) -> None:
            for _ in range(scenes):
                self.app.pop()

        def again() -> None:
            leave(1)
            self._again()

        first, second = spread(layout.MINOR_BUTTONS, 2)
        return [
            Button("Again", first, again, ("r",)),
            Button("Show me", second, partial(leave, 1), ("s",)),
            Button(
                "Back to the table",
                layout.MAJOR_BUTTONS,
                partial(leave, 2),
                ("escape",),
                Look.PRIMARY,
            ),
        ]

    def pressed_elsewhere(self, at: Point | None) -> None:
        """Finish what is moving, and cut short the pause that follows."""
        self.view.finish()
        self._script.update(1.5)

    def update(self, seconds: float) -> None:
        if self.playing:
            self.app.stay_awake()
        super().update(seconds * SPEEDS[self.app.speed])
        if self._idle and self.app.idle_seconds > 2 * self._idle:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        said = f"STAGED: {self._situation.title} · not a real deal, and not recorded"
        canvas.put(
            tag(canvas.scale, said, size=27, colour=WHITE, fill="#a3182a"),
            centre(layout.BAR_BUTTONS),
        )

    def _sound(self, effect: Effect) -> None:
        self.app.sounds.play(effect)

    def _round(self, staged: StagedRound) -> Script:
        self.message = Message(self._situation.title, f"{self._situation.detail}.")
        played, own, computer = self._deal(), iter(staged.choices), _player(self.session.game)
        while acting := self.session.acting:
            played = self.session.round or played
            if not acting.person:
                self._act(computer(played))
                continue
            choice = next(own)
            yield from self._while(lambda: self.view.busy)
            self.view.set_point(choice.point)
            self.message = Message(
                capital(words.choice_text(played.game, choice, self._bet.ante)), self.message.body
            )
            yield 1.4
            self._act(choice)
        played = self.session.round or played
        yield from self._show_down(played)
        if missed := _losing_points(played, self.view.focus):
            self.message = replace(self.message, body=missed)


def _losing_points(played: Round, seat: int) -> str:
    """What another point would have made, where that would have lost a hand that won."""
    game, dealer = played.game, dealer_of(played)
    hole, hand = played.seats[seat].hole, played.results[seat].hand
    if game.player.rule is not HandRule.V or not dealer or not hand or hand <= dealer.hand:
        return ""
    made, point = min((player_hand(game, hole, card, played.board), card) for card in hole)
    if made >= dealer.hand:
        return ""
    return f"With {cards_text(point)} as the point you would lose, with {named_hand(game, made)}."
