"""`make bench` ends with the benches' own figures, then tables of best speeds and their ratios."""

from dataclasses import dataclass

import pytest


@dataclass
class Measurement:
    seconds: float
    hands: int | None
    within: float | None
    versus: dict[str, float | None]

    @property
    def speed(self):
        return (self.hands or 1) / self.seconds

    def __str__(self):
        if not self.hands:
            return f"{self.seconds:.3g} s"
        figure = f"{self.speed / 1e6:,.1f} M" if self.speed >= 1e6 else f"{self.speed:,.0f}"
        return f"{figure} hands/s"


MEASUREMENTS = pytest.StashKey[dict[str, Measurement]]()
FIGURES = pytest.StashKey[dict[str, dict]]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Keep what a bench puts in `extra_info`, which pytest-benchmark does not print."""
    if benchmark := item.funcargs.get("benchmark"):
        item.config.stash.setdefault(FIGURES, {})[item.name] = benchmark.extra_info
    return (yield)


@pytest.fixture
def measure(benchmark, pytestconfig):
    """Time `work()` for the closing tables, and return its result.

    `hands` is how many one call handles. `within` is a target in seconds. `versus` maps the labels
    of other measurements to how many times faster this one should be, or to None for no target.
    `rounds` fixes the number of calls, for slow work.
    """

    def run(label, work, *, hands=None, within=None, versus=None, rounds=None):
        result = benchmark.pedantic(work, rounds=rounds) if rounds else benchmark(work)
        if benchmark.stats:
            taken = Measurement(benchmark.stats["min"], hands, within, versus or {})
            pytestconfig.stash.setdefault(MEASUREMENTS, {})[label] = taken
        return result

    return run


def verdict(target, met):
    return f"{target}: {'met' if met else 'MISSED'}"


def speed_rows(measurements):
    yield "Measured", "Best", "Target"
    for label, taken in measurements.items():
        within = taken.within
        target = verdict(f"{within:g} s", taken.seconds <= within) if within else ""
        yield label, str(taken), target


def ratio_rows(measurements):
    yield "Ours / the other", "Times as fast", "Target"
    for label, taken in measurements.items():
        for other, least in taken.versus.items():
            if other not in measurements:
                yield f"{label} / {other}", "not run", ""
                continue
            ratio = taken.speed / measurements[other].speed
            target = verdict(f"{least:g}", ratio >= least) if least else ""
            yield f"{label} / {other}", f"{ratio:.2f}", target


@pytest.hookimpl(wrapper=True)
def pytest_terminal_summary(terminalreporter, config):
    result = yield
    for name, figures in config.stash.get(FIGURES, {}).items():
        if figures:
            terminalreporter.line(f"{name}: {figures}")
    if measurements := config.stash.get(MEASUREMENTS, None):
        for title, make_rows in ("speeds", speed_rows), ("ratios", ratio_rows):
            rows = list(make_rows(measurements))
            width = max(len(row[0]) for row in rows)
            terminalreporter.section(title)
            for name, figure, target in rows:
                terminalreporter.line(f"{name:{width}}  {figure:>20}  {target}".rstrip())
    return result
