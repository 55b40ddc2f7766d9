import json
import random
from fractions import Fraction
from itertools import chain
from pathlib import Path

import pytest

from house import InputError, analyze, compare
from house.analysis import comparison
from house.analysis.comparison import are_revisions
from house.game import Game, game_to_dict, game_to_toml, load_game, preset_names, rules_hash
from house.game.files.differences import Differences
from house.game.words.differences import difference_in_words
from house.present.blocks import plain_blocks
from house.present.comparison import comparison_blocks, edge_bars
from tests.design.helpers import casino
from tests.report.helpers import commission

QUICK = "three-card-poker"
FILES = sorted((Path(__file__).parents[1] / "data" / "games").rglob("*.toml"))


def edited(game, **changes):
    """`changes` are by path, with __ for each dot. None removes a key."""
    data = game_to_dict(load_game(game)) | {"format": 3}
    for path, value in changes.items():
        *owners, last = (int(step) if step.isdigit() else step for step in path.split("__"))
        owner = data
        for step in owners:
            owner = owner[step]
        if value is None:
            del owner[last]
        else:
            owner[last] = value
    return Game.from_dict(data)


def keys(compared):
    return [[change.key for change in step.changes] for step in compared.steps]


def text(compared):
    blocks = plain_blocks(comparison_blocks(compared))
    rows = chain(*([[one]] if isinstance(one, str) else one.texts for one in blocks))
    return " ".join(" ".join(chain(*rows)).split())


def words(old, new):
    every = chain(*Differences(old, new).bundles())
    return {one.key: difference_in_words(old, new, one) for one in every}


def test_each_effect_is_that_of_one_change_after_those_before_it():
    changes = [
        {"dealer__qualifies": "king high"},
        {"ante__bonus__straight_flush": 6},
        {"ante__bonus__straight": None},
        {"side_bets__0__pays__flush": 4},
    ]
    games = [load_game(QUICK)]
    for change in changes:
        games.append(edited(games[-1], **change))
    solved, compared = list(map(analyze, games)), compare(games[0], games[-1])
    for step, was, now in zip(compared.steps, solved[:-1], solved[1:], strict=True):
        assert step.effect == now.expected_return - was.expected_return
        moved = now.side_bets[0].expected_return - was.side_bets[0].expected_return
        assert step.side_bet_effects == ({"Pair Plus": moved} if moved else {})
    # 48 of the 22,100 hands are straight flushes, and 1,096 are flushes. Neither is ever folded.
    assert compared.steps[1].effect == Fraction(48, 22_100)
    assert compared.steps[3].side_bet_effects == {"Pair Plus": Fraction(1096, 22_100)}

    told = json.loads(json.dumps(compared.to_dict()))
    assert [(one["key"], one["before"], one["after"]) for one in told["changes"]] == [
        ("dealer.qualifies", "queen high", "king high"),
        ("ante.bonus.straight_flush", 5, 6),
        ("ante.bonus.straight", 1, None),
        ("side_bets.Pair Plus.pays.flush", 3, 4),
    ]
    first, last = (Fraction(one["expected_return"]) for one in told["games"])
    assert sum(Fraction(one["effect"]) for one in told["changes"]) == last - first != 0
    assert Fraction(told["effect"]) == last - first
    assert "2. Ante bonus: straight flush 5 to 1 6 to 1 +0.2172%" in text(compared)
    assert "Effect on the player's return" in comparison_blocks(compared)[2].headings
    bars = edge_bars(compared)
    assert [bar.start for bar in bars[1:-1]] == [bar.end for bar in bars[:-2]]
    assert bars[-2].end == bars[-1].end == solved[-1].house_edge


@pytest.mark.slow
def test_a_rule_of_the_main_game_can_move_a_side_bet():
    new = edited(QUICK, raises__deal__needs={"1": "straight"})  # so pairs must fold
    (step,) = compare(QUICK, new).steps
    assert step.side_bet_effects["Pair Plus"] == Fraction(-2 * 3744 - 4 * 1096, 22_100)
    assert "1. Pair Plus, as a result" in text(compare(QUICK, new))


def test_changes_that_are_only_a_game_together_are_one_step():
    new = edited(QUICK, dealer__qualifies=None, dealer__calls="22+, A2+", ante__bonus__straight=2)
    compared = compare(QUICK, edited(new, side_bets__0__pays__flush=4))
    assert list(map(sorted, keys(compared))) == [
        ["ante.bonus.straight"],
        ["dealer.calls", "dealer.qualifies"],
        ["side_bets.Pair Plus.pays.flush"],
    ]
    first, second = (one for one in compared.to_dict()["changes"] if one["step"] == 2)
    assert first["together_with"] == [second["key"]] and second["effect"] == "0/1"
    assert Fraction(first["effect"]) == compared.effect - compared.steps[0].effect != 0
    assert "with Dealer" in text(compared) and "have one effect" in text(compared)


@pytest.mark.slow
def test_a_change_waits_for_those_that_it_needs():
    none = dict.fromkeys(["ante__if_unqualified", "raises__if_unqualified"])
    old = edited(QUICK, dealer__qualifies="always", **none)
    assert keys(compare(old, QUICK))[-1] == ["dealer.qualifies"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("double-holdem", "casino-holdem"),
        ("casino-holdem", "ultimate-texas-holdem"),
        (QUICK, "let-it-ride"),
    ],
)
def test_a_revision_may_change_the_deal_itself(old, new):
    new = edited(new, name=load_game(old).name)
    compared = compare(old, new)
    whole = analyze(new).expected_return - analyze(old).expected_return
    assert sum(step.effect for step in compared.steps) == whole
    every = chain(*Differences(load_game(old), new).bundles())
    assert sorted(chain(*keys(compared))) == sorted(one.key for one in every)
    assert len(compared.steps) > 2 and "In all" in text(compared)


def test_a_change_that_a_default_would_undo_is_not_made_alone():
    three = edited("casino-holdem", player__cards=3)
    differences = Differences(three, load_game("casino-holdem"))
    (cards,), (point,) = differences.bundles()
    assert differences.game_with([cards]) is differences.game_with([point]) is None
    assert differences.game_with([cards, point]).player.cards == 2


@pytest.mark.slow
def test_a_game_on_the_way_that_is_slow_to_solve_is_passed_by(monkeypatch):
    new = edited(QUICK, player__wins_ties=True, dealer__qualifies="king high")
    assert keys(compare(QUICK, new)) == [["player.wins_ties"], ["dealer.qualifies"]]

    def seconds(game, **_):
        return 3600 if game.player.wins_ties and game.dealer != new.dealer else 1

    monkeypatch.setattr(comparison, "seconds_to_analyze", seconds)
    assert keys(compare(QUICK, new)) == [["dealer.qualifies"], ["player.wins_ties"]]


def test_the_one_table_of_a_game_with_no_dealer_changes_in_one_step():
    game = load_game("let-it-ride")
    new = edited(game, ante__pays__flush=9, raises__pays__flush=9)
    assert [len(bundle) for bundle in Differences(game, new).bundles()] == [2]


def test_side_bets_come_go_and_are_renamed():
    red = {"name": "Flushes", "cards": "hole", "pays": {"flush": 12}}
    old = edited(QUICK, side_bets=[game_to_dict(load_game(QUICK))["side_bets"][1], red])
    new = edited(QUICK, side_bets=[red | {"name": "Suits", "pays": {"flush": 11}}])
    compared = compare(old, new)
    assert keys(compared) == [
        ["side_bets.6 Card Bonus"],
        ["side_bets.Suits.name"],
        ["side_bets.Suits.pays.flush"],
    ]
    before, after = (one.side_bets[-1].expected_return for one in compared.games)
    assert [step.side_bet_effects for step in compared.steps] == [{}, {}, {"Suits": after - before}]
    assert "The main game is unchanged." in text(compared)
    assert "Flushes Suits name only" in text(compared) and "0.0000%" not in text(compared)
    assert f"Suits House edge {float(-before):.4%} {float(-after):.4%}" in text(compared)


def test_every_kind_of_pay_is_put_in_words():
    told = words(commission(), commission(more=1))
    assert told["ante.options.Low.flush"] == ("Ante, option Low: flush", "2 to 1", "3 to 1")
    assert told["blind.pays_on_loss.four_of_a_kind"].subject == "Blind on a loss: four of a kind"
    assert told["side_bets.Suited.lines.2.pays"] == ("Suited: AKs", "25 to 1", "26 to 1")
    bet = "side_bets.Jackpot Bet"
    assert told[f"{bet}.meters.Mega.seed"] == (
        "Jackpot Bet: Mega meter: seed",
        "€10,000",
        "€10,001",
    )
    assert told[f"{bet}.meters.Mini.contribution"][1:] == ("5%", "6%")
    assert told[f"{bet}.envy.royal_flush"] == ("Jackpot Bet envy: royal flush", "€1,000", "€1,001")


def test_any_two_games_differ_by_changes_that_lead_from_one_to_the_other():
    games = [*map(load_game, [*preset_names(), *FILES]), commission(), casino()]
    rng = random.Random(26)
    for old, new in (rng.sample(games, 2) for _ in range(30)):
        differences = Differences(old, new)
        every = list(chain(*differences.bundles()))
        assert rules_hash(differences.game_with([])) == rules_hash(old)
        assert not Differences(differences.game_with(every), new).bundles()
        assert bool(every) == (rules_hash(old) != rules_hash(new))
        for key, (subject, was, now) in words(old, new).items():
            assert subject and was and now and was != now, key
            assert not any(sign in subject + was + now for sign in ("=", "{", "None", "_")), key


def test_a_name_or_a_spelling_is_no_change():
    new = edited(QUICK, name="Three Card Poker 2", ante__bonus__straight="2 for 1")
    compared = compare(QUICK, new)
    assert compared.steps == () and compared.games[1].game.name == "Three Card Poker 2"
    assert "No rule or pay differs." in text(compared) and "order" not in text(compared)


@pytest.mark.parametrize(
    ("old", "new", "revisions"),
    [
        ("double-holdem", "double-holdem-progressive", True),
        ("wpt-all-in-3x", "wpt-all-in-10x", True),
        ("casino-holdem", "ultimate-texas-holdem", False),
        ("double-holdem", "casino-holdem", False),
    ],
)
def test_revisions_are_told_from_different_games(old, new, revisions):
    assert are_revisions(load_game(old), load_game(new)) is revisions


@pytest.mark.parametrize(
    ("games", "why"),
    [
        ([QUICK], "name 2 to 24 games"),
        ([QUICK] * 3, "name only two"),
        ([QUICK, "caribbean-stud"], "share too little.*ranking of hands"),
        ([QUICK, "three-card-pokr"], "did you mean 'three-card-poker'"),
    ],
)
def test_what_cannot_be_compared_is_refused(games, why):
    with pytest.raises(InputError, match=why):
        compare(*games, changes=True)


@pytest.mark.slow
def test_the_command_sets_games_side_by_side_and_names_one_that_favours_the_player(cli, tmp_path):
    rich = edited(QUICK, ante__bonus__straight=5)
    (tmp_path / "rich.toml").write_text(game_to_toml(rich), "utf-8")
    printed = " ".join(
        cli("compare", QUICK, tmp_path / "rich.toml", "--side-by-side").stdout.split()
    )
    assert "3.3730% 2.0147% 1.67 44.91% 32.58% 1.639" in printed and "favours" in printed


def test_games_of_one_name_are_told_apart_by_their_files():
    games = [QUICK, edited(QUICK, side_bets=[])]
    (table,) = comparison_blocks(compare(games, changes=False), ["a.toml", "b.toml"])
    assert [row[0] for row in table.rows] == [f"Three Card Poker ({n}.toml)" for n in "ab"]
    assert "to Three Card Poker (b.toml)" in comparison_blocks(compare(games), ["a", "b.toml"])[0]
