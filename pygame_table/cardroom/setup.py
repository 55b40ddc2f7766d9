"""The screens on which a new game is chosen, or a saved one taken up."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from typing import Any, Generic, TypeVar

from pygame import Surface

from house.cardroom import Entrant, RingGame, SitAndGo, Variant
from house.cardroom.rules import MAX_SEATS, MIN_SEATS
from house.cardroom.saved import SavedGames
from house.cardroom.table import DEFAULT_BUY_IN, DEFAULT_SEATS, DEFAULT_STAKE
from house.tournament import PRESETS, TournamentRules, load_rules
from house.tournament.amounts import count_of
from house.tournament.rule_files import RuleSheet
from house.tournament.saved import Start
from pygame_table.app import App, Scene
from pygame_table.cardroom import words
from pygame_table.cardroom.one_table import OWN_SEAT, open_table
from pygame_table.cardroom.pages import RoomScene
from pygame_table.cardroom.printing import room_picture
from pygame_table.cardroom.tournament_start import TournamentLoader
from pygame_table.housegame.layout import MAJOR_BUTTONS, MINOR_BUTTONS, NOWHERE
from pygame_table.ui.buttons import Button, Look, spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.pictures import picture
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import BRIGHT_GOLD, HEIGHT, MIDDLE, MUTED, Box, centre
from pygame_table.ui.widgets import Message, panel

T = TypeVar("T")

_PANEL: Box = (190, 180, 1540, 630)
_SUMMARY: Box = (20, 916, 1375, 158)
_GAMES = {game.label: game for game in Variant}
_OPPONENTS = {
    "Fox": "wild",
    "Owl": "tight",
    "Bear": "solid",
    "Otter": "loose",
    "Hawk": "solid",
    "Lynx": "wild",
    "Heron": "tight",
    "Moose": "loose",
    "Wolf": "solid",
}
_STRENGTHS = {
    "Novice": ("novice",),
    "Regular": ("regular",),
    "Expert": ("expert",),
    "Mixed": ("regular", "expert", "novice"),
}
_FIELDS, _USUAL_FIELD = (2, 6, 10, 20, 40, 70, 100, 200, 500), 40


@dataclass(eq=False)
class Setting(Generic[T]):
    caption: str
    options: Mapping[str, T]
    value: T


class SetupScene(RoomScene, ABC):
    def __init__(self, app: App, title: str, saved: SavedGames, seed: int | None) -> None:
        super().__init__(app)
        self.title, self.saved, self.seed = title, saved, seed
        self.resumable = saved.in_progress
        self._row = 0  # on which the arrow keys act

    @abstractmethod
    def rows(self) -> Sequence[Setting[Any]]: ...

    @abstractmethod
    def summary(self) -> Message: ...

    @abstractmethod
    def record_start(self) -> None: ...

    @abstractmethod
    def last_game(self) -> Scene: ...

    def choose(self, choice: Setting[T], value: T) -> None:
        choice.value, self._row = value, self.rows().index(choice)

    def resume(self) -> None:
        game = self.last_game()
        self.app.pop()
        self.app.push(game)

    def start(self) -> None:
        self.record_start()
        self.resume()

    def buttons(self) -> list[Button]:
        buttons = [
            Button(
                label,
                box,
                partial(self.choose, choice, value),
                look=Look.CHOSEN if value == choice.value else Look.QUIET,
            )
            for place, choice in enumerate(self.rows())
            for (label, value), box in zip(
                choice.options.items(),
                spread(self._row_box(place), len(choice.options)),
                strict=True,
            )
        ]
        moves = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
        buttons += [
            Button(key, NOWHERE, partial(self._move, *by), (key,), Look.UNSEEN)
            for key, by in moves.items()
        ]
        main = partial(Button, keys=("space", "return"), look=Look.PRIMARY, commits=True)
        if self.resumable:
            back, new = spread(MINOR_BUTTONS, 2)
            buttons.append(Button("New game", new, self.start, ("n",), commits=True))
            buttons.append(
                main("Resume", MAJOR_BUTTONS, self.resume, note="Your saved game · Space")
            )
        else:
            back = MINOR_BUTTONS
            buttons.append(main("Take a seat", MAJOR_BUTTONS, self.start, note="Space"))
        return [*buttons, Button("Back", back, self.app.pop, ("escape",))]

    def draw(self, canvas: Canvas) -> None:
        canvas.put(room_picture(canvas.scale, self.title), (MIDDLE, HEIGHT / 2))
        canvas.put(_panel(canvas.scale), centre(_PANEL))
        for place, choice in enumerate(self.rows()):
            style = Style(34, BRIGHT_GOLD if place == self._row else MUTED, Face.BOLD)
            at = (_PANEL[0] + 50, centre(self._row_box(place))[1])
            canvas.text(choice.caption, at, style, anchor="left", width=230)
        summary = self.summary()
        if self.resumable:
            summary = replace(summary, body=f"{summary.body} A new game replaces your saved one.")
        summary.draw(canvas, _SUMMARY)

    def _row_box(self, place: int) -> Box:
        left, top, width, height = _PANEL
        step = (height - 50) / len(self.rows())
        return left + 300, top + 25 + step * (place + 0.5) - 42, width - 350, 84

    def _move(self, down: int, across: int) -> None:
        choice = self.rows()[(self._row + down) % len(self.rows())]
        values = list(choice.options.values())
        self.choose(choice, values[(values.index(choice.value) + across) % len(values)])


class TableSetup(SetupScene):
    """For the ring game or the sit-and-go, as `saved.kind` says."""

    def __init__(self, app: App, title: str, saved: SavedGames, seed: int | None) -> None:
        super().__init__(app, title, saved, seed)
        seats, buy_ins = range(MIN_SEATS, MAX_SEATS + 1), (500, 1000, DEFAULT_BUY_IN, 3000, 5000)
        stakes = {f"{low} / {2 * low}": low for low in (10, DEFAULT_STAKE, 50, 100, 200)}
        self.game = Setting("Game", _GAMES, Variant.DOUBLE_HOLDEM)
        self.seats = Setting("Seats", {str(count): count for count in seats}, DEFAULT_SEATS)
        self.buy_in = Setting("Buy-in", {f"{one:,}": one for one in buy_ins}, DEFAULT_BUY_IN)
        self.stake = Setting("Stakes", stakes, DEFAULT_STAKE)
        self.strengths = Setting("Opponents", _STRENGTHS, _STRENGTHS["Mixed"])

    def rows(self) -> Sequence[Setting[Any]]:
        return self.game, self.seats, self.buy_in, self.stake, self.strengths

    def summary(self) -> Message:
        ring = self.saved.kind == RingGame.kind
        return Message(
            f"Fixed-limit {self.game.value.label} against"
            f" {count_of(self.seats.value - 1, 'computer player')}",
            f"Everyone brings {self.buy_in.value:,} credits. "
            + (
                "The stakes never change, and you may top up or leave between hands."
                if ring
                else "The stakes rise with each orbit of the button, until one player has it all."
            ),
        )

    def record_start(self) -> None:
        seats = range(OWN_SEAT + 1, self.seats.value + 1)
        others = zip(seats, _OPPONENTS.items(), cycle(self.strengths.value), strict=False)
        entrants = {OWN_SEAT: Entrant(words.YOU)} | {
            seat: Entrant(name, f"{style}-{strength}") for seat, (name, style), strength in others
        }
        (RingGame if self.saved.kind == RingGame.kind else SitAndGo)(
            entrants,
            buy_in=self.buy_in.value,
            stake=self.stake.value,
            game=self.game.value,
            recorder=self.saved.record,
        )

    def last_game(self) -> Scene:
        return open_table(self.app, self.saved, self.seed)


class TournamentSetup(SetupScene):
    """The last of `sheets` is chosen at first."""

    def __init__(
        self, app: App, saved: SavedGames, seed: int | None, sheets: Mapping[str, RuleSheet]
    ) -> None:
        super().__init__(app, "Tournament", saved, seed)
        self.sheet = Setting("Rules", sheets, list(sheets.values())[-1])
        self._offer(self.sheet.value.rules)

    def rows(self) -> Sequence[Setting[Any]]:
        return self.sheet, self.game, self.players, self.prepaid, self.sign_in

    def choose(self, choice: Setting[T], value: T) -> None:
        before = self.sheet.value
        super().choose(choice, value)
        if self.sheet.value is not before:
            self._offer(self.sheet.value.rules)

    def summary(self) -> Message:
        rules = self.sheet.value.rules
        cents, chips = rules.entry.terms(prepaid=self.prepaid.value)
        if rules.sign_in and self.sign_in.value:
            cents, chips = cents + rules.sign_in.price, chips + rules.sign_in.chips
        rebuy, limit = rules.rebuy, rules.play.limit_seconds
        return Message(
            f"No-limit {self.game.value.label}, {self.players.value:,} players",
            f"You pay {rules.offer(cents, chips)}, in play money. "
            + (f"A re-buy is {rules.offer(rebuy.price, rebuy.chips)}." if rebuy else "No re-buys.")
            + (f" You have {count_of(limit, 'second')} to act." if limit else ""),
        )

    def record_start(self) -> None:
        start = Start(
            rules=self.sheet.value.text,
            game=str(self.game.value),
            players=self.players.value,
            seed=secrets.randbits(128) if self.seed is None else self.seed,
            prepaid=self.prepaid.value,
            sign_in=self.sign_in.value,
        )
        start.record(self.saved)

    def last_game(self) -> Scene:
        return TournamentLoader(self.app, self.saved)

    def _offer(self, rules: TournamentRules) -> None:
        preset = any(rules == load_rules(name) for name in PRESETS)  # a user's file keeps its game
        most = rules.tables.max_players
        fields = {f"{count:,}": count for count in (*(one for one in _FIELDS if one < most), most)}
        entries = {f"On the day: {rules.offer(*rules.entry.terms(prepaid=False))}": False}
        if (advance := rules.entry.terms(prepaid=True)) != rules.entry.terms(prepaid=False):
            entries[f"In advance: {rules.offer(*advance)}"] = True
        extras = {"No extra chips": False}
        if rules.sign_in:
            extras[rules.offer(rules.sign_in.price, rules.sign_in.chips)] = True
        self.game = Setting("Game", _GAMES, Variant.DOUBLE_HOLDEM if preset else rules.game)
        self.players = Setting("Players", fields, min(_USUAL_FIELD, most))
        self.prepaid = Setting("Entry", entries, False)
        self.sign_in = Setting("At sign-in", extras, False)


@picture
def _panel(scale: float) -> Surface:
    return panel(scale, *_PANEL[2:]).surface
