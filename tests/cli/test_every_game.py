"""Every preset, and every format-3 game among the tests' data, through every command."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from typer.testing import CliRunner

from house import Round, load_game
from house.cards import format_cards
from house.cli import build_app
from house.game import Street, preset_names
from house.game.amounts import format_pay
from house.game.betting import folded, raised

FORMAT_3 = Path(__file__).parents[1] / "data" / "games" / "format-3"
GAMES = [*preset_names(), *sorted(FORMAT_3.glob("*.toml"))]
QUICK = "three-card-poker"

# What `double-holdem --help` lists, but for what takes no game, and the window and the server,
# which tests/floor and tests/dashboard take through every game.
ELSEWHERE = {"equity", "verify", "match", "replay", "tournament", "director", "table", "dashboard"}


@pytest.mark.parametrize(
    "source",
    [pytest.param(one, marks=[] if one == QUICK else [pytest.mark.slow]) for one in GAMES],
    ids=lambda one: getattr(one, "name", one),
)
def test_every_command(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app, used = build_app(), set()

    def run(*words, result=True):
        used.add(words[0])
        done = CliRunner().invoke(
            app, [*map(str, words), *(["--json"] if result else [])], catch_exceptions=False
        )
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if result else done.stdout

    run("games", source, "-o", "game.toml", result=False)
    assert load_game("game.toml") == load_game(source)
    if not load_game(source).tables():  # the commands that change pays need some
        with Path("game.toml").open("a") as file:
            file.write('\n[[side_bets]]\nname = "Pairs"\ncards = "hole"\npays = { pair = 14 }\n')
    game, analysis = load_game("game.toml"), run("analyze", "game.toml")
    exact = Fraction(analysis["expected_return"])
    assert f"{float(-exact):.10%}".lstrip("-") in run("analyze", "game.toml", result=False)

    if situation := last_decision(game):
        values = [
            Fraction(one["value"]) for one in run("advise", "game.toml", *situation)["options"]
        ]
        assert values == sorted(values, reverse=True)
    else:
        used.add("advise")
    dealt = run("simulate", "game.toml", "--rounds", 100_000, "--seed", 1)
    assert Fraction(dealt["exact_expected_return"]) == exact
    assert abs(dealt["errors_from_exact"]) < 4

    # A side bet's table, where there is one, needs no further solve.
    key, table = min(game.tables().items(), key=lambda one: (one[1].listed, not one[0].is_side_bet))
    wager = next((s for s in analysis["side_bets"] if s["name"] == key.slot), analysis)
    which, (line, pay) = ["--table", ".".join(key)], table.lines[-1]
    tuned = run("tune", "game.toml", *which, "--target", "5%", "--count", 1)
    assert tuned["present"]["expected_return"] == wager["expected_return"]
    run("sweep", "game.toml", *which, "--pay", f"{line}={pay}", "-o", "sweep.csv", result=False)
    assert wager["expected_return"].replace("/", ",") in Path("sweep.csv").read_text("utf-8")
    Path("pays.txt").write_text("\n".join(f"{n} or better\t{format_pay(p)}" for n, p in table))
    run("paytable", "game.toml", "pays.txt", *which, "-o", "same.toml", result=False)
    assert load_game("same.toml").tables()[key] == table

    card = run("strategy", "game.toml", "--lines", 1, "-o", "card.toml")
    assert Fraction(card["best_return"]) == exact >= Fraction(card["expected_return"])
    seen = game.board.name(game.board.streets[-1]) if game.board.size else "dealer"
    leaks = run("protect", "game.toml", "--sees", seen, "--seats", 7, "--deals", 100)["leaks"]
    assert Fraction(leaks[0]["expected_return"]) >= exact
    played = ["review", "game.toml", "--ante", 10, "--rounds", 100]
    sides = [
        word for bet in game.side_bets for word in ("--side-bet", f"{bet.name}={bet.stake or 1}")
    ]
    assert run(*played, "--won", 0)["theoretical_loss"] == pytest.approx(-1000 * exact)
    if source != QUICK:  # tests/analysis deals that one
        assert 0 < run(*played, *sides, "--seats", 7, "--win", 0)["chance"] < 0.6
        assert not sides or run("review", "game.toml", "--bets", 700, *sides[-2:])["reserve"] >= 0
    reports = [f"report.{ending}" for ending in ("pdf", "html", "xlsx", "csv")]
    outputs = [word for name in reports for word in ("-o", name)]
    run("report", "game.toml", "--strategy", "card.toml", *outputs, result=False)
    assert analysis["rules_hash"] in Path("report.html").read_text("utf-8")

    pieces = ["--rack-card", "card.pdf", "--felt", "felt.pdf"]
    assert run("report", "game.toml", "--strategy", "card.toml", *pieces)["files"] == pieces[1::2]
    assert (
        sum(
            Fraction(one["effect"])
            for one in run("compare", source, "game.toml", "--changes")["changes"]
        )
        == 0
    )
    rival = "let-it-ride" if game.name == load_game(QUICK).name else QUICK
    sold = run("compare", "game.toml", rival, "--side-by-side", "-o", "sheet.pdf")["games"][0]
    assert Fraction(sold["expected_return"]) == exact

    run("export", "game.toml", "-o", "game.h", result=False)
    assert analysis["rules_hash"] in Path("game.h").read_text("utf-8")
    vectors = run("vectors", "game.toml", "--rounds", 100, "-o", "rounds.csv")
    assert run("audit", "rounds.csv", "--game", "game.toml")["rounds"] > 100 and vectors
    assert used | ELSEWHERE == {command.name for command in app.registered_commands}


def last_decision(game):
    """`advise`'s options for the last decision that one round comes to, if it has any."""
    played, options = Round(game, rng=random.Random(1)), []
    while not played.is_over:
        seat = played.seats[0]
        options = ["--hole", format_cards(seat.hole)]
        if played.street is not Street.PREFLOP:
            options += ["--board", format_cards(played.board), "--raised", raised(seat.moves)]
        if seat.point is not None:
            options += ["--point", seat.point]
        if played.shown:
            options += ["--dealer", format_cards(played.shown)]
        choices = played.legal_actions()
        played.act([one for one in choices if not (one.move and folded([one.move]))][-1])
    return options
