"""Sweeps that are held to a brief, on games that are quick to solve."""

import json
import shutil
from pathlib import Path

import pytest

from house import InputError, analyze, load_brief, load_game, price_strategy, protect, sweep
from house.design import Reading, rack_cards, trials, tuning
from house.design.sweep_run import Sweep
from house.design.sweep_words import sweep_blocks
from house.game import game_to_toml
from house.game.strategy.shipped import load_strategy
from house.present.terminal import as_text
from tests.design.helpers import csv_rows, tiny

STORED = Path(__file__).parents[1] / "stored"
GAME = tiny()
BRIEF = {
    "target": "3%",
    "require": ["house_edge=2% to 3.5%", "fold_rate<=30%", "cost_of_1_line<=5%"],
    "vary": {"dealer.qualifies": ["queen high", "always"], "raises.flop.bet": [1, 2]},
}


@pytest.fixture(autouse=True)
def short_search_for_cards(monkeypatch):
    monkeypatch.setattr(rack_cards, "THOROUGH", rack_cards.QUICK)


@pytest.fixture
def solves(monkeypatch):
    """The games that are solved, or read from the cache."""
    games = []

    def counted(game, **how):
        games.append(game)
        return analyze(game, **how)

    monkeypatch.setattr(tuning, "analyze", counted)
    return games


def test_the_games_that_are_written_meet_the_brief(tmp_path):
    result = sweep(GAME, tmp_path / "s.csv", brief=BRIEF)
    assert result.meeting and not result.nearest and len(result.meeting) < len(result) == 4
    for row in result.meeting:
        path = result.files[row.number]
        exact = analyze(path)
        assert path.parent == tmp_path / "s-games" and exact.game.side_bets
        assert exact.expected_return == row.expected_return
        assert abs(exact.house_edge - 0.03) <= 0.0025 and exact.fold_rate <= 0.3
        card = price_strategy(path, result.cards[row.number])
        assert float(card.cost) == row.figures["cost_of_1_lines"].value <= 0.05
        assert card.strategy.lines == 1
    assert all("cost_of_1_lines" not in row.figures for row in result if row.misses)


@pytest.mark.slow
def test_screening_spares_solves_and_finds_the_same_games(solves):
    screened = sweep(GAME, brief=BRIEF)
    spent = len(solves)
    thorough = sweep(GAME, brief=BRIEF, screen=False)
    assert [row.game for row in screened.meeting] == [row.game for row in thorough.meeting]
    assert spent < len(solves) - spent
    assert all(m.reading.method == "exact" for row in thorough for m in row.misses)


@pytest.mark.slow
def test_a_game_that_no_pays_can_save_is_ruled_out_by_a_true_bound():
    rows = zip(sweep(GAME, brief=BRIEF), sweep(GAME, brief=BRIEF, screen=False), strict=True)
    bounded = [
        (r.misses[0], t) for r, t in rows if r.misses and "however it is tuned" in str(r.misses[0])
    ]
    assert bounded and all(
        tuned.house_edge <= m.reading.value + 1e-12 < 0.02 for m, tuned in bounded
    )


def test_a_game_that_an_estimate_rules_out_is_marked():
    result = sweep(GAME, brief=BRIEF)
    assert [row.verdict for row in result] == ["meets", "screened", "misses", "misses"]
    assert result[1].columns["misses"].endswith("% (estimated), not at most 30%")
    assert "An estimate has a margin" in as_text(*sweep_blocks(result))


def test_a_dear_card_is_screened_out_and_priced_if_it_is_among_the_nearest():
    heard, asked = [], {"require": "cost_of_1_line<=1%", "target": "3%"}
    (row,) = sweep(GAME, **asked, on_row=heard.append).nearest
    assert heard[0].verdict == "screened" and "cost_of_1_lines" not in heard[0].figures
    assert row.misses[0].reading.value == float(price_strategy(row.game, row.card).cost) > 0.01


def test_the_nearest_have_every_figure_and_say_what_they_miss(tmp_path):
    result = sweep(GAME, brief=BRIEF, require="win_rate>=60%", folder=tmp_path)
    assert not result.meeting and len(result.nearest) == len(result.files) == 3
    for row in result.nearest:
        assert row.figures["win_rate"].value == float(analyze(row.game).win_rate)
        assert "cost_of_1_lines" in row.figures and row.verdict == "misses"
    (miss,) = result.nearest[0].misses
    assert str(miss) == f"win_rate is {miss.reading.value:.2%}, not at least 60%"
    assert f"No. {result.nearest[0].number}: {miss}." in as_text(*sweep_blocks(result))


def test_leaks_are_those_that_protect_finds():
    require = "edge_with_dealer_seen>-50%", "edge_with_6_sharing>-5%"
    (row,) = sweep(GAME, require=require).meeting
    shared = row.figures["edge_with_6_sharing"]
    study = protect(row.game.model_copy(update={"side_bets": ()}), seats=[6], deals=shared.deals)
    assert row.figures["edge_with_dealer_seen"].value == float(-study.leaks[0].expected_return)
    assert (shared.method, shared.value) == ("sampled", -study.sharing[0].expected_return)
    assert shared.value + 0.05 > 4 * shared.standard_error > 0
    (row,) = sweep(GAME, require=f"edge_with_6_sharing>{shared.value:.4%}").nearest
    assert row.verdict == "misses"


def test_another_brief_s_card_does_not_take_the_place_of_this_one(tmp_path):
    asked = (f"cost_of_{lines}_lines<=50%" for lines in (2, 1))
    cards = [sweep(GAME, require=one, folder=tmp_path).cards[1] for one in asked]
    assert [load_strategy(GAME, path).lines for path in cards] == [2, 1]


def test_a_game_that_meets_the_bounds_but_not_the_target_says_so():
    result = sweep(GAME, target="8%", require="house_edge>1%")
    assert result.meeting[0].on_target is False
    assert "could not bring No. 1 to the target of 7.75%" in as_text(*sweep_blocks(result))


def test_a_near_miss_shows_the_digits_that_tell_it_from_the_limit():
    (bound,) = load_brief(require="house_edge=2% to 3.5%").bounds
    assert str(trials.Miss(bound, Reading(0.03504))) == "house_edge is 3.504%, not 2% to 3.5%"


def test_a_pay_that_varies_is_not_tuned():
    rows = sweep(GAME, vary={"ante.pays.trips": [2, 3]}, target="2%")
    assert [row.game.ante.pays.typed()["three_of_a_kind"] for row in rows.meeting] == [2, 3]


@pytest.mark.parametrize("stop", [2, pytest.param(5, marks=pytest.mark.slow)])
def test_a_stopped_search_goes_on_and_ends_with_the_same_file(tmp_path, solves, stop):
    sweep(GAME, tmp_path / "whole.csv", brief=BRIEF)
    spent, heard, told = len(solves), [], []

    def stopping(row):
        heard.append(row.verdict)
        if len(heard) == stop:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(GAME, tmp_path / "s.csv", brief=BRIEF, on_row=stopping, tell=told.append)
    assert "pending" in heard
    assert ("2 of 4 games, 1 of them with" if stop == 2 else "4 of 4 games") in told[-1]
    sweep(GAME, tmp_path / "s.csv", brief=BRIEF)
    assert len(solves) == 2 * spent
    assert (tmp_path / "s.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_a_stored_sweep_of_format_3_is_resumed(tmp_path, monkeypatch):
    path = Path(shutil.copy(STORED / "v3/sweep.csv", tmp_path))
    monkeypatch.setattr(trials, "first_trial", None)
    monkeypatch.setattr(trials, "with_figure", None)
    result = sweep(GAME, path, brief=BRIEF)
    assert result.meeting and all(row.card for row in result.meeting)
    assert [row.verdict for row in result] == ["meets", "screened", "misses", "misses"]


def test_a_verdict_is_not_taken_from_another_brief_or_an_edited_row(tmp_path):
    path = Path(shutil.copy(STORED / "v3/sweep.csv", tmp_path))
    assert len(Sweep(GAME, load_brief(BRIEF, require="folds<1%"), path).unsolved) == 4
    path.write_bytes(path.read_bytes().replace(b',"screened",', b',"meets",'))
    with pytest.raises(InputError, match="figures were changed"):
        sweep(GAME, path, brief=BRIEF)


def test_a_varied_key_gets_a_column_only_where_the_older_ones_cannot_show_it(tmp_path):
    sweep(GAME, tmp_path / "a.csv", vary="dealer.qualifies=queen high,always")
    sweep(GAME, tmp_path / "b.csv", qualifiers=["queen high", "always"])
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    sweep(GAME, tmp_path / "a.csv", vary="dealer.wins_ties=true")
    rows = csv_rows((tmp_path / "a.csv").read_bytes())
    assert [row[:3] for row in rows[2:]] == [["3", "", ""], ["3", "", "dealer.wins_ties=true"]]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"require": "edge_with_river_seen>0"}, "Tiny has no river"),
        ({"target": "3%", "table": "Pairs"}, "a brief is about the main game"),
        ({"target": "3%", "locked": "pair"}, "has no line for pair"),
        ({"target": "3%", "table": "ante.bonus"}, "has no paytable to tune"),
        ({"brief": "double-holdem-esy"}, "there is no brief"),
        ({"require": ["folds>40%", "losses<30%"]}, "a fold is a loss"),
        ({"require": "qualify_rate>50%", "game": "let-it-ride"}, "has no dealer"),
        (
            {"brief": STORED / "v1/brief.toml", "game": "three-card-poker"},
            "brief.toml: vary: .*no flop",
        ),
        ({"require": "wins>1%", "folder": __file__}, "it is a file"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_solve(solves, asked, message):
    with pytest.raises(InputError, match=message):
        sweep(**{"game": GAME} | asked)
    assert not solves


@pytest.mark.slow
def test_the_command_prints_json_and_keeps_an_edited_game(cli, tmp_path):
    (tmp_path / "g.toml").write_text(game_to_toml(GAME))
    asked = ["g.toml", "--vary", "dealer.wins_ties=false,true", "--vary", "player.wins_ties=no,yes"]
    asked += ["--require", f"house_edge>{analyze(GAME).house_edge + 0.001:.4%}", "--json"]
    done = cli("sweep", *asked, cwd=tmp_path)
    assert "Skipped 1: player.wins_ties" in done.stderr and "This will take about" in done.stderr
    found = json.loads(done.stdout)
    assert found["meeting"] == [3] and found["rows"][0]["misses"][0]["figure"] == "house_edge"
    written = tmp_path / found["files"]["3"]
    written.write_text(written.read_text() + "# mine\n")
    told = []
    again = sweep(
        tmp_path / "g.toml",
        tmp_path / "sweep.csv",
        vary=asked[2:5:2],
        require=asked[6],
        tell=told.append,
    )
    assert "0 of 3 games to solve" in told and "left as it is" in told[-1]
    assert again.files[3] != written and load_game(again.files[3]) == again[2].named_game
    assert written.read_text().endswith("# mine\n")
