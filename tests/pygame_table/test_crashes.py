import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from house.floor.records import Books, open_journal
from house.game.betting import staked
from tests.floor.helpers import FLUSH_BEATS_TWO_PAIR
from tests.pygame_table.crashes import CREDITS, GAME


def test_a_round_resumes_with_the_same_cards_and_credits(open_table):
    open_table(cards=FLUSH_BEATS_TWO_PAIR).play("Ante", "Flop Bonus", "Deal")
    table = open_table()
    assert table.scene.totals() == {"Credits": 990, "Total bet": 10}
    table.play("Ah", "Bet 10")
    assert table.session.credits == 1040


@pytest.mark.skipif(not hasattr(os, "fork"), reason="starts its 200 tables by forking")
def test_killed_200_times_it_loses_no_round_credit_or_cent(tmp_path, request):
    path = tmp_path / "table.sqlite"
    command = [sys.executable, "-m", "tests.pygame_table.crashes", path, "200"]
    output = subprocess.check_output(command, cwd=request.config.rootpath, text=True)
    screens = [json.loads(line) for line in output.splitlines() if line.startswith("{")]

    books, rounds = Books(path), {}
    with open_journal(path) as journal:
        for entry in journal.entries():
            books.enter(entry)
            if books.latest:
                rounds[books.latest.number] = books.latest
    credits, meter, paid_out = [CREDITS, CREDITS], {("Often", "Pot"): 20}, 0
    for record in rounds.values():
        assert ([one.credits_before for one in record.seats[::2]], record.meters) == (
            credits,
            meter,
        )
        if record.settled:
            played = record.replay()
            credits = [
                held + one.net for held, one in zip(credits, played.results[::2], strict=True)
            ]
            paid_out += played.meters["Often", "Pot"] < meter["Often", "Pot"]
            meter = played.meters
    assert (list(books.purses.values()), books.meters_of(GAME)) == (credits, meter)
    assert paid_out > 2

    steps = [(screen["round"], screen["choices"]) for screen in screens]
    assert steps == sorted(steps)
    assert len(set(steps)) > 100
    for screen in screens:
        record = rounds[screen["round"]]
        assert len(record.choices) >= screen["choices"]
        played = replace(record, choices=record.choices[: screen["choices"]]).replay()
        changes = [one.net for one in played.results] or [
            -1 - 5 * staked(GAME, seat.moves) for seat in played.seats
        ]
        assert screen["holes"] == [sorted(seat.hole) for seat in played.seats]
        assert (screen["board"], screen["meter"]) == (
            list(played.board),
            str(*played.meters.values()),
        )
        assert screen["credits"] == [
            str(record.seats[n].credits_before + changes[n]) for n in (0, 2)
        ]
