"""`make bench` ends with a table of speeds and a table of ratios, from each one's best round."""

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


MEASUREMENTS = pytest.StashKey[dict[str, Measurement]]()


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
        figure = f"{taken.speed / 1e6:,.3f} M hands/s" if taken.hands else f"{taken.seconds:.3g} s"
        within = taken.within
        yield label, figure, verdict(f"{within:g} s", taken.seconds <= within) if within else ""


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
    if measurements := config.stash.get(MEASUREMENTS, None):
        for title, make_rows in ("speeds", speed_rows), ("ratios", ratio_rows):
            rows = list(make_rows(measurements))
            width = max(len(row[0]) for row in rows)
            terminalreporter.section(title)
            for name, figure, target in rows:
                terminalreporter.line(f"{name:{width}}  {figure:>20}  {target}".rstrip())
    return result
