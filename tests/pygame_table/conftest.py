from contextlib import ExitStack

import pytest

from house.floor.records import open_journal
from house.floor.session import Session, shuffled_decks
from house.game import load_game
from pygame_table.app import App
from pygame_table.housegame.play import PlayScene
from tests.floor.helpers import stacked
from tests.pygame_table.driver import Driver


@pytest.fixture(autouse=True)
def no_screen_or_speaker(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def open_table(tmp_path, no_screen_or_speaker):
    """Opens the house table on a journal, first closing any that this test opened before."""
    with ExitStack() as opened:

        def start(game="double-holdem", cards=None, *, size=(640, 360), kiosk=False, **options):
            opened.close()
            journal = opened.enter_context(open_journal(tmp_path / "table.sqlite"))
            app = opened.enter_context(App(size, kiosk=kiosk))
            decks = stacked(cards) if cards else shuffled_decks(1)
            money = {
                key: options.pop(key) for key in ("credits", "limits", "sitters") if key in options
            }
            session = Session(load_game(game), journal=journal, decks=decks, **money)
            return HouseDriver(app, PlayScene(app, session, **{"idle": 0} | options), journal)

        yield start


class HouseDriver(Driver):
    def __init__(self, app, scene, journal):
        super().__init__(app)
        self.scene, self.session, self.view, self.journal = (
            scene,
            scene.session,
            scene.view,
            journal,
        )
        app.push(scene)

    @property
    def says(self):
        return str(self.app.scene.message)

    def rest(self):
        self.until(lambda: not self.scene.view.busy, step=1)

    def play(self, *targets):
        """Click each in turn, waiting for the cards to come to rest."""
        for target in targets:
            self.click(target, pause=0.6)
            self.rest()

    def recorded(self):
        return [entry.event["type"] for entry in self.journal.entries()]
