"""Plays the table as a person does: through SDL's event queue, with no screen."""

import pygame

from pygame_table.ui.theme import centre


class Driver:
    def __init__(self, app):
        self.app = app

    def wait(self, seconds, step=0.25):
        for _ in range(max(1, round(seconds / step))):
            self.app.frame(step)

    def until(self, condition, step=0.5, frames=20_000):
        for _ in range(frames):
            if condition():
                return
            self.app.frame(step)
        raise AssertionError("the table never got there")

    def labels(self):
        return [button.label for button in self.app.scene.buttons() if button.enabled]

    def place(self, target):
        """The pixel at the middle of the button with this label, or at this stage position."""
        if isinstance(target, str):
            boxes = [button.box for button in self.app.scene.buttons() if button.label == target]
            assert boxes, f"no button {target!r} among {self.labels()}"
            target = centre(boxes[0])
        return tuple(map(round, self.app.canvas.to_pixel(target)))

    def click(self, target, pause=0.4):
        at = self.place(target)
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=1, touch=False)
        self.post(pygame.MOUSEBUTTONUP, pos=at, button=1, touch=False)
        self.app.frame(pause)

    def touch(self, target, pause=0.4):
        """A finger, and the mouse event that SDL makes of it."""
        (x, y), (width, height) = self.place(target), self.app.canvas.size
        self.post(pygame.FINGERDOWN, x=x / width, y=y / height, finger_id=0, touch_id=1)
        self.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1, touch=True)
        self.app.frame(pause)

    def key(self, name, mod=0, pause=0.4):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)
        self.app.frame(pause)

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))

    def screenshot(self, path):
        self.app.frame(0)
        self.app.frame(0)
        pygame.image.save(self.app.canvas.target, path)
