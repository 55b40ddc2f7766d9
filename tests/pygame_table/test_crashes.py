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
    assert table.scene.meters() == {"Credits": 990, "Total bet": 10}
    table.play("Ah", "Bet 10")
    assert table.session.credits == 1040


@pytest.mark.skipif(not hasattr(os, "fork"), reason="starts its 200 tables by forking")
def test_killed_200_times_it_loses_no_round_and_no_credit(tmp_path, request):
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
    credits = CREDITS
    for record in rounds.values():
        assert record.credits_before == credits
        credits += sum(result.net for result in record.replay().results)
    assert books.credits == credits

    steps = [(screen["round"], screen["choices"]) for screen in screens]
    assert steps == sorted(steps)
    assert len(set(steps)) > 100
    for screen in screens:
        record = rounds[screen["round"]]
        assert len(record.choices) >= screen["choices"]
        played = replace(record, choices=record.choices[: screen["choices"]]).replay()
        seat = played.seats[0]
        change = played.results[0].net if played.is_over else -5 * staked(GAME, seat.moves)
        assert (screen["hole"], screen["board"]) == (sorted(seat.hole), list(played.board))
        assert screen["credits"] == str(record.credits_before + change)
