"""A large win, shown in proportion: a plaque whose sum counts up, under a shower of chips."""

import math
import random

from pygame import Surface

from house.floor.money import format_credits
from pygame_table.housegame.results import Hit
from pygame_table.ui.canvas import Canvas, Sheet
from pygame_table.ui.chips import USUAL_CHIPS, chip_picture
from pygame_table.ui.pictures import gradient, halo, picture, rounded
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import BRIGHT_GOLD, CREAM, GOLD, HEIGHT, MIDDLE, WHITE, WIDTH

_PLAQUE = (820, 236)
_COUNTS = 24  # steps in the count, each of which is a picture


class Celebration:
    """Run `progress` from 0 to 1 over `seconds`. The plaque is at most `largest` of full size."""

    def __init__(self, hit: Hit, detail: str, largest: float = 0.92) -> None:
        self.hit, self.progress = hit, 0.0
        grandeur = min(math.log10(hit.odds), 3.5)
        self.seconds = 1.5 * grandeur
        self._detail = detail
        self._size = min(largest, 0.5 + 0.18 * grandeur)
        rng = random.Random(0)  # for looks only
        self.chips = [
            (rng.choice(USUAL_CHIPS[1:6]), rng.uniform(60, WIDTH - 60), rng.random())
            for _ in range(round(7 * grandeur**2))
        ]

    def draw(self, canvas: Canvas) -> None:
        fall = 1.3 / self.seconds
        for value, x, start in self.chips:
            fallen = (self.progress - start * (1 - fall)) / fall
            if 0 < fallen < 1:
                y = (HEIGHT + 100) * fallen**1.6 - 50
                canvas.put(chip_picture(canvas.scale, value, 0.8), (x, y))
        alpha = min(self.progress, 1 - self.progress) * self.seconds / 0.25
        size, y = self._size, 60 + _PLAQUE[1] / 2 * self._size
        plaque = _plaque(canvas.scale * size, self.hit.hand, self._detail)
        canvas.put(plaque, (MIDDLE, y), alpha=alpha)
        style = Style(92 * size, WHITE, Face.BOLD)
        canvas.text(self.counted, (MIDDLE, y + 14 * size), style, width=760 * size, alpha=alpha)

    @property
    def counted(self) -> str:
        """The sum so far, in whole credits until the count ends on the exact one."""
        steps, payment = math.ceil(self.progress / 0.4 * _COUNTS), self.hit.payment
        if steps >= _COUNTS:
            return payment.text
        return f"+{self.hit.currency}{format_credits(payment.amount * steps // _COUNTS)}"


@picture
def _plaque(scale: float, title: str, detail: str) -> Surface:
    (width, height), margin = _PLAQUE, 30
    body = (margin, margin, width, height)
    shapes = (
        gradient("plaque", margin, margin + height, "#8f1626", "#2a060b")
        + halo(body, 26, "#ffd23f", reach=margin - 1, strength=1.1)
        + rounded(body, 26, f'fill="url(#plaque)" stroke="{BRIGHT_GOLD}" stroke-width="5"')
    )
    sheet = Sheet(scale, width + 2 * margin, height + 2 * margin, shapes)
    x = sheet.width / 2
    sheet.text(title.upper(), (x, margin + 50), Style(62, GOLD, Face.SERIF, 0.05), width=width - 50)
    sheet.text(detail, (x, margin + 202), Style(32, CREAM), width=width - 50)
    return sheet.surface
