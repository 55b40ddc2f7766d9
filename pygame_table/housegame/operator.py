"""The operator's panel: the game, its paytables, the seats, the limits, the meters, the look."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from house.errors import InputError
from house.floor.limits import Limits
from house.floor.money import format_credits, format_meter
from house.floor.seating import Sitter, Sitters, among_computers
from house.floor.session import Session
from house.game import Game, TableKey, load_game, load_preset, preset_names
from house.game.files.editing import with_option
from house.game.meters import MeterKey, starting_meters
from house.game.round import MAX_SEATS
from house.present.theme_file import load_theme
from pygame_table.app import App
from pygame_table.housegame import words
from pygame_table.housegame.keypad import AmountScene
from pygame_table.housegame.lock import Lock, PinScene
from pygame_table.housegame.pages import TabbedScene
from pygame_table.ui.buttons import Button, Look, spread, stepper, tiles
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.pictures import grown
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import GOLD, LOSS, UNBRANDED, Box, Brand, centre
from pygame_table.ui.widgets import PAGE, Message, page

_AREA = grown(PAGE, -36)
_COLUMNS, _ROWS = 4, 6
_AMOUNTS = sorted(
    Fraction(step * 10**power, 100) for step in (10, 20, 25, 50) for power in range(7)
)
_LIMITS = {
    "min_ante": "Smallest ante",
    "max_ante": "Largest ante",
    "max_side_bet": "Largest side bet",
}

_Entry = tuple[str, str, Callable[[], object], bool]  # label, note, action, whether it is chosen


class Operator:
    """`folder` is where files are first looked for. In a kiosk, no `pin` means no way in."""

    def __init__(self, pin: str | None = None, folder: Path = Path()) -> None:
        self.folder = folder.resolve()
        self._pin = pin
        self._lock = Lock(pin)

    def open(self, app: App, session: Session, changed: Callable[[], object], idle: float) -> None:
        def enter() -> None:
            app.push(OperatorScene(app, session, self, changed, idle=idle))

        if app.kiosk or self._pin:
            app.push(PinScene(app, self._lock, enter))
        else:
            enter()


class OperatorScene(TabbedScene):
    """Each change holds at once, and is then told to `changed`."""

    def __init__(
        self,
        app: App,
        session: Session,
        operator: Operator,
        changed: Callable[[], object],
        *,
        idle: float,
    ) -> None:
        super().__init__(app, idle=idle)
        self._session, self._operator, self._changed = session, operator, changed
        self._said: Message | None = None
        self._start = 0  # of a list that needs several screens
        self._files: list[Path] = []
        self._controls: dict[str, Callable[[], list[Button]]] = {
            "Game": self._games,
            "Game file": partial(self._browser, lambda path: self._set_game(load_game(path))),
            "Paytables": self._options,
            "Seats": self._seats,
            "Limits": self._limits,
            "Meters": self._meters,
            "Theme": partial(self._browser, lambda path: self._set_brand(load_theme(path))),
            "Table": self._table,
        }
        self.pages = dict.fromkeys(self._controls, self._draw_page)

    @property
    def message(self) -> Message:
        session = self._session
        how = {
            "Game file": f"Choose a game file in {self._operator.folder}",
            "Theme": f"Choose a theme file in {self._operator.folder}",
            "Paytables": "Choose which table each wager pays by.",
            "Seats": "Choose how many, then tap a seat to give it to a person or a computer.",
            "Meters": "Every change to a meter is written in the journal.",
        }
        if not self._options():
            how["Paytables"] = "This game has no paytable options."
        if not session.meters:
            how["Meters"] = "This game has no meters."
        seats = _seat_count(len(session.sitters))
        now = f"On the table: {session.game.name}, ante {session.limits.ante_range}, {seats}"
        return self._said or Message(now, how.get(self.page_name, ""))

    def turn_to(self, place: int) -> None:
        super().turn_to(place)
        self._said = None
        self._attempt(partial(self._open_folder, self._operator.folder))

    def controls(self) -> list[Button]:
        buttons = self._controls[self.page_name]()
        return [replace(one, action=partial(self._attempt, one.action)) for one in buttons]

    def _attempt(self, action: Callable[[], object]) -> None:
        self._said = None
        try:
            action()
        except InputError as error:
            self._said = Message("Nothing was changed", str(error), colour=LOSS)

    def _draw_page(self, canvas: Canvas) -> None:
        canvas.put(page(canvas.scale, (), 0), centre(PAGE))
        if self.page_name == "Limits":
            for (name, title), box in zip(_LIMITS.items(), _limit_boxes(), strict=True):
                amount = format_credits(getattr(self._session.limits, name))
                canvas.text(
                    title, (box[0] - 40, centre(box)[1]), Style(40, GOLD, Face.BOLD), anchor="right"
                )
                canvas.text(amount, centre(box), Style(48, face=Face.BOLD))

    def _listed(self, entries: list[_Entry]) -> list[Button]:
        def more() -> None:
            self._start += len(boxes) - 1
            if self._start >= count:
                self._start = 0

        count = len(entries)
        boxes = tiles(_AREA, _COLUMNS, _ROWS, gap=16)
        if len(entries) > len(boxes):
            entries = [("More", f"{count} in all", more, False), *entries[self._start :]]
        return [
            Button(label, box, action, look=Look.CHOSEN if chosen else Look.PLAIN, note=note)
            for (label, note, action, chosen), box in zip(entries, boxes, strict=False)
        ]

    def _games(self) -> list[Button]:
        games = {name: load_preset(name) for name in preset_names()}
        now = self._session.game.name
        return self._listed(
            [(g.name, name, partial(self._set_game, g), g.name == now) for name, g in games.items()]
        )

    def _options(self) -> list[Button]:
        def pick(key: TableKey, name: str) -> None:
            self._set_game(with_option(game, key, name))

        game = self._session.game
        return self._listed(
            [
                (
                    f"{game.title(key)}: {name}",
                    "",
                    partial(pick, key, name),
                    table == game.tables()[key],
                )
                for key in game.tables()
                for name, table in game.options(key).items()
            ]
        )

    def _browser(self, choose: Callable[[Path], object]) -> list[Button]:
        up = partial(self._open_folder, self._operator.folder.parent)
        entries: list[_Entry] = [("Up one folder", "", up, False)]
        if self.page_name == "Theme":
            entries.append(
                ("No theme", "", partial(self._set_brand, UNBRANDED), self.app.brand == UNBRANDED)
            )
        for path in self._files:
            is_file = path.suffix.lower() == ".toml"
            action = partial(choose if is_file else self._open_folder, path)
            entries.append((path.name, "" if is_file else "Folder", action, False))
        return self._listed(entries)

    def _open_folder(self, folder: Path) -> None:
        self._start = 0
        try:
            seen = [path for path in folder.iterdir() if path.name[0] != "."]
            files = [path for path in seen if path.suffix.lower() == ".toml" and path.is_file()]
            folders = [path for path in seen if path.suffix.lower() != ".toml" and path.is_dir()]
        except OSError as error:
            raise InputError(f"{folder}: cannot read it: {error.strerror}") from None
        self._operator.folder, self._files = folder, sorted(files) + sorted(folders)

    def _seats(self) -> list[Button]:
        def swap(seat: int) -> None:
            other = Sitter.COMPUTER if sitters[seat] is Sitter.PERSON else Sitter.PERSON
            self._change(sitters=(*sitters[:seat], other, *sitters[seat + 1 :]))

        sitters, (counts, row) = self._session.sitters, tiles(grown(_AREA, -60), 1, 2, gap=120)
        buttons = [
            Button(
                _seat_count(count),
                box,
                partial(self._change, sitters=among_computers(count)),
                look=Look.CHOSEN if count == len(sitters) else Look.PLAIN,
            )
            for count, box in enumerate(spread(counts, MAX_SEATS), 1)
        ]
        boxes = spread(row, MAX_SEATS)[: len(sitters)][::-1]  # as on the felt
        for seat, (sitter, box) in enumerate(zip(sitters, boxes, strict=True)):
            look = Look.PRIMARY if sitter is Sitter.PERSON else Look.QUIET
            buttons.append(
                Button(
                    f"Seat {seat + 1}",
                    box,
                    partial(swap, seat),
                    look=look,
                    note=sitter.capitalize(),
                )
            )
        return buttons

    def _limits(self) -> list[Button]:
        def set_to(name: str, amount: Fraction) -> None:
            changes: dict[str, Any] = {name: amount}
            self._change(limits=replace(limits, **changes))

        limits = self._session.limits
        return [
            button
            for name, box in zip(_LIMITS, _limit_boxes(), strict=True)
            for button in stepper(box, getattr(limits, name), _AMOUNTS, partial(set_to, name))
        ]

    def _meters(self) -> list[Button]:
        session, entries = self._session, list[_Entry]()
        for key, seed in starting_meters(session.game).items():
            bet, name = key
            now = self._meter_text(key, session.meters[key])
            to_seed = f"{bet}: to its seed, {self._meter_text(key, seed)}"
            reset = partial(self._change_meter, key, None)
            entries.append((f"Set {name}", f"{bet}: now {now}", partial(self._ask, key), False))
            entries.append((f"Reset {name}", to_seed, reset, False))
        return self._listed(entries)

    def _meter_text(self, key: MeterKey, amount: Fraction) -> str:
        return format_meter(amount, self._session.game.side_bet(key[0]).currency)

    def _ask(self, key: MeterKey) -> None:
        self._session.verify_between_rounds()
        title = f"Set {key[1]}, now {self._meter_text(key, self._session.meters[key])}"
        currency = self._session.game.side_bet(key[0]).currency
        self.app.push(AmountScene(self.app, title, currency, partial(self._change_meter, key)))

    def _change_meter(self, key: MeterKey, amount: Fraction | None) -> None:
        """With no amount, it goes back to its seed."""
        before = self._meter_text(key, self._session.meters[key])
        if amount is None:
            self._session.reset_meter(key)
        else:
            self._session.set_meter(key, amount)
        self._changed()
        now = self._meter_text(key, self._session.meters[key])
        self._said = Message(
            f"{key[1]} is now {now}", f"It was {before}. The change is in the journal."
        )

    def _table(self) -> list[Button]:
        def reset() -> None:
            self._session.reset_credits()
            self._session.count_visitor()
            self._changed()
            self._said = Message("Credits are reset", f"Every player has {start}.")

        def end_round() -> None:
            self._session.abandon()
            self._changed()

        start = format_credits(self._session.starting_credits)
        first, second, third = spread((_AREA[0], 400, _AREA[2], 200), 3, gap=60)
        return [
            Button("Reset credits", first, reset, note=f"To {start} for every player"),
            Button(
                "End the round",
                second,
                end_round,
                enabled=self._session.in_round,
                note="By declining every bet",
            ),
            Button("Leave", third, self.app.quit, look=Look.DANGER, note="Close the table"),
        ]

    def _set_game(self, game: Game) -> None:
        self._change(game=game)
        lettering = words.lettering_warning(*words.printed_names(game))
        if warning := " ".join([lettering, *game.warnings[:1]]).strip():
            headline = f"{game.name} is on the table, with a warning"
            self._said = Message(headline, warning, colour=LOSS)

    def _set_brand(self, brand: Brand) -> None:
        self.app.brand = brand
        self._changed()
        self._said = Message("The table has its new look", words.lettering_warning(brand.contact))

    def _change(
        self, game: Game | None = None, limits: Limits | None = None, sitters: Sitters | None = None
    ) -> None:
        self._session.change(game, limits, sitters)
        self._changed()


def _seat_count(count: int) -> str:
    return "1 seat" if count == 1 else f"{count} seats"


def _limit_boxes() -> list[Box]:
    return tiles((860, 260, 620, 480), 1, len(_LIMITS), gap=60)
