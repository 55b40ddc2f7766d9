"""Opens the table again and again, plays it by keyboard, and kills it at a random moment.

Prints, as JSON lines, what each table had on its screen. Usage: crashes.py JOURNAL KILLS
"""

import contextlib
import json
import multiprocessing
import random
import signal
import sys
import time
from fractions import Fraction

from house.floor.records import open_journal
from house.floor.seating import parse_sitters
from house.floor.session import Session
from house.floor.situations import stay_in
from pygame_table.app import App
from pygame_table.housegame.play import PlayScene
from pygame_table.housegame.workings import Workings
from tests.floor.helpers import variant
from tests.pygame_table.driver import Driver

CREDITS = Fraction(100_000)
SITTERS = parse_sitters("person, computer, person")
GAME = variant(
    ante={"if_unqualified": "win", "pays": {"two_pair": "4:3", "high_card": 1}},
    raises={
        "if_unqualified": "push",
        "flop": {"bet": [2], "otherwise": "fold"},
        "turn": {"bet": [1], "otherwise": "check"},
    },
    side_bets={
        "name": "Often",
        "cards": "flop",
        "stake": 1,
        "meters": [{"name": "Pot", "seed": 20, "contribution": "37%"}],
        "pays": {"three of a kind": "100% of Pot", "two pair": "10% of Pot"},
        "envy": {"three of a kind": "$2"},
    },
)


def on_screen(scene):
    session = scene.session
    return {
        "round": session.record.number,
        "choices": len(session.record.choices),
        "holes": [sorted(sprite.card for sprite in seat.cards) for seat in scene.view.seats],
        "board": [sprite.card for sprite in scene.view.board],
        "credits": [str(session.credits_of(person)) for person in (1, 2)],
        "meter": str(session.round.meters["Often", "Pot"]),
    }


def play(path, report, seed):
    rng = random.Random(seed)
    with open_journal(path) as journal, App((640, 360)) as app:
        session = Session(GAME, credits=CREDITS, journal=journal, sitters=SITTERS)
        app.push(scene := PlayScene(app, session, idle=0))
        app._draw = lambda: None  # so that most kills land in the journal's work, not in painting
        table = Driver(app)
        while True:
            if session.round:
                report.send(on_screen(scene))
            keys = ["1", rng.choice("bbbcf")] if session.in_round else ["space"]
            for key in keys if session.round else ["a", "right", "up", "tab", "a", "up", "space"]:
                table.key(key)
                if session.round and not session.in_round:  # or C would clear a bet
                    break
            scene.view.finish()


def main(path, kills):
    Workings.computer = lambda *_: stay_in  # no card fits this game, and writing one takes a minute
    forks, rng = multiprocessing.get_context("fork"), random.Random(1)
    for seed in range(int(kills)):
        reader, writer = forks.Pipe(duplex=False)
        table = forks.Process(target=play, args=(path, writer, seed))
        table.start()
        writer.close()
        seen = [reader.recv() for _ in range(rng.randrange(4))]
        time.sleep(rng.uniform(0, 0.008 if seen else 0.05))
        table.kill()
        table.join()
        assert table.exitcode == -signal.SIGKILL
        with reader, contextlib.suppress(EOFError):
            while True:
                seen.append(reader.recv())
        for screen in seen:
            print(json.dumps(screen), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
