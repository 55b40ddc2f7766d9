"""Attract mode: the table plays itself, with credits of its own, and explains each step."""

from collections.abc import Callable
from dataclasses import replace

from house.floor.limits import Limits, raises_to_follow, stake_out
from house.floor.money import format_credits
from house.floor.records import MeterAmounts
from house.floor.seating import among_computers
from house.floor.session import Decks, Session
from house.floor.situations import stay_in
from house.game import Bet, Choice, Game, Round
from house.game.deal import HandRule
from house.game.words import capital, listing
from house.game.words.phrases import card_count, sentences
from pygame_table.app import App, Scene
from pygame_table.housegame import console, layout, results, words
from pygame_table.housegame.advice import Hint
from pygame_table.housegame.view import TableView
from pygame_table.housegame.workings import Workings
from pygame_table.ui.animation import Animator, Script
from pygame_table.ui.buttons import Button, Look
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.sound import Effect
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import BRIGHT_GOLD, Point, centre
from pygame_table.ui.widgets import Message

_ROUNDS_OF_CREDIT = 50


class Demonstration(Scene):
    """A table that plays itself, with no journal, its own credits and a copy of the meters."""

    mark = "DEMONSTRATION"

    def __init__(
        self,
        app: App,
        game: Game,
        limits: Limits,
        *,
        decks: Decks | None = None,
        seats: int = 1,
        meters: MeterAmounts | None = None,
    ) -> None:
        super().__init__(app)
        self._bet, sitters = limits.least_full_bet(game), among_computers(seats)
        self._price = stake_out(game, self._bet) + self._bet.ante * raises_to_follow(game)
        most = sum(one.bet[-1] for one in game.raises.decisions.values()) * self._bet.ante
        self._credits = max(self._price * _ROUNDS_OF_CREDIT, self._price + most)
        self.session = Session(
            game, limits, credits=self._credits, decks=decks, sitters=sitters, meters=meters
        )
        self.view = TableView(game, limits, self._sound, sitters, app.brand)
        self.view.show_meters(self.session.meters)
        self.message = Message(game.name)
        self._said_at = 0.0
        self._script = Animator()

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self._script.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas)
        console.draw_totals(canvas, {"Demonstration credits": self._credits})
        style, alpha = Style(36, BRIGHT_GOLD, Face.BOLD, 0.2), 0.6 + 0.4 * self.view.pulse
        canvas.text(self.mark, centre(layout.RACK), style, alpha=alpha)
        console.draw_message(canvas, self.message, self.app.time - self._said_at)

    def _sound(self, effect: Effect) -> None:
        """It is silent."""

    def _while(self, waiting: Callable[[], object]) -> Script:
        while waiting():
            yield 0.1

    def _deal(self) -> Round:
        session = self.session
        if session.credits < self._price:
            session.reset_credits()
        played = session.deal(self._bet)
        if session.record:
            self.view.deal(played, session.record)
        self._count_stakes()
        return played

    def _act(self, choice: Choice) -> None:
        events = self.session.act(choice)
        self._count_stakes()
        if self.session.round:
            self.view.show(self.session.round, events)

    def _count_stakes(self) -> None:
        """Winnings wait for the showdown to be shown."""
        if record := self.session.record:
            self._credits = record.credits_before - self.session.staked_by(1)

    def _show_down(self, played: Round) -> Script:
        self.message = Message("Showdown", words.ribbon_text(played.game) + ".")
        yield from self._while(lambda: self.view.busy and not self.view.celebration)
        self.message = results.result_message(played, self.view.focus)
        self._credits, self._said_at = self.session.credits, self.app.time


class AttractScene(Demonstration):
    """Round after round, each step explained. Any press calls `hand_over`."""

    def __init__(
        self,
        app: App,
        game: Game,
        limits: Limits,
        hand_over: Callable[[], object],
        *,
        decks: Decks | None = None,
        seats: int = 1,
        meters: MeterAmounts | None = None,
        workings: Workings | None = None,
    ) -> None:
        super().__init__(app, game, limits, decks=decks, seats=seats, meters=meters)
        self.rounds_shown = 0
        self._hand_over = hand_over
        self._workings = workings or Workings()
        self._advice: Hint | None = None

    def buttons(self) -> list[Button]:
        left, top, width, _ = layout.MINOR_BUTTONS
        box = (left, top, width, layout.MESSAGE[3])
        note = "Touch anywhere, or press any key"
        return [Button("TOUCH TO PLAY", box, self._leave, look=Look.PRIMARY, note=note)]

    def pressed_elsewhere(self, at: Point | None) -> None:
        self._leave()

    def update(self, seconds: float) -> None:
        if not self._script.busy:
            self._script.play(self._round())
        super().update(seconds)

    def close(self) -> None:
        if self._advice:
            self._advice.job.cancel()

    def _leave(self) -> None:
        self.app.pop()
        self._hand_over()

    def _round(self) -> Script:
        session, game = self.session, self.session.game
        played = self._deal()
        self.message = _introduction(game, self._bet)
        yield 5
        while acting := session.acting:
            if acting.person:
                yield from self._decide(played)
            elif choose := self._workings.computer(game):
                self._act(choose(played))
            else:
                self.message = self._workings.card_wait(game)
                yield 0.2
            played = session.round or played
        yield from self._show_down(played)
        yield from self._while(lambda: self.view.busy)
        yield 7
        self.rounds_shown += 1

    def _decide(self, played: Round) -> Script:
        advice = self._advice = Hint(self.session, played)
        yield from self._while(lambda: self.view.busy)
        if played.street is played.game.point_street:
            self.message = replace(
                words.prompt(played, None), headline="Choose one card as the point"
            )
            yield 3.5
            for card in played.seats[played.turn or 0].hole:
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
        choice = stay_in(played) if advice.job.error else advice.best
        self.view.set_point(choice.point)
        self.message = Message(capital(advice.text(choice)))
        if not advice.job.error:
            self.message = Message(f"Best play: {advice.text(choice)}", advice.explanation(choice))
        yield 4
        self._act(choice)


def _introduction(game: Game, bet: Bet) -> Message:
    own, aim = card_count(game.player.cards), "Beat the dealer!"
    best = f"The best {game.ranking} poker hand wins."
    if not game.dealer:
        aim, best = "Make a paying hand!", f"The paytable pays your best {game.ranking} poker hand."
    idea = "Three cards, two hands" if game.player.rule is HandRule.V else f"You get {own}"
    stakes = [f"an ante of {format_credits(bet.ante)}"]
    stakes += [f"a stake on {name}" for name in words.matching_bets(game)]
    shared = f"Everyone shares {card_count(game.board.size)} in the middle."
    return Message(
        f"{idea}. {aim}",
        sentences(
            f"A round starts with {listing(stakes, 'and')}.",
            shared if game.board.size else "",
            best,
        ),
    )
