import json

import pytest


def test_a_rehearsal_prints_standings_prizes_and_ledger(cli):
    arguments = ("tournament", "fundraiser", "--players", 12, "--seed", 1)
    result, text = json.loads(cli(*arguments, "--json").stdout), cli(*arguments).stdout
    assert len(result["standings"]) == 12
    assert result["chips_in_play"] == result["chips_sold"] + result["colour_up_chips"]
    assert result["ledger"]["in_cents"] == result["ledger"]["out_cents"]
    lines = [line.split() for line in text.splitlines()]
    winner = next(line for line in lines if line[:1] == ["1st"])
    assert " ".join(winner[1:3]) == result["standings"][0]["name"] and winner[-1] == "$360"
    assert ["Venue", "$240"] in lines and max(map(len, text.splitlines())) <= 80


def test_runs_give_the_same_answer_on_any_number_of_cores(cli):
    arguments = ("tournament", "charity", "--players", 3, "--seed", 1, "--runs", 8)
    one, two = (cli(*arguments, "--json", "--threads", n) for n in (1, 2))
    assert one.stdout == two.stdout and json.loads(one.stdout)["duration_seconds"]["sd"] > 0
    assert "missed the guaranteed prizes in 8 of 8 runs" in one.stderr
    text = cli(*arguments, "--threads", 1).stdout
    assert all(row in text for row in ("Length", "Re-buys", "To the cause", "Shortfall"))


def test_a_preset_is_saved_edited_and_rehearsed(cli, tmp_path):
    path = tmp_path / "night.toml"
    cli("tournament", "charity", "--save-rules", path)
    path.write_text(path.read_text().replace("Charity night", "[red]Ours"))
    assert "--force" in cli("tournament", "charity", "--save-rules", path, code=2).stderr
    done = cli("tournament", path, "--players", 2, "--game", "double-holdem")
    assert done.stdout.startswith("[red]Ours: 2 players, Double Hold'em, seed ")
    assert "short of the $3,100 in guaranteed prizes" in done.stderr
    cli("tournament", "charity", "--save-rules", path, "--force")
    assert "Charity night" in path.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["charity", "--players", 71], "takes 2 to 70 players, not 71"),
        (["charity", "--players", 1, "--runs", 9], "takes 2 to 70 players, not 1"),
        (["charty"], "did you mean 'charity'?"),
        (["gone.toml"], "gone.toml: cannot read it"),
    ],
)
def test_bad_input_exits_2_before_any_play(cli, arguments, message):
    done = cli("tournament", *arguments, code=2)
    assert message in done.stderr and not done.stdout
