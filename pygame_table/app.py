"""The window, its loop, and the stack of scenes that it shows."""

import os
from collections.abc import Sequence
from typing import Self

import pygame
from pygame.event import Event

from house.errors import InputError
from pygame_table.ui.buttons import Button, Look, focus_picture, spread, switch
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.chips import chip_picture
from pygame_table.ui.sound import Sounds
from pygame_table.ui.theme import LOSS, MIDDLE, UNBRANDED, Box, Brand, Point, around, centre
from pygame_table.ui.widgets import Message

FRAME_RATE = 60
SMALLEST_WINDOW, LARGEST_WINDOW = (640, 360), (7680, 4320)
SPEEDS = {"normal": 1.0, "fast": 1.7, "fastest": 3.0}
_LONGEST_STEP = 0.1  # seconds; after a stall, motion carries on from where it was
_BURST = 0.35  # presses closer together than this are one burst
_NOTICE_SECONDS = 8
_SAME_KEYS = {"enter": "return", "[.]": ".", **{f"[{digit}]": str(digit) for digit in range(10)}}
_WALK = {"tab": 1, "down": 1, "right": 1, "up": -1, "left": -1}


class Scene:
    """One screen. Only the scene on top of the stack is updated, drawn and given input."""

    walkable = False  # whether Tab and the arrows step through its buttons, for Enter to press

    def __init__(self, app: "App") -> None:
        self.app = app

    def buttons(self) -> Sequence[Button]:
        """Everything that can be pressed now. Where two overlap, the later one is on top."""
        return ()

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, canvas: Canvas) -> None:
        """Put the whole scene on the canvas, but for its buttons."""

    def pressed_elsewhere(self, at: Point | None) -> None:
        """A press at `at`, or of a key (None), that no button took."""

    def dragged(self, at: Point) -> None:
        """A finger, or the mouse with its button held, has moved to `at`."""

    def close(self) -> None:
        """Let go of journals and jobs: the scene has left the stack."""


class App:
    def __init__(
        self,
        size: tuple[int, int] | None = None,
        *,
        fullscreen: bool = False,
        kiosk: bool = False,
        muted: bool = False,
        four_colours: bool = False,
        speed: str = "normal",
        brand: Brand = UNBRANDED,
    ) -> None:
        self.kiosk = kiosk
        self.four_colours = four_colours
        self.speed = speed
        self.brand = brand
        self.window = _open_window(size)
        self._windowed: tuple[Point, Point] | None = None  # size and place, while it is full screen
        if fullscreen:
            self._switch_fullscreen()
        self.window.grab_keyboard = kiosk and fullscreen
        self.canvas = Canvas(self.window.get_surface())
        self.sounds = Sounds(muted=muted)
        self.scenes: list[Scene] = []
        self.running = True
        self.time = 0.0  # seconds shown so far
        self.notice: Message | None = None
        self.pointer: Point = (-1, -1)
        self._notice_ends = 0.0
        self._pressed_at = self._awake_at = 0.0
        self._focus: Box | None = None
        self._last_press: Point | str = ""
        self._pressed_box: Box | None = None

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def idle_seconds(self) -> float:
        return self.time - self._awake_at

    def stay_awake(self) -> None:
        """Something is being shown, so the time does not count as idle."""
        self._awake_at = self.time

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._focus = None

    def pop(self) -> None:
        self.scenes.pop().close()

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running and self.scenes:
            self.frame(min(clock.tick(FRAME_RATE) / 1000, _LONGEST_STEP))

    def frame(self, seconds: float) -> None:
        """Take the waiting input, let `seconds` pass, and show the result."""
        self.time += seconds
        if self.time > self._notice_ends:
            self.notice = None
        try:
            for event in pygame.event.get():
                if self.scenes and self.running:
                    self._handle(event)
            if self.scenes:
                self.scene.update(seconds)
        except InputError as error:
            self.notify(Message("That could not be done", str(error), colour=LOSS))
        if self.scenes:
            self._draw()

    def notify(self, notice: Message) -> None:
        """Show a message over any scene, for a while or until the next press."""
        self.notice, self._notice_ends = notice, self.time + _NOTICE_SECONDS

    def settings_buttons(self, box: Box) -> list[Button]:
        """The switches for the four-colour deck and the sound, side by side in `box`."""

        def switch_deck() -> None:
            self.four_colours = not self.four_colours

        def switch_sound() -> None:
            self.sounds.muted = not self.sounds.muted

        deck, sound = spread(box, 2, gap=8)
        return [
            switch("4 colours", deck, switch_deck, "d", on=self.four_colours),
            switch("Mute", sound, switch_sound, "m", on=self.sounds.muted),
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self.scenes:
            self.pop()
        self.sounds.close()
        self.window.destroy()
        pygame.display.quit()

    def _draw(self) -> None:
        surface = self.window.get_surface()
        if surface is not self.canvas.target or surface.size != self.canvas.size:
            self.canvas = Canvas(surface)
        self.canvas.four_colours, self.canvas.v_backs = self.four_colours, False
        self.canvas.back_colour = self.brand.card_back
        self.scene.draw(self.canvas)
        for button in self.scene.buttons():
            pressed = button.box == self._pressed_box and self.time - self._pressed_at < 0.12
            button.draw(self.canvas, hovered=button.covers(self.pointer), pressed=pressed)
            if self.scene.walkable and button.box == self._focus:
                ring = focus_picture(self.canvas.scale, *button.box[2:])
                self.canvas.put(ring, centre(button.box))
        if self.notice:
            self.notice.draw(self.canvas, around((MIDDLE, 400), 1100, 200))
        if self.canvas.show():
            self.window.flip()

    def _handle(self, event: Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE if not self.kiosk:
                self.quit()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self.canvas = Canvas(self.window.get_surface())
            case pygame.MOUSEMOTION if not getattr(event, "touch", False):
                self.pointer = self._to_stage(event.pos, self.window.size)
                if event.buttons[0]:
                    self.scene.dragged(self.pointer)
            case pygame.FINGERMOTION:
                self.scene.dragged(self._to_stage((event.x, event.y), (1, 1)))
            case pygame.MOUSEBUTTONDOWN if event.button == 1 and not getattr(event, "touch", False):
                self._press(self._to_stage(event.pos, self.window.size))
            case pygame.FINGERDOWN:  # SDL echoes it as a mouse event, which is marked `touch`
                self._press(self._to_stage((event.x, event.y), (1, 1)))
            case pygame.KEYDOWN:
                self._key(_key_name(event), getattr(event, "mod", 0))

    def _to_stage(self, at: Point, extent: Point) -> Point:
        width, height = self.canvas.size
        return self.canvas.to_stage((at[0] * width / extent[0], at[1] * height / extent[1]))

    def _key(self, name: str, held: int) -> None:
        if held & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI):
            may_quit = not self.kiosk or held & pygame.KMOD_SHIFT
            if name == "q" and held & pygame.KMOD_CTRL and may_quit:
                self.quit()
        elif name == "f11" and not self.kiosk:
            self._switch_fullscreen()
        else:
            self._press(_SAME_KEYS.get(name, name))

    def _switch_fullscreen(self) -> None:
        """X leaves a full-screen window's size to the window manager, and a kiosk may have none."""
        window = self.window
        if self._windowed:
            window.set_windowed()
            window.size, window.position = self._windowed
            self._windowed = None
            return
        self._windowed = window.size, window.position
        screens = pygame.display.get_desktop_sizes()
        if pygame.display.get_driver() == "x11" and len(screens) == 1:
            window.size, window.position = screens[0], (0, 0)
        window.set_fullscreen(desktop=True)

    def _press(self, press: Point | str) -> None:
        """A key by its name, or a place on the stage."""

        def takes(button: Button, press: Point | str) -> bool:
            return press in button.keys if isinstance(press, str) else button.covers(press)

        earlier = self._last_press if self.time - self._pressed_at < _BURST else ""
        self._last_press, self._pressed_at, self.notice = press, self.time, None
        self.stay_awake()
        live = [button for button in self.scene.buttons() if button.enabled]
        button = next((button for button in reversed(live) if takes(button, press)), None)
        if button is None and self.scene.walkable and isinstance(press, str):
            button = self._walk(press, [one for one in live if one.look is not Look.UNSEEN])
        self._pressed_box = None
        if button is None:
            self.scene.pressed_elsewhere(None if isinstance(press, str) else press)
        elif not (button.commits and takes(button, earlier)):
            self._pressed_box = button.box
            if button.look is not Look.UNSEEN:
                self.sounds.play("press")
            button.action()

    def _walk(self, key: str, buttons: list[Button]) -> Button | None:
        """Move the focus; or, for Enter and Space, give the button that has it."""
        place = next((n for n, button in enumerate(buttons) if button.box == self._focus), None)
        if key in _WALK and buttons:
            self._focus = buttons[0 if place is None else (place + _WALK[key]) % len(buttons)].box
        return buttons[place] if place is not None and key in ("return", "space") else None


def _key_name(event: Event) -> str:
    """On a layout with no Latin letters, a key is named for the letter that has its place."""
    name, place = pygame.key.name(event.key), getattr(event, "scancode", 0) - pygame.KSCAN_A
    return chr(ord("a") + place) if 0 <= place < 26 and not (name and name.isascii()) else name


def _open_window(size: tuple[int, int] | None) -> pygame.Window:
    try:
        pygame.display.init()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("no screen was found")
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            unit = int(min(width / 16, height / 9) * 0.85)
            size = (max(16 * unit, SMALLEST_WINDOW[0]), max(9 * unit, SMALLEST_WINDOW[1]))
        window = pygame.Window("Double Hold'em", size, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise InputError(f"cannot open a window ({error}); run the table on a desktop") from None
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(chip_picture(1, 5))
    return window
