from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from house.analysis import analyze
from house.design import Brief, sweep_rows, tuning
from house.design import sweeps as sweep
from house.design.axes import pay_axis, raise_axis, read_axis
from house.design.grid import grid
from house.design.sweep_run import Sweep
from house.errors import InputError
from house.game import game_to_toml, load_game, rules_hash
from tests.design.helpers import casino, csv_rows, side_bets

ANTE = "ante", "pays"
STORED = Path(__file__).parents[1] / "stored"


def qualifiers(path, typed="44,always"):
    return Sweep(casino(), Brief(vary={"dealer.qualifies": typed}), path)


def games():
    return [one.game for one in qualifiers(None).grid.sets]


def records(path):
    heading, *rows = csv_rows(path.read_bytes())
    return [dict(zip(heading, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path = tmp_path_factory.mktemp("sweep") / "sweep.csv"
    qualifiers(path).run()
    return path.read_bytes()


def test_a_grid_has_every_combination_once():
    game = load_game("ultimate-texas-holdem")
    axes = [
        read_axis(game, "dealer.hand", "two cards, best-two"),
        read_axis(game, "dealer.qualifies", "pair,one pair,ace high"),
        raise_axis(game, "Pre-flop=3,3+4"),
        raise_axis(game, "river=1"),
        raise_axis(game, "river=1.5"),
        pay_axis(game, ("blind", "pays"), "flush=3:2,2,5:2"),
    ]
    made = [one.game for one in grid(game, axes).sets]
    assert len(made) == len(set(map(rules_hash, made))) == 2 * 2 * 2 * 2 * 3
    assert game in made
    assert {one.raises.preflop.bet for one in made} == {(3,), (3, 4)}


@pytest.mark.parametrize(
    ("axis", "message"),
    [
        (
            lambda g: read_axis(g, "dealer.qualifies", "pair,flsh"),
            "dealer.qualifies: 'flsh' is not a hand",
        ),
        (lambda g: read_axis(g, "dealer.hand", "best-2"), "did you mean 'best-two'"),
        (lambda g: raise_axis(g, "2,3"), "name one, as in preflop=2,3"),
        (lambda g: raise_axis(g, "turn=2"), "no bet called 'turn'"),
        (lambda g: raise_axis(g, "flop=0"), "raises.flop.bet"),
        (lambda g: pay_axis(g, ANTE, "flush=2"), "ante has no paytable yet"),
        (lambda g: pay_axis(g, ("blind", "pays"), "royal=500,1,000"), "is not a list"),
        (lambda g: pay_axis(g, "Trips", "flush=$1,500"), "is not a list"),
        (lambda g: pay_axis(g, "Trips", "flush=lots"), "flush=lots: 'lots' is not a pay"),
        (lambda g: read_axis(g, "max_payout", range(1, 10_002)), "limit is 10,000"),
    ],
)
def test_a_bad_grid_is_refused_before_any_solve(axis, message):
    game = load_game("ultimate-texas-holdem")
    with pytest.raises(InputError, match=message):
        grid(game, [axis(game)])


def test_each_row_is_its_game_s_exact_result(finished, tmp_path):
    (tmp_path / "s.csv").write_bytes(finished)
    rows = records(tmp_path / "s.csv")
    assert [row["qualifier"] for row in rows] == ["pair of fours", "always"]
    assert float(rows[0]["house_edge"]) == pytest.approx(0.021576, abs=1e-6)  # as published
    for row, game in zip(rows, games(), strict=True):
        exact = Fraction(int(row["return_numerator"]), int(row["return_denominator"]))
        assert exact == analyze(game).expected_return
        assert (row["format"], row["rules_hash"]) == ("1", rules_hash(game))


def test_an_interrupted_sweep_resumes_without_solving_anything_twice(
    finished, tmp_path, monkeypatch
):
    solves, path = [], tmp_path / "s.csv"

    def interrupted_once(game, **how):
        solves.append(str(game.dealer.qualifies))
        if len(solves) == 2:
            assert len(records(path)) == 1  # on disk already, were the process killed now
            raise KeyboardInterrupt
        return analyze(game, **how)

    monkeypatch.setattr(tuning, "analyze", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        qualifiers(path).run()
    qualifiers(path).run()
    assert solves == ["pair of fours", "None", "None"]
    assert path.read_bytes() == finished


@pytest.mark.parametrize("cut", [3, 40, 300])
def test_a_row_cut_short_is_solved_again(finished, tmp_path, cut):
    (tmp_path / "s.csv").write_bytes(finished[:-cut])
    resumed = qualifiers(tmp_path / "s.csv")
    assert resumed.unsolved == games()[1:]
    resumed.run()
    assert (tmp_path / "s.csv").read_bytes() == finished


def test_another_grid_s_rows_are_kept(finished, tmp_path):
    (tmp_path / "s.csv").write_bytes(finished)
    qualifiers(tmp_path / "s.csv", "always").run()
    assert (tmp_path / "s.csv").read_bytes() == finished


def test_a_stored_sweep_of_format_1_is_resumed():
    assert qualifiers(STORED / "v1/sweep.csv").unsolved == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"name,phone\r\nAl,1\r\n", "not a sweep"),
        (lambda data: data.replace(b'"', b""), "a spreadsheet saved it"),
        (lambda data: data.replace(b'\n1,"', b'\n4,"'), "format 4 is newer"),
        (lambda data: data.replace(b',"pair of fours"', b""), "row 2 is damaged"),
        (lambda data: data + b"ask about the second", "row 4 is damaged"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_left_alone(finished, tmp_path, spoil, message):
    (tmp_path / "s.csv").write_bytes(spoil(finished))
    with pytest.raises(InputError, match=message):
        qualifiers(tmp_path / "s.csv").run()
    assert (tmp_path / "s.csv").read_bytes() == spoil(finished)


def test_the_command_takes_paytables_from_sheets(cli, finished, tmp_path):
    (tmp_path / "g.toml").write_text(game_to_toml(casino(name="=1+1")))
    (tmp_path / "a.csv").write_text("Royal;100\nStraight flush;20\nQuads;10\nFlush;2\nOther;1")
    asked = ["g.toml", "--qualifier", "44,always", "--dealer", "two-cards", "--raise", "2"]
    asked += ["--paytable", "a.csv", "--pay", "full house=3"]
    assert "2 of 2 games to solve" in cli("sweep", *asked, cwd=tmp_path).stderr
    assert "0 of 2 games to solve" in cli("sweep", *asked, cwd=tmp_path).stderr
    assert (tmp_path / "sweep.csv").read_bytes() == finished.replace(b"Casino Hold'em", b"'=1+1")
    assert "say what to vary" in cli("sweep", cwd=tmp_path, code=2).stderr


def test_the_function_takes_python_s_values_and_needs_no_file():
    rows = sweep.sweep(
        casino(), qualifiers=["44", "always"], raises={"flop": 2}, pays={"boat": [3]}
    )
    assert [row.game for row in rows] == games()
    assert rows[0].expected_return == Fraction(-1363917077, 63213204600)
    assert rows[1].columns["qualifier"] == "always"


def pairs(path, pays="20,25"):
    return sweep.sweep(casino(), path, table="Pairs", pays=f"JJ={pays}")


def test_a_side_bet_is_swept_without_a_solve(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "analyze", None)
    rows = pairs(tmp_path / "s.csv")
    returns = [Fraction(31 * 6 + (pay + 1) * 18 + 11 * 54, 1326) - 1 for pay in (20, 25)]
    assert [(row.side_bet, row.expected_return) for row in rows] == [("Pairs", r) for r in returns]
    assert [float(row["house_edge"]) for row in records(tmp_path / "s.csv")] == [
        float(-r) for r in returns
    ]


def test_cards_sums_and_contributions_are_swept():
    rows = sweep.sweep(
        side_bets(), table="Meter", pays={"flush": ["$40", "$50"], "Jackpot": ["20%", "25%"]}
    )
    gains = [row.expected_return - rows[0].expected_return for row in rows]
    assert gains[:3] == [0, Fraction(1, 20), Fraction(10 * 5108, 2598960)]
    listed = [{"hole": "AKs", "pays": 20}, {"hole": "22+", "pays": 5}]
    game = casino(side_bets=[{"name": "Bonus", "cards": "hole", "lines": listed}])
    low, high = sweep.sweep(game, table="Bonus", pays={"AKs": [20, 30]})
    assert high.expected_return - low.expected_return == Fraction(40, 1326)
    with pytest.raises(InputError, match="'AQs' is not one line of Bonus"):
        sweep.sweep(game, table="Bonus", pays={"AQs": 5})


def test_a_format_1_sweep_takes_side_bets_and_still_resumes(tmp_path):
    (path := tmp_path / "s.csv").write_bytes((STORED / "v1/sweep.csv").read_bytes())
    before = records(path)
    pairs(path)
    assert records(path)[:2] == [row | {"format": "2", "side_bet": ""} for row in before]
    assert qualifiers(path).unsolved == []


def test_a_stored_sweep_of_format_2_is_resumed(tmp_path, monkeypatch):
    (path := tmp_path / "s.csv").write_bytes((STORED / "v2/sweep.csv").read_bytes())
    monkeypatch.setattr(sweep_rows, "analyze_wager", None)
    assert len(pairs(path)) == 2 and qualifiers(path).unsolved == []
    assert path.read_bytes() == (STORED / "v2/sweep.csv").read_bytes()


def test_two_sweeps_onto_one_file_keep_all_their_rows(tmp_path):
    path, pays = tmp_path / "s.csv", [f"{20 + 3 * n},{21 + 3 * n},{22 + 3 * n}" for n in range(4)]
    briefs = [Brief(vary={"side_bets.Pairs.pays.JJ": some}) for some in pays]
    sweeps = [Sweep(casino(), brief, path) for brief in briefs]  # each has seen an empty file
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Sweep.run, sweeps))
    assert len(records(path)) == 12 and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("cell", "edited"),
    [
        *((b"0.021576458362308686", edit) for edit in (b"0.025", b"", b"#DIV/0!", b'""', b"nan")),
        (b"-1363917077", b"-1363917078"),
        (b"63213204600", b"0"),
        (b"0.18009280635331054", b"#REF!"),
    ],
)
def test_a_row_whose_figures_were_edited_takes_force(finished, tmp_path, cell, edited):
    (path := tmp_path / "s.csv").write_bytes(finished.replace(cell, edited))
    with pytest.raises(InputError, match=r"figures were changed.*--force"):
        sweep.sweep(casino(), path, qualifiers="44,always")
    assert path.read_bytes() == finished.replace(cell, edited)
    told = []
    sweep.sweep(casino(), path, qualifiers="44,always", force=True, tell=told.append)
    assert "whose figures were changed (1)" in told[0] and told[1] == "1 of 2 games to solve"
    assert path.read_bytes() == finished
