"""The menu beside the house game, from which the card room's games are reached."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from house.cardroom import RingGame, SitAndGo
from house.cardroom.saved import SavedGames
from house.cards import parse_cards
from house.errors import InputError
from house.tournament import PRESETS
from house.tournament.rule_files import RuleSheet
from pygame_table.app import App
from pygame_table.cardroom.pages import RoomScene
from pygame_table.cardroom.printing import room_picture
from pygame_table.cardroom.setup import SetupScene, TableSetup, TournamentSetup
from pygame_table.housegame.layout import NOWHERE
from pygame_table.ui.buttons import Button, Look, spread
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, row_poses, v_poses
from pygame_table.ui.pictures import picture
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import CREAM, GOLD, HEIGHT, MIDDLE, MUTED, Box, centre
from pygame_table.ui.widgets import Message, panel

HOUSE, TOURNAMENT = "house", "tournament"


class _Tile(NamedTuple):
    title: str
    subtitle: str
    blurb: str
    cards: str


_TILES = {
    HOUSE: _Tile(
        "House game",
        "You against the dealer",
        "Ante, see the cards, and bet or fold. Learn it in one hand.",
        "Kh Ah As",
    ),
    RingGame.kind: _Tile(
        "Ring game",
        "Fixed limit",
        "Steady stakes against computer players. Leave when you like.",
        "Qd Qs Js",
    ),
    SitAndGo.kind: _Tile(
        "Sit-and-go",
        "Fixed limit, rising stakes",
        "One table, equal credits, and only one winner.",
        "Tc Jc Jh",
    ),
    TOURNAMENT: _Tile(
        "Tournament",
        "No limit, many tables",
        "Rising blinds, re-buys and table moves, to the final table.",
        "Ad Kd",
    ),
}
_BOXES = dict(zip(_TILES, spread((130, 205, 1660, 590), len(_TILES), gap=28), strict=True))
_ADVICE = Message(
    "Choose your game",
    "A game that you leave is saved, and goes on from the same card when you return.",
)


class Menu(RoomScene):
    """Its journals lie `beside` the house game's. `rules` are offered with the presets."""

    def __init__(
        self, app: App, *, beside: Path, seed: int | None = None, rules: RuleSheet | None = None
    ) -> None:
        super().__init__(app)
        self.saved = {kind: SavedGames(beside, kind) for kind in _TILES if kind != HOUSE}
        self._seed = seed
        self._own_rules = rules
        self._resumable: set[str] | None = None
        self._cards = [sprite for kind in _TILES for sprite in _emblem(kind)]

    def open(self, game: str = "menu") -> None:
        """Show the menu, and over it any game named: the saved one, or else a new one's set-up.

        Whoever brings rules gets the set-up, as the saved tournament may be under others.
        """
        setup = self._setup(game) if game in self.saved else None
        self.app.push(self)
        if setup:
            self.app.push(setup)
            if setup.resumable and not (game == TOURNAMENT and self._own_rules):
                setup.resume()

    def buttons(self) -> list[Button]:
        buttons = [Button("Back", NOWHERE, self.app.pop, ("escape",), Look.UNSEEN)]
        for key, (kind, (left, top, width, height)) in enumerate(_BOXES.items(), 1):
            enter = partial(self._enter, kind)
            label = "Resume" if kind in (self._resumable or ()) else "Play"
            box = (left + 28, top + height - 116, width - 56, 88)
            buttons.append(Button(_TILES[kind].title, _BOXES[kind], enter, look=Look.UNSEEN))
            buttons.append(Button(label, box, enter, (str(key),), Look.PRIMARY, note=f"Key {key}"))
        return [*buttons, *self.app.settings_buttons((1608, 7, 292, 44))]

    def advance(self, seconds: float) -> None:
        if self._resumable is None:
            self._resumable = {kind for kind, saved in self.saved.items() if _can_resume(saved)}

    def draw(self, canvas: Canvas) -> None:
        canvas.put(room_picture(canvas.scale, "Double Hold'em"), (MIDDLE, HEIGHT / 2))
        for kind, box in _BOXES.items():
            canvas.put(_tile_picture(canvas.scale, _TILES[kind], box), centre(box))
        for sprite in self._cards:
            sprite.draw(canvas)
        _ADVICE.draw(canvas, (410, 930, 1100, 130))

    def close(self) -> None:
        """A kiosk's next visitor starts afresh, unless it is the program that is stopping."""
        self._resumable = None
        for saved in self.saved.values():
            if self.app.kiosk and self.app.running:
                with suppress(InputError):  # told to whoever next chooses that game
                    saved.end()
            saved.close()

    def _enter(self, kind: str) -> None:
        if kind == HOUSE:
            self.app.pop()
        else:
            self.app.push(self._setup(kind))
            self._resumable = None

    def _setup(self, kind: str) -> SetupScene:
        if kind != TOURNAMENT:
            return TableSetup(self.app, _TILES[kind].title, self.saved[kind], self._seed)
        sheets = {sheet.rules.name: sheet for sheet in map(RuleSheet.read, reversed(PRESETS))}
        if own := self._own_rules:
            name = own.rules.name
            if name in sheets and sheets[name] != own:
                name += " (yours)"
            sheets.pop(name, None)  # so that it comes last
            sheets[name] = own
        return TournamentSetup(self.app, self.saved[kind], self._seed, sheets)


def _can_resume(saved: SavedGames) -> bool:
    """A journal that cannot be read is explained when its game is chosen."""
    try:
        return saved.in_progress
    except InputError:
        return False


def _emblem(kind: str) -> list[CardSprite]:
    cards = parse_cards(_TILES[kind].cards)
    at = (centre(_BOXES[kind])[0], _BOXES[kind][1] + 128)
    size = 0.6 if len(cards) == 3 else 0.75
    poses = v_poses(at, size) if len(cards) == 3 else row_poses(at, 2, size)
    return [
        CardSprite(card, *pose, size=size, face_up=1)
        for card, pose in zip(cards, poses, strict=True)
    ]


@picture
def _tile_picture(scale: float, tile: _Tile, box: Box) -> Surface:
    sheet, x = panel(scale, box[2], box[3]), box[2] / 2
    sheet.text(tile.title, (x, 270), Style(48, GOLD, Face.SERIF))
    sheet.text(tile.subtitle, (x, 320), Style(25, MUTED))
    style = Style(26, CREAM, Face.REGULAR)
    sheet.paragraph(tile.blurb, (x, 378), style, width=box[2] - 40, anchor="centre")
    return sheet.surface
