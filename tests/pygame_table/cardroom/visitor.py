"""Someone at the card room's tables, who does everything through real input events."""

from house.tournament.rule_files import RuleSheet
from pygame_table.app import App, Scene
from pygame_table.cardroom.scene import GameScene
from pygame_table.menu import Menu
from tests.pygame_table.driver import Driver


class Visitor(Driver):
    def __init__(self, folder, *, seed=1, size=(640, 360), kiosk=False, rules=None, play="menu"):
        super().__init__(App(size, kiosk=kiosk))
        self.house = Scene(self.app)
        self.app.push(self.house)
        sheet = rules and RuleSheet.read(rules)
        self.menu = Menu(self.app, beside=folder / "table.sqlite", seed=seed, rules=sheet)
        self.menu.open(play)
        self.app.frame(0)

    @property
    def scene(self):
        return self.app.scene

    def close(self):
        if self.app.running:
            self.app.quit()
            self.app.__exit__()

    def button(self, start):
        """The label of the enabled button that starts like this, if there is one."""
        return min((one for one in self.labels() if one.startswith(start)), key=len, default=None)

    def sit(self, game, *choices):
        for label in (game, *choices):
            self.click(self.button(label))
        self.key("space")
        self.until(lambda: isinstance(self.scene, GameScene))
        return self.scene

    def settle(self):
        """Wait until the table needs the person."""

        def asked():
            scene = self.scene
            assert not scene.trouble and not self.app.notice, scene.trouble or self.app.notice
            return scene.waiting and (not scene.in_hand or scene.seen.options)

        self.until(asked, step=5)
        self.app.frame(0)

    def take_turn(self, *liked):
        """Set the point, or press the first of the `liked` buttons that is on offer."""
        if self.scene.seen.options.points:
            self.key("3")
            self.key("space")
        else:
            self.click(next(filter(None, map(self.button, (*liked, "Call", "Check")))))
        self.settle()

    def deal(self):
        self.key("space")
        self.settle()

    def play_hand(self, *liked):
        if not self.scene.in_hand:
            self.deal()
        while self.scene.in_hand:
            self.take_turn(*liked)
