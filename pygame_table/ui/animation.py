"""Motion: tweens that glide numbers, and scripts that say what happens after what."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

Script = Iterator[float]  # does something, then yields the seconds to wait before it goes on


@dataclass
class _Tween:
    target: object
    name: str
    start: float
    end: float
    seconds: float
    elapsed: float


class Animator:
    def __init__(self) -> None:
        self.speed = 1.0
        self._tweens: dict[tuple[int, str], _Tween] = {}
        self._scripts: deque[Script] = deque()
        self._wait = 0.0

    @property
    def busy(self) -> bool:
        """Whether a script is still running. Tweens alone hold nobody up."""
        return bool(self._scripts)

    @property
    def moving(self) -> bool:
        return bool(self._tweens)

    def tween(self, target: object, seconds: float, *, delay: float = 0, **ends: float) -> None:
        """Ease attributes of `target` to new values, taking over from any earlier tween."""
        for name, end in ends.items():
            start = getattr(target, name)
            self._tweens[id(target), name] = _Tween(target, name, start, end, seconds, -delay)

    def play(self, script: Script) -> None:
        """Run a script after those already waiting."""
        self._scripts.append(script)

    def update(self, seconds: float) -> None:
        left = seconds * self.speed
        while self._scripts and self._wait <= left:
            self._glide(self._wait)
            left -= self._wait
            self._step()
        self._glide(left)
        self._wait = max(0.0, self._wait - left)

    def finish(self) -> None:
        """Jump to the end of every script and tween."""
        while self._scripts:
            self._glide(self._wait)
            self._step()
        self._glide(float("inf"))

    def _step(self) -> None:
        self._wait = 0.0
        if (wait := next(self._scripts[0], None)) is None:
            self._scripts.popleft()
        else:
            self._wait = wait

    def _glide(self, seconds: float) -> None:
        for key, tween in list(self._tweens.items()):
            tween.elapsed += seconds
            if tween.elapsed >= tween.seconds:
                setattr(tween.target, tween.name, tween.end)
                del self._tweens[key]
            elif tween.elapsed > 0:
                share = _ease(tween.elapsed / tween.seconds)
                setattr(tween.target, tween.name, tween.start + (tween.end - tween.start) * share)


def _ease(share: float) -> float:
    """A quick start and a long glide to rest, as a card slides on felt."""
    return 1 - (1 - share) ** 3 * (1 + 3 * share)
