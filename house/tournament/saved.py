"""A seat in a tournament, kept in a journal."""

from collections import deque
from typing import NamedTuple, Self

from house.cardroom import Variant
from house.cardroom.saved import SavedGames
from house.errors import InputError
from house.tournament.draws import Draws, SeedDraws
from house.tournament.rule_files import parse_rules
from house.tournament.seated import SeatedEvent


class Start(NamedTuple):
    """How a seat in a tournament begins.

    It holds the rule file's text, so that a later edit of the file cannot upset the game.
    """

    rules: str
    """The text of the rule file."""
    game: str
    """The game to deal, "texas-holdem" or "double-holdem"."""
    players: int
    """The size of the field, the person included."""
    seed: int
    """The seed of the event's draws."""
    prepaid: bool
    """Whether the person paid in advance."""
    sign_in: bool
    """Whether the person buys the sign-in chips."""

    def event(self, drawing: type[SeedDraws] = Draws) -> SeatedEvent:
        """A new event that begins so."""
        return SeatedEvent(
            parse_rules(self.rules).model_copy(update={"game": Variant(self.game)}),
            players=self.players,
            seed=self.seed,
            prepaid=self.prepaid,
            sign_in=self.sign_in,
            drawing=drawing,
        )

    def record(self, games: SavedGames) -> None:
        """Begin a game in the journal, with its opening draws."""
        event = self.event()
        event.mark()
        games.record({"type": "start", "format": games.version, **self._asdict()}, *event.inputs)


class SavedSeat:
    """The journal's last tournament. `catch_up` brings `event` to where it stood."""

    def __init__(self, games: SavedGames) -> None:
        start, *inputs = (entry.event for entry in games.last_game())
        self.games = games
        """The journal that the tournament is kept in."""
        self._saved = len(inputs)
        self.unread = deque(inputs)
        """The saved decisions that `catch_up` has not yet replayed."""
        try:
            drawing = Draws if "format" in start else SeedDraws
            self.event = Start(*(start[key] for key in Start._fields)).event(drawing)
            """The tournament."""
        except (KeyError, TypeError, ValueError) as error:
            raise games.senseless(f"its start makes no sense ({error})") from None

    def catch_up(self, most: int | None = None) -> Self:
        """Replay the `unread` decisions, or only so many of them."""
        try:
            self.event.replay(self.unread.popleft() for _ in range(len(self.unread))[:most])
        except InputError as error:
            raise self.games.senseless(str(error)) from None
        return self

    def save(self) -> None:
        """Record the decisions made since the last save, all or none."""
        if unsaved := self.event.inputs[self._saved :]:
            self.games.record(*unsaved)
            self._saved += len(unsaved)
