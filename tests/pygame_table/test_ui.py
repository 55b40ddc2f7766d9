from types import SimpleNamespace

import pygame
import pytest

from pygame_table.ui.animation import Animator
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.sound import Sounds
from pygame_table.ui.text import Style, lettering
from tests.floor.helpers import FLUSH_BEATS_TWO_PAIR


def test_repainting_only_what_changed_gives_the_same_picture(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    canvas = table.app.canvas
    for target in ("Ante", "Deal", "Ah", "Bet 10"):
        table.click(target)
        while table.view.busy:
            table.view.update(0.2)
            fresh = Canvas(canvas.target.copy())
            for _ in range(2):  # the second time, every card is drawn as if at rest
                table.scene.draw(canvas)
                canvas.show()
            table.scene.draw(fresh)
            fresh.show()
            assert fresh.target.get_buffer().raw == canvas.target.get_buffer().raw


def test_the_stage_follows_the_window(open_table):
    table = open_table()
    table.app.window.size = (1000, 400)
    table.wait(0.5)
    assert table.app.canvas.scale == 400 / 1080
    table.play("Ante")
    assert table.scene.totals()["Total bet"] == 5


def test_motion_does_not_depend_on_the_frame_rate():
    def position(frames):
        animator, thing = Animator(), SimpleNamespace(x=0)

        def script():
            yield 0.25
            animator.tween(thing, 1, x=100)
            yield 1

        animator.play(script())
        for _ in range(frames):
            animator.update(0.5 / frames)
        return round(thing.x, 6)

    assert 0 < position(1) == position(30) < 100


@pytest.mark.parametrize("scale", [1 / 3, 2 / 3, 1, 2])
@pytest.mark.parametrize("words", [2, 3, 30])
def test_long_text_is_kept_to_its_width(scale, words):
    assert lettering(scale, "Wide words " * words, Style(34), 300).width <= 300 * scale


def test_no_audio_device_is_no_failure(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    Sounds().play("win")
    assert pygame.mixer.get_init() is None


def test_mute():
    sounds = Sounds(muted=True)
    sounds.play("win")
    assert not pygame.mixer.get_busy()
    sounds.muted = False
    sounds.play("win")
    assert pygame.mixer.get_busy()
    sounds.close()
