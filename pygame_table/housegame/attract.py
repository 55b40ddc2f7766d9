"""Attract mode: the table plays itself, with credits of its own, and explains each step."""

from collections.abc import Callable
from dataclasses import replace

from house.floor.limits import Limits, opening_stake, raises_to_follow
from house.floor.money import format_credits
from house.floor.session import Decks, Session
from house.game import Bet, Game, Round
from pygame_table.app import App, Scene
from pygame_table.housegame import console, layout, words
from pygame_table.housegame.advice import Hint, worth
from pygame_table.housegame.view import TableView
from pygame_table.ui.animation import Animator, Script
from pygame_table.ui.buttons import Button, Look
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import BRIGHT_GOLD, Point, centre
from pygame_table.ui.widgets import Message

_ROUNDS_OF_CREDIT = 50


class AttractScene(Scene):
    """Nothing here touches the journal or the visitor's credits. Any press calls `hand_over`."""

    def __init__(
        self,
        app: App,
        game: Game,
        limits: Limits,
        hand_over: Callable[[], object],
        *,
        decks: Decks | None = None,
    ) -> None:
        super().__init__(app)
        side = min(limits.chips[0] * 5, limits.max_side_bet)
        self._bet = Bet(limits.lowest_ante, {one.name: side for one in game.side_bets})
        self._price = opening_stake(game, self._bet) + self._bet.ante * raises_to_follow(game)
        credits = self._price * _ROUNDS_OF_CREDIT
        self.session = Session(game, limits, credits=credits, decks=decks)
        self.view = TableView(game, limits, lambda _: None)
        self.message = Message(game.name)
        self.rounds_shown = 0
        self._credits = credits
        self._hand_over = hand_over
        self._director = Animator()

    def buttons(self) -> list[Button]:
        left, top, width, _ = layout.MINOR_BUTTONS
        box = (left, top, width, layout.MESSAGE[3])
        note = "Touch anywhere, or press any key"
        return [Button("TOUCH TO PLAY", box, self._leave, look=Look.PRIMARY, note=note)]

    def pressed_elsewhere(self, at: Point | None) -> None:
        self._leave()

    def update(self, seconds: float) -> None:
        if not self._director.busy:
            self._director.play(self._round())
        self.view.update(seconds)
        self._director.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)
        console.draw_meters(canvas, {"Demonstration credits": self._credits})
        style = Style(36, BRIGHT_GOLD, Face.BOLD, 0.2)
        canvas.text("DEMONSTRATION", centre(layout.RACK), style, alpha=0.6 + 0.4 * self.view.pulse)
        self.message.draw(canvas, layout.MESSAGE)

    def _leave(self) -> None:
        self.app.pop()
        self._hand_over()

    def _while(self, waiting: Callable[[], object]) -> Script:
        while waiting():
            yield 0.1

    def _round(self) -> Script:
        session, game = self.session, self.session.game
        if session.credits < self._price:
            session.reset_credits()
        self._credits = session.credits - opening_stake(game, self._bet)
        played = session.deal(self._bet)
        self.message = _introduction(game, self._bet)
        self.view.deal(played)
        yield 5
        while session.in_round:
            yield from self._decide(played)
            played = session.round or played
        self.message = Message("Showdown", self.view.printing.ribbon.capitalize() + ".")
        yield from self._while(lambda: self.view.busy)
        self.message, self._credits = words.result_message(played), session.credits
        yield 7
        self.rounds_shown += 1

    def _decide(self, played: Round) -> Script:
        advice = Hint(self.session, played)
        yield from self._while(lambda: self.view.busy)
        if played.street is played.game.point_street:
            self.message = replace(
                words.prompt(played, None), headline="Choose one card as the point"
            )
            yield 3.5
            for card in played.seats[0].hole:
                self.view.set_point(card)
                self.message = Message(
                    f"With {cards_text(card)} as the point",
                    "; ".join(
                        f"{cards}: {name.lower()}" for cards, name, _ in self.view.hand_plates()
                    )
                    + ". The two outer cards never play together.",
                )
                yield 2.6
        else:
            self.message = words.prompt(played, None)
            yield 2.5
        yield from self._while(lambda: not advice.job.done)
        if advice.job.error:
            choice, why = played.legal_actions()[-1], ""
        else:
            choice = advice.best
            why = f"Over every way the cards can fall, that averages {worth(advice.value(choice))}."
        self.view.set_point(choice.point)
        self.message = Message(f"Best play: {words.choice_text(choice, advice.ante)}", why)
        yield 3
        events = self.session.act(choice)
        self._credits -= choice.move.size * advice.ante if choice.move else 0
        self.view.show(self.session.round or played, events)


def _introduction(game: Game, bet: Bet) -> Message:
    ante = f"an ante of {format_credits(bet.ante)}" + (" and an equal blind" if game.blind else "")
    idea = (
        "Three cards, two hands"
        if game.player.cards == 3
        else "Your two cards against the dealer’s"
    )
    return Message(
        f"{idea}. Beat the dealer!",
        f"A round starts with {ante}. Five cards in the middle are shared, and the best five-card"
        " poker hand wins.",
    )
