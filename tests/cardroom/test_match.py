import json
import re
import statistics
from pathlib import Path

import pytest

from house.cardroom import Rules, Variant
from house.cardroom.match import play_match
from house.cardroom.phh import replay_file, replay_text
from house.cards import Category
from house.errors import InputError

RULES = Rules(big_blind=20)
DOCS = Path(__file__).parents[2] / "docs"


def test_a_seed_repeats_a_match():
    first, again, other = (
        play_match(["quick", "random", "novice"], RULES, hands=40, seed=seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_win_rates_and_errors_are_those_of_the_hands_played():
    won = []
    result = play_match(
        ["quick", "random"],
        RULES,
        hands=100,
        seed=1,
        on_hand=lambda _, hand: won.append((hand.stacks[1] - 2000) / 20 * 100),
    )
    assert result.win_rates[0] == pytest.approx((statistics.mean(won), statistics.stdev(won) / 10))
    assert result.win_rates[1].mean == pytest.approx(-statistics.mean(won))


def test_made_hands_in_texas_holdem_match_the_known_frequencies():
    rules = Rules(big_blind=20, game=Variant.TEXAS_HOLDEM)
    result = play_match(["always-call"] * 4, rules, hands=1500, seed=1)
    assert result.see_flop == result.showdowns == (1, 0)
    assert result.pot == (4, 0)
    flop, river = result.made_by_flop[Category.PAIR], result.made_by_river[Category.PAIR]
    assert flop.mean == pytest.approx(1 - 1_302_540 / 2_598_960, abs=3 * flop.error)
    assert river.mean == pytest.approx(1 - 23_294_460 / 133_784_560, abs=3 * river.error)


@pytest.mark.parametrize("opponent", ["always-call", "always-raise", "random"])
def test_the_expert_is_ahead_of_the_yardsticks(opponent):
    rate = play_match(["expert", opponent], RULES, hands=300, seed=1).win_rates[0]
    assert rate.mean > 2 * rate.error


def test_the_command_compares_the_games_and_writes_a_history_that_replays(cli, tmp_path):
    arguments = ["match", "quick", "random", "--game", "both", "--hands", 30, "--seed", 5]
    result = json.loads(cli(*arguments, "--json", "--history", tmp_path / "m.phhs").stdout)
    assert [played["game"] for played in result["games"]] == ["double-holdem", "texas-holdem"]
    rate = result["games"][0]["players"][0]["big_blinds_per_100"]
    assert f"{rate['mean']:+,.1f} ± {rate['error']:,.1f}" in cli(*arguments).stdout
    report = replay_file(tmp_path / "m.phhs")
    assert (report.hands, report.unchecked, report.mismatches) == (60, 0, [])


def test_the_player_in_the_docs_plugs_in(cli, tmp_path):
    blocks = re.findall("```python\n(.*?)```", (DOCS / "cardroom.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "mine.py").write_text(next(code for code in blocks if "(Player)" in code))
    shown = cli("match", "mine.py", "random", "--hands", 20, cwd=tmp_path).stdout
    assert "1. mine.py" in shown


@pytest.mark.parametrize("page", ["cardroom.md", "hand-histories.md"])
def test_the_python_in_the_docs_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall("```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    names = {}
    for code in blocks:
        exec(code, names)


HEADER = "from house.cardroom import *\nclass Mine(Player):\n    def bet(self, view, options):\n"


@pytest.mark.parametrize(
    ("code", "suffix", "message"),
    [
        (HEADER + "        return 1 / 0", "", r"hand 1: .*ZeroDivisionError.*\(p.py, line 4\)"),
        (HEADER + "        return Action.raise_to(7)", "", "hand 1: seat 1 cannot raise 7; it may"),
        (HEADER + "        pass", ":Mine", "None, which is not an Action"),
        (HEADER + "        pass", ":Yours", "no player named 'Yours'; use one of: .*p.py:Mine"),
        (HEADER + "        pass\nclass Two(Mine): pass", "", "it defines several players"),
        (HEADER.replace("bet", "play") + "        pass", "", r"Mine\(rng\) failed: .*\bbet"),
        (HEADER, "", "cannot load it: IndentationError"),
        ("x = 1", "", "defines no subclass"),
        ("", ".missing.py", "there is no such file"),
    ],
)
def test_a_faulty_plug_in_gets_one_plain_message(code, suffix, message, tmp_path):
    (tmp_path / "p.py").write_text(code)
    with pytest.raises(InputError, match=message):
        play_match([f"{tmp_path / 'p.py'}{suffix}", "random"], RULES, hands=2, seed=1)


def test_the_command_refuses_a_match_that_cannot_be_played(cli, tmp_path):
    assert "2 to 10 players, but has 1" in cli("match", "expert", code=2).stderr
    assert "cannot write it" in cli("match", "--history", tmp_path / "no" / "h", code=2).stderr


def test_the_history_in_the_docs_replays():
    page = (DOCS / "formats/phh.md").read_text("utf-8")
    report = replay_text(re.search("```toml\n(.*?)```", page, re.DOTALL)[1])
    assert (report.hands, report.unchecked, report.mismatches) == (1, 0, [])


def test_a_history_replaces_only_an_earlier_history(cli, tmp_path):
    history, notes = tmp_path / "hands.phhs", tmp_path / "notes.txt"
    notes.write_text("mine")
    command = ("match", "random", "random", "--hands", 2, "--history")
    for _ in range(2):
        cli(*command, history)
    assert "--force" in cli(*command, notes, code=2).stderr
    assert notes.read_text() == "mine"
    history.write_text(history.read_text() + "# my remark")
    cli(*command, history, code=2)
    cli(*command, history, "--force")
    assert "my remark" not in history.read_text()
