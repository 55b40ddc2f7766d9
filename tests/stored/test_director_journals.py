"""Journals in which the prices changed before play, and a player came back to a full table."""

import json
from pathlib import Path

import pytest

from house.storage.journal import Journal
from house.tournament import LiveEvent


@pytest.mark.parametrize(
    ("version", "name", "money", "chips", "tables"),
    [
        # Format 2 priced everything by the latest rules, and left a new table to be balanced.
        (2, "director-repriced", (96000, 2500, 28900), 25000, [[*range(2, 12)], [1]]),
        (3, "director", (108000, 2000, 32500), 23050, [[4, 5, 6, 7, 9, 11], [1, 2, 3, 8, 10]]),
    ],
)
def test_a_journal_opens_with_the_ledger_and_seats_that_it_had(
    tmp_path, version, name, money, chips, tables
):
    text = (Path(__file__).parent / f"v{version}/{name}.jsonl").read_text("utf-8")
    records, path = [json.loads(line) for line in text.splitlines()], tmp_path / "night.sqlite"
    with Journal(path, kind="director", version=version) as journal:
        journal.append(*records)
    rules = [record["rules"] for record in records if "rules" in record][-1]
    for _ in range(2):  # the second time, with a record of today's format at its end
        with LiveEvent(path, rules, wall_clock=lambda: records[-1]["at"]) as event:
            director, ledger = event.director, event.director.ledger
            assert (ledger.entries_cents, ledger.sign_in_cents, ledger.places_cents[0]) == money
            assert director.chips_in_play == chips
            seated = [sorted(table.players.values()) for table in director.seating.tables.values()]
            assert seated == tables
            event.act("later", "note", {"text": "A misdeal"})
