"""A meter that the operator sets, or whose seed the designer changes."""

import json
from fractions import Fraction

import pytest

from house.errors import IllegalError
from house.floor.audit import audit
from house.floor.records import open_journal
from house.floor.session import Session
from house.game import Bet, Game, game_to_dict
from house.storage.journal import Journal
from tests.floor.helpers import DEALER_UNQUALIFIED, JACKPOT, PROGRESSIVE, STORED, stacked, unsolved

STRAIGHT_FLUSH_ON_THE_FLOP = "8h 9h 2c  3s 5d 7c  Th Jh Qh 2s 8d"
GAIN = Fraction(1, 5)  # from each round


@pytest.fixture
def journal(tmp_path):
    with open_journal(tmp_path / "table.sqlite") as journal:
        yield journal


def seeded(seed):
    keys = game_to_dict(PROGRESSIVE)
    keys["side_bets"][1]["meters"][0]["seed"] = seed
    return Game.from_dict(keys)


def play(game, journal, cards=DEALER_UNQUALIFIED):
    session = Session(game, journal=journal, decks=stacked(cards))
    session.deal(Bet(5, {"Progressive": 1}))
    session.abandon()
    return session


def meter(game, journal):
    return Session(game, journal=journal).meters[JACKPOT]


def test_a_meter_follows_its_seed_and_keeps_what_it_gained(journal):
    play(PROGRESSIVE, journal)
    assert meter(seeded(50_000), journal) == 50_000 + GAIN
    assert meter(PROGRESSIVE, journal) == 10_000 + GAIN  # only a deal makes the change
    play(seeded(50_000), journal)
    assert meter(seeded(50_000), journal) == 50_000 + 2 * GAIN
    assert play(PROGRESSIVE, journal).meters[JACKPOT] == 10_000 + 3 * GAIN
    assert audit(journal, unsolved).mismatches == []


def test_a_meter_that_a_hit_left_below_its_seed_rises_only_to_a_new_seed(journal):
    play(PROGRESSIVE, journal, STRAIGHT_FLUSH_ON_THE_FLOP)
    assert meter(PROGRESSIVE, journal) == (10_000 + GAIN) * Fraction(9, 10)
    assert meter(seeded(50_000), journal) == 50_000


def test_a_round_in_play_ends_on_its_own_meter(journal):
    Session(PROGRESSIVE, journal=journal, decks=stacked(DEALER_UNQUALIFIED)).deal(
        Bet(5, {"Progressive": 1})
    )
    session = Session(seeded(50_000), journal=journal)
    with pytest.raises(IllegalError, match="Finish this round"):
        session.reset_meter(JACKPOT)
    session.abandon()
    assert (session.round.meters, session.meters) == (
        {JACKPOT: 10_000 + GAIN},
        {JACKPOT: 50_000 + GAIN},
    )


def test_a_meter_that_an_earlier_version_left_below_a_raised_seed_is_mended(journal, tmp_path):
    play(PROGRESSIVE, journal)
    play(seeded(50_000), journal)
    events = [json.dumps(one.event) for one in journal.entries() if one.event["type"] != "meter"]
    with Journal(tmp_path / "old.sqlite", kind="table", version=2) as old:
        old.append(*(json.loads(event.replace("250002/5", "50002/5")) for event in events))
        assert audit(old, unsolved).mismatches == []
        assert meter(seeded(50_000), old) == 50_000 + 2 * GAIN


@pytest.mark.parametrize("amount", [9_999, 100_000_001])
def test_a_meter_is_set_only_within_its_limits(journal, amount):
    with pytest.raises(IllegalError, match=r"from its seed, \$10,000.00, up to \$100,000,000.00"):
        Session(PROGRESSIVE, journal=journal).set_meter(JACKPOT, Fraction(amount))


def test_a_journal_of_format_3_resumes_and_audits(tmp_path):
    events = map(json.loads, (STORED / "v3" / "table.jsonl").read_text().splitlines())
    with Journal(tmp_path / "table.sqlite", kind="table", version=3) as journal:
        journal.append(*events)
        session = Session(seeded(50_000), journal=journal)
        assert (session.credits, session.meters) == (982, {JACKPOT: 50_000 + GAIN})
        assert audit(journal, unsolved).mismatches == []
