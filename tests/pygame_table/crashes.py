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
from house.floor.session import Session
from pygame_table.app import App
from pygame_table.housegame.play import PlayScene
from tests.floor.helpers import variant
from tests.pygame_table.driver import Driver

CREDITS = Fraction(100_000)
GAME = variant(
    ante={"if_unqualified": "win", "pays": {"two_pair": "4:3", "high_card": 1}},
    raises={
        "if_unqualified": "push",
        "flop": {"bet": [2], "otherwise": "fold"},
        "turn": {"bet": [1], "otherwise": "check"},
    },
)


def on_screen(scene):
    return {
        "round": len(scene.session.history) + scene.session.in_round,
        "choices": len(scene.session.round.seats[0].moves),
        "hole": sorted(sprite.card for sprite in scene.view.player),
        "board": [sprite.card for sprite in scene.view.board],
        "credits": str(scene.meters()["Credits"]),
    }


def play(path, report, seed):
    rng = random.Random(seed)
    with open_journal(path) as journal, App((640, 360)) as app:
        scene = PlayScene(app, Session(GAME, credits=CREDITS, journal=journal), idle=0)
        app.push(scene)
        app._draw = lambda: None  # so that most kills land in the journal's work, not in painting
        table = Driver(app)
        while True:
            if scene.session.round:
                report.send(on_screen(scene))
            for key in ("1", rng.choice("bbbcf")) if scene.session.in_round else ("a", "space"):
                table.key(key)
            scene.view.animator.finish()


def main(path, kills):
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
