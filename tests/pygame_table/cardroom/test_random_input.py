"""A visitor who presses anything at any time meets no error, and the screen stays true."""

import random

import pytest

from pygame_table.cardroom.scene import GameScene
from pygame_table.ui.theme import HEIGHT, WIDTH

KEYS = [*"abcfhlnprstuwx0123", "space", "space", "up", "left", "backspace", "f1"]


def press_at_random(visitor, rng, presses):
    """Returns how often the screen could be set against the game."""
    checks = 0
    for _ in range(presses):
        pause, luck = rng.choice([0, 0.05, 0.4, 2, 10]), rng.random()
        if visitor.scene is visitor.house:
            visitor.menu.open()
        elif luck < 0.02:
            visitor.key("escape", pause=pause)
        elif luck < 0.1:
            visitor.touch((rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)), pause)
        elif luck < 0.3:
            visitor.click(
                rng.choice([one for one in visitor.labels() if one != "Menu"] or [(0, 0)]), pause
            )
        else:
            visitor.key(rng.choice(KEYS + ["space", "c"] * 8), pause=pause)
        scene = visitor.scene
        assert not visitor.app.notice
        if isinstance(scene, GameScene):
            assert not scene.trouble
            if scene.waiting and scene.in_hand and scene.seen.options:
                checks += 1
                for number, state in scene.seen.seats.items():
                    shown = scene.view.seats[number]
                    assert (shown.stack, shown.bet, shown.folded) == state[:3]
                assert scene.view.board_shown == scene.seen.board
    return checks


@pytest.mark.parametrize("play", ["ring-game", "sit-and-go", "tournament"])
def test_random_presses_break_nothing(visit, play):
    visitor = visit(play=play)
    visitor.key("space")
    assert press_at_random(visitor, random.Random(play), 300) > 10
