"""The table's frame rate and its memory over a long day. Both run with no screen."""

import gc
import statistics
import time

import psutil
import pytest

from house.floor.limits import Limits
from house.floor.session import shuffled_decks
from house.game import load_game
from pygame_table.app import FRAME_RATE, App
from pygame_table.housegame.attract import AttractScene


@pytest.fixture(autouse=True)
def no_screen_or_speaker(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


def demonstrate(app, seats=1):
    game = load_game("double-holdem-progressive" if seats > 1 else "double-holdem")
    app.push(AttractScene(app, game, Limits(), lambda: None, decks=shuffled_decks(1), seats=seats))
    app.frame(0)
    return app.scene


@pytest.mark.parametrize(
    ("size", "seats"),
    [((1920, 1080), 1), ((1920, 1080), 7), ((3840, 2160), 1)],
    ids=["1080p", "1080p-seven-seats", "4K"],
)
def test_frame_rate(benchmark, size, seats):
    """The CPU time of each frame in which cards or chips are moving, over five whole rounds."""
    frames = []

    def five_rounds():
        while scene.rounds_shown < 5:
            moving, started = scene.view.animator.moving, time.thread_time()
            app.frame(1 / FRAME_RATE)
            if moving:
                frames.append(time.thread_time() - started)

    with App(size) as app:
        scene = demonstrate(app, seats)
        benchmark.pedantic(five_rounds, rounds=1)
    mean, slow = statistics.mean(frames), statistics.quantiles(frames, n=100)[-1]
    benchmark.extra_info.update(
        frames_per_second=round(1 / mean),
        ms_99th_percentile=round(1000 * slow, 1),
        ms_slowest=round(1000 * max(frames), 1),
    )
    if size == (1920, 1080):
        assert slow < 1 / 60


@pytest.mark.parametrize("rounds", [1500, pytest.param(10_000, marks=pytest.mark.slow)])
def test_memory_is_flat(benchmark, rounds):
    """Time runs fast and the window is small. The first 1,000 rounds fill the caches."""

    def megabytes_after(count):
        while scene.rounds_shown < count:
            app.frame(7)
        gc.collect()
        return psutil.Process().memory_info().rss / 1e6

    with App((640, 360)) as app:
        scene = demonstrate(app)
        before = megabytes_after(1000)
        after = benchmark.pedantic(megabytes_after, (rounds,), rounds=1)
    benchmark.extra_info.update(mb_after_1000=round(before, 1), mb_at_end=round(after, 1))
    assert after - before < 3
