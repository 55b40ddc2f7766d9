"""Reading a brief. Nothing here solves."""

from fractions import Fraction
from pathlib import Path

import pytest

from house import Brief, InputError, load_brief, load_game
from house.design import Reading
from house.design.sweep_figures import Method, all_figures, find_figure, sweep_figures

STORED = Path(__file__).parents[1] / "stored"


def bound(typed):
    (only,) = load_brief(require=typed).bounds
    return only


@pytest.mark.parametrize(
    "typed",
    [
        "house_edge=2% to 3.5%",
        "House edge 2 to 3.5%",
        "house-edge: between 2% and 3,5 %",
        "house_edge=2..3.5",
        "house_edge = 2-3.5%",
        {"house_edge": (0.02, 0.035)},
    ],
)
def test_a_range_is_read_as_people_type_it(typed):
    assert str(bound(typed)) == "house_edge 2% to 3.5%"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("wins>=40%", "win_rate at least 40%"),
        ("cost of 1 line at most 0.5 points", "cost_of_1_lines at most 0.5%"),
        ("edge_with_6_seats_sharing > 0", "edge_with_6_sharing above 0%"),
        ("edge_with_dealer_river_seen=-20% to -5%", "edge_with_dealer_river_seen -20% to -5%"),
        ("folds=<20%", "fold_rate at most 20%"),
        ("largest_payout<1,000", "largest_payout below 1,000"),
    ],
)
def test_a_bound_reads_back_as_it_is_printed(typed, read):
    assert str(bound(typed)) == read and bound(read) == bound(typed)


def test_a_figure_may_stand_between_its_limits():
    bounds = load_brief(require="2% < house_edge <= 3%").bounds
    assert list(map(str, bounds)) == ["house_edge above 2%", "house_edge at most 3%"]


def test_a_limit_is_inside_unless_strict_and_a_sample_must_be_clear_of_it():
    assert bound("folds>=0").is_met(Reading(0.0)) and not bound("folds>0").is_met(Reading(0.0))
    sharing = bound("edge_with_6_sharing>0")
    assert sharing.is_met(Reading(0.003, Method.SAMPLED, 0.001))
    assert not sharing.is_met(Reading(0.001, Method.SAMPLED, 0.001))
    assert not sharing.is_met(Reading(0.5, Method.ESTIMATED))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("fold_rte<=20%", "did you mean 'fold_rate'"),
        ("edge<=3%", "did you mean 'house_edge'"),
        ("card8<=1%", "did you mean 'cost_of_8_lines'"),
        ("sharing>0", "did you mean 'edge_with_6_sharing'"),
        ("edge_with_9_sharing>0", "from 2 to 7"),
        ("seen river>0", "did you mean 'edge_with_river_seen'"),
        ("win_rate>=0.4", "could be a share or a percentage"),
        ("house_edge=3.5% to 2%", "put the lower limit first"),
        ("win_rate=40%", "is not a range"),
        ("win_rate", "needs a figure and its range"),
    ],
)
def test_a_mistake_gets_its_mend(typed, message):
    with pytest.raises(InputError, match=message):
        bound(typed)


@pytest.mark.parametrize(
    "require",
    [
        ["house_edge>=3.5%", "house_edge<=2%"],
        ["win_rate>=40%", "win_rate<40%"],
        ["fold_rate<0"],
        ["win_rate>=60%", "fold_rate>=45%"],
        ["win_rate>=60%", "loss_rate>=45%"],
        ["win_rate<=30%", "loss_rate<=50%", "push_rate<=10%"],
        ["fold_rate>=30%", "loss_rate<=20%", "push_rate<=5%"],
        ["house_edge>=3%", "rtp_per_ante>=98%"],
        ["house_edge<=3%", "edge_with_6_sharing>=4%"],
        ["house_edge<=3%", "edge_with_dealer_seen>=4%"],
        ["house_edge<=3%", "element_of_risk>=2%", "average_wager>=2"],
        ["cost_of_6_lines<=-1%"],
        ["edge_with_2_sharing<1%", "edge_with_6_sharing>2%"],
        ["edge_with_river_seen<1%", "edge_with_dealer_river_seen>2%"],
    ],
)
def test_a_brief_that_contradicts_itself_is_refused(require):
    with pytest.raises(InputError, match="no game can meet this brief"):
        load_brief(require=require)
    assert len(require) == 1 or load_brief(require=require[1:]).bounds


def test_a_target_bounds_the_edge_unless_the_brief_does():
    assert str(*load_brief(target="2.5%").bounds) == "house_edge 2.25% to 2.75%"
    assert str(*load_brief(target="2.5%", require="house_edge<3%").bounds) == "house_edge below 3%"
    with pytest.raises(InputError, match=r"target of 4\.00% is outside house_edge below 3%"):
        load_brief(target="4%", require="house_edge<3%")


def test_a_stored_brief_is_read_and_options_take_the_place_of_its_own():
    brief = load_brief(STORED / "v1/brief.toml")
    assert (brief.target, brief.within, brief.lock) == (
        Fraction(3, 100),
        Fraction(1, 200),
        ("royal flush",),
    )
    assert list(brief.vary) == ["dealer.qualifies", "raises.flop.bet"]
    changed = load_brief(brief, require="folds<=30%", vary="raises.flop.bet=1", target="2.5%")
    assert [str(one) for one in changed.bounds if one not in brief.bounds] == [
        "fold_rate at most 30%"
    ]
    assert len(changed.bounds) == len(brief.bounds)
    assert changed.vary == brief.vary | {"raises.flop.bet": "1"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnew = 1", "newer than this program"),
        ('target = "2%"', "add format = 1"),
        ('format = 1\ntraget = "2%"', "b.toml: traget: unknown key; did you mean 'target'"),
        ("format = 1\ntarget = 0.025", "could be a share or a percentage"),
        ("format = 1\n[require]\nwin_rate = 40", "b.toml: require.win_rate: 40 is not a range"),
        ('format = 1\nfold_rate = "below 9%"', "put it under a .require. heading"),
        ('format = 1\n[vary]\nwithin = "1%"', "b.toml: vary.within: .*move it above"),
        ('format = 1\ntarget = "3%"\nwithin = 0', "never give an edge exactly"),
        ('format = 1\ntarget = "3%"\nwithin = "gentle"', "only tune takes this"),
        ("format = 1\n[player]\ncards = 2", "is a game file"),
    ],
)
def test_a_fault_in_a_file_is_named(tmp_path, text, message):
    (tmp_path / "b.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_brief(tmp_path / "b.toml")


def test_a_game_is_offered_only_the_cards_that_it_hides():
    offered = {one.key: one.label for one in sweep_figures(load_game("three-card-poker"))}
    assert [key for key in offered if "seen" in key] == [
        "edge_with_dealer_seen",
        "edge_with_dealer_dealer_seen",
    ]
    assert offered["edge_with_dealer_seen"] == "House edge with the dealer's first card seen"
    assert all(find_figure(key) is figure for key, figure in all_figures().items())
    assert Brief().bounds == ()
