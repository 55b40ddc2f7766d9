"""The hint and the coach. Their exact values are worked out off the screen's thread."""

import re
from fractions import Fraction

from house.analysis.solver.work import Progress
from house.cards import Card
from house.floor.exact import Position, choice_values
from house.floor.session import Session
from house.game import Choice, MoveKind, Round
from house.game.strategy.reasons import reason
from house.game.words import capital, listing
from house.jobs import Job
from pygame_table.housegame.words import at_risk_in_a_fold, choice_text, move_text
from pygame_table.ui.chips import Amount
from pygame_table.ui.suits import cards_text
from pygame_table.ui.theme import CREAM, HINT, LOSS, WIN
from pygame_table.ui.widgets import ListRow, Message


def worth(credits: Fraction) -> str:
    """An average result: "wins 2.50 credits"."""
    size = f"{abs(float(credits)):,.2f}"
    if size == "0.00":
        return "breaks even"
    return f"{'wins' if credits > 0 else 'loses'} {size} credits"


class Hint:
    """The value of every choice at one decision, in credits. `shown` once it is asked for."""

    def __init__(self, session: Session, played: Round) -> None:
        self.played, self.shown = played, False
        self.ante: Amount = played.seats[played.turn or 0].bet.ante
        self._choices = played.legal_actions()
        self._affordable = [choice for choice in self._choices if session.can_afford(choice)]
        self._position = Position.of(played)
        self._reasons: dict[Choice, str] = {}
        self.job = Job(self._work_out)

    def value(self, choice: Choice) -> Fraction:
        return (self.job.result or {})[choice] * self.ante

    @property
    def best(self) -> Choice:
        """Of those that the player can afford."""
        return max(self._affordable, key=self.value)

    @property
    def best_point(self) -> Card | None:
        return self.best.point if self.job.result else None

    def text(self, choice: Choice) -> str:
        return choice_text(self.played.game, choice, self.ante)

    def explanation(self, choice: Choice) -> str:
        return f"{self._why(choice)} On average, that {worth(self.value(choice))}."

    def message(self) -> Message:
        if not self.job.done:
            done = "This takes a moment. You can play on without waiting."
            return Message("Counting every way that the cards can fall", done, colour=HINT)
        if self.job.error:
            return Message("There is no hint for this hand", str(self.job.error), colour=LOSS)
        rows = []
        for point in dict.fromkeys(choice.point for choice in self._choices):
            choices = [choice for choice in self._choices if choice.point == point]
            if point is None:
                rows += [self._row(self._move(choice), "", [choice]) for choice in choices]
            else:
                rows.append(self._row(f"Point {cards_text(point)}", self._moves(choices), choices))
        headline = f"Best: {self.text(self.best)}"
        return Message(headline, self._why(self.best), rows=tuple(rows), colour=HINT)

    def review(self, choice: Choice) -> Message:
        cost = self.value(self.best) - self.value(choice)
        if cost <= 0:
            body = f"{self.text(choice)} {worth(self.value(choice))} on average."
            return Message("Coach: best play", capital(body), colour=WIN)
        amount = f"{float(cost):,.2f}" if cost >= Fraction(1, 100) else "under 0.01"
        best, made = (f"{self.text(one)} {worth(self.value(one))}" for one in (self.best, choice))
        return Message(
            f"Coach: that cost {amount} credits",
            f"{self._why(self.best)} On average, {best}; {made}.",
            colour=LOSS,
        )

    def _work_out(self, progress: Progress) -> dict[Choice, Fraction]:
        values = choice_values(self._position, progress)
        game, hole, board, point, _, shown = self._position
        self._reasons = {one: reason(game, one, hole, board, point, shown) for one in values}
        return values

    def _why(self, choice: Choice) -> str:
        said = self._reasons[choice]
        if choice.point is None:  # it begins with the move in antes; the table counts in credits
            said = self._move(choice) + "".join(said.partition(" with ")[1:])
        said = capital(re.sub("T(?=[♣♦♥♠])", "10", said)) + "."
        folds = choice.move and choice.move.kind is MoveKind.FOLD
        if folds and (lost := at_risk_in_a_fold(self.played)):
            said += f" This leaves out {listing(lost, 'and')}, which a fold loses."
        return said

    def _move(self, choice: Choice) -> str:
        return move_text(self.played.game, choice, self.ante)

    def _moves(self, choices: list[Choice]) -> str:
        if len(choices) == 1:
            return f"and {self._move(choices[0]).lower()}"
        return ",   ".join(
            f"{self._move(choice).lower()} {worth(self.value(choice))}" for choice in choices
        ).replace(" credits", "")

    def _row(self, label: str, text: str, choices: list[Choice]) -> ListRow:
        values = list(map(self.value, choices))
        return ListRow(
            label,
            text,
            f"{worth(max(values))} on average",
            WIN if self.value(self.best) in values else CREAM,
        )


class Coach:
    """Reviews a round's choices as their values come in. A mistake outranks later praise."""

    def __init__(self, on: bool) -> None:
        self.on = on
        self.note: Message | None = None
        self._waiting: list[tuple[Hint, Choice]] = []

    def watch(self, advice: Hint, choice: Choice) -> None:
        self._waiting.append((advice, choice))

    def update(self) -> None:
        while self._waiting and self._waiting[0][0].job.done:
            advice, choice = self._waiting.pop(0)
            if not advice.job.error:
                note = advice.review(choice)
                if note.colour == LOSS or not (self.note and self.note.colour == LOSS):
                    self.note = note

    def is_watching(self, advice: Hint) -> bool:
        return any(one is advice for one, _ in self._waiting)

    def forget(self) -> None:
        for advice, _ in self._waiting:
            advice.job.cancel()
        self._waiting, self.note = [], None
