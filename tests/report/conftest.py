import pytest

from house.analysis import analyze
from tests.design.helpers import casino
from tests.report.helpers import NAME, SIDE_NAME, commission


@pytest.fixture(scope="package")
def standard():
    """The standard game, whose counts pass 15 digits."""
    return analyze("double-holdem")


@pytest.fixture(scope="package")
def hostile():
    side_bet = {"name": SIDE_NAME, "cards": "hole", "pays": {"pair": 20}}
    return analyze(casino(name=NAME, description="@SUM(1)\n</style>", side_bets=[side_bet]))


@pytest.fixture(scope="package")
def commissioned():
    return analyze(commission())
