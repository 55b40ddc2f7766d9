import pytest


@pytest.fixture(autouse=True)
def no_screen_or_speaker(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
