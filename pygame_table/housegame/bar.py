"""The strip of small buttons along the top of the house table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame_table.app import SPEEDS, App
from pygame_table.housegame import layout
from pygame_table.housegame.advice import Coach
from pygame_table.ui.buttons import Button, Look, spread, switch


class Link(NamedTuple):
    """A button that opens another screen."""

    label: str
    open: Callable[[], object]
    keys: tuple[str, ...]
    enabled: bool = True


def bar_buttons(app: App, links: Sequence[Link], coach: Coach) -> list[Button]:
    """Up to six links, and then the switches."""

    def switch_coach() -> None:
        coach.on = not coach.on

    def next_speed() -> None:
        speeds = list(SPEEDS)
        app.speed = speeds[(speeds.index(app.speed) + 1) % len(speeds)]

    *boxes, coach_box, speed_box, deck_box, mute_box = spread(layout.BAR_BUTTONS, 10, gap=6)
    left, top, _, height = deck_box
    hurried = app.speed != "normal"
    speed = app.speed.capitalize() if hurried else "Speed"
    return [
        *(
            Button(link.label, box, link.open, link.keys, Look.QUIET, link.enabled)
            for link, box in zip(links, boxes, strict=False)
        ),
        switch("Coach", coach_box, switch_coach, "o", on=coach.on),
        switch(speed, speed_box, next_speed, "p", on=hurried),
        *app.settings_buttons((left, top, mute_box[0] + mute_box[2] - left, height)),
    ]
